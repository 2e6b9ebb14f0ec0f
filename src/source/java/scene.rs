//! What all sources together say about how each is to be read.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;

use super::find::layout::Kind;
use super::find::{Contents, Found, Standing};
use super::game::{BREWING_FORMAT, GameVersion};
use super::settings::Settings;
use super::target::Target;
use super::{mods, tag};
use crate::define::{Base, Facts, Name, TagDef};
use crate::diag::{Problem, Report};
use crate::source::IMPLIED_MODS;
use crate::source::json::{Node, Object, Read};
use crate::source::mapping::Mappings;
use crate::value::{DEFAULT_NAMESPACE, split_name};

pub(super) struct Scene<'a> {
    pub settings: &'a Settings,
    pub mappings: &'a Mappings,
    pub target: Target,
    /// The mods that manifests, archives or the caller name.
    stated_mods: BTreeSet<String>,
    /// How many packs without a manifest have recipes in each namespace.
    namespaces: BTreeMap<String, usize>,
    /// Whether a mod that nothing tells of can be taken as absent.
    pub has_manifests: bool,
    /// Whether blasting and smoking state a furnace's time, which their fuel then halves.
    pub fuel_sets_speed: bool,
    /// By id, lowest first.
    potion_tags: BTreeMap<String, Vec<TagDef>>,
    /// The block tags that ingredients have asked for.
    pub wanted_block_tags: Mutex<BTreeSet<String>>,
}

impl Found {
    /// Whether its recipes' namespaces stand in for a manifest.
    pub(super) fn vouches(&self) -> bool {
        matches!(self.standing, Standing::Alone | Standing::InMods)
            && self.mod_ids().next().is_none()
    }

    pub(super) fn mod_ids(&self) -> impl Iterator<Item = &String> {
        self.manifests.iter().flat_map(|manifest| &manifest.ids)
    }

    fn vouched(&self) -> BTreeSet<&str> {
        let recipes = self.files.iter().filter(|file| file.folder.kind == Kind::Recipe);
        let own = recipes.filter(|file| file.overlay.is_none()).map(|file| split_name(&file.id).0);
        if self.vouches() { own.collect() } else { BTreeSet::new() }
    }
}

impl<'a> Scene<'a> {
    /// Drops from `sources` the mods that are not loaded. `known` is what the caller and the
    /// archives among the sources say.
    pub fn settle(
        sources: &mut [Contents],
        known: &[&Base],
        settings: &'a Settings,
        mappings: &'a Mappings,
        report: &mut Report,
    ) -> Self {
        let jars = sources.iter().flat_map(|contents| &contents.packs);
        let jars = jars.filter(|_| settings.detects_game || settings.game.is_some());
        let game = jars.filter_map(|found| game_of(found, settings.game, report)).last();
        let game = settings.game.or(game);
        let target = Target::new(game, settings.loader);
        mods::settle(sources, target, report);

        let packs = || sources.iter().flat_map(|contents| &contents.packs);
        let mut namespaces = BTreeMap::new();
        packs()
            .flat_map(Found::vouched)
            .for_each(|name| *namespaces.entry(name.to_owned()).or_default() += 1);
        let files = || packs().flat_map(|found| &found.files);
        let own_potion_tags =
            files().filter(|file| file.folder.kind == Kind::PotionTag).filter_map(|file| {
                let tag = file.raw.read_json(|root| tag::read_plain(root.object()?)).1.ok()?;
                Some(TagDef { id: Name::new(file.id.clone()), ..tag })
            });
        let mut potion_tags = BTreeMap::<_, Vec<_>>::new();
        for tag in known.iter().flat_map(|base| base.potion_tags.clone()).chain(own_potion_tags) {
            let parts = potion_tags.entry(tag.id.text.to_string()).or_default();
            parts.retain(|_| !tag.replace);
            parts.push(tag);
        }
        let stated_mods =
            known.iter().flat_map(|base| &base.mods).chain(packs().flat_map(Found::mod_ids));
        let format = game.map(GameVersion::pack_format).or(settings.format);
        let has_brewing = || files().any(|file| file.id.starts_with("minecraft:brewing/"));
        Self {
            settings,
            mappings,
            target,
            stated_mods: stated_mods.cloned().collect(),
            namespaces,
            has_manifests: packs().any(|found| found.mod_ids().next().is_some()),
            fuel_sets_speed: format.map_or_else(has_brewing, |format| format >= BREWING_FORMAT),
            potion_tags,
            wanted_block_tags: Mutex::default(),
        }
    }

    fn is_stated(&self, mod_id: &str) -> bool {
        self.target.built_in_mods().unwrap_or(IMPLIED_MODS).contains(&mod_id)
            || self.stated_mods.contains(mod_id)
    }

    pub fn is_loaded(&self, mod_id: &str) -> bool {
        self.is_stated(mod_id) || self.namespaces.contains_key(mod_id)
    }

    /// For the conditions of a pack's overlays.
    pub fn seen_from<'b>(&'b self, found: &'b Found) -> impl Facts + 'b {
        Outlook { scene: self, own: found.vouched() }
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
struct Outlook<'a> {
    scene: &'a Scene<'a>,
    /// A pack that asks for a mod does not show that it is there.
    own: BTreeSet<&'a str>,
}

impl Facts for Outlook<'_> {
    fn is_loaded(&self, mod_id: &str) -> bool {
        let packs = self.scene.namespaces.get(mod_id).copied().unwrap_or(0);
        self.scene.is_stated(mod_id) || packs > usize::from(self.own.contains(mod_id))
    }

    fn has_item(&self, name: &str) -> bool {
        split_name(name).0 == DEFAULT_NAMESPACE || self.is_loaded(split_name(name).0)
    }

    fn tag_size(&self, _: &str) -> Option<u32> {
        None
    }
}

/// A jar's version. It warns if that is not the one `given`.
fn game_of(found: &Found, given: Option<GameVersion>, report: &mut Report) -> Option<GameVersion> {
    let (file, version) = found.version.as_ref()?.read_json(|root| read_version(root.object()?));
    match (&version, given) {
        (Err(problem), None) => report.warn(&file, problem.clone()),
        (Ok(own), Some(given)) if own.pack_format() != given.pack_format() => {
            let message = format!("this jar is of {own}, and is read as {given}");
            report.warn(&found.named, Problem::general("other-game", message))
        }
        _ => {}
    }
    version.ok()
}

fn read_version(root: Object<'_>) -> Read<GameVersion> {
    let id = root.required("id", Node::text)?;
    let by_format = || {
        let formats = root.get("pack_version")?;
        let data = formats.as_object().and_then(|each| each.get("data").or(each.get("data_major")));
        GameVersion::of_format(data.unwrap_or(formats).as_number()? as u32)
    };
    id.parse().ok().or_else(by_format).ok_or_else(|| {
        let message =
            format!("the rules of the version {id:?} are not known; --game names another");
        Problem::new("unknown-game", root.at, message)
    })
}
