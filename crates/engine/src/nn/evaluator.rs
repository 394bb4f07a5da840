//! The network as a search sees it: a position goes in, and priors and a value come out.

use std::sync::Arc;

use hexkin_core::{Cell, Position, Rules};

use super::aggregate::Graph;
use super::{BoardFeatures, Features, Forward, Model, Weights};

/// A logit counts as no further below the largest than this, so that no prior is zero.
const MIN_LOGIT: f32 = -30.0;

/// What an [`Evaluator`] makes of a position. The input features already show the wins in one, and
/// where those decide the game, the network is not run.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Evaluation {
    /// A stone on this cell wins at once.
    Win(Cell),
    /// The opponent can win at once on this cell and on another, and only one can be blocked.
    Loss(Cell),
    /// The network's output.
    Estimate {
        /// The mover's win probability, a draw counting half.
        value: f32,
        /// The policy over the legal steps, in board order, or only the step that blocks a win.
        priors: Vec<(Cell, f32)>,
    },
}

/// Evaluates the positions of one board on one thread, and holds the scratch buffers for that.
pub(crate) struct Evaluator {
    model: Arc<Model>,
    board_features: Arc<BoardFeatures>,
    features: Features,
    forward: Forward,
}

impl Evaluator {
    pub(crate) fn new(weights: &Weights, rules: &Rules) -> Evaluator {
        let (model, board_features) = (weights.model.clone(), BoardFeatures::of(rules));
        let features = Features::new(rules, &model.network.shape);
        let forward = Forward::for_play(&model.network.shape, rules.board().cell_count());
        Evaluator { model, board_features, features, forward }
    }

    /// For each cell, the probability that each colour has a stone on it at the end.
    pub(crate) fn ownership(&mut self, position: &Position) -> Vec<[f32; 2]> {
        self.features.read(&self.board_features, position);
        let graph =
            Graph { neighbourhood: &self.board_features.neighbourhood, features: &self.features };
        self.forward.run(&self.model, graph);
        let by_colour = |cell: Cell| {
            let mut owners = self.forward.owners(cell);
            owners.rotate_left(position.to_move().index());
            owners
        };
        position.board().cells().map(by_colour).collect()
    }

    /// Evaluates a position whose game is not over.
    pub(crate) fn evaluate(&mut self, position: &Position) -> Evaluation {
        let rules = position.rules();
        self.features.read(&self.board_features, position);
        let [wins, threats] = &self.features.wins;
        if rules.is_one_stone()
            && let Some(&cell) = wins.first()
        {
            return Evaluation::Win(cell);
        }
        // With one stone a turn, a threat that more stones cannot spoil must be blocked in its cell.
        let must_block =
            position.is_one_stone() && rules.more_stones_never_hurt() && !threats.is_empty();
        if must_block && threats.len() > 1 {
            return Evaluation::Loss(threats[0]);
        }
        let graph =
            Graph { neighbourhood: &self.board_features.neighbourhood, features: &self.features };
        self.forward.run(&self.model, graph);
        let steps = if must_block { threats } else { &self.features.steps };
        Evaluation::Estimate { value: self.forward.value(), priors: softmax(self.logits(steps)) }
    }

    fn logits(&self, steps: &[Cell]) -> Vec<(Cell, f32)> {
        let count = self.board_features.neighbourhood.cells;
        let (cells, actions) = steps.split_at(steps.partition_point(|step| step.index() < count));
        let mut logits: Vec<(Cell, f32)> =
            cells.iter().map(|&cell| (cell, self.forward.logit(cell))).collect();
        for &action in actions {
            let logit = if self.model.network.shape.reads_hooks() {
                self.forward.action_logit(action.index() - count)
            } else {
                logit_of_mean_prior(&logits)
            };
            logits.push((action, logit));
        }
        logits
    }
}

/// What an action gets from a network that has never seen one, so that the search still tries it.
fn logit_of_mean_prior(logits: &[(Cell, f32)]) -> f32 {
    let Some(max) = logits.iter().map(|&(_, logit)| logit).reduce(f32::max) else { return 0.0 };
    let total: f32 = logits.iter().map(|&(_, logit)| (logit - max).exp()).sum();
    max + (total / logits.len() as f32).ln()
}

fn softmax(mut logits: Vec<(Cell, f32)>) -> Vec<(Cell, f32)> {
    let max = logits.iter().map(|&(_, logit)| logit).fold(f32::MIN, f32::max);
    for (_, logit) in &mut logits {
        *logit = (*logit - max).max(MIN_LOGIT).exp();
    }
    let total: f32 = logits.iter().map(|(_, weight)| weight).sum();
    for (_, weight) in &mut logits {
        *weight /= total;
    }
    logits
}

#[cfg(test)]
mod tests {
    use super::*;
    use hexkin_core::Game;

    fn evaluate(moves: &str) -> (Evaluation, Game) {
        let rules = hexkin_hex::game().rules_at(3).unwrap();
        let weights = Weights::from_bytes(rules.weights().unwrap()).unwrap();
        let mut game = Game::new(&rules);
        game.play_all(moves.split_whitespace()).unwrap();
        (Evaluator::new(&weights, &rules).evaluate(game.position()), game)
    }

    #[test]
    fn wins_in_one_are_certain() {
        let (Evaluation::Win(cell), game) = evaluate("b1 a1 b2 a3") else { panic!("no win") };
        assert_eq!(game.board().name(cell), "b3");
        assert!(matches!(evaluate("b1 a1 b2").0, Evaluation::Loss(_)));
    }

    #[test]
    fn priors_cover_the_legal_steps_or_the_one_block() {
        for (moves, count) in [("b2", 8), ("b1 a3 b2", 1)] {
            let Evaluation::Estimate { priors, .. } = evaluate(moves).0 else { panic!("decided") };
            assert_eq!(priors.len(), count);
            assert!((priors.iter().map(|(_, prior)| prior).sum::<f32>() - 1.0).abs() < 1e-5);
        }
    }
}
