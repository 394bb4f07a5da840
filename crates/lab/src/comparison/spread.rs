//! The standard deviation of the lengths of games, with its 95% interval.

use std::collections::BTreeMap;

use crate::Estimate;
use crate::stats::{Sample, Z, t_quantile};

/// Fewer games than this say nothing of how heavy the tails are.
const MIN_GAMES: f64 = 5.0;

fn counts(histogram: &BTreeMap<u64, u64>) -> impl Iterator<Item = (u64, u64)> {
    histogram.iter().map(|(&length, &games)| (length, games))
}

/// Bonett's interval (2006), which allows for tails that are not normal, with Student's quantile.
pub(super) fn bonett(histogram: &BTreeMap<u64, u64>, repeat_rate: f64) -> Estimate {
    let sample = Sample::of(counts(histogram)).repeating(repeat_rate);
    let (value, count) = (sample.standard_deviation(), sample.effective_count());
    if count < MIN_GAMES {
        return Estimate { value, low: 0.0, high: f64::INFINITY };
    } else if value == 0.0 {
        // As for a mean, it allows for a share of games that are one move off.
        return Estimate { value, low: 0.0, high: Z / (count + Z * Z).sqrt() };
    }
    let games = sample.count as f64;
    let centre = trimmed_mean(histogram, (games / (2.0 * (games - 4.0).sqrt())) as u64);
    let fourth_power =
        |(length, games): (u64, u64)| games as f64 * (length as f64 - centre).powi(4);
    let kurtosis =
        games * counts(histogram).map(fourth_power).sum::<f64>() / sample.sum_of_squares().powi(2);
    let correction = count / (count - Z);
    let error = correction * ((kurtosis - (count - 3.0) / count) / (count - 1.0)).sqrt();
    let margin = t_quantile(count.round() as u64 - 1) * error;
    let [low, high] = [-margin, margin].map(|end| value * (correction * libm::exp(end)).sqrt());
    Estimate { value, low: low.min(value), high }
}

/// The mean without so many of the shortest games, and as many of the longest.
fn trimmed_mean(histogram: &BTreeMap<u64, u64>, trimmed: u64) -> f64 {
    let (total, mut before) = (histogram.values().sum::<u64>(), 0);
    let kept = counts(histogram).map(|(length, games)| {
        let [from, to] = [before, before + games].map(|rank| rank.clamp(trimmed, total - trimmed));
        before += games;
        (length, to - from)
    });
    Sample::of(kept).mean()
}

#[cfg(test)]
mod tests {
    use super::*;
    use hexkin_core::Rng;
    use rstest::rstest;

    /// The lengths are skewed: the larger of two throws of a die with twenty faces.
    #[rstest]
    fn a_small_sample_covers_the_truth_19_times_in_20(#[values(12, 30)] games: usize) {
        let all = Sample::of((0..400).map(|throws: u64| ((throws / 20).max(throws % 20), 1)));
        let (truth, mut rng) = ((all.sum_of_squares() / 400.0).sqrt(), Rng::new(1));
        let covers = |_: &usize| {
            let mut histogram = BTreeMap::new();
            for _ in 0..games {
                *histogram.entry(rng.below(20).max(rng.below(20)) as u64).or_default() += 1;
            }
            let Estimate { low, high, .. } = bonett(&histogram, 0.0);
            (low..=high).contains(&truth)
        };
        let percent = (0..2000).filter(covers).count() / 20;
        assert!((93..=98).contains(&percent), "{percent}%");
    }

    #[rstest]
    #[case::none(&[])]
    #[case::too_few(&[(5, 2), (9, 2)])]
    #[case::just_enough(&[(5, 3), (9, 2)])]
    #[case::all_equal(&[(7, 30)])]
    #[case::two_lengths(&[(5, 4), (7, 4)])]
    fn the_interval_is_open_and_holds_the_figure(#[case] lengths: &[(u64, u64)]) {
        let Estimate { value, low, high } = bonett(&lengths.iter().copied().collect(), 0.0);
        assert!(0.0 <= low && low <= value && value < high, "{low} {value} {high}");
    }
}
