//! What has been learned about a game.

use std::sync::{Arc, Mutex, PoisonError};

use hexkin_core::Rules;
use hexkin_core::words::quoted;
use xxhash_rust::xxh3::xxh3_64;

use super::{Model, NetworkSize, stored};

/// The weights that have learned many games.
pub(crate) static FAMILY: &[u8] = include_bytes!("../../family.bin");

/// Why some bytes are not the weights, checkpoint or games that were wanted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WeightsError {
    /// They are something else altogether.
    #[error("this is not a file of the kind that hexkin train writes")]
    Foreign,
    /// They have a format version that this release does not know.
    #[error("the file has format {0}, which is newer than this hexkin")]
    Format(u32),
    /// They do not match their checksum, or make no sense.
    #[error("the file is damaged")]
    Damaged,
    /// They are of another game.
    #[error("the file is for {}, not for {wanted}", quoted(.found))]
    OtherGame {
        /// The game that they are of.
        found: String,
        /// The game that they were wanted for.
        wanted: String,
    },
}

/// The two constants of PUCT that are tuned for each game, and stored with its weights.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PuctConstants {
    /// How much a step's prior counts against its value.
    pub(crate) c_puct: f32,
    /// How much worse than its position an untried step is taken to be (first play urgency).
    pub(crate) fpu_reduction: f32,
}

impl PuctConstants {
    pub(crate) const DEFAULT: PuctConstants = PuctConstants { c_puct: 0.5, fpu_reduction: 0.15 };
}

/// What has been learned about one game, for all its sizes, or about a family of games. A clone is cheap.
#[derive(Clone, Debug)]
pub struct Weights {
    /// The names of the games that it has learned.
    pub(crate) games: Vec<String>,
    /// How many positions it has learned from.
    pub(crate) positions: u64,
    pub(crate) constants: PuctConstants,
    pub(crate) model: Arc<Model>,
}

impl Weights {
    /// Reads what [`Weights::to_bytes`] wrote, in this release or an earlier one.
    ///
    /// # Errors
    /// If the bytes are something else, are damaged, or are from a later release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Weights, WeightsError> {
        stored::read_weights(bytes)
    }

    /// Weights that are part of the program, which are parsed once however often they are asked for.
    pub(crate) fn built_in(bytes: &'static [u8]) -> Result<Arc<Weights>, WeightsError> {
        static PARSED: Mutex<Vec<(&'static [u8], Arc<Weights>)>> = Mutex::new(Vec::new());
        let mut parsed = PARSED.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, weights)) = parsed.iter().find(|(known, _)| std::ptr::eq(*known, bytes)) {
            return Ok(weights.clone());
        }
        let weights = Arc::new(Weights::from_bytes(bytes)?);
        parsed.push((bytes, weights.clone()));
        Ok(weights)
    }

    /// The family network, which has learned many games and is accepted for any.
    pub fn family() -> Weights {
        Weights::from_bytes(FAMILY).expect("the built-in file is sound")
    }

    /// The contents of a weights file.
    pub fn to_bytes(&self) -> Vec<u8> {
        stored::write_weights(self)
    }

    /// The width and depth of the network.
    pub fn size(&self) -> NetworkSize {
        self.model.network.shape.size()
    }

    /// How many positions of self-play they have learned from.
    pub fn positions(&self) -> u64 {
        self.positions
    }

    /// Whether this is one of the games that they were trained on. In any other, their values mislead.
    pub(crate) fn has_learned(&self, rules: &Rules) -> bool {
        self.games.iter().any(|game| game == rules.spec().name())
    }

    pub(crate) fn checksum(&self) -> u64 {
        xxh3_64(&self.to_bytes())
    }

    /// Refuses rules that are of another game. Weights that have learned several games are for any.
    ///
    /// # Errors
    /// [`WeightsError::OtherGame`] if they have learned one game, and not this one.
    pub fn check_game(&self, rules: &Rules) -> Result<(), WeightsError> {
        match (&self.games[..], rules.spec().name()) {
            ([found], wanted) if found != wanted => {
                Err(WeightsError::OtherGame { found: found.clone(), wanted: wanted.to_owned() })
            }
            _ => Ok(()),
        }
    }
}
