//! MCTS with playouts and rapid action value estimation (the RAVE of Gelly and Silver), for a game
//! with no weights.
//!
//! Each thread grows a tree of its own, and their roots are pooled (root parallelisation). RAVE
//! touches every edge of the root in every simulation, so a shared tree would spend its time passing
//! cache lines between cores.

mod bridges;
mod expansion;
mod simulation;
mod tree;
mod worker;

use std::sync::Arc;

use hexkin_core::{Cell, Position, Rng, Steps};

use super::budget::Budget;
use super::stats::{EdgeStats, rank};
use super::tree_search::TreeSearch;
use crate::control::Control;
use crate::threads::on_threads;
use bridges::Bridges;
use tree::Node;
use worker::Worker;

/// The trees of all threads, rooted at one position.
pub(crate) struct Rave {
    workers: Vec<Worker>,
    bridges: Arc<Bridges>,
    memory_each: usize,
    rng: Rng,
}

impl Rave {
    pub(crate) fn new(position: &Position, threads: usize, memory: usize, rng: Rng) -> Rave {
        let bridges = Arc::new(Bridges::new(position.rules()));
        let mut search = Rave { workers: Vec::new(), bridges, memory_each: memory / threads, rng };
        search.workers = (0..threads).map(|_| search.worker_at(position)).collect();
        search
    }

    fn worker_at(&mut self, position: &Position) -> Worker {
        let rng = Rng::new(self.rng.next_u64());
        Worker::new(position, self.bridges.clone(), self.memory_each, rng)
    }
}

impl TreeSearch for Rave {
    fn restart(&mut self, position: &Position) {
        self.workers = (0..self.workers.len()).map(|_| self.worker_at(position)).collect();
    }

    fn position(&self) -> &Position {
        self.workers[0].position()
    }

    fn bytes(&self) -> usize {
        self.workers.iter().map(Worker::bytes).sum()
    }

    fn advance(&mut self, steps: &[Cell]) {
        for worker in &mut self.workers {
            worker.advance(steps);
        }
    }

    fn favour(&mut self, cells: &[Cell], bias: f32) {
        for worker in &mut self.workers {
            worker.root_mut().add_biases(|cell| if cells.contains(&cell) { bias } else { 0.0 });
        }
    }

    fn is_forced(&self) -> bool {
        self.workers[0].root().edge_count() == 1
    }

    fn run(&mut self, budget: Budget, control: &Control) -> u64 {
        let threads = self.workers.len() as u64;
        let share = |index: u64| budget.with_sims((budget.sims + index) / threads);
        // One tree's proof is as good as all of them having it.
        let done = control.child();
        let work = |(worker, index): (&mut Worker, u64)| {
            let sims = worker.run(share(index), &done);
            if worker.root().proof().is_some() {
                done.stop();
            }
            sims
        };
        on_threads(self.workers.iter_mut().zip(0..), work).into_iter().sum()
    }

    fn top_prior(&self) -> Option<Cell> {
        None
    }

    fn survey(&mut self, _: Budget, _: &Control) -> u64 {
        0
    }

    fn play_out(
        &mut self,
        budget: &mut Budget,
        share: f64,
        control: &Control,
    ) -> Option<(f64, u64)> {
        let (half_points, playouts) = self.workers[0].play_out(budget.split_off(share), control);
        Some(((half_points + 2) as f64 / (2 * playouts + 4) as f64, playouts))
    }

    fn ranking(&self) -> Vec<EdgeStats> {
        rank(self.position(), self.workers.iter().flat_map(|worker| worker.root().edge_stats()))
    }

    fn edges_after(&self, steps: &[Cell]) -> Vec<EdgeStats> {
        let nodes = self.workers.iter().filter_map(|worker| {
            steps.iter().try_fold(worker.root(), |node, &cell| node.child_at(cell))
        });
        nodes.flat_map(Node::edge_stats).collect()
    }

    fn best_move_from(&mut self, first: Cell) -> Option<Steps> {
        let mut position = self.position().clone();
        let mut nodes: Vec<&Node> = self.workers.iter().map(Worker::root).collect();
        let mut cell = first;
        loop {
            let steps = position.steps_with(cell);
            if position.play_step(cell).ok()?.next.is_none() {
                return Some(steps);
            }
            nodes = nodes.iter().filter_map(|node| node.child_at(cell)).collect();
            let best = rank(&position, nodes.iter().flat_map(|node| node.edge_stats()))
                .first()
                .map(|edge| edge.cell);
            let legal = || position.steps().map(|(cell, _)| cell).collect::<Vec<Cell>>();
            cell = best.or_else(|| self.rng.pick(&legal()))?;
        }
    }
}
