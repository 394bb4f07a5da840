//! How strongly some weights play each level.

/// How many levels there are.
pub(crate) const LEVELS: usize = 13;
/// A level's simulations are this over the cube of its noise.
const SIMS_AT_NOISE_ONE: f64 = 2.0;

/// The one dial that sets each level's strength with some weights: its root noise. The less noise a
/// level has, the more it searches too.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Levels {
    /// The simulations of the search with playouts against which level 1 is even.
    pub anchor_sims: u64,
    /// The scale of each level's root noise, from level 1 up.
    pub noises: [f32; LEVELS],
}

impl Levels {
    /// The least and the most noise. Less would take too long to search, and more would overflow.
    pub const NOISE: std::ops::RangeInclusive<f32> = 0.1..=5.0;

    pub(crate) fn sims_at(noise: f32) -> f64 {
        SIMS_AT_NOISE_ONE / f64::from(noise).powi(3)
    }

    pub(super) fn are_sound(&self) -> bool {
        self.anchor_sims > 0 && self.noises.iter().all(|noise| Levels::NOISE.contains(noise))
    }
}

impl Default for Levels {
    /// For weights that have not been calibrated.
    fn default() -> Levels {
        let noises = [1.9, 1.58, 1.36, 1.2, 1.06, 0.93, 0.81, 0.7, 0.59, 0.49, 0.4, 0.3, 0.22];
        Levels { anchor_sims: 16, noises }
    }
}
