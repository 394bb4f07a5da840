//! The search tree: one node for each position, and one edge for each step from it.

use hexkin_core::{Board, Cell, Colour, Outcome};

use crate::search::params::PARAMS;
use crate::search::stats::{EdgeStats, exact_value, half_points};

const LANES: usize = 8;

/// For all-moves-as-first (AMAF): the first thing that a simulation did to each cell, as one bit.
/// See [`Edge::mark`].
pub(super) type Marks = [u8; Board::MAX_CELLS];

/// A step that a new node is to offer.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) cell: Cell,
    /// The marks on `cell` that count as this step for RAVE.
    pub(super) mark: u8,
    /// A progressive bias: it is added to the value, and fades as the step is tried.
    pub(super) bias: f32,
}

/// Edges side by side, so that selection and RAVE updates compile to vector code. Scores are in
/// half points.
#[derive(Clone)]
struct Block {
    visits: [i32; LANES],
    scores: [i32; LANES],
    rave_visits: [i32; LANES],
    rave_scores: [i32; LANES],
    /// Minus infinity for a lost step or a spare lane, which is then never selected.
    biases: [f32; LANES],
    cells: [Cell; LANES],
    marks: [u8; LANES],
    proofs: [Option<Outcome>; LANES],
    /// One more than the child's place in [`Node::children`], or 0.
    children: [u16; LANES],
}

impl Block {
    const SPARE: Block = Block {
        visits: [0; LANES],
        scores: [0; LANES],
        rave_visits: [0; LANES],
        rave_scores: [0; LANES],
        biases: [f32::NEG_INFINITY; LANES],
        cells: [Cell::new(0); LANES],
        marks: [0; LANES],
        proofs: [None; LANES],
        children: [0; LANES],
    };

    /// The step's own results and its AMAF results, blended by the minimum MSE schedule.
    #[inline(always)]
    fn estimate(&self, lane: usize) -> f32 {
        let rave_visits = self.rave_visits[lane] as f32;
        let weight = 1.0 + rave_visits * PARAMS.rave_bias;
        let score = self.scores[lane] as f32 * weight + self.rave_scores[lane] as f32;
        0.5 * (score + PARAMS.rave_prior_visits)
            / (self.visits[lane] as f32 * weight + rave_visits + PARAMS.rave_prior_visits)
    }
}

pub(super) struct Node {
    blocks: Box<[Block]>,
    children: Vec<Node>,
    mover: Colour,
    edge_count: u16,
    /// How many edges have no proof yet.
    open: u16,
    has_draw: bool,
    visits: u32,
    proof: Option<Outcome>,
}

impl Node {
    pub(super) fn new(mover: Colour, edges: &[Edge]) -> Node {
        let mut blocks = vec![Block::SPARE; edges.len().div_ceil(LANES)].into_boxed_slice();
        for (block, edges) in blocks.iter_mut().zip(edges.chunks(LANES)) {
            for (lane, edge) in edges.iter().enumerate() {
                block.cells[lane] = edge.cell;
                block.marks[lane] = edge.mark;
                block.biases[lane] = edge.bias;
            }
        }
        Node {
            blocks,
            children: Vec::new(),
            mover,
            edge_count: edges.len() as u16,
            open: edges.len() as u16,
            has_draw: false,
            visits: 0,
            // Only a faulty turn rule leads here with no step; it must not hang the search.
            proof: edges.is_empty().then_some(Outcome::Draw),
        }
    }

    pub(super) fn proof(&self) -> Option<Outcome> {
        self.proof
    }

    pub(super) fn visits(&self) -> u32 {
        self.visits
    }

    pub(super) fn edge_count(&self) -> usize {
        usize::from(self.edge_count)
    }

    #[inline]
    pub(super) fn cell(&self, edge: usize) -> Cell {
        self.blocks[edge / LANES].cells[edge % LANES]
    }

    #[inline]
    pub(super) fn edge_visits(&self, edge: usize) -> i32 {
        self.blocks[edge / LANES].visits[edge % LANES]
    }

    #[inline]
    pub(super) fn edge_proof(&self, edge: usize) -> Option<Outcome> {
        self.blocks[edge / LANES].proofs[edge % LANES]
    }

    #[inline]
    fn child_index(&self, edge: usize) -> Option<usize> {
        usize::from(self.blocks[edge / LANES].children[edge % LANES]).checked_sub(1)
    }

    #[inline]
    pub(super) fn child_mut(&mut self, edge: usize) -> Option<&mut Node> {
        self.child_index(edge).map(|index| &mut self.children[index])
    }

    fn child_index_at(&self, cell: Cell) -> Option<usize> {
        self.child_index((0..self.edge_count()).find(|&edge| self.cell(edge) == cell)?)
    }

    pub(super) fn child_at(&self, cell: Cell) -> Option<&Node> {
        self.child_index_at(cell).map(|index| &self.children[index])
    }

    /// The subtree after a step. The rest of the tree is freed.
    pub(super) fn into_child_at(mut self, cell: Cell) -> Option<Node> {
        self.child_index_at(cell).map(|index| self.children.swap_remove(index))
    }

    pub(super) fn attach(&mut self, edge: usize, child: Node) {
        self.children.push(child);
        self.blocks[edge / LANES].children[edge % LANES] = self.children.len() as u16;
    }

    /// The edge to try next. The node must not be proved.
    ///
    /// There is no exploration term: RAVE explores enough, and every one that was tried lost games.
    #[inline]
    pub(super) fn select(&self) -> usize {
        let (mut best, mut best_block) = ([f32::NEG_INFINITY; LANES], [0u32; LANES]);
        for (index, block) in (0u32..).zip(&self.blocks) {
            for lane in 0..LANES {
                let bias = block.biases[lane] / (block.visits[lane] as f32 + 1.0).sqrt();
                let score = block.estimate(lane) + bias;
                let is_better = score > best[lane];
                best[lane] = if is_better { score } else { best[lane] };
                best_block[lane] = if is_better { index } else { best_block[lane] };
            }
        }
        let lane = (1..LANES).fold(0, |top, lane| if best[lane] > best[top] { lane } else { top });
        best_block[lane] as usize * LANES + lane
    }

    /// Backs up a simulation that went through `edge`, and for AMAF every step that it made later.
    #[inline]
    pub(super) fn update(&mut self, edge: usize, outcome: Outcome, marks: &Marks) {
        let score = half_points(self.mover, outcome);
        self.visits += 1;
        let block = &mut self.blocks[edge / LANES];
        block.visits[edge % LANES] += 1;
        block.scores[edge % LANES] += score;
        for block in &mut self.blocks {
            let seen = block.cells.map(|cell| marks[cell.index() % marks.len()]);
            for (lane, seen) in seen.into_iter().enumerate() {
                let played = -i32::from(seen & block.marks[lane] != 0);
                block.rave_visits[lane] -= played;
                block.rave_scores[lane] += played & score;
            }
        }
    }

    /// Adds to each step's bias.
    pub(super) fn add_biases(&mut self, bias_of: impl Fn(Cell) -> f32) {
        for block in &mut self.blocks {
            for (&cell, bias) in block.cells.iter().zip(&mut block.biases) {
                *bias += bias_of(cell);
            }
        }
    }

    /// Records an edge's proved outcome, which may prove the node's (MCTS-Solver).
    pub(super) fn prove(&mut self, edge: usize, outcome: Outcome) {
        let block = &mut self.blocks[edge / LANES];
        block.proofs[edge % LANES] = Some(outcome);
        self.open -= 1;
        match outcome {
            Outcome::Win(winner) if winner == self.mover => self.proof = Some(outcome),
            Outcome::Win(_) => block.biases[edge % LANES] = f32::NEG_INFINITY,
            Outcome::Draw => self.has_draw = true,
        }
        if self.open == 0 && self.proof.is_none() {
            self.proof = Some(if self.has_draw { Outcome::Draw } else { outcome });
        }
    }

    pub(super) fn edge_stats(&self) -> impl Iterator<Item = EdgeStats> {
        (0..self.edge_count()).map(|edge| {
            let (block, lane) = (&self.blocks[edge / LANES], edge % LANES);
            let proof = block.proofs[lane];
            let exact = proof.map(|outcome| f64::from(exact_value(self.mover, outcome)));
            let value = exact.unwrap_or_else(|| f64::from(block.estimate(lane)));
            EdgeStats { cell: block.cells[lane], visits: block.visits[lane] as u64, value, proof }
        })
    }

    /// The memory of this node alone, with room for its parent's list to double.
    pub(super) fn own_bytes(&self) -> usize {
        size_of_val(&*self.blocks) + 4 * size_of::<Node>()
    }

    pub(super) fn bytes(&self) -> usize {
        self.own_bytes() + self.children.iter().map(Node::bytes).sum::<usize>()
    }

    /// Frees every subtree with fewer than `min_visits`. Its edge keeps its results.
    pub(super) fn prune(&mut self, min_visits: u32) {
        let mut old: Vec<Option<Node>> =
            std::mem::take(&mut self.children).into_iter().map(Some).collect();
        for edge in 0..self.edge_count() {
            let child = self.child_index(edge).and_then(|index| old[index].take());
            self.blocks[edge / LANES].children[edge % LANES] = 0;
            if let Some(mut child) = child.filter(|child| child.visits >= min_visits) {
                child.prune(min_visits);
                self.attach(edge, child);
            }
        }
    }
}
