//! One simulation: selection down the shared tree, expansion with the lock released, and backup.

use std::sync::{Mutex, MutexGuard, PoisonError};

use hexkin_core::{Cell, Outcome, Position};

use super::play;
use super::tree::Node;
use super::worker::Worker;
use crate::knowledge::Finding;
use crate::nn::PuctConstants;
use crate::search::params::PARAMS;

pub(super) struct Tree {
    pub(super) root: Node,
    pub(super) bytes: usize,
}

pub(super) struct Shared {
    pub(super) constants: PuctConstants,
    pub(super) position: Position,
    pub(super) tree: Mutex<Tree>,
    pub(super) memory: usize,
    pub(super) uses_knowledge: bool,
}

/// What the leaf at the end of a descent needs.
enum LeafTask {
    /// It is proved already.
    Nothing,
    Expand,
    /// A static analysis by connection knowledge.
    Analyse,
}

/// What a [`LeafTask`] gave.
enum LeafResult {
    Nothing,
    Node(Node),
    Finding(Finding),
}

impl Tree {
    pub(super) fn new(root: Node) -> Tree {
        Tree { bytes: root.bytes(), root }
    }

    /// Prunes the least visited steps, until the tree fits in half its memory.
    #[cold]
    fn prune_to_fit(&mut self, memory: usize) {
        let mut min_visits = 2u32;
        while self.bytes > memory / 2 && min_visits < u32::MAX {
            self.root.prune(min_visits);
            (self.bytes, min_visits) = (self.root.bytes(), min_visits.saturating_mul(2));
        }
    }
}

impl Shared {
    pub(super) fn lock(&self) -> MutexGuard<'_, Tree> {
        self.tree.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// One simulation, which begins with `first` if that is given. False if the root is proved, so
    /// that there was nothing to do.
    pub(super) fn simulate(&self, worker: &mut Worker, first: Option<Cell>) -> bool {
        let mut path: Vec<Cell> = Vec::with_capacity(32);
        let Some(task) = self.descend(first, &mut path) else { return false };
        let mut position = self.position.clone();
        for &cell in &path {
            play(&mut position, cell);
        }
        let result = match task {
            LeafTask::Nothing => LeafResult::Nothing,
            LeafTask::Expand => LeafResult::Node(worker.expand(&position)),
            LeafTask::Analyse => {
                worker.analyser.analyse(&position).map_or(LeafResult::Nothing, LeafResult::Finding)
            }
        };
        let mut tree = self.lock();
        if let LeafResult::Node(node) = &result {
            tree.bytes += node.bytes();
        }
        back_up(&mut tree.root, &path, result);
        if tree.bytes > self.memory {
            tree.prune_to_fit(self.memory);
        }
        true
    }

    /// Selection: follows the best PUCT scores to a leaf, and adds a virtual loss to each edge.
    fn descend(&self, mut first: Option<Cell>, path: &mut Vec<Cell>) -> Option<LeafTask> {
        let mut tree = self.lock();
        let mut node = &mut tree.root;
        let by_cells = self.position.empty_cells().len().pow(2) / PARAMS.analysis_divisor;
        let visits_to_analyse = PARAMS.min_visits_to_analyse.max(by_cells as u32);
        if node.proof.is_some() && first.is_none() {
            return None;
        }
        loop {
            let cell = first.take().or_else(|| node.select(self.constants));
            let Some(index) = cell.and_then(|cell| node.edge_for(cell)) else {
                return Some(LeafTask::Nothing);
            };
            let edge = &mut node.edges[index];
            edge.virtual_loss += 1;
            path.push(edge.cell);
            match &mut edge.child {
                _ if edge.proof.is_some() => return Some(LeafTask::Nothing),
                None => return Some(LeafTask::Expand),
                Some(child)
                    if self.uses_knowledge
                        && edge.visits >= visits_to_analyse
                        && !child.is_analysed =>
                {
                    child.is_analysed = true;
                    return Some(LeafTask::Analyse);
                }
                Some(child) => node = child,
            }
        }
    }
}

/// Backup: counts the visit along the path, and takes its virtual losses off again. Another thread
/// may have pruned the path meanwhile, and then the result is dropped.
fn back_up(node: &mut Node, path: &[Cell], result: LeafResult) {
    let Some((&cell, rest)) = path.split_first() else {
        match result {
            LeafResult::Finding(Finding::Winner(colour)) => node.proof = Some(Outcome::Win(colour)),
            LeafResult::Finding(Finding::MustPlay(cells)) => node.keep_only(&cells),
            _ => {}
        }
        return node.update_value();
    };
    let Some(index) = node.edges.iter().position(|edge| edge.cell == cell) else { return };
    let edge = &mut node.edges[index];
    (edge.visits, edge.virtual_loss) = (edge.visits + 1, edge.virtual_loss.saturating_sub(1));
    match (&mut edge.child, result) {
        (None, LeafResult::Node(child)) if rest.is_empty() => edge.child = Some(Box::new(child)),
        (Some(child), result) => back_up(child, rest, result),
        (None, _) => {}
    }
    node.update_edge(index);
}
