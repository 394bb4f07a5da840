//! What a win condition says about itself.

use crate::RegionSet;

/// The words for a win condition, and the facts that shortcuts may rest on.
///
/// A new description claims nothing, which is always safe.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub struct GoalDescription {
    /// The kind of win, such as `connection` or `ring`.
    pub name: String,
    /// What to do, as a command: "join top and bottom".
    pub text: String,
    /// The goal in terms of regions, as far as it can be told so.
    pub shape: Shape,
    /// Whether the shape depends on the colour's own stones alone, and more of them never spoil it.
    pub monotone: bool,
}

impl GoalDescription {
    /// An opaque condition with this name and these words.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> GoalDescription {
        GoalDescription {
            name: name.into(),
            text: text.into(),
            shape: Shape::Opaque { symmetric: false },
            monotone: false,
        }
    }

    /// Claims that the shape depends on the colour's own stones alone, and that more of them
    /// never spoil it.
    pub fn monotone(mut self) -> GoalDescription {
        self.monotone = true;
        self
    }

    /// Claims that every symmetry of the board's graph maps the shape to itself.
    pub fn symmetric(mut self) -> GoalDescription {
        self.shape = Shape::Opaque { symmetric: true };
        self
    }
}

/// A goal as a tree of demands on regions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// One group must touch `count` of `regions`.
    #[non_exhaustive]
    Join {
        /// The regions that count.
        regions: RegionSet,
        /// How many of them are needed.
        count: usize,
    },
    /// Any one of these is enough.
    AnyOf(Vec<Shape>),
    /// All of these are needed.
    AllOf(Vec<Shape>),
    /// Only the condition's own code knows.
    #[non_exhaustive]
    Opaque {
        /// Whether every symmetry of the board's graph maps the shape to itself.
        symmetric: bool,
    },
}

impl Shape {
    /// Whether it is made of nothing but joins of regions.
    pub fn is_of_regions(&self) -> bool {
        match self {
            Shape::Join { .. } => true,
            Shape::AnyOf(parts) | Shape::AllOf(parts) => parts.iter().all(Shape::is_of_regions),
            Shape::Opaque { .. } => false,
        }
    }

    /// Every region that the shape mentions.
    pub fn regions(&self) -> RegionSet {
        match self {
            Shape::Join { regions, .. } => *regions,
            Shape::AnyOf(parts) | Shape::AllOf(parts) => {
                parts.iter().fold(RegionSet::EMPTY, |all, part| all | part.regions())
            }
            Shape::Opaque { .. } => RegionSet::EMPTY,
        }
    }
}
