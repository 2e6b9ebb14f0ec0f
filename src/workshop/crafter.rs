//! Makes recipes from an inventory at once, and tells of its work in events.

use std::collections::VecDeque;
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use super::inventory::catalog::{is_equivalent, translate};
use super::inventory::{Inventory, InventoryError, Releases};
use super::job::{Event, EventKind, JobId, JobStatus, Queued};
use super::planner;
use super::planner::{Batch, Chosen, check_batch};
use super::policy::Policy;
use super::preview::{Invalid, InvalidReason, Preview, Status, Unlocks};
use super::request::{BatchRequest, RecipeRef};
use crate::book::{Book, QueryError, Recipe, RecipeId, UnknownName};
use crate::limits::{MAX_EVENTS, MAX_JOBS};
use crate::rules::{Rolls, Winnings};
use crate::value::{ItemId, Stack};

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
    /// The book has no station of this name.
    #[error("the book has no station {0:?}")]
    UnknownStation(String),
    /// The workshop has no crafter at this position.
    #[error("there is no crafter {0}")]
    NoSuchCrafter(usize),
    /// The planner refused a deep order.
    #[error(transparent)]
    Planner(#[from] QueryError),
}

/// A bench that makes any recipe with fixed ingredients from one [`Inventory`], which each call is
/// handed. Unless it is [limited](Self::limit_to), it works at every station but a
/// [machine](crate::Station::is_machine) or a retired one. Where a station burns fuel, it burns the
/// book's `fuels` from the inventory.
///
/// It consumes no stack that has damage or data, unless the ingredient asks for that data, the
/// result keeps it, or the item may be [spent](Self::spend).
///
/// Its jobs run one at a time, so they share their tools. Several crafters may share an inventory.
/// Dropping one frees what its jobs had set aside.
///
/// ```
/// # let book = craftdex::Book::open("tests/fixtures/sampler-1.cdx")?;
/// use craftdex::workshop::{AllUnlocked, Crafter, InvalidReason, Inventory};
///
/// let mut bag = Inventory::new(&book, 4)?;
/// bag.add(&book.stack("oak", 4)?)?;
/// let mut table = Crafter::at(&book, &bag, ["crafting"])?;
/// table.craft(&mut bag, "peg", 2, &AllUnlocked)?;
/// assert_eq!(bag.slots()[0], book.stack("peg", 8)?);
///
/// let elsewhere = table.preview(&bag, "smelt", 1, &AllUnlocked);
/// assert_eq!(elsewhere.invalid_reason(), Some(InvalidReason::WrongStation));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
    pub(super) rolls: Rolls,
    pub(super) policy: Policy,
}

impl Crafter {
    /// A crafter for the recipes of `book`. The inventory may be of another book whose catalog has
    /// the same id and version, if `book` has every item that it holds.
    ///
    /// After [`WorkshopSave::restore_items`](super::WorkshopSave::restore_items), each new crafter
    /// goes on with the rolls of the next saved one.
    pub fn new(book: &Book, inventory: &Inventory) -> Result<Self, CraftError> {
        let is_allowed = |stack: &Stack| translate(stack, inventory.book(), book).is_some();
        if book != inventory.book()
            && !(is_equivalent(book, inventory.book()) && inventory.slots().iter().all(is_allowed))
        {
            return Err(InventoryError::OtherCatalog.into());
        }
        let mut crafter = Self::idle(book, inventory);
        inventory.spare_rolls.take().into_iter().for_each(|rolls| crafter.set_rolls(rolls));
        Ok(crafter)
    }

    /// A crafter that is [limited](Self::limit_to) to these stations from the start.
    pub fn at(
        book: &Book,
        inventory: &Inventory,
        stations: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Self, CraftError> {
        let stations = station_names(book, stations)
            .map_err(|unknown| CraftError::UnknownStation(unknown.name().to_owned()))?;
        Ok(Self { stations: Some(stations), ..Self::new(book, inventory)? })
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
            rolls: Rolls::new(),
            policy: Policy::default(),
        }
    }

    /// From now on it takes only the recipes of these stations. Jobs that it has already carry on.
    pub fn limit_to(
        &mut self,
        stations: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<(), UnknownName> {
        self.stations = Some(station_names(&self.book, stations)?);
        Ok(())
    }

    /// The stations that it is limited to.
    pub fn stations(&self) -> Option<&[String]> {
        self.stations.as_deref()
    }

    /// Replaces its rolls, which start with a seed that nobody can foresee. They are in its saves.
    pub fn set_rolls(&mut self, rolls: Rolls) {
        self.rolls = rolls;
    }

    /// From now on it may consume these items whatever their damage or data, and no others. This is
    /// not saved. A plan has [its own list](crate::plan::PlanOptions::spend).
    pub fn spend(&mut self, items: impl IntoIterator<Item = impl Into<ItemId>>) {
        self.policy.spent = items.into_iter().map(Into::into).collect();
    }

    /// From now on it burns any of the book's fuels but these. This is not saved.
    pub fn never_burn(&mut self, items: impl IntoIterator<Item = impl Into<ItemId>>) {
        self.policy.unburnt = items.into_iter().map(Into::into).collect();
    }

    /// The book whose recipes it makes.
    pub fn book(&self) -> &Book {
        &self.book
    }

    /// Plans `quantity` crafts of a recipe, and changes nothing.
    pub fn preview(
        &self,
        inventory: &Inventory,
        recipe: &str,
        quantity: u32,
        unlocks: &dyn Unlocks,
    ) -> Preview {
        self.plan(inventory, BatchRequest::new(RecipeRef::Name(recipe), quantity), unlocks).0
    }

    /// Makes a whole batch at once, whatever the recipe's time, and returns the plan that it
    /// followed.
    pub fn craft(
        &mut self,
        inventory: &mut Inventory,
        recipe: &str,
        quantity: u32,
        unlocks: &dyn Unlocks,
    ) -> Result<Preview, CraftError> {
        self.craft_order(inventory, BatchRequest::new(RecipeRef::Name(recipe), quantity), unlocks)
    }

    /// Crafts the batch of a preview, which is planned again. It is refused as [`Status::Changed`]
    /// if the inventory's revision has moved since.
    pub fn craft_previewed(
        &mut self,
        inventory: &mut Inventory,
        preview: &Preview,
        unlocks: &dyn Unlocks,
    ) -> Result<Preview, CraftError> {
        self.craft_order(inventory, BatchRequest::of(preview), unlocks)
    }

    /// [Previews](Self::preview) a batch of a [`Recipe`] or its id.
    pub fn preview_by_id(
        &self,
        inventory: &Inventory,
        recipe: impl Into<RecipeId>,
        quantity: u32,
        unlocks: &dyn Unlocks,
    ) -> Preview {
        self.plan(inventory, BatchRequest::new(RecipeRef::Id(recipe.into()), quantity), unlocks).0
    }

    /// [Crafts](Self::craft) a batch of a [`Recipe`] or its id.
    pub fn craft_by_id(
        &mut self,
        inventory: &mut Inventory,
        recipe: impl Into<RecipeId>,
        quantity: u32,
        unlocks: &dyn Unlocks,
    ) -> Result<Preview, CraftError> {
        self.craft_order(
            inventory,
            BatchRequest::new(RecipeRef::Id(recipe.into()), quantity),
            unlocks,
        )
    }

    /// Takes the oldest unread event. Read them regularly: with [`MAX_EVENTS`] unread or promised
    /// to jobs, new work is refused. Accepted work always ends.
    pub fn next_event(&mut self) -> Option<Event> {
        self.events.pop_front()
    }

    #[inline]
    pub(super) fn check_inventory(&self, inventory: &Inventory) -> Result<(), CraftError> {
        if Arc::ptr_eq(&self.inventory, &inventory.releases) {
            Ok(())
        } else {
            Err(CraftError::OtherInventory)
        }
    }

    /// Each job is promised an event for its end, and one for starting to wait.
    pub(super) fn check_headroom(&self, wanted: usize) -> Result<(), CraftError> {
        let used = self.events.len() + 2 * self.jobs.len()
            - usize::from(self.status == JobStatus::WaitingForSpace);
        if used + wanted <= MAX_EVENTS { Ok(()) } else { Err(CraftError::EventsFull) }
    }

    pub(super) fn plan(
        &self,
        inventory: &Inventory,
        order: BatchRequest<'_>,
        unlocks: &dyn Unlocks,
    ) -> (Preview, Option<Chosen>) {
        let (name, recipe) = order.recipe.find(&self.book);
        let mut preview = Preview::new(name, order.quantity, inventory.revision());
        match self.admit(inventory, recipe, order.quantity) {
            Err(invalid) => preview.invalidate(invalid),
            Ok(_) if order.revision.is_some_and(|revision| revision != preview.revision) => {
                preview.refuse(Status::Changed, InventoryError::Changed);
            }
            Ok(recipe) if !unlocks.is_unlocked(recipe) => preview.lock(recipe),
            Ok(recipe) => {
                let lent =
                    self.team(inventory).map(|team| inventory.tools_of(team)).unwrap_or_default();
                let batch =
                    Batch::new(&self.book, inventory, recipe, order.quantity, &lent, &self.policy);
                let plan = planner::plan(&batch, &mut preview);
                return (preview, plan);
            }
        }
        (preview, None)
    }

    pub(super) fn has_station_for(&self, recipe: Recipe<'_>) -> bool {
        match &self.stations {
            Some(own) => own.iter().any(|own| own == recipe.station()),
            None => self.book.views().model.is_for_any_crafter(recipe.row()),
        }
    }

    pub(super) fn admit<'a>(
        &self,
        inventory: &Inventory,
        recipe: Result<Recipe<'a>, Invalid>,
        quantity: u32,
    ) -> Result<Recipe<'a>, Invalid> {
        self.check_inventory(inventory)
            .map_err(|cause| InvalidReason::OtherInventory.because(cause))?;
        let recipe = recipe?;
        let (name, station) = (recipe.name(), recipe.station());
        if !self.has_station_for(recipe) {
            return Err(InvalidReason::WrongStation
                .because(format!("{name:?} needs the station {station:?}")));
        }
        check_batch(recipe, quantity).map(|()| recipe)
    }

    fn craft_order(
        &mut self,
        inventory: &mut Inventory,
        order: BatchRequest<'_>,
        unlocks: &dyn Unlocks,
    ) -> Result<Preview, CraftError> {
        self.craft_chosen(inventory, |crafter, inventory| crafter.plan(inventory, order, unlocks))
    }

    pub(super) fn craft_chosen(
        &mut self,
        inventory: &mut Inventory,
        choose: impl FnOnce(&Self, &Inventory) -> (Preview, Option<Chosen>),
    ) -> Result<Preview, CraftError> {
        self.check_inventory(inventory).and(self.check_headroom(1))?;
        let (mut preview, plan) = choose(self, inventory);
        let Some(Chosen { work, parts }) = plan.filter(|_| preview.is_ready()) else {
            return Err(CraftError::NotReady(Box::new(preview)));
        };
        let (winnings, delivery) =
            work.roll(preview.quantity, &self.book, inventory, &mut self.rolls);
        inventory.exchange(&parts, &delivery)?;
        preview.settle(&winnings, &self.book);
        let recipe = work.recipe(&self.book).name();
        self.events.push_back(Event::new(EventKind::Completed, None, recipe, preview.quantity));
        self.tell_winnings(&winnings);
        Ok(preview)
    }

    /// Adds them to the latest event.
    pub(super) fn tell_winnings(&mut self, winnings: &Winnings) {
        let named = |stacks: &[Stack]| {
            stacks.iter().map(|stack| self.book.named(stack).into_owned()).collect()
        };
        if let Some(event) = self.events.back_mut() {
            (event.won, event.spared) = (named(&winnings.won), named(&winnings.spared));
        }
    }
}

fn station_names(
    book: &Book,
    stations: impl IntoIterator<Item = impl AsRef<str>>,
) -> Result<Vec<String>, UnknownName> {
    stations.into_iter().map(|name| Ok(book.station(name.as_ref())?.name().to_owned())).collect()
}

impl fmt::Debug for Crafter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Crafter")
            .field("jobs", &self.jobs().collect::<Vec<_>>())
            .field("events", &self.events)
            .finish_non_exhaustive()
    }
}
