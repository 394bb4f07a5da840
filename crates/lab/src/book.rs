//! The openings that a searching player's games begin with. Left to itself it would play its one
//! favourite, and a figure would describe that opening and not the game.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use hexkin_core::{Cell, Game, Move, Position, Rng, Rules, Seat, Symmetry};
use hexkin_engine::{Candidate, Control, PlayerError, PlayerSpec};

/// The simulations for the values of all first moves together, and the least for each.
const SURVEY_SIMS: u64 = 12_000;
const MIN_SIMS: u64 = 8;
/// Under the pie rule, half of the first moves are played, within these bounds.
const SPREAD: [usize; 2] = [4, 8];
/// A later move is one of the best few, is nearly as good as the best, and has been searched enough
/// for that to be known.
const CHOICES: usize = 4;
const MIN_SHARE_OF_SIMS: u64 = 50;
/// The margin near a certain result, and in an even position, where the same slip costs more points.
const MARGINS: [f64; 2] = [0.02, 0.1];
/// In a position that is worth less than this, any of the best few will do.
const LOST: f64 = 0.15;

/// A move, and the mover's chance after it if nobody swaps.
pub(crate) type Entry = (Move, f64);

/// One game's openings, as one network sees them. Each is worked out when it is first needed, and
/// depends on nothing but the position, so threads and order change nothing.
#[derive(Debug)]
pub(crate) struct Book {
    judge: PlayerSpec,
    first_moves: Mutex<Vec<Entry>>,
    choices: Mutex<HashMap<Vec<Move>, Vec<Entry>>>,
}

/// The cells that a game can begin with, in sets that symmetries make equal.
pub(crate) fn openings(rules: &Rules) -> Vec<Vec<Cell>> {
    equal_steps(&Position::new(rules), &rules.symmetries())
}

/// The same for a position that these symmetries leave as it is.
pub(crate) fn equal_steps(position: &Position, symmetries: &[Symmetry]) -> Vec<Vec<Cell>> {
    let sets = position.steps().filter_map(|(cell, _)| {
        let mut images: Vec<Cell> =
            symmetries.iter().map(|symmetry| symmetry.image(cell)).collect();
        images.sort_unstable();
        images.dedup();
        (images[0] == cell).then_some(images)
    });
    sets.collect()
}

impl Book {
    pub(crate) fn new(judge: PlayerSpec) -> Book {
        Book { judge, first_moves: Mutex::default(), choices: Mutex::default() }
    }

    fn best_moves(
        &self,
        game: &Game,
        sims: u64,
        control: &Control,
    ) -> Result<Vec<Candidate>, PlayerError> {
        let mut searcher =
            self.judge.with_sims(sims).searcher(0).expect("with_sims gives a searcher");
        let moves = searcher.estimate(game, CHOICES, control)?.moves;
        // A hurried search must not be kept.
        if control.is_stopped() { Err(PlayerError::Stopped) } else { Ok(moves) }
    }

    fn sims(&self) -> u64 {
        self.judge.sims().unwrap_or(MIN_SIMS)
    }

    /// The first moves from the strongest, with one of each set that symmetries make equal. `start` has
    /// no pie rule.
    pub(crate) fn first_moves(
        &self,
        start: &Game,
        control: &Control,
    ) -> Result<Vec<Entry>, PlayerError> {
        let mut known = self.first_moves.lock().unwrap_or_else(PoisonError::into_inner);
        if known.is_empty() {
            let mut rng = Rng::new(0);
            let first = |cells: Vec<Cell>| start.position().random_move_from(cells[0], &mut rng);
            let moves: Vec<Move> = openings(start.rules()).into_iter().filter_map(first).collect();
            let sims = (SURVEY_SIMS / moves.len().max(1) as u64).min(self.sims()).max(MIN_SIMS);
            let mut valued = Vec::new();
            for mv in moves {
                let mut after = start.clone();
                after.play(mv).map_err(|error| PlayerError::Failed(error.to_string()))?;
                let value = match after.winner() {
                    Some(winner) => winner.score_for(Seat::First),
                    None => {
                        let reply = self.best_moves(&after, sims, control)?[0].value;
                        if after.to_move() == Seat::First { reply } else { 1.0 - reply }
                    }
                };
                valued.push((mv, value));
            }
            valued.sort_by(|a, b| b.1.total_cmp(&a.1));
            *known = valued;
        }
        Ok(known.clone())
    }

    /// The first moves that a good player might choose under the pie rule: those on either side of even.
    pub(crate) fn fair_moves(
        &self,
        start: &Game,
        control: &Control,
    ) -> Result<Vec<Entry>, PlayerError> {
        let all = self.first_moves(start, control)?;
        let count = (all.len() / 2).clamp(SPREAD[0], SPREAD[1]).min(all.len());
        let even = all.partition_point(|&(_, value)| value > 0.5);
        let first = even.saturating_sub(count / 2).min(all.len() - count);
        Ok(all[first..first + count].to_vec())
    }

    /// The moves that a good player might choose here.
    pub(crate) fn good_moves(
        &self,
        game: &Game,
        control: &Control,
    ) -> Result<Vec<Entry>, PlayerError> {
        let choices = || self.choices.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = choices().get(game.moves()) {
            return Ok(known.clone());
        }
        let moves = self.best_moves(game, self.sims(), control)?;
        let best = moves[0];
        let margin = (4.0 * best.value * (1.0 - best.value) * MARGINS[1]).max(MARGINS[0]);
        let is_good = |other: &&Candidate| {
            best.value < LOST
                || other.value >= best.value - margin && MIN_SHARE_OF_SIMS * other.sims >= best.sims
        };
        let good: Vec<Entry> =
            moves.iter().filter(is_good).map(|good| (good.mv, good.value)).collect();
        choices().insert(game.moves().to_vec(), good.clone());
        Ok(good)
    }
}
