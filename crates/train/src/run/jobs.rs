//! The training loop. Each generation has turns of playing and learning, and ends at the gate. A
//! program that has only one of the jobs leaves the others' parts out.

use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use hexkin_core::words::listed;
use hexkin_engine::Weights;

use super::folder::{Role, RunFolder};
use super::gatekeeper::Gatekeeper;
use super::learning::Learning;
use super::setting::Setting;
use super::{Event, Job, Run, Verdict, game_files, page};
use crate::{Cache, SelfPlay, SelfPlayGames, usable_threads};

/// A generation lasts this share of the run so far, within these bounds.
const GENERATION_SHARE: f64 = 0.25;
const GENERATION: (Duration, Duration) = (Duration::from_secs(45), Duration::from_secs(600));
/// The most of a generation's time that the gate may take.
const GATE_SHARE: f64 = 0.1;
/// In a turn, each thread plays one in so many of the run's positions, within these bounds. Young weights
/// change quickly, and so are soon taken up again.
const TURNS_A_RUN: u64 = 300;
const MIN_POSITIONS_A_THREAD: u64 = 100;

/// The jobs that this program has.
pub(super) struct Jobs<'a> {
    setting: Setting<'a>,
    worker: Option<SelfPlay>,
    learning: Option<Learning>,
    gate: Option<Gatekeeper>,
    /// The weights that the result is held against.
    baseline: Option<Weights>,
    /// The positions that it has played for another program's learner.
    played: u64,
}

impl<'a> Jobs<'a> {
    /// Whatever can be refused is, before anything is written.
    pub(super) fn open(run: &'a Run, report: &'a dyn Fn(Event)) -> Result<Jobs<'a>> {
        let folder = RunFolder::beside(&run.output);
        let mut jobs = Jobs {
            setting: Setting { run, folder, started: Instant::now(), report },
            worker: None,
            learning: None,
            gate: None,
            baseline: None,
            played: 0,
        };
        let does = |job: Job| run.job.is_none_or(|only| only == job);
        let is_busy = |job: &str| {
            let folder = RunFolder::beside(&run.output);
            format!(
                "{} has a {job} already; add to a run with --job worker",
                folder.root().display()
            )
        };
        if does(Job::Learner) && !jobs.take_learning()? {
            if run.cache.is_none() || run.job.is_some() || run.tunes {
                bail!(is_busy("learner"));
            }
            jobs.setting
                .note("another program is learning this game, so this one plays games for it");
        } else if does(Job::Gate) && !jobs.take_gate()? {
            bail!(is_busy("gate"));
        }
        if does(Job::Worker) && !run.tunes {
            jobs.setting.folder.create()?;
            jobs.worker = Some(SelfPlay::new(run.curriculum.clone(), run.seed));
        }
        let games =
            listed(run.curriculum.games().iter().map(|rules| rules.spec().to_string()), "and");
        jobs.setting.note(format!("training {games}, seed {}", run.seed));
        jobs.setting.started = Instant::now();
        Ok(jobs)
    }

    /// False if another program is the learner.
    fn take_learning(&mut self) -> Result<bool> {
        let run = self.setting.run;
        if self.setting.folder.has_learner() {
            return Ok(false);
        }
        let usual = run.cache.as_ref().map(|_| Weights::best_for(&run.curriculum.games()[0]));
        let usual = usual.transpose()?.map(|(_, weights)| weights);
        self.learning = Learning::open(&self.setting, usual.as_ref())?;
        self.baseline = usual.or(self.learning.as_ref().map(|learning| learning.best().clone()));
        Ok(self.learning.is_some())
    }

    /// False if another program is the gate.
    fn take_gate(&mut self) -> Result<bool> {
        self.gate = Gatekeeper::open(&self.setting)?;
        Ok(self.gate.is_some())
    }

    pub(super) fn work(mut self) -> Result<Option<Verdict>> {
        self.shrink_cache();
        loop {
            let left = self.setting.time_left();
            let usual = self
                .setting
                .started
                .elapsed()
                .mul_f64(GENERATION_SHARE)
                .clamp(GENERATION.0, GENERATION.1);
            let length = if left < usual.mul_f64(1.5) { left } else { usual };
            let has_turns = self.worker.is_some() || self.setting.run.job == Some(Job::Learner);
            let at_the_gate = match &self.gate {
                None => Duration::ZERO,
                Some(_) if has_turns => length.mul_f64(GATE_SHARE),
                Some(_) => left,
            };
            let end = Instant::now() + length.saturating_sub(at_the_gate);
            while has_turns && Instant::now() < end && !self.setting.run.control.is_stopped() {
                self.take_turn(end)?;
            }
            self.end_generation(at_the_gate)?;
            if self.setting.is_over() || has_turns && length == left {
                return self.finish();
            }
        }
    }

    fn take_turn(&mut self, end: Instant) -> Result<()> {
        let run = self.setting.run;
        // It has been playing for another program, which may have ended.
        if run.job.is_none() && self.learning.is_none() && self.take_learning()? {
            self.setting.note("the other program has ended, so this one goes on learning");
        }
        if run.job.is_none() && self.learning.is_some() && self.gate.is_none() {
            self.take_gate()?;
        }
        let has_played = self.play(end)?;
        let has_learned = match &mut self.learning {
            Some(learning) => learning.take_turn(&self.setting, end)?,
            None => false,
        };
        let positions = self.learning.as_ref().map_or(self.played, Learning::positions);
        (self.setting.report)(Event::Positions(positions));
        if !has_played && !has_learned {
            self.setting.wait_for_other_jobs();
        }
        Ok(())
    }

    /// The worker's turn. Its games go to this program's learner, or else into a game file.
    fn play(&mut self, end: Instant) -> Result<bool> {
        let (setting, run) = (&self.setting, self.setting.run);
        let Some(worker) = &mut self.worker else { return Ok(false) };
        let weights = match &self.learning {
            Some(learning) => Some(learning.self_play_weights().clone()),
            None => setting.published(Role::SelfPlay)?,
        };
        let Some(weights) = weights else { return Ok(false) };
        let each = (weights.positions() / TURNS_A_RUN).max(MIN_POSITIONS_A_THREAD);
        let positions =
            (each * usable_threads(run.threads) as u64).min(SelfPlayGames::POSITIONS_A_FILE);
        let time = end.saturating_duration_since(Instant::now());
        let games = worker.play(&weights, positions, time, run.threads, &run.control);
        let positions = games.positions();
        match &mut self.learning {
            Some(learning) => learning.add_own_games(games),
            None if positions == 0 => {}
            None => {
                game_files::write(setting, &games)?;
                self.played += positions;
            }
        }
        Ok(positions > 0)
    }

    fn end_generation(&mut self, at_the_gate: Duration) -> Result<()> {
        let setting = &self.setting;
        let mut parts = Vec::new();
        if let Some(learning) = &mut self.learning {
            parts.extend(learning.end_generation(setting)?);
        }
        if let Some(gate) = &mut self.gate {
            match &self.learning {
                Some(learning) if setting.run.tunes => {
                    parts.push(gate.tune(setting, learning.generations(), at_the_gate)?);
                }
                _ => parts.extend(gate.test_candidate(setting, at_the_gate)?),
            }
            if parts.is_empty() {
                setting.wait_for_other_jobs();
            }
        }
        if let Some(learning) = &mut self.learning {
            learning.follow_the_gate(setting);
        }
        if !parts.is_empty() {
            page::write(setting)?;
            setting.note(parts.join("; "));
        }
        Ok(())
    }

    fn finish(self) -> Result<Option<Verdict>> {
        let (setting, run) = (&self.setting, self.setting.run);
        let folder = setting.folder.root().display();
        match &self.learning {
            // A worker or a gate that has waited all its time in vain must not seem to have succeeded.
            None if setting.published(Role::SelfPlay)?.is_none() => {
                bail!("no learner has started in {folder}; start one with --job learner")
            }
            None if self.worker.is_some() => {
                setting.note(format!("played {} positions", self.played))
            }
            Some(learning) if run.job.is_some() && !learning.has_had_new_games() => {
                setting.note(format!(
                    "warning: no new games came to {folder}; --job worker plays them"
                ));
            }
            _ => {}
        }
        let (None, Some(learning), Some(baseline)) = (run.job, &self.learning, &self.baseline)
        else {
            return Ok(None);
        };
        let Some(mut verdict) = Verdict::reach(run, learning.best(), baseline) else {
            return Ok(None);
        };
        if let Some(cache) = run.cache.as_ref().filter(|_| verdict.is_won()) {
            cache.install(&run.curriculum.games()[0], learning.best().clone())?;
            verdict.is_installed = true;
        }
        self.shrink_cache();
        Ok(Some(verdict))
    }

    fn shrink_cache(&self) {
        self.setting.run.cache.iter().for_each(|cache| cache.shrink_to(Cache::MAX_BYTES));
    }
}
