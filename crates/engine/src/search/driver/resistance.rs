//! The move to choose in a lost game.
//!
//! Once the sensible moves are refuted, the best of the rest is one too idle to have been searched. A
//! sensible one at least makes the opponent find the refutation. Whichever sees the loss names it:
//! the search takes the policy's first choice, and the solver the move that was hardest to refute.

use hexkin_core::{Cell, Move};

use super::Purpose;
use crate::search::analysis::Candidate;
use crate::search::params::PARAMS;
use crate::search::stats::EdgeStats;

/// If the search sees the loss, puts the step with the highest prior first. An analysis waits for a
/// proof, since it must not rank a worse move over a better.
pub(super) fn by_policy(ranking: &mut [EdgeStats], top_prior: Option<Cell>, purpose: Purpose) {
    let is_lost = ranking.first().is_some_and(|best| {
        best.value < PARAMS.lost_value && (purpose == Purpose::Play || best.proof.is_some())
    });
    if is_lost && let Some(place) = ranking.iter().position(|edge| Some(edge.cell) == top_prior) {
        ranking[..=place].rotate_right(1);
    }
}

/// The move to put first where the solver has proved the loss: its own, unless the search had
/// proved it too, and so has chosen already.
pub(crate) fn by_solver(searched: &Candidate, hardest_to_refute: Option<Move>) -> Option<Move> {
    if searched.proof.is_some() { None } else { hardest_to_refute }
}
