//! From gradients to better parameters.
//!
//! Each matrix moves along its Nesterov momentum, made orthogonal (Jordan's Muon), which learns from
//! fewer positions than Adam does. Biases use Adam.

use hexkin_engine::learning::{Network, orthogonalise};

const MOMENTUM: f32 = 0.94;
const SECOND_MOMENT_DECAY: f32 = 0.98;
const WEIGHT_DECAY: f32 = 0.02;
/// A gradient is cut down to this many times the usual norm, or one odd position would fill the momentum.
const MAX_NORM: f32 = 2.0;
const NORM_DECAY: f32 = 0.95;

pub(crate) struct Optimiser {
    pub(crate) momentum: Vec<f32>,
    /// The mean square of each bias's gradient, laid out as the parameters are.
    pub(crate) second_moment: Vec<f32>,
    /// The moving average of the gradient's norm, once there has been a step.
    usual_norm: Option<f32>,
}

impl Optimiser {
    pub(crate) fn new(network: &Network) -> Optimiser {
        let zeros = vec![0.0; network.parameters.len()];
        Optimiser { momentum: zeros.clone(), second_moment: zeros, usual_norm: None }
    }

    /// Whether the state from a file belongs to this network.
    pub(crate) fn fits(&self, network: &Network) -> bool {
        [self.momentum.len(), self.second_moment.len()] == [network.parameters.len(); 2]
            && self.momentum.iter().all(|mean| mean.is_finite())
            && self.second_moment.iter().all(|&square| square >= 0.0)
    }

    /// Each parameter moves by about a fifth of `rate`.
    pub(crate) fn step(&mut self, network: &mut Network, gradient: &mut [f32], rate: f32) {
        let norm = gradient.iter().map(|entry| entry * entry).sum::<f32>().sqrt();
        if !norm.is_normal() {
            return;
        }
        let usual = self.usual_norm.get_or_insert(norm);
        let clipped = norm.min(MAX_NORM * *usual);
        *usual += (1.0 - NORM_DECAY) * (clipped - *usual);
        gradient.iter_mut().for_each(|entry| *entry *= clipped / norm);
        for (mean, gradient) in self.momentum.iter_mut().zip(&*gradient) {
            *mean += (1.0 - MOMENTUM) * (gradient - *mean);
        }
        for layer in network.layers() {
            let ahead = self.momentum[layer.weights()].iter().zip(&gradient[layer.weights()]);
            let mut direction: Vec<f32> = ahead
                .map(|(mean, gradient)| MOMENTUM * mean + (1.0 - MOMENTUM) * gradient)
                .collect();
            orthogonalise(&mut direction, layer.columns());
            let scale = 0.2 * (layer.rows().max(layer.columns()) as f32).sqrt();
            for (weight, direction) in network.parameters[layer.weights()].iter_mut().zip(direction)
            {
                *weight -= rate * (scale * direction + WEIGHT_DECAY * *weight);
            }
            for place in layer.biases() {
                let square = &mut self.second_moment[place];
                *square += (1.0 - SECOND_MOMENT_DECAY) * (gradient[place].powi(2) - *square);
                network.parameters[place] -= rate * self.momentum[place] / (square.sqrt() + 1e-8);
            }
        }
    }
}
