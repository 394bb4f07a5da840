//! The input features of a position, all from the mover's side, and all derived from the graph and the
//! goals. Stored weights depend on them, so new ones go into new planes, and old ones never change.

use hexkin_core::{Cell, Colour, Outcome, Position, RegionSet, Rules, Stone};

use super::board_features::KINDS;
use super::distances::{Distances, FAR, NEAR, Reach, WITHIN_REACH};
use super::groups::Groups;
use super::hook_features::HookFeatures;
use super::open_links::OpenLinks;
use super::percolation::Percolation;
use super::planes::{LANES, Planes};
use super::rule_features::RuleFeatures;
use super::shape::{HOOKS_PLANE, INPUT_PLANES, PERCOLATION_PLANE, RULES_PLANE};
use super::{BoardFeatures, Shape};

const OF_CELL: usize = LANES;
/// A side's features are those below, then four for each kind of goal and way to measure it.
const OF_SIDE: usize = 8 + 2 * 4 * KINDS;
const LINES: usize = (OF_CELL + 2 * OF_SIDE) / LANES;
const LINEAR: usize = LINES + 1;
const DECIDES: usize = 0;
const ON_REGION: usize = 1;
const JOINS_GROUPS: usize = 2;
const GROUP_SIZE: usize = 3;
const CARRIES_BRIDGE: usize = 4;
const SAVES_BRIDGE: usize = 5;
const MAKES_BRIDGE: usize = 6;
const CUTS_BRIDGE: usize = 7;

pub(super) struct Features {
    pub(super) planes: Planes,
    cell_count: usize,
    /// The cells that hold a stone.
    pub(super) stones: Vec<usize>,
    /// The ends of each bridge whose carriers are both empty, and of each open link.
    pub(super) bridges: Vec<[Cell; 2]>,
    /// The mover's and the opponent's.
    pub(super) groups: [Groups; 2],
    /// Scratch for one side: each cell with each group that it is in or beside.
    members: Vec<(Cell, u16)>,
    /// The cells that may be picked, and then the actions.
    pub(super) steps: Vec<Cell>,
    /// For the mover and the opponent, the cells on which a stone of theirs would win.
    pub(super) wins: [Vec<Cell>; 2],
    links: Option<OpenLinks>,
    hooks: Option<HookFeatures>,
    of_rules: Option<RuleFeatures>,
    percolation: Option<Percolation>,
    distances: Distances,
    reach: Reach,
    /// Each group's number in `members`, by its index on the board. Regions come first.
    numbers: Vec<u16>,
    /// Scratch for one side.
    is_beside_stone: Vec<bool>,
}

impl Features {
    pub(super) fn new(rules: &Rules, shape: &Shape) -> Features {
        let cell_count = rules.board().cell_count();
        Features {
            cell_count,
            planes: Planes::zeros(shape.inputs.max(INPUT_PLANES), cell_count),
            stones: Vec::new(),
            bridges: Vec::new(),
            groups: Default::default(),
            members: Vec::new(),
            steps: Vec::new(),
            wins: Default::default(),
            links: OpenLinks::of(rules),
            hooks: shape.reads_hooks().then(|| HookFeatures::new(rules)),
            of_rules: shape.reads_rules().then(|| RuleFeatures::new(rules)),
            percolation: shape.reads_percolation().then(|| Percolation::of(rules)).flatten(),
            distances: Distances::default(),
            reach: Reach::default(),
            numbers: Vec::new(),
            is_beside_stone: vec![false; cell_count],
        }
    }

    pub(super) fn read(&mut self, board_features: &BoardFeatures, position: &Position) {
        let stride = self.planes.stride;
        self.planes[stride..LINES * stride].fill([0.0; LANES]);
        self.planes.plane_mut(LINEAR).fill([0.0; LANES]);
        self.read_cells(position);
        self.read_bridges(board_features, position);
        if let Some(links) = &mut self.links {
            links.read(position);
            self.bridges.extend(&links.pairs);
        }
        let colours = [position.to_move(), position.to_move().other()];
        for (side, colour) in colours.into_iter().enumerate() {
            self.read_groups(board_features, position, side, colour);
        }
        let by_links = self.links.as_ref().filter(|_| position.rules().only_links_join());
        let has_bridges = by_links.is_none();
        self.distances.measure(board_features, position, by_links);
        self.read_reach(board_features, colours, 0);
        if let Some(of_rules) = &mut self.of_rules {
            let plane = &mut self.planes.plane_mut(RULES_PLANE)[..self.cell_count];
            of_rules.read(board_features, position, &self.distances, plane);
        }
        if has_bridges {
            self.distances.cross_bridges(board_features, position, &self.bridges);
        }
        self.read_reach(board_features, colours, 1);
        let lines = &board_features.lines[position.to_move().index()];
        self.planes.plane_mut(LINES)[..self.cell_count].copy_from_slice(lines);
        if let Some(hooks) = &mut self.hooks {
            let plane = &mut self.planes.plane_mut(HOOKS_PLANE)[..self.cell_count];
            hooks.read(position, self.links.as_ref(), plane);
        }
        if let Some(percolation) = &mut self.percolation {
            let plane = &mut self.planes.plane_mut(PERCOLATION_PLANE)[..self.cell_count];
            percolation.read(board_features, position, plane);
        }
    }

    fn read_cells(&mut self, position: &Position) {
        let (board, own) = (position.board(), position.to_move().stone());
        let empty = position.empty_cells().len();
        let mut common = [0.0; LANES];
        common[8] = position.picked().len() as f32 / 2.0;
        common[11] = empty as f32 / self.cell_count as f32;
        // Who runs out of moves matters only where a stone can hurt.
        common[12] = f32::from(empty % 2 == 1 && !position.rules().more_stones_never_hurt());
        self.steps.clear();
        self.stones.clear();
        let plane = self.planes.plane_mut(0);
        for (cell, vector) in board.cells().zip(&mut *plane) {
            *vector = common;
            let content = match position.stone(cell) {
                None => 0,
                Some(Stone::Neutral) => 3,
                Some(stone) => 1 + usize::from(stone != own),
            };
            vector[content] = 1.0;
            if content > 0 {
                self.stones.push(cell.index());
            }
            if let Ok(step) = position.step(cell) {
                self.steps.push(cell);
                vector[4..7].copy_from_slice(
                    &[true, step.stone != Some(own), step.next.is_some()].map(f32::from),
                );
            }
            vector[9] = (6.0 - board.neighbours(cell).len().min(12) as f32) / 2.0;
            vector[10] = f32::from(!board.regions_at(cell).is_empty());
        }
        for &cell in position.picked().iter().filter(|&&step| !board.is_action(step)) {
            plane[cell.index()][7] = 1.0;
        }
        self.steps.extend(board.actions().filter(|&action| position.step(action).is_ok()));
    }

    fn read_bridges(&mut self, board_features: &BoardFeatures, position: &Position) {
        let (mover, planes) = (position.to_move(), &mut self.planes);
        let owner = |cell: Cell| position.stone(cell).and_then(Stone::colour);
        let is_empty = |cell: Cell| position.stone(cell).is_none();
        let mut note = |cell: Cell, colour: Colour, feature: usize| {
            let feature = OF_CELL + OF_SIDE * usize::from(colour != mover) + feature;
            planes.plane_mut(feature / LANES)[cell.index()][feature % LANES] = 1.0;
        };
        let mut note_span = |end: Cell, far_owner: Colour, carriers: [Cell; 2]| match (
            owner(end),
            carriers.map(is_empty),
        ) {
            (Some(colour), _) if colour != far_owner => {}
            (Some(colour), [true, true]) => {
                carriers.into_iter().for_each(|cell| note(cell, colour, CARRIES_BRIDGE))
            }
            (Some(colour), [first, second])
                if first != second && owner(carriers[usize::from(first)]) != Some(colour) =>
            {
                note(carriers[usize::from(second)], colour, SAVES_BRIDGE);
                note(carriers[usize::from(first)], colour, CUTS_BRIDGE);
            }
            (None, [true, true]) => note(end, far_owner, MAKES_BRIDGE),
            _ => {}
        };
        self.bridges.clear();
        for &[end, far, one, other] in &board_features.spans {
            if is_empty(one) && is_empty(other) {
                self.bridges.push([end, far]);
            }
            match (owner(end), owner(far)) {
                (_, Some(colour)) => note_span(end, colour, [one, other]),
                (Some(colour), None) => note_span(far, colour, [one, other]),
                (None, None) => {}
            }
        }
        for &([end, one, other], region) in &board_features.region_spans {
            let needs =
                |colour: &Colour| board_features.sides[colour.index()].wanted.contains(region);
            Colour::BOTH
                .into_iter()
                .filter(needs)
                .for_each(|colour| note_span(end, colour, [one, other]));
        }
    }

    fn read_groups(
        &mut self,
        board_features: &BoardFeatures,
        position: &Position,
        side: usize,
        colour: Colour,
    ) {
        const UNSEEN: u16 = u16::MAX;
        let (board, aim) = (position.board(), &board_features.sides[colour.index()]);
        let (numbers, members) = (&mut self.numbers, &mut self.members);
        numbers.clear();
        numbers.resize(2 * RegionSet::CAPACITY + self.cell_count + 1, UNSEEN);
        let mut count = 0;
        let mut fresh = || (count as u16, count += 1).0;
        // A group is one with the regions that it passes through.
        self.is_beside_stone.fill(false);
        for cell in self.stones.iter().map(|&cell| Cell::new(cell)) {
            let Some(group) = position.group(colour, cell) else { continue };
            board
                .neighbours(cell)
                .iter()
                .for_each(|near| self.is_beside_stone[near.index()] = true);
            if numbers[RegionSet::CAPACITY + group.index()] == UNSEEN {
                let passes = position.group_regions(group) & aim.conducting;
                let number = passes
                    .iter()
                    .map(|region| numbers[region])
                    .find(|&number| number != UNSEEN)
                    .unwrap_or_else(&mut fresh);
                passes.iter().for_each(|region| numbers[region] = number);
                numbers[RegionSet::CAPACITY + group.index()] = number;
            }
        }
        aim.conducting.iter().for_each(|region| {
            numbers[region] = if numbers[region] == UNSEEN { fresh() } else { numbers[region] }
        });

        let by_links = self.links.as_ref().filter(|_| position.rules().only_links_join());
        let skips_lone_cells = aim.has_only_joins && by_links.is_none();
        members.clear();
        self.wins[side].clear();
        let start = OF_CELL + OF_SIDE * side;
        for (cell, vector) in board.cells().zip(self.planes.plane_mut(start / LANES)) {
            let row = &mut vector.as_chunks_mut::<8>().0[start % LANES / 8];
            row[ON_REGION] = f32::from(u8::from(!(board.regions_at(cell) & aim.wanted).is_empty()));
            if let Some(group) = position.group(colour, cell) {
                members.push((cell, numbers[RegionSet::CAPACITY + group.index()]));
                row[GROUP_SIZE] = 1.0 - WITHIN_REACH[position.group_size(group).min(200)];
            }
            // Most cells are far from everything, and a stone there would join nothing.
            if !self.is_beside_stone[cell.index()]
                && board.regions_at(cell).is_empty()
                && skips_lone_cells
            {
                continue;
            }
            let Some(stone) = position.imagine(colour, cell) else { continue };
            let (first, mut size) = (members.len(), 0);
            let mut join = |number: u16| {
                let is_new = members[first..].iter().all(|&(_, known)| known != number);
                if is_new {
                    members.push((cell, number));
                }
                is_new
            };
            let around = match by_links {
                Some(links) => links.partners(colour, cell),
                None => position.rules().joined_to(colour, cell),
            };
            for group in around.iter().filter_map(|&near| position.group(colour, near)) {
                size += if join(numbers[RegionSet::CAPACITY + group.index()]) {
                    position.group_size(group)
                } else {
                    0
                };
            }
            for region in (board.regions_at(cell) & aim.conducting).iter() {
                join(numbers[region]);
            }
            row[JOINS_GROUPS] = (members.len() - first).saturating_sub(1) as f32;
            row[GROUP_SIZE] = 1.0 - WITHIN_REACH[size.min(200)];
            match position.rules().judge(&stone) {
                Some(Outcome::Win(winner)) if winner == colour => {
                    row[DECIDES] = 2.0;
                    if position.stone(cell).is_none() {
                        self.wins[side].push(cell);
                    }
                }
                Some(_) => row[DECIDES] = -2.0,
                None => {}
            }
        }
        self.groups[side].set(members, count);
    }

    fn read_reach(&mut self, board_features: &BoardFeatures, colours: [Colour; 2], measure: usize) {
        let (mut shortest, stride) = ([FAR; 2], self.planes.stride);
        for (side, colour) in colours.into_iter().enumerate() {
            for (kind, joins) in board_features.sides[colour.index()].kinds.iter().enumerate() {
                // Networks that do not read the rules have learned the nearest single join.
                let compound = board_features.sides[colour.index()].winning_joins.as_ref();
                let compound = compound.filter(|goal| {
                    kind == 0 && self.of_rules.is_some() && goal.root.needs_several()
                });
                let costs =
                    compound.map(|goal| goal.costs(&self.distances, colour, &mut self.reach));
                self.distances.reach(joins, colour, &mut self.reach);
                if let Some(costs) = costs {
                    self.reach.cost = costs;
                }
                let Reach { cost, nearest, second, .. } = &self.reach;
                let least = cost.iter().copied().min().unwrap_or(FAR);
                shortest[side] = shortest[side].min(least);
                let start = OF_CELL + OF_SIDE * side + 8 + 4 * (2 * kind + measure);
                let (planes, linear) = self.planes.split_at_mut(LINEAR * stride);
                let cells = planes[start / LANES * stride..]
                    .iter_mut()
                    .zip(linear)
                    .zip(cost)
                    .zip(nearest.iter().zip(second));
                for (((vector, linear), &cost), (&nearest, &second)) in
                    cells.filter(|((_, cost), _)| **cost != FAR)
                {
                    let near = |distance: u8| NEAR[usize::from(distance)];
                    vector.as_chunks_mut().0[start % LANES / 4] = [
                        2.0 * WITHIN_REACH[usize::from(cost)],
                        near(cost - least),
                        near(nearest),
                        near(second),
                    ];
                    if kind == 0 {
                        linear.as_chunks_mut::<4>().0[2 * side + measure][..3].copy_from_slice(&[
                            f32::from((cost - least).min(6)) * (1.0 / 3.0),
                            f32::from(nearest.min(8)) / 4.0,
                            f32::from(second.min(16)) / 8.0,
                        ]);
                    }
                }
            }
        }
        let lead = (f32::from(shortest[1]) - f32::from(shortest[0])).clamp(-6.0, 6.0) / 3.0;
        for vector in &mut self.planes.plane_mut(LINEAR)[..self.cell_count] {
            vector[4 * measure + 3] = lead;
        }
    }
}
