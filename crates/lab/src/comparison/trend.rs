//! How each measure changes from the weakest player to the strongest.

use hexkin_core::{Colour, Goal, WinCondition};

use crate::figure::{Figure, Measure, Test};
use crate::measures::{WINS, measures};
use crate::stats::rate;
use crate::{Estimate, PlayerResults};

/// A measure that is tested, or a way of winning, as every player saw it.
pub(crate) struct Trend {
    /// Its names. Its figures are in `by_game`.
    pub(crate) measure: Measure,
    /// For each game, each player's figure.
    pub(crate) by_game: Vec<Vec<Option<Estimate>>>,
}

/// In the order of the strongest player's table.
pub(crate) fn trends(by_player: &[PlayerResults]) -> Vec<Trend> {
    let mut trends: Vec<Trend> = Vec::new();
    for (player, PlayerResults { results, .. }) in by_player.iter().enumerate().rev() {
        let is_followed = |row: &Measure| row.test != Test::None || row.section == WINS;
        for mut measure in measures(results).into_iter().filter(is_followed) {
            let figures = std::mem::take(&mut measure.figures);
            let known = trends.iter().position(|trend| trend.measure.key == measure.key);
            let place = known.unwrap_or_else(|| {
                let by_game = vec![vec![None; by_player.len()]; results.len()];
                trends.push(Trend { measure, by_game });
                trends.len() - 1
            });
            for (of_game, figure) in trends[place].by_game.iter_mut().zip(figures) {
                if let Figure::Sampled(estimate) = figure {
                    of_game[player] = Some(estimate);
                }
            }
        }
    }
    for trend in trends.iter_mut().filter(|trend| trend.measure.key.starts_with("by:")) {
        trend.fill_in_zeros(by_player);
    }
    trends
}

impl Trend {
    /// A way of winning that a game has, and a player never used, has a share of 0.
    fn fill_in_zeros(&mut self, by_player: &[PlayerResults]) {
        let way = self.measure.key.trim_start_matches("by:");
        for (game, figures) in self.by_game.iter_mut().enumerate() {
            let rules = &by_player[0].results[game].rules;
            let mut ways = Colour::BOTH
                .into_iter()
                .filter_map(|colour| rules.winning_goal(colour))
                .flat_map(Goal::ways);
            if figures.iter().all(Option::is_none) && ways.all(|goal| goal.describe().name != way) {
                continue;
            }
            for (figure, player) in figures.iter_mut().zip(by_player) {
                let games = player.results[game].games;
                if figure.is_none() && games > 0 {
                    *figure = Some(rate(0, games));
                }
            }
        }
    }

    /// The p-value of a game's change between the two strongest players.
    pub(crate) fn last_change(&self, game: usize) -> Option<f64> {
        let [.., Some(weaker), Some(strongest)] = self.by_game[game][..] else { return None };
        Some(weaker.p_value(strongest))
    }
}
