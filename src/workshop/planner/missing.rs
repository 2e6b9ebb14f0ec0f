//! What to add to an inventory that lacks a batch's ingredients.

use std::collections::BTreeMap;

use ahash::RandomState;
use indexmap::IndexMap;

use super::batch::{Batch, amounts};
use super::fuel::Shortage;
use crate::book::Ingredient;
use crate::can_make::alternatives;
use crate::can_make::flow::Flow;
use crate::can_make::holdings::{Held, Kind};
use crate::rules::Input;
use crate::store::members_for;
use crate::value::{Lot, with_aux};
use crate::workshop::preview::{Preview, Status};

/// Tells what would suffice if it were added. With a `shortage`, only fuel is missing.
pub(super) fn refuse(batch: &Batch<'_>, shortage: Option<Shortage>, preview: &mut Preview) {
    let ingredients = if shortage.is_some() { Vec::new() } else { suggest(batch) };
    let is_ingredient = |slot| {
        let accepts =
            |input: &Input| batch.views().model.accepts(input.ingredient, batch.stack_in(slot));
        batch.inputs.iter().any(accepts)
    };
    // Until the ingredients are chosen, no fuel that could be one of them is counted on.
    let taken = |slot| if is_ingredient(slot) { u32::MAX } else { 0 };
    let shortage = shortage.or_else(|| batch.fuel(taken).err());
    let fuel = shortage.and_then(|shortage| batch.fuels.as_ref()?.remedy(shortage));

    let mut lacks = by_name(batch, &ingredients);
    if let Some(((item, aux), count)) = fuel {
        *lacks.entry(with_aux(batch.views().item_name(item), aux.into()).into()).or_default() +=
            count;
    }
    let ingredients = ingredients.iter().map(|it| ((it.stack.item(), it.stack.aux()), it.count));
    preview.missing = amounts(batch.book, ingredients.chain(fuel));
    preview.lacks = lacks.into_iter().collect();
    let reason = match shortage.is_some() && fuel.is_none() {
        true => "it needs fuel, and none may be burnt".to_owned(),
        false => tell(batch, &preview.lacks),
    };
    preview.refuse(Status::MissingIngredients, reason);
}

/// Ingredients that would suffice if they were added.
fn suggest(batch: &Batch<'_>) -> Vec<Lot> {
    let lacking = if batch.is_workshop() { for_groups(batch) } else { for_cells(batch) };
    let items = |(kind, uses): (Kind, u64)| {
        let crafts = batch.supply().crafts_of_new(kind.0);
        (kind, uses.div_ceil(crafts.clamp(1, batch.times.into())))
    };
    amounts(batch.book, lacking.into_iter().map(items))
}

/// The uses that each cell lacks once the free items have gone as far as they can, as more of a
/// kind that is held if there is one.
fn for_cells(batch: &Batch<'_>) -> BTreeMap<Kind, u64> {
    let (supply, mut demands, mut flow) = (batch.supply(), batch.demands(), Flow::default());
    supply.meets_in_order(&demands, &mut flow);
    flow.sent().for_each(|(_, cell, uses)| demands[cell].amount -= uses);
    let mut lacking = BTreeMap::new();
    for (demand, input) in demands.iter().zip(&batch.inputs) {
        let held =
            supply.holdings.stacks.iter().filter(|it| supply.is_accepted(it, demand.accepts));
        let held = held.map(|held| held.kind).find(|kind| supply.crafts_of_new(kind.0) > 0);
        if let Some(kind) = held.or_else(|| alternatives::first(supply, input.ingredient)) {
            *lacking.entry(kind).or_default() += demand.amount;
        }
    }
    lacking
}

/// The uses that each group lacks, as more of a kind that is held if there is one. The groups with
/// the least choice take their items first.
fn for_groups(batch: &Batch<'_>) -> BTreeMap<Kind, u64> {
    let (supply, mut inputs) = (batch.supply(), Vec::from_iter(&batch.inputs));
    inputs.sort_by_key(|input| supply.views.model.members_of(input.ingredient).len());
    let demands = Vec::from_iter(inputs.iter().map(|input| supply.demand(input)));
    let mut free = Vec::from_iter(supply.holdings.stacks.iter().map(|it| (it, supply.uses_of(it))));
    let mut lacking = BTreeMap::new();
    for (position, (input, demand)) in inputs.iter().zip(&demands).enumerate() {
        let is_wanted_later =
            |held: &Held| demands[position + 1..].iter().any(|later| supply.serves(held, later));
        let mut offers = Vec::from_iter(free.iter_mut().filter(|it| supply.serves(it.0, demand)));
        offers.sort_by_cached_key(|(held, _)| is_wanted_later(held));
        let mut totals = IndexMap::<Kind, u64, RandomState>::default();
        for (held, uses) in &offers {
            let total = totals.entry(held.kind).or_default();
            *total = total.saturating_add(*uses);
        }
        totals.retain(|kind, _| supply.crafts_of_new(kind.0) > 0);
        let best = totals.iter().min_by_key(|(_, total)| demand.amount.saturating_sub(**total));
        let best = best.map(|(kind, _)| *kind);
        let mut short = demand.amount;
        for (_, uses) in offers.into_iter().filter(|it| input.mixes || Some(it.0.kind) == best) {
            (short, *uses) = (short.saturating_sub(*uses), uses.saturating_sub(short));
        }
        if let Some(kind) = best.or_else(|| alternatives::first(supply, input.ingredient)) {
            *lacking.entry(kind).or_default() += short;
        }
    }
    lacking
}

/// Missing ingredients by name. An item that is only an example of a tag gives way to the tag.
fn by_name(batch: &Batch<'_>, missing: &[Lot]) -> BTreeMap<String, u64> {
    let (views, mut named) = (batch.views(), BTreeMap::new());
    for amount in missing {
        let members = |input: &Input| views.model.members_of(input.ingredient);
        let tag_of = |input: &Input| Ingredient::new(views, input.ingredient)?.tag();
        let takers = batch
            .inputs
            .iter()
            .filter(|input| members_for(members(input), amount.stack.item()).next().is_some());
        let tag = takers
            .map(tag_of)
            .reduce(|one, next| one.filter(|one| next.as_ref() == Some(one)))
            .flatten();
        let item = || {
            with_aux(views.item_name(amount.stack.item()), amount.stack.aux().into()).into_owned()
        };
        *named.entry(tag.map_or_else(item, |tag| format!("#{tag}"))).or_default() += amount.count;
    }
    named
}

fn tell(batch: &Batch<'_>, lacks: &[(String, u64)]) -> String {
    if lacks.is_empty() {
        return "an ingredient accepts no item at all, or no tool that lasts a craft".to_owned();
    }
    let amounts: Vec<_> =
        lacks.iter().map(|(name, quantity)| format!("{quantity} more {name}")).collect();
    let supply = batch.supply();
    let has_several_kinds = |input: &Input| {
        let accepts = supply.accepted_by(input.ingredient);
        let mut held = supply.holdings.stacks.iter().filter(|it| supply.is_accepted(it, accepts));
        held.next().is_some_and(|first| held.any(|other| other.kind != first.kind))
    };
    let note = if batch.inputs.iter().any(|input| !input.mixes && has_several_kinds(input)) {
        "; a group that does not mix takes all from one kind of item"
    } else {
        ""
    };
    let is_spared = |held: &Held| held.is_valuable && held.count > 0;
    let spared = match supply.holdings.stacks.iter().any(is_spared) {
        true => "; an item with damage or data is used up only if it may be spent",
        false => "",
    };
    format!("it needs {}{note}{spared}", amounts.join(", "))
}
