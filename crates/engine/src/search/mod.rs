//! Monte Carlo tree search over steps, with RAVE and proofs.
//!
//! Each thread grows a tree of its own, and their roots are pooled. They share nothing while they
//! run: RAVE touches every edge of the root in every simulation, so a shared tree would spend its
//! time passing cache lines between cores.

mod bridges;
mod expansion;
mod simulation;
mod tree;
mod worker;

use std::sync::Arc;
use std::time::{Duration, Instant};

use hexkin_core::{Cell, Outcome, Position, Rng, Steps};

use crate::Control;
use bridges::Bridges;
use tree::Node;
pub(crate) use tree::Tally;
use worker::Worker;

/// What a search may spend.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    pub(crate) sims: u64,
    deadline: Option<Instant>,
}

impl Budget {
    pub(crate) fn new(sims: u64, time: Option<Duration>) -> Budget {
        Budget { sims, deadline: time.map(|time| Instant::now() + time) }
    }

    /// Takes a share of what is left out of this budget.
    pub(crate) fn split_off(&mut self, share: f64) -> Budget {
        let sims = ((self.sims as f64 * share).ceil() as u64).min(self.sims);
        self.sims -= sims;
        let time_left = self.deadline.map(|end| end.saturating_duration_since(Instant::now()));
        Budget::new(sims, time_left.map(|time| time.mul_f64(share)))
    }

    fn is_out_of_time(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

/// The trees of all threads, rooted at one position.
pub(crate) struct Search {
    workers: Vec<Worker>,
    bridges: Arc<Bridges>,
    memory_each: usize,
    rng: Rng,
}

impl Search {
    pub(crate) fn new(position: &Position, threads: usize, memory: usize, rng: Rng) -> Search {
        let bridges = Arc::new(Bridges::new(position.rules()));
        let mut search =
            Search { workers: Vec::new(), bridges, memory_each: memory / threads, rng };
        search.workers = (0..threads).map(|_| search.worker_at(position)).collect();
        search
    }

    fn worker_at(&mut self, position: &Position) -> Worker {
        Worker::new(position, self.bridges.clone(), self.memory_each, Rng::new(self.rng.next_u64()))
    }

    /// Starts afresh at another position of the same game.
    pub(crate) fn restart(&mut self, position: &Position) {
        self.workers = (0..self.workers.len()).map(|_| self.worker_at(position)).collect();
    }

    pub(crate) fn position(&self) -> &Position {
        self.workers[0].position()
    }

    pub(crate) fn bytes(&self) -> usize {
        self.workers.iter().map(Worker::bytes).sum()
    }

    /// Moves the root along these steps, and keeps what is known below it.
    pub(crate) fn advance(&mut self, steps: &[Cell]) {
        self.workers.iter_mut().for_each(|worker| worker.advance(steps));
    }

    /// Gives the root's steps on these cells a head start, as a winning chance.
    pub(crate) fn favour(&mut self, cells: &[Cell], bias: f32) {
        self.workers.iter_mut().for_each(|worker| worker.root_mut().favour(cells, bias));
    }

    /// Whether the root offers only one step.
    pub(crate) fn is_forced(&self) -> bool {
        self.workers[0].root().edge_count() == 1
    }

    /// Spends a budget, and returns the number of simulations.
    pub(crate) fn run(&mut self, budget: Budget, control: &Control) -> u64 {
        let threads = self.workers.len() as u64;
        let share = |index: u64| Budget { sims: (budget.sims + index) / threads, ..budget };
        let (own, helpers) = self.workers.split_first_mut().expect("a search has a thread");
        if helpers.is_empty() {
            return own.run(budget, control);
        }
        // One tree's proof is as good as all of them having it.
        let done = control.child();
        let work = |worker: &mut Worker, index: u64| {
            let sims = worker.run(share(index), &done);
            if worker.root().proof().is_some() {
                done.stop();
            }
            sims
        };
        std::thread::scope(|scope| {
            let running: Vec<_> = helpers
                .iter_mut()
                .zip(1..)
                .map(|(worker, index)| scope.spawn(move || work(worker, index)))
                .collect();
            let sims = work(own, 0);
            let joined = running.into_iter().map(|helper| helper.join());
            sims + joined
                .map(|sims| sims.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .sum::<u64>()
        })
    }

    /// The mover's chance by playouts alone, drawn a little towards a half, and their number.
    pub(crate) fn play_out(&mut self, budget: Budget, control: &Control) -> (f64, u64) {
        let (half_points, playouts) = self.workers[0].play_out(budget, control);
        ((half_points + 2) as f64 / (2 * playouts + 4) as f64, playouts)
    }

    /// The root's steps, pooled over the threads, best first.
    pub(crate) fn ranking(&self) -> Vec<Tally> {
        rank(self.position(), self.workers.iter().map(Worker::root))
    }

    /// The move that begins with `first` and goes on as the trees like best, or else at random.
    pub(crate) fn best_move_from(&mut self, first: Cell) -> Option<Steps> {
        let mut position = self.position().clone();
        let mut nodes: Vec<&Node> = self.workers.iter().map(Worker::root).collect();
        let mut cell = first;
        loop {
            let steps = position.steps_with(cell);
            if position.play_step(cell).ok()?.next.is_none() {
                return Some(steps);
            }
            nodes = nodes.iter().filter_map(|node| node.child_at(cell)).collect();
            let best = rank(&position, nodes.iter().copied()).first().map(|tally| tally.cell);
            let legal = || position.steps().map(|(cell, _)| cell).collect::<Vec<Cell>>();
            cell = best.or_else(|| self.rng.pick(&legal()))?;
        }
    }
}

/// Pools the edges of nodes for one position. Proved wins come first, proved losses last, and the
/// rest by their visits, which are steadier than their values.
fn rank<'a>(position: &Position, nodes: impl Iterator<Item = &'a Node>) -> Vec<Tally> {
    let mut tallies: Vec<Tally> = nodes.flat_map(Node::tallies).collect();
    tallies.sort_by_key(|tally| tally.cell);
    tallies.dedup_by(|more, pooled| {
        if more.cell != pooled.cell {
            return false;
        }
        let share = (more.visits + 1) as f64 / (pooled.visits + more.visits + 2) as f64;
        pooled.visits += more.visits;
        match (pooled.proof, more.proof) {
            (None, None) => pooled.value += (more.value - pooled.value) * share,
            (None, Some(_)) => (pooled.value, pooled.proof) = (more.value, more.proof),
            (Some(_), _) => {}
        }
        true
    });
    let class = |tally: &Tally| match tally.proof {
        Some(Outcome::Win(winner)) if winner == position.to_move() => 2,
        Some(Outcome::Win(_)) => 0,
        _ => 1,
    };
    tallies.sort_by(|a, b| {
        (class(b), b.visits).cmp(&(class(a), a.visits)).then(b.value.total_cmp(&a.value))
    });
    tallies
}
