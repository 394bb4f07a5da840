//! Which differences are statistically significant, and which of those survive a change of player.

use serde::Serialize;

use super::pairs::{Pair, meant, unfit};
use super::trend::Trend;
use crate::figure::{Measure, Test};
use crate::plan::Plan;
use crate::stats::{SIGNIFICANCE, holm};
use crate::{Estimate, PlayerResults};

const EVEN: Estimate = Estimate { value: 0.5, low: 0.5, high: 0.5 };
/// A run that may be followed up looks at its games twice, so each look takes less risk (Pocock, 1977).
const RISK_OF_EACH_LOOK: f64 = 0.0294;
/// A difference with a greater p-value is not worth more games.
const PROMISING: f64 = 0.1;

/// A difference that is significant at 5%, after Holm's correction for the number of tests.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// The measure, by its name in CSV.
    pub measure: String,
    /// The game in which it is higher, or `50%`.
    pub higher: String,
    /// The game in which it is lower, or `50%`.
    pub lower: String,
    /// By how much it is higher for the strongest player. Shares run from 0 to 1.
    pub size: Estimate,
}

/// A figure that differs significantly between the two strongest players.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Unsettled {
    /// The measure, by its name in CSV.
    pub measure: String,
    /// The game.
    pub game: String,
}

/// What has become of a claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Standing {
    Finding,
    /// It is significant for some player, and does not survive.
    DependsOnPlayer,
    /// More games may make it a finding.
    Open,
    Unseen,
}

/// That a measure differs between a game and its rival, or from a half if it has none.
#[derive(Clone, Copy)]
pub(super) struct Claim<'a> {
    by_player: &'a [PlayerResults],
    trend: &'a Trend,
    pub(super) game: usize,
    pub(super) rival: Option<usize>,
    pub(super) standing: Standing,
}

/// Tests the pairs of games that were meant in each main measure, and each score against a half.
pub(super) fn test<'a>(
    plan: &Plan,
    by_player: &'a [PlayerResults],
    trends: &'a [Trend],
) -> (Vec<Pair>, Vec<Claim<'a>>) {
    let (header, strongest) = (&plan.header, by_player.len() - 1);
    let results = &by_player[strongest].results;
    let pairs = meant(plan, results);
    let mut claims = Vec::new();
    for trend in trends.iter().filter(|trend| trend.measure.test != Test::None) {
        let claim = |game: usize, rival: Option<usize>| Claim {
            by_player,
            trend,
            game,
            rival,
            standing: Standing::Unseen,
        };
        let fit = (0..results.len()).filter(|&game| unfit(header, &results[game]).is_none());
        claims.extend(
            fit.filter(|_| trend.measure.test == Test::PairsAndEven).map(|game| claim(game, None)),
        );
        claims.extend(
            pairs
                .iter()
                .filter(|pair| pair.bar.is_none())
                .map(|pair| claim(pair.game, Some(pair.rival))),
        );
    }
    claims.retain(Claim::is_about_the_games);

    let scale = if header.follows_up { SIGNIFICANCE / RISK_OF_EACH_LOOK } else { 1.0 };
    for player in 0..=strongest {
        let p_values: Vec<f64> = claims.iter().map(|claim| scale * claim.p_value(player)).collect();
        for (claim, _) in claims.iter_mut().zip(holm(&p_values)).filter(|(_, passes)| *passes) {
            let survives =
                player == strongest && (strongest == 0 || claim.survives() && !claim.is_refuted());
            claim.standing = if survives { Standing::Finding } else { Standing::DependsOnPlayer };
        }
    }
    // Players with one network share its habits, so the whole risk is taken once more with each other network.
    // The direction is known by now, which halves the p-value.
    for player in (0..strongest)
        .filter(|&player| network(&header.players[player]) != network(&header.players[strongest]))
    {
        let found: Vec<&mut Claim<'_>> = claims
            .iter_mut()
            .filter(|claim| claim.standing == Standing::Finding && !claim.is_of_depth())
            .collect();
        let p_value = |claim: &&mut Claim<'_>| {
            if claim.agrees(player) { scale * claim.p_value(player) / 2.0 } else { 1.0 }
        };
        let passes = holm(&found.iter().map(p_value).collect::<Vec<f64>>());
        for (claim, _) in found.into_iter().zip(passes).filter(|(_, passes)| !passes) {
            claim.standing = Standing::DependsOnPlayer;
        }
    }
    for claim in claims.iter_mut().filter(|claim| claim.standing == Standing::Unseen) {
        if claim.p_value(strongest) <= PROMISING {
            claim.standing = Standing::Open;
        }
    }
    (pairs, claims)
}

/// The weights that a player's name asks for.
fn network(player: &str) -> &str {
    player.split([':', ',']).find_map(|part| part.strip_prefix("weights=")).unwrap_or("builtin")
}

pub(super) fn unsettled(by_player: &[PlayerResults], trends: &[Trend]) -> Vec<Unsettled> {
    let (mut p_values, mut changes) = (Vec::new(), Vec::new());
    for trend in trends {
        let measure = &trend.measure.key;
        for game in (0..trend.by_game.len()).filter(|&game| !repeats(by_player, game, measure)) {
            if let Some(p_value) = trend.last_change(game) {
                p_values.push(p_value);
                let game = by_player[0].results[game].game.clone();
                changes.push(Unsettled { measure: measure.clone(), game });
            }
        }
    }
    let judged = changes.into_iter().zip(holm(&p_values));
    judged.filter(|(_, is_significant)| *is_significant).map(|(change, _)| change).collect()
}

/// Whether any player repeats itself too much for a finding about this game and measure.
fn repeats(by_player: &[PlayerResults], game: usize, measure: &str) -> bool {
    by_player.iter().any(|player| player.results[game].repeats_too_much(measure))
}

impl Claim<'_> {
    pub(super) fn measure(&self) -> &Measure {
        &self.trend.measure
    }

    fn strongest(&self) -> usize {
        self.by_player.len() - 1
    }

    pub(super) fn games(&self) -> impl Iterator<Item = usize> + use<> {
        [self.game].into_iter().chain(self.rival)
    }

    fn figures_of(&self, player: usize) -> Option<[Estimate; 2]> {
        let figure = |game: usize| self.trend.by_game[game][player];
        Some([figure(self.game)?, self.rival.map_or(Some(EVEN), figure)?])
    }

    /// The strongest player's figures: the game's, and its rival's.
    pub(super) fn figures(&self) -> [Estimate; 2] {
        self.figures_of(self.strongest()).unwrap_or([EVEN; 2])
    }

    fn p_value(&self, player: usize) -> f64 {
        self.figures_of(player).map_or(1.0, |[own, rivals]| own.p_value(rivals))
    }

    fn is_higher(&self) -> bool {
        let [own, rivals] = self.figures();
        own.value > rivals.value
    }

    fn agrees(&self, player: usize) -> bool {
        self.figures_of(player)
            .is_some_and(|[own, rivals]| (own.value > rivals.value) == self.is_higher())
    }

    /// Whether every player's games point the same way.
    pub(super) fn is_unanimous(&self) -> bool {
        (0..self.strongest()).all(|player| self.agrees(player))
    }

    /// Only the strongest plays the ladder, which is itself a range of strengths.
    fn is_of_depth(&self) -> bool {
        self.measure().key == "elo_per_doubling"
    }

    /// Whether there are figures to test, and they tell of more than the player's own choices.
    fn is_about_the_games(&self) -> bool {
        let key = &self.measure().key;
        let Some(figures) = self.figures_of(self.strongest()) else { return false };
        let is_only_way = key.starts_with("by:")
            && self
                .games()
                .all(|game| self.by_player[self.strongest()].results[game].win_rates.len() < 2);
        // Under the pie rule, the scores follow from which openings were put in the book.
        let is_of_book = ["first_score", "blue_score"].contains(&key.as_str())
            && self
                .games()
                .any(|game| !self.by_player[self.strongest()].results[game].spread.is_empty());
        let is_empty = figures.iter().any(|figure| figure.value.is_nan());
        !(is_only_way
            || is_of_book
            || is_empty
            || self.games().any(|game| repeats(self.by_player, game, key)))
    }

    /// Whether it holds for every player, or for the two strongest with figures that have settled.
    fn survives(&self) -> bool {
        let has_settled = |game: usize| self.trend.last_change(game) > Some(SIGNIFICANCE);
        let weakest_needed = if self.games().all(has_settled) { self.strongest() - 1 } else { 0 };
        let holds = |player: usize| self.agrees(player) && self.p_value(player) <= SIGNIFICANCE;
        self.is_of_depth() || (weakest_needed..self.strongest()).all(holds)
    }

    /// Whether it fails once proved values take the place of the strongest player's.
    pub(super) fn is_refuted(&self) -> bool {
        let proved =
            |game: usize| self.by_player[0].results[game].solved?.score(&self.measure().key);
        let [own, rivals] = self.figures();
        let gap = proved(self.game).unwrap_or(own.value)
            - self.rival.and_then(proved).unwrap_or(rivals.value);
        gap == 0.0 || (gap > 0.0) != self.is_higher()
    }

    pub(super) fn difference(&self) -> Difference {
        let name = |game: usize| self.by_player[0].results[game].game.clone();
        let mut names = [name(self.game), self.rival.map_or_else(|| "50%".to_owned(), name)];
        let mut figures = self.figures();
        if !self.is_higher() {
            names.reverse();
            figures.reverse();
        }
        let [higher, lower] = names;
        Difference {
            measure: self.measure().key.clone(),
            higher,
            lower,
            size: figures[0].minus(figures[1]),
        }
    }
}
