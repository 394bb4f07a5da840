//! From the series of a comparison to its result.

use hexkin_core::{Board, Rules};

use super::details::Details;
use super::differences::{Findings, find};
use super::solved::solve_all;
use super::summary::Summary;
use super::warnings;
use crate::duel::Pairs;
use crate::plan::Plan;
use crate::repeats::{Variety, fingerprint};
use crate::runner::Tally;
use crate::series::{Played, Role, Series};
use crate::{
    ComparisonResult, Depth, FORMAT, GameResult, Opening, PlayerResults, Rung, Runner, VERSION,
};

/// One tally for each series.
pub(crate) struct ComparisonTally(Vec<SeriesTally>);

struct SeriesTally {
    /// Of the player given first, which outside the ladder has the first seat.
    score: Pairs,
    /// Only a game's main series has them.
    details: Option<Box<Details>>,
}

/// The series of one player at one game, the main one first.
type Parts<'a> = [(&'a Role, &'a SeriesTally)];

impl Tally for ComparisonTally {
    /// The half points, the fingerprint and the details.
    type Summary = (u64, Option<u64>, Option<Summary>);

    fn summarise(series: &Series, index: u64, played: Played) -> Self::Summary {
        (
            played.half_points(series.seat_of_first_player(index)),
            fingerprint(index, &played.game),
            (series.role == Role::Main).then(|| Summary::of(index, played)),
        )
    }

    fn add(&mut self, series: usize, index: u64, summary: Self::Summary) {
        let (tally, (half_points, fingerprint, summary)) = (&mut self.0[series], summary);
        tally.score.add(index, half_points, fingerprint);
        if let (Some(details), Some(summary)) = (&mut tally.details, summary) {
            details.add(summary);
        }
    }
}

impl ComparisonTally {
    pub(crate) fn new(plan: &Plan) -> ComparisonTally {
        let tally = |series: &Series| SeriesTally {
            score: Pairs::default(),
            details: (series.role == Role::Main).then(|| Box::new(Details::new(&series.rules))),
        };
        ComparisonTally(plan.series.iter().map(tally).collect())
    }

    /// Whether a player has played all its games.
    pub(crate) fn is_done_with(&self, plan: &Plan, player: usize) -> bool {
        let mut own = plan.series.iter().zip(&self.0).filter(|(series, _)| series.player == player);
        own.all(|(series, tally)| tally.score.games.count == series.games)
    }

    pub(crate) fn of_player(&self, plan: &Plan, player: usize) -> PlayerResults {
        let of_subject = |(subject, rules): (usize, &Rules)| {
            let all = plan.series.iter().zip(&self.0);
            let own =
                all.filter(|(series, _)| (series.player, series.subject) == (player, subject));
            let parts: Vec<(&Role, &SeriesTally)> =
                own.map(|(series, tally)| (&series.role, tally)).collect();
            game_result(plan, rules, &parts)
        };
        let results = plan.rules.iter().enumerate().filter_map(of_subject).collect();
        PlayerResults { player: plan.header.players[player].clone(), results }
    }

    /// The whole result, for which the games are also solved, on the runner's threads.
    pub(crate) fn result(&self, plan: &Plan, runner: &Runner<'_>) -> ComparisonResult {
        let header = &plan.header;
        let solved = solve_all(&plan.rules, runner.threads, &runner.control);
        let mut by_player: Vec<PlayerResults> =
            (0..header.players.len()).map(|player| self.of_player(plan, player)).collect();
        for PlayerResults { results, .. } in &mut by_player {
            results.iter_mut().zip(&solved).for_each(|(result, &solved)| result.solved = solved);
        }
        let Findings { tests, differences, depends_on_player, unsettled } = find(&by_player);
        let PlayerResults { player, results } = by_player[by_player.len() - 1].clone();
        let part = plan.warning_of_part(self.0.iter().map(|tally| tally.score.games.count).sum());
        let of_run = part.into_iter().chain(header.warning_of_engine());
        ComparisonResult {
            format: FORMAT,
            version: VERSION.to_owned(),
            seed: header.seed,
            player,
            results,
            warnings: of_run.chain(warnings::all(header, &by_player)).collect(),
            by_player,
            tests,
            differences,
            depends_on_player,
            unsettled,
            archive: Vec::new(),
            command: header.command(),
        }
    }
}

fn game_result(plan: &Plan, rules: &Rules, parts: &Parts<'_>) -> Option<GameResult> {
    let main = parts.first()?.1;
    let mut result = main.details.as_ref()?.result(rules, true);
    if plan.header.no_pie {
        // A game that has no pie rule anyway is its own second run.
        let no_pie =
            parts.iter().find(|(role, _)| **role == Role::NoPie).map_or(main, |(_, tally)| tally);
        result.first_score_without_pie = Some(no_pie.score.unpaired_score());
        result.varieties.no_pie = no_pie.score.repeated_games.variety();
    }
    (result.depth, result.varieties.ladder) = depth(parts);
    result.openings = openings(rules.board(), parts);
    Some(result)
}

/// The ladder's result, and how many of its pairs differ.
fn depth(parts: &Parts<'_>) -> (Option<Depth>, Variety) {
    let (mut rungs, mut matches, mut variety) = (Vec::new(), Vec::new(), Variety::default());
    for (role, SeriesTally { score: pairs, .. }) in parts {
        if let Role::Ladder(sims) = **role {
            let score = Pairs::score(&[pairs], true);
            rungs.push(Rung { sims, games: pairs.games.count, score, elo: score.elo() });
            matches.push(pairs);
            variety = variety.with(pairs.repeated_pairs.variety());
        }
    }
    let elo_per_doubling = Pairs::score(&matches, true).elo();
    ((!rungs.is_empty()).then_some(Depth { elo_per_doubling, rungs }), variety)
}

fn openings(board: &Board, parts: &Parts<'_>) -> Vec<Opening> {
    let opening = |(role, tally): &(&Role, &SeriesTally)| {
        let Role::Opening(cells) = role else { return None };
        let cells = cells.iter().map(|&cell| board.name(cell).to_owned()).collect();
        Some(Opening {
            cells,
            games: tally.score.games.count,
            score: tally.score.unpaired_score(),
            fairest: false,
        })
    };
    let mut openings: Vec<Opening> = parts.iter().filter_map(opening).collect();
    Opening::mark_fairest(&mut openings, 1);
    openings
}
