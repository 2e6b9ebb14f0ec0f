//! A host's slots, whose data is asked for only when an answer depends on it.

use std::cell::Cell;
use std::ffi::c_char;

use craftdex::limits::{MAX_SIDE, MAX_SLOTS};
use craftdex::{Data, Grid, ItemId, Slot, Stack, Value, Window};
use smallvec::SmallVec;

use crate::pointers::{array, given, text};
use crate::status::{CRAFTDEX_BAD_ARGUMENT, Fault, Outcome};

/// Some items of one kind. It is empty if its `item` or its `count` is 0.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct RawSlot {
    /// The item's number in the book. One that the book lacks matches nothing.
    pub item: u32,
    /// How many there are.
    pub count: u32,
    /// How worn the item is.
    pub damage: u32,
    /// The variant of the item, such as a dye's colour in older games.
    pub aux: u16,
    /// Not 0 if the stack has data, such as a name or enchantments.
    pub has_data: u16,
}

/// A crafting window of up to 16x16 cells.
#[repr(C)]
pub struct RawGrid {
    /// `width * height` slots, row by row.
    pub cells: *const RawSlot,
    /// Optional until a call returns CRAFTDEX_NEEDS_DATA: one pointer for each cell. That of a cell
    /// which `has_data` is a JSON object, and the others are not read.
    pub data: *const *const c_char,
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
}

/// An inventory of up to 65,535 slots.
#[repr(C)]
pub struct RawSlots {
    /// `len` slots.
    pub slots: *const RawSlot,
    /// As the `data` of a grid.
    pub data: *const *const c_char,
    /// The number of slots.
    pub len: usize,
}

impl RawSlot {
    pub(crate) fn of(stack: &Stack) -> Self {
        Self {
            item: stack.item().get(),
            count: stack.count(),
            damage: stack.damage(),
            aux: stack.aux(),
            has_data: (!stack.data().is_empty()).into(),
        }
    }

    pub(crate) fn carries_data(&self) -> bool {
        self.has_data != 0 && self.item != 0 && self.count != 0
    }
}

#[inline]
pub(crate) fn window(width: u32, height: u32) -> Outcome<Window> {
    Window::new(width as usize, height as usize).ok_or_else(|| {
        let cause = format_args!("a grid is 1x1 to {MAX_SIDE}x{MAX_SIDE}, not {width}x{height}");
        Fault::new(CRAFTDEX_BAD_ARGUMENT, cause)
    })
}

/// The slots of one call, and what is known of their data.
pub(crate) struct Lent<'a> {
    slots: &'a [RawSlot],
    /// One for each slot, or none if the host gave none.
    data: Vec<Data>,
    /// Whether data that the host did not give was looked at, so that the answer may be wrong.
    missed: Cell<bool>,
}

impl<'a> Lent<'a> {
    /// # Safety
    /// The pointers of `raw` are as its fields describe.
    pub(crate) unsafe fn new(raw: Option<&RawSlots>, name: &str) -> Outcome<Self> {
        let raw = given(raw, name)?;
        if raw.len > MAX_SLOTS {
            let cause = format_args!("`{name}` has {} slots, which is over {MAX_SLOTS}", raw.len);
            return Err(Fault::new(CRAFTDEX_BAD_ARGUMENT, cause));
        }
        // SAFETY: there are `len` slots.
        let slots = unsafe { array(raw.slots, raw.len, name) }?;
        let mut data = Vec::new();
        if !raw.data.is_null() {
            // SAFETY: there is a pointer for each slot.
            let texts = unsafe { array(raw.data, raw.len, "data") }?;
            for (position, (slot, &json)) in slots.iter().zip(texts).enumerate() {
                data.push(if slot.carries_data() {
                    let place = format!("{name}.data[{position}]");
                    // SAFETY: that of a slot with data is null or text.
                    serde_json::from_str(unsafe { text(json, &place) }?).map_err(|cause| {
                        Fault::new(CRAFTDEX_BAD_ARGUMENT, format_args!("`{place}`: {cause}"))
                    })?
                } else {
                    Data::new()
                });
            }
        }
        Ok(Self { slots, data, missed: Cell::new(false) })
    }

    pub(crate) fn slots(&self) -> impl ExactSizeIterator<Item = HostSlot<'_>> {
        (0..self.slots.len()).map(|position| HostSlot { lent: self, position })
    }

    /// The same as a slice. A player's inventory fits on the stack.
    pub(crate) fn to_slice(&self) -> SmallVec<[HostSlot<'_>; 64]> {
        self.slots().collect()
    }

    /// Call it before an answer is handed over.
    pub(crate) fn sufficed(&self) -> Outcome {
        if self.missed.get() { Err(Fault::NEEDS_DATA) } else { Ok(()) }
    }
}

/// Runs `work` on a host's grid, and refuses its outcome if that needed data which is missing.
///
/// # Safety
/// The pointers of `raw` are as its fields describe.
pub(crate) unsafe fn with_grid<R>(
    raw: Option<&RawGrid>,
    work: impl FnOnce(Grid<'_, HostSlot<'_>>) -> Outcome<R>,
) -> Outcome<R> {
    let raw = given(raw, "grid")?;
    let window = window(raw.width, raw.height)?;
    let cells = RawSlots { slots: raw.cells, data: raw.data, len: window.cells() };
    // SAFETY: a grid has as many cells as its window.
    let lent = unsafe { Lent::new(Some(&cells), "grid.cells") }?;
    let cells = lent.to_slice();
    let grid = Grid::new(window.width(), &cells);
    let outcome = work(grid.map_err(|cause| Fault::new(CRAFTDEX_BAD_ARGUMENT, cause))?);
    lent.sufficed().and(outcome)
}

pub(crate) struct HostSlot<'a> {
    lent: &'a Lent<'a>,
    position: usize,
}

impl HostSlot<'_> {
    #[inline]
    fn raw(&self) -> &RawSlot {
        &self.lent.slots[self.position]
    }

    fn data(&self) -> Option<&Data> {
        let data = self.lent.data.get(self.position);
        if data.is_none() && self.raw().carries_data() {
            self.lent.missed.set(true);
        }
        data
    }
}

impl Slot for HostSlot<'_> {
    #[inline]
    fn item(&self) -> ItemId {
        if self.raw().count == 0 { ItemId::EMPTY } else { ItemId::new(self.raw().item) }
    }

    #[inline]
    fn aux(&self) -> u16 {
        self.raw().aux
    }

    #[inline]
    fn count(&self) -> u32 {
        if self.raw().item == 0 { 0 } else { self.raw().count }
    }

    #[inline]
    fn damage(&self) -> u32 {
        self.raw().damage
    }

    fn data_value(&self, key: &str) -> Option<Value> {
        self.data()?.get(key).cloned()
    }

    fn data_keys(&self) -> Vec<String> {
        self.data().into_iter().flatten().map(|(key, _)| key.to_owned()).collect()
    }
}
