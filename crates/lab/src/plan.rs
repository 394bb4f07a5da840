//! The series of games that a run consists of.

use std::ops::Range;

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
        for player in 0..=header.strongest() {
            for (subject, rules) in rules.iter().enumerate() {
                for (rules, role, games) in roles(&header, rules, player) {
                    series.push(Series::new(&header, subject, player, rules, role, games));
                }
            }
        }
        Plan { header, rules, series }
    }

    pub(crate) fn game_count(&self) -> u64 {
        self.series.iter().map(|series| series.games).sum()
    }

    /// The warning for a result that has only so many of the games, if those are not all.
    pub(crate) fn warning_of_part(&self, games: u64) -> Option<String> {
        let total = self.game_count();
        (games < total)
            .then(|| format!("This is only a part of the run: {games} of its {total} games."))
    }

    /// Every game as its series and index. The first player's come first, for an early table.
    pub(crate) fn games(&self) -> impl Iterator<Item = (usize, u64)> + Send {
        let early = self.series.partition_point(|series| series.player == 0);
        self.games_of(0..early).chain(self.games_of(early..self.series.len()))
    }

    /// These series advance together, so that the time left is predictable and the result of a part
    /// is even.
    fn games_of(&self, places: Range<usize>) -> impl Iterator<Item = (usize, u64)> + Send {
        let rounds =
            self.series[places.clone()].iter().map(|series| series.games).max().unwrap_or(0);
        (0..rounds).flat_map(move |round| {
            places.clone().flat_map(move |place| {
                let games = u128::from(self.series[place].games);
                let due = |round: u64| (u128::from(round) * games).div_ceil(rounds.into()) as u64;
                (due(round)..due(round + 1)).map(move |index| (place, index))
            })
        })
    }
}

/// The series of one player at one game: their rules, roles and numbers of games.
fn roles(header: &Header, rules: &Rules, player: usize) -> Vec<(Rules, Role, u64)> {
    let main = if header.run == Kind::Match { Role::Match } else { Role::Main };
    let mut roles = vec![(rules.clone(), main, header.games)];
    let open = rules.without_pie_rule();
    if header.no_pie && rules.spec().pie_rule() {
        roles.push((open.clone(), Role::NoPie, header.games));
    }
    if player == header.strongest() {
        for &sims in &header.ladder {
            roles.push((rules.clone(), Role::Ladder(sims), header.games));
        }
        if header.opening_games > 0 {
            for cells in openings(rules) {
                roles.push((open.clone(), Role::Opening(cells), header.opening_games));
            }
        }
    }
    roles
}

/// The cells that a game can begin with, in sets that symmetries make equal.
pub(crate) fn openings(rules: &Rules) -> Vec<Vec<Cell>> {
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
