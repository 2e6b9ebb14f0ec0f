//! Sources stacked in order, before any name is resolved.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use ahash::{AHashMap, AHashSet};
use serde::{Deserialize, Serialize};

use super::define::builder::{BookBuilder, Listed};
use super::define::entry::{Entry, Origin};
use super::define::item::{ItemDef, ItemDefaults};
use super::define::recipe::{RecipeDef, RuleDefaults};
use super::define::tag::TagDef;
use super::diagnostic::{File, Problem, Spot};
use super::report::Report;
use super::rule::Dialect;
use crate::limits::{MAX_FILE_BYTES, MAX_RECIPES};

/// The namespace that a name without one has, once a data pack is among the sources.
pub(crate) const DEFAULT_NAMESPACE: &str = "minecraft";

/// A name's namespace and path.
pub(crate) fn split_name(name: &str) -> (&str, &str) {
    name.split_once(':').unwrap_or((DEFAULT_NAMESPACE, name))
}

/// `name` with the default namespace, if the book has one and `name` has none.
pub(crate) fn full_name(name: &str, namespaced: bool) -> Cow<'_, str> {
    if namespaced && !name.contains(':') { format!("{DEFAULT_NAMESPACE}:{name}").into() } else { name.into() }
}

/// A list of items that stands below all books and gives the host's item numbers.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Catalog {
    pub id: Option<String>,
    pub version: Option<u32>,
    pub items: Vec<ItemDef>,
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
}

#[derive(Debug, Default)]
pub(crate) struct Draft {
    pub base: Base,
    /// In load order, with a gap where one was removed.
    entries: Vec<Option<Entry>>,
    positions: AHashMap<String, usize>,
    /// Where the recipes of the current run of consecutive packs begin. They are sorted together.
    run_start: Option<usize>,
    /// Pack files that can never become a recipe, kept until it is known whether a later pack
    /// overrides them or a condition disables them.
    unusable: BTreeMap<String, Entry>,
}

/// The recipes of a finished draft, in book order.
pub(crate) struct Ordered {
    pub entries: Vec<Entry>,
    pub run_start: Option<usize>,
    pub unusable: Vec<Entry>,
}

impl Draft {
    pub fn add_book(&mut self, book: BookBuilder, file: &File, report: &mut Report) {
        let base = Base {
            id: book.id,
            version: book.version,
            search_limit: book.search_limit,
            dialect: book.dialect,
            items: book.items,
            item_defaults: book.item_defaults,
            rule_defaults: book.rule_defaults,
            tags: book.tags,
            ..Base::default()
        };
        self.add_base(base, file);
        self.end_run();
        for id in book.remove {
            if self.remove(&self.known_id(&id.text)) {
                report.disabled += 1;
            } else {
                report.warn(
                    file,
                    Problem::new("unknown-recipe", id.at, format!("there is no recipe {:?} to remove", id.text)),
                );
            }
        }
        let size = |listed: &Listed| if let Listed::Family(family) = listed { family.len() } else { 1 };
        let total = book.recipes.iter().map(size).fold(0, usize::saturating_add);
        if total > MAX_RECIPES {
            let message = format!("this source expands to {total} recipes; the limit is {MAX_RECIPES}");
            return report.error(file, Problem::new("limit", Spot(None), message));
        }
        let bytes = |listed: &Listed| if let Listed::Family(family) = listed { family.expanded_bytes() } else { 0 };
        if book.recipes.iter().map(bytes).fold(0, u64::saturating_add) > MAX_FILE_BYTES {
            let message = format!("written out, its families are over the limit of {} MiB", MAX_FILE_BYTES >> 20);
            return report.error(file, Problem::new("limit", Spot(None), message));
        }
        let mut seen = AHashSet::with_capacity(total);
        let mut add = |mut recipe: RecipeDef, report: &mut Report| {
            recipe.id.text = self.known_id(&recipe.id.text);
            if !seen.insert(recipe.id.text.clone()) {
                let message = format!("the recipe {:?} is defined twice in this source", recipe.id.text);
                report.error(file, Problem::new("duplicate-id", recipe.spot(), message));
            }
            self.add_entry(Entry::plain(recipe, Origin::Book, file.clone()), report);
        };
        for listed in book.recipes {
            match listed {
                Listed::Recipe(recipe) => add(*recipe, report),
                Listed::Family(family) => match family.expand() {
                    Ok(recipes) => recipes.into_iter().for_each(|recipe| add(recipe, report)),
                    Err(problem) => report.error(file, problem),
                },
            }
        }
    }

    /// Stacks `later`, all of which came from `file`, on what is there.
    pub fn add_base(&mut self, mut later: Base, file: &File) {
        let catalog_items = later.catalogs.iter_mut().flat_map(|catalog| &mut catalog.items);
        let default_items = later.item_defaults.iter_mut().map(|defaults| &mut defaults.set);
        for item in later.items.iter_mut().chain(catalog_items).chain(default_items) {
            item.file = file.clone();
        }
        later.tags.iter_mut().for_each(|tag| tag.file = file.clone());
        let base = &mut self.base;
        base.id = later.id.or(base.id.take());
        base.version = later.version.or(base.version);
        base.search_limit = later.search_limit.or(base.search_limit);
        base.dialect = later.dialect.or(base.dialect);
        base.namespaced |= later.namespaced;
        base.has_packs |= later.has_packs;
        base.mods.extend(later.mods);
        base.catalogs.extend(later.catalogs);
        base.items.extend(later.items);
        base.item_defaults.extend(later.item_defaults);
        base.rule_defaults.extend(later.rule_defaults);
        base.tags.extend(later.tags);
    }

    /// Puts a book's item and rule defaults below all others.
    #[cfg(feature = "readers")]
    pub fn add_defaults_below(&mut self, mut book: BookBuilder, file: &File) {
        book.item_defaults.iter_mut().for_each(|defaults| defaults.set.file = file.clone());
        self.base.item_defaults.splice(..0, book.item_defaults);
        self.base.rule_defaults.splice(..0, book.rule_defaults);
    }

    /// The id of the pack recipe that a book means by `id`, or else `id`.
    fn known_id(&self, id: &str) -> String {
        let full = full_name(id, self.base.namespaced);
        let means_full = !self.positions.contains_key(id)
            && (self.positions.contains_key(&*full) || self.unusable.contains_key(&*full));
        if means_full { full.into_owned() } else { id.to_owned() }
    }

    pub fn add_entry(&mut self, entry: Entry, report: &mut Report) {
        report.read += 1;
        if let Some((namespace, _)) = entry.id.split_once(':')
            && !self.base.mods.contains(namespace)
            && !entry.choices.is_empty()
            && !entry.choices.iter().any(|choice| choice.when.asks_for_mod(namespace))
        {
            self.base.mods.insert(namespace.to_owned());
        }
        if entry.choices.iter().all(|choice| choice.recipe.is_err()) {
            report.overridden += usize::from(self.remove(&entry.id));
            self.unusable.insert(entry.id.clone(), entry);
        } else if let Some(&position) = self.positions.get(&entry.id) {
            report.overridden += 1;
            self.entries[position] = Some(entry);
        } else {
            report.overridden += usize::from(self.unusable.remove(&entry.id).is_some());
            self.positions.insert(entry.id.clone(), self.entries.len());
            self.entries.push(Some(entry));
        }
    }

    fn remove(&mut self, id: &str) -> bool {
        match self.positions.remove(id) {
            Some(position) => self.entries[position].take().is_some(),
            None => self.unusable.remove(id).is_some(),
        }
    }

    /// Drops the pack recipes and tags for which `hidden(namespace, path of the file)` holds.
    #[cfg(feature = "readers")]
    pub fn hide_files(&mut self, hidden: impl Fn(&str, &str) -> bool, report: &mut Report) {
        let is_hidden = |id: &str, origin: Origin, folder: &str| {
            let (namespace, path) = split_name(id);
            let plural = if origin == Origin::PluralPack { "s" } else { "" };
            origin.is_pack() && hidden(namespace, &format!("{folder}{plural}/{path}.json"))
        };
        self.base.tags.retain(|tag| !is_hidden(&tag.id.text, tag.origin, "tags/item"));
        let entries = self.entries.iter().flatten().chain(self.unusable.values());
        let ids: Vec<_> = entries
            .filter(|entry| is_hidden(&entry.id, entry.origin, "recipe"))
            .map(|entry| entry.id.clone())
            .collect();
        report.disabled += ids.iter().filter(|id| self.remove(id)).count();
    }

    /// Begins a run of packs, unless one is under way.
    pub fn begin_run(&mut self) {
        self.run_start.get_or_insert(self.entries.len());
    }

    pub fn end_run(&mut self) {
        let Some(start) = self.run_start.take() else { return };
        sort_run(&mut self.entries[start..]);
        for (position, entry) in self.entries.iter().enumerate().skip(start) {
            if let Some(known) = entry.as_ref().and_then(|entry| self.positions.get_mut(&entry.id)) {
                *known = position;
            }
        }
    }

    pub fn finish(mut self) -> (Base, Ordered) {
        let run_start = self.run_start.map(|start| {
            sort_run(&mut self.entries[start..]);
            self.entries[..start].iter().flatten().count()
        });
        let entries = self.entries.into_iter().flatten().collect();
        (self.base, Ordered { entries, run_start, unusable: self.unusable.into_values().collect() })
    }
}

/// The game's order: by path, then by namespace.
fn sort_run(run: &mut [Option<Entry>]) {
    run.sort_by_cached_key(|entry| {
        let (namespace, path) = split_name(&entry.as_ref()?.id);
        Some(format!("{path}\0{namespace}"))
    });
}
