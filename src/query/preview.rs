//! `preview`: the plan for one batch.

use serde::{Deserialize, Serialize};

use super::cells::Counts;
use super::error::RequestError;
use super::json::{QueryField, as_object};
use super::output::NamedOutput;
use super::resolve::Resolved;
use super::whole;
use crate::book::{Book, Recipe};
use crate::limits::MAX_SLOTS;
use crate::value::{ItemId, Lot, Stack, with_aux};
use crate::workshop::{Change, Crafter, Inventory, Preview, Status};

/// Asks for the plan of one batch.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct PreviewRequest {
    #[serde(default)]
    #[cfg_attr(feature = "schema", schemars(skip))]
    query: QueryField,
    /// The recipe's id.
    pub recipe: String,
    /// What the inventory holds.
    #[serde(default)]
    pub stock: Counts,
    /// How many crafts: 1 by default.
    #[serde(default, deserialize_with = "whole::optional")]
    pub quantity: Option<u64>,
    /// The size of the inventory: the largest by default.
    #[serde(default, deserialize_with = "whole::optional")]
    pub slots: Option<usize>,
    /// The `unlock` names and recipe ids that the player has earned. With this, a locked recipe
    /// needs one of them, or an item that unlocks it in the stock. By default none is locked.
    #[serde(rename = "unlockNames")]
    pub unlock_names: Option<Vec<String>>,
}

impl PreviewRequest {
    /// For one craft, in the largest inventory.
    pub fn new(
        recipe: impl Into<String>,
        stock: impl IntoIterator<Item = (impl Into<String>, u32)>,
    ) -> Self {
        Self { recipe: recipe.into(), stock: stock.into_iter().collect(), ..Self::default() }
    }
}

/// The plan for one batch. Its counts are by item, in the order of the names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct PreviewAnswer {
    /// Whether it can be made.
    pub status: Status,
    /// Why not, for a person to read.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub reason: String,
    /// The units that the search spent.
    pub search_work: u32,
    /// What would be consumed.
    #[serde(serialize_with = "as_object")]
    #[cfg_attr(feature = "schema", schemars(with = "std::collections::BTreeMap<String, u64>"))]
    pub ingredients: Vec<(String, u64)>,
    /// The tools that it needs besides.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[serde(serialize_with = "as_object")]
    #[cfg_attr(feature = "schema", schemars(with = "std::collections::BTreeMap<String, u64>"))]
    pub kept: Vec<(String, u64)>,
    /// The damage that its tools take.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[serde(serialize_with = "as_object")]
    #[cfg_attr(feature = "schema", schemars(with = "std::collections::BTreeMap<String, u64>"))]
    pub wear: Vec<(String, u64)>,
    /// What would suffice if it were added.
    #[serde(serialize_with = "as_object")]
    #[cfg_attr(feature = "schema", schemars(with = "std::collections::BTreeMap<String, u64>"))]
    pub missing: Vec<(String, u64)>,
    /// What is missing, with a `#tag` in place of an item that is only an example of it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[serde(serialize_with = "as_object")]
    #[cfg_attr(feature = "schema", schemars(with = "std::collections::BTreeMap<String, u64>"))]
    pub lacks: Vec<(String, u64)>,
    /// What the batch makes and hands back for certain.
    #[serde(serialize_with = "as_object")]
    #[cfg_attr(feature = "schema", schemars(with = "std::collections::BTreeMap<String, u64>"))]
    pub outputs: Vec<(String, u64)>,
    /// The most that it may make besides.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub chances: Vec<NamedOutput<'static>>,
    /// The items that the book lacks. They match nothing.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unknown: Vec<String>,
}

impl PreviewAnswer {
    /// The preview of one of this book's crafters, by name.
    pub fn new(book: &Book, preview: &Preview) -> Self {
        let name = |item: ItemId, aux: u16| {
            with_aux(book.views().item_name(item), aux.into()).into_owned()
        };
        let named = |amounts: &[Lot]| {
            amounts
                .iter()
                .map(|amount| (name(amount.stack.item(), amount.stack.aux()), amount.count))
                .collect()
        };
        let total = |same: &[Stack]| {
            (
                name(same[0].item(), same[0].aux()),
                same.iter().map(|stack| u64::from(stack.count())).sum(),
            )
        };
        let outputs = preview.outputs().chunk_by(|a, b| (a.item(), a.aux()) == (b.item(), b.aux()));
        Self {
            status: preview.status(),
            reason: preview.reason().to_owned(),
            search_work: preview.search_work(),
            ingredients: named(preview.ingredients()),
            kept: named(preview.kept()),
            wear: named(preview.wear()),
            chances: preview
                .chances()
                .iter()
                .map(|output| NamedOutput::of(book, output).into_owned())
                .collect(),
            missing: named(preview.missing()),
            lacks: preview.lacks.clone(),
            outputs: outputs.map(total).collect(),
            unknown: Vec::new(),
        }
    }
}

pub(super) fn answer(
    book: &Book,
    request: &PreviewRequest,
    held: &Resolved,
) -> Result<PreviewAnswer, RequestError> {
    // A quantity that does not fit is as invalid as the largest that does.
    let quantity = request.quantity.unwrap_or(1).try_into().unwrap_or(u32::MAX);
    let enough = || enough_slots(book, &request.recipe, quantity, &held.stacks);
    let bag = inventory(book, request.slots.unwrap_or_else(enough), &held.stacks)?;
    let station = book.recipe(&request.recipe).map(Recipe::station);
    let crafter = Crafter::at(book, &bag, station).map_err(RequestError::new)?;
    let unlocked = request.unlock_names.as_ref().map(|names| book.unlock_test(names, &held.stacks));
    let is_unlocked = |recipe: Recipe<'_>| unlocked.as_ref().is_none_or(|passes| passes(recipe));
    let preview = crafter.preview(&bag, &request.recipe, quantity, &is_unlocked);

    let mut answer = PreviewAnswer::new(book, &preview);
    // Unlike a crafter, this can afford to suggest the name that was meant.
    if let Err(unknown) = book.recipe(&request.recipe) {
        answer.reason = unknown.to_string();
    }
    answer.unknown = held.unknown_names();
    Ok(answer)
}

/// As many as give the answer that the most would: one for each stack, and for each item that the
/// batch could make or hand back.
fn enough_slots(book: &Book, recipe: &str, quantity: u32, stacks: &[Stack]) -> usize {
    let slots = |stack: &Stack| stack.count().div_ceil(book.views().max_stack(stack).unwrap_or(1));
    let per_craft: u64 = book.recipe(recipe).map_or(0, |recipe| {
        let made = recipe.outputs().map(|output| output.stack.count());
        made.chain(recipe.requires().iter().map(|group| group.quantity)).map(u64::from).sum()
    });
    // A fuel may leave something too, such as a bucket.
    let leaves = |stack: &Stack| book.item_by_id(stack.item()).and_then(|item| item.remainder());
    let left = |stack: &Stack| leaves(stack).map_or(0, |_| stack.count());
    let held: u64 = stacks.iter().flat_map(|it| [slots(it), left(it)]).map(u64::from).sum();
    held.saturating_add(per_craft.saturating_mul(quantity.into())).min(MAX_SLOTS as u64) as usize
}

fn inventory(book: &Book, slots: usize, stacks: &[Stack]) -> Result<Inventory, RequestError> {
    let mut bag = Inventory::new(book, slots).map_err(RequestError::new)?;
    let known = stacks.iter().filter(|stack| book.item_by_id(stack.item()).is_some());
    let additions: Vec<_> = known.cloned().map(Change::Add).collect();
    let unit = if slots == 1 { "slot" } else { "slots" };
    let too_many =
        |cause| RequestError::new(format!("the items cannot be added to {slots} {unit}: {cause}"));
    bag.apply(bag.revision(), &additions).map_err(too_many)?;
    Ok(bag)
}
