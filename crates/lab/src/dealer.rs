//! Openings for players that never vary. Such players go the same way from one first move and from all
//! its symmetric images, so pairs that shared those would pass for more evidence than they are.

use hexkin_core::{Game, Move, Rng, Symmetry};

use crate::book::equal_steps;

/// A longer opening would often decide the game. This length gives thousands on all but the smallest boards.
const MAX_MOVES: usize = 3;

/// Deals random openings of which no two are alike: every first move, then every two moves, and so on.
#[derive(Clone, Debug)]
pub(crate) struct Dealer {
    start: Game,
    symmetries: Vec<Symmetry>,
    seed: u64,
}

impl Dealer {
    pub(crate) fn new(start: &Game, seed: u64) -> Dealer {
        Dealer { start: start.clone(), symmetries: start.rules().symmetries(), seed }
    }

    /// The opening with this number. Each move takes a digit from the number, in bijective numeration.
    pub(crate) fn opening(&self, mut number: u64) -> Vec<Move> {
        let (mut game, mut symmetries) = (self.start.clone(), self.symmetries.clone());
        let (mut moves, mut rng) = (Vec::new(), Rng::new(self.seed));
        while moves.len() < MAX_MOVES {
            let mut sets = equal_steps(game.position(), &symmetries);
            sets.sort_by_cached_key(|_| rng.next_u64());
            let count = sets.len() as u64;
            let Some(place) = number.checked_rem(count) else { break };
            // What follows is shuffled alike in all the openings that have come this far.
            rng = Rng::stream(rng.next_u64(), place);
            let mv = game.position().random_move_from(sets[place as usize][0], &mut rng);
            let Some(mv) = mv.filter(|&mv| game.play(mv).is_ok() && !game.is_over()) else { break };
            moves.push(mv);
            symmetries.retain(|turn| mv.cells().iter().all(|&cell| turn.image(cell) == cell));
            let Some(rest) = (number / count).checked_sub(1) else { break };
            number = rest;
        }
        moves
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use hexkin_core::Cell;
    use std::collections::BTreeSet;

    fn hex(size: i32) -> Game {
        Game::new(&hexkin_hex::game().rules_at(size).unwrap())
    }

    #[test]
    fn no_opening_is_an_image_of_another_and_the_short_ones_come_first() {
        let dealer = Dealer::new(&hex(3), 1);
        let turned = |cell: &Cell| 8 - cell.index();
        let (mut seen, mut lengths) = (BTreeSet::new(), Vec::new());
        for number in 0..120 {
            let cells: Vec<Cell> = dealer.opening(number).iter().map(|mv| mv.cells()[0]).collect();
            let plain: Vec<usize> = cells.iter().map(|cell| cell.index()).collect();
            assert!(seen.insert(plain.min(cells.iter().map(turned).collect())));
            lengths.push(cells.len());
        }
        assert_eq!(lengths[..25], [[1; 5].as_slice(), &[2; 20]].concat());
        assert_eq!(seen.len(), 120);
    }

    #[test]
    fn the_seed_decides_the_order() {
        let first = |seed: u64| Dealer::new(&hex(7), seed).opening(0)[0].cells()[0];
        assert!((0..40).map(first).collect::<BTreeSet<Cell>>().len() > 10);
    }

    #[test]
    fn no_opening_ends_the_game() {
        let dealer = Dealer::new(&hex(2), 1);
        for number in (0..40).chain([u64::MAX]) {
            let mut game = hex(2);
            dealer.opening(number).into_iter().for_each(|mv| game.play(mv).map(drop).unwrap());
            assert!(!game.is_over());
        }
    }
}
