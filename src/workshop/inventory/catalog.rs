//! Stacks between books whose items have the same names but other numbers.

use std::borrow::Cow;

use super::InventoryError;
use crate::book::{Book, Item};
use crate::limits::MAX_NESTING;
use crate::value::Stack;

/// The item of a stack that can be kept and saved.
pub(crate) fn item_of<'a>(book: &'a Book, stack: &Stack) -> Result<Item<'a>, InventoryError> {
    let item = book.item_by_id(stack.item()).ok_or(InventoryError::UnknownItem(stack.item()))?;
    if stack.data().is_storable(MAX_NESTING) {
        Ok(item)
    } else {
        Err(InventoryError::UnstorableData)
    }
}

pub(crate) fn is_equivalent(one: &Book, other: &Book) -> bool {
    serves(one, other.catalog_id(), other.catalog_version())
}

/// Whether the book's items are those of this catalog. A book that names no catalog is its own, and
/// a new version of its recipes does not make its items others.
pub(crate) fn serves(book: &Book, id: &str, version: u32) -> bool {
    let is_own = (book.catalog_id(), book.catalog_version()) == (book.id(), book.version());
    book.catalog_id() == id && (is_own || book.catalog_version() == version)
}

/// The stack with the item number of another book, if that has its item.
pub(crate) fn translate(stack: &Stack, from: &Book, to: &Book) -> Option<Stack> {
    if from == to || stack.is_empty() {
        return Some(stack.clone());
    }
    Some(stack.clone().with_item(to.item(from.item_by_id(stack.item())?.name()).ok()?.id()))
}

/// Slots as another book sees them. One whose item it lacks looks empty.
pub(crate) fn view<'a>(slots: &'a [Stack], from: &Book, to: &Book) -> Cow<'a, [Stack]> {
    if from == to {
        slots.into()
    } else {
        slots.iter().map(|stack| translate(stack, from, to).unwrap_or_default()).collect()
    }
}
