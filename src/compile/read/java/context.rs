//! What all sources together say about how each is to be read.

use super::find::layout::FileKind;
use super::find::{Found, SourcePacks, Standing};
use super::game::BREWING_FORMAT;
use super::settings::Settings;
use super::target::{Loader, Target};
use super::{mods, plain_tag};
use crate::compile::game_facts::JAVA;
use crate::compile::read::mapping::Mappings;
use crate::compile::report::Report;
use crate::define::{Base, Facts, File, Game, Name, TagDef};
use crate::value::{DEFAULT_NAMESPACE, split_name};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;

pub(super) struct PackContext<'a> {
    pub settings: &'a Settings,
    pub mappings: &'a Mappings,
    pub target: Target,
    /// The `pack.mcmeta` that is reported already for declaring another version.
    pub overruled: Option<File>,
    /// The mods that manifests, archives or the caller name.
    stated_mods: BTreeSet<String>,
    /// How many packs without a manifest have recipes in each namespace.
    namespaces: BTreeMap<String, usize>,
    /// Whether a mod that nothing tells of can be taken as absent.
    pub knows_all_mods: bool,
    /// Whether blasting and smoking state a furnace's time, which their fuel then halves.
    pub fuel_sets_speed: bool,
    /// By id, lowest first.
    potion_tags: BTreeMap<String, Vec<TagDef>>,
    /// The block tags that ingredients have asked for.
    pub wanted_block_tags: Mutex<BTreeSet<String>>,
}

impl Found {
    /// Whether its recipes' namespaces stand in for a manifest.
    pub(super) fn implies_mods(&self) -> bool {
        matches!(self.standing, Standing::Alone | Standing::InMods)
            && self.mod_ids().next().is_none()
    }

    pub(super) fn mod_ids(&self) -> impl Iterator<Item = &String> {
        self.manifests.iter().flat_map(|manifest| &manifest.ids)
    }

    fn vouched(&self) -> BTreeSet<&str> {
        let recipes = self.files.iter().filter(|file| file.folder.kind == FileKind::Recipe);
        let own = recipes.filter(|file| file.overlay.is_none()).map(|file| split_name(&file.id).0);
        if self.implies_mods() { own.collect() } else { BTreeSet::new() }
    }
}

impl<'a> PackContext<'a> {
    /// Drops from `sources` the mods that are not loaded. `known` is what the caller and the
    /// archives among the sources say.
    pub fn settle(
        sources: &mut [SourcePacks],
        known: &[&Base],
        settled: &Settled,
        settings: &'a Settings,
        mappings: &'a Mappings,
        report: &mut Report,
    ) -> Self {
        let target = settled.target;
        mods::settle(sources, target, report);

        let packs = || sources.iter().flat_map(|contents| &contents.packs);
        let mut namespaces = BTreeMap::new();
        packs()
            .flat_map(Found::vouched)
            .for_each(|name| *namespaces.entry(name.to_owned()).or_default() += 1);
        let files = || packs().flat_map(|found| &found.files);
        let own_potion_tags =
            files().filter(|file| file.folder.kind == FileKind::PotionTag).filter_map(|file| {
                let tag = file.raw.read_json(|root| plain_tag::read(root.object()?)).1.ok()?;
                Some(TagDef { id: Name::new(file.id.clone()), ..tag })
            });
        let mut potion_tags = BTreeMap::<_, Vec<_>>::new();
        for tag in
            known.iter().flat_map(|base| base.java.potion_tags.clone()).chain(own_potion_tags)
        {
            let parts = potion_tags.entry(tag.id.text.to_string()).or_default();
            parts.retain(|_| !tag.replace);
            parts.push(tag);
        }
        let stated_mods =
            known.iter().flat_map(|base| &base.java.mods).chain(packs().flat_map(Found::mod_ids));
        Self {
            settings,
            mappings,
            target,
            stated_mods: stated_mods.cloned().collect(),
            namespaces,
            knows_all_mods: target.loader == Some(Loader::Unmodded)
                || packs().any(|found| found.mod_ids().next().is_some()),
            fuel_sets_speed: target.game.pack_format() >= BREWING_FORMAT,
            overruled: settled.overruled.clone(),
            potion_tags,
            wanted_block_tags: Mutex::default(),
        }
    }

    fn is_stated(&self, mod_id: &str) -> bool {
        self.target.built_in_mods().unwrap_or(JAVA.implied_mods).contains(&mod_id)
            || self.stated_mods.contains(mod_id)
    }

    pub fn is_loaded(&self, mod_id: &str) -> bool {
        let is_modded = self.target.loader != Some(Loader::Unmodded);
        self.is_stated(mod_id) || (is_modded && self.namespaces.contains_key(mod_id))
    }

    /// For the conditions of a pack's overlays.
    pub fn seen_from<'b>(&'b self, found: &'b Found) -> impl Facts + 'b {
        EarlyFacts { context: self, own: found.vouched() }
    }

    /// The potions of a tag, if it is defined.
    pub fn potions(&self, tag: &str) -> Option<BTreeSet<&str>> {
        let (mut potions, mut seen) = (BTreeSet::new(), BTreeSet::from([tag]));
        let mut open: Vec<_> = self.potion_tags.get(tag)?.iter().collect();
        while let Some(part) = open.pop() {
            for name in part.values.iter().chain(&part.optional) {
                match name.tag() {
                    Some(inner) if seen.insert(inner) => {
                        open.extend(self.potion_tags.get(inner).into_iter().flatten())
                    }
                    Some(_) => {}
                    None => _ = potions.insert(name.text.as_str()),
                }
            }
        }
        Some(potions)
    }
}

/// What is known while overlays are chosen, which is before the game reads any tag.
struct EarlyFacts<'a> {
    context: &'a PackContext<'a>,
    /// A pack that asks for a mod does not show that it is there.
    own: BTreeSet<&'a str>,
}

impl Facts for EarlyFacts<'_> {
    fn is_loaded(&self, mod_id: &str) -> bool {
        let packs = self.context.namespaces.get(mod_id).copied().unwrap_or(0);
        self.context.is_stated(mod_id) || packs > usize::from(self.own.contains(mod_id))
    }

    fn has_item(&self, name: &str) -> bool {
        split_name(name).0 == DEFAULT_NAMESPACE || self.is_loaded(split_name(name).0)
    }

    fn tag_size(&self, _: &str) -> Option<u32> {
        None
    }
}

pub(super) struct Settled {
    pub target: Target,
    /// What the book keeps of it.
    pub game: Game,
    /// The pack whose `pack.mcmeta` had to be overruled.
    pub overruled: Option<File>,
}
