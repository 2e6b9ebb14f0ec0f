//! A saved job, and the checks that it still means what it did.

use std::time::Duration;

use ahash::AHashMap;
use serde::{Deserialize, Serialize};

use super::stack::{self, SavedStack};
use super::{SaveError, require};
use crate::book::Book;
use crate::process::{Input, Pick, Process};
use crate::value::Stack;
use crate::workshop::catalog::translate;
use crate::workshop::inventory::{Hold, Inventory};
use crate::workshop::job::{Job, JobId, JobStatus, Queued, Work};
use crate::workshop::planner::{check_batch, deliverable};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedJob {
    pub id: JobId,
    recipe: String,
    pub quantity: u32,
    pub status: JobStatus,
    pub total: Duration,
    pub remaining: Duration,
    pub reservation: u64,
    /// For each group of the recipe, or each filled cell. A count is one of uses.
    inputs: Vec<Vec<SavedStack>>,
    outputs: Vec<SavedStack>,
    /// The most that rolls can add.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    chances: Vec<SavedStack>,
}

/// How many there are of each stack, for comparing lists whatever their order.
type Totals = AHashMap<Stack, u64>;

fn totals<'a>(stacks: impl IntoIterator<Item = &'a Stack>) -> Totals {
    let mut totals = Totals::new();
    for stack in stacks {
        *totals.entry(stack.one()).or_default() += u64::from(stack.count());
    }
    totals
}

impl SavedJob {
    pub fn of(book: &Book, job: &Job<'_>, queued: &Queued) -> Self {
        let save_picks =
            |picks: &[Pick]| picks.iter().map(|pick| stack::save(book, &pick.stack)).collect();
        let most = job.recipe.process().winnings(job.quantity, &queued.work.picks, None);
        Self {
            id: job.id,
            recipe: job.recipe.name().to_owned(),
            quantity: job.quantity,
            status: job.status,
            total: job.total,
            remaining: job.remaining,
            reservation: queued.reservation.id(),
            inputs: queued.work.picks.chunk_by(|a, b| a.input == b.input).map(save_picks).collect(),
            outputs: queued.work.outputs.iter().map(|output| stack::save(book, output)).collect(),
            chances: most.all().map(|stack| stack::save(book, stack)).collect(),
        }
    }

    /// The job's work as `book` gives it, if that is what was saved.
    pub fn rebuild(&self, book: &Book, inventory: &Inventory) -> Result<Work, SaveError> {
        let recipe =
            book.recipe(&self.recipe).map_err(|_| SaveError::RecipeRemoved(self.recipe.clone()))?;
        let changed = || SaveError::RecipeChanged(self.recipe.clone());
        let (picks, saved_outputs) = self.stacks(book).map_err(|_| changed())?;
        let process = recipe.process();
        let takes_same = check_batch(recipe, self.quantity).is_ok()
            && process.time().checked_mul(self.quantity) == Some(self.total)
            && process.is_filled_by(self.quantity, &picks);
        if !takes_same {
            return Err(changed());
        }

        // Release 1.0.0 set aside a tool for each craft, and gave remainders at every station. Such
        // a job keeps its tools, and loses the remainders that were never its due.
        let yields = |process: Process<'_>| process.certain_outputs(self.quantity, &picks);
        let was_saved =
            |process| yields(process).is_some_and(|outputs| totals(&outputs) == saved_outputs);
        let is_as_first_release = || {
            was_saved(process.without_reuse())
                || was_saved(process.without_reuse().with_all_remainders())
        };
        let process = match () {
            () if was_saved(process) => process,
            () if is_as_first_release() => process.without_reuse(),
            () => return Err(changed()),
        };
        let outputs = yields(process).ok_or_else(changed)?;

        let most = process.winnings(self.quantity, &picks, None);
        if !most.all().map(|stack| stack::save(book, stack)).eq(self.chances.iter().cloned()) {
            return Err(changed());
        }
        let hold = inventory.hold_of(self.reservation).filter(|hold| hold.is_live());
        let lacking = || {
            SaveError::Inconsistent(format!(
                "the inventory lacks the reservation of job {}",
                self.id
            ))
        };
        self.check_hold(process, &picks, hold.ok_or_else(lacking)?, book, inventory)?;
        let delivery = deliverable(outputs.iter().chain(most.all()), book, inventory)
            .map_err(|invalid| SaveError::Inconsistent(invalid.text))?;
        let reuses_tools = picks.iter().any(|pick| process.is_tool(&pick.stack));
        Ok(Work { recipe: recipe.number(), picks, outputs, delivery, reuses_tools })
    }

    fn stacks(&self, book: &Book) -> Result<(Vec<Pick>, Totals), SaveError> {
        let mut picks = Vec::new();
        for (input, stacks) in self.inputs.iter().enumerate() {
            for saved in stacks {
                picks.push(Pick { input, stack: stack::restore(book, saved)? });
            }
        }
        let outputs = self.outputs.iter().map(|saved| stack::restore(book, saved));
        Ok((picks, totals(&outputs.collect::<Result<Vec<_>, _>>()?)))
    }

    /// The reservation must hold exactly the items that give the picks' uses.
    fn check_hold(
        &self,
        process: Process<'_>,
        picks: &[Pick],
        hold: &Hold,
        book: &Book,
        inventory: &Inventory,
    ) -> Result<(), SaveError> {
        // By stack: how many are consumed, how many are kept, and the wear that they take. A tool
        // may have been worn by an earlier job since it was picked, so its damage is left out.
        let (mut held, mut wanted) =
            (AHashMap::<Stack, [u64; 3]>::new(), AHashMap::<Stack, [u64; 3]>::new());
        let key = |stack: &Stack, is_tool: bool| {
            let may_have_worn = is_tool && book.views().model.has_wear;
            stack.one().with_damage(if may_have_worn { 0 } else { stack.damage() })
        };
        for part in &hold.parts {
            let one = translate(&inventory.slots()[part.slot].one(), inventory.book(), book);
            let (role, each) = if part.wear > 0 { (2, part.wear) } else { (part.kept.into(), 1) };
            let total = &mut held.entry(key(&one.unwrap_or_default(), role > 0)).or_default()[role];
            *total = total.saturating_add(u64::from(part.count) * u64::from(each));
        }
        let inputs: Vec<_> = process.inputs().collect();
        for Pick { input, stack } in picks {
            let Input { is_kept, wear, .. } = inputs[*input];
            let one = key(stack, is_kept || wear > 0 || process.is_tool(stack));
            wanted.entry(one).or_default()[usize::from(is_kept)] += u64::from(stack.count());
        }
        for (one, counts) in &mut wanted {
            let lasts = process.lasts(one.item(), book.views().model.uses_left(one));
            if lasts == Some(u64::MAX) || process.is_tool(one) {
                *counts = [0, counts[0].div_ceil(self.quantity.into()), 0];
            } else if lasts.is_some() {
                *counts = [0, 0, counts[0].saturating_mul(process.wear_of(one.item()).into())];
            }
        }
        let has_same_total = |(one, [consumed, kept, wear]): (&Stack, &[u64; 3])| {
            held.get(one)
                .is_some_and(|held| held[0] + held[1] == consumed + kept || held[2] != *wear)
        };
        require(held.len() == wanted.len() && wanted.iter().all(has_same_total), || {
            format!("the reservation of job {} does not hold its inputs", self.id)
        })?;
        // The same items with other tools among them: a group has become kept or worn, or ceased to
        // be.
        if held == wanted { Ok(()) } else { Err(SaveError::RecipeChanged(self.recipe.clone())) }
    }
}
