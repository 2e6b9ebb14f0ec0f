//! Following one inventory, slot by slot.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use craftdex::{Recipe, Stack, Tracker, Verdict};

use crate::book::Stamp;
use crate::can_make::{Menu, Offer};
use crate::pointers::{List, given, new_handle};
use crate::slots::{Lent, RawSlot, RawSlots};
use crate::status::{number, status};

/// Follows one inventory, and tells which recipes each change makes craftable or takes away.
pub struct TrackerHandle {
    tracker: Tracker,
    stamp: Stamp,
    /// Those of the last change. They are kept, so that a short buffer loses none.
    changes: Vec<Offer>,
}

fn keep<'a>(
    kept: &mut Vec<Offer>,
    stamp: Stamp,
    changes: impl Iterator<Item = (Recipe<'a>, Verdict)>,
) -> i64 {
    kept.clear();
    kept.extend(changes.map(|(recipe, verdict)| Offer::new(stamp, recipe, verdict)));
    kept.len() as i64
}

/// A tracker of a menu's recipes, for an empty inventory.
#[unsafe(no_mangle)]
pub extern "C" fn craftdex_tracker_new(
    menu: Option<&Menu>,
    out: Option<&mut MaybeUninit<*mut TrackerHandle>>,
) -> i32 {
    status(|| {
        let (out, menu) = (new_handle(out, "out")?, given(menu, "menu")?);
        let tracker = Tracker::new(menu.recipes.clone());
        let handle = TrackerHandle { tracker, stamp: menu.stamp, changes: Vec::new() };
        *out = Box::into_raw(Box::new(handle));
        Ok(())
    })
}

/// Frees a tracker.
#[unsafe(no_mangle)]
pub extern "C" fn craftdex_tracker_free(tracker: Option<Box<TrackerHandle>>) {
    drop(tracker);
}

/// Takes note of what the slot at `position` now holds. If that `has_data`, `data` is its JSON
/// object, and otherwise it is optional. Returns how many verdicts changed, or a status.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn craftdex_tracker_set_slot(
    tracker: Option<&mut TrackerHandle>,
    position: u32,
    slot: Option<&RawSlot>,
    data: *const c_char,
) -> i64 {
    number(|| {
        let it = given(tracker, "tracker")?;
        let texts = if data.is_null() { std::ptr::null() } else { &raw const data };
        let one = RawSlots { slots: given(slot, "slot")?, data: texts, len: 1 };
        // SAFETY: there is one slot, and one text or none.
        let lent = unsafe { Lent::new(Some(&one), "slot") }?;
        // The whole slot is read first, as the tracker could not take a change back.
        let stack = Stack::from_slot(&lent.slots().next());
        lent.sufficed()?;
        Ok(keep(&mut it.changes, it.stamp, it.tracker.set_slot(position as usize, stack)?))
    })
}

/// Follows another menu of the same book, as when the player unlocks a recipe. Returns how many
/// verdicts changed, or a status.
#[unsafe(no_mangle)]
pub extern "C" fn craftdex_tracker_set_menu(
    tracker: Option<&mut TrackerHandle>,
    menu: Option<&Menu>,
) -> i64 {
    number(|| {
        let (it, menu) = (given(tracker, "tracker")?, given(menu, "menu")?);
        Ok(keep(&mut it.changes, it.stamp, it.tracker.set_filter(menu.recipes.clone())?))
    })
}

/// Lists the verdicts that the last new slot or menu changed, in no set order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn craftdex_tracker_changes(
    tracker: Option<&TrackerHandle>,
    out: *mut Offer,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> i32 {
    status(|| {
        let it = given(tracker, "tracker")?;
        // SAFETY: the host passes room for `capacity` offers.
        unsafe { List::new(out, capacity, count) }?.fill(it.changes.iter().copied())
    })
}

/// Lists what can be made now, as craftdex_can_make does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn craftdex_tracker_list(
    tracker: Option<&TrackerHandle>,
    out: *mut Offer,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> i32 {
    status(|| {
        let it = given(tracker, "tracker")?;
        // SAFETY: the host passes room for `capacity` offers.
        unsafe { List::new(out, capacity, count) }?.fill(Offer::all_of(it.stamp, it.tracker.list()))
    })
}
