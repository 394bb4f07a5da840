//! Opening under the pie rule, where the best move is the most even one.

use hexkin_core::{Outcome, Position};

use super::{Candidate, Thought};

/// The share of the budget that sorts the openings from strong to weak.
const SORTING_SHARE: f64 = 0.15;

impl Thought<'_> {
    /// The openings that were tried, the most even first. The opponent takes the better side, so
    /// none is worth more than a half.
    ///
    /// A short search sorts the openings well, but its values are too kind to the opener to show
    /// where they pass a half. So that point is found by bisection, each opening being judged as
    /// the opponent will judge it: by a search of the reply.
    pub(super) fn even_openings(&mut self, position: &Position) -> Vec<Candidate> {
        let mut sorted = self.spend(SORTING_SHARE);
        sorted.sort_by(|a, b| b.value.total_cmp(&a.value));
        let openings: Vec<_> =
            sorted.iter().filter_map(|tally| self.search.best_move_from(tally.cell)).collect();

        let mut tried = Vec::new();
        let mut range = &openings[..];
        while let Some(&steps) = range.get(range.len() / 2) {
            let mut after = position.clone();
            let probes_left = range.len().ilog2() + 1;
            let reply = after
                .play(steps)
                .ok()
                .and_then(|()| self.probe(&after, 1.0 / f64::from(probes_left)));
            let (value, sims, proved) = match (after.outcome(), reply) {
                (None, Some(reply)) => (1.0 - reply.value, reply.visits, reply.proof.is_some()),
                (Some(Outcome::Draw), _) => (0.5, 0, true),
                _ => (0.0, 0, true),
            };
            tried.push(Candidate { mv: steps.into(), value: value.min(1.0 - value), sims, proved });
            let (stronger, rest) = range.split_at(range.len() / 2);
            range = if value > 0.5 { &rest[1..] } else { stronger };
        }
        tried.sort_by(|a, b| b.value.total_cmp(&a.value));
        tried
    }
}
