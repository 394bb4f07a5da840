//! Each cell's neighbours, in tables for the distances and for the network.

use hexkin_core::{Board, Cell};

use super::planes::Planes;

/// Keeps a harmonic about as large as one neighbour's channel.
const HARMONIC_SCALE: f64 = 0.5;
/// Two directions are opposite if their unit vectors add up to less than this.
const OPPOSITE: f64 = 1e-6;

/// A line through a cell, with the neighbour at each end. Opposite neighbours have the same harmonic
/// of order 2, and of order 1 the negative, so the two share their multiplications.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    /// The second is [`Planes::zero_row`] where the first has none opposite.
    pub(super) ends: [u16; 2],
    /// The cosine and sine of the first end's angle in the picture, and of twice that angle.
    pub(super) first_order: [f32; 2],
    pub(super) second_order: [f32; 2],
}

pub(super) struct Neighbourhood {
    pub(super) cells: usize,
    /// The entries for each cell in `neighbours`.
    pub(super) degree: usize,
    /// A cell with fewer neighbours is filled up with [`Planes::zero_row`].
    pub(super) neighbours: Vec<u16>,
    axes: Vec<Axis>,
    /// Where each cell's axes end.
    ends: Vec<usize>,
}

impl Neighbourhood {
    /// Each cell's entries come in chunks of so many.
    pub(super) const CHUNK: usize = 6;

    /// Messages pass between the `influences` too, which are no neighbours on the board.
    pub(super) fn of(board: &Board, influences: &[[Cell; 2]]) -> Neighbourhood {
        let cells = board.cell_count();
        let degree = board.cells().map(|cell| board.neighbours(cell).len()).fold(1, usize::max);
        let degree = degree.next_multiple_of(Neighbourhood::CHUNK);
        let mut neighbours = vec![Planes::zero_row(cells); cells * degree];
        let mut heard: Vec<Vec<Cell>> = Vec::new();
        for (cell, entries) in board.cells().zip(neighbours.chunks_exact_mut(degree)) {
            for (entry, near) in entries.iter_mut().zip(board.neighbours(cell)) {
                *entry = near.index() as u16;
            }
            heard.push(board.neighbours(cell).to_vec());
        }
        for &[one, other] in influences {
            heard[one.index()].push(other);
            heard[other.index()].push(one);
        }
        let mut axes = Vec::new();
        let mut ends = Vec::new();
        for (cell, heard) in board.cells().zip(heard) {
            add_axes(board, cell, heard, &mut axes);
            ends.push(axes.len());
        }
        Neighbourhood { cells, degree, neighbours, axes, ends }
    }

    /// Each cell's axes.
    #[inline(always)]
    pub(super) fn axes(&self) -> impl Iterator<Item = &[Axis]> {
        let mut start = 0;
        self.ends.iter().map(move |&end| &self.axes[std::mem::replace(&mut start, end)..end])
    }
}

fn add_axes(board: &Board, cell: Cell, mut left: Vec<Cell>, axes: &mut Vec<Axis>) {
    while let Some(near) = left.pop() {
        let [cos, sin] = direction(board, cell, near);
        let is_opposite = |&other: &Cell| {
            let [x, y] = direction(board, cell, other);
            (cos + x).abs() + (sin + y).abs() < OPPOSITE
        };
        let opposite = left.iter().position(is_opposite).map(|place| left.remove(place));
        let far = opposite.map_or(Planes::zero_row(board.cell_count()), |far| far.index() as u16);
        let scaled = |parts: [f64; 2]| parts.map(|part| (HARMONIC_SCALE * part) as f32);
        axes.push(Axis {
            ends: [near.index() as u16, far],
            first_order: scaled([cos, sin]),
            second_order: scaled([cos * cos - sin * sin, 2.0 * cos * sin]),
        });
    }
}

fn direction(board: &Board, from: Cell, to: Cell) -> [f64; 2] {
    let (from, to) = (board.centre(from), board.centre(to));
    let (x, y) = (to.x - from.x, to.y - from.y);
    let length = (x * x + y * y).sqrt().max(1e-9);
    [x / length, y / length]
}
