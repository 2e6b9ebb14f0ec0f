//! All that sources say apart from their recipes.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::absent::AbsentRecipe;
use super::bedrock::BedrockFacts;
use super::game::GameItems;
use super::item::{ItemDef, ItemDefaults};
use super::java::JavaFacts;
use super::place::File;
use super::recipe::RuleDefaults;
use super::rule::Dialect;
use super::station::StationDef;
use super::tag::TagDef;
use super::unlock::{UnlockDef, UnlockNames};

/// A list of items that stands below all books and gives the host's item numbers.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Catalog {
    pub id: Option<String>,
    pub version: Option<u32>,
    pub items: Vec<ItemDef>,
    /// Whether it is a game's whole list, though it has no numbers.
    #[serde(default)]
    pub is_complete: bool,
}

impl Catalog {
    /// A catalog that numbers its items comes from a game, and so has all of them. Any other may
    /// describe just a few.
    pub fn is_registry(&self) -> bool {
        self.items.iter().any(|def| def.number.is_some())
    }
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
    pub game_items: GameItems,
    pub catalogs: Vec<Catalog>,
    pub items: Vec<ItemDef>,
    pub item_defaults: Vec<ItemDefaults>,
    pub rule_defaults: Vec<RuleDefaults>,
    pub tags: Vec<TagDef>,
    /// Each source's part of the list of raw items.
    pub raw: Vec<TagDef>,
    /// What plans and crafters may burn, the preferred first. The last source's list counts.
    pub fuels: Option<TagDef>,
    /// Each source's list of the recipes that are the usual way to their results.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub prefer: Vec<TagDef>,
    /// The archive has a section of its own for these.
    #[serde(skip)]
    pub absent: Vec<AbsentRecipe>,
    pub stations: Vec<StationDef>,
    /// Whether the catalogs list all the items that there are.
    pub catalog_is_closed: bool,
    /// For items that are given none. A key is a full name, with `/` for each `.` of its path.
    pub labels: BTreeMap<String, String>,
    /// Of packs' recipes, by id.
    pub priorities: BTreeMap<String, i32>,
    /// By id.
    pub unlocks: BTreeMap<String, UnlockDef>,
    #[serde(skip)]
    pub unlock_names: Vec<UnlockNames>,
    #[serde(flatten)]
    pub java: JavaFacts,
    pub bedrock: BedrockFacts,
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
        later
            .tags
            .iter_mut()
            .chain(&mut later.java.kind_tags)
            .for_each(|tag| tag.file = file.clone());
        let lists = later.raw.iter_mut().chain(&mut later.fuels).chain(&mut later.prefer);
        lists.for_each(|list| list.file = file.clone());
        later.stations.iter_mut().for_each(|station| station.file = file.clone());
        later.unlock_names.iter_mut().for_each(|names| names.file = file.clone());

        self.id = later.id.or(self.id.take());
        self.version = later.version.or(self.version);
        self.search_limit = later.search_limit.or(self.search_limit);
        self.dialect = later.dialect.or(self.dialect);
        self.namespaced |= later.namespaced;
        self.has_packs |= later.has_packs;
        self.catalogs.extend(later.catalogs);
        self.items.extend(later.items);
        self.item_defaults.extend(later.item_defaults);
        self.rule_defaults.extend(later.rule_defaults);
        self.tags.extend(later.tags);
        self.raw.extend(later.raw);
        self.prefer.extend(later.prefer);
        self.absent.extend(later.absent);
        self.stations.extend(later.stations);
        self.fuels = later.fuels.or(self.fuels.take());
        if !later.game_items.items.is_empty() {
            self.game_items = later.game_items;
        }
        self.catalog_is_closed |= later.catalog_is_closed;
        for (id, unlock) in later.unlocks {
            _ = if unlock.recipes.is_empty() {
                self.unlocks.remove(&id)
            } else {
                self.unlocks.insert(id, unlock)
            };
        }
        self.unlock_names.extend(later.unlock_names);
        self.labels.extend(later.labels);
        let lifted = |(id, priority)| (id, self.bedrock.lifted(priority));
        self.priorities.extend(later.priorities.into_iter().map(lifted));
        self.bedrock.stack(later.bedrock);
        self.java.stack(later.java);
    }

    /// Puts the defaults and the lists of `earlier`, from `file`, below all others.
    #[cfg(feature = "readers")]
    pub fn underlay_defaults(&mut self, mut earlier: Base, file: &File) {
        earlier.item_defaults.iter_mut().for_each(|defaults| defaults.set.file = file.clone());
        self.item_defaults.splice(..0, earlier.item_defaults);
        self.rule_defaults.splice(..0, earlier.rule_defaults);
        self.raw.splice(..0, earlier.raw);
        self.prefer.splice(..0, earlier.prefer);
        // The game's list names items that a book may well lack.
        let fuels = earlier.fuels.map(|list| TagDef { optional: list.values, ..TagDef::default() });
        self.fuels = self.fuels.take().or(fuels);
    }

    pub fn catalog_items(&self) -> impl Iterator<Item = &ItemDef> {
        self.catalogs.iter().flat_map(|catalog| &catalog.items)
    }
}
