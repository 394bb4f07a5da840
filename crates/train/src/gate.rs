//! The gate: a match that decides whether new weights take the place of the best.

use std::time::{Duration, Instant};

use hexkin_core::Rng;
use hexkin_engine::learning::Pairing;
use hexkin_engine::{Control, Pentanomial, PlayerSpec, SprtVerdict, Weights};

use crate::Curriculum;
use crate::series::Series;

/// The simulations a move, and the SPRT's two hypotheses in Elo.
#[derive(Clone, Copy)]
pub(crate) struct Conditions {
    sims: u64,
    elo: [f64; 2],
    /// Whether a lead is enough, where the time is up before the test can tell.
    takes_a_lead: bool,
}

/// Weights that have learned more are seldom worse, so the test need not be strict.
pub(crate) const NEW_WEIGHTS: Conditions =
    Conditions { sims: 8, elo: [-15.0, 35.0], takes_a_lead: true };
/// A changed constant is as likely to be worse as better, and shows only in a longer search.
pub(crate) const NEW_CONSTANTS: Conditions =
    Conditions { sims: 200, elo: [0.0, 40.0], takes_a_lead: false };
/// A lead counts only after so many games. To reach them, a match may take `OVERRUN` times its time, or
/// a game whose moves are slow would never get better weights.
const MIN_GAMES: u64 = 20;
const OVERRUN: u32 = 5;
/// The games that measure Elo against a fixed opponent, and its simulations if it has no weights.
const MEASURING_GAMES: u64 = 200;
const MEASURING_PLAYOUTS: u64 = 200;

/// The third of training's three jobs: it plays new weights against the best, in pairs of games with
/// the colours exchanged, until a sequential test (SPRT) can tell.
pub struct Gate {
    curriculum: Curriculum,
    rng: Rng,
}

/// The result of a match at the [`Gate`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GateResult {
    /// The candidate's pairs of games.
    pub pairs: Pentanomial,
    /// It is [`SprtVerdict::Continue`] if the match was cut short.
    pub verdict: SprtVerdict,
    /// Whether the candidate has won: the test has accepted it, or it led when the match was cut short.
    pub is_won: bool,
}

impl Gate {
    /// Plays on these boards, as [`SelfPlay`](crate::SelfPlay) does.
    pub fn new(boards: impl Into<Curriculum>, seed: u64) -> Gate {
        Gate { curriculum: boards.into(), rng: Rng::new(seed) }
    }

    /// Plays until the test ends, the time is up or `control` is stopped. It may overrun the time to
    /// reach 20 games. A candidate that is 15 Elo
    /// worse passes the test once in twenty matches, and one that is 35 Elo better fails as often.
    pub fn test(
        &mut self,
        candidate: &Weights,
        best: &Weights,
        time: Duration,
        threads: usize,
        control: &Control,
    ) -> GateResult {
        self.test_under(NEW_WEIGHTS, [candidate, best], time, threads, control)
    }

    pub(crate) fn test_under(
        &mut self,
        conditions: Conditions,
        weights: [&Weights; 2],
        time: Duration,
        threads: usize,
        control: &Control,
    ) -> GateResult {
        let Conditions { sims, elo: [elo0, elo1], takes_a_lead } = conditions;
        let players =
            weights.map(|weights| PlayerSpec::searching_with(Some(weights)).with_sims(sims));
        let verdict = |pairs: &Pentanomial| SprtVerdict::of(pairs.llr(elo0, elo1));
        let started = Instant::now();
        let is_enough = |pairs: &Pentanomial| {
            verdict(pairs) != SprtVerdict::Continue
                || pairs.games() >= MIN_GAMES && started.elapsed() >= time
        };
        let limit = if takes_a_lead { time.saturating_mul(OVERRUN) } else { time };
        let pairs = self.play(&players, weights[0].positions(), is_enough, limit, threads, control);
        let leads = pairs.games() >= MIN_GAMES && pairs.llr(elo0, elo1) > 0.0 && pairs.elo() > 0.0;
        let is_won = verdict(&pairs) == SprtVerdict::AcceptH1 || takes_a_lead && leads;
        GateResult { pairs, verdict: verdict(&pairs), is_won }
    }

    /// Plays a match of fixed length, whose Elo no early stop flatters. Weights that have learned
    /// nothing are no yardstick, and playouts take their place.
    pub(crate) fn measure(
        &mut self,
        [candidate, fixed]: [&Weights; 2],
        time: Duration,
        threads: usize,
        control: &Control,
    ) -> Pentanomial {
        let players = [Some(candidate), Some(fixed).filter(|fixed| fixed.positions() > 0)];
        let players = players.map(|weights| {
            let sims = if weights.is_some() { NEW_WEIGHTS.sims } else { MEASURING_PLAYOUTS };
            PlayerSpec::searching_with(weights).with_sims(sims)
        });
        let is_enough = |pairs: &Pentanomial| pairs.games() >= MEASURING_GAMES;
        // On the largest boards, so that all of a run's figures are of the same games.
        self.play(&players, u64::MAX, is_enough, time, threads, control)
    }

    fn play(
        &mut self,
        players: &[PlayerSpec; 2],
        positions: u64,
        is_enough: impl Fn(&Pentanomial) -> bool + Sync,
        time: Duration,
        threads: usize,
        control: &Control,
    ) -> Pentanomial {
        let (started, odds) = (Instant::now(), self.curriculum.odds(positions));
        let series = Series {
            pairing: Pairing { players, random_moves: 2, adjudicates: true },
            pick: &|rng| odds.pick(rng),
            seed: self.rng.next_u64(),
            threads,
        };
        series.play(is_enough, || control.is_stopped() || started.elapsed() >= time)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Trainer;

    #[test]
    fn it_promotes_the_stronger_and_turns_the_weaker_away() {
        let boards = vec![hexkin_hex::game().rules_at(6).unwrap()];
        let trained = Weights::from_bytes(boards[0].weights().unwrap()).unwrap();
        let random = Trainer::new(boards.clone(), None, 1).weights().clone();
        let (mut gate, hour) = (Gate::new(boards, 1), Duration::from_secs(3600));
        let mut test = |candidate: &Weights, best: &Weights, time: Duration| {
            let result = gate.test(candidate, best, time, 2, &Control::new());
            (result.verdict, result.is_won)
        };
        assert_eq!(test(&trained, &random, hour), (SprtVerdict::AcceptH1, true));
        assert_eq!(test(&random, &trained, hour), (SprtVerdict::AcceptH0, false));
        assert_eq!(test(&trained, &random, Duration::ZERO), (SprtVerdict::Continue, false));
    }
}
