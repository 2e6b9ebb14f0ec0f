//! Where a pack begins among its paths, and which files are its recipes and item tags.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::meta::Meta;
use crate::define::Origin;
use crate::diag::{File, Problem, Report};
use crate::source::json::Read;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Recipe,
    Tag,
}

const FOLDERS: [(&str, Kind, Origin); 4] = [
    ("recipe/", Kind::Recipe, Origin::Pack),
    ("recipes/", Kind::Recipe, Origin::PluralPack),
    ("tags/item/", Kind::Tag, Origin::Pack),
    ("tags/items/", Kind::Tag, Origin::PluralPack),
];

/// The path that a pack's filter sees for the file that an earlier pack gave this definition.
pub(super) fn path_of(kind: Kind, origin: Origin, name: &str) -> Option<String> {
    let (folder, ..) = FOLDERS.iter().find(|folder| (folder.1, folder.2) == (kind, origin))?;
    Some(format!("{folder}{name}.json"))
}

pub(super) struct Located {
    /// Among the pack's paths.
    pub position: usize,
    pub kind: Kind,
    pub origin: Origin,
    pub id: String,
}

/// What macOS and editors leave beside a pack's own files.
fn is_clutter(path: &str) -> bool {
    path.starts_with('.') || path.contains("/.") || path.contains("__MACOSX/")
}

/// The folders around the pack: the shallowest that hold `data` or `pack.mcmeta`.
pub(super) fn root(paths: &[String]) -> Read<&str> {
    fn holder(path: &str) -> Option<&str> {
        let data = if path.starts_with("data/") {
            Some(0)
        } else {
            path.find("/data/").map(|slash| slash + 1)
        };
        data.map(|at| &path[..at]).or_else(|| {
            path.strip_suffix("pack.mcmeta")
                .filter(|before| before.is_empty() || before.ends_with('/'))
        })
    }
    let own = || paths.iter().filter(|path| !is_clutter(path));
    let roots: BTreeSet<_> = own()
        .filter_map(|path| holder(path))
        .map(|root| (root.matches('/').count(), root))
        .collect();
    let has_data = own().any(|path| path.starts_with("data/") || path.contains("/data/"));
    let has_recipes_in =
        |folder: &str| own().any(|path| path.contains(folder) && path.contains("recipes/"));
    let least_depth = roots.first().map(|&(depth, _)| depth);
    let shallowest = roots.iter().take_while(|&&(depth, _)| Some(depth) == least_depth);
    let shallowest: Vec<&str> = shallowest.map(|&(_, root)| root).collect();
    let is_bedrock = || own().any(|path| path.ends_with("manifest.json")) && has_recipes_in("");
    let refuse = |message: &str| Err(Problem::general("unsupported", message));
    match shallowest[..] {
        _ if !has_data && has_recipes_in("assets/") => refuse(
            "this is a Forge 1.12 mod, with its recipes under assets/; craftdex reads Java \
             Edition 1.13 and later",
        ),
        _ if !has_data && is_bedrock() => {
            refuse("this is a Bedrock Edition pack, which craftdex does not read")
        }
        [root] => Ok(root),
        [first, second, ..] => refuse(&format!(
            "this holds several packs, such as {first:?} and {second:?}; give each as its own \
             source"
        )),
        [] => refuse("this is not a data pack: it has neither a data folder nor a pack.mcmeta"),
    }
}

/// One file for each id: the last overlay's, and then the one in the singular folder.
pub(super) fn locate(
    paths: &[String],
    root: &str,
    meta: &Meta,
    named: &File,
    report: &mut Report,
) -> Vec<Located> {
    let in_data = |position: usize, path: &str| {
        let (namespace, rest) =
            path.strip_prefix("data/")?.strip_suffix(".json")?.split_once('/')?;
        let (name, kind, origin) = FOLDERS
            .iter()
            .find_map(|&(folder, kind, origin)| Some((rest.strip_prefix(folder)?, kind, origin)))?;
        Some(Located { position, kind, origin, id: [namespace, ":", name].concat() })
    };
    let mut found = Vec::new();
    for (position, path) in paths.iter().enumerate().filter(|(_, path)| !is_clutter(path)) {
        let Some(path) = path.strip_prefix(root) else { continue };
        if let Some(located) = in_data(position, path) {
            found.push((0, located));
        } else if in_data(position, path.to_ascii_lowercase().trim_end_matches(".txt")).is_some() {
            let message = format!(
                "the game ignores {path:?}: its path must be in lower case, and end in .json"
            );
            report.warn(named, Problem::general("stray-file", message));
        } else if let Some((folder, located)) =
            path.split_once('/').and_then(|(folder, rest)| Some((folder, in_data(position, rest)?)))
        {
            match meta.overlays.get(folder) {
                Some(&layer) => found.push((layer, located)),
                None if located.kind == Kind::Recipe => {
                    (report.read, report.disabled) = (report.read + 1, report.disabled + 1)
                }
                None => {}
            }
        }
    }
    let precedence = |layer: usize, located: &Located| {
        (Reverse(layer), located.origin != Origin::Pack, Reverse(located.position))
    };
    found.sort_unstable_by(|(i, a), (j, b)| {
        (a.kind, &a.id).cmp(&(b.kind, &b.id)).then(precedence(*i, a).cmp(&precedence(*j, b)))
    });
    found.dedup_by(|(_, hidden), (_, kept)| {
        let same = (hidden.kind, &hidden.id) == (kept.kind, &kept.id);
        let recipes = usize::from(same && kept.kind == Kind::Recipe);
        (report.read, report.overridden) = (report.read + recipes, report.overridden + recipes);
        same
    });
    found.into_iter().map(|(_, located)| located).collect()
}
