//! Games that were played more than once, which are evidence only once.

use std::collections::BTreeMap;

use hexkin_core::{Move, checksum};

/// Only the first games are told apart, which keeps a long run flat in memory.
pub(crate) const MAX_FINGERPRINTED: u64 = 10_000;

/// A hash of the moves of the game with this number, if it is among the first.
pub(crate) fn fingerprint(index: u64, moves: &[Move]) -> Option<u64> {
    (index < MAX_FINGERPRINTED).then(|| checksum::of_moves(moves))
}

/// How often each fingerprint was seen.
#[derive(Clone, Debug, Default)]
pub(crate) struct Repeats(BTreeMap<u64, u64>);

/// How many of some games, or pairs of games, differ.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Variety {
    pub(crate) distinct: u64,
    pub(crate) total: u64,
}

impl Variety {
    /// Whether under half are distinct.
    pub(crate) fn is_too_low(self) -> bool {
        2 * self.distinct < self.total
    }

    pub(crate) fn with(self, other: Variety) -> Variety {
        Variety { distinct: self.distinct + other.distinct, total: self.total + other.total }
    }
}

impl Repeats {
    pub(crate) fn add(&mut self, fingerprint: Option<u64>) {
        if let Some(fingerprint) = fingerprint {
            *self.0.entry(fingerprint).or_default() += 1;
        }
    }

    pub(crate) fn variety(&self) -> Variety {
        Variety { distinct: self.0.len() as u64, total: self.0.values().sum() }
    }

    /// The probability that two of the games are the same.
    pub(crate) fn rate(&self) -> f64 {
        let ordered_pairs = |count: u64| count * count.saturating_sub(1);
        let equal: u64 = self.0.values().copied().map(ordered_pairs).sum();
        equal as f64 / ordered_pairs(self.variety().total).max(1) as f64
    }
}
