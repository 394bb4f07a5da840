//! A network that is ready to run: its layers, each in the quickest form that the processor has.

use std::fmt;

use super::matrix::{WriteMode, add_row_product, multiply};
use super::planes::{LANES, Planes, Vector};
use super::quantised::Quantised;
use super::shape::{Dense, Layer};
use super::{Floats, Network};

/// Weights of version 1 read so many input planes, and never learned to bear their rounding.
const FLOAT_INPUT_PLANES: usize = 4;

pub(crate) struct Model {
    pub(crate) network: Network,
    pub(super) matrices: Vec<Matrix>,
}

/// A layer's weights, or their transpose.
pub(super) struct Matrix {
    pub(super) dense: Dense,
    /// Empty where they are quantised.
    weights: Floats,
    quantised: Option<Quantised>,
}

/// How a model multiplies.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Precision {
    /// In integers in the large layers, where the processor is quicker at that.
    Quantised,
    Float,
}

impl Matrix {
    /// `weights` has rows of `width` vectors.
    pub(super) fn new(
        layer: Layer,
        dense: Dense,
        weights: &[f32],
        width: usize,
        precision: Precision,
    ) -> Matrix {
        if precision == Precision::Quantised
            && matches!(layer, Layer::Embedding | Layer::Hidden(_) | Layer::Residual(_))
            && let quantised @ Some(_) =
                Quantised::new(fearless_simd::Level::new(), weights.as_chunks().0, width)
        {
            return Matrix { dense, weights: Floats::default(), quantised };
        }
        Matrix { dense, weights: weights.into(), quantised: None }
    }

    /// `input × weights + bias` for each cell.
    pub(super) fn multiply(
        &self,
        input: &Planes,
        bias: &[Vector],
        output: &mut Planes,
        mode: WriteMode,
    ) {
        if let Some(quantised) = &self.quantised {
            return quantised.multiply(input, bias, output, mode);
        }
        multiply(input, self.weights.rows(), bias, output, mode);
    }

    /// Adds `input × weights` to a row that stands for the whole board.
    pub(super) fn add_row_product(&self, input: &[Vector], output: &mut [Vector]) {
        add_row_product(input, self.weights.rows(), output);
    }
}

impl Model {
    pub(crate) fn new(network: Network) -> Model {
        let is_version_1 = network.shape.inputs <= FLOAT_INPUT_PLANES;
        Model::with_precision(
            network,
            if is_version_1 { Precision::Float } else { Precision::Quantised },
        )
    }

    pub(super) fn with_precision(network: Network, precision: Precision) -> Model {
        let matrix = |(layer, dense): (Layer, Dense)| {
            Matrix::new(
                layer,
                dense,
                &network.parameters[dense.weights()],
                dense.outputs,
                precision,
            )
        };
        Model { matrices: network.shape.layers().map(matrix).collect(), network }
    }

    pub(super) fn matrix(&self, layer: Layer) -> &Matrix {
        &self.matrices[layer.index()]
    }

    pub(super) fn bias(&self, layer: Layer) -> &[Vector] {
        &self.network.parameters.rows::<LANES>()[self.matrix(layer).dense.bias_vectors()]
    }

    /// Applies a layer to each cell.
    pub(super) fn apply(&self, layer: Layer, input: &Planes, output: &mut Planes, mode: WriteMode) {
        self.matrix(layer).multiply(input, self.bias(layer), output, mode);
    }

    /// Applies a layer to a row that stands for the whole board.
    pub(super) fn apply_to_row(&self, layer: Layer, input: &[Vector], output: &mut [Vector]) {
        output.copy_from_slice(self.bias(layer));
        self.matrix(layer).add_row_product(input, output);
    }
}

impl fmt::Debug for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.network.shape.fmt(f)
    }
}
