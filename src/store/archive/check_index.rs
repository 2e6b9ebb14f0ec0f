//! Checks every reference in the index section. An error names the table at fault.

use super::check_model::{Checked, each, none_or_within, require, within};
use crate::store::index::Index;
use crate::store::index::rows::UserRow;
use crate::store::model::{Model, Span};
use crate::value::{CountedNo, RecipeNo};

pub(super) fn check(model: &Model<'_>, index: &Index<'_>) -> Checked {
    let lengths = [
        (index.lists.len(), index.entries.len()),
        (index.weights.len(), index.rows.len()),
        (index.stations.len(), model.stations.len()),
        (index.ranks.len(), model.recipes.len()),
        (index.results.len(), model.recipes.len()),
        (index.demands.len(), model.recipes.len()),
        (index.sets.len(), model.ingredients.len()),
        (index.item_uses.len(), model.items.len()),
    ];
    require(
        "table sizes",
        lengths.iter().all(|(len, expected)| len == expected) && index.rows.len().is_power_of_two(),
    )?;
    require("special masks", [0, model.items.len()].contains(&index.special_masks.len()))?;
    require("aux weights", [0, index.rows.len()].contains(&index.aux_weights.len()))?;
    require("name tables", !index.item_names.is_empty() && !index.recipe_names.is_empty())?;
    each("item rows", index.rows, |row| none_or_within(row.position, model.items))?;
    each("item names", index.item_names, |&item| none_or_within(item, model.items))?;
    each("recipe names", index.recipe_names, |&recipe| none_or_within(recipe, model.recipes))?;

    let is_item = |number| index.position(number).is_some();
    each("members", model.members, |member| is_item(member.item))?;
    each("outputs", model.outputs, |output| is_item(output.item))?;
    each("remainders", model.items, |item| item.remainder.is_empty() || is_item(item.remainder))?;

    let recipe = |recipe: &RecipeNo| within(recipe.0, model.recipes);
    let filled = |span: Span, len: usize| span.len > 0 && span.fits(len);
    each("stations", index.stations, |row| {
        filled(row.entries, index.entries.len())
            && filled(row.buckets, index.buckets.len())
            && filled(row.gates, index.gates.len())
            && row.computed.fits(index.computed.len())
    })?;
    each("entries", index.entries, |entry| entry.is_vacant() | recipe(&entry.recipe))?;
    each("lists", index.lists, |list| list.fits(index.candidates.len()))?;
    each("candidates", index.candidates, |row| {
        recipe(&row.recipe) & row.cell_span().fits(model.cells.len())
    })?;
    each("computed recipes", index.computed, recipe)?;
    each("ranks", index.ranks, |&rank| within(rank, model.recipes))?;
    each("sets", index.sets, |set| set.words.fits(index.set_words.len()))?;

    let counted = |counted: &CountedNo| within(counted.0, index.counted);
    let user = |user: &UserRow| recipe(&user.recipe) & counted(&user.next.counted);
    each("item uses", index.item_uses, |uses| {
        uses.all.fits(index.uses.len()) & (uses.plain <= uses.all.len)
    })?;
    each("uses", index.uses, counted)?;
    each("variants", index.variants, |row| counted(&row.counted))?;
    each("counted ingredients", index.counted, |row| {
        row.name_ranks.fits(index.name_ranks.len())
            & within(row.ingredient.0, model.ingredients)
            & row.filed.fits(index.filed.len())
            & row.users.fits(index.users.len())
            & (row.plain <= row.users.len)
    })?;
    each("demands", index.demands, |demand| {
        demand.needs.fits(index.needs.len())
            & (demand.needs.len as usize <= crate::limits::MAX_CELLS)
    })?;
    each("needs", index.needs, |need| counted(&need.counted) & (need.count > 0))?;
    each("filed recipes", index.filed, user)?;
    each("users", index.users, user)?;
    each("searched recipes", index.always_searched, recipe)
}
