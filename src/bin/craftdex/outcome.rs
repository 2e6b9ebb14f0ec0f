//! How a command ended, as its exit status.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Success = 0,
    /// No match, or findings.
    Negative = 1,
    /// The errors have been told already.
    Failed = 2,
}
