//! A ring on any board whose cells meet in threes.

use hexkin_core::{Board, GoalDescription, NewStone, WinCondition};

/// A loop round at least one cell that is not the colour's own.
pub(super) struct Ring {
    /// For each cell and each of its neighbours, a bit for each of its other neighbours that that one touches.
    touching: Vec<Vec<u32>>,
}

impl Ring {
    pub(super) fn on(board: &Board) -> Ring {
        let of_cell = |cell| {
            let around = board.neighbours(cell);
            let touched = |&near| {
                (0..around.len())
                    .filter(|&place| board.neighbours(near).contains(&around[place]))
                    .map(|place| 1 << place)
                    .sum()
            };
            around.iter().map(touched).collect()
        };
        Ring { touching: board.cells().map(of_cell).collect() }
    }
}

impl WinCondition for Ring {
    /// It is, if the stone joins two separate runs of neighbours that are one group already.
    fn completed_by(&self, stone: &NewStone<'_>) -> bool {
        let around = stone.position().board().neighbours(stone.cell());
        let touching = &self.touching[stone.cell().index()];
        let group = |place: usize| stone.position().group(stone.colour(), around[place]);
        let mut left: u32 =
            (0..around.len()).filter(|&place| group(place).is_some()).map(|place| 1 << place).sum();
        while left != 0 {
            let first = left.trailing_zeros() as usize;
            let mut frontier = 1u32 << first;
            while frontier != 0 {
                let place = frontier.trailing_zeros() as usize;
                left &= !(1 << place);
                frontier = (frontier | touching[place]) & left;
            }
            if (0..around.len()).any(|place| left >> place & 1 == 1 && group(place) == group(first))
            {
                return true;
            }
        }
        false
    }

    fn describe(&self) -> GoalDescription {
        GoalDescription::new("ring", "loop round at least one cell that is not yours").monotone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use hexkin_core::{Colour, Position, Stone};
    use rstest::rstest;

    #[rstest]
    #[case::round_a_cell("c2 d2 d3 c4 b4", true)]
    #[case::not_closed("c2 d2 c4 b4", false)]
    #[case::a_solid_patch("c2 c3 b4", false)]
    fn a_stone_closes_a_loop(#[case] stones: &str, #[case] closes: bool) {
        let rules = hexkin_hex::game().rules_at(5).unwrap();
        let cell = |name: &str| rules.board().cell(name).unwrap();
        let stones = stones.split(' ').map(|name| (cell(name), Stone::Blue));
        let position = Position::with_stones(&rules, stones, Colour::Blue);
        let stone = position.imagine(Colour::Blue, cell("b3")).unwrap();
        assert_eq!(Ring::on(rules.board()).completed_by(&stone), closes);
    }
}
