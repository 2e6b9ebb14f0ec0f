//! Stacks between books whose items have the same names but other numbers.

use std::borrow::Cow;

use ahash::AHashMap;

use super::InventoryError;
use crate::book::{Book, Item};
use crate::limits::MAX_NESTING;
use crate::model::stack::Stack;

/// The item of a stack that can be kept and saved.
pub(super) fn item_of<'a>(book: &'a Book, stack: &Stack) -> Result<Item<'a>, InventoryError> {
    let item = book.item_by_id(stack.item()).ok_or(InventoryError::UnknownItem(stack.item()))?;
    if stack.data().is_storable(MAX_NESTING) { Ok(item) } else { Err(InventoryError::UnstorableData) }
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

/// Adds to a list in which equal kinds are merged, as far as a count can hold them.
pub(super) fn pile_onto(list: &mut Vec<Stack>, stack: Stack) {
    match list.iter_mut().find(|known| known.stacks_with(&stack) && known.count().checked_add(stack.count()).is_some())
    {
        Some(known) => *known = stack.clone().with_count(known.count() + stack.count()),
        None => list.extend(Some(stack).filter(|stack| !stack.is_empty())),
    }
}

/// How many there are of each kind, for comparing two lists.
pub(super) fn totals(stacks: impl IntoIterator<Item = Stack>) -> AHashMap<Stack, u64> {
    let mut totals = AHashMap::new();
    stacks
        .into_iter()
        .for_each(|stack| *totals.entry(stack.clone().with_count(1)).or_default() += u64::from(stack.count()));
    totals
}
