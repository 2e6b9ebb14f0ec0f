//! The save of an inventory.

use serde::{Deserialize, Serialize};

use super::stack::SavedStack;
use super::{Edition, SaveError, require};
use crate::book::Book;
use crate::workshop::inventory::{Hold, Inventory, Part};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Format {
    #[serde(rename = "craftdex-inventory-1")]
    First,
}

/// An inventory's contents, revision and reservations. Write and read it with serde, in a
/// self-describing format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct InventorySave {
    format: Format,
    pub(super) catalog: Edition,
    pub(super) revision: u64,
    weight_limit: Option<u64>,
    slots: Vec<Option<SavedStack>>,
    equipped: Vec<usize>,
    next_reservation: u64,
    pub(super) reservations: Vec<SavedHold>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedHold {
    pub id: u64,
    parts: Vec<Part>,
}

impl Inventory {
    /// Its save. Keep it in one record with the saves of its crafters, as
    /// [`WorkshopSave`](crate::workshop::WorkshopSave) does.
    pub fn capture(&self) -> InventorySave {
        InventorySave {
            format: Format::First,
            catalog: Edition::of_catalog(&self.book),
            revision: self.revision(),
            weight_limit: self.weight_limit,
            slots: self.slots.iter().map(|stack| SavedStack::of_slot(&self.book, stack)).collect(),
            equipped: (0..self.slots.len()).filter(|&slot| self.equipped[slot]).collect(),
            next_reservation: self.next_reservation,
            reservations: self
                .holds
                .iter()
                .filter(|hold| hold.is_live())
                .map(|hold| SavedHold { id: hold.id, parts: hold.parts.clone() })
                .collect(),
        }
    }

    /// A new inventory from a save. The book's catalog must have the same id and version, and allow
    /// every stack. Its reservations start [`unclaimed`](Self::unclaimed).
    pub fn restore(book: &Book, save: &InventorySave) -> Result<Self, SaveError> {
        save.catalog.check("catalog", &Edition::of_catalog(book))?;
        let mut bag = Self::new(book, save.slots.len()).map_err(|cause| SaveError::Inconsistent(cause.to_string()))?;
        for (slot, saved) in save.slots.iter().enumerate() {
            let stack = SavedStack::restore_slot(saved, book)?;
            if let Some(item) = book.item_by_id(stack.item()) {
                let fault = || {
                    format!(
                        "slot {slot} holds {} of {:?}, which stacks to {}",
                        stack.count(),
                        item.name(),
                        item.max_stack()
                    )
                };
                require(stack.count() <= item.max_stack(), fault)?;
            }
            bag.slots[slot] = stack;
        }
        for &slot in &save.equipped {
            require(bag.slots.get(slot).is_some_and(|stack| !stack.is_empty()), || {
                format!("slot {slot} is equipped but holds nothing")
            })?;
            bag.equipped[slot] = true;
        }
        let (mut free, mut last_id) = (bag.free_counts(), 0);
        for SavedHold { id, parts } in &save.reservations {
            require(last_id < *id && *id < save.next_reservation, || format!("reservation {id} is out of order"))?;
            for part in parts {
                let fault = || format!("reservation {id} holds items that slot {} does not have free", part.slot);
                require(free.get(part.slot).is_some_and(|&free| (1..=free).contains(&part.count)), fault)?;
                free[part.slot] -= part.count;
            }
            let mut parts = parts.clone();
            parts.sort_by_key(|part| part.slot);
            bag.holds.push(Hold { id: *id, parts, token: None });
            last_id = *id;
        }
        require(save.next_reservation > 0, || "reservations are numbered from 1".to_owned())?;
        Ok(Self {
            weight_limit: save.weight_limit,
            changes: save.revision,
            next_reservation: save.next_reservation,
            ..bag
        })
    }
}
