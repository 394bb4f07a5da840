//! The pie rule: opening near even, and swapping an opening that is better than even.
//!
//! Both need a value that is fair to the two colours. With playouts, a search's is not: it pits the
//! mover's best reply against random play. Playouts alone err as far the other way, since they pit the
//! opening against a random reply. So the value here is the mean of the two.

use hashbrown::HashSet;
use hexkin_core::{Move, Outcome, Rng, Steps};

use super::MoveSearch;
use crate::knowledge::Sides;
use crate::knowledge::tactics::Tactics;
use crate::search::analysis::Candidate;
use crate::search::params::PARAMS;
use crate::search::puct::Style;
use crate::search::stats::{EdgeStats, exact_value, proved_outcome};
use crate::search::tree_search::TreeSearch;

/// The mean of an unproved value and that of playouts alone, where there are playouts.
fn fair_value(searched: f64, is_proved: bool, played_out: Option<f64>) -> f64 {
    match played_out {
        Some(played_out) if !is_proved => (searched + played_out) / 2.0,
        _ => searched,
    }
}

/// How a player that varies its games comes to play any of the openings that are nearly even.
pub(super) struct Variety {
    rng: Rng,
    largest_error: f64,
}

impl Variety {
    pub(super) fn new(style: Style, seed: u64) -> Variety {
        let is_rated = style.root_noise > 0.0;
        let largest_error =
            if is_rated { PARAMS.rated_opening_variety } else { PARAMS.opening_variety };
        Variety { rng: Rng::new(seed), largest_error }
    }

    fn error(&mut self) -> f64 {
        self.largest_error * (self.rng.below(2001) as f64 / 1000.0 - 1.0)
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
    /// A short search gives every opening a rough value, and a few then get a longer one. The rough
    /// values are biased, so each try takes the opening that is nearest to even once the bias found so
    /// far is taken off. They are too noisy for bisection, which never recovers from a wrong turn.
    pub(super) fn even_openings(&mut self) -> Vec<Candidate> {
        let mut untried = self.rough_openings();
        let (mut tried, mut bias) = (Vec::new(), 0.0);
        for tries_left in (1..=untried.len().checked_ilog2().map_or(0, |log| log + 1)).rev() {
            let unevenness = |edge: &EdgeStats| (edge.value - bias - 0.5).abs();
            untried.sort_by(|a, b| unevenness(a).total_cmp(&unevenness(b)));
            let rough = untried.remove(0);
            let has_time = tried.is_empty() || !self.budget.deadline.has_passed();
            let steps = has_time.then(|| self.tree.search.best_move_from(rough.cell));
            let Some(steps) = steps.flatten() else { break };
            let sims_before = self.sims;
            let (value, outcome) = self.evaluate_opening(steps, 1.0 / f64::from(tries_left));
            let opening =
                Candidate::estimated(steps, value.min(1.0 - value), self.sims - sims_before);
            let opening = opening.with_outcome(self.game, outcome);
            tried.push((opening.value + self.misreading(), opening));
            bias += (rough.value - value - bias) / tried.len() as f64;
            // The next opening is a move from the start, not a reply to this one.
            self.tree.search.restart(self.game.position());
        }
        tried.sort_by(|a, b| b.0.total_cmp(&a.0));
        tried.into_iter().map(|(_, opening)| opening).collect()
    }

    /// What the player adds to an opening's value.
    fn misreading(&mut self) -> f64 {
        self.tree.variety.as_mut().map_or(0.0, Variety::error)
    }

    /// The first steps with their rough values, and with one of each set that a symmetry makes equal.
    fn rough_openings(&mut self) -> Vec<EdgeStats> {
        // Even a level with a handful of simulations needs a look at the openings.
        let survey = self.budget.share(PARAMS.opening_survey_share);
        let survey = survey.with_sims(PARAMS.max_openings_surveyed);
        self.sims += self.tree.search.survey(survey, self.control);
        let mut openings = self.spend(PARAMS.rough_opening_share);
        if let Some(Variety { rng, .. }) = &mut self.tree.variety {
            // Any of a set may then stand for it.
            openings.sort_by_cached_key(|_| rng.next_u64());
        }
        let (symmetries, mut seen) = (self.game.rules().symmetries(), HashSet::new());
        openings
            .retain(|edge| seen.insert(symmetries.iter().map(|turn| turn.image(edge.cell)).min()));
        openings.iter_mut().for_each(|edge| edge.value += self.misreading());
        openings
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
