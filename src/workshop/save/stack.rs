//! Stacks on their way into a save, and out of one.

use super::{SaveError, require};
use crate::book::Book;
use crate::limits::MAX_NESTING;
use crate::value::{NamedStack, Stack};

pub(super) type SavedStack = NamedStack<'static>;

pub(super) fn save(book: &Book, stack: &Stack) -> SavedStack {
    book.named(stack).into_owned()
}

pub(super) fn save_slot(book: &Book, stack: &Stack) -> Option<SavedStack> {
    (!stack.is_empty()).then(|| save(book, stack))
}

/// Refuses a stack that no save can have had.
pub(super) fn check(saved: &SavedStack) -> Result<(), SaveError> {
    let name = &saved.item;
    require(saved.count > 0, || format!("a stack of {name:?} has a count of 0"))?;
    require(saved.data.is_storable(MAX_NESTING), || {
        format!("the data of {name:?} nests over {MAX_NESTING} deep")
    })
}

pub(super) fn restore(book: &Book, saved: &SavedStack) -> Result<Stack, SaveError> {
    let stack = find(book, saved).ok_or_else(|| SaveError::ItemRemoved(saved.item.to_string()))?;
    check(saved).map(|()| stack)
}

/// The stack in the book, if that has its item under its name or a legacy name of Bedrock's.
pub(super) fn find(book: &Book, saved: &SavedStack) -> Option<Stack> {
    let renamed = || {
        let (name, aux) = book.views().legacy_names().current(&saved.item, saved.aux);
        Some(saved.numbered(book.item(name).ok()?.id()).with_aux(aux))
    };
    book.item(&saved.item).ok().map(|item| saved.numbered(item.id())).or_else(renamed)
}

pub(super) fn restore_slot(book: &Book, saved: &Option<SavedStack>) -> Result<Stack, SaveError> {
    saved.as_ref().map_or(Ok(Stack::EMPTY), |saved| restore(book, saved))
}

/// What could not stay where it was saved.
#[derive(Default)]
pub(super) struct Displaced {
    /// The part of a stack that is over its stack size.
    pub excess: Vec<Stack>,
    /// Stacks whose items the book lacks.
    pub unknown: Vec<SavedStack>,
}

impl Displaced {
    /// The whole stack, or nothing if its item is gone.
    pub fn rescue(&mut self, book: &Book, saved: &SavedStack) -> Result<Stack, SaveError> {
        check(saved)?;
        Ok(find(book, saved).unwrap_or_else(|| {
            self.unknown.push(saved.clone());
            Stack::EMPTY
        }))
    }

    /// The part of a saved slot that a slot still holds.
    pub fn rescue_slot(
        &mut self,
        book: &Book,
        saved: &Option<SavedStack>,
    ) -> Result<Stack, SaveError> {
        let stack = saved.as_ref().map_or(Ok(Stack::EMPTY), |saved| self.rescue(book, saved))?;
        let max_stack = book.item_by_id(stack.item()).map_or(0, |item| item.max_stack_of(&stack));
        let excess = stack.count().saturating_sub(max_stack);
        self.excess.extend((excess > 0).then(|| stack.clone().with_count(excess)));
        Ok(stack.clone().with_count(stack.count() - excess))
    }
}
