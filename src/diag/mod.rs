//! Diagnostics, the compile report, and suggestions for misspelt names.

mod diagnostic;
mod file;
mod nearest;
mod report;

pub use self::diagnostic::{Diagnostic, Severity};
pub(crate) use self::file::{File, Problem, Spot};
pub(crate) use self::nearest::{Suggestions, hint};
pub use self::report::{Report, Skipped};
