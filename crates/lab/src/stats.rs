//! Means and their 95% intervals, from whole-number sums that do not depend on the games' order.

use serde::Serialize;

/// The normal quantile for a two-sided 95% interval.
const Z: f64 = 1.959_963_984_540_054;

/// A figure with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The figure.
    pub value: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

impl Estimate {
    /// "54% (44-63)".
    pub(crate) fn percent(self) -> String {
        let digits = usize::from(self.high - self.low < 0.05);
        let [value, low, high] = [self.value, self.low, self.high].map(|share| 100.0 * share);
        format!("{value:.digits$}% ({low:.digits$}-{high:.digits$})")
    }
}

/// A mean and a standard deviation.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Spread {
    /// The mean.
    pub mean: f64,
    /// The sample's standard deviation.
    pub sd: f64,
}

/// Observations in whole numbers.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sample {
    pub(crate) count: u64,
    sum: u128,
    squares: u128,
}

impl Sample {
    pub(crate) fn add(&mut self, value: u64) {
        self.count += 1;
        self.sum += u128::from(value);
        self.squares += u128::from(value).pow(2);
    }

    fn mean(&self) -> f64 {
        self.sum as f64 / self.count.max(1) as f64
    }

    /// The sum of the squared distances from the mean.
    fn scatter(&self) -> f64 {
        (self.squares * u128::from(self.count) - self.sum * self.sum) as f64
            / self.count.max(1) as f64
    }

    pub(crate) fn spread(&self) -> Spread {
        Spread { mean: self.mean(), sd: (self.scatter() / (self.count.max(2) - 1) as f64).sqrt() }
    }

    /// The mean as a share of `most`, the greatest possible observation.
    ///
    /// For wins and losses this is Wilson's interval. Observations in between, such as draws or
    /// split pairs, vary less, and so count as more games. Two imagined observations of the
    /// widest kind keep a short run of equal ones from passing for certainty.
    pub(crate) fn share_of(&self, most: u64) -> Estimate {
        if self.count == 0 {
            return Estimate { value: 0.5, low: 0.0, high: 1.0 };
        }
        let (count, most) = (self.count as f64, most as f64);
        let value = self.mean() / most;
        let dispersion =
            (self.scatter() / (most * most) + 0.5) / (count * value * (1.0 - value) + 0.5);
        let pull = Z * Z * dispersion / count;
        let centre = (value + pull / 2.0) / (1.0 + pull);
        let reach = (pull * (value * (1.0 - value) + pull / 4.0)).sqrt() / (1.0 + pull);
        Estimate {
            value,
            low: (centre - reach).clamp(0.0, value),
            high: (centre + reach).clamp(value, 1.0),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rstest::rstest;

    fn sample(counts: &[u64]) -> Sample {
        let mut sample = Sample::default();
        for (value, &count) in (0..).zip(counts) {
            (0..count).for_each(|_| sample.add(value));
        }
        sample
    }

    /// The examples of Newcombe (1998), "Two-sided confidence intervals for the single proportion".
    #[rstest]
    #[case(81, 263, 0.2553, 0.3662)]
    #[case(15, 148, 0.0624, 0.1605)]
    #[case(0, 20, 0.0, 0.1611)]
    #[case(1, 29, 0.0061, 0.1718)]
    #[case(20, 20, 0.8389, 1.0)]
    fn wins_and_losses_get_wilsons_interval(
        #[case] wins: u64,
        #[case] games: u64,
        #[case] low: f64,
        #[case] high: f64,
    ) {
        let estimate = sample(&[games - wins, wins]).share_of(1);
        assert!(
            (estimate.low - low).abs() < 1e-4 && (estimate.high - high).abs() < 1e-4,
            "{estimate:?}"
        );
    }

    #[test]
    fn draws_narrow_the_interval_and_never_close_it() {
        let width = |counts: &[u64]| {
            let estimate = sample(counts).share_of(2);
            estimate.high - estimate.low
        };
        assert!(width(&[50, 0, 50]) > width(&[25, 50, 25]));
        assert!(width(&[25, 50, 25]) > width(&[0, 100, 0]));
        assert!(width(&[0, 100, 0]) > 0.02);
    }

    #[test]
    fn the_spread_is_the_samples() {
        assert_eq!(sample(&[0, 0, 1, 0, 1, 0, 1]).spread(), Spread { mean: 4.0, sd: 2.0 });
    }
}
