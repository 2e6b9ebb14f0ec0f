//! Ingredients that look at a stack's data.

use serde::{Deserialize, Serialize};

use super::{Data, Slot, Value};

/// How a test's data is compared with a stack's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Compare {
    /// Each listed key has exactly the listed value.
    #[default]
    Keys,
    /// As `Keys`, and the stack has no other key.
    Exact,
    /// Each listed value is part of the stack's, to any depth.
    Contains,
    /// The opposite of `Contains`.
    Lacks,
}

/// A condition on a stack's data and damage.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct DataTest {
    pub compare: Compare,
    pub data: Data,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub damage: Option<u32>,
}

impl DataTest {
    pub fn is_always_true(&self) -> bool {
        matches!(self.compare, Compare::Keys | Compare::Contains)
            && self.data.is_empty()
            && self.damage.is_none()
    }

    pub fn passes<S: Slot + ?Sized>(&self, slot: &S) -> bool {
        let each = |same: fn(&Value, &Value) -> bool| {
            self.damage.is_none_or(|damage| damage == slot.damage())
                && self
                    .data
                    .iter()
                    .all(|(key, part)| slot.data_value(key).is_some_and(|held| same(&held, part)))
        };
        match self.compare {
            Compare::Keys => each(Value::eq),
            Compare::Exact => each(Value::eq) && slot.data_keys().len() == self.data.len(),
            Compare::Contains => each(contains),
            Compare::Lacks => !each(contains),
        }
    }
}

fn contains(whole: &Value, part: &Value) -> bool {
    match (whole, part) {
        (Value::Map(whole), Value::Map(part)) => {
            part.iter().all(|(key, part)| whole.get(key).is_some_and(|whole| contains(whole, part)))
        }
        (Value::List(whole), Value::List(part)) if !part.is_empty() => {
            part.iter().all(|part| whole.iter().any(|whole| contains(whole, part)))
        }
        _ => whole == part,
    }
}
