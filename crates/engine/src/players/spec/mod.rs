//! Player specs: `human`, `random`, a level, `mcts:KEY=VALUE,...` or `gtp:COMMAND`.

mod levels;
mod searcher;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use hexkin_core::{Rules, Unknown};

use super::mcts::{Mcts, Settings};
use super::mirror::MirrorPlayer;
use super::outside::{Adviser, Launch, Outside};
use super::player::{Player, PlayerError, RandomPlayer};
use super::solver::SolverPlayer;
use super::spec_error::PlayerSpecError;
use super::varied::VariedPlayer;
use super::weights_choice::WeightsChoice;
use crate::nn::Weights;
pub use levels::Rung;
use searcher::{Level, MAX_SIMS, MAX_THREADS, NUMBERED, SEARCHERS, Searcher, VARIED};

/// A player as users name one: `human`, `random`, a level from `beginner` to `max`, a [`Rung`] as
/// `level:7`, `mcts:sims=2000,threads=2`, or `gtp:COMMAND` for an outside engine. A level takes the
/// same keys as `mcts`. `guest` is a person elsewhere.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayerSpec(Kind);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Kind {
    Human,
    Guest,
    Random,
    Mirror,
    Solver,
    Searcher(Searcher),
    Outside(Launch),
}

impl PlayerSpec {
    /// The names to offer a user: `human`, `random`, the levels from the weakest, and `mcts`. A spec
    /// can also be `mirror`, `solver`, `varied` or `guest`, or begin with `level:` or `gtp:`.
    pub fn names() -> impl Iterator<Item = &'static str> {
        let levels = Rung::named().map(|(name, _)| name).chain(SEARCHERS.map(|(name, _)| name));
        ["human", "random"].into_iter().chain(levels)
    }

    /// The rated level that it is, unless a key changes how that plays.
    pub fn rung(&self) -> Option<Rung> {
        let Kind::Searcher(search) = &self.0 else { return None };
        search.rung.filter(|&rung| *search == Searcher::on_rung(search.name, rung))
    }

    /// Whether a person here is to choose the moves.
    pub fn is_human(&self) -> bool {
        self.0 == Kind::Human
    }

    /// Whether a person elsewhere is, such as a friend in a browser.
    pub fn is_guest(&self) -> bool {
        self.0 == Kind::Guest
    }

    /// Whether the seed alone decides its moves: not a clock, a race between threads, a person or
    /// another program.
    pub fn is_repeatable(&self) -> bool {
        matches!(self.0, Kind::Random | Kind::Mirror | Kind::Solver)
            || self.sims().is_some() && self.threads() == 1
    }

    /// Whether it is known to play another game for each seed: it moves at random, or searches with noise
    /// or with playouts.
    pub fn is_stochastic(&self) -> bool {
        match &self.0 {
            Kind::Searcher(search) => search.settings().is_stochastic(),
            kind => *kind == Kind::Random,
        }
    }

    /// The computer player for a seed, or `None` for `human` and `guest`.
    pub fn player(&self, seed: u64) -> Option<Box<dyn Player>> {
        match &self.0 {
            Kind::Human | Kind::Guest => None,
            Kind::Random => Some(Box::new(RandomPlayer::new(seed))),
            Kind::Mirror => Some(Box::new(MirrorPlayer::new(seed))),
            Kind::Searcher(search) if search.is_varied() => {
                Some(Box::new(VariedPlayer::new(search.settings(), seed)))
            }
            Kind::Searcher(search) => Some(Box::new(Mcts::new(search.settings(), seed))),
            Kind::Solver => {
                Some(Box::new(SolverPlayer::new(Mcts::new(Searcher::hard().settings(), seed))))
            }
            Kind::Outside(launch) => Some(Box::new(Outside::new(launch.clone()))),
        }
    }

    /// For an outside engine, `hard` with that engine's live analysis in the place of its own search, and as
    /// many visits as it has simulations. Any other player stays as it is.
    #[must_use]
    pub fn for_analysis(self) -> PlayerSpec {
        let Kind::Outside(launch) = self.0 else { return self };
        PlayerSpec(Kind::Searcher(Searcher {
            adviser: Some(Arc::new(Adviser::new(launch))),
            ..Searcher::hard()
        }))
    }

    /// Why [such an engine](PlayerSpec::for_analysis) is no longer asked, if it has failed.
    pub fn outside_failure(&self) -> Option<&str> {
        let Kind::Searcher(search) = &self.0 else { return None };
        search.adviser.as_ref()?.failure()
    }

    /// Who has done the searches so far: the spec, except that an outside engine is named only if it
    /// has answered, and beside hexkin's own search if that has taken over.
    pub fn searched_by(&self) -> String {
        let Kind::Searcher(search @ Searcher { adviser: Some(adviser), .. }) = &self.0 else {
            return self.to_string();
        };
        let own = Searcher { adviser: None, ..search.clone() };
        match (adviser.has_answered(), adviser.failure()) {
            (false, _) => own.to_string(),
            (true, None) => search.to_string(),
            (true, Some(_)) => format!("gtp:{}, and then {own}", adviser.launch()),
        }
    }

    /// The searcher for a seed, or `None` for a player that does not search. It is for analysis, and so
    /// does not vary its choices as a level does in play.
    pub fn searcher(&self, seed: u64) -> Option<Mcts> {
        match &self.0 {
            Kind::Searcher(search) => {
                Some(Mcts::new(Settings { varies: false, ..search.settings() }, seed))
            }
            _ => None,
        }
    }

    /// The simulations a move, for a searcher that does not go by the clock. A level has fewer
    /// than this where it has weights, and `varied` more where it has none.
    pub fn sims(&self) -> Option<u64> {
        let Kind::Searcher(search) = &self.0 else { return None };
        let settings = search.settings();
        settings.time.is_none().then_some(search.sims.unwrap_or(settings.playout_sims))
    }

    /// The same searcher with this many simulations a move and no clock, or for any other player
    /// a plain one without weights.
    #[must_use]
    pub fn with_sims(&self, sims: u64) -> PlayerSpec {
        let base = match &self.0 {
            Kind::Searcher(search) => search.clone(),
            _ => Searcher { weights: Some(WeightsChoice::None), ..Searcher::default() },
        };
        let sims = Some(sims.clamp(1, MAX_SIMS));
        let (name, level) =
            if base.is_varied() { (VARIED, base.level) } else { ("mcts", Some(Level::default())) };
        PlayerSpec(Kind::Searcher(Searcher { name, level, rung: None, sims, time: None, ..base }))
    }

    /// The same searcher with its simulations or its time divided by `parts`. A rated level, or any other
    /// player, stays as it is.
    #[must_use]
    pub fn with_budget_divided(mut self, parts: u32) -> PlayerSpec {
        if let Kind::Searcher(search) = &mut self.0 {
            let divide = |sims: u64| sims.div_ceil(parts.into());
            search.sims = search.sims.map(divide);
            search.time = search.settings().time.map(|time| time / parts);
            search.level.iter_mut().for_each(|level| level.sims = level.sims.map(divide));
        }
        self
    }

    /// A searcher with this one's weights and no noise, for judging moves. Without weights it makes up
    /// for that with more simulations. `None` for a player that does not search.
    pub fn judge(&self, sims: u64) -> Option<PlayerSpec> {
        let Kind::Searcher(search) = &self.0 else { return None };
        let weights = search.weights.clone().filter(|weights| *weights != WeightsChoice::Builtin);
        let (level, sims) = (Some(Level::default()), Some(sims.clamp(1, MAX_SIMS)));
        Some(PlayerSpec(Kind::Searcher(Searcher {
            name: VARIED,
            level,
            sims,
            weights,
            ..Searcher::default()
        })))
    }

    /// The same searcher with this much time a move, and no other budget. Any other player stays as it is.
    #[must_use]
    pub fn with_time(mut self, time: std::time::Duration) -> PlayerSpec {
        if let Kind::Searcher(search) = &mut self.0 {
            (search.sims, search.time) = (None, Some(time));
        }
        self
    }

    /// A checksum of the weights with which it plays a game, if it has any.
    ///
    /// # Errors
    /// If the weights cannot be read.
    pub fn weights_checksum(&self, rules: &Rules) -> Result<Option<u64>, PlayerError> {
        Ok(self.weights_choice().load(rules)?.map(|weights| weights.checksum()))
    }

    /// Whether it has weights for a game, so that a simulation is an evaluation by the network.
    /// Otherwise it is a playout.
    ///
    /// # Errors
    /// As for [`PlayerSpec::weights_checksum`].
    pub fn uses_network(&self, rules: &Rules) -> Result<bool, PlayerError> {
        Ok(self.weights_choice().load(rules)?.is_some())
    }

    /// Whether it has weights that have learned exactly these rules.
    ///
    /// # Errors
    /// As for [`PlayerSpec::weights_checksum`].
    pub fn has_learned(&self, rules: &Rules) -> Result<bool, PlayerError> {
        Ok(self.weights_choice().load(rules)?.is_some_and(|weights| weights.has_learned(rules)))
    }

    fn weights_choice(&self) -> WeightsChoice {
        match &self.0 {
            Kind::Searcher(search) => search.settings().weights,
            Kind::Solver => WeightsChoice::Builtin,
            _ => WeightsChoice::None,
        }
    }

    /// Whether it searches with `weights=builtin`, by its spec or by default.
    pub fn asks_for_builtin_weights(&self) -> bool {
        let Kind::Searcher(search) = &self.0 else { return false };
        search.settings().weights == WeightsChoice::Builtin
    }

    /// How many threads the player thinks on.
    pub fn threads(&self) -> usize {
        match &self.0 {
            Kind::Searcher(search) => search.settings().threads,
            _ => 1,
        }
    }

    /// The same player, but one that would take all cores takes `cores` threads.
    #[must_use]
    pub fn on_cores(mut self, cores: usize) -> PlayerSpec {
        if let Kind::Searcher(search) = &mut self.0
            && search.is_max()
            && search.settings().threads != cores
        {
            search.threads.get_or_insert(cores.clamp(1, MAX_THREADS));
        }
        self
    }

    /// The same player with a search tree of at most so many bytes.
    #[must_use]
    pub fn within_memory(mut self, bytes: usize) -> PlayerSpec {
        if let Kind::Searcher(search) = &mut self.0 {
            search.memory = Some(bytes.min(search.settings().memory) as u64);
        }
        self
    }

    /// The same searcher with these weights, or with none. Any other player stays as it is.
    #[must_use]
    pub fn with_weights(mut self, weights: Option<&Weights>) -> PlayerSpec {
        if let Kind::Searcher(search) = &mut self.0 {
            let given = |weights: &Weights| WeightsChoice::Given(Box::new(weights.clone()));
            search.weights = Some(weights.map_or(WeightsChoice::None, given));
        }
        self
    }

    /// `mcts` with these weights, or with none.
    pub fn searching_with(weights: Option<&Weights>) -> PlayerSpec {
        "mcts".parse::<PlayerSpec>().expect("mcts is a player").with_weights(weights)
    }
}

impl From<Rung> for PlayerSpec {
    fn from(rung: Rung) -> PlayerSpec {
        PlayerSpec(Kind::Searcher(Searcher::on_rung(NUMBERED, rung)))
    }
}

impl FromStr for PlayerSpec {
    type Err = PlayerSpecError;

    fn from_str(text: &str) -> Result<PlayerSpec, PlayerSpecError> {
        let (name, options) = text.split_once([':', ',']).unwrap_or((text, ""));
        let parts = || options.split(',').map(str::trim).filter(|part| !part.is_empty());
        let lower = name.trim().to_lowercase();
        if let Some(search) = Searcher::parse(&lower, parts())? {
            return Ok(PlayerSpec(Kind::Searcher(search)));
        }
        let kind = match lower.as_str() {
            "human" => Kind::Human,
            "guest" => Kind::Guest,
            "random" => Kind::Random,
            "mirror" => Kind::Mirror,
            "solver" => Kind::Solver,
            "gtp" => return Ok(PlayerSpec(Kind::Outside(options.parse()?))),
            _ => {
                return Err(Unknown::new(
                    "player",
                    name.trim(),
                    PlayerSpec::names()
                        .chain([NUMBERED, VARIED, "mirror", "solver", "guest", "gtp"]),
                )
                .into());
            }
        };
        let expected = "only mcts and the levels take options";
        match parts().next() {
            Some(part) => Err(PlayerSpecError::Value { part: part.to_owned(), expected }),
            None => Ok(PlayerSpec(kind)),
        }
    }
}

impl fmt::Display for PlayerSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Kind::Human => f.pad("human"),
            Kind::Guest => f.pad("guest"),
            Kind::Random => f.pad("random"),
            Kind::Mirror => f.pad("mirror"),
            Kind::Solver => f.pad("solver"),
            Kind::Outside(launch) => f.pad(&format!("gtp:{launch}")),
            Kind::Searcher(search) => search.fmt(f),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rstest::rstest;

    #[rstest]
    #[case("Human", "human")]
    #[case("Guest", "guest")]
    #[case("hard", "hard")]
    #[case("Level: 3", "level:3")]
    #[case("level:12, weights=none", "level:12,weights=none")]
    #[case("mcts:weights=Family", "mcts:sims=10000,weights=family")]
    #[case("mcts", "mcts:sims=10000")]
    #[case("mcts:time=0.5s", "mcts:time=500ms")]
    #[case("MCTS: memory=1.5gb, sims=2_000", "mcts:sims=2000,memory=1536MiB")]
    #[case("mcts:noise=.40,sims=9", "mcts:sims=9,noise=0.4")]
    #[case("Varied", "varied:sims=400")]
    #[case("max:threads=3,weights=none", "max:threads=3,weights=none")]
    #[case("GTP: time=2s send='a b'  ./engine -x", "gtp:time=2s send='a b'  ./engine -x")]
    fn specs_resolve_and_round_trip(#[case] typed: &str, #[case] resolved: &str) {
        let spec: PlayerSpec = typed.parse().unwrap();
        assert_eq!(spec.to_string(), resolved);
        assert_eq!(resolved.parse(), Ok(spec));
    }

    #[test]
    fn a_varied_player_stays_one_at_another_budget() {
        let spec = "varied".parse::<PlayerSpec>().unwrap().with_sims(4);
        assert_eq!(Ok(&spec), "varied:sims=4".parse().as_ref());
        let Kind::Searcher(search) = &spec.0 else { panic!("{spec}") };
        let settings = search.settings();
        assert_eq!((settings.network_sims, settings.playout_sims), (Some(4), 100));
        assert_eq!((spec.sims(), settings.root_noise), (Some(4), Some(0.4)));
    }

    #[rstest]
    #[case("medum", "did you mean 'medium'?")]
    #[case("level", "from 1 to")]
    #[case("level:0", "from 1 to")]
    #[case("level:99", "from 1 to")]
    #[case("mcts:sim=5", "did you mean 'sims'?")]
    #[case("mcts:sims=0", "from 1 to")]
    #[case("mcts:sims", "from 1 to")]
    #[case("mcts:time=5", "such as 500ms")]
    #[case("mcts:time=-1s", "such as 500ms")]
    #[case("mcts:threads=9999", "from 1 to 256")]
    #[case("mcts:memory=1kb", "from 1MiB")]
    #[case("mcts:noise=nan", "from 0 to 2")]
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
