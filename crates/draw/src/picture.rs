//! What a picture shows, in whatever medium.

use hexkin_core::{Cell, Game, Move, Position};

/// A position, with the cells that deserve a second look.
#[derive(Clone, Debug)]
pub struct Picture<'a> {
    pub(crate) position: &'a Position,
    pub(crate) last_move: Vec<Cell>,
    pub(crate) chain: Vec<Cell>,
}

impl<'a> Picture<'a> {
    /// A game as it stands, with its last move and any winning chain marked.
    pub fn of(game: &'a Game) -> Picture<'a> {
        let last_move = match game.moves().last() {
            Some(Move::SwapPieces) => {
                let opening = game.moves()[0].cells().iter();
                opening.filter_map(|&cell| game.rules().mirror(cell)).collect()
            }
            last => last.map(|mv| mv.cells().to_vec()).unwrap_or_default(),
        };
        let chain = game.verdict().map(|verdict| verdict.chain).unwrap_or_default();
        Picture { position: game.position(), last_move, chain }
    }

    pub(crate) fn is_in_chain(&self, cell: Cell) -> bool {
        self.chain.binary_search(&cell).is_ok()
    }
}
