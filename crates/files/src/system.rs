//! The steps of a save that some systems refuse, for a moment or for good.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::time::Duration;

/// The waits double, and come to about a second in all.
const WAITS: u32 = 7;
const FIRST_WAIT: Duration = Duration::from_millis(8);

/// Windows refuses a step while the file is open in another program, such as a virus scanner.
pub(super) fn patiently<T>(step: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    /// Access denied, a sharing violation and a lock violation.
    const IN_USE: [i32; 3] = [5, 32, 33];
    retry(step, |error| cfg!(windows) && IN_USE.map(Some).contains(&error.raw_os_error()))
}

fn retry<T>(
    mut step: impl FnMut() -> io::Result<T>,
    may_pass: impl Fn(&io::Error) -> bool,
) -> io::Result<T> {
    for wait in 0..WAITS {
        match step() {
            Err(error) if may_pass(&error) => std::thread::sleep(FIRST_WAIT * (1 << wait)),
            done => return done,
        }
    }
    step()
}

pub(super) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    patiently(|| fs::rename(from, to))
}

/// Syncs a file as far as its file system can. On macOS, `sync_all` asks the drive to empty its
/// cache, which a network share refuses.
#[cfg(unix)]
pub(super) fn sync(file: &File) -> io::Result<()> {
    use rustix::io::Errno;
    let is_unsupported = |error: &io::Error| {
        let codes = [Errno::NOTSUP, Errno::OPNOTSUPP, Errno::NOTTY, Errno::INVAL, Errno::NOSYS];
        Errno::from_io_error(error).is_some_and(|code| codes.contains(&code))
    };
    let synced = match file.sync_all() {
        Err(error) if is_unsupported(&error) => rustix::fs::fsync(file).map_err(io::Error::from),
        synced => synced,
    };
    synced.or_else(|error| if is_unsupported(&error) { Ok(()) } else { Err(error) })
}

#[cfg(not(unix))]
pub(super) fn sync(file: &File) -> io::Result<()> {
    file.sync_all()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether a step that fails so often comes through, and how often it is tried.
    fn outcome(failures: u32, may_pass: bool) -> (bool, u32) {
        let mut tries = 0;
        let step = || {
            tries += 1;
            if tries > failures { Ok(()) } else { Err(io::Error::other("in use")) }
        };
        (retry(step, |_| may_pass).is_ok(), tries)
    }

    #[test]
    fn only_a_refusal_that_may_pass_is_tried_again_and_not_for_ever() {
        assert_eq!(outcome(2, true), (true, 3));
        assert_eq!(outcome(2, false), (false, 1));
        assert_eq!(outcome(u32::MAX, true), (false, WAITS + 1));
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_file_that_cannot_be_synced_is_no_failure() {
        let file = File::options().write(true).open("/dev/null").unwrap();
        assert!(file.sync_all().is_err() && sync(&file).is_ok());
    }
}
