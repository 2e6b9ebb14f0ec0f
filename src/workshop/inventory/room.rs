//! Whether stacks fit, and where they go. Each step passes over the slots once, however many stacks
//! there are.

use smallvec::SmallVec;

use super::{Inventory, InventoryError, Part};
use crate::value::{Alike, FEW_STACKS, Stack};
use crate::workshop::catalog::item_of;

/// All additions that could share a slot. It is kept at the position of the first of them.
#[derive(Clone, Copy, Default)]
struct Incoming {
    /// How many have no place yet.
    rest: u64,
    max_stack: u32,
}

type Incomings = SmallVec<[Incoming; FEW_STACKS]>;

impl Inventory {
    fn incoming(
        &self,
        additions: &[Stack],
        alike: &Alike<'_>,
    ) -> Result<Incomings, InventoryError> {
        let mut incoming = Incomings::from_elem(Incoming::default(), additions.len());
        for stack in additions {
            if let Some(first) = alike.first(stack) {
                incoming[first].max_stack = item_of(&self.book, stack)?.max_stack_of(stack);
                incoming[first].rest += u64::from(stack.count());
            }
        }
        Ok(incoming)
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

    /// The same once the parts' [wear is settled](Self::settle_wear).
    pub(super) fn check_settled(
        &self,
        parts: &[Part],
        additions: &[Stack],
    ) -> Result<(), InventoryError> {
        let alike = Alike::new(additions);
        let mut incoming = self.incoming(additions, &alike)?;
        let (mut unseen_parts, mut empty_slots) = (parts.iter().peekable(), 0);
        for (slot, held) in self.slots.iter().enumerate() {
            let (mut left, mut wears) = (held.count(), false);
            while let Some(part) = unseen_parts.next_if(|part| part.slot == slot) {
                left -= part.consumed();
                wears |= part.wears_in_place();
            }
            if left == 0 {
                empty_slots += 1;
            } else if let Some(first) =
                alike.first(held).filter(|_| !wears && !self.is_closed(slot))
            {
                let Incoming { rest, max_stack } = &mut incoming[first];
                *rest = rest.saturating_sub(max_stack.saturating_sub(left).into());
            }
        }
        let unplaced = incoming.iter().filter(|incoming| incoming.rest > 0);
        if unplaced.map(|incoming| incoming.rest.div_ceil(incoming.max_stack.into())).sum::<u64>()
            > empty_slots
        {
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

    /// Adds as much as the slots hold, whatever it weighs, and returns the rest. Stacks of the same
    /// kind are filled first, and then empty slots, lowest first.
    pub(in crate::workshop) fn fill(
        &mut self,
        additions: &[Stack],
    ) -> Result<Vec<Stack>, InventoryError> {
        let alike = Alike::new(additions);
        let mut incoming = self.incoming(additions, &alike)?;
        // By the first of each pile: how many joined older stacks, and the new stack that is not
        // full.
        let mut placed =
            SmallVec::<[(u64, Option<usize>); FEW_STACKS]>::from_elem((0, None), additions.len());
        for slot in 0..self.slots.len() {
            let first = alike.first(&self.slots[slot]).filter(|_| !self.is_closed(slot));
            let (Some(first), held) = (first, &mut self.slots[slot]) else { continue };
            let Incoming { rest, max_stack } = &mut incoming[first];
            let count = (*rest).min(max_stack.saturating_sub(held.count()).into());
            *held = std::mem::take(held).grown_by(count as u32);
            *rest -= count;
            placed[first].0 += count;
        }
        let (mut unseen_slots, mut unplaced) = (0..self.slots.len(), Vec::new());
        for stack in additions {
            let Some(first) = alike.first(stack) else { continue };
            let ((joined, open_slot), max_stack) = (&mut placed[first], incoming[first].max_stack);
            let own_joined = (*joined).min(stack.count().into());
            *joined -= own_joined;
            let mut rest = stack.count() - own_joined as u32;
            while rest > 0
                && let Some(slot) =
                    open_slot.or_else(|| unseen_slots.find(|&slot| self.slots[slot].is_empty()))
            {
                let held = self.slots[slot].count();
                let count = rest.min(max_stack - held);
                self.slots[slot] = stack.clone().with_count(held + count);
                *open_slot = (held + count < max_stack).then_some(slot);
                rest -= count;
            }
            unplaced.extend((rest > 0).then(|| stack.clone().with_count(rest)));
        }
        Ok(unplaced)
    }
}
