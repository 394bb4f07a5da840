//! What every computer player can do, and the simplest of them.

use std::time::Duration;

use hexkin_core::{Game, Move, Rng, Rules, Steps};

use crate::control::Control;
use crate::knowledge::Proof;

/// Something that chooses moves. It may remember earlier calls, but is given the whole game each
/// time, since moves can be taken back.
pub trait Player: Send {
    /// Gets ready to play, so that this is not counted as time for a move. It need not be called.
    ///
    /// # Errors
    /// If it cannot play these rules: its weights are unusable, say, or its program does not start.
    fn prepare(&mut self, _rules: &Rules, _control: &Control) -> Result<(), PlayerError> {
        Ok(())
    }

    /// Does a `slice` of the thinking for the next [`Player::choose`], and tells whether there is more.
    /// It is for a program that has no threads, and must attend to other things in between.
    fn think_ahead(&mut self, _game: &Game, _slice: Duration, _control: &Control) -> bool {
        false
    }

    /// A legal move for the seat to move.
    ///
    /// # Errors
    /// If the game is over, or the player forfeits, fails, or is stopped and cannot hurry.
    fn choose(&mut self, game: &Game, control: &Control) -> Result<Choice, PlayerError>;
}

/// A move, and what its player thinks of it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Choice {
    /// The move.
    pub mv: Move,
    /// The mover's win probability from 0 to 1, a draw counting half, if the player has an opinion.
    pub value: Option<f64>,
    /// The result after this move, if that is proved. A value of 0 or 1 alone is no proof.
    pub proof: Option<Proof>,
}

impl From<Move> for Choice {
    fn from(mv: Move) -> Choice {
        Choice { mv, value: None, proof: None }
    }
}

/// Why a player has no move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlayerError {
    /// There is nothing to choose.
    #[error("the game is over")]
    GameOver,
    /// The player loses this game for this reason, and can play others.
    #[error("{0}")]
    Forfeit(String),
    /// The control was stopped, and the player cannot hurry.
    #[error("interrupted")]
    Stopped,
    /// The player broke down, for this reason.
    #[error("{0}")]
    Failed(String),
}

impl PlayerError {
    pub(super) fn no_whole_move() -> PlayerError {
        let limit = Steps::MAX;
        PlayerError::Failed(format!(
            "the turn rule leaves no way to finish a move within the limit of {limit} steps"
        ))
    }
}

/// Plays a uniformly random legal move. It never swaps or resigns, and passes by choice only where
/// that is an action of the game's.
#[derive(Clone, Debug)]
pub struct RandomPlayer(Rng);

impl RandomPlayer {
    /// The player for a seed.
    pub fn new(seed: u64) -> RandomPlayer {
        RandomPlayer(Rng::new(seed))
    }
}

impl Player for RandomPlayer {
    fn choose(&mut self, game: &Game, _: &Control) -> Result<Choice, PlayerError> {
        if game.is_over() {
            return Err(PlayerError::GameOver);
        }
        game.position()
            .random_move(&mut self.0)
            .map(Choice::from)
            .ok_or_else(PlayerError::no_whole_move)
    }
}
