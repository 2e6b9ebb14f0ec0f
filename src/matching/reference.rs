//! The reference matcher: every recipe, at every offset. It reads only the model.

use std::cmp::Reverse;

use crate::model::grid::Grid;
use crate::model::rows::{Layout, RecipeRow};
use crate::model::slot::Slot;
use crate::model::tables::NONE;
use crate::model::view::Model;
use crate::special;

/// Every recipe of the station that matches, winner first.
pub(crate) fn find_all<S: Slot>(model: &Model<'_>, station: usize, grid: Grid<'_, S>) -> Vec<u32> {
    let recipes = (0..).zip(model.recipes).filter(|(_, recipe)| usize::from(recipe.station) == station);
    let mut found: Vec<u32> =
        recipes.filter(|(_, recipe)| matches(model, recipe, grid)).map(|(number, _)| number).collect();
    found.sort_by_key(|&recipe| Reverse(model.recipe(recipe).priority));
    found
}

fn matches<S: Slot>(model: &Model<'_>, recipe: &RecipeRow, grid: Grid<'_, S>) -> bool {
    if recipe.special != NONE {
        return special::matches(model, recipe, grid);
    }
    match recipe.layout() {
        Layout::Shaped if recipe.is_anchored() => matches_at(model, recipe, grid, (0, 0), false),
        Layout::Shaped => {
            let spare = |window: usize, pattern: u8| 0..(window + 1).saturating_sub(pattern.into());
            spare(grid.height(), recipe.height).any(|top| {
                spare(grid.width(), recipe.width).any(|left| {
                    matches_at(model, recipe, grid, (left, top), false)
                        || (recipe.mirrors() && matches_at(model, recipe, grid, (left, top), true))
                })
            })
        }
        Layout::Shapeless => matches_shapeless(model, model.cells_of(recipe), grid),
        Layout::Workshop | Layout::Free => false,
    }
}

fn accepts<S: Slot>(model: &Model<'_>, ingredient: u32, slot: &S) -> bool {
    model.members_of(ingredient).iter().any(|member| {
        member.item == slot.item().get()
            && member.takes_aux(slot.aux())
            && (member.test == NONE || model.test(member.test).passes(slot))
    })
}

/// An anchored pattern may reach past the window, where every cell is empty.
fn matches_at<S: Slot>(
    model: &Model<'_>,
    recipe: &RecipeRow,
    grid: Grid<'_, S>,
    (left, top): (usize, usize),
    mirrored: bool,
) -> bool {
    let (width, height) = (usize::from(recipe.width), usize::from(recipe.height));
    let wanted = |x: usize, y: usize| {
        let (x, y) = (x.checked_sub(left).filter(|&x| x < width)?, y.checked_sub(top).filter(|&y| y < height)?);
        Some(model.cells_of(recipe)[y * width + if mirrored { width - 1 - x } else { x }]).filter(|&cell| cell != NONE)
    };
    (0..grid.height().max(height)).all(|y| {
        (0..grid.width().max(width)).all(|x| match (wanted(x, y), grid.at(x, y)) {
            (Some(ingredient), Some((_, slot))) => accepts(model, ingredient, slot),
            (wanted, held) => wanted.is_none() && held.is_none(),
        })
    })
}

fn matches_shapeless<S: Slot>(model: &Model<'_>, ingredients: &[u32], grid: Grid<'_, S>) -> bool {
    /// Finds `slot` an ingredient, moving other slots to other ingredients if it must.
    fn assign<'a, S: Slot>(
        model: &Model<'_>,
        ingredients: &[u32],
        slot: &'a S,
        given: &mut [Option<&'a S>],
        tried: &mut [bool],
    ) -> bool {
        (0..ingredients.len()).any(|at| {
            if tried[at] || !accepts(model, ingredients[at], slot) {
                return false;
            }
            tried[at] = true;
            let free = given[at].is_none_or(|other| assign(model, ingredients, other, given, tried));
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
    grid.occupied().all(|(_, slot)| assign(model, ingredients, slot, &mut given, &mut vec![false; ingredients.len()]))
}
