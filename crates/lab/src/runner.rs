//! Playing the games of a run on several threads.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use hexkin_core::Game;
use hexkin_engine::Control;

use crate::LabError;
use crate::series::Series;

type Progress<'a> = dyn Fn(u64, u64) + Sync + 'a;

/// How a run is carried out. None of it changes the result of a run that finishes.
#[must_use]
pub struct Runner<'a> {
    threads: usize,
    control: Control,
    progress: Box<Progress<'a>>,
}

impl Default for Runner<'_> {
    fn default() -> Self {
        Runner::new()
    }
}

impl<'a> Runner<'a> {
    /// On all cores, and in silence.
    pub fn new() -> Runner<'a> {
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        Runner { threads, control: Control::new(), progress: Box::new(|_, _| ()) }
    }

    /// Uses this many threads, those of the players included.
    pub fn threads(self, threads: usize) -> Runner<'a> {
        Runner { threads, ..self }
    }

    /// Ends the run, with the result so far, when `control` is stopped.
    pub fn control(self, control: Control) -> Runner<'a> {
        Runner { control, ..self }
    }

    /// Reports how many games are done, and of how many.
    pub fn progress(self, progress: impl Fn(u64, u64) + Sync + 'a) -> Runner<'a> {
        Runner { progress: Box::new(progress), ..self }
    }

    /// Plays every game, and gives each to `count` with its series and index, in any order.
    pub(crate) fn play(
        &self,
        all: &[Series],
        count: impl Fn(usize, u64, &Game) + Sync,
    ) -> Result<(), LabError> {
        let total: u64 = all.iter().map(|series| series.games).sum();
        let rounds = all.iter().map(|series| series.games).max().unwrap_or(0);
        let widest =
            all.iter().flat_map(|series| &series.players).map(|player| player.threads).max();
        let (next, done) = (AtomicU64::new(0), AtomicU64::new(0));
        let (control, failure) = (self.control.child(), Mutex::new(None));
        // The series take turns, so that the time left is predictable and a part result is even.
        let work = || {
            while !control.is_stopped() {
                let ticket = next.fetch_add(1, Ordering::Relaxed);
                let (series, index) =
                    ((ticket % all.len() as u64) as usize, ticket / all.len() as u64);
                if index >= rounds {
                    return;
                }
                match all[series].play(index, &control) {
                    Ok(Some(game)) => count(series, index, &game),
                    Ok(None) => return,
                    Err(error) => {
                        failure.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(error);
                        return control.stop();
                    }
                }
                (self.progress)(done.fetch_add(1, Ordering::Relaxed) + 1, total);
            }
        };
        (self.progress)(0, total);
        std::thread::scope(|scope| {
            for _ in 0..(self.threads / widest.unwrap_or(1)).max(1).min(total as usize) {
                scope.spawn(work);
            }
        });
        failure.into_inner().unwrap_or_else(PoisonError::into_inner).map_or(Ok(()), Err)
    }
}
