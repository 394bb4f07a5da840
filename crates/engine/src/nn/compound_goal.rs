//! The distance to a goal that needs several joins at once. The nearest single join would mislead there:
//! once it is made, the goal would seem to be reached.

use hexkin_core::Colour;

use super::distances::{Distances, FAR, Reach};
use super::joins::{Branch, Join, JoinTree};

impl JoinTree {
    /// For each cell, the stones that the goal needs if one of its unfinished parts runs through that cell.
    /// The parts are counted apart, though they may share stones.
    pub(super) fn costs(
        &self,
        distances: &Distances,
        colour: Colour,
        scratch: &mut Reach,
    ) -> Vec<u8> {
        let costs = |join: &Join| {
            distances.reach(std::slice::from_ref(join), colour, scratch);
            scratch.cost.clone()
        };
        self.root.costs(&self.joins.iter().map(costs).collect::<Vec<Vec<u8>>>())
    }
}

impl Branch {
    fn costs(&self, of_joins: &[Vec<u8>]) -> Vec<u8> {
        let costs_of = |part: &Branch| part.costs(of_joins);
        let lesser = |one: Vec<u8>, other: Vec<u8>| {
            one.into_iter().zip(other).map(|(a, b)| a.min(b)).collect()
        };
        match self {
            Branch::Join(place) => of_joins[*place].clone(),
            Branch::AnyOf(parts) => parts.iter().map(costs_of).reduce(lesser).unwrap_or_default(),
            Branch::AllOf(parts) => {
                let mut total: u8 = 0;
                let detours = parts.iter().map(|part| {
                    let costs = costs_of(part);
                    let least = costs.iter().copied().min().unwrap_or(FAR);
                    total = total.saturating_add(least);
                    let detour =
                        |cost: u8| if least == 0 || cost == FAR { FAR } else { cost - least };
                    costs.into_iter().map(detour).collect()
                });
                let detours: Vec<u8> = detours.reduce(lesser).unwrap_or_default();
                detours
                    .into_iter()
                    .map(|detour| if total == 0 { 0 } else { detour.saturating_add(total) })
                    .collect()
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::nn::BoardFeatures;
    use hexkin_core::{Board, GameType, Goal, Lattice, Position, Rules, Sizes, Stone};

    #[test]
    fn a_part_that_is_finished_leaves_the_cost_of_the_other() {
        let both_ways = GameType::new("both", Sizes::new(4..=4, 4), |_| {
            let board = Board::lattice(Lattice::Squares, 4, 4, |_| true)
                .region("top", |site| site.y == 0)
                .region("bottom", |site| site.y == 3)
                .region("left", |site| site.x == 0)
                .region("right", |site| site.x == 3)
                .build()?;
            let ways =
                [Goal::join(&board, ["top", "bottom"])?, Goal::join(&board, ["left", "right"])?];
            Ok(Rules::on(board).both_win_by(Goal::all_of(ways)))
        });
        let rules = both_ways.rules_at(4).unwrap();
        let cell = |name: &str| rules.board().cell(name).unwrap();
        let stones = ["a1", "a2", "a3", "a4", "b2"].map(|name| (cell(name), Stone::Blue));
        let (board, mut distances) = (BoardFeatures::of(&rules), Distances::default());
        distances.measure(&board, &Position::with_stones(&rules, stones, Colour::Red), None);
        let goal = board.sides[0].winning_joins.as_ref().unwrap();
        let costs = goal.costs(&distances, Colour::Blue, &mut Reach::default());
        assert_eq!(["c2", "c4"].map(|name| costs[cell(name).index()]), [2, 3]);
    }
}
