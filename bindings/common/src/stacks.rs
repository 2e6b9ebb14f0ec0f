//! Stacks by name, as a binding passes them.

use craftdex::{Book, Data, Stack};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Error;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct GivenStack {
    item: String,
    count: u32,
    aux: Option<u16>,
    #[serde(default)]
    damage: u32,
    #[serde(default)]
    data: Data,
}

impl GivenStack {
    pub fn in_book(self, book: &Book) -> Result<Stack, Error> {
        let plain = book.stack_called(&self.item, self.count)?;
        let aux = self.aux.unwrap_or(plain.aux());
        Ok(plain.with_aux(aux).with_damage(self.damage).with_data(self.data))
    }
}

/// An empty stack is null.
pub(crate) fn shown(book: &Book, stack: &Stack) -> Value {
    json!((!stack.is_empty()).then(|| book.named(stack)))
}
