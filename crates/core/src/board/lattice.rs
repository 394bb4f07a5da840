//! Regular grids, and the coordinates of their cells.

use super::Point;

const HALF_ROOT_3: f64 = 0.866_025_403_784_438_6;

/// A place on a [`Lattice`], counted from 0: `(0, 0)` is `a1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Site {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Site {
    /// The site in column `x` and row `y`.
    pub const fn new(x: i32, y: i32) -> Site {
        Site { x, y }
    }

    /// The column's letters: a to z, then aa, ab and so on.
    pub fn column_name(self) -> String {
        let mut name = String::new();
        let mut rest = self.x;
        while rest >= 0 {
            name.insert(0, char::from(b'a' + (rest % 26) as u8));
            rest = rest / 26 - 1;
        }
        name
    }

    /// The column's letters and the row's number, such as `f6`.
    pub fn name(self) -> String {
        format!("{}{}", self.column_name(), self.y + 1)
    }
}

/// A regular grid from which [`Board::lattice`](super::Board::lattice) cuts a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lattice {
    /// Rows of hexagons, each half a cell to the right of the one above. `(x, y)` touches
    /// `(x±1, y)`, `(x, y±1)`, `(x+1, y-1)` and `(x-1, y+1)`.
    Hexagons,
    /// Rows of hexagons, each half a cell to the left of the one above. `(x, y)` touches
    /// `(x±1, y)`, `(x, y±1)`, `(x+1, y+1)` and `(x-1, y-1)`.
    HexagonsLeaningLeft,
    /// Columns of flat-topped hexagons, numbered from the bottom. Odd columns begin half a cell
    /// lower than even ones.
    HexagonColumns,
    /// Squares with four neighbours.
    Squares,
    /// Squares with eight neighbours.
    SquaresWithDiagonals,
}

impl Lattice {
    /// The centre of a site in the picture. The site need not be on the board.
    pub fn centre(self, site: Site) -> Point {
        let (x, y) = (f64::from(site.x), f64::from(site.y));
        match self {
            Lattice::Hexagons => Point::new((2.0 * x + y) * HALF_ROOT_3, 1.5 * y),
            Lattice::HexagonsLeaningLeft => Point::new((2.0 * x - y) * HALF_ROOT_3, 1.5 * y),
            Lattice::HexagonColumns => {
                Point::new(1.5 * x, (f64::from(site.x & 1) - 2.0 * y - 2.0) * HALF_ROOT_3)
            }
            Lattice::Squares | Lattice::SquaresWithDiagonals => Point::new(2.0 * x, 2.0 * y),
        }
    }

    /// The sites around a site, clockwise. They need not be on the board.
    pub fn around(self, site: Site) -> impl Iterator<Item = Site> {
        let steps: &[(i32, i32)] = match self {
            Lattice::Hexagons => &[(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)],
            Lattice::HexagonsLeaningLeft => &[(1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1), (0, -1)],
            Lattice::HexagonColumns if site.x & 1 == 0 => {
                &[(0, 1), (1, 1), (1, 0), (0, -1), (-1, 0), (-1, 1)]
            }
            Lattice::HexagonColumns => &[(0, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0)],
            Lattice::Squares => &[(1, 0), (0, 1), (-1, 0), (0, -1)],
            Lattice::SquaresWithDiagonals => {
                &[(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)]
            }
        };
        steps.iter().map(move |&(dx, dy)| Site::new(site.x + dx, site.y + dy))
    }

    pub(super) fn polygon(self, site: Site) -> Vec<Point> {
        const R: f64 = HALF_ROOT_3;
        let corners: &[(f64, f64)] = match self {
            Lattice::Hexagons | Lattice::HexagonsLeaningLeft => {
                &[(R, 0.5), (0.0, 1.0), (-R, 0.5), (-R, -0.5), (0.0, -1.0), (R, -0.5)]
            }
            Lattice::HexagonColumns => {
                &[(1.0, 0.0), (0.5, R), (-0.5, R), (-1.0, 0.0), (-0.5, -R), (0.5, -R)]
            }
            Lattice::Squares | Lattice::SquaresWithDiagonals => {
                &[(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)]
            }
        };
        let centre = self.centre(site);
        corners.iter().map(|&(x, y)| centre + Point::new(x, y)).collect()
    }

    /// Every site of a box, line by line: the order of a board's cells.
    pub(super) fn sites(self, columns: i32, rows: i32) -> impl Iterator<Item = Site> {
        let by_column = self == Lattice::HexagonColumns;
        let (lines, length) = if by_column { (columns, rows) } else { (rows, columns) };
        (0..lines).flat_map(move |line| {
            (0..length).map(
                move |along| {
                    if by_column { Site::new(line, along) } else { Site::new(along, line) }
                },
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rstest::rstest;

    #[rstest]
    #[case(0, "a1")]
    #[case(8, "i1")]
    #[case(25, "z1")]
    #[case(26, "aa1")]
    #[case(52, "ba1")]
    fn columns_are_lettered_like_a_spreadsheet(#[case] x: i32, #[case] name: &str) {
        assert_eq!(Site::new(x, 0).name(), name);
    }
}
