//! Chooses the items for one batch, looking for a choice whose outputs fit.

mod batch;
mod fuel;
mod missing;
mod room;

pub(super) use self::batch::{
    Batch, Chosen, amounts, check_batch, deliverable, with_what_fuel_leaves,
};
use self::batch::{Judged, Prefer};
use self::room::RoomSearch;
use super::inventory::Part;
use super::preview::{Preview, Status};
use crate::can_make::flow::Flow;
use crate::can_make::search::{End, GroupSearch, Judge};
use crate::can_make::supply::Demand;
use crate::rules::Output;

/// Fills in the preview. Gives the plan that is ready, or else the first that would not fit.
pub(super) fn plan(batch: &Batch<'_>, preview: &mut Preview) -> Option<Chosen> {
    // The first round spares named and worn stacks where it can, and settles nearly every batch.
    let mut best: Option<Judged> = None;
    let (mut end, mut work) = offer_choices(batch, &mut |demands, flow| {
        let mixes = batch.inputs.iter().any(|input| input.mixes);
        let orders = if mixes { &Prefer::ALL[..] } else { &[Prefer::LowSlots] };
        orders.iter().map_while(|&prefer| batch.allot(demands, flow, prefer)).any(|judged| {
            let fits = matches!(judged, Judged::Fits(_));
            if fits || matches!(best, None | Some(Judged::Invalid(_) | Judged::NoFuel(_))) {
                best = Some(judged);
            }
            fits
        })
    });
    // If the ingredients are there and nothing fitted, the second round tries every way to take
    // them.
    let mut room = RoomSearch::default();
    if matches!(best, Some(Judged::NoRoom(..))) {
        let second = offer_choices(batch, &mut |demands, flow| {
            room.find(batch, demands, flow).map(|plan| best = Some(Judged::Fits(plan))).is_some()
        });
        if second.0 == End::Accepted {
            (end, work) = second;
        }
    }

    preview.search_work = work;
    let plan = match best {
        _ if end == End::OverBudget => {
            preview.refuse(
                Status::TooComplex,
                format!("the search reached the book's limit of {work} units"),
            );
            None
        }
        Some(Judged::Fits(plan)) => Some(plan),
        Some(Judged::NoRoom(..)) if room.has_given_up() => {
            preview.refuse(
                Status::TooComplex,
                "there are too many choices of items to tell whether one makes room",
            );
            None
        }
        Some(Judged::NoRoom(plan, cause)) => {
            preview.refuse(Status::NoCapacity, cause);
            Some(plan)
        }
        Some(Judged::Invalid(invalid)) => {
            preview.invalidate(invalid);
            None
        }
        Some(Judged::NoFuel(shortage)) => {
            missing::refuse(batch, Some(shortage), preview);
            None
        }
        None => {
            missing::refuse(batch, None, preview);
            None
        }
    };
    describe(batch, plan.as_ref(), preview);
    plan
}

/// Shows `judge` each choice of kinds until it takes one. Returns how that ended, and the units
/// spent.
fn offer_choices(batch: &Batch<'_>, judge: &mut Judge<'_>) -> (End, u32) {
    let (mut search, mut flow) = (GroupSearch::default(), Flow::default());
    if batch.is_workshop() {
        return (search.run(batch.supply(), &mut flow, judge), search.work);
    }
    // Every cell of a grid mixes, so there is one choice, and no budget.
    let demands: Vec<Demand> = batch.demands();
    (if judge(&demands, &mut flow) { End::Accepted } else { End::Finished }, 0)
}

fn describe(batch: &Batch<'_>, plan: Option<&Chosen>, preview: &mut Preview) {
    let for_batch = |output: Output| {
        let count = output.stack.count() * batch.times;
        Output { stack: output.stack.with_count(count), ..output }
    };
    let (certain, chances): (Vec<_>, _) =
        batch.process().outputs().map(for_batch).partition(|output| output.chance.is_certain());
    let stated = || certain.into_iter().map(|output| output.stack).collect();
    preview.outputs = plan.map_or_else(stated, |plan| plan.work.outputs.clone());
    preview.chances = chances;
    preview.sort_outputs(batch.book);

    let amounts = |amount_of: &dyn Fn(&Part) -> u64| {
        amounts(
            batch.book,
            plan.iter().flat_map(|plan| &plan.parts).map(|part| {
                let stack = batch.stack_in(part.slot);
                ((stack.item(), stack.aux()), amount_of(part))
            }),
        )
    };
    let stays =
        |part: &Part| if part.wear > 0 { !batch.inventory.is_broken_by(part) } else { part.kept };
    preview.ingredients = amounts(&|part| u64::from(!stays(part)) * u64::from(part.count));
    preview.kept = amounts(&|part| u64::from(stays(part)) * u64::from(part.count));
    preview.wear = amounts(&|part| u64::from(part.wear) * u64::from(part.count));
}
