//! A colour's goals as joins of regions, which is the form in which their distances are measured.

use hexkin_core::{RegionSet, Shape};

/// A goal of joining `count` of some regions, by their lanes in a row of distances.
#[derive(Clone, PartialEq)]
pub(super) struct Join {
    pub(super) lanes: Vec<usize>,
    pub(super) count: usize,
    /// How many regions it names. In a goal of very many, some have no lane.
    pub(super) named: usize,
}

/// The joins in a goal, and how they combine.
pub(super) struct JoinTree {
    /// Each stands once, though a goal such as "three of five corners" names it many times.
    pub(super) joins: Vec<Join>,
    pub(super) root: Branch,
}

/// A part of a [`JoinTree`]. None is empty.
pub(super) enum Branch {
    /// Its place among the tree's joins.
    Join(usize),
    AnyOf(Vec<Branch>),
    AllOf(Vec<Branch>),
}

impl JoinTree {
    /// `None` if the shape has no joins.
    pub(super) fn of(shape: &Shape, join: &impl Fn(RegionSet, usize) -> Join) -> Option<JoinTree> {
        let mut joins = Vec::new();
        let root = Branch::of(shape, &mut |regions, count| {
            let join = join(regions, count);
            joins.iter().position(|known| *known == join).unwrap_or_else(|| {
                joins.push(join);
                joins.len() - 1
            })
        })?;
        Some(JoinTree { joins, root })
    }

    /// Its joins, with those of one form together, such as all that join any three of six regions.
    pub(super) fn kinds(&self) -> Vec<Vec<Join>> {
        let (form, mut kinds) = (|join: &Join| (join.count, join.named), Vec::<Vec<Join>>::new());
        for join in &self.joins {
            match kinds.iter_mut().find(|alike| form(&alike[0]) == form(join)) {
                Some(alike) => alike.push(join.clone()),
                None => kinds.push(vec![join.clone()]),
            }
        }
        kinds
    }
}

impl Branch {
    fn of(shape: &Shape, place: &mut impl FnMut(RegionSet, usize) -> usize) -> Option<Branch> {
        let mut of_parts = |parts: &[Shape]| -> Option<Vec<Branch>> {
            let parts = parts.iter().filter_map(|part| Branch::of(part, place));
            Some(parts.collect::<Vec<Branch>>()).filter(|parts| !parts.is_empty())
        };
        match shape {
            Shape::Join { regions, count, .. } => Some(Branch::Join(place(*regions, *count))),
            Shape::AnyOf(parts) => of_parts(parts).map(Branch::AnyOf),
            Shape::AllOf(parts) => of_parts(parts).map(Branch::AllOf),
            _ => None,
        }
    }

    /// Whether it needs several joins at once.
    pub(super) fn needs_several(&self) -> bool {
        match self {
            Branch::Join(_) => false,
            Branch::AnyOf(parts) => parts.iter().any(Branch::needs_several),
            Branch::AllOf(_) => true,
        }
    }
}
