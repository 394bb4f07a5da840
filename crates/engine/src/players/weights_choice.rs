//! The `weights` of a player spec.

use std::fmt;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use hexkin_core::Rules;
use hexkin_core::words::quoted;

use super::player::PlayerError;
use crate::nn::{Weights, WeightsError, notify};

#[derive(Clone, Debug)]
pub(crate) enum WeightsChoice {
    /// See [`Weights::builtin`].
    Builtin,
    Family,
    None,
    /// A file is read once for all the players of a spec, so that a match is not changed by a
    /// training run that replaces it.
    File(String, Arc<OnceLock<Result<Weights, WeightsError>>>),
    /// Weights that a program has handed over.
    Given(Box<Weights>),
}

impl WeightsChoice {
    pub(crate) fn parse(text: &str) -> Option<WeightsChoice> {
        match text.to_lowercase().as_str() {
            "builtin" => Some(WeightsChoice::Builtin),
            "family" => Some(WeightsChoice::Family),
            "none" => Some(WeightsChoice::None),
            _ if text.is_empty() || text.contains(char::is_control) => None,
            _ => Some(WeightsChoice::File(text.to_owned(), Arc::default())),
        }
    }

    /// The weights for a game, if there are any.
    pub(crate) fn load(&self, rules: &Rules) -> Result<Option<Weights>, PlayerError> {
        let weights = match self {
            WeightsChoice::Builtin => {
                Weights::builtin(rules).map(|found| found.map(|(_, weights)| weights))
            }
            WeightsChoice::Family => Ok(Some(Weights::family())),
            WeightsChoice::None => Ok(None),
            WeightsChoice::File(path, loaded) => {
                let weights = loaded.get_or_init(|| Weights::read(Path::new(path))).clone();
                weights.inspect(|weights| tell_of_other_rules(path, weights, rules)).map(Some)
            }
            WeightsChoice::Given(weights) => Ok(Some(Weights::clone(weights))),
        };
        weights.map_err(|problem| {
            PlayerError::Failed(format!("cannot use the weights {self}: {problem}"))
        })
    }
}

fn tell_of_other_rules(path: &str, weights: &Weights, rules: &Rules) {
    if !weights.has_learned(rules) {
        // The same rules with no pie rule would be told of again.
        let spec = rules.spec().to_string().replace(",swap=off", "");
        let learned = quoted(&weights.games());
        notify(format!(
            "the weights {path} have learned {learned}, which has other rules than {spec}"
        ));
    }
}

impl fmt::Display for WeightsChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            WeightsChoice::Builtin => f.write_str("builtin"),
            WeightsChoice::Family => f.write_str("family"),
            WeightsChoice::None => f.write_str("none"),
            WeightsChoice::File(path, _) => f.write_str(path),
            WeightsChoice::Given(weights) => write!(f, "{:016x}", weights.checksum()),
        }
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
        assert!(std::ptr::eq(small.network(), large.network()));
    }
}
