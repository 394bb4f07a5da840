//! What `publish` tells the page's program.

use std::collections::BTreeMap;

use hexkin_core::{Registry, Rules, SpecError};
use serde::{Deserialize, Serialize};

/// The contents of a published folder's `hexkin.json`.
#[derive(Default, Serialize, Deserialize)]
pub struct Site {
    /// The version of this file.
    pub format: u32,
    /// The games that the page offers.
    pub games: Vec<PublishedGame>,
    /// By a game's name, the file of its own weights.
    pub weights: BTreeMap<String, String>,
    /// Every other file of the page, with its checksum in hexadecimal.
    pub files: BTreeMap<String, String>,
}

/// A game as the page first shows it.
#[derive(Serialize, Deserialize)]
pub struct PublishedGame {
    /// Its spec.
    pub spec: String,
    /// The text of its rule file, if it has one.
    pub rule_file: Option<String>,
}

impl Site {
    /// The file's name.
    pub const FILE: &str = "hexkin.json";

    /// The program's games with their weights, and those that the page offers.
    pub(crate) fn open(&self, program: &Registry) -> Result<(Registry, Vec<Rules>), SpecError> {
        let mut registry = program.clone();
        for game in program.games() {
            registry = registry.with(match self.weights.get(game.name()) {
                Some(file) => game.clone().with_weights_file(file.clone().leak()),
                None => game.clone(),
            });
        }
        let rules =
            |game: &PublishedGame| registry.stored_rules(&game.spec, game.rule_file.as_deref());
        let published = self.games.iter().map(rules).collect::<Result<_, _>>()?;
        Ok((registry, published))
    }
}
