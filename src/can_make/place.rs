//! Fills a recipe's cells from an inventory, as a recipe book's "place recipe" does.

use ahash::AHashMap;

use super::flow::Flow;
use super::holdings::{Holdings, accepted_by};
use super::largest;
use crate::archive::Views;
use crate::model::slot::Slot;
use crate::model::stack::Stack;
use crate::model::tables::NONE;
use crate::model::window::CellSet;

/// The fewest cells that one craft must leave unfilled. Earlier cells are filled first.
/// `cells` holds an ingredient, or `NONE`, for each cell of the window.
pub(crate) fn missing(
    views: &Views<'_>,
    holdings: &Holdings,
    flow: &mut Flow,
    recipe: u32,
    cells: impl Iterator<Item = u32>,
) -> CellSet {
    flow.reset(holdings.stacks.iter().map(|held| held.count.into()));
    let unfilled = cells.enumerate().filter(|&(cell, ingredient)| {
        let accepts = accepted_by(views, recipe, ingredient);
        let suitable = (0..holdings.stacks.len()).filter(|&at| holdings.feeds(views, &holdings.stacks[at], accepts));
        ingredient != NONE && flow.send(cell, 1, suitable) == 0
    });
    CellSet::of(unfilled.map(|(cell, _)| cell))
}

/// A grid filled from an inventory, and what to take from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placement {
    times: u32,
    cells: Vec<Stack>,
    moves: Vec<Move>,
    missing: CellSet,
}

/// Items that go from a slot of the inventory to a cell of the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// How many crafts the grid is filled for. With 0, some cells are [`missing`](Self::missing)
    /// and the others hold one item each.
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
    total: u64,
    /// Each slot and its count, the lowest last.
    slots: Vec<(usize, u32)>,
}

fn piles<S: Slot>(views: &Views<'_>, holdings: &Holdings, slots: &[S], cells: &[u32]) -> Vec<Pile> {
    let (mut piles, mut positions) = (Vec::new(), AHashMap::new());
    for (at, (slot, held)) in slots.iter().zip(&holdings.stacks).enumerate() {
        let Some(item) = views.item(slot.item()).filter(|_| held.count > 0) else { continue };
        if cells.iter().any(|&ingredient| views.model.accepts(ingredient, slot)) {
            let position = *positions.entry(Stack::from_slot(slot).with_count(1)).or_insert_with_key(|one| {
                piles.push(Pile { one: one.clone(), max_stack: item.max_stack.into(), total: 0, slots: Vec::new() });
                piles.len() - 1
            });
            piles[position].total += u64::from(held.count);
            piles[position].slots.push((at, held.count));
        }
    }
    piles.iter_mut().for_each(|pile| pile.slots.reverse());
    piles.sort_by_key(|pile| !pile.one.is_plain());
    piles
}

pub(crate) fn place<S: Slot>(views: &Views<'_>, recipe: u32, cells: &[u32], slots: &[S], at_most: u32) -> Placement {
    let (mut holdings, mut flow) = (Holdings::default(), Flow::default());
    for slot in slots {
        holdings.push(views, slot, slot.count());
    }
    let missing = missing(views, &holdings, &mut flow, recipe, cells.iter().copied());
    let mut piles = piles(views, &holdings, slots, cells);
    let mut fill = |times: u64| {
        flow.reset(
            cells
                .iter()
                .enumerate()
                .map(|(cell, &ingredient)| u64::from(ingredient != NONE && !missing.contains(cell))),
        );
        for (position, pile) in piles.iter().enumerate().filter(|(_, pile)| pile.max_stack >= times) {
            flow.send(
                position,
                pile.total / times,
                (0..cells.len()).filter(|&cell| views.model.accepts(cells[cell], &pile.one)),
            );
        }
        flow.is_full()
    };
    let times = if missing.is_empty() { largest(at_most.max(1).into(), &mut fill) as u32 } else { 0 };
    let each = times.max(1);
    fill(each.into());

    let mut placement = Placement { times, cells: vec![Stack::EMPTY; cells.len()], moves: Vec::new(), missing };
    let mut chosen: Vec<_> = flow.sent().map(|(pile, cell, _)| (cell, pile)).collect();
    chosen.sort_unstable();
    for (cell, pile) in chosen {
        let (pile, mut wanted) = (&mut piles[pile], each);
        placement.cells[cell] = pile.one.clone().with_count(each);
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
