//! What a batch needs, and what a given choice of inputs makes.

use std::collections::VecDeque;

use super::catalog::pile_onto;
use crate::book::{Recipe, RecipeKind};
use crate::limits::MAX_QUANTITY;
use crate::matching::craft::{assemble, remainder_of};
use crate::model::grid::Grid;
use crate::model::rows::GroupRow;
use crate::model::stack::Stack;
use crate::model::tables::NONE;
use crate::special;

/// Items that were chosen for one of a recipe's [`groups`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Input {
    pub group: usize,
    pub stack: Stack,
}

/// A workshop recipe's groups. For a grid, each filled cell is a group of one that mixes.
pub(super) fn groups(recipe: Recipe<'_>) -> Vec<GroupRow> {
    let model = &recipe.views().model;
    let cells =
        model.filled_cells(recipe.row()).map(|ingredient| GroupRow { ingredient, quantity: 1, flags: GroupRow::MIX });
    cells.chain(model.groups_of(recipe.row()).iter().copied()).collect()
}

/// Whether the inputs are exactly what a batch takes.
pub(super) fn is_legal(recipe: Recipe<'_>, times: u32, inputs: &[Input]) -> bool {
    let (model, groups) = (&recipe.views().model, groups(recipe));
    let fills = |(chosen, (position, group)): (&[Input], (usize, &GroupRow))| {
        let kind = |input: &Input| (input.stack.item(), input.stack.aux());
        let suits = |input: &Input| {
            model.accepts(group.ingredient, &input.stack) && (group.mixes() || kind(input) == kind(&chosen[0]))
        };
        let total: u64 = chosen.iter().map(|input| u64::from(input.stack.count())).sum();
        chosen[0].group == position && chosen.iter().all(suits) && total == group.needed(times.into())
    };
    let by_group = || inputs.chunk_by(|a, b| a.group == b.group);
    !groups.is_empty() && by_group().count() == groups.len() && by_group().zip(groups.iter().enumerate()).all(fills)
}

fn scaled(stack: Stack, times: u32) -> Option<Stack> {
    let count = stack.count().checked_mul(times).filter(|&count| count <= MAX_QUANTITY)?;
    Some(stack.with_count(count))
}

/// The outputs as the book states them, unless there would be too many of one.
pub(super) fn stated(recipe: Recipe<'_>, times: u32) -> Option<Vec<Stack>> {
    recipe.outputs().map(|output| scaled(output, times)).collect()
}

/// Everything that legal inputs make and hand back. Gives nothing if a count is too large, or if the
/// recipe's rule refuses them.
pub(super) fn outputs(recipe: Recipe<'_>, times: u32, inputs: &[Input]) -> Option<Vec<Stack>> {
    if recipe.kind() != RecipeKind::Workshop {
        return grid_outputs(recipe, inputs);
    }
    let model = &recipe.views().model;
    let (groups, mut outputs) = (model.groups_of(recipe.row()), stated(recipe, times)?);
    for Input { stack, .. } in inputs.iter().filter(|input| !groups[input.group].is_kept()) {
        if let Some(remainder) = remainder_of(model, 0, stack) {
            pile_onto(&mut outputs, scaled(remainder.to_stack(&[stack]), stack.count())?);
        }
    }
    Some(outputs)
}

/// Each cell may be fed from several stacks, and a result may carry their data. So the batch is cut
/// into runs of equal grids, and each run is assembled once.
fn grid_outputs(recipe: Recipe<'_>, inputs: &[Input]) -> Option<Vec<Stack>> {
    let (model, row, window) = (&recipe.views().model, recipe.row(), recipe.size()?);
    let mut by_group = inputs
        .chunk_by(|a, b| a.group == b.group)
        .map(|chosen| chosen.iter().map(|input| input.stack.clone()).collect());
    let mut feeds: Vec<VecDeque<Stack>> = window
        .lay_out(model, row)?
        .map(|cell| if cell == NONE { Some([].into()) } else { by_group.next() })
        .collect::<Option<_>>()?;
    let mut outputs = Vec::new();
    while let Some(run) = feeds.iter().filter_map(VecDeque::front).map(Stack::count).min() {
        let mut draw = |feed: &mut VecDeque<Stack>| {
            let stack = feed.pop_front().unwrap_or_default();
            if stack.count() > run {
                feed.push_front(stack.clone().with_count(stack.count() - run));
            }
            stack.with_count(1)
        };
        let cells: Vec<Stack> = feeds.iter_mut().map(&mut draw).collect();
        let grid = Grid::new(window.width(), &cells)
            .ok()
            .filter(|&grid| row.special == NONE || special::matches(model, row, grid))?;
        let craft = assemble(model, row, grid, 1);
        for product in std::iter::once(craft.result()).chain(craft.remainders().map(|(_, remainder)| remainder)) {
            pile_onto(&mut outputs, scaled(product.to_stack(&cells), run)?);
        }
    }
    Some(outputs)
}
