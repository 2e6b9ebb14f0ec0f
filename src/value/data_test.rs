//! Ingredients that look at a stack's data.

use serde::{Deserialize, Serialize};

use super::{Data, Slot, Stack, Value, is_default, uses_left};

/// How a test's data is compared with a stack's.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "camelCase")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) enum Compare {
    /// Each listed key has exactly the listed value.
    #[default]
    Keys,
    /// The stack has these keys with these values, and no other key.
    Exact,
    /// Each listed value is part of the stack's, to any depth.
    Contains,
    /// The stack does not contain all of the listed values.
    Lacks,
}

/// A condition on a stack's data and damage.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct DataTest {
    pub compare: Compare,
    pub data: Data,
    #[serde(default, skip_serializing_if = "is_default")]
    pub damage: Option<u32>,
    /// Whether `true` is 1 and `false` is 0, as in NBT.
    #[serde(default, skip_serializing_if = "is_default")]
    pub flags_are_numbers: bool,
    /// The name of a test of the host's that it must pass besides, which only a model can run.
    #[serde(default, skip_serializing_if = "is_default")]
    pub host: Option<String>,
    /// What a stack has under a key that it neither sets nor removes. It is one item's, so only a
    /// linked test has any.
    #[serde(default, skip_serializing_if = "is_default")]
    pub defaults: Data,
    /// The item's durability, which only a linked test has.
    #[serde(default, skip_serializing_if = "is_default")]
    pub durability: Option<Durability>,
}

/// Asks that a tool can take the wear of one more craft.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Durability {
    pub wear: u32,
    /// The item's.
    pub max_damage: u32,
}

impl DataTest {
    pub fn new(compare: Compare, data: Data) -> Self {
        Self { compare, data, ..Self::default() }
    }

    pub fn is_always_true(&self) -> bool {
        matches!(self.compare, Compare::Keys | Compare::Contains)
            && self.data.is_empty()
            && self.damage.is_none()
            && self.host.is_none()
    }

    /// The test for an item with these defaults. It keeps only those that can change a verdict.
    pub fn given(&self, defaults: &Data) -> Self {
        let matters = |(key, default): &(&str, &Value)| match self.data.get(key) {
            Some(wanted) => self.satisfies(default, wanted),
            None => self.compare == Compare::Exact,
        };
        let defaults = defaults.iter().filter(matters).map(|(key, value)| (key, value.clone()));
        Self { defaults: defaults.collect(), ..self.clone() }
    }

    pub fn passes<S: Slot + ?Sized>(&self, slot: &S) -> bool {
        if self.durability.is_some_and(|asked| uses_left(slot, asked.max_damage) < asked.wear) {
            return false;
        }
        let has = |(key, wanted): (&str, &Value)| match slot.data_value(key) {
            Some(held) => self.satisfies(&held, wanted),
            None => {
                self.defaults.get(key).is_some() && slot.data_value(&format!("!{key}")).is_none()
            }
        };
        let has_all =
            self.damage.is_none_or(|damage| damage == slot.damage()) && self.data.iter().all(has);
        let is_expected = |key: &String| {
            self.data.get(key).is_some() || slot.data_value(key).as_ref() == self.defaults.get(key)
        };
        match self.compare {
            Compare::Keys | Compare::Contains => has_all,
            Compare::Exact => has_all && slot.data_keys().iter().all(is_expected),
            Compare::Lacks => !has_all,
        }
    }

    /// `plain`, changed as little as it takes to pass.
    pub fn example(&self, plain: Stack) -> Stack {
        match (self.compare, self.defaults.iter().next()) {
            (Compare::Lacks, _) if self.passes(&plain) => plain,
            (Compare::Lacks, Some((key, _))) => {
                plain.with_data(Data::new().with(format!("!{key}"), Data::new()))
            }
            (Compare::Lacks, None) => plain.with_damage(1),
            _ => plain.with_data(self.data.clone()).with_damage(self.damage.unwrap_or(0)),
        }
    }

    fn satisfies(&self, held: &Value, wanted: &Value) -> bool {
        let may_hold_more = matches!(self.compare, Compare::Contains | Compare::Lacks);
        match (held, wanted) {
            (Value::Map(held), Value::Map(wanted)) => {
                let has = |(key, part)| held.get(key).is_some_and(|own| self.satisfies(own, part));
                (may_hold_more || held.len() == wanted.len()) && wanted.iter().all(has)
            }
            (Value::List(held), Value::List(wanted)) if may_hold_more && !wanted.is_empty() => {
                wanted.iter().all(|part| held.iter().any(|own| self.satisfies(own, part)))
            }
            (Value::List(held), Value::List(wanted)) => {
                held.len() == wanted.len()
                    && held.iter().zip(wanted).all(|(own, part)| self.satisfies(own, part))
            }
            (Value::Bool(flag), number) | (number, Value::Bool(flag))
                if self.flags_are_numbers && number.as_int().is_some() =>
            {
                number.as_int() == Some((*flag).into())
            }
            _ => held == wanted,
        }
    }
}
