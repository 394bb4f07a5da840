//! The figures of a comparison. docs/comparing.md defines each.

use std::collections::BTreeMap;

use hexkin_core::{Game, Rules};
use serde::Serialize;

use crate::repeats::Variety;
use crate::{Estimate, Solved};

const FAIREST: usize = 3;
/// An opening that scores further from a half than this is not called fair, even if none is nearer.
const MAX_FAIR_GAP: f64 = 0.25;

/// The figures of one player in a comparison.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PlayerResults {
    /// The player in both seats.
    pub player: String,
    /// One result for each game.
    pub results: Vec<GameResult>,
}

/// The figures of one game in a comparison. Shares and scores run from 0 to 1.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GameResult {
    /// The game's spec, and the moves of any position that it was given as.
    pub game: String,
    /// The number of cells.
    pub cells: usize,
    /// How many neighbours a cell has.
    pub neighbours: Neighbours,
    /// The symmetries that keep each colour's role, the identity included.
    pub symmetries: usize,
    /// How many games were played.
    pub games: u64,
    /// How many of the first 10,000 were distinct: in their openings, where those came from a book.
    pub distinct: u64,
    /// How many the first seat won.
    pub first_wins: u64,
    /// How many the second seat won.
    pub second_wins: u64,
    /// How many were drawn.
    pub draws: u64,
    /// How many of the draws were cut off at the [limit of moves](Rules::move_limit).
    pub cut_off: u64,
    /// In how many the second seat swapped.
    pub swaps: u64,
    /// The first seat's score, a draw counting half.
    pub first_score: Estimate,
    /// Blue's score, whoever played it.
    pub blue_score: Estimate,
    /// The first seat's score without the pie rule, if that was asked for.
    pub first_score_without_pie: Option<Estimate>,
    /// Who wins with best play, if the solver was quick to prove it.
    pub solved: Option<Solved>,
    /// The share of games with a swap.
    pub swap_rate: Estimate,
    /// The share of games that were drawn.
    pub draw_rate: Estimate,
    /// The number of moves.
    pub length: Length,
    /// The share of the cells that hold a stone at the end.
    pub fill: Estimate,
    /// A game's mean number of legal moves.
    pub branching: Estimate,
    /// The size of the game tree, as a power of ten.
    pub tree_size_log10: Estimate,
    /// How many games each kind of win ended. A double win counts under both.
    pub wins_by: BTreeMap<String, u64>,
    /// The same as shares of all games.
    pub win_rates: BTreeMap<String, Estimate>,
    /// The mean gap between the two scores, in the games that were counted, if any were.
    pub margin: Option<Estimate>,
    /// Where a colour has several sets of regions to choose from, the share of games won by each.
    pub region_rates: BTreeMap<String, Estimate>,
    /// How the players' own estimates moved, if they give any.
    pub tension: Option<Tension>,
    /// The mean of each of [the game's own counters](hexkin_core::GameType::with_counter).
    pub counters: BTreeMap<String, Estimate>,
    /// The moves of the shortest of the first 1,000 games that was won.
    pub shortest_win: Option<usize>,
    /// With the default players, the share of the decided pairs of games that the game's network won
    /// against playouts.
    pub against_playouts: Option<Estimate>,
    /// The same against itself with half the simulations.
    pub against_half: Option<Estimate>,
    /// Under the pie rule, the first moves that a searching player's games began with.
    pub spread: Vec<Opening>,
    /// Blue's score after the first move that the engine thinks strongest, and after the weakest.
    #[serde(skip)]
    pub(crate) extremes: [Option<Estimate>; 2],
    /// What more search gains, if that was asked for.
    pub depth: Option<Depth>,
    /// The first moves, if they were asked for.
    pub openings: Vec<Opening>,
    #[serde(skip)]
    pub(crate) rules: Rules,
    #[serde(skip)]
    pub(crate) sample: Option<Game>,
    #[serde(skip)]
    pub(crate) varieties: Varieties,
}

/// How many games differ in each of a game's series. The ladder's are counted in pairs.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Varieties {
    pub(crate) main: Variety,
    pub(crate) no_pie: Variety,
    pub(crate) ladder: Variety,
}

impl GameResult {
    /// The first of its games.
    pub fn sample(&self) -> Option<&Game> {
        self.sample.as_ref()
    }

    /// What it has in common with the same game at other sizes.
    pub(crate) fn family(&self) -> String {
        let moves = self.game.find(' ').map_or("", |space| &self.game[space..]);
        hexkin_core::Spec::variant_in(&self.rules.spec().to_string(), &[]) + moves
    }

    /// Whether the games behind a measure repeat too much to give a finding.
    pub(crate) fn repeats_too_much(&self, measure: &str) -> bool {
        let own = match measure {
            "first_score_without_pie" => self.varieties.no_pie,
            "elo_per_doubling" => self.varieties.ladder,
            _ => Variety::default(),
        };
        own.is_too_low() || self.varieties.main.is_too_low()
    }
}

/// How many neighbours a board's cells have.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Neighbours {
    /// On average.
    pub mean: f64,
    /// The fewest.
    pub min: usize,
    /// The most.
    pub max: usize,
}

/// The lengths of games, in moves. A swap is a move.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Length {
    /// The mean.
    pub mean: f64,
    /// The lower end of its 95% interval.
    pub low: f64,
    /// The upper end.
    pub high: f64,
    /// The standard deviation.
    pub sd: f64,
    /// The lower end of its 95% interval.
    pub sd_low: f64,
    /// The upper end.
    pub sd_high: f64,
    /// How many games had each length.
    pub histogram: BTreeMap<u64, u64>,
}

impl Length {
    pub(crate) fn estimate(&self) -> Estimate {
        Estimate { value: self.mean, low: self.low, high: self.high }
    }
}

/// How the engine's own estimates moved during games.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Tension {
    /// How often in a game the lead passed from one seat to the other.
    pub lead_changes: Estimate,
    /// The share of won games whose winner had been far behind.
    pub comebacks: Estimate,
    /// The share of a won game that had been played when its winner went clear for good.
    pub settled: Estimate,
}

/// What doubling the simulations gains.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Depth {
    /// The Elo gained, over all rungs together.
    pub elo_per_doubling: Estimate,
    /// The matches.
    pub rungs: Vec<Rung>,
}

/// One match of a ladder.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Rung {
    /// The weaker player's simulations a move. The stronger has twice as many.
    pub sims: u64,
    /// How many games were played.
    pub games: u64,
    /// The stronger player's score.
    pub score: Estimate,
    /// The same as a lead in Elo rating.
    pub elo: Estimate,
}

/// A first move, pooled with those that symmetries make equal to it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Opening {
    /// The cells of the move's first step.
    pub cells: Vec<String>,
    /// How many games were played from it.
    pub games: u64,
    /// The opener's score without the pie rule.
    pub score: Estimate,
    /// Whether it is among the three nearest to even.
    pub fairest: bool,
}

impl Opening {
    /// Whether it is among the fairest, and near enough to even to be named so.
    pub(crate) fn is_named_fairest(&self) -> bool {
        self.fairest && (self.score.value - 0.5).abs() <= MAX_FAIR_GAP
    }

    /// Marks those nearest to even, among the openings with at least `min_games`.
    pub(crate) fn mark_fairest(openings: &mut [Opening], min_games: u64) {
        let gap = |opening: &Opening| (opening.score.value - 0.5).abs();
        let mut by_fairness: Vec<&mut Opening> =
            openings.iter_mut().filter(|opening| opening.games >= min_games).collect();
        by_fairness.sort_by(|a, b| gap(a).total_cmp(&gap(b)));
        by_fairness.into_iter().take(FAIREST).for_each(|opening| opening.fairest = true);
    }
}
