//! The sequential probability ratio test (SPRT) over pairs of games.
//!
//! This is the generalised SPRT of Fishtest (`LLR_logistic` in `LLRcalc.py`) and of fastchess
//! (`model=logistic`): the pentanomial model, with each hypothesis fitted by maximum likelihood.
//! Unlike the normal approximation, it keeps its error rates far from 0 Elo.

/// The score of a pair, by its half points.
const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
/// What a result that has not occurred counts as, so that every mean score can be fitted.
const PSEUDOCOUNT: f64 = 1e-3;
/// Enough halvings to reach the precision of an `f64`.
const BISECTIONS: usize = 60;

/// How many pairs of games gave a player 0, 1, 2, 3 and 4 half points.
///
/// The two games of a pair share an opening, so only whole pairs are independent. Elo is logistic:
/// a lead of `d` is an expected score of `1 / (1 + 10^(-d / 400))`.
///
/// ```
/// use hexkin_engine::{Pentanomial, SprtVerdict};
///
/// let mut pairs = Pentanomial::from([10, 0, 40, 0, 29]);
/// pairs.add(4);
/// assert_eq!(pairs.elo().round(), 89.0);
/// assert_eq!(SprtVerdict::of(pairs.llr(0.0, 50.0)), SprtVerdict::AcceptH1);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pentanomial([u64; 5]);

/// What an SPRT says, with a 5% risk of each error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SprtVerdict {
    /// Stop: the lead is nearer `elo0`.
    AcceptH0,
    /// Stop: the lead is nearer `elo1`.
    AcceptH1,
    /// Play on.
    Continue,
}

impl SprtVerdict {
    /// How far from 0 the log-likelihood ratio must be for an answer: Wald's ln(0.95 / 0.05).
    pub const BOUND: f64 = 2.944_438_979_166_440_3;

    /// The verdict at this [log-likelihood ratio](Pentanomial::llr).
    pub fn of(llr: f64) -> SprtVerdict {
        if llr >= SprtVerdict::BOUND {
            SprtVerdict::AcceptH1
        } else if llr <= -SprtVerdict::BOUND {
            SprtVerdict::AcceptH0
        } else {
            SprtVerdict::Continue
        }
    }
}

impl From<[u64; 5]> for Pentanomial {
    fn from(counts: [u64; 5]) -> Pentanomial {
        Pentanomial(counts)
    }
}

impl Pentanomial {
    /// Counts a pair: 2 half points for each win, and 1 for each draw. Add pairs in the order in
    /// which they began. Short games end first, so the order in which they end would bias a test.
    ///
    /// # Panics
    /// If `half_points` is over 4.
    pub fn add(&mut self, half_points: u64) {
        self.0[half_points as usize] += 1;
    }

    /// The number of pairs with each score, from two losses to two wins.
    pub fn counts(&self) -> [u64; 5] {
        self.0
    }

    /// The number of games, which is twice that of the pairs.
    pub fn games(&self) -> u64 {
        2 * self.0.iter().sum::<u64>()
    }

    /// The mean score from 0 to 1, a draw counting half. `None` before the first pair.
    pub fn score(&self) -> Option<f64> {
        let half_points: u64 = (0..).zip(self.0).map(|(points, pairs)| points * pairs).sum();
        (self.games() > 0).then(|| half_points as f64 / (2 * self.games()) as f64)
    }

    /// The estimated lead in Elo. It is infinite at 0% and 100%, and 0 before the first pair.
    pub fn elo(&self) -> f64 {
        if *self == Pentanomial::default() {
            return 0.0;
        }
        let (mut won, mut lost) = (0.0, 0.0);
        for (count, score) in self.0.into_iter().zip(SCORES) {
            won += count as f64 * score;
            lost += count as f64 * (1.0 - score);
        }
        400.0 * libm::log10(won / lost)
    }

    /// The log-likelihood ratio of H1, that the lead is `elo1`, to H0, that it is `elo0`.
    pub fn llr(&self, elo0: f64, elo1: f64) -> f64 {
        if *self == Pentanomial::default() {
            return 0.0;
        }
        self.log_likelihood(elo1) - self.log_likelihood(elo0)
    }

    /// Of the likeliest distribution whose mean is this lead's score, up to a constant. That is the
    /// observed one with each frequency divided by `1 + λ (score - mean)`, for a Lagrange multiplier λ.
    fn log_likelihood(&self, elo: f64) -> f64 {
        let mean = 1.0 / (1.0 + libm::exp10(-elo / 400.0));
        let counts = self.0.map(|count| (count as f64).max(PSEUDOCOUNT));
        let terms = || counts.iter().zip(SCORES).map(|(count, score)| (count, score - mean));
        // Between these ends all probabilities are positive, and the fitted mean falls as λ rises.
        let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
        for _ in 0..BISECTIONS {
            let lambda = f64::midpoint(low, high);
            let excess: f64 = terms().map(|(count, gap)| count * gap / (1.0 + lambda * gap)).sum();
            if excess > 0.0 {
                low = lambda;
            } else {
                high = lambda;
            }
        }
        let lambda = f64::midpoint(low, high);
        -terms().map(|(count, gap)| count * libm::log1p(lambda * gap)).sum::<f64>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use hexkin_core::Rng;
    use rstest::rstest;

    fn score(elo: f64) -> f64 {
        1.0 / (1.0 + 10f64.powf(-elo / 400.0))
    }

    /// The figures are those that fastchess expects of itself.
    #[rstest]
    #[case([223, 9863, 21279, 10037, 246], 0.5, 2.5, -3.07)]
    #[case([871, 26175, 55983, 26678, 821], 0.0, 2.0, -4.98)]
    fn the_ratio_is_that_of_fastchess(
        #[case] counts: [u64; 5],
        #[case] elo0: f64,
        #[case] elo1: f64,
        #[case] llr: f64,
    ) {
        let found = Pentanomial::from(counts).llr(elo0, elo1);
        assert!((found - llr).abs() < 0.01, "{found}");
    }

    #[rstest]
    fn pairs_that_are_never_split_give_the_binomial_ratio(
        #[values((0, 1), (1, 0), (7, 30), (0, 4_000_000_000))] pairs: (u64, u64),
        #[values((0.0, 50.0), (200.0, 300.0), (-1000.0, 1000.0))] leads: (f64, f64),
    ) {
        let ((lost, won), s0, s1) = (pairs, score(leads.0), score(leads.1));
        let binomial = won as f64 * (s1 / s0).ln() + lost as f64 * ((1.0 - s1) / (1.0 - s0)).ln();
        let found = Pentanomial::from([lost, 0, 0, 0, won]).llr(leads.0, leads.1);
        assert!((found / binomial - 1.0).abs() < 0.03, "{found}, not {binomial}");
    }

    #[test]
    fn no_games_are_no_evidence_and_a_sweep_is_an_infinite_lead() {
        let none = Pentanomial::default();
        assert_eq!((none.llr(0.0, 50.0), none.elo()), (0.0, 0.0));
        assert_eq!(Pentanomial::from([0, 0, 0, 0, 3]).elo(), f64::INFINITY);
    }

    /// Three standard errors of 2,000 tests are 1.5%. The normal approximation errs in 9% at 200,300.
    #[rstest]
    fn each_error_is_made_about_once_in_twenty(
        #[values([0.0, 50.0], [200.0, 300.0])] leads: [f64; 2],
        #[values(0, 1)] truth: usize,
        #[values(0.0, 0.2)] draw_rate: f64,
    ) {
        let (mut rng, win_rate) = (Rng::new(1), score(leads[truth]) - draw_rate / 2.0);
        let mut game = || {
            let roll = rng.next_u64() as f64 / u64::MAX as f64;
            if roll < win_rate { 2 } else { u64::from(roll < win_rate + draw_rate) }
        };
        let mut errs = || {
            let mut pairs = Pentanomial::default();
            loop {
                pairs.add(game() + game());
                match SprtVerdict::of(pairs.llr(leads[0], leads[1])) {
                    SprtVerdict::AcceptH0 => return truth == 1,
                    SprtVerdict::AcceptH1 => return truth == 0,
                    SprtVerdict::Continue => {}
                }
            }
        };
        let errors = (0..2000).filter(|_| errs()).count();
        assert!((60..=130).contains(&errors), "{errors} of 2000");
    }
}
