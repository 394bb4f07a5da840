//! Player specs: `human`, `random`, a level, `mcts:KEY=VALUE,...` or `gtp:COMMAND`.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use hexkin_core::words::{Unknown, quoted};

use crate::mcts::Settings;
use crate::outside::{Launch, Outside};
use crate::solve::Perfect;
use crate::units::{memory_text, parse_memory, parse_time, time_text};
use crate::weights_choice::WeightsChoice;
use crate::{Mcts, Player, RandomPlayer};

const DEFAULT_MEMORY: u64 = 1 << 30;
const MOST_SIMS: u64 = 1_000_000_000;
const MOST_THREADS: usize = 256;

/// A searcher's budget, unless its spec gives another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Level {
    /// The simulations a move with playouts, and with weights.
    sims: [u64; 2],
    /// The chance in a guided search's first thoughts, in hundredths.
    whim: u8,
}

/// Each name with a search behind it. `max` goes by the clock.
const SEARCHERS: [(&str, Option<Level>); 6] = [
    ("beginner", Some(Level { sims: [16, 1], whim: 190 })),
    ("easy", Some(Level { sims: [250, 2], whim: 100 })),
    ("medium", Some(Level { sims: [3_000, 40], whim: 40 })),
    ("hard", Some(Level { sims: [25_000, 1_500], whim: 0 })),
    ("max", None),
    ("mcts", Some(Level { sims: [10_000; 2], whim: 0 })),
];
const MAX_TIME: Duration = Duration::from_secs(3);
const KEYS: [&str; 5] = ["sims", "time", "threads", "memory", "weights"];

/// A player as users name one: `human`, `random`, a level from `beginner` to `max`,
/// `mcts:sims=2000,threads=2`, or `gtp:COMMAND` for an outside engine. A level takes the same keys as `mcts`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayerSpec(Kind);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Kind {
    Human,
    Random,
    Solver,
    Search(Search),
    Outside(Launch),
}

/// A searcher, with the keys that were written for it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Search {
    name: &'static str,
    level: Option<Level>,
    sims: Option<u64>,
    time: Option<Duration>,
    threads: Option<usize>,
    memory: Option<u64>,
    weights: Option<WeightsChoice>,
}

/// A player spec that names no player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlayerSpecError {
    /// The player or a key is not known.
    #[error(transparent)]
    Unknown(#[from] Unknown),
    /// A key's value is unreadable or out of range.
    #[error("{} is not valid: {expected}", quoted(.part))]
    Value {
        /// The key and value as they were written.
        part: String,
        /// What would be valid.
        expected: &'static str,
    },
}

/// How many threads "all cores" means on this machine.
pub fn all_cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

impl Search {
    fn set(&mut self, part: &str) -> Result<(), PlayerSpecError> {
        fn fill<T>(
            slot: &mut Option<T>,
            value: Option<T>,
            expected: &'static str,
        ) -> Result<(), &'static str> {
            match slot.replace(value.ok_or(expected)?) {
                Some(_) => Err("the key is given twice"),
                None => Ok(()),
            }
        }
        let (key, value) = part.split_once('=').unwrap_or((part, ""));
        let value = value.trim();
        let filled = match key.trim().to_lowercase().as_str() {
            "sims" => {
                let sims =
                    value.replace('_', "").parse().ok().filter(|n| (1..=MOST_SIMS).contains(n));
                fill(&mut self.sims, sims, "sims is a whole number from 1 to 1000000000")
            }
            "time" => fill(
                &mut self.time,
                parse_time(value),
                "time is from 1ms to 1000h, such as 500ms or 2s",
            ),
            "threads" => {
                let threads = value.parse().ok().filter(|n| (1..=MOST_THREADS).contains(n));
                fill(&mut self.threads, threads, "threads is a whole number from 1 to 256")
            }
            "memory" => {
                let bytes = parse_memory(value).filter(|n| (1 << 20..=1 << 40).contains(n));
                fill(&mut self.memory, bytes, "memory is from 1MiB to 1024GiB, such as 256MiB")
            }
            "weights" => fill(
                &mut self.weights,
                WeightsChoice::parse(value),
                "weights is builtin, none or a file",
            ),
            _ => return Err(Unknown::new("player option", key.trim(), KEYS).into()),
        };
        filled.map_err(|expected| PlayerSpecError::Value { part: part.to_owned(), expected })
    }

    fn is_max(&self) -> bool {
        self.level.is_none()
    }

    fn settings(&self) -> Settings {
        let (sims, time) = match (self.sims, self.time) {
            (None, None) => (self.level.map(|level| level.sims), self.is_max().then_some(MAX_TIME)),
            (sims, time) => (sims.map(|sims| [sims; 2]), time),
        };
        let default_threads = || if self.is_max() { all_cores().min(MOST_THREADS) } else { 1 };
        let [sims, guided_sims] = sims.unwrap_or([MOST_SIMS; 2]);
        Settings {
            sims,
            guided_sims,
            whim: self.level.map_or(0.0, |level| f32::from(level.whim) / 100.0),
            weights: self.weights.clone().unwrap_or(WeightsChoice::Builtin),
            time,
            threads: self.threads.unwrap_or_else(default_threads),
            memory: usize::try_from(self.memory.unwrap_or(DEFAULT_MEMORY)).unwrap_or(usize::MAX),
        }
    }
}

impl PlayerSpec {
    /// The names that a spec can begin with.
    pub fn names() -> impl Iterator<Item = &'static str> {
        ["human", "random"].into_iter().chain(SEARCHERS.map(|(name, _)| name))
    }

    /// Whether a person is to choose the moves.
    pub fn is_human(&self) -> bool {
        self.0 == Kind::Human
    }

    /// Whether the seed alone decides its moves: not a clock, a race between threads, a person or
    /// another program.
    pub fn is_repeatable(&self) -> bool {
        matches!(self.0, Kind::Random | Kind::Solver)
            || self.sims().is_some() && self.threads() == 1
    }

    /// The computer player for a seed, or `None` for `human`.
    pub fn player(&self, seed: u64) -> Option<Box<dyn Player>> {
        match &self.0 {
            Kind::Human => None,
            Kind::Random => Some(Box::new(RandomPlayer::new(seed))),
            Kind::Search(search) => Some(Box::new(Mcts::new(search.settings(), seed))),
            Kind::Solver => Some(Box::new(Perfect::new(seed))),
            Kind::Outside(launch) => Some(Box::new(Outside::new(launch.clone()))),
        }
    }

    /// The searcher for a seed, or `None` for a player that does not search.
    pub fn searcher(&self, seed: u64) -> Option<Mcts> {
        match &self.0 {
            Kind::Search(search) => Some(Mcts::new(search.settings(), seed)),
            _ => None,
        }
    }

    /// The simulations a move, for a searcher that does not go by the clock. A level has fewer
    /// than this where it has weights.
    pub fn sims(&self) -> Option<u64> {
        let Kind::Search(search) = &self.0 else { return None };
        Some(search.settings())
            .filter(|settings| settings.time.is_none())
            .map(|settings| settings.sims)
    }

    /// The same searcher with this many simulations a move and no clock, or for any other player
    /// a plain one without weights.
    #[must_use]
    pub fn with_sims(&self, sims: u64) -> PlayerSpec {
        let base = match &self.0 {
            Kind::Search(search) => search.clone(),
            _ => Search { weights: Some(WeightsChoice::None), ..Search::default() },
        };
        let sims = Some(sims.clamp(1, MOST_SIMS));
        PlayerSpec(Kind::Search(Search {
            name: "mcts",
            level: Some(Level::default()),
            sims,
            time: None,
            ..base
        }))
    }

    /// How many threads the player thinks on.
    pub fn threads(&self) -> usize {
        match &self.0 {
            Kind::Search(search) => search.settings().threads,
            _ => 1,
        }
    }

    /// The same player, but one that would take all cores takes `cores` threads.
    #[must_use]
    pub fn on_cores(mut self, cores: usize) -> PlayerSpec {
        if let Kind::Search(search) = &mut self.0
            && search.is_max()
            && search.settings().threads != cores
        {
            search.threads.get_or_insert(cores.clamp(1, MOST_THREADS));
        }
        self
    }

    /// The same player with `weights=none`, unless its spec says which weights to use.
    #[must_use]
    pub fn untrained_by_default(mut self) -> PlayerSpec {
        if let Kind::Search(search) = &mut self.0 {
            search.weights.get_or_insert(WeightsChoice::None);
        }
        self
    }
}

impl FromStr for PlayerSpec {
    type Err = PlayerSpecError;

    fn from_str(text: &str) -> Result<PlayerSpec, PlayerSpecError> {
        let (name, options) = text.split_once([':', ',']).unwrap_or((text, ""));
        let parts = || options.split(',').map(str::trim).filter(|part| !part.is_empty());
        let lower = name.trim().to_lowercase();
        if let Some(&(name, level)) = SEARCHERS.iter().find(|(name, _)| *name == lower) {
            let mut search = Search { name, level, ..Search::default() };
            parts().try_for_each(|part| search.set(part))?;
            if name == "mcts" && search.time.is_none() {
                search.sims = search.sims.or(level.map(|level| level.sims[0]));
            }
            return Ok(PlayerSpec(Kind::Search(search)));
        }
        let kind = match lower.as_str() {
            "human" => Kind::Human,
            "random" => Kind::Random,
            "solver" => Kind::Solver,
            "gtp" => return Ok(PlayerSpec(Kind::Outside(options.parse()?))),
            _ => {
                return Err(Unknown::new(
                    "player",
                    name.trim(),
                    PlayerSpec::names().chain(["solver", "gtp"]),
                )
                .into());
            }
        };
        let expected = "only mcts and the levels take options";
        parts().next().map_or(Ok(PlayerSpec(kind)), |part| {
            Err(PlayerSpecError::Value { part: part.to_owned(), expected })
        })
    }
}

impl fmt::Display for PlayerSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let search = match &self.0 {
            Kind::Human => return f.pad("human"),
            Kind::Random => return f.pad("random"),
            Kind::Solver => return f.pad("solver"),
            Kind::Outside(launch) => return f.pad(&format!("gtp:{launch}")),
            Kind::Search(search) => search,
        };
        let values = [
            search.sims.map(|sims| sims.to_string()),
            search.time.map(time_text),
            search.threads.map(|threads| threads.to_string()),
            search.memory.map(memory_text),
            search.weights.as_ref().map(WeightsChoice::to_string),
        ];
        let written =
            KEYS.iter().zip(values).filter_map(|(key, value)| Some(format!("{key}={}", value?)));
        let options = written.collect::<Vec<String>>().join(",");
        f.pad(&format!("{}{}{options}", search.name, if options.is_empty() { "" } else { ":" }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rstest::rstest;

    #[rstest]
    #[case("Human", "human")]
    #[case("hard", "hard")]
    #[case("mcts", "mcts:sims=10000")]
    #[case("mcts:time=0.5s", "mcts:time=500ms")]
    #[case("MCTS: memory=1.5gb, sims=2_000", "mcts:sims=2000,memory=1536MiB")]
    #[case("max:threads=3,weights=none", "max:threads=3,weights=none")]
    #[case("GTP: time=2s send='a b'  ./engine -x", "gtp:time=2s send='a b'  ./engine -x")]
    fn specs_resolve_and_round_trip(#[case] typed: &str, #[case] resolved: &str) {
        let spec: PlayerSpec = typed.parse().unwrap();
        assert_eq!(spec.to_string(), resolved);
        assert_eq!(resolved.parse(), Ok(spec));
    }

    #[rstest]
    #[case("medum", "did you mean 'medium'?")]
    #[case("mcts:sim=5", "did you mean 'sims'?")]
    #[case("mcts:sims=0", "from 1 to")]
    #[case("mcts:sims", "from 1 to")]
    #[case("mcts:time=5", "such as 500ms")]
    #[case("mcts:time=-1s", "such as 500ms")]
    #[case("mcts:threads=9999", "from 1 to 256")]
    #[case("mcts:memory=1kb", "from 1MiB")]
    #[case("mcts:sims=1,sims=2", "given twice")]
    #[case("random:sims=1", "only mcts")]
    #[case("gtp:", "needs a command")]
    #[case("gtp:first=white", "needs a command")]
    #[case("gtp:engine 'open", "quote")]
    #[case("gtp:first=green engine", "black or white")]
    #[case("gtp:frist=white engine", "did you mean 'first'?")]
    fn a_bad_spec_says_what_is_valid(#[case] typed: &str, #[case] expected: &str) {
        let message = typed.parse::<PlayerSpec>().unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}
