//! The game files of a run: writing them, keeping their total down, and reading the new ones.

use std::ffi::OsString;
use std::fs::{self, DirEntry};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Error, Result};
use hashbrown::HashSet;
use hexkin_files::overwrite;
use xxhash_rust::xxh3::xxh3_64;

use super::folder::{RunFolder, read_small_file};
use super::setting::Setting;
use crate::{SelfPlayGames, Trainer};

/// Writes a game file, and deletes the oldest if there are too many. It gives the file's name.
pub(super) fn write(setting: &Setting<'_>, games: &SelfPlayGames) -> Result<OsString> {
    let (folder, bytes) = (&setting.folder, games.to_bytes());
    let time = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
    let name = format!("{time:016}-{:016x}.games", xxh3_64(&bytes));
    overwrite(&folder.games().join(&name), &bytes)?;

    let mut total = 0;
    for entry in newest_first(folder)?.iter().filter(|entry| has_own_name(entry)) {
        // Another job may have deleted it meanwhile.
        total += entry.metadata().map_or(0, |file| file.len());
        if total > setting.run.max_game_bytes {
            fs::remove_file(entry.path()).ok();
        }
    }
    Ok(name.into())
}

/// Only what [`write()`] has named is ever deleted.
fn has_own_name(entry: &DirEntry) -> bool {
    let is_number = |text: &str| text.len() == 16 && u64::from_str_radix(text, 16).is_ok();
    let name = entry.file_name();
    let parts = name.to_str().and_then(|name| name.strip_suffix(".games")?.split_once('-'));
    parts.is_some_and(|(time, checksum)| is_number(time) && is_number(checksum))
}

/// Hidden files are left out, since a file is hidden while it is being written.
fn newest_first(folder: &RunFolder) -> Result<Vec<DirEntry>> {
    let games = folder.games();
    let entries = fs::read_dir(&games).and_then(Iterator::collect);
    let mut entries: Vec<DirEntry> =
        entries.with_context(|| format!("cannot read {}", games.display()))?;
    entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    entries.sort_by_cached_key(|entry| std::cmp::Reverse(entry.file_name()));
    Ok(entries)
}

/// Reads each game file once.
#[derive(Default)]
pub(super) struct Reader {
    seen: HashSet<OsString>,
}

impl Reader {
    /// Notes a file whose games the trainer has already.
    pub(super) fn pass_over(&mut self, name: OsString) {
        self.seen.insert(name);
    }

    /// Adds the games of the new files, or of as many of the newest as the replay buffer can hold.
    pub(super) fn read_into(&mut self, setting: &Setting<'_>, trainer: &mut Trainer) -> Result<()> {
        let entries = newest_first(&setting.folder)?;
        let (mut files, mut positions): (Vec<(PathBuf, SelfPlayGames)>, u64) = (Vec::new(), 0);
        for entry in entries.iter().filter(|entry| !self.seen.contains(&entry.file_name())) {
            if positions >= Trainer::MAX_POSITIONS {
                break;
            }
            let path = entry.path();
            match read_small_file(&path).and_then(|bytes| Ok(SelfPlayGames::from_bytes(&bytes)?)) {
                Ok(games) => {
                    positions += games.positions();
                    files.push((path, games));
                }
                Err(error) => warn_of_skipping(setting, &path, error),
            }
        }
        self.seen = entries.iter().map(DirEntry::file_name).collect();
        for (path, games) in files.into_iter().rev() {
            if let Err(error) = trainer.add_games(games) {
                warn_of_skipping(setting, &path, error.into());
            }
        }
        Ok(())
    }
}

fn warn_of_skipping(setting: &Setting<'_>, path: &Path, error: Error) {
    setting.note(format!("warning: skipping {}: {error}", path.display()));
}
