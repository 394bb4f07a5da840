//! What is kept between runs. Every game, draft and solved exercise has a file of its own, so that
//! no two programs overwrite each other's, and a damaged file costs only itself.

mod draft;
mod file;
mod folders;
mod history;
mod kept_review;
mod saved_game;
mod tried_puzzle;
mod v1;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError, RwLock, RwLockWriteGuard};
use std::time::SystemTime;

use anyhow::Result;
use hexkin_core::Rules;
use hexkin_files::{Backup, Fingerprint, OwnFiles};
use hexkin_record::{Entry, Format};

pub use draft::{Draft, FullerSource, ListedDraft};
pub use folders::{Folders, cache_folder, writable_cache_folder};
pub use history::{History, PlayedGame};
pub(crate) use kept_review::KeptReview;
pub use saved_game::SavedGame;
pub(crate) use tried_puzzle::TriedPuzzle;

/// The folder of games.
pub const GAMES: &str = "games";
/// The folder of studies with unsaved work.
pub const STUDIES: &str = "studies";
/// The folder of solved exercises.
const PROGRESS: &str = "progress";

/// Where files are kept.
#[expect(clippy::missing_errors_doc, reason = "the errors are those of the medium")]
pub trait Store: Send + Sync {
    /// The path of one of hexkin's own folders.
    fn folder(&self, name: &str) -> PathBuf;

    /// What tells this program's new files from those of others that run at the same time.
    fn writer(&self) -> u32;

    /// The JSON files in that folder, each with the time when it was written.
    fn list(&self, name: &str) -> Vec<(SystemTime, PathBuf)>;

    /// Whether there is a file.
    fn exists(&self, path: &Path) -> bool;

    /// A file's contents.
    fn read(&self, path: &Path) -> Result<Vec<u8>>;

    /// Replaces a file whole. One that is not among `own` is backed up first.
    fn write(&self, path: &Path, contents: &str, own: &mut OwnFiles) -> Result<Option<Backup>>;

    /// Deletes a file, if it can.
    fn remove(&self, path: &Path);

    /// Claims a file until the result is dropped. `None` if it is claimed already, by any program.
    fn claim(&self, path: &Path) -> Option<Box<dyn Send + Sync>>;
}

/// Where some work is kept, and how to go on with it.
#[derive(Clone)]
pub struct Kept {
    /// A sentence that leads up to the command.
    pub sentence: String,
    /// The command's words, without the program's name.
    pub command: Vec<String>,
}

/// What has become of this run's work, which the person is told at the end.
#[derive(Default)]
pub struct Ledger {
    /// The backups that were made.
    pub backups: Vec<Backup>,
    /// The record of each game and study whose last change no file could take.
    pub unsaved: BTreeMap<PathBuf, String>,
    /// The last game and every draft, by their folder and a draft's file.
    pub kept: BTreeMap<(&'static str, Option<PathBuf>), Kept>,
}

/// A store, and the account of what this run has written to it.
pub struct Storage {
    /// The store.
    pub store: Box<dyn Store>,
    ledger: Mutex<Ledger>,
    /// Every save holds this for reading.
    saving: RwLock<()>,
}

impl Storage {
    pub(crate) fn new(store: impl Store + 'static) -> Storage {
        Storage { store: Box::new(store), ledger: Mutex::default(), saving: RwLock::default() }
    }

    /// The account so far.
    pub fn ledger(&self) -> std::sync::MutexGuard<'_, Ledger> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits for the saves under way, and lets no other begin while the result is held.
    pub fn pause(&self) -> RwLockWriteGuard<'_, ()> {
        self.saving.write().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs the steps of one save, which [`Storage::pause`] does not come between.
    pub(crate) fn save<T>(&self, steps: impl FnOnce() -> T) -> T {
        let _saving = self.saving.read().unwrap_or_else(PoisonError::into_inner);
        steps()
    }

    fn write(&self, path: &Path, contents: &str, own: &mut OwnFiles) -> Result<()> {
        let backup = self.store.write(path, contents, own)?;
        self.ledger().backups.extend(backup);
        Ok(())
    }

    /// Replaces one of hexkin's own files, whose old contents need no backup.
    fn overwrite(&self, path: &Path, contents: &str) -> Result<()> {
        let mut own = OwnFiles::default();
        if let Ok(old) = self.store.read(path) {
            own.adopt(path, Fingerprint::of(&old));
        }
        self.write(path, contents, &mut own)
    }

    /// Writes a game to a file of the user's, in the format that the file's name asks for.
    pub(crate) fn write_game(&self, path: &Path, entry: &Entry, own: &mut OwnFiles) -> Result<()> {
        self.write(path, &entry.write(format_to_save(path))?.text, own)
    }

    /// The file that was typed, or else a new one in the current folder.
    pub(crate) fn path_to_save(&self, typed: &str, rules: &Rules, extension: &str) -> PathBuf {
        let typed = Some(typed.trim_matches(['"', '\''])).filter(|name| !name.is_empty());
        let numbered = |number: u64| format!("{}-{number}.{extension}", rules.spec().name()).into();
        let fresh = || (1..).map(numbered).find(|path: &PathBuf| !self.store.exists(path));
        typed.map(PathBuf::from).or_else(fresh).unwrap_or_default()
    }

    fn newest_first(&self, folder: &str) -> Vec<(SystemTime, PathBuf)> {
        let mut files = self.store.list(folder);
        files.sort_unstable_by(|a, b| b.cmp(a));
        files
    }

    /// The file in a folder for whatever these words stand for.
    fn file_for(&self, folder: &str, words: &str) -> PathBuf {
        let hash = Fingerprint::of(words.as_bytes()).xxh3;
        self.store.folder(folder).join(format!("{hash:016x}.json"))
    }

    /// Whether this has been [noted](Storage::note_done) in any run.
    pub(crate) fn is_done(&self, deed: &str) -> bool {
        self.store.exists(&self.file_for(PROGRESS, deed))
    }

    pub(crate) fn note_done(&self, deed: &str) -> Result<()> {
        let contents = serde_json::json!({ "format": 1, "done": deed }).to_string();
        self.write(&self.file_for(PROGRESS, deed), &contents, &mut OwnFiles::default())
    }
}

/// The format in which a game is saved in a file: SGF if its name says so, and else JSON.
pub fn format_to_save(path: &Path) -> Format {
    let is_sgf = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("sgf"));
    if is_sgf { Format::Sgf } else { Format::Json }
}

/// The warning for a file that cannot be read.
fn passing_over(path: &Path, error: &anyhow::Error) -> String {
    format!("passing over {}: {error:#}", path.display())
}
