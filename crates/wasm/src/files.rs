//! The store of a page: a copy in memory of the browser's storage, which a worker cannot reach.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result};
use hexkin_app::lock;
use hexkin_app::store::Store;
use hexkin_engine::clock::unix_time;
use hexkin_files::{Backup, OwnFiles};
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub struct File {
    /// When it was written, in milliseconds since 1970.
    time: u64,
    text: String,
}

/// What the page is to do in the browser.
#[derive(Serialize)]
#[serde(tag = "do", rename_all = "lowercase")]
pub enum Change {
    Write { path: PathBuf, file: Option<File> },
    Claim { path: PathBuf },
    Release { path: PathBuf },
}

#[derive(Default)]
struct State {
    files: BTreeMap<PathBuf, File>,
    /// The files that this tab has open, and those that others have.
    claimed: BTreeSet<PathBuf>,
    taken: BTreeSet<PathBuf>,
    changes: Vec<Change>,
}

#[derive(Clone)]
pub struct Files {
    state: Arc<Mutex<State>>,
    writer: u32,
}

impl Files {
    pub fn new(writer: u32) -> Files {
        Files { state: Arc::default(), writer }
    }

    /// Takes in what other tabs have written or removed, and which files they have open.
    pub fn follow(&self, files: BTreeMap<PathBuf, Option<File>>, taken: BTreeSet<PathBuf>) {
        let state = &mut *lock(&self.state);
        state.taken = taken;
        files.into_iter().for_each(|(path, file)| state.put(path, file));
    }

    pub fn take_changes(&self) -> Vec<Change> {
        std::mem::take(&mut lock(&self.state).changes)
    }

    fn change(&self, path: &Path, file: Option<File>) {
        let state = &mut *lock(&self.state);
        state.changes.push(Change::Write { path: path.into(), file: file.clone() });
        state.put(path.into(), file);
    }
}

impl State {
    fn put(&mut self, path: PathBuf, file: Option<File>) {
        match file {
            Some(file) => self.files.insert(path, file),
            None => self.files.remove(&path),
        };
    }
}

struct Claim(Files, PathBuf);

impl Drop for Claim {
    fn drop(&mut self) {
        let state = &mut *lock(&self.0.state);
        state.claimed.remove(&self.1);
        state.changes.push(Change::Release { path: self.1.clone() });
    }
}

impl Store for Files {
    fn folder(&self, name: &str) -> PathBuf {
        name.into()
    }

    fn writer(&self) -> u32 {
        self.writer
    }

    fn list(&self, name: &str) -> Vec<(SystemTime, PathBuf)> {
        let time = |file: &File| UNIX_EPOCH.checked_add(Duration::from_millis(file.time));
        let state = lock(&self.state);
        let inside = state.files.iter().filter(|(path, _)| path.starts_with(name));
        inside.map(|(path, file)| (time(file).unwrap_or(UNIX_EPOCH), path.clone())).collect()
    }

    fn exists(&self, path: &Path) -> bool {
        lock(&self.state).files.contains_key(path)
    }

    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        let file = lock(&self.state).files.get(path).cloned();
        Ok(file.context("it is no longer in this browser")?.text.into())
    }

    /// The page keeps both versions of a file that another tab has changed, so none needs a backup here.
    fn write(&self, path: &Path, contents: &str, _: &mut OwnFiles) -> Result<Option<Backup>> {
        self.change(
            path,
            Some(File { time: unix_time().as_millis() as u64, text: contents.into() }),
        );
        Ok(None)
    }

    fn remove(&self, path: &Path) {
        self.change(path, None);
    }

    fn claim(&self, path: &Path) -> Option<Box<dyn Send + Sync>> {
        let state = &mut *lock(&self.state);
        if state.taken.contains(path) || !state.claimed.insert(path.into()) {
            return None;
        }
        state.changes.push(Change::Claim { path: path.into() });
        Some(Box::new(Claim(self.clone(), path.into())))
    }
}
