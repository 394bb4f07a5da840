//! The store of a program that has a file system.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use etcetera::BaseStrategy;
use hexkin_files::{Backup, OwnFiles, Replacement, cannot_write};

use super::Store;

/// A file is replaced at every save, so its lock is another file, in this folder.
const LOCKS: &str = "locks";

/// Files on disk. hexkin's own are in the subfolders of one folder.
pub struct Folders(PathBuf);

impl Folders {
    /// In the platform's state folder.
    pub fn of_platform() -> Folders {
        let platform = etcetera::choose_base_strategy().ok();
        let state = platform.map(|dirs| dirs.state_dir().unwrap_or_else(|| dirs.data_dir()));
        Folders(state.unwrap_or_else(std::env::temp_dir).join("hexkin"))
    }

    /// In this folder.
    pub fn within(folder: PathBuf) -> Folders {
        Folders(folder)
    }
}

/// The system frees the lock if the program is killed.
struct Claim(File, PathBuf);

impl Drop for Claim {
    fn drop(&mut self) {
        fs::remove_file(&self.1).ok();
        // A child that is being started shares the open file for a moment.
        self.0.unlock().ok();
    }
}

impl Store for Folders {
    fn folder(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    fn writer(&self) -> u32 {
        std::process::id()
    }

    fn list(&self, name: &str) -> Vec<(SystemTime, PathBuf)> {
        let entries = fs::read_dir(self.folder(name)).into_iter().flatten().flatten();
        entries
            .map(|entry| entry.path())
            .filter(|path| path.is_file() && path.extension().is_some_and(|end| end == "json"))
            .filter_map(|path| Some((fs::metadata(&path).ok()?.modified().ok()?, path)))
            .collect()
    }

    fn exists(&self, path: &Path) -> bool {
        path.exists()
    }

    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        Ok(fs::read(path)?)
    }

    fn write(&self, path: &Path, contents: &str, own: &mut OwnFiles) -> Result<Option<Backup>> {
        path.parent()
            .filter(|folder| folder.starts_with(&self.0))
            .map(create_private)
            .transpose()?;
        own.write(path, contents.as_bytes())
    }

    fn remove(&self, path: &Path) {
        fs::remove_file(path).ok();
    }

    fn claim(&self, path: &Path) -> Option<Box<dyn Send + Sync>> {
        let lock = self.folder(LOCKS).join(path.with_extension("lock").file_name()?);
        let file = create_private(&self.folder(LOCKS)).and_then(|()| Ok(File::create(&lock)?));
        // Where nothing can be locked, a file that has changed is still backed up and not lost.
        let Ok(file) = file else { return Some(Box::new(())) };
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => None,
            // Its last holder may have removed it just now, and another may lock the next one.
            _ => lock.exists().then(|| Box::new(Claim(file, lock)) as _),
        }
    }
}

/// All that this makes is private, as the XDG spec asks.
fn create_private(folder: &Path) -> Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    let created = builder.recursive(true).create(folder);
    created.with_context(|| format!("cannot make {}", folder.display()))
}

/// Where what has been learned on this machine is kept.
///
/// # Errors
/// If the platform names no such folder.
pub fn cache_folder() -> Result<PathBuf> {
    let platform = etcetera::choose_base_strategy().context("there is no cache folder")?;
    Ok(platform.cache_dir().join("hexkin"))
}

/// The same, once it is known that files can be made there.
///
/// # Errors
/// If they cannot.
pub fn writable_cache_folder() -> Result<PathBuf> {
    let folder = cache_folder()?;
    // A replacement that is never committed leaves nothing behind.
    let tried =
        fs::create_dir_all(&folder).and_then(|()| Replacement::of(&folder.join("weights.new")));
    tried.map_err(cannot_write(&folder))?;
    Ok(folder)
}
