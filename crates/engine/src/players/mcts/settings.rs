//! The limits of a search, from a player spec.

use std::sync::Arc;
use std::time::Duration;

use crate::nn::Levels;
use crate::players::Rung;
use crate::players::outside::Adviser;
use crate::players::weights_choice::WeightsChoice;
use crate::search::puct::Style;

#[derive(Clone, Debug)]
pub(crate) struct Settings {
    /// The simulations a move with playouts.
    pub(crate) playout_sims: u64,
    /// PUCT's simulations a move and root noise, unless they are those of `rung` with the weights.
    pub(crate) network_sims: Option<u64>,
    pub(crate) root_noise: Option<f32>,
    pub(crate) rung: Option<Rung>,
    /// Whether it is an opponent for people, who must not be able to replay a win.
    pub(crate) varies: bool,
    pub(crate) weights: WeightsChoice,
    /// An outside engine that searches in its place.
    pub(crate) adviser: Option<Arc<Adviser>>,
    pub(crate) time: Option<Duration>,
    pub(crate) threads: usize,
    pub(crate) memory: usize,
}

impl Settings {
    /// Whether chance enters its search, by root noise or by playouts. Every rung has some noise.
    pub(crate) fn is_stochastic(&self) -> bool {
        let has_noise = self.root_noise.map_or(self.rung.is_some(), |noise| noise > 0.0);
        has_noise || self.weights == WeightsChoice::None
    }

    pub(super) fn style(&self, levels: &Levels) -> Style {
        let of_rung = self.rung.map(|rung| rung.root_noise(levels));
        Style {
            root_noise: self.root_noise.or(of_rung).unwrap_or(0.0),
            searches_threats: self.rung.is_none_or(Rung::searches_threats),
            varies: self.varies,
        }
    }
}
