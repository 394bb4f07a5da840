//! The evaluation cache: a position that is reached in another order is not evaluated again.

use std::hash::Hash;
use std::sync::{Mutex, MutexGuard, PoisonError};

use hashbrown::HashMap;
use hexkin_core::{Cell, Position};
use xxhash_rust::xxh3::Xxh3Default;

use crate::nn::{Evaluation, Evaluator};

/// An entry's place in a table that may just have doubled, and its allocation's overhead.
const BYTES_AN_ENTRY: usize = 4 * size_of::<(u128, Evaluation)>() + 16;

/// Shared by a search's threads. It changes no result, and is emptied whenever it is full.
pub(super) struct EvaluationCache {
    entries: Mutex<Entries>,
    memory: usize,
}

#[derive(Default)]
struct Entries {
    by_hash: HashMap<u128, Evaluation>,
    bytes: usize,
}

impl EvaluationCache {
    pub(super) fn new(memory: usize) -> EvaluationCache {
        EvaluationCache { entries: Mutex::default(), memory }
    }

    fn lock(&self) -> MutexGuard<'_, Entries> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn bytes(&self) -> usize {
        self.lock().bytes
    }

    pub(super) fn evaluate(&self, evaluator: &mut Evaluator, position: &Position) -> Evaluation {
        let mut hasher = Xxh3Default::new();
        position.hash(&mut hasher);
        let hash = hasher.digest128();
        if let Some(known) = self.lock().by_hash.get(&hash) {
            return known.clone();
        }
        let evaluation = evaluator.evaluate(position);
        let bytes = BYTES_AN_ENTRY
            + match &evaluation {
                Evaluation::Estimate { priors, .. } => size_of_val::<[(Cell, f32)]>(priors),
                Evaluation::Win(_) | Evaluation::Loss(_) => 0,
            };
        let mut entries = self.lock();
        if entries.bytes + bytes > self.memory {
            *entries = Entries::default();
        } else {
            entries.bytes += bytes;
            entries.by_hash.insert(hash, evaluation.clone());
        }
        evaluation
    }
}

#[cfg(test)]
mod tests {
    use hexkin_core::{Game, Rng};

    use super::*;
    use crate::Weights;

    fn evaluator_and_game() -> (Evaluator, Game) {
        let rules = hexkin_hex::game().rules_at(5).unwrap();
        let weights = Weights::from_bytes(rules.weights().unwrap()).unwrap();
        (Evaluator::new(&weights, &rules), Game::new(&rules))
    }

    #[test]
    fn a_transposition_is_stored_once() {
        let ((mut evaluator, start), cache) = (evaluator_and_game(), EvaluationCache::new(1 << 20));
        let orders = [["a1", "c3", "d2"], ["d2", "c3", "a1"], ["c3", "a1", "d2"]];
        let [first, transposed, other] = orders.map(|moves| {
            let mut game = start.clone();
            game.play_all(moves).unwrap();
            let found = cache.evaluate(&mut evaluator, game.position());
            assert_eq!(found, evaluator.evaluate(game.position()));
            cache.bytes()
        });
        assert_eq!([transposed, other], [first, 2 * first]);
    }

    #[test]
    fn it_stays_within_its_memory() {
        let ((mut evaluator, start), cache) = (evaluator_and_game(), EvaluationCache::new(2_000));
        for seed in 0..50 {
            let mut position = start.position().clone();
            position.play_random_move(&mut Rng::new(seed));
            assert_eq!(cache.evaluate(&mut evaluator, &position), evaluator.evaluate(&position));
            assert!(cache.bytes() <= 2_000);
        }
    }
}
