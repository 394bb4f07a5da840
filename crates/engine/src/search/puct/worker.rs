//! What each search thread has to itself.

use std::sync::Arc;

use hexkin_core::{Outcome, Position};

use super::cache::EvaluationCache;
use super::tree::Node;
use crate::knowledge::{Analyser, Sides};
use crate::nn::{Evaluation, Evaluator};

/// Scratch buffers for one search thread.
pub(super) struct Worker {
    evaluator: Evaluator,
    pub(super) cache: Arc<EvaluationCache>,
    pub(super) analyser: Analyser,
}

impl Worker {
    pub(super) fn new(evaluator: Evaluator, cache: Arc<EvaluationCache>) -> Worker {
        Worker { evaluator, cache, analyser: Analyser::default() }
    }

    /// Expansion: the node for a new leaf.
    pub(super) fn expand(&mut self, position: &Position) -> Node {
        let mover = position.side_to_move();
        if let Some(outcome) = position.outcome_by_side() {
            return Node::decided(mover, outcome);
        }
        match self.cache.evaluate(&mut self.evaluator, position) {
            Evaluation::Win(cell) => Node::decided_by(mover, cell, Outcome::Win(mover)),
            Evaluation::Loss(cell) => Node::decided_by(mover, cell, Outcome::Win(mover.other())),
            Evaluation::Estimate { value, priors } => Node::new(mover, value, priors),
        }
    }
}
