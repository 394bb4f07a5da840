//! The search space of games in which connection knowledge is sound.
//!
//! Every proof comes with a **carrier** (a proof set): empty cells such that the winner still wins if
//! the loser is given all the others. So the carrier that refutes one move refutes every move outside
//! it, and moves are only ever dropped for that reason, or for being vulnerable. What merely looks
//! worse is tried last.

use hexkin_core::{Colour, Position};
use xxhash_rust::xxh3::xxh3_128;

use super::guide::{Estimate, Guide};
use super::move_order::MoveOrder;
use super::space::{SolvedChild, Space, StepId};
use super::table::{Key, ProofNumbers};
use crate::knowledge::{Bits, Circuit, Connections, FillIn, Graph, Layout};
use crate::nn::Evaluator;

/// H-search is most of a position's cost. With a network, the mover's own is run only above these
/// log-odds: below, it seldom finds a win, and one that it misses shows a move later.
const LIKELY_CONNECTED: f32 = 4.0;

pub(super) struct ConnectionSpace<B> {
    layout: Layout<B>,
    /// Where each cell goes in each symmetry that leaves the root as it is, the identity aside.
    symmetries: Vec<Vec<u8>>,
    guide: Option<Guide>,
}

#[derive(Clone, Copy)]
pub(super) struct Memo<B> {
    /// The moves that have not been refuted.
    open: B,
    /// The moves that the opponent can make dead.
    vulnerable: B,
    /// The carrier of the proof, or until then of the refutations so far.
    carrier: B,
    order: MoveOrder,
}

impl<B: Bits> Memo<B> {
    const NONE: Memo<B> =
        Memo { open: B::NONE, vulnerable: B::NONE, carrier: B::NONE, order: MoveOrder::NONE };
}

#[derive(Default)]
pub(super) struct Scratch<B> {
    connections: [Connections<B>; 2],
    circuit: Circuit,
    evaluator: Option<Evaluator>,
}

impl<B: Bits> ConnectionSpace<B> {
    pub(super) fn of(root: &Position, uses_network: bool) -> Option<ConnectionSpace<B>> {
        let layout = Layout::<B>::of(root)?;
        let symmetries = root.rules().symmetries().into_iter().skip(1).filter_map(|symmetry| {
            let keeps_root =
                root.stones().all(|(cell, stone)| root.stone(symmetry.image(cell)) == Some(stone));
            if !keeps_root {
                return None;
            }
            let images = layout
                .cells
                .iter()
                .map(|&cell| layout.place_of(symmetry.image(cell)).map(|place| place as u8));
            images.collect::<Option<Vec<u8>>>()
        });
        let guide = uses_network.then(|| Guide::of(root)).flatten();
        Some(ConnectionSpace { symmetries: symmetries.collect(), layout, guide })
    }

    /// A set's images in the symmetries that leave the graph as it is.
    fn images(&self, graph: &Graph<B>, cells: B) -> impl Iterator<Item = B> {
        let image = |symmetry: &[u8], cells: B| {
            B::of(cells.places().map(|place| usize::from(symmetry[place])))
        };
        let keeps = move |symmetry: &[u8], cells: B| {
            cells.places().all(|place| cells.has(symmetry[place].into()))
        };
        let kept = self
            .symmetries
            .iter()
            .filter(move |symmetry| keeps(symmetry, graph.blue) && keeps(symmetry, graph.empty));
        kept.map(move |symmetry| image(symmetry, cells))
    }

    fn after(&self, graph: &Graph<B>, place: usize) -> (Graph<B>, FillIn<B>) {
        let mut next = graph.clone();
        next.put(&self.layout, graph.mover, place);
        next.mover = graph.mover.other();
        let fill_in = next.fill(&self.layout);
        (next, fill_in)
    }

    /// `searched` has the colours whose connections in `scratch` are this graph's.
    fn order(
        &self,
        graph: &Graph<B>,
        moves: B,
        estimate: Option<&Estimate>,
        searched: &[Colour],
        scratch: &mut Scratch<B>,
    ) -> MoveOrder {
        let mut currents = vec![0.0; self.layout.cells.len()];
        if moves.len() > 1 {
            for &colour in searched {
                let connections = &scratch.connections[colour.index()];
                scratch.circuit.add_currents(&self.layout, connections, colour, &mut currents);
            }
        }
        let images =
            |place: usize| self.images(graph, B::one(place)).fold(B::NONE, |all, one| all | one);
        MoveOrder::of(moves, currents, estimate, images)
    }

    /// Proof set shrinking, after Henderson, Arneson and Hayward: leaves out of a carrier the cells
    /// that do not matter once the loser has all the others.
    fn shrink(&self, graph: &Graph<B>, winner: Colour, carrier: B) -> B {
        let mut rest = graph.clone();
        for place in (graph.empty & !carrier).places() {
            rest.put(&self.layout, winner.other(), place);
        }
        let fill_in = rest.fill(&self.layout);
        rest.empty | fill_in.captured[winner.index()]
    }
}

impl<B: Bits> Space for ConnectionSpace<B> {
    type State = Graph<B>;
    type Memo = Memo<B>;
    type Child = (Graph<B>, FillIn<B>);
    type Scratch = Scratch<B>;

    fn state_of(&self, position: &Position) -> Graph<B> {
        let mut graph = Graph::of(&self.layout, position);
        graph.fill(&self.layout);
        graph
    }

    fn identify(&self, graph: &Graph<B>) -> (Key, Colour) {
        let mut bytes: Vec<u8> = Vec::with_capacity(32 * (graph.empty.len() + 1));
        graph
            .identity()
            .for_each(|word| bytes.extend_from_slice(&word.to_le_bytes()[..B::WIDTH / 8]));
        (xxh3_128(&bytes), graph.mover)
    }

    fn evaluate(&self, graph: &Graph<B>, scratch: &mut Scratch<B>) -> (ProofNumbers, Memo<B>) {
        let (layout, mover) = (&self.layout, graph.mover);
        let mut memo = Memo::NONE;
        if let Some(winner) = graph.winner {
            return (if winner == mover { ProofNumbers::WON } else { ProofNumbers::LOST }, memo);
        }
        let win = |scratch: &mut Scratch<B>| {
            let carrier = scratch.connections[mover.index()].threats(layout, graph, mover).smallest;
            carrier.map(|carrier| (ProofNumbers::WON, Memo { carrier, ..Memo::NONE }))
        };
        if self.guide.is_none()
            && let Some(won) = win(scratch)
        {
            return won;
        }
        let threats =
            scratch.connections[mover.other().index()].threats(layout, graph, mover.other());
        (memo.open, memo.carrier) = (threats.mustplay, threats.carrier);
        memo.vulnerable = B::of(
            memo.open.places().filter(|&place| !graph.killers(layout, mover, place).is_empty()),
        );
        let moves = memo.open & !memo.vulnerable;
        if moves.is_empty() {
            self.on_solved(graph, &mut memo, false);
            return (ProofNumbers::LOST, memo);
        }
        let estimate = self.guide.as_ref().map(|guide| {
            let evaluator = scratch.evaluator.get_or_insert_with(|| guide.evaluator());
            guide.estimate(layout, graph, evaluator)
        });
        let searched: &[Colour] = match &estimate {
            None => &Colour::BOTH,
            Some(estimate) => {
                if estimate.log_odds > LIKELY_CONNECTED
                    && let Some(won) = win(scratch)
                {
                    return won;
                }
                &[mover.other()]
            }
        };
        memo.order = self.order(graph, moves, estimate.as_ref(), searched, scratch);
        let untried = || moves.places().map(|place| memo.order.untried(place));
        let proof = untried().map(|own| own.proof).fold(ProofNumbers::INFINITY, u64::min);
        (ProofNumbers { proof, disproof: untried().map(|own| own.disproof).sum() }, memo)
    }

    fn steps(&self, _: &Graph<B>, memo: &Memo<B>) -> Vec<StepId> {
        memo.order.sort(memo.open & !memo.vulnerable).map(|place| place as StepId).collect()
    }

    fn untried(&self, memo: &Memo<B>, step: StepId) -> ProofNumbers {
        memo.order.untried(step.into())
    }

    fn focus(&self, steps: usize) -> usize {
        steps.min(1 + steps.div_ceil(if self.guide.is_some() { 8 } else { 5 }))
    }

    fn child(&self, graph: &Graph<B>, step: StepId) -> (Key, Colour, Self::Child) {
        let child = self.after(graph, step.into());
        let (key, mover) = self.identify(&child.0);
        (key, mover, child)
    }

    fn enter<T>(&self, _: &Graph<B>, child: &Self::Child, visit: impl FnOnce(&Graph<B>) -> T) -> T {
        visit(&child.0)
    }

    fn on_child_solved(
        &self,
        graph: &Graph<B>,
        memo: &mut Memo<B>,
        solved: SolvedChild<'_, Self>,
        steps: &mut Vec<StepId>,
    ) {
        // The winner's captured cells were filled for it, and must not go to the loser.
        let winner = if solved.succeeds { graph.mover } else { graph.mover.other() };
        let carrier = solved.memo.carrier | solved.child.1.captured[winner.index()];
        if solved.succeeds {
            memo.carrier = carrier | B::one(solved.step.into());
            return;
        }
        for carrier in [carrier].into_iter().chain(self.images(graph, carrier)) {
            if !memo.open.is_within(carrier) {
                (memo.open, memo.carrier) = (memo.open & carrier, memo.carrier | carrier);
            }
        }
        steps.retain(|&step| memo.open.has(step.into()));
    }

    /// If only vulnerable moves are left, the opponent answers each with its killer. That leaves the
    /// mover where it was, but for one more stone against it, until it plays a refuted move or the
    /// board is full. So the carrier needs those moves and their killers too.
    fn on_solved(&self, graph: &Graph<B>, memo: &mut Memo<B>, mover_wins: bool) {
        if !mover_wins {
            for place in memo.open.places() {
                let killers = graph.killers(&self.layout, graph.mover, place);
                memo.carrier |= B::one(place);
                if killers.is_empty() {
                    // The memo is from an equal game whose connections showed more than these do.
                    memo.carrier = graph.empty;
                } else if !killers.meets(memo.carrier) {
                    memo.carrier |= B::one(killers.lowest());
                }
            }
        }
        let winner = if mover_wins { graph.mover } else { graph.mover.other() };
        memo.carrier = self.shrink(graph, winner, memo.carrier);
    }
}
