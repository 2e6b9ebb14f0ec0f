//! A stack by the name of its item.

use serde::{Deserialize, Serialize};

use super::{SaveError, require};
use crate::book::Book;
use crate::limits::MAX_NESTING;
use crate::model::data::Data;
use crate::model::define::is_default;
use crate::model::stack::Stack;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedStack {
    pub item: String,
    #[serde(default, skip_serializing_if = "is_default")]
    aux: u16,
    count: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    damage: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    data: Data,
}

impl SavedStack {
    pub fn of(book: &Book, stack: &Stack) -> Self {
        let item = book.views().item_name(stack.item()).to_owned();
        Self { item, aux: stack.aux(), count: stack.count(), damage: stack.damage(), data: stack.data().clone() }
    }

    pub fn of_slot(book: &Book, stack: &Stack) -> Option<Self> {
        (!stack.is_empty()).then(|| Self::of(book, stack))
    }

    pub fn restore(&self, book: &Book) -> Result<Stack, SaveError> {
        let item = book.item(&self.item).map_err(|_| SaveError::ItemRemoved(self.item.clone()))?;
        require(self.count > 0, || format!("a stack of {:?} has a count of 0", self.item))?;
        require(self.data.is_storable(MAX_NESTING), || {
            format!("the data of {:?} nests over {MAX_NESTING} deep", self.item)
        })?;
        Ok(Stack::new(item.id(), self.count).with_aux(self.aux).with_damage(self.damage).with_data(self.data.clone()))
    }

    pub fn restore_slot(saved: &Option<Self>, book: &Book) -> Result<Stack, SaveError> {
        saved.as_ref().map_or(Ok(Stack::EMPTY), |saved| saved.restore(book))
    }
}
