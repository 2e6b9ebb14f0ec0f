//! What the JSON commands of a workshop and of a furnace share.

use std::collections::BTreeMap;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::error::RequestError;
use super::preview::PreviewAnswer;
use crate::book::Book;
use crate::value::{NamedStack, Stack};
use crate::workshop::{Event, JobId, JobStatus};

/// Why a command did nothing.
#[derive(Debug, thiserror::Error)]
pub enum CommandError {
    /// It is malformed, or names what the book lacks.
    #[error(transparent)]
    Request(RequestError),
    /// The workshop refused, for this cause. A craft that is not ready has its preview.
    #[error("{0}")]
    Refused(String, Option<Box<PreviewAnswer>>),
}

impl<T: Into<RequestError>> From<T> for CommandError {
    fn from(cause: T) -> Self {
        Self::Request(cause.into())
    }
}

/// A stack, or null for an empty slot.
type Shown<'a> = Option<NamedStack<'a>>;

/// What a command gives. Each command's description says which.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged)]
pub(super) enum Reply<'a> {
    Nothing,
    Number(u64),
    Stack(Shown<'a>),
    Stacks(Vec<Shown<'a>>),
    Stock(BTreeMap<String, u64>),
    Preview(Box<PreviewAnswer>),
    Jobs(Vec<NamedJob<'a>>),
    Events(Vec<Event>),
    Furnace {
        station: &'a str,
        input: Shown<'a>,
        fuel: Shown<'a>,
        output: Shown<'a>,
        burn: u32,
        progress: u64,
    },
}

/// A job in the queue. Its times are in seconds.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(super) struct NamedJob<'a> {
    pub id: JobId,
    pub recipe: &'a str,
    pub quantity: u32,
    pub status: JobStatus,
    pub remaining: f64,
    pub total: f64,
}

pub(super) fn shown<'a>(book: &'a Book, stack: &Stack) -> Shown<'a> {
    (!stack.is_empty()).then(|| book.named(stack))
}

/// Reads JSON that a program wrote. An error names the field, as its column would mean nothing.
pub fn read_arguments<T: DeserializeOwned>(json: &str) -> Result<T, RequestError> {
    let mut reader = serde_json::Deserializer::from_str(json);
    let arguments = serde_path_to_error::deserialize(&mut reader).map_err(|cause| {
        let place = format!(" at line {} column {}", cause.inner().line(), cause.inner().column());
        RequestError::new(cause.to_string().trim_end_matches(&place))
    })?;
    reader.end()?;
    Ok(arguments)
}
