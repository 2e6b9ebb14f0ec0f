//! Items that are set aside. A reservation and its inventory share a token, so dropping the
//! reservation frees the items at once, without a call to the inventory.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use ahash::AHashSet;

use super::hold::{Hold, Part};
use super::{Inventory, InventoryError, Releases, hold};
use crate::value::{Piles, Stack};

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

/// Tools that are set aside in a slot, and can be shared.
pub(in crate::workshop) struct Loan {
    pub slot: usize,
    pub count: u32,
    /// How many of their uses are not to be spent.
    pub promised: u32,
}

impl Inventory {
    /// Sets free items aside, lowest slot first, if the inventory is still at `revision`.
    pub fn reserve(
        &mut self,
        revision: u64,
        stacks: &[Stack],
    ) -> Result<Reservation, InventoryError> {
        self.check_revision(revision)?;
        self.hold(self.locate(stacks)?, None)
    }

    /// Sets aside `parts`, which are free or else tools of `team`. Without a team it starts one.
    pub(in crate::workshop) fn hold(
        &mut self,
        parts: Vec<Part>,
        team: Option<u64>,
    ) -> Result<Reservation, InventoryError> {
        let id = self.next_reservation;
        self.next_reservation = id.checked_add(1).ok_or(InventoryError::NoSuchReservation)?;
        self.holds.push(Hold { id, team: team.unwrap_or(id), parts, token: None });
        self.changed();
        self.claim(id)
    }

    /// Swaps the reserved items for `outputs`, after which the reservation is spent. If the outputs
    /// do not fit, it holds exactly what it held before.
    pub fn commit(
        &mut self,
        reservation: &Reservation,
        outputs: &[Stack],
    ) -> Result<(), InventoryError> {
        let position = self.check_commit(reservation, outputs)?;
        reservation.live.store(false, Ordering::Release);
        let parts = self.holds.remove(position).parts;
        self.exchange(&parts, outputs)
    }

    /// Tells whether [`commit`](Self::commit) would succeed, and gives the position of the hold.
    pub(in crate::workshop) fn check_commit(
        &self,
        reservation: &Reservation,
        outputs: &[Stack],
    ) -> Result<usize, InventoryError> {
        let own = self
            .position(reservation.id)
            .filter(|_| Arc::ptr_eq(&self.releases, &reservation.releases));
        let position = own.ok_or(InventoryError::NoSuchReservation)?;
        self.check_room(&self.holds[position].parts, outputs).map(|()| position)
    }

    /// Takes over a reservation that a restored inventory holds. Each can be claimed once.
    pub fn claim(&mut self, id: u64) -> Result<Reservation, InventoryError> {
        let position = self
            .position(id)
            .filter(|&position| self.holds[position].token.is_none())
            .ok_or(InventoryError::NoSuchReservation)?;
        let stacks = self.holds[position]
            .parts
            .iter()
            .map(|part| self.slots[part.slot].clone().with_count(part.count));
        let items = stacks.collect::<Piles>().into_stacks();
        let live = self.holds[position].token.insert(Arc::new(true.into())).clone();
        Ok(Reservation { id, items, live, releases: self.releases.clone() })
    }

    /// The ids of the restored reservations that nothing has claimed. After loading there should be
    /// none.
    pub fn unclaimed(&self) -> Vec<u64> {
        self.holds.iter().filter(|hold| hold.token.is_none()).map(|hold| hold.id).collect()
    }

    fn position(&self, id: u64) -> Option<usize> {
        self.holds.binary_search_by_key(&id, |hold| hold.id).ok()
    }

    pub(in crate::workshop) fn hold_of(&self, id: u64) -> Option<&Hold> {
        Some(&self.holds[self.position(id)?])
    }

    /// The tools of a team that one more of its holds can count on.
    pub(in crate::workshop) fn tools_of(&self, team: u64) -> Vec<Loan> {
        let holds = self.live_holds().filter(|hold| hold.team == team);
        let tools = hold::tools(holds.map(|hold| (hold, &hold.parts[..])));
        let loan = |((_, slot), count): ((u64, usize), u64)| {
            let (claims, is_alone) = (self.claims(slot), self.slots[slot].count() == 1);
            let promised = if is_alone { claims.uses() as u32 } else { u32::MAX };
            (claims.wear < u64::from(self.uses_left(slot))).then_some(Loan {
                slot,
                count: count as u32,
                promised,
            })
        };
        tools.into_iter().filter_map(loan).collect()
    }

    /// Whether two holds of one team have tools in the same slot.
    pub(in crate::workshop) fn shares_tools(&self) -> bool {
        let mut first_users = ahash::AHashMap::new();
        let mut is_second_user =
            |hold: &Hold, slot| *first_users.entry((hold.team, slot)).or_insert(hold.id) != hold.id;
        self.live_holds().any(|hold| hold.tool_slots().any(|slot| is_second_user(hold, slot)))
    }

    /// Makes one team of a restored crafter's reservations, as far as that frees nothing: jobs that
    /// were saved with a tool each go on having one each.
    pub(in crate::workshop) fn form_team(&mut self, reservations: impl Iterator<Item = u64>) {
        let (mut team, mut tool_slots) = (None, AHashSet::new());
        for id in reservations {
            let Some(position) = self.position(id) else { continue };
            let hold = &mut self.holds[position];
            let team = *team.get_or_insert(hold.team);
            if hold.team == hold.id && hold.tool_slots().all(|slot| !tool_slots.contains(&slot)) {
                hold.team = team;
            }
            tool_slots.extend(hold.tool_slots());
        }
    }
}
