//! What a book keeps of Bedrock Edition's sources, for a later pack to be read and stacked by.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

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
    /// The name after any simple renaming. It may still be one that was split.
    pub fn renamed<'a>(&'a self, name: &'a str) -> &'a str {
        self.renamed.get(name).map_or(name, String::as_str)
    }

    /// The item and the aux value that a name and an aux value mean today.
    pub fn current<'a>(&'a self, name: &'a str, aux: u16) -> (&'a str, u16) {
        let item = self.renamed(name);
        match self.split.get(item).and_then(|variants| variants.get(&aux)) {
            Some(variant) => (variant, 0),
            None if self.blocks.contains(item) => (item, 0),
            None => (item, aux),
        }
    }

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
    /// What each recipe takes and makes, as `files` has a recorded one. It replaces that twin.
    pub twins: BTreeSet<String>,
    /// The items that have a file, as tags have them: `name@*`.
    pub items: BTreeSet<String>,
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
        self.twins.extend(later.twins);
        self.items.extend(later.items);
    }
}
