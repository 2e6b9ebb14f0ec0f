//! What a bag screen does to single slots.

use super::catalog::{is_equivalent, item_of, translate};
use super::{Inventory, InventoryError};
use crate::value::Stack;

impl Inventory {
    fn slot(&self, slot: usize) -> Result<&Stack, InventoryError> {
        self.slots.get(slot).ok_or(InventoryError::NoSuchSlot(slot))
    }

    /// `count` of a slot's free items, which is at least one.
    fn peek(&self, slot: usize, count: u32) -> Result<Stack, InventoryError> {
        let stack = self.slot(slot)?;
        let free = if self.equipped[slot] { 0 } else { stack.count() - self.reserved(slot) };
        if (1..=free).contains(&count) {
            Ok(stack.clone().with_count(count))
        } else {
            Err(InventoryError::NotEnough)
        }
    }

    /// What a slot would hold with `stack` added.
    fn joined(&self, slot: usize, stack: &Stack) -> Result<Stack, InventoryError> {
        let (held, max_stack) = (self.slot(slot)?, item_of(&self.book, stack)?.max_stack_of(stack));
        let fits = !self.is_closed(slot)
            && (held.is_empty() || held.stacks_with(stack))
            && stack.count() <= max_stack.saturating_sub(held.count());
        if fits {
            Ok(stack.clone().with_count(held.count() + stack.count()))
        } else {
            Err(InventoryError::NoRoom)
        }
    }

    /// Takes free items out of one slot.
    pub fn take(&mut self, slot: usize, count: u32) -> Result<Stack, InventoryError> {
        let taken = self.peek(slot, count)?;
        self.lessen(slot, count);
        self.changed();
        Ok(taken)
    }

    /// Adds all of a stack to one slot, which is empty or holds the same kind.
    pub fn put(&mut self, slot: usize, stack: &Stack) -> Result<(), InventoryError> {
        let joined = self.joined(slot, stack)?;
        self.check_weight(0, self.weigh(stack, stack.count()))?;
        self.slots[slot] = joined;
        self.changed();
        Ok(())
    }

    /// Moves free items to a slot that is empty or holds the same kind.
    pub fn move_items(&mut self, from: usize, to: usize, count: u32) -> Result<(), InventoryError> {
        let moved = self.peek(from, count)?;
        if from != to {
            self.slots[to] = self.joined(to, &moved)?;
            self.lessen(from, count);
        }
        self.changed();
        Ok(())
    }

    /// Moves free items to the first empty slot, and returns that slot.
    pub fn split(&mut self, from: usize, count: u32) -> Result<usize, InventoryError> {
        self.peek(from, count)?;
        let to = self.slots.iter().position(Stack::is_empty).ok_or(InventoryError::NoRoom)?;
        self.move_items(from, to, count).map(|()| to)
    }

    /// Exchanges two slots whole. Reserved items stay reserved, and equipped ones equipped.
    pub fn swap(&mut self, a: usize, b: usize) -> Result<(), InventoryError> {
        self.slot(a).and(self.slot(b))?;
        self.slots.swap(a, b);
        self.equipped.swap(a, b);
        for hold in &mut self.holds {
            let moved = hold.parts.iter_mut().filter(|part| part.slot == a || part.slot == b);
            moved.for_each(|part| part.slot = a + b - part.slot);
            hold.parts.sort_by_key(|part| part.slot);
        }
        self.changed();
        Ok(())
    }

    /// Moves free items from one slot into another inventory, whose catalog has the same id and
    /// version.
    pub fn transfer(
        &mut self,
        from: usize,
        count: u32,
        to: &mut Inventory,
    ) -> Result<(), InventoryError> {
        let moved = translate(&self.peek(from, count)?, &self.book, &to.book);
        to.add(
            &moved
                .filter(|_| is_equivalent(&self.book, &to.book))
                .ok_or(InventoryError::OtherCatalog)?,
        )?;
        self.lessen(from, count);
        self.changed();
        Ok(())
    }

    /// Equips a slot's whole stack, none of which may be reserved, or puts it back to use.
    pub fn set_equipped(&mut self, slot: usize, equipped: bool) -> Result<(), InventoryError> {
        if self.slot(slot)?.is_empty() || (equipped && self.reserved(slot) > 0) {
            return Err(InventoryError::NotEnough);
        }
        self.equipped[slot] = equipped;
        self.changed();
        Ok(())
    }
}
