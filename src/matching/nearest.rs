//! The recipe that a grid comes closest to, for telling a person why nothing matched.

use super::pairing::LargePairing;
use crate::store::model::Pattern;
use crate::store::{Layout, Model, RecipeRow};
use crate::value::{Grid, IngredientNo, RecipeNo, Slot, StationNo};

/// A cell and the ingredient that belongs there, or `NONE` when it should be empty.
pub(crate) type Mismatch = (usize, IngredientNo);

/// The recipe with the fewest wrong cells, and among those the most right ones, of which there is
/// at least one.
pub(crate) fn nearest<S: Slot>(
    model: &Model<'_>,
    station: StationNo,
    grid: Grid<'_, S>,
) -> Option<(RecipeNo, Vec<Mismatch>)> {
    let is_held = |cell| grid.occupied().any(|(_, slot)| model.accepts(cell, slot));
    let related = model.numbered_recipes().filter(|(_, recipe)| {
        recipe.station == station
            && recipe.fits(grid.width(), grid.height())
            && model.filled_cells(recipe).any(is_held)
    });
    let attempts = related.flat_map(|(number, recipe)| {
        let ways = match recipe.layout() {
            Layout::Shaped => shaped(model, recipe, grid),
            _ => vec![shapeless(model, recipe, grid)],
        };
        ways.into_iter().map(move |wrong| (number, wrong))
    });
    let is_occupied = |(cell, _): &&Mismatch| !grid.slots()[*cell].item().is_empty();
    let misplaced = |wrong: &[Mismatch]| wrong.iter().filter(is_occupied).count();
    let spare = |wrong: &[Mismatch]| wrong.iter().filter(|(_, wanted)| !wanted.is_some()).count();
    let occupied = grid.occupied().count();
    let partly_right =
        attempts.filter(|(_, wrong)| !wrong.is_empty() && misplaced(wrong) < occupied);
    partly_right.min_by_key(|(_, wrong)| (wrong.len(), misplaced(wrong), spare(wrong)))
}

/// The wrong cells for each place where the pattern can lie. The pattern fits the grid.
fn shaped<S: Slot>(model: &Model<'_>, recipe: &RecipeRow, grid: Grid<'_, S>) -> Vec<Vec<Mismatch>> {
    let offsets = |window: usize, pattern: u8| {
        0..=if recipe.is_anchored() { 0 } else { window - usize::from(pattern) }
    };
    let mut ways = Vec::new();
    for top in offsets(grid.height(), recipe.height) {
        for left in offsets(grid.width(), recipe.width) {
            ways.extend(
                model
                    .patterns(recipe)
                    .map(|pattern| wrong_cells(model, pattern, (left, top), grid)),
            );
        }
    }
    ways
}

fn wrong_cells<S: Slot>(
    model: &Model<'_>,
    pattern: Pattern<'_>,
    corner: (usize, usize),
    grid: Grid<'_, S>,
) -> Vec<Mismatch> {
    let mismatch = |(cell, slot): (usize, &S)| {
        let wanted = pattern.placed_at(corner, cell % grid.width(), cell / grid.width());
        let is_right =
            if wanted.is_some() { model.accepts(wanted, slot) } else { slot.item().is_empty() };
        (!is_right).then_some((cell, wanted))
    };
    grid.slots().iter().enumerate().filter_map(mismatch).collect()
}

/// Missing ingredients go where items are spare, and then in empty cells.
fn shapeless<S: Slot>(model: &Model<'_>, recipe: &RecipeRow, grid: Grid<'_, S>) -> Vec<Mismatch> {
    let (cells, mut pairing) = (model.cells_of(recipe), LargePairing::new());
    let suits = |slot| cells.iter().map(move |&wanted| model.accepts(wanted, slot));
    let spare: Vec<_> = grid.occupied().filter(|(_, slot)| !pairing.add(suits(*slot))).collect();
    let unfilled = (0..cells.len()).filter(|&place| pairing.holder(place).is_none());
    let mut missing = unfilled.map(|place| cells[place]);
    let mut wrong: Vec<_> = spare
        .into_iter()
        .map(|(cell, _)| (cell, missing.next().unwrap_or(IngredientNo::NONE)))
        .collect();
    let empty = (0..grid.slots().len()).filter(|&cell| grid.slots()[cell].item().is_empty());
    wrong.extend(empty.zip(missing));
    wrong.sort_unstable();
    wrong
}
