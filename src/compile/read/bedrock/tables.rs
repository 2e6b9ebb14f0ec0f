//! The game's own items, tags and legacy names, from the bundled tables.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::server_data::tag;
use crate::define::{Base, GameItems, ItemLimits, LegacyNames};

#[derive(Deserialize)]
struct Tables {
    newest: String,
    items: BTreeMap<String, Option<ItemLimits>>,
    tags: BTreeMap<String, Vec<String>>,
    names: LegacyNames,
}

/// What stands below all Bedrock sources. Recorded server data among those replaces the tags and
/// the legacy names.
pub(crate) fn bundled(is_recorded: bool) -> Base {
    let Tables { newest, items, tags, names } =
        serde_json::from_str(include_str!("../../../../data/bedrock-items.json"))
            .expect("it is tested");
    // The game updates itself, so a pack may always be for a newer version than the tables.
    let game_items = GameItems { version: newest, items, is_complete: false };
    let mut base = Base { game_items, namespaced: true, ..Base::default() };
    if !is_recorded {
        base.tags = tags.into_iter().map(|(id, members)| tag(id, members)).collect();
        base.bedrock.names = names;
    }
    base
}
