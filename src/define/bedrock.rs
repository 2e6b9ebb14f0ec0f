//! What a book keeps of Bedrock Edition's sources, for a later pack to be read and stacked by.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::draft::Draft;
use crate::diag::Report;

/// A higher pack's recipe beats a lower one's, whatever their priorities. So each pack's
/// priorities lie this far above those of the pack below.
pub(crate) const PRIORITY_STEP: i32 = 1 << 21;

/// The game's old names for items.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct LegacyNames {
    pub renamed: BTreeMap<String, String>,
    /// By aux value: the item that a variant became.
    pub split: BTreeMap<String, BTreeMap<u16, String>>,
    /// These have no aux value.
    pub blocks: BTreeSet<String>,
}

impl LegacyNames {
    pub fn stack(&mut self, later: Self) {
        self.renamed.extend(later.renamed);
        self.split.extend(later.split);
        self.blocks.extend(later.blocks);
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct BedrockFacts {
    pub names: LegacyNames,
    /// How many packs have been stacked.
    pub packs: u16,
    /// The ids of the recipes that each file became, by its type and identifier. A recorded recipe
    /// has no identifier, and is listed by what it takes and makes.
    pub files: BTreeMap<String, Vec<String>>,
}

impl BedrockFacts {
    /// A priority of the next pack, as the book has it.
    pub fn lifted(&self, priority: i32) -> i32 {
        priority.saturating_add(PRIORITY_STEP.saturating_mul(self.packs.into()))
    }

    pub fn stack(&mut self, later: Self) {
        self.names.stack(later.names);
        self.packs = self.packs.saturating_add(later.packs);
        self.files.extend(later.files);
    }
}

impl Draft {
    /// Takes away the recipes that are listed under this key, as a higher pack has it too.
    pub fn replace_bedrock_file(&mut self, key: &str, report: &mut Report) {
        for id in self.base.bedrock.files.remove(key).unwrap_or_default() {
            report.overridden += usize::from(self.remove(&id));
            self.base.priorities.remove(&id);
            self.base.unlocks.remove(&id);
        }
    }
}
