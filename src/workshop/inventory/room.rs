//! Whether stacks fit into an inventory.

use super::catalog::item_of;
use super::{Inventory, InventoryError, Part};
use crate::value::{Additions, Stack};

impl Inventory {
    #[inline]
    fn incoming<'a>(&self, stacks: &'a [Stack]) -> Result<Additions<'a>, InventoryError> {
        Additions::new(stacks, |stack| Ok(item_of(&self.book, stack)?.max_stack_of(stack)))
    }

    /// Whether `additions` fit once `parts`, which are sorted by slot, are consumed. It allocates
    /// only for wear, and for more additions than a recipe can state.
    pub(in crate::workshop) fn check_room(
        &self,
        parts: &[Part],
        additions: &[Stack],
    ) -> Result<(), InventoryError> {
        match self.settle_wear(parts, additions) {
            Some((parts, additions)) => self.check_settled(&parts, &additions),
            None => self.check_settled(parts, additions),
        }
    }

    /// Whether `additions` fit, for parts whose [wear is settled](Self::settle_wear).
    pub(super) fn check_settled(
        &self,
        parts: &[Part],
        additions: &[Stack],
    ) -> Result<(), InventoryError> {
        let mut incoming = self.incoming(additions)?;
        let (mut unseen_parts, mut empty_slots) = (parts.iter().peekable(), 0);
        for (slot, held) in self.slots.iter().enumerate() {
            let (mut left, mut wears) = (held.count(), false);
            while let Some(part) = unseen_parts.next_if(|part| part.slot == slot) {
                left -= part.consumed();
                wears |= part.wears_in_place();
            }
            if left == 0 {
                empty_slots += 1;
            } else {
                incoming.join(held, left, || !wears && !self.is_closed(slot));
            }
        }
        if incoming.slots_needed() > empty_slots {
            return Err(InventoryError::NoRoom);
        }
        let removed =
            parts.iter().map(|part| self.weigh(&self.slots[part.slot], part.consumed())).sum();
        self.check_weight(
            removed,
            additions.iter().map(|stack| self.weigh(stack, stack.count())).sum(),
        )
    }

    pub(super) fn check_weight(&self, removed: u128, added: u128) -> Result<(), InventoryError> {
        let is_over = |limit: u64| {
            added > removed && u128::from(self.weight()) + (added - removed) > limit.into()
        };
        if self.weight_limit.is_some_and(is_over) { Err(InventoryError::TooHeavy) } else { Ok(()) }
    }

    /// Adds as much as the slots hold, whatever it weighs, and returns the rest.
    pub(in crate::workshop) fn fill(
        &mut self,
        additions: &[Stack],
    ) -> Result<Vec<Stack>, InventoryError> {
        let mut incoming = self.incoming(additions)?;
        let mut slots = std::mem::take(&mut self.slots);
        let unplaced = incoming.put_into(&mut slots, |slot| !self.is_closed(slot), |_, _| {});
        self.slots = slots;
        Ok(unplaced)
    }
}
