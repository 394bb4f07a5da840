//! The levels: opponents in even steps of strength, which are calibrated to each game's weights.

use crate::nn::{LEVELS, Levels};
use crate::players::spec_error::PlayerSpecError;

/// Each level's simulations a move in a game with no network.
const PLAYOUT_SIMS: [u64; LEVELS] =
    [16, 28, 48, 84, 144, 250, 410, 680, 1_100, 1_800, 3_000, 6_000, 12_000];
const MEDIUM: Rung = Rung(10);
const NAMES: [(&str, Rung); 3] = [("beginner", Rung(0)), ("easy", Rung(5)), ("medium", MEDIUM)];
const FIRST_RATING: f64 = 400.0;
const RATING_STEP: f64 = 150.0;
/// From `medium` up, a level has at least so many simulations, or it would fall for simple tactics.
const MIN_SIMS_FROM_MEDIUM: f64 = 16.0;

/// A rated level, which a spec names as `level:N`. It plays with a game's best weights, as strongly as
/// their [`Levels`] say.
///
/// ```
/// use hexkin_engine::{PlayerSpec, Rung};
///
/// let easy = "easy".parse::<PlayerSpec>()?.rung().expect("easy is a rung");
/// assert_eq!(Rung::nearest(easy.rating() + 20.0), easy);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rung(usize);

impl Rung {
    /// The rung with this number, from 1.
    pub fn new(number: usize) -> Option<Rung> {
        Rung::all().nth(number.checked_sub(1)?)
    }

    /// Every rung, from the weakest.
    pub fn all() -> impl DoubleEndedIterator<Item = Rung> + ExactSizeIterator {
        (0..LEVELS).map(Rung)
    }

    /// The rung that gives a player of this rating the most even game.
    pub fn nearest(rating: f64) -> Rung {
        let gap = |rung: &Rung| (rung.rating() - rating).abs();
        Rung::all().min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or(Rung(0))
    }

    /// Its number, from 1.
    pub fn number(self) -> usize {
        self.0 + 1
    }

    /// The level that is the same player, if there is one: `beginner`, `easy` or `medium`.
    pub fn name(self) -> Option<&'static str> {
        NAMES.iter().find(|(_, rung)| *rung == self).map(|&(name, _)| name)
    }

    /// Its Elo rating, which is the same in every game.
    pub fn rating(self) -> f64 {
        FIRST_RATING + RATING_STEP * self.0 as f64
    }

    pub(super) fn named() -> impl Iterator<Item = (&'static str, Rung)> {
        NAMES.into_iter()
    }

    pub(super) fn parse(number: &str) -> Result<Rung, PlayerSpecError> {
        const { assert!(LEVELS == 13) };
        number.parse().ok().and_then(Rung::new).ok_or_else(|| PlayerSpecError::Value {
            part: format!("level:{number}"),
            expected: "a level is level:N, with N from 1 to 13",
        })
    }

    pub(super) fn playout_sims(self) -> u64 {
        PLAYOUT_SIMS[self.0]
    }

    /// Its mean simulations a move, with weights that have these levels.
    pub fn network_sims(self, levels: &Levels) -> f64 {
        let least = if self >= MEDIUM { MIN_SIMS_FROM_MEDIUM } else { 1.0 };
        Levels::sims_at(self.root_noise(levels)).max(least)
    }

    pub(crate) fn root_noise(self, levels: &Levels) -> f32 {
        levels.noises[self.0]
    }

    /// Whether it sees wins by a series of threats. The levels below `medium` overlook them, as learners do.
    pub fn searches_threats(self) -> bool {
        self >= MEDIUM
    }
}
