//! A click on a recipe in the recipe book.

use std::mem::MaybeUninit;

use craftdex::Place;

use crate::book::{BookHandle, RecipeHandle};
use crate::pointers::{List, given, room};
use crate::slots::{Lent, RawGrid, RawSlots, with_grid};
use crate::status::number;

/// The place is a slot of the inventory.
pub const CRAFTDEX_PLACE_SLOT: u32 = 0;
/// The place is a cell of the grid.
pub const CRAFTDEX_PLACE_CELL: u32 = 1;

/// Items that go to a place which is empty or holds the same, within its stack size.
#[repr(C)]
pub struct Transfer {
    /// CRAFTDEX_PLACE_SLOT or CRAFTDEX_PLACE_CELL.
    pub from_kind: u32,
    /// The slot or the cell that they leave.
    pub from: u32,
    /// CRAFTDEX_PLACE_SLOT or CRAFTDEX_PLACE_CELL.
    pub to_kind: u32,
    /// The slot or the cell that they go to.
    pub to: u32,
    /// How many.
    pub count: u32,
}

fn split(place: Place) -> (u32, u32) {
    match place {
        Place::Slot(slot) => (CRAFTDEX_PLACE_SLOT, slot as u32),
        Place::Cell(cell) => (CRAFTDEX_PLACE_CELL, cell as u32),
    }
}

/// Lists the transfers, in order, that lay a recipe out in the grid for up to `more` further
/// crafts. A grid that holds something else is cleared into the inventory first. Named and worn
/// stacks are spared. Returns the number of crafts that the grid then holds, or a status.
///
/// `missing` is optional: a byte for each cell, which gets 1 if the cell cannot be filled.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn craftdex_arrange(
    book: Option<&BookHandle>,
    recipe: RecipeHandle,
    grid: Option<&RawGrid>,
    inventory: Option<&RawSlots>,
    more: u32,
    missing: *mut u8,
    out: *mut Transfer,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> i64 {
    number(|| {
        let book = given(book, "book")?;
        let recipe = book.stamp.recipe(book.open.book(), recipe)?;
        // SAFETY: the host passes room for `capacity` transfers, and slots as they are described.
        let (out, bag) =
            unsafe { (List::new(out, capacity, count)?, Lent::new(inventory, "inventory")?) };
        // SAFETY: the host has filled the grid as its fields describe.
        let click = unsafe {
            with_grid(grid, |grid| {
                Ok((recipe.arrange(grid, &bag.to_slice(), more)?, grid.slots().len()))
            })
        };
        let (click, cells) = bag.sufficed().and(click)?;
        if !missing.is_null() {
            // SAFETY: the host passes a byte for each cell.
            for (cell, flag) in unsafe { room(missing, cells, "missing") }?.iter_mut().enumerate() {
                flag.write(click.missing.contains(cell).into());
            }
        }
        out.fill(click.transfers.iter().map(|transfer| {
            let ((from_kind, from), (to_kind, to)) = (split(transfer.from), split(transfer.to));
            Transfer { from_kind, from, to_kind, to, count: transfer.count }
        }))?;
        Ok(click.times.into())
    })
}
