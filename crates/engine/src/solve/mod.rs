//! Proving who wins, by depth-first proof-number search (DFPN).
//!
//! [`root`] applies the pie rule and asks the [`prover`] about positions. That runs [`dfpn`] in one of
//! two search spaces: [`connection_space`] where connection knowledge is sound, and else
//! [`generic_space`]. In the first, a [`guide`] helps to find the [`move_order`].

mod budget;
mod connection_space;
mod dfpn;
mod generic_space;
mod guide;
mod move_order;
mod prover;
mod pv;
mod root;
mod space;
mod table;

use std::sync::atomic::AtomicU64;

use hexkin_core::{Game, Move, Position, Winner};

use crate::control::{Control, Deadline};
use crate::knowledge::Layout;
use budget::Budget;
use prover::Prover;
use root::{RootSolver, all_moves};

/// Proves who wins a game with best play.
///
/// ```
/// use hexkin_core::{Game, Winner};
/// use hexkin_engine::{Control, Solver};
///
/// let game = Game::new(&hexkin_hex::game().rules_at(4)?);
/// assert_eq!(Solver::new().solve(&game, &Control::new()).winner, Some(Winner::Second));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Solver<'a> {
    threads: usize,
    memory: usize,
    max_positions: u64,
    line_length: usize,
    uses_network: bool,
    progress: Box<dyn Fn(u64) + Sync + 'a>,
}

/// What a [`Solver`] has proved. None of it is a guess.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The result with best play, or `None` if that is not known.
    pub winner: Option<Winner>,
    /// The principal variation: best moves for both sides, as far as they are known. The first is
    /// the move to play.
    pub line: Vec<Move>,
    /// The moves that were asked about, each with the result after it if that is known.
    pub moves: Vec<(Move, Option<Winner>)>,
    /// How many positions were evaluated.
    pub positions: u64,
    /// Whether it gave up because its table was too small.
    pub is_out_of_memory: bool,
}

impl Default for Solver<'_> {
    fn default() -> Self {
        Solver::new()
    }
}

impl<'a> Solver<'a> {
    /// On one thread, in 1 GiB, with no limit but the control's.
    pub fn new() -> Solver<'a> {
        Solver {
            threads: 1,
            memory: 1 << 30,
            max_positions: u64::MAX,
            line_length: usize::MAX,
            uses_network: true,
            progress: Box::new(|_| ()),
        }
    }

    /// Uses this many threads.
    pub fn threads(self, threads: usize) -> Solver<'a> {
        Solver { threads: threads.max(1), ..self }
    }

    /// Keeps its table within this many bytes.
    pub fn memory(self, bytes: usize) -> Solver<'a> {
        Solver { memory: bytes, ..self }
    }

    /// Stops after so many positions. On one thread, that gives the same answer every time.
    pub fn positions(self, most: u64) -> Solver<'a> {
        Solver { max_positions: most, ..self }
    }

    /// Stops after about as long as a search with playouts takes here for so many simulations,
    /// but by a count of positions and not by the clock.
    pub fn matching(self, sims: u64, position: &Position) -> Solver<'a> {
        self.positions((sims as f64 / Prover::cost_in_sims(position)).ceil() as u64)
    }

    /// Follows the main line for so many moves at most.
    pub fn line_length(self, moves: usize) -> Solver<'a> {
        Solver { line_length: moves, ..self }
    }

    /// Takes no advice from the game's weights. That is slower, but then the positions that a proof takes
    /// depend neither on them nor on the processor.
    pub(crate) fn without_network(self) -> Solver<'a> {
        Solver { uses_network: false, ..self }
    }

    /// Reports how many positions have been evaluated, after each.
    pub fn progress(self, progress: impl Fn(u64) + Sync + 'a) -> Solver<'a> {
        Solver { progress: Box::new(progress), ..self }
    }

    /// Finds the winner and a main line, until the control is stopped or its time is up. A game that
    /// is over has the result that it ended with: to solve the board on which it was given up, pass
    /// the game [as it stood](Game::after) before that.
    pub fn solve(&self, game: &Game, control: &Control) -> Solution {
        self.solve_moves(game, &[], control)
    }

    /// Also finds the result after every legal move, unless there are over 20,000.
    pub fn solve_all(&self, game: &Game, control: &Control) -> Solution {
        self.solve_moves(game, &all_moves(game).unwrap_or_default(), control)
    }

    /// Also finds the result after each of these moves.
    pub fn solve_moves(&self, game: &Game, moves: &[Move], control: &Control) -> Solution {
        let prover = Prover::new(game.position(), self.memory, self.uses_network);
        self.solve_by(&prover, &AtomicU64::new(0), game, moves, control)
    }

    /// The same with a table that lasts. So a search that was cut short goes on where it was, and what
    /// is proved of one position helps with the others of its game. All positions that the table has
    /// seen count towards the [limit](Solver::positions).
    pub fn solve_in(
        &self,
        table: &mut SolverTable,
        game: &Game,
        moves: &[Move],
        control: &Control,
    ) -> Solution {
        let root = SolverTable::root_for(game);
        table.prover.take_if(|(known, prover)| *known != root || prover.is_exhausted());
        let fresh = || (root.clone(), Prover::new(&root, self.memory, self.uses_network));
        let (_, prover) = table.prover.get_or_insert_with(fresh);
        self.solve_by(prover, &table.nodes, game, moves, control)
    }

    fn solve_by(
        &self,
        prover: &Prover,
        nodes: &AtomicU64,
        game: &Game,
        moves: &[Move],
        control: &Control,
    ) -> Solution {
        let budget = Budget {
            control,
            deadline: Deadline::after(control.time_limit()),
            threads: self.threads,
            max_nodes: self.max_positions,
            nodes,
            report: &self.progress,
        };
        let root = RootSolver { prover, budget };
        let (winner, line, moves) = root.answer(game, moves, self.line_length);
        let positions = root.budget.nodes();
        Solution { winner, line, moves, positions, is_out_of_memory: prover.is_exhausted() }
    }
}

/// What a solver has found out so far, for [`Solver::solve_in`].
#[derive(Default)]
pub struct SolverTable {
    /// It serves the positions below this root.
    prover: Option<(Position, Prover)>,
    nodes: AtomicU64,
}

impl SolverTable {
    /// The game's earliest position for which there is connection knowledge, or else its start. A swap of
    /// pieces moves a stone, so what follows it is below no earlier position.
    fn root_for(game: &Game) -> Position {
        let swap = game.moves().iter().position(|&mv| mv == Move::SwapPieces);
        let first = swap.map_or(0, |place| place + 1);
        let mut earlier = game.after(first);
        let start = earlier.position().clone();
        let mut later = game.moves()[first..].iter();
        while Layout::<u128>::of(earlier.position()).is_none() {
            if later.next().is_none_or(|&mv| earlier.play(mv).is_err()) {
                return start;
            }
        }
        earlier.position().clone()
    }
}
