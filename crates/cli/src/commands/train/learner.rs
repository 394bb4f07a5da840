//! The learner's job, which owns the checkpoint, and the one process that does all three jobs.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use clap::builder::RangedU64ValueParser;
use hexkin_core::Registry;
use hexkin_engine::{Generation, NetworkSize, Trainer, Weights};

use super::folder::{Role, read_plain_file, read_weights};
use super::history::{self, History, Loss, Match};
use super::{Run, game_files, write_own};
use crate::files::{Fingerprint, OwnFiles};
use crate::{output, progress};

/// A generation lasts this share of the run so far, within these bounds.
const GENERATION_SHARE: f64 = 0.25;
const GENERATION: (Duration, Duration) = (Duration::from_secs(45), Duration::from_secs(600));
/// A learner with workers of its own saves, and hands them its weights, at least this often.
const FITTING_TIME: Duration = Duration::from_secs(10);

/// What network a run trains.
#[derive(clap::Args)]
pub(super) struct Start {
    /// Start from a game's own weights, from `family` or from a file, unless there is a checkpoint [default: from nothing]
    #[arg(long, value_name = "GAME_OR_FILE")]
    from: Option<String>,
    /// Go on with a network of this width: 48, 64, 80, 96, 112 or 128 [default: as it is, or 48]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::from(48..=128))]
    channels: Option<usize>,
    /// Go on with a network of this depth [default: as it is, or 8]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::from(1..=64))]
    blocks: Option<usize>,
}

pub(super) struct Learner<'a> {
    run: &'a Run,
    trainer: Trainer,
    checkpoint: PathBuf,
    files: OwnFiles,
    reader: game_files::Reader,
    _lock: File,
}

impl Start {
    fn weights(&self, registry: &Registry) -> Result<Option<Weights>> {
        let Some(name) = &self.from else { return Ok(None) };
        let is_file = Path::new(name).is_file();
        Ok(Some(if !is_file && registry.game(name).is_ok() {
            let bytes = registry.rules(name)?.weights();
            Weights::from_bytes(
                bytes.with_context(|| format!("{name} has no weights of its own"))?,
            )?
        } else if !is_file && name.eq_ignore_ascii_case("family") {
            Weights::family()
        } else {
            read_weights(Path::new(name), &[])?
        }))
    }

    fn size(&self, present: NetworkSize) -> Result<NetworkSize> {
        let channels = self.channels.unwrap_or(present.channels());
        let blocks = self.blocks.unwrap_or(present.blocks());
        NetworkSize::new(channels, blocks).with_context(|| {
            let fitting = (1..).take_while(|&blocks| NetworkSize::new(channels, blocks).is_some());
            let limit = match fitting.last() {
                Some(most) => {
                    format!("the weights must fit in 2 MiB, so it has 1 to {most} blocks")
                }
                None => "the channels are 48, 64, 80, 96, 112 or 128".to_owned(),
            };
            format!("there is no network of {channels} channels and {blocks} blocks: {limit}")
        })
    }
}

impl<'a> Learner<'a> {
    /// Goes on from the checkpoint, or starts. Whatever can be refused is, before anything is written.
    pub(super) fn open(run: &'a Run, start: &Start, registry: &Registry) -> Result<Learner<'a>> {
        let (checkpoint, mut files) =
            (run.output.with_added_extension("checkpoint"), OwnFiles::default());
        // Anything there but these games' weights is refused.
        let is_in_use = fs::metadata(&run.output).is_ok_and(|file| file.len() > 0);
        let earlier = is_in_use.then(|| read_weights(&run.output, &run.boards)).transpose()?;
        let is_resumed = checkpoint.exists();
        let mut trainer = if is_resumed {
            output::note(format!("going on from {}", checkpoint.display()));
            let resumed = read_plain_file(&checkpoint).and_then(|bytes| {
                files.adopt(&checkpoint, Fingerprint::of(&bytes));
                Ok(Trainer::resume(run.boards.clone(), &bytes, run.seed)?)
            });
            resumed.with_context(|| format!("cannot go on from {}", checkpoint.display()))?
        } else if earlier.is_some() && start.from.is_some() {
            let file = run.output.display();
            bail!("{file} holds weights already; leave out --from to go on from them");
        } else {
            let weights = start.weights(registry)?.or(earlier);
            Trainer::new(run.boards.clone(), weights, run.seed)
        };
        let size = start.size(trainer.candidate().size())?;

        run.folder.create()?;
        let (_lock, mut reader) = (run.folder.lock("learner")?, game_files::Reader::default());
        // A damaged history is better found now than after a generation's work.
        History::read(&run.folder)?;
        reader.read_into(&run.folder, &mut trainer)?;
        trainer.resize(size);
        if is_resumed {
            follow_the_gate(run, &mut trainer);
        }
        // The same weights in an earlier format need no backup.
        if let Ok(bytes) = read_plain_file(&run.output)
            && Weights::from_bytes(&bytes)
                .is_ok_and(|old| old.to_bytes() == trainer.weights().to_bytes())
        {
            files.adopt(&run.output, Fingerprint::of(&bytes));
        }
        let mut learner = Learner { run, trainer, checkpoint, files, reader, _lock };
        learner.save()?;
        learner.save_best()?;
        Ok(learner)
    }

    /// The games go before the checkpoint that has counted them, so that a kill loses none.
    fn save(&mut self) -> Result<()> {
        let (run, trainer) = (self.run, &mut self.trainer);
        for games in trainer.take_games() {
            game_files::write(&run.folder, &games)?;
        }
        write_own(&mut self.files, &self.checkpoint, &trainer.checkpoint())?;
        run.folder.publish(Role::SelfPlay, trainer.self_play_weights())?;
        run.folder.publish(Role::Candidate, trainer.candidate())
    }

    fn save_best(&mut self) -> Result<()> {
        let (run, best) = (self.run, self.trainer.weights());
        run.folder.publish(Role::Best, best)?;
        write_own(&mut self.files, &run.output, &best.to_bytes())
    }

    fn generation_time(&self) -> Duration {
        self.run.started.elapsed().mul_f64(GENERATION_SHARE).clamp(GENERATION.0, GENERATION.1)
    }

    /// Learns from the workers' games, and leaves the best weights to the gate.
    pub(super) fn work(mut self, announce: impl FnOnce()) -> Result<()> {
        announce();
        let (run, bar) = (self.run, progress::counter("positions")?);
        let (mut losses, mut reported): (Vec<[f32; 2]>, _) = (Vec::new(), Instant::now());
        let positions_before = self.trainer.candidate().positions();
        while !run.is_over() {
            self.reader.read_into(&run.folder, &mut self.trainer)?;
            follow_the_gate(run, &mut self.trainer);
            match self.trainer.fit(FITTING_TIME.min(run.time_left()), run.threads, &run.control) {
                Some(loss) => {
                    losses.push(loss);
                    self.save()?;
                }
                None => run.wait_for_other_jobs(),
            }
            let positions = self.trainer.candidate().positions();
            bar.set_position(positions);
            if !losses.is_empty() && (run.is_over() || reported.elapsed() >= self.generation_time())
            {
                let mean = |head: usize| {
                    losses.iter().map(|loss| loss[head]).sum::<f32>() / losses.len() as f32
                };
                let loss = Loss::new(positions, reported.elapsed(), [mean(0), mean(1)]);
                let words = history::add_loss(&run.folder, loss)?;
                bar.suspend(|| output::note(format!("{positions} positions; {words}")));
                (losses, reported) = (Vec::new(), Instant::now());
            }
        }
        if self.trainer.candidate().positions() == positions_before {
            let folder = run.folder.root().display();
            output::note(format!(
                "warning: no new games came to {folder}; --job worker plays them"
            ));
        }
        Ok(())
    }

    /// Plays, learns and tests by turns, or tunes. It also learns from any workers that have joined.
    pub(super) fn do_all_jobs(mut self, is_tuning: bool, announce: impl FnOnce()) -> Result<()> {
        let (run, _lock) = (self.run, self.run.folder.lock("gate")?);
        announce();
        let bar = progress::counter("positions")?;
        loop {
            let (started, left, usual) = (Instant::now(), run.time_left(), self.generation_time());
            let is_last = !is_tuning && left < usual.mul_f64(1.5);
            let generation = if is_tuning {
                self.trainer.tune(left, run.threads, &run.control)
            } else {
                let time = if is_last { left } else { usual };
                self.trainer.learn(time, run.threads, &run.control, |count| bar.set_position(count))
            };
            self.save()?;
            self.save_best()?;
            let words = self.record(&generation, started.elapsed())?;
            bar.suspend(|| output::note(words));
            if is_last || run.is_over() {
                return Ok(());
            }
            self.reader.read_into(&run.folder, &mut self.trainer)?;
        }
    }

    /// Adds a generation to the history, and gives it in words.
    fn record(&self, generation: &Generation, time: Duration) -> Result<String> {
        let Generation { number, positions, losses, gate, is_kept, .. } = *generation;
        let (folder, seconds) = (&self.run.folder, self.run.started.elapsed().as_secs());
        let mut parts =
            vec![format!("generation {number} after {seconds} s: {positions} positions")];
        if let Some(losses) = losses {
            parts.push(history::add_loss(folder, Loss::new(positions, time, losses))?);
        }
        parts.push(history::add_match(folder, Match::new(positions, gate, is_kept))?);
        Ok(parts.join("; "))
    }
}

/// Takes up what a gate has promoted. Weights that cannot be read are the gate's to report.
fn follow_the_gate(run: &Run, trainer: &mut Trainer) {
    if let Ok(Some(best)) = run.folder.weights(Role::Best, &run.boards)
        && best.positions() >= trainer.weights().positions()
    {
        trainer.promote(best);
    }
}
