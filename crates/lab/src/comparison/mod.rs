//! Players against themselves in several games, side by side.

mod conclusions;
mod details;
mod differences;
mod examples;
mod figures;
mod flaws;
mod learning;
mod mirror;
mod pairs;
mod pie;
mod result;
mod solved;
mod spread;
mod summary;
mod tally;
mod tension;
mod trend;
mod warnings;

use std::path::PathBuf;
use std::sync::{Arc, Once};
use std::time::Duration;

use hexkin_core::{Game, Rules};
use hexkin_engine::PlayerSpec;

use crate::book::Book;
use crate::header::{Header, Kind};
use crate::plan::Plan;
use crate::series::Role;
use crate::{Contestant, LabError, Runner, saved_seed};
pub(crate) use conclusions::names;
pub(crate) use details::Details;
pub use differences::{Difference, Unsettled};
pub use figures::{Depth, GameResult, Length, Neighbours, Opening, PlayerResults, Rung, Tension};
pub use flaws::{Flaw, FlawKind};
use learning::Learning;
pub use result::ComparisonResult;
pub use solved::Solved;
pub(crate) use summary::Summary;
pub(crate) use tally::ComparisonTally;
pub(crate) use trend::{Trend, trends};

/// The ladder's budget for a player that has no number of simulations.
const LADDER_SIMS: u64 = 400;
/// Who plays the ladder for a player that does not search.
const STAND_IN: &str = "varied";
const RUNGS: u32 = 4;
/// The default players. The first has another network, whose habits the others do not share.
const STANDARD_PLAYERS: [&str; 3] =
    ["varied:sims=64,weights=family", "varied:sims=32", "varied:sims=200"];
const STANDARD_GAMES: u64 = 30;
/// The two matches that measure a network's competence. The first is at about equal time.
const AGAINST_PLAYOUTS: [&str; 2] = ["varied:sims=12", "varied:sims=12,weights=none"];
const AGAINST_HALF: [&str; 2] = ["varied:sims=16", "varied:sims=8"];
/// A book gets twice its strongest player's simulations, within these bounds.
const BOOK_SIMS: [u64; 2] = [64, 1_000];
/// The games of the look that comes before learning.
const FIRST_LOOK_GAMES: u64 = 10;

/// A plan to compare games, on an equal footing: each gets the same players and budgets.
#[derive(Clone, Debug)]
#[must_use]
pub struct Comparison {
    /// Each game's start, and whether it is a baseline.
    starts: Vec<(Game, bool)>,
    /// From the weakest. There is at least one.
    players: Vec<Contestant>,
    /// `None` is the standard number, and more where an answer stays open.
    games: Option<u64>,
    seed: u64,
    is_standard: bool,
    no_pie: bool,
    has_ladder: bool,
    opening_games: u64,
    learning: Option<Learning>,
}

impl Comparison {
    /// `games` games of each, with `player` in both seats. A game given twice counts once.
    pub fn new(
        rules: impl IntoIterator<Item = Rules>,
        player: &Contestant,
        games: u64,
        seed: u64,
    ) -> Comparison {
        let empty = Comparison {
            starts: Vec::new(),
            players: vec![player.clone()],
            games: Some(games),
            seed,
            is_standard: false,
            no_pie: false,
            has_ladder: false,
            opening_games: 0,
            learning: None,
        };
        rules
            .into_iter()
            .fold(empty, |comparison, rules| comparison.with_position(Game::new(&rules)))
    }

    /// The default comparison: by two networks and at two strengths, whose competence is measured too.
    /// With no number of `games`, each plays 30, and as many again where an answer stays open.
    pub fn learned(
        rules: impl IntoIterator<Item = Rules>,
        games: impl Into<Option<u64>>,
        seed: u64,
    ) -> Comparison {
        let players = STANDARD_PLAYERS.map(|spec| Contestant::parse(spec).expect("it is a spec"));
        let comparison = Comparison::new(rules, &players[0], STANDARD_GAMES, seed);
        Comparison { players: players.into(), games: games.into(), is_standard: true, ..comparison }
    }

    /// Adds a game that is played on from a position.
    pub fn with_position(self, start: Game) -> Comparison {
        self.with_start(start, false)
    }

    /// Adds a baseline. Each other game is then tested only against the baseline that is nearest in size.
    pub fn with_baseline(self, start: Game) -> Comparison {
        self.with_start(start, true)
    }

    fn with_start(mut self, start: Game, is_baseline: bool) -> Comparison {
        let is_same = |known: &Game| {
            known.rules().spec() == start.rules().spec() && known.moves() == start.moves()
        };
        match self.starts.iter_mut().find(|(known, _)| is_same(known)) {
            Some((_, was_baseline)) => *was_baseline |= is_baseline,
            None => self.starts.push((start, is_baseline)),
        }
        self
    }

    /// Plays as many games again with a player that is stronger than those so far. The last one's
    /// figures are the result, and only it plays the ladder and the opening map. A name that is
    /// given twice counts once, in its later place.
    pub fn with_stronger(mut self, player: &Contestant) -> Comparison {
        self.players.retain(|known| known.name() != player.name());
        self.players.push(player.clone());
        Comparison { is_standard: false, games: self.games.or(Some(STANDARD_GAMES)), ..self }
    }

    /// Plays as many games again without the pie rule.
    pub fn with_no_pie_run(self) -> Comparison {
        Comparison { no_pie: true, ..self }
    }

    /// Measures depth by four matches, from an eighth of the player's simulations to twice them.
    /// For a player that does not search, `varied` plays them.
    pub fn with_ladder(self) -> Comparison {
        Comparison { has_ladder: true, ..self }
    }

    /// Plays this many games from each first move, without the pie rule.
    pub fn with_opening_map(self, games_each: u64) -> Comparison {
        Comparison { opening_games: games_each, ..self }
    }

    /// First learns each game that has no weights, into the [cache](hexkin_train::Cache) in this folder. The
    /// time for each is by default two seconds a cell.
    pub fn with_learning(self, cache: impl Into<PathBuf>, time: Option<Duration>) -> Comparison {
        Comparison { learning: Some(Learning { cache: cache.into(), time }), ..self }
    }

    /// Plays the games, solves the boards that are quick to solve, and looks for flaws.
    ///
    /// # Errors
    /// If a position is set up or over, a game cannot be learned, a player cannot get ready or breaks
    /// down, or the saved run cannot be resumed or written.
    pub fn run(&self, runner: &Runner<'_>) -> Result<ComparisonResult, LabError> {
        let previewed = Once::new();
        if let Some(first_look) = self.learn(runner)? {
            if runner.control.is_stopped() {
                return Ok(first_look);
            }
            previewed.call_once(|| ());
        }
        let mut plan = self.plan(runner)?;
        self.add_books(&mut plan);
        let base: PlayerSpec =
            self.strongest_searcher().cloned().map_or_else(|| STAND_IN.parse(), Ok)?;
        let named = |[one, other]: [&str; 2]| {
            Ok::<_, LabError>([Contestant::parse(one)?, Contestant::parse(other)?])
        };
        let mut players = Vec::new();
        for series in &plan.series {
            players.push(match series.role {
                Role::Ladder(sims) => [
                    Contestant::built_in(base.with_sims(2 * sims))?,
                    Contestant::built_in(base.with_sims(sims))?,
                ],
                Role::Playouts => named(AGAINST_PLAYOUTS)?,
                Role::Doubling => named(AGAINST_HALF)?,
                _ => [(); 2].map(|()| self.players[series.player].clone()),
            });
        }
        let mut tally = ComparisonTally::new(&plan);
        runner.play(&plan, &players, &mut tally, |tally| {
            if self.players.len() > 1 && !previewed.is_completed() && tally.is_done_with(&plan, 0) {
                previewed.call_once(|| (runner.preview)(&tally.of_player(&plan, 0)));
            }
        })?;
        Ok(tally.result(&plan, runner))
    }

    fn rules(&self) -> impl Iterator<Item = &Rules> {
        self.starts.iter().map(|(start, _)| start.rules())
    }

    /// The strongest player's spec, if it has simulations that the ladder can double.
    fn strongest_searcher(&self) -> Option<&PlayerSpec> {
        self.players.last()?.spec.as_ref().filter(|spec| spec.searcher(0).is_some())
    }

    /// If there is anything to learn, gives a first look and then learns. The look is the result if that is stopped.
    fn learn(&self, runner: &Runner<'_>) -> Result<Option<ComparisonResult>, LabError> {
        let Some((learning, player)) =
            self.learning.as_ref().zip(with_builtin_weights(&self.players))
        else {
            return Ok(None);
        };
        let unlearned = learning::unlearned(self.rules(), player)?;
        // A run that has begun must go on with the weights that it has.
        if unlearned.is_empty()
            || runner.save.as_deref().map(saved_seed).transpose()?.flatten().is_some()
        {
            return Ok(None);
        } else if runner.shard.is_some() {
            return Err(LabError::ShardedLearning(unlearned[0].typed_spec()));
        }
        let mut brief = Comparison::new(
            [],
            &Contestant::parse(STANDARD_PLAYERS[0])?,
            FIRST_LOOK_GAMES,
            self.seed,
        );
        brief.starts = self.starts.clone();
        let quiet = Runner::new().threads(runner.threads).control(runner.control.clone());
        let mut first_look = brief.run(&quiet.progress(&runner.progress))?;
        (runner.preview)(&first_look.by_player[0]);
        for rules in unlearned.iter().take_while(|_| !runner.control.is_stopped()) {
            learning.learn(rules, self.seed, runner)?;
        }
        first_look.differences.clear();
        first_look.unknown.clear();
        first_look.flaws.clear();
        first_look.conclusions = vec![
            "Learning was interrupted, so this is only a first look, and nothing is concluded."
                .to_owned(),
        ];
        Ok(Some(first_look))
    }

    fn plan(&self, runner: &Runner<'_>) -> Result<Plan, LabError> {
        let rules: Vec<Rules> = self.rules().cloned().collect();
        let names = self.players.iter().map(|player| player.name().to_owned()).collect();
        let mut header = Header::new(
            Kind::Compare,
            &rules,
            names,
            self.games.unwrap_or(STANDARD_GAMES),
            self.seed,
        );
        if let Some((start, _)) = self.starts.iter().find(|(start, _)| start.setup().is_some()) {
            let problem =
                "its position is set up, and not reached by moves; put the stones in a rule file"
                    .to_owned();
            return Err(LabError::Start { game: start.rules().typed_spec(), problem });
        } else if self.starts.iter().any(|(start, _)| !start.moves().is_empty()) {
            let moves =
                |start: &Game| start.moves().iter().map(|mv| mv.text(start.board())).collect();
            header.starts = self.starts.iter().map(|(start, _)| moves(start)).collect();
        }
        header.baselines = (0..rules.len()).filter(|&place| self.starts[place].1).collect();
        header.booked =
            (0..self.players.len()).filter(|&place| self.judge_of(place).is_some()).collect();
        header.is_standard = self.is_standard;
        // A shard sees too few of the games to know which answers are open.
        header.follows_up = self.games.is_none() && runner.shard.is_none();
        header.no_pie = self.no_pie;
        header.opening_games = self.opening_games;
        if self.has_ladder {
            let sims = self.strongest_searcher().and_then(PlayerSpec::sims).unwrap_or(LADDER_SIMS);
            let lowest = (sims >> (RUNGS - 1)).max(1);
            header.ladder = (0..RUNGS).map(|rung| lowest << rung).collect();
            header.stand_in = self.strongest_searcher().is_none().then(|| STAND_IN.to_owned());
        }
        let mut everyone = self.players.clone();
        everyone.extend(header.stand_in.as_deref().map(Contestant::parse).transpose()?);
        let mut header = header.for_run(&rules, &everyone, runner.shard)?;
        if let Some(spec) = with_builtin_weights(&self.players) {
            note_games_without_weights(spec, &rules, &mut header)?;
        }
        Plan::new(header, rules)
    }

    /// Who chooses a player's openings, if it searches. Players with the same weights have the same.
    fn judge_of(&self, player: usize) -> Option<PlayerSpec> {
        let own = self.players[player].spec.as_ref()?.judge(1)?;
        let specs = self.players.iter().filter_map(|other| other.spec.as_ref());
        let alike = specs.filter(|spec| spec.judge(1).as_ref() == Some(&own));
        let sims = alike.map(|spec| spec.sims().unwrap_or(LADDER_SIMS)).max()?;
        own.judge((2 * sims).clamp(BOOK_SIMS[0], BOOK_SIMS[1]))
    }

    fn add_books(&self, plan: &mut Plan) {
        let mut books: Vec<((usize, PlayerSpec), Arc<Book>)> = Vec::new();
        for series in plan.series.iter_mut().filter(|series| series.book_until.is_some()) {
            let Some(judge) = self.judge_of(series.player) else { continue };
            let key = (series.subject, judge.clone());
            if books.iter().all(|(known, _)| *known != key) {
                books.push((key.clone(), Arc::new(Book::new(judge))));
            }
            series.book =
                books.iter().find(|(known, _)| *known == key).map(|(_, book)| book.clone());
        }
    }
}

fn with_builtin_weights(players: &[Contestant]) -> Option<&PlayerSpec> {
    players
        .iter()
        .filter_map(|player| player.spec.as_ref())
        .find(|spec| spec.asks_for_builtin_weights())
}

/// Notes what plays the games that have no weights of their own.
fn note_games_without_weights(
    player: &PlayerSpec,
    games: &[Rules],
    header: &mut Header,
) -> Result<(), LabError> {
    for rules in games {
        if !player.has_learned(rules)? {
            let has_network = player.uses_network(rules)?;
            let list =
                if has_network { &mut header.with_family } else { &mut header.with_playouts };
            list.push(rules.spec().to_string());
        }
    }
    Ok(())
}
