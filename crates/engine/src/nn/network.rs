//! A network's parameters: drawing them at random, and growing them into a larger shape.

use hexkin_core::Rng;

use super::planes::{LANES, Vector};
use super::shape::{Dense, Layer, POOLINGS};
use super::stored::Bfloat16;
use super::{Floats, NetworkSize, Shape};

/// A shape, and the parameters of its layers.
#[derive(Clone, Debug)]
pub struct Network {
    pub(super) shape: Shape,
    /// Each of the [layers](Network::layers) has its part of them.
    pub parameters: Floats,
}

impl Network {
    /// A random network of this size.
    pub fn new(size: NetworkSize, rng: &mut Rng) -> Network {
        Network::random(Shape::of(size), rng)
    }

    /// Its width and depth.
    pub fn size(&self) -> NetworkSize {
        self.shape.size()
    }

    /// The same with each parameter rounded to a bfloat16, which halves its file. That is much finer
    /// than the 8-bit integers that it plays in.
    pub fn rounded(&self) -> Network {
        let mut rounded = self.clone();
        for parameter in rounded.parameters.iter_mut() {
            *parameter = Bfloat16::nearest(*parameter).into();
        }
        rounded
    }

    pub(super) fn random(shape: Shape, rng: &mut Rng) -> Network {
        let mut parameters = Floats::zeros(shape.parameter_count());
        for (layer, dense) in shape.layers() {
            let gain = match layer {
                Layer::Embedding => 1.5,
                Layer::ValueHidden | Layer::Hidden(_) => 1.0,
                Layer::Residual(_) => 0.3,
                Layer::GlobalBias(_) => 0.2,
                Layer::CellHead | Layer::ValueHead => 0.1,
            };
            let bound = gain * (3.0 / dense.rows() as f32).sqrt();
            parameters[dense.weights()]
                .fill_with(|| bound * (rng.below(20_001) as f32 / 10_000.0 - 1.0));
        }
        Network { shape, parameters }
    }

    /// A network of this size that computes the same function, and reads every input. As in Net2Net
    /// (Chen and others), what is new has random inputs, and no effect until it is trained. `None` if
    /// the size has no room for this network.
    pub fn grown(&self, size: NetworkSize, rng: &mut Rng) -> Option<Network> {
        let (old, new) = (self.shape, Shape::of(size));
        if old.width > new.width || old.blocks > new.blocks {
            return None;
        }
        // The trunk has two parts of the stream's width and then the rest, and the poolings three.
        let moved = |layer: Layer, plane: usize| {
            let parts = match layer {
                Layer::Hidden(_) => 2,
                Layer::ValueHidden => POOLINGS,
                _ => 0,
            };
            plane + (plane / old.width).min(parts) * (new.width - old.width)
        };
        let mut grown = Network::random(new, rng);
        grown.take_over(&self.parameters, old.layers(), moved);
        Some(grown)
    }

    /// Copies the parameters of a smaller network, whose input planes have `moved`. Further blocks
    /// are given no effect.
    pub(super) fn take_over(
        &mut self,
        parameters: &[f32],
        mut layers: impl Iterator<Item = (Layer, Dense)>,
        moved: impl Fn(Layer, usize) -> usize,
    ) {
        let (source, target) = (parameters.as_chunks().0, self.parameters.rows_mut());
        for (layer, new) in self.shape.layers() {
            match (layer, layers.next()) {
                (_, Some((_, old))) => copy(source, old, target, new, |plane| moved(layer, plane)),
                (Layer::Residual(_), None) => target[new.weight_vectors()].fill([0.0; LANES]),
                (_, None) => {}
            }
        }
    }

    /// Whether the parameters, which may come from a file, make a network.
    pub fn is_sound(&self) -> bool {
        self.shape.is_sound()
            && self.parameters.len() == self.shape.parameter_count()
            && self.parameters.iter().all(|parameter| parameter.abs() < 1e3)
    }

    /// Its layers, in the order of their parameters.
    pub fn layers(&self) -> impl Iterator<Item = Dense> + use<> {
        self.shape.layers().map(|(_, dense)| dense)
    }
}

/// Gives a larger layer's first outputs the weights of a smaller one, whose input planes have moved.
fn copy(
    source: &[Vector],
    old: Dense,
    target: &mut [Vector],
    new: Dense,
    moved: impl Fn(usize) -> usize,
) {
    target[new.bias_vectors()][..old.outputs].copy_from_slice(&source[old.bias_vectors()]);
    let weights = &mut target[new.weight_vectors()];
    for row in weights.chunks_exact_mut(new.outputs) {
        row[..old.outputs].fill([0.0; LANES]);
    }
    for (index, row) in source[old.weight_vectors()].chunks_exact(old.outputs).enumerate() {
        let index = moved(index / LANES) * LANES + index % LANES;
        weights[index * new.outputs..][..old.outputs].copy_from_slice(row);
    }
}
