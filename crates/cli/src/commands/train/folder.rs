//! `FILE.run`, the folder that the jobs of a run share. Every file in it is replaced whole, so a job
//! never sees another's half-written work.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use hexkin_core::Rules;
use hexkin_engine::Weights;

use crate::output;

/// No weights, game file or history comes near this, so a larger file is something else.
const MAX_FILE_BYTES: u64 = 256 << 20;

pub(super) struct RunFolder {
    root: PathBuf,
    /// The most that the game files may take.
    pub(super) max_game_bytes: u64,
}

/// The weights that one job hands to the others.
#[derive(Clone, Copy)]
pub(super) enum Role {
    /// From the learner to the workers.
    SelfPlay,
    /// From the learner to the gate.
    Candidate,
    /// From the gate to the learner.
    Best,
}

impl RunFolder {
    pub(super) fn beside(output: &Path, max_game_bytes: u64) -> RunFolder {
        RunFolder { root: output.with_added_extension("run"), max_game_bytes }
    }

    pub(super) fn root(&self) -> &Path {
        &self.root
    }

    pub(super) fn games(&self) -> PathBuf {
        self.root.join("games")
    }

    /// The folder of the weights must be there already, or a slip in its name would go unnoticed.
    pub(super) fn create(&self) -> Result<()> {
        for folder in [&self.root, &self.games()] {
            if let Err(error) = fs::create_dir(folder)
                && !folder.is_dir()
            {
                return Err(error).with_context(|| format!("cannot write {}", folder.display()));
            }
        }
        Ok(())
    }

    /// Makes this process the run's only one to do a job, until the file is dropped or it is killed.
    pub(super) fn lock(&self, job: &str) -> Result<File> {
        let path = self.root.join(job).with_extension("lock");
        let cannot_lock = || format!("cannot lock {}", path.display());
        let file = File::options().append(true).create(true).open(&path);
        let file = file.with_context(cannot_lock)?;
        match file.try_lock() {
            Ok(()) => Ok(file),
            Err(TryLockError::WouldBlock) => {
                bail!("{} has a {job} already; add to a run with --job worker", self.root.display())
            }
            Err(TryLockError::Error(error)) => Err(error).with_context(cannot_lock),
        }
    }

    fn path_of(&self, role: Role) -> PathBuf {
        self.root.join(match role {
            Role::SelfPlay => "self-play.weights",
            Role::Candidate => "candidate.weights",
            Role::Best => "best.weights",
        })
    }

    pub(super) fn publish(&self, role: Role, weights: &Weights) -> Result<()> {
        output::replace_file(&self.path_of(role), weights.to_bytes())
    }

    /// `None` until they have been published.
    pub(super) fn weights(&self, role: Role, boards: &[Rules]) -> Result<Option<Weights>> {
        let path = self.path_of(role);
        path.exists().then(|| read_weights(&path, boards)).transpose()
    }
}

/// Reads a plain file of any size. A pipe or a device might never end.
pub(super) fn read_plain_file(path: &Path) -> Result<Vec<u8>> {
    if !fs::metadata(path)?.is_file() {
        bail!("it is not a plain file");
    }
    Ok(fs::read(path)?)
}

pub(super) fn read_small_file(path: &Path) -> Result<Vec<u8>> {
    if fs::metadata(path)?.len() > MAX_FILE_BYTES {
        bail!("it is over {} MiB", MAX_FILE_BYTES >> 20);
    }
    read_plain_file(path)
}

/// Reads weights that must suit these boards.
pub(super) fn read_weights(path: &Path, boards: &[Rules]) -> Result<Weights> {
    let weights = read_small_file(path).and_then(|bytes| {
        let weights = Weights::from_bytes(&bytes)?;
        boards.iter().try_for_each(|rules| weights.check_game(rules))?;
        Ok(weights)
    });
    weights.with_context(|| format!("cannot use {}", path.display()))
}
