//! Writing games, and replacing files whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use hexkin_core::{Game, Record};

/// A game's record as one line of JSON, with its line end.
pub fn json_line(game: &Game) -> String {
    serde_json::to_string(&Record::of(game)).expect("a record is plain data") + "\n"
}

/// Replaces a file's contents, so that a crash or a full disk leaves either the old or the new.
/// A link is followed, the file's permissions are kept, and a device or a pipe is just written to.
pub fn replace_file(path: &Path, contents: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, contents);
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = target.parent().unwrap_or(&target);
    // Unlike `tempfile`'s own, a file made like this gets the usual permissions.
    let create = |path: &Path| fs::File::create_new(path);
    let mut new = tempfile::Builder::new().prefix(".hexkin-").make_in(folder, create)?;
    new.as_file_mut().write_all(contents)?;
    if let Some(old) = old {
        new.as_file().set_permissions(old.permissions())?;
    }
    new.as_file().sync_all()?;
    new.persist(target).map(drop).map_err(|failed| failed.error)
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
