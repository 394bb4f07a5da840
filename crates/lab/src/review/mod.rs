//! A game's winning chances, turning points and mistakes, as the search sees them.

mod text;

use std::sync::atomic::{AtomicUsize, Ordering};

use hexkin_core::{Game, Rng, Seat};
use hexkin_engine::internal::on_threads;
use hexkin_engine::{Candidate, PlayerSpec};
use serde::Serialize;

use crate::{FORMAT, LabError, Runner};

/// A smaller loss of chance is within the search's own noise and hopefulness.
const LEAST_LOSS: f64 = 0.12;
const MOST_MISTAKES: usize = 5;
/// A seat leads from this chance on, so that noise round a half is no turning point.
const LEADS: f64 = 0.6;

/// What the search thinks of a game. What is not proved is the engine's estimate.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Review {
    /// The version of this format.
    pub format: u32,
    /// The seed.
    pub seed: u64,
    /// The game's spec.
    pub game: String,
    /// The player that searched.
    pub player: String,
    /// The first seat's chance before the first move, and after each.
    pub chances: Vec<f64>,
    /// For each of those chances, whether it is exact.
    pub proved: Vec<bool>,
    /// The numbers of the moves, from 1, after which the lead had changed seat.
    pub turning_points: Vec<usize>,
    /// The worst moves, the worst first.
    pub mistakes: Vec<Mistake>,
}

/// A move that gave much away.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Mistake {
    /// The move's number, from 1.
    pub number: usize,
    /// Who made it.
    pub seat: Seat,
    /// The move.
    #[serde(rename = "move")]
    pub played: String,
    /// The mover's chance after it.
    pub value: f64,
    /// The move that the search prefers.
    pub better: String,
    /// The mover's chance after that.
    pub better_value: f64,
    /// Whether both chances are exact, so that the move is proved to be a mistake.
    pub proved: bool,
}

fn for_seat(seat: Seat, firsts_chance: f64) -> f64 {
    if seat == Seat::First { firsts_chance } else { 1.0 - firsts_chance }
}

impl Review {
    /// Searches every position of a game. The runner gives the threads, the control and the progress.
    pub fn of(
        game: &Game,
        player: &PlayerSpec,
        seed: u64,
        runner: &Runner<'_>,
    ) -> Result<Review, LabError> {
        let best = best_moves(game, player, seed, runner)?;
        let result = game.winner().map(|winner| winner.score_for(Seat::First));
        let mut chances: Vec<f64> =
            best.iter().map(|&(seat, best)| for_seat(seat, best.value)).collect();
        chances.extend(result.filter(|_| chances.len() == game.moves().len()));

        let mut proved: Vec<bool> = best.iter().map(|(_, best)| best.proved).collect();
        proved.resize(chances.len(), game.position().outcome().is_some());

        let mut mistakes = Vec::new();
        for (index, (&played, &(seat, best))) in game.moves().iter().zip(&best).enumerate() {
            let value = for_seat(seat, chances[index + 1]);
            if played != best.mv && best.value - value >= LEAST_LOSS {
                let [played, better] = [played, best.mv].map(|mv| mv.text(game.board()));
                mistakes.push(Mistake {
                    number: index + 1,
                    seat,
                    played,
                    value,
                    better,
                    better_value: best.value,
                    proved: best.proved && proved[index + 1],
                });
            }
        }
        mistakes.sort_by(|a, b| (b.better_value - b.value).total_cmp(&(a.better_value - a.value)));
        mistakes.truncate(MOST_MISTAKES);

        let mut leads: Vec<(usize, &f64)> = chances
            .iter()
            .enumerate()
            .filter(|(_, chance)| chance.max(1.0 - **chance) >= LEADS)
            .collect();
        leads.dedup_by_key(|(_, chance)| **chance > 0.5);
        let turning_points = leads.iter().skip(1).map(|&(number, _)| number).collect();
        Ok(Review {
            format: FORMAT,
            seed,
            game: game.rules().spec().to_string(),
            player: player.to_string(),
            chances,
            proved,
            turning_points,
            mistakes,
        })
    }
}

/// The mover and its best move in each position that has one, in order.
fn best_moves(
    game: &Game,
    player: &PlayerSpec,
    seed: u64,
    runner: &Runner<'_>,
) -> Result<Vec<(Seat, Candidate)>, LabError> {
    let count = game.moves().len()
        + usize::from(!game.is_over() || game.moves().is_empty() && !game.after(0).is_over());
    let (next, done) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let search = |index: usize| {
        let (earlier, seed) = (game.after(index), Rng::stream(seed, index as u64).next_u64());
        let mut searcher =
            player.searcher(seed).ok_or_else(|| LabError::NoSearch(player.to_string()))?;
        let analysis =
            searcher.analyse(&earlier, 1, &runner.control).map_err(|error| LabError::Player {
                player: player.to_string(),
                game: game.rules().spec().to_string(),
                number: 1,
                problem: error.to_string(),
            })?;
        (runner.progress)(done.fetch_add(1, Ordering::Relaxed) as u64 + 1, count as u64);
        if runner.control.is_stopped() {
            Err(LabError::Stopped)
        } else {
            Ok((index, (earlier.to_move(), analysis.moves[0])))
        }
    };
    let work = |_| {
        std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed))
            .take_while(|&index| index < count)
            .map(search)
            .collect::<Result<Vec<_>, LabError>>()
    };
    let threads = (runner.threads / player.threads()).min(count).max(1);
    let mut found =
        on_threads(0..threads, work).into_iter().collect::<Result<Vec<_>, _>>()?.concat();
    found.sort_by_key(|&(index, _)| index);
    Ok(found.into_iter().map(|(_, best)| best).collect())
}
