//! The items that each version of the game has, from the bundled table.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::game::{GameVersion, Release};
use crate::define::{GameItems, ItemLimits};

#[derive(Deserialize)]
struct ItemTable {
    newest: String,
    /// Oldest first.
    changes: Vec<ReleaseChange>,
}

/// How one release differs from the release before it.
#[derive(Deserialize)]
struct ReleaseChange {
    version: String,
    removed: Vec<String>,
    items: BTreeMap<String, ItemLimits>,
}

static TABLE: LazyLock<ItemTable> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../../../data/java-items.json")).expect("it is tested")
});

fn changes_up_to(game: GameVersion) -> impl DoubleEndedIterator<Item = &'static ReleaseChange> {
    let is_due = |change: &ReleaseChange| Release::parse(&change.version) <= Some(game.release());
    TABLE.changes[..TABLE.changes.partition_point(is_due)].iter()
}

/// A patch release of a year's drop only mends bugs.
fn is_covered(game: GameVersion) -> bool {
    let Release(major, minor, _) = game.release();
    Some(Release(major, minor, 0)) <= Release::parse(&TABLE.newest)
}

pub(super) fn of(game: GameVersion) -> GameItems {
    let mut items = BTreeMap::new();
    for change in changes_up_to(game) {
        change.removed.iter().for_each(|name| _ = items.remove(name));
        items.extend(change.items.iter().map(|(name, &facts)| (name.clone(), Some(facts))));
    }
    let is_complete = is_covered(game);
    let version = if is_complete { game.to_string() } else { TABLE.newest.clone() };
    GameItems { version, items, is_complete }
}

/// How many of these items the game may have. A game that is newer than the table may have any
/// that was not removed. The names have no namespace.
pub(super) fn count_had<'a>(game: GameVersion, names: impl Iterator<Item = &'a str>) -> usize {
    let (changes, is_covered) = (Vec::from_iter(changes_up_to(game).rev()), is_covered(game));
    let may_have = |&name: &&str| {
        let last_word = changes.iter().find_map(|change| {
            let is_removed = change.removed.iter().any(|removed| removed == name);
            (is_removed || change.items.contains_key(name)).then_some(!is_removed)
        });
        last_word.unwrap_or(!is_covered)
    };
    names.filter(may_have).count()
}
