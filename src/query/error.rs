//! Why a request has no answer.

use serde::Serialize;

use crate::book::{QueryError, UnknownName};

/// A request that is malformed, or that names what the book lacks. Its JSON is `{"error": text}`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[error("{error}")]
pub struct RequestError {
    /// The cause, for a person to read.
    error: String,
}

impl RequestError {
    /// An error with this text, for a program that has faults of its own to tell in the same form.
    pub fn new(cause: impl ToString) -> Self {
        Self { error: cause.to_string() }
    }

    /// A request is usually one line of many, whose own number its reader knows better.
    pub(super) fn of_json(cause: impl ToString) -> Self {
        Self::new(cause.to_string().replace(" at line 1 column ", " at column "))
    }
}

impl From<UnknownName> for RequestError {
    fn from(cause: UnknownName) -> Self {
        Self::new(cause)
    }
}

impl From<QueryError> for RequestError {
    fn from(cause: QueryError) -> Self {
        Self::new(cause)
    }
}

impl From<serde_json::Error> for RequestError {
    fn from(cause: serde_json::Error) -> Self {
        Self::of_json(cause)
    }
}
