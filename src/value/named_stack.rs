//! A stack by the name of its item: the one form that stacks have in JSON.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::data::Data;
use super::id::ItemId;
use super::is_default;
use super::stack::Stack;

/// A stack that names its item, and so means the same in every book. Saves and answers hold these.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct NamedStack<'a> {
    /// The item's full name.
    pub item: Cow<'a, str>,
    /// The variant of the item. 0 is left out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub aux: u16,
    /// How many there are.
    pub count: u32,
    /// How worn the item is. 0 is left out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub damage: u32,
    /// The item's data. Empty data is left out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub data: Data,
}

impl<'a> NamedStack<'a> {
    pub(crate) fn new(name: impl Into<Cow<'a, str>>, stack: &Stack) -> Self {
        Self {
            item: name.into(),
            aux: stack.aux(),
            count: stack.count(),
            damage: stack.damage(),
            data: stack.data().clone(),
        }
    }

    /// The stack in a book where its item has this number.
    pub(crate) fn numbered(&self, item: ItemId) -> Stack {
        Stack::new(item, self.count)
            .with_aux(self.aux)
            .with_damage(self.damage)
            .with_data(self.data.clone())
    }

    /// A copy that does not borrow its name.
    pub fn into_owned(self) -> NamedStack<'static> {
        let Self { item, aux, count, damage, data } = self;
        NamedStack { item: item.into_owned().into(), aux, count, damage, data }
    }
}
