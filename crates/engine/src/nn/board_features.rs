//! The part of the input features that depends on the rules alone.

use std::sync::{Arc, OnceLock};

use hexkin_core::{Board, Cell, Colour, RegionSet, Rules, Shape, WinCondition};

use super::joins::{Join, JoinTree};
use super::neighbourhood::Neighbourhood;
use super::planes::{LANES, Vector};
use super::random_play::{self, Statistics};
use crate::knowledge::bridges::{FarEnd, ends_carried_by};

/// Distances are kept to so many regions for each colour. Any others are not seen.
pub(super) const REGIONS_EACH: usize = 16;
/// How many kinds of goal are told apart, such as a fork and a bridge.
pub(super) const KINDS: usize = 2;

#[derive(Default)]
pub(super) struct Side {
    /// The regions that its goals name. A region's place here is its lane.
    pub(super) regions: Vec<usize>,
    pub(super) wanted: RegionSet,
    /// The regions that join what touches them, as a group does.
    pub(super) conducting: RegionSet,
    /// Its goals, with those of one form together.
    pub(super) kinds: Vec<Vec<Join>>,
    pub(super) winning_joins: Option<JoinTree>,
    pub(super) losing_joins: Option<JoinTree>,
    /// Whether it has no other goals than joins, so that only a stone that joins something can decide.
    pub(super) has_only_joins: bool,
}

pub(super) struct BoardFeatures {
    /// Each region that conducts, with the colour for which it does.
    pub(super) islands: Vec<(Colour, Vec<Cell>)>,
    pub(super) neighbourhood: Neighbourhood,
    /// For each colour to move, an input plane that says on which line each cell lies, counted from
    /// the mover's regions and from the opponent's. Edge templates depend on that.
    pub(super) lines: [Vec<Vector>; 2],
    /// By colour.
    pub(super) sides: [Side; 2],
    /// Each bridge's two ends, and its two carriers.
    pub(super) spans: Vec<[Cell; 4]>,
    /// Each bridge to a region: its near end, its two carriers, and the region.
    pub(super) region_spans: Vec<([Cell; 3], usize)>,
    statistics: OnceLock<Statistics>,
}

impl Side {
    fn of(rules: &Rules, colour: Colour) -> Side {
        let (wanted, all) = (rules.goal_regions(colour), rules.board().regions());
        let regions: Vec<usize> = wanted.iter().take(REGIONS_EACH).collect();
        let join_of = |named: RegionSet, count: usize| {
            let lanes = (0..regions.len()).filter(|&lane| named.contains(regions[lane]));
            let lanes = lanes.map(|lane| REGIONS_EACH * colour.index() + lane).collect();
            Join { lanes, count, named: named.len() }
        };
        let shapes = [rules.winning_goal(colour), rules.losing_goal(colour)]
            .map(|goal| Some(goal?.describe().shape));
        let trees = shapes.each_ref().map(|shape| JoinTree::of(shape.as_ref()?, &join_of));
        let kinds = trees.iter().flatten().flat_map(JoinTree::kinds).take(KINDS).collect();
        let [winning_joins, losing_joins] = trees;
        // Two regions that are all there is to join may as well conduct.
        let conducts = |&region: &usize| {
            all[region].conducts() == Some(colour) || wanted.len() == 2 && wanted.contains(region)
        };
        Side {
            regions,
            wanted,
            conducting: (0..all.len()).filter(conducts).collect(),
            kinds,
            winning_joins,
            losing_joins,
            has_only_joins: shapes.iter().flatten().all(Shape::is_of_regions),
        }
    }
}

/// The steps from a region to each cell of the empty board, breadth first.
fn steps_from(board: &Board, region: usize) -> Vec<u8> {
    let (mut steps, mut frontier) =
        (vec![u8::MAX; board.cell_count()], board.regions()[region].cells().to_vec());
    for step in 0..u8::MAX {
        frontier.retain(|cell| {
            let is_new = steps[cell.index()] == u8::MAX;
            if is_new {
                steps[cell.index()] = step;
            }
            is_new
        });
        if frontier.is_empty() {
            break;
        }
        frontier = frontier.iter().flat_map(|&cell| board.neighbours(cell)).copied().collect();
    }
    steps
}

/// Half a plane for each cell: the second to seventh line one-hot, and then the steps from the nearest
/// region and from the next nearest.
fn lines_of(board: &Board, side: &Side) -> Vec<[f32; LANES / 2]> {
    let mut nearest = vec![[u8::MAX; 2]; board.cell_count()];
    for &region in &side.regions {
        for ([first, second], steps) in nearest.iter_mut().zip(steps_from(board, region)) {
            (*first, *second) = (steps.min(*first), steps.max(*first).min(*second));
        }
    }
    let features = |[first, second]: [u8; 2]| {
        std::array::from_fn(|lane| match lane {
            6 => f32::from(first.min(12)) / 6.0,
            7 => f32::from(second.min(24)) / 12.0,
            _ => f32::from(usize::from(first) == lane + 1),
        })
    };
    nearest.into_iter().map(features).collect()
}

impl BoardFeatures {
    /// They are worked out once for rules and their clones, since that may take many random games.
    pub(super) fn of(rules: &Rules) -> Arc<BoardFeatures> {
        rules.derived(|| BoardFeatures::new(rules))
    }

    pub(super) fn statistics(&self, rules: &Rules) -> Statistics {
        *self.statistics.get_or_init(|| random_play::statistics(rules))
    }

    fn new(rules: &Rules) -> BoardFeatures {
        let (board, sides) = (rules.board(), Colour::BOTH.map(|colour| Side::of(rules, colour)));
        let halves = sides.each_ref().map(|side| lines_of(board, side));
        let lines = [0, 1].map(|mover| {
            let plane = |cell: Cell| {
                std::array::from_fn(|lane| halves[mover ^ (lane / 8)][cell.index()][lane % 8])
            };
            board.cells().map(plane).collect()
        });
        let needed = sides[0].wanted | sides[1].wanted;
        let mut board_features = BoardFeatures {
            islands: board
                .regions()
                .iter()
                .filter_map(|region| Some((region.conducts()?, region.cells().to_vec())))
                .collect(),
            neighbourhood: Neighbourhood::of(board, &random_play::influences(rules)),
            lines,
            sides,
            spans: Vec::new(),
            region_spans: Vec::new(),
            statistics: OnceLock::new(),
        };
        if rules.only_links_join() {
            return board_features;
        }
        for cell in board.cells() {
            for &near in board.neighbours(cell).iter().filter(|&&near| near > cell) {
                match ends_carried_by(board, needed, cell, near) {
                    Some((end, FarEnd::Cell(far))) => {
                        board_features.spans.push([end, far, cell, near])
                    }
                    Some((end, FarEnd::Region(region))) => {
                        board_features.region_spans.push(([end, cell, near], region))
                    }
                    None => {}
                }
            }
        }
        board_features
    }

    /// The lane of a region's distances for a colour, if it has one.
    pub(super) fn lane(&self, colour: Colour, region: usize) -> Option<usize> {
        let place = self.sides[colour.index()].regions.iter().position(|&known| known == region)?;
        Some(REGIONS_EACH * colour.index() + place)
    }
}
