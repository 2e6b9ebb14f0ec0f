//! Queued work, and the news of it.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::inventory::Reservation;
use super::work::Work;
use crate::book::{Book, Recipe};
use crate::value::NamedStack;

/// A job's number in its crafter, from 1. It is never given twice, also across saves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(transparent)]
pub struct JobId(pub(super) u32);

impl JobId {
    /// The id with this number, as when it comes back from a client.
    pub const fn new(number: u32) -> Self {
        Self(number)
    }

    /// The number.
    pub const fn get(self) -> u32 {
        self.0
    }
}

impl fmt::Display for JobId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// How far a job has come. Only the first job of a queue is ever past `Queued`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum JobStatus {
    /// No update has reached it.
    #[default]
    Queued,
    /// Its time is passing.
    Running,
    /// Its time is up, but what it makes does not fit. Every update tries again.
    WaitingForSpace,
}

/// A job in a crafter's queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Job<'a> {
    /// Its number.
    pub id: JobId,
    /// What it makes. For a plan, this and the quantity are those of its last step.
    pub recipe: Recipe<'a>,
    /// How many crafts. They finish together.
    pub quantity: u32,
    /// How far it has come.
    pub status: JobStatus,
    /// The time that it still needs.
    pub remaining: Duration,
    /// The time of each craft, added up.
    pub total: Duration,
}

/// A job as its crafter keeps it, without the progress that only the first one has.
pub(super) struct Queued {
    pub id: JobId,
    pub quantity: u32,
    pub total: Duration,
    pub work: Work,
    pub reservation: Reservation,
}

impl Queued {
    pub fn event(&self, kind: EventKind, book: &Book) -> Event {
        Event::new(kind, Some(self.id), self.work.recipe(book).name(), self.quantity)
    }
}

/// What happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum EventKind {
    /// A job was accepted.
    Queued,
    /// A job or an instant craft put its outputs in the inventory.
    Completed,
    /// A job was cancelled, and its items are free again.
    Cancelled,
    /// A job began to wait for room. It is told once a job.
    WaitingForSpace,
}

/// News from a crafter. It only tells: the inventory has changed already.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// The job, or nothing for an instant craft.
    pub job: Option<JobId>,
    /// The recipe's full name.
    pub recipe: String,
    /// How many crafts.
    pub quantity: u32,
    /// What rolls gave, besides all that was certain.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub won: Vec<NamedStack<'static>>,
    /// The inputs that rolls left unconsumed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub spared: Vec<NamedStack<'static>>,
}

impl Event {
    pub(super) fn new(kind: EventKind, job: Option<JobId>, recipe: &str, quantity: u32) -> Self {
        Self { kind, job, recipe: recipe.to_owned(), quantity, won: Vec::new(), spared: Vec::new() }
    }
}
