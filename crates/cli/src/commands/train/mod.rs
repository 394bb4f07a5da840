//! `train`: learn games from their own play, in one process or as jobs that share a folder.

mod folder;
mod game_files;
mod gate;
mod history;
mod learner;
mod page;
mod worker;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use hexkin_core::words::listed;
use hexkin_core::{Registry, Rules};
use hexkin_engine::Control;

use crate::args::{self, GAME_HELP, SeedArg, ThreadsArg};
use crate::files::OwnFiles;
use crate::{interrupt, output};
use folder::{Role, RunFolder};
use history::History;
use learner::{Learner, Start};

/// A smaller board than this teaches next to nothing.
const MIN_CELLS: usize = 16;
/// How long a job with nothing to do waits before it looks at the folder again.
const POLL_INTERVAL: Duration = Duration::from_millis(250);

const SEED_HELP: &str = "The seed. Training goes by the clock, so it does not make a run repeatable \
    [default: a new one, which is reported]";

/// Learn a game from its own play, and write the weights
#[derive(clap::Args)]
#[command(
    after_help = "It also keeps FILE.checkpoint, from which the same command goes on, and the folder
FILE.run, with the games and the page progress.html.

Examples:
  hexkin train {game:66} --output my.weights --time 10m
  hexkin match {game:66} mcts:time=100ms,weights=my.weights mcts:time=100ms,weights=none
  hexkin train {game} --from {other} --output my.weights   start from what another game's weights know
  hexkin train {game} {other} --output my.weights   one network for both
  hexkin train {game} --output my.weights --job worker   play games for a run that is under way
  hexkin train --output my.weights --status   show the losses and the Elo so far",
    mut_arg("seed", |seed| seed.help(SEED_HELP))
)]
pub struct Args {
    #[arg(
        value_name = "GAME",
        required_unless_present = "status",
        help = format!("{GAME_HELP}. It is learned at this size and smaller ones, and serves for all. \
            Several games share one network")
    )]
    games: Vec<String>,
    /// The file for the best weights so far
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// How long to go on for
    #[arg(long, value_name = "LIMIT", default_value = "10m", value_parser = args::time)]
    time: Duration,
    #[command(flatten)]
    start: Start,
    /// Spend the time on the constants of the search, and not on the network
    #[arg(long, conflicts_with = "job")]
    tune: bool,
    /// Do only one of the three jobs. A run needs one learner, one gate and any number of workers
    #[arg(long)]
    job: Option<Job>,
    /// Delete the oldest game files once they take more than this
    #[arg(long, value_name = "AMOUNT", default_value = "1GiB", value_parser = args::memory)]
    keep: usize,
    /// Show how the run has gone, and train nothing
    #[arg(long, conflicts_with_all = ["job", "tune"])]
    status: bool,
    #[command(flatten)]
    seed: SeedArg,
    #[command(flatten)]
    threads: ThreadsArg,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Job {
    /// Play games with the learner's latest weights
    Worker,
    /// Learn from the workers' games
    Learner,
    /// Test the learner's weights against the best, and promote them
    Gate,
}

/// What every job of a run is told.
struct Run {
    boards: Vec<Rules>,
    output: PathBuf,
    folder: RunFolder,
    seed: u64,
    threads: usize,
    started: Instant,
    time: Duration,
    control: Control,
}

impl Args {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let folder = RunFolder::beside(&self.output, self.keep as u64);
        if self.status {
            return output::print(History::read(&folder)?.text());
        }
        let games = self.games.iter().map(|game| registry.rules(game));
        let games: Vec<Rules> = games.collect::<Result<_, _>>()?;
        let run = Run {
            boards: boards_up_to(&games),
            output: self.output,
            folder,
            seed: self.seed.or_new(),
            threads: self.threads.count(),
            started: Instant::now(),
            time: self.time,
            control: interrupt::control(),
        };
        let announce = || {
            let specs = listed(games.iter().map(|rules| rules.spec().to_string()), "and");
            output::note(format!("training {specs}, seed {}", run.seed));
        };
        match self.job {
            Some(Job::Worker) => worker::work(&run, announce)?,
            Some(Job::Gate) => gate::work(&run, announce)?,
            Some(Job::Learner) => Learner::open(&run, &self.start, registry)?.work(announce)?,
            None => Learner::open(&run, &self.start, registry)?.do_all_jobs(self.tune, announce)?,
        }
        let file = run.output.display();
        if run.control.is_stopped() {
            bail!("interrupted: {file} has the best weights so far, and the same command goes on");
        } else if self.job.is_none() {
            output::print(format!("Play with them as mcts:weights={file}\n"))?;
        }
        Ok(())
    }
}

impl Run {
    fn time_left(&self) -> Duration {
        self.time.saturating_sub(self.started.elapsed())
    }

    fn is_over(&self) -> bool {
        self.control.is_stopped() || self.time_left().is_zero()
    }

    fn wait_for_other_jobs(&self) {
        std::thread::sleep(POLL_INTERVAL.min(self.time_left()));
    }

    /// A worker or a gate that has waited all its time in vain must not seem to have succeeded.
    fn check_for_a_learner(&self) -> Result<()> {
        if self.folder.weights(Role::SelfPlay, &self.boards)?.is_none() {
            let folder = self.folder.root().display();
            bail!("no learner has started in {folder}; start one with --job learner");
        }
        Ok(())
    }
}

/// Writes the weights or the checkpoint, and tells of any backup.
fn write_own(files: &mut OwnFiles, path: &Path, contents: &[u8]) -> Result<()> {
    if let Some(backup) = files.write(path, contents)? {
        output::note(backup.to_string());
    }
    Ok(())
}

/// Each game's board, and the smaller ones with the same options.
fn boards_up_to(games: &[Rules]) -> Vec<Rules> {
    let mut boards: Vec<Rules> = Vec::new();
    for game in games {
        let smaller = game.smaller_boards().filter(|rules| rules.board().cell_count() >= MIN_CELLS);
        for rules in smaller.chain([game.clone()]) {
            if boards.iter().all(|known| known.spec() != rules.spec()) {
                boards.push(rules);
            }
        }
    }
    boards
}
