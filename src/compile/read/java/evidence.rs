//! How well each version of the game suits the files of one pack.

use super::plain_tag;
use std::collections::BTreeSet;

use rayon::prelude::*;

use super::find::layout::{FOLDERS, FileKind, Folder};
use super::find::{Found, PackFile};
use super::game::GameVersion;
use super::items;
use super::recipe::Clues;
use super::target::Target;
use crate::value::{DEFAULT_NAMESPACE, split_name};

#[derive(Default)]
pub(super) struct Evidence {
    /// Its recipes and item tags.
    files: Vec<(&'static Folder, Clues)>,
    /// The game's own items that those name, without the namespace.
    items: BTreeSet<String>,
}

fn clues(file: &PackFile) -> Clues {
    let read = file.raw.read_json(|root| {
        if file.folder.kind == FileKind::Recipe {
            return Ok(Clues::of(root.object()?));
        }
        let required = plain_tag::read(root.object()?)?.values.into_iter();
        Ok(Clues::of_items(required.map(|name| name.text.into()).collect()))
    });
    // A broken file is reported when the pack is read.
    read.1.unwrap_or_default()
}

fn is_read(folder: &Folder, clues: &Clues, target: Target) -> bool {
    target.has(folder.scope) && clues.misspelt_for(target).is_none()
}

impl Evidence {
    pub fn of(pack: &Found) -> Self {
        let counts =
            |file: &&PackFile| matches!(file.folder.kind, FileKind::Recipe | FileKind::ItemTag);
        let files: Vec<_> =
            pack.files.par_iter().filter(counts).map(|file| (file.folder, clues(file))).collect();
        let named = files.iter().flat_map(|(_, clues)| &clues.items);
        let own = named.filter(|name| !name.starts_with('#')).map(|name| split_name(name));
        let own = own.filter(|&(namespace, _)| namespace == DEFAULT_NAMESPACE);
        let items = own.map(|(_, name)| name.to_owned()).collect();
        Self { files, items }
    }

    fn recipes(&self) -> impl Iterator<Item = &(&'static Folder, Clues)> {
        self.files.iter().filter(|(folder, _)| folder.kind == FileKind::Recipe)
    }

    /// Going by folders and spellings alone.
    pub fn reads_any_recipe(&self, game: GameVersion) -> bool {
        self.recipes().any(|(folder, clues)| is_read(folder, clues, Target::new(game, None)))
    }

    /// Why the game does not read the first recipe.
    pub fn objection(&self, game: GameVersion) -> Option<String> {
        let ((folder, clues), target) = (self.recipes().next()?, Target::new(game, None));
        let right =
            FOLDERS.iter().find(|it| it.kind == FileKind::Recipe && target.has(it.scope))?;
        if right.path != folder.path {
            return Some(format!("it reads {}, not {}", right.path, folder.path));
        }
        clues.misspelt_for(target).map(|(what, how)| format!("it wants {what} as {how}"))
    }

    /// A greater fit is better: the files that the game reads, and then the items and the recipe
    /// types that it has.
    pub fn fit(&self, game: GameVersion) -> (usize, usize) {
        let target = Target::new(game, None);
        let read = self.files.iter().filter(|(folder, clues)| is_read(folder, clues, target));
        let types = self.files.iter().filter_map(|(_, clues)| clues.type_era);
        let items = items::count_had(game, self.items.iter().map(String::as_str));
        (read.count(), items + types.filter(|era| era.has(game)).count())
    }
}
