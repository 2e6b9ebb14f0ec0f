//! The recipe that a grid comes closest to, for telling a person why nothing matched.

use super::pairing::LargePairing;
use crate::model::grid::Grid;
use crate::model::rows::{Layout, RecipeRow};
use crate::model::slot::Slot;
use crate::model::tables::NONE;
use crate::model::view::Model;

/// A cell and the ingredient that belongs there, or `NONE` when it should be empty.
pub(crate) type Mismatch = (usize, u32);

/// The recipe with the fewest wrong cells, and among those the most right ones, of which there is
/// at least one.
pub(crate) fn nearest<S: Slot>(model: &Model<'_>, station: usize, grid: Grid<'_, S>) -> Option<(u32, Vec<Mismatch>)> {
    let recipes = (0..).zip(model.recipes).filter(|(_, recipe)| usize::from(recipe.station) == station);
    let fitting = recipes.filter(|(_, recipe)| recipe.fits(grid.width(), grid.height()));
    let related = fitting.filter(|(_, recipe)| {
        model.filled_cells(recipe).any(|cell| grid.occupied().any(|(_, slot)| model.accepts(cell, slot)))
    });
    let attempts = related.flat_map(|(number, recipe)| {
        let ways = if recipe.layout() == Layout::Shaped {
            shaped(model, recipe, grid)
        } else {
            vec![shapeless(model, recipe, grid)]
        };
        ways.into_iter().map(move |wrong| (number, wrong))
    });
    let misplaced =
        |wrong: &[Mismatch]| wrong.iter().filter(|(cell, _)| !grid.slots()[*cell].item().is_empty()).count();
    let occupied = grid.occupied().count();
    let partly_right = attempts.filter(|(_, wrong)| !wrong.is_empty() && misplaced(wrong) < occupied);
    partly_right.min_by_key(|(_, wrong)| {
        (wrong.len(), misplaced(wrong), wrong.iter().filter(|(_, wanted)| *wanted == NONE).count())
    })
}

fn shaped<S: Slot>(model: &Model<'_>, recipe: &RecipeRow, grid: Grid<'_, S>) -> Vec<Vec<Mismatch>> {
    let (width, height, cells) = (usize::from(recipe.width), usize::from(recipe.height), model.cells_of(recipe));
    let spare = |window: usize, pattern: usize| 0..=if recipe.is_anchored() { 0 } else { window - pattern };
    let mut ways = Vec::new();
    for (left, top) in
        spare(grid.height(), height).flat_map(|top| spare(grid.width(), width).map(move |left| (left, top)))
    {
        for mirrored in [false, true].into_iter().take(1 + usize::from(recipe.mirrors())) {
            let wrong = grid.slots().iter().enumerate().filter_map(|(cell, slot)| {
                let (x, y) = ((cell % grid.width()).wrapping_sub(left), (cell / grid.width()).wrapping_sub(top));
                let wanted = if x < width && y < height {
                    cells[y * width + if mirrored { width - 1 - x } else { x }]
                } else {
                    NONE
                };
                let right = if wanted == NONE { slot.item().is_empty() } else { model.accepts(wanted, slot) };
                (!right).then_some((cell, wanted))
            });
            ways.push(wrong.collect());
        }
    }
    ways
}

/// Missing ingredients go where items are spare, and then in empty cells.
fn shapeless<S: Slot>(model: &Model<'_>, recipe: &RecipeRow, grid: Grid<'_, S>) -> Vec<Mismatch> {
    let (cells, mut pairing) = (model.cells_of(recipe), LargePairing::new());
    let spare: Vec<_> = grid
        .occupied()
        .filter(|(_, slot)| !pairing.add(cells.iter().map(|&wanted| model.accepts(wanted, slot))))
        .collect();
    let mut missing = (0..cells.len()).filter(|&at| pairing.holder(at).is_none()).map(|at| cells[at]);
    let mut wrong: Vec<_> = spare.into_iter().map(|(cell, _)| (cell, missing.next().unwrap_or(NONE))).collect();
    wrong.extend((0..grid.slots().len()).filter(|&cell| grid.slots()[cell].item().is_empty()).zip(missing));
    wrong.sort_unstable();
    wrong
}
