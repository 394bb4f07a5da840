//! A result as people read it: a few words, a table, and what to conclude.

use hexkin_core::words::listed;

use super::{archives, strength};
use crate::comparison::{Trend, names, trends};
use crate::figure::{Figure, Measure, Test, Unit};
use crate::measures::measures;
use crate::{
    ArchiveResult, ArchivedGames, ComparisonResult, Estimate, Flaw, Forfeit, GameResult,
    MatchResult, SprtResult,
};

/// These words end the first paragraph of a text or Markdown report, before the version.
pub(super) const SIGNATURE: &str = "By hexkin";

const BRACKETS: &str = "Brackets hold 95% intervals.";

#[derive(Default)]
pub(super) struct Sheet {
    pub(super) title: String,
    pub(super) version: String,
    pub(super) method: String,
    pub(super) warnings: Vec<String>,
    pub(super) columns: Vec<String>,
    /// The figures behind each column, unless it is a match's.
    pub(super) games: Vec<GameResult>,
    pub(super) measures: Vec<Measure>,
    /// Where there are several players: their names, and the measures as each saw them.
    pub(super) players: Vec<String>,
    pub(super) trends: Vec<Trend>,
    /// In a comparison: what comes before all figures, its games' names in sentences, and their flaws.
    pub(super) lead: Vec<Conclusion>,
    pub(super) names: Vec<String>,
    pub(super) flaws: Vec<Flaw>,
    pub(super) conclusions: Vec<Conclusion>,
    pub(super) command: Option<String>,
}

/// A sentence, a list, or both.
pub(super) struct Conclusion {
    pub(super) heading: Option<String>,
    pub(super) items: Vec<String>,
}

impl Sheet {
    /// A column for each game, and then for each of the archives.
    fn of_games(own: &[GameResult], archives: &[ArchivedGames]) -> Sheet {
        let suffix = if own.is_empty() { "" } else { " archive" };
        let mut games = own.to_vec();
        games.extend(archives.iter().map(|games| archives::column(games, suffix)));
        let mut measures = measures(&games);
        measures.extend(archives::rows(own.len(), archives));
        let columns = games.iter().map(|game| game.game.clone()).collect();
        Sheet { columns, games, measures, ..Sheet::default() }
    }

    pub(super) fn of_archive(result: &ArchiveResult) -> Sheet {
        let games: u64 = result.results.iter().map(|games| games.figures.games).sum();
        Sheet {
            title: "An archive of games".to_owned(),
            version: result.version.clone(),
            method: format!("Finished games: {games}. {} {BRACKETS}", archives::NOTE),
            warnings: result.warnings.clone(),
            ..Sheet::of_games(&[], &result.results)
        }
    }

    pub(super) fn of_comparison(result: &ComparisonResult) -> Sheet {
        let trends = trends(&result.by_player);
        let names = names(&result.results);
        let lead =
            [("Conclusions", &result.conclusions), ("Still unknown", &result.unknown)].into_iter();
        let lead = lead.filter(|(_, items)| !items.is_empty());
        let mut sheet = Sheet {
            title: listed(&names, "and"),
            names,
            flaws: result.flaws.clone(),
            version: result.version.clone(),
            method: format!("Both seats: {}.", result.player),
            warnings: result.warnings.clone(),
            lead: lead
                .map(|(heading, items)| Conclusion {
                    heading: Some(heading.to_owned()),
                    items: items.clone(),
                })
                .collect(),
            command: Some(result.command.clone()),
            ..Sheet::of_games(&result.results, &result.archive)
        };
        let players: Vec<String> = result.by_player.iter().map(|of| of.player.clone()).collect();
        if let [weaker @ .., _] = &players[..]
            && !weaker.is_empty()
        {
            sheet.method += &format!(" To test the findings: {}.", listed(weaker, "and"));
            for trend in trends.iter().filter(|trend| strength::is_telling(trend)) {
                sheet.measures.push(strength::row(trend, sheet.columns.len()));
            }
            (sheet.players, sheet.trends) = (players, trends);
        }
        if !result.archive.is_empty() {
            sheet.method += &format!(" {}", archives::NOTE);
        }
        sheet.method += &format!(" Seed {}. {BRACKETS}", result.seed);
        sheet
    }

    pub(super) fn of_match(result: &MatchResult) -> Sheet {
        let MatchResult { players: [one, other], game, seed, .. } = result;
        let row = |key: &str, label: &str, unit: Unit, figure: Figure| Measure {
            section: "Result",
            key: key.into(),
            label: label.into(),
            unit,
            test: if unit == Unit::Share { Test::PairsAndEven } else { Test::None },
            figures: vec![figure],
        };
        let count =
            |key: &str, count: u64| row(key, key, Unit::Number, Figure::Exact(count as f64));
        let score = |key: &str, score: Option<Estimate>| {
            row(key, &key.replace('_', " "), Unit::Share, score.into())
        };
        let mut findings = forfeits(result);
        if result.cut_off > 0 {
            findings
                .push(format!("{} of the draws were cut off at the move limit.", result.cut_off));
        }
        if let Some(times) = result.time {
            for (player, time) in result.players.iter().zip(times) {
                findings.push(format!("{player} used {time}."));
            }
        }
        Sheet {
            title: format!("{one} against {other}"),
            version: result.version.clone(),
            warnings: result.warnings.clone(),
            method: format!("{one} against {other} at {game}. Seed {seed}. {BRACKETS}"),
            columns: vec![one.clone()],
            measures: vec![
                count("games", result.games),
                count("wins", result.wins[0]),
                count("losses", result.wins[1]),
                count("draws", result.draws),
                score("score", Some(result.score)),
                row("elo", "Elo", Unit::Elo, Figure::Sampled(result.elo)),
                score("as_first", result.as_first),
                score("as_second", result.as_second),
                score("as_blue", result.as_blue),
                score("as_red", result.as_red),
            ],
            conclusions: vec![Conclusion {
                heading: result.sprt.map(|sprt| sprt_conclusion(one, sprt)),
                items: findings,
            }],
            command: Some(result.command.clone()),
            ..Sheet::default()
        }
    }

    /// The first paragraph, which says which hexkin this is. Where there is a lead, the method comes later.
    pub(super) fn preamble(&self) -> String {
        let text = if self.lead.is_empty() {
            self.method.clone()
        } else {
            format!("A comparison of {}.", self.title)
        };
        format!("{text} {SIGNATURE} {}.", self.version)
    }

    /// The method, unless the preamble has it.
    pub(super) fn late_method(&self) -> Option<&str> {
        (!self.lead.is_empty()).then_some(&self.method)
    }

    pub(super) fn sections(&self) -> impl Iterator<Item = (&'static str, &[Measure])> {
        sections(&self.measures)
    }
}

fn forfeits(result: &MatchResult) -> Vec<String> {
    let unlisted = result.forfeits.iter().sum::<u64>() - result.forfeited.len() as u64;
    let listed = result.forfeited.iter().map(|Forfeit { game, player, reason }| {
        format!("{} forfeited game {game}: {reason}.", result.players[*player])
    });
    let mut lines: Vec<String> = listed.collect();
    if unlisted > 0 {
        lines.push(format!("{unlisted} more games were forfeited."));
    }
    lines
}

fn sprt_conclusion(player: &str, SprtResult { test, llr, bound, accepted }: SprtResult) -> String {
    let evidence = format!("(log-likelihood ratio {llr:.2}, bounds ±{bound:.2})");
    match accepted {
        None => format!("The sequential test has no answer yet {evidence}."),
        Some(lead) => format!(
            "Sequential test: {player} is nearer {lead:+} Elo than {:+} {evidence}. The intervals above do not allow for stopping early. To measure the lead, play a fixed number of games.",
            if lead == test.elo1 { test.elo0 } else { test.elo1 }
        ),
    }
}

/// The measures under each heading.
pub(super) fn sections(measures: &[Measure]) -> impl Iterator<Item = (&'static str, &[Measure])> {
    measures.chunk_by(|a, b| a.section == b.section).map(|rows| (rows[0].section, rows))
}
