//! Collects a book's items, from declarations and from mentions, and numbers them.
//!
//! Until [`Items::store`], an item goes by its position here.

use ahash::{AHashMap, AHashSet};

use super::ingredients::Ingredients;
use super::names::{check_item, split_aux};
use super::pool::Pool;
use super::tags::Tags;
use super::validate;
use crate::limits::MAX_ITEMS;
use crate::model::define::ingredient::Name;
use crate::model::define::item::ItemDef;
use crate::model::diagnostic::{File, Problem, Spot};
use crate::model::draft::{Base, DEFAULT_NAMESPACE, full_name, split_name};
use crate::model::nearest::Suggestions;
use crate::model::report::Report;
use crate::model::rows::{ANY_AUX, FIRST_UNPINNED, ItemRow, Member};
use crate::model::tables::NONE;

const DEFAULT_MAX_STACK: u32 = 64;
/// Mods that count as loaded in every book.
const ALWAYS_LOADED: [&str; 6] = [DEFAULT_NAMESPACE, "forge", "neoforge", "fabric", "fabricloader", "fabric-api"];

struct Known {
    def: ItemDef,
    declared: bool,
    in_pack: bool,
}

/// A mention of an item that was not declared.
struct Suspect {
    item: usize,
    in_pack: bool,
    file: File,
    at: Spot,
    tag: Option<usize>,
}

pub(super) struct Items<'a> {
    base: &'a Base,
    list: Vec<Known>,
    positions: AHashMap<String, usize>,
    /// The namespaces in which a catalog lists items.
    covered: AHashSet<String>,
    any_declared: bool,
    suspects: Vec<Suspect>,
}

impl<'a> Items<'a> {
    pub fn declare(base: &'a Base, report: &mut Report) -> Self {
        let mut items = Self {
            base,
            list: Vec::new(),
            positions: AHashMap::new(),
            covered: AHashSet::new(),
            any_declared: false,
            suspects: Vec::new(),
        };
        let listed = || base.catalogs.iter().flat_map(|catalog| &catalog.items);
        for def in listed().chain(&base.items) {
            let faults = check_item(&def.id.text, def.id.at).err().into_iter().chain(validate::item(def));
            faults.for_each(|problem| report.error(&def.file, problem));
            let position = items.position(&def.id.text);
            let known = &mut items.list[position];
            known.def.overlay(def);
            (known.declared, known.def.id.at, known.def.file) = (true, def.id.at, def.file.clone());
        }
        items.any_declared = !items.list.is_empty();
        items.covered = listed().map(|def| split_name(&def.id.text).0.to_owned()).collect();
        // A host's registry is the last word on numbers: what it lacks has none.
        if let Some(pinning) =
            base.catalogs.iter().rfind(|catalog| catalog.items.iter().any(|def| def.number.is_some()))
        {
            items.list.iter_mut().for_each(|known| known.def.number = None);
            for def in &pinning.items {
                let position = items.position(&def.id.text);
                items.list[position].def.number = def.number;
            }
        }
        for def in listed().chain(&base.items) {
            items.mention_remainder(def, false, report);
        }
        items
    }

    fn position(&mut self, name: &str) -> usize {
        let name = full_name(name, self.base.namespaced);
        self.positions.get(&*name).copied().unwrap_or_else(|| {
            self.list.push(Known { def: ItemDef::new(&*name), declared: false, in_pack: false });
            self.positions.insert(name.into_owned(), self.list.len() - 1);
            self.list.len() - 1
        })
    }

    fn mention_remainder(&mut self, def: &ItemDef, trusted: bool, report: &mut Report) {
        let Some(name) = def.remainder.as_ref().filter(|name| !name.text.is_empty()) else { return };
        if self.mention(name, trusted, &def.file, None, report).is_some_and(|member| member.aux == ANY_AUX) {
            report.error(&def.file, Problem::new("bad-name", name.at, "a remainder is one item, so it cannot be @*"));
        }
    }

    /// Adds the item if it is new. Gives nothing, and reports why, for a malformed name.
    pub fn mention(
        &mut self,
        name: &Name,
        in_pack: bool,
        file: &File,
        tag: Option<usize>,
        report: &mut Report,
    ) -> Option<Member> {
        let split = split_aux(&name.text).map_err(|message| Problem::new("bad-name", name.at, message));
        let checked = split.and_then(|(item, aux)| check_item(item, name.at).map(|()| (item, aux)));
        let (item, aux) = checked.map_err(|problem| report.error(file, problem)).ok()?;
        let item = self.position(item);
        let known = &mut self.list[item];
        if self.any_declared && !known.declared && !known.in_pack {
            self.suspects.push(Suspect { item, in_pack, file: file.clone(), at: name.at, tag });
        }
        known.in_pack |= in_pack;
        Some(Member { item: item as u32, aux, test: NONE })
    }

    /// The item that `text` names, if the book has it.
    pub fn member(&self, text: &str) -> Option<Member> {
        let (item, aux) = split_aux(text).ok()?;
        Some(Member { item: *self.positions.get(&*full_name(item, self.base.namespaced))? as u32, aux, test: NONE })
    }

    pub fn def(&self, item: u32) -> &ItemDef {
        &self.list[item as usize].def
    }

    pub fn max_stack(&self, item: u32) -> Option<u32> {
        let known = &self.list[item as usize];
        known.def.max_stack.or((known.declared || !self.base.has_packs).then_some(DEFAULT_MAX_STACK))
    }

    pub fn is_loaded(&self, namespace: &str) -> bool {
        ALWAYS_LOADED.contains(&namespace) || self.base.mods.contains(namespace)
    }

    /// Whether an optional item counts.
    pub fn exists(&self, name: &str) -> bool {
        let (namespace, _) = split_name(name);
        let declared = self.member(name).is_some_and(|member| self.list[member.item as usize].declared);
        declared || (self.base.has_packs && self.is_loaded(namespace) && !self.covered.contains(namespace))
    }

    /// Later defaults win over earlier ones, and declarations over both.
    pub fn apply_defaults(&mut self, base: &Base, ingredients: &mut Ingredients<'_>, report: &mut Report) {
        for defaults in base.item_defaults.iter().rev() {
            validate::item(&defaults.set).into_iter().for_each(|problem| report.error(&defaults.set.file, problem));
            if defaults.when.as_ref().is_some_and(|name| self.member(name).is_none()) {
                continue;
            }
            let members = ingredients.present(&defaults.items, self);
            if !members.is_empty() {
                self.mention_remainder(&defaults.set, base.has_packs, report);
            }
            for member in members {
                let def = &mut self.list[member.item as usize].def;
                let stated = def.clone();
                def.overlay(&defaults.set);
                def.overlay(&stated);
            }
        }
    }

    pub fn report_unknown(&self, tags: &Tags<'_>, report: &mut Report) {
        let suggestions = Suggestions::default();
        for suspect in &self.suspects {
            let known = &self.list[suspect.item];
            let name = known.def.id.text.as_str();
            let in_catalog_namespace = self.covered.contains(split_name(name).0);
            if if suspect.in_pack { !in_catalog_namespace } else { known.in_pack } {
                continue;
            }
            let hint = suggestions
                .hint(name, self.list.iter().filter(|known| known.declared).map(|known| known.def.id.text.as_str()));
            let place = suspect.tag.map_or_else(String::new, |tag| format!("in {}: ", tags.chain(tag)));
            if suspect.in_pack {
                report.warn(
                    &suspect.file,
                    Problem::new("unknown-item", suspect.at, format!("{place}{name:?} is not in the catalog{hint}")),
                );
            } else {
                report.error(
                    &suspect.file,
                    Problem::new("unknown-item", suspect.at, format!("{place}the item {name:?} is not declared{hint}")),
                );
            }
        }
    }

    /// Writes the item table, and returns each item's number.
    pub fn store(&self, pool: &mut Pool, report: &mut Report) -> Vec<u32> {
        if self.list.len() > MAX_ITEMS {
            report.error(
                &File::default(),
                Problem::new("limit", Spot(None), format!("a book holds at most {MAX_ITEMS} items")),
            );
        }
        let mut order: Vec<_> = self.list.iter().map(|known| &known.def).enumerate().collect();
        order.sort_unstable_by_key(|(_, def)| (def.number.unwrap_or(u32::MAX), &def.id.text));
        // The low bits of unpinned numbers follow on from the pinned ones, so one small table can serve both.
        let mut unpinned =
            order.iter().filter_map(|(_, def)| def.number).max().map_or(1, |last| FIRST_UNPINNED + last + 1)..;
        let mut numbers = vec![0; order.len()];
        for (position, def) in &order {
            numbers[*position] = def.number.or_else(|| unpinned.next()).unwrap_or_default();
        }
        for pair in order.windows(2) {
            let (first, second) = (pair[0].1, pair[1].1);
            if let Some(number) = first.number.filter(|_| first.number == second.number) {
                let message = format!("{:?} and {:?} both have the number {number}", first.id.text, second.id.text);
                report.error(&second.file, Problem::new("duplicate-number", second.id.at, message));
            }
        }
        for (position, def) in order {
            let remainder = def.remainder.as_ref().and_then(|name| self.member(&name.text));
            let row = ItemRow {
                number: numbers[position],
                name: pool.text(&def.id.text),
                label: pool.text(def.label.as_deref().unwrap_or_default()),
                max_stack: def.max_stack.unwrap_or(DEFAULT_MAX_STACK),
                weight: def.weight.unwrap_or(0),
                max_damage: def.max_damage.unwrap_or(0),
                remainder: remainder.map_or(0, |member| numbers[member.item as usize]),
                remainder_aux: remainder.map_or(0, |member| member.aux),
                fuel_ticks: def.fuel_ticks.unwrap_or(0),
                armour_slot: def.armour_slot.map_or(NONE, |slot| slot as u32),
                traits: pool.data(&def.traits),
                meta: pool.data(&def.meta),
            };
            pool.tables.items.push(row);
        }
        numbers
    }
}
