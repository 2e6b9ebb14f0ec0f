//! An inventory with its crafters, its unlocks and a planner.

use std::time::Duration;

use super::crafter::{CraftError, Crafter};
use super::inventory::Inventory;
use super::job::JobId;
use super::planner::amounts;
use super::preview::{AllUnlocked, Preview, Status, Unlocks};
use super::save::{SaveError, WorkshopSave};
use crate::book::{Book, QueryError, Recipe, RecipeId, RecipeSet};
use crate::plan::{Plan, PlanOptions, Planner};
use crate::value::ItemId;

type Attempted<T> = Result<T, CraftError>;

/// What a [`Workshop`] is asked to make.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Order {
    /// The recipe.
    pub recipe: RecipeId,
    /// How many crafts.
    pub quantity: u32,
    /// The position of the crafter that does the work.
    pub crafter: usize,
    /// Whether what is missing may be made first.
    pub deep: bool,
    /// Items that are neither burnt nor used to make what is missing.
    pub protect: Vec<ItemId>,
    /// Items that may be melted down, and consumed whatever their damage or data.
    pub spend: Vec<ItemId>,
}

impl Order {
    /// An order for the first crafter, from the ingredients that are held.
    pub fn new(recipe: RecipeId, quantity: u32) -> Self {
        Self { recipe, quantity, crafter: 0, deep: false, protect: Vec::new(), spend: Vec::new() }
    }
}

/// One player's items and work. Its crafters share the inventory and burn fuel from it. Their
/// events need not be read, since the oldest make way for new work.
#[derive(Debug)]
#[non_exhaustive]
pub struct Workshop {
    /// The items.
    pub inventory: Inventory,
    /// The crafters, which are all for that inventory and its book. It starts with one.
    pub crafters: Vec<Crafter>,
    unlocked: Option<RecipeSet>,
    /// The unlocked recipes of a save that this book lacks. They are saved again.
    absent_unlocks: Vec<String>,
    planner: Option<Planner>,
}

impl Workshop {
    /// A workshop with one crafter, and every recipe unlocked.
    pub fn new(inventory: Inventory) -> Self {
        Self::with_crafters(inventory, Vec::new())
    }

    fn with_crafters(inventory: Inventory, mut crafters: Vec<Crafter>) -> Self {
        if crafters.is_empty() {
            // No inventory refuses its own book.
            crafters.extend(Crafter::new(inventory.book(), &inventory));
        }
        Self { inventory, crafters, unlocked: None, absent_unlocks: Vec::new(), planner: None }
    }

    /// The workshop of a save, with its jobs and unlocks.
    pub fn restore(book: &Book, save: &WorkshopSave) -> Result<Self, SaveError> {
        let (inventory, crafters) = save.restore(book)?;
        Ok(Self::with_crafters(inventory, crafters).with_unlocks_of(save))
    }

    /// The workshop of a save with its jobs cancelled, so that a changed book will do.
    pub fn restore_items(book: &Book, save: &WorkshopSave) -> Result<Self, SaveError> {
        let inventory = save.restore_items(book)?;
        let crafters = save.crafters().iter().flat_map(|saved| match saved.stations() {
            Some(all) => {
                Crafter::at(book, &inventory, all.iter().filter(|it| book.station(it).is_ok()))
            }
            None => Crafter::new(book, &inventory),
        });
        let crafters = crafters.collect();
        Ok(Self::with_crafters(inventory, crafters).with_unlocks_of(save))
    }

    fn with_unlocks_of(self, save: &WorkshopSave) -> Self {
        let (book, Some(names)) = (self.inventory.book(), save.unlocked()) else { return self };
        let (mut set, mut absent_unlocks) = (RecipeSet::new(book), names.to_vec());
        absent_unlocks.retain(|name| !book.recipe(name).is_ok_and(|it| set.insert(it).is_ok()));
        Self { unlocked: Some(set), absent_unlocks, ..self }
    }

    /// A save of the inventory, the crafters and the unlocks.
    pub fn capture(&self) -> Result<WorkshopSave, SaveError> {
        let save = WorkshopSave::capture(&self.inventory, &self.crafters)?;
        let Some(unlocked) = &self.unlocked else { return Ok(save) };
        let absent = self.absent_unlocks.iter().map(String::as_str);
        Ok(save.with_unlocked(unlocked.iter().map(Recipe::name).chain(absent)))
    }

    /// Unlocks these recipes and no others. With `None`, all are unlocked.
    pub fn allow(&mut self, recipes: Option<RecipeSet>) -> Result<(), QueryError> {
        if recipes.as_ref().is_some_and(|set| set.book() != self.inventory.book()) {
            return Err(QueryError::OtherBook);
        }
        (self.unlocked, self.absent_unlocks) = (recipes, Vec::new());
        Ok(())
    }

    /// Tells what an order would take and give, and changes no item.
    pub fn preview(&mut self, order: &Order) -> Result<Preview, CraftError> {
        let previewed = self.work(order, |crafter, bag, plan, unlocks| {
            Ok(match plan {
                Some(plan) => crafter.preview_plan(bag, plan, unlocks),
                None => crafter.preview_by_id(bag, order.recipe, order.quantity, unlocks),
            })
        });
        match previewed {
            Err(CraftError::NotReady(preview)) => Ok(*preview),
            other => other,
        }
    }

    /// Makes all of an order at once, or nothing.
    pub fn craft(&mut self, order: &Order) -> Result<Preview, CraftError> {
        self.work(order, |crafter, bag, plan, unlocks| match plan {
            Some(plan) => crafter.craft_plan(bag, plan, unlocks),
            None => crafter.craft_by_id(bag, order.recipe, order.quantity, unlocks),
        })
    }

    /// Sets an order's items aside, and adds it to its crafter's queue as one job.
    pub fn queue(&mut self, order: &Order) -> Result<JobId, CraftError> {
        self.work(order, |crafter, bag, plan, unlocks| match plan {
            Some(plan) => crafter.queue_plan(bag, plan, unlocks),
            None => crafter.queue_by_id(bag, order.recipe, order.quantity, unlocks),
        })
    }

    /// Lets time pass for every crafter.
    pub fn update(&mut self, elapsed: Duration) -> Result<(), CraftError> {
        self.crafters.iter_mut().try_for_each(|it| it.update(&mut self.inventory, elapsed))
    }

    /// Plans a deep order, and does the job. What an order protects and spends is added to what its
    /// crafter does, for that order alone.
    fn work<T>(
        &mut self,
        order: &Order,
        job: impl Fn(&mut Crafter, &mut Inventory, Option<&Plan>, &dyn Unlocks) -> Attempted<T>,
    ) -> Attempted<T> {
        let crafter = self.crafters.get_mut(order.crafter);
        let crafter = crafter.ok_or(CraftError::NoSuchCrafter(order.crafter))?;
        let unlocks: &dyn Unlocks = self.unlocked.as_ref().map_or(&AllUnlocked, |set| set);
        let mut policy = crafter.policy.clone();
        policy.unburnt.extend(&order.protect);
        policy.spent.extend(&order.spend);
        let book = self.inventory.book();
        let among = (order.deep && order.quantity > 0).then(|| crafter.recipes(unlocks));
        let plan = among.filter(|among| among.contains(order.recipe)).map(|among| {
            let options = PlanOptions::new().among(among);
            let options = policy.unburnt.iter().copied().fold(options, PlanOptions::protect);
            let options = policy.spent.iter().copied().fold(options, PlanOptions::spend);
            self.planner.take_if(|planner| planner.book != *book);
            let planner = self.planner.get_or_insert_with(|| Planner::new(book));
            planner.plan_recipe(
                order.recipe,
                order.quantity,
                self.inventory.available_slots(),
                &options,
            )
        });
        let plan = plan.transpose()?;
        // The crafter would fill a plan's shortage with the very items that are protected.
        if let Some(plan) =
            plan.as_ref().filter(|plan| !plan.missing().is_empty() && !policy.unburnt.is_empty())
        {
            return Err(shortage(
                book.resolve(order.recipe)?,
                order.quantity,
                &self.inventory,
                plan,
            ));
        }
        let own = std::mem::replace(&mut crafter.policy, policy);
        let outcome = loop {
            match job(crafter, &mut self.inventory, plan.as_ref(), unlocks) {
                Err(CraftError::EventsFull) if crafter.next_event().is_some() => {}
                outcome => break outcome,
            }
        };
        crafter.policy = own;
        outcome
    }
}

/// The refusal of an order for all that its plan lacks.
fn shortage(recipe: Recipe<'_>, quantity: u32, inventory: &Inventory, plan: &Plan) -> CraftError {
    let mut preview = Preview::new(recipe.name(), quantity, inventory.revision());
    let kinds = plan.missing().iter().map(|lot| ((lot.stack.item(), lot.stack.aux()), lot.count));
    preview.missing = amounts(inventory.book(), kinds);
    preview.refuse(Status::MissingIngredients, "too few items are free and not protected");
    CraftError::NotReady(preview.into())
}
