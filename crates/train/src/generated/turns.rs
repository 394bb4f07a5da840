//! The turns of generated games.

use hexkin_core::{
    Cell, Effects, Position, Refusal, Rng, RulesBuilder, Site, Step, TurnDescription, TurnRule,
};

use super::board::{Layout, Tiling};
use super::weighted;

const BANNED: Refusal = Refusal("is banned");

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Turn {
    OneStone,
    /// One stone at first, and then so many a turn.
    Stones(usize),
    /// The same with two stones that may not touch.
    TwoApart,
    /// No square of four may have each colour on one diagonal.
    NoCrosscut,
    /// Not beside the opponent's last stone.
    NotBesideLast,
    /// Not beside so many of one's own stones.
    NotCrowded(usize),
    /// Not on a side that only the opponent wants.
    NotOnOthersSide,
    /// An enemy stone that is left beside so many of the mover's becomes the mover's.
    Converts(usize),
}

impl Turn {
    pub(super) fn draw(layout: &Layout, rng: &mut Rng) -> Turn {
        use Turn::*;
        let crosscuts = match layout.tiling {
            Tiling::Diagonals => 130,
            Tiling::Squares => 60,
            _ => 0,
        };
        weighted(
            rng,
            &[
                (OneStone, 66),
                (Stones(2), 9),
                (Stones(3), 1),
                (TwoApart, 3),
                (NoCrosscut, crosscuts),
                (NotBesideLast, 5),
                (NotCrowded(3), 3),
                (NotCrowded(4), 2),
                (NotOnOthersSide, 3),
                (Converts(3), 4),
                (Converts(4), 3),
            ],
        )
    }

    pub(super) fn add_to(self, rules: RulesBuilder) -> RulesBuilder {
        match self {
            Turn::OneStone => rules,
            Turn::Converts(count) => {
                rules.after_step("Stones are converted.", move |effects| convert(effects, count))
            }
            Turn::NotBesideLast => {
                rules.turn(self).after_step("The last stone is noted.", |effects| {
                    // Above the bits that a network reads.
                    effects
                        .set_state(effects.cell().map_or(0, |cell| (cell.index() as u64 + 1) << 8));
                })
            }
            _ => rules.turn(self),
        }
    }

    fn most_stones(self) -> usize {
        match self {
            Turn::Stones(count) => count,
            Turn::TwoApart => 2,
            _ => 1,
        }
    }

    fn bans(self, position: &Position, cell: Cell) -> bool {
        let (board, mover) = (position.board(), position.to_move());
        let around = board.neighbours(cell);
        match self {
            Turn::TwoApart => position.picked().iter().any(|first| around.contains(first)),
            Turn::NoCrosscut => makes_crosscut(position, cell),
            Turn::NotBesideLast => {
                around.iter().any(|near| near.index() as u64 + 1 == position.state() >> 8)
            }
            Turn::NotCrowded(count) => own_neighbours(position, cell) >= count,
            Turn::NotOnOthersSide => {
                // Each side is followed by a corner among the regions, and red's are the second and fourth.
                let is_on = |side: usize| board.regions_at(cell).contains(2 * side);
                board.regions().len() >= 16
                    && (is_on(1 - mover.index()) || is_on(3 - mover.index()))
            }
            _ => false,
        }
    }
}

impl TurnRule for Turn {
    fn step(&self, position: &Position, cell: Cell) -> Result<Step, Refusal> {
        if position.stone(cell).is_some() {
            return Err(Refusal::TAKEN);
        } else if self.bans(position, cell) {
            return Err(BANNED);
        }
        let step = Step::put(position.to_move().stone());
        let is_first_move = position.count(position.to_move().other().stone()) == 0;
        let is_open = |other: &Cell| {
            *other != cell
                && !(*self == Turn::TwoApart && position.board().neighbours(cell).contains(other))
        };
        let goes_on = position.picked().len() + 1 < self.most_stones()
            && !is_first_move
            && position.empty_cells().iter().any(is_open);
        Ok(if goes_on { step.plus_another() } else { step })
    }

    fn describe(&self) -> TurnDescription {
        TurnDescription::new("generated", "").most_stones(self.most_stones())
    }
}

fn own_neighbours(position: &Position, cell: Cell) -> usize {
    let own = Some(position.to_move().stone());
    position.board().neighbours(cell).iter().filter(|&&near| position.stone(near) == own).count()
}

fn makes_crosscut(position: &Position, cell: Cell) -> bool {
    let (board, mover) = (position.board(), position.to_move());
    let Some(Site { x, y }) = board.site(cell) else { return false };
    let stone =
        |x: i32, y: i32| board.cell_at(Site::new(x, y)).and_then(|cell| position.stone(cell));
    [(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter().any(|(right, down)| {
        stone(x + right, y + down) == Some(mover.stone())
            && [stone(x + right, y), stone(x, y + down)] == [Some(mover.other().stone()); 2]
    })
}

fn convert(effects: &mut Effects<'_>, count: usize) {
    let (Some(cell), mover) = (effects.cell(), effects.mover()) else { return };
    for &near in effects.rules().board().neighbours(cell) {
        let position = effects.position();
        if position.stone(near) == Some(mover.other().stone())
            && own_neighbours(position, near) >= count
        {
            effects.put(near, mover.stone());
        }
    }
}
