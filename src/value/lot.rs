//! More items than a slot may hold.

use super::stack::Stack;

/// A number of items that could share a slot. It may be more than any stack holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Lot {
    /// One of them.
    pub stack: Stack,
    /// How many there are.
    pub count: u64,
}

impl Lot {
    pub(crate) fn new(stack: &Stack, count: u64) -> Self {
        Self { stack: stack.one(), count }
    }

    pub(crate) fn of(stack: &Stack) -> Self {
        Self::new(stack, stack.count().into())
    }
}
