//! Learning a game from its own play, in three jobs as in KataGo: [`SelfPlay`] plays games, a
//! [`Trainer`] learns from them, and the [`Gate`] promotes what has been learned. A [`Run`] does any
//! of the three in turn, and keeps their work in files.
//!
//! ```
//! use std::time::Duration;
//! use hexkin_engine::Weights;
//! use hexkin_train::{Curriculum, Run};
//!
//! let (hex, folder) = (hexkin_hex::game().rules_at(4)?, tempfile::tempdir()?);
//! let file = folder.path().join("hex.weights");
//! let mut run = Run::new(Curriculum::up_to(&[hex.clone()]), &file);
//! run.time = Duration::from_millis(100);
//! run.train(&|_| ())?;
//! assert!(Weights::read(&file)?.has_learned(&hex));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cache;
mod calibration;
mod curriculum;
mod games;
mod gate;
mod generated;
mod gumbel;
mod learner;
mod openings;
mod optimiser;
mod replay_buffer;
mod run;
mod schedule;
mod self_play;
mod series;
mod stored;
mod trainer;

pub use cache::Cache;
pub use calibration::Calibration;
pub use curriculum::Curriculum;
pub use games::SelfPlayGames;
pub use gate::{Gate, GateResult};
pub use run::{Event, History, Job, Run, Verdict};
pub use self_play::SelfPlay;
pub use trainer::Trainer;

/// From so many positions on, a network gains more from a better value than from a better policy. It
/// then plays more games with no search, and its value's loss counts for more.
const MATURE_POSITIONS: u64 = 150_000;

/// Each thread needs much memory, and more threads than cores would gain nothing.
fn usable_threads(threads: usize) -> usize {
    threads.clamp(1, hexkin_engine::all_cores())
}

/// A draw from 0 up to 1.
fn uniform(rng: &mut hexkin_core::Rng) -> f32 {
    rng.below(1 << 24) as f32 / (1 << 24) as f32
}
