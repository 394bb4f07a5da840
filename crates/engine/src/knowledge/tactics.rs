//! Decisive and anti-decisive moves: wins and losses in one whole move, found by looking and not left
//! to sampling.

use std::ops::ControlFlow;

use hexkin_core::{Cell, Colour, Outcome, Position, Steps};

use super::Sides;
use crate::control::Deadline;

/// How many cells one move's checks may look at: about half a second's worth. Only moves of
/// several steps on the largest boards come near it.
const MAX_WORK: usize = 60_000_000;

/// The result that a stone of `colour` on `cell` would bring if it were a whole move.
#[inline]
pub(crate) fn result_of(position: &Position, colour: Colour, cell: Cell) -> Option<Outcome> {
    position.rules().judge(&position.imagine(colour, cell)?)
}

#[inline]
pub(crate) fn wins_at(position: &Position, colour: Colour, cell: Cell) -> bool {
    result_of(position, colour, cell) == Some(Outcome::Win(colour))
}

pub(crate) struct Tactics {
    max_stones: usize,
    work_left: usize,
    deadline: Deadline,
    /// The killer move: the last winning reply, which probably refutes the next move too.
    killer: Option<Steps>,
}

impl Tactics {
    pub(crate) fn new(position: &Position) -> Tactics {
        Tactics::placing(position.rules().describe_turn().most_stones)
    }

    /// For a game in which a move adds so many stones at most.
    pub(crate) fn placing(max_stones: usize) -> Tactics {
        Tactics { max_stones, work_left: MAX_WORK, deadline: Deadline::NEVER, killer: None }
    }

    pub(crate) fn give_up_at(&mut self, deadline: Deadline) {
        self.deadline = deadline;
    }

    fn is_spent(&self, position: &Position) -> bool {
        self.work_left < position.board().cell_count()
            // With one stone a turn the checks take no time, so they are always made.
            || !position.rules().is_one_stone()
                && self.deadline.has_passed()
    }

    /// A move that wins at once.
    pub(crate) fn winning_move(&mut self, position: &Position) -> Option<Steps> {
        self.finish_to_win(position, self.max_stones, false)
    }

    fn finish_to_win(
        &mut self,
        position: &Position,
        stones_left: usize,
        completed: bool,
    ) -> Option<Steps> {
        if self.is_spent(position) {
            return None;
        }
        self.work_left -= position.board().cell_count();
        let (rules, mover) = (position.rules(), position.to_move());
        let win = Some(Outcome::Win(position.side_to_move()));
        let mut trial: Option<Position> = None;
        position.steps().find_map(|(cell, step)| {
            let adds_own = step.stone == Some(mover.stone());
            let completes =
                || position.imagine(mover, cell).is_none_or(|new| rules.judge(&new) == win);
            let completed = completed || adds_own && completes();
            let stones_left = stones_left.saturating_sub(usize::from(adds_own));
            // If more stones never hurt, a move can only win by a stone that completes a goal.
            let can_add_more = step.next.is_some() && stones_left > 0;
            if rules.more_stones_never_hurt() && !completed && !can_add_more {
                return None;
            }
            let next = trial.get_or_insert_with(|| position.clone());
            next.clone_from(position);
            next.play_step(cell).ok()?;
            match step.next {
                None => (next.outcome_by_side() == win).then(|| position.steps_with(cell)),
                Some(_) => self.finish_to_win(next, stones_left, completed),
            }
        })
    }

    /// Whether a move neither loses at once nor allows a winning reply.
    pub(crate) fn is_safe(&mut self, position: &Position, steps: Steps) -> bool {
        let loss = Some(Outcome::Win(position.side_to_move().other()));
        self.work_left = self.work_left.saturating_sub(position.board().cell_count());
        let mut after = position.clone();
        if after.play(steps).is_err() || after.outcome().is_some() {
            return after.outcome().is_some() && after.outcome_by_side() != loss;
        }
        // Under a handicap there may be no reply.
        if after.side_to_move() == position.side_to_move() {
            return true;
        }
        if let Some(reply) = self.killer {
            let mut end = after.clone();
            if reply.cells().iter().all(|&cell| end.play_step(cell).is_ok())
                && end.outcome_by_side() == loss
            {
                return false;
            }
        }
        let reply = self.winning_move(&after);
        self.killer = reply.or(self.killer);
        reply.is_none()
    }

    /// Any safe move, trying those that begin with the `preferred` cells first.
    pub(crate) fn safe_move(&mut self, position: &Position, preferred: &[Cell]) -> Option<Steps> {
        let threatened = self.killer.map(|reply| reply.cells().to_vec()).unwrap_or_default();
        let mut tried = vec![false; position.board().cells_and_actions().len()];
        for first in threatened
            .into_iter()
            .chain(preferred.iter().copied())
            .chain(position.board().cells_and_actions())
        {
            if std::mem::replace(&mut tried[first.index()], true) || position.step(first).is_err() {
                continue;
            }
            let mut check = |steps: Steps| match self.is_safe(position, steps) {
                _ if self.is_spent(position) => ControlFlow::Break(None),
                true => ControlFlow::Break(Some(steps)),
                false => ControlFlow::Continue(()),
            };
            let mut begun = position.clone();
            let flow = match begun.play_step(first).ok()?.next {
                None => check(Steps::one(first)),
                Some(_) => begun.try_each_move(&mut check),
            };
            if let ControlFlow::Break(found) = flow {
                return found;
            }
        }
        None
    }
}
