//! Queued work, and the news of it.

use std::borrow::Cow;
use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::catalog::translate;
use super::inventory::{Inventory, Reservation};
use super::steps;
use crate::book::{Book, Recipe};
use crate::plan::{Step, time_of};
use crate::process::{Pick, Rolls, Winnings};
use crate::value::{NamedStack, RecipeNo, Stack};

/// A job's number in its crafter, from 1. It is never given twice, also across saves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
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

/// The part of a job that depends on the book.
pub(super) struct Work {
    /// Of the crafter's book, unless its terms have a stand-in.
    pub recipe: RecipeNo,
    /// In the order of the inputs.
    pub picks: Vec<Pick>,
    /// What the whole batch burns. A plan has its fuel in its steps.
    pub fuel: Vec<Stack>,
    /// Those of a plan, which has no picks and is named after its last recipe.
    pub steps: Vec<Step>,
    /// Those that are certain.
    pub outputs: Vec<Stack>,
    /// The same and all that rolls can add, with the inventory's item numbers.
    pub delivery: Vec<Stack>,
    pub terms: Terms,
}

/// What says how a job ends.
pub(super) enum Terms {
    /// Its recipe, as the book has it.
    Current,
    /// Its save, which an earlier release wrote. Today's recipe would take or give something else.
    Saved {
        has_chances: bool,
        /// A book of just its recipe, if the crafter's no longer has that.
        stand_in: Option<Book>,
    },
}

impl Work {
    pub fn recipe<'a>(&'a self, book: &'a Book) -> Recipe<'a> {
        match &self.terms {
            Terms::Saved { stand_in: Some(own), .. } => Recipe::new(own.views(), self.recipe),
            _ => Recipe::new(book.views(), self.recipe),
        }
    }

    fn may_roll(&self, book: &Book) -> bool {
        match self.terms {
            Terms::Saved { has_chances, .. } => has_chances,
            Terms::Current => !self.steps.is_empty() || self.recipe(book).has_chances(),
        }
    }

    /// It has been seen to be short enough to count.
    pub fn time(&self, times: u32, book: &Book) -> Duration {
        match &self.steps[..] {
            [] => self.recipe(book).time().saturating_mul(times),
            steps => time_of(steps).unwrap_or(Duration::MAX),
        }
    }

    /// Without `rolls`, the most that they can add.
    pub fn winnings(&self, times: u32, book: &Book, rolls: Option<&mut Rolls>) -> Winnings {
        if !self.may_roll(book) {
            return Winnings::default();
        } else if !self.steps.is_empty() {
            return steps::winnings(&self.steps, rolls);
        }
        let recipe = self.recipe(book);
        let luck = rolls.map(|rolls| rolls.draw(recipe.name(), times));
        recipe.process().winnings(times, &self.picks, luck)
    }

    /// Rolls, and gives all that goes into the inventory. Call it only once the
    /// [`delivery`](Self::delivery) is known to fit, so that no roll can be declined.
    pub fn roll(
        &self,
        times: u32,
        book: &Book,
        inventory: &Inventory,
        rolls: &mut Rolls,
    ) -> (Winnings, Cow<'_, [Stack]>) {
        if !self.may_roll(book) {
            return (Winnings::default(), self.delivery[..].into());
        }
        let winnings = self.winnings(times, book, Some(rolls));
        let made = self.outputs.iter().chain(winnings.all());
        let delivery = made.filter_map(|stack| translate(stack, book, inventory.book())).collect();
        (winnings, delivery)
    }
}

/// What happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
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
