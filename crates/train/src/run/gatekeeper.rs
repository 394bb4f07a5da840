//! The gate's job, which alone replaces the best weights.

use std::fs::File;
use std::time::{Duration, Instant};

use anyhow::Result;
use hexkin_engine::learning::PuctConstants;
use hexkin_engine::{Pentanomial, Weights};
use hexkin_files::replace;

use super::folder::{Role, read_best};
use super::history::{self, Match};
use super::setting::Setting;
use crate::gate::{Conditions, NEW_CONSTANTS, NEW_WEIGHTS};
use crate::{Gate, GateResult};

/// The share of its time that is kept for measuring a candidate's Elo.
const MEASURING_SHARE: f64 = 0.3;

pub(super) struct Gatekeeper {
    gate: Gate,
    /// The parameters of the last candidate.
    tested: Vec<f32>,
    _lock: File,
}

impl Gatekeeper {
    /// `None` if another program is the gate.
    pub(super) fn open(setting: &Setting<'_>) -> Result<Option<Gatekeeper>> {
        let run = setting.run;
        read_best(run)?;
        setting.folder.create()?;
        let gate = Gate::new(run.curriculum.clone(), !run.seed);
        Ok(setting.folder.lock("gate")?.map(|_lock| Gatekeeper { gate, tested: Vec::new(), _lock }))
    }

    /// Tests the learner's latest weights, if they are new, and gives the result in words.
    pub(super) fn test_candidate(
        &mut self,
        setting: &Setting<'_>,
        time: Duration,
    ) -> Result<Option<String>> {
        let (run, started) = (setting.run, Instant::now());
        let (Some(candidate), Some(best)) = (setting.published(Role::Candidate)?, read_best(run)?)
        else {
            return Ok(None);
        };
        let parameters = &candidate.network().parameters[..];
        // While the replay buffer fills, nothing is learned, and a match would only cost time.
        if [&self.tested[..], &best.network().parameters].contains(&parameters)
            || candidate.positions() == 0
        {
            return Ok(None);
        }
        self.tested = parameters.to_vec();
        let candidate = candidate.with_constants(best.constants());
        let (first, to_measure) = (setting.published(Role::First)?, time.mul_f64(MEASURING_SHARE));
        let measure = |first: Weights| {
            self.gate.measure([&candidate, &first], to_measure, run.threads, &run.control)
        };
        let against_first = first.map(measure).unwrap_or_default();
        // Weights that have learned nothing need no beating.
        let conditions = (best.positions() > 0).then_some(NEW_WEIGHTS);
        let time = time.saturating_sub(started.elapsed().min(to_measure));
        let (result, is_kept) = self.challenge(setting, conditions, [&candidate, &best], time)?;
        let entry = Match::new(candidate.positions(), result, against_first, is_kept);
        let words = history::add_match(&setting.folder, entry)?;
        Ok(Some(if run.job.is_some() {
            format!("{} positions; {words}", candidate.positions())
        } else {
            words
        }))
    }

    /// Tries a change to one constant of the search, and gives the result in words.
    pub(super) fn tune(
        &mut self,
        setting: &Setting<'_>,
        turn: u32,
        time: Duration,
    ) -> Result<String> {
        let Some(best) = read_best(setting.run)? else {
            return Ok("there are no weights to tune".into());
        };
        let PuctConstants { mut c_puct, mut fpu_reduction } = best.constants();
        match turn % 4 {
            0 => c_puct = (c_puct * 1.5).min(10.0),
            1 => c_puct = (c_puct / 1.5).max(0.05),
            2 => fpu_reduction = (fpu_reduction * 2.0).min(2.0),
            _ => fpu_reduction /= 2.0,
        }
        let candidate = best.clone().with_constants(PuctConstants { c_puct, fpu_reduction });
        let (result, is_kept) =
            self.challenge(setting, Some(NEW_CONSTANTS), [&candidate, &best], time)?;
        let entry = Match::new(best.positions(), result, Pentanomial::default(), is_kept);
        let words = history::add_match(&setting.folder, entry)?;
        Ok(format!("c_puct {c_puct:.2} and FPU reduction {fpu_reduction:.2}: {words}"))
    }

    /// Plays the match, if there is one, and promotes a candidate that has won. It tells whether it did.
    fn challenge(
        &mut self,
        setting: &Setting<'_>,
        conditions: Option<Conditions>,
        [candidate, best]: [&Weights; 2],
        time: Duration,
    ) -> Result<(Option<GateResult>, bool)> {
        let run = setting.run;
        let test = |conditions| {
            self.gate.test_under(conditions, [candidate, best], time, run.threads, &run.control)
        };
        let result = conditions.map(test);
        if result.is_some_and(|result| !result.is_won) {
            return Ok((result, false));
        }
        // Other weights may have been put there during the match, and those have not been beaten.
        let is_beaten =
            |now: &Weights| now.network().parameters[..] == best.network().parameters[..];
        let Some(beaten) = read_best(run)?.filter(is_beaten) else { return Ok((result, false)) };
        let bytes = candidate.clone().with_levels_of(&beaten).to_bytes();
        // Weights that have learned other sizes may be the better ones there.
        let backup = replace(&run.output, &bytes, |_| beaten.games() == candidate.games())?;
        backup.iter().for_each(|backup| setting.note(backup));
        Ok((result, true))
    }
}
