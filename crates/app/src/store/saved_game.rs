//! A game with all that resuming it brings back.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use hexkin_core::{Registry, Seat};
use hexkin_engine::clock::unix_time;
use hexkin_engine::{PlayerSpec, Rung};
use hexkin_files::OwnFiles;
use hexkin_record::Entry;

use super::file::StateFile;
use super::{GAMES, Kept, Storage, v1};
use crate::clock::{ClockState, TimeControl};
use crate::rating::Unrated;

/// A game that is about to begin, or to go on.
pub struct SavedGame {
    /// The game, with its names and comments.
    pub entry: Entry,
    /// A file of the user's naming, in which it is kept too.
    pub save: Option<PathBuf>,
    /// The files of the user's naming that hold nothing but this game.
    pub files: OwnFiles,
    /// The players' specs, by seat.
    pub(crate) players: [String; 2],
    pub(crate) clocks: Option<ClockState>,
    /// Why it will not count for a rating, whoever wins.
    pub(crate) unrated: Option<Unrated>,
    /// Whether the person wants to win it on the board, so that the computer does not resign.
    pub(crate) is_practice: bool,
    pub(crate) file: Option<StateFile>,
}

impl SavedGame {
    /// A game of a person in `seat` against the player of this spec.
    pub fn against(entry: impl Into<Entry>, seat: Seat, opponent: &str) -> SavedGame {
        let (entry, mut players): (Entry, _) = (entry.into(), ["human", opponent]);
        players.rotate_left(seat.index());
        let has_begun = !entry.game.moves().is_empty() || entry.game.setup().is_some();
        SavedGame {
            entry,
            save: None,
            files: OwnFiles::default(),
            players: players.map(str::to_owned),
            clocks: None,
            unrated: has_begun.then_some(Unrated::Position),
            is_practice: false,
            file: None,
        }
    }

    /// The players' specs, by seat.
    pub fn players(&self) -> &[String; 2] {
        &self.players
    }

    /// Gives it other players or fresh clocks. A game that has begun is then not rated.
    pub fn change(&mut self, players: [Option<String>; 2], clock: Option<TimeControl>) {
        let before = (self.players.clone(), self.clocks);
        for (own, given) in self.players.iter_mut().zip(players) {
            *own = given.unwrap_or(own.clone());
        }
        self.clocks = clock.map(ClockState::from).or(self.clocks);
        if !self.entry.game.moves().is_empty() && before != (self.players.clone(), self.clocks) {
            self.unrated.get_or_insert(Unrated::Position);
        }
    }

    /// Takes over the unfinished game in a file of the history.
    ///
    /// # Errors
    /// If it is open elsewhere, cannot be read, or is over.
    pub fn resume(storage: &Arc<Storage>, registry: &Registry, path: &Path) -> Result<SavedGame> {
        let (file, bytes) = StateFile::take_over(storage, path)?;
        let v1::Summary { winner, sitting, .. } = serde_json::from_slice(&bytes)?;
        ensure!(winner.is_none(), "it is over");
        let time = |millis: u32| Duration::from_millis(millis.into());
        let clocks = sitting.clocks.map(|clocks| ClockState {
            control: TimeControl {
                start: time(clocks.start_ms),
                increment: time(clocks.increment_ms),
            },
            left: clocks.left_ms.map(time),
        });
        Ok(SavedGame {
            entry: v1::read_entry(&bytes, registry)?,
            save: sitting.save,
            files: v1::load_files(sitting.files)?,
            // Release 0.2.0 had weights of this name for its levels, which now play with the best.
            players: [sitting.first, sitting.second].map(without_ladder_weights),
            clocks,
            unrated: sitting.unrated.as_deref().map(Unrated::from_name),
            is_practice: false,
            file: Some(file),
        })
    }

    /// Its file in the history, once it has one.
    pub(crate) fn path(&self) -> Option<&Path> {
        self.file.as_ref().filter(|file| file.exists).map(|file| &*file.path)
    }

    /// Saves in the user's file and in the history. Neither is given up because the other fails.
    pub(crate) fn keep(&mut self, storage: &Arc<Storage>) -> Result<()> {
        storage.save(|| {
            let save = self.save.clone();
            let chosen =
                save.as_ref().map(|path| storage.write_game(path, &self.entry, &mut self.files));
            let own = self.keep_in_history(storage);
            let chosen_path = save.filter(|_| matches!(chosen, Some(Ok(()))));
            if let (Some(_), Some(file)) = (&chosen_path, &self.file) {
                storage.ledger().unsaved.remove(&file.path);
            }
            let own_path = self.path().filter(|_| own.is_ok());
            let kept =
                chosen_path.as_deref().or(own_path).map(|path| self.kept_in(path, own.is_ok()));
            storage.ledger().kept.remove(&(GAMES, None));
            storage.ledger().kept.extend(kept.map(|kept| ((GAMES, None), kept)));
            chosen.transpose().and(own)
        })
    }

    /// A game that has not begun needs no file.
    pub(crate) fn keep_in_history(&mut self, storage: &Arc<Storage>) -> Result<()> {
        let game = &self.entry.game;
        if self.file.is_none()
            && (!game.moves().is_empty() || game.setup().is_some() || game.is_over())
        {
            self.file = Some(StateFile::new(storage, GAMES, game.rules()));
        }
        let line = self.to_line().context("the game cannot be written")?;
        self.file.as_mut().map_or(Ok(()), |file| file.write(line))
    }

    fn kept_in(&self, path: &Path, is_in_history: bool) -> Kept {
        let (path, [first, second]) = (&*path.to_string_lossy(), &self.players);
        let (verb, words) = if self.entry.game.is_over() {
            ("review", vec!["review", path])
        } else if is_in_history {
            ("resume", vec!["play", "--resume"])
        } else {
            ("resume", vec!["play", path, "--save", path, "--first", first, "--second", second])
        };
        let sentence = format!("The game is saved in {path}. To {verb} it:");
        Kept { sentence, command: words.into_iter().map(str::to_owned).collect() }
    }

    fn to_line(&self) -> Result<String> {
        let millis = |time: Duration| u32::try_from(time.as_millis()).unwrap_or(u32::MAX);
        let clocks = self.clocks.map(|clocks| v1::Clocks {
            start_ms: millis(clocks.control.start),
            increment_ms: millis(clocks.control.increment),
            left_ms: clocks.left.map(millis),
        });
        let level = |spec: &String| spec.parse::<PlayerSpec>().ok()?.rung();
        let levels: Vec<Rung> = self.players.iter().filter_map(level).collect();
        let [first, second] = self.players.clone();
        let sitting = v1::Sitting {
            first,
            second,
            clocks,
            save: v1::store_path(self.save.as_deref()),
            files: v1::store_files(&self.files),
            unrated: self.unrated.map(|reason| reason.name().to_owned()),
            opponent_rating: (levels.len() == 1).then(|| levels[0].rating()),
            time_ms: Some(unix_time().as_millis() as u64),
        };
        v1::record_with(&self.entry, "sitting", sitting)
    }
}

fn without_ladder_weights(spec: String) -> String {
    let migrated = |part| if part == "weights=ladder" { "weights=builtin" } else { part };
    match spec.split_once(':') {
        Some((name, keys)) => {
            format!("{name}:{}", keys.split(',').map(migrated).collect::<Vec<&str>>().join(","))
        }
        None => spec,
    }
}
