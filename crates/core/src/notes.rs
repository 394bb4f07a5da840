//! What a record says about a game besides its moves.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// Names, a date and comments. None of it bears on the result.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Notes {
    /// Who sat in the first seat.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first: Option<String>,
    /// Who sat in the second seat.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub second: Option<String>,
    /// When the game was played, as it was written.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub date: Option<String>,
    /// Comments by the number of their move. The one at 0 is about the whole game.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub comments: BTreeMap<usize, String>,
    /// Further SGF properties, such as the event or the clocks, numbered in the same way.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub sgf: BTreeMap<usize, BTreeMap<String, Vec<String>>>,
}

impl Notes {
    /// Whether there is nothing to say.
    pub fn is_empty(&self) -> bool {
        *self == Notes::default()
    }

    /// Drops what is about the moves after the first `count`.
    pub fn truncate(&mut self, count: usize) {
        self.comments.retain(|&number, _| number <= count);
        self.sgf.retain(|&number, _| number <= count);
    }
}
