//! Files that the game passes over, though their paths nearly spell one that it reads.

use super::layout::{FileKind, classify};
use crate::define::{Code, Problem};

/// The folders from a pack's root down to its recipes or item tags. `*` is the namespace.
const MEANT: [&[&str]; 4] = [
    &["data", "*", "recipe"],
    &["data", "*", "recipes"],
    &["data", "*", "tags", "item"],
    &["data", "*", "tags", "items"],
];

/// Folders that mix those up, and the one that each is meant for.
const MIXED_UP: [(&[&str], usize); 7] = [
    (&["data", "recipe"], 0),
    (&["data", "recipes"], 1),
    (&["data", "tags", "item"], 2),
    (&["data", "tags", "items"], 3),
    (&["*", "recipe"], 0),
    (&["data", "*", "item", "tags"], 2),
    (&["data", "*", "items", "tags"], 3),
];

/// For a path from the root that does not count. Files of one misspelt folder get equal problems.
pub(super) fn problem(path: &str) -> Option<Problem> {
    if path.starts_with("assets/") {
        return None;
    }
    // It may be in an overlay.
    let below = path.split_once('/').map(|(_, rest)| rest).filter(|rest| rest.starts_with("data/"));
    let (overlay, rest) = path.split_at(path.len() - below.unwrap_or(path).len());
    if let Some(rule) = misnamed(&rest.to_ascii_lowercase()) {
        return Some(Code::StrayFile.general(format!("the game ignores {path:?}: {rule}")));
    }
    let folders: Vec<_> =
        rest.strip_suffix(".json")?.rsplit_once('/')?.0.split('/').take(5).collect();
    let (depth, meant) = misspelt(&folders).or_else(|| mixed_up(&folders))?;
    let message = format!(
        "the game ignores the folder \"{overlay}{}/\"; did you mean \"{overlay}{}/\", with a last \
         s before 1.21?",
        folders[..depth].join("/"),
        meant.trim_end_matches('s')
    );
    Some(Code::StrayFolder.general(message))
}

/// The rule that a file in the right folder breaks. Its path is given in lower case.
fn misnamed(path: &str) -> Option<&'static str> {
    if path.starts_with("pack.mcmeta.") {
        return Some("its name must be just pack.mcmeta");
    }
    let name = path.rsplit('/').next()?;
    let ending = name.find('.').map_or("", |dot| &name[dot..]);
    let is_near = ending.is_empty()
        || ending.starts_with(".json")
        || strsim::osa_distance(ending, ".json") == 1;
    let (folder, _) = is_near.then(|| classify(&[path, ".json"].concat()))??;
    matches!(folder.kind, FileKind::Recipe | FileKind::ItemTag)
        .then_some("its path must be in lower case, and end in .json")
}

/// How many folders make up the stray one, and what it was meant to be.
fn misspelt(folders: &[&str]) -> Option<(usize, String)> {
    let slips = |(found, meant): (&&str, &&str)| {
        let reach = if meant.len() > 5 { 2 } else { 1 };
        let distance = || strsim::osa_distance(&found.to_ascii_lowercase(), meant);
        match *meant {
            "*" => Some(0),
            _ if found.len().abs_diff(meant.len()) > reach => None,
            _ => Some(distance()).filter(|&distance| distance <= reach),
        }
    };
    let distance = |meant: &'static [&'static str]| {
        let total: Option<usize> = folders.get(..meant.len())?.iter().zip(meant).map(slips).sum();
        Some((total?, meant))
    };
    let (_, meant) = MEANT.into_iter().filter_map(distance).min()?;
    Some((meant.len(), meant.join("/").replace('*', folders[1])))
}

fn mixed_up(folders: &[&str]) -> Option<(usize, String)> {
    if let ["data", namespace, "tags"] = folders {
        return Some((3, format!("data/{namespace}/tags/item")));
    }
    let fits = |(pattern, _): &(&[&str], usize)| {
        pattern.len() <= folders.len()
            && pattern.iter().zip(folders).all(|(part, found)| *part == "*" || part == found)
    };
    let (pattern, meant) = MIXED_UP.into_iter().find(fits)?;
    let namespace =
        pattern.iter().position(|&part| part == "*").map_or("NAMESPACE", |at| folders[at]);
    Some((pattern.len(), MEANT[meant].join("/").replace('*', namespace)))
}
