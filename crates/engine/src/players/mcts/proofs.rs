//! What the solver adds to an analysis.

use hexkin_core::{Game, Move};

use crate::control::Control;
use crate::knowledge::Proof;
use crate::search::{Analysis, Candidate, resistance};
use crate::solve::Solver;

/// Puts exact values in place of estimates, a proved best move first, and refuted moves last. If
/// every listed move is refuted and the position is not, the `runner_up` is listed too.
pub(super) fn add(
    analysis: &mut Analysis,
    runner_up: Option<Candidate>,
    game: &Game,
    solver: &Solver<'_>,
    control: &Control,
) {
    let moves: Vec<Move> = analysis.moves.iter().map(|candidate| candidate.mv).collect();
    let solution = solver.solve_moves(game, &moves, control);
    let (mover, solved) = (game.to_move(), solution.winner.map(Proof::solved));

    let searched_best = analysis.moves[0];
    let all_lose = solved.filter(|proof| proof.is_loss_for(mover));
    for (candidate, (_, winner)) in analysis.moves.iter_mut().zip(&solution.moves) {
        *candidate = candidate.with_proof(mover, winner.map(Proof::solved).or(all_lose));
    }
    // One winning move proves the position. A move that loses or draws proves only itself.
    let mut proofs = analysis.moves.iter().filter_map(|candidate| candidate.proof);
    let proof = solved.or(analysis.proof).or(proofs.find(|proof| proof.is_win_for(mover)));
    analysis.proof = proof;

    let is_best = |candidate: &Candidate| proof.is_some() && candidate.proof == proof;
    let solved_best = solution.line.first().copied();
    let new_best = if all_lose.is_some() {
        resistance::by_solver(&searched_best, solved_best)
    } else if analysis.moves.iter().any(is_best) {
        None
    } else {
        solved_best
    };
    if let Some(mv) = new_best {
        let listed = analysis.moves.extract_if(.., |candidate| candidate.mv == mv);
        let best = Candidate::estimated(mv, 0.0, listed.map(|listed| listed.sims).sum());
        analysis.moves.insert(0, best.with_proof(mover, solved));
    }
    let is_lost = proof.is_some_and(|proof| proof.is_loss_for(mover));
    if !is_lost && analysis.moves.iter().all(|candidate| candidate.is_refuted(mover)) {
        analysis.moves.extend(runner_up.filter(|runner_up| !moves.contains(&runner_up.mv)));
    }
    analysis.moves.sort_by_key(|candidate| (!is_best(candidate), candidate.is_refuted(mover)));
}
