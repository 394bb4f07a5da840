//! What each search thread has to itself.

use std::sync::Arc;

use hexkin_core::{Cell, Outcome, Position};

use super::cache::EvaluationCache;
use super::tree::Node;
use crate::knowledge::threat_space::winning_threat;
use crate::knowledge::{Analyser, Sides};
use crate::nn::{Evaluation, Evaluator};

/// Scratch buffers for one search thread.
pub(super) struct Worker {
    evaluator: Evaluator,
    pub(super) cache: Arc<EvaluationCache>,
    pub(super) analyser: Analyser,
    searches_threats: bool,
}

impl Worker {
    pub(super) fn new(
        evaluator: Evaluator,
        cache: Arc<EvaluationCache>,
        searches_threats: bool,
    ) -> Worker {
        Worker { evaluator, cache, analyser: Analyser::default(), searches_threats }
    }

    /// Expansion: the node for a new leaf.
    pub(super) fn expand(&mut self, position: &Position) -> Node {
        let mover = position.side_to_move();
        match self.winning_threat(position) {
            Some(cell) => Node::decided_by(mover, cell, Outcome::Win(mover)),
            None => self.evaluate(position),
        }
    }

    /// A root keeps its other steps beside one that wins by threats, for an analysis to list.
    pub(super) fn expand_root(&mut self, position: &Position) -> Node {
        let mut root = self.evaluate(position);
        if root.proof.is_none()
            && let Some(cell) = self.winning_threat(position)
        {
            root.prove(cell, Outcome::Win(position.side_to_move()));
        }
        root
    }

    fn winning_threat(&self, position: &Position) -> Option<Cell> {
        self.searches_threats.then(|| winning_threat(position)).flatten()
    }

    fn evaluate(&mut self, position: &Position) -> Node {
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
