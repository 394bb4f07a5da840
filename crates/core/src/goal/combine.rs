//! Goals made of other goals.

use std::sync::Arc;

use super::{Condition, Goal, GoalDescription, Join, NewStone, Shape, Win, WinCondition};
use crate::{Board, Colour, Position, SetupError};

#[derive(Clone)]
pub(super) struct AnyOf {
    pub(super) goals: Vec<Goal>,
    /// The goals again, flattened and sorted by kind, which spares a dispatch for each.
    joins: Vec<Join>,
    others: Vec<Arc<dyn WinCondition>>,
}

impl AnyOf {
    pub(super) fn new(goals: Vec<Goal>) -> AnyOf {
        let (mut joins, mut others) = (Vec::new(), Vec::new());
        for goal in &goals {
            match &goal.condition {
                Condition::Join(join) => joins.push(join.clone()),
                Condition::AnyOf(inner) => {
                    joins.extend_from_slice(&inner.joins);
                    others.extend_from_slice(&inner.others);
                }
                Condition::AllOf(all) => others.push(Arc::new(all.clone())),
                Condition::Custom(custom) => others.push(custom.0.clone()),
            }
        }
        AnyOf { goals, joins, others }
    }
}

#[derive(Clone)]
pub(super) struct AllOf(pub(super) Vec<Goal>);

impl WinCondition for AnyOf {
    #[inline]
    fn completed_by(&self, stone: &NewStone<'_>) -> bool {
        self.joins.iter().any(|join| join.completed_by(stone))
            || self.others.iter().any(|other| other.completed_by(stone))
    }

    fn describe(&self) -> GoalDescription {
        // In words, alternatives within alternatives are just one list.
        let ways = |goal: &Goal| if goal.text.is_some() { vec![goal.clone()] } else { goal.ways() };
        let listed =
            describe_parts(&Vec::from_iter(self.goals.iter().flat_map(ways)), "or", Shape::AnyOf);
        GoalDescription { text: listed.text, ..describe_parts(&self.goals, "or", Shape::AnyOf) }
    }

    fn on_board(&self, old: &Board, new: &Board) -> Result<Goal, SetupError> {
        Ok(Goal::any_of(moved(&self.goals, old, new)?))
    }

    fn wins(&self, position: &Position, colour: Colour) -> Vec<Win> {
        self.goals.iter().flat_map(|goal| goal.wins(position, colour)).collect()
    }

    fn is_met(&self, position: &Position, colour: Colour) -> bool {
        self.goals.iter().any(|goal| goal.is_met(position, colour))
    }
}

impl WinCondition for AllOf {
    fn completed_by(&self, stone: &NewStone<'_>) -> bool {
        let already_met = |goal: &Goal| goal.is_met(stone.position(), stone.colour());
        self.0.iter().any(|goal| goal.completed_by(stone))
            && self.0.iter().all(|goal| goal.completed_by(stone) || already_met(goal))
    }

    fn describe(&self) -> GoalDescription {
        describe_parts(&self.0, "and", Shape::AllOf)
    }

    fn on_board(&self, old: &Board, new: &Board) -> Result<Goal, SetupError> {
        Ok(Goal::all_of(moved(&self.0, old, new)?))
    }

    fn wins(&self, position: &Position, colour: Colour) -> Vec<Win> {
        let parts: Vec<Vec<Win>> = self.0.iter().map(|goal| goal.wins(position, colour)).collect();
        if parts.iter().any(Vec::is_empty) { Vec::new() } else { parts.concat() }
    }

    fn is_met(&self, position: &Position, colour: Colour) -> bool {
        self.0.iter().all(|goal| goal.is_met(position, colour))
    }
}

fn moved(goals: &[Goal], old: &Board, new: &Board) -> Result<Vec<Goal>, SetupError> {
    goals.iter().map(|goal| goal.on_board(old, new)).collect()
}

fn describe_parts(
    goals: &[Goal],
    conjunction: &str,
    combine: fn(Vec<Shape>) -> Shape,
) -> GoalDescription {
    let parts: Vec<GoalDescription> = goals.iter().map(Goal::describe).collect();
    let mut names: Vec<&str> = parts.iter().map(|part| part.name.as_str()).collect();
    names.dedup();
    let texts: Vec<String> = parts
        .iter()
        .map(|part| match names.len() {
            1 => part.text.clone(),
            _ => format!("{} ({})", part.text, part.name),
        })
        .collect();
    GoalDescription {
        name: names.join(&format!(" {conjunction} ")),
        text: texts.join(&format!(", {conjunction} ")),
        monotone: parts.iter().all(|part| part.monotone),
        shape: combine(parts.into_iter().map(|part| part.shape).collect()),
    }
}
