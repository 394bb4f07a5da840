//! Proving who wins. The pie rule is settled here, above the search, so that no position in its
//! table has a right to swap.

mod dfpn;
mod effort;
mod line;
mod linked;
mod perfect;
mod plain;
mod prover;
mod space;
mod table;

use std::collections::BTreeMap;
use std::sync::atomic::AtomicU64;
use std::time::{Duration, Instant};

use hexkin_core::{Game, Move, Outcome, Position, Seat, Stone, Winner};

use crate::Control;
use effort::Effort;
use line::Guide;
pub(crate) use perfect::Perfect;
use prover::Prover;

/// More moves than this are not judged one by one.
const MOST_MOVES: u64 = 20_000;
/// A proof is not wasted for want of the moment that it takes to read a move from it.
const GRACE: Duration = Duration::from_millis(250);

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
    most_positions: u64,
    line_length: usize,
    progress: Box<dyn Fn(u64) + Sync + 'a>,
}

/// What a [`Solver`] has proved. None of it is a guess.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The result with best play, or `None` if that is not known.
    pub winner: Option<Winner>,
    /// Best moves for both sides, as far as they are known. The first is the move to play.
    pub line: Vec<Move>,
    /// The moves that were asked about, each with the result after it if that is known.
    pub moves: Vec<(Move, Option<Winner>)>,
    /// How many positions were studied.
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
            most_positions: u64::MAX,
            line_length: usize::MAX,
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
        Solver { most_positions: most, ..self }
    }

    /// Stops after about as long as a plain search of this position takes for so many simulations,
    /// but by a count of positions and not by the clock.
    pub fn matching(self, sims: u64, position: &Position) -> Solver<'a> {
        self.positions((sims as f64 / Prover::cost_in_sims(position)).ceil() as u64)
    }

    /// Follows the main line for so many moves at most.
    pub fn line_length(self, moves: usize) -> Solver<'a> {
        Solver { line_length: moves, ..self }
    }

    /// Reports how many positions have been studied, after each.
    pub fn progress(self, progress: impl Fn(u64) + Sync + 'a) -> Solver<'a> {
        Solver { progress: Box::new(progress), ..self }
    }

    /// Finds the winner and a main line, until the control is stopped or its time is up.
    pub fn solve(&self, game: &Game, control: &Control) -> Solution {
        self.solve_moves(game, &[], control)
    }

    /// Also finds the result after every legal move, unless there are over 20,000.
    pub fn solve_all(&self, game: &Game, control: &Control) -> Solution {
        self.solve_moves(game, &all_moves(game).unwrap_or_default(), control)
    }

    /// Also finds the result after each of these moves.
    pub fn solve_moves(&self, game: &Game, moves: &[Move], control: &Control) -> Solution {
        let studied = AtomicU64::new(0);
        let deadline = control.time_limit().map(|time| Instant::now() + time);
        let effort = Effort {
            control,
            deadline,
            threads: self.threads,
            most: self.most_positions,
            studied: &studied,
            report: &self.progress,
        };
        let inquiry = Inquiry { prover: Prover::new(game.position(), self.memory), effort };
        let (winner, line, moves) = inquiry.answer(game, moves, self.line_length);
        Solution {
            winner,
            line,
            moves,
            positions: inquiry.effort.studied(),
            is_out_of_memory: inquiry.prover.is_exhausted(),
        }
    }
}

fn all_moves(game: &Game) -> Option<Vec<Move>> {
    (game.legal_move_count() <= MOST_MOVES).then(|| game.legal_moves())
}

/// The position after a legal move that is not a swap of pieces.
fn after(position: &Position, mv: Move) -> Position {
    let mut next = position.clone();
    let played = match mv {
        Move::Steps(steps) => next.play(steps),
        Move::Pass => next.pass(),
        _ => Ok(()),
    };
    played.expect("the move is legal");
    next
}

/// The result of a game whose board, played on as it stands, has this outcome. Whoever may swap
/// takes the winning colour.
fn winner_of(game: &Game, outcome: Outcome) -> Winner {
    match outcome {
        Outcome::Draw => Winner::Draw,
        Outcome::Win(_) if game.can_swap() => game.to_move().into(),
        Outcome::Win(colour) => game.seat_of(colour).into(),
    }
}

/// The mover's best of the results of all its moves, if enough of them are known.
fn best_of(mover: Seat, results: &[(Move, Option<Winner>)]) -> Option<(Move, Winner)> {
    let with = |wanted: Winner| {
        results.iter().find(|(_, winner)| *winner == Some(wanted)).map(|&(mv, _)| (mv, wanted))
    };
    let are_all_known = results.iter().all(|(_, winner)| winner.is_some());
    with(mover.into())
        .or_else(|| with(Winner::Draw).or(with(mover.other().into())).filter(|_| are_all_known))
}

struct Inquiry<'a> {
    prover: Prover,
    effort: Effort<'a>,
}

type Results = Vec<(Move, Option<Winner>)>;

impl Inquiry<'_> {
    fn answer(
        &self,
        game: &Game,
        moves: &[Move],
        line_length: usize,
    ) -> (Option<Winner>, Vec<Move>, Results) {
        if game.is_over() {
            return (game.winner(), Vec::new(), Vec::new());
        }
        // An opening under the pie rule is worth what the opponent's choice leaves, which no search
        // of the board sees. And if every move is asked about, their results give the game's.
        if !game.opens_under_pie_rule() && moves.len() as u64 != game.legal_move_count() {
            let (winner, line) = self.main_line(game, line_length);
            return (winner, line, self.judge(game, moves));
        }
        let all = self.judge(game, &all_moves(game).unwrap_or_default());
        let best = best_of(game.to_move(), &all);
        let (mut next, mut line) = (game.clone(), Vec::new());
        if let Some((mv, _)) = best.filter(|&(mv, _)| line_length > 0 && next.play(mv).is_ok()) {
            line = [vec![mv], self.main_line(&next, line_length - 1).1].concat();
        }
        let results =
            if all.iter().map(|(mv, _)| mv).eq(moves) { all } else { self.judge(game, moves) };
        (best.map(|(_, winner)| winner), line, results)
    }

    /// The result and the line of a game that is past its opening, or has no pie rule.
    fn main_line(&self, game: &Game, length: usize) -> (Option<Winner>, Vec<Move>) {
        let Some(outcome) = self.prover.prove(game.position(), &self.effort) else {
            return (None, Vec::new());
        };
        let swaps = game.can_swap() && outcome == Outcome::Win(game.position().to_move().other());
        let deadline = self.effort.deadline.map(|deadline| deadline.max(Instant::now() + GRACE));
        let guide =
            Guide { prover: &self.prover, effort: &Effort { deadline, ..self.effort }, outcome };
        // A game that can go on for ever may do so on its main line too.
        let rest = guide.line(game.position(), length.min(4 * game.board().cell_count()));
        (
            Some(winner_of(game, outcome)),
            swaps.then_some(Move::Swap).into_iter().chain(rest).take(length).collect(),
        )
    }

    /// The result after each move. Of moves that symmetries make alike, one is solved.
    fn judge(&self, game: &Game, moves: &[Move]) -> Results {
        let symmetries = if moves.len() > 1 { game.rules().symmetries() } else { Vec::new() };
        let mut kinds: BTreeMap<Vec<u8>, usize> = BTreeMap::new();
        let mut positions: Vec<Position> = Vec::new();
        let mut kind_of = |position: &Position| {
            let stone = |stone: Option<Stone>| stone.map_or(3, |stone| stone as u8);
            let images = symmetries.iter().map(|symmetry| {
                position
                    .board()
                    .cells()
                    .map(|cell| stone(position.stone(symmetry.image(cell))))
                    .collect()
            });
            let mut look: Vec<u8> = images.min().unwrap_or_default();
            look.push(position.to_move() as u8);
            *kinds.entry(look).or_insert_with(|| {
                positions.push(position.clone());
                positions.len() - 1
            })
        };
        // A swap of pieces is worth what a swap of sides is.
        let played = |mv: Move| {
            let mut next = game.clone();
            next.play(if mv == Move::SwapPieces { Move::Swap } else { mv }).ok()?;
            Some((kind_of(next.position()), next))
        };
        let games: Vec<Option<(usize, Game)>> = moves.iter().copied().map(played).collect();
        let outcomes = self.prove_easiest_first(&positions);
        let result = |(kind, next): (usize, Game)| {
            next.winner().or(outcomes[kind].map(|outcome| winner_of(&next, outcome)))
        };
        moves.iter().zip(games).map(|(&mv, next)| (mv, next.and_then(result))).collect()
    }

    /// Every position gets some effort before any gets much, so a search that is cut short has
    /// proved what it could. The table keeps the work from one round to the next.
    fn prove_easiest_first(&self, positions: &[Position]) -> Vec<Option<Outcome>> {
        let (mut outcomes, mut budget) = (vec![None; positions.len()], 0);
        loop {
            for (outcome, position) in
                outcomes.iter_mut().zip(positions).filter(|(outcome, _)| outcome.is_none())
            {
                *outcome = self.prover.prove(position, &self.effort.part(budget));
            }
            if outcomes.iter().all(Option::is_some)
                || self.effort.is_spent()
                || self.prover.is_exhausted()
            {
                return outcomes;
            }
            budget = budget.saturating_mul(8).max(16);
        }
    }
}
