//! Items that are set aside. A reservation and its inventory share a token, so dropping the
//! reservation frees the items at once, without a call to the inventory.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::{Deserialize, Serialize};

use super::{Inventory, InventoryError, Releases};
use crate::model::define::is_default;
use crate::model::stack::Stack;
use crate::workshop::catalog::pile_onto;

/// Some items of one slot. Its serde names are part of the save format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::workshop) struct Part {
    pub slot: usize,
    pub count: u32,
    /// A tool, which stays when the rest is consumed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub kept: bool,
}

impl Part {
    pub fn consumed(&self) -> u32 {
        if self.kept { 0 } else { self.count }
    }
}

/// The inventory's side of a reservation.
pub(in crate::workshop) struct Hold {
    pub id: u64,
    /// Sorted by slot.
    pub parts: Vec<Part>,
    /// Whether the items are still set aside. A restored hold has no token until it is claimed.
    pub token: Option<Arc<AtomicBool>>,
}

impl Hold {
    pub fn is_live(&self) -> bool {
        self.token.as_ref().is_none_or(|live| live.load(Ordering::Acquire))
    }
}

/// The right to some items that stay in their inventory. Dropping it releases them in place.
#[derive(Debug)]
#[must_use = "dropping a reservation releases its items"]
pub struct Reservation {
    id: u64,
    items: Vec<Stack>,
    live: Arc<AtomicBool>,
    releases: Releases,
}

impl Reservation {
    /// What [`Inventory::claim`] takes it back by after a restore.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// What it sets aside.
    pub fn items(&self) -> &[Stack] {
        &self.items
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        if self.live.swap(false, Ordering::AcqRel) {
            self.releases.fetch_add(1, Ordering::AcqRel);
        }
    }
}

impl Inventory {
    /// Sets free items aside, lowest slot first, if the inventory is still at `revision`.
    pub fn reserve(&mut self, revision: u64, stacks: &[Stack]) -> Result<Reservation, InventoryError> {
        self.check_revision(revision)?;
        self.hold(self.locate(stacks)?)
    }

    /// Sets aside `parts`, which are free.
    pub(in crate::workshop) fn hold(&mut self, parts: Vec<Part>) -> Result<Reservation, InventoryError> {
        let id = self.next_reservation;
        self.next_reservation = id.checked_add(1).ok_or(InventoryError::NoSuchReservation)?;
        self.holds.push(Hold { id, parts, token: None });
        self.changed();
        self.claim(id)
    }

    /// Swaps the reserved items for `outputs`, after which the reservation is spent. If the outputs
    /// do not fit, it holds exactly what it held before.
    pub fn commit(&mut self, reservation: &Reservation, outputs: &[Stack]) -> Result<(), InventoryError> {
        let own = self.position(reservation.id).filter(|_| Arc::ptr_eq(&self.releases, &reservation.releases));
        let position = own.ok_or(InventoryError::NoSuchReservation)?;
        self.check_room(&self.holds[position].parts, outputs)?;
        reservation.live.store(false, Ordering::Release);
        let parts = self.holds.remove(position).parts;
        self.exchange(&parts, outputs)
    }

    /// Takes over a reservation that a restored inventory holds. Each can be claimed once.
    pub fn claim(&mut self, id: u64) -> Result<Reservation, InventoryError> {
        let position = self
            .position(id)
            .filter(|&position| self.holds[position].token.is_none())
            .ok_or(InventoryError::NoSuchReservation)?;
        let mut items = Vec::new();
        self.holds[position].parts.iter().for_each(|part| pile_onto(&mut items, self.stack_of(part)));
        let live = self.holds[position].token.insert(Arc::new(true.into())).clone();
        Ok(Reservation { id, items, live, releases: self.releases.clone() })
    }

    /// The ids of the restored reservations that nothing has claimed. After loading there should be none.
    pub fn unclaimed(&self) -> Vec<u64> {
        self.holds.iter().filter(|hold| hold.token.is_none()).map(|hold| hold.id).collect()
    }

    pub(in crate::workshop) fn position(&self, id: u64) -> Option<usize> {
        self.holds.binary_search_by_key(&id, |hold| hold.id).ok()
    }

    pub(in crate::workshop) fn stack_of(&self, part: &Part) -> Stack {
        self.slots[part.slot].clone().with_count(part.count)
    }
}
