//! A copy of a host's inventory, to find where items would go.

use crate::archive::Views;
use crate::value::{Slot, Stack};

#[derive(Clone)]
pub(crate) struct Shelf<'a> {
    views: &'a Views<'a>,
    pub slots: Vec<Stack>,
}

impl<'a> Shelf<'a> {
    pub fn new(views: &'a Views<'a>, slots: &[impl Slot]) -> Self {
        Self { views, slots: slots.iter().map(Stack::from_slot).collect() }
    }

    /// Fills stacks of its kind and then empty slots, lowest first, and tells `put` each slot and
    /// count. Gives nothing if some does not fit. An item that the book lacks goes whole to an
    /// empty slot.
    pub fn stow(&mut self, stack: &Stack, mut put: impl FnMut(usize, u32)) -> Option<()> {
        let (most, mut left) = (self.views.max_stack(stack), stack.count());
        for fills_empty in [false, true] {
            for (position, slot) in self.slots.iter_mut().enumerate() {
                let room = match fills_empty {
                    _ if left == 0 => return Some(()),
                    true if slot.is_empty() => most.unwrap_or(left),
                    false if !slot.is_empty() && slot.stacks_with(stack) => {
                        most.unwrap_or(0).saturating_sub(slot.count())
                    }
                    _ => 0,
                };
                if room > 0 {
                    put(position, room.min(left));
                    *slot = stack.clone().with_count(slot.count() + room.min(left));
                    left -= room.min(left);
                }
            }
        }
        (left == 0).then_some(())
    }
}
