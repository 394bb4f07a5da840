//! What a game's own network makes of the solver's positions. It steers the search, and proves nothing.

use hexkin_core::{Cell, Colour, Position};

use crate::knowledge::{Bits, Graph, Layout};
use crate::nn::{Evaluation, Evaluator, Weights, learned_weights};

/// No value or prior counts as nearer to certain than this.
const MIN_PROBABILITY: f32 = 1e-5;

pub(super) struct Guide {
    root: Position,
    weights: Weights,
}

/// The network's output for one position.
pub(super) struct Estimate {
    /// Of the mover's winning.
    pub(super) log_odds: f32,
    /// By place in the layout.
    pub(super) priors: Vec<f32>,
}

impl Guide {
    /// `None` unless the game has weights that have learned it.
    pub(super) fn of(root: &Position) -> Option<Guide> {
        let (_, weights) = learned_weights(root.rules()).ok()??;
        Some(Guide { root: root.clone(), weights })
    }

    pub(super) fn evaluator(&self) -> Evaluator {
        Evaluator::new(&self.weights, self.root.rules())
    }

    /// The network sees the graph's filled-in cells as stones.
    pub(super) fn estimate<B: Bits>(
        &self,
        layout: &Layout<B>,
        graph: &Graph<B>,
        evaluator: &mut Evaluator,
    ) -> Estimate {
        let stone = |(place, &cell): (usize, &Cell)| {
            let colour = if graph.blue.has(place) { Colour::Blue } else { Colour::Red };
            (!graph.empty.has(place)).then_some((cell, colour.stone()))
        };
        let stones = self.root.stones().chain(layout.cells.iter().enumerate().filter_map(stone));
        let position = Position::with_stones(self.root.rules(), stones, graph.mover);
        let (value, by_cell) = match evaluator.evaluate(&position) {
            Evaluation::Win(cell) => (1.0, vec![(cell, 1.0)]),
            Evaluation::Loss(cell) => (0.0, vec![(cell, 1.0)]),
            Evaluation::Estimate { value, priors } => (value, priors),
        };
        let mut priors = vec![MIN_PROBABILITY; layout.cells.len()];
        for (cell, prior) in by_cell {
            if let Some(place) = layout.place_of(cell) {
                priors[place] = prior.max(MIN_PROBABILITY);
            }
        }
        let value = value.clamp(MIN_PROBABILITY, 1.0 - MIN_PROBABILITY);
        Estimate { log_odds: (value / (1.0 - value)).ln(), priors }
    }
}
