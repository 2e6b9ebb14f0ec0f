//! What an archive keeps of its sources, so that it can be a source itself.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::base::Base;
use super::entry::Entry;

/// What the model's tables do not tell about the sources. An archive keeps it as JSON.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Definitions {
    pub base: Base,
    /// Where the last run of packs begins, if no book follows it.
    pub run_start: Option<usize>,
    /// Where it lies if one does. A later run joins it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ended_run: Option<Range<usize>>,
    /// Special and conditional recipes, and those that a later source may bring to life, by
    /// position.
    pub entries: BTreeMap<usize, Entry>,
}
