//! Who is who: colours are stones, and seats are people.

use std::fmt;

use serde::{Deserialize, Serialize};

/// One of the two colours that compete. Blue moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Colour {
    /// The colour that moves first.
    Blue,
    /// The colour that moves second.
    Red,
}

impl Colour {
    /// Both colours, in the order of [`Colour::index`].
    pub const BOTH: [Colour; 2] = [Colour::Blue, Colour::Red];

    /// The opposing colour.
    #[inline]
    pub fn other(self) -> Colour {
        match self {
            Colour::Blue => Colour::Red,
            Colour::Red => Colour::Blue,
        }
    }

    /// 0 for blue and 1 for red.
    #[inline]
    pub fn index(self) -> usize {
        self as usize
    }

    /// A stone of this colour.
    #[inline]
    pub fn stone(self) -> Stone {
        match self {
            Colour::Blue => Stone::Blue,
            Colour::Red => Stone::Red,
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.stone().fmt(f)
    }
}

/// What a cell can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stone {
    /// Blue's stone.
    Blue,
    /// Red's stone.
    Red,
    /// A stone that belongs to nobody and joins nothing.
    Neutral,
}

impl Stone {
    /// Every kind of stone.
    pub const ALL: [Stone; 3] = [Stone::Blue, Stone::Red, Stone::Neutral];

    /// The colour that owns the stone, if any.
    #[inline]
    pub fn colour(self) -> Option<Colour> {
        match self {
            Stone::Blue => Some(Colour::Blue),
            Stone::Red => Some(Colour::Red),
            Stone::Neutral => None,
        }
    }
}

impl fmt::Display for Stone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Stone::Blue => "blue",
            Stone::Red => "red",
            Stone::Neutral => "neutral",
        })
    }
}

/// One of the two players. `First` starts as blue, and is red after a swap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Seat {
    /// The player who makes the first move.
    First,
    /// The player who may swap.
    Second,
}

impl Seat {
    /// Both seats, in the order of [`Seat::index`].
    pub const BOTH: [Seat; 2] = [Seat::First, Seat::Second];

    /// The opposing seat.
    pub fn other(self) -> Seat {
        Seat::BOTH[1 - self.index()]
    }

    /// 0 for the first seat and 1 for the second.
    pub fn index(self) -> usize {
        self as usize
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["first", "second"][self.index()])
    }
}
