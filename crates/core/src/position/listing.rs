//! The legal steps and moves of a position, and a random one of them.

use std::ops::ControlFlow;

use super::Position;
use crate::{Cell, Joiner, Move, Rng, Step, Steps, TurnRule};

impl Position {
    /// The cells that may be picked now, in board order, and then the
    /// [actions](crate::Board::actions), each with what that does.
    #[inline]
    pub fn steps(&self) -> impl Iterator<Item = (Cell, Step)> {
        self.board().cells_and_actions().filter_map(|cell| Some((cell, self.step(cell).ok()?)))
    }

    /// The whole move so far, if `cell` is picked next.
    pub fn steps_with(&self, cell: Cell) -> Steps {
        self.state.progress.steps.joined(self.joiner(), cell)
    }

    /// The move that picks the images of another's cells in the same order, if that is a whole legal move.
    pub fn move_like(&self, mv: Move, image: impl Fn(Cell) -> Cell) -> Option<Move> {
        let (&last, earlier) = mv.cells().split_last()?;
        let mut position = self.clone();
        for &cell in earlier {
            position.play_step(image(cell)).ok()?.next?;
        }
        let steps = position.steps_with(image(last));
        position.play_step(image(last)).ok()?.next.is_none().then(|| steps.into())
    }

    /// Shows each legal move on the board to `visit`, once, until it breaks off.
    pub fn try_each_move<B>(
        &self,
        visit: &mut impl FnMut(Steps) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        // Steps joined by `+` make the same move in any order, so board order is enough.
        let after = if self.joiner() == Some(Joiner::Plus) { self.picked().last() } else { None };
        let mut deeper: Option<Position> = None;
        for (cell, step) in self.steps().filter(|(cell, _)| Some(cell) > after) {
            if step.next.is_none() {
                visit(self.steps_with(cell))?;
            } else {
                let next = deeper.get_or_insert_with(|| self.clone());
                next.clone_from(self);
                next.apply(cell, step);
                next.try_each_move(visit)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Shows each legal move on the board to `visit`, once.
    pub(crate) fn for_each_move(&self, mut visit: impl FnMut(Steps)) {
        let _: ControlFlow<()> = self.try_each_move(&mut |steps| {
            visit(steps);
            ControlFlow::Continue(())
        });
    }

    /// A move on the board, each as likely as any other, or a pass if that is forced. `None` once
    /// the game is over, and in the middle of a move.
    pub fn random_move(&self, rng: &mut Rng) -> Option<Move> {
        if self.outcome().is_some() || !self.picked().is_empty() {
            return None;
        }
        if self.must_pass() {
            return Some(Move::Pass);
        }
        let drawn = self.rules.turn().random_move(self, rng);
        drawn.or_else(|| self.random_listed_move(rng)).map(Move::Steps)
    }

    /// A move that begins with the step on this cell, and goes on with random steps.
    pub fn random_move_from(&self, mut cell: Cell, rng: &mut Rng) -> Option<Move> {
        let mut position = self.clone();
        loop {
            let steps = position.steps_with(cell);
            if position.play_step(cell).ok()?.next.is_none() {
                return Some(steps.into());
            }
            cell = rng.pick(&position.steps().map(|(cell, _)| cell).collect::<Vec<Cell>>())?;
        }
    }

    /// Reservoir sampling (Vitter, 1985, algorithm R), which needs no list.
    fn random_listed_move(&self, rng: &mut Rng) -> Option<Steps> {
        let (mut seen, mut chosen) = (0, None);
        self.for_each_move(|steps| {
            seen += 1;
            if rng.below(seen) == 0 {
                chosen = Some(steps);
            }
        });
        chosen
    }

    /// Plays random moves until the game is over or has had `limit` more, and tells how many it played.
    // Inlined into a crate that is not optimised, the loop would be over ten times slower.
    #[inline(never)]
    pub fn play_random_game(&mut self, rng: &mut Rng, limit: u64) -> u64 {
        let mut moves = 0;
        while moves < limit && self.play_random_move(rng) {
            moves += 1;
        }
        moves
    }

    /// Plays a [`random_move`](Position::random_move), and tells whether there was one.
    #[inline(always)]
    pub fn play_random_move(&mut self, rng: &mut Rng) -> bool {
        if self.state.is_plain && self.outcome().is_none() {
            let Some(cell) = rng.pick(self.empty_cells()) else { return false };
            self.play_one_stone(cell);
            return true;
        }
        match self.random_move(rng) {
            Some(Move::Steps(steps)) => steps
                .cells()
                .iter()
                .all(|&cell| self.step(cell).map(|step| self.apply(cell, step)).is_ok()),
            Some(_) => self.pass().is_ok(),
            None => false,
        }
    }
}
