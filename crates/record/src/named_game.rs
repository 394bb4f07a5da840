//! The game that a user says a file holds, and whether the file agrees.

use hexkin_core::{Registry, Rules, Spec, SpecError};

/// A spec as a user typed it. What it leaves out, of the size and the pie rule, is left open.
#[derive(Clone, Debug)]
pub struct NamedGame {
    rules: Rules,
    text: String,
}

impl NamedGame {
    /// Reads a spec.
    ///
    /// # Errors
    /// As for [`Registry::rules`].
    pub fn new(spec: &str, registry: &Registry) -> Result<NamedGame, SpecError> {
        Ok(NamedGame { rules: registry.rules(spec)?, text: spec.trim().to_lowercase() })
    }

    /// The rules, with the defaults for all that is left open.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The spec as it was typed.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether a game is this game, in this variant.
    pub fn admits(&self, found: &Spec) -> bool {
        let is_swap = |option: &str| option.split('=').next().unwrap_or_default().trim() == "swap";
        let (has_size, has_swap) = (self.text.contains(':'), self.text.split(',').any(is_swap));
        let stated = |spec: &Spec| {
            let text = spec.to_string();
            let options = text.split(',').skip(1).filter(|option| has_swap || !is_swap(option));
            let options: Vec<String> = options.map(str::to_owned).collect();
            (spec.name().to_owned(), has_size.then(|| (spec.size(), spec.rows())), options)
        };
        stated(found) == stated(self.rules.spec())
    }
}
