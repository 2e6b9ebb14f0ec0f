//! Why an archive did not open.

use crate::limits::MAX_ARCHIVE_BYTES;

/// Why bytes or a file did not open as a [`Book`](crate::Book).
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OpenError {
    /// The file could not be read.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// It does not start as an archive does.
    #[error("this is not a craftdex archive")]
    NotAnArchive,
    /// It has this format version, which only a later release reads.
    #[error("the archive has format version {0}, which needs a later release of craftdex")]
    Newer(u32),
    /// It is over [`MAX_ARCHIVE_BYTES`].
    #[error("the archive is over the limit of {MAX_ARCHIVE_BYTES} bytes")]
    TooLarge,
    /// It is cut short, altered or inconsistent, in the way that the text says.
    #[error("the archive is damaged: {0}")]
    Damaged(String),
}
