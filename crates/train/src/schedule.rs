//! The learning rate and the span of the moving average, as training goes on.

/// The learning rate starts here, and falls with the square root of the steps over `RATE_STEPS`.
const FIRST_RATE: f32 = 2.4e-3;
const RATE_STEPS: f32 = 2_500.0;
/// A new optimiser reaches its rate over this many steps, so as not to spoil a trained network.
const WARM_UP_STEPS: f32 = 50.0;
/// From here on the rate is steady. If it went on falling, a long run would stop gaining.
const STEADY_STEPS: u64 = 100_000;
/// The steady rate is too high to settle at. So it is annealed in this last share of each run's
/// time, down to that share of itself.
const ANNEALED_TIME: f32 = 1.0 / 3.0;
const ANNEALED_RATE: f32 = 0.05;
/// The moving average spans this share of the steps so far, until the rate is steady.
const AVERAGED_SHARE: f32 = 1.0 / 25.0;

/// The rate for a network that has had `steps`, of which `own_steps` were by its present optimiser,
/// while the share `time_left` of the run's time remains.
pub(crate) fn learning_rate(steps: u64, own_steps: u64, time_left: f32) -> f32 {
    let warm_up = (own_steps as f32 / WARM_UP_STEPS).min(1.0);
    let rate = warm_up * FIRST_RATE / (1.0 + steps.min(STEADY_STEPS) as f32 / RATE_STEPS).sqrt();
    if steps < STEADY_STEPS {
        rate
    } else {
        rate * (time_left / ANNEALED_TIME).clamp(ANNEALED_RATE, 1.0)
    }
}

/// How far a step moves the moving average towards the network.
pub(crate) fn averaging_rate(steps: u64) -> f32 {
    1.0 / (4.0 + AVERAGED_SHARE * steps.min(STEADY_STEPS) as f32)
}

#[cfg(test)]
mod tests {
    use super::*;
    use rstest::rstest;

    #[rstest]
    #[case::warming_up(7_500, 25, 1.0, 6e-4)]
    #[case::young(7_500, 7_500, 1.0, 1.2e-3)]
    #[case::young_at_the_end_of_a_run(7_500, 7_500, 0.0, 1.2e-3)]
    #[case::steady(100_000, 100_000, 1.0, 3.75e-4)]
    #[case::still_steady(9_000_000, 9_000_000, 0.4, 3.75e-4)]
    #[case::half_annealed(9_000_000, 9_000_000, 1.0 / 6.0, 1.875e-4)]
    #[case::annealed(9_000_000, 9_000_000, 0.0, 1.875e-5)]
    fn the_rate_falls_then_holds_and_is_annealed(
        #[case] steps: u64,
        #[case] own_steps: u64,
        #[case] time_left: f32,
        #[case] expected: f32,
    ) {
        let rate = learning_rate(steps, own_steps, time_left);
        assert!((rate / expected - 1.0).abs() < 0.01, "{rate}");
    }

    #[test]
    fn the_average_of_an_old_network_still_follows_an_annealing() {
        let spans =
            [0, 2_500, 100_000, 9_000_000].map(|steps| averaging_rate(steps).recip().round());
        assert_eq!(spans, [4.0, 104.0, 4_004.0, 4_004.0]);
    }
}
