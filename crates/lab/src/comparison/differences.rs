//! Which differences are beyond noise.

use serde::Serialize;

use crate::output::{Figure, Measure, Test, measures};
use crate::stats::beyond_noise;
use crate::{Estimate, GameResult};

const EVEN: Estimate = Estimate { value: 0.5, low: 0.5, high: 0.5 };

/// A difference that chance alone is unlikely to explain.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// The measure, by its name in CSV.
    pub measure: String,
    /// The game in which it is higher, or `50%`.
    pub higher: String,
    /// The game in which it is lower, or `50%`.
    pub lower: String,
}

/// Tests every pair of games in each main measure, and each score against a half. Returns the
/// number of tests, and the differences that pass.
pub(super) fn find(results: &[GameResult]) -> (usize, Vec<Difference>) {
    let (mut chances, mut differences) = (Vec::new(), Vec::new());
    for Measure { key, test, figures, .. } in
        measures(results).into_iter().filter(|measure| measure.test != Test::None)
    {
        let sampled = results.iter().zip(figures).filter_map(|(result, figure)| match figure {
            Figure::Sampled(estimate) => Some((result.game.as_str(), estimate)),
            _ => None,
        });
        let rivals: Vec<(&str, Estimate)> =
            sampled.chain((test == Test::PairsAndEven).then_some(("50%", EVEN))).collect();
        for (place, &one) in rivals.iter().enumerate() {
            for &other in &rivals[..place] {
                let (higher, lower) =
                    if one.1.value > other.1.value { (one.0, other.0) } else { (other.0, one.0) };
                chances.push(one.1.chance_of_gap(other.1));
                differences.push(Difference {
                    measure: key.clone(),
                    higher: higher.into(),
                    lower: lower.into(),
                });
            }
        }
    }
    let passing =
        differences.into_iter().zip(beyond_noise(&chances)).filter(|(_, is_real)| *is_real);
    (chances.len(), passing.map(|(difference, _)| difference).collect())
}
