//! Replacing files whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// A file's new contents. They take the place of the old at [`Replacement::commit`], so that a
/// crash or a full disk leaves either the old or the new.
///
/// A link is followed, the file's permissions are kept, and a device or a pipe is just written to.
#[derive(Debug)]
pub struct Replacement {
    file: BufWriter<File>,
    /// Where the new file is, and where it goes.
    paths: Option<(TempPath, PathBuf)>,
}

impl Replacement {
    /// Begins to replace a file, which need not exist.
    pub fn of(path: &Path) -> io::Result<Replacement> {
        let old = fs::metadata(path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Ok(Replacement { file: BufWriter::new(File::create(path)?), paths: None });
        }
        if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = target.parent().unwrap_or(&target);
        // Unlike `tempfile`'s own, a file made like this gets the usual permissions.
        let create = |path: &Path| File::create_new(path);
        let (file, new) =
            tempfile::Builder::new().prefix(".hexkin-").make_in(folder, create)?.into_parts();
        if let Some(old) = old {
            file.set_permissions(old.permissions())?;
        }
        Ok(Replacement { file: BufWriter::new(file), paths: Some((new, target)) })
    }

    /// Puts the new contents in place. Without this, the file stays as it was.
    pub fn commit(self) -> io::Result<()> {
        let file = self.file.into_inner()?;
        let Some((new, target)) = self.paths else { return Ok(()) };
        file.sync_all()?;
        drop(file);
        new.persist(target).map_err(|failed| failed.error)
    }
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Replaces a file's contents in one call. See [`Replacement`].
pub fn replace_file(path: &Path, contents: &[u8]) -> io::Result<()> {
    let mut replacement = Replacement::of(path)?;
    replacement.write_all(contents)?;
    replacement.commit()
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

        replace_file(&link, b"new").unwrap();

        assert_eq!(fs::read_to_string(&file).unwrap(), "new");
        assert_eq!(io::read_to_string(old_handle).unwrap(), "old");
        assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
        assert!(link.is_symlink());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }
}
