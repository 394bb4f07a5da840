//! What has been learned about a game.

use std::sync::Arc;

use hexkin_core::Rules;
use hexkin_core::words::{listed, quoted};

use super::{Levels, Model, Network, NetworkSize};

/// Why some bytes are not the weights, checkpoint or games that were wanted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WeightsError {
    /// The file cannot be read, for this reason.
    #[error("{0}")]
    Unreadable(String),
    /// They are something else altogether.
    #[error("this is not a file of the kind that hexkin train writes")]
    Foreign,
    /// They have a format version that this release does not know.
    #[error("the file has format {0}, which is newer than this hexkin")]
    Format(u32),
    /// They do not match their checksum, or make no sense.
    #[error("the file is damaged")]
    Damaged,
    /// They are of other rules.
    #[error("the file is for {}, which has other rules than {wanted}", quoted(.found))]
    OtherGame {
        /// The games that they are of, as they were then.
        found: String,
        /// The games that they were wanted for.
        wanted: String,
    },
}

/// The two constants of PUCT that are tuned for each game, and stored with its weights.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PuctConstants {
    /// How much a step's prior counts against its value.
    pub c_puct: f32,
    /// How much worse than its position an untried step is taken to be (first play urgency).
    pub fpu_reduction: f32,
}

/// Rules that some weights have learned.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Learned {
    /// The largest board, or in a file of version 1 or 2 just the game's name.
    pub(super) spec: String,
    /// Files of version 1 and 2 have none.
    pub(super) fingerprint: Option<u64>,
}

/// Levels, with what they were fitted to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Calibration {
    pub(super) fingerprint: u64,
    pub(super) positions: u64,
    pub(super) levels: Levels,
}

/// What has been learned about one game, for all its sizes, or about a family of games. A clone is cheap.
#[derive(Clone, Debug)]
pub struct Weights {
    pub(super) learned: Arc<[Learned]>,
    pub(super) positions: u64,
    pub(super) constants: PuctConstants,
    pub(super) calibration: Option<Calibration>,
    pub(super) model: Arc<Model>,
}

impl Weights {
    /// The width and depth of the network.
    pub fn size(&self) -> NetworkSize {
        self.network().size()
    }

    /// How many positions of self-play they have learned from.
    pub fn positions(&self) -> u64 {
        self.positions
    }

    /// The games that they have learned, in words: `hex:13 and y:11,misere=on`.
    pub fn games(&self) -> String {
        listed(self.learned.iter().map(|learned| learned.spec.clone()), "and")
    }

    /// Whether they have learned these rules, at any size and under any name.
    pub fn has_learned(&self, rules: &Rules) -> bool {
        self.learned.iter().any(|learned| self.is_of(learned, rules))
    }

    fn is_of(&self, learned: &Learned, rules: &Rules) -> bool {
        if let Some(fingerprint) = learned.fingerprint {
            return fingerprint == rules.fingerprint();
        }
        // Besides the name, an older file shows only whether it was given the plane that misère needs.
        let may_be_misere = self.network().shape.reads_hooks();
        let may_be_plain = !may_be_misere || rules.has_hooks() || self.learned.len() > 1;
        learned.spec == rules.spec().name()
            && if rules.spec().is_misere() { may_be_misere } else { may_be_plain }
    }

    /// Refuses rules that they have not learned.
    ///
    /// # Errors
    /// [`WeightsError::OtherGame`] unless they [have learned](Weights::has_learned) these rules.
    pub fn check_game(&self, rules: &Rules) -> Result<(), WeightsError> {
        if self.has_learned(rules) {
            Ok(())
        } else {
            Err(self.other_game(std::slice::from_ref(rules)))
        }
    }

    /// Refuses any games but just those that they have learned.
    ///
    /// # Errors
    /// [`WeightsError::OtherGame`] if they have not learned one of these, or have learned another too.
    pub fn check_games(&self, games: &[Rules]) -> Result<(), WeightsError> {
        let is_wanted = |learned: &Learned| games.iter().any(|rules| self.is_of(learned, rules));
        let is_same =
            games.iter().all(|rules| self.has_learned(rules)) && self.learned.iter().all(is_wanted);
        if is_same { Ok(()) } else { Err(self.other_game(games)) }
    }

    fn other_game(&self, games: &[Rules]) -> WeightsError {
        let wanted = listed(games.iter().map(|rules| rules.spec().to_string()), "and");
        WeightsError::OtherGame { found: self.games(), wanted }
    }

    /// How they play each level in a game: as calibrated for its rules, or else by default.
    pub fn levels(&self, rules: &Rules) -> Levels {
        self.calibration_for(rules).map(|calibration| calibration.levels).unwrap_or_default()
    }

    /// Whether their levels were fitted to these rules, and they have not been trained since.
    pub fn is_calibrated(&self, rules: &Rules) -> bool {
        self.calibration_for(rules).is_some_and(|found| found.positions == self.positions)
    }

    fn calibration_for(&self, rules: &Rules) -> Option<Calibration> {
        self.calibration.filter(|calibration| calibration.fingerprint == rules.fingerprint())
    }

    /// The same weights, which play the levels of a game like this. An older file that knew only the
    /// game's name then knows its rules.
    #[must_use]
    pub fn with_levels(mut self, rules: &Rules, levels: Levels) -> Weights {
        let (fingerprint, positions) = (rules.fingerprint(), self.positions);
        if self.learned.len() == 1
            && self.learned[0].fingerprint.is_none()
            && self.has_learned(rules)
        {
            self = self.for_games(std::slice::from_ref(rules));
        }
        self.calibration = Some(Calibration { fingerprint, positions, levels });
        self
    }
}

/// What training needs.
impl Weights {
    /// A network that has yet to learn these games.
    pub fn untrained(network: Network, games: &[Rules]) -> Weights {
        let weights = Weights {
            learned: Arc::default(),
            positions: 0,
            constants: PuctConstants { c_puct: 0.5, fpu_reduction: 0.15 },
            calibration: None,
            model: Arc::new(Model::new(network)),
        };
        weights.for_games(games)
    }

    /// The same weights, noted as having learned these games and no others.
    #[must_use]
    pub fn for_games(self, games: &[Rules]) -> Weights {
        let note = |rules: &Rules| Learned {
            spec: rules.spec().to_string(),
            fingerprint: Some(rules.fingerprint()),
        };
        Weights { learned: games.iter().map(note).collect(), ..self }
    }

    /// The network.
    pub fn network(&self) -> &Network {
        &self.model.network
    }

    /// The same with another network.
    #[must_use]
    pub fn with_network(self, network: Network) -> Weights {
        Weights { model: Arc::new(Model::new(network)), ..self }
    }

    /// The same with another count of positions.
    #[must_use]
    pub fn with_positions(self, positions: u64) -> Weights {
        Weights { positions, ..self }
    }

    /// The constants of their search.
    pub fn constants(&self) -> PuctConstants {
        self.constants
    }

    /// The same with other constants.
    #[must_use]
    pub fn with_constants(self, constants: PuctConstants) -> Weights {
        Weights { constants, ..self }
    }

    /// The same with the levels of other weights, whose place they take.
    #[must_use]
    pub fn with_levels_of(self, earlier: &Weights) -> Weights {
        Weights { calibration: earlier.calibration, ..self }
    }
}
