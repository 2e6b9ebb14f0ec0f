//! A plan of many steps as one piece of work.
//!
//! It takes what the steps need from the inventory, and gives what they leave. What lies between
//! is never in a slot, so it needs no room, nobody else can take it, and a cancel has nothing to
//! undo.

use super::catalog::view;
use super::crafter::{CraftError, Crafter};
use super::inventory::{Inventory, Part};
use super::job::{JobId, Terms, Work};
use super::planner::{Plan as Chosen, amounts, check_batch, deliverable};
use super::preview::{Invalid, InvalidReason, Preview, Status, Unlocks};
use crate::book::{Book, RecipeSet};
use crate::limits::MAX_QUANTITY;
use crate::plan::{Crafts, Lot, Plan, PlanStatus, Replay, Step, Trade, time_of};
use crate::process::{Output, Pick, Rolls, Winnings};
use crate::value::{Piles, Stack};

impl Crafter {
    /// The recipes that it would make, for [`PlanOptions::among`](crate::plan::PlanOptions::among).
    pub fn recipes(&self, unlocks: &dyn Unlocks) -> RecipeSet {
        self.book.select(|recipe| self.has_station_for(recipe) && unlocks.is_unlocked(recipe))
    }

    /// Tells whether a plan's steps can be made from the free items, and changes nothing.
    ///
    /// The preview has the last step's recipe and quantity. Its lists leave out what the steps make
    /// and use up again. A tool that they wear is among its ingredients, and worn among its
    /// outputs.
    pub fn preview_plan(
        &self,
        inventory: &Inventory,
        plan: &Plan,
        unlocks: &dyn Unlocks,
    ) -> Preview {
        self.follow(inventory, plan, unlocks).0
    }

    /// Makes all of a plan's steps at once, or none. Only the items at the end must fit.
    ///
    /// ```
    /// # let book = craftdex::Book::open("tests/fixtures/sampler-1.cdx")?;
    /// use craftdex::plan::{PlanOptions, Planner};
    /// use craftdex::workshop::{AllUnlocked, Crafter, Inventory};
    ///
    /// let mut bag = Inventory::new(&book, 4)?;
    /// bag.add(&book.stack("oak", 4)?)?;
    /// let mut table = Crafter::new(&book, &bag)?;
    ///
    /// let options = PlanOptions::new().among(table.recipes(&AllUnlocked));
    /// let goal = [book.stack("peg", 8)?];
    /// let plan = Planner::new(&book).plan(&goal, bag.available_slots(), &options)?;
    /// table.craft_plan(&mut bag, &plan, &AllUnlocked)?;
    /// assert_eq!(bag.slots()[0], goal[0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn craft_plan(
        &mut self,
        inventory: &mut Inventory,
        plan: &Plan,
        unlocks: &dyn Unlocks,
    ) -> Result<Preview, CraftError> {
        self.craft_chosen(inventory, |crafter, inventory| crafter.follow(inventory, plan, unlocks))
    }

    /// Sets aside what a plan's steps need, and adds them to the queue as one job, which takes the
    /// time of them all. Cancelling it frees those same items, however far it had come.
    pub fn queue_plan(
        &mut self,
        inventory: &mut Inventory,
        plan: &Plan,
        unlocks: &dyn Unlocks,
    ) -> Result<JobId, CraftError> {
        self.queue_chosen(inventory, |crafter, inventory| crafter.follow(inventory, plan, unlocks))
    }

    /// The steps of a job in the queue, if it was [queued as a plan](Self::queue_plan).
    pub fn steps_of(&self, job: JobId) -> Option<&[Step]> {
        let job = self.jobs.iter().find(|queued| queued.id == job)?;
        Some(&job.work.steps[..]).filter(|steps| !steps.is_empty())
    }

    fn follow(
        &self,
        inventory: &Inventory,
        plan: &Plan,
        unlocks: &dyn Unlocks,
    ) -> (Preview, Option<Chosen>) {
        let (steps, revision) = (plan.steps(), inventory.revision());
        let Some((last, quantity)) = last_of(steps) else {
            return (without_steps(plan.status(), revision), None);
        };
        let mut preview = Preview::new(last.recipe().name(), quantity, revision);
        let recipes = || Step::flatten(steps).map(|(crafts, _)| crafts.recipe());
        let admitted = recipes().try_for_each(|recipe| {
            let own = self.book.resolve(recipe.id());
            let own = own.map_err(|cause| InvalidReason::UnknownRecipe.because(cause));
            self.admit(inventory, own, 1).map(drop)
        });
        match admitted.and_then(|()| work_of(steps.to_vec(), &self.book, inventory)) {
            Err(invalid) => preview.invalidate(invalid),
            Ok(_) if let Some(locked) = recipes().find(|&recipe| !unlocks.is_unlocked(recipe)) => {
                preview.lock(locked);
            }
            Ok((work, trades)) => {
                let chosen = self.choose(inventory, work, &trades, &mut preview);
                return (preview, chosen);
            }
        }
        (preview, None)
    }

    /// Finds the items in the inventory, and fills in the preview.
    fn choose(
        &self,
        inventory: &Inventory,
        work: Work,
        trades: &[Trade],
        preview: &mut Preview,
    ) -> Option<Chosen> {
        let book = &self.book;
        preview.outputs.clone_from(&work.outputs);
        preview.sort_outputs(book);
        for (crafts, times) in gambles(&work.steps) {
            let chances = crafts.recipe().process().yields();
            preview.chances.extend(chances.filter(|output| !output.chance.is_certain()).map(
                |output| {
                    let count = output.stack.count() * times;
                    Output { stack: output.stack.with_count(count), ..output }
                },
            ));
        }

        // By pile: how many are still to be found, and how many of those are only kept.
        let mut wanted: ahash::AHashMap<_, _> = trades
            .iter()
            .map(|trade| (&trade.needed.stack, (trade.needed.count, trade.kept)))
            .collect();
        let (slots, mut parts) = (view(inventory.slots(), inventory.book(), book), Vec::new());
        for (slot, (stack, free)) in slots.iter().zip(inventory.free_counts()).enumerate() {
            let Some((needed, to_keep)) = wanted.get_mut(&stack.one()) else { continue };
            let found = (*needed).min(free.into());
            let consumed = found.min(*needed - *to_keep);
            (*needed, *to_keep) = (*needed - found, *to_keep - (found - consumed));
            let shares = [(consumed, false), (found - consumed, true)].into_iter();
            parts.extend(
                shares
                    .filter(|share| share.0 > 0)
                    .map(|(count, kept)| Part::new(slot, count as u32, kept)),
            );
        }
        let by_kind = |count: &dyn Fn(&Trade) -> u64| {
            let kind = |stack: &Stack| (stack.item(), stack.aux());
            amounts(book, trades.iter().map(|trade| (kind(&trade.needed.stack), count(trade))))
        };
        preview.missing = by_kind(&|trade| wanted[&trade.needed.stack].0);
        if let Some(first) = preview.missing.first() {
            let (count, name) = (first.quantity, book.views().item_name(first.item));
            preview.refuse(Status::MissingIngredients, format!("the plan lacks {count} x {name}"));
            return None;
        }
        preview.ingredients = by_kind(&|trade| trade.needed.count - trade.kept);
        preview.kept = by_kind(&|trade| trade.kept);
        if let Err(cause) = inventory.check_room(&parts, &work.delivery) {
            preview.refuse(Status::NoCapacity, cause);
        }
        Some(Chosen { work, parts })
    }
}

fn without_steps(status: PlanStatus, revision: u64) -> Preview {
    let mut preview = Preview::new("", 0, revision);
    match status {
        PlanStatus::Ready => preview.invalidate(no_steps()),
        PlanStatus::MissingIngredients => {
            preview.refuse(Status::MissingIngredients, "no steps reach the goal")
        }
        PlanStatus::TooComplex => {
            preview.refuse(Status::TooComplex, "no steps were found within the budget")
        }
    }
    preview
}

fn no_steps() -> Invalid {
    InvalidReason::ZeroQuantity.because("the plan has no steps, as its goal is held already")
}

/// The crafts that a job and its events are named after, and their quantity.
pub(super) fn last_of(steps: &[Step]) -> Option<(&Crafts, u32)> {
    let (last, times) = Step::flatten(steps).last()?;
    Some((last, times.min(MAX_QUANTITY.into()) as u32))
}

/// The crafts that have chances. [`check_gambles`] has seen that they are few enough.
fn gambles(steps: &[Step]) -> impl Iterator<Item = (&Crafts, u32)> {
    let gambles = Step::flatten(steps).filter(|(crafts, _)| crafts.recipe().has_chances());
    gambles.map(|(crafts, times)| (crafts, times.try_into().unwrap_or(u32::MAX)))
}

pub(super) fn check_gambles(steps: &[Step]) -> Result<(), Invalid> {
    gambles(steps).try_for_each(|(crafts, times)| check_batch(crafts.recipe(), times))
}

/// What rolls add to the steps, which count on none of it. Without `rolls`, the most that they can.
pub(super) fn winnings(steps: &[Step], mut rolls: Option<&mut Rolls>) -> Winnings {
    let (mut won, mut spared) = (Piles::default(), Piles::default());
    for (crafts, times) in gambles(steps) {
        let for_all = |Pick { input, stack }: &Pick| Pick {
            input: *input,
            stack: stack.clone().with_count(stack.count().saturating_mul(times)),
        };
        let (recipe, picks) = (crafts.recipe(), Vec::from_iter(crafts.picks.iter().map(for_all)));
        let luck = rolls.as_mut().map(|rolls| rolls.draw(recipe.name(), times));
        let more = recipe.process().without_reuse().winnings(times, &picks, luck);
        more.won.into_iter().for_each(|stack| won.add(stack));
        more.spared.into_iter().for_each(|stack| spared.add(stack));
    }
    Winnings { won: won.into_stacks(), spared: spared.into_stacks() }
}

/// The work for steps of `book`, and what it does to each pile.
pub(super) fn work_of(
    steps: Vec<Step>,
    book: &Book,
    inventory: &Inventory,
) -> Result<(Work, Vec<Trade>), Invalid> {
    let too_large = || {
        InvalidReason::TooLarge.because("the plan's items or its time would be too many to count")
    };
    let recipe = last_of(&steps).ok_or_else(no_steps)?.0.recipe().number();
    check_gambles(&steps)?;
    if let Some((crafts, _)) = Step::flatten(&steps).find(|(crafts, _)| !crafts.has_enough_fuel()) {
        let text = format!("the plan has no fuel for {:?}", crafts.recipe().name());
        return Err(InvalidReason::PlanWithoutFuel.because(text));
    }
    let replay = Replay::new(&book.views().model, &steps).filter(|_| time_of(&steps).is_some());
    let trades = replay.and_then(|replay| replay.trades()).ok_or_else(too_large)?;
    let stack = |lot: &Lot| {
        let count = u32::try_from(lot.count).ok().filter(|&count| count <= MAX_QUANTITY);
        Ok(lot.stack.clone().with_count(count.ok_or_else(too_large)?))
    };
    let outputs = trades.iter().flat_map(|trade| &trade.gained).map(stack);
    let outputs = outputs.collect::<Result<Vec<_>, Invalid>>()?;
    let delivery =
        deliverable(outputs.iter().chain(winnings(&steps, None).all()), book, inventory)?;
    let (picks, fuel) = (Vec::new(), Vec::new());
    Ok((Work { recipe, picks, fuel, steps, outputs, delivery, terms: Terms::Current }, trades))
}
