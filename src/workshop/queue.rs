//! A crafter's timed queue.

use std::time::Duration;

use super::crafter::{CraftError, Crafter};
use super::inventory::Inventory;
use super::job::{EventKind, Job, JobId, JobStatus, Queued};
use super::planner::Chosen;
use super::preview::{Preview, Unlocks};
use super::request::{BatchRequest, RecipeRef};
use crate::book::RecipeId;
use crate::limits::MAX_JOBS;

pub(super) const LAST_JOB_ID: u32 = i32::MAX as u32;

impl Crafter {
    /// Sets a batch's ingredients aside and adds it to the queue. Its outputs need not fit yet.
    pub fn queue(
        &mut self,
        inventory: &mut Inventory,
        recipe: &str,
        quantity: u32,
        unlocks: &dyn Unlocks,
    ) -> Result<JobId, CraftError> {
        self.queue_order(inventory, BatchRequest::new(RecipeRef::Name(recipe), quantity), unlocks)
    }

    /// Queues the batch of a preview. It is refused as [`Changed`](super::Status::Changed) if the
    /// inventory has changed since.
    pub fn queue_previewed(
        &mut self,
        inventory: &mut Inventory,
        preview: &Preview,
        unlocks: &dyn Unlocks,
    ) -> Result<JobId, CraftError> {
        self.queue_order(inventory, BatchRequest::of(preview), unlocks)
    }

    /// [Queues](Self::queue) a batch of a [`Recipe`](crate::Recipe) or its id.
    pub fn queue_by_id(
        &mut self,
        inventory: &mut Inventory,
        recipe: impl Into<RecipeId>,
        quantity: u32,
        unlocks: &dyn Unlocks,
    ) -> Result<JobId, CraftError> {
        self.queue_order(
            inventory,
            BatchRequest::new(RecipeRef::Id(recipe.into()), quantity),
            unlocks,
        )
    }

    /// Passes time to the first job, and what it does not need to the next. Time that passes while
    /// a job waits for room is lost. An update that ends no job allocates only to tell of a new
    /// wait.
    #[inline]
    pub fn update(
        &mut self,
        inventory: &mut Inventory,
        mut elapsed: Duration,
    ) -> Result<(), CraftError> {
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
        let position = self
            .jobs
            .iter()
            .position(|queued| queued.id == job)
            .ok_or(CraftError::NoSuchJob(job))?;
        self.end(position, EventKind::Cancelled);
        Ok(())
    }

    /// The queue, first job first.
    pub fn jobs(&self) -> impl ExactSizeIterator<Item = Job<'_>> {
        self.jobs.iter().enumerate().map(|(position, job)| {
            let (status, remaining) = if position == 0 {
                (self.status, self.remaining)
            } else {
                (JobStatus::Queued, job.total)
            };
            Job {
                id: job.id,
                recipe: job.work.recipe(&self.book),
                quantity: job.quantity,
                status,
                remaining,
                total: job.total,
            }
        })
    }

    /// The team of its jobs' reservations.
    pub(super) fn team(&self, inventory: &Inventory) -> Option<u64> {
        Some(inventory.hold_of(self.jobs.back()?.reservation.id())?.team)
    }

    fn queue_order(
        &mut self,
        inventory: &mut Inventory,
        order: BatchRequest<'_>,
        unlocks: &dyn Unlocks,
    ) -> Result<JobId, CraftError> {
        self.queue_chosen(inventory, |crafter, inventory| crafter.plan(inventory, order, unlocks))
    }

    pub(super) fn queue_chosen(
        &mut self,
        inventory: &mut Inventory,
        choose: impl FnOnce(&Self, &Inventory) -> (Preview, Option<Chosen>),
    ) -> Result<JobId, CraftError> {
        self.check_inventory(inventory)?;
        if self.jobs.len() == MAX_JOBS {
            return Err(CraftError::QueueFull);
        }
        self.check_headroom(3)?;
        let id = (self.next_job <= LAST_JOB_ID)
            .then_some(JobId(self.next_job))
            .ok_or(CraftError::OutOfJobIds)?;
        let (preview, plan) = choose(self, inventory);
        let quantity = preview.quantity;
        let Chosen { work, parts } = plan.ok_or_else(|| CraftError::NotReady(Box::new(preview)))?;
        let total = work.time(quantity, &self.book);
        let reservation = inventory.hold(parts, self.team(inventory))?;
        if self.jobs.is_empty() {
            self.remaining = total;
        }

        let job = Queued { id, quantity, total, work, reservation };
        self.events.push_back(job.event(EventKind::Queued, &self.book));
        self.jobs.push_back(job);
        self.next_job += 1;
        Ok(id)
    }

    /// The first job's time is up. Tells whether its outputs fitted.
    #[inline(never)]
    fn finish_first(&mut self, inventory: &mut Inventory) -> bool {
        let job = &self.jobs[0];
        let fitted = inventory.check_commit(&job.reservation, &job.work.delivery).is_ok();
        if fitted {
            let (winnings, delivery) =
                job.work.roll(job.quantity, &self.book, inventory, &mut self.rolls);
            // It is no more than what was seen to fit.
            let committed = inventory.commit(&job.reservation, &delivery);
            debug_assert_eq!(committed, Ok(()));
            self.end(0, EventKind::Completed);
            self.tell_winnings(&winnings);
        } else if std::mem::replace(&mut self.status, JobStatus::WaitingForSpace)
            != JobStatus::WaitingForSpace
        {
            self.events.push_back(job.event(EventKind::WaitingForSpace, &self.book));
        }
        fitted
    }

    fn end(&mut self, position: usize, kind: EventKind) {
        if let Some(job) = self.jobs.remove(position) {
            self.events.push_back(job.event(kind, &self.book));
        }
        if position == 0 {
            (self.status, self.remaining) =
                (JobStatus::Queued, self.jobs.front().map_or(Duration::ZERO, |next| next.total));
        }
    }
}
