//! The question that a win condition is asked.

use crate::{Cell, Colour, Position, RegionSet};

/// A stone that is about to be placed, or that the search is thinking of.
///
/// Its [`position`](NewStone::position) does not hold it yet, so the groups around it are still
/// apart.
#[derive(Clone, Copy, Debug)]
pub struct NewStone<'a> {
    pub(crate) position: &'a Position,
    pub(crate) cell: Cell,
    pub(crate) colour: Colour,
    pub(crate) regions: RegionSet,
}

impl<'a> NewStone<'a> {
    /// The position before the stone is placed.
    #[inline]
    pub fn position(&self) -> &'a Position {
        self.position
    }

    /// Where the stone goes.
    #[inline]
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// Whose stone it is.
    #[inline]
    pub fn colour(&self) -> Colour {
        self.colour
    }

    /// Whether `cell` will hold this colour: it does already, or the new stone goes there.
    #[inline]
    pub fn holds(&self, cell: Cell) -> bool {
        (cell == self.cell) | self.position.group(self.colour, cell).is_some()
    }

    /// The regions that its group will touch.
    #[inline]
    pub fn regions(&self) -> RegionSet {
        self.regions
    }
}
