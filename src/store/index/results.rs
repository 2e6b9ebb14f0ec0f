//! What each recipe makes, where a few words tell all of it.

use ahash::AHashMap;

use super::rows::{IndexTables, ResultRow};
use crate::rules::special;
use crate::store::model::{IngredientRow, Model, NONE};

pub(super) fn build(model: &Model<'_>, index: &mut IndexTables) {
    let (view, mut leaving) = (index.view(), AHashMap::new());
    let has_remainder = |item| {
        view.position(item).is_some_and(|position| !model.items[position].remainder.is_empty())
    };
    let leaves = |row: &IngredientRow| {
        let any_leaves =
            || row.members.of(model.members).iter().any(|member| has_remainder(member.item));
        *leaving.entry(row.members).or_insert_with(any_leaves)
    };
    let leaves: Vec<bool> = model.ingredients.iter().map(leaves).collect();
    let result = |recipe| {
        let special = model.special_of(recipe);
        // A rule's roles hold all that its cells do. Repair has none, and hands nothing back.
        let cells = special.map_or(model.cells_of(recipe), |special| special.roles.of(model.cells));
        let may_leave = cells
            .iter()
            .any(|&cell| cell.is_some() && (leaves[cell] || model.usage(cell).wear > 0))
            || special.is_some_and(special::keeps_an_original)
            || model.odds_of(recipe).any(|odds| odds.is_remainder());
        let flags = u16::from(may_leave) * ResultRow::MAY_LEAVE;
        match model.outputs_of(recipe) {
            [only]
                if recipe.special == NONE
                    && !recipe.keep.is_some()
                    && (only.damage, only.data) == (0, 0) =>
            {
                ResultRow {
                    item: only.item,
                    count: only.count,
                    aux: only.aux as u16,
                    flags: flags | ResultRow::IS_WHOLE,
                }
            }
            _ => ResultRow { flags, ..ResultRow::default() },
        }
    };
    index.results = model.recipes.iter().map(result).collect();
}
