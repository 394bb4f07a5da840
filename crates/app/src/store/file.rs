//! One game's or draft's file, which no other program may take while this one has it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Context, Result};
use hexkin_core::Rules;
use hexkin_engine::clock::unix_time;
use hexkin_files::{Fingerprint, OwnFiles};

use super::Storage;

pub(crate) struct StateFile {
    pub(crate) storage: Arc<Storage>,
    pub(crate) path: PathBuf,
    /// Whether it has been written, or was there already.
    pub(crate) exists: bool,
    own: OwnFiles,
    claim: Option<Box<dyn Send + Sync>>,
}

impl StateFile {
    /// It is made by the first write.
    pub(crate) fn new(storage: &Arc<Storage>, folder: &str, rules: &Rules) -> StateFile {
        // One process may begin many games in a millisecond, and each gets a later one.
        static LAST: AtomicU64 = AtomicU64::new(0);
        let now = unix_time().as_millis() as u64;
        LAST.fetch_max(now, Ordering::Relaxed);
        let time = LAST.fetch_add(1, Ordering::Relaxed);
        let name = format!("{}-{time}-{}.json", rules.spec().name(), storage.store.writer());
        let (path, own) = (storage.store.folder(folder).join(name), OwnFiles::default());
        StateFile { storage: storage.clone(), path, exists: false, own, claim: None }
    }

    /// Claims a file, and gives its contents.
    pub(super) fn take_over(storage: &Arc<Storage>, path: &Path) -> Result<(StateFile, Vec<u8>)> {
        let claim = storage.store.claim(path).context("it is open in another window or program")?;
        let (contents, mut own) = (storage.store.read(path)?, OwnFiles::default());
        own.adopt(path, Fingerprint::of(&contents));
        let (storage, path) = (storage.clone(), path.to_owned());
        Ok((StateFile { storage, path, exists: true, own, claim: Some(claim) }, contents))
    }

    /// What cannot be written stays in the ledger, until a later write succeeds.
    pub(crate) fn write(&mut self, contents: String) -> Result<()> {
        if !self.exists {
            self.claim = self.claim.take().or_else(|| self.storage.store.claim(&self.path));
        }
        self.storage.ledger().unsaved.remove(&self.path);
        let written = self.storage.write(&self.path, &contents, &mut self.own);
        match written {
            Ok(()) => self.exists = true,
            Err(_) => drop(self.storage.ledger().unsaved.insert(self.path.clone(), contents)),
        }
        written
    }

    pub(super) fn remove(&mut self) {
        self.storage.ledger().unsaved.remove(&self.path);
        self.storage.store.remove(&self.path);
        self.exists = false;
    }
}
