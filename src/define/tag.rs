//! One source's part of a tag.

use serde::{Deserialize, Serialize};

use super::entry::Origin;
use super::ingredient::Name;
use super::place::File;
use crate::value::is_default;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct TagDef {
    pub id: Name,
    /// Whether it discards what earlier sources gave.
    #[serde(skip_serializing_if = "is_default")]
    pub replace: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub values: Vec<Name>,
    /// Members that count only if they exist.
    #[serde(skip_serializing_if = "is_default")]
    pub optional: Vec<Name>,
    #[serde(skip_serializing_if = "is_default")]
    pub remove: Vec<Name>,
    #[serde(skip_serializing_if = "is_default")]
    pub origin: Origin,
    /// Whether it is in the game's jar, where no author can mend it.
    #[serde(skip)]
    pub is_games_own: bool,
    #[serde(skip)]
    pub file: File,
}
