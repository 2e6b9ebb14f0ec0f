//! The `unlocks` of a book file.

use std::collections::BTreeMap;

use super::keys;
use crate::define::UnlockDef;
use crate::source::json::{Log, Node, Object, Read};

pub(super) fn declarations(book: Object<'_>, log: &mut Log<'_>) -> BTreeMap<String, UnlockDef> {
    log.each_or_drop(book, "unlocks", unlock).into_iter().collect()
}

fn unlock(node: Node<'_>, log: &mut Log<'_>) -> Read<(String, UnlockDef)> {
    let object = node.object()?;
    log.check_keys(object, keys::Unlock::KEYS);
    let def = UnlockDef {
        recipes: object.required("recipes", |list| list.list_of(Node::string))?,
        items: object.optional("items", |list| list.list_of(Node::string))?.unwrap_or_default(),
        triggers: object.optional("triggers", |list| list.list_of(Node::data))?.unwrap_or_default(),
        ..UnlockDef::default()
    };
    let id = object.optional("id", Node::string)?.or_else(|| def.recipes.first().cloned());
    Ok((id.ok_or_else(|| node.invalid("this needs an \"id\" or a recipe"))?, def))
}
