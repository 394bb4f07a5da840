//! The games that people have played, measured as a comparison measures its own.

mod result;
mod seen;
mod tally;

use std::collections::BTreeMap;

use hexkin_core::{Concession, Game, Move, Notes};

use crate::{FORMAT, VERSION};
pub use result::{ArchiveResult, ArchivedGames, PlayedOut, RatingBand};
use seen::SeenGames;
use tally::SpecTally;

/// A result names only the first games of each kind that it leaves out.
const MAX_NAMED: usize = 5;
/// A rating outside these is no Elo rating.
const RATINGS: std::ops::Range<f64> = 0.0..5000.0;

/// Measures games as they are added. It keeps one or two hashes of each, and otherwise does not grow.
///
/// ```
/// use hexkin_core::{Game, Notes};
/// use hexkin_lab::{Archive, Counted};
///
/// let mut game = Game::new(&hexkin_hex::game().rules_at(2)?);
/// game.play_all(["a1", "b1", "a2"])?;
/// let mut archive = Archive::new();
/// assert_eq!(archive.add("game 1", &game, &Notes::default()), Counted::Finished);
/// assert_eq!(archive.add("game 2", &game, &Notes::default()), Counted::Repeat);
/// assert_eq!(archive.result().results[0].figures.first_wins, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
pub struct Archive {
    /// By name, number of cells and spec.
    specs: BTreeMap<(String, usize, String), SpecTally>,
    seen: SeenGames,
    unfinished: Named,
    unplayed: Named,
    unreadable: Named,
    repeats: Named,
    set_up: Named,
}

/// How an [`Archive`] counted a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Counted {
    /// It is among the figures.
    Finished,
    /// It is left out, since it has no result.
    Unfinished,
    /// It is left out, since it began from a set-up position. Its length and its winner say nothing
    /// about games from the empty board.
    SetUp,
    /// It is left out, since it was conceded before both players had moved.
    Unplayed,
    /// It is left out, since an earlier game has the same players, event, moves and winner, and no
    /// id or date tells the two apart.
    Repeat,
}

/// A number of games, and the names of the first.
#[derive(Debug, Default)]
struct Named {
    count: u64,
    names: Vec<String>,
}

impl Named {
    fn add(&mut self, name: &str) {
        self.count += 1;
        if self.names.len() < MAX_NAMED {
            self.names.push(name.to_owned());
        }
    }

    fn warning(&self, what: &str) -> Option<String> {
        let (count, mut names) = (self.count, self.names.join("; "));
        if count > self.names.len() as u64 {
            names += &format!("; and {} more", count - self.names.len() as u64);
        }
        (count > 0).then(|| format!("{what} ({count}): {names}."))
    }
}

impl Archive {
    /// An archive with no games.
    pub fn new() -> Archive {
        Archive::default()
    }

    /// Counts a game. Its `name` says where to find it, for the warnings.
    pub fn add(&mut self, name: &str, game: &Game, notes: &Notes) -> Counted {
        if !game.is_over() {
            self.unfinished.add(name);
            return Counted::Unfinished;
        }
        if game.setup().is_some() {
            self.set_up.add(name);
            return Counted::SetUp;
        }
        let game = without_move_of_resigning(game);
        if is_unplayed(&game) {
            self.unplayed.add(name);
            return Counted::Unplayed;
        }
        if !self.seen.insert(&game, notes) {
            self.repeats.add(name);
            return Counted::Repeat;
        }
        let (rules, spec) = (game.rules(), game.rules().spec());
        let key = (spec.name().to_owned(), rules.board().cell_count(), spec.to_string());
        let tally = self.specs.entry(key).or_insert_with(|| SpecTally::new(rules));
        tally.add(game, mean_rating(notes));
        Counted::Finished
    }

    /// Counts a game that could not be read. The `problem` should say where it is.
    pub fn add_unreadable(&mut self, problem: &str) {
        self.unreadable.add(problem);
    }

    /// The figures so far.
    pub fn result(&self) -> ArchiveResult {
        let warnings = [
            self.unfinished.warning("Unfinished games are left out"),
            self.set_up.warning("Games from a set-up position are left out"),
            self.unplayed.warning("Games in which a player never moved are left out"),
            self.unreadable.warning("Unreadable games are left out"),
            self.repeats.warning("Repeats of earlier games are left out"),
        ];
        ArchiveResult {
            format: FORMAT,
            version: VERSION.to_owned(),
            results: self.specs.values().map(SpecTally::result).collect(),
            unfinished: self.unfinished.count,
            set_up: self.set_up.count,
            unplayed: self.unplayed.count,
            unreadable: self.unreadable.count,
            repeats: self.repeats.count,
            warnings: warnings.into_iter().flatten().collect(),
        }
    }
}

/// Some formats write a resignation as a move and others as a result, and it is the same game.
fn without_move_of_resigning(game: &Game) -> Game {
    if game.moves().last() != Some(&Move::Resign) {
        return game.clone();
    }
    let mut game = game.as_it_stood();
    game.concede(game.to_move(), Concession::Resignation).expect("it was resigned here");
    game
}

/// Whether a player never moved. A game that the first move ends on the board was played.
fn is_unplayed(game: &Game) -> bool {
    // Without hooks the seats take turns, and a replay of each game would take as long as reading it.
    let (rules, count) = (game.rules(), game.moves().len());
    let is_long = !rules.has_hooks() && count > usize::from(rules.spec().handicap()) + 1;
    let have_both_moved = || game.movers().array_windows().any(|[(one, _), (next, _)]| one != next);
    game.position().outcome().is_none() && !is_long && !have_both_moved()
}

/// An SGF property of the whole game.
fn property<'a>(notes: &'a Notes, name: &str) -> Option<&'a str> {
    Some(notes.sgf.get(&0)?.get(name)?.first()?.trim())
}

/// The mean of the players' ratings, if both are numbers. A provisional one ends in `?`.
fn mean_rating(notes: &Notes) -> Option<f64> {
    let rating = |name: &str| {
        let number = property(notes, name)?.trim_end_matches('?').parse().ok();
        number.filter(|rating| RATINGS.contains(rating))
    };
    Some(f64::midpoint(rating("BR")?, rating("WR")?))
}
