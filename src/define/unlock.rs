//! What makes a recipe book show some recipes: in a pack, an advancement.

use serde::{Deserialize, Serialize};

use super::entry::Origin;
use super::{File, Name};
use crate::value::{Data, is_default};

/// Names that the book lacks mean nothing here, as packs unlock recipes that conditions disable.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct UnlockDef {
    /// With none, it only takes away an earlier one of its id.
    pub recipes: Vec<String>,
    /// Items and tags, of which picking up any one will do.
    #[serde(skip_serializing_if = "is_default")]
    pub items: Vec<String>,
    /// The other ways, for the host.
    #[serde(skip_serializing_if = "is_default")]
    pub triggers: Vec<Data>,
    #[serde(skip_serializing_if = "is_default")]
    pub origin: Origin,
}

/// What the `unlocks` of one book file name. There, a name that the book lacks is a slip.
#[derive(Clone, Debug, Default)]
pub(crate) struct UnlockNames {
    pub recipes: Vec<Name>,
    pub items: Vec<Name>,
    pub file: File,
}
