//! What all the jobs of a run share.

use std::time::{Duration, Instant};

use anyhow::Result;
use hexkin_engine::Weights;

use super::folder::{Role, RunFolder};
use super::{Event, Run};

/// How long a job with nothing to do waits before it looks at the folder again.
const POLL_INTERVAL: Duration = Duration::from_millis(250);

/// What every job is told.
pub(super) struct Setting<'a> {
    pub(super) run: &'a Run,
    pub(super) folder: RunFolder,
    pub(super) started: Instant,
    pub(super) report: &'a dyn Fn(Event),
}

impl Setting<'_> {
    pub(super) fn note(&self, line: impl ToString) {
        (self.report)(Event::Note(line.to_string()));
    }

    pub(super) fn time_left(&self) -> Duration {
        self.run.time.saturating_sub(self.started.elapsed())
    }

    pub(super) fn is_over(&self) -> bool {
        self.run.control.is_stopped() || self.time_left().is_zero()
    }

    pub(super) fn wait_for_other_jobs(&self) {
        std::thread::sleep(POLL_INTERVAL.min(self.time_left()));
    }

    pub(super) fn published(&self, role: Role) -> Result<Option<Weights>> {
        self.folder.weights(role, &self.run.curriculum.games())
    }
}
