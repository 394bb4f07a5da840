//! What a picture shows, in whatever medium.

use std::collections::BTreeMap;

use hexkin_core::{Cell, Game, Move, Position};

/// A game as it stands, with the cells that deserve a second look.
#[derive(Clone, Debug)]
#[must_use]
pub struct Picture<'a> {
    pub(crate) game: &'a Game,
    pub(crate) last_move: Vec<Cell>,
    pub(crate) chain: Vec<Cell>,
    pub(crate) notes: BTreeMap<Cell, String>,
    pub(crate) heat: BTreeMap<Cell, f64>,
    pub(crate) outlined: Vec<Cell>,
}

/// The cells that a game's move changed, by the move's index.
fn cells_of_move(game: &Game, index: usize) -> Vec<Cell> {
    match game.moves()[index] {
        Move::SwapPieces => {
            game.moves()[0].cells().iter().filter_map(|&cell| game.rules().mirror(cell)).collect()
        }
        mv => mv.cells().to_vec(),
    }
}

impl<'a> Picture<'a> {
    /// A game with its last move and any winning chain marked.
    pub fn of(game: &'a Game) -> Picture<'a> {
        let last = game.moves().len().checked_sub(1);
        Picture {
            game,
            last_move: last.map(|index| cells_of_move(game, index)).unwrap_or_default(),
            chain: game.verdict().map(|verdict| verdict.chain).unwrap_or_default(),
            notes: BTreeMap::new(),
            heat: BTreeMap::new(),
            outlined: Vec::new(),
        }
    }

    /// In images, writes on each stone the number of the move that last changed it.
    pub fn numbered(mut self) -> Picture<'a> {
        for index in 0..self.game.moves().len() {
            let stones = cells_of_move(self.game, index)
                .into_iter()
                .filter(|&cell| self.game.position().stone(cell).is_some());
            self.notes.extend(stones.map(|cell| (cell, (index + 1).to_string())));
        }
        self
    }

    /// In images, shades empty cells by blue's chance, from 0 to 1, and writes it on them in percent.
    pub fn with_chances(mut self, chances: impl IntoIterator<Item = (Cell, f64)>) -> Picture<'a> {
        for (cell, chance) in chances {
            self.heat.insert(cell, chance);
            self.notes.insert(cell, format!("{:.0}", 100.0 * chance));
        }
        self
    }

    /// In images, draws a heavy line round these cells.
    pub fn outlining(mut self, cells: impl IntoIterator<Item = Cell>) -> Picture<'a> {
        self.outlined.extend(cells);
        self
    }

    pub(crate) fn position(&self) -> &'a Position {
        self.game.position()
    }

    pub(crate) fn is_in_chain(&self, cell: Cell) -> bool {
        self.chain.binary_search(&cell).is_ok()
    }
}
