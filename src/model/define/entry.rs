//! A recipe id and what a source put under it, which may hang on conditions.

use serde::{Deserialize, Serialize};

use super::is_default;
use super::recipe::RecipeDef;
use crate::model::diagnostic::{File, Problem};

/// The kind of source that a definition came from. A pack's filter hides files by their path, so
/// the spelling of the folder is kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Origin {
    #[default]
    Book,
    /// `recipe/` or `tags/item/`.
    Pack,
    /// `recipes/` or `tags/items/`.
    PluralPack,
}

impl Origin {
    /// In the order of their numbers in an archive.
    pub const ALL: [Self; 3] = [Self::Book, Self::Pack, Self::PluralPack];

    pub fn is_pack(self) -> bool {
        self != Self::Book
    }
}

/// A load condition of a mod loader.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Condition {
    #[default]
    True,
    ModLoaded(String),
    ItemExists(String),
    TagEmpty(String),
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

impl Condition {
    pub fn asks_for_mod(&self, id: &str) -> bool {
        match self {
            Self::ModLoaded(asked) => asked == id,
            Self::Not(inner) => inner.asks_for_mod(id),
            Self::All(list) | Self::Any(list) => list.iter().any(|inner| inner.asks_for_mod(id)),
            Self::True | Self::ItemExists(_) | Self::TagEmpty(_) => false,
        }
    }
}

/// Why a pack's recipe cannot be compiled. A broken file has a problem to report; an unsupported
/// one only has a reason to be counted under.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Refusal {
    pub reason: String,
    #[serde(skip)]
    pub problem: Option<Problem>,
}

impl Refusal {
    pub fn unsupported(what: impl std::fmt::Display) -> Self {
        Self { reason: format!("unsupported {what}"), problem: None }
    }
}

impl From<Problem> for Refusal {
    fn from(problem: Problem) -> Self {
        Self { reason: "broken file".to_owned(), problem: Some(problem) }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Choice {
    #[serde(default, skip_serializing_if = "is_default")]
    pub when: Condition,
    pub recipe: Result<RecipeDef, Refusal>,
}

/// The first choice whose condition holds is the recipe. With none, the id is disabled.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub id: String,
    pub choices: Vec<Choice>,
    pub origin: Origin,
    #[serde(skip)]
    pub file: File,
}

impl Entry {
    /// A recipe without conditions.
    pub fn plain(mut recipe: RecipeDef, origin: Origin, file: File) -> Self {
        let id = std::mem::take(&mut recipe.id.text);
        Self { id, choices: vec![Choice { when: Condition::True, recipe: Ok(recipe) }], origin, file }
    }
}
