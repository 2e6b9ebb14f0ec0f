//! Adding and removing items: first a dry run that changes nothing, and then a step that cannot
//! fail.

use super::{Inventory, InventoryError, Part};
use crate::value::{Alike, Stack};

/// One part of an atomic change.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Change {
    /// Fills stacks of the same kind and then empty slots, lowest first. The count may be above the
    /// stack size.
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
        self.exchange(&self.locate(std::slice::from_ref(stack))?, &[])
    }

    /// Tells whether [`apply`](Self::apply) would succeed now.
    pub fn can_apply(&self, changes: &[Change]) -> Result<(), InventoryError> {
        self.split_changes(changes)
            .and_then(|(parts, additions)| self.check_room(&parts, &additions))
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
        let (mut removals, mut additions) = (Vec::new(), Vec::new());
        for change in changes {
            match change {
                Change::Add(stack) => additions.push(stack.clone()),
                Change::Remove(stack) => removals.push(stack.clone()),
            }
        }
        Ok((self.locate(&removals)?, additions))
    }

    /// Where free items that make up `stacks` are, lowest slot first.
    pub(super) fn locate(&self, stacks: &[Stack]) -> Result<Vec<Part>, InventoryError> {
        // By the first of the stacks that could share a slot.
        let (alike, mut wanted) = (Alike::new(stacks), vec![0u64; stacks.len()]);
        for stack in stacks {
            if let Some(first) = alike.first(stack) {
                wanted[first] += u64::from(stack.count());
            }
        }
        let mut parts = Vec::new();
        for (slot, (held, free)) in self.slots.iter().zip(self.free_counts()).enumerate() {
            let Some(first) = alike.first(held) else { continue };
            let count = wanted[first].min(free.into());
            wanted[first] -= count;
            parts.extend((count > 0).then_some(Part::new(slot, count as u32, false)));
        }
        if wanted.iter().all(|&rest| rest == 0) {
            Ok(parts)
        } else {
            Err(InventoryError::NotEnough)
        }
    }

    /// Consumes `parts`, which the caller has a right to, and adds `additions`.
    pub(in crate::workshop) fn exchange(
        &mut self,
        parts: &[Part],
        additions: &[Stack],
    ) -> Result<(), InventoryError> {
        let settled = self.settle_wear(parts, additions);
        let (parts, additions) =
            settled.as_ref().map_or((parts, additions), |(parts, more)| (parts, more));
        self.check_settled(parts, additions)?;
        for part in parts {
            if part.wears_in_place() {
                self.slots[part.slot] = self.worn(part);
            } else {
                self.lessen(part.slot, part.consumed());
            }
        }
        // The check has seen that the book knows every addition, and that none is left over.
        let unplaced = self.fill(additions);
        debug_assert_eq!(unplaced, Ok(Vec::new()));
        self.changed();
        Ok(())
    }

    pub(super) fn lessen(&mut self, slot: usize, count: u32) {
        let stack = std::mem::take(&mut self.slots[slot]);
        let left = stack.count() - count;
        self.slots[slot] = stack.with_count(left);
    }
}
