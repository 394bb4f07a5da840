//! Spec strings: `NAME[:SIZE][,KEY=VALUE]...`.

use std::fmt;

use crate::words::Unknown;
use crate::{GameOption, GameType, SpecError};

/// A game with its size and options, such as `hex:7x9,swap=off`.
///
/// It is written with its size, and without the options that are at their default.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Spec {
    name: String,
    columns: i32,
    rows: i32,
    settings: Vec<Setting>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Setting {
    key: String,
    value: String,
    default: String,
}

impl Spec {
    /// The game's name in a spec that has not been checked yet.
    pub(crate) fn name_in(text: &str) -> &str {
        text.split([':', ',']).next().unwrap_or_default().trim()
    }

    pub(crate) fn parse(game: &GameType, text: &str) -> Result<Spec, SpecError> {
        let text = text.to_lowercase();
        let mut parts = text.split(',').map(str::trim);
        let size = parts.next().and_then(|head| head.split_once(':')).map(|(_, size)| size.trim());
        let (columns, rows) = game.sizes().parse(size).ok_or_else(|| SpecError::Size {
            game: game.name().to_owned(),
            size: size.unwrap_or_default().to_owned(),
            valid: game.sizes().to_string(),
        })?;
        let mut given: Vec<(&str, &str)> = Vec::new();
        for part in parts {
            let pair = part.split_once('=').map(|(key, value)| (key.trim(), value.trim()));
            let (key, value) = pair.ok_or_else(|| SpecError::NotKeyValue(part.to_owned()))?;
            let keys = || game.options().iter().map(GameOption::key);
            if !keys().any(|known| known == key) {
                return Err(Unknown::new(&format!("{} option", game.name()), key, keys()).into());
            }
            if given.iter().any(|&(earlier, _)| earlier == key) {
                return Err(SpecError::RepeatedOption(key.to_owned()));
            }
            given.push((key, value));
        }
        let settings = game.options().iter().map(|option| {
            let written = given.iter().find(|(key, _)| *key == option.key());
            let value = written.map_or(option.default(), |(_, value)| value);
            if !option.values().any(|known| known == value) {
                return Err(Unknown::new(
                    &format!("{} value", option.key()),
                    value,
                    option.values(),
                ));
            }
            let [key, value, default] = [option.key(), value, option.default()].map(str::to_owned);
            Ok(Setting { key, value, default })
        });
        let settings = settings.collect::<Result<Vec<Setting>, Unknown>>()?;
        Ok(Spec { name: game.name().to_owned(), columns, rows, settings })
    }

    /// The game's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The size. On an oblong board, the number of columns.
    pub fn size(&self) -> i32 {
        self.columns
    }

    /// The number of rows on an oblong board, and otherwise the size.
    pub fn rows(&self) -> i32 {
        self.rows
    }

    /// The value of one of the game's options, given or by default. `None` if it has no such
    /// option.
    pub fn option(&self, key: &str) -> Option<&str> {
        self.settings.iter().find(|setting| setting.key == key).map(|found| found.value.as_str())
    }

    /// Whether the second player may swap.
    pub fn pie_rule(&self) -> bool {
        self.option(GameOption::SWAP) == Some("on")
    }

    pub(crate) fn without_pie_rule(&self) -> Spec {
        let mut spec = self.clone();
        let swap = spec.settings.iter_mut().filter(|setting| setting.key == GameOption::SWAP);
        swap.for_each(|setting| setting.value = "off".into());
        spec
    }
}

impl fmt::Display for Spec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = format!("{}:{}", self.name, self.columns);
        if self.rows != self.columns {
            text += &format!("x{}", self.rows);
        }
        for setting in self.settings.iter().filter(|setting| setting.value != setting.default) {
            text += &format!(",{}={}", setting.key, setting.value);
        }
        f.pad(&text)
    }
}
