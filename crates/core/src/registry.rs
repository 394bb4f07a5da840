//! The games that a program knows.

use hashbrown::HashMap;

use crate::memo::Memo;
use crate::unknown::Unknown;
use crate::{GameType, Rules, Spec, SpecError};

/// An archive names the same few specs again and again; a hostile one must not fill the memory.
const MAX_CACHED: usize = 64;
const MAX_ADOPTED: usize = 256;

/// Makes a game from a rule file's text. It gets the registry, a name for the game, and the text.
pub type RuleFileReader = fn(&Registry, &str, &str) -> Result<GameType, SpecError>;

/// An open list of games, which turns specs into [`Rules`]. It never opens a file.
#[derive(Clone, Default)]
pub struct Registry {
    games: Vec<GameType>,
    reader: Option<RuleFileReader>,
    /// The games of rule files, the latest last.
    adopted: Memo<Vec<GameType>>,
    cache: Memo<HashMap<String, Rules>>,
}

impl std::fmt::Debug for Registry {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Registry").field(&self.games).finish()
    }
}

impl Registry {
    /// A registry with no games.
    pub fn new() -> Registry {
        Registry::default()
    }

    /// Adds a game, in place of any with the same name.
    #[must_use]
    pub fn with(mut self, game: GameType) -> Registry {
        self.games.retain(|known| known.name() != game.name());
        self.games.push(game);
        Registry { games: self.games, reader: self.reader, ..Registry::default() }
    }

    /// Lets it read rule files, among them those that records carry.
    #[must_use]
    pub fn reading_rule_files(self, reader: RuleFileReader) -> Registry {
        Registry { reader: Some(reader), ..self }
    }

    /// The game that a rule file describes. It is called `name` unless the text gives it another. This
    /// registry and its clones then know it by its [full name](GameType::described_by).
    ///
    /// # Errors
    /// If the text has a mistake, or the registry [reads no rule files](Registry::reading_rule_files).
    pub fn read_rule_file(&self, name: &str, text: &str) -> Result<GameType, SpecError> {
        let game = self.try_rule_file(name, text)?;
        if !self.game(game.name()).is_ok_and(|known| known.rule_file() == game.rule_file()) {
            self.adopt(game.clone());
        }
        Ok(game)
    }

    /// The same without making the game known, for a text that is still being written.
    ///
    /// # Errors
    /// As for [`Registry::read_rule_file`].
    pub fn try_rule_file(&self, name: &str, text: &str) -> Result<GameType, SpecError> {
        let reader = self.reader.ok_or_else(|| SpecError::UnreadRuleFile(name.to_owned()))?;
        reader(self, name, text)
    }

    /// Makes the game of a rule file known to this registry and its clones, until 256 others have been.
    pub fn adopt(&self, game: GameType) {
        self.cache.lock().clear();
        let mut adopted = self.adopted.lock();
        adopted.retain(|known| known.name() != game.name());
        adopted.push(game);
        let excess = adopted.len().saturating_sub(MAX_ADOPTED);
        adopted.drain(..excess);
    }

    /// The games of the rule files that have been read, the latest last.
    pub fn adopted(&self) -> Vec<GameType> {
        self.adopted.lock().clone()
    }

    /// Whether it can open a record with this spec. The game of a rule file comes with its record.
    pub fn can_open(&self, spec: &str) -> bool {
        Spec::name_in(spec).contains('@') || self.game(spec).is_ok()
    }

    /// The rules for a stored spec, and the text of the rule file that was stored with it.
    ///
    /// # Errors
    /// As for [`Registry::rules`] and [`Registry::read_rule_file`].
    pub fn stored_rules(&self, spec: &str, rule_file: Option<&str>) -> Result<Rules, SpecError> {
        let name = Spec::name_in(spec);
        match (name.split_once('@'), rule_file) {
            (Some((short, _)), Some(text))
                if !self.game(spec).is_ok_and(|game| game.rule_file() == rule_file) =>
            {
                self.rules(&spec.replacen(name, self.read_rule_file(short, text)?.name(), 1))
            }
            _ => self.rules(spec),
        }
    }

    /// The games, in the order in which they were added.
    pub fn games(&self) -> &[GameType] {
        &self.games
    }

    /// The game that a spec names, whatever its size and options.
    ///
    /// # Errors
    /// If no game has that name.
    pub fn game(&self, spec: &str) -> Result<GameType, SpecError> {
        let name = Spec::name_in(spec);
        let lower = name.to_lowercase();
        let named = |games: &[GameType]| games.iter().find(|game| game.name() == lower).cloned();
        named(&self.games).or_else(|| named(&self.adopted.lock())).ok_or_else(|| {
            match name.contains('@') {
                true => SpecError::UnreadRuleFile(crate::words::quoted(name)),
                false => Unknown::new("game", name, self.games.iter().map(GameType::name)).into(),
            }
        })
    }

    /// The rules for a spec such as `hex`, `hex:7x9` or `havannah:8,swap=off`.
    ///
    /// ```
    /// # use hexkin_core::*;
    /// let registry = Registry::new().with(hexkin_hex::game());
    /// assert_eq!(registry.rules("hex:7x9,swap=off")?.board().cell_count(), 63);
    /// assert!(registry.rules("hex:0").is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the game, its size, an option or a value is unknown, an option is malformed or repeated,
    /// or the game's definition is faulty.
    pub fn rules(&self, spec: &str) -> Result<Rules, SpecError> {
        let mut cache = self.cache.lock();
        if let Some(rules) = cache.get(spec) {
            return Ok(rules.clone());
        }
        let rules = self.game(spec)?.rules(spec)?;
        if cache.len() == MAX_CACHED {
            cache.clear();
        }
        cache.insert(spec.to_owned(), rules.clone());
        Ok(rules)
    }

    /// The rules for each size of a spec whose size may be a range: `hex:5..13` has nine, both ends
    /// included, and `atoll:5..9` the three that Atoll has.
    ///
    /// # Errors
    /// As for [`Registry::rules`], or if the range is empty or goes past the game's sizes.
    pub fn sweep(&self, spec: &str) -> Result<Vec<Rules>, SpecError> {
        let game = self.game(spec)?;
        let (head, options) = spec.split_at(spec.find(',').unwrap_or(spec.len()));
        let size = head.split_once(':').map_or("", |(_, size)| size);
        let Some((from, to)) = size.split_once("..") else { return Ok(vec![self.rules(spec)?]) };
        let all: Vec<i32> = game.sizes().iter().collect();
        let end = |text: &str| {
            let end = text.trim_start_matches('=').trim().parse::<i32>().ok();
            end.filter(|end| all.first() <= Some(end) && Some(end) <= all.last())
        };
        let range = end(from).zip(end(to)).map(|(from, to)| from..=to);
        let sizes: Vec<&i32> =
            all.iter().filter(|size| range.as_ref().is_some_and(|r| r.contains(size))).collect();
        if sizes.is_empty() {
            let (game, valid) = (game.name().to_owned(), game.sizes().to_string());
            return Err(SpecError::Size { game, size: size.to_owned(), valid });
        }
        sizes.iter().map(|size| game.rules(&format!("{}:{size}{options}", game.name()))).collect()
    }

    /// The rules for a spec's game and options, at the size whose number of cells is nearest to
    /// `cells`; of two, the smaller.
    ///
    /// # Errors
    /// As for [`Registry::rules`], but the spec's own size is ignored.
    pub fn rules_near(&self, spec: &str, cells: usize) -> Result<Rules, SpecError> {
        let game = self.game(spec)?;
        let options = spec.find(',').map_or("", |comma| &spec[comma..]);
        let at = |size: i32| game.rules(&format!("{}:{size}{options}", game.name()));
        let miss = |rules: &Rules| rules.board().cell_count().abs_diff(cells);
        let mut sizes = game.sizes().iter();
        let mut best = at(sizes.next().unwrap_or(game.sizes().default_size()))?;
        for size in sizes {
            let rules = at(size)?;
            let is_past = rules.board().cell_count() >= cells;
            if miss(&rules) < miss(&best) {
                best = rules;
            }
            if is_past {
                break;
            }
        }
        Ok(best)
    }
}
