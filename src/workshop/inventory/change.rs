//! Adding and removing items: first a dry run that changes nothing, and then a step that cannot fail.

use super::{Inventory, InventoryError, Part};
use crate::model::stack::Stack;
use crate::workshop::catalog::item_of;

/// One part of an atomic change.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change {
    /// Fills stacks of the same kind and then empty slots, lowest first. The count may be above the stack size.
    Add(Stack),
    /// Takes free items with the same aux, damage and data, lowest slot first.
    Remove(Stack),
}

impl Inventory {
    /// Adds all of a stack, as [`Change::Add`] does, or none of it.
    pub fn add(&mut self, stack: &Stack) -> Result<(), InventoryError> {
        self.exchange(&[], std::slice::from_ref(stack))
    }

    /// Removes all of a stack, as [`Change::Remove`] does, or none of it.
    pub fn remove(&mut self, stack: &Stack) -> Result<(), InventoryError> {
        self.exchange(&self.locate([stack])?, &[])
    }

    /// Tells whether [`apply`](Self::apply) would succeed now.
    pub fn can_apply(&self, changes: &[Change]) -> Result<(), InventoryError> {
        self.split_changes(changes).and_then(|(parts, additions)| self.check_room(&parts, &additions))
    }

    /// Makes all of the changes or none, if the inventory is still at `revision`. Removals come
    /// first, so they free room for the additions, and what is added never pays for them.
    pub fn apply(&mut self, revision: u64, changes: &[Change]) -> Result<(), InventoryError> {
        self.check_revision(revision)?;
        self.split_changes(changes).and_then(|(parts, additions)| self.exchange(&parts, &additions))
    }

    pub(super) fn check_revision(&self, revision: u64) -> Result<(), InventoryError> {
        if revision == self.revision() { Ok(()) } else { Err(InventoryError::Changed) }
    }

    fn split_changes(&self, changes: &[Change]) -> Result<(Vec<Part>, Vec<Stack>), InventoryError> {
        let removals =
            changes.iter().filter_map(|change| if let Change::Remove(stack) = change { Some(stack) } else { None });
        let additions = changes
            .iter()
            .filter_map(|change| if let Change::Add(stack) = change { Some(stack.clone()) } else { None });
        Ok((self.locate(removals)?, additions.collect()))
    }

    /// Where free items that make up `stacks` are, sorted by slot.
    pub(super) fn locate<'a>(&self, stacks: impl IntoIterator<Item = &'a Stack>) -> Result<Vec<Part>, InventoryError> {
        let (mut free, mut parts) = (self.free_counts(), Vec::new());
        for stack in stacks {
            let mut wanted = stack.count();
            for slot in (0..self.slots.len()).filter(|&slot| self.slots[slot].stacks_with(stack)) {
                let count = wanted.min(free[slot]);
                (wanted, free[slot]) = (wanted - count, free[slot] - count);
                parts.extend((count > 0).then_some(Part { slot, count, kept: false }));
            }
            if wanted > 0 {
                return Err(InventoryError::NotEnough);
            }
        }
        parts.sort_by_key(|part| part.slot);
        Ok(parts)
    }

    /// Whether `additions` fit once `parts`, which are sorted by slot, are consumed. It does not allocate.
    pub(in crate::workshop) fn check_room(&self, parts: &[Part], additions: &[Stack]) -> Result<(), InventoryError> {
        let left = |slot: usize| {
            let own =
                parts[parts.partition_point(|part| part.slot < slot)..].iter().take_while(|part| part.slot == slot);
            self.slots[slot].count() - own.map(Part::consumed).sum::<u32>()
        };
        let mut slots_needed = 0u64;
        for (position, stack) in additions.iter().enumerate().filter(|(_, stack)| !stack.is_empty()) {
            let max_stack = u64::from(item_of(&self.book, stack)?.max_stack());
            if additions[..position].iter().any(|earlier| earlier.stacks_with(stack)) {
                continue;
            }
            let total: u64 = additions[position..]
                .iter()
                .filter(|other| other.stacks_with(stack))
                .map(|other| u64::from(other.count()))
                .sum();
            let alike =
                (0..self.slots.len()).filter(|&slot| !self.equipped[slot] && self.slots[slot].stacks_with(stack));
            let room: u64 = alike.map(left).filter(|&left| left > 0).map(|left| max_stack - u64::from(left)).sum();
            slots_needed += total.saturating_sub(room).div_ceil(max_stack);
        }
        if (0..self.slots.len())
            .filter(|&slot| left(slot) == 0)
            .take(slots_needed.try_into().unwrap_or(usize::MAX))
            .count() as u64
            != slots_needed
        {
            return Err(InventoryError::NoRoom);
        }
        let removed = parts.iter().map(|part| self.weigh(&self.slots[part.slot], part.consumed())).sum();
        self.check_weight(removed, additions.iter().map(|stack| self.weigh(stack, stack.count())).sum())
    }

    pub(super) fn check_weight(&self, removed: u128, added: u128) -> Result<(), InventoryError> {
        let over = |limit: u64| added > removed && u128::from(self.weight()) + (added - removed) > limit.into();
        if self.weight_limit.is_some_and(over) { Err(InventoryError::TooHeavy) } else { Ok(()) }
    }

    /// Consumes `parts`, which the caller has a right to, and adds `additions`.
    pub(in crate::workshop) fn exchange(&mut self, parts: &[Part], additions: &[Stack]) -> Result<(), InventoryError> {
        self.check_room(parts, additions)?;
        for part in parts {
            self.lessen(part.slot, part.consumed());
        }
        for stack in additions {
            let (max_stack, mut rest) =
                (self.book.item_by_id(stack.item()).map_or(0, |item| item.max_stack()), stack.count());
            for into_empty in [false, true] {
                let open =
                    self.slots.iter_mut().zip(&self.equipped).filter(|(_, equipped)| !**equipped).map(|(held, _)| held);
                for held in open.filter(|held| if into_empty { held.is_empty() } else { held.stacks_with(stack) }) {
                    if rest == 0 {
                        break;
                    }
                    let count = rest.min(max_stack - held.count());
                    *held = stack.clone().with_count(held.count() + count);
                    rest -= count;
                }
            }
        }
        self.changed();
        Ok(())
    }

    pub(super) fn lessen(&mut self, slot: usize, count: u32) {
        let stack = std::mem::take(&mut self.slots[slot]);
        let left = stack.count() - count;
        self.slots[slot] = stack.with_count(left);
    }
}
