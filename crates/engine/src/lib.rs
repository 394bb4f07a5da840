//! Computer players for any hexkin game. The engine knows no game: what it knows, it derives from
//! the board's graph and from what the goals say about themselves.
//!
//! ```
//! use hexkin_core::Game;
//! use hexkin_engine::{Control, PlayerSpec};
//!
//! let mut game = Game::new(&hexkin_hex::game().rules_at(3)?);
//! game.play_all(["b1", "a1", "b2", "a3"])?;
//!
//! let spec: PlayerSpec = "mcts:sims=500".parse()?;
//! let mut player = spec.player(1).expect("it is not a human");
//! let choice = player.choose(&game, &Control::new())?;
//! assert_eq!(choice.mv.text(game.board()), "b3");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod clock;
mod control;
mod knowledge;
pub mod learning;
mod nn;
mod players;
mod puzzle;
mod search;
mod simd;
mod solve;
mod sprt;
mod threads;

pub use control::Control;
pub use knowledge::{Proof, Reason};
pub use nn::{Levels, NetworkSize, Origin, Weights, WeightsError, WeightsSources, cells_cut_off};
pub use players::{
    Choice, Mcts, MirrorPlayer, Player, PlayerError, PlayerSpec, PlayerSpecError, RandomPlayer,
    Rung, parse_memory, parse_time, stop_outside_engines, time_text,
};
pub use puzzle::{Grade, Puzzle};
pub use search::{Analysis, Candidate, Variation};
pub use solve::{Solution, Solver, SolverTable};
pub use sprt::{Pentanomial, SprtVerdict};
pub use threads::{all_cores, on_threads};

/// Goes up whenever a seed would give other games, so that saved runs are never mixed.
pub const VERSION: u32 = 21;
