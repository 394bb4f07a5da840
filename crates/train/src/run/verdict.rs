//! The two matches that tell what a run has achieved.

use std::fmt;
use std::time::{Duration, Instant};

use hexkin_core::{Position, Rng, Rules};
use hexkin_engine::learning::Pairing;
use hexkin_engine::{Pentanomial, PlayerSpec, Weights, time_text};

use super::Run;
use crate::series::Series;
use crate::usable_threads;

/// Each match may take this share of the run's time, up to a limit.
const TIME_SHARE: f64 = 0.05;
const MAX_TIME: Duration = Duration::from_secs(90);
/// The time a move is set so that about so many games fit, within these bounds.
const GAMES: u64 = 60;
const MILLISECONDS_A_MOVE: [u64; 2] = [1, 50];
/// A match of fewer games shows nothing.
const MIN_GAMES: u64 = 10;

/// How a run's best weights fared at the end, at equal time. Its `Display` is one sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// The time that each side had.
    pub time_a_move: Duration,
    /// Their pairs of games against a search with no weights.
    pub against_playouts: Pentanomial,
    /// The same against the weights that the run started from. `None` if they still are those.
    pub against_start: Option<Pentanomial>,
    /// Whether they were put in the cache, for `weights=builtin`.
    pub is_installed: bool,
}

impl Verdict {
    /// `None` if the run is stopped.
    pub(super) fn reach(run: &Run, best: &Weights, start: &Weights) -> Option<Verdict> {
        let games: Vec<Rules> =
            run.curriculum.games().iter().map(Rules::without_pie_rule).collect();
        let time = run.time.mul_f64(TIME_SHARE).min(MAX_TIME);
        // A game fills about half of the board.
        let cells: usize = games.iter().map(|rules| Position::new(rules).empty_cells().len()).sum();
        let moves =
            (GAMES * cells as u64 / (2 * games.len() * usable_threads(run.threads)) as u64).max(1);
        let [least, most] = MILLISECONDS_A_MOVE;
        let time_a_move =
            Duration::from_millis((time.as_millis() as u64 / moves).clamp(least, most));
        let against = |rival: Option<&Weights>| {
            let player = |weights| PlayerSpec::searching_with(weights).with_time(time_a_move);
            let series = Series {
                pairing: Pairing {
                    players: &[Some(best), rival].map(player),
                    random_moves: 1,
                    adjudicates: false,
                },
                pick: &|rng: &mut Rng| &games[rng.below(games.len())],
                seed: run.seed,
                threads: run.threads,
            };
            let started = Instant::now();
            series.play(
                |pairs| pairs.games() >= 2 * GAMES,
                || run.control.is_stopped() || started.elapsed() >= time,
            )
        };
        let is_new = best.network().parameters[..] != start.network().parameters[..]
            || best.constants() != start.constants();
        let against_playouts = against(None);
        let against_start = is_new.then(|| against(Some(start)));
        let verdict = Verdict { time_a_move, against_playouts, against_start, is_installed: false };
        (!run.control.is_stopped()).then_some(verdict)
    }

    /// Whether the weights are new, and have lost neither match. A draw must do, since on a small board
    /// the better side of each opening may win whoever plays it.
    pub fn is_won(&self) -> bool {
        is_won(self.against_playouts) && self.against_start.is_some_and(is_won)
    }
}

fn is_won(pairs: Pentanomial) -> bool {
    pairs.games() >= MIN_GAMES && pairs.elo() >= 0.0
}

/// "beat playouts (85% in 60 games)".
fn result(pairs: Pentanomial, rival: &str) -> String {
    let score = pairs.score().unwrap_or(0.5);
    let verb = match score.total_cmp(&0.5) {
        std::cmp::Ordering::Greater => "beat",
        std::cmp::Ordering::Equal => "drew with",
        std::cmp::Ordering::Less => "lost to",
    };
    format!("{verb} {rival} ({:.0}% in {} games)", 100.0 * score, pairs.games())
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (time, playouts) =
            (time_text(self.time_a_move), result(self.against_playouts, "playouts"));
        let is_too_short = self
            .against_start
            .iter()
            .chain([&self.against_playouts])
            .any(|pairs| pairs.games() < MIN_GAMES);
        match self.against_start {
            None if is_too_short => f.write_str("No new weights beat the starting ones."),
            Some(_) if is_too_short => f.write_str(
                "The run was too short for its matches against playouts and the starting weights.",
            ),
            Some(pairs) => {
                let start = result(pairs, "the starting weights");
                write!(f, "At {time} a move, the new weights {playouts} and {start}.")
            }
            None => write!(
                f,
                "No new weights beat the starting ones, which at {time} a move {playouts}."
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rstest::rstest;

    #[rstest]
    #[case([0, 0, 2, 0, 8], Some([1, 0, 4, 0, 5]), true, "the new weights beat playouts (90% in 20 games) and beat the starting weights (70% in 20 games).")]
    #[case([15, 0, 0, 0, 0], Some([0, 0, 0, 0, 15]), false, "lost to playouts (0% in 30 games) and beat")]
    #[case([0, 0, 0, 0, 9], Some([3, 0, 5, 0, 2]), false, "lost to the starting weights (45% in 20 games)")]
    #[case([0, 0, 0, 0, 9], Some([0, 0, 9, 0, 0]), true, "drew with the starting weights")]
    #[case([0, 0, 0, 0, 1], Some([0, 0, 0, 0, 9]), false, "too short for its matches")]
    #[case([0, 0, 0, 0, 9], None, false, "No new weights beat the starting ones, which at 5ms a move beat playouts")]
    fn only_weights_that_lose_neither_match_have_won(
        #[case] playouts: [u64; 5],
        #[case] start: Option<[u64; 5]>,
        #[case] is_won: bool,
        #[case] words: &str,
    ) {
        let verdict = Verdict {
            time_a_move: Duration::from_millis(5),
            against_playouts: playouts.into(),
            against_start: start.map(Pentanomial::from),
            is_installed: false,
        };
        assert_eq!(verdict.is_won(), is_won);
        assert!(verdict.to_string().contains(words), "{verdict}");
    }
}
