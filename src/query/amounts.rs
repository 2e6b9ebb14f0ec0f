//! Counts by name, as answers give them.

use std::collections::BTreeMap;

use crate::book::Book;
use crate::plan::Lot;
use crate::value::{Stack, with_aux};

/// By the name of an item, with its aux value.
pub(super) type Amounts = BTreeMap<String, u64>;

pub(super) fn kind_name(book: &Book, stack: &Stack) -> String {
    with_aux(book.views().item_name(stack.item()), stack.aux().into()).into_owned()
}

/// Those that differ only in data or damage are added up.
pub(super) fn amounts<'a>(book: &Book, lots: impl IntoIterator<Item = &'a Lot>) -> Amounts {
    let mut amounts = Amounts::new();
    for Lot { stack, count } in lots {
        let total = amounts.entry(kind_name(book, stack)).or_default();
        *total = total.saturating_add(*count);
    }
    amounts
}
