//! What a book keeps of Bedrock Edition's sources, for a later pack to be read and stacked by.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::base::Base;
use super::draft::Draft;
use super::ingredient::Name;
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

impl Draft {
    /// Takes away what the next source replaces: the recipes of these files, their recorded twins,
    /// and the tags that its items had from their lower files.
    pub fn replace_bedrock<'a>(
        &mut self,
        files: impl Iterator<Item = &'a String>,
        next: &'a BedrockFacts,
        report: &mut Report,
    ) {
        for key in files.chain(next.files.keys()).chain(&next.twins) {
            for id in self.base.bedrock.files.remove(key).unwrap_or_default() {
                report.overridden += usize::from(self.remove(&id));
                self.base.priorities.remove(&id);
                self.base.unlocks.remove(&id);
            }
        }
        // Only an item's own file adds it to a tag in this way.
        let is_replaced = |member: &Name| next.items.contains(member.text.as_str());
        self.base
            .tags
            .retain(|tag| !(tag.origin.is_pack() && tag.optional.iter().any(is_replaced)));
    }

    /// Recipes of two kinds may share an identifier, so one that is taken, here or in the source
    /// that comes `next`, has its kind added.
    pub fn free_bedrock_id(&self, mut id: String, kind: &str, next: &Base) -> String {
        while self.base.priorities.contains_key(&id) || next.priorities.contains_key(&id) {
            id = format!("{id}/{kind}");
        }
        id
    }

    /// Does for an archive's recipes what is done for a pack's as they are stacked. Gives the new
    /// id of each that had to change.
    pub fn make_way_for_bedrock_archive(
        &mut self,
        next: &mut Base,
        report: &mut Report,
    ) -> BTreeMap<String, String> {
        let (mut files, mut renamed) = (std::mem::take(&mut next.bedrock.files), BTreeMap::new());
        self.replace_bedrock(files.keys(), &next.bedrock, report);
        for (key, ids) in &mut files {
            let kind = key.split_once(' ').map_or("recorded", |(kind, _)| kind);
            for id in ids.iter_mut().filter(|id| self.base.priorities.contains_key(*id)) {
                let free = self.free_bedrock_id(id.clone(), kind, next);
                let priority = next.priorities.remove(id).unwrap_or_default();
                next.priorities.insert(free.clone(), priority);
                renamed.insert(std::mem::replace(id, free.clone()), free);
            }
        }
        next.bedrock.files = files;
        let rename = |id: String| renamed.get(&id).cloned().unwrap_or(id);
        for (id, mut unlock) in std::mem::take(&mut next.unlocks) {
            unlock.recipes = unlock.recipes.into_iter().map(rename).collect();
            next.unlocks.insert(rename(id), unlock);
        }
        renamed
    }
}
