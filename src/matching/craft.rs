//! What crafting a matched grid does to each cell.

use super::pairing::LargePairing;
use crate::model::{Layout, Model, NONE, Pattern, RecipeRow};
use crate::process::Process;
use crate::value::{Grid, Product, RecipeNo, Slot};

/// Everything that crafting a matched grid does: take from each occupied cell, give the result, and
/// hand back the remainders.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Craft {
    times: u32,
    result: Product,
    takes: Vec<Take>,
}

/// What a craft does to one occupied cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Take {
    cell: usize,
    count: u32,
    ingredient: Option<usize>,
    remainder: Option<Product>,
}

impl Take {
    /// The cell.
    pub fn cell(&self) -> usize {
        self.cell
    }

    /// How many items to take from it. An item that comes back unchanged is taken only once,
    /// however many crafts there are.
    pub fn count(&self) -> u32 {
        self.count
    }

    /// Which of the recipe's [`cells`](crate::Recipe::cells) it filled. A special recipe may not
    /// say.
    pub fn ingredient(&self) -> Option<usize> {
        self.ingredient
    }

    /// What is handed back for the items taken.
    pub fn remainder(&self) -> Option<&Product> {
        self.remainder.as_ref()
    }
}

impl Craft {
    /// How many crafts this is.
    pub fn times(&self) -> u32 {
        self.times
    }

    /// What they make in all.
    pub fn result(&self) -> &Product {
        &self.result
    }

    /// One for each occupied cell, in order.
    pub fn takes(&self) -> &[Take] {
        &self.takes
    }

    /// What is handed back, and for which cell.
    pub fn remainders(&self) -> impl Iterator<Item = (usize, &Product)> {
        self.takes.iter().filter_map(|take| Some((take.cell, take.remainder.as_ref()?)))
    }
}

impl Take {
    /// Whether the item leaves its cell for good. One that comes back as it was does not.
    fn is_used_up(&self) -> bool {
        self.remainder.as_ref().is_none_or(|remainder| remainder.inherits.is_none())
    }
}

/// As many crafts as the stacks allow, up to `at_most`. The recipe matches the grid.
pub(crate) fn assemble<S: Slot>(
    model: &Model<'_>,
    recipe: RecipeNo,
    grid: Grid<'_, S>,
    at_most: u32,
) -> Craft {
    let process = Process::new(model, recipe);
    let outcome = process.outcome(grid);
    let filled = ingredients_filled(model, process.row(), grid);
    let take = |(position, (cell, slot)): (usize, (usize, &S))| Take {
        cell,
        count: 1,
        ingredient: filled.get(position).copied(),
        remainder: process.handed_back(&outcome, cell, slot),
    };
    let mut takes: Vec<Take> = grid.occupied().enumerate().map(take).collect();

    // Nothing would ever end a batch of tools alone, so that is one craft.
    let used_up = takes.iter().filter(|take| take.is_used_up());
    let allowed = used_up.map(|take| grid.slots()[take.cell].count()).min().unwrap_or(1);
    let mut result = outcome.result;
    let countable = u32::MAX / result.count.max(1);
    let times = allowed.min(countable).max(1).min(at_most);
    result.count *= times;
    for take in takes.iter_mut().filter(|take| take.is_used_up() || times == 0) {
        take.count = times;
        take.remainder.iter_mut().for_each(|remainder| remainder.count = times);
    }
    Craft { times, result, takes }
}

/// For each occupied cell, the recipe's cell that it fills. Empty if they cannot be paired.
fn ingredients_filled<S: Slot>(
    model: &Model<'_>,
    recipe: &RecipeRow,
    grid: Grid<'_, S>,
) -> Vec<usize> {
    let cells = model.cells_of(recipe);
    if grid.occupied().count() != model.filled_cells(recipe).count() {
        return Vec::new();
    }
    if recipe.layout() == Layout::Shaped {
        let (left, top) = if recipe.is_anchored() { (0, 0) } else { grid.corner() };
        let fill = |pattern: Pattern<'_>, (cell, slot): (usize, &S)| {
            let filled = pattern.cell(cell % grid.width() - left, cell / grid.width() - top)?;
            // A rule may take what its cells, which are narrowed for the menu, do not.
            (recipe.special != NONE || model.accepts(cells[filled], slot)).then_some(filled)
        };
        let fill_all = |pattern| grid.occupied().map(|held| fill(pattern, held)).collect();
        return model.patterns(recipe).find_map(fill_all).unwrap_or_default();
    }
    let mut pairing = LargePairing::new();
    let suits = |slot| cells.iter().map(move |&wanted| model.accepts(wanted, slot));
    if !grid.occupied().all(|(_, slot)| pairing.add(suits(slot))) {
        return Vec::new();
    }
    let mut filled: Vec<usize> = (0..cells.len()).collect();
    filled.sort_by_key(|&place| pairing.holder(place));
    filled
}
