//! A board that is made from another.

use super::{Board, BoardBuilder, Cell, Region};
use crate::SetupError;

impl Board {
    /// A builder that goes on from this board, to add regions, islands or links. A cell's key is the cell.
    pub fn amended(&self) -> BoardBuilder<Cell> {
        BoardBuilder { keys: self.cells().collect(), board: Ok(self.clone()) }
    }

    /// The same board without the cells that `is_hole` accepts. The others keep their names.
    ///
    /// ```
    /// # use hexkin_core::*;
    /// let rules = hexkin_hex::game().rules_at(3)?;
    /// let centre = rules.board().cell("b2")?;
    /// assert_eq!(rules.board().without(|cell| cell == centre)?.cell_count(), 8);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If no cell is left, or none of one of the regions.
    pub fn without(&self, is_hole: impl Fn(Cell) -> bool) -> Result<Board, SetupError> {
        let kept: Vec<Cell> = self.cells().filter(|&cell| !is_hole(cell)).collect();
        if kept.is_empty() {
            return Err(SetupError::NoCells);
        }
        let renumbered = |cells: &[Cell]| -> Vec<Cell> {
            cells.iter().filter_map(|cell| kept.binary_search(cell).ok().map(Cell::new)).collect()
        };
        let mut board = Board {
            lattice: self.lattice,
            is_on_crossings: self.is_on_crossings,
            first_peg: self
                .first_peg
                .map(|peg| Cell::new(kept.partition_point(|&cell| cell < peg))),
            sites: kept.iter().filter_map(|&cell| self.site(cell)).collect(),
            schematic: kept.iter().map(|&cell| self.schematic(cell)).collect(),
            ..Board::default()
        };
        for &cell in &kept {
            board.add_cell(self.name(cell).to_owned(), self.polygon(cell).to_vec())?;
        }
        board.by_site = board.sites.iter().copied().zip(board.cells()).collect();
        board.neighbours = kept.iter().map(|&cell| renumbered(self.neighbours(cell))).collect();
        for region in &self.regions {
            board.add_region(Region { cells: renumbered(&region.cells), ..region.clone() })?;
        }
        Ok(board)
    }

    /// For each cell, those of its neighbours that pass a test, which is asked in board order.
    pub(crate) fn neighbours_that(
        &self,
        passes: impl Fn(&Board, Cell, Cell) -> bool,
    ) -> Vec<Vec<Cell>> {
        let of = |cell: Cell| {
            let around = self.neighbours(cell).iter().copied();
            around.filter(|&near| passes(self, cell.min(near), cell.max(near))).collect()
        };
        self.cells().map(of).collect()
    }
}
