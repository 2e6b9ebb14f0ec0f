//! Why an inventory refused a call.

use crate::limits::{MAX_NESTING, MAX_SLOTS};
use crate::value::ItemId;

/// Why an inventory or a furnace refused a call. Nothing was changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InventoryError {
    /// More than [`MAX_SLOTS`] slots were asked for.
    #[error("an inventory has at most {MAX_SLOTS} slots")]
    TooManySlots,
    /// It has no slot at this position.
    #[error("there is no slot {0}")]
    NoSuchSlot(usize),
    /// Its book has no item with this number.
    #[error("the book has no item with the number {0}")]
    UnknownItem(ItemId),
    /// The stack's data would not come back from a save as it is.
    #[error("item data nests over {MAX_NESTING} deep, or holds a number that is not finite")]
    UnstorableData,
    /// The items are not there, or are reserved or equipped.
    #[error("there are too few items that are neither reserved nor equipped")]
    NotEnough,
    /// The slots cannot hold the items.
    #[error("there is no room for the items")]
    NoRoom,
    /// It would end up over its weight limit.
    #[error("the items are too heavy")]
    TooHeavy,
    /// It is no longer at the revision that the call named.
    #[error("the inventory has changed")]
    Changed,
    /// The reservation is spent, claimed already, or of another inventory.
    #[error("the inventory has no such reservation")]
    NoSuchReservation,
    /// The other side's catalog has another id or version, or does not allow a stack that is held.
    #[error("the item catalogs do not agree")]
    OtherCatalog,
}
