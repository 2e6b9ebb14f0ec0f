//! A saved job, and the checks that it still means what it did.

use std::time::Duration;

use ahash::AHashMap;
use serde::{Deserialize, Serialize};

use super::stack::{self, SavedStack};
use super::{SaveError, require};
use crate::book::Book;
use crate::process::{Pick, Process};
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
        let yields = |process: Process<'_>| process.yields(self.quantity, &picks);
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

        let hold = inventory.hold_of(self.reservation).filter(|hold| hold.is_live());
        let lacking = || {
            SaveError::Inconsistent(format!(
                "the inventory lacks the reservation of job {}",
                self.id
            ))
        };
        self.check_hold(process, &picks, hold.ok_or_else(lacking)?, book, inventory)?;
        let delivery = deliverable(&outputs, book, inventory)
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
        // By stack: how many are consumed, and how many are kept.
        let (mut held, mut wanted) =
            (AHashMap::<Stack, [u64; 2]>::new(), AHashMap::<Stack, [u64; 2]>::new());
        for part in &hold.parts {
            let one = translate(&inventory.slots()[part.slot].one(), inventory.book(), book);
            held.entry(one.unwrap_or_default()).or_default()[usize::from(part.kept)] +=
                u64::from(part.count);
        }
        let inputs: Vec<_> = process.inputs().collect();
        for Pick { input, stack } in picks {
            wanted.entry(stack.one()).or_default()[usize::from(inputs[*input].is_kept)] +=
                u64::from(stack.count());
        }
        for (_, counts) in wanted.iter_mut().filter(|(one, _)| process.is_tool(one)) {
            *counts = [0, counts[0].div_ceil(self.quantity.into())];
        }
        let has_same_total = |(one, [consumed, kept]): (&Stack, &[u64; 2])| {
            held.get(one).is_some_and(|held| held[0] + held[1] == consumed + kept)
        };
        require(held.len() == wanted.len() && wanted.iter().all(has_same_total), || {
            format!("the reservation of job {} does not hold its inputs", self.id)
        })?;
        // The same items with other tools among them: a group has become kept, or ceased to be.
        if held == wanted { Ok(()) } else { Err(SaveError::RecipeChanged(self.recipe.clone())) }
    }
}
