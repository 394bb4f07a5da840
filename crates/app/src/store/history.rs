//! The games that were played here, and the ratings that follow from them.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use hexkin_core::{Registry, Seat, Winner};
use hexkin_engine::PlayerSpec;
use hexkin_record::Entry;

use super::saved_game::SavedGame;
use super::{GAMES, Storage, passing_over, v1};
use crate::rating::{MIN_CELLS, MIN_CELLS_OF_OLD_GAMES, Rating, Ratings, Unrated, check_board};
use crate::text::player_name;

/// A game in the history, as its file sums it up.
#[derive(Clone, Debug)]
pub struct PlayedGame {
    /// Its file.
    pub path: PathBuf,
    /// When it was last saved.
    pub time: SystemTime,
    /// The game's spec.
    pub game: String,
    /// The players' specs, by seat.
    pub players: [String; 2],
    /// How many moves it has.
    pub moves: usize,
    /// The result, if it is finished.
    pub winner: Option<Winner>,
    /// What it was won by, as its record says.
    pub by: Vec<String>,
    /// The person's rating after it, or why it does not count.
    pub rating: Result<Rating, Unrated>,
}

/// The opponent's rating and the person's score, or why the game does not count.
fn rated_result(summary: &v1::Summary, board: Result<(), Unrated>) -> Result<(f64, f64), Unrated> {
    let v1::Summary { moves, winner, sitting, .. } = summary;
    let players = [&sitting.first, &sitting.second].map(|spec| spec.parse::<PlayerSpec>().ok());
    let against = |seat: Seat| {
        let level = players[seat.other().index()].as_ref()?.rung()?;
        players[seat.index()].as_ref()?.is_human().then_some((seat, level))
    };
    let (seat, level) = Seat::BOTH.into_iter().find_map(against).ok_or(Unrated::Opponent)?;
    sitting.unrated.as_deref().map_or(Ok(()), |name| Err(Unrated::from_name(name)))?;
    let score = winner.ok_or(Unrated::Unfinished)?.score_for(seat);
    board?;
    moves.get(seat.index()).filter(|first| *first != "resign").ok_or(Unrated::Unplayed)?;
    Ok((sitting.opponent_rating.unwrap_or(level.rating()), score))
}

impl PlayedGame {
    /// The game, for the engine to look at. An unfinished one is then no longer rated. Where its
    /// record names no players, their specs stand for names.
    ///
    /// # Errors
    /// If it is being played or cannot be read, or the registry lacks the game.
    pub fn open(&self, storage: &Arc<Storage>, registry: &Registry) -> Result<Entry> {
        let read = || match self.winner {
            Some(_) => v1::read_entry(&storage.store.read(&self.path)?, registry),
            None => {
                let saved = SavedGame::resume(storage, registry, &self.path);
                let mut saved = saved.context("this unfinished game cannot be studied")?;
                if saved.unrated.is_none() {
                    saved.unrated = Some(Unrated::Studied);
                    saved.keep_in_history(storage)?;
                }
                Ok(saved.entry)
            }
        };
        self.named(read())
    }

    /// The game as it is stored, for what does not search it.
    pub(crate) fn read(&self, storage: &Storage, registry: &Registry) -> Result<Entry> {
        self.named(
            storage.store.read(&self.path).and_then(|bytes| v1::read_entry(&bytes, registry)),
        )
    }

    fn named(&self, read: Result<Entry>) -> Result<Entry> {
        let mut entry = read.with_context(|| self.path.display().to_string())?;
        let [first, second] = self.players.clone();
        entry.notes.first.get_or_insert(first);
        entry.notes.second.get_or_insert(second);
        Ok(entry)
    }

    /// The players' names, by seat.
    pub(crate) fn names(&self) -> [String; 2] {
        Seat::BOTH.map(|seat| match self.players[0] == self.players[1] {
            true => format!("Player {}", seat.index() + 1),
            false => player_name(&self.players[seat.index()]),
        })
    }

    /// Its result in a word or two: for the person, where just one played.
    pub fn result(&self) -> String {
        let is_human = |seat: Seat| self.players[seat.index()] == "human";
        match self.winner.map(|winner| winner.seat()) {
            None => "unfinished".to_owned(),
            Some(None) => "drawn".to_owned(),
            Some(Some(seat)) if is_human(seat) == is_human(seat.other()) => format!("{seat} won"),
            Some(Some(seat)) => if is_human(seat) { "won" } else { "lost" }.to_owned(),
        }
    }
}

/// All saved games. The ratings are worked out anew each time, so programs that run at once have
/// nothing to fight over.
#[derive(Debug, Default)]
pub struct History {
    /// The games, the newest first.
    pub games: Vec<PlayedGame>,
    /// The person's ratings.
    pub ratings: Ratings,
    /// A warning for each file that could not be read.
    pub damaged: Vec<String>,
}

impl History {
    /// Reads every file's summary, and replays no game.
    pub(crate) fn read(storage: &Storage, registry: &Registry) -> History {
        let (mut history, mut summaries) = (History::default(), Vec::new());
        for (written, path) in storage.newest_first(GAMES).into_iter().rev() {
            let read = storage.store.read(&path);
            match read.and_then(|bytes| Ok(serde_json::from_slice::<v1::Summary>(&bytes)?)) {
                Ok(summary) => {
                    let stated = summary.sitting.time_ms.map(Duration::from_millis);
                    let stated = stated.and_then(|time| SystemTime::UNIX_EPOCH.checked_add(time));
                    summaries.push((stated.unwrap_or(written), path, summary));
                }
                Err(error) => history.damaged.push(passing_over(&path, &error)),
            }
        }
        summaries.sort_by_key(|(time, ..)| *time);
        for (time, path, summary) in summaries {
            // Only games since release 0.2.0 note their opponent's rating.
            let min_cells =
                summary.sitting.opponent_rating.map_or(MIN_CELLS_OF_OLD_GAMES, |_| MIN_CELLS);
            // Another program's game is taken on trust.
            let board = registry
                .rules(&summary.game)
                .map_or(Ok(()), |rules| check_board(&rules, min_cells));
            let result = rated_result(&summary, board);
            let v1::Summary { game, moves, winner, by, sitting, .. } = summary;
            let rating =
                result.map(|(opponent, score)| history.ratings.add(&game, opponent, score));
            let (players, moves) = ([sitting.first, sitting.second], moves.len());
            history.games.push(PlayedGame { path, time, game, players, moves, winner, by, rating });
        }
        history.games.reverse();
        history
    }

    /// The games that have a move and that the registry can play, the newest first.
    pub fn playable<'a>(&'a self, registry: &'a Registry) -> impl Iterator<Item = &'a PlayedGame> {
        self.games.iter().filter(|game| game.moves > 0 && registry.can_open(&game.game))
    }
}
