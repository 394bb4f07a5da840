//! The tree of a PUCT search. A step gets an edge only when it is first tried.

use hexkin_core::{Cell, Colour, Outcome};

use crate::nn::PuctConstants;
use crate::search::params::PARAMS;
use crate::search::stats::{EdgeStats, exact_value};

/// A step that has been tried.
pub struct Edge {
    /// The cell or the action that it picks.
    pub cell: Cell,
    /// Its share of the policy.
    pub prior: f32,
    /// The simulations that have gone through it.
    pub visits: u32,
    /// How many threads are below it now. Each counts as a loss, which keeps them apart.
    pub(super) virtual_loss: u32,
    /// The mover's win probability after it (Q).
    pub value: f32,
    /// See [`Node::mean_square`].
    mean_square: f32,
    /// The outcome after it, by side, if that is proved.
    pub proof: Option<Outcome>,
    pub(super) child: Option<Box<Node>>,
}

/// A position in the tree.
pub struct Node {
    pub(super) mover: Colour,
    /// The mover's win probability, as the network gave it.
    pub network_value: f32,
    /// The same as the search has it now.
    pub value: f32,
    /// The mean squared distance from a half of the values in its subtree, which is the same for
    /// either side, and gives their variance.
    mean_square: f32,
    /// The outcome, by side, if that is proved.
    pub proof: Option<Outcome>,
    /// The steps that have been tried.
    pub edges: Vec<Edge>,
    /// The steps that have not been tried, with their priors, the highest last.
    pub untried: Vec<(Cell, f32)>,
    /// Whether connection knowledge has analysed it.
    pub(super) is_analysed: bool,
}

/// Floats that are not negative are in the order of their bits, which are quicker to compare.
fn sort_by_prior(steps: &mut [(Cell, f32)]) {
    steps.sort_unstable_by_key(|&(_, prior)| prior.to_bits());
}

fn square_from_half(value: f32) -> f32 {
    (value - 0.5).powi(2)
}

impl Edge {
    /// Its value less a multiple of that value's standard error. It must have been visited.
    fn lower_confidence_bound(&self) -> f32 {
        let visits = self.visits as f32;
        let variance = (self.mean_square - square_from_half(self.value)).max(0.0)
            + PARAMS.lcb_prior_variance / visits;
        self.value - PARAMS.lcb_standard_errors * (variance / visits).sqrt()
    }
}

impl Node {
    pub(super) fn new(mover: Colour, network_value: f32, mut steps: Vec<(Cell, f32)>) -> Node {
        sort_by_prior(&mut steps);
        // Only a faulty turn rule leads here with no step; it must not hang the search.
        let proof = steps.is_empty().then_some(Outcome::Draw);
        Node {
            mover,
            network_value,
            value: network_value,
            mean_square: square_from_half(network_value),
            proof,
            edges: Vec::new(),
            untried: steps,
            is_analysed: false,
        }
    }

    pub(super) fn decided(mover: Colour, outcome: Outcome) -> Node {
        let value = exact_value(mover, outcome);
        Node { proof: Some(outcome), ..Node::new(mover, value, Vec::new()) }
    }

    /// A node with one step, which is known to lead to this outcome.
    pub(super) fn decided_by(mover: Colour, cell: Cell, outcome: Outcome) -> Node {
        let mut node = Node::new(mover, 0.5, vec![(cell, 1.0)]);
        node.prove(cell, outcome);
        node
    }

    /// Notes that a step is known to lead to this outcome.
    pub(super) fn prove(&mut self, cell: Cell, outcome: Outcome) {
        if let Some(index) = self.edge_for(cell) {
            self.edges[index].child = Some(Box::new(Node::decided(self.mover.other(), outcome)));
            self.update_edge(index);
        }
    }

    /// Notes that these steps lose, and leaves the policy to the others.
    pub(super) fn refute(&mut self, cells: &[Cell]) {
        cells.iter().for_each(|&cell| self.prove(cell, Outcome::Win(self.mover.other())));
        self.renormalise_with(
            |cell, prior| if cells.contains(&cell) { prior * 1e-6 } else { prior },
        );
    }

    /// The steps that are not proved, the likeliest first.
    pub(super) fn open_steps(&self) -> impl Iterator<Item = Cell> {
        let tried = self.edges.iter().filter(|edge| edge.proof.is_none()).map(|edge| edge.cell);
        tried.chain(self.untried.iter().rev().map(|&(cell, _)| cell))
    }

    pub(super) fn visits(&self) -> u32 {
        self.edges.iter().map(|edge| edge.visits).sum()
    }

    /// Whether one of its steps is proved to lose.
    pub fn is_lost(&self, edge: &Edge) -> bool {
        edge.proof == Some(Outcome::Win(self.mover.other()))
    }

    /// The place of a step's edge, which is made if need be.
    pub(super) fn edge_for(&mut self, cell: Cell) -> Option<usize> {
        self.edges.iter().position(|edge| edge.cell == cell).or_else(|| {
            let (_, prior) =
                self.untried.remove(self.untried.iter().rposition(|step| step.0 == cell)?);
            self.edges.push(Edge {
                cell,
                prior,
                visits: 0,
                virtual_loss: 0,
                value: self.value,
                mean_square: self.mean_square,
                proof: None,
                child: None,
            });
            Some(self.edges.len() - 1)
        })
    }

    /// The step with the highest PUCT score, `Q + c_puct * P * sqrt(1 + N) / (1 + n)`, where `Q` is its
    /// value, `P` its prior, `n` its visits and `N` those of all steps. Steps that are proved to lose
    /// are left out. As in AlphaZero, `c_puct` grows with the logarithm of `N`.
    pub(super) fn select(&self, constants: PuctConstants) -> Option<Cell> {
        let open = || self.edges.iter().filter(|edge| !self.is_lost(edge));
        let (mut visits, mut tried_prior) = (1.0f32, 0.0f32);
        for edge in open() {
            visits += (edge.visits + edge.virtual_loss) as f32;
            tried_prior += edge.prior;
        }
        let growth = 1.0 + PARAMS.c_puct_growth * (1.0 + visits / PARAMS.c_puct_base).ln();
        let exploration = constants.c_puct * growth * visits.sqrt();
        let puct_score = |edge: &Edge| {
            let (done, all) = (edge.visits as f32, (edge.visits + edge.virtual_loss) as f32);
            (edge.cell, edge.value * done / all.max(1.0) + exploration * edge.prior / (1.0 + all))
        };
        // First play urgency (FPU), as in KataGo: an untried step has its node's value, less a
        // reduction that grows with the share of the policy that has been tried.
        let fpu = self.value - constants.fpu_reduction * tried_prior.sqrt();
        let untried = self.untried.last().map(|&(cell, prior)| (cell, fpu + exploration * prior));
        let best = open().map(puct_score).chain(untried).max_by(|a, b| a.1.total_cmp(&b.1));
        best.map(|(cell, _)| cell)
    }

    /// Brings an edge up to date with its child.
    pub(super) fn update_edge(&mut self, index: usize) {
        let edge = &mut self.edges[index];
        if let Some(child) = &edge.child {
            edge.mean_square = child.mean_square;
            (edge.value, edge.proof) = (
                if child.mover == self.mover { child.value } else { 1.0 - child.value },
                child.proof,
            );
        }
        self.update_value();
    }

    /// Backs up proofs as the MCTS-Solver of Winands, Björnsson and Saito does. The value is a mean
    /// over the steps that are not proved to lose, so that a refuted step leaves no trace in it.
    pub(super) fn update_value(&mut self) {
        let win = Outcome::Win(self.mover);
        let has = |outcome: Outcome| self.edges.iter().any(|edge| edge.proof == Some(outcome));
        if has(win) {
            self.proof = Some(win);
        } else if self.proof.is_none()
            && self.untried.is_empty()
            && self.edges.iter().all(|edge| edge.proof.is_some())
        {
            self.proof = Some(if has(Outcome::Draw) {
                Outcome::Draw
            } else {
                Outcome::Win(self.mover.other())
            });
        }
        let (mut sum, mut visits) = (self.network_value, 1.0);
        let mut squares = square_from_half(self.network_value);
        for edge in self.edges.iter().filter(|edge| !self.is_lost(edge)) {
            sum += edge.value * edge.visits as f32;
            squares += edge.mean_square * edge.visits as f32;
            visits += edge.visits as f32;
        }
        self.value = self.proof.map_or(sum / visits, |outcome| exact_value(self.mover, outcome));
        self.mean_square = self.proof.map_or(squares / visits, |_| square_from_half(self.value));
    }

    /// The unproved step with the highest lower confidence bound (LCB), as in Leela Zero, among those
    /// with a fair share of the visits. It has often overtaken the most visited one too late to catch up.
    pub(super) fn best_by_lcb(&self) -> Option<Cell> {
        let open = || self.edges.iter().filter(|edge| edge.proof.is_none());
        let most = open().map(|edge| edge.visits).max()?;
        let least = (PARAMS.lcb_visit_share * most as f32).max(2.0);
        let bounds = open()
            .filter(|edge| edge.visits as f32 >= least)
            .map(|edge| (edge.cell, edge.lower_confidence_bound()));
        bounds.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(cell, _)| cell)
    }

    /// Drops all steps outside a mustplay region: if any step wins, one of these does.
    pub(super) fn keep_only(&mut self, cells: &[Cell]) {
        self.untried.retain(|(cell, _)| cells.contains(cell));
        self.edges.retain(|edge| cells.contains(&edge.cell));
        self.renormalise_with(|_, prior| prior);
        self.update_value();
    }

    /// Changes the priors, and makes them add up to 1 again.
    pub(super) fn renormalise_with(&mut self, mut change: impl FnMut(Cell, f32) -> f32) {
        let edges = self.edges.iter_mut().map(|edge| (edge.cell, &mut edge.prior));
        let mut priors: Vec<(Cell, &mut f32)> =
            edges.chain(self.untried.iter_mut().map(|(cell, prior)| (*cell, prior))).collect();
        for (cell, prior) in &mut priors {
            **prior = change(*cell, **prior);
        }
        let total = priors.iter().map(|(_, prior)| **prior).sum::<f32>().max(f32::MIN_POSITIVE);
        for (_, prior) in priors {
            *prior /= total;
        }
        sort_by_prior(&mut self.untried);
    }

    pub(super) fn child_at(&self, cell: Cell) -> Option<&Node> {
        self.edges.iter().find(|edge| edge.cell == cell)?.child.as_deref()
    }

    /// The subtree after a step. The rest of the tree is freed.
    pub(super) fn into_child_at(self, cell: Cell) -> Option<Node> {
        self.edges.into_iter().find(|edge| edge.cell == cell)?.child.map(|child| *child)
    }

    /// The step with the highest prior, and that prior.
    pub fn top_prior(&self) -> Option<(Cell, f32)> {
        let tried = self.edges.iter().map(|edge| (edge.cell, edge.prior));
        tried.chain(self.untried.last().copied()).max_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// An untried step gets its position's value, less something for being unlikely.
    pub(super) fn edge_stats(&self) -> impl Iterator<Item = EdgeStats> {
        let tried = self.edges.iter().map(|edge| EdgeStats {
            cell: edge.cell,
            visits: edge.visits.into(),
            value: edge.value.into(),
            proof: edge.proof,
        });
        let top_prior = self.top_prior().map_or(0.0, |(_, prior)| prior).max(f32::MIN_POSITIVE);
        let rough = move |prior: f32| {
            f64::from(
                self.value.max(PARAMS.min_untried_value)
                    * (prior / top_prior).powf(PARAMS.untried_prior_exponent),
            )
        };
        tried.chain(self.untried.iter().map(move |&(cell, prior)| EdgeStats {
            cell,
            visits: 0,
            value: rough(prior),
            proof: None,
        }))
    }

    /// The memory of this node alone, with its edge and room for its parent's list to double.
    pub(super) fn own_bytes(&self) -> usize {
        size_of::<Node>()
            + 4 * size_of::<Edge>()
            + self.untried.capacity() * size_of::<(Cell, f32)>()
            + 64
    }

    pub(super) fn bytes(&self) -> usize {
        self.own_bytes()
            + self
                .edges
                .iter()
                .filter_map(|edge| edge.child.as_deref())
                .map(Node::bytes)
                .sum::<usize>()
    }

    /// Forgets every step with fewer than `min_visits`, as if it had never been tried.
    pub(super) fn prune(&mut self, min_visits: u32) {
        let forgotten = self.edges.extract_if(.., |edge| {
            edge.visits < min_visits && edge.virtual_loss == 0 && edge.proof.is_none()
        });
        self.untried.extend(forgotten.map(|edge| (edge.cell, edge.prior)));
        self.renormalise_with(|_, prior| prior);
        for edge in &mut self.edges {
            if edge.proof.is_some() && edge.virtual_loss == 0 {
                edge.child = None;
            } else if let Some(child) = &mut edge.child {
                child.prune(min_visits);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rstest::rstest;

    /// A root whose steps have these visits, values and standard deviations.
    fn root(steps: &[(u32, f32, f32)]) -> Node {
        let cells = (0..steps.len()).map(|index| (Cell::new(index), 0.5));
        let mut node = Node::new(Colour::Blue, 0.5, cells.collect());
        for (index, &(visits, value, deviation)) in steps.iter().enumerate() {
            node.edge_for(Cell::new(index));
            let edge = &mut node.edges[index];
            (edge.visits, edge.value) = (visits, value);
            edge.mean_square = square_from_half(value) + deviation.powi(2);
        }
        node
    }

    #[rstest]
    #[case::clearly_better((50, 0.60, 0.1), 1)]
    #[case::within_its_error((20, 0.52, 0.1), 0)]
    #[case::better_but_unsteady((50, 0.60, 0.4), 0)]
    #[case::too_few_visits((10, 0.90, 0.0), 0)]
    fn a_less_visited_step_is_chosen_only_if_it_is_surely_better(
        #[case] rival: (u32, f32, f32),
        #[case] chosen: usize,
    ) {
        assert_eq!(root(&[(100, 0.5, 0.1), rival]).best_by_lcb(), Some(Cell::new(chosen)));
    }
}
