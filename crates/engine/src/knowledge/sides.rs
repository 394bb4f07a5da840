//! The two players of a search, told apart even where they exchange colours in play.
//!
//! A side is named by the colour with which it started. Every mover, value and proof in a search
//! tree or the solver's table is a side's. In most games a side is just its colour.

use hexkin_core::{Colour, Outcome, Position};

/// A position as the two sides see it. A side is named by the colour with which it started.
pub trait Sides {
    /// The side that has a colour now, and just as well the colour that a side has now.
    fn side_of(&self, colour: Colour) -> Colour;

    /// The side whose move it is.
    fn side_to_move(&self) -> Colour;

    /// The result, with the side that has won.
    fn outcome_by_side(&self) -> Option<Outcome>;
}

impl Sides for Position {
    #[inline]
    fn side_of(&self, colour: Colour) -> Colour {
        if self.colours_are_exchanged() { colour.other() } else { colour }
    }

    #[inline]
    fn side_to_move(&self) -> Colour {
        self.side_of(self.to_move())
    }

    #[inline]
    fn outcome_by_side(&self) -> Option<Outcome> {
        match self.outcome()? {
            Outcome::Win(colour) => Some(Outcome::Win(self.side_of(colour))),
            Outcome::Draw => Some(Outcome::Draw),
        }
    }
}
