//! Puzzles: positions from play in which exactly one move wins.

use std::fmt;

use hexkin_core::{Game, Move, Position, Rng, Rules, Winner};

use crate::control::Control;
use crate::knowledge::tactics::Tactics;
use crate::players::PlayerSpec;
use crate::solve::Solver;

/// The simulations a move in the games from which puzzles are taken. Weak play leaves wins to find, and
/// the weakest leaves crowded boards, which are all that the solver can manage in some games.
const PLAYER_SIMS: [u64; 3] = [3, 20, 150];
/// What the solver may spend on a position, in simulations with playouts.
const SOLVER_SIMS: u64 = 80_000;
/// The simulations with which a search must find the solution three times in three, for each grade.
const GRADES: [(Grade, u64); 3] =
    [(Grade::Easy, 100), (Grade::Medium, 1_000), (Grade::Hard, 10_000)];

/// How hard a search with no knowledge of the game finds a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Grade {
    /// It finds the solution with 100 simulations.
    Easy,
    /// It needs 1,000.
    Medium,
    /// It needs 10,000.
    Hard,
    /// Those are not enough.
    Expert,
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["easy", "medium", "hard", "expert"][*self as usize])
    }
}

/// A position in which the mover is proved to have exactly one winning move, and no win at once.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Puzzle {
    /// The game up to that position.
    pub game: Game,
    /// The winning move.
    pub solution: Move,
    /// How hard it is.
    pub grade: Grade,
}

impl Puzzle {
    /// Plays the game of a seed, and takes the hardest puzzle from it, if it has any. All effort is
    /// counted in positions, so the answer is the same every time unless the control is stopped.
    pub fn from_play(rules: &Rules, seed: u64, control: &Control) -> Option<Puzzle> {
        let (spec, mut rng) = ("mcts:weights=none".parse::<PlayerSpec>().ok()?, Rng::new(seed));
        let (mut player, mut game) =
            (spec.with_sims(rng.pick(&PLAYER_SIMS)?).player(rng.next_u64())?, Game::new(rules));
        game.play(game.position().random_move(&mut rng)?).ok()?;
        while !game.is_over() && game.moves().len() < 4 * rules.board().cell_count() {
            game.play(player.choose(&game, control).ok()?.mv).ok()?;
        }
        let mut puzzles: Vec<Puzzle> = Vec::new();
        for count in (2..game.moves().len()).rev() {
            let game = game.after(count);
            if is_obvious(game.position()) {
                continue;
            }
            // Earlier positions are harder still.
            let Some(wins) = winning_moves(&game, control) else { break };
            if let [solution] = wins[..] {
                puzzles.push(Puzzle {
                    grade: grade(&game, solution, &spec, &mut rng, control),
                    game,
                    solution,
                });
            }
        }
        if control.is_stopped() {
            return None;
        }
        puzzles.into_iter().max_by_key(|puzzle| puzzle.grade)
    }
}

/// A win at once is no puzzle, and nor is the only move, or the one stone that stops a loss at once.
fn is_obvious(position: &Position) -> bool {
    let threatens = || Tactics::new(position).winning_move(&position.with_other_mover()).is_some();
    position.steps().nth(1).is_none()
        || Tactics::new(position).winning_move(position).is_some()
        || position.rules().is_one_stone() && threatens()
}

/// The winning moves of a position that may be a puzzle. `None` if it is beyond the solver's effort.
fn winning_moves(game: &Game, control: &Control) -> Option<Vec<Move>> {
    let (position, mover) = (game.position(), Winner::from(game.to_move()));
    let solver = |share: u64| {
        Solver::new().without_network().line_length(0).matching(SOLVER_SIMS / share, position)
    };
    if solver(4).solve(game, control).winner? != mover {
        return Some(Vec::new());
    }
    // All moves but one must fail. That is seldom so, and slow to show, unless a pass fails quickly.
    if position.rules().more_stones_never_hurt() {
        let waiting = Game::from_position(position.with_other_mover());
        let wins_anyway = Winner::from(waiting.to_move().other());
        if solver(16).solve(&waiting, control).winner.is_none_or(|winner| winner == wins_anyway) {
            return Some(Vec::new());
        }
    }
    // A second winning move is usually plain at a glance.
    [32, 1].into_iter().find_map(|share| {
        let moves = solver(share).solve_all(game, control).moves;
        let wins: Vec<Move> =
            moves.iter().filter(|(_, winner)| *winner == Some(mover)).map(|&(mv, _)| mv).collect();
        let are_all_known = !moves.is_empty() && moves.iter().all(|(_, winner)| winner.is_some());
        (wins.len() > 1 || are_all_known).then_some(wins)
    })
}

fn grade(
    game: &Game,
    solution: Move,
    spec: &PlayerSpec,
    rng: &mut Rng,
    control: &Control,
) -> Grade {
    let mut finds_it = |sims: u64| {
        let player = spec.with_sims(sims).player(rng.next_u64());
        player.is_some_and(|mut player| {
            player.choose(game, control).is_ok_and(|choice| choice.mv == solution)
        })
    };
    GRADES
        .into_iter()
        .find(|&(_, sims)| (0..3).all(|_| finds_it(sims)))
        .map_or(Grade::Expert, |(grade, _)| grade)
}
