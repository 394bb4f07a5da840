//! The puzzles that a person has tried, with a file for each.

use anyhow::{Result, ensure};
use hexkin_core::Record;
use hexkin_engine::clock::unix_time;
use hexkin_files::OwnFiles;
use serde::{Deserialize, Serialize};

use super::Storage;

const PRACTICE: &str = "practice";
const FORMAT: u32 = 1;

/// Version 1 of the file. It is frozen: a new field must have a default.
#[derive(Serialize, Deserialize)]
pub(crate) struct TriedPuzzle {
    format: u32,
    /// When it was first tried, in milliseconds since 1970.
    time: u64,
    /// The game up to the puzzle, and the move that wins.
    pub(crate) record: Record,
    pub(crate) solution: String,
    /// How hard it is, on the scale of the puzzle rating. A mistake from a game has none.
    pub(crate) difficulty: Option<f64>,
    /// Whether it was solved with no slip and no hint: the first time, and the last.
    pub(crate) was_solved: bool,
    pub(crate) is_solved: bool,
}

impl TriedPuzzle {
    pub(crate) fn new(
        record: Record,
        solution: String,
        difficulty: Option<f64>,
        is_solved: bool,
    ) -> TriedPuzzle {
        let time = unix_time().as_millis() as u64;
        TriedPuzzle {
            format: FORMAT,
            time,
            record,
            solution,
            difficulty,
            was_solved: is_solved,
            is_solved,
        }
    }

    fn read(storage: &Storage, path: &std::path::Path) -> Result<TriedPuzzle> {
        let tried: TriedPuzzle = serde_json::from_slice(&storage.store.read(path)?)?;
        ensure!(
            tried.format == FORMAT,
            "it has format {}, and this hexkin reads {FORMAT}",
            tried.format
        );
        Ok(tried)
    }

    /// All that can be read, in the order in which they were first tried, and a warning for each other.
    pub(crate) fn all(storage: &Storage) -> (Vec<TriedPuzzle>, Vec<String>) {
        let (mut all, mut damaged) = (Vec::new(), Vec::new());
        for (_, path) in storage.newest_first(PRACTICE) {
            match TriedPuzzle::read(storage, &path) {
                Ok(tried) => all.push(tried),
                Err(error) => damaged.push(super::passing_over(&path, &error)),
            }
        }
        all.sort_by_key(|tried| tried.time);
        (all, damaged)
    }

    /// Notes a try of the puzzle that `name` stands for. A later try changes only whether it comes back.
    pub(crate) fn keep(self, storage: &Storage, name: &str) -> Result<()> {
        let path = storage.file_for(PRACTICE, name);
        match TriedPuzzle::read(storage, &path) {
            Ok(first) => {
                let tried = TriedPuzzle { is_solved: self.is_solved, ..first };
                storage.overwrite(&path, &serde_json::to_string(&tried)?)
            }
            Err(_) => {
                storage.write(&path, &serde_json::to_string(&self)?, &mut OwnFiles::default())
            }
        }
    }
}
