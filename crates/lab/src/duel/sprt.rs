//! The sequential probability ratio test.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::stats::{Sample, score_of_elo};

/// ln(0.95 / 0.05): the evidence needed for a 5% risk of either error.
const BOUND: f64 = 2.944_438_979_166_440_3;

/// A test of whether the player given first is `elo1` ahead or only `elo0`, written `ELO0,ELO1`.
/// It stops once the answer is clear, with a 5% risk of each error.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sprt {
    /// The lower lead.
    pub elo0: f64,
    /// The higher lead.
    pub elo1: f64,
}

/// Where a sequential test stands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SprtResult {
    /// The two leads.
    #[serde(flatten)]
    pub test: Sprt,
    /// The log-likelihood ratio: the evidence for the higher lead.
    pub llr: f64,
    /// How far from 0 that must be for an answer.
    pub bound: f64,
    /// The lead that was accepted, or `None` if the games ran out first.
    pub accepted: Option<f64>,
}

impl Sprt {
    /// The normal approximation over pairs, each scored from 0 to 4. Its variance takes in two
    /// imagined pairs of the widest kind, or a few equal pairs at the start would decide the test.
    pub(crate) fn judge(self, pairs: &Sample) -> SprtResult {
        let (count, [low, high]) = (pairs.count as f64, [self.elo0, self.elo1].map(score_of_elo));
        let variance = (pairs.scatter() / 16.0 + 0.5) / (count + 2.0);
        let llr =
            count * (high - low) * (2.0 * pairs.mean() / 4.0 - low - high) / (2.0 * variance) + 0.0;
        let accepted =
            (llr.abs() >= BOUND).then_some(if llr > 0.0 { self.elo1 } else { self.elo0 });
        SprtResult { test: self, llr, bound: BOUND, accepted }
    }
}

impl FromStr for Sprt {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Sprt, &'static str> {
        let elo = |text: &str| text.trim().parse::<f64>().ok().filter(|elo| elo.abs() <= 1000.0);
        let test = text
            .split_once(',')
            .and_then(|(low, high)| Some(Sprt { elo0: elo(low)?, elo1: elo(high)? }));
        test.filter(|test| test.elo0 < test.elo1)
            .ok_or("give two rising Elo leads from -1000 to 1000, such as 0,50")
    }
}

impl fmt::Display for Sprt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.elo0, self.elo1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use hexkin_core::Rng;
    use rstest::rstest;

    #[rstest]
    fn it_errs_about_once_in_twenty(#[values(0.0, 50.0)] truth: f64) {
        let (test, mut rng): (Sprt, _) = ("0,50".parse().unwrap(), Rng::new(1));
        let mut errs = || {
            let mut pairs = Sample::default();
            loop {
                pairs.add(
                    (0..2)
                        .map(|_| {
                            2 * u64::from(
                                (rng.below(1 << 20) as f64)
                                    < score_of_elo(truth) * f64::from(1 << 20),
                            )
                        })
                        .sum(),
                );
                if let Some(accepted) = test.judge(&pairs).accepted {
                    return accepted != truth;
                }
            }
        };
        let errors = (0..4000).filter(|_| errs()).count();
        assert!((120..=240).contains(&errors), "{errors} of 4000");
    }
}
