//! A training run: its three jobs in one loop, and their files.

mod folder;
mod game_files;
mod gatekeeper;
mod history;
mod jobs;
mod learning;
mod page;
mod setting;
mod verdict;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use hexkin_core::Rules;
use hexkin_engine::{Control, Weights};

use crate::{Cache, Curriculum};
pub(crate) use folder::RunFolder;
pub use history::History;
use jobs::Jobs;
pub use verdict::Verdict;

/// One of training's three jobs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Job {
    /// Plays games with the learner's latest weights.
    Worker,
    /// Learns from the workers' games.
    Learner,
    /// Tests the learner's weights against the best, and promotes them.
    Gate,
}

/// What a run tells while it goes on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// So many positions have been played: in all, or for a worker by itself.
    Positions(u64),
    /// A line for the user.
    Note(String),
}

/// What to train, and for how long. Beside its `output` it keeps a checkpoint, from which the same run goes
/// on, and a folder that its jobs share.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Run {
    /// The boards.
    pub curriculum: Curriculum,
    /// The file for the best weights. Only weights that have beaten those in it replace them.
    pub output: PathBuf,
    /// The weights to start from, where there is neither a checkpoint nor an output. `None` is nothing.
    pub start: Option<Weights>,
    /// The width of the network, if that is to change.
    pub channels: Option<usize>,
    /// Its depth, if that is to change.
    pub blocks: Option<usize>,
    /// The one job to do. `None` is all three by turns.
    pub job: Option<Job>,
    /// Whether the time goes to the constants of the search, and not to the network.
    pub tunes: bool,
    /// How long to go on for. The matches at the end take up to a tenth as long again.
    pub time: Duration,
    /// The most that the game files may take.
    pub max_game_bytes: u64,
    /// The threads.
    pub threads: usize,
    /// The seed. Training goes by the clock, so it does not make a run repeatable.
    pub seed: u64,
    /// Stops the run, which then saves its work.
    pub control: Control,
    cache: Option<Cache>,
}

impl Run {
    /// Ten minutes of all three jobs, on one thread.
    pub fn new(curriculum: Curriculum, output: impl Into<PathBuf>) -> Run {
        Run {
            curriculum,
            output: output.into(),
            start: None,
            channels: None,
            blocks: None,
            job: None,
            tunes: false,
            time: Duration::from_secs(600),
            max_game_bytes: 1 << 30,
            threads: 1,
            seed: 0,
            control: Control::new(),
            cache: None,
        }
    }

    /// The same for one game, in a cache. It starts from the [best weights](Weights::best_for) that there
    /// are, unless it is given others. If the result loses neither to those nor to playouts, `weights=builtin` finds it.
    /// While another program learns the same game there, this one plays games for it.
    ///
    /// # Errors
    /// If the cache cannot be written.
    pub fn in_cache(cache: Cache, rules: &Rules) -> Result<Run> {
        cache.prepare(rules).context("the cache cannot be written, so give --output FILE")?;
        let run = Run::new(Curriculum::up_to(std::slice::from_ref(rules)), cache.run_file(rules));
        Ok(Run { max_game_bytes: Cache::MAX_GAME_BYTES, cache: Some(cache), ..run })
    }

    /// Trains until the time is up or the control is stopped. A run of all three jobs that was not
    /// stopped ends with two matches, and gives their verdict.
    ///
    /// # Errors
    /// If a file cannot be read or written, holds other rules, or another program has one of the jobs.
    pub fn train(&self, report: &dyn Fn(Event)) -> Result<Option<Verdict>> {
        Jobs::open(self, report)?.work()
    }
}
