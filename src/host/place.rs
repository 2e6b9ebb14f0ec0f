//! Fills a recipe's cells from an inventory, as a recipe book's "place recipe" does.

use super::transfer::{Place, Transfer};
use crate::book::{QueryError, Recipe};
use crate::can_make::flow::Flow;
use crate::can_make::holdings::Holdings;
use crate::can_make::missing::missing;
use crate::can_make::solver::largest;
use crate::can_make::supply::Supply;
use crate::store::Views;
use crate::value::{CellSet, IngredientNo, Portions, RecipeNo, Slot, Stack, Window};

/// A grid filled from an inventory, and what to take from it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    times: u32,
    cells: Vec<Stack>,
    moves: Vec<Transfer>,
    missing: CellSet,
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
    pub fn moves(&self) -> &[Transfer] {
        &self.moves
    }

    /// The cells that cannot be filled: as few as possible, with earlier cells filled first.
    pub fn missing(&self) -> CellSet {
        self.missing
    }
}

/// All the items that could share a slot.
struct PlaceablePile {
    one: Stack,
    max_stack: u64,
    /// How many crafts one item lasts, if it is a tool.
    lasts: Option<u64>,
    total: u64,
    slots: Portions<usize>,
}

impl PlaceablePile {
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
fn piles<S: Slot>(supply: Supply<'_>, slots: &[S], cells: &[IngredientNo]) -> Vec<PlaceablePile> {
    let model = &supply.views.model;
    let accepted = slots.iter().enumerate().filter(|&(position, slot)| {
        supply.holdings.stacks[position].count > 0
            && cells.iter().any(|&cell| model.accepts(cell, slot))
    });
    let portions = accepted.map(|(position, slot)| {
        (Stack::from_slot(slot).with_count(1), position, slot.count().into())
    });
    let pile = |(one, slots): (Stack, Portions<usize>)| {
        let max_stack = supply.views.max_stack(&one)?.into();
        let lasts = supply.lasts(&supply.holdings.stacks[slots.0[0].0]);
        Some(PlaceablePile { one, max_stack, lasts, total: slots.total(), slots })
    };
    let mut piles = Vec::from_iter(Portions::by_pile(portions).into_iter().filter_map(pile));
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
        let wanted = pile.per_cell(times.max(1));
        placement.cells[cell] = pile.one.clone().with_count(wanted as u32);
        let taken = pile.slots.take(wanted);
        placement.moves.extend(taken.map(|(slot, count)| Transfer {
            from: Place::Slot(slot),
            to: Place::Cell(cell),
            count: count as u32,
        }));
    }
    placement
}

impl Recipe<'_> {
    /// Fills the recipe's [cells](Self::cells_in) from `slots`, for as many crafts as it can up
    /// to `times`. A cell holds one stackable kind, within its stack size. Plain stacks are
    /// used before those with data or damage. A tool's cell gets one item, and with `times` 0
    /// nothing is placed.
    ///
    /// ```
    /// # let book = craftdex::Book::open("tests/fixtures/sampler-1.cdx")?;
    /// let slots = [book.stack("stick", 9)?, book.stack("oak", 5)?];
    /// let placed = book.recipe("hoe")?.place(craftdex::Window::INVENTORY, &slots, u32::MAX)?;
    /// assert_eq!(placed.times(), 2);
    /// assert_eq!(placed.moves()[0].from, craftdex::Place::Slot(1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn place(
        self,
        window: Window,
        slots: &[impl Slot],
        times: u32,
    ) -> Result<Placement, QueryError> {
        let cells: Vec<_> =
            self.views().model.lay_out(self.row(), window).ok_or(QueryError::DoesNotFit)?.collect();
        Ok(place(self.views(), self.number(), &cells, slots, times))
    }
}
