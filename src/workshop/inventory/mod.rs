//! A bag of slots, and what can be read from it.

mod arrange;
pub(crate) mod catalog;
mod change;
mod error;
mod hold;
mod reservation;
mod room;
mod spare_rolls;
mod wear;

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

pub use self::change::Change;
pub use self::error::InventoryError;
pub(super) use self::hold::{Hold, Part};
pub(super) use self::reservation::Loan;
pub use self::reservation::Reservation;
pub(super) use self::spare_rolls::SpareRolls;
pub(super) use self::wear::Claims;
use crate::book::Book;
use crate::limits::MAX_SLOTS;
use crate::value::{ItemId, NamedStack, Stack};

/// Slots that hold stacks within their stack sizes and an optional weight limit.
///
/// Reserved and equipped items stay in their slots, and nothing else can use or remove them.
/// It is not `Clone`, as a copy would duplicate its items.
///
/// ```
/// # let book = craftdex::Book::open("tests/fixtures/sampler-1.cdx")?;
/// use craftdex::workshop::{Change, Inventory, InventoryError};
///
/// let mut bag = Inventory::new(&book, 1)?;
/// bag.add(&book.stack("rock", 3)?)?;
/// assert_eq!(bag.add(&book.stack("gem", 1)?), Err(InventoryError::NoRoom));
///
/// let trade = [Change::Remove(book.stack("rock", 3)?), Change::Add(book.stack("gem", 1)?)];
/// bag.apply(bag.revision(), &trade)?;
/// assert_eq!(bag.slots(), [book.stack("gem", 1)?]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Inventory {
    pub(super) book: Book,
    pub(super) slots: Box<[Stack]>,
    pub(super) equipped: Box<[bool]>,
    pub(super) weight_limit: Option<u64>,
    /// Sorted by id. Those that have been released stay until the next change.
    pub(super) holds: Vec<Hold>,
    pub(super) next_reservation: u64,
    pub(super) stranded: Box<[NamedStack<'static>]>,
    pub(super) spare_rolls: SpareRolls,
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
            slots: vec![Stack::EMPTY; slots].into(),
            equipped: vec![false; slots].into(),
            weight_limit: None,
            holds: Vec::new(),
            next_reservation: 1,
            stranded: Box::default(),
            spare_rolls: SpareRolls::default(),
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

    /// Every slot, with only the items that are free to use. This is what a can-make list should
    /// count.
    pub fn available_slots(&self) -> impl ExactSizeIterator<Item = Stack> {
        self.slots
            .iter()
            .zip(self.free_counts())
            .map(|(stack, free)| stack.clone().with_count(free))
    }

    /// How many items of a slot are set aside. A tool that several jobs share counts once.
    pub fn reserved(&self, slot: usize) -> u32 {
        let holds = self.live_holds().map(|hold| (hold, hold.parts_in(slot)));
        hold::set_aside(holds).map(|(_, count)| count as u32).sum()
    }

    /// Whether a slot's stack is equipped.
    pub fn is_equipped(&self, slot: usize) -> bool {
        self.equipped.get(slot) == Some(&true)
    }

    /// How many of an item it holds, whatever their aux, damage and data.
    pub fn count(&self, item: ItemId) -> u64 {
        self.slots
            .iter()
            .filter(|stack| stack.item() == item)
            .map(|stack| u64::from(stack.count()))
            .sum()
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
        self.slots
            .iter()
            .map(|stack| self.weigh(stack, stack.count()))
            .sum::<u128>()
            .try_into()
            .unwrap_or(u64::MAX)
    }

    /// The most that it may weigh.
    pub fn weight_limit(&self) -> Option<u64> {
        self.weight_limit
    }

    /// Sets the most that it may weigh. While it weighs more, it takes only changes that add no
    /// weight.
    pub fn set_weight_limit(&mut self, limit: Option<u64>) {
        self.weight_limit = limit;
        self.changed();
    }

    /// What [`restore_items`](Self::restore_items) could not put in a slot. These stacks take no
    /// room, weigh nothing, and stay in every save until the host takes them.
    pub fn stranded(&self) -> &[NamedStack<'static>] {
        &self.stranded
    }

    /// Hands the [`stranded`](Self::stranded) stacks to the host.
    #[must_use = "what is taken out would be lost"]
    pub fn take_stranded(&mut self) -> Vec<NamedStack<'static>> {
        if !self.stranded.is_empty() {
            self.changed();
        }
        std::mem::take(&mut self.stranded).into()
    }

    pub(super) fn weigh(&self, stack: &Stack, count: u32) -> u128 {
        self.book
            .item_by_id(stack.item())
            .map_or(0, |item| u128::from(item.weight()) * u128::from(count))
    }

    pub(super) fn live_holds(&self) -> impl Iterator<Item = &Hold> + Clone {
        self.holds.iter().filter(|hold| hold.is_live())
    }

    /// Slots and counts that add up to all that is reserved.
    pub(super) fn all_set_aside(&self) -> impl Iterator<Item = (usize, u64)> {
        hold::set_aside(self.live_holds().map(|hold| (hold, &hold.parts[..])))
    }

    /// By slot.
    pub(super) fn free_counts(&self) -> Vec<u32> {
        let unequipped =
            |(stack, &is_equipped): (&Stack, &bool)| if is_equipped { 0 } else { stack.count() };
        let mut free: Vec<u32> = self.slots.iter().zip(&self.equipped).map(unequipped).collect();
        self.all_set_aside().for_each(|(slot, count)| free[slot] -= count as u32);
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
