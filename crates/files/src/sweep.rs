//! Temporary files, and clearing away those that a kill left.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use tempfile::NamedTempFile;

const PREFIX: &str = ".hexkin-";
const RANDOM_LETTERS: usize = 6;
/// A lock may not reach another machine that shares the folder, so age must agree with it.
const MIN_AGE: Duration = Duration::from_secs(3600);

/// A locked file in `folder`. The first one that this process makes there sweeps the folder.
pub(super) fn temporary_file(folder: &Path) -> io::Result<NamedTempFile> {
    static SWEPT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if SWEPT.lock().unwrap_or_else(PoisonError::into_inner).insert(folder.to_owned()) {
        sweep(folder);
    }
    // Unlike `tempfile`'s own, a file made like this gets the usual permissions.
    let file = tempfile::Builder::new()
        .prefix(PREFIX)
        .rand_bytes(RANDOM_LETTERS)
        .make_in(folder, |path| File::create_new(path))?;
    // Some network file systems have no locks.
    file.as_file().try_lock().ok();
    Ok(file)
}

fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if has_temporary_name(&entry) && is_abandoned(&entry) {
            // It may be another user's to remove.
            fs::remove_file(entry.path()).ok();
        }
    }
}

fn has_temporary_name(entry: &fs::DirEntry) -> bool {
    entry.file_name().as_encoded_bytes().strip_prefix(PREFIX.as_bytes()).is_some_and(|rest| {
        rest.len() == RANDOM_LETTERS && rest.iter().all(u8::is_ascii_alphanumeric)
    })
}

fn is_abandoned(entry: &fs::DirEntry) -> bool {
    let Ok(file) = entry.metadata() else { return false };
    let age = file.modified().ok().and_then(|time| time.elapsed().ok());
    let is_unlocked = |file: File| !matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock));
    file.is_file() && age >= Some(MIN_AGE) && File::open(entry.path()).is_ok_and(is_unlocked)
}
