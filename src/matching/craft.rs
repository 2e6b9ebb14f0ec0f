//! What a matched grid takes, makes and hands back.

use super::pairing::LargePairing;
use crate::model::grid::Grid;
use crate::model::product::Product;
use crate::model::rows::{Layout, RecipeRow};
use crate::model::rule::Rule;
use crate::model::slot::{ItemId, Slot};
use crate::model::tables::NONE;
use crate::model::view::Model;
use crate::special::{self, Outcome};

/// Everything that crafting a matched grid does: take from each occupied cell, give the result, and
/// hand back the remainders.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Craft {
    times: u32,
    result: Product,
    takes: Vec<Take>,
}

/// What a craft does to one occupied cell.
#[derive(Clone, Debug, PartialEq, Eq)]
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

    /// Which of the recipe's [`cells`](crate::Recipe::cells) it filled. A special recipe may not say.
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

/// What using up one item of `slot` leaves. An item that is its own remainder comes back as it was.
pub(crate) fn remainder_of<S: Slot>(model: &Model<'_>, cell: usize, slot: &S) -> Option<Product> {
    let row = model.item(slot.item()).filter(|row| row.remainder != 0)?;
    let other =
        Product { item: ItemId::new(row.remainder), count: 1, aux: row.remainder_aux as u16, ..Product::default() };
    Some(if (row.remainder, row.remainder_aux) == (row.number, 0) { Product::copy_of(cell, slot) } else { other })
}

/// As many crafts as the stacks allow, up to `at_most`. The recipe matches the grid.
pub(crate) fn assemble<S: Slot>(model: &Model<'_>, recipe: &RecipeRow, grid: Grid<'_, S>, at_most: u32) -> Craft {
    let rule = model.special_of(recipe).map(|special| special.rule());
    let Outcome { mut result, original } = special::assemble(model, recipe, grid).unwrap_or_else(|| {
        let mut result = model.outputs_of(recipe).first().map(|output| model.product(output)).unwrap_or_default();
        let keeps = |slot: &S| recipe.keep == RecipeRow::KEEP_FIRST || model.accepts(recipe.keep, slot);
        result.inherits = grid.occupied().find(|(_, slot)| keeps(slot)).map(|(cell, _)| cell);
        Outcome { result, original: None }
    });
    let filled = ingredients_filled(model, recipe, grid);
    let take = |(position, (cell, slot)): (usize, (usize, &S))| {
        // An item that lives on in the result must not come back as well.
        let remainder = match rule {
            _ if original == Some(cell) => Some(Product::copy_of(cell, slot)),
            Some(rule) if rule == Rule::Repair || result.inherits == Some(cell) => None,
            // A tool whose data moves to the result comes back without it.
            _ if result.inherits == Some(cell) && !slot.data_keys().is_empty() => {
                remainder_of(model, cell, slot).map(|remainder| Product { inherits: None, ..remainder })
            }
            _ => remainder_of(model, cell, slot),
        };
        Take { cell, count: 1, ingredient: filled.get(position).copied(), remainder }
    };
    let mut takes: Vec<Take> = grid.occupied().enumerate().map(take).collect();

    let is_used_up = |take: &Take| take.remainder.as_ref().is_none_or(|remainder| remainder.inherits.is_none());
    let allowed = takes.iter().filter(|take| is_used_up(take)).map(|take| grid.slots()[take.cell].count()).min();
    let times = allowed.unwrap_or(1).min(u32::MAX / result.count.max(1)).max(1).min(at_most);
    result.count *= times;
    for take in takes.iter_mut().filter(|take| is_used_up(take) || times == 0) {
        take.count = times;
        take.remainder.iter_mut().for_each(|remainder| remainder.count = times);
    }
    Craft { times, result, takes }
}

/// For each occupied cell, the recipe's cell that it fills. Empty if they cannot be paired.
fn ingredients_filled<S: Slot>(model: &Model<'_>, recipe: &RecipeRow, grid: Grid<'_, S>) -> Vec<usize> {
    let cells = model.cells_of(recipe);
    if grid.occupied().count() != model.filled_cells(recipe).count() {
        return Vec::new();
    }
    if recipe.layout() == Layout::Shaped {
        let (width, (left, top)) =
            (usize::from(recipe.width), if recipe.is_anchored() { (0, 0) } else { grid.corner() });
        let place = |mirrored: bool, (cell, slot): (usize, &S)| {
            let (x, y) = (cell % grid.width() - left, cell / grid.width() - top);
            let at = y * width + if mirrored { width.checked_sub(x + 1)? } else { x };
            cells.get(at).is_some_and(|&wanted| recipe.special != NONE || model.accepts(wanted, slot)).then_some(at)
        };
        return [false, true]
            .into_iter()
            .find_map(|mirrored| grid.occupied().map(|held| place(mirrored, held)).collect())
            .unwrap_or_default();
    }
    let mut pairing = LargePairing::new();
    if !grid.occupied().all(|(_, slot)| pairing.add(cells.iter().map(|&wanted| model.accepts(wanted, slot)))) {
        return Vec::new();
    }
    let mut filled: Vec<usize> = (0..cells.len()).collect();
    filled.sort_by_key(|&at| pairing.holder(at));
    filled
}
