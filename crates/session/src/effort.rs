//! Searches of a fixed size, in games with weights and without.

use hexkin_core::Rules;
use hexkin_engine::{Mcts, PlayerError, PlayerSpec};

/// A playout takes about this much less time than an evaluation by a network, and says as much less.
const PLAYOUTS_FOR_AN_EVALUATION: u64 = 25;

/// The same searcher, with so many evaluations a move or their worth in playouts.
pub(crate) fn with_evaluations(
    spec: &PlayerSpec,
    rules: &Rules,
    evaluations: u64,
) -> Result<PlayerSpec, PlayerError> {
    let has_learned = spec.with_sims(1).has_learned(rules)?;
    Ok(spec.with_sims(evaluations * if has_learned { 1 } else { PLAYOUTS_FOR_AN_EVALUATION }))
}

pub(crate) fn searcher(spec: &PlayerSpec, seed: u64) -> Result<Mcts, PlayerError> {
    let no_search = || PlayerError::Failed(format!("{spec} does not search; give a level or mcts"));
    spec.searcher(seed).ok_or_else(no_search)
}

/// The searcher of a caller that names none.
pub(crate) fn plain_searcher() -> PlayerSpec {
    "mcts".parse().expect("mcts is a player")
}
