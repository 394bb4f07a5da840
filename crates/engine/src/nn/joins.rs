//! A colour's goals as joins of regions, which is the form in which their distances are measured.

use hexkin_core::{RegionSet, Shape};

/// A goal of joining `count` of some regions, by their lanes in a row of distances.
#[derive(Clone)]
pub(super) struct Join {
    pub(super) lanes: Vec<usize>,
    pub(super) count: usize,
}

/// A goal that needs several joins at once.
pub(super) enum CompoundGoal {
    Join(Join),
    AnyOf(Vec<CompoundGoal>),
    AllOf(Vec<CompoundGoal>),
}

impl CompoundGoal {
    /// The joins of a shape. `None` unless it needs several at once.
    pub(super) fn of(
        shape: &Shape,
        join: &impl Fn(RegionSet, usize) -> Join,
    ) -> Option<CompoundGoal> {
        CompoundGoal::part_of(shape, join).filter(CompoundGoal::needs_several)
    }

    fn part_of(shape: &Shape, join: &impl Fn(RegionSet, usize) -> Join) -> Option<CompoundGoal> {
        let of_parts = |parts: &[Shape]| -> Option<Vec<CompoundGoal>> {
            let parts = parts.iter().filter_map(|part| CompoundGoal::part_of(part, join));
            Some(parts.collect::<Vec<CompoundGoal>>()).filter(|parts| !parts.is_empty())
        };
        match shape {
            Shape::Join { regions, count, .. } => Some(CompoundGoal::Join(join(*regions, *count))),
            Shape::AnyOf(parts) => of_parts(parts).map(CompoundGoal::AnyOf),
            Shape::AllOf(parts) => of_parts(parts).map(CompoundGoal::AllOf),
            _ => None,
        }
    }

    fn needs_several(&self) -> bool {
        match self {
            CompoundGoal::Join(_) => false,
            CompoundGoal::AnyOf(parts) => parts.iter().any(CompoundGoal::needs_several),
            CompoundGoal::AllOf(_) => true,
        }
    }
}
