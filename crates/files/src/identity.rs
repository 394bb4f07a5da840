//! Knowing a file by what it is, whatever name or link leads to it.

use std::path::{Path, PathBuf};
use std::{fs, io};

/// As many links as Linux follows.
const MAX_LINKS: usize = 40;

/// A file that exists. Finding it does not open the file, which for a pipe would wait.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileId(#[cfg(unix)] (u64, u64), #[cfg(not(unix))] PathBuf);

#[cfg(unix)]
impl FileId {
    fn of_metadata(file: fs::Metadata) -> FileId {
        use std::os::unix::fs::MetadataExt;
        FileId((file.dev(), file.ino()))
    }

    /// The file at the end of any links, if there is one.
    pub fn of(path: &Path) -> Option<FileId> {
        fs::metadata(path).ok().map(FileId::of_metadata)
    }

    pub(super) fn of_stream(stream: impl std::os::fd::AsFd) -> Option<FileId> {
        let file = fs::File::from(stream.as_fd().try_clone_to_owned().ok()?);
        file.metadata().ok().map(FileId::of_metadata)
    }
}

#[cfg(not(unix))]
impl FileId {
    /// The file at the end of any links, if there is one.
    pub fn of(path: &Path) -> Option<FileId> {
        path.canonicalize().ok().map(FileId)
    }

    pub(super) fn of_stream<S>(_: S) -> Option<FileId> {
        None
    }
}

impl FileId {
    pub(super) fn is_at(&self, path: &Path) -> bool {
        FileId::of(path).as_ref() == Some(self)
    }
}

/// Whether two paths lead to one file, which need not exist yet.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    match FileId::of(one) {
        Some(file) => file.is_at(other),
        None => resolve(one).is_ok_and(|one| resolve(other).is_ok_and(|other| one == other)),
    }
}

/// Whether writing to a path would write to standard output.
pub fn is_stdout(path: &Path) -> bool {
    path == Path::new("-") || FileId::of_stream(io::stdout()).is_some_and(|file| file.is_at(path))
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Whether a path names an open descriptor, as `/dev/fd/3` does.
pub(super) fn is_descriptor(path: &Path) -> bool {
    FileId::of(Path::new("/dev/fd")).is_some_and(|folder| folder.is_at(folder_of(path)))
}

/// Where a chain of links ends, even if nothing is there yet. It ends at a descriptor too.
pub(super) fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..=MAX_LINKS {
        if !path.is_symlink() || is_descriptor(&path) {
            return Ok(path);
        }
        path = path.with_file_name(fs::read_link(&path)?);
    }
    Err(io::Error::other("its links go round in a circle"))
}

/// The absolute name of a file's place, with no link in it. It outlasts the file's replacement.
pub(super) fn resolve(path: &Path) -> io::Result<PathBuf> {
    let target = follow_links(path)?;
    Ok(folder_of(&target).canonicalize()?.join(target.file_name().unwrap_or_default()))
}
