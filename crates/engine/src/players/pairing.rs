//! A pair of games from one random opening, with the seats exchanged.

use hexkin_core::{Game, Move, Rng, Rules, Seat};

use super::player::PlayerError;
use super::spec::PlayerSpec;
use crate::control::Control;

/// A game is adjudicated once both players give one of them less than this.
const ADJUDICATION: f64 = 0.005;
/// A game that takes stones off could go on for long. After this many moves for each cell, it is a draw.
const MAX_MOVES_A_CELL: usize = 8;

/// Two computer players, and how they meet.
#[derive(Clone, Copy, Debug)]
pub struct Pairing<'a> {
    /// The players.
    pub players: &'a [PlayerSpec; 2],
    /// The random moves with which both games begin.
    pub random_moves: usize,
    /// Whether a game ends once both players agree on its winner.
    pub adjudicates: bool,
}

/// How a pair of games went.
#[derive(Clone, Copy, Debug, Default)]
pub struct PlayedPair {
    /// The first player's, from 0 to 4.
    pub half_points: u64,
    /// The moves of both games.
    pub moves: usize,
}

impl Pairing<'_> {
    /// Plays both games. `None` if `is_over` came true before they had ended.
    ///
    /// # Errors
    /// If a player fails, or is a person.
    pub fn play(
        &self,
        rules: &Rules,
        rng: &mut Rng,
        is_over: &dyn Fn() -> bool,
    ) -> Result<Option<PlayedPair>, PlayerError> {
        let mut opening = Game::new(rules);
        for _ in 0..self.random_moves {
            if let Some(mv) = opening.position().random_move(rng) {
                play(&mut opening, mv)?;
            }
        }
        let mut pair = PlayedPair::default();
        for seat in Seat::BOTH {
            let mut game = opening.clone();
            let Some(score) = self.finish(&mut game, seat, rng, is_over)? else { return Ok(None) };
            pair.half_points += (2.0 * score) as u64;
            pair.moves += game.moves().len();
        }
        Ok(Some(pair))
    }

    /// The score of the first player, which has this seat.
    fn finish(
        &self,
        game: &mut Game,
        seat: Seat,
        rng: &mut Rng,
        is_over: &dyn Fn() -> bool,
    ) -> Result<Option<f64>, PlayerError> {
        let mut players = Vec::new();
        for spec in self.players {
            let is_a_person = || PlayerError::Failed(format!("{spec} is not a computer"));
            players.push(spec.player(rng.next_u64()).ok_or_else(is_a_person)?);
        }
        // The first player's value, as each player last saw it.
        let mut values = [0.5; 2];
        for _ in 0..MAX_MOVES_A_CELL * game.board().cell_count() {
            if game.is_over() {
                break;
            } else if is_over() {
                return Ok(None);
            }
            let mover = usize::from(game.to_move() != seat);
            let choice = players[mover].choose(game, &Control::new())?;
            play(game, choice.mv)?;
            let value = choice.value.unwrap_or(0.5);
            values[mover] = if mover == 0 { value } else { 1.0 - value };
            let agree_on =
                |score: &f64| values.iter().all(|value| (value - score).abs() < ADJUDICATION);
            if self.adjudicates
                && let Some(score) = [0.0, 1.0].into_iter().find(agree_on)
            {
                return Ok(Some(score));
            }
        }
        Ok(Some(game.winner().map_or(0.5, |winner| winner.score_for(seat))))
    }
}

fn play(game: &mut Game, mv: Move) -> Result<(), PlayerError> {
    game.play(mv).map_err(|error| PlayerError::Failed(error.to_string()))
}
