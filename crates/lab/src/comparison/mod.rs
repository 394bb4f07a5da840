//! Players against themselves in several games, side by side.

mod details;
mod differences;
mod result;
mod solved;
mod spread;
mod summary;
mod tally;
mod tension;
mod trend;
mod warnings;

use std::sync::Once;

use hexkin_core::Rules;
use hexkin_engine::PlayerSpec;

use crate::header::{Header, Kind};
use crate::plan::Plan;
use crate::series::Role;
use crate::{Contestant, LabError, Runner};
pub(crate) use details::Details;
pub use differences::{Difference, Unsettled};
pub use result::{
    ComparisonResult, Depth, GameResult, Length, Neighbours, Opening, PlayerResults, Rung, Tension,
};
pub use solved::Solved;
pub(crate) use summary::Summary;
pub(crate) use tally::ComparisonTally;
pub(crate) use trend::{Trend, trends};

/// The ladder's budget for a player that has no number of simulations.
const LADDER_SIMS: u64 = 400;
/// Who plays the ladder for a player that does not search.
const STAND_IN: &str = "varied";
const RUNGS: u32 = 4;
/// The simulations of the learned players.
const LEARNED_SIMS: [u64; 3] = [16, 80, 400];

/// A plan to compare games, on an equal footing: each gets the same players and budgets.
#[derive(Clone, Debug)]
#[must_use]
pub struct Comparison {
    header: Header,
    rules: Vec<Rules>,
    /// From the weakest. There is at least one.
    players: Vec<Contestant>,
}

impl Comparison {
    /// `games` games of each, with `player` in both seats. A game given twice counts once.
    pub fn new(
        rules: impl IntoIterator<Item = Rules>,
        player: &Contestant,
        games: u64,
        seed: u64,
    ) -> Comparison {
        let mut distinct: Vec<Rules> = Vec::new();
        for rules in rules {
            if distinct.iter().all(|known| known.spec() != rules.spec()) {
                distinct.push(rules);
            }
        }
        let header =
            Header::new(Kind::Compare, &distinct, vec![player.name().to_owned()], games, seed);
        Comparison { header, rules: distinct, players: vec![player.clone()] }
    }

    /// `games` games of each by learned players whose games differ, at three strengths.
    pub fn learned(rules: impl IntoIterator<Item = Rules>, games: u64, seed: u64) -> Comparison {
        let [weakest, stronger @ ..] = LEARNED_SIMS
            .map(|sims| Contestant::parse(&format!("varied:sims={sims}")).expect("it is a spec"));
        let comparison = Comparison::new(rules, &weakest, games, seed);
        stronger.iter().fold(comparison, Comparison::with_stronger)
    }

    /// Plays as many games again with a player that is stronger than those so far. The last one's
    /// figures are the result, and only it plays the ladder and the opening map. A name that is
    /// given twice counts once, in its later place.
    pub fn with_stronger(mut self, player: &Contestant) -> Comparison {
        self.players.retain(|known| known.name() != player.name());
        self.players.push(player.clone());
        self.header.players = self.players.iter().map(|known| known.name().to_owned()).collect();
        if self.header.ladder.is_empty() { self } else { self.with_ladder() }
    }

    fn strongest(&self) -> &Contestant {
        &self.players[self.players.len() - 1]
    }

    /// The strongest player's spec, if it has simulations that the ladder can double.
    fn strongest_searcher(&self) -> Option<&PlayerSpec> {
        self.strongest().spec.as_ref().filter(|spec| spec.searcher(0).is_some())
    }

    /// Plays as many games again without the pie rule.
    pub fn with_no_pie_run(mut self) -> Comparison {
        self.header.no_pie = true;
        self
    }

    /// Measures depth by four matches, from an eighth of the player's simulations to twice them.
    /// For a player that does not search, `varied` plays them.
    pub fn with_ladder(mut self) -> Comparison {
        let sims = self.strongest().spec.as_ref().and_then(PlayerSpec::sims).unwrap_or(LADDER_SIMS);
        let lowest = (sims >> (RUNGS - 1)).max(1);
        self.header.ladder = (0..RUNGS).map(|rung| lowest << rung).collect();
        self.header.stand_in = self.strongest_searcher().is_none().then(|| STAND_IN.to_owned());
        self
    }

    /// Plays this many games from each first move, without the pie rule.
    pub fn with_opening_map(mut self, games_each: u64) -> Comparison {
        self.header.opening_games = games_each;
        self
    }

    /// Plays the games, and solves the boards that are quick to solve.
    ///
    /// # Errors
    /// If a player cannot get ready or breaks down, or the saved run cannot be resumed or
    /// written.
    pub fn run(&self, runner: &Runner<'_>) -> Result<ComparisonResult, LabError> {
        let mut everyone = self.players.clone();
        everyone.extend(self.header.stand_in.as_deref().map(Contestant::parse).transpose()?);
        let mut header = self.header.for_run(&self.rules, &everyone, runner.shard)?;
        self.note_games_without_weights(&everyone, &mut header)?;
        let plan = Plan::new(header, self.rules.clone());
        let base: PlayerSpec =
            self.strongest_searcher().cloned().map_or_else(|| STAND_IN.parse(), Ok)?;
        let mut players = Vec::new();
        for series in &plan.series {
            players.push(match series.role {
                Role::Ladder(sims) => [
                    Contestant::built_in(base.with_sims(2 * sims))?,
                    Contestant::built_in(base.with_sims(sims))?,
                ],
                _ => [(); 2].map(|()| self.players[series.player].clone()),
            });
        }
        let mut tally = ComparisonTally::new(&plan);
        let previewed = Once::new();
        runner.play(&plan, &players, &mut tally, |tally| {
            if self.players.len() > 1 && !previewed.is_completed() && tally.is_done_with(&plan, 0) {
                previewed.call_once(|| (runner.preview)(&tally.of_player(&plan, 0)));
            }
        })?;
        Ok(tally.result(&plan, runner))
    }

    /// Notes what plays the games that have no weights of their own, where a player asks for those.
    fn note_games_without_weights(
        &self,
        players: &[Contestant],
        header: &mut Header,
    ) -> Result<(), LabError> {
        let mut specs = players.iter().filter_map(|player| player.spec.as_ref());
        let Some(spec) = specs.find(|spec| spec.asks_for_builtin_weights()) else { return Ok(()) };
        for rules in &self.rules {
            if spec.has_learned(rules)? {
                continue;
            }
            let list = match spec.weights_checksum(rules)? {
                Some(_) => &mut header.with_family,
                None => &mut header.with_playouts,
            };
            list.push(rules.spec().to_string());
        }
        Ok(())
    }
}
