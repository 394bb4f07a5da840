//! Boards for a full screen: a grid of characters, each of which knows its cell.

mod inks;
mod mosaic;

use anstyle::Style;
use hexkin_core::Cell;

use crate::text::Canvas;
use crate::{Picture, TextStyle};

/// Why a cell is lit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Light {
    /// It may be picked next.
    Legal,
    /// It touches the cell under the cursor.
    Neighbour,
    /// It is part of a hint.
    Hint,
    /// It is under the cursor.
    Cursor,
}

/// One character of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tile {
    /// The character.
    pub glyph: char,
    /// Its colours, which are among the 256 that terminals have, and its effects.
    pub style: Style,
    /// The cell that a click on it picks.
    pub cell: Option<Cell>,
}

impl Tile {
    pub(crate) const BLANK: Tile = Tile { glyph: ' ', style: Style::new(), cell: None };
}

/// A board as rows of characters.
#[derive(Clone, Debug)]
pub struct Tiles {
    rows: Vec<Vec<Tile>>,
    spots: Vec<(usize, usize)>,
}

impl Tiles {
    fn of(canvas: &Canvas) -> Tiles {
        Tiles { rows: canvas.rows(), spots: canvas.spots() }
    }

    /// The number of columns and of lines.
    pub fn size(&self) -> (usize, usize) {
        (self.rows.first().map_or(0, Vec::len), self.rows.len())
    }

    /// The character at a column and line.
    pub fn get(&self, (column, line): (usize, usize)) -> Option<Tile> {
        self.rows.get(line)?.get(column).copied()
    }

    /// The column and line of a cell's middle. The character there is that cell's.
    pub fn spot(&self, cell: Cell) -> (usize, usize) {
        self.spots[cell.index()]
    }
}

impl Picture<'_> {
    /// The board's true shapes in coloured blocks, as large as fit in `room`. `None` if the
    /// cells would be too small to tell apart.
    #[doc(hidden)]
    pub fn mosaic(&self, room: (usize, usize)) -> Option<Tiles> {
        mosaic::draw(self, room).as_ref().map(Tiles::of)
    }

    /// The board of [`Picture::text`]. It is in ASCII, and may be larger than the style's room.
    #[doc(hidden)]
    pub fn text_tiles(&self, style: TextStyle) -> Tiles {
        Tiles::of(&self.canvas(style))
    }
}
