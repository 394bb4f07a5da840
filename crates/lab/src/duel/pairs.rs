//! Scores from games that may come in pairs, and may be repeated.

use std::collections::BTreeMap;

use hexkin_engine::Pentanomial;

use crate::Estimate;
use crate::repeats::Repeats;
use crate::stats::{Sample, rate};

#[derive(Clone, Debug, Default)]
pub(crate) struct Pairs {
    /// Half points, by the game and by the whole pair.
    pub(crate) games: Sample,
    pub(crate) whole: Pentanomial,
    pub(crate) repeated_games: Repeats,
    pub(crate) repeated_pairs: Repeats,
    /// The half points and fingerprint of each game whose partner has not ended yet, by its pair.
    waiting: BTreeMap<u64, (u64, Option<u64>)>,
}

impl Pairs {
    pub(crate) fn add(&mut self, index: u64, half_points: u64, fingerprint: Option<u64>) {
        self.games.add(half_points);
        self.repeated_games.add(fingerprint);
        let Some((partners_points, partner)) = self.waiting.remove(&(index / 2)) else {
            self.waiting.insert(index / 2, (half_points, fingerprint));
            return;
        };
        self.whole.add(partners_points + half_points);
        let both = fingerprint.zip(partner).map(|(own, partner)| {
            let in_order = if index.is_multiple_of(2) { [own, partner] } else { [partner, own] };
            hexkin_core::checksum::of_bytes(in_order.map(u64::to_le_bytes).as_flattened())
        });
        self.repeated_pairs.add(both);
    }

    /// The share of wins among the pairs that were not split. In a split pair the seat decided, so on a
    /// lopsided board the score would tell nothing of the players.
    pub(crate) fn share_of_decided(&self) -> Option<Estimate> {
        let [lost, nearly_lost, _, nearly_won, won] = self.whole.counts();
        let decided = lost + nearly_lost + nearly_won + won;
        (decided > 0).then(|| rate(won + nearly_won, decided))
    }

    /// The score of games that were not paired.
    pub(crate) fn unpaired_score(&self) -> Estimate {
        self.games.repeating(self.repeated_games.rate()).share_of(2)
    }

    /// The score over some matches together. The interval rests on whole pairs, and the score
    /// counts a game without a partner too.
    pub(crate) fn score(matches: &[&Pairs], allows_for_repeats: bool) -> Estimate {
        let (mut games, mut whole) = (Sample::default(), Sample::default());
        for pairs in matches {
            let rate = if allows_for_repeats { pairs.repeated_pairs.rate() } else { 0.0 };
            games = games.with(pairs.games);
            whole = whole.with(Sample::from(&pairs.whole).repeating(rate));
        }
        let (value, paired) = (games.share_of(2).value, whole.share_of(4));
        Estimate { value, low: paired.low.min(value), high: paired.high.max(value) }
    }
}
