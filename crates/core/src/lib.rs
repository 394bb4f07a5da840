//! The rules of connection games: a cell-graph [`Board`], [`Goal`]s built on the [`WinCondition`]
//! trait, [`TurnRule`]s, and a [`Game`] that referees them.
//!
//! Define a game, then play it:
//!
//! ```
//! use hexkin_core::*;
//!
//! fn rules(spec: &Spec) -> Result<RulesBuilder, SetupError> {
//!     let size = spec.size();
//!     let board = Board::lattice(Lattice::Squares, size, size, |_| true)
//!         .region("top", |site| site.y == 0)
//!         .region("bottom", |site| site.y == size - 1)
//!         .build()?;
//!     let goal = Goal::join(&board, ["top", "bottom"])?;
//!     Ok(Rules::on(board).both_win_by(goal))
//! }
//!
//! let registry = Registry::new().with(GameType::new("race", Sizes::new(2..=19, 9), rules));
//! let mut game = Game::new(&registry.rules("race:2")?);
//! game.play_all(["a1", "b1", "a2"])?;
//! assert_eq!(game.winner(), Some(Winner::First));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
#[doc(hidden)]
pub mod checksum;
mod colour;
pub mod conformance;
mod error;
mod game;
mod game_option;
mod game_type;
mod goal;
mod memo;
mod moves;
mod notes;
mod perft;
mod placement;
mod position;
mod record;
mod registry;
mod rng;
mod rules;
mod sizes;
mod spec;
mod symmetry;
pub mod tree;
mod turn;
mod unknown;
pub mod words;

pub use board::{Board, BoardBuilder, Cell, Lattice, Point, Region, RegionSet, Site};
pub use colour::{Colour, Seat, Stone};
pub use error::{IllegalMove, MoveError, RecordError, SetupError, SpecError};
pub use game::{Concession, Game, Verdict, Winner};
pub use game_option::GameOption;
pub use game_type::{Counter, GameType};
pub use goal::{Goal, GoalDescription, NewStone, Ring, Shape, Win, WinCondition};
pub use moves::{Joiner, Move, Steps};
pub use notes::Notes;
pub use placement::{Ban, Placement};
pub use position::{Effects, Group, Outcome, Position};
pub use record::{NodeError, Record, Setup, StoneLists};
pub use registry::{Registry, RuleFileReader};
pub use rng::Rng;
pub use rules::{Repetition, Rules, RulesBuilder};
pub use sizes::Sizes;
pub use spec::Spec;
pub use symmetry::Symmetry;
pub use tree::GameTree;
pub use turn::{Refusal, Step, TurnDescription, TurnRule};
pub use unknown::Unknown;
