//! What the reader of one format hands back.

use crate::Entry;

/// The outcome of reading one game from the start of some text.
pub(crate) struct Parsed {
    /// How many bytes belong to the game. A broken one may go on after them.
    pub(crate) length: usize,
    pub(crate) entry: Result<Entry, Fault>,
}

/// What is wrong with a game, and at which of its bytes.
pub(crate) struct Fault {
    pub(crate) at: usize,
    pub(crate) problem: Problem,
}

pub(crate) enum Problem {
    Broken(String),
    /// The text does not say which game its moves belong to.
    NoSpec,
}

impl Fault {
    pub(crate) fn new(at: usize, problem: impl ToString) -> Fault {
        Fault { at, problem: Problem::Broken(problem.to_string()) }
    }

    /// A refused move, worded as the referee words it.
    pub(crate) fn in_move(at: usize, entry: &Entry, text: &str, cause: impl ToString) -> Fault {
        let (number, text) = (entry.game.moves().len() + 1, hexkin_core::internal::quoted(text));
        Fault::new(at, format!("move {number}, {text}: {}", cause.to_string()))
    }
}
