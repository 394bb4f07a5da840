//! Two players against each other in one game.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use hexkin_core::{Game, Rules, Winner};
use serde::Serialize;

use crate::series::Series;
use crate::stats::Sample;
use crate::{Contestant, Estimate, FORMAT, LabError, Runner};

/// A plan to compare two players. Each pair of games has one random first move, with the seats
/// exchanged.
#[derive(Clone, Debug)]
pub struct Match {
    series: Series,
    seed: u64,
}

/// What a [`Match`] found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MatchResult {
    /// The version of this format.
    pub format: u32,
    /// The seed.
    pub seed: u64,
    /// The game's spec.
    pub game: String,
    /// The players, in the order given.
    pub players: [String; 2],
    /// How many games were played.
    pub games: u64,
    /// How many each player won.
    pub wins: [u64; 2],
    /// How many were drawn.
    pub draws: u64,
    /// The score of the player given first, a draw counting half.
    pub score: Estimate,
}

#[derive(Default)]
struct Tally {
    by_half_points: [u64; 3],
    pairs: Sample,
    /// The half points of each game whose partner has not ended yet.
    unpaired: BTreeMap<u64, u64>,
}

impl Match {
    /// `games` games between two players.
    pub fn new(rules: Rules, players: [Contestant; 2], games: u64, seed: u64) -> Match {
        Match { series: Series::new(rules, players, games, true, seed), seed }
    }

    /// Plays the games.
    pub fn run(&self, runner: &Runner<'_>) -> Result<MatchResult, LabError> {
        let tally: Mutex<Tally> = Mutex::default();
        runner.play(std::slice::from_ref(&self.series), |_, index: u64, game: &Game| {
            let seat = self.series.seat_of_first_player(index);
            let half_points = game
                .winner()
                .and_then(Winner::seat)
                .map_or(1, |winner| 2 * u64::from(winner == seat));
            let mut tally = tally.lock().unwrap_or_else(PoisonError::into_inner);
            tally.by_half_points[half_points as usize] += 1;
            match tally.unpaired.remove(&(index / 2)) {
                Some(partner) => tally.pairs.add(partner + half_points),
                None => drop(tally.unpaired.insert(index / 2, half_points)),
            }
        })?;
        let Tally { by_half_points: [losses, draws, wins], pairs, .. } =
            tally.into_inner().unwrap_or_else(PoisonError::into_inner);
        let games = wins + draws + losses;
        // The interval rests on whole pairs, and the score counts a game without a partner too.
        let value =
            if games == 0 { 0.5 } else { (wins as f64 + draws as f64 / 2.0) / games as f64 };
        let paired = pairs.share_of(4);
        Ok(MatchResult {
            format: FORMAT,
            seed: self.seed,
            game: self.series.rules.spec().to_string(),
            players: self.series.players.each_ref().map(|player| player.name().to_owned()),
            games,
            wins: [wins, losses],
            draws,
            score: Estimate { value, low: paired.low.min(value), high: paired.high.max(value) },
        })
    }
}

impl MatchResult {
    /// The result in a few lines.
    pub fn text(&self) -> String {
        let MatchResult {
            seed,
            game,
            players: [one, other],
            games,
            wins: [won, lost],
            draws,
            score,
            ..
        } = self;
        format!(
            "{one} against {other} at {game}: {games} games, seed {seed}\n\
             {one} won {won}, lost {lost} and drew {draws}: a score of {} (95% interval)\n",
            score.percent()
        )
    }
}
