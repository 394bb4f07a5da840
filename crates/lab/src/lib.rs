//! Matches between players and comparisons between games, with their uncertainty.
//!
//! ```
//! use hexkin_lab::{Contestant, Match, Runner};
//!
//! let rules = hexkin_hex::game().rules_at(5)?;
//! let players = [Contestant::parse("mcts:sims=500")?, Contestant::parse("random")?];
//! let result = Match::new(rules, players, 20, 1).run(&Runner::new())?;
//! assert!(result.score.low > 0.5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod archive;
mod book;
mod comparison;
mod contestant;
mod dealer;
mod duel;
mod error;
mod figure;
mod header;
mod journal;
mod measures;
mod output;
mod plan;
mod repeats;
mod report;
mod runner;
mod series;
mod shard;
mod stats;

pub use archive::{Archive, ArchiveResult, ArchivedGames, Counted, PlayedOut, RatingBand};
pub use comparison::{
    Comparison, ComparisonResult, Depth, Difference, Flaw, FlawKind, GameResult, Length,
    Neighbours, Opening, PlayerResults, Rung, Solved, Tension, Unsettled,
};
pub use contestant::Contestant;
pub use duel::{Forfeit, Match, MatchResult, Sprt, SprtResult, TimeUsed};
pub use error::LabError;
pub use journal::saved_seed;
pub use output::{Format, Table, is_report};
pub use report::{Report, RunResult};
pub use runner::Runner;
pub use shard::Shard;
pub use stats::Estimate;

/// The version of the JSON results. Saved runs have their own.
const FORMAT: u32 = 1;
/// The release that results name as their writer.
const VERSION: &str = env!("CARGO_PKG_VERSION");
