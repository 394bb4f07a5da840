//! The input plane that tells a network what kind of rules it plays by, so that one network can play
//! games that it has never seen.

use hexkin_core::{Colour, Outcome, Position, Rules, Shape, WinCondition};

use super::BoardFeatures;
use super::distances::{Distances, FAR, NEAR, Reach, WITHIN_REACH};
use super::planes::{LANES, Vector};

/// These three have two lanes each: the mover's and the opponent's. The first says how near a losing
/// goal through the cell is, and the second whether the cell is on the shortest way to one.
const LOSING_GOAL: usize = 0;
const TOWARDS_LOSING: usize = 2;
/// 1 if a join wins, and -1 if it takes several.
const WINS_BY_JOIN: usize = 4;
/// Whether the mover wins, or loses, by a shape that only its code knows, such as a ring.
const WINS_BY_SHAPE: usize = 6;
const LOSES_BY_SHAPE: usize = 7;
/// Four lanes of how random games go.
const STATISTICS: usize = 8;
/// With hooks, what the step on a cell does elsewhere, and whether it wins or loses at once.
const STONES_GAINED: usize = 12;
const STONES_TAKEN: usize = 13;
const STEP_DECIDES: usize = 14;
/// The last lane is how much the step adds to the mover's lead in a game with a score. Without hooks, it
/// is whether the opponent could not pick this empty cell.
const SCORE_GAINED: usize = 15;
const CLOSED_TO_OPPONENT: usize = 15;

pub(super) struct RuleFeatures {
    /// For each colour to move, the lanes that are the same in every cell.
    of_rules: [Vector; 2],
    has_bans: bool,
    reach: Reach,
}

/// Whether a goal, or any part of it, passes a test.
fn has(shape: &Shape, test: fn(&Shape) -> bool) -> bool {
    test(shape)
        || matches!(shape, Shape::AnyOf(parts) | Shape::AllOf(parts) if parts.iter().any(|part| has(part, test)))
}

fn goal_lanes(rules: &Rules, mover: Colour) -> Vector {
    let is_so = |goal: Option<&hexkin_core::Goal>, test: fn(&Shape) -> bool| {
        f32::from(goal.is_some_and(|goal| has(&goal.describe().shape, test)))
    };
    let is_opaque = |shape: &Shape| matches!(shape, Shape::Opaque { .. });
    let mut lanes = [0.0; LANES];
    for (side, colour) in [mover, mover.other()].into_iter().enumerate() {
        let goal = rules.winning_goal(colour);
        lanes[WINS_BY_JOIN + side] = is_so(goal, |shape| matches!(shape, Shape::Join { .. }))
            - 2.0 * is_so(goal, |shape| matches!(shape, Shape::AllOf(_)));
    }
    lanes[WINS_BY_SHAPE] = is_so(rules.winning_goal(mover), is_opaque);
    lanes[LOSES_BY_SHAPE] = is_so(rules.losing_goal(mover), is_opaque);
    lanes
}

impl RuleFeatures {
    pub(super) fn new(rules: &Rules) -> RuleFeatures {
        let random = BoardFeatures::of(rules).statistics(rules);
        let of_rules = Colour::BOTH.map(|mover| {
            let mut lanes = goal_lanes(rules, mover);
            lanes[STATISTICS..][..4].copy_from_slice(&[
                2.0 * random.draws,
                2.0 * random.length.min(1.5) - 1.0,
                (random.steps_a_move - 1.0).min(2.0),
                2.0 * random.banned.max(0.0).sqrt(),
            ]);
            lanes
        });
        let has_bans = !rules.is_one_stone() && !rules.has_hooks();
        RuleFeatures { of_rules, has_bans, reach: Reach::default() }
    }

    /// `plane` has a vector for each cell.
    pub(super) fn read(
        &mut self,
        board_features: &BoardFeatures,
        position: &Position,
        distances: &Distances,
        plane: &mut [Vector],
    ) {
        let mover = position.to_move();
        plane.fill(self.of_rules[mover.index()]);
        for (side, colour) in [mover, mover.other()].into_iter().enumerate() {
            let Some(goal) = &board_features.sides[colour.index()].losing_joins else { continue };
            distances.reach(&goal.joins, colour, &mut self.reach);
            let least = self.reach.cost.iter().copied().min().unwrap_or(FAR);
            for (vector, &cost) in plane.iter_mut().zip(&self.reach.cost) {
                if cost != FAR {
                    vector[LOSING_GOAL + side] = 2.0 * WITHIN_REACH[usize::from(cost)];
                    vector[TOWARDS_LOSING + side] = NEAR[usize::from(cost - least)];
                }
            }
        }
        if position.rules().has_hooks() {
            look_ahead(position, plane);
        } else if self.has_bans {
            let opponents = position.with_other_mover();
            for &cell in position.empty_cells() {
                plane[cell.index()][CLOSED_TO_OPPONENT] = f32::from(opponents.step(cell).is_err());
            }
        }
    }
}

/// Only playing a step shows what the hooks make of it.
fn look_ahead(position: &Position, plane: &mut [Vector]) {
    let mover = position.to_move();
    let mut after = position.clone();
    let lead_before = lead(position, mover);
    for (cell, vector) in position.board().cells().zip(plane) {
        let Ok(step) = position.step(cell) else { continue };
        after.clone_from(position);
        after.play_step(cell).ok();
        let gain = |colour: Colour| {
            let stone = colour.stone();
            let on_cell = f32::from(step.stone == Some(stone))
                - f32::from(position.stone(cell) == Some(stone));
            (after.count(stone) as f32 - position.count(stone) as f32 - on_cell).clamp(-3.0, 3.0)
        };
        vector[STONES_GAINED] = gain(mover);
        vector[STONES_TAKEN] = -gain(mover.other());
        if let Some((before, after)) = lead_before.zip(lead(&after, mover)) {
            vector[SCORE_GAINED] = (4.0 * (after - before)).clamp(-2.0, 2.0);
        }
        if let Some(Outcome::Win(winner)) = after.outcome() {
            vector[STEP_DECIDES] = if winner == mover { 2.0 } else { -2.0 };
        }
    }
}

/// A colour's lead as a share of both scores, which suits small counts and large products alike. In
/// misère the lower score leads.
fn lead(position: &Position, colour: Colour) -> Option<f32> {
    let (own, other) = (position.score(colour)? as f32, position.score(colour.other())? as f32);
    let lead = (own - other) / (own.abs() + other.abs() + 1.0);
    Some(if position.rules().spec().is_misere() { -lead } else { lead })
}
