//! PUCT search, as in AlphaZero: the network gives each new leaf a value and its steps their priors,
//! and there are no playouts.
//!
//! An evaluation takes far longer than a descent, so all threads share one tree behind one lock, and
//! virtual loss keeps them apart (the tree parallelisation of Chaslot, Winands and van den Herik).

mod cache;
mod simulation;
mod tree;
mod worker;

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use hexkin_core::{Cell, Position, Rng, Steps};

use super::budget::Budget;
use super::params::PARAMS;
use super::stats::{EdgeStats, rank};
use super::tree_search::{MAX_VISITS, TreeSearch};
use crate::control::{Control, Deadline};
use crate::knowledge::threat_space::ThreatLine;
use crate::nn::{Evaluator, Weights};
use crate::threads::on_threads;
use cache::EvaluationCache;
use simulation::{Shared, Tree};
pub use tree::{Edge, Node};
use worker::Worker;

/// How carefully a search plays.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    /// The scale of the root noise, with which a weak level errs as a person might.
    pub(crate) root_noise: f32,
    /// Whether it looks for wins by threats, which a network often overlooks.
    pub(crate) searches_threats: bool,
    /// Whether its games must differ, even with no root noise.
    pub(crate) varies: bool,
}

pub(crate) struct Puct {
    shared: Shared,
    workers: Vec<Worker>,
    style: Style,
    /// Whether [`Puct::guard_root`] has seen this root.
    is_guarded: bool,
    rng: Rng,
}

/// A draw from Gumbel's distribution. Added to logits, it makes their largest a sample of them.
pub fn gumbel(rng: &mut Rng) -> f32 {
    let uniform = (rng.below(1 << 23) as f32 + 0.5) / (1 << 23) as f32;
    -(-uniform.ln()).ln()
}

/// Plays a legal step, and any pass that it forces.
pub fn play(position: &mut Position, cell: Cell) {
    if position.play_step(cell).is_ok() && position.must_pass() {
        position.pass().ok();
    }
}

impl Puct {
    pub(crate) fn new(
        position: &Position,
        weights: &Weights,
        style: Style,
        threads: usize,
        memory: usize,
        rng: Rng,
    ) -> Puct {
        let for_cache = (memory / PARAMS.cache_divisor).min(PARAMS.max_cache_bytes);
        let cache = Arc::new(EvaluationCache::new(for_cache));
        let worker = |_| {
            let evaluator = Evaluator::new(weights, position.rules());
            Worker::new(evaluator, cache.clone(), style.searches_threats)
        };
        let shared = Shared {
            constants: weights.constants(),
            position: position.clone(),
            tree: Mutex::new(Tree::new(Node::new(position.to_move(), 0.5, Vec::new()))),
            memory: memory - for_cache,
            uses_knowledge: true,
        };
        let workers = (0..threads).map(worker).collect();
        let mut search = Puct { shared, workers, style, is_guarded: false, rng };
        search.set_root(None);
        search
    }

    /// Leaves connection knowledge out, which does not pay in a search of a few simulations.
    pub(crate) fn without_knowledge(mut self) -> Puct {
        self.shared.uses_knowledge = false;
        self
    }

    fn tree(&mut self) -> &mut Tree {
        self.shared.tree.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn root(&mut self) -> &Node {
        &self.tree().root
    }

    /// One simulation that begins with this step.
    pub(crate) fn try_step(&mut self, cell: Cell) {
        self.shared.simulate(&mut self.workers[0], Some(cell));
    }

    /// If the opponent threatens to win by threats, proves which steps do not stop that. The policy may
    /// see no danger, and a short search would then spend all its simulations on steps that lose.
    pub(crate) fn guard_root(&mut self, deadline: Deadline) {
        let is_due = !std::mem::replace(&mut self.is_guarded, true) && self.style.searches_threats;
        if is_due
            && self.root().proof.is_none()
            && let Some(line) = ThreatLine::against_mover(&self.shared.position)
        {
            let steps: Vec<Cell> = self.root().open_steps().collect();
            let in_time = steps.into_iter().take_while(|_| !deadline.has_passed());
            let lost: Vec<Cell> =
                in_time.filter(|&cell| line.refutes(&self.shared.position, cell)).collect();
            self.tree().root.refute(&lost);
        }
    }

    /// Makes a kept subtree the root, or else expands the position anew. A proved node is not kept,
    /// since a proof from knowledge names no step, and a root must have one.
    fn set_root(&mut self, kept: Option<Node>) {
        let mut root = match kept {
            Some(node) if node.proof.is_none() && node.visits() < MAX_VISITS / 2 => node,
            _ => self.workers[0].expand_root(&self.shared.position),
        };
        // The root noise is Gumbel noise on the logits, where AlphaZero mixes in Dirichlet noise. At a
        // scale of 1, the step with the highest prior is then a sample of the policy.
        let noise = match self.style {
            Style { root_noise: 0.0, varies: true, .. } => PARAMS.variety_noise,
            style => style.root_noise,
        };
        if noise > 0.0 {
            root.renormalise_with(|_, prior| prior * (noise * gumbel(&mut self.rng)).exp());
        }
        self.is_guarded = false;
        *self.tree() = Tree::new(root);
    }
}

impl TreeSearch for Puct {
    fn position(&self) -> &Position {
        &self.shared.position
    }

    fn bytes(&self) -> usize {
        self.shared.lock().bytes + self.workers[0].cache.bytes()
    }

    fn restart(&mut self, position: &Position) {
        self.shared.position = position.clone();
        self.set_root(None);
    }

    fn advance(&mut self, steps: &[Cell]) {
        let placeholder = Node::new(self.shared.position.to_move(), 0.5, Vec::new());
        let mut kept = Some(std::mem::replace(&mut self.tree().root, placeholder));
        for &cell in steps {
            play(&mut self.shared.position, cell);
            kept = kept.and_then(|node| node.into_child_at(cell));
        }
        self.set_root(kept);
    }

    fn favour(&mut self, cells: &[Cell], bias: f32) {
        let share = bias / cells.len().max(1) as f32;
        self.tree().root.renormalise_with(|cell, prior| {
            if cells.contains(&cell) { prior + share } else { prior * (1.0 - bias) }
        });
    }

    fn is_forced(&self) -> bool {
        let root = &self.shared.lock().root;
        root.edges.len() + root.untried.len() == 1
    }

    fn top_prior(&self) -> Option<Cell> {
        self.shared.lock().root.top_prior().map(|(cell, _)| cell)
    }

    fn survey(&mut self, budget: Budget, control: &Control) -> u64 {
        self.guard_root(budget.deadline);
        let cells: Vec<Cell> = self.root().untried.iter().rev().map(|&(cell, _)| cell).collect();
        let mut done = 0;
        for cell in cells {
            if done == budget.sims || control.is_stopped() || budget.deadline.has_passed() {
                break;
            }
            self.try_step(cell);
            done += 1;
        }
        done
    }

    fn run(&mut self, budget: Budget, control: &Control) -> u64 {
        self.guard_root(budget.deadline);
        let (shared, started) = (&self.shared, AtomicU64::new(0));
        let work = |worker: &mut Worker| {
            worker.analyser.give_up_at(budget.deadline);
            let mut done = 0;
            while !budget.deadline.has_passed()
                && started.fetch_add(1, Ordering::Relaxed)
                    < budget.sims.min(u64::from(MAX_VISITS / 2))
                && shared.simulate(worker, None)
            {
                done += 1;
                if control.is_stopped() {
                    break;
                }
            }
            worker.analyser.give_up_at(Deadline::NEVER);
            done
        };
        on_threads(&mut self.workers, work).into_iter().sum()
    }

    fn play_out(&mut self, _: &mut Budget, _: f64, _: &Control) -> Option<(f64, u64)> {
        None
    }

    fn ranking(&self) -> Vec<EdgeStats> {
        let root = &self.shared.lock().root;
        let mut ranking = rank(self.position(), root.edge_stats());
        // Root noise and the bias towards finishing work through the visits, so there those decide.
        let is_open = |best: &EdgeStats| best.proof.is_none() && best.value < PARAMS.won_value;
        if self.style.root_noise == 0.0
            && ranking.first().is_some_and(is_open)
            && let Some(cell) = root.best_by_lcb()
            && let Some(place) = ranking.iter().position(|edge| edge.cell == cell)
        {
            ranking[..=place].rotate_right(1);
        }
        ranking
    }

    fn edges_after(&self, steps: &[Cell]) -> Vec<EdgeStats> {
        let tree = self.shared.lock();
        let node = steps.iter().try_fold(&tree.root, |node, &cell| node.child_at(cell));
        node.map(|node| node.edge_stats().collect()).unwrap_or_default()
    }

    fn best_move_from(&mut self, first: Cell) -> Option<Steps> {
        let tree = self.shared.lock();
        let (mut position, mut node, mut cell) =
            (self.shared.position.clone(), Some(&tree.root), first);
        loop {
            let steps = position.steps_with(cell);
            if position.play_step(cell).ok()?.next.is_none() {
                return Some(steps);
            }
            node = node.and_then(|node| node.child_at(cell));
            let best_at =
                |node: &Node| rank(&position, node.edge_stats()).first().map(|edge| edge.cell);
            cell =
                node.and_then(best_at).or_else(|| best_at(&self.workers[0].expand(&position)))?;
        }
    }
}
