//! The replay buffer: the latest games, with their targets, and drawing positions from them.

use std::collections::VecDeque;

use hexkin_core::{Cell, Colour, Outcome, Position, Rng, Rules, Stone};
use hexkin_engine::learning::{CELL_TARGETS, Sides, exact_value, play};

use crate::games::{SearchResult, SelfPlayGame};
use crate::self_play::{DECIDED, value_for};

/// The value target is the TD(λ) return: λ times the next position's target, and the rest the position's
/// own search value. It is far less noisy than the result. Its horizon, `1 / (1 - λ)` steps, grows with
/// the board, so that a result reaches the opening in as few generations on a large one.
const CELLS_A_STEP_OF_HORIZON: f32 = 10.0;
const MIN_HORIZON: f32 = 5.0;
/// How often a position is drawn: after a full search, after a quick one, once the game is decided, and
/// with no search.
pub(crate) const FULL_WEIGHT: usize = 6;
const QUICK_WEIGHT: usize = 3;
const DECIDED_WEIGHT: usize = 2;
const UNSEARCHED_WEIGHT: usize = 1;

/// A game whose steps are known to be legal, with the targets that follow from its end.
pub(crate) struct ReplayedGame {
    /// Its place in the curriculum.
    pub(crate) board: usize,
    pub(crate) game: SelfPlayGame,
    value_targets: Vec<f32>,
    /// For each cell at the end, bits for: blue, red, in blue's deciding chain, and in red's.
    ending: Vec<u8>,
}

/// One position of a game.
#[derive(Clone, Copy)]
pub(crate) struct Sample<'a> {
    pub(crate) game: &'a ReplayedGame,
    place: usize,
}

#[derive(Default)]
pub(crate) struct ReplayBuffer {
    games: VecDeque<ReplayedGame>,
    /// How many games have left it.
    forgotten: u32,
    /// A game's number and a place in it, once for each unit of that position's weight.
    tickets: VecDeque<(u32, u32)>,
    pub(crate) positions: u64,
}

impl ReplayedGame {
    /// `None` if it does not fit the rules.
    pub(crate) fn new(board: usize, rules: &Rules, game: SelfPlayGame) -> Option<ReplayedGame> {
        let (mut position, opening) =
            (Position::new(rules), game.steps.len().checked_sub(game.searches.len())?);
        let mut movers = Vec::new();
        for (place, &step) in game.steps.iter().enumerate() {
            let cell = rules
                .board()
                .cells_and_actions()
                .nth(step.into())
                .filter(|&cell| position.step(cell).is_ok())?;
            if let Some(search) = place.checked_sub(opening).map(|place| &game.searches[place]) {
                if !search.policy.is_empty() && search.policy.len() != position.steps().count()
                    || !(0.0..=1.0).contains(&search.value)
                {
                    return None;
                }
                movers.push(position.side_to_move());
            }
            play(&mut position, cell);
        }
        let mut blues =
            exact_value(Colour::Blue, position.outcome_by_side().unwrap_or(Outcome::Draw));
        let mut value_targets = vec![0.0; movers.len()];
        let cells = rules.board().cell_count() as f32;
        let lambda = 1.0 - 1.0 / (cells / CELLS_A_STEP_OF_HORIZON).max(MIN_HORIZON);
        for (place, &mover) in movers.iter().enumerate().rev() {
            value_targets[place] = lambda * value_for(mover, Colour::Blue, blues)
                + (1.0 - lambda) * game.searches[place].value;
            blues = value_for(Colour::Blue, mover, value_targets[place]);
        }
        let owner = |cell: Cell| {
            position.stone(cell).and_then(Stone::colour).map_or(0, |colour| 1 << colour.index())
        };
        let mut ending: Vec<u8> = rules.board().cells().map(owner).collect();
        for &cell in position.wins().iter().flat_map(|win| &win.chain) {
            ending[cell.index()] |= owner(cell) << 2;
        }
        Some(ReplayedGame { board, game, value_targets, ending })
    }

    /// Whether a game is decided is judged by the search before, and never by what followed. That would
    /// draw upsets more often than they happen, and pull every value towards a half.
    fn weight(&self, place: usize) -> usize {
        let before = &self.game.searches[place.saturating_sub(1)];
        if self.game.searches[place].policy.is_empty() {
            UNSEARCHED_WEIGHT
        } else if (before.value - 0.5).abs() > DECIDED {
            DECIDED_WEIGHT
        } else if self.game.searches[place].is_full {
            FULL_WEIGHT
        } else {
            QUICK_WEIGHT
        }
    }
}

impl Sample<'_> {
    pub(crate) fn position(&self, rules: &Rules) -> Position {
        let (SelfPlayGame { steps, searches, .. }, mut position) =
            (&self.game.game, Position::new(rules));
        for &step in &steps[..steps.len() - searches.len() + self.place] {
            play(&mut position, Cell::new(step.into()));
        }
        position
    }

    pub(crate) fn search(&self) -> &SearchResult {
        &self.game.game.searches[self.place]
    }

    pub(crate) fn value_target(&self) -> f32 {
        self.game.value_targets[self.place]
    }

    /// A cell's auxiliary targets, the mover's first.
    pub(crate) fn cell_targets(&self, mover: Colour, cell: Cell) -> [bool; CELL_TARGETS] {
        std::array::from_fn(|bit| self.game.ending[cell.index()] >> (bit ^ mover.index()) & 1 == 1)
    }
}

impl ReplayBuffer {
    /// Gives the weight that the game adds.
    pub(crate) fn push(&mut self, game: ReplayedGame) -> usize {
        let (number, before) =
            (self.forgotten.wrapping_add(self.games.len() as u32), self.tickets.len());
        for place in 0..game.value_targets.len() {
            self.tickets.extend(std::iter::repeat_n((number, place as u32), game.weight(place)));
        }
        self.positions += game.value_targets.len() as u64;
        self.games.push_back(game);
        self.tickets.len() - before
    }

    /// Forgets the oldest games, until there are at most so many positions.
    pub(crate) fn shrink_to(&mut self, positions: u64) {
        while self.positions > positions
            && let Some(oldest) = self.games.pop_front()
        {
            self.tickets.drain(
                ..(0..oldest.value_targets.len()).map(|place| oldest.weight(place)).sum::<usize>(),
            );
            self.positions -= oldest.value_targets.len() as u64;
            self.forgotten = self.forgotten.wrapping_add(1);
        }
    }

    pub(crate) fn weight(&self) -> usize {
        self.tickets.len()
    }

    /// `None` if it is empty.
    pub(crate) fn sample(&self, rng: &mut Rng) -> Option<Sample<'_>> {
        let &(number, place) = self.tickets.get(rng.below(self.tickets.len()))?;
        Some(Sample {
            game: &self.games[number.wrapping_sub(self.forgotten) as usize],
            place: place as usize,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rstest::rstest;

    /// Blue wins `hex:2` by a1, b1, a2, of which the first is the opening.
    fn game(steps: [u16; 3], legal: [usize; 2]) -> Option<ReplayedGame> {
        let search =
            |legal: usize| SearchResult { policy: vec![0; legal], value: 0.5, is_full: true };
        let game = SelfPlayGame {
            spec: String::new(),
            steps: steps.into(),
            searches: legal.map(search).into(),
        };
        ReplayedGame::new(0, &hexkin_hex::game().rules_at(2).unwrap(), game)
    }

    #[test]
    fn targets_follow_from_the_end_of_the_game() {
        let game = game([0, 1, 2], [3, 2]).unwrap();
        let [red, blue] = game.value_targets[..] else { panic!("two searches") };
        assert!((blue - 0.9).abs() < 1e-6 && (red - 0.18).abs() < 1e-6, "{red} {blue}");
        let targets =
            |mover, cell| Sample { game: &game, place: 0 }.cell_targets(mover, Cell::new(cell));
        assert_eq!(targets(Colour::Blue, 0), [true, false, true, false]);
        assert_eq!(targets(Colour::Red, 0), [false, true, false, true]);
        assert_eq!(targets(Colour::Red, 1), [true, false, false, false]);
    }

    #[test]
    fn an_upset_is_drawn_no_more_often_than_the_expected_result() {
        let weights = |steps: [u16; 3], values: [f32; 2]| {
            let mut game = game(steps, [3, 2]).unwrap().game;
            game.searches.iter_mut().zip(values).for_each(|(search, value)| search.value = value);
            let game = ReplayedGame::new(0, &hexkin_hex::game().rules_at(2).unwrap(), game);
            [0, 1].map(|place| game.as_ref().unwrap().weight(place))
        };
        assert_eq!(weights([0, 1, 2], [0.1, 1.0]), weights([0, 1, 2], [0.9, 0.5]));
        assert_eq!(weights([0, 1, 2], [0.01, 1.0])[1], DECIDED_WEIGHT);
    }

    #[rstest]
    #[case::off_the_board([0, 1, 9], [3, 2])]
    #[case::occupied([0, 1, 1], [3, 2])]
    #[case::policy_of_another_position([0, 1, 2], [3, 3])]
    fn a_game_that_breaks_the_rules_is_refused(#[case] steps: [u16; 3], #[case] legal: [usize; 2]) {
        assert!(game(steps, legal).is_none());
    }

    #[test]
    fn only_the_latest_games_are_drawn() {
        let (mut buffer, mut rng) = (ReplayBuffer::default(), Rng::new(1));
        for board in 0..5 {
            buffer.push(ReplayedGame { board, ..game([0, 1, 2], [3, 2]).unwrap() });
            buffer.shrink_to(4);
        }
        let mut boards: Vec<usize> =
            (0..99).map(|_| buffer.sample(&mut rng).unwrap().game.board).collect();
        boards.sort();
        boards.dedup();
        assert_eq!(boards, [3, 4]);
    }
}
