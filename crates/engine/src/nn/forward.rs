//! The forward pass: from input features to the policy and the value.

use hexkin_core::{Board, Cell};

use super::aggregate::{Graph, aggregate, max_pool, sum_pool};
use super::matrix::WriteMode;
use super::planes::{LANES, Planes, Vector};
use super::shape::{Layer, POOLINGS};
use super::{Features, Model, Shape};

/// The lane of a cell's outputs that has the first auxiliary target.
pub(super) const FIRST_CELL_TARGET: usize = 1;
/// The lane of the board's outputs that has the logit of a game's first action.
pub(super) const FIRST_ACTION: usize = 1;
const _: () = assert!(FIRST_ACTION + Board::MAX_ACTIONS <= LANES);

/// The harmonics square their inputs in every block. So in a position unlike any that a network has
/// learned, the activations can grow without bound.
const MAX_ACTIVATION: f32 = 2_000.0;

/// One block's activations.
#[derive(Clone)]
pub(super) struct Activations {
    /// The residual stream as the block finds it, and then the aggregations.
    pub(super) trunk: Planes,
    pub(super) maxima: Vec<Vector>,
    pub(super) hidden: Planes,
}

/// Scratch buffers for the positions of one board.
pub(super) struct Forward {
    /// For training, one for each block and one for the heads. For play, one for all.
    pub(super) blocks: Vec<Activations>,
    pub(super) pooled: Vec<Vector>,
    pub(super) value_hidden: Vec<Vector>,
    /// For each cell, its step's logit, and then the auxiliary outputs of [`loss`](super::loss).
    pub(super) cell_outputs: Planes,
    /// The value's logit, and from [`FIRST_ACTION`] on each action's.
    pub(super) board_outputs: [Vector; 1],
    /// Whether the activations went past [`MAX_ACTIVATION`]. The outputs then say nothing: all are zero.
    pub(super) has_run_away: bool,
    bias: Vec<Vector>,
}

pub(super) fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// What the sum over the stones is multiplied by. Unlike a mean over the cells, it lets a stone
/// count as much on a large board as on a small one.
pub(super) fn stone_scale(features: &Features) -> f32 {
    0.5 / (features.stones.len() as f32 + 4.0).sqrt()
}

pub(super) fn add_row(sum: &mut [Vector], row: &[Vector]) {
    for (sum, term) in sum.as_flattened_mut().iter_mut().zip(row.as_flattened()) {
        *sum += term;
    }
}

impl Forward {
    pub(super) fn for_play(shape: &Shape, cells: usize) -> Forward {
        Forward::new(shape, cells, 1)
    }

    pub(super) fn for_training(shape: &Shape, cells: usize) -> Forward {
        Forward::new(shape, cells, shape.blocks + 1)
    }

    fn new(shape: &Shape, cells: usize, kept: usize) -> Forward {
        let row = vec![[0.0; LANES]; shape.width];
        let (trunk, hidden) =
            (Planes::zeros(shape.trunk(), cells), Planes::zeros(shape.width, cells));
        Forward {
            blocks: vec![Activations { trunk, maxima: row.clone(), hidden }; kept],
            pooled: row.repeat(POOLINGS),
            value_hidden: row.clone(),
            cell_outputs: Planes::zeros(1, cells),
            board_outputs: [[0.0; LANES]],
            has_run_away: false,
            bias: row,
        }
    }

    /// Makes room for another board.
    pub(super) fn fit(&mut self, cells: usize) {
        for block in &mut self.blocks {
            block.trunk.fit(cells);
            block.hidden.fit(cells);
        }
        self.cell_outputs.fit(cells);
    }

    /// The policy's logit for the step on a cell.
    pub(super) fn logit(&self, cell: Cell) -> f32 {
        self.cell_outputs[cell.index()][0]
    }

    /// The probabilities that the mover, and that the opponent, has a stone on a cell at the end.
    pub(super) fn owners(&self, cell: Cell) -> [f32; 2] {
        [0, 1].map(|owner| sigmoid(self.cell_outputs[cell.index()][FIRST_CELL_TARGET + owner]))
    }

    /// The policy's logit for an action, by its place among the game's.
    pub(super) fn action_logit(&self, action: usize) -> f32 {
        self.board_outputs[0][FIRST_ACTION + action]
    }

    /// The mover's win probability.
    pub(super) fn value(&self) -> f32 {
        sigmoid(self.board_outputs[0][0])
    }

    pub(super) fn run(&mut self, model: &Model, graph: Graph<'_>) {
        let (shape, cells, last) =
            (&model.network.shape, graph.neighbourhood.cells, self.blocks.len() - 1);
        model.apply(
            Layer::Embedding,
            &graph.features.planes,
            &mut self.blocks[0].trunk,
            WriteMode::Replace,
        );
        for block in 0..shape.blocks {
            let ([.., Activations { trunk, maxima, hidden }], later) =
                self.blocks.split_at_mut(block.min(last) + 1)
            else {
                unreachable!("the first part is not empty")
            };
            aggregate(shape, graph, trunk);
            max_pool(trunk, cells, maxima);
            model.apply_to_row(Layer::GlobalBias(block), maxima, &mut self.bias);
            add_row(&mut self.bias, model.bias(Layer::Hidden(block)));
            model.matrix(Layer::Hidden(block)).multiply(trunk, &self.bias, hidden, WriteMode::Relu);
            let stream = match later.first_mut() {
                Some(next) => {
                    let length = shape.width * trunk.stride;
                    next.trunk[..length].copy_from_slice(&trunk[..length]);
                    &mut next.trunk
                }
                None => trunk,
            };
            model.apply(Layer::Residual(block), hidden, stream, WriteMode::Add);
        }
        let stream = &self.blocks[last].trunk;
        model.apply(Layer::CellHead, stream, &mut self.cell_outputs, WriteMode::Replace);

        let (means, rest) = self.pooled.split_at_mut(shape.width);
        let (maxima, stone_sums) = rest.split_at_mut(shape.width);
        sum_pool(stream, 0..cells, 1.0 / cells as f32, means);
        max_pool(stream, cells, maxima);
        sum_pool(
            stream,
            graph.features.stones.iter().copied(),
            stone_scale(graph.features),
            stone_sums,
        );
        self.has_run_away =
            !self.pooled.as_flattened().iter().all(|pooled| pooled.abs() < MAX_ACTIVATION);
        if self.has_run_away {
            self.cell_outputs.fill([0.0; LANES]);
            self.board_outputs.fill([0.0; LANES]);
            return;
        }
        model.apply_to_row(Layer::ValueHidden, &self.pooled, &mut self.value_hidden);
        for activation in self.value_hidden.as_flattened_mut() {
            *activation = activation.max(0.0);
        }
        model.apply_to_row(Layer::ValueHead, &self.value_hidden, &mut self.board_outputs);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::nn::model::Precision;
    use crate::nn::shape::PERCOLATION_PLANE;
    use crate::nn::{BoardFeatures, Network};
    use crate::{NetworkSize, Weights};
    use hexkin_core::{Game, Position, Rng};

    /// The value, and then each cell's logit.
    fn outputs(network: &Network, precision: Precision, position: &Position) -> Vec<f32> {
        let (board, model) = (
            BoardFeatures::of(position.rules()),
            Model::with_precision(network.clone(), precision),
        );
        let (mut features, mut forward) = (
            Features::new(position.rules(), &network.shape),
            Forward::for_play(&network.shape, position.board().cell_count()),
        );
        features.read(&board, position);
        forward.run(&model, Graph { neighbourhood: &board.neighbourhood, features: &features });
        [forward.value()]
            .into_iter()
            .chain(position.board().cells().map(|cell| forward.logit(cell)))
            .collect()
    }

    fn random_hex(size: i32, moves: usize, seed: u64) -> Position {
        let (mut position, mut rng) =
            (Position::new(&hexkin_hex::game().rules_at(size).unwrap()), Rng::new(seed));
        (0..moves).for_each(|_| _ = position.play_random_move(&mut rng));
        position
    }

    fn random_network(channels: usize, blocks: usize) -> Network {
        Network::random(Shape::of(NetworkSize::new(channels, blocks).unwrap()), &mut Rng::new(1))
    }

    #[track_caller]
    fn assert_close(one: &[f32], other: &[f32]) {
        assert!(
            one.iter().zip(other).all(|(one, other)| (one - other).abs() < 1e-4),
            "{one:?}\n{other:?}"
        );
    }

    #[test]
    fn integers_give_nearly_what_floats_do() {
        let weights = Weights::from_bytes(random_hex(11, 0, 0).rules().weights().unwrap()).unwrap();
        let (mut in_value, mut in_logits) = (0.0, 0.0);
        for moves in 1..=40 {
            let [one, other] = [Precision::Quantised, Precision::Float]
                .map(|precision| outputs(weights.network(), precision, &random_hex(11, moves, 1)));
            let gaps: Vec<f32> =
                one.iter().zip(other).map(|(one, other)| (one - other).abs()).collect();
            in_value += gaps[0] / 40.0;
            in_logits += gaps[1..].iter().sum::<f32>() / 121.0 / 40.0;
        }
        assert!(in_value < 0.015 && in_logits < 0.1, "{in_value} {in_logits}");
    }

    #[test]
    fn turning_or_mirroring_the_board_only_moves_the_outputs() {
        let mut game = Game::new(random_hex(6, 0, 0).rules());
        game.play_all(["b2", "c3", "e2", "d5", "b4"]).unwrap();
        // Percolation is a sample of random fillings, and so is symmetric only on average.
        let shape = Shape { inputs: PERCOLATION_PLANE, ..random_network(48, 3).shape };
        let (network, position) = (Network::random(shape, &mut Rng::new(1)), game.position());
        let (rules, plain) = (position.rules(), outputs(&network, Precision::Float, position));
        let turn = |cell: Cell| rules.symmetries()[1].image(cell);
        let mirror = |cell: Cell| rules.mirror(cell).unwrap();
        let turned = Position::with_stones(
            rules,
            position.stones().map(|(cell, stone)| (turn(cell), stone)),
            position.to_move(),
        );
        let stones = position
            .stones()
            .map(|(cell, stone)| (mirror(cell), stone.colour().unwrap().other().stone()));
        let mirrored = Position::with_stones(rules, stones, position.to_move().other());
        for (image, moved) in [(turned, &turn as &dyn Fn(Cell) -> Cell), (mirrored, &mirror)] {
            let found = outputs(&network, Precision::Float, &image);
            let logits = rules.board().cells().map(|cell| found[1 + moved(cell).index()]);
            assert_close(&[found[0]].into_iter().chain(logits).collect::<Vec<f32>>(), &plain);
        }
    }

    #[test]
    fn a_network_that_runs_away_has_no_opinion() {
        let mut network = random_network(48, 8);
        network.parameters.iter_mut().for_each(|parameter| *parameter *= 50.0);
        let found = outputs(&network, Precision::Quantised, &random_hex(3, 2, 1));
        assert_eq!(found, [0.5, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]);
    }

    #[test]
    fn a_grown_network_computes_what_it_did() {
        let position = random_hex(6, 9, 3);
        let shape = Shape { inputs: 4, ..random_network(48, 2).shape };
        let small = Network::random(shape, &mut Rng::new(2));
        let large = small.grown(NetworkSize::new(64, 4).unwrap(), &mut Rng::new(3)).unwrap();
        assert_close(
            &outputs(&small, Precision::Float, &position),
            &outputs(&large, Precision::Float, &position),
        );
        assert!(large.grown(small.size(), &mut Rng::new(3)).is_none());
    }
}
