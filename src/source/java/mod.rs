//! Java Edition data packs, mods and instances. `docs/data-packs.md` says what is read.
//!
//! There are three steps. [`find`] takes the files out of each source. [`scene`] settles what
//! depends on all of them, such as the game and the loaded mods. Then each [`pack`] is parsed.

mod advancement;
mod choose;
mod condition;
mod extras;
mod filter;
pub(super) mod find;
mod game;
pub(super) mod id;
mod meta;
mod mixes;
mod mods;
mod pack;
mod reader;
mod recipe;
pub(super) mod reports;
mod scene;
mod settings;
mod tag;
mod target;

use std::collections::{BTreeSet, VecDeque};

use rayon::prelude::*;

pub(crate) use self::find::Contents;
pub use self::game::{GameVersion, GameVersionError};
use self::pack::Pack;
use self::scene::Scene;
pub(crate) use self::settings::Settings;
use self::target::Target;
pub use self::target::{Loader, LoaderError};
use super::mapping::Mappings;
use super::readers;
use crate::define::{Base, Draft};
use crate::diag::{File, Problem, Report};

/// What packs leave to the game's code.
const JAVA_DEFAULTS: &[u8] = include_bytes!("../../../data/java-defaults.json");

/// The packs of all sources, parsed.
pub(crate) struct Packs {
    /// By source: its packs, and its name if it is an instance.
    waiting: VecDeque<(Vec<Pack>, Option<File>)>,
    target: Target,
    wanted_block_tags: BTreeSet<String>,
}

impl Packs {
    /// `known` is what the caller and the archives among the sources say.
    pub fn read(
        mut sources: Vec<Contents>,
        known: &[&Base],
        settings: &Settings,
        report: &mut Report,
    ) -> Self {
        let mappings = Mappings::load(!settings.lacks_bundled_mappings, &settings.mappings, report);
        let scene = Scene::settle(&mut sources, known, settings, &mappings, report);
        let read = |Contents { packs, instance }| {
            let read_one = |found| Pack::read(found, &scene, report.part());
            (packs.into_par_iter().map(read_one).collect(), instance)
        };
        let waiting: VecDeque<(Vec<Pack>, _)> = sources.into_par_iter().map(read).collect();
        let packs = waiting.iter().flat_map(|(packs, _)| packs);
        mappings.warn_of_unused(packs.flat_map(|pack| &pack.unmapped).map(String::as_str), report);
        Self {
            waiting,
            target: scene.target,
            wanted_block_tags: scene.wanted_block_tags.into_inner().unwrap_or_default(),
        }
    }

    /// Stacks the packs of the next source that has any.
    pub fn stack_next(&mut self, draft: &mut Draft, report: &mut Report) {
        let (packs, instance) = self.waiting.pop_front().unwrap_or_default();
        if !draft.base.has_packs {
            readers::underlay_defaults("java-defaults.json", JAVA_DEFAULTS, draft, report);
            if let Some(instance) = instance {
                let message = "an instance lacks the game's and the loader's own recipes and tags; \
                               give their jars before it";
                report.warn(&instance, Problem::general("no-game-data", message));
            }
        }
        (draft.base.namespaced, draft.base.has_packs) = (true, true);
        draft.base.has_game |= self.target.game.is_some();
        for pack in packs {
            pack.stack_on(draft, report);
            self.target.game.into_iter().for_each(|game| mixes::add_once(game, draft, report));
        }
    }

    /// Adds what holds for the whole book, once all sources are stacked.
    pub fn finish(self, base: &mut Base) {
        base.tags.extend(tag::of_blocks(&base.block_tags, self.wanted_block_tags));
        base.order_is_open = self.target.order_is_open().or(base.order_is_open);
        if self.target.is_chosen() {
            base.pack_rules = self.target.pack_rules();
        }
    }
}
