//! The three ways to make a board, and the checks that each one passes.

use super::{Board, Cell, Lattice, Point, Region, RegionSet, Site, geometry, is_typeable};
use crate::{Colour, Move, SetupError};

/// A [`Board`] in the making. It keeps the first mistake, and [`BoardBuilder::build`] reports it.
///
/// Each cell has a key of type `K`, by which regions and links pick it: its [`Site`] on a
/// lattice, and otherwise whatever the game chose.
#[derive(Debug)]
#[must_use]
pub struct BoardBuilder<K> {
    pub(super) keys: Vec<K>,
    pub(super) board: Result<Board, SetupError>,
}

impl Board {
    /// The sites of a box of `columns` by `rows` that `keep` accepts, named like `f6`.
    ///
    /// ```
    /// # use hexkin_core::*;
    /// let triangle = Board::lattice(Lattice::Hexagons, 4, 4, |site| site.x + site.y < 4).build()?;
    /// assert_eq!(triangle.cell_count(), 10);
    /// assert_eq!(triangle.neighbours(triangle.cell("b2")?).len(), 6);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn lattice(
        lattice: Lattice,
        columns: i32,
        rows: i32,
        keep: impl Fn(Site) -> bool,
    ) -> BoardBuilder<Site> {
        let kept = lattice.sites(columns, rows).filter(|&site| keep(site));
        let cells = kept.map(|site| (site, site.name(), lattice.polygon(site)));
        BoardBuilder::new(cells).edit(|board, sites| {
            board.lattice = Some(lattice);
            board.sites = sites.to_vec();
            board.by_site = sites.iter().copied().zip(board.cells()).collect();
            let around = |&site: &Site| lattice.around(site).filter_map(|near| board.cell_at(near));
            board.neighbours = sites.iter().map(|site| around(site).collect()).collect();
            Ok(())
        })
    }

    /// Any tiling, as each cell's key, name and corners. Cells that share part of an edge are
    /// neighbours.
    pub fn polygons<K: Copy>(
        cells: impl IntoIterator<Item = (K, String, Vec<Point>)>,
    ) -> BoardBuilder<K> {
        BoardBuilder::new(cells).edit(|board, _| {
            for (one, other) in geometry::close_pairs(&board.polygons) {
                let (one, other) = (Cell::new(one), Cell::new(other));
                if geometry::overlap(board.polygon(one), board.polygon(other)) {
                    return Err(board.overlap(one, other));
                }
                if board.shared_edge(one, other).is_some() {
                    board.join(one, other);
                }
            }
            Ok(())
        })
    }

    /// Any graph, as each point's key, name and place. Add its edges with
    /// [`BoardBuilder::links`]. Each point is drawn as a disc.
    ///
    /// ```
    /// # use hexkin_core::*;
    /// let places = [("a1", 0.0, 0.0), ("b1", 1.0, 0.0), ("a2", 0.0, 1.0)];
    /// let points = places.map(|(name, x, y)| ((), name.to_owned(), Point::new(x, y)));
    /// let board = Board::points(points).links([("a1", "b1"), ("a1", "a2")]).build()?;
    /// assert_eq!(board.neighbours(board.cell("b1")?), [board.cell("a1")?]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn points<K: Copy>(
        points: impl IntoIterator<Item = (K, String, Point)>,
    ) -> BoardBuilder<K> {
        let points: Vec<(K, String, Point)> =
            points.into_iter().take(Board::MAX_CELLS + 1).collect();
        let mut closest = f64::INFINITY;
        for (index, (_, name, place)) in points.iter().enumerate() {
            for (_, earlier, other) in &points[..index] {
                if place == other {
                    let overlap = SetupError::Overlap(earlier.clone(), name.clone());
                    return BoardBuilder { keys: Vec::new(), board: Err(overlap) };
                }
                closest = closest.min(place.distance(*other));
            }
        }
        let radius = if closest.is_finite() { 0.4 * closest } else { 1.0 };
        BoardBuilder::new(
            points.into_iter().map(|(key, name, place)| (key, name, geometry::disc(place, radius))),
        )
    }

    pub(super) fn overlap(&self, one: Cell, other: Cell) -> SetupError {
        SetupError::Overlap(self.name(one).to_owned(), self.name(other).to_owned())
    }

    pub(super) fn add_cell(
        &mut self,
        name: String,
        mut polygon: Vec<Point>,
    ) -> Result<(), SetupError> {
        if self.cell_count() == Board::MAX_CELLS {
            return Err(SetupError::TooManyCells);
        }
        if !is_typeable(&name) || Move::from_word(&name).is_some() {
            return Err(SetupError::BadCellName(name));
        }
        polygon.dedup();
        if polygon.first() == polygon.last() {
            polygon.pop();
        }
        let area = geometry::signed_area(&polygon);
        if !area.is_normal() {
            return Err(SetupError::BadPolygon(name));
        }
        if area < 0.0 {
            polygon.reverse();
        }
        if self.by_name.insert(name.clone(), Cell::new(self.cell_count())).is_some() {
            return Err(SetupError::DuplicateCell(name));
        }
        self.names.push(name);
        self.centres.push(geometry::centroid(&polygon));
        self.polygons.push(polygon);
        self.neighbours.push(Vec::new());
        self.regions_at.push(RegionSet::EMPTY);
        Ok(())
    }

    /// Makes two cells neighbours, and keeps the neighbours of each in clockwise order.
    fn join(&mut self, one: Cell, other: Cell) {
        for (cell, near) in [(one, other), (other, one)] {
            let bearing = |to: Cell| {
                let edge = self.shared_edge(cell, to);
                let target = edge.map_or(self.centre(to), |(a, b)| (a + b) * 0.5);
                let way = target - self.centre(cell);
                way.y.atan2(way.x)
            };
            let mut around: Vec<(f64, Cell)> =
                self.neighbours(cell).iter().chain([&near]).map(|&to| (bearing(to), to)).collect();
            around.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
            around.dedup();
            self.neighbours[cell.index()] = around.into_iter().map(|(_, to)| to).collect();
        }
    }

    pub(super) fn add_region(&mut self, region: Region) -> Result<(), SetupError> {
        if self.regions.iter().any(|known| known.name == region.name) {
            return Err(SetupError::DuplicateRegion(region.name));
        }
        if region.cells.is_empty() {
            return Err(SetupError::EmptyRegion(region.name));
        }
        if self.regions.len() == RegionSet::CAPACITY {
            return Err(SetupError::TooManyRegions(region.name));
        }
        for cell in &region.cells {
            self.regions_at[cell.index()] |= RegionSet::only(self.regions.len());
        }
        self.regions.push(region);
        Ok(())
    }
}

impl<K: Copy> BoardBuilder<K> {
    fn new(cells: impl IntoIterator<Item = (K, String, Vec<Point>)>) -> BoardBuilder<K> {
        let (mut keys, mut board) = (Vec::new(), Board::default());
        let added = cells.into_iter().try_for_each(|(key, name, polygon)| {
            keys.push(key);
            board.add_cell(name, polygon)
        });
        let board = match added {
            Ok(()) if keys.is_empty() => Err(SetupError::NoCells),
            other => other.map(|()| board),
        };
        BoardBuilder { keys, board }
    }

    pub(super) fn edit(
        mut self,
        change: impl FnOnce(&mut Board, &[K]) -> Result<(), SetupError>,
    ) -> Self {
        self.board = self.board.and_then(|mut board| {
            change(&mut board, &self.keys)?;
            Ok(board)
        });
        self
    }

    /// Adds a region, such as a side or a corner: the cells that `touches` accepts.
    ///
    /// ```
    /// # use hexkin_core::*;
    /// let board = Board::lattice(Lattice::Squares, 3, 3, |_| true).region("top", |site| site.y == 0).build()?;
    /// let regions = board.regions_at(board.cell("b1")?);
    /// assert_eq!(Vec::from_iter(board.region_names(regions)), ["top"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn region(self, name: impl Into<String>, touches: impl Fn(K) -> bool) -> Self {
        self.add_region(name.into(), None, touches)
    }

    /// Adds a region that conducts: a chain of `owner`'s may end on it, and go on from any other
    /// cell that touches it.
    pub fn island(
        self,
        name: impl Into<String>,
        owner: Colour,
        touches: impl Fn(K) -> bool,
    ) -> Self {
        self.add_region(name.into(), Some(owner), touches)
    }

    fn add_region(
        self,
        name: String,
        conducts: Option<Colour>,
        touches: impl Fn(K) -> bool,
    ) -> Self {
        self.edit(|board, keys| {
            let cells = board.cells().zip(keys).filter(|&(_, &key)| touches(key));
            let cells = cells.map(|(cell, _)| cell).collect();
            board.add_region(Region { name, cells, conducts })
        })
    }

    /// Makes neighbours of these pairs of cells, by name: the edges of a board of points, or the
    /// seam of a board that wraps round.
    pub fn links<N: AsRef<str>>(self, pairs: impl IntoIterator<Item = (N, N)>) -> Self {
        self.edit(|board, _| {
            for (one, other) in pairs {
                let [one, other] = [one.as_ref(), other.as_ref()].map(|name| {
                    board.cell(name).map_err(|_| SetupError::UnknownCell(name.to_owned()))
                });
                let (one, other) = (one?, other?);
                if one == other {
                    return Err(SetupError::SelfLink(board.name(one).to_owned()));
                }
                board.join(one, other);
            }
            Ok(())
        })
    }

    /// Gives each cell a place in text diagrams, for a board whose true shape would not fit.
    /// Links are clearest between places that are a king's move apart on whole numbers.
    pub fn schematic(self, place: impl Fn(K) -> Point) -> Self {
        self.edit(|board, keys| {
            let places: Vec<Point> = keys.iter().map(|&key| place(key)).collect();
            for (cell, place) in board.cells().zip(&places) {
                if !(place.x + place.y).is_finite() {
                    return Err(SetupError::BadPolygon(board.name(cell).to_owned()));
                }
                if let Some(earlier) = places[..cell.index()].iter().position(|p| p == place) {
                    return Err(board.overlap(Cell::new(earlier), cell));
                }
            }
            board.schematic = Some(places);
            Ok(())
        })
    }

    /// Draws each cell as a crossing of lines with a round stone on it, as in Go. A line leads to each
    /// neighbour with which the cell shares an edge, so hexagons make a grid of triangles.
    pub fn on_crossings(self) -> Self {
        self.edit(|board, _| {
            board.is_on_crossings = true;
            Ok(())
        })
    }

    /// Finishes the board.
    ///
    /// # Errors
    /// The first mistake: no cells or too many, or a faulty name, polygon, region or link.
    pub fn build(self) -> Result<Board, SetupError> {
        self.board
    }
}
