//! Fills a recipe's cells from an inventory, as a recipe book's "place recipe" does.

use ahash::RandomState;
use indexmap::IndexMap;

use super::flow::Flow;
use super::holdings::Holdings;
use super::solver::largest;
use super::supply::Supply;
use crate::archive::Views;
use crate::value::{CellSet, IngredientNo, RecipeNo, Slot, Stack};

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

/// A grid filled from an inventory, and what to take from it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    times: u32,
    cells: Vec<Stack>,
    moves: Vec<Move>,
    missing: CellSet,
}

/// Items that go from a slot of the inventory to a cell of the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Move {
    /// The position among the slots that were given.
    pub slot: usize,
    /// The cell, row by row from 0.
    pub cell: usize,
    /// How many items.
    pub count: u32,
}

impl Placement {
    /// How many crafts the grid is filled for. With 0, either none was asked for and the grid is
    /// empty, or some cells are [`missing`](Self::missing) and the others hold one item each.
    pub fn times(&self) -> u32 {
        self.times
    }

    /// The window, row by row.
    pub fn cells(&self) -> &[Stack] {
        &self.cells
    }

    /// Where those items come from, in the order of the cells.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The cells that cannot be filled: as few as possible, with earlier cells filled first.
    pub fn missing(&self) -> CellSet {
        self.missing
    }
}

/// All the items that could share a slot.
struct Pile {
    one: Stack,
    max_stack: u64,
    /// How many crafts one item lasts, if it is a tool.
    lasts: Option<u64>,
    total: u64,
    /// Each slot and its count, the lowest last.
    slots: Vec<(usize, u32)>,
}

impl Pile {
    /// How many items a cell needs for a batch.
    fn per_cell(&self, times: u64) -> u64 {
        if self.lasts.is_some() { 1 } else { times }
    }

    /// Whether one cell of it can serve a batch.
    fn serves(&self, times: u64) -> bool {
        times <= self.lasts.unwrap_or(self.max_stack)
    }
}

/// The piles that some cell accepts, plain ones first.
fn piles<S: Slot>(supply: Supply<'_>, slots: &[S], cells: &[IngredientNo]) -> Vec<Pile> {
    let mut piles = IndexMap::<Stack, Pile, RandomState>::default();
    for (position, (slot, held)) in slots.iter().zip(&supply.holdings.stacks).enumerate() {
        let Some(item) = supply.views.item(slot.item()).filter(|_| held.count > 0) else {
            continue;
        };
        if cells.iter().any(|&ingredient| supply.views.model.accepts(ingredient, slot)) {
            let pile =
                piles.entry(Stack::from_slot(slot).with_count(1)).or_insert_with_key(|one| Pile {
                    one: one.clone(),
                    max_stack: supply.views.model.max_stack(item, one).into(),
                    lasts: supply.lasts(held),
                    total: 0,
                    slots: Vec::new(),
                });
            pile.total += u64::from(held.count);
            pile.slots.push((position, held.count));
        }
    }
    let mut piles: Vec<Pile> = piles.into_values().collect();
    piles.iter_mut().for_each(|pile| pile.slots.reverse());
    piles.sort_by_key(|pile| !pile.one.is_plain());
    piles
}

pub(crate) fn place<S: Slot>(
    views: &Views<'_>,
    recipe: RecipeNo,
    cells: &[IngredientNo],
    slots: &[S],
    at_most: u32,
) -> Placement {
    let (mut holdings, mut flow) = (Holdings::default(), Flow::default());
    for slot in slots {
        holdings.push(views, slot, slot.count());
    }
    let supply = Supply { views, holdings: &holdings, recipe, times: 1 };
    let missing = missing(supply, &mut flow, cells.iter().copied());
    let mut placement =
        Placement { times: 0, cells: vec![Stack::EMPTY; cells.len()], moves: Vec::new(), missing };
    if at_most == 0 {
        return placement;
    }

    // Piles send cells' worth of items, and each cell takes one such.
    let mut piles = piles(supply, slots, cells);
    let fill = |times: u64, flow: &mut Flow| {
        let is_wanted = |cell: usize| cells[cell].is_some() && !missing.contains(cell);
        flow.reset((0..cells.len()).map(|cell| is_wanted(cell).into()));
        for (position, pile) in piles.iter().enumerate().filter(|(_, pile)| pile.serves(times)) {
            let suited =
                (0..cells.len()).filter(|&cell| views.model.accepts(cells[cell], &pile.one));
            flow.send(position, pile.total / pile.per_cell(times), suited);
        }
        flow.is_full()
    };
    let times = if missing.is_empty() {
        largest(at_most.into(), |times| fill(times, &mut flow))
    } else {
        0
    };
    fill(times.max(1), &mut flow);
    let mut chosen: Vec<_> = flow.sent().map(|(pile, cell, _)| (cell, pile)).collect();
    chosen.sort_unstable();
    // A grid of tools alone makes one craft at a time.
    let is_all_tools = chosen.iter().all(|&(_, pile)| piles[pile].lasts == Some(u64::MAX));
    placement.times = if is_all_tools { times.min(1) } else { times } as u32;

    for (cell, pile) in chosen {
        let pile = &mut piles[pile];
        let mut wanted = pile.per_cell(times.max(1)) as u32;
        placement.cells[cell] = pile.one.clone().with_count(wanted);
        while wanted > 0
            && let Some((slot, left)) = pile.slots.pop()
        {
            let count = left.min(wanted);
            placement.moves.push(Move { slot, cell, count });
            wanted -= count;
            pile.slots.extend((left > count).then(|| (slot, left - count)));
        }
    }
    placement
}
