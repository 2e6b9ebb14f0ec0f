//! Replaces a file whole, or leaves it as it was.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

/// The most links that Linux follows.
const MOST_LINKS: usize = 40;

/// Writes a file as archives and saves are written: whole or not at all. A symbolic link is written
/// through, and a pipe or a device is refused.
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = open_replacement(path)?;
    file.write_all(bytes)?;
    file.commit()
}

/// Tells whether [`replace_file`] could write this file now, and changes nothing.
pub fn check_replaceable(path: &Path) -> io::Result<()> {
    open_replacement(path)?.discard()
}

/// A new file that takes the place of `path` when it is committed. That is a rename, which would
/// destroy a link, a pipe or a device, so links are followed first and the others are refused.
fn open_replacement(path: &Path) -> io::Result<AtomicWriteFile> {
    match path.metadata() {
        Ok(existing) if !existing.is_file() => {
            Err(io::Error::new(io::ErrorKind::InvalidInput, "it is not a regular file"))
        }
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(cause),
        _ => AtomicWriteFile::open(link_target(path)),
    }
}

/// Unlike `canonicalize`, this also follows a link to a file that is not there yet.
fn link_target(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    std::iter::successors(Some(path.to_owned()), follow)
        .take(MOST_LINKS + 1)
        .last()
        .unwrap_or_default()
}
