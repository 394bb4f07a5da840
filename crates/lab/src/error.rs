//! What can stop a run.

use hexkin_engine::PlayerSpecError;

/// Why a match or a comparison has no result.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LabError {
    /// A player spec names no player.
    #[error(transparent)]
    Spec(#[from] PlayerSpecError),
    /// `human` was given as a player.
    #[error("a human cannot take part in a run; give a computer player such as medium")]
    Human,
    /// A player broke down or chose an illegal move.
    #[error("{player} failed in game {number} of {game}: {problem}")]
    Player {
        /// The player's name.
        player: String,
        /// The game's spec.
        game: String,
        /// The game's number, from 1.
        number: u64,
        /// What it did.
        problem: String,
    },
}
