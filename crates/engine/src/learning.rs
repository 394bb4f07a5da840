//! The insides of the engine that `hexkin-train` works with. They are no part of the stable API.

use hexkin_core::{Cell, Position, Rng, Rules};

use crate::control::Deadline;
pub use crate::knowledge::Sides;
use crate::nn::Weights;
pub use crate::nn::{
    Backward, CELL_TARGETS, Dense, Envelope, Floats, Losses, Network, PuctConstants, Target,
    TrainingModel, WeightsV1, WeightsV2, orthogonalise,
};
pub use crate::players::{Pairing, PlayedPair};
use crate::search::TreeSearch;
pub use crate::search::exact_value;
pub use crate::search::puct::{Edge, Node, gumbel, play};
use crate::search::puct::{Puct, Style};

/// PUCT on one thread, whose caller chooses the root's steps.
pub struct StepSearch(Puct);

impl StepSearch {
    /// A search at the start of a game. It keeps its whole tree, and looks for wins by threats.
    pub fn new(weights: &Weights, rules: &Rules) -> StepSearch {
        let style = Style { root_noise: 0.0, searches_threats: true, varies: false };
        let puct = Puct::new(&Position::new(rules), weights, style, 1, usize::MAX, Rng::new(0));
        StepSearch(puct.without_knowledge())
    }

    /// The position at the root.
    pub fn position(&self) -> &Position {
        self.0.position()
    }

    /// The root.
    pub fn root(&mut self) -> &Node {
        self.0.root()
    }

    /// Starts afresh at another position of the same game.
    pub fn restart(&mut self, position: &Position) {
        self.0.restart(position);
    }

    /// Moves the root along these steps, and keeps the subtree below it.
    pub fn advance(&mut self, steps: &[Cell]) {
        self.0.advance(steps);
    }

    /// Proves which of the root's steps lose to a series of threats.
    pub fn guard_root(&mut self) {
        self.0.guard_root(Deadline::NEVER);
    }

    /// One simulation that begins with this step.
    pub fn try_step(&mut self, cell: Cell) {
        self.0.try_step(cell);
    }
}
