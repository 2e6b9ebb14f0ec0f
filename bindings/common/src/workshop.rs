//! An inventory with its crafter, run by JSON commands.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use craftdex::plan::{Plan, PlanOptions, Planner};
use craftdex::query::PreviewAnswer;
use craftdex::workshop::{
    AllUnlocked, CraftError, Crafter, CrafterSave, Inventory, JobId, Unlocks, WorkshopSave,
};
use craftdex::{Book, Recipe, RecipeSet, Rolls};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::arguments::read_arguments;
use crate::saves::parse_save;
use crate::stacks::{GivenStack, shown};
use crate::{Error, ErrorKind};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Options {
    slots: usize,
    stations: Option<Vec<String>>,
    weight_limit: Option<u64>,
    seed: Option<u64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Order {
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

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Command {
    Add(GivenStack),
    Remove(GivenStack),
    Slots,
    Stock,
    TakeStranded,
    Allow(Option<Vec<String>>),
    Preview(Order),
    Craft(Order),
    Queue(Order),
    Cancel(u32),
    Update(f64),
    Jobs,
    Events,
}

/// One player's items and work.
#[derive(Debug)]
pub struct Workshop {
    bag: Inventory,
    crafter: Crafter,
    /// A Rust program's save may have more crafters. Their jobs go on, and are saved again.
    others: Vec<Crafter>,
    unlocked: Option<RecipeSet>,
    /// The unlocked recipes of a save that this book lacks. They are saved again.
    absent_unlocks: Vec<String>,
    planner: Option<Planner>,
}

impl Workshop {
    /// An empty one, from the JSON object of its options.
    pub fn new(book: &Book, options: &str) -> Result<Self, Error> {
        let options: Options = read_arguments(options)?;
        let mut bag = Inventory::new(book, options.slots).map_err(Error::request)?;
        bag.set_weight_limit(options.weight_limit);
        let mut workshop = Self::of(bag, Vec::new())?;
        if let Some(stations) = options.stations {
            workshop.crafter.limit_to(stations)?;
        }
        if let Some(seed) = options.seed {
            workshop.crafter.set_rolls(Rolls::with_seed(seed));
        }
        Ok(workshop)
    }

    fn of(bag: Inventory, crafters: Vec<Crafter>) -> Result<Self, Error> {
        let mut crafters = crafters.into_iter();
        let crafter = crafters.next().map_or_else(|| Crafter::new(bag.book(), &bag), Ok);
        let crafter = crafter.map_err(Error::request)?;
        Ok(Self {
            bag,
            crafter,
            others: crafters.collect(),
            unlocked: None,
            absent_unlocks: Vec::new(),
            planner: None,
        })
    }

    /// Reads a save's text. With `items_only` the jobs are cancelled, so a changed book will do.
    pub fn from_json(book: &Book, text: &str, items_only: bool) -> Result<Self, Error> {
        Self::restore(book, &parse_save(text)?, items_only)
    }

    /// The same for a file.
    pub fn load(book: &Book, path: &Path, items_only: bool) -> Result<Self, Error> {
        let load = || Self::restore(book, &WorkshopSave::read(path)?, items_only);
        load().map_err(|error| error.at(path))
    }

    fn restore(book: &Book, save: &WorkshopSave, items_only: bool) -> Result<Self, Error> {
        let (bag, crafters) =
            if items_only { (save.restore_items(book)?, Vec::new()) } else { save.restore(book)? };
        let mut workshop = Self::of(bag, crafters)?;
        let stations = save.crafters().first().and_then(CrafterSave::stations);
        if let Some(stations) = stations.filter(|_| items_only) {
            workshop.crafter.limit_to(stations.iter().filter(|name| book.station(name).is_ok()))?;
        }
        if let Some(names) = save.unlocked() {
            let (known, absent) = names.iter().cloned().partition(|it| book.recipe(it).is_ok());
            workshop.allow(Some(known))?;
            workshop.absent_unlocks = absent;
        }
        Ok(workshop)
    }

    /// The text of its save.
    pub fn to_json(&self) -> Result<String, Error> {
        Ok(serde_json::to_string(&self.capture()?)?)
    }

    /// Writes that text, whole or not at all.
    pub fn save(&self, path: &Path) -> Result<(), Error> {
        self.capture()?.write(path).map_err(|cause| Error::from(cause).at(path))
    }

    fn capture(&self) -> Result<WorkshopSave, Error> {
        let save =
            WorkshopSave::capture(&self.bag, [&self.crafter].into_iter().chain(&self.others))?;
        let Some(unlocked) = &self.unlocked else { return Ok(save) };
        let absent = self.absent_unlocks.iter().map(String::as_str);
        Ok(save.with_unlocked(unlocked.iter().map(Recipe::name).chain(absent)))
    }

    /// Does all that a command says, or nothing. The command and its outcome are JSON.
    pub fn run(&mut self, command: &str) -> Result<String, Error> {
        let book = self.bag.book().clone();
        let outcome = match read_arguments(command)? {
            Command::Add(stack) => json!(self.bag.add(&stack.in_book(&book)?)?),
            Command::Remove(stack) => json!(self.bag.remove(&stack.in_book(&book)?)?),
            Command::Slots => self.bag.slots().iter().map(|stack| shown(&book, stack)).collect(),
            Command::Stock => json!(self.stock()),
            Command::TakeStranded => json!(self.bag.take_stranded()),
            Command::Allow(recipes) => json!(self.allow(recipes)?),
            Command::Preview(order) => self.preview(&order)?,
            Command::Craft(order) => self.craft(&order)?,
            Command::Queue(order) => json!(self.queue(&order)?.get()),
            Command::Cancel(job) => {
                json!(self.crafter.cancel(JobId::new(job)).map_err(|cause| refusal(&book, cause))?)
            }
            Command::Update(seconds) => json!(self.update(seconds)?),
            Command::Jobs => self.jobs(),
            Command::Events => {
                json!(Vec::from_iter(std::iter::from_fn(|| self.crafter.next_event())))
            }
        };
        Ok(outcome.to_string())
    }

    /// The free items, as a request's `stock`.
    fn stock(&self) -> BTreeMap<String, u64> {
        let mut counts = BTreeMap::new();
        for stack in self.bag.available_slots().filter(|stack| !stack.is_empty()) {
            *counts.entry(self.bag.book().kind_name(&stack)).or_default() +=
                u64::from(stack.count());
        }
        counts
    }

    fn allow(&mut self, recipes: Option<Vec<String>>) -> Result<(), Error> {
        let book = self.bag.book();
        let mut set = RecipeSet::new(book);
        for name in recipes.iter().flatten() {
            set.insert(book.recipe(name)?)?;
        }
        (self.unlocked, self.absent_unlocks) = (recipes.map(|_| set), Vec::new());
        Ok(())
    }

    /// Tells the crafter what the order lets it use, and plans a deep order that it can make.
    fn plan(&mut self, order: &Order) -> Result<Option<Plan>, Error> {
        let book = self.bag.book();
        let wanted = book.recipe(&order.recipe)?;
        let items = |names: &[String]| -> Result<Vec<_>, Error> {
            names.iter().map(|name| Ok(book.stack_called(name, 1)?.item())).collect()
        };
        let (protected, spent) = (items(&order.protect)?, items(&order.spend)?);
        self.crafter.never_burn(protected.iter().copied());
        self.crafter.spend(spent.iter().copied());
        let among = (order.deep && order.quantity > 0)
            .then(|| self.crafter.recipes(unlocks(&self.unlocked)));
        let Some(among) = among.filter(|among| among.contains(wanted)) else { return Ok(None) };
        let options =
            protected.into_iter().fold(PlanOptions::new().among(among), PlanOptions::protect);
        let options = spent.into_iter().fold(options, PlanOptions::spend);
        let planner = self.planner.get_or_insert_with(|| Planner::new(book));
        Ok(Some(planner.plan_recipe(
            wanted,
            order.quantity,
            self.bag.available_slots(),
            &options,
        )?))
    }

    fn preview(&mut self, order: &Order) -> Result<Value, Error> {
        let (plan, unlocks) = (self.plan(order)?, unlocks(&self.unlocked));
        let preview = match plan {
            Some(plan) => self.crafter.preview_plan(&self.bag, &plan, unlocks),
            None => self.crafter.preview(&self.bag, &order.recipe, order.quantity, unlocks),
        };
        Ok(json!(PreviewAnswer::new(self.bag.book(), &preview)))
    }

    fn craft(&mut self, order: &Order) -> Result<Value, Error> {
        let plan = self.plan(order)?;
        let made = self.accept(|crafter, bag, unlocks| match &plan {
            Some(plan) => crafter.craft_plan(bag, plan, unlocks),
            None => crafter.craft(bag, &order.recipe, order.quantity, unlocks),
        })?;
        Ok(json!(PreviewAnswer::new(self.bag.book(), &made)))
    }

    fn queue(&mut self, order: &Order) -> Result<JobId, Error> {
        let plan = self.plan(order)?;
        self.accept(|crafter, bag, unlocks| match &plan {
            Some(plan) => crafter.queue_plan(bag, plan, unlocks),
            None => crafter.queue(bag, &order.recipe, order.quantity, unlocks),
        })
    }

    /// A script need not read its events, so the oldest make way for new work.
    fn accept<T>(
        &mut self,
        work: impl Fn(&mut Crafter, &mut Inventory, &dyn Unlocks) -> Result<T, CraftError>,
    ) -> Result<T, Error> {
        loop {
            match work(&mut self.crafter, &mut self.bag, unlocks(&self.unlocked)) {
                Err(CraftError::EventsFull) if self.crafter.next_event().is_some() => {}
                outcome => return outcome.map_err(|cause| refusal(self.bag.book(), cause)),
            }
        }
    }

    fn update(&mut self, seconds: f64) -> Result<(), Error> {
        let elapsed = Duration::try_from_secs_f64(seconds)
            .map_err(|_| Error::request(format_args!("{seconds} seconds cannot pass")))?;
        for crafter in [&mut self.crafter].into_iter().chain(&mut self.others) {
            crafter.update(&mut self.bag, elapsed).map_err(Error::request)?;
        }
        Ok(())
    }

    fn jobs(&self) -> Value {
        let jobs = self.crafter.jobs().map(|job| {
            json!({
                "id": job.id.get(),
                "recipe": job.recipe.name(),
                "quantity": job.quantity,
                "status": job.status,
                "remaining": job.remaining.as_secs_f64(),
                "total": job.total.as_secs_f64(),
            })
        });
        jobs.collect()
    }
}

fn unlocks(unlocked: &Option<RecipeSet>) -> &dyn Unlocks {
    unlocked.as_ref().map_or(&AllUnlocked, |set| set)
}

fn refusal(book: &Book, cause: CraftError) -> Error {
    let preview = match &cause {
        CraftError::NotReady(preview) => Some(json!(PreviewAnswer::new(book, preview)).to_string()),
        _ => None,
    };
    Error::new(ErrorKind::Refused(preview), cause)
}
