//! The input plane for what only hooks, misère and a handicap bring.

use hexkin_core::{Cell, Colour, Position, Rules, Stone};

use super::open_links::OpenLinks;
use super::planes::{LANES, Vector};

/// The lanes that are the same in every cell. The first ones are bits of the game's own state.
const STATE_BITS: usize = 4;
const LAST_ACTION: usize = 4;
const MOVER_IS_BLUE: usize = 5;
const SCORE_LEAD: usize = 6;
const LEADS: usize = 7;
const MISERE: usize = 8;
const EXTRA_MOVES: usize = 9;
/// Three lanes, for a stone whose group has one, two or three empty cells beside it.
const LIBERTIES: usize = 10;
const LINKS_MADE: usize = 13;
/// Two lanes: the mover's and the opponent's.
const OPEN_LINKS: usize = 14;

pub(super) struct HookFeatures {
    is_misere: bool,
    /// For each group of one colour, its liberties and the last one that was counted.
    liberties: Vec<(usize, Option<Cell>)>,
}

impl HookFeatures {
    pub(super) fn new(rules: &Rules) -> HookFeatures {
        let groups = rules.board().cell_count() + rules.board().regions().len() + 1;
        HookFeatures { is_misere: rules.spec().is_misere(), liberties: vec![(0, None); groups] }
    }

    /// `plane` has a vector for each cell.
    pub(super) fn read(
        &mut self,
        position: &Position,
        links: Option<&OpenLinks>,
        plane: &mut [Vector],
    ) {
        plane.fill(self.of_board(position));
        let Some(links) = links else {
            if position.rules().has_hooks() {
                Colour::BOTH
                    .into_iter()
                    .for_each(|colour| self.read_liberties(position, colour, plane));
            }
            return;
        };
        let colours = [position.to_move(), position.to_move().other()];
        for (cell, vector) in position.board().cells().zip(plane) {
            let open = colours.map(|colour| links.partners(colour, cell).len() as f32 / 4.0);
            vector[OPEN_LINKS..].copy_from_slice(&open);
            if let Some(owner) = position.stone(cell).and_then(Stone::colour) {
                let partners = links.partners(owner, cell).iter();
                let made = partners.filter(|&&partner| position.stone(partner).is_some()).count();
                vector[LINKS_MADE] = made.min(4) as f32 / 2.0;
            }
        }
    }

    fn of_board(&self, position: &Position) -> Vector {
        let (board, mover) = (position.board(), position.to_move());
        let mut vector = [0.0; LANES];
        for (bit, lane) in vector[..STATE_BITS].iter_mut().enumerate() {
            *lane = (position.state() >> bit & 1) as f32;
        }
        if let Some(action) = position.picked().iter().rfind(|&&step| board.is_action(step)) {
            let number = action.index() - board.cell_count() + 1;
            vector[LAST_ACTION] = 2.0 * number as f32 / board.actions().len() as f32;
        }
        vector[MOVER_IS_BLUE] = f32::from(position.rules().has_hooks() && mover == Colour::Blue);
        if let Some((own, other)) = position.score(mover).zip(position.score(mover.other())) {
            let lead = own as f32 - other as f32;
            vector[SCORE_LEAD] = 2.0 * lead / (lead.abs() + 4.0);
            vector[LEADS] = lead.clamp(-1.0, 1.0);
        }
        vector[MISERE] = f32::from(self.is_misere);
        vector[EXTRA_MOVES] = position.extra_moves() as f32 / 4.0;
        vector
    }

    fn read_liberties(&mut self, position: &Position, colour: Colour, plane: &mut [Vector]) {
        let board = position.board();
        self.liberties.fill((0, None));
        for &empty in position.empty_cells() {
            for group in
                board.neighbours(empty).iter().filter_map(|&near| position.group(colour, near))
            {
                let (count, last) = &mut self.liberties[group.index()];
                *count += usize::from(last.replace(empty) != Some(empty));
            }
        }
        for (cell, vector) in board.cells().zip(plane) {
            if let Some(group) = position.group(colour, cell)
                && let (count @ 1..=3, _) = self.liberties[group.index()]
            {
                vector[LIBERTIES + count - 1] = 1.0;
            }
        }
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;
    use crate::NetworkSize;
    use crate::nn::shape::HOOKS_PLANE;
    use crate::nn::{BoardFeatures, Features, Shape};
    use hexkin_core::{
        Board, Game, GameType, Lattice, Refusal, Sizes, Step, TurnDescription, TurnRule,
    };

    struct StoneOrBid;

    impl TurnRule for StoneOrBid {
        fn step(&self, position: &Position, cell: Cell) -> Result<Step, Refusal> {
            match position.stone(cell) {
                None => Ok(Step::put(position.to_move().stone())),
                Some(_) => Err(Refusal::TAKEN),
            }
        }

        fn describe(&self) -> TurnDescription {
            TurnDescription::new("", "").actions(["low", "high"])
        }
    }

    /// Five by five squares. The state counts the moves, and the score the stones.
    pub(in crate::nn) fn rules_with_hooks() -> Rules {
        let game = GameType::new("toy", Sizes::new(5..=5, 5), |_| {
            Ok(Rules::on(Board::lattice(Lattice::Squares, 5, 5, |_| true).build()?)
                .turn(StoneOrBid)
                .after_step("", |effects| effects.set_state(effects.position().state() + 1))
                .scored_by("", |position, colour| position.count(colour.stone()) as i32))
        });
        game.rules_at(5).unwrap()
    }

    #[test]
    fn the_plane_has_the_state_the_score_and_the_liberties() {
        let mut game = Game::new(&rules_with_hooks());
        game.play_all(["a1", "b1", "e5", "low", "e4"]).unwrap();
        let shape = Shape::of(NetworkSize::default());
        let board = BoardFeatures::of(game.rules());
        let mut features = Features::new(game.rules(), &shape);
        features.read(&board, game.position());
        let at = |name: &str| {
            features.planes.plane(HOOKS_PLANE)[game.board().cell(name).unwrap().index()]
        };
        assert_eq!((&at("c3")[..STATE_BITS], at("c3")[LEADS]), (&[1.0, 0.0, 1.0, 0.0][..], -1.0));
        let liberties = ["a1", "b1", "e4"]
            .map(|name| at(name)[LIBERTIES..][..3].iter().position(|&lane| lane == 1.0));
        assert_eq!(liberties, [Some(0), Some(1), Some(2)]);
        assert_eq!(features.steps.len(), 21 + 2);
    }
}
