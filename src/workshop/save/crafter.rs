//! The save of a crafter, and the checks that its jobs still mean what they did.

use std::time::Duration;

use ahash::AHashSet;
use serde::{Deserialize, Serialize};

use super::stack::SavedStack;
use super::{Edition, SaveError, require};
use crate::book::Book;
use crate::limits::{MAX_EVENTS, MAX_JOBS, MAX_QUANTITY};
use crate::model::stack::Stack;
use crate::workshop::catalog::{totals, translate};
use crate::workshop::crafter::{Crafter, LAST_JOB_ID, Queued};
use crate::workshop::inventory::Inventory;
use crate::workshop::job::{Event, EventKind, JobId, JobStatus};
use crate::workshop::planner::{check_batch, deliverable};
use crate::workshop::yields::{self, Input};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Format {
    #[serde(rename = "craftdex-crafter-1")]
    First,
}

/// A crafter's jobs and unread events. It loads only together with the save of its inventory that
/// was captured at the same moment. Write and read it with serde, in a
/// self-describing format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct CrafterSave {
    format: Format,
    pub(super) book: Edition,
    pub(super) inventory_revision: u64,
    stations: Option<Vec<String>>,
    next_job: u32,
    pub(super) jobs: Vec<SavedJob>,
    events: Vec<Event>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedJob {
    id: JobId,
    recipe: String,
    quantity: u32,
    status: JobStatus,
    total: Duration,
    remaining: Duration,
    pub reservation: u64,
    /// For each group of the recipe, or each filled cell.
    inputs: Vec<Vec<SavedStack>>,
    outputs: Vec<SavedStack>,
}

/// A saved job as the current recipe gives it.
struct Rebuilt {
    recipe: u32,
    inputs: Vec<Input>,
    outputs: Vec<Stack>,
    delivery: Vec<Stack>,
}

impl Crafter {
    /// Its save, which is paired with the inventory's current revision.
    pub fn capture(&self, inventory: &Inventory) -> Result<CrafterSave, SaveError> {
        self.check_inventory(inventory).map_err(|cause| SaveError::Inconsistent(cause.to_string()))?;
        let saved = |stack: &Stack| SavedStack::of(&self.book, stack);
        let jobs = self.jobs().zip(&self.jobs).map(|(job, queued)| SavedJob {
            id: job.id,
            recipe: job.recipe.name().to_owned(),
            quantity: job.quantity,
            status: job.status,
            total: job.total,
            remaining: job.remaining,
            reservation: queued.reservation.id(),
            inputs: queued
                .inputs
                .chunk_by(|a, b| a.group == b.group)
                .map(|chosen| chosen.iter().map(|input| saved(&input.stack)).collect())
                .collect(),
            outputs: queued.outputs.iter().map(saved).collect(),
        });
        Ok(CrafterSave {
            format: Format::First,
            book: Edition::of_book(&self.book),
            inventory_revision: inventory.revision(),
            stations: self.stations.clone(),
            next_job: self.next_job,
            jobs: jobs.collect(),
            events: self.events.iter().cloned().collect(),
        })
    }

    /// A new crafter from a save, which claims its reservations in a restored inventory.
    ///
    /// The book must have the same id and version. Each job's recipe must still take the same items
    /// and time and make the same outputs, and each event's recipe must still exist. Anything else
    /// may have changed. When it fails, the inventory is as it was.
    pub fn restore(book: &Book, inventory: &mut Inventory, save: &CrafterSave) -> Result<Self, SaveError> {
        let (mut crafter, rebuilt) = save.check(book, inventory)?;
        let unclaimed = inventory.unclaimed();
        for job in &save.jobs {
            require(unclaimed.contains(&job.reservation), || {
                format!("the reservation of job {} is claimed already", job.id)
            })?;
        }
        for (job, Rebuilt { recipe, inputs, outputs, delivery }) in save.jobs.iter().zip(rebuilt) {
            let reservation =
                inventory.claim(job.reservation).map_err(|cause| SaveError::Inconsistent(cause.to_string()))?;
            crafter.jobs.push_back(Queued {
                id: job.id,
                recipe,
                quantity: job.quantity,
                total: job.total,
                inputs,
                outputs,
                delivery,
                reservation,
            });
        }
        Ok(crafter)
    }

    /// Goes on with another book, under the checks of [`restore`](Self::restore). The inventory keeps
    /// its own; [`reload`](crate::workshop::reload) moves both.
    pub fn move_to(&mut self, book: &Book, inventory: &Inventory) -> Result<(), SaveError> {
        let (moved, rebuilt) = self.capture(inventory)?.check(book, inventory)?;
        for (job, Rebuilt { recipe, inputs, outputs, delivery }) in self.jobs.iter_mut().zip(rebuilt) {
            (job.recipe, job.inputs, job.outputs, job.delivery) = (recipe, inputs, outputs, delivery);
        }
        self.book = moved.book;
        Ok(())
    }
}

impl CrafterSave {
    /// The crafter without its jobs, and those rebuilt.
    fn check(&self, book: &Book, inventory: &Inventory) -> Result<(Crafter, Vec<Rebuilt>), SaveError> {
        self.book.check("book", &Edition::of_book(book))?;
        Edition::of_catalog(inventory.book()).check("catalog", &Edition::of_catalog(book))?;
        let (saved, now) = (self.inventory_revision, inventory.revision());
        require(saved == now, || {
            format!("the crafter was saved at revision {saved} of its inventory, which is at {now}")
        })?;
        self.check_queue()?;
        if let Some(event) = self.events.iter().find(|event| book.recipe(&event.recipe).is_err()) {
            return Err(SaveError::RecipeRemoved(event.recipe.clone()));
        }
        let rebuilt = self.jobs.iter().map(|job| job.rebuild(book, inventory)).collect::<Result<_, _>>()?;
        let (status, remaining) = self.jobs.first().map(|job| (job.status, job.remaining)).unwrap_or_default();
        let (events, stations) = (self.events.iter().cloned().collect(), self.stations.clone());
        Ok((
            Crafter { status, remaining, events, stations, next_job: self.next_job, ..Crafter::idle(book, inventory) },
            rebuilt,
        ))
    }

    fn check_queue(&self) -> Result<(), SaveError> {
        require(self.jobs.len() <= MAX_JOBS, || format!("a queue holds at most {MAX_JOBS} jobs"))?;
        require((1..=LAST_JOB_ID + 1).contains(&self.next_job), || {
            format!("the next job cannot have the id {}", self.next_job)
        })?;
        let (mut last_id, mut reservations) = (0, AHashSet::new());
        for (position, job) in self.jobs.iter().enumerate() {
            require(last_id < job.id.0 && job.id.0 < self.next_job, || format!("job {} is out of order", job.id))?;
            require(reservations.insert(job.reservation), || {
                format!("job {} shares its reservation with another", job.id)
            })?;
            let is_possible = match job.status {
                JobStatus::Queued => job.remaining == job.total,
                JobStatus::Running => position == 0 && !job.remaining.is_zero() && job.remaining <= job.total,
                JobStatus::WaitingForSpace => position == 0 && job.remaining.is_zero(),
            };
            require(is_possible, || format!("the status and the remaining time of job {} do not agree", job.id))?;
            last_id = job.id.0;
        }
        let promised: usize =
            self.jobs.iter().map(|job| if job.status == JobStatus::WaitingForSpace { 1 } else { 2 }).sum();
        require(self.events.len() + promised <= MAX_EVENTS, || {
            "its events leave no room for those of its jobs".to_owned()
        })?;
        for (position, event) in self.events.iter().enumerate() {
            let has_ended = matches!(event.kind, EventKind::Completed | EventKind::Cancelled);
            let fits_job = |id: JobId| {
                (1..self.next_job).contains(&id.0) && !(has_ended && self.jobs.iter().any(|job| job.id == id))
            };
            let is_possible = (1..=MAX_QUANTITY).contains(&event.quantity)
                && event.job.map_or(event.kind == EventKind::Completed, fits_job);
            require(is_possible, || format!("event {position} cannot have happened"))?;
        }
        Ok(())
    }
}

impl SavedJob {
    fn rebuild(&self, book: &Book, inventory: &Inventory) -> Result<Rebuilt, SaveError> {
        let recipe = book.recipe(&self.recipe).map_err(|_| SaveError::RecipeRemoved(self.recipe.clone()))?;
        let changed = || SaveError::RecipeChanged(self.recipe.clone());
        let restore = |stack: &SavedStack| stack.restore(book).map_err(|_| changed());
        let chosen =
            self.inputs.iter().enumerate().flat_map(|(group, stacks)| stacks.iter().map(move |stack| (group, stack)));
        let inputs = chosen
            .map(|(group, stack)| Ok(Input { group, stack: restore(stack)? }))
            .collect::<Result<Vec<_>, SaveError>>()?;
        let saved_outputs = totals(self.outputs.iter().map(restore).collect::<Result<Vec<_>, _>>()?);
        let takes_same = check_batch(recipe, self.quantity).is_ok()
            && recipe.time().checked_mul(self.quantity) == Some(self.total)
            && yields::is_legal(recipe, self.quantity, &inputs);
        let outputs = takes_same.then(|| yields::outputs(recipe, self.quantity, &inputs)).flatten();
        let outputs = outputs.filter(|outputs| totals(outputs.clone()) == saved_outputs).ok_or_else(changed)?;

        let hold = inventory
            .position(self.reservation)
            .map(|position| &inventory.holds[position])
            .filter(|hold| hold.is_live());
        let hold = hold.ok_or_else(|| {
            SaveError::Inconsistent(format!("the inventory lacks the reservation of job {}", self.id))
        })?;
        let reserved = |wanted: Option<bool>| {
            let parts = hold.parts.iter().filter(|part| wanted.is_none_or(|kept| kept == part.kept));
            totals(parts.map(|part| translate(&inventory.stack_of(part), inventory.book(), book).unwrap_or_default()))
        };
        let groups = yields::groups(recipe);
        let tools = inputs.iter().filter(|input| groups[input.group].is_kept());
        let all = totals(inputs.iter().map(|input| input.stack.clone()));
        require(reserved(None) == all, || format!("the reservation of job {} does not hold its inputs", self.id))?;
        if reserved(Some(true)) != totals(tools.map(|input| input.stack.clone())) {
            return Err(changed());
        }
        let delivery = deliverable(&outputs, book, inventory).map_err(SaveError::Inconsistent)?;
        Ok(Rebuilt { recipe: recipe.index() as u32, inputs, outputs, delivery })
    }
}
