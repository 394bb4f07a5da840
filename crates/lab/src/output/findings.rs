//! What a comparison found, in sentences.

use std::collections::BTreeSet;

use hexkin_core::words::listed;

use super::figure::Measure;
use super::sheet::Conclusion;
use crate::comparison::Trend;
use crate::{ComparisonResult, Difference};

/// More than these would make a sentence that nobody reads.
const MAX_NAMED: usize = 8;
const MAX_CLAUSES: usize = 8;

pub(super) fn conclusions(result: &ComparisonResult, trends: &[Trend]) -> Vec<Conclusion> {
    let sentences = |sentence: &dyn Fn(&Measure) -> Option<String>| -> Vec<String> {
        trends.iter().filter_map(|trend| sentence(&trend.measure)).collect()
    };
    let findings = sentences(&|measure| finding(result, &result.differences, measure));
    let allowing = format!("beyond noise, allowing for {} tests", result.tests);
    let heading = match (findings.is_empty(), result.by_player.len() > 1) {
        (true, false) => format!("No difference is {allowing}."),
        (false, false) => format!("With this one player, these differences are {allowing}:"),
        (true, true) => {
            format!("No difference that is {allowing}, survives a change of player.")
        }
        (false, true) => {
            format!("These differences are {allowing}, and survive a change of player:")
        }
    };
    let mut conclusions = vec![Conclusion { heading: Some(heading), items: findings }];
    let doubts = [
        (
            "These depend on the player, or need more games, and are no findings about the games:",
            sentences(&|measure| finding(result, &result.depends_on_player, measure)),
        ),
        (
            "These figures depend on the player, since they still change between the two strongest:",
            sentences(&|measure| unsettled(result, measure)),
        ),
    ];
    for (heading, items) in doubts.into_iter().filter(|(_, items)| !items.is_empty()) {
        conclusions.push(Conclusion { heading: Some(heading.to_owned()), items });
    }
    conclusions
}

fn unsettled(result: &ComparisonResult, measure: &Measure) -> Option<String> {
    let changes = result.unsettled.iter().filter(|change| change.measure == measure.key);
    let games: Vec<&str> = changes.map(|change| change.game.as_str()).collect();
    (!games.is_empty()).then(|| format!("{}: in {}.", measure.label, named(&games)))
}

/// A measure's differences in one sentence. Games that exceed the same others are named together.
fn finding(
    result: &ComparisonResult,
    differences: &[Difference],
    measure: &Measure,
) -> Option<String> {
    let names = || result.results.iter().map(|game| game.game.as_str());
    let of_measure = differences.iter().filter(|found| found.measure == measure.key);
    let pairs: BTreeSet<(&str, &str)> =
        of_measure.map(|found| (found.higher.as_str(), found.lower.as_str())).collect();
    let exceeds =
        |one: &str, other: &str| pairs.contains(&(one, other)) && !pairs.contains(&(other, one));
    let mut groups: Vec<(Vec<&str>, Vec<&str>)> = Vec::new();
    for name in names() {
        let lower: Vec<&str> = names().filter(|other| exceeds(name, other)).collect();
        match groups.iter_mut().find(|(_, known)| *known == lower) {
            Some((higher, _)) => higher.push(name),
            None => groups.push((vec![name], lower)),
        }
    }
    groups.retain(|(_, lower)| !lower.is_empty());
    groups.sort_by_key(|(_, lower)| std::cmp::Reverse(lower.len()));
    let above: Vec<&str> = names().filter(|name| exceeds(name, "50%")).collect();
    let below: Vec<&str> = names().filter(|name| exceeds("50%", name)).collect();
    let uneven =
        [("above", above), ("below", below)].into_iter().filter(|(_, games)| !games.is_empty());
    let uneven = uneven.map(|(side, games)| format!("{side} 50% in {}", named(&games)));
    let ordered = groups
        .iter()
        .map(|(higher, lower)| format!("higher in {} than in {}", named(higher), named(lower)));
    // One player can find the opposite of what another does.
    let reversed =
        pairs.iter().filter(|&&(one, other)| one > other && pairs.contains(&(other, one)));
    let reversed = reversed.map(|&pair| match pair {
        (game, "50%") | ("50%", game) => {
            format!("above 50% in {game} for one player, and below for another")
        }
        (one, other) => format!("higher in {other} for one player, and in {one} for another"),
    });
    let mut clauses: Vec<String> = uneven.chain(ordered).chain(reversed).collect();
    if clauses.len() > MAX_CLAUSES {
        clauses.truncate(MAX_CLAUSES);
        clauses.push("and more, which the JSON lists".to_owned());
    }
    (!clauses.is_empty()).then(|| format!("{}: {}.", measure.label, clauses.join("; ")))
}

fn named(games: &[&str]) -> String {
    match games.split_at_checked(MAX_NAMED) {
        Some((first, rest @ [_, _, ..])) => format!("{} and {} more", first.join(", "), rest.len()),
        _ => listed(games, "and"),
    }
}
