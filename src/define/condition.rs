//! What a definition may hang on.

use serde::{Deserialize, Serialize};

/// A load condition of a mod loader.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Condition {
    #[default]
    True,
    ModLoaded(String),
    ItemExists(String),
    TagEmpty(String),
    TagDefined(String),
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

/// What conditions ask about.
pub(crate) trait Facts {
    fn is_loaded(&self, mod_id: &str) -> bool;
    fn has_item(&self, name: &str) -> bool;
    /// Nothing for a tag that is undefined or failed.
    fn tag_size(&self, name: &str) -> Option<u32>;
}

impl Condition {
    pub fn holds(&self, facts: &impl Facts) -> bool {
        match self {
            Self::True => true,
            Self::ModLoaded(id) => facts.is_loaded(id),
            Self::ItemExists(name) => facts.has_item(name),
            Self::TagEmpty(name) => facts.tag_size(name).unwrap_or(0) == 0,
            Self::TagDefined(name) => facts.tag_size(name).is_some(),
            Self::Not(inner) => !inner.holds(facts),
            Self::All(list) => list.iter().all(|inner| inner.holds(facts)),
            Self::Any(list) => list.iter().any(|inner| inner.holds(facts)),
        }
    }

    pub(super) fn asks_for_mod(&self, id: &str) -> bool {
        match self {
            Self::ModLoaded(asked) => asked == id,
            Self::Not(inner) => inner.asks_for_mod(id),
            Self::All(list) | Self::Any(list) => list.iter().any(|inner| inner.asks_for_mod(id)),
            Self::True | Self::ItemExists(_) | Self::TagEmpty(_) | Self::TagDefined(_) => false,
        }
    }
}
