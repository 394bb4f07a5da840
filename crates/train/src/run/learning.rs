//! The learner's job, which owns the checkpoint.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use hexkin_engine::{NetworkSize, Weights};
use hexkin_files::{Fingerprint, OwnFiles};

use super::folder::{Role, read_best, read_plain_file};
use super::history::{self, Loss};
use super::page;
use super::setting::Setting;
use super::{Run, game_files};
use crate::trainer::Fitted;
use crate::{SelfPlayGames, Trainer};

/// It saves, and hands the other jobs its weights, at least this often.
const SAVING_INTERVAL: Duration = Duration::from_secs(20);

pub(super) struct Learning {
    trainer: Trainer,
    checkpoint: PathBuf,
    files: OwnFiles,
    reader: game_files::Reader,
    saved: Instant,
    /// When this generation began, and its losses.
    began: Instant,
    fitted: Fitted,
    first_positions: u64,
    _lock: File,
}

impl Learning {
    /// Goes on from the checkpoint or the output, or else starts: from the run's own start, the `usual`
    /// weights, or nothing. `None` if another program is the learner.
    pub(super) fn open(setting: &Setting<'_>, usual: Option<&Weights>) -> Result<Option<Learning>> {
        let (run, folder) = (setting.run, &setting.folder);
        let checkpoint = run.output.with_added_extension("checkpoint");
        let mut files = OwnFiles::default();
        let best = pass_over_in_cache(setting, &run.output, read_best(run))?;
        let resumed = pass_over_in_cache(setting, &checkpoint, resume(run, &checkpoint))?;
        let mut trainer = match (resumed, &best) {
            (Some((trainer, _)), Some(best))
                if best.positions() > trainer.candidate().positions() =>
            {
                let [old, new] = [&checkpoint, &run.output].map(|path| path.display());
                setting.note(format!(
                    "{old} is older than {new}, so training goes on from the weights"
                ));
                Trainer::new(run.curriculum.clone(), Some(best.clone()), run.seed)
            }
            (Some((trainer, contents)), _) => {
                setting.note(format!("going on from {}", checkpoint.display()));
                files.adopt(&checkpoint, contents);
                trainer
            }
            (None, Some(_)) if run.start.is_some() => {
                bail!(
                    "{} holds weights already; leave out --from to go on from them",
                    run.output.display()
                )
            }
            (None, _) => {
                let start = best.as_ref().or(run.start.as_ref()).or(usual);
                Trainer::new(run.curriculum.clone(), start.cloned(), run.seed)
            }
        };
        let size = size_for(run, trainer.candidate().size())?;

        folder.create()?;
        let Some(_lock) = folder.lock("learner")? else { return Ok(None) };
        // This reads the history too, whose damage is better found now than after a generation's work.
        page::write(setting)?;
        let mut reader = game_files::Reader::default();
        reader.read_into(setting, &mut trainer)?;
        trainer.resize(size);
        match best {
            Some(best) => trainer.promote(best),
            None => files.write(&run.output, &trainer.weights().to_bytes()).map(drop)?,
        }
        if !matches!(setting.published(Role::First), Ok(Some(_))) {
            folder.publish(Role::First, trainer.weights())?;
        }
        let (now, first_positions) = (Instant::now(), trainer.candidate().positions());
        let fitted = Fitted::default();
        let mut learning = Learning {
            trainer,
            checkpoint,
            files,
            reader,
            saved: now,
            began: now,
            fitted,
            first_positions,
            _lock,
        };
        learning.save(setting)?;
        Ok(Some(learning))
    }

    pub(super) fn best(&self) -> &Weights {
        self.trainer.weights()
    }

    pub(super) fn self_play_weights(&self) -> &Weights {
        self.trainer.self_play_weights()
    }

    pub(super) fn positions(&self) -> u64 {
        self.trainer.candidate().positions()
    }

    pub(super) fn generations(&self) -> u32 {
        self.trainer.generations
    }

    pub(super) fn has_had_new_games(&self) -> bool {
        self.positions() > self.first_positions
    }

    pub(super) fn add_own_games(&mut self, games: SelfPlayGames) {
        self.trainer.add_own_games(games);
    }

    /// Learns from any new games, and tells whether anything was due.
    pub(super) fn take_turn(&mut self, setting: &Setting<'_>, end: Instant) -> Result<bool> {
        let (run, before) = (setting.run, self.fitted.samples());
        self.reader.read_into(setting, &mut self.trainer)?;
        let time = end.saturating_duration_since(Instant::now()).min(SAVING_INTERVAL);
        let time_left = setting.time_left().div_duration_f32(run.time);
        self.trainer.fit_into(&mut self.fitted, time, time_left, run.threads, &run.control);
        let has_learned = self.fitted.samples() > before;
        // Alone, it has only the folder through which to reach the other jobs.
        if has_learned && run.job.is_some() || self.saved.elapsed() >= SAVING_INTERVAL {
            self.follow_the_gate(setting);
            self.save(setting)?;
        }
        Ok(has_learned)
    }

    /// Saves, adds the generation to the history, and gives it in words.
    pub(super) fn end_generation(&mut self, setting: &Setting<'_>) -> Result<Vec<String>> {
        self.trainer.generations += 1;
        self.save(setting)?;
        let (number, positions) = (self.generations(), self.positions());
        let seconds = setting.started.elapsed().as_secs();
        let mut parts =
            vec![format!("generation {number} after {seconds} s: {positions} positions")];
        let time = std::mem::replace(&mut self.began, Instant::now()).elapsed();
        if let Some(losses) = std::mem::take(&mut self.fitted).mean_losses() {
            parts.push(history::add_loss(&setting.folder, Loss::new(positions, time, losses))?);
        }
        Ok(parts)
    }

    /// Takes up what a gate has promoted. Weights that cannot be read are the gate's to report.
    pub(super) fn follow_the_gate(&mut self, setting: &Setting<'_>) {
        if let Ok(Some(best)) = read_best(setting.run) {
            self.trainer.promote(best);
        }
    }

    /// The games go before the checkpoint that has counted them, so that a kill loses none.
    fn save(&mut self, setting: &Setting<'_>) -> Result<()> {
        for games in self.trainer.take_games() {
            self.reader.pass_over(game_files::write(setting, &games)?);
        }
        let backup = self.files.write(&self.checkpoint, &self.trainer.checkpoint())?;
        backup.iter().for_each(|backup| setting.note(backup));
        self.saved = Instant::now();
        setting.folder.publish(Role::SelfPlay, self.trainer.self_play_weights())?;
        setting.folder.publish(Role::Candidate, self.trainer.candidate())
    }
}

fn resume(run: &Run, checkpoint: &Path) -> Result<Option<(Trainer, Fingerprint)>> {
    let read = || -> Result<(Trainer, Fingerprint)> {
        let bytes = read_plain_file(checkpoint)?;
        Ok((Trainer::resume(run.curriculum.clone(), &bytes, run.seed)?, Fingerprint::of(&bytes)))
    };
    let resumed = checkpoint.exists().then(read).transpose();
    resumed.with_context(|| format!("cannot go on from {}", checkpoint.display()))
}

/// A file of the user's that cannot be used stops the run. One in the cache is passed over.
fn pass_over_in_cache<T>(
    setting: &Setting<'_>,
    path: &Path,
    read: Result<Option<T>>,
) -> Result<Option<T>> {
    read.or_else(|error| {
        if setting.run.cache.is_none() {
            return Err(error);
        }
        setting.note(format!("warning: passing over {}: {}", path.display(), error.root_cause()));
        Ok(None)
    })
}

fn size_for(run: &Run, present: NetworkSize) -> Result<NetworkSize> {
    let channels = run.channels.unwrap_or(present.channels());
    let blocks = run.blocks.unwrap_or(present.blocks());
    NetworkSize::new(channels, blocks).with_context(|| {
        let fitting = (1..).take_while(|&blocks| NetworkSize::new(channels, blocks).is_some());
        let limit = match fitting.last() {
            Some(most) => format!("the weights must fit in 2 MiB, so it has 1 to {most} blocks"),
            None => "the channels are 48, 64, 80, 96, 112 or 128".to_owned(),
        };
        format!("there is no network of {channels} channels and {blocks} blocks: {limit}")
    })
}
