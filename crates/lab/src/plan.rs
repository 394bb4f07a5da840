//! The series of games that a run consists of.

use hexkin_core::{Cell, Position, Rules};

use crate::header::{Header, Kind};
use crate::series::{Role, Series};

/// A header, and the series that follow from it.
pub(crate) struct Plan {
    pub(crate) header: Header,
    pub(crate) rules: Vec<Rules>,
    pub(crate) series: Vec<Series>,
}

impl Plan {
    pub(crate) fn new(header: Header, rules: Vec<Rules>) -> Plan {
        let mut series = Vec::new();
        for (subject, rules) in rules.iter().enumerate() {
            let mut add = |rules: &Rules, role: Role, games: u64| {
                series.push(Series::new(&header, subject, rules.clone(), role, games));
            };
            add(
                rules,
                if header.run == Kind::Match { Role::Match } else { Role::Main },
                header.games,
            );
            if header.no_pie && rules.spec().pie_rule() {
                add(&rules.without_pie_rule(), Role::NoPie, header.games);
            }
            header.ladder.iter().for_each(|&sims| add(rules, Role::Ladder(sims), header.games));
            if header.opening_games > 0 {
                let open = rules.without_pie_rule();
                openings(rules)
                    .into_iter()
                    .for_each(|cells| add(&open, Role::Opening(cells), header.opening_games));
            }
        }
        Plan { header, rules, series }
    }

    /// Every game as its series and index. The series advance together, so that the time left is
    /// predictable and the result of a part is even.
    pub(crate) fn games(&self) -> impl Iterator<Item = (usize, u64)> + Send {
        let rounds = self.series.iter().map(|series| series.games).max().unwrap_or(0);
        (0..rounds).flat_map(move |round| {
            self.series.iter().enumerate().flat_map(move |(place, series)| {
                let due = |round: u64| {
                    (u128::from(round) * u128::from(series.games)).div_ceil(u128::from(rounds))
                        as u64
                };
                (due(round)..due(round + 1)).map(move |index| (place, index))
            })
        })
    }
}

/// The cells that a game can begin with, in sets that symmetries make equal.
fn openings(rules: &Rules) -> Vec<Vec<Cell>> {
    let symmetries = rules.symmetries();
    let start = Position::new(rules);
    let sets = start.steps().filter_map(|(cell, _)| {
        let mut images: Vec<Cell> =
            symmetries.iter().map(|symmetry| symmetry.image(cell)).collect();
        images.sort_unstable();
        images.dedup();
        (images[0] == cell).then_some(images)
    });
    sets.collect()
}
