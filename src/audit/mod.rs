//! What is wrong with a book, or has changed in it: conflicts, duplication loops, items that no
//! player can get, and which of those fail `check`.

pub(crate) mod conflicts;
#[cfg(feature = "readers")]
pub(crate) mod diff;
pub(crate) mod earlier;
pub(crate) mod excuse;
pub(crate) mod loops;
pub(crate) mod policy;
pub(crate) mod unobtainable;
pub(crate) mod widened;
