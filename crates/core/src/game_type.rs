//! A game as its crate defines it: a name, sizes, options and a function that makes the rules.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::words::Unknown;
use crate::{Rules, RulesBuilder, SetupError, Spec, SpecError};

/// The sizes at which a game can be played.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Sizes {
    range: RangeInclusive<i32>,
    default: i32,
    odd_only: bool,
    oblong: bool,
}

impl Sizes {
    /// Every size in `range`, with `default` for a spec that gives none.
    pub fn new(range: RangeInclusive<i32>, default: i32) -> Sizes {
        Sizes { range, default, odd_only: false, oblong: false }
    }

    /// Only the odd sizes of the range.
    pub fn odd_only(mut self) -> Sizes {
        self.odd_only = true;
        self
    }

    /// Also columns by rows, as in `7x9`.
    pub fn oblong(mut self) -> Sizes {
        self.oblong = true;
        self
    }

    /// The size for a spec that gives none.
    pub fn default(&self) -> i32 {
        self.default
    }

    /// Whether a size can be columns by rows.
    pub fn allows_oblong(&self) -> bool {
        self.oblong
    }

    /// The sizes, from the smallest.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = i32> {
        self.range.clone().filter(|&size| self.contains(size))
    }

    fn contains(&self, size: i32) -> bool {
        self.range.contains(&size) && !(self.odd_only && size % 2 == 0)
    }

    /// The columns and rows that `text` asks for, if they are valid.
    pub(crate) fn parse(&self, text: Option<&str>) -> Option<(i32, i32)> {
        let number = |text: &str| text.trim().parse::<i32>().ok();
        let (columns, rows) = match text.map(|text| (text, text.split_once(['x', '×']))) {
            None => (self.default, self.default),
            Some((size, None)) => (number(size)?, number(size)?),
            Some((_, Some((columns, rows)))) => (number(columns)?, number(rows)?),
        };
        let valid =
            self.contains(columns) && self.contains(rows) && (self.oblong || columns == rows);
        valid.then_some((columns, rows))
    }
}

impl fmt::Display for Sizes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.range.start(), self.range.end()) {
            (min, max) if min == max => write!(f, "only {min}")?,
            (min, max) => write!(f, "{min} to {max}")?,
        }
        f.write_str(if self.odd_only { ", odd" } else { "" })?;
        f.write_str(if self.oblong { ", or oblong as in 7x9" } else { "" })
    }
}

/// A `KEY=VALUE` option of a game's spec.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct GameOption {
    key: String,
    values: Vec<String>,
    help: String,
}

impl GameOption {
    pub(crate) const SWAP: &str = "swap";

    /// An option with its default, its other values, and a few words on what it does.
    pub fn new(
        key: &str,
        default: impl ToString,
        others: impl IntoIterator<Item = impl ToString>,
        help: &str,
    ) -> GameOption {
        let mut values = vec![default.to_string().to_lowercase()];
        for value in others.into_iter().map(|value| value.to_string().to_lowercase()) {
            if !values.contains(&value) {
                values.push(value);
            }
        }
        GameOption { key: key.to_lowercase(), values, help: help.to_owned() }
    }

    /// The word before `=`.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// The value for a spec that gives none.
    pub fn default(&self) -> &str {
        &self.values[0]
    }

    /// Every valid value, the default first.
    pub fn values(&self) -> impl Iterator<Item = &str> {
        self.values.iter().map(String::as_str)
    }

    pub(crate) fn check(&self, value: &str) -> Result<(), Unknown> {
        let unknown = || Unknown::new(&format!("{} value", self.key), value, self.values());
        self.values().any(|known| known == value).then_some(()).ok_or_else(unknown)
    }

    /// What the option does.
    pub fn help(&self) -> &str {
        &self.help
    }
}

type MakeRules = dyn Fn(&Spec) -> Result<RulesBuilder, SetupError> + Send + Sync;

/// A game at all its sizes, ready for a [`Registry`](crate::Registry).
#[derive(Clone)]
#[must_use]
pub struct GameType {
    name: String,
    board: String,
    credit: String,
    sizes: Sizes,
    options: Vec<GameOption>,
    weights: Option<&'static [u8]>,
    make_rules: Arc<MakeRules>,
}

impl GameType {
    /// A game with its name in specs, its sizes, and the function that makes its rules.
    pub fn new(
        name: &str,
        sizes: Sizes,
        make_rules: impl Fn(&Spec) -> Result<RulesBuilder, SetupError> + Send + Sync + 'static,
    ) -> GameType {
        GameType {
            name: name.to_lowercase(),
            board: String::new(),
            credit: String::new(),
            sizes,
            options: vec![GameOption::new(GameOption::SWAP, "on", ["off"], "the pie rule")],
            weights: None,
            make_rules: Arc::new(make_rules),
        }
    }

    /// Describes the board in a few words: "a rhombus of hexagons".
    pub fn played_on(mut self, board: &str) -> GameType {
        board.clone_into(&mut self.board);
        self
    }

    /// Credits the game's inventors.
    pub fn invented_by(mut self, credit: &str) -> GameType {
        credit.clone_into(&mut self.credit);
        self
    }

    /// Adds an option, which the rules read with [`Spec::is`] or [`Spec::option`]. It replaces one with the same
    /// key, so a game can give `swap` another default.
    pub fn with_option(mut self, option: GameOption) -> GameType {
        self.options.retain(|known| known.key != option.key);
        self.options.push(option);
        self.options.sort_by(|a, b| a.key.cmp(&b.key));
        self
    }

    /// Gives the computer what `hexkin train` has learned about the game, as with
    /// `include_bytes!("../weights.bin")`. They serve for every size.
    pub fn with_weights(mut self, weights: &'static [u8]) -> GameType {
        self.weights = Some(weights);
        self
    }

    /// The game's name in specs.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The board in a few words, or nothing.
    pub fn board(&self) -> &str {
        &self.board
    }

    /// The game's inventors, or nothing.
    pub fn credit(&self) -> &str {
        &self.credit
    }

    /// The sizes at which it can be played.
    pub fn sizes(&self) -> &Sizes {
        &self.sizes
    }

    /// Its options, `swap` among them.
    pub fn options(&self) -> &[GameOption] {
        &self.options
    }

    /// The rules at one size, with the default options.
    pub fn rules_at(&self, size: i32) -> Result<Rules, SpecError> {
        self.rules(&format!("{}:{size}", self.name))
    }

    pub(crate) fn rules(&self, text: &str) -> Result<Rules, SpecError> {
        let spec = Spec::parse(self, text)?;
        let built =
            (self.make_rules)(&spec).and_then(|builder| builder.build(spec.clone(), self.weights));
        built.map_err(|cause| SpecError::Setup { spec: spec.to_string(), cause })
    }
}

impl fmt::Debug for GameType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "GameType({})", self.name)
    }
}
