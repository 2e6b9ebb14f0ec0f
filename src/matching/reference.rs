//! The reference matcher: every recipe, at every offset. It reads only the model.

use std::cmp::Reverse;

use crate::rules::special;
use crate::store::model::Pattern;
use crate::store::{Layout, Model, NONE, RecipeRow};
use crate::value::{Grid, IngredientNo, RecipeNo, Slot, StationNo};

/// Every recipe of the station that matches, winner first.
pub(crate) fn find_all<S: Slot>(
    model: &Model<'_>,
    station: StationNo,
    grid: Grid<'_, S>,
) -> Vec<RecipeNo> {
    let recipes = model.numbered_recipes().filter(|(_, recipe)| recipe.station == station);
    let mut found: Vec<_> = recipes
        .filter(|(_, recipe)| matches(model, recipe, grid))
        .map(|(number, _)| number)
        .collect();
    found.sort_by_key(|&recipe| Reverse(model.recipe(recipe).priority));
    found
}

pub(crate) fn matches<S: Slot>(model: &Model<'_>, recipe: &RecipeRow, grid: Grid<'_, S>) -> bool {
    if recipe.special != NONE {
        return special::matches(model, recipe, grid);
    }
    match recipe.layout() {
        Layout::Shaped => {
            let offsets = |window: usize, pattern: u8| {
                0..if recipe.is_anchored() {
                    1
                } else {
                    (window + 1).saturating_sub(pattern.into())
                }
            };
            let lies_at = |corner| {
                model.patterns(recipe).any(|pattern| matches_at(model, pattern, grid, corner))
            };
            offsets(grid.height(), recipe.height)
                .any(|top| offsets(grid.width(), recipe.width).any(|left| lies_at((left, top))))
        }
        Layout::Shapeless => matches_shapeless(model, model.cells_of(recipe), grid),
        Layout::Workshop | Layout::Computed => false,
    }
}

fn accepts<S: Slot>(model: &Model<'_>, ingredient: IngredientNo, slot: &S) -> bool {
    model.members_of(ingredient).iter().any(|member| {
        member.item == slot.item()
            && member.takes_aux(slot.aux())
            && (member.test == NONE || model.passes(member.test, slot))
    })
}

/// An anchored pattern may reach past the window, where every cell is empty.
fn matches_at<S: Slot>(
    model: &Model<'_>,
    pattern: Pattern<'_>,
    grid: Grid<'_, S>,
    corner: (usize, usize),
) -> bool {
    (0..grid.height().max(pattern.height())).all(|y| {
        (0..grid.width().max(pattern.width())).all(|x| {
            match (pattern.placed_at(corner, x, y), grid.at(x, y)) {
                (wanted, Some((_, slot))) => accepts(model, wanted, slot),
                (wanted, None) => !wanted.is_some(),
            }
        })
    })
}

fn matches_shapeless<S: Slot>(
    model: &Model<'_>,
    ingredients: &[IngredientNo],
    grid: Grid<'_, S>,
) -> bool {
    /// Finds `slot` an ingredient, moving other slots to other ingredients if it must.
    fn assign<'a, S: Slot>(
        model: &Model<'_>,
        ingredients: &[IngredientNo],
        slot: &'a S,
        given: &mut [Option<&'a S>],
        tried: &mut [bool],
    ) -> bool {
        (0..ingredients.len()).any(|at| {
            if tried[at] || !accepts(model, ingredients[at], slot) {
                return false;
            }
            tried[at] = true;
            let free =
                given[at].is_none_or(|other| assign(model, ingredients, other, given, tried));
            if free {
                given[at] = Some(slot);
            }
            free
        })
    }
    if grid.occupied().count() != ingredients.len() {
        return false;
    }
    let mut given = vec![None; ingredients.len()];
    grid.occupied().all(|(_, slot)| {
        assign(model, ingredients, slot, &mut given, &mut vec![false; ingredients.len()])
    })
}
