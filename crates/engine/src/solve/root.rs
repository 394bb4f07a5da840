//! From the results of positions to those of a game and its moves. The pie rule is settled here, above
//! the search, so that no position in its table has a right to swap.

use std::collections::BTreeMap;
use std::time::Duration;

use hexkin_core::{Game, Move, Outcome, Position, Seat, Stone, Winner};

use super::budget::Budget;
use super::prover::Prover;
use super::pv::{PvBuilder, after};
use crate::knowledge::{Proof, Sides};

/// More moves than this are not solved one by one.
const MAX_MOVES: u64 = 20_000;
/// A proof is not wasted for want of the moment that it takes to read a move from it.
const GRACE: Duration = Duration::from_millis(250);

pub(super) fn all_moves(game: &Game) -> Option<Vec<Move>> {
    (game.legal_move_count() <= MAX_MOVES).then(|| game.legal_moves())
}

/// The mover's best of the results of all its moves, if enough of them are known.
fn best_of(mover: Seat, results: &[(Move, Option<Winner>)]) -> Option<(Move, Winner)> {
    let with = |wanted: Winner| {
        results.iter().find(|(_, winner)| *winner == Some(wanted)).map(|&(mv, _)| (mv, wanted))
    };
    let win = with(mover.into());
    if win.is_some() || results.iter().any(|(_, winner)| winner.is_none()) {
        return win;
    }
    with(Winner::Draw).or(with(mover.other().into()))
}

pub(super) struct RootSolver<'a> {
    pub(super) prover: &'a Prover,
    pub(super) budget: Budget<'a>,
}

type Results = Vec<(Move, Option<Winner>)>;

impl RootSolver<'_> {
    pub(super) fn answer(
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
            let (winner, line) = self.principal_variation(game, line_length);
            return (winner, line, self.solve_each(game, moves));
        }
        let all = self.solve_each(game, &all_moves(game).unwrap_or_default());
        let best = best_of(game.to_move(), &all);
        let (mut next, mut line) = (game.clone(), Vec::new());
        if let Some((mv, _)) = best
            && line_length > 0
            && next.play(mv).is_ok()
        {
            line = [vec![mv], self.principal_variation(&next, line_length - 1).1].concat();
        }
        let results =
            if all.iter().map(|(mv, _)| mv).eq(moves) { all } else { self.solve_each(game, moves) };
        (best.map(|(_, winner)| winner), line, results)
    }

    /// The result and the principal variation of a game that is past its opening, or has no pie rule.
    fn principal_variation(&self, game: &Game, length: usize) -> (Option<Winner>, Vec<Move>) {
        let Some(outcome) = self.prover.prove(game.position(), &self.budget) else {
            return (None, Vec::new());
        };
        let swaps =
            game.can_swap() && outcome == Outcome::Win(game.position().side_to_move().other());
        let deadline = self.budget.deadline.at_least(GRACE);
        let builder =
            PvBuilder { prover: self.prover, budget: &Budget { deadline, ..self.budget }, outcome };
        // A game that can go on for ever may do so on its principal variation too.
        let mut line = builder.line(game.position(), length.min(4 * game.board().cell_count()));
        if swaps {
            line.insert(0, Move::Swap);
            line.truncate(length);
        }
        (Proof::of_board(game, outcome).map(Proof::winner), line)
    }

    /// The result after each move. Of moves that symmetries make alike, one is solved.
    fn solve_each(&self, game: &Game, moves: &[Move]) -> Results {
        let symmetries = if moves.len() > 1 { game.rules().symmetries() } else { Vec::new() };
        let mut kinds: BTreeMap<Vec<u8>, usize> = BTreeMap::new();
        // Only a move stands for each kind, since on a large board the positions would fill the memory.
        let mut distinct: Vec<Move> = Vec::new();
        let mut kind_of = |mv: Move, position: &Position| {
            let stone = |stone: Option<Stone>| stone.map_or(3, |stone| stone as u8);
            let images = symmetries.iter().map(|symmetry| {
                position
                    .board()
                    .cells()
                    .map(|cell| stone(position.stone(symmetry.image(cell))))
                    .collect()
            });
            let mut image: Vec<u8> = images.min().unwrap_or_default();
            image.push(position.to_move() as u8);
            // With hooks, equal stones do not make equal positions.
            if position.rules().has_hooks() {
                image.extend(mv.text(position.board()).bytes());
            }
            *kinds.entry(image).or_insert_with(|| {
                distinct.push(mv);
                distinct.len() - 1
            })
        };
        // A swap of pieces is worth what a swap of sides is.
        let played = |mv: Move| {
            let (mv, mut next) =
                (if mv == Move::SwapPieces { Move::Swap } else { mv }, game.clone());
            next.play(mv).ok().map(|()| (mv, next))
        };
        let kind_after = |&mv: &Move| played(mv).map(|(mv, next)| kind_of(mv, next.position()));
        let kinds: Vec<Option<usize>> = moves.iter().map(kind_after).collect();
        let outcomes = self.prove_easiest_first(game.position(), &distinct);
        let result = |mv: Move, kind: Option<usize>| {
            let (outcome, (_, next)) = (outcomes[kind?], played(mv)?);
            next.winner().or_else(|| Some(Proof::of_board(&next, outcome?)?.winner()))
        };
        moves.iter().zip(kinds).map(|(&mv, kind)| (mv, result(mv, kind))).collect()
    }

    /// Every position gets a few nodes before any gets many, so a search that is cut short has
    /// proved what it could. The table keeps the work from one round to the next.
    fn prove_easiest_first(&self, start: &Position, moves: &[Move]) -> Vec<Option<Outcome>> {
        let (mut outcomes, mut slice) = (vec![None; moves.len()], 0);
        let mut open: Vec<usize> = (0..moves.len()).collect();
        loop {
            open.retain(|&index| {
                let part = self.budget.part(slice);
                outcomes[index] = self.prover.prove(&after(start, moves[index]), &part);
                outcomes[index].is_none() && part.is_spent()
            });
            if open.is_empty() || self.budget.is_spent() || self.prover.is_exhausted() {
                return outcomes;
            }
            slice = slice.saturating_mul(8).max(16);
        }
    }
}
