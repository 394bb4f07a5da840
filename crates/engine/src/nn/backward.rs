//! Backpropagation: from the loss of one position to the gradient of the parameters.
//!
//! As in SwitchBack (Wortsman and others), activations and their gradients go through the quantised
//! kernels, and the weights' gradients are summed more exactly.

use std::sync::Arc;

use hexkin_core::Position;

use super::aggregate::{Graph, sum_pool};
use super::aggregate_backward::{
    Trunk, aggregate_backward, max_pool_backward, relu_backward, sum_pool_backward,
};
use super::forward::{add_row, stone_scale};
use super::loss::differentiate;
use super::matrix::{WriteMode, add_outer_product, add_transposed_product};
use super::model::{Matrix, Precision};
use super::planes::{LANES, Planes, Vector};
use super::shape::{Dense, Layer, MAX_PLANES};
use super::{BoardFeatures, Features, Floats, Forward, Losses, Model, Network, Target};

static NO_BIAS: [Vector; MAX_PLANES] = [[0.0; LANES]; MAX_PLANES];

/// A model with the transposed matrices that the backward pass needs.
pub struct TrainingModel {
    model: Model,
    precision: Precision,
    transposed: Vec<Matrix>,
}

impl TrainingModel {
    /// The model of a network as it is now.
    pub fn new(network: &Network) -> TrainingModel {
        TrainingModel::with_precision(network, Precision::Quantised)
    }

    fn with_precision(network: &Network, precision: Precision) -> TrainingModel {
        let transpose = |(layer, dense): (Layer, Dense)| {
            let (weights, rows) = (&network.parameters[dense.weights()], dense.rows());
            let mut transposed = vec![0.0; weights.len()];
            for (column, line) in transposed.chunks_exact_mut(rows).enumerate() {
                for (entry, row) in line.iter_mut().zip(weights.chunks_exact(dense.columns())) {
                    *entry = row[column];
                }
            }
            Matrix::new(layer, dense, &transposed, dense.inputs, precision)
        };
        let transposed = network.shape.layers().map(transpose).collect();
        let model = Model::with_precision(network.clone(), precision);
        TrainingModel { model, precision, transposed }
    }
}

/// Buffers for the products that give the weights' gradients.
#[derive(Default)]
struct Products(#[cfg(target_arch = "x86_64")] [super::quantised::words::Words; 2]);

impl Products {
    #[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
    fn add(
        &mut self,
        precision: Precision,
        factors: [&Planes; 2],
        width: usize,
        sum: &mut [Vector],
    ) {
        #[cfg(target_arch = "x86_64")]
        if precision == Precision::Quantised {
            let level = fearless_simd::Level::new();
            if super::quantised::words::add_transposed_product(
                level,
                factors,
                width,
                sum,
                &mut self.0,
            ) {
                return;
            }
        }
        add_transposed_product(factors[0], factors[1], width, sum);
    }
}

/// The sum of the parameters' gradients, and how each kind of layer adds to it.
struct Accumulator<'a> {
    model: &'a TrainingModel,
    products: &'a mut Products,
    sum: &'a mut [Vector],
    cells: usize,
}

impl Accumulator<'_> {
    /// Adds the gradient of a layer that is applied to each cell, and gives that of its bias.
    fn add(&mut self, layer: Layer, input: &Planes, output_gradient: &Planes) -> Vec<Vector> {
        let dense = self.model.transposed[layer.index()].dense;
        let sum = &mut self.sum[dense.weight_vectors()];
        self.products.add(self.model.precision, [input, output_gradient], dense.outputs, sum);
        let mut bias = vec![[0.0; LANES]; dense.outputs];
        sum_pool(output_gradient, 0..self.cells, 1.0, &mut bias);
        add_row(&mut self.sum[dense.bias_vectors()], &bias);
        bias
    }

    /// The same, and writes the gradient of the layer's input.
    fn back(
        &mut self,
        layer: Layer,
        input: &Planes,
        output_gradient: &Planes,
        input_gradient: &mut Planes,
    ) -> Vec<Vector> {
        let matrix = &self.model.transposed[layer.index()];
        matrix.multiply(
            output_gradient,
            &NO_BIAS[..matrix.dense.inputs],
            input_gradient,
            WriteMode::Replace,
        );
        self.add(layer, input, output_gradient)
    }

    /// Adds the gradient of a layer that is applied to one row, and gives that of its input.
    fn back_row(
        &mut self,
        layer: Layer,
        input: &[Vector],
        output_gradient: &[Vector],
    ) -> Vec<Vector> {
        let matrix = &self.model.transposed[layer.index()];
        add_outer_product(input, output_gradient, &mut self.sum[matrix.dense.weight_vectors()]);
        add_row(&mut self.sum[matrix.dense.bias_vectors()], output_gradient);
        let mut input_gradient = vec![[0.0; LANES]; input.len()];
        matrix.add_row_product(output_gradient, &mut input_gradient);
        input_gradient
    }
}

/// Scratch buffers for training one network on any boards. The planes hold the gradients of the
/// forward pass's.
pub struct Backward {
    /// The board of the last position.
    board: Option<(Arc<BoardFeatures>, Features)>,
    forward: Forward,
    cell_outputs: Planes,
    stream: Planes,
    trunk: Planes,
    hidden: Planes,
    products: Products,
}

impl Backward {
    /// The buffers for networks of the same shape as this one.
    pub fn new(network: &Network) -> Backward {
        let shape = &network.shape;
        Backward {
            board: None,
            forward: Forward::for_training(shape, 1),
            cell_outputs: Planes::zeros(1, 1),
            stream: Planes::zeros(shape.width, 1),
            trunk: Planes::zeros(shape.trunk(), 1),
            hidden: Planes::zeros(shape.width, 1),
            products: Products::default(),
        }
    }

    /// Adds one position's gradient to `sum`, which is laid out as the parameters are. Positions of
    /// one board are best given together.
    pub fn accumulate(
        &mut self,
        model: &TrainingModel,
        position: &Position,
        target: &Target<'_>,
        sum: &mut Floats,
    ) -> Losses {
        let (shape, cells) = (&model.model.network.shape, position.board().cell_count());
        let board = BoardFeatures::of(position.rules());
        self.board.take_if(|(last, _)| !Arc::ptr_eq(last, &board));
        let (board, features) = self.board.get_or_insert_with(|| {
            self.forward.fit(cells);
            for planes in
                [&mut self.cell_outputs, &mut self.stream, &mut self.trunk, &mut self.hidden]
            {
                planes.fit(cells);
            }
            (board, Features::new(position.rules(), shape))
        });
        features.read(board, position);
        let graph = Graph { neighbourhood: &board.neighbourhood, features };
        let mut board_outputs = [[0.0; LANES]];
        self.forward.run(&model.model, graph);
        let forward = &self.forward;
        let losses = differentiate(
            forward,
            &features.steps,
            target,
            &mut self.cell_outputs[..cells],
            &mut board_outputs[0],
        );

        if forward.has_run_away {
            return losses;
        }

        let mut sum =
            Accumulator { model, products: &mut self.products, sum: sum.rows_mut(), cells };
        let (top, width) = (&forward.blocks[shape.blocks].trunk, shape.width);
        sum.back(Layer::CellHead, top, &self.cell_outputs, &mut self.stream);
        let mut value_hidden =
            sum.back_row(Layer::ValueHead, &forward.value_hidden, &board_outputs);
        relu_backward(&mut value_hidden, &forward.value_hidden);
        let pooled = sum.back_row(Layer::ValueHidden, &forward.pooled, &value_hidden);
        let (maxima, stones) = (width..2 * width, features.stones.iter().copied());
        sum_pool_backward(&pooled[..width], 0..cells, 1.0 / cells as f32, &mut self.stream);
        max_pool_backward(
            top,
            cells,
            [&forward.pooled[maxima.clone()], &pooled[maxima]],
            &mut self.stream,
        );
        sum_pool_backward(&pooled[2 * width..], stones, stone_scale(features), &mut self.stream);

        for (block, found) in forward.blocks[..shape.blocks].iter().enumerate().rev() {
            sum.back(Layer::Residual(block), &found.hidden, &self.stream, &mut self.hidden);
            relu_backward(&mut self.hidden, &found.hidden);
            let bias = sum.back(Layer::Hidden(block), &found.trunk, &self.hidden, &mut self.trunk);
            let maxima = sum.back_row(Layer::GlobalBias(block), &found.maxima, &bias);
            max_pool_backward(&found.trunk, cells, [&found.maxima, &maxima], &mut self.stream);
            let trunk = Trunk { values: &found.trunk, gradient: &self.trunk };
            aggregate_backward(shape, graph, trunk, &mut self.stream);
        }
        sum.add(Layer::Embedding, &features.planes, &self.stream);
        losses
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::NetworkSize;
    use crate::nn::hook_features::tests::rules_with_hooks;
    use crate::nn::loss::total;
    use hexkin_core::{Cell, Game, Rng, Rules};
    use rstest::rstest;

    fn plain() -> Rules {
        hexkin_hex::game().rules_at(5).unwrap()
    }

    fn loss_and_gradient(rules: &Rules, network: &Network, precision: Precision) -> (f64, Floats) {
        let mut game = Game::new(rules);
        game.play_all(["b2", "c2", "c3", "a4", "c4", "e2", "d1"]).unwrap();
        let steps = game.position().steps().count();
        let logits: Vec<f32> = (0..steps).map(|step| ((step + 1) % steps) as f32 / -3.0).collect();
        let cells = |cell: Cell| [0, 1, 2, 3].map(|bit| cell.index() >> bit & 1 == 1);
        let target = Target { logits: &logits, value: 0.8, value_weight: 1.5, cells: &cells };
        let (mut backward, mut sum) =
            (Backward::new(network), Floats::zeros(network.parameters.len()));
        let model = TrainingModel::with_precision(network, precision);
        let losses = backward.accumulate(&model, game.position(), &target, &mut sum);
        (total(&backward.forward, 25, &target, losses), sum)
    }

    fn network() -> Network {
        Network::new(NetworkSize::new(48, 2).unwrap(), &mut Rng::new(1))
    }

    fn dot(one: &[f32], other: &[f32]) -> f32 {
        one.iter().zip(other).map(|(one, other)| one * other).sum()
    }

    #[rstest]
    #[case::plain(plain(), network())]
    #[case::wide(plain(), Network::new(NetworkSize::new(64, 1).unwrap(), &mut Rng::new(1)))]
    #[case::with_actions(rules_with_hooks(), network())]
    fn the_gradient_is_the_slope_of_the_loss(#[case] rules: Rules, #[case] network: Network) {
        let (_, gradient) = loss_and_gradient(&rules, &network, Precision::Float);
        // Along the gradient's own direction in each layer, its biases included.
        for dense in network.layers() {
            let range = dense.weights().start..dense.biases().end;
            let length = dot(&gradient[range.clone()], &gradient[range.clone()]).sqrt();
            let [below, above] = [-0.004, 0.004].map(|step: f32| {
                let mut moved = network.clone();
                range
                    .clone()
                    .for_each(|place| moved.parameters[place] += step * gradient[place] / length);
                loss_and_gradient(&rules, &moved, Precision::Float).0
            });
            let slope = (above - below) / 0.008;
            assert!(
                (slope / f64::from(length) - 1.0).abs() < 0.03,
                "{dense:?}: {slope} against {length}"
            );
        }
    }

    #[test]
    fn buffers_that_served_another_board_give_the_same_gradient() {
        let (network, mut rng) = (network(), Rng::new(1));
        let model = TrainingModel::with_precision(&network, Precision::Float);
        let mut reused = Backward::new(&network);
        for size in [7, 3, 5, 9] {
            let mut position = Position::new(&hexkin_hex::game().rules_at(size).unwrap());
            position.play_random_move(&mut rng);
            let logits = vec![0.0; position.steps().count()];
            let target =
                Target { logits: &logits, value: 0.8, value_weight: 1.5, cells: &|_| [false; 4] };
            let [one, other] = [&mut reused, &mut Backward::new(&network)].map(|backward| {
                let mut sum = Floats::zeros(network.parameters.len());
                backward.accumulate(&model, &position, &target, &mut sum);
                sum.to_vec()
            });
            assert!(one == other, "{size}");
        }
    }

    #[test]
    fn the_quantised_gradient_points_the_same_way() {
        let [(_, one), (_, other)] = [Precision::Float, Precision::Quantised]
            .map(|precision| loss_and_gradient(&plain(), &network(), precision));
        assert!(dot(&one, &other) > 0.98 * (dot(&one, &one) * dot(&other, &other)).sqrt());
    }
}
