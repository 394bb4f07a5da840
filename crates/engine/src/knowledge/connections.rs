//! Virtual connections, by Anshelevich's H-search.
//!
//! A **link** between two ends holds even if the opponent moves first, and a **half link** holds if
//! its owner does. Each needs only the empty cells of its **carrier**. From touching ends:
//!
//! - Two links that share an end and no other cell make a link if that end is a group: answer in
//!   whichever carrier the opponent plays in. If it is an empty cell they make a half link: take it.
//! - Half links with no cell common to all make a link: whatever the opponent takes leaves one whole.
//!
//! The lists are cut short for speed, which loses connections and never invents one.

use std::time::Instant;

use hexkin_core::{Colour, RegionSet};

use super::{Bits, Graph, Layout};

const MOST_LINKS: usize = 8;
const MOST_HALVES: usize = 20;
/// How many half links may go into one link.
const MOST_UNITED: usize = 4;
/// The largest carrier between two empty cells. Such links are most of all, and the least use.
const WIDEST_LOOSE: usize = 2;
const LINKS_PER_CHECK: usize = 32;

#[derive(Clone, Copy)]
pub(super) struct End<B> {
    /// The cell, if the end is an empty one.
    pub(super) cell: B,
    /// A region that does not conduct can end a link, and never pass one on.
    pub(super) conducts: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Pair<B> {
    links: [B; MOST_LINKS],
    halves: [B; MOST_HALVES],
    /// The cells common to all its half links.
    common: B,
    link_count: u8,
    half_count: u8,
}

impl<B: Bits> Pair<B> {
    const NEW: Pair<B> = Pair {
        links: [B::NONE; _],
        halves: [B::NONE; _],
        common: B::NONE,
        link_count: 0,
        half_count: 0,
    };

    #[inline]
    pub(super) fn links(&self) -> &[B] {
        &self.links[..usize::from(self.link_count)]
    }

    #[inline]
    pub(super) fn halves(&self) -> &[B] {
        &self.halves[..usize::from(self.half_count)]
    }

    #[inline]
    fn has_link_within(&self, cells: B) -> bool {
        self.links().iter().any(|link| link.is_within(cells))
    }

    /// Adds a link that holds no other, unless there are enough smaller ones.
    fn add_link(&mut self, carrier: B) -> bool {
        let mut kept = 0;
        for index in 0..usize::from(self.link_count) {
            self.links[kept] = self.links[index];
            kept += usize::from(!carrier.is_within(self.links[index]));
        }
        self.link_count = (kept + 1).min(MOST_LINKS) as u8;
        let largest = || {
            (0..kept)
                .max_by_key(|&index| self.links[index].len())
                .filter(|&index| self.links[index].len() > carrier.len())
        };
        let place = if kept < MOST_LINKS { Some(kept) } else { largest() };
        place.map(|place| self.links[place] = carrier).is_some()
    }
}

/// One colour's connections, and the room to find them in, which lasts from one graph to the next.
#[derive(Default)]
pub(crate) struct Connections<B> {
    /// The empty cells in their order, then the groups, then the regions that do not conduct.
    pub(super) ends: Vec<End<B>>,
    /// Each wanted region's end.
    terminals: Vec<(usize, usize)>,
    /// For each end, the far ends of its links, and their carriers with the far end's cell.
    far_ends: Vec<Vec<u16>>,
    far_cells: Vec<Vec<B>>,
    /// One more than each pair's place in `pairs`, or 0.
    slots: Vec<u32>,
    pairs: Vec<Pair<B>>,
    /// Links to take up, by the size of their carrier. The small ones go first, so that little is
    /// built on one that a later one makes needless.
    waiting: Vec<Vec<(u16, u16, B)>>,
    /// When to make do with what has been found.
    pub(super) deadline: Option<Instant>,
}

impl<B: Bits> Connections<B> {
    /// Finds the connections of `colour`, and stops early once they make sure of its goal.
    pub(super) fn find(&mut self, layout: &Layout<B>, graph: &Graph<B>, colour: Colour) {
        self.lay_out(layout, graph, colour);
        let goal = match self.terminals[..] {
            [(_, one), (_, other)] if layout.aims[colour.index()].ways.len() == 1 => {
                Some((one, other))
            }
            _ => None,
        };
        let mut taken: usize = 0;
        for size in 0..self.waiting.len() {
            while let Some((one, other, carrier)) = self.waiting[size].pop() {
                self.take_up(one.into(), other.into(), carrier);
                taken += 1;
                if taken.is_multiple_of(LINKS_PER_CHECK)
                    && self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
                {
                    return;
                }
            }
            if goal.is_some_and(|(one, other)| !self.pair(one, other).links().is_empty()) {
                return;
            }
        }
    }

    fn lay_out(&mut self, layout: &Layout<B>, graph: &Graph<B>, colour: Colour) {
        let (aim, empty) = (&layout.aims[colour.index()], graph.empty);
        let mut end_of = [0; 128];
        self.ends.clear();
        self.terminals.clear();
        self.waiting.resize_with(B::WIDTH + 1, Vec::new);
        self.waiting.iter_mut().for_each(Vec::clear);
        // The regions of each end, for the terminals that come last.
        let mut regions: Vec<RegionSet> = Vec::with_capacity(2 * B::WIDTH);
        for place in empty.places() {
            end_of[place] = self.ends.len();
            let earlier =
                (layout.neighbours[place] & empty).places().take_while(|&near| near < place);
            self.waiting[0]
                .extend(earlier.map(|near| (end_of[near] as u16, end_of[place] as u16, B::NONE)));
            self.ends.push(End { cell: B::one(place), conducts: true });
            regions.push(graph.reach[place][colour.index()].regions);
        }
        for reach in
            graph.groups.iter().filter(|group| group.colour == colour).map(|group| group.reach)
        {
            let end = self.ends.len();
            self.waiting[0].extend(
                (reach.cells & empty)
                    .places()
                    .map(|near| (end_of[near] as u16, end as u16, B::NONE)),
            );
            self.terminals.extend(
                (reach.regions & aim.conducting & aim.wanted).iter().map(|region| (region, end)),
            );
            self.ends.push(End { cell: B::NONE, conducts: true });
            regions.push(reach.regions);
        }
        for region in aim.wanted.iter().filter(|&region| !aim.conducting.contains(region)) {
            let end = self.ends.len();
            let touching = (0..regions.len()).filter(|&near| regions[near].contains(region));
            self.waiting[0].extend(touching.map(|near| (near as u16, end as u16, B::NONE)));
            self.terminals.push((region, end));
            self.ends.push(End { cell: B::NONE, conducts: false });
        }
        let count = self.ends.len();
        self.far_ends.resize_with(count.max(self.far_ends.len()), Vec::new);
        self.far_cells.resize_with(self.far_ends.len(), Vec::new);
        self.far_ends.iter_mut().for_each(Vec::clear);
        self.far_cells.iter_mut().for_each(Vec::clear);
        self.slots.clear();
        self.slots.resize(count * count, 0);
        self.pairs.clear();
        self.pairs.push(Pair::NEW);
        for index in 0..self.waiting[0].len() {
            let (one, other, carrier) = self.waiting[0][index];
            let slot = self.slot(one.into(), other.into());
            self.pairs[slot].add_link(carrier);
        }
    }

    /// The end of a wanted region, unless it has been cut off.
    pub(super) fn terminal(&self, region: usize) -> Option<usize> {
        self.terminals.iter().find(|&&(known, _)| known == region).map(|&(_, end)| end)
    }

    /// The far end of each link from an end.
    pub(super) fn linked_to(&self, end: usize) -> &[u16] {
        &self.far_ends[end]
    }

    #[inline]
    pub(super) fn pair(&self, one: usize, other: usize) -> &Pair<B> {
        &self.pairs[self.slots[one * self.ends.len() + other] as usize]
    }

    #[inline]
    fn slot(&mut self, one: usize, other: usize) -> usize {
        let count = self.ends.len();
        if self.slots[one * count + other] == 0 {
            self.slots[one * count + other] = self.pairs.len() as u32;
            self.slots[other * count + one] = self.pairs.len() as u32;
            self.pairs.push(Pair { common: !B::NONE, ..Pair::NEW });
        }
        self.slots[one * count + other] as usize
    }

    fn add_link(&mut self, one: usize, other: usize, carrier: B) {
        let slot = self.slot(one, other);
        if self.pairs[slot].add_link(carrier) {
            self.waiting[carrier.len()].push((one as u16, other as u16, carrier));
        }
    }

    fn take_up(&mut self, one: usize, other: usize, carrier: B) {
        if !self.pair(one, other).links().contains(&carrier) {
            return;
        }
        for (middle, end) in [(one, other), (other, one)] {
            let used = carrier | self.ends[end].cell;
            if self.ends[middle].conducts {
                self.extend_through(middle, end, carrier, used);
            }
            self.far_ends[middle].push(end as u16);
            self.far_cells[middle].push(used);
        }
    }

    /// Joins a new link from `end` to `middle` with each older link from `middle`.
    #[inline]
    fn extend_through(&mut self, middle: usize, end: usize, carrier: B, used: B) {
        let (key, is_cell) = (self.ends[middle].cell, !self.ends[end].cell.is_empty());
        for index in 0..self.far_cells[middle].len() {
            let cells = self.far_cells[middle][index];
            if cells.meets(used) {
                continue;
            }
            let far = usize::from(self.far_ends[middle][index]);
            let far_cell = self.ends[far].cell;
            let joined = carrier | cells & !far_cell | key;
            let is_loose = is_cell && !far_cell.is_empty();
            if far == end
                || is_loose && joined.len() + usize::from(!key.is_empty()) > WIDEST_LOOSE
                || self.pair(end, far).has_link_within(joined)
            {
                continue;
            }
            if key.is_empty() {
                self.add_link(end, far, joined);
            } else {
                self.add_half(end, far, joined);
            }
        }
    }

    fn add_half(&mut self, one: usize, other: usize, carrier: B) {
        let slot = self.slot(one, other);
        let pair = &mut self.pairs[slot];
        if pair.halves().iter().any(|half| half.is_within(carrier)) {
            return;
        }
        let mut kept = 0;
        for index in 0..usize::from(pair.half_count) {
            pair.halves[kept] = pair.halves[index];
            kept += usize::from(!carrier.is_within(pair.halves[index]));
        }
        pair.half_count = kept as u8;
        let narrows = !pair.common.is_within(carrier);
        pair.common &= carrier;
        if pair.common.is_empty() {
            unite(pair, carrier, carrier, MOST_UNITED - 1, &mut |link| {
                self.waiting[link.len()].push((one as u16, other as u16, link));
            });
        }
        if kept < MOST_HALVES {
            pair.halves[kept] = carrier;
            pair.half_count += 1;
        } else if narrows {
            pair.halves[kept - 1] = carrier;
        }
    }
}

/// Adds older half links until no cell is `common` to all. Some one of them must lack the lowest.
fn unite<B: Bits>(pair: &mut Pair<B>, common: B, union: B, room: usize, found: &mut impl FnMut(B)) {
    let lowest = common & !common.without_lowest();
    for index in 0..usize::from(pair.half_count) {
        let half = pair.halves[index];
        let (common, union) = (common & half, union | half);
        if half.meets(lowest) || !common.is_empty() && room == 1 || pair.has_link_within(union) {
            continue;
        }
        if !common.is_empty() {
            unite(pair, common, union, room - 1, found);
        } else if pair.add_link(union) {
            found(union);
        }
    }
}
