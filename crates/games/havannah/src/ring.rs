//! The ring: a loop around at least one cell, whatever that cell holds.

use hexkin_core::{Board, Cell, GoalDescription, NewStone, WinCondition};

use crate::LATTICE;

pub(crate) struct Ring {
    /// The six places round each cell, clockwise. Off the board it is the cell itself, which is
    /// empty whenever a stone is about to go there.
    around: Vec<[Cell; 6]>,
}

impl Ring {
    pub(crate) fn on(board: &Board) -> Ring {
        let around = |cell: Cell| {
            let mut places = [cell; 6];
            let sites = board.site(cell).into_iter().flat_map(|site| LATTICE.around(site));
            for (place, site) in places.iter_mut().zip(sites) {
                *place = board.cell_at(site).unwrap_or(cell);
            }
            places
        };
        Ring { around: board.cells().map(around).collect() }
    }

    /// Whether the new stone is the last of six round a stone of its own colour.
    fn surrounds(&self, stone: &NewStone<'_>, centre: Cell) -> bool {
        let filled = |&cell: &Cell| (cell != centre) & stone.holds(cell);
        self.around[centre.index()].iter().fold(true, |all, cell| all & filled(cell))
    }
}

// The tests below use `&` and `|` on purpose: on a random board, branches would be mispredicted.
impl WinCondition for Ring {
    fn completed_by(&self, stone: &NewStone<'_>) -> bool {
        let around = &self.around[stone.cell().index()];
        let group = |n: usize| stone.position().group(stone.colour(), around[n]);
        let groups = [group(0), group(1), group(2), group(3), group(4), group(5)];
        let own = (0..6).fold(0u32, |bits, n| bits | u32::from(groups[n].is_some()) << n);
        let (own_before, own_after) = (own << 1 | own >> 5, own >> 1 | own << 5);

        // Two separate runs of neighbours that are already one group: the loop encloses a gap
        // between them. It cannot enclose the outside, so that gap is on the board.
        let run_starts = own & !own_before;
        if run_starts & run_starts.wrapping_sub(1) != 0 {
            let start = |n: usize| run_starts >> n & 1 == 1;
            let pairs = [(0, 2), (0, 3), (0, 4), (1, 3), (1, 4), (1, 5), (2, 4), (2, 5), (3, 5)];
            if pairs
                .iter()
                .fold(false, |any, &(a, b)| any | (start(a) & start(b) & (groups[a] == groups[b])))
            {
                return true;
            }
        }

        // Otherwise the loop can only enclose own stones, one of which is in the middle of a run.
        let mut middles = own & own_before & own_after;
        while middles != 0 {
            if self.surrounds(stone, around[middles.trailing_zeros() as usize]) {
                return true;
            }
            middles &= middles - 1;
        }
        false
    }

    fn describe(&self) -> GoalDescription {
        GoalDescription::new("ring", "loop round at least one cell, empty or not")
            .monotone()
            .symmetric()
    }
}
