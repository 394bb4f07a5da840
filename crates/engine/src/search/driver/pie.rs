//! The pie rule: opening near even, and swapping an opening that is better than even.
//!
//! Both need a value that is fair to the two colours. With playouts, a search's is not: it pits the
//! mover's best reply against random play. Playouts alone err as far the other way, since they pit the
//! opening against a random reply. So the value here is the mean of the two.

use hashbrown::HashSet;
use hexkin_core::{Move, Outcome, Steps};

use super::MoveSearch;
use crate::knowledge::Sides;
use crate::knowledge::tactics::Tactics;
use crate::search::analysis::Candidate;
use crate::search::params::PARAMS;
use crate::search::stats::{EdgeStats, exact_value, proved_outcome};
use crate::search::tree_search::TreeSearch;

/// The mean of an unproved value and that of playouts alone, where there are playouts.
fn fair_value(searched: f64, is_proved: bool, played_out: Option<f64>) -> f64 {
    match played_out {
        Some(played_out) if !is_proved => (searched + played_out) / 2.0,
        _ => searched,
    }
}

impl MoveSearch<'_> {
    fn value_by_playouts(&mut self, share: f64) -> Option<f64> {
        let (value, playouts) = self.tree.search.play_out(&mut self.budget, share, self.control)?;
        self.sims += playouts;
        Some(value)
    }

    /// The best replies to an opening, and `swap`, which is worth what the best of them is not.
    pub(super) fn replies_and_swap(
        &mut self,
        count: usize,
        tactics: &mut Tactics,
    ) -> Vec<Candidate> {
        let played_out = self.value_by_playouts(PARAMS.playout_share);
        let mut moves = self.best_moves(count, tactics);
        for reply in moves.iter_mut().chain(&mut self.runner_up) {
            reply.value = fair_value(reply.value, reply.proof.is_some(), played_out);
        }
        if let Some(&best) = moves.first() {
            let swap = Candidate::estimated(Move::Swap, 1.0 - best.value, best.sims)
                .with_outcome(self.game, self.outcome);
            let place = moves.iter().take_while(|reply| reply.value >= swap.value).count();
            moves.insert(place, swap);
        }
        moves
    }

    /// The openings that were tried, the most even first. The opponent takes the better side, so
    /// none is worth more than a half.
    ///
    /// A short search sorts the openings, and bisection finds where they pass a half.
    pub(super) fn even_openings(&mut self) -> Vec<Candidate> {
        let sorted = self.sorted_openings();
        let mut tried = Vec::new();
        let mut range = &sorted[..];
        while let Some(middle) = range.get(range.len() / 2)
            && (tried.is_empty() || !self.budget.deadline.has_passed())
            && let Some(steps) = self.tree.search.best_move_from(middle.cell)
        {
            let tries_left = range.len().ilog2() + 1;
            let sims_before = self.sims;
            let (value, outcome) = self.evaluate_opening(steps, 1.0 / f64::from(tries_left));
            let opening =
                Candidate::estimated(steps, value.min(1.0 - value), self.sims - sims_before);
            let opening = opening.with_outcome(self.game, outcome);
            tried.push((opening.value + self.misreading(), opening));
            let (stronger, rest) = range.split_at(range.len() / 2);
            range = if value > 0.5 { &rest[1..] } else { stronger };
            // The next opening is a move from the start, not a reply to this one.
            self.tree.search.restart(self.game.position());
        }
        tried.sort_by(|a, b| b.0.total_cmp(&a.0));
        tried.into_iter().map(|(_, opening)| opening).collect()
    }

    /// What a player that varies its games adds to an opening's value, so that any of those that are
    /// nearly even may be played.
    fn misreading(&mut self) -> f64 {
        let draw = self.tree.variety.as_mut().map(|rng| rng.below(2001) as f64 / 1000.0 - 1.0);
        PARAMS.opening_variety * draw.unwrap_or(0.0)
    }

    /// The first steps from strong to weak, with one of each set that a symmetry makes equal.
    fn sorted_openings(&mut self) -> Vec<EdgeStats> {
        // Even a level with a handful of simulations needs a look at the openings.
        let survey = self.budget.share(PARAMS.opening_survey_share);
        let survey = survey.with_sims(PARAMS.max_openings_surveyed);
        self.sims += self.tree.search.survey(survey, self.control);
        let mut sorted = self.spend(PARAMS.opening_sort_share);
        if let Some(rng) = &mut self.tree.variety {
            // Any of a set may then stand for it.
            sorted.sort_by_cached_key(|_| rng.next_u64());
        }
        let (symmetries, mut seen) = (self.game.rules().symmetries(), HashSet::new());
        sorted
            .retain(|edge| seen.insert(symmetries.iter().map(|turn| turn.image(edge.cell)).min()));
        sorted.iter_mut().for_each(|edge| edge.value += self.misreading());
        sorted.sort_by(|a, b| b.value.total_cmp(&a.value));
        sorted
    }

    /// An opening's value if it is not swapped, as the opponent will see it, and the outcome of the
    /// board after it if that is proved.
    fn evaluate_opening(&mut self, steps: Steps, share: f64) -> (f64, Option<Outcome>) {
        let mut after = self.game.position().clone();
        let opener = after.side_to_move();
        if after.play(steps).is_err() {
            return (0.0, None);
        } else if let Some(outcome) = after.outcome_by_side() {
            return (exact_value(opener, outcome).into(), Some(outcome));
        }
        self.tree.search.restart(&after);
        let played_out = self.value_by_playouts(share * PARAMS.playout_share);
        let rest_of_share =
            share * (1.0 - PARAMS.playout_share) / (1.0 - share * PARAMS.playout_share);
        let replies = self.spend(rest_of_share);
        let Some(reply) = replies.first() else { return (0.0, None) };
        let value = 1.0 - fair_value(reply.value, reply.proof.is_some(), played_out);
        (value, proved_outcome(after.side_to_move(), &replies))
    }
}
