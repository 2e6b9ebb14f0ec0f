//! The folder that a launcher or a server keeps a modpack in.

use std::path::Path;

use super::tree::Tree;
use super::{Finder, Found, Standing, is_archive};
use crate::source::json::Read;

/// Where launchers and their exports put the game's folder.
const ROOTS: [&str; 4] = ["", "minecraft/", ".minecraft/", "overrides/"];

#[derive(Clone, Copy)]
enum Holds {
    Mods,
    /// It is the `data` of a pack, and its ZIPs go below that.
    Data,
    Packs,
    Assets,
    Scripts(&'static str),
    Worlds,
}

/// Lowest first.
const PLACES: [(&str, Holds); 12] = [
    ("mods/", Holds::Mods),
    ("kubejs/data/", Holds::Data),
    ("kubejs/assets/", Holds::Assets),
    ("config/openloader/data/", Holds::Packs),
    ("config/paxi/datapacks/", Holds::Packs),
    ("global_packs/required_data/", Holds::Packs),
    ("datapacks/", Holds::Packs),
    ("world/datapacks/", Holds::Packs),
    ("kubejs/server_scripts/", Holds::Scripts(".js")),
    ("kubejs/startup_scripts/", Holds::Scripts(".js")),
    ("scripts/", Holds::Scripts(".zs")),
    ("saves/", Holds::Worlds),
];

/// `has` tells whether there is a file or, with a last `/`, a folder.
fn root(has: impl Fn(&str) -> bool) -> Option<&'static str> {
    let is_pack =
        ["pack.mcmeta", "version.json", "META-INF/", "fabric.mod.json"].into_iter().any(&has);
    let is_root =
        |root: &&str| ["mods/", "kubejs/"].iter().any(|place| has(&[root, *place].concat()));
    ROOTS.into_iter().find(is_root).filter(|_| !is_pack)
}

pub(super) fn root_of_folder(folder: &Path) -> Option<&'static str> {
    root(|path| folder.join(path).exists())
}

pub(super) fn root_of_zip(tree: &Tree<'_>) -> Option<&'static str> {
    root(|path| !tree.under(path).is_empty())
}

/// Whether a file or a folder is worth listing. Worlds and caches can hold millions of files.
pub(super) fn is_wanted(root: &str, path: &str) -> bool {
    let folder = [path, "/"].concat();
    let Some(below) = folder.strip_prefix(root) else { return false };
    PLACES.iter().any(|&(place, holds)| match (below.strip_prefix(place), holds) {
        (None, _) => place.starts_with(below),
        (Some(rest), Holds::Mods) => rest.matches('/').count() <= 1,
        (Some(rest), Holds::Worlds) => {
            rest.split('/').nth(1).is_none_or(|part| part.is_empty() || part == "datapacks")
        }
        (Some(_), _) => true,
    })
}

impl Finder<'_, '_> {
    pub(super) fn instance(&mut self, root: &str) -> Read<Vec<Found>> {
        let (tree, mut packs) = (self.tree, Vec::new());
        for (place, holds) in PLACES {
            let place = [root, place].concat();
            let children = tree.children(&place).into_iter().map(|name| [&place, name].concat());
            let mut leave_out =
                |path: &str, reason| self.report.leave_out(&tree.named(path), reason);
            match holds {
                Holds::Mods => {
                    let (jars, rest): (Vec<_>, Vec<_>) =
                        children.partition(|path| path.to_ascii_lowercase().ends_with(".jar"));
                    let disabled =
                        rest.iter().filter(|path| path.to_ascii_lowercase().contains(".jar."));
                    disabled.for_each(|path| leave_out(path, "a disabled mod"));
                    packs.extend(self.each(jars, Standing::Alone)?);
                }
                Holds::Data => {
                    packs.extend(self.each(
                        children.filter(|path| is_archive(path)).collect(),
                        Standing::InInstance,
                    )?);
                    let holder = place.trim_end_matches("data/");
                    if !tree.under(holder).is_empty() {
                        packs.push(self.extract(holder, Standing::Loose)?);
                    }
                }
                Holds::Packs => packs.extend(self.folder_of_packs(&place, Standing::InInstance)?),
                Holds::Assets => {}
                Holds::Scripts(ending) => {
                    if tree.under(&place).iter().any(|file| file.path.ends_with(ending)) {
                        leave_out(&place, "scripts, which only the game can run");
                    }
                }
                Holds::Worlds => {
                    let folders = children.map(|world| world + "datapacks/");
                    let filled = folders.filter(|folder| !tree.under(folder).is_empty());
                    filled.for_each(|folder| {
                        leave_out(&folder, "one world's packs; give the folder as a source")
                    });
                }
            }
        }
        Ok(packs)
    }
}
