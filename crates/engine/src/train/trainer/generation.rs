//! One generation in one process: self-play and learning in turns, and then the gate.

use std::time::{Duration, Instant};

use super::{Fitted, Trainer};
use crate::control::Control;
use crate::nn::{PuctConstants, Weights};
use crate::train::gate::NEW_CONSTANTS;
use crate::train::{GateResult, SprtVerdict, usable_threads};

/// The most of a generation's time that the gate may take.
const GATE_SHARE: f64 = 0.15;
/// Between two turns of the learner, each thread plays this share of the window, so that it seldom
/// waits for another's last game, and plays with fresh weights.
const TURN_SHARE: u64 = 100;

/// How one generation went.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Generation {
    /// Its number, from 1.
    pub number: u32,
    /// How many positions have been played in all.
    pub positions: u64,
    /// The mean cross-entropy of the policy and of the value, if anything was learned.
    pub losses: Option<[f32; 2]>,
    /// Its score against the weights before it, from 0 to 1, and the number of games.
    pub trial: Option<(f64, u64)>,
    /// That match in full, if there was one.
    pub gate: Option<GateResult>,
    /// Whether it takes their place.
    pub is_kept: bool,
}

impl Trainer {
    /// Plays and learns for about so long, then keeps the new weights if they pass the gate.
    /// `progress` gets the number of positions now and then.
    pub fn learn(
        &mut self,
        time: Duration,
        threads: usize,
        control: &Control,
        progress: impl Fn(u64) + Sync,
    ) -> Generation {
        // Weights that have learned nothing need no beating.
        let (started, is_first, mut fitted) =
            (Instant::now(), self.best.positions == 0, Fitted::default());
        let learning = if is_first { time } else { time.mul_f64(1.0 - GATE_SHARE / 2.0) };
        let left = || learning.saturating_sub(started.elapsed());
        while !control.is_stopped() && !left().is_zero() {
            let (weights, positions) = (
                self.self_play_weights().clone(),
                self.window() / TURN_SHARE * usable_threads(threads) as u64,
            );
            let games = self.self_play.play(&weights, positions, left(), threads, control);
            self.unsaved.extend(games.games.iter().cloned());
            self.remember(games, true).expect("its own games follow the rules");
            self.fit_into(&mut fitted, left(), threads, control);
            progress(self.candidate.positions);
        }
        self.forget_old_unsaved_games();
        let candidate = self.candidate.clone();
        let mut gate = None;
        // While the replay buffer fills, nothing is learned, and a match would only cost time.
        let [new, old] = [&candidate, &self.best].map(|weights| &weights.model.network.parameters);
        if !is_first && new[..] != old[..] {
            gate = Some(self.gate.test(
                &candidate,
                &self.best,
                time.mul_f64(GATE_SHARE),
                threads,
                control,
            ));
        }
        Generation { losses: fitted.mean_losses(), ..self.conclude(candidate, gate, is_first) }
    }

    /// Tries a change to one constant of the search, and keeps it if it passes a sequential test.
    pub fn tune(&mut self, time: Duration, threads: usize, control: &Control) -> Generation {
        let mut candidate = self.best.clone();
        let PuctConstants { c_puct, fpu_reduction } = &mut candidate.constants;
        match self.generations % 4 {
            0 => *c_puct = (*c_puct * 1.5).min(10.0),
            1 => *c_puct = (*c_puct / 1.5).max(0.05),
            2 => *fpu_reduction = (*fpu_reduction * 2.0).min(2.0),
            _ => *fpu_reduction /= 2.0,
        }
        let gate =
            self.gate.test_under(NEW_CONSTANTS, [&candidate, &self.best], time, threads, control);
        let generation = self.conclude(candidate, Some(gate), false);
        self.candidate.constants = self.best.constants;
        generation
    }

    fn conclude(
        &mut self,
        candidate: Weights,
        gate: Option<GateResult>,
        is_first: bool,
    ) -> Generation {
        let is_kept = is_first || gate.is_some_and(|gate| gate.verdict == SprtVerdict::AcceptH1);
        if is_kept {
            self.promote(candidate);
        }
        self.generations += 1;
        let counts = gate.map_or([0; 5], |gate| gate.pairs.counts());
        let (pairs, half_points) = (
            counts.iter().sum::<u64>(),
            (0..).zip(counts).map(|(points, pairs)| points * pairs).sum::<u64>(),
        );
        let trial = (pairs > 0).then(|| (half_points as f64 / (4 * pairs) as f64, 2 * pairs));
        Generation {
            number: self.generations,
            positions: self.candidate.positions,
            losses: None,
            trial,
            gate,
            is_kept,
        }
    }

    /// If nobody takes the games, they must not pile up beyond what any buffer could hold.
    fn forget_old_unsaved_games(&mut self) {
        let mut room = Trainer::MAX_POSITIONS;
        let fits = |game: &&super::SelfPlayGame| {
            room.checked_sub(game.searches.len() as u64).map(|left| room = left).is_some()
        };
        let kept = self.unsaved.iter().rev().take_while(fits).count();
        self.unsaved.drain(..self.unsaved.len() - kept);
    }
}
