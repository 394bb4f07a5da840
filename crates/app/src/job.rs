//! Searching in the background, so that a front end never waits.
//!
//! Work is `async` for the sake of a browser, where one thread does everything: there it [gives
//! way](give_way) after each [`SLICE`]. Elsewhere it has a thread, and runs straight through.

use std::pin::Pin;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::task::Poll;
use std::time::Duration;

use anyhow::{Result, anyhow};
use hexkin_engine::Control;

/// How long work may keep the thread, where there is only one.
pub(crate) const SLICE: Option<Duration> =
    if cfg!(target_arch = "wasm32") { Some(Duration::from_millis(40)) } else { None };

/// Work that has begun. It wakes nobody, and is ready to go on whenever it is polled.
pub type Task = Pin<Box<dyn Future<Output = ()>>>;

/// Where searches run.
pub trait Workers: Send + Sync {
    /// Runs `work` without holding up the caller. Work that cannot be run is dropped. Where tasks
    /// share a thread, the older is polled first, since the newer may need what that holds.
    fn spawn(&self, work: Box<dyn FnOnce() -> Task + Send>);
}

/// A thread for each search.
pub struct Threads;

impl Workers for Threads {
    fn spawn(&self, work: Box<dyn FnOnce() -> Task + Send>) {
        std::thread::Builder::new().spawn(|| pollster::block_on(work())).ok();
    }
}

/// Lets commands and other work have the thread, where there is only one. Work that has been
/// stopped goes straight on to its end.
pub(crate) async fn give_way(control: &Control) {
    let mut is_due = SLICE.is_some() && !control.is_stopped();
    let poll = |_: &mut std::task::Context<'_>| match std::mem::take(&mut is_due) {
        true => Poll::Pending,
        false => Poll::Ready(()),
    };
    std::future::poll_fn(poll).await
}

/// Work under way. Dropping it stops the work, and does not wait for it.
pub(crate) struct Job<T> {
    control: Control,
    result: Receiver<Result<T>>,
}

impl<T: Send + 'static> Job<T> {
    pub(crate) fn start(
        workers: &dyn Workers,
        control: Control,
        work: impl AsyncFnOnce(&Control) -> Result<T> + Send + 'static,
    ) -> Job<T> {
        let (sender, result) = mpsc::channel();
        let shared = control.clone();
        workers.spawn(Box::new(|| Box::pin(async move { drop(sender.send(work(&shared).await)) })));
        Job { control, result }
    }

    /// Asks the work to end with what it has.
    pub(crate) fn hurry(&self) {
        self.control.stop();
    }

    /// Takes a job that has ended out of its slot, and gives its result.
    pub(crate) fn finish(slot: &mut Option<Job<T>>) -> Result<Option<T>> {
        let ended = match slot.as_ref().map(|job| job.result.try_recv()) {
            None | Some(Err(TryRecvError::Empty)) => return Ok(None),
            Some(ended) => ended.unwrap_or_else(|_| Err(anyhow!("the search has broken down"))),
        };
        *slot = None;
        ended.map(Some)
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.control.stop();
    }
}
