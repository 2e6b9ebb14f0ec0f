//! The cells of a recipe that an inventory cannot fill.

use super::flow::Flow;
use super::supply::Supply;
use crate::value::{CellSet, IngredientNo};

/// The fewest cells that one craft must leave unfilled. Earlier cells are filled first.
/// `cells` holds an ingredient, or `NONE`, for each cell of the window.
pub(crate) fn missing(
    supply: Supply<'_>,
    flow: &mut Flow,
    cells: impl Iterator<Item = IngredientNo>,
) -> CellSet {
    let stacks = &supply.holdings.stacks;
    flow.reset(stacks.iter().map(|held| held.count.into()));
    let unfilled = cells.enumerate().filter(|&(cell, ingredient)| {
        let accepts = supply.accepted_by(ingredient);
        let suitable = (0..stacks.len()).filter(|&slot| supply.is_accepted(&stacks[slot], accepts));
        ingredient.is_some() && flow.send(cell, 1, suitable) == 0
    });
    CellSet::of(unfilled.map(|(cell, _)| cell))
}
