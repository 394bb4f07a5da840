//! A match's sequential probability ratio test (SPRT).

use std::fmt;
use std::str::FromStr;

use hexkin_engine::{Pentanomial, SprtVerdict};
use serde::{Deserialize, Serialize};

/// A test of whether the player given first is `elo1` ahead or only `elo0`, written `ELO0,ELO1`.
/// It stops once the answer is clear, with a 5% risk of each error. The leads are in logistic Elo,
/// and the evidence is [`Pentanomial::llr`].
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
    pub(crate) fn judge(self, pairs: &Pentanomial) -> SprtResult {
        let llr = pairs.llr(self.elo0, self.elo1);
        let accepted = match SprtVerdict::of(llr) {
            SprtVerdict::AcceptH0 => Some(self.elo0),
            SprtVerdict::AcceptH1 => Some(self.elo1),
            SprtVerdict::Continue => None,
        };
        SprtResult { test: self, llr, bound: SprtVerdict::BOUND, accepted }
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
