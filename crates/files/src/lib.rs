//! The one place that writes files, and the one rule for what is there already.
//!
//! A file is replaced only if nothing of its own goes with it. [`OwnFiles`] replaces a file that is
//! as this game, study or training run last wrote or read it. Any other is first renamed to a
//! numbered [`Backup`]. `docs/limits.md` says the same to users.

mod backup;
mod identity;
mod own;
mod replacement;
mod sweep;
mod system;

use std::path::Path;
use std::{fmt, io};

use anyhow::Error;

pub use backup::Backup;
pub use identity::{FileId, is_same_file, is_stdout};
pub use own::{Fingerprint, OwnFiles};
pub use replacement::Replacement;

/// Whoever read the output has gone, which ends the program quietly.
#[derive(Debug)]
pub struct ClosedPipe;

impl fmt::Display for ClosedPipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the output was closed")
    }
}

impl std::error::Error for ClosedPipe {}

/// Turns a failed write into an error that names the file.
pub fn cannot_write(path: &Path) -> impl Fn(io::Error) -> Error {
    move |error| match error.kind() {
        io::ErrorKind::BrokenPipe if is_stdout(path) => ClosedPipe.into(),
        _ => Error::new(error).context(format!("cannot write {}", path.display())),
    }
}
