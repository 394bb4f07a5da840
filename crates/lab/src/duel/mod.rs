//! Two players against each other in one game.

mod conduct;
mod pairs;
mod sprt;

use std::collections::BTreeMap;

use hexkin_core::{Colour, Rules, Seat};
use serde::Serialize;

use crate::header::{Header, Kind};
use crate::plan::Plan;
use crate::repeats::{Variety, fingerprint};
use crate::runner::Tally;
use crate::series::{Played, Series, Spent};
use crate::stats::Sample;
use crate::{Contestant, Estimate, FORMAT, LabError, Runner, VERSION};
use conduct::Conduct;
pub use conduct::{Forfeit, TimeUsed};
pub(crate) use pairs::Pairs;
pub use sprt::{Sprt, SprtResult};

/// A plan to compare two players. Each pair of games has one random opening, with the seats
/// exchanged.
#[derive(Clone, Debug)]
#[must_use]
pub struct Match {
    header: Header,
    rules: Rules,
    players: [Contestant; 2],
}

/// What a [`Match`] found. Scores are those of the player given first, a draw counting half.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MatchResult {
    /// The version of this format.
    pub format: u32,
    /// The version of hexkin that worked out the figures.
    pub version: String,
    /// The seed.
    pub seed: u64,
    /// The game's spec.
    pub game: String,
    /// The players, in the order given.
    pub players: [String; 2],
    /// How many games were counted.
    pub games: u64,
    /// How many each player won.
    pub wins: [u64; 2],
    /// How many were drawn.
    pub draws: u64,
    /// How many of those were cut off at the [limit of moves](Rules::move_limit).
    pub cut_off: u64,
    /// The score.
    pub score: Estimate,
    /// The score as a lead in Elo rating. At 0% and 100% it is infinite, which JSON gives as `null`.
    pub elo: Estimate,
    /// The score in the first seat, if it had that seat.
    pub as_first: Option<Estimate>,
    /// The score in the second seat.
    pub as_second: Option<Estimate>,
    /// The score in the games that it ended as blue.
    pub as_blue: Option<Estimate>,
    /// The score in the games that it ended as red.
    pub as_red: Option<Estimate>,
    /// How many games each player forfeited.
    pub forfeits: [u64; 2],
    /// The first twenty forfeits, with their reasons.
    pub forfeited: Vec<Forfeit>,
    /// The time that each player used.
    #[serde(skip)]
    pub time_used: [TimeUsed; 2],
    /// The same where it is a part of the result: not between players whose results a seed repeats.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time: Option<[TimeUsed; 2]>,
    /// The sequential test, if there was one.
    pub sprt: Option<SprtResult>,
    /// Why the figures should not be trusted, in sentences.
    pub warnings: Vec<String>,
    /// The command that repeats the run.
    pub command: String,
}

impl Match {
    /// `games` games between two players.
    pub fn new(rules: Rules, players: [Contestant; 2], games: u64, seed: u64) -> Match {
        let names = players.iter().map(|player| player.name().to_owned()).collect();
        Match {
            header: Header::new(Kind::Match, std::slice::from_ref(&rules), names, games, seed),
            rules,
            players,
        }
    }

    /// Stops early, at the first pair of games after which the test has an answer.
    pub fn with_sprt(mut self, test: Sprt) -> Match {
        self.header.sprt = Some(test);
        self
    }

    /// Plays the games.
    ///
    /// # Errors
    /// If a player cannot get ready or breaks down in a way that is no forfeit, the saved run
    /// cannot be resumed or written, or a sequential test is given a shard.
    pub fn run(&self, runner: &Runner<'_>) -> Result<MatchResult, LabError> {
        if self.header.sprt.is_some() && runner.shard.is_some() {
            return Err(LabError::ShardedTest);
        }
        let rules = vec![self.rules.clone()];
        let header = self.header.for_run(&rules, &self.players, runner.shard)?;
        let plan = Plan::new(header, rules)?;
        let mut tally = MatchTally::new(&plan);
        runner.play(&plan, std::slice::from_ref(&self.players), &mut tally, |_| ())?;
        Ok(tally.result(&plan))
    }
}

/// How one game went for the player given first.
pub(crate) struct GameOutcome {
    seat: Seat,
    colour: Colour,
    half_points: u64,
    is_cut_off: bool,
    fingerprint: Option<u64>,
    spent: Option<[Spent; 2]>,
    reason: Option<String>,
}

#[derive(Default)]
pub(crate) struct MatchTally {
    sprt: Option<Sprt>,
    /// Under a sequential test, the games that ended before an earlier one did.
    early: BTreeMap<u64, GameOutcome>,
    pairs: Pairs,
    by_half_points: [u64; 3],
    cut_off: u64,
    by_seat: [Sample; 2],
    by_colour: [Sample; 2],
    /// The colour in each game whose partner has not ended yet, by its pair.
    waiting_colours: BTreeMap<u64, Colour>,
    /// After one swap, both games of a pair count for one colour. This is how often they did.
    whole_pairs_by_colour: [u64; 2],
    conduct: Conduct,
}

impl MatchTally {
    pub(crate) fn new(plan: &Plan) -> MatchTally {
        MatchTally { sprt: plan.header.sprt, ..MatchTally::default() }
    }

    fn sprt_result(&self) -> Option<SprtResult> {
        self.sprt.map(|test| test.judge(&self.pairs.whole))
    }

    fn count(&mut self, index: u64, outcome: &GameOutcome) {
        self.conduct.add(index, outcome);
        self.pairs.add(index, outcome.half_points, outcome.fingerprint);
        self.by_half_points[outcome.half_points as usize] += 1;
        self.cut_off += u64::from(outcome.is_cut_off);
        self.by_seat[outcome.seat.index()].add(outcome.half_points);
        self.by_colour[outcome.colour.index()].add(outcome.half_points);
        match self.waiting_colours.remove(&(index / 2)) {
            Some(colour) => {
                self.whole_pairs_by_colour[colour.index()] += u64::from(colour == outcome.colour);
            }
            None => drop(self.waiting_colours.insert(index / 2, outcome.colour)),
        }
    }

    pub(crate) fn result(&self, plan: &Plan) -> MatchResult {
        let (header, [losses, draws, wins]) = (&plan.header, self.by_half_points);
        // The openings are drawn at random, so some repeats are by chance and no habit of a player.
        let allows_for_repeats = self.pairs.repeated_pairs.variety().is_too_low();
        let by_colour =
            [0, 1].map(|c| self.by_colour[c].with_both_of(self.whole_pairs_by_colour[c]));
        let mut repeat_rate = 0.0;
        if allows_for_repeats {
            repeat_rate = self.pairs.repeated_games.rate().max(self.pairs.repeated_pairs.rate());
        }
        let part =
            |sample: Sample| (sample.count > 0).then(|| sample.repeating(repeat_rate).share_of(2));
        let ([as_first, as_second], [as_blue, as_red]) =
            (self.by_seat.map(part), by_colour.map(part));
        let score = Pairs::score(&[&self.pairs], allows_for_repeats);
        let time_used = self.conduct.spent.map(TimeUsed::from);
        let games = wins + draws + losses;
        let of_missing_games = if self.is_decided() {
            None
        } else if header.had_other_test {
            Some(format!(
                "An earlier hexkin ran this match with a less exact sequential test. By today's \
                 test, its {games} games give no answer. To get one, play the match again."
            ))
        } else {
            plan.warning_of_part(games, &[])
        };
        let warnings = [of_missing_games, header.warning_of_engine(), self.warning_of_repeats()];
        MatchResult {
            format: FORMAT,
            version: VERSION.to_owned(),
            seed: header.seed,
            game: header.specs[0].clone(),
            players: [0, 1].map(|player| header.players[player].clone()),
            games,
            wins: [wins, losses],
            draws,
            cut_off: self.cut_off,
            score,
            elo: score.elo(),
            as_first,
            as_second,
            as_blue,
            as_red,
            forfeits: self.conduct.forfeits,
            forfeited: self.conduct.forfeited.values().cloned().collect(),
            time_used,
            time: header.is_timed().then_some(time_used),
            sprt: self.sprt_result(),
            warnings: warnings.into_iter().flatten().collect(),
            command: header.command(),
        }
    }

    fn warning_of_repeats(&self) -> Option<String> {
        let variety @ Variety { distinct, total } = self.pairs.repeated_pairs.variety();
        variety.is_too_low().then(|| {
            format!(
                "The {total} pairs of games hold only {distinct} distinct, so the result rests on \
                 those few. A larger board has more openings."
            )
        })
    }
}

impl Tally for MatchTally {
    type Summary = GameOutcome;

    fn summarise(series: &Series, index: u64, played: Played) -> GameOutcome {
        let seat = series.seat_of_first_player(index);
        GameOutcome {
            seat,
            colour: played.game.colour_of(seat),
            half_points: played.half_points(seat),
            is_cut_off: played.game.is_cut_off(),
            fingerprint: fingerprint(index, played.game.moves()),
            spent: played.spent,
            reason: played.reason,
        }
    }

    fn add(&mut self, _: usize, index: u64, outcome: GameOutcome) {
        if self.sprt.is_none() {
            return self.count(index, &outcome);
        }
        // Short games end first, so counting them as they come would bias the test.
        self.early.insert(index, outcome);
        while !self.is_decided()
            && let Some((next, outcome)) = self.early.remove_entry(&self.pairs.games.count)
        {
            self.count(next, &outcome);
        }
    }

    fn is_decided(&self) -> bool {
        self.sprt_result().is_some_and(|result| result.accepted.is_some())
    }
}
