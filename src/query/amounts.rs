//! Counts by name, as answers give them.

use std::collections::BTreeMap;

use crate::book::Book;
use crate::value::Lot;

/// By the name of an item, with its aux value.
pub(super) type Amounts = BTreeMap<String, u64>;

/// Those that differ only in data or damage are added up.
pub(super) fn amounts<'a>(book: &Book, lots: impl IntoIterator<Item = &'a Lot>) -> Amounts {
    let mut amounts = Amounts::new();
    for Lot { stack, count } in lots {
        let total = amounts.entry(book.kind_name(stack)).or_default();
        *total = total.saturating_add(*count);
    }
    amounts
}
