//! A game as its crate defines it: a name, sizes, options and a function that makes the rules.

use std::fmt;
use std::sync::Arc;

use hashbrown::HashMap;

use crate::memo::Memo;
use crate::{Game, GameOption, Rules, RulesBuilder, SetupError, Sizes, Spec, SpecError};

type MakeRules = dyn Fn(&Spec) -> Result<RulesBuilder, SetupError> + Send + Sync;

/// Counts something in a finished game.
pub type Counter = fn(&Game) -> u32;

/// A game at all its sizes, ready for a [`Registry`](crate::Registry).
#[derive(Clone)]
#[must_use]
pub struct GameType {
    name: String,
    board: String,
    inventors: String,
    sizes: Sizes,
    options: Vec<GameOption>,
    weights: Option<&'static [u8]>,
    lessons: Option<&'static str>,
    counters: Vec<(String, Counter)>,
    make_rules: Arc<MakeRules>,
    rule_file: Option<Arc<str>>,
    /// Where the rule file was read, as it was typed. It is never stored.
    path: Option<String>,
    /// Those that have been worked out, by their options.
    pub(crate) fingerprints: Memo<HashMap<Spec, u64>>,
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
            inventors: String::new(),
            sizes,
            options: GameOption::standard(),
            weights: None,
            lessons: None,
            counters: Vec::new(),
            make_rules: Arc::new(make_rules),
            rule_file: None,
            path: None,
            fingerprints: Memo::default(),
        }
    }

    /// A new game that is this one with a change. `change` gets this game's rules at each size, and may
    /// [replace a goal](RulesBuilder::replace_goal), [the turn](RulesBuilder::placing) or [the
    /// board](RulesBuilder::on_board).
    ///
    /// The variant has the same sizes and options, and starts from the same weights. It has no lessons,
    /// and only [the claims that can be proved](RulesBuilder::with_proved_claims) or that `change` makes.
    ///
    /// ```
    /// # use hexkin_core::*;
    /// let variant = hexkin_hex::game().variant("variant", |rules, _| {
    ///     Ok(rules.placing(Placement::stones(2).opening_with([1])))
    /// });
    /// let mut game = Game::new(&variant.rules_at(5)?);
    /// game.play_all(["c3", "a1+e5"])?;
    /// assert_eq!(game.rules().spec().to_string(), "variant:5");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn variant(
        &self,
        name: &str,
        change: impl Fn(RulesBuilder, &Spec) -> Result<RulesBuilder, SetupError> + Send + Sync + 'static,
    ) -> GameType {
        let parent = self.make_rules.clone();
        let rules = move |spec: &Spec| change(parent(spec)?.with_proved_claims(), spec);
        GameType {
            board: self.board.clone(),
            options: self.options.clone(),
            weights: self.weights,
            counters: self.counters.clone(),
            ..GameType::new(name, self.sizes.clone(), rules)
        }
    }

    /// Replaces the sizes.
    pub fn with_sizes(self, sizes: Sizes) -> GameType {
        GameType { sizes, fingerprints: Memo::default(), ..self }
    }

    /// Makes one of an option's values its default. An option that the game lacks is passed over.
    pub fn with_default(mut self, key: &str, value: &str) -> GameType {
        for option in self.options.iter_mut().filter(|option| option.key() == key) {
            *option = option.clone().defaulting_to(value);
        }
        GameType { fingerprints: Memo::default(), ..self }
    }

    /// Notes the text of the rule file that describes the game, which its records then carry. The name
    /// gains `@` and a hash of the text, so that no two versions of a file are taken for one game.
    pub fn described_by(self, text: &str) -> GameType {
        let name =
            format!("{}@{:06x}", self.name, xxhash_rust::xxh3::xxh3_64(text.as_bytes()) >> 40);
        GameType { name, rule_file: Some(text.into()), ..self }
    }

    /// Notes the rule file's path, for the commands that messages suggest.
    pub fn found_at(self, path: &str) -> GameType {
        GameType { path: Some(path.to_owned()), ..self }
    }

    /// The text of the rule file that describes the game, if one does.
    pub fn rule_file(&self) -> Option<&str> {
        self.rule_file.as_deref()
    }

    /// The name without the hash of a rule file.
    pub fn short_name(&self) -> &str {
        self.name.split('@').next().unwrap_or_default()
    }

    pub(crate) fn typed_name(&self) -> String {
        let usual =
            || self.short_name().to_owned() + if self.rule_file.is_some() { ".toml" } else { "" };
        self.path.clone().unwrap_or_else(usual)
    }

    /// Describes the board in a few words: "a rhombus of hexagons".
    pub fn played_on(mut self, board: &str) -> GameType {
        board.clone_into(&mut self.board);
        self
    }

    /// Credits the game's inventors.
    pub fn invented_by(mut self, inventors: &str) -> GameType {
        inventors.clone_into(&mut self.inventors);
        self
    }

    /// Adds an option, which the rules read with [`Spec::is`] or [`Spec::option`]. It replaces one
    /// with the same key, so a game can give `swap` another default.
    ///
    /// ```
    /// # use hexkin_core::*;
    /// let passing = GameOption::new("passing", "off", ["on"], "whether a player may pass");
    /// let variant = hexkin_hex::game().variant("variant", |rules, spec| {
    ///     Ok(if spec.is("passing", "on")? { rules.free_pass() } else { rules })
    /// });
    /// let registry = Registry::new().with(variant.with_option(passing));
    /// assert!(Game::new(&registry.rules("variant:5,passing=on")?).play_text("pass").is_ok());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_option(mut self, option: GameOption) -> GameType {
        self.options.retain(|known| known.key() != option.key());
        self.options.push(option);
        self.options.sort_by(|a, b| (a.is_variant(), a.key()).cmp(&(b.is_variant(), b.key())));
        self
    }

    /// Takes away `swap`, `handicap` or `misere`, where it makes no sense for the game.
    pub fn without_option(mut self, key: &str) -> GameType {
        self.options.retain(|known| known.key() != key);
        self
    }

    /// Gives the computer what `hexkin train` has learned about the game, as with
    /// `include_bytes!("../weights.bin")`. They serve for every size.
    #[inline(always)]
    pub fn with_weights(self, weights: &'static [u8]) -> GameType {
        // A published page fetches weights when it needs them, so its program leaves them out.
        if cfg!(target_arch = "wasm32") {
            self
        } else {
            GameType { weights: Some(weights), ..self }
        }
    }

    /// In a published page, gives the name of the file that has its weights.
    #[doc(hidden)]
    pub fn with_weights_file(self, name: &'static str) -> GameType {
        GameType { weights: Some(name.as_bytes()), ..self }
    }

    /// The weights that it comes with, which only the engine can read.
    pub fn weights(&self) -> Option<&'static [u8]> {
        self.weights
    }

    /// Gives `hexkin learn` the game's lessons, as with `include_str!("../lessons.txt")`.
    pub fn with_lessons(mut self, lessons: &'static str) -> GameType {
        self.lessons = Some(lessons);
        self
    }

    /// The text of its lessons, if it has any.
    pub fn lessons(&self) -> Option<&'static str> {
        self.lessons
    }

    /// Adds a measure of your own to comparisons, which show and test its mean over the games.
    pub fn with_counter(mut self, name: &str, count: Counter) -> GameType {
        self.counters.push((name.to_owned(), count));
        self
    }

    /// Its own measures, each with its name.
    pub fn counters(&self) -> &[(String, Counter)] {
        &self.counters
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
    pub fn inventors(&self) -> &str {
        &self.inventors
    }

    /// The sizes at which it can be played.
    pub fn sizes(&self) -> &Sizes {
        &self.sizes
    }

    /// Its options, with `swap`, `handicap` and `misere`.
    pub fn options(&self) -> &[GameOption] {
        &self.options
    }

    /// The rules at one size, with the default options.
    ///
    /// # Errors
    /// If the game has no such size, or its definition is faulty at that size.
    pub fn rules_at(&self, size: i32) -> Result<Rules, SpecError> {
        self.rules(&format!("{}:{size}", self.name))
    }

    pub(crate) fn rules(&self, text: &str) -> Result<Rules, SpecError> {
        self.build(Spec::parse(self, text)?)
    }

    pub(crate) fn build(&self, spec: Spec) -> Result<Rules, SpecError> {
        let built = (self.make_rules)(&spec).and_then(|builder| builder.build(spec.clone(), self));
        built.map_err(|cause| SpecError::Setup { spec: spec.to_string(), cause })
    }
}

impl fmt::Debug for GameType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "GameType({})", self.name)
    }
}
