//! A workshop's JSON commands.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Deserialize;

use super::cells::CellStack;
use super::command::{CommandError, NamedJob, Reply, read_arguments, shown};
use super::error::RequestError;
use super::plan::items_called;
use super::preview::PreviewAnswer;
use crate::book::{Book, RecipeSet};
use crate::rules::Rolls;
use crate::workshop::{CraftError, Inventory, JobId, Order, Workshop};

/// How a workshop starts.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub(super) struct WorkshopOptions {
    slots: usize,
    stations: Option<Vec<String>>,
    weight_limit: Option<u64>,
    seed: Option<u64>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct NamedOrder {
    recipe: String,
    quantity: u32,
    /// Whether what is missing may be made first.
    #[serde(default)]
    deep: bool,
    /// Items that are neither burnt nor used to make what is missing.
    #[serde(default)]
    protect: Vec<String>,
    /// Items that may be melted down, and consumed whatever their damage or data.
    #[serde(default)]
    spend: Vec<String>,
}

impl NamedOrder {
    fn in_book(&self, book: &Book) -> Result<Order, RequestError> {
        let order = Order::new(book.recipe(&self.recipe)?.id(), self.quantity);
        let protect = items_called(book, &self.protect)?;
        let spend = items_called(book, &self.spend)?;
        Ok(Order { deep: self.deep, protect, spend, ..order })
    }
}

/// Orders, jobs and events are those of the first crafter. Time passes for all.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub(super) enum WorkshopCommand {
    Add(CellStack),
    Remove(CellStack),
    /// Gives a stack or null for each slot.
    Slots,
    /// Gives the free items, as a request's `stock`.
    Stock,
    /// Gives the stacks of a save that no slot could take.
    TakeStranded,
    /// Unlocks only these recipes, or with null all.
    Allow(Option<Vec<String>>),
    /// Gives a preview.
    Preview(NamedOrder),
    /// Gives the preview of what was made.
    Craft(NamedOrder),
    /// Gives the job's id.
    Queue(NamedOrder),
    Cancel(JobId),
    /// Lets this many seconds pass.
    Update(f64),
    /// Gives the jobs.
    Jobs,
    /// Gives the unread events.
    Events,
}

impl Workshop {
    /// An empty workshop, from the `options` that `craftdex schema workshop` describes.
    pub fn from_options(book: &Book, json: &str) -> Result<Self, RequestError> {
        let options: WorkshopOptions = read_arguments(json)?;
        let mut workshop =
            Self::new(Inventory::new(book, options.slots).map_err(RequestError::new)?);
        workshop.inventory.set_weight_limit(options.weight_limit);
        if let Some(stations) = options.stations {
            workshop.crafters[0].limit_to(stations)?;
        }
        if let Some(seed) = options.seed {
            workshop.crafters[0].set_rolls(Rolls::with_seed(seed));
        }
        Ok(workshop)
    }

    /// Does all that a JSON `command` of that schema says, or nothing, and gives its `outcome`.
    pub fn run(&mut self, command: &str) -> Result<String, CommandError> {
        use WorkshopCommand as Command;
        let (book, bag) = (&self.inventory.book().clone(), &mut self.inventory);
        let refusal = |cause: CraftError| match &cause {
            CraftError::Planner(_) => RequestError::new(cause).into(),
            CraftError::NotReady(preview) => CommandError::Refused(
                cause.to_string(),
                Some(PreviewAnswer::new(book, preview).into()),
            ),
            _ => CommandError::Refused(cause.to_string(), None),
        };
        let done =
            |result: Result<(), CraftError>| result.map(|()| Reply::Nothing).map_err(refusal);
        let told = |preview| Reply::Preview(PreviewAnswer::new(book, &preview).into());
        let first = self.crafters.first_mut().ok_or(CraftError::NoSuchCrafter(0)).map_err(refusal);
        let outcome = match read_arguments(command)? {
            Command::Add(stack) => done(bag.add(&stack.in_book(book)?).map_err(Into::into))?,
            Command::Remove(stack) => done(bag.remove(&stack.in_book(book)?).map_err(Into::into))?,
            Command::Slots => Reply::Stacks(bag.slots().iter().map(|it| shown(book, it)).collect()),
            Command::Stock => {
                let mut counts = BTreeMap::new();
                for stack in bag.available_slots().filter(|stack| !stack.is_empty()) {
                    *counts.entry(book.kind_name(&stack)).or_default() += u64::from(stack.count());
                }
                Reply::Stock(counts)
            }
            Command::TakeStranded => {
                Reply::Stacks(bag.take_stranded().into_iter().map(Some).collect())
            }
            Command::Allow(names) => {
                let mut set = RecipeSet::new(book);
                for name in names.iter().flatten() {
                    set.insert(book.recipe(name)?)?;
                }
                self.allow(names.map(|_| set))?;
                Reply::Nothing
            }
            Command::Preview(order) => told(self.preview(&order.in_book(book)?).map_err(refusal)?),
            Command::Craft(order) => told(self.craft(&order.in_book(book)?).map_err(refusal)?),
            Command::Queue(order) => {
                Reply::Number(self.queue(&order.in_book(book)?).map_err(refusal)?.get().into())
            }
            Command::Cancel(job) => done(first?.cancel(job))?,
            Command::Update(seconds) => {
                let refused = |_| RequestError::new(format_args!("{seconds} seconds cannot pass"));
                self.update(Duration::try_from_secs_f64(seconds).map_err(refused)?)
                    .map_err(RequestError::new)?;
                Reply::Nothing
            }
            Command::Jobs => Reply::Jobs(Vec::from_iter(first?.jobs().map(|job| NamedJob {
                id: job.id,
                recipe: job.recipe.name(),
                quantity: job.quantity,
                status: job.status,
                remaining: job.remaining.as_secs_f64(),
                total: job.total.as_secs_f64(),
            }))),
            Command::Events => {
                let first = first?;
                Reply::Events(std::iter::from_fn(|| first.next_event()).collect())
            }
        };
        Ok(serde_json::to_string(&outcome)?)
    }
}
