//! Replacing files whole or not at all.

use std::fs::{self, File, Metadata};
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::Backup;
use super::identity::{FileId, folder_of, follow_links, is_descriptor};
use super::sweep::temporary_file;
use super::system::{self, patiently};

/// A file's new contents. They take the place of the old at [`Replacement::commit`], so that a
/// crash or a full disk leaves either the old or the new.
pub struct Replacement(Target);

enum Target {
    /// A plain file, at the end of any links.
    File { new: BufWriter<File>, temporary: TempPath, target: PathBuf },
    /// A device, a pipe or something that the shell has opened, which is just written to.
    Stream(BufWriter<Box<dyn Write>>),
}

impl Replacement {
    /// Begins to replace a file, which need not exist.
    ///
    /// # Errors
    /// If the file may not be written, or nothing can be made beside it.
    pub fn of(path: &Path) -> io::Result<Replacement> {
        if FileId::of_stream(io::stdout()).is_some_and(|file| file.is_at(path)) {
            return Ok(Replacement::of_stdout());
        }
        if FileId::of_stream(io::stderr()).is_some_and(|file| file.is_at(path)) {
            return Ok(Replacement::of_stream(io::stderr()));
        }
        let target = follow_links(path)?;
        if is_descriptor(&target) || fs::metadata(&target).is_ok_and(|old| !old.is_file()) {
            // Whoever opened a descriptor has emptied its file already, or wants it added to.
            let file = File::options().write(true).append(target.is_file()).open(&target)?;
            return Ok(Replacement::of_stream(file));
        }
        // A rename asks only the folder, and the mode bits do not tell what this user may do.
        let old = match patiently(|| File::options().write(true).open(&target)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            opened => Some(opened?.metadata()?),
        };
        let (new, temporary) = temporary_file(folder_of(&target))?.into_parts();
        if let Some(old) = old {
            inherit_access(&new, &old)?;
        }
        Ok(Replacement(Target::File { new: BufWriter::new(new), temporary, target }))
    }

    /// Writes to standard output.
    pub fn of_stdout() -> Replacement {
        Replacement::of_stream(io::stdout())
    }

    fn of_stream(stream: impl Write + 'static) -> Replacement {
        Replacement(Target::Stream(BufWriter::new(Box::new(stream))))
    }

    /// Puts the new contents in place. An old file is backed up, unless it is empty, has the same
    /// contents, or `may_go`.
    ///
    /// # Errors
    /// If that fails. The old contents are then as they were.
    pub fn commit(mut self, may_go: impl FnOnce(&Path) -> bool) -> io::Result<Option<Backup>> {
        self.flush()?;
        let Target::File { new, mut temporary, target } = self.0 else { return Ok(None) };
        system::sync(new.get_ref())?;
        // On Windows, an open file stands in the way of whoever reads or replaces it next.
        drop(new);
        let needs_backup = fs::metadata(&target).is_ok_and(|old| old.len() > 0)
            && !may_go(&target)
            && !have_same_contents(&temporary, &target).unwrap_or(false);
        let rename = || system::rename(&temporary, &target);
        let backup = if needs_backup {
            Some(Backup::before(&target, rename)?)
        } else {
            rename()?;
            None
        };
        temporary.disable_cleanup(true);
        // The rename is done whether or not this system lets a folder be opened and synced.
        File::open(folder_of(&target)).and_then(|folder| folder.sync_all()).ok();
        Ok(backup)
    }

    fn writer(&mut self) -> &mut dyn Write {
        match &mut self.0 {
            Target::File { new, .. } => new,
            Target::Stream(stream) => stream,
        }
    }
}

fn have_same_contents(one: &Path, other: &Path) -> io::Result<bool> {
    let (mut one, mut other) =
        (BufReader::new(File::open(one)?), BufReader::new(File::open(other)?));
    loop {
        let (these, those) = (one.fill_buf()?, other.fill_buf()?);
        let length = these.len().min(those.len());
        if length == 0 || these[..length] != those[..length] {
            return Ok(these.is_empty() && those.is_empty());
        }
        one.consume(length);
        other.consume(length);
    }
}

fn inherit_access(new: &File, old: &Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away, but any member may keep its group.
        let group = Some(old.gid());
        fchown(new, Some(old.uid()), group).or_else(|_| fchown(new, None, group)).ok();
    }
    new.set_permissions(old.permissions())
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use std::os::unix::fs::{PermissionsExt, symlink};

    #[test]
    fn replacing_keeps_links_and_permissions_and_leaves_nothing_behind() {
        let folder = tempfile::tempdir().unwrap();
        let (file, link) = (folder.path().join("file"), folder.path().join("link"));
        fs::write(&file, "old").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
        symlink(&file, &link).unwrap();
        let old_handle = fs::File::open(&file).unwrap();

        let mut replacement = Replacement::of(&link).unwrap();
        replacement.write_all(b"new").unwrap();
        replacement.commit(|_| true).unwrap();

        assert_eq!(fs::read_to_string(&file).unwrap(), "new");
        assert_eq!(io::read_to_string(old_handle).unwrap(), "old");
        assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
        assert!(link.is_symlink());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }
}
