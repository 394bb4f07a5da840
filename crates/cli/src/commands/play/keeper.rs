//! Keeping a game on disk after every move, so that nothing is lost however play ends.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use anyhow::{Context, Result, bail};
use etcetera::BaseStrategy;
use hexkin_core::Game;
use hexkin_engine::PlayerSpec;
use hexkin_record::json_line;

use crate::input::Loaded;
use crate::output;

/// A game's place on disk. Its clones share one state, so a signal handler can speak for it, and
/// never does so in the middle of a write.
#[derive(Clone)]
pub struct Keeper(Arc<Mutex<State>>);

struct State {
    /// The file of `--save`.
    chosen: Option<PathBuf>,
    /// A file in the state folder, for an unfinished game that has no other.
    spare: PathBuf,
    /// The flags that bring back the same players.
    flags: Vec<String>,
    standing: Standing,
}

enum Standing {
    NothingToResume,
    SavedIn(PathBuf),
    /// Holds the record, which can at least be shown.
    Unsaved(String),
}

/// Writes a game's record to a file that the user named.
pub fn write_record(path: &Path, game: &Game) -> Result<()> {
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("sgf")) {
        bail!(
            "cannot write {}: games are saved as JSON, so give a name such as game.json",
            path.display()
        );
    }
    output::write_file(path, json_line(game))
}

fn games_folder() -> PathBuf {
    let platform = etcetera::choose_base_strategy().ok();
    let state = platform.map(|dirs| dirs.state_dir().unwrap_or_else(|| dirs.data_dir()));
    state.unwrap_or_else(std::env::temp_dir).join("hexkin").join("games")
}

impl Keeper {
    /// Fails at once if the chosen file cannot be written.
    pub fn new(
        loaded: &Loaded,
        chosen: Option<PathBuf>,
        players: &[PlayerSpec; 2],
    ) -> Result<Keeper> {
        let folder = games_folder();
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        let name =
            format!("{}-{now}-{}.json", loaded.game.rules().spec().name(), std::process::id());
        let resumed = loaded
            .source
            .as_ref()
            .map(|source| &source.path)
            .filter(|path| path.parent() == Some(&folder));
        let spare = resumed.cloned().unwrap_or_else(|| folder.join(name));
        let mut flags = vec![
            "--first".to_owned(),
            players[0].to_string(),
            "--second".to_owned(),
            players[1].to_string(),
        ];
        let mut standing = resumed.cloned().map_or(Standing::NothingToResume, Standing::SavedIn);
        if let Some(path) = &chosen {
            loaded.check_overwrite(path)?;
            write_record(path, &loaded.game)?;
            flags.extend(["--save".to_owned(), path.display().to_string()]);
            standing = Standing::SavedIn(path.clone());
        }
        Ok(Keeper(Arc::new(Mutex::new(State { chosen, spare, flags, standing }))))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Saves the game as it stands. If the chosen file fails, the spare one is tried as well.
    pub fn keep(&self, game: &Game) -> Result<()> {
        let mut state = self.state();
        let chosen = state.chosen.clone().map(|path| write_record(&path, game).map(|()| path));
        let failure = match chosen {
            Some(Ok(path)) => {
                state.standing = if game.is_over() {
                    Standing::NothingToResume
                } else {
                    Standing::SavedIn(path)
                };
                return Ok(());
            }
            Some(Err(error)) => Some(error),
            None if game.is_over() || game.moves().is_empty() && game.setup().is_none() => {
                // There may be no such file, and one left behind does no harm.
                fs::remove_file(&state.spare).ok();
                state.standing = Standing::NothingToResume;
                return Ok(());
            }
            None => None,
        };
        let folder = state.spare.parent().unwrap_or(&state.spare);
        let spared = fs::create_dir_all(folder)
            .with_context(|| format!("cannot make {}", folder.display()))
            .and_then(|()| write_record(&state.spare, game));
        state.standing = match spared {
            Ok(()) => Standing::SavedIn(state.spare.clone()),
            Err(_) => Standing::Unsaved(json_line(game)),
        };
        failure.map_or(spared, Err)
    }

    /// Says how to go on with an unfinished game, then calls `leave` while no save can begin.
    pub fn say_farewell<T>(&self, leave: impl FnOnce(Result<()>) -> T) -> T {
        let state = self.state();
        leave(match &state.standing {
            Standing::NothingToResume => Ok(()),
            Standing::SavedIn(path) => {
                let (program, path) =
                    (std::env::args().next().unwrap_or_default(), path.display().to_string());
                let words = [&program[..], "play", &path]
                    .into_iter()
                    .chain(state.flags.iter().map(String::as_str));
                output::note(format!("The game is saved in {path}. To resume it:"));
                output::note(format!("  {}", shlex::try_join(words).unwrap_or_default()));
                Ok(())
            }
            Standing::Unsaved(record) => Err(anyhow::anyhow!(
                "the game could not be saved; its record is {}",
                record.trim_end()
            )),
        })
    }
}
