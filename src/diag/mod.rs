//! Diagnostics, the compile report, and suggestions for misspelt names.

mod diagnostic;
mod file;
mod nearest;
mod report;

pub(crate) use self::diagnostic::Weight;
pub use self::diagnostic::{Diagnostic, Severity};
pub(crate) use self::file::{File, Place, Problem, Spot};
pub(crate) use self::nearest::{Suggestions, hint};
pub use self::report::{LeftOut, NeedsLoader, Report, Skipped};
