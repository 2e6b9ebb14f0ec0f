//! Stacks between books whose items have the same names but other numbers.

use std::borrow::Cow;

use super::InventoryError;
use crate::book::{Book, Item};
use crate::limits::MAX_NESTING;
use crate::value::Stack;

/// The item of a stack that can be kept and saved.
pub(super) fn item_of<'a>(book: &'a Book, stack: &Stack) -> Result<Item<'a>, InventoryError> {
    let item = book.item_by_id(stack.item()).ok_or(InventoryError::UnknownItem(stack.item()))?;
    if stack.data().is_storable(MAX_NESTING) {
        Ok(item)
    } else {
        Err(InventoryError::UnstorableData)
    }
}

pub(super) fn is_equivalent(one: &Book, other: &Book) -> bool {
    (one.catalog_id(), one.catalog_version()) == (other.catalog_id(), other.catalog_version())
}

/// The same stack in another book, if that has its item.
pub(super) fn translate(stack: &Stack, from: &Book, to: &Book) -> Option<Stack> {
    if from == to || stack.is_empty() {
        return Some(stack.clone());
    }
    Some(stack.clone().with_item(to.item(from.item_by_id(stack.item())?.name()).ok()?.id()))
}

/// Slots as another book sees them. One whose item it lacks looks empty.
pub(super) fn view<'a>(slots: &'a [Stack], from: &Book, to: &Book) -> Cow<'a, [Stack]> {
    if from == to {
        slots.into()
    } else {
        slots.iter().map(|stack| translate(stack, from, to).unwrap_or_default()).collect()
    }
}
