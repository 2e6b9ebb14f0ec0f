//! Resolves the names of a [`Draft`] and lays it out as tables. It knows no game: what one implies
//! arrives as definitions, or as an argument.

mod absent;
mod defaults;
mod fuels;
mod ingredients;
mod items;
mod known;
mod lints;
mod names;
mod owners;
mod pool;
mod preferred;
mod raw;
mod recipe;
mod runs;
mod select;
mod stations;
mod tags;
mod terms;
mod unlink;
mod unlocks;
mod validate;

use std::collections::BTreeMap;
use std::sync::Arc;

use ahash::AHashMap;

pub(crate) use self::defaults::fill_special;
use self::ingredients::Ingredients;
use self::items::Items;
pub(crate) use self::owners::TagOwner;
use self::pool::Pool;
use self::recipe::Lowering;
use self::runs::Runs;
use self::select::{Selection, refuse};
use self::stations::Stations;
use self::tags::Tags;
#[cfg(feature = "readers")]
pub(crate) use self::unlink::recipe as recipe_def;
pub(crate) use self::unlink::unlink;
use super::draft::Draft;
use super::report::Report;
use crate::define::{Base, Code, Condition, Definitions, Entry, File, Form, RecipePlace};
use crate::limits::{MAX_MEMBERS, MAX_RECIPES};
use crate::store::model::{Added, BookRow, Model, ModelTables};

const DEFAULT_SEARCH_LIMIT: u32 = 4096;

/// A linked book.
pub(crate) struct Linked {
    pub tables: ModelTables,
    pub added: Added,
    pub definitions: Definitions,
    /// The place of each recipe, in book order.
    pub places: Vec<RecipePlace>,
    /// By the name of a source: a number that is higher for a later one.
    pub source_ranks: AHashMap<Arc<str>, usize>,
}

/// What a game implies for its packs.
#[derive(Default)]
pub(crate) struct GameFacts {
    /// These count as loaded, unless the book's rules name others.
    pub implied_mods: &'static [&'static str],
    /// The namespaces of the tags that the game and its loaders bring.
    pub tag_owners: &'static [TagOwner],
    /// A block whose name has one of these parts is placed from another item.
    pub blocks_without_items: &'static [&'static str],
    /// The item that others come in, whose names then end in `_` and its own.
    pub container: &'static str,
}

/// Gives nothing when `report` has an error.
pub(crate) fn link(mut draft: Draft, game: &GameFacts, report: &mut Report) -> Option<Linked> {
    let source_ranks = std::mem::take(&mut draft.sources).into_iter().zip(0..).collect();
    let (mut base, ordered) = draft.finish();
    let noted = std::mem::take(&mut base.absent);
    let whole_book = File::default();
    validate::header(&base).into_iter().for_each(|problem| report.error(&whole_book, problem));
    if ordered.entries.len() > MAX_RECIPES {
        let message = format!("a book holds at most {MAX_RECIPES} recipes");
        report.error(&whole_book, Code::Limit.general(message));
        return None;
    }

    // An item belongs to the book once anything live names it, and defaults apply to those items.
    // So tags and recipes are gone through for their names before any recipe is laid out.
    let (mut pool, mut runs) = (Pool::new(), Runs::default());
    let stations = Stations::declare(&base, &mut pool, report);
    let mut items = Items::declare(&base, game, report);
    let tags = Tags::resolve(&base, &mut items, &mut runs, report);
    let (chosen, used_tags) =
        Selection::new(&base, &tags, &stations, &mut items, report).select(&ordered);
    let mut ingredients = Ingredients::new(&tags, runs);
    defaults::apply_to_items(&base, &tags, &mut items, &mut ingredients, report);
    items.report_unknown(|tag| tags.chain(tag), report);
    lints::block_tags(&base, &tags, &used_tags, &items, &ingredients.runs, report);
    let ids = ordered.entries.iter().chain(&ordered.unusable).map(|entry| entry.id.text.as_str());
    let ids = ids.chain(noted.iter().map(|it| &*it.id));
    unlocks::check(&base, ids, &items, &tags, &ingredients.runs, report);

    let mut raw = raw::resolve(&base, &items, &tags, &ingredients.runs, report);
    let mut fuels = fuels::resolve(&base, &items, &tags, &ingredients.runs, report);
    let mut lowering = Lowering::new(&base, &items, ingredients, stations, pool);
    let (mut places, mut kept_entries) = (Vec::new(), BTreeMap::new());
    for (position, (entry, choice)) in ordered.entries.into_iter().zip(chosen).enumerate() {
        let fate = choice
            .map_or(Fate::Absent, |choice| lower(&mut lowering, &entry, choice as usize, report));
        if fate != Fate::Absent {
            places.push(RecipePlace::of(&entry));
        }
        if fate != Fate::WhollyInTables {
            kept_entries.insert(position, entry);
        }
    }

    let (mut pool, runs) = lowering.finish();
    if runs.is_over_limit() {
        let message = format!("tags and ingredients have more than {MAX_MEMBERS} members in all");
        report.error(&whole_book, Code::Limit.general(message));
    }
    let numbering = items.store(&mut pool, report);
    if report.failed {
        return None;
    }
    tags.store(&mut pool);
    pool.tables.members = runs.renumbered(|item| numbering.of(item));
    pool.tables.outputs.iter_mut().for_each(|output| output.item = numbering.of(output.item));
    raw.iter_mut().chain(&mut fuels).for_each(|member| member.item = numbering.of(member.item));
    raw.sort_unstable();
    (pool.added.raw, pool.added.fuels, pool.added.game) = (raw, fuels, base.java.game.clone());
    store_header(&base, &mut pool);
    let (tables, mut added) = pool.finish();
    if !(base.prefer.is_empty() && noted.is_empty() && report.skipped().is_empty()) {
        let model = Model::new(tables.view(), &Added::default()).ok()?;
        added.preferred = preferred::resolve(&base, &model, report);
        base.absent = absent::settle(noted, report.skipped(), &model);
    }
    let definitions = Definitions {
        base,
        run_start: ordered.run_start,
        ended_run: ordered.ended_run,
        entries: kept_entries,
    };
    Some(Linked { tables, added, definitions, places, source_ranks })
}

/// What became of an entry. Unless the tables tell all of it, the archive keeps it as it was
/// written, since a later source may change what it means.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Absent,
    PartlyInTables,
    WhollyInTables,
}

fn lower(lowering: &mut Lowering<'_>, entry: &Entry, choice: usize, report: &mut Report) -> Fate {
    let choices = entry.choices();
    let Ok(def) = &choices[choice].recipe else { return Fate::Absent };
    if let Err(why) = lowering.add(entry, def, report) {
        refuse(entry, &why, report);
        return Fate::Absent;
    }
    let is_unconditional = matches!(&choices[..], [only] if only.when == Condition::True);
    let is_special = matches!(def.form, Form::Special(..));
    if is_unconditional && !is_special { Fate::WhollyInTables } else { Fate::PartlyInTables }
}

fn store_header(base: &Base, pool: &mut Pool) {
    let id = base.id.as_deref().unwrap_or("book");
    let version = base.version.unwrap_or(1);
    let named_catalog = base.catalogs.iter().rfind(|catalog| catalog.id.is_some());
    let catalog_id = named_catalog.and_then(|catalog| catalog.id.as_deref()).unwrap_or(id);
    let row = BookRow {
        id: pool.text(id),
        version,
        catalog_id: pool.text(catalog_id),
        catalog_version: named_catalog.map_or(version, |catalog| catalog.version.unwrap_or(1)),
        search_limit: base.search_limit.unwrap_or(DEFAULT_SEARCH_LIMIT),
        dialect: base.dialect.unwrap_or_default() as u32,
        namespaced: base.namespaced.into(),
    };
    pool.tables.book.push(row);
}
