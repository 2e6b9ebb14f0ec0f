//! A copy of a host's inventory, to find where items would go.

use crate::store::Views;
use crate::value::{Additions, Slot, Stack};

#[derive(Clone)]
pub(crate) struct SlotsCopy<'a> {
    views: &'a Views<'a>,
    pub slots: Vec<Stack>,
}

impl<'a> SlotsCopy<'a> {
    pub fn new(views: &'a Views<'a>, slots: &[impl Slot]) -> Self {
        Self { views, slots: slots.iter().map(Stack::from_slot).collect() }
    }

    /// Tells `put` each slot and count. Gives nothing if some does not fit. An item that the book
    /// lacks goes whole to an empty slot.
    pub fn stow(&mut self, stack: &Stack, put: impl FnMut(usize, u32)) -> Option<()> {
        let most = self.views.max_stack(stack);
        let mut added = Additions::new(std::slice::from_ref(stack), |_| {
            Ok::<_, ()>(most.unwrap_or(stack.count()))
        })
        .ok()?;
        added.put_into(&mut self.slots, |_| most.is_some(), put).is_empty().then_some(())
    }
}
