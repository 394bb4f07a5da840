//! How many stones each colour needs to reach its regions from each cell, and its goals through it.
//!
//! A cell has a row of distances, one lane for each colour and region, so all are relaxed at once.

use fearless_simd::prelude::*;
use fearless_simd::{Simd, u8x32};
use hexkin_core::{Cell, Colour, Position, Stone};

use super::BoardFeatures;
use super::board_features::REGIONS_EACH;
use super::joins::Join;
use super::neighbourhood::Neighbourhood;
use super::open_links::OpenLinks;
use super::planes::Planes;
use crate::simd::dispatch;

pub(super) const FAR: u8 = u8::MAX;
/// A way that winds to and fro more often than this is measured too long, which does no harm.
const MAX_SWEEPS: usize = 6;

/// 1 for no distance, and towards 0 for a long one, as a table.
const fn closeness(half: f32) -> [f32; 256] {
    let (mut table, mut distance) = ([0.0; 256], 0);
    while distance < FAR as usize {
        table[distance] = half / (half + distance as f32);
        distance += 1;
    }
    table
}

pub(super) static NEAR: [f32; 256] = closeness(1.0);
pub(super) static WITHIN_REACH: [f32; 256] = closeness(4.0);

type Row = [u8; 2 * REGIONS_EACH];

#[inline(always)]
fn load<S: Simd>(simd: S, row: &Row) -> u8x32<S> {
    u8x32::from_slice(simd, row)
}

#[inline(always)]
fn least(mut one: Row, other: &Row) -> Row {
    for (one, other) in one.iter_mut().zip(other) {
        *one = (*one).min(*other);
    }
    one
}

#[inline(always)]
fn plus(mut one: Row, other: &Row) -> Row {
    for (one, other) in one.iter_mut().zip(other) {
        *one = one.saturating_add(*other);
    }
    one
}

/// For one kind of goal, a number for each cell.
#[derive(Default)]
pub(super) struct Reach {
    /// The stones that the goal needs if it runs through the cell.
    pub(super) cost: Vec<u8>,
    /// The stones between the cell and the nearest of the goal's regions.
    pub(super) nearest: Vec<u8>,
    /// The same for the next nearest.
    pub(super) second: Vec<u8>,
    /// Scratch for the distances to the regions of one goal, in order.
    sorted: Vec<u8>,
    carried: Vec<u8>,
}

#[derive(Default)]
pub(super) struct Distances {
    /// What it costs to hold each cell.
    tolls: Vec<Row>,
    /// The distances without the cell's own toll, and with it.
    arms: Vec<Row>,
    totals: Vec<Row>,
}

impl Distances {
    /// Measures from cell to touching cell, or else along these links.
    pub(super) fn measure(
        &mut self,
        board_features: &BoardFeatures,
        position: &Position,
        links: Option<&OpenLinks>,
    ) {
        let board = position.board();
        // Only a turn of its own could ever win a neutral stone back.
        let neutral = if position.rules().is_one_stone() { FAR } else { 2 };
        let tolls = [[0, FAR], [FAR, 0], [neutral; 2], [1; 2]]
            .map(|tolls| -> Row { std::array::from_fn(|lane| tolls[lane / REGIONS_EACH]) });
        self.tolls.clear();
        self.tolls.extend(
            board
                .cells()
                .map(|cell| tolls[position.stone(cell).map_or(3, |stone: Stone| stone as usize)]),
        );
        self.arms.clear();
        self.arms.resize(board.cell_count(), [FAR; _]);
        for (colour, side) in board_features.sides.iter().enumerate() {
            for (lane, &region) in side.regions.iter().enumerate() {
                board.regions()[region]
                    .cells()
                    .iter()
                    .for_each(|cell| self.arms[cell.index()][REGIONS_EACH * colour + lane] = 0);
            }
        }
        self.totals.clear();
        // With a row for a missing neighbour.
        self.totals.resize(usize::from(Planes::zero_row(board.cell_count())) + 1, [FAR; _]);
        match links {
            Some(links) => self.relax_along(board_features, links),
            None => self.relax(board_features, &[]),
        }
    }

    /// As [`Distances::relax`], but each colour has a graph of its own.
    #[inline(never)]
    fn relax_along(&mut self, board_features: &BoardFeatures, links: &OpenLinks) {
        let count = self.arms.len();
        for sweep in 0..MAX_SWEEPS {
            let mut has_changed = false;
            for index in 0..count {
                let cell = if sweep % 2 == 0 { index } else { count - 1 - index };
                let mut arm = self.arms[cell];
                for colour in Colour::BOTH {
                    let partners = links.partners(colour, Cell::new(cell)).iter();
                    let best =
                        partners.fold(arm, |best, far| least(best, &self.totals[far.index()]));
                    let lanes = REGIONS_EACH * colour.index()..REGIONS_EACH * (colour.index() + 1);
                    arm[lanes.clone()].copy_from_slice(&best[lanes]);
                }
                let total = plus(arm, &self.tolls[cell]);
                has_changed |= total != self.totals[cell];
                (self.arms[cell], self.totals[cell]) = (arm, total);
            }
            if !(has_changed | self.cross_islands(board_features)) {
                return;
            }
        }
    }

    /// Shortens the distances by taking every open bridge as a link.
    pub(super) fn cross_bridges(
        &mut self,
        board_features: &BoardFeatures,
        position: &Position,
        bridges: &[[Cell; 2]],
    ) {
        for &([end, one, other], region) in &board_features.region_spans {
            if position.stone(one).is_none() && position.stone(other).is_none() {
                Colour::BOTH
                    .into_iter()
                    .filter_map(|colour| board_features.lane(colour, region))
                    .for_each(|lane| self.arms[end.index()][lane] = 0);
            }
        }
        self.relax(board_features, bridges);
    }

    /// Bellman-Ford, in sweeps to and fro.
    fn relax(&mut self, board_features: &BoardFeatures, bridges: &[[Cell; 2]]) {
        dispatch!(simd => self.sweep(simd, board_features, bridges));
    }

    #[inline(always)]
    fn sweep<S: Simd>(&mut self, simd: S, board_features: &BoardFeatures, bridges: &[[Cell; 2]]) {
        let (neighbourhood, count) = (&board_features.neighbourhood, self.arms.len());
        for sweep in 0..MAX_SWEEPS {
            let is_forward = sweep % 2 == 0;
            let (arms, totals, tolls) =
                (&mut self.arms[..count], &mut self.totals[..], &self.tolls[..count]);
            for index in 0..bridges.len() {
                let [one, other] =
                    bridges[if is_forward { index } else { bridges.len() - 1 - index }];
                // With the sweep, so that one pass carries a distance the whole way.
                let (low, high) = (one.index().min(other.index()), one.index().max(other.index()));
                let (from, to) = if is_forward { (low, high) } else { (high, low) };
                let arm = load(simd, &arms[to]).min(load(simd, &totals[from]));
                (arms[to], totals[to]) =
                    (arm.to_array(), arm.saturating_add(load(simd, &tolls[to])).to_array());
            }
            let mut changes = u8x32::splat(simd, 0);
            for index in 0..count {
                let cell = if is_forward { index } else { count - 1 - index };
                let around = &neighbourhood.neighbours[cell * neighbourhood.degree..]
                    [..neighbourhood.degree];
                let mut arm = load(simd, &arms[cell]);
                for six in around.as_chunks::<{ Neighbourhood::CHUNK }>().0 {
                    // As a tree, since each cell waits for the one before it.
                    let mut pairs = [arm; 3];
                    for (pair, &[one, other]) in pairs.iter_mut().zip(six.as_chunks().0) {
                        *pair = load(simd, &totals[usize::from(one)])
                            .min(load(simd, &totals[usize::from(other)]));
                    }
                    arm = arm.min(pairs[0]).min(pairs[1].min(pairs[2]));
                }
                let total = arm.saturating_add(load(simd, &tolls[cell]));
                changes |= total ^ load(simd, &totals[cell]);
                (arms[cell], totals[cell]) = (arm.to_array(), total.to_array());
            }
            let has_changed = self.cross_islands(board_features) || changes.reduce_max() > 0;
            if !has_changed && sweep > 0 {
                return;
            }
        }
    }

    /// Tells whether any way got shorter.
    fn cross_islands(&mut self, board_features: &BoardFeatures) -> bool {
        let mut has_changed = false;
        for (owner, island) in &board_features.islands {
            let mut best =
                island.iter().fold([FAR; _], |best, cell| least(best, &self.totals[cell.index()]));
            best[REGIONS_EACH * owner.other().index()..][..REGIONS_EACH].fill(FAR);
            for cell in island {
                let arm = least(best, &self.arms[cell.index()]);
                has_changed |= std::mem::replace(&mut self.arms[cell.index()], arm) != arm;
            }
        }
        has_changed
    }

    /// The best of some goals for each cell. A goal's cost is the sum of its arms, though they may overlap.
    pub(super) fn reach(&self, joins: &[Join], colour: Colour, reach: &mut Reach) {
        let count = self.arms.len();
        for numbers in [&mut reach.cost, &mut reach.nearest, &mut reach.second] {
            numbers.clear();
            numbers.resize(count, FAR);
        }
        for join in joins {
            reach.sorted.clear();
            reach.sorted.resize(join.count * count, FAR);
            for &lane in &join.lanes {
                reach.carried.clear();
                reach.carried.extend(self.arms.iter().map(|arms| arms[lane % arms.len()]));
                for rank in reach.sorted.chunks_exact_mut(count) {
                    for (kept, carried) in rank.iter_mut().zip(&mut reach.carried) {
                        (*kept, *carried) = ((*kept).min(*carried), (*kept).max(*carried));
                    }
                }
            }
            reach.carried.clear();
            reach
                .carried
                .extend(self.tolls.iter().map(|tolls| tolls[REGIONS_EACH * colour.index()]));
            for rank in reach.sorted.chunks_exact(count) {
                reach
                    .carried
                    .iter_mut()
                    .zip(rank)
                    .for_each(|(sum, arm)| *sum = sum.saturating_add(*arm));
            }
            let (nearest, second) =
                (&reach.sorted[..count], &reach.sorted[(join.count - 1).min(1) * count..][..count]);
            for (best, found) in [
                (&mut reach.cost, &reach.carried[..]),
                (&mut reach.nearest, nearest),
                (&mut reach.second, second),
            ] {
                best.iter_mut().zip(found).for_each(|(best, found)| *best = (*best).min(*found));
            }
        }
    }
}
