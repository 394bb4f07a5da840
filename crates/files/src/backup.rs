//! Numbered backups, `NAME.~N~`, as `cp --backup=numbered` makes them.

use std::path::{Path, PathBuf};
use std::{fmt, fs, io};

use super::system::rename;

/// Where a file's old contents went. The user must be told, in the words of its `Display`.
#[derive(Clone, Debug)]
pub struct Backup {
    original: PathBuf,
    copy: PathBuf,
}

impl Backup {
    /// Gives `file` the next free number, and then calls `replace` to put another in its place.
    pub(super) fn before(
        file: &Path,
        replace: impl FnOnce() -> io::Result<()>,
    ) -> io::Result<Backup> {
        let mut number = highest_number(file);
        let (copy, is_linked) = loop {
            number += 1;
            let copy = file.with_added_extension(format!("~{number}~"));
            // Unlike a rename, a link never takes another backup's name, nor leaves this one empty.
            match fs::hard_link(file, &copy) {
                Ok(()) => break (copy, true),
                Err(_) if copy.symlink_metadata().is_ok() => {}
                // FAT has no links, and Linux allows none to some files of other users.
                Err(_) => break rename(file, &copy).map(|()| (copy, false))?,
            }
        };
        if let Err(error) = replace() {
            // If this fails too, the old contents are still in the backup.
            if is_linked { fs::remove_file(&copy) } else { rename(&copy, file) }.ok();
            return Err(error);
        }
        Ok(Backup { original: file.to_owned(), copy })
    }
}

fn highest_number(file: &Path) -> u64 {
    let prefix = format!("{}.~", file.file_name().unwrap_or_default().display());
    let number = |entry: fs::DirEntry| -> Option<u32> {
        entry.file_name().to_string_lossy().strip_prefix(&prefix)?.strip_suffix('~')?.parse().ok()
    };
    let entries = fs::read_dir(super::identity::folder_of(file)).into_iter().flatten().flatten();
    entries.filter_map(number).max().map_or(0, u64::from)
}

impl fmt::Display for Backup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "The old {} is kept as {}.", self.original.display(), self.copy.display())
    }
}
