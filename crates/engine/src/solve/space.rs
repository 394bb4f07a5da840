//! What proof-number search needs to know about a game.

use hexkin_core::{Colour, Position};

use super::table::{Key, ProofNumbers};

/// A step's number. Only the space knows what it stands for.
pub(super) type StepId = u16;

/// A game with two results. Where there are draws, they count for one colour.
pub(super) trait Space: Sync {
    type State;
    /// What is remembered about a state.
    type Memo: Copy + Send;
    /// A state that a step leads to, or enough to make it from.
    type Child;
    /// Scratch buffers for one thread.
    type Scratch: Default + Send;

    fn state_of(&self, position: &Position) -> Self::State;

    /// The state's key and mover.
    fn identify(&self, state: &Self::State) -> (Key, Colour);

    /// Gives a new state its initial proof numbers, which may solve it.
    fn evaluate(
        &self,
        state: &Self::State,
        scratch: &mut Self::Scratch,
    ) -> (ProofNumbers, Self::Memo);

    /// The steps of an unsolved state that might succeed, the likeliest first.
    fn steps(&self, state: &Self::State, memo: &Self::Memo) -> Vec<StepId>;

    /// The mover's numbers for a step whose state has not been evaluated.
    fn untried(&self, _memo: &Self::Memo, _step: StepId) -> ProofNumbers {
        ProofNumbers::NEW
    }

    /// How many of so many steps to work on at a time.
    fn focus(&self, steps: usize) -> usize {
        steps
    }

    fn child(&self, state: &Self::State, step: StepId) -> (Key, Colour, Self::Child);

    fn enter<T>(
        &self,
        state: &Self::State,
        child: &Self::Child,
        visit: impl FnOnce(&Self::State) -> T,
    ) -> T;

    /// Notes a step whose result is known. If it fails, `steps` may lose others with it.
    fn on_child_solved(
        &self,
        _state: &Self::State,
        _memo: &mut Self::Memo,
        _lesson: SolvedChild<'_, Self>,
        _steps: &mut Vec<StepId>,
    ) {
    }

    /// Completes the memo of a state that has been solved by its steps.
    fn on_solved(&self, _state: &Self::State, _memo: &mut Self::Memo, _mover_wins: bool) {}

    /// Whether play can come back to a state.
    fn may_repeat(&self) -> bool {
        false
    }

    /// Whether a line that never ends counts as a success for this mover.
    fn wins_by_repetition(&self, _mover: Colour) -> bool {
        false
    }
}

/// A step with a known result.
pub(super) struct SolvedChild<'a, S: Space + ?Sized> {
    pub(super) step: StepId,
    pub(super) child: &'a S::Child,
    pub(super) memo: &'a S::Memo,
    pub(super) succeeds: bool,
}
