//! A board is a graph with a picture.

mod amend;
mod builder;
mod geometry;
mod lattice;
mod pegs;
mod region;
mod soundness;

use hashbrown::HashMap;

pub use builder::BoardBuilder;
pub use geometry::Point;
pub use lattice::{Lattice, Site};
pub use region::{Region, RegionSet};

use crate::unknown::Unknown;
use crate::{Move, MoveError, SetupError};

/// One cell of a [`Board`]. Cells compare in board order.
///
/// Where a step is meant, it may also be one of the board's [actions](Board::actions).
///
/// A cell means nothing on another board, whose methods may panic on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u16);

impl Cell {
    /// The cell at this place in board order.
    #[inline]
    pub const fn new(index: usize) -> Cell {
        Cell(index as u16)
    }

    /// The cell's place in board order, from 0.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// Named cells with polygons and neighbours, and the regions that they touch.
///
/// Start one with [`Board::lattice`], [`Board::polygons`] or [`Board::points`].
#[derive(Clone, Debug, Default)]
pub struct Board {
    /// The cells' names, and then the actions'.
    names: Vec<String>,
    by_name: HashMap<String, Cell>,
    polygons: Vec<Vec<Point>>,
    centres: Vec<Point>,
    schematic: Option<Vec<Point>>,
    neighbours: Vec<Vec<Cell>>,
    regions: Vec<Region>,
    regions_at: Vec<RegionSet>,
    lattice: Option<Lattice>,
    sites: Vec<Site>,
    by_site: HashMap<Site, Cell>,
    is_on_crossings: bool,
    /// On a board with pegs, the cells before them are territory.
    first_peg: Option<Cell>,
}

fn is_typeable(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
}

impl Board {
    /// The most cells that a board can have.
    pub const MAX_CELLS: usize = 4096;

    /// The most [actions](Board::actions) that a game can have. They count as cells for
    /// [`Board::MAX_CELLS`].
    pub const MAX_ACTIONS: usize = 15;

    /// The number of cells.
    #[inline]
    pub fn cell_count(&self) -> usize {
        self.centres.len()
    }

    /// Every cell, in board order.
    #[inline]
    pub fn cells(&self) -> impl DoubleEndedIterator<Item = Cell> + ExactSizeIterator + use<> {
        (0..self.cell_count()).map(Cell::new)
    }

    /// The named actions of the game's [turn](crate::TurnDescription::actions). They are numbered on
    /// from the last cell, so that a step is a [`Cell`] either way. An action has a
    /// [name](Board::name) and nothing else: no stone, place or neighbours.
    #[inline]
    pub fn actions(&self) -> impl ExactSizeIterator<Item = Cell> + use<> {
        (self.cell_count()..self.names.len()).map(Cell::new)
    }

    /// Whether a step is an action, and not a cell of the board.
    #[inline]
    pub fn is_action(&self, step: Cell) -> bool {
        step.index() >= self.cell_count()
    }

    /// The action with this name, in any letter case.
    pub fn action(&self, name: &str) -> Option<Cell> {
        self.actions().find(|&action| self.name(action).eq_ignore_ascii_case(name))
    }

    /// All that a step could pick: the cells, and then the actions.
    #[inline]
    pub fn cells_and_actions(&self) -> impl ExactSizeIterator<Item = Cell> + use<> {
        (0..self.names.len()).map(Cell::new)
    }

    pub(crate) fn add_action(&mut self, name: String) -> Result<(), SetupError> {
        if self.actions().len() == Board::MAX_ACTIONS {
            return Err(SetupError::TooManyActions(name));
        }
        if self.names.len() == Board::MAX_CELLS {
            return Err(SetupError::TooManyCells);
        }
        let is_reserved = Move::from_word(&name).is_some_and(|mv| mv != Move::Pass);
        // In a list of moves, a bare number is a move's number.
        let is_word = is_typeable(&name) && name.starts_with(|c: char| c.is_ascii_lowercase());
        if !is_word || is_reserved || self.names.contains(&name) {
            return Err(SetupError::BadActionName(name));
        }
        self.names.push(name);
        Ok(())
    }

    /// A cell's or an action's name, in lower case.
    pub fn name(&self, cell: Cell) -> &str {
        &self.names[cell.index()]
    }

    /// The cell with this name, in any letter case.
    ///
    /// # Errors
    /// If the name is empty, or no cell has it.
    pub fn cell(&self, name: &str) -> Result<Cell, MoveError> {
        match self.find_cell(name) {
            Some(cell) => Ok(cell),
            None if name.is_empty() => Err(MoveError::MissingCell),
            None => Err(self.no_such_cell(name)),
        }
    }

    /// The same without working out an error, for a reader that tries several names.
    pub fn find_cell(&self, name: &str) -> Option<Cell> {
        self.cell_named_exactly(name)
            .or_else(|| self.cell_named_exactly(&name.to_ascii_lowercase()))
    }

    #[inline]
    pub(crate) fn cell_named_exactly(&self, name: &str) -> Option<Cell> {
        self.by_name.get(name).copied()
    }

    fn no_such_cell(&self, name: &str) -> MoveError {
        let start = name.to_ascii_lowercase();
        let lacks_only_letters = |full: &&String| {
            let rest = full.strip_prefix(&start);
            rest.is_some_and(|rest| rest.bytes().all(|byte| byte.is_ascii_alphabetic()))
        };
        let near = self.names.iter().filter(lacks_only_letters).take(4).cloned().collect();
        MoveError::NoSuchCell { name: name.to_owned(), near }
    }

    /// The cells that touch a cell, clockwise around it.
    #[inline]
    pub fn neighbours(&self, cell: Cell) -> &[Cell] {
        &self.neighbours[cell.index()]
    }

    /// A cell's corners, clockwise.
    pub fn polygon(&self, cell: Cell) -> &[Point] {
        &self.polygons[cell.index()]
    }

    /// The edges of a cell's polygon, each from one corner to the next.
    pub fn edges(&self, cell: Cell) -> impl Iterator<Item = (Point, Point)> {
        geometry::edges(self.polygon(cell))
    }

    /// The centre of a cell's polygon.
    pub fn centre(&self, cell: Cell) -> Point {
        self.centres[cell.index()]
    }

    /// Where a diagram in text should put a cell, if the board has a better idea than its centre.
    pub fn schematic(&self, cell: Cell) -> Option<Point> {
        self.schematic.as_ref()?.get(cell.index()).copied()
    }

    /// Whether the cells are drawn as [the crossings of lines](BoardBuilder::on_crossings).
    pub fn is_on_crossings(&self) -> bool {
        self.is_on_crossings
    }

    /// The stretch of boundary that two cells' polygons share, clockwise around the first.
    pub fn shared_edge(&self, one: Cell, other: Cell) -> Option<(Point, Point)> {
        geometry::shared_edge(self.polygon(one), self.polygon(other))
    }

    /// The regions, in the order in which they were added.
    pub fn regions(&self) -> &[Region] {
        &self.regions
    }

    /// The regions that a cell touches.
    #[inline]
    pub fn regions_at(&self, cell: Cell) -> RegionSet {
        self.regions_at[cell.index()]
    }

    /// The regions with these names.
    ///
    /// # Errors
    /// If the board has no region with one of the names.
    pub fn regions_named(
        &self,
        names: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<RegionSet, SetupError> {
        let all = || self.regions.iter().map(Region::name);
        let find = |name: &str| {
            let unknown = || SetupError::UnknownRegion(Unknown::new("region", name, all()));
            all().position(|known| known == name).ok_or_else(unknown)
        };
        names.into_iter().map(|name| find(name.as_ref())).collect()
    }

    /// The names of these regions, in the board's order.
    pub fn region_names(&self, regions: RegionSet) -> impl Iterator<Item = &str> {
        regions.iter().map(|region| self.regions[region].name())
    }

    /// The lattice that the board was cut from, if any.
    pub fn grid(&self) -> Option<Lattice> {
        self.lattice
    }

    /// A cell's column and row, on a board cut from a lattice.
    pub fn site(&self, cell: Cell) -> Option<Site> {
        self.sites.get(cell.index()).copied()
    }

    /// The cell at a column and row, on a board cut from a lattice.
    ///
    /// ```
    /// # use hexkin_core::*;
    /// let board = Board::lattice(Lattice::Squares, 3, 3, |_| true).build()?;
    /// assert_eq!(board.cell_at(Site::new(1, 0)).map(|cell| board.name(cell)), Some("b1"));
    /// assert_eq!(board.cell_at(Site::new(3, 0)), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn cell_at(&self, site: Site) -> Option<Cell> {
        self.by_site.get(&site).copied()
    }
}
