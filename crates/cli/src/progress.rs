//! Running games behind a progress bar.

use anyhow::{Result, bail};
use hexkin_engine::Control;
use hexkin_lab::{LabError, Runner};
use indicatif::{ProgressBar, ProgressStyle};

use crate::args::ThreadsArg;
use crate::interrupt;

/// A run that Ctrl-C can cut short.
pub struct Watched {
    control: Control,
}

impl Watched {
    pub fn new() -> Watched {
        Watched { control: interrupt::control() }
    }

    /// The bar is on standard error, and hidden unless that is a terminal.
    pub fn run<T>(
        &self,
        threads: &ThreadsArg,
        run: impl FnOnce(&Runner<'_>) -> Result<T, LabError>,
    ) -> Result<T> {
        let style =
            ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} games, {eta} left")?;
        let bar = ProgressBar::no_length().with_style(style.progress_chars("#>-"));
        let runner = Runner::new().threads(threads.count()).control(self.control.clone()).progress(
            |done, total| {
                if bar.length().is_none() {
                    bar.set_length(total);
                }
                bar.set_position(done);
            },
        );
        let result = run(&runner);
        bar.finish_and_clear();
        Ok(result?)
    }

    /// Fails if the result is only a part.
    pub fn finish(self) -> Result<()> {
        if self.control.is_stopped() {
            bail!("interrupted: the result above is for the games that had ended");
        }
        Ok(())
    }
}
