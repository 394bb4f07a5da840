//! Virtual connections, by Anshelevich's H-search.
//!
//! A **full connection** between two ends holds even if the opponent moves first, and a **semi
//! connection** holds if its owner does. Each needs only the empty cells of its **carrier**. From
//! ends that touch, two rules find more:
//!
//! - The **AND rule**. Two fulls that share an end and no other cell make a full if that end is a
//!   group: answer in whichever carrier the opponent plays in. If it is an empty cell they make a
//!   semi: take it.
//! - The **OR rule**. Semis with no cell common to all make a full: whatever the opponent takes
//!   leaves one whole.
//!
//! The lists are cut short for speed, which loses connections and never invents one.

use hexkin_core::{Colour, RegionSet};

use super::carriers::Carriers;
use super::{Bits, Graph, Layout};
use crate::control::Deadline;
use crate::simd::dispatch;

const MAX_FULLS: usize = 8;
const MAX_SEMIS: usize = 20;
/// How many semis the OR rule may combine.
const MAX_OR_OPERANDS: usize = 4;
/// The largest carrier between two empty cells. Such connections are most of all, and the least use.
const MAX_CELL_TO_CELL_CARRIER: usize = 2;
const FULLS_PER_CHECK: usize = 32;

#[derive(Clone, Copy)]
pub(super) struct End<B> {
    /// The cell, if the end is an empty one.
    pub(super) cell: B,
    /// A region that does not conduct can end a connection, and never pass one on.
    pub(super) conducts: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Pair<B> {
    fulls: Carriers<B, MAX_FULLS>,
    semis: Carriers<B, MAX_SEMIS>,
    /// The cells common to all its semis.
    common: B,
}

impl<B: Bits> Pair<B> {
    const NEW: Pair<B> = Pair { fulls: Carriers::NONE, semis: Carriers::NONE, common: B::ALL };

    #[inline]
    pub(super) fn fulls(&self) -> &[B] {
        &self.fulls
    }

    #[inline]
    pub(super) fn semis(&self) -> &[B] {
        &self.semis
    }

    #[inline(always)]
    fn has_full_within(&self, cells: B) -> bool {
        self.fulls.any_within(cells)
    }

    /// Adds a full that holds no other, unless there are enough smaller ones.
    #[inline(always)]
    fn add_full(&mut self, carrier: B) -> bool {
        self.fulls.drop_supersets_of(carrier);
        if self.fulls.push(carrier) {
            return true;
        }
        let largest = self.fulls.largest();
        let is_smaller = carrier.len() < self.fulls[largest].len();
        if is_smaller {
            self.fulls.replace(largest, carrier);
        }
        is_smaller
    }
}

/// The kinds of full from an end: to a group or a region, and to a cell by a small or a larger carrier.
const TO_GROUP: usize = 0;
const TO_NEAR_CELL: usize = 1;
const TO_FAR_CELL: usize = 2;

/// The fulls of one kind from one end that the AND rule has been applied to.
#[derive(Default)]
struct Processed<B> {
    far_ends: Vec<u16>,
    /// Each carrier, with the far end's cell.
    cells: Vec<B>,
}

/// One colour's connections, and the scratch buffers to find them, which last from one graph to the next.
#[derive(Default)]
pub(crate) struct Connections<B> {
    /// The empty cells in their order, then the groups, then the regions that do not conduct.
    pub(super) ends: Vec<End<B>>,
    /// Each wanted region's end.
    terminals: Vec<(usize, usize)>,
    /// By end, then by kind.
    processed: Vec<[Processed<B>; 3]>,
    /// One more than each pair's place in `pairs`, or 0.
    slots: Vec<u32>,
    pairs: Vec<Pair<B>>,
    /// Fulls to process, by the size of their carrier. The small ones go first, so that little is
    /// built on one that a later one makes needless.
    queue: Vec<Vec<(u16, u16, B)>>,
    /// When to make do with what has been found.
    pub(super) deadline: Deadline,
}

impl<B: Bits> Connections<B> {
    /// Finds the connections of `colour`, and stops early once they make sure of its goal.
    pub(super) fn find(&mut self, layout: &Layout<B>, graph: &Graph<B>, colour: Colour) {
        self.initialise(layout, graph, colour);
        let goal = match self.terminals[..] {
            [(_, one), (_, other)] if layout.goals[colour.index()].ways.len() == 1 => {
                Some((one, other))
            }
            _ => None,
        };
        dispatch!(_simd => self.process_queue(goal));
    }

    /// It and all that it calls are inlined into a `dispatch!`, for vectors and a population count.
    #[inline(always)]
    fn process_queue(&mut self, goal: Option<(usize, usize)>) {
        let mut processed: usize = 0;
        for size in 0..self.queue.len() {
            while let Some((one, other, carrier)) = self.queue[size].pop() {
                self.process(one.into(), other.into(), carrier);
                processed += 1;
                if processed.is_multiple_of(FULLS_PER_CHECK) && self.deadline.has_passed() {
                    return;
                }
            }
            if goal.is_some_and(|(one, other)| !self.pair(one, other).fulls().is_empty()) {
                return;
            }
        }
    }

    fn initialise(&mut self, layout: &Layout<B>, graph: &Graph<B>, colour: Colour) {
        let (goal, empty) = (&layout.goals[colour.index()], graph.empty);
        let mut end_of = [0; 128];
        self.ends.clear();
        self.terminals.clear();
        self.queue.resize_with(B::WIDTH + 1, Vec::new);
        self.queue.iter_mut().for_each(Vec::clear);
        // The regions of each end, for the terminals that come last.
        let mut regions: Vec<RegionSet> = Vec::with_capacity(2 * B::WIDTH);
        for place in empty.places() {
            end_of[place] = self.ends.len();
            let earlier =
                (layout.neighbours[place] & empty).places().take_while(|&near| near < place);
            self.queue[0]
                .extend(earlier.map(|near| (end_of[near] as u16, end_of[place] as u16, B::NONE)));
            self.ends.push(End { cell: B::one(place), conducts: true });
            regions.push(graph.reach[place][colour.index()].regions);
        }
        for reach in
            graph.groups.iter().filter(|group| group.colour == colour).map(|group| group.reach)
        {
            let end = self.ends.len();
            self.queue[0].extend(
                (reach.cells & empty)
                    .places()
                    .map(|near| (end_of[near] as u16, end as u16, B::NONE)),
            );
            self.terminals.extend(
                (reach.regions & goal.conducting & goal.wanted).iter().map(|region| (region, end)),
            );
            self.ends.push(End { cell: B::NONE, conducts: true });
            regions.push(reach.regions);
        }
        for region in goal.wanted.iter().filter(|&region| !goal.conducting.contains(region)) {
            let end = self.ends.len();
            let touching = (0..regions.len()).filter(|&near| regions[near].contains(region));
            self.queue[0].extend(touching.map(|near| (near as u16, end as u16, B::NONE)));
            self.terminals.push((region, end));
            self.ends.push(End { cell: B::NONE, conducts: false });
        }
        let count = self.ends.len();
        self.processed.resize_with(count.max(self.processed.len()), Default::default);
        for processed in self.processed.as_flattened_mut() {
            processed.far_ends.clear();
            processed.cells.clear();
        }
        self.slots.clear();
        self.slots.resize(count * count, 0);
        self.pairs.clear();
        self.pairs.push(Pair::NEW);
        for index in 0..self.queue[0].len() {
            let (one, other, carrier) = self.queue[0][index];
            let slot = self.slot(one.into(), other.into());
            self.pairs[slot].add_full(carrier);
        }
    }

    /// The end of a wanted region, unless it has been cut off.
    pub(super) fn terminal(&self, region: usize) -> Option<usize> {
        self.terminals.iter().find(|&&(known, _)| known == region).map(|&(_, end)| end)
    }

    /// The far end of each full from an end.
    pub(super) fn connected_to(&self, end: usize) -> impl Iterator<Item = usize> {
        self.processed[end].iter().flat_map(|kind| &kind.far_ends).map(|&far| far.into())
    }

    #[inline]
    pub(super) fn pair(&self, one: usize, other: usize) -> &Pair<B> {
        &self.pairs[self.slots[one * self.ends.len() + other] as usize]
    }

    #[inline(always)]
    fn slot(&mut self, one: usize, other: usize) -> usize {
        let count = self.ends.len();
        if self.slots[one * count + other] == 0 {
            self.slots[one * count + other] = self.pairs.len() as u32;
            self.slots[other * count + one] = self.pairs.len() as u32;
            self.pairs.push(Pair::NEW);
        }
        self.slots[one * count + other] as usize
    }

    #[inline(always)]
    fn add_full(&mut self, one: usize, other: usize, carrier: B) {
        let slot = self.slot(one, other);
        if self.pairs[slot].add_full(carrier) {
            self.queue[carrier.len()].push((one as u16, other as u16, carrier));
        }
    }

    #[inline(always)]
    fn process(&mut self, one: usize, other: usize, carrier: B) {
        if !self.pair(one, other).fulls().contains(&carrier) {
            return;
        }
        let is_small = carrier.len() <= MAX_CELL_TO_CELL_CARRIER;
        for (middle, end) in [(one, other), (other, one)] {
            let cell = self.ends[end].cell;
            let kind = match (cell.is_empty(), is_small) {
                (true, _) => TO_GROUP,
                (false, true) => TO_NEAR_CELL,
                (false, false) => TO_FAR_CELL,
            };
            if self.ends[middle].conducts {
                // Between two cells only small carriers are kept, so most pairs need no look.
                for partners in 0..=TO_FAR_CELL - kind {
                    self.and_rule(middle, partners, end, carrier);
                }
            }
            let processed = &mut self.processed[middle][kind];
            processed.far_ends.push(end as u16);
            processed.cells.push(carrier | cell);
        }
    }

    /// Joins a new full from `end` to `middle` with each older full of one kind from `middle`.
    #[inline(always)]
    fn and_rule(&mut self, middle: usize, kind: usize, end: usize, carrier: B) {
        let (key, cell) = (self.ends[middle].cell, self.ends[end].cell);
        let is_cell_to_cell = !cell.is_empty() && kind != TO_GROUP;
        let older = std::mem::take(&mut self.processed[middle][kind]);
        for (cells, far_ends) in older.cells.chunks(64).zip(older.far_ends.chunks(64)) {
            // A branch for each would be mispredicted half the time.
            let mut apart: u64 = 0;
            for (index, cells) in cells.iter().enumerate() {
                apart |= u64::from(!cells.meets(carrier | cell)) << index;
            }
            for index in apart.places() {
                let far = usize::from(far_ends[index]);
                let joined = carrier | cells[index] & !self.ends[far].cell | key;
                if far == end
                    || is_cell_to_cell
                        && joined.len() + usize::from(!key.is_empty()) > MAX_CELL_TO_CELL_CARRIER
                    || self.pair(end, far).has_full_within(joined)
                {
                    continue;
                }
                if key.is_empty() {
                    self.add_full(end, far, joined);
                } else {
                    self.add_semi(end, far, joined);
                }
            }
        }
        self.processed[middle][kind] = older;
    }

    #[inline(always)]
    fn add_semi(&mut self, one: usize, other: usize, carrier: B) {
        let slot = self.slot(one, other);
        let pair = &mut self.pairs[slot];
        if pair.semis.any_within(carrier) {
            return;
        }
        pair.semis.drop_supersets_of(carrier);
        let narrows = !pair.common.is_within(carrier);
        pair.common &= carrier;
        if pair.common.is_empty() {
            or_rule(pair, carrier, |full| {
                self.queue[full.len()].push((one as u16, other as u16, full));
            });
        }
        if !pair.semis.push(carrier) && narrows {
            pair.semis.replace(MAX_SEMIS - 1, carrier);
        }
    }
}

/// Adds older semis until no cell is `common` to all. Some one of them must lack the lowest.
#[inline(always)]
fn or_rule<B: Bits>(pair: &mut Pair<B>, newest: B, mut found: impl FnMut(B)) {
    // The recursion is on a stack of its own, so that all of it has the caller's instruction set.
    let mut stack = [(newest, newest, 0); MAX_OR_OPERANDS - 1];
    stack[0].2 = pair.semis.apart_from(B::one(newest.lowest()));
    let mut depth = 0;
    loop {
        let (common, union, untried) = &mut stack[depth];
        if *untried == 0 {
            let Some(above) = depth.checked_sub(1) else { return };
            depth = above;
            continue;
        }
        let semi = pair.semis[untried.lowest()];
        *untried = untried.without_lowest();
        let (common, union) = (*common & semi, *union | semi);
        if pair.has_full_within(union) {
            continue;
        }
        if !common.is_empty() {
            depth += 1;
            let is_last = depth + 1 == stack.len();
            let lacked = if is_last { common } else { B::one(common.lowest()) };
            stack[depth] = (common, union, pair.semis.apart_from(lacked));
        } else if pair.add_full(union) {
            found(union);
        }
    }
}
