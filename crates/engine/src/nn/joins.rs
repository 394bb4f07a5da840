//! A colour's goals as joins of regions, which is the form in which their distances are measured.

use hexkin_core::{RegionSet, Shape};

/// A goal of joining `count` of some regions, by their lanes in a row of distances.
#[derive(Clone)]
pub(super) struct Join {
    pub(super) lanes: Vec<usize>,
    pub(super) count: usize,
}

/// The joins in a goal, and how they combine. No branch is empty.
pub(super) enum JoinTree {
    Join(Join),
    AnyOf(Vec<JoinTree>),
    AllOf(Vec<JoinTree>),
}

impl JoinTree {
    /// `None` if the shape has no joins.
    pub(super) fn of(shape: &Shape, join: &impl Fn(RegionSet, usize) -> Join) -> Option<JoinTree> {
        let of_parts = |parts: &[Shape]| -> Option<Vec<JoinTree>> {
            let parts = parts.iter().filter_map(|part| JoinTree::of(part, join));
            Some(parts.collect::<Vec<JoinTree>>()).filter(|parts| !parts.is_empty())
        };
        match shape {
            Shape::Join { regions, count, .. } => Some(JoinTree::Join(join(*regions, *count))),
            Shape::AnyOf(parts) => of_parts(parts).map(JoinTree::AnyOf),
            Shape::AllOf(parts) => of_parts(parts).map(JoinTree::AllOf),
            _ => None,
        }
    }

    /// Whether the goal needs several joins at once.
    pub(super) fn needs_several(&self) -> bool {
        match self {
            JoinTree::Join(_) => false,
            JoinTree::AnyOf(parts) => parts.iter().any(JoinTree::needs_several),
            JoinTree::AllOf(_) => true,
        }
    }
}
