//! The `weights` of a player spec.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::sync::{Arc, OnceLock};

use hexkin_core::Rules;

use super::family;
use super::player::PlayerError;
use crate::nn::{FAMILY, Weights};

/// No weights come near this, so a larger file is something else.
const MAX_BYTES: u64 = 16 << 20;

/// Weights, or why they cannot be used.
type Loaded = Result<Arc<Weights>, String>;

#[derive(Clone, Debug)]
pub(crate) enum WeightsChoice {
    /// The game's own, or else the family network if that beats playouts.
    Builtin,
    Family,
    /// The frozen ones that the rungs play with.
    Ladder,
    None,
    /// A file is read once for all the players of a spec, so that a match is not changed by a
    /// training run that replaces it.
    File(String, Arc<OnceLock<Loaded>>),
}

impl WeightsChoice {
    pub(crate) fn parse(text: &str) -> Option<WeightsChoice> {
        match text.to_lowercase().as_str() {
            "builtin" => Some(WeightsChoice::Builtin),
            "family" => Some(WeightsChoice::Family),
            "ladder" => Some(WeightsChoice::Ladder),
            "none" => Some(WeightsChoice::None),
            _ if text.is_empty() || text.contains(char::is_control) => None,
            _ => Some(WeightsChoice::File(text.to_owned(), Arc::default())),
        }
    }

    /// The weights for a game, if there are any.
    pub(crate) fn load(&self, rules: &Rules) -> Result<Option<Arc<Weights>>, PlayerError> {
        let weights = match (self, rules.weights()) {
            (WeightsChoice::Family, _) => builtin(FAMILY),
            (WeightsChoice::Builtin, None) if family::beats_playouts(rules) => builtin(FAMILY),
            (WeightsChoice::None, _) | (WeightsChoice::Builtin, None) => return Ok(None),
            (WeightsChoice::Builtin, Some(bytes)) => builtin(bytes),
            (WeightsChoice::Ladder, _) => match rules.ladder_weights() {
                Some(bytes) => builtin(bytes),
                None => return Ok(None),
            },
            (WeightsChoice::File(path, loaded), _) => loaded
                .get_or_init(|| parse(&read(path).map_err(|error| error.to_string())?))
                .clone(),
        };
        let checked = weights.and_then(|weights| {
            weights.check_game(rules).map(|()| Some(weights)).map_err(|error| error.to_string())
        });
        checked.map_err(|problem| {
            PlayerError::Failed(format!("cannot use the weights {self}: {problem}"))
        })
    }
}

fn parse(bytes: &[u8]) -> Loaded {
    Weights::from_bytes(bytes).map(Arc::new).map_err(|error| error.to_string())
}

fn builtin(bytes: &'static [u8]) -> Loaded {
    Weights::built_in(bytes).map_err(|error| error.to_string())
}

fn read(path: &str) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}

impl fmt::Display for WeightsChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            WeightsChoice::Builtin => "builtin",
            WeightsChoice::Family => "family",
            WeightsChoice::Ladder => "ladder",
            WeightsChoice::None => "none",
            WeightsChoice::File(path, _) => path,
        })
    }
}

impl PartialEq for WeightsChoice {
    fn eq(&self, other: &WeightsChoice) -> bool {
        self.to_string() == other.to_string()
    }
}

impl Eq for WeightsChoice {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn built_in_weights_are_shared_between_players_and_sizes() {
        let [small, large] = [5, 9].map(|size| {
            let rules = hexkin_hex::game().rules_at(size).unwrap();
            WeightsChoice::Builtin.load(&rules).unwrap().unwrap()
        });
        assert!(Arc::ptr_eq(&small, &large));
    }
}
