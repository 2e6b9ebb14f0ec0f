//! A bag of slots, and what can be read from it.

mod arrange;
mod change;
mod error;
mod reservation;

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

pub use self::change::Change;
pub use self::error::InventoryError;
pub use self::reservation::Reservation;
pub(super) use self::reservation::{Hold, Part};
use crate::book::Book;
use crate::limits::MAX_SLOTS;
use crate::model::slot::ItemId;
use crate::model::stack::Stack;

/// Slots that hold stacks within their stack sizes and an optional weight limit.
///
/// Reserved and equipped items stay in their slots, and nothing else can use or remove them.
/// It is not `Clone`, as a copy would duplicate its items.
pub struct Inventory {
    pub(super) book: Book,
    pub(super) slots: Vec<Stack>,
    pub(super) equipped: Vec<bool>,
    pub(super) weight_limit: Option<u64>,
    /// Sorted by id. Those that have been released stay until the next change.
    pub(super) holds: Vec<Hold>,
    pub(super) next_reservation: u64,
    /// The revision is the sum of these two.
    pub(super) changes: u64,
    pub(super) releases: Releases,
}

/// Counts the reservations that were dropped. Its address tells one inventory from all others.
pub(super) type Releases = Arc<AtomicU64>;

impl Inventory {
    /// An empty inventory for the items of a book.
    pub fn new(book: &Book, slots: usize) -> Result<Self, InventoryError> {
        if slots > MAX_SLOTS {
            return Err(InventoryError::TooManySlots);
        }
        Ok(Self {
            book: book.clone(),
            slots: vec![Stack::EMPTY; slots],
            equipped: vec![false; slots],
            weight_limit: None,
            holds: Vec::new(),
            next_reservation: 1,
            changes: 0,
            releases: Releases::default(),
        })
    }

    /// The book whose items it holds.
    pub fn book(&self) -> &Book {
        &self.book
    }

    /// Goes up by 1 with every change, which includes making and releasing a reservation.
    pub fn revision(&self) -> u64 {
        self.changes.wrapping_add(self.releases.load(Ordering::Acquire))
    }

    /// Every slot, with its reserved and equipped items.
    pub fn slots(&self) -> &[Stack] {
        &self.slots
    }

    /// Every slot, with only the items that are free to use. This is what a can-make list should count.
    pub fn available_slots(&self) -> impl ExactSizeIterator<Item = Stack> {
        self.slots.iter().zip(self.free_counts()).map(|(stack, free)| stack.clone().with_count(free))
    }

    /// How many items of a slot are set aside.
    pub fn reserved(&self, slot: usize) -> u32 {
        self.reserved_parts().filter(|part| part.slot == slot).map(|part| part.count).sum()
    }

    /// Whether a slot's stack is equipped.
    pub fn is_equipped(&self, slot: usize) -> bool {
        self.equipped.get(slot) == Some(&true)
    }

    /// How many of an item it holds, whatever their aux, damage and data.
    pub fn count(&self, item: ItemId) -> u64 {
        self.slots.iter().filter(|stack| stack.item() == item).map(|stack| u64::from(stack.count())).sum()
    }

    /// How many of those are neither reserved nor equipped.
    pub fn available(&self, item: ItemId) -> u64 {
        self.slots
            .iter()
            .zip(self.free_counts())
            .filter(|(stack, _)| stack.item() == item)
            .map(|(_, free)| u64::from(free))
            .sum()
    }

    /// What everything weighs.
    pub fn weight(&self) -> u64 {
        self.slots.iter().map(|stack| self.weigh(stack, stack.count())).sum::<u128>().try_into().unwrap_or(u64::MAX)
    }

    /// The most that it may weigh.
    pub fn weight_limit(&self) -> Option<u64> {
        self.weight_limit
    }

    /// Sets the most that it may weigh. While it weighs more, it takes only changes that add no weight.
    pub fn set_weight_limit(&mut self, limit: Option<u64>) {
        self.weight_limit = limit;
        self.changed();
    }

    fn weigh(&self, stack: &Stack, count: u32) -> u128 {
        self.book.item_by_id(stack.item()).map_or(0, |item| u128::from(item.weight()) * u128::from(count))
    }

    fn reserved_parts(&self) -> impl Iterator<Item = &Part> {
        self.holds.iter().filter(|hold| hold.is_live()).flat_map(|hold| &hold.parts)
    }

    /// By slot.
    pub(super) fn free_counts(&self) -> Vec<u32> {
        let mut free: Vec<u32> = self
            .slots
            .iter()
            .zip(&self.equipped)
            .map(|(stack, &equipped)| if equipped { 0 } else { stack.count() })
            .collect();
        self.reserved_parts().for_each(|part| free[part.slot] -= part.count);
        free
    }

    fn changed(&mut self) {
        self.changes = self.changes.wrapping_add(1);
        self.holds.retain(Hold::is_live);
    }
}

impl fmt::Debug for Inventory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Inventory")
            .field("revision", &self.revision())
            .field("slots", &self.slots)
            .finish_non_exhaustive()
    }
}
