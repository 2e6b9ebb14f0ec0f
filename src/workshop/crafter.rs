//! Makes recipes from an inventory, at once or in a timed queue.

use std::collections::VecDeque;
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use super::catalog::{is_equivalent, translate};
use super::inventory::{Inventory, InventoryError, Releases, Reservation};
use super::job::{Event, EventKind, Job, JobId, JobStatus};
use super::planner::{Plan, Planner, check_batch};
use super::preview::{Preview, Status, Unlocks};
use super::yields::Input;
use crate::book::{Book, Recipe, UnknownName};
use crate::limits::{MAX_EVENTS, MAX_JOBS};
use crate::model::stack::Stack;

pub(super) const LAST_JOB_ID: u32 = i32::MAX as u32;

/// Why a crafter refused a call. Nothing was changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CraftError {
    /// The batch cannot be made, for the reason that this plan gives.
    #[error("{}", .0.reason())]
    NotReady(Box<Preview>),
    /// The queue holds [`MAX_JOBS`] jobs.
    #[error("the queue is full: it holds {MAX_JOBS} jobs")]
    QueueFull,
    /// Unread events leave no room for those that this work would send.
    #[error("too many events are unread")]
    EventsFull,
    /// Every job id has been used.
    #[error("the crafter has used up its job ids")]
    OutOfJobIds,
    /// The job has finished or was cancelled, or never was.
    #[error("there is no job {0} in the queue")]
    NoSuchJob(JobId),
    /// The crafter was made for another inventory. A restored inventory is a new one.
    #[error("the crafter belongs to another inventory")]
    OtherInventory,
    /// The inventory refused.
    #[error(transparent)]
    Inventory(#[from] InventoryError),
}

/// A job, without the progress that only the first one has.
pub(super) struct Queued {
    pub id: JobId,
    pub recipe: u32,
    pub quantity: u32,
    pub total: Duration,
    pub inputs: Vec<Input>,
    pub outputs: Vec<Stack>,
    /// The outputs with the inventory's item numbers.
    pub delivery: Vec<Stack>,
    pub reservation: Reservation,
}

/// A bench that makes any recipe with fixed ingredients from one [`Inventory`], which each call is
/// handed. Unless it is [limited](Self::limit_to), that includes the recipes of a furnace, without fuel.
///
/// Several crafters may share an inventory. Dropping one frees what its jobs had set aside.
pub struct Crafter {
    pub(super) book: Book,
    pub(super) inventory: Releases,
    /// Of the first job. They are here so that a tick reads nothing else.
    pub(super) remaining: Duration,
    pub(super) status: JobStatus,
    pub(super) jobs: VecDeque<Queued>,
    pub(super) events: VecDeque<Event>,
    pub(super) next_job: u32,
    pub(super) stations: Option<Vec<String>>,
}

impl Crafter {
    /// A crafter for the recipes of `book`. The inventory may be of another book whose catalog has
    /// the same id and version, if `book` allows every stack that it holds.
    pub fn new(book: &Book, inventory: &Inventory) -> Result<Self, CraftError> {
        let is_allowed = |stack: &Stack| {
            let own = translate(stack, inventory.book(), book).and_then(|own| book.item_by_id(own.item()));
            stack.is_empty() || own.is_some_and(|item| stack.count() <= item.max_stack())
        };
        if book != inventory.book()
            && !(is_equivalent(book, inventory.book()) && inventory.slots().iter().all(is_allowed))
        {
            return Err(InventoryError::OtherCatalog.into());
        }
        Ok(Self::idle(book, inventory))
    }

    pub(super) fn idle(book: &Book, inventory: &Inventory) -> Self {
        Self {
            book: book.clone(),
            inventory: inventory.releases.clone(),
            remaining: Duration::ZERO,
            status: JobStatus::Queued,
            jobs: VecDeque::new(),
            events: VecDeque::new(),
            next_job: 1,
            stations: None,
        }
    }

    /// From now on it takes only the recipes of these stations. Jobs that it has already carry on.
    pub fn limit_to(&mut self, stations: impl IntoIterator<Item = impl AsRef<str>>) -> Result<(), UnknownName> {
        let known = |name: &str| self.book.station(name).map(|station| station.name().to_owned());
        self.stations = Some(stations.into_iter().map(|name| known(name.as_ref())).collect::<Result<_, _>>()?);
        Ok(())
    }

    /// The stations that it is limited to.
    pub fn stations(&self) -> Option<&[String]> {
        self.stations.as_deref()
    }

    /// The book whose recipes it makes.
    pub fn book(&self) -> &Book {
        &self.book
    }

    /// Plans `quantity` crafts of a recipe, and changes nothing.
    pub fn preview(&self, inventory: &Inventory, recipe: &str, quantity: u32, unlocks: &dyn Unlocks) -> Preview {
        self.plan(inventory, Order { recipe, quantity, revision: None }, unlocks).0
    }

    /// Makes a whole batch at once, whatever the recipe's time, and returns the plan that it followed.
    pub fn craft(
        &mut self,
        inventory: &mut Inventory,
        recipe: &str,
        quantity: u32,
        unlocks: &dyn Unlocks,
    ) -> Result<Preview, CraftError> {
        self.craft_order(inventory, Order { recipe, quantity, revision: None }, unlocks)
    }

    /// As [`craft`](Self::craft), but refused as [`Status::Changed`] if the inventory's revision has
    /// moved since the preview. Otherwise the batch is planned again.
    pub fn craft_previewed(
        &mut self,
        inventory: &mut Inventory,
        preview: &Preview,
        unlocks: &dyn Unlocks,
    ) -> Result<Preview, CraftError> {
        self.craft_order(inventory, Order::of(preview), unlocks)
    }

    /// Sets a batch's ingredients aside and adds it to the queue. Its outputs need not fit yet.
    pub fn queue(
        &mut self,
        inventory: &mut Inventory,
        recipe: &str,
        quantity: u32,
        unlocks: &dyn Unlocks,
    ) -> Result<JobId, CraftError> {
        self.queue_order(inventory, Order { recipe, quantity, revision: None }, unlocks)
    }

    /// As [`queue`](Self::queue), but refused as [`Status::Changed`] if the inventory has changed since the preview.
    pub fn queue_previewed(
        &mut self,
        inventory: &mut Inventory,
        preview: &Preview,
        unlocks: &dyn Unlocks,
    ) -> Result<JobId, CraftError> {
        self.queue_order(inventory, Order::of(preview), unlocks)
    }

    /// Passes time to the first job, and what it does not need to the next. Time that passes while a
    /// job waits for room is lost. An update that ends no job allocates only to tell of a new wait.
    #[inline]
    pub fn update(&mut self, inventory: &mut Inventory, mut elapsed: Duration) -> Result<(), CraftError> {
        self.check_inventory(inventory)?;
        while !self.jobs.is_empty() {
            if elapsed < self.remaining {
                (self.remaining, self.status) = (self.remaining - elapsed, JobStatus::Running);
                break;
            }
            elapsed -= std::mem::take(&mut self.remaining);
            if !self.finish_first(inventory) {
                break;
            }
        }
        Ok(())
    }

    /// Drops a job and frees its items where they are. It works in a full inventory.
    pub fn cancel(&mut self, job: JobId) -> Result<(), CraftError> {
        let position = self.jobs.iter().position(|queued| queued.id == job).ok_or(CraftError::NoSuchJob(job))?;
        self.end(position, EventKind::Cancelled);
        Ok(())
    }

    /// The queue, first job first.
    pub fn jobs(&self) -> impl ExactSizeIterator<Item = Job<'_>> {
        self.jobs.iter().enumerate().map(|(position, job)| {
            let (status, remaining) =
                if position == 0 { (self.status, self.remaining) } else { (JobStatus::Queued, job.total) };
            Job {
                id: job.id,
                recipe: Recipe::new(self.book.views(), job.recipe),
                quantity: job.quantity,
                status,
                remaining,
                total: job.total,
            }
        })
    }

    /// Takes the oldest unread event. Read them regularly: with [`MAX_EVENTS`] unread or promised to
    /// jobs, new work is refused. Accepted work always ends.
    pub fn next_event(&mut self) -> Option<Event> {
        self.events.pop_front()
    }

    #[inline]
    pub(super) fn check_inventory(&self, inventory: &Inventory) -> Result<(), CraftError> {
        if Arc::ptr_eq(&self.inventory, &inventory.releases) { Ok(()) } else { Err(CraftError::OtherInventory) }
    }

    /// Each job is promised an event for its end, and one for starting to wait.
    fn check_headroom(&self, wanted: usize) -> Result<(), CraftError> {
        let used = self.events.len() + 2 * self.jobs.len() - usize::from(self.status == JobStatus::WaitingForSpace);
        if used + wanted <= MAX_EVENTS { Ok(()) } else { Err(CraftError::EventsFull) }
    }

    fn plan(&self, inventory: &Inventory, order: Order<'_>, unlocks: &dyn Unlocks) -> (Preview, Option<(u32, Plan)>) {
        let mut preview = Preview::invalid(order.recipe, order.quantity, inventory.revision());
        (preview.status, preview.reason) = match self.admit(inventory, order) {
            Err(reason) => (Status::Invalid, reason),
            Ok(_) if order.revision.is_some_and(|revision| revision != preview.revision) => {
                (Status::Changed, InventoryError::Changed.to_string())
            }
            Ok(recipe) if !unlocks.is_unlocked(recipe) => (Status::Locked, format!("{:?} is locked", recipe.name())),
            Ok(recipe) => {
                let plan = Planner::new(&self.book, inventory, recipe, order.quantity).plan(&mut preview);
                return (preview, plan.map(|plan| (recipe.index() as u32, plan)));
            }
        };
        (preview, None)
    }

    fn admit(&self, inventory: &Inventory, order: Order<'_>) -> Result<Recipe<'_>, String> {
        self.check_inventory(inventory).map_err(|cause| cause.to_string())?;
        let recipe =
            self.book.recipe(order.recipe).map_err(|_| format!("the book has no recipe {:?}", order.recipe))?;
        if self.stations.as_ref().is_some_and(|stations| !stations.iter().any(|station| station == recipe.station())) {
            return Err(format!("{:?} needs the station {:?}", recipe.name(), recipe.station()));
        }
        check_batch(recipe, order.quantity).map(|()| recipe)
    }

    fn craft_order(
        &mut self,
        inventory: &mut Inventory,
        order: Order<'_>,
        unlocks: &dyn Unlocks,
    ) -> Result<Preview, CraftError> {
        self.check_inventory(inventory).and(self.check_headroom(1))?;
        let (preview, plan) = self.plan(inventory, order, unlocks);
        let Some((recipe, plan)) = plan.filter(|_| preview.is_ready()) else {
            return Err(CraftError::NotReady(Box::new(preview)));
        };
        inventory.exchange(&plan.parts, &plan.delivery)?;
        self.tell(EventKind::Completed, None, recipe, order.quantity);
        Ok(preview)
    }

    fn queue_order(
        &mut self,
        inventory: &mut Inventory,
        order: Order<'_>,
        unlocks: &dyn Unlocks,
    ) -> Result<JobId, CraftError> {
        self.check_inventory(inventory)?;
        if self.jobs.len() == MAX_JOBS {
            return Err(CraftError::QueueFull);
        }
        self.check_headroom(3)?;
        let id = (self.next_job <= LAST_JOB_ID).then_some(JobId(self.next_job)).ok_or(CraftError::OutOfJobIds)?;
        let (preview, plan) = self.plan(inventory, order, unlocks);
        let (recipe, Plan { inputs, parts, outputs, delivery }) =
            plan.ok_or_else(|| CraftError::NotReady(Box::new(preview)))?;
        let total = self.book.views().model.recipe(recipe).time().saturating_mul(order.quantity);
        let reservation = inventory.hold(parts)?;
        if self.jobs.is_empty() {
            self.remaining = total;
        }
        self.jobs.push_back(Queued {
            id,
            recipe,
            quantity: order.quantity,
            total,
            inputs,
            outputs,
            delivery,
            reservation,
        });
        self.next_job += 1;
        self.tell(EventKind::Queued, Some(id), recipe, order.quantity);
        Ok(id)
    }

    /// The first job's time is up. Tells whether its outputs fitted.
    #[inline(never)]
    fn finish_first(&mut self, inventory: &mut Inventory) -> bool {
        let job = &self.jobs[0];
        let fitted = inventory.commit(&job.reservation, &job.delivery).is_ok();
        if fitted {
            self.end(0, EventKind::Completed);
        } else if std::mem::replace(&mut self.status, JobStatus::WaitingForSpace) != JobStatus::WaitingForSpace {
            self.tell(EventKind::WaitingForSpace, Some(job.id), job.recipe, job.quantity);
        }
        fitted
    }

    fn end(&mut self, position: usize, kind: EventKind) {
        if let Some(job) = self.jobs.remove(position) {
            self.tell(kind, Some(job.id), job.recipe, job.quantity);
        }
        if position == 0 {
            (self.status, self.remaining) =
                (JobStatus::Queued, self.jobs.front().map_or(Duration::ZERO, |next| next.total));
        }
    }

    fn tell(&mut self, kind: EventKind, job: Option<JobId>, recipe: u32, quantity: u32) {
        self.events.push_back(Event {
            kind,
            job,
            recipe: Recipe::new(self.book.views(), recipe).name().to_owned(),
            quantity,
        });
    }
}

impl fmt::Debug for Crafter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Crafter")
            .field("jobs", &self.jobs().collect::<Vec<_>>())
            .field("events", &self.events)
            .finish_non_exhaustive()
    }
}

/// A request for a batch, and the revision that it must be planned at.
#[derive(Clone, Copy)]
struct Order<'a> {
    recipe: &'a str,
    quantity: u32,
    revision: Option<u64>,
}

impl<'a> Order<'a> {
    fn of(preview: &'a Preview) -> Self {
        Self { recipe: &preview.recipe, quantity: preview.quantity, revision: Some(preview.revision) }
    }
}
