//! The trial that tells whether the family network plays a game better than playouts do.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use hexkin_core::{Game, Position, Rng, Rules, Seat};

use super::mcts::{Mcts, Settings};
use super::player::{Player, PlayerError, RandomPlayer};
use super::weights_choice::WeightsChoice;
use crate::control::Control;

/// The trial is on the largest board of up to `CELLS` empty cells, or else on the smallest. A game whose
/// smallest has over `MAX_CELLS` would keep its players waiting, and gets playouts.
const CELLS: usize = 64;
const MAX_CELLS: usize = 400;
/// It begins no further pair of games after so many moves in all, or once either player leads by so many games.
const MOVES: usize = 500;
const CLEAR_LEAD: f64 = 6.0;
/// The simulations a move, which take about the same time: by PUCT in a game that the network has
/// learned, with playouts that it guides in any other, and with playouts alone.
const NETWORK_SIMS: u64 = 16;
const GUIDED_SIMS: u64 = 300;
const PLAYOUT_SIMS: u64 = 400;
const MEMORY: usize = 1 << 20;
const SEED: u64 = 1;

/// Whether the family network wins the trial, which is played once for all the sizes that share its board.
pub(super) fn beats_playouts(rules: &Rules) -> bool {
    static RESULTS: Mutex<BTreeMap<String, bool>> = Mutex::new(BTreeMap::new());
    let mut results = RESULTS.lock().unwrap_or_else(PoisonError::into_inner);
    let spec = rules.spec().to_string();
    if let Some(&wins) = results.get(&spec) {
        return wins;
    }
    let wins = trial_board(rules).is_some_and(|board| {
        // A game that cannot be played fails again in its real search, which reports why.
        let wins = || lead(&board).is_ok_and(|lead| lead > 0.0);
        *results.entry(board.spec().to_string()).or_insert_with(wins)
    });
    results.insert(spec, wins);
    wins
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

/// The network's wins less its losses, with each random first move played from both seats.
fn lead(rules: &Rules) -> Result<f64, PlayerError> {
    let (mut rng, control) = (Rng::new(SEED), Control::new());
    let (mut moves, mut lead): (usize, f64) = (0, 0.0);
    while moves < MOVES && lead.abs() < CLEAR_LEAD {
        let opening_seed = rng.next_u64();
        for networks_seat in [Seat::First, Seat::Second] {
            let mut game = Game::new(rules);
            let mut opener = RandomPlayer::new(opening_seed);
            let mut network = player(WeightsChoice::Family, GUIDED_SIMS, &mut rng);
            let mut playouts = player(WeightsChoice::None, PLAYOUT_SIMS, &mut rng);
            // A game that goes round in circles is left as a draw.
            while !game.is_over() && game.moves().len() < MOVES {
                let player: &mut dyn Player = match game.to_move() {
                    _ if game.moves().is_empty() => &mut opener,
                    seat if seat == networks_seat => &mut network,
                    _ => &mut playouts,
                };
                let mv = player.choose(&game, &control)?.mv;
                game.play(mv).map_err(|error| PlayerError::Failed(error.to_string()))?;
            }
            moves += game.moves().len().max(1);
            lead += game.winner().map_or(0.0, |winner| 2.0 * winner.score_for(networks_seat) - 1.0);
        }
    }
    Ok(lead)
}

fn player(weights: WeightsChoice, playout_sims: u64, rng: &mut Rng) -> Mcts {
    let settings = Settings {
        playout_sims,
        network_sims: NETWORK_SIMS,
        root_noise: 0.0,
        weights,
        time: None,
        threads: 1,
        memory: MEMORY,
    };
    Mcts::new(settings, rng.next_u64())
}
