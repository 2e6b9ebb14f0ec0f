//! What to add to an inventory that lacks a batch's ingredients.

use std::collections::BTreeMap;

use super::batch::{Batch, amounts};
use super::fuel::Shortage;
use crate::book::Ingredient;
use crate::can_make::alternatives;
use crate::can_make::flow::Flow;
use crate::can_make::holdings::{Held, Kind};
use crate::can_make::supply::Demand;
use crate::rules::Input;
use crate::store::members_for;
use crate::value::{Lot, Stack, with_aux};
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
        let (process, new) = (batch.process(), Stack::new(kind.0, 1));
        let lasts = process.lasts(kind.0, batch.views().model.uses_left(&new));
        let crafts = lasts.unwrap_or(if process.is_tool(&new) { u64::MAX } else { 1 });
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
            supply.holdings.stacks.iter().find(|held| supply.is_accepted(held, demand.accepts));
        if let Some(kind) =
            held.map(|held| held.kind).or_else(|| alternatives::first(supply, input.ingredient))
        {
            *lacking.entry(kind).or_default() += demand.amount;
        }
    }
    lacking
}

/// Every group's first alternative, less the free items that all of those groups accept.
fn for_groups(batch: &Batch<'_>) -> BTreeMap<Kind, u64> {
    let supply = batch.supply();
    let mut wanted = BTreeMap::<Kind, Vec<Demand>>::new();
    for input in &batch.inputs {
        if let Some(kind) = alternatives::first(supply, input.ingredient) {
            wanted.entry(kind).or_default().push(supply.demand(input));
        }
    }
    let lacking = |(kind, demands): (Kind, Vec<Demand>)| {
        let suits = |held: &&Held| {
            held.kind == kind
                && demands.iter().all(|demand| supply.is_accepted(held, demand.accepts))
        };
        let suitable = || supply.holdings.stacks.iter().filter(suits);
        let uses = |held| supply.uses_of(held);
        let all = suitable().map(uses).fold(0, u64::saturating_add);
        let spendable = suitable()
            .filter(|held| supply.is_spendable(held))
            .map(uses)
            .fold(0, u64::saturating_add);
        let needed: u64 = demands.iter().map(|demand| demand.amount).sum();
        let spent: u64 =
            demands.iter().filter(|demand| !demand.is_kept).map(|demand| demand.amount).sum();
        (kind, needed.saturating_sub(all).max(spent.saturating_sub(spendable)))
    };
    wanted.into_iter().map(lacking).collect()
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
        return "an ingredient accepts no item at all".to_owned();
    }
    let amounts: Vec<_> =
        lacks.iter().map(|(name, quantity)| format!("{quantity} more {name}")).collect();
    let names_a_tag = lacks.iter().any(|(name, _)| name.starts_with('#'));
    let is_choosy = batch.is_workshop() && batch.inputs.iter().any(|input| !input.mixes);
    let note = if names_a_tag && is_choosy {
        "; a group that does not mix takes all from one kind of item"
    } else {
        ""
    };
    let is_spared = |held: &Held| held.is_valuable && held.count > 0;
    let spared = match batch.supply().holdings.stacks.iter().any(is_spared) {
        true => "; an item with damage or data is used up only if it may be spent",
        false => "",
    };
    format!("it needs {}{note}{spared}", amounts.join(", "))
}
