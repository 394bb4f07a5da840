//! `weights=builtin`: the best that hexkin has for some rules. Where no weights have learned them,
//! short matches tell which of the others play them best.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use hexkin_core::{Position, Rng, Rules};

use super::pairing::Pairing;
use super::spec::PlayerSpec;
use crate::nn::{Origin, Weights, WeightsError, family_weights, learned_weights, shipped_weights};

/// A trial is on the largest board of up to `CELLS` empty cells, or else on the smallest. A game whose
/// smallest has over `MAX_CELLS` would keep its players waiting, and has none.
const CELLS: usize = 64;
const MAX_CELLS: usize = 400;
/// It begins no further pair of games after so many moves in all, or once either player leads by so many games.
const MOVES: usize = 800;
const CLEAR_LEAD: i64 = 6;
/// The simulations a move with a network and with playouts, which take about the same time.
const NETWORK_SIMS: u64 = 16;
const PLAYOUT_SIMS: u64 = 300;
const SEED: u64 = 1;

impl Weights {
    /// The weights of `weights=builtin`, and where they come from: the [best
    /// network](Weights::best_for) for these rules. `None` if that has not learned them, and loses a
    /// trial to playouts.
    ///
    /// # Errors
    /// If the game's own weights cannot be read.
    pub fn builtin(rules: &Rules) -> Result<Option<(Origin, Weights)>, WeightsError> {
        let (origin, weights) = Weights::best_for(rules)?;
        let is_learned = matches!(origin, Origin::Shipped | Origin::Cache);
        let is_used = is_learned || holds_its_own(rules, &weights, None);
        Ok(is_used.then_some((origin, weights)))
    }

    /// The best network for these rules, and where it comes from. That is the one that has learned them,
    /// or else whichever wins a trial between the game's own weights and the family network.
    ///
    /// # Errors
    /// If the game's own weights cannot be read.
    pub fn best_for(rules: &Rules) -> Result<(Origin, Weights), WeightsError> {
        if let Some(learned) = learned_weights(rules)? {
            return Ok(learned);
        }
        let family = family_weights()?;
        Ok(match rules.weights().map(shipped_weights).transpose()? {
            Some(parent) if holds_its_own(rules, &parent, Some(&family)) => {
                (Origin::Parent, parent)
            }
            _ => (Origin::Family, family),
        })
    }
}

/// Whether weights do not lose the trial against a rival, or against playouts. It is played once for
/// all sizes that share its board.
fn holds_its_own(rules: &Rules, weights: &Weights, rival: Option<&Weights>) -> bool {
    /// The rules' fingerprint and spec, where their own weights lie, and whether there is a rival.
    type Key = (u64, String, Option<usize>, bool);
    static RESULTS: Mutex<BTreeMap<Key, bool>> = Mutex::new(BTreeMap::new());
    let key = |rules: &Rules| -> Key {
        let own = rules.weights().map(|bytes| bytes.as_ptr().addr());
        (rules.fingerprint(), rules.spec().to_string(), own, rival.is_some())
    };
    let mut results = RESULTS.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(&holds) = results.get(&key(rules)) {
        return holds;
    }
    let players = [Some(weights), rival].map(|weights| {
        let sims = if weights.is_some() { NETWORK_SIMS } else { PLAYOUT_SIMS };
        PlayerSpec::searching_with(weights).with_sims(sims)
    });
    let holds = trial_board(rules).is_some_and(|board| {
        let holds = || lead(&board, &players).is_some_and(|lead| lead >= 0);
        *results.entry(key(&board)).or_insert_with(holds)
    });
    results.insert(key(rules), holds);
    holds
}

fn trial_board(rules: &Rules) -> Option<Rules> {
    let cells = |rules: &Rules| Position::new(rules).empty_cells().len();
    let mut chosen: Option<Rules> = None;
    for board in rules.smaller_boards().chain([rules.clone()]) {
        if chosen.is_some() && cells(&board) > CELLS {
            break;
        }
        chosen = Some(board);
    }
    chosen.filter(|rules| cells(rules) <= MAX_CELLS).map(|rules| rules.without_pie_rule())
}

/// The first player's wins less its losses. `None` for a game that cannot be played, which fails again
/// in its real search, and is reported there.
fn lead(rules: &Rules, players: &[PlayerSpec; 2]) -> Option<i64> {
    let pairing = Pairing { players, random_moves: 1, adjudicates: false };
    let mut rng = Rng::new(SEED);
    let (mut moves, mut lead) = (0, 0i64);
    while moves < MOVES && lead.abs() < CLEAR_LEAD {
        let pair = pairing.play(rules, &mut rng, &|| false).ok()??;
        moves += pair.moves.max(1);
        lead += pair.half_points as i64 - 2;
    }
    Some(lead)
}
