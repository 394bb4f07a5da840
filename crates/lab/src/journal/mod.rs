//! Saved runs: a line about the run, then a line for each game as it ends.

mod convert;
mod reader;
mod v1;
mod writer;

use std::io;
use std::path::Path;

use serde::Serialize;

use crate::LabError;
use crate::plan::Plan;
use crate::series::{Played, Series};
pub(crate) use reader::Reader;
pub use reader::saved_seed;
pub(crate) use writer::Writer;

pub(crate) fn line_of(series: &Series, index: u64, played: &Played, is_timed: bool) -> String {
    json_line(&v1::Game::of(series, index, played, is_timed))
}

fn json_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("it is plain data") + "\n"
}

fn io_error(path: &Path) -> impl Fn(io::Error) -> LabError {
    |cause| LabError::Io { path: path.to_owned(), cause }
}

/// Which of a run's games have been counted, as a bit for each.
pub(crate) struct Seen(Vec<Vec<u64>>);

impl Seen {
    pub(crate) fn new(plan: &Plan) -> Seen {
        Seen(vec![Vec::new(); plan.series.len()])
    }

    pub(crate) fn contains(&self, series: usize, index: u64) -> bool {
        self.0[series].get((index / 64) as usize).is_some_and(|word| word >> (index % 64) & 1 == 1)
    }

    fn insert(&mut self, series: usize, index: u64) {
        let (words, word) = (&mut self.0[series], (index / 64) as usize);
        words.resize(words.len().max(word + 1), 0);
        words[word] |= 1 << (index % 64);
    }
}
