//! The series of games that a run consists of.

use std::ops::Range;

use hexkin_core::{Game, Rules};

use crate::LabError;
use crate::book::openings;
use crate::header::{Header, Kind};
use crate::series::{Role, Series};

/// A header, and the series that follow from it.
pub(crate) struct Plan {
    pub(crate) header: Header,
    pub(crate) rules: Vec<Rules>,
    /// For each of those, the position that its games begin from.
    pub(crate) starts: Vec<Game>,
    pub(crate) series: Vec<Series>,
}

impl Plan {
    pub(crate) fn new(header: Header, rules: Vec<Rules>) -> Result<Plan, LabError> {
        let start = |(subject, rules): (usize, &Rules)| {
            let failed = |problem: String| LabError::Start { game: header.name(subject), problem };
            let mut game = Game::new(rules);
            game.play_all(header.start(subject)).map_err(|error| failed(error.to_string()))?;
            if game.is_over() { Err(failed("that game is over".to_owned())) } else { Ok(game) }
        };
        let starts: Vec<Game> = rules.iter().enumerate().map(start).collect::<Result<_, _>>()?;
        let mut series = Vec::new();
        for player in 0..=header.strongest() {
            for (subject, start) in starts.iter().enumerate() {
                let roles = roles(&header, start, player).into_iter();
                series.extend(roles.map(|role| Series::new(&header, subject, player, start, role)));
            }
        }
        Ok(Plan { header, rules, starts, series })
    }

    /// The games in all, if these series are followed up.
    pub(crate) fn game_count(&self, followed: &[usize]) -> u64 {
        let more = followed
            .iter()
            .map(|&place| &self.series[place])
            .map(|series| series.most_games - series.games);
        self.series.iter().map(|series| series.games).chain(more).sum()
    }

    /// The warning for a result that has only so many of the games, if those are not all.
    pub(crate) fn warning_of_part(&self, games: u64, followed: &[usize]) -> Option<String> {
        let total = self.game_count(followed);
        (games < total)
            .then(|| format!("This is only a part of the run: {games} of its {total} games."))
    }

    /// The further games of some series, each as its series and index.
    pub(crate) fn further_games(&self, followed: &[usize]) -> Vec<(usize, u64)> {
        let of_series = |&place: &usize| {
            (self.series[place].games..self.series[place].most_games)
                .map(move |index| (place, index))
        };
        let mut games: Vec<(usize, u64)> = followed.iter().flat_map(of_series).collect();
        games.sort_by_key(|&(_, index)| index);
        games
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

/// The series of one player at one game.
fn roles(header: &Header, start: &Game, player: usize) -> Vec<Role> {
    let mut roles = vec![if header.run == Kind::Match { Role::Match } else { Role::Main }];
    if header.no_pie && start.awaits_swap() {
        roles.push(Role::NoPie);
    }
    if player == header.strongest() {
        roles.extend(header.ladder.iter().map(|&sims| Role::Ladder(sims)));
        if header.opening_games > 0 && start.moves().is_empty() {
            roles.extend(openings(start.rules()).into_iter().map(Role::Opening));
        }
        if header.is_standard {
            roles.extend([Role::Playouts, Role::Doubling]);
        }
        if header.is_standard && start.opens_under_pie_rule() {
            roles.extend([true, false].map(|is_strongest| Role::Extreme { is_strongest }));
        }
    }
    roles
}
