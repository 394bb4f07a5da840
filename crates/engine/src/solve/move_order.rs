//! The order in which a position's moves are tried, and the proof numbers that they start with.
//!
//! With a network's estimate those are heuristic, as in Nagai's DFPN+: a move is the harder to prove the
//! further its score is below the best, and the less likely its mover is to win.

use super::guide::Estimate;
use super::table::ProofNumbers;
use crate::knowledge::Bits;

/// How many moves are put in order. Any others follow in board order.
const MAX_ORDERED: usize = 24;
/// A move's score is the logarithm of its prior, plus that of its current times this. In a won position
/// the policy is content with any win, and the current points to a short one.
const CURRENT_WEIGHT: f32 = 0.7;
const MIN_CURRENT: f32 = 1e-6;
/// The proof numbers go with this power of the odds.
const ODDS_POWER: f32 = 0.4;
/// The numbers of the best move of an even position, which leaves room below for easier ones.
const EVEN_NUMBER: f32 = 64.0;
/// A gap between scores is stored in these parts of 1.
const GAP_UNITS: f32 = 16.0;

#[derive(Clone, Copy)]
pub(super) struct MoveOrder {
    places: [u8; MAX_ORDERED],
    /// How far each one's score is below the first's.
    gaps: [u8; MAX_ORDERED],
    /// The mover's, if the network gave any.
    log_odds: Option<f32>,
}

impl MoveOrder {
    pub(super) const NONE: MoveOrder =
        MoveOrder { places: [u8::MAX; _], gaps: [u8::MAX; _], log_odds: None };

    /// Orders moves by the current that flows through each, and by its prior. A move comes last if it is
    /// among the `images` of a better one, since refuting that one refutes it too.
    pub(super) fn of<B: Bits>(
        moves: B,
        mut scores: Vec<f32>,
        estimate: Option<&Estimate>,
        images: impl Fn(usize) -> B,
    ) -> MoveOrder {
        if let Some(Estimate { priors, .. }) = estimate {
            for place in moves.places() {
                let current = scores[place].max(MIN_CURRENT);
                scores[place] = priors[place].ln() + CURRENT_WEIGHT * current.ln();
            }
        }
        let mut places: Vec<usize> = moves.places().collect();
        places.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
        let log_odds = estimate.map(|estimate| estimate.log_odds);
        let mut order = MoveOrder { log_odds, ..MoveOrder::NONE };
        let (mut covered, mut count) = (B::NONE, 0);
        for &place in &places {
            if count < MAX_ORDERED && !covered.has(place) {
                order.places[count] = place as u8;
                order.gaps[count] = (GAP_UNITS * (scores[places[0]] - scores[place])) as u8;
                count += 1;
                covered |= images(place);
            }
        }
        order
    }

    /// These moves, the likeliest first.
    pub(super) fn sort<B: Bits>(&self, moves: B) -> impl Iterator<Item = usize> {
        let ordered =
            || self.places.iter().take_while(|&&place| place != u8::MAX).map(|&place| place.into());
        let rest = (moves & !B::of(ordered())).places();
        ordered().filter(move |&place| moves.has(place)).chain(rest)
    }

    /// The mover's numbers for a move whose position has not been evaluated.
    pub(super) fn untried(&self, place: usize) -> ProofNumbers {
        let Some(log_odds) = self.log_odds else { return ProofNumbers::NEW };
        let rank = self.places.iter().position(|&ordered| usize::from(ordered) == place);
        let gap = f32::from(rank.map_or(u8::MAX, |rank| self.gaps[rank])) / GAP_UNITS;
        // Zero would be a proof.
        let number = |logarithm: f32| ((EVEN_NUMBER * logarithm.exp()) as u64).max(1);
        ProofNumbers {
            proof: number(gap - ODDS_POWER * log_odds),
            disproof: number(ODDS_POWER * log_odds),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rstest::rstest;

    fn order(log_odds: f32) -> MoveOrder {
        let estimate = Estimate { log_odds, priors: vec![0.1, 0.6, 0.3, 1e-5] };
        let mirror_image = |place: usize| if place == 1 { 0b100 } else { 0 };
        MoveOrder::of::<u64>(0b1111, vec![1.0; 4], Some(&estimate), mirror_image)
    }

    #[test]
    fn the_image_of_a_better_move_comes_last() {
        assert_eq!(order(0.0).sort(0b1111_u64).collect::<Vec<usize>>(), [1, 0, 3, 2]);
        assert_eq!(order(0.0).sort(0b0101_u64).collect::<Vec<usize>>(), [0, 2]);
    }

    #[test]
    fn a_likelier_win_is_easier_to_prove_and_harder_to_refute() {
        let (even, ahead) = (order(0.0), order(3.0));
        assert!(even.untried(1).proof < even.untried(0).proof);
        assert!(ahead.untried(1).proof < even.untried(1).proof);
        assert!(ahead.untried(1).disproof > even.untried(1).disproof);
    }

    #[rstest]
    fn no_estimate_is_a_proof(#[values(-12.0, 12.0, f32::NAN)] log_odds: f32) {
        for numbers in (0..4).map(|place| order(log_odds).untried(place)) {
            assert!(!numbers.is_solved() && numbers.proof.max(numbers.disproof) < 1 << 40);
        }
    }
}
