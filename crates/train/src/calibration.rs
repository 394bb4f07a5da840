//! Fitting the levels to some weights, so that each is as strong whatever weights it plays with.
//!
//! Level 1 is made even with a search that needs no weights, and each further level is made to lead
//! the one below by the difference of their ratings. Each level's noise is found by stochastic
//! approximation (Robbins and Monro): after a few games it moves towards the target, by ever less.

use hexkin_core::{Rng, Rules};
use hexkin_engine::learning::Pairing;
use hexkin_engine::{Control, Levels, PlayerSpec, Rung, Weights};

use crate::series::Series;

const GAMES_A_ROUND: u64 = 10;
/// The first guess counts as so many rounds.
const ROUNDS_OF_GUESS: f64 = 2.0;
/// A level with fewer simulations than the first plays three times as many games, and one with more than
/// the second a third as many.
const QUICK_AND_SLOW_SIMS: [f64; 2] = [10.0, 60.0];
/// The least and the most by which the logarithm of the noise falls from one level to the next. Where
/// a level gets more than a longer search, its noise may rise instead.
const STEPS: [f64; 2] = [0.03, 0.5];
const STEP_TO_THREATS: f64 = -0.25;
/// A level's noise stays above this share of its default, or above `LOW_NOISE`. Where a longer search
/// gains little, the top levels would otherwise take far too long to move.
const MIN_SHARE_OF_DEFAULT: f32 = 0.72;
const LOW_NOISE: f32 = 0.6;

/// How to fit the levels.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Calibration {
    /// The board on which they are fitted. They then serve for every size.
    pub rules: Rules,
    /// The weights.
    pub weights: Weights,
    /// The simulations of the search with playouts against which level 1 is to be even.
    pub anchor_sims: u64,
    /// The games for each level. The lowest levels, whose games are quick, play three times as many, and the
    /// highest a third as many.
    pub games: u64,
    /// The seed.
    pub seed: u64,
    /// The threads.
    pub threads: usize,
}

impl Calibration {
    /// It keeps the anchor that the weights have for these rules, or else that of the game's own weights.
    pub fn new(rules: &Rules, weights: Weights) -> Calibration {
        let own = rules.weights().and_then(|bytes| Weights::from_bytes(bytes).ok());
        let all = [Some(&weights), own.as_ref()]
            .into_iter()
            .flatten()
            .map(|weights| weights.levels(rules));
        let fitted = all.into_iter().find(|levels| *levels != Levels::default());
        let anchor_sims = fitted.unwrap_or_default().anchor_sims;
        Calibration { rules: rules.clone(), weights, anchor_sims, games: 200, seed: 0, threads: 1 }
    }

    /// The weights with their new levels. `progress` hears of each level once it is fitted. `None` if
    /// `control` was stopped.
    pub fn fit(&self, control: &Control, progress: impl Fn(Rung, &Levels)) -> Option<Weights> {
        let mut levels =
            Levels { anchor_sims: self.anchor_sims, ..self.weights.levels(&self.rules) };
        let mut rng = Rng::new(self.seed);
        for rung in Rung::all() {
            self.fit_level(rung, &mut levels, &mut rng, control)?;
            progress(rung, &levels);
        }
        Some(self.weights.clone().with_levels(&self.rules, levels))
    }

    fn fit_level(
        &self,
        rung: Rung,
        levels: &mut Levels,
        rng: &mut Rng,
        control: &Control,
    ) -> Option<()> {
        let place = rung.number() - 1;
        let below = Rung::new(place);
        let lead = below.map_or(0.0, |below| rung.rating() - below.rating());
        let target = 1.0 / (1.0 + 10f64.powf(-lead / 400.0));
        let [mut dial, least, most] = dial_of(rung, levels);
        // A usual step takes the score from 50% to 70%.
        let score_a_step = 0.2 / step(&Levels::default(), place.max(1));
        levels.noises[place] = dial.exp() as f32;
        let games = match (rung.network_sims(levels), QUICK_AND_SLOW_SIMS) {
            (sims, [quick, _]) if sims < quick => 3 * self.games,
            (sims, [_, slow]) if sims > slow => self.games.div_ceil(3),
            _ => self.games,
        };
        for round in 1..=games.div_ceil(GAMES_A_ROUND) {
            let weights = self.weights.clone().with_levels(&self.rules, *levels);
            let player = |rung: Rung| PlayerSpec::from(rung).with_weights(Some(&weights));
            let anchor = || PlayerSpec::searching_with(None).with_sims(self.anchor_sims);
            let players = &[player(rung), below.map_or_else(anchor, player)];
            let series = Series {
                pairing: Pairing { players, random_moves: 1, adjudicates: false },
                pick: &|_| &self.rules,
                seed: rng.next_u64(),
                threads: self.threads,
            };
            let pairs =
                series.play(|pairs| pairs.games() >= GAMES_A_ROUND, || control.is_stopped());
            let score = pairs.score().filter(|_| !control.is_stopped())?;
            // Nothing is known of level 1 beforehand, so it must be able to go far.
            let gain = if below.is_some() { 1.0 } else { 2.0 } / (ROUNDS_OF_GUESS + round as f64);
            dial = (dial + gain * (score - target) / score_a_step).clamp(least, most);
            levels.noises[place] = dial.exp() as f32;
        }
        Some(())
    }
}

/// By how much the logarithm of the noise falls to the level at this place.
fn step(levels: &Levels, place: usize) -> f64 {
    f64::from(levels.noises[place - 1] / levels.noises[place]).ln()
}

/// The logarithm of a level's noise: a first guess, the least and the most.
fn dial_of(rung: Rung, levels: &Levels) -> [f64; 3] {
    let place = rung.number() - 1;
    let floor =
        f64::from(LOW_NOISE.min(MIN_SHARE_OF_DEFAULT * Levels::default().noises[place])).ln();
    let ceiling = f64::from(*Levels::NOISE.end()).ln() - 1e-3;
    let Some(below) = Rung::new(place) else {
        return [f64::from(levels.noises[0]).ln().clamp(floor, ceiling), floor, ceiling];
    };
    let dial_below = f64::from(levels.noises[place - 1]).ln();
    let is_first_with_threats = rung.searches_threats() && !below.searches_threats();
    let least_step = if is_first_with_threats { STEP_TO_THREATS } else { STEPS[0] };
    let most = (dial_below - least_step).min(ceiling);
    let least = (dial_below - STEPS[1]).max(floor).min(most);
    [(dial_below - step(&Levels::default(), place)).clamp(least, most), least, most]
}
