//! A parsed pack's place in a draft: what it replaces, and what it beats.

use std::collections::BTreeSet;

use super::pack::Pack;
use super::variants::{self, Recipe};
use crate::define::{
    Base, BedrockFacts, Catalog, Dialect, Draft, Entry, ItemDef, Name, Origin, StationDef, TagDef,
    UnlockDef,
};
use crate::diag::Report;

impl Pack {
    pub fn stack_on(mut self, draft: &mut Draft, report: &mut Report) {
        self.stack_items(&mut draft.base);
        draft.end_run();
        self.replace_lower_recipes(draft, report);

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

    fn replace_lower_recipes(&self, draft: &mut Draft, report: &mut Report) {
        if draft.base.bedrock.files.is_empty() {
            return;
        }
        let variants = self.recipes.values().flat_map(|(_, recipe)| &recipe.variants);
        let recorded = variants.map(|(_, def)| variants::signature(def));
        let own = self.recipes.keys().chain(self.base.bedrock.files.keys()).cloned();
        own.chain(recorded).for_each(|key| draft.replace_bedrock_file(&key, report));
    }

    fn stack_items(&mut self, base: &mut Base) {
        let member =
            |def: &ItemDef| Name { text: format!("{}@*", def.id.text).into(), at: def.id.at };
        // Only an item's own file adds it to a tag in this way, and this pack has replaced those.
        let own: BTreeSet<_> = self.items.iter().map(|(_, def, _)| member(def).text).collect();
        base.tags.retain(|tag| {
            !(tag.origin.is_pack() && tag.optional.iter().any(|it| own.contains(&it.text)))
        });
        let mut defs = Vec::new();
        for (file, def, tags) in self.items.drain(..) {
            let tag = |id| TagDef {
                id,
                optional: vec![member(&def)],
                origin: Origin::Pack,
                file: file.clone(),
                ..TagDef::default()
            };
            base.tags.extend(tags.into_iter().map(tag));
            defs.push(ItemDef { file, ..def });
        }
        // A catalog would make the pack's namespace one whose every item is known.
        match base.catalog_is_closed {
            true => base.catalogs.push(Catalog { items: defs, ..Catalog::default() }),
            false => base.items.extend(defs),
        }
    }

    fn stack_recipe(
        &mut self,
        key: String,
        recipe: Recipe,
        draft: &mut Draft,
        report: &mut Report,
    ) {
        let Recipe { identifier, kind, priority, is_recorded, variants, unlock, file } = recipe;
        if variants.is_empty() {
            report.read += 1;
            report.disabled += 1;
        }
        let recorded = variants.first().filter(|_| is_recorded);
        let key = recorded.map_or(key, |(_, def)| variants::signature(def));
        let mut ids = Vec::new();
        for (suffix, mut def) in variants {
            let id =
                draft.free_bedrock_id(format!("{}{suffix}", identifier.text), &kind, &self.base);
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
        if let Some(first) =
            ids.first().filter(|_| !(unlock.items.is_empty() && unlock.triggers.is_empty()))
        {
            self.base.unlocks.insert(
                first.clone(),
                UnlockDef { recipes: ids.clone(), origin: Origin::Pack, ..unlock },
            );
        }
        self.base.bedrock.files.entry(key).or_default().extend(ids);
    }
}
