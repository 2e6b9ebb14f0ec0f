//! What a player lets a crafter use up.

use super::inventory::catalog::translate;
use crate::book::Book;
use crate::value::{ItemId, Stack};

#[derive(Clone, Default)]
pub(super) struct Policy {
    /// The items that may be consumed whatever their damage or data.
    pub spent: Vec<ItemId>,
    /// The fuels that may not be burnt.
    pub unburnt: Vec<ItemId>,
}

impl Policy {
    pub fn is_valuable(&self, stack: &Stack) -> bool {
        !stack.is_plain() && !self.spent.contains(&stack.item())
    }

    /// A policy for its items' numbers in another book.
    pub fn moved(&self, from: &Book, to: &Book) -> Self {
        let renumber = |items: &[ItemId]| {
            let stacks = items.iter().filter_map(|&item| translate(&Stack::new(item, 1), from, to));
            stacks.map(|stack| stack.item()).collect()
        };
        Self { spent: renumber(&self.spent), unburnt: renumber(&self.unburnt) }
    }

    /// For one of the book's fuels.
    pub fn may_burn(&self, fuel: &Stack) -> bool {
        !self.is_valuable(fuel) && !self.unburnt.contains(&fuel.item())
    }
}
