//! One pack, from its files to its place in a draft.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::custom_item;
use super::find::Found;
use super::recipe::{self, Head};
use super::server_recipes::{self, List};
use super::variants::{self, Recipe};
use crate::define::{
    Base, BedrockFacts, Dialect, Draft, Entry, ItemDef, LegacyNames, Name, Origin, Refusal,
    StationDef, TagDef, UnlockDef,
};
use crate::diag::{File, Problem, Report};
use crate::limits::MAX_RECIPES;
use crate::source::Progress;
use crate::source::json::{Document, Node, Read, Syntax};
use crate::source::raw::Raw;

pub(super) struct Pack {
    named: File,
    /// What is simply added to that of earlier sources.
    base: Base,
    /// By kind and identifier, each with the format of its file.
    recipes: BTreeMap<String, ([u32; 3], Recipe)>,
    /// Its own items, each with its file and its tags.
    items: Vec<(File, ItemDef, Vec<Name>)>,
}

fn open(raw: &Raw, report: &mut Report) -> (File, Read<Document>) {
    let ((file, decoded), mut warnings) = (raw.decode(), Vec::new());
    let document =
        decoded.and_then(|()| Document::parse(&file, Syntax::TrailingCommas, &mut warnings));
    warnings.into_iter().for_each(|problem| report.warn(&file, problem));
    (file, document)
}

/// A path without its folders and its ending.
fn stem(path: &str) -> &str {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

fn skip(id: &str, file: &File, why: Refusal, report: &mut Report) {
    report.read += 1;
    report.skip(id, file, &why.reason);
    why.problem.into_iter().for_each(|problem| report.fault(true, file, problem));
}

fn read_file(raw: &Raw, names: &LegacyNames, report: &mut Report) -> Option<([u32; 3], Recipe)> {
    let ((file, document), mut warnings) = (open(raw, report), Vec::new());
    let head = document.as_ref().map_err(Problem::clone).and_then(|it| Head::read(Node::root(it)));
    let head = head.map_err(|problem| skip(stem(&raw.path), &file, problem.into(), report)).ok()?;
    let recipe = recipe::read(&head, names, &file, &mut warnings);
    warnings.into_iter().for_each(|problem| report.warn(&file, problem));
    let recipe = recipe.map_err(|why| skip(&head.identifier.text, &file, why, report)).ok()?;
    Some((head.format, recipe))
}

impl Pack {
    pub fn read(
        found: Found,
        names: &LegacyNames,
        progress: Option<&Progress>,
        report: &mut Report,
    ) -> Self {
        let Found { named, base, lists, recipes, items, is_ignored } = found;
        let mut pack = Self { named, base, recipes: BTreeMap::new(), items: Vec::new() };
        if is_ignored {
            for raw in &recipes {
                report.read += 1;
                report.skip(stem(&raw.path), &raw.named(), "ignored pack");
            }
            return pack;
        }

        progress.inspect(|progress| progress.add_found(recipes.len()));
        // A small file may become thousands of recipes, so they are counted as they are made.
        let made = AtomicUsize::new(report.read);
        let is_within_limit = || made.load(Ordering::Relaxed) <= MAX_RECIPES;
        let read_one = |raw: &Raw| {
            let mut told = report.part();
            let recipe = is_within_limit().then(|| read_file(raw, names, &mut told)).flatten();
            made.fetch_add(
                recipe.as_ref().map_or(0, |(_, it)| it.variants.len()),
                Ordering::Relaxed,
            );
            progress.inspect(|progress| progress.add_done());
            (recipe, told)
        };
        let parsed: Vec<_> = recipes.par_iter().with_min_len(64).map(read_one).collect();
        if !is_within_limit() {
            let message = format!("a book holds at most {MAX_RECIPES} recipes");
            report.error(&pack.named, Problem::general("limit", message));
            return pack;
        }
        for (recipe, told) in parsed {
            report.absorb(told);
            recipe.into_iter().for_each(|(format, recipe)| pack.add(format, recipe, report));
        }

        let mut recorded = server_recipes::Reader::new(names);
        lists.iter().for_each(|raw| pack.read_list(raw, &mut recorded, report));
        for raw in &items {
            let (file, document) = open(raw, report);
            match document.and_then(|document| custom_item::read(Node::root(&document))) {
                Ok((def, tags)) => pack.items.push((file, def, tags)),
                Err(problem) => report.fault(true, &file, problem),
            }
        }
        pack
    }

    fn read_list(
        &mut self,
        raw: &Raw,
        reader: &mut server_recipes::Reader<'_>,
        report: &mut Report,
    ) {
        let Some(list) = List::named(stem(&raw.path)) else {
            return report.leave_out(&raw.named(), "recipes that only the game's code can follow");
        };
        let ((file, document), mut warnings) = (open(raw, report), Vec::new());
        match document.as_ref().map_err(Problem::clone).and_then(|it| Node::root(it).list()) {
            Err(problem) => report.fault(true, &file, problem),
            Ok(nodes) => {
                for (number, node) in (1..).zip(nodes) {
                    match reader.read(list, node, &file, &mut warnings) {
                        Ok(recipe) => self.add([0; 3], recipe, report),
                        Err(why) => {
                            skip(&format!("{}/{number}", stem(&raw.path)), &file, why, report)
                        }
                    }
                }
            }
        }
        warnings.into_iter().for_each(|problem| report.warn(&file, problem));
    }

    /// Of two files with one recipe, that of the higher format counts, and then the later.
    fn add(&mut self, format: [u32; 3], recipe: Recipe, report: &mut Report) {
        let key = format!("{} {}", recipe.kind, recipe.identifier.text);
        let rival = self.recipes.get(&key).map(|(format, _)| *format);
        if rival.is_some() {
            report.read += 1;
            report.overridden += 1;
        }
        if rival.is_none_or(|rival| format >= rival) {
            self.recipes.insert(key, (format, recipe));
        }
    }

    pub fn stack_on(mut self, draft: &mut Draft, report: &mut Report) {
        self.stack_items(&mut draft.base);
        draft.end_run();
        for key in self.recipes.keys() {
            for id in draft.base.bedrock.files.remove(key).unwrap_or_default() {
                report.overridden += usize::from(draft.remove(&id));
                draft.base.priorities.remove(&id);
                draft.base.unlocks.remove(&id);
            }
        }
        // Among equal priorities the first in the book wins, so this is the game's order.
        let mut recipes = Vec::from_iter(std::mem::take(&mut self.recipes));
        recipes
            .sort_by_cached_key(|(_, (_, it))| (it.kind != "shaped", it.identifier.text.clone()));
        for (key, (_, recipe)) in recipes {
            self.stack_recipe(key, recipe, draft, report);
        }

        let bedrock = BedrockFacts { packs: 1, ..self.base.bedrock };
        let dialect = draft.base.dialect.or(Some(Dialect::Nbt));
        draft.base.stack(
            Base { bedrock, dialect, namespaced: true, has_packs: true, ..self.base },
            &self.named,
        );
    }

    fn stack_items(&mut self, base: &mut Base) {
        let member =
            |def: &ItemDef| Name { text: format!("{}@*", def.id.text).into(), at: def.id.at };
        // Only an item's own file adds it to a tag in this way, and this pack has replaced those.
        let own: BTreeSet<_> = self.items.iter().map(|(_, def, _)| member(def).text).collect();
        base.tags.retain(|tag| {
            !(tag.origin.is_pack() && tag.optional.iter().any(|it| own.contains(&it.text)))
        });
        for (file, def, tags) in self.items.drain(..) {
            let tag = |id| TagDef {
                id,
                optional: vec![member(&def)],
                origin: Origin::Pack,
                file: file.clone(),
                ..TagDef::default()
            };
            base.tags.extend(tags.into_iter().map(tag));
            base.items.push(ItemDef { file, ..def });
        }
    }

    fn stack_recipe(
        &mut self,
        key: String,
        recipe: Recipe,
        draft: &mut Draft,
        report: &mut Report,
    ) {
        let Recipe { identifier, kind, priority, variants, unlock, file } = recipe;
        if variants.is_empty() {
            report.read += 1;
            report.disabled += 1;
            return;
        }
        let mut ids = Vec::new();
        for (suffix, mut def) in variants {
            let mut id = format!("{}{suffix}", identifier.text);
            // Recipes of two kinds may share an identifier.
            while self.base.priorities.contains_key(&id) || draft.base.priorities.contains_key(&id)
            {
                id = format!("{id}/{kind}");
            }
            let is_new = |new: &StationDef| {
                !self
                    .base
                    .stations
                    .iter()
                    .chain(&draft.base.stations)
                    .any(|old| old.id.text == new.id.text)
            };
            let station = variants::declaration(def.station_name()).filter(is_new);
            self.base.stations.extend(station);
            self.base.priorities.insert(id.clone(), -priority);
            def.id = Name { text: id.as_str().into(), at: identifier.at };
            draft.add_entry(Entry::plain(def, Origin::Pack, &file), report);
            ids.push(id);
        }
        if !(unlock.items.is_empty() && unlock.triggers.is_empty()) {
            self.base.unlocks.insert(
                ids[0].clone(),
                UnlockDef { recipes: ids.clone(), origin: Origin::Pack, ..unlock },
            );
        }
        self.base.bedrock.files.insert(key, ids);
    }
}
