//! The files that this command reads, so that none of them is lost to its output.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use hexkin_files::FileId;

static INPUTS: Mutex<Vec<FileId>> = Mutex::new(Vec::new());

/// Opens a file, or standard input for `-`, and notes it as an input.
pub fn open_input(path: &Path) -> io::Result<Box<dyn Read>> {
    let (input, path): (Box<dyn Read>, _) = if path == Path::new("-") {
        (Box::new(io::stdin()), Path::new("/dev/stdin"))
    } else {
        (Box::new(File::open(path)?), path)
    };
    note_input(path);
    match fs::metadata(path) {
        // With `FILE >> FILE`, reading what has just been written would never end.
        Ok(file) if file.is_file() && super::is_stdout(path) => {
            Ok(Box::new(input.take(file.len())))
        }
        _ => Ok(input),
    }
}

/// Notes an input that is opened elsewhere.
pub fn note_input(path: &Path) {
    INPUTS.lock().unwrap_or_else(PoisonError::into_inner).extend(FileId::of(path));
}

pub(super) fn is_input(path: &Path) -> bool {
    let inputs = INPUTS.lock().unwrap_or_else(PoisonError::into_inner);
    FileId::of(path).is_some_and(|file| inputs.contains(&file))
}
