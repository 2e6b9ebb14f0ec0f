//! Resolves the names of a [`Draft`] and lays it out as tables.

mod ingredients;
mod items;
mod names;
mod pool;
mod recipe;
mod runs;
mod special;
mod tags;
mod validate;

use std::borrow::Cow;

use ahash::AHashSet;

use self::ingredients::Ingredients;
use self::items::Items;
pub(crate) use self::names::split_aux;
use self::pool::Pool;
use self::recipe::Lowering;
use self::runs::Runs;
use self::tags::Tags;
use super::define::entry::{Condition, Entry, Refusal};
use super::define::ingredient::Name;
use super::define::recipe::{Form, RecipeDef};
use super::diagnostic::{File, Problem, Spot};
use super::draft::{Base, Draft};
use super::report::Report;
use super::rows::{BookRow, ModelTables};
use super::unlink::Definitions;
use crate::limits::{MAX_MEMBERS, MAX_RECIPES};

const DEFAULT_SEARCH_LIMIT: u32 = 4096;

/// A linked book.
pub(crate) struct Linked {
    pub tables: ModelTables,
    pub definitions: Definitions,
    /// The file of each recipe, in book order.
    pub files: Vec<File>,
}

/// Gives nothing when `report` has an error.
pub(crate) fn link(draft: Draft, report: &mut Report) -> Option<Linked> {
    let (base, ordered) = draft.finish();
    let whole_book = File::default();
    validate::header(&base).into_iter().for_each(|problem| report.error(&whole_book, problem));
    if ordered.entries.len() > MAX_RECIPES {
        report.error(
            &whole_book,
            Problem::new("limit", Spot(None), format!("a book holds at most {MAX_RECIPES} recipes")),
        );
        return None;
    }
    let mut items = Items::declare(&base, report);
    let mut runs = Runs::default();
    let tags = Tags::resolve(&base, &mut items, &mut runs, report);

    let mut selection = Selection { base: &base, tags: &tags, items: &mut items, report, warned: AHashSet::new() };
    let chosen: Vec<_> = ordered.entries.iter().chain(&ordered.unusable).map(|entry| selection.choose(entry)).collect();
    let recipes: Vec<_> = ordered.entries.iter().zip(chosen).map(|(entry, def)| selection.admit(entry, def?)).collect();

    let mut ingredients = Ingredients::new(&tags, runs);
    items.apply_defaults(&base, &mut ingredients, report);
    items.report_unknown(&tags, report);
    let mut lowering = Lowering::new(&items, ingredients, base.dialect.unwrap_or_default());
    let mut files = Vec::new();
    let mut rebuildable = Vec::with_capacity(recipes.len());
    for (entry, def) in ordered.entries.iter().zip(&recipes) {
        let live = def
            .as_ref()
            .is_some_and(|def| lowering.add(entry, def, report).map_err(|why| refuse(entry, &why, report)).is_ok());
        files.extend(live.then(|| entry.file.clone()));
        let special = def.as_ref().is_some_and(|def| matches!(def.form, Form::Special(..)));
        rebuildable.push(live && !special && matches!(&entry.choices[..], [only] if only.when == Condition::True));
    }
    let (mut pool, runs) = lowering.finish();
    if runs.is_over_limit() {
        let message = format!("tags and ingredients have more than {MAX_MEMBERS} members in all");
        report.error(&whole_book, Problem::new("limit", Spot(None), message));
    }
    let numbers = items.store(&mut pool, report);
    if report.failed {
        return None;
    }
    tags.store(&mut pool);
    pool.tables.members = runs.renumbered(&numbers);
    pool.tables.outputs.iter_mut().for_each(|output| output.item = numbers[output.item as usize]);
    store_header(&base, &mut pool);
    drop(recipes);
    let entries = ordered.entries.into_iter().enumerate().filter(|(position, _)| !rebuildable[*position]).collect();
    Some(Linked {
        tables: pool.tables,
        definitions: Definitions { base, run_start: ordered.run_start, entries },
        files,
    })
}

fn store_header(base: &Base, pool: &mut Pool) {
    let (id, version) = (base.id.as_deref().unwrap_or("book"), base.version.unwrap_or(1));
    let named =
        base.catalogs.iter().rev().find_map(|catalog| Some((catalog.id.as_deref()?, catalog.version.unwrap_or(1))));
    let (catalog_id, catalog_version) = named.unwrap_or((id, version));
    let row = BookRow {
        id: pool.text(id),
        version,
        catalog_id: pool.text(catalog_id),
        catalog_version,
        search_limit: base.search_limit.unwrap_or(DEFAULT_SEARCH_LIMIT),
        dialect: base.dialect.unwrap_or_default() as u32,
        namespaced: base.namespaced.into(),
    };
    pool.tables.book.push(row);
}

/// A book's recipe that cannot be compiled is an error. A pack's is skipped and counted.
fn refuse(entry: &Entry, why: &Refusal, report: &mut Report) {
    let in_pack = entry.origin.is_pack();
    match &why.problem {
        Some(problem) => report.fault(in_pack, &entry.file, problem.clone()),
        None if in_pack => {}
        None => report
            .error(&entry.file, Problem::new("unsupported", Spot(None), format!("{:?}: {}", entry.id, why.reason))),
    }
    if in_pack {
        report.skip(&entry.id, &entry.file, &why.reason);
    }
}

/// Decides which recipes are live, and collects the items that they name.
struct Selection<'a, 'b> {
    base: &'a Base,
    tags: &'b Tags<'a>,
    items: &'b mut Items<'a>,
    report: &'b mut Report,
    /// Tags that have had their one warning.
    warned: AHashSet<String>,
}

impl Selection<'_, '_> {
    fn holds(&self, condition: &Condition) -> bool {
        match condition {
            Condition::True => true,
            Condition::ModLoaded(id) => self.items.is_loaded(id),
            Condition::ItemExists(name) => self.items.exists(name),
            Condition::TagEmpty(name) => self.tags.members(name).is_none_or(|run| run.len == 0),
            Condition::Not(inner) => !self.holds(inner),
            Condition::All(list) => list.iter().all(|inner| self.holds(inner)),
            Condition::Any(list) => list.iter().any(|inner| self.holds(inner)),
        }
    }

    fn choose<'e>(&mut self, entry: &'e Entry) -> Option<&'e RecipeDef> {
        let Some(choice) = entry.choices.iter().find(|choice| self.holds(&choice.when)) else {
            self.report.disabled += 1;
            return None;
        };
        choice.recipe.as_ref().map_err(|why| refuse(entry, why, self.report)).ok()
    }

    fn admit<'e>(&mut self, entry: &'e Entry, def: &'e RecipeDef) -> Option<Cow<'e, RecipeDef>> {
        let in_pack = entry.origin.is_pack();
        let def = special::with_defaults(def, &self.base.rule_defaults);
        let faults = validate::recipe(entry, &def, self.report);
        let mut names: Vec<&Name> = def.outputs.iter().map(|output| &output.item).collect();
        def.each_ingredient(|expr| expr.each_name(&mut |name| names.push(name)));
        let mut refusal = (!faults.is_empty()).then_some("broken file");
        faults.into_iter().for_each(|problem| self.report.fault(in_pack, &entry.file, problem));
        for name in &names {
            let Some(tag) = name.tag() else { continue };
            let run = self.tags.members(tag);
            refusal = refusal.or(run.is_none().then_some("undefined tag"));
            if run.is_some_and(|run| run.len > 0) || (in_pack || run.is_some()) && !self.warned.insert(tag.to_owned()) {
                continue;
            }
            match self.tags.complaint(name) {
                Some(problem) if run.is_some() => self.report.warn(&entry.file, problem),
                Some(problem) if in_pack || !self.tags.is_defined(tag) || !self.report.failed => {
                    self.report.fault(in_pack, &entry.file, problem);
                }
                _ => {}
            }
        }
        if let Some(reason) = refusal.filter(|_| in_pack) {
            self.report.skip(&entry.id, &entry.file, reason);
            return None;
        }
        let mut named = true;
        for name in names.iter().filter(|name| name.tag().is_none()) {
            named &= self.items.mention(name, in_pack, &entry.file, None, self.report).is_some();
        }
        (named && refusal.is_none()).then_some(def)
    }
}
