//! One player against itself in several games, side by side.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, PoisonError};

use hexkin_core::{Game, Rules, Winner};
use serde::Serialize;

use crate::series::Series;
use crate::stats::Sample;
use crate::{Contestant, Estimate, FORMAT, LabError, Runner, Spread, Table};

/// A plan to compare games.
#[derive(Clone, Debug)]
pub struct Comparison {
    series: Vec<Series>,
    player: String,
    seed: u64,
}

/// What a [`Comparison`] found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ComparisonResult {
    /// The version of this format.
    pub format: u32,
    /// The seed.
    pub seed: u64,
    /// The player in both seats.
    pub player: String,
    /// One result for each game.
    pub results: Vec<GameResult>,
}

/// The figures of one game in a comparison.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GameResult {
    /// The game's spec.
    pub game: String,
    /// The number of cells.
    pub cells: usize,
    /// How many games were played.
    pub games: u64,
    /// How many the first seat won.
    pub first_wins: u64,
    /// How many the second seat won.
    pub second_wins: u64,
    /// How many were drawn.
    pub draws: u64,
    /// In how many the second seat swapped.
    pub swaps: u64,
    /// The first seat's score, a draw counting half.
    pub first_score: Estimate,
    /// The number of moves.
    pub length: Spread,
    /// How many games each kind of win ended. A double win counts under both.
    pub wins_by: BTreeMap<String, u64>,
}

#[derive(Default)]
struct Tally {
    by_half_points: [u64; 3],
    swaps: u64,
    score: Sample,
    length: Sample,
    wins_by: BTreeMap<String, u64>,
}

impl Comparison {
    /// `games` games of each, with `player` in both seats.
    pub fn new(
        rules: impl IntoIterator<Item = Rules>,
        player: &Contestant,
        games: u64,
        seed: u64,
    ) -> Comparison {
        let series =
            |rules: Rules| Series::new(rules, [player.clone(), player.clone()], games, false, seed);
        Comparison {
            series: rules.into_iter().map(series).collect(),
            player: player.name().to_owned(),
            seed,
        }
    }

    /// Plays the games.
    pub fn run(&self, runner: &Runner<'_>) -> Result<ComparisonResult, LabError> {
        let tallies: Vec<Mutex<Tally>> = self.series.iter().map(|_| Mutex::default()).collect();
        runner.play(&self.series, |series: usize, _, game: &Game| {
            let Some(verdict) = game.verdict() else { return };
            let half_points = match verdict.winner {
                Winner::First => 2,
                Winner::Draw => 1,
                Winner::Second => 0,
            };
            let mut tally = tallies[series].lock().unwrap_or_else(PoisonError::into_inner);
            tally.by_half_points[half_points] += 1;
            tally.swaps += u64::from(game.was_swapped());
            tally.score.add(half_points as u64);
            tally.length.add(game.moves().len() as u64);
            verdict.by.into_iter().for_each(|name| *tally.wins_by.entry(name).or_default() += 1);
        })?;
        let results = self.series.iter().zip(tallies).map(|(series, tally)| {
            let tally = tally.into_inner().unwrap_or_else(PoisonError::into_inner);
            let [second_wins, draws, first_wins] = tally.by_half_points;
            GameResult {
                game: series.rules.spec().to_string(),
                cells: series.rules.board().cell_count(),
                games: tally.score.count,
                first_wins,
                second_wins,
                draws,
                swaps: tally.swaps,
                first_score: tally.score.share_of(2),
                length: tally.length.spread(),
                wins_by: tally.wins_by,
            }
        });
        Ok(ComparisonResult {
            format: FORMAT,
            seed: self.seed,
            player: self.player.clone(),
            results: results.collect(),
        })
    }
}

impl ComparisonResult {
    /// The result as a table with the games as columns, wrapped to `width`.
    pub fn text(&self, width: usize) -> String {
        let mut table = Table::new();
        let mut row = |heading: &str, cell: &dyn Fn(&GameResult) -> String| {
            table.row(heading, self.results.iter().map(cell))
        };
        let percent = |count: u64, result: &GameResult| {
            format!("{:.0}%", 100.0 * count as f64 / result.games.max(1) as f64)
        };
        row("", &|result| result.game.clone());
        row("cells", &|result| result.cells.to_string());
        row("games", &|result| result.games.to_string());
        row("first scores", &|result| result.first_score.percent());
        row("swaps", &|result| percent(result.swaps, result));
        row("draws", &|result| percent(result.draws, result));
        row("length", &|result| format!("{:.1}", result.length.mean));
        row("  spread (sd)", &|result| format!("{:.1}", result.length.sd));
        for kind in
            self.results.iter().flat_map(|result| result.wins_by.keys()).collect::<BTreeSet<_>>()
        {
            row(&format!("won by {kind}"), &|result| {
                result.wins_by.get(kind).map_or("-".into(), |&n| percent(n, result))
            });
        }
        format!(
            "Both seats: {}. Seed {}. 95% intervals in brackets.\n\n{}",
            self.player,
            self.seed,
            table.text(width)
        )
    }
}
