//! All that sources say apart from their recipes.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::bedrock::BedrockFacts;
use super::game::{Game, GameItems};
use super::ingredient::Name;
use super::item::{ItemDef, ItemDefaults};
use super::recipe::RuleDefaults;
use super::rule::Dialect;
use super::station::StationDef;
use super::tag::TagDef;
use super::unlock::UnlockDef;
use crate::diag::File;
use crate::value::is_default;

/// A list of items that stands below all books and gives the host's item numbers.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Catalog {
    pub id: Option<String>,
    pub version: Option<u32>,
    pub items: Vec<ItemDef>,
}

impl Catalog {
    /// A catalog that numbers its items comes from a game, and so has all of them. Any other may
    /// describe just a few.
    pub fn is_registry(&self) -> bool {
        self.items.iter().any(|def| def.number.is_some())
    }
}

/// How the game that a book is for links its packs, where games differ.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct PackRules {
    /// A recipe may use a tag that is undefined or failed.
    pub undefined_tags_are_empty: bool,
    /// An item that a catalog should list and does not breaks what requires it.
    pub unknown_items_break: bool,
    /// The mods that are always loaded, if not those of every loader.
    pub implied_mods: Option<Vec<String>>,
}

/// Everything but the recipes. An archive keeps it as JSON.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Base {
    pub id: Option<String>,
    pub version: Option<u32>,
    pub search_limit: Option<u32>,
    pub dialect: Option<Dialect>,
    pub namespaced: bool,
    pub has_packs: bool,
    pub mods: BTreeSet<String>,
    pub catalogs: Vec<Catalog>,
    pub items: Vec<ItemDef>,
    pub item_defaults: Vec<ItemDefaults>,
    pub rule_defaults: Vec<RuleDefaults>,
    pub tags: Vec<TagDef>,
    /// Each source's part of the list of raw items.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub raw: Vec<TagDef>,
    /// What plans and crafters may burn, the preferred first. The last source's list counts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fuels: Option<TagDef>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub stations: Vec<StationDef>,
    /// What mappings say of stations. It stands below `stations`, and adds none to the book.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub machines: Vec<StationDef>,
    #[serde(skip_serializing_if = "is_default")]
    pub pack_rules: PackRules,
    /// Whether the game may pick another winner among packs' recipes.
    #[serde(skip_serializing_if = "is_default")]
    pub order_is_open: Option<bool>,
    /// What Java Edition's packs were read for.
    #[serde(skip_serializing_if = "is_default")]
    pub game: Option<Game>,
    #[serde(skip_serializing_if = "is_default")]
    pub game_items: GameItems,
    /// Whether the catalogs list all the items that there are.
    #[serde(skip_serializing_if = "is_default")]
    pub catalog_is_closed: bool,
    /// For items that are given none. A key is a full name, with `/` for each `.` of its path.
    #[serde(skip_serializing_if = "is_default")]
    pub labels: BTreeMap<String, String>,
    /// Of packs' recipes, by id.
    #[serde(skip_serializing_if = "is_default")]
    pub priorities: BTreeMap<String, i32>,
    /// By id.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub unlocks: BTreeMap<String, UnlockDef>,
    /// Whether the game's fixed brewing mixes have been added.
    #[serde(skip_serializing_if = "is_default")]
    pub has_mixes: bool,
    /// Each tag of a group becomes the union of them all.
    #[serde(skip_serializing_if = "is_default")]
    pub tag_aliases: Vec<Vec<Name>>,
    /// Tags of potions, which a later pack's reader needs.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub potion_tags: Vec<TagDef>,
    /// Tags of fluids and the like. They and their members join only a book that has `machines`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub kind_tags: Vec<TagDef>,
    #[serde(skip_serializing_if = "is_default")]
    pub bedrock: BedrockFacts,
    /// Tags of blocks, to warn of a member that the item tag of the same name lacks.
    #[serde(skip)]
    pub block_tags: Vec<TagDef>,
    /// Whether a pack may name any tag, for a look at it without what goes below it.
    #[serde(skip)]
    pub allows_undefined_tags: bool,
}

impl Base {
    /// Stacks `later`, all of which came from `file`, on what is there.
    pub fn stack(&mut self, mut later: Base, file: &File) {
        let catalog_items = later.catalogs.iter_mut().flat_map(|catalog| &mut catalog.items);
        let default_items = later.item_defaults.iter_mut().map(|defaults| &mut defaults.set);
        for item in later.items.iter_mut().chain(catalog_items).chain(default_items) {
            item.file = file.clone();
        }
        later.tags.iter_mut().chain(&mut later.kind_tags).for_each(|tag| tag.file = file.clone());
        later.raw.iter_mut().chain(&mut later.fuels).for_each(|list| list.file = file.clone());
        later.stations.iter_mut().for_each(|station| station.file = file.clone());

        self.id = later.id.or(self.id.take());
        self.version = later.version.or(self.version);
        self.search_limit = later.search_limit.or(self.search_limit);
        self.dialect = later.dialect.or(self.dialect);
        self.namespaced |= later.namespaced;
        self.has_packs |= later.has_packs;
        self.mods.extend(later.mods);
        self.catalogs.extend(later.catalogs);
        self.items.extend(later.items);
        self.item_defaults.extend(later.item_defaults);
        self.rule_defaults.extend(later.rule_defaults);
        self.tags.extend(later.tags);
        self.raw.extend(later.raw);
        self.stations.extend(later.stations);
        self.machines.extend(later.machines);
        if !is_default(&later.pack_rules) {
            self.pack_rules = later.pack_rules;
        }
        self.order_is_open = self.order_is_open.or(later.order_is_open);
        self.game = later.game.or(self.game.take());
        if !later.game_items.items.is_empty() {
            self.game_items = later.game_items;
        }
        self.fuels = later.fuels.or(self.fuels.take());
        self.catalog_is_closed |= later.catalog_is_closed;
        self.has_mixes |= later.has_mixes;
        for (id, unlock) in later.unlocks {
            _ = if unlock.recipes.is_empty() {
                self.unlocks.remove(&id)
            } else {
                self.unlocks.insert(id, unlock)
            };
        }
        self.labels.extend(later.labels);
        let lifted = |(id, priority)| (id, self.bedrock.lifted(priority));
        self.priorities.extend(later.priorities.into_iter().map(lifted));
        self.bedrock.stack(later.bedrock);
        self.tag_aliases.extend(later.tag_aliases);
        self.kind_tags.extend(later.kind_tags);
        self.potion_tags.extend(later.potion_tags);
    }

    /// Puts the defaults, raw items and fuels of `earlier`, from `file`, below all others.
    #[cfg(feature = "readers")]
    pub fn underlay_defaults(&mut self, mut earlier: Base, file: &File) {
        earlier.item_defaults.iter_mut().for_each(|defaults| defaults.set.file = file.clone());
        self.item_defaults.splice(..0, earlier.item_defaults);
        self.rule_defaults.splice(..0, earlier.rule_defaults);
        // The game's lists name items that a book may well lack.
        let optional = earlier.raw.into_iter().flat_map(|list| list.values).collect();
        self.raw.insert(0, TagDef { optional, ..TagDef::default() });
        let fuels = earlier.fuels.map(|list| TagDef { optional: list.values, ..TagDef::default() });
        self.fuels = self.fuels.take().or(fuels);
    }

    pub fn catalog_items(&self) -> impl Iterator<Item = &ItemDef> {
        self.catalogs.iter().flat_map(|catalog| &catalog.items)
    }
}
