//! One thread's tree, and the simulations that grow it.

use std::sync::Arc;

use hexkin_core::{Cell, Outcome, Position, Rng};

use super::bridges::Bridges;
use super::expansion::Expander;
use super::simulation::Simulation;
use super::tree::Node;
use crate::control::Control;
use crate::knowledge::Sides;
use crate::search::budget::Budget;
use crate::search::params::PARAMS;
use crate::search::stats::half_points;
use crate::search::tree_search::MAX_VISITS;

/// How many cells' worth of simulations go between looks at the clock.
const CELLS_PER_CHECK: usize = 4096;

/// Aligned so that two workers never write to one cache line.
#[repr(align(128))]
pub(super) struct Worker {
    root: Node,
    start: Simulation,
    scratch: Scratch,
    memory: usize,
}

/// All that a simulation needs besides the tree.
struct Scratch {
    simulation: Simulation,
    bridges: Arc<Bridges>,
    expander: Expander,
    rng: Rng,
    bytes: usize,
}

impl Worker {
    pub(super) fn new(
        position: &Position,
        bridges: Arc<Bridges>,
        memory: usize,
        rng: Rng,
    ) -> Worker {
        let simulation = Simulation::new(position);
        let mut scratch =
            Scratch { simulation, bridges, expander: Expander::default(), rng, bytes: 0 };
        Worker { root: scratch.expand(), start: Simulation::new(position), scratch, memory }
    }

    pub(super) fn root(&self) -> &Node {
        &self.root
    }

    pub(super) fn root_mut(&mut self) -> &mut Node {
        &mut self.root
    }

    pub(super) fn position(&self) -> &Position {
        &self.start.position
    }

    pub(super) fn bytes(&self) -> usize {
        self.scratch.bytes
    }

    /// Moves the root along these steps, and keeps what is known below it.
    pub(super) fn advance(&mut self, steps: &[Cell]) {
        let mut kept =
            Some(std::mem::replace(&mut self.root, Node::new(self.start.position.to_move(), &[])));
        for &cell in steps {
            kept = self.start.play(cell).and(kept).and_then(|node| node.into_child_at(cell));
        }
        self.scratch.simulation.restart_from(&self.start);
        let kept = kept.filter(|node| node.visits() < MAX_VISITS / 2);
        self.root = kept.unwrap_or_else(|| self.scratch.expand());
        self.scratch.bytes = self.root.bytes();
    }

    /// Simulates until the budget is spent or the root is proved, and returns how often.
    pub(super) fn run(&mut self, budget: Budget, control: &Control) -> u64 {
        let between_checks =
            (CELLS_PER_CHECK / self.position().board().cell_count()).clamp(1, 64) as u64;
        let mut done = 0;
        while done < budget.sims && self.root.proof().is_none() && self.root.visits() < MAX_VISITS {
            if self.scratch.bytes > self.memory {
                self.prune_to_fit();
            }
            self.scratch.simulation.restart_from(&self.start);
            self.scratch.descend(&mut self.root);
            done += 1;
            if done.is_multiple_of(between_checks)
                && (control.is_stopped() || budget.deadline.has_passed())
            {
                break;
            }
        }
        done
    }

    /// Plays out from the root with no tree, and returns the mover's half points and how often.
    pub(super) fn play_out(&mut self, budget: Budget, control: &Control) -> (u64, u64) {
        let (mover, scratch) = (self.start.position.side_to_move(), &mut self.scratch);
        let (mut score, mut done) = (0, 0);
        while done < budget.sims && !control.is_stopped() && !budget.deadline.has_passed() {
            scratch.simulation.restart_from(&self.start);
            let outcome = scratch.simulation.play_out(&scratch.bridges, &mut scratch.rng);
            score += half_points(mover, outcome) as u64;
            done += 1;
        }
        (score, done)
    }

    /// Frees the least visited subtrees, until the tree fits in half its memory.
    #[cold]
    fn prune_to_fit(&mut self) {
        let mut min_visits = 4;
        while self.scratch.bytes > (self.memory / 2).max(self.root.own_bytes()) {
            self.root.prune(min_visits);
            self.scratch.bytes = self.root.bytes();
            min_visits = min_visits.saturating_mul(2);
        }
    }
}

impl Scratch {
    fn expand(&mut self) -> Node {
        let node = self.expander.expand(&self.simulation, &self.bridges, &mut self.rng);
        self.bytes += node.own_bytes();
        node
    }

    /// One simulation from `node`, which is not proved, and whose position is the simulation's.
    fn descend(&mut self, node: &mut Node) -> Outcome {
        let edge = node.select();
        let cell = node.cell(edge);
        let mark = self.simulation.play(cell).unwrap_or(0);
        let outcome = node.edge_proof(edge).unwrap_or_else(|| self.evaluate(node, edge));
        self.simulation.marks[cell.index()] = mark;
        node.update(edge, outcome, &self.simulation.marks);
        outcome
    }

    /// The result of the simulation below an edge whose step has just been played.
    fn evaluate(&mut self, node: &mut Node, edge: usize) -> Outcome {
        if let Some(outcome) = self.simulation.position.outcome_by_side() {
            node.prove(edge, outcome);
            return outcome;
        }
        if node.child_mut(edge).is_none() && node.edge_visits(edge) >= PARAMS.visits_to_expand {
            node.attach(edge, self.expand());
        }
        let Some(child) = node.child_mut(edge) else {
            return self.simulation.play_out(&self.bridges, &mut self.rng);
        };
        let outcome = child.proof().unwrap_or_else(|| self.descend(child));
        if let Some(proof) = child.proof() {
            node.prove(edge, proof);
        }
        outcome
    }
}
