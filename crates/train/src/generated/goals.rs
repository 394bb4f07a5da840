//! The goals of generated games.

use hexkin_core::{Board, Colour, Goal, Position, Ring, Rng, RulesBuilder, SetupError};

use super::board::Layout;
use super::{chance, weighted};

/// What a colour must mainly do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Aim {
    /// Join its own two opposite sides.
    Crossing,
    /// Join any two opposite sides.
    AnyCrossing,
    /// Join top and bottom, whichever the colour.
    Race,
    /// Join any so many sides.
    Fork(usize),
    /// Join three sides that are not all next to each other.
    SpreadFork,
    /// Make two spread forks, by one group or by two.
    TwoForks,
    /// Blue makes a spread fork, and red any crossing.
    ForkOrCrossing,
    /// Join two opposite halves of sides, which the colours have by turns.
    Halves,
    /// Have the largest group when the board is full.
    LargestGroup,
}

/// A further goal.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Extra {
    Ring,
    /// Join any so many corners.
    Corners(usize),
    /// Join the other colour's sides.
    OtherCrossing,
}

#[derive(Clone, Debug)]
pub(super) struct Goals {
    pub(super) aim: Aim,
    /// Whether the aim loses.
    is_reversed: bool,
    winning: Vec<Extra>,
    losing: Option<Extra>,
    sides: usize,
}

impl Goals {
    pub(super) fn draw(layout: &Layout, rng: &mut Rng) -> Goals {
        use Aim::*;
        let aim = match layout.side_count() {
            _ if chance(rng, 0.02) => LargestGroup,
            _ if layout.wraps => Race,
            3 => Fork(3),
            4 => weighted(
                rng,
                &[
                    (Crossing, 58),
                    (AnyCrossing, 13),
                    (Race, 4),
                    (Fork(3), 8),
                    (Fork(4), 5),
                    (Halves, 12),
                ],
            ),
            5 => weighted(rng, &[(SpreadFork, 4), (TwoForks, 2), (Fork(4), 3), (Fork(5), 1)]),
            _ => weighted(
                rng,
                &[
                    (Fork(3), 5),
                    (Fork(4), 5),
                    (Fork(5), 1),
                    (SpreadFork, 4),
                    (AnyCrossing, 3),
                    (ForkOrCrossing, 2),
                ],
            ),
        };
        let has_rings = layout.tiling.is_triangulated() && !layout.has_islands();
        let is_hexagon = layout.side_count() == 6;
        let mut winning = Vec::new();
        if has_rings && chance(rng, if is_hexagon || layout.wraps { 0.35 } else { 0.1 }) {
            winning.push(Extra::Ring);
        }
        if chance(rng, if is_hexagon { 0.35 } else { 0.08 }) {
            winning.push(Extra::Corners(weighted(rng, &[(2, 3), (3, 1)])));
        }
        let mut losing = vec![Extra::Corners(2)];
        losing.extend(has_rings.then_some(Extra::Ring));
        losing.extend(
            [Extra::OtherCrossing; 2].into_iter().filter(|_| matches!(aim, Crossing | Race)),
        );
        losing.retain(|extra| !winning.contains(extra));
        let losing = rng.pick(&losing).filter(|_| chance(rng, 0.15));
        Goals { aim, is_reversed: chance(rng, 0.03), winning, losing, sides: layout.side_count() }
    }

    pub(super) fn is_plain(&self) -> bool {
        !self.is_reversed && self.winning.is_empty() && self.losing.is_none()
    }

    pub(super) fn add_to(
        &self,
        mut rules: RulesBuilder,
        board: &Board,
    ) -> Result<RulesBuilder, SetupError> {
        if self.aim == Aim::LargestGroup {
            return Ok(rules.scored_by("A colour scores its largest group.", largest_group));
        }
        for colour in Colour::BOTH {
            let aim = self.aim_of(colour, self.aim, board)?;
            rules = if self.is_reversed {
                rules.loses_by(colour, aim)
            } else {
                rules.wins_by(colour, aim)
            };
            for &extra in &self.winning {
                rules = rules.wins_by(colour, self.extra_of(colour, extra, board)?);
            }
            if let Some(extra) = self.losing {
                rules = rules.loses_by(colour, self.extra_of(colour, extra, board)?);
            }
        }
        Ok(rules)
    }

    fn aim_of(&self, colour: Colour, aim: Aim, board: &Board) -> Result<Goal, SetupError> {
        let side = |number: usize| format!("side{}", number % self.sides);
        let crossing = |first: usize| [side(first), side(first + self.sides / 2)];
        let spread_fork =
            |first: usize| Goal::join(board, [0, 2, self.sides - 2].map(|step| side(first + step)));
        let spread_forks = || {
            (0..if self.sides == 6 { 2 } else { self.sides })
                .map(spread_fork)
                .collect::<Result<Vec<Goal>, _>>()
        };
        match (aim, colour) {
            (Aim::Race, _) | (Aim::LargestGroup, _) => Goal::join(board, crossing(0)),
            (Aim::Crossing, _) => Goal::join(board, crossing(colour.index())),
            (Aim::AnyCrossing, _) | (Aim::ForkOrCrossing, Colour::Red) => {
                Goal::join_pair(board, (0..self.sides / 2).map(crossing))
            }
            (Aim::Fork(count), _) => Goal::join_any(board, count, (0..self.sides).map(side)),
            (Aim::SpreadFork | Aim::ForkOrCrossing, _) => Ok(Goal::any_of(spread_forks()?)),
            (Aim::TwoForks, _) => {
                let forks = spread_forks()?;
                let both = |first: usize| {
                    Goal::all_of([first, first + 1].map(|fork| forks[fork % forks.len()].clone()))
                };
                Ok(Goal::any_of((0..forks.len()).map(both)))
            }
            (Aim::Halves, _) => {
                let opposite = |first: usize| {
                    [first, first + 4].map(|half| format!("half{}", half + colour.index()))
                };
                Goal::join_pair(board, [0, 2].map(opposite))
            }
        }
    }

    fn extra_of(&self, colour: Colour, extra: Extra, board: &Board) -> Result<Goal, SetupError> {
        match extra {
            Extra::Ring => Ok(Goal::ring(board, Ring::Hollow)),
            Extra::Corners(count) => Goal::join_any(
                board,
                count,
                (0..self.sides).map(|corner| format!("corner{corner}")),
            ),
            Extra::OtherCrossing if self.aim == Aim::Race => {
                self.aim_of(Colour::Red, Aim::Crossing, board)
            }
            Extra::OtherCrossing => self.aim_of(colour.other(), Aim::Crossing, board),
        }
    }
}

fn largest_group(position: &Position, colour: Colour) -> i32 {
    let groups = position.board().cells().filter_map(|cell| position.group(colour, cell));
    groups.map(|group| position.group_size(group) as i32).max().unwrap_or(0)
}
