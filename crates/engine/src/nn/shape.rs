//! The network's shape, and where each layer lies among its parameters.

use std::ops::Range;

use super::planes::LANES;

/// The planes of the stream that have harmonics.
pub(super) const GATHERED: usize = 3;
/// The planes of the trunk that follow the sums over the neighbours.
pub(super) const FURTHER_PLANES: usize = 5;
/// A cell's features: its own, the mover's, the opponent's, a plane of its lines, and a
/// plane of distances on a linear scale.
pub(super) const INPUT_PLANES: usize = 6;
/// The places of the further input planes. Stored weights may stop short of these.
pub(super) const HOOKS_PLANE: usize = INPUT_PLANES;
pub(super) const RULES_PLANE: usize = HOOKS_PLANE + 1;
pub(super) const PERCOLATION_PLANE: usize = RULES_PLANE + 1;
const ALL_INPUT_PLANES: usize = PERCOLATION_PLANE + 1;
/// The most planes that a layer reads or writes.
pub(super) const MAX_PLANES: usize = 21;
/// So that a weights file stays under 2 MiB, with room for the further input planes on top.
const MAX_PARAMETERS: usize = 520_000;
const MAX_BLOCKS: usize = 64;

/// The width and depth of a network. A larger one can learn more, and takes longer for each position.
///
/// ```
/// use hexkin_engine::NetworkSize;
///
/// assert_eq!(NetworkSize::new(64, 12).unwrap().channels(), 64);
/// assert_eq!(NetworkSize::new(128, 64), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NetworkSize {
    channels: usize,
    blocks: usize,
}

impl NetworkSize {
    /// `None` unless there are 48, 64, 80, 96, 112 or 128 channels and at least one block, and the
    /// weights fit in a file of 2 MiB.
    pub fn new(channels: usize, blocks: usize) -> Option<NetworkSize> {
        let size = NetworkSize { channels, blocks };
        let is_offered = (48..=128).contains(&channels) && channels.is_multiple_of(LANES);
        (is_offered && Shape::of(size).is_sound()).then_some(size)
    }

    /// The channels of each cell in the residual stream.
    pub fn channels(self) -> usize {
        self.channels
    }

    /// The number of residual blocks.
    pub fn blocks(self) -> usize {
        self.blocks
    }
}

impl Default for NetworkSize {
    fn default() -> NetworkSize {
        NetworkSize { channels: 48, blocks: 8 }
    }
}

/// The value head pools the stream by its mean, its maximum, and its sum over the stones.
pub(super) const POOLINGS: usize = 3;

/// All sizes are in planes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    /// How many of the input planes it reads.
    pub(super) inputs: usize,
    /// Of the residual stream, and of each hidden layer.
    pub(super) width: usize,
    pub(super) blocks: usize,
}

/// A dense layer: rows of weights, and then one of biases.
#[derive(Clone, Copy, Debug)]
pub struct Dense {
    /// Its first vector among the parameters.
    start: usize,
    pub(super) inputs: usize,
    pub(super) outputs: usize,
}

impl Dense {
    pub(super) fn weight_vectors(self) -> Range<usize> {
        self.start..self.start + LANES * self.inputs * self.outputs
    }

    pub(super) fn bias_vectors(self) -> Range<usize> {
        let start = self.weight_vectors().end;
        start..start + self.outputs
    }

    /// Where its weights lie among the parameters, row by row.
    pub fn weights(self) -> Range<usize> {
        LANES * self.start..LANES * self.weight_vectors().end
    }

    /// Where its biases lie.
    pub fn biases(self) -> Range<usize> {
        self.weights().end..LANES * self.bias_vectors().end
    }

    /// The channels that it reads.
    pub fn rows(self) -> usize {
        LANES * self.inputs
    }

    /// The channels that it writes.
    pub fn columns(self) -> usize {
        LANES * self.outputs
    }
}

/// What a layer is for. A block's layers carry its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layer {
    Embedding,
    CellHead,
    ValueHidden,
    ValueHead,
    /// Global pooling, as in KataGo: from each channel's maximum on the board to the hidden layer's bias.
    GlobalBias(usize),
    Hidden(usize),
    Residual(usize),
}

impl Layer {
    /// Its place in [`Shape::layers`].
    pub(super) fn index(self) -> usize {
        match self {
            Layer::Embedding => 0,
            Layer::CellHead => 1,
            Layer::ValueHidden => 2,
            Layer::ValueHead => 3,
            Layer::GlobalBias(block) => 4 + 3 * block,
            Layer::Hidden(block) => 5 + 3 * block,
            Layer::Residual(block) => 6 + 3 * block,
        }
    }
}

impl Shape {
    /// The shape of this size that reads every input plane.
    pub(super) fn of(size: NetworkSize) -> Shape {
        Shape { inputs: ALL_INPUT_PLANES, width: size.channels / LANES, blocks: size.blocks }
    }

    /// Whether it reads the plane of hooks. Only such a network can have learned logits for actions.
    pub(super) fn reads_hooks(&self) -> bool {
        self.inputs > HOOKS_PLANE
    }

    /// Whether it reads the plane that describes the rules.
    pub(super) fn reads_rules(&self) -> bool {
        self.inputs > RULES_PLANE
    }

    /// Whether it reads the plane of percolation.
    pub(super) fn reads_percolation(&self) -> bool {
        self.inputs > PERCOLATION_PLANE
    }

    pub(super) fn size(&self) -> NetworkSize {
        NetworkSize { channels: LANES * self.width, blocks: self.blocks }
    }

    /// The planes that a block's hidden layer reads: the stream, and then the aggregations.
    pub(super) fn trunk(&self) -> usize {
        2 * self.width + FURTHER_PLANES
    }

    /// The layers, in the order of their parameters.
    pub(super) fn layers(&self) -> impl Iterator<Item = (Layer, Dense)> + use<> {
        self.layers_with(self.trunk(), POOLINGS)
    }

    /// The same for a network from a file, which may have fewer aggregations and poolings.
    pub(super) fn layers_with(
        &self,
        trunk: usize,
        poolings: usize,
    ) -> impl Iterator<Item = (Layer, Dense)> + use<> {
        let width = self.width;
        let ends = [
            (Layer::Embedding, self.inputs, width),
            (Layer::CellHead, width, 1),
            (Layer::ValueHidden, poolings * width, width),
            (Layer::ValueHead, width, 1),
        ];
        let blocks = (0..self.blocks).flat_map(move |block| {
            [
                (Layer::GlobalBias(block), width, width),
                (Layer::Hidden(block), trunk, width),
                (Layer::Residual(block), width, width),
            ]
        });
        let mut start = 0;
        ends.into_iter().chain(blocks).map(move |(layer, inputs, outputs)| {
            let dense = Dense { start, inputs, outputs };
            start = dense.bias_vectors().end;
            (layer, dense)
        })
    }

    pub(super) fn parameter_count(&self) -> usize {
        self.layers().last().map_or(0, |(_, dense)| dense.biases().end)
    }

    /// Whether a shape from a file can be run. Nothing is allocated for one that cannot.
    pub(super) fn is_sound(&self) -> bool {
        let for_further_inputs =
            self.inputs.saturating_sub(INPUT_PLANES) * LANES * LANES * self.width;
        (1..=ALL_INPUT_PLANES).contains(&self.inputs)
            && (GATHERED..=8).contains(&self.width)
            && (1..=MAX_BLOCKS).contains(&self.blocks)
            && self.parameter_count() <= MAX_PARAMETERS + for_further_inputs
    }
}
