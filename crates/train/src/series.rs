//! Pairs of games on several threads, for as long as it takes.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use hexkin_core::{Rng, Rules};
use hexkin_engine::learning::Pairing;
use hexkin_engine::{Pentanomial, on_threads};

use crate::usable_threads;

pub(crate) struct Series<'a> {
    pub(crate) pairing: Pairing<'a>,
    /// Chooses the board of each pair.
    pub(crate) pick: &'a (dyn Fn(&mut Rng) -> &'a Rules + Sync),
    pub(crate) seed: u64,
    pub(crate) threads: usize,
}

/// Counts pairs in the order in which they began. Short games end first, which would bias a test.
#[derive(Default)]
struct Scoreboard {
    pairs: Pentanomial,
    waiting: BTreeMap<u64, u64>,
}

impl Series<'_> {
    /// The first player's results, once they are enough, or `is_over` has come true. A pair in which a
    /// player fails counts as even: only a faulty turn rule does that, and to either player alike.
    pub(crate) fn play(
        &self,
        is_enough: impl Fn(&Pentanomial) -> bool + Sync,
        is_over: impl Fn() -> bool + Sync,
    ) -> Pentanomial {
        let (scoreboard, begun) = (Mutex::new(Scoreboard::default()), AtomicU64::new(0));
        let lock = || scoreboard.lock().unwrap_or_else(PoisonError::into_inner);
        let has_enough = std::sync::atomic::AtomicBool::new(false);
        let is_over = || has_enough.load(Ordering::Relaxed) || is_over();
        on_threads(0..usable_threads(self.threads), |_| {
            while !is_over() {
                let number = begun.fetch_add(1, Ordering::Relaxed);
                let mut rng = Rng::stream(self.seed, number);
                let half_points = match self.pairing.play((self.pick)(&mut rng), &mut rng, &is_over)
                {
                    Ok(None) => return,
                    Ok(Some(pair)) => pair.half_points,
                    Err(_) => 2,
                };
                let Scoreboard { pairs, waiting } = &mut *lock();
                waiting.insert(number, half_points);
                while !has_enough.load(Ordering::Relaxed)
                    && let Some(half_points) = waiting.remove(&(pairs.games() / 2))
                {
                    pairs.add(half_points);
                    has_enough.store(is_enough(pairs), Ordering::Relaxed);
                }
            }
        });
        lock().pairs
    }
}
