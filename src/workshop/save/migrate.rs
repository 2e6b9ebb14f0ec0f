//! Saves of earlier releases. Their books are often compiled anew, and the same sources may then
//! give other recipes, other stack sizes and other items. Such a save still loads whole.

use ahash::AHashSet;

use super::job::SavedJob;
use super::steps::{SavedStep, restore_picks};
use super::{InventorySave, SaveError, require, stack};
use crate::book::Book;
use crate::compile::Compiler;
use crate::define::{BookBuilder, GroupDef, RecipeDef};
use crate::limits::{MAX_GROUPS, MAX_OUTPUTS, MAX_QUANTITY};
use crate::value::RecipeNo;
use crate::workshop::crafter::Crafter;
use crate::workshop::inventory::{Hold, Inventory, Part};
use crate::workshop::job::{Event, EventKind};
use crate::workshop::planner::{check_batch, deliverable};
use crate::workshop::steps::check_gambles;
use crate::workshop::work::{JobTerms, Work};

/// The work of a job in a save of the current format, which may have come from an earlier one.
pub(super) fn rebuild(
    job: &SavedJob,
    book: &Book,
    inventory: &Inventory,
) -> Result<Work, SaveError> {
    if !job.on_saved_terms {
        return job.rebuild(book, inventory);
    }
    let work = on_saved_terms(job, job.hold(inventory)?, book, inventory);
    work.ok_or_else(|| SaveError::RecipeChanged(job.recipe.clone()))
}

/// Strands the items that the book has lost, and frees what was reserved together with them.
pub(super) fn strand_lost_items(book: &Book, save: &InventorySave) -> InventorySave {
    let (mut save, mut emptied) = (save.clone(), AHashSet::new());
    for (slot, saved) in save.slots.iter_mut().enumerate() {
        if let Some(lost) = saved.take_if(|saved| stack::find(book, saved).is_none()) {
            save.stranded.push(lost);
            emptied.insert(slot);
        }
    }
    save.equipped.retain(|slot| !emptied.contains(slot));
    save.reservations.retain(|hold| !hold.parts.iter().any(|part| emptied.contains(&part.slot)));
    save
}

/// A tool whose durability was unknown never broke. If its jobs would now break it before they end,
/// they keep it as it is.
pub(super) fn spare_overworked_tools(bag: &mut Inventory) {
    let mut claimed = vec![0u64; bag.slots().len()];
    let parts = || bag.holds.iter().flat_map(|hold| &hold.parts);
    parts().filter(|part| part.kept).for_each(|it| claimed[it.slot] += u64::from(it.wear.max(1)));
    let uses: Vec<_> = (0..claimed.len()).map(|slot| u64::from(bag.uses_left(slot))).collect();
    for part in bag.holds.iter_mut().flat_map(|hold| &mut hold.parts) {
        let asked = if part.kept { claimed[part.slot] } else { part.wear.into() };
        if part.wear > 0 && asked > uses[part.slot] {
            *part = Part::new(part.slot, part.count, true);
        }
    }
}

/// The job's work. It has none if it needs or makes an item that the book has lost, or if it has
/// rolls to make that its recipe no longer has.
pub(super) fn job(
    job: &SavedJob,
    book: &Book,
    inventory: &Inventory,
) -> Result<Option<Work>, SaveError> {
    require((1..=MAX_QUANTITY).contains(&job.quantity), || {
        format!("job {} has an impossible quantity", job.id)
    })?;
    let hold = inventory.hold_of(job.reservation);
    if hold.is_none() && !inventory.stranded().is_empty() {
        return Ok(None);
    }
    match (rebuild(job, book, inventory), hold) {
        (Err(SaveError::RecipeChanged(_) | SaveError::RecipeRemoved(_)), Some(hold)) => {
            Ok(on_saved_terms(job, hold, book, inventory))
        }
        (rebuilt, _) => rebuilt.map(Some),
    }
}

/// Frees the items of a job that has no work. The revision stays, for the crafters still to load.
pub(super) fn cancel(job: &SavedJob, crafter: &mut Crafter, inventory: &mut Inventory) {
    inventory.holds.retain(|hold| hold.id != job.reservation);
    let event = Event::new(EventKind::Cancelled, Some(job.id), &job.recipe, job.quantity);
    crafter.events.push_back(event);
}

/// Work that swaps the job's reserved items for its saved outputs.
fn on_saved_terms(job: &SavedJob, hold: &Hold, book: &Book, inventory: &Inventory) -> Option<Work> {
    let output = |saved| stack::restore(book, saved).ok().filter(|it| it.count() <= MAX_QUANTITY);
    let outputs: Vec<_> = job.outputs.iter().map(output).collect::<Option<_>>()?;
    let (recipe, has_chances) = (book.recipe(&job.recipe).ok(), !job.chances.is_empty());
    let fills = |picks: &Vec<_>| {
        recipe.is_some_and(|recipe| {
            check_batch(recipe, job.quantity).is_ok()
                && recipe.process().is_filled_by(job.quantity, picks)
        })
    };
    let picks = restore_picks(book, &job.inputs).ok().filter(fills).unwrap_or_default();
    let steps = SavedStep::restore_all(book, &job.steps).ok();
    let steps = steps.filter(|steps| check_gambles(steps).is_ok()).unwrap_or_default();
    let is_possible = (1..=MAX_QUANTITY).contains(&job.quantity)
        && !(has_chances && picks.is_empty() && steps.is_empty());
    is_possible.then_some(())?;
    let (recipe, stand_in) = match recipe {
        Some(recipe) => (recipe.number(), None),
        None => (RecipeNo::new(0), Some(stand_in(job, hold, inventory)?)),
    };
    let (fuel, delivery, terms) =
        (Vec::new(), Vec::new(), JobTerms::Saved { has_chances, stand_in });
    let mut work = Work { recipe, picks, fuel, steps, outputs, delivery, terms };
    let most = work.winnings(job.quantity, book, None);
    work.delivery = deliverable(work.outputs.iter().chain(most.all()), book, inventory).ok()?;
    job.had_chances(&most, book).then_some(work)
}

/// A job shows its recipe. This book has one under the job's name, which takes what the whole job
/// takes and makes what it makes.
fn stand_in(job: &SavedJob, hold: &Hold, inventory: &Inventory) -> Option<Book> {
    let group = |part: &Part| {
        let name = inventory.book().kind_name(&inventory.slots()[part.slot]);
        GroupDef::new(part.count, name).keep(part.kept)
    };
    let recipe = RecipeDef::workshop(&job.recipe, hold.parts.iter().take(MAX_GROUPS).map(group));
    let outputs = job.outputs.iter().take(MAX_OUTPUTS);
    let recipe = outputs.fold(recipe, |recipe, made| recipe.result((&*made.item, made.count)));
    Some(Compiler::new().builder(BookBuilder::new().recipe(recipe)).compile().ok()?.into_book())
}
