//! The figures of an archive. docs/comparing.md defines each.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::{Estimate, GameResult, Length};

/// What an [`Archive`](crate::Archive) holds.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ArchiveResult {
    /// The version of this format.
    pub format: u32,
    /// The version of hexkin that worked out the figures.
    pub version: String,
    /// One result for each spec that has a finished game, by name and size.
    pub results: Vec<ArchivedGames>,
    /// How many games had no result.
    pub unfinished: u64,
    /// How many began from a set-up position.
    pub set_up: u64,
    /// How many were conceded before both players had moved.
    pub unplayed: u64,
    /// How many could not be read.
    pub unreadable: u64,
    /// How many were [copies of an earlier one](crate::Counted::Repeat).
    pub repeats: u64,
    /// Which games those were, in sentences.
    pub warnings: Vec<String>,
}

/// The figures of an archive's finished games of one spec.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ArchivedGames {
    /// Those that a comparison has too. The openings are the ones that were played, with the pie
    /// rule if the spec has it.
    #[serde(flatten)]
    pub figures: GameResult,
    /// Those of the games that ended on the board, if any did.
    pub played_out: Option<PlayedOut>,
    /// Those of the games in which both players have a rating.
    pub by_rating: Vec<RatingBand>,
}

/// The games that ended on the board, as all of the engine's do.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PlayedOut {
    /// How many there are.
    pub games: u64,
    /// The number of moves.
    pub length: Length,
    /// The share of them that each kind of win ended.
    pub win_rates: BTreeMap<String, Estimate>,
    /// The same by regions, where a colour has several sets to choose from.
    pub region_rates: BTreeMap<String, Estimate>,
}

/// The games in which the mean of the players' ratings is in a range.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RatingBand {
    /// The lowest rating.
    pub low: u32,
    /// The highest.
    pub high: u32,
    /// How many games there are.
    pub games: u64,
    /// The first seat's score, a draw counting half.
    pub first_score: Estimate,
    /// Blue's score, whoever played it.
    pub blue_score: Estimate,
    /// The share of games with a swap.
    pub swap_rate: Estimate,
    /// The number of moves.
    pub length: Length,
    /// How many games each kind of win or concession ended.
    pub wins_by: BTreeMap<String, u64>,
}
