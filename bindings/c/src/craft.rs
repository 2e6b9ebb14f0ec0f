//! What crafting a grid takes and gives.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use craftdex::{Craft, Grid, Match, Place, Product, Rolls, Slot, Stack};
use smallvec::SmallVec;

use crate::book::RecipeHandle;
use crate::find::StationHandle;
use crate::pointers::{List, given, new_handle, owned_text};
use crate::slots::{Lent, RawGrid, RawSlot, RawSlots, with_grid};
use crate::status::{CRAFTDEX_NO_MATCH, Fault, Outcome, number, status};

/// Take `stack.count` items from the cell `place`.
pub const CRAFTDEX_EFFECT_TAKE: u32 = 0;
/// The stack is the result, for the player. It may be more than fits one slot.
pub const CRAFTDEX_EFFECT_RESULT: u32 = 1;
/// The stack is a further output, for the player.
pub const CRAFTDEX_EFFECT_EXTRA: u32 = 2;
/// The stack is handed back for the cell `place`. It stays there if the cell is now empty, and
/// otherwise goes to the player.
pub const CRAFTDEX_EFFECT_REMAINDER: u32 = 3;
/// Add the stack to the cell `place`, which is empty or holds the same.
pub const CRAFTDEX_EFFECT_ADD_TO_CELL: u32 = 4;
/// Add the stack to the inventory's slot `place`, which is empty or holds the same.
pub const CRAFTDEX_EFFECT_ADD_TO_SLOT: u32 = 5;

/// What to craft from a grid.
#[repr(C)]
pub struct Order {
    /// A recipe that the grid matches, or 0 for its winner.
    pub recipe: RecipeHandle,
    /// The most crafts to make.
    pub times: u32,
    /// A fresh random number, to roll the recipe's chances with. The same one gives the same rolls.
    /// With 0 only what is certain is given, and whatever may be consumed is.
    pub seed: u64,
}

/// One change that the host makes. Make them all, in order, or none.
#[repr(C)]
pub struct Effect {
    /// One of CRAFTDEX_EFFECT_*.
    pub kind: u32,
    /// A cell or a slot, if the kind has one.
    pub place: u32,
    /// The items.
    pub stack: RawSlot,
    /// Their data as a JSON object, which is yours to free, if the stack `has_data`, or null.
    pub data: *mut c_char,
}

/// Effects whose data is not yet the host's. Those of a 3x3 grid fit on the stack.
type Drafts = SmallVec<[(u32, usize, Stack); 32]>;

fn data_text(stack: &Stack) -> *mut c_char {
    match stack.data() {
        data if data.is_empty() => std::ptr::null_mut(),
        data => owned_text(&data.to_string()),
    }
}

fn hand_over(drafts: &Drafts, mut out: List<'_, Effect>) -> Outcome {
    out.reserve(drafts.len())?;
    out.fill(drafts.iter().map(|(kind, place, stack)| Effect {
        kind: *kind,
        place: *place as u32,
        stack: RawSlot::of(stack),
        data: data_text(stack),
    }))
}

fn ordered<'a, S: Slot>(
    at: &'a StationHandle,
    grid: Grid<'a, S>,
    recipe: RecipeHandle,
) -> Outcome<Match<'a, S>> {
    if recipe == 0 {
        let found = at.station.find(grid);
        return found.ok_or_else(|| Fault::new(CRAFTDEX_NO_MATCH, "the grid matches no recipe"));
    }
    let recipe = at.stamp.recipe(at.station.book(), recipe)?;
    at.station.find_all(grid).find(|found| found.recipe() == recipe).ok_or_else(|| {
        Fault::new(CRAFTDEX_NO_MATCH, format_args!("the grid does not match {}", recipe.name()))
    })
}

fn takes(craft: &Craft, cells: &[impl Slot]) -> Drafts {
    let taken = craft.takes().iter().filter(|take| take.count() > 0);
    taken
        .map(|take| {
            let stack = Stack::new(cells[take.cell()].item(), take.count());
            (CRAFTDEX_EFFECT_TAKE, take.cell(), stack)
        })
        .collect()
}

/// What a result slot shows: one craft of `recipe`, or with 0 of the winner. `*data` gets its data
/// as a JSON object, or null if it has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn craftdex_result(
    station: Option<&StationHandle>,
    grid: Option<&RawGrid>,
    recipe: RecipeHandle,
    out: Option<&mut MaybeUninit<RawSlot>>,
    data: Option<&mut MaybeUninit<*mut c_char>>,
) -> i32 {
    status(|| {
        let data = new_handle(data, "data")?;
        let (at, out) = (given(station, "station")?, given(out, "out")?);
        // SAFETY: the host has filled the grid as its fields describe.
        let result = unsafe {
            with_grid(grid, |grid| Ok(ordered(at, grid, recipe)?.result().to_stack(grid.slots())))
        }?;
        out.write(RawSlot::of(&result));
        *data = data_text(&result);
        Ok(())
    })
}

/// Lists the effects of as many crafts as the grid's stacks allow: TAKE, RESULT, EXTRA and
/// REMAINDER. Returns the number of crafts, or a status.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn craftdex_assemble(
    station: Option<&StationHandle>,
    grid: Option<&RawGrid>,
    order: Option<&Order>,
    out: *mut Effect,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> i64 {
    number(|| {
        let (at, order) = (given(station, "station")?, given(order, "order")?);
        // SAFETY: the host passes room for `capacity` effects.
        let out = unsafe { List::new(out, capacity, count) }?;
        // SAFETY: the host has filled the grid as its fields describe.
        let (times, drafts) = unsafe { with_grid(grid, |grid| assemble(at, grid, order)) }?;
        hand_over(&drafts, out).map(|()| times.into())
    })
}

fn assemble<S: Slot>(
    at: &StationHandle,
    grid: Grid<'_, S>,
    order: &Order,
) -> Outcome<(u32, Drafts)> {
    let found = ordered(at, grid, order.recipe)?;
    let craft = match order.seed {
        0 => found.assemble_up_to(order.times),
        seed => found.assemble_rolled(order.times, &mut Rolls::with_seed(seed)),
    };
    let mut drafts = takes(&craft, grid.slots());
    let mut give = |kind, place, product: &Product| {
        if product.count() > 0 {
            drafts.push((kind, place, product.to_stack(grid.slots())));
        }
    };
    give(CRAFTDEX_EFFECT_RESULT, 0, craft.result());
    craft.extras().iter().for_each(|extra| give(CRAFTDEX_EFFECT_EXTRA, 0, extra));
    craft.remainders().for_each(|(cell, left)| give(CRAFTDEX_EFFECT_REMAINDER, cell, left));
    Ok((craft.times(), drafts))
}

/// A shift-click on the result: as many crafts as the grid's stacks allow and the inventory has
/// room for. Lists TAKE, ADD_TO_CELL and ADD_TO_SLOT. Returns the number of crafts, or a status.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn craftdex_craft_into(
    station: Option<&StationHandle>,
    grid: Option<&RawGrid>,
    inventory: Option<&RawSlots>,
    order: Option<&Order>,
    out: *mut Effect,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> i64 {
    number(|| {
        let (at, order) = (given(station, "station")?, given(order, "order")?);
        // SAFETY: the host passes room for `capacity` effects, and slots as their fields describe.
        let (out, bag) =
            unsafe { (List::new(out, capacity, count)?, Lent::new(inventory, "inventory")?) };
        // SAFETY: the host has filled the grid as its fields describe.
        let (times, drafts) = unsafe { with_grid(grid, |grid| stow(at, grid, &bag, order)) }?;
        bag.sufficed()?;
        hand_over(&drafts, out).map(|()| times.into())
    })
}

fn stow<S: Slot>(
    at: &StationHandle,
    grid: Grid<'_, S>,
    bag: &Lent<'_>,
    order: &Order,
) -> Outcome<(u32, Drafts)> {
    let mut rolls = (order.seed != 0).then(|| Rolls::with_seed(order.seed));
    let found = ordered(at, grid, order.recipe)?;
    let stowed = found.craft_into(&bag.to_slice(), order.times, rolls.as_mut());
    let mut drafts = takes(&stowed.craft, grid.slots());
    for deposit in &stowed.deposits {
        let (kind, place) = match deposit.to {
            Place::Cell(cell) => (CRAFTDEX_EFFECT_ADD_TO_CELL, cell),
            Place::Slot(slot) => (CRAFTDEX_EFFECT_ADD_TO_SLOT, slot),
        };
        drafts.push((kind, place, deposit.product.to_stack(grid.slots())));
    }
    Ok((stowed.craft.times(), drafts))
}
