//! Files that the game passes over, though their paths nearly spell one that it reads.

use super::layout::{Kind, classify};
use crate::diag::Problem;

/// The folders from a pack's root down to its recipes or item tags. `*` is the namespace.
const MEANT: [&[&str]; 4] = [
    &["data", "*", "recipe"],
    &["data", "*", "recipes"],
    &["data", "*", "tags", "item"],
    &["data", "*", "tags", "items"],
];

/// For a path from the root that does not count. Files of one misspelt folder get equal problems.
pub(super) fn problem(path: &str) -> Option<Problem> {
    if path.starts_with("assets/") {
        return None;
    }
    let tidied = classify(path.to_ascii_lowercase().trim_end_matches(".txt"));
    if tidied.is_some_and(|(folder, _)| matches!(folder.kind, Kind::Recipe | Kind::ItemTag)) {
        let message =
            format!("the game ignores {path:?}: its path must be in lower case, and end in .json");
        return Some(Problem::general("stray-file", message));
    }
    let folders: Vec<_> =
        path.strip_suffix(".json")?.rsplit_once('/')?.0.split('/').take(4).collect();
    let (found, meant) = misspelt(&folders).or_else(|| without_namespace(&folders))?;
    let message = format!("the game ignores the folder \"{found}/\"; did you mean \"{meant}/\"?");
    Some(Problem::general("stray-folder", message))
}

fn misspelt(folders: &[&str]) -> Option<(String, String)> {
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
    Some((folders[..meant.len()].join("/"), meant.join("/").replace('*', folders[1])))
}

fn without_namespace(folders: &[&str]) -> Option<(String, String)> {
    let lacks_it =
        |meant: &&[&str]| folders.first() == Some(&"data") && folders[1..].starts_with(&meant[2..]);
    let meant = MEANT.into_iter().find(lacks_it)?;
    Some((folders[..meant.len() - 1].join("/"), meant.join("/").replace('*', "NAMESPACE")))
}
