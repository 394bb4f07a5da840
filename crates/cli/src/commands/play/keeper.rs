//! Keeping a game on disk after every move, so that nothing is lost however play ends.
//!
//! Every sitting has a file of its own in the state folder, so no two overwrite each other. The
//! file is a record with one more field, which says who is playing.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use anyhow::{Context, Result, anyhow, bail};
use etcetera::BaseStrategy;
use hexkin_core::{Record, Registry};
use hexkin_record::{Entry, json_line};
use serde::{Deserialize, Serialize};

use super::clock::Reading;
use crate::{output, records};

/// What `--resume` brings back besides the moves.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
pub struct Arrangement {
    pub first: String,
    pub second: String,
    pub clocks: Option<Reading>,
    /// The file of `--save`.
    pub save: Option<PathBuf>,
}

impl Default for Arrangement {
    fn default() -> Arrangement {
        Arrangement { first: "human".into(), second: "medium".into(), clocks: None, save: None }
    }
}

#[derive(Serialize, Deserialize)]
struct Kept {
    #[serde(flatten)]
    record: Record,
    #[serde(default)]
    sitting: Arrangement,
}

/// A game's place on disk. Its clones share one state, so a signal handler can speak for it, and
/// never does so in the middle of a write.
#[derive(Clone)]
pub struct Keeper(Arc<Mutex<State>>);

struct State {
    folder: PathBuf,
    /// This game's file in the folder, once it has one.
    own: Option<PathBuf>,
    /// The file that this game was resumed from, which goes once it has its own.
    former: Option<PathBuf>,
    /// The last words: where the game is and what to type next, or else its unsaved record.
    farewell: Result<Vec<String>, String>,
}

/// Writes a game's record to a file that the user named.
pub fn write_record(path: &Path, entry: &Entry) -> Result<()> {
    output::write_file(path, entry.write(records::format_to_save(path))?.text)
}

pub fn games_folder() -> PathBuf {
    let platform = etcetera::choose_base_strategy().ok();
    let state = platform.map(|dirs| dirs.state_dir().unwrap_or_else(|| dirs.data_dir()));
    state.unwrap_or_else(std::env::temp_dir).join("hexkin").join("games")
}

fn command_line(words: &[&str]) -> String {
    let program = std::env::args_os().next().unwrap_or_default();
    format!(
        "  {}",
        shlex::try_join([&*program.to_string_lossy()].into_iter().chain(words.iter().copied()))
            .unwrap_or_default()
    )
}

impl Keeper {
    pub fn in_folder(folder: PathBuf) -> Keeper {
        Keeper(Arc::new(Mutex::new(State {
            folder,
            own: None,
            former: None,
            farewell: Ok(Vec::new()),
        })))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The unfinished game that was saved last, of those that the registry can play.
    pub fn take_last(&self, registry: &Registry) -> Result<(Entry, Arrangement)> {
        let mut state = self.state();
        let entries = fs::read_dir(&state.folder).into_iter().flatten().flatten();
        let mut files: Vec<(SystemTime, PathBuf)> = entries
            .filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?, entry.path())))
            .collect();
        files.retain(|(_, path)| path.extension().is_some_and(|extension| extension == "json"));
        files.sort_unstable();
        for (_, path) in files.into_iter().rev() {
            let read = || -> Result<Option<(Entry, Arrangement)>> {
                let Kept { record, sitting } = serde_json::from_slice(&fs::read(&path)?)?;
                let is_open = record.winner.is_none() && registry.game(&record.game).is_ok();
                if !is_open {
                    return Ok(None);
                }
                let mut entry = Entry::from(record.replay(registry)?);
                entry.notes = record.notes;
                Ok(Some((entry, sitting)))
            };
            match read() {
                Ok(None) => {}
                Ok(Some(found)) => {
                    state.former = Some(path);
                    return Ok(found);
                }
                Err(error) => {
                    output::note(format!("warning: passing over {}: {error:#}", path.display()))
                }
            }
        }
        bail!("there is no unfinished game in {}", state.folder.display())
    }

    /// Leaves the game's file as it is. The next game gets another.
    pub fn begin_another(&self) {
        self.state().own = None;
    }

    /// Saves the game as it stands, in the state folder and in the file of `--save`.
    pub fn keep(&self, entry: &Entry, sitting: Arrangement) -> Result<()> {
        let (mut state, game) = (self.state(), &entry.game);
        let chosen =
            sitting.save.clone().map(|path| write_record(&path, entry).map(|()| path)).transpose();
        let players = ["--first", &sitting.first, "--second", &sitting.second].map(str::to_owned);
        let own = state.keep_own(entry, sitting);
        let in_folder = own.as_ref().ok().cloned().flatten();
        state.farewell = match chosen.as_ref().ok().cloned().flatten().or(in_folder.clone()) {
            None if own.is_ok() => Ok(Vec::new()),
            None => Err(json_line(game)),
            Some(path) => {
                let path = path.display().to_string();
                let (verb, words) = match in_folder {
                    _ if game.is_over() => ("review", vec!["review", &path]),
                    Some(_) => ("resume", vec!["play", "--resume"]),
                    None => (
                        "resume",
                        ["play", &path, "--save", &path]
                            .into_iter()
                            .chain(players.iter().map(String::as_str))
                            .collect(),
                    ),
                };
                Ok(vec![
                    format!("The game is saved in {path}. To {verb} it:"),
                    command_line(&words),
                ])
            }
        };
        chosen.and(own).map(drop)
    }

    /// Says where the game is, then calls `leave` while no save can begin.
    pub fn say_farewell<T>(&self, leave: impl FnOnce(Result<()>) -> T) -> T {
        let state = self.state();
        leave(match &state.farewell {
            Ok(lines) => {
                lines.iter().for_each(output::note);
                Ok(())
            }
            Err(record) => {
                Err(anyhow!("the game could not be saved; its record is {}", record.trim_end()))
            }
        })
    }
}

impl State {
    /// Returns the file, unless the game has not begun and so needs none.
    fn keep_own(&mut self, entry: &Entry, mut sitting: Arrangement) -> Result<Option<PathBuf>> {
        let game = &entry.game;
        if self.own.is_none() && game.moves().is_empty() && game.setup().is_none() {
            return Ok(None);
        }
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
        let name = format!("{}-{now}-{}.json", game.rules().spec().name(), std::process::id());
        let path = self.own.get_or_insert(self.folder.join(name)).clone();
        // The game may be resumed from another folder.
        sitting.save = sitting
            .save
            .and_then(|path| std::path::absolute(path).ok())
            .filter(|path| path.to_str().is_some());
        fs::create_dir_all(&self.folder)
            .with_context(|| format!("cannot make {}", self.folder.display()))?;
        let mut record = Record::of(game);
        record.notes = entry.notes.clone();
        output::write_file(&path, output::json_line(&Kept { record, sitting })?)?;
        if let Some(former) = self.former.take() {
            // If it stays, it is an old copy that does no harm.
            fs::remove_file(former).ok();
        }
        Ok(Some(path))
    }
}
