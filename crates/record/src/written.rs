//! What comes of writing a game.

use crate::limits::{MAX_DEPTH, MAX_NODES, MAX_POINTS};

/// A game in one format.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Written {
    /// The text, with its line end.
    pub text: String,
    /// What the entry's source held and this text does not.
    pub left_out: Vec<String>,
}

/// A game that a format cannot hold at all.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The format has no set-up stones.
    #[error("a game from a set-up position can be written only as JSON or SGF")]
    Setup,
    /// HexWorld does not have this game.
    #[error("HexWorld has no board for {0}")]
    NoLink(String),
    /// The tree is deeper than any that is read back from SGF.
    #[error("SGF takes variations {} levels deep at most; write JSON", MAX_DEPTH)]
    TooDeep,
    /// The tree has more nodes or marks than any that is read back from SGF.
    #[error(
        "SGF takes {} nodes at most, and {} cells that are set up or marked; write JSON",
        MAX_NODES,
        MAX_POINTS
    )]
    TooManyNodes,
    /// The text would be longer than this many bytes, and so could not be read back.
    #[error("the game would take up more than {} MiB, which is too much to read back", .0 >> 20)]
    TooLarge(usize),
}
