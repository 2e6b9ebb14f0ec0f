//! Results and their data, as packs write them.

use super::id::{AIR, id};
use crate::define::{Refusal, StackDef};
use crate::limits::MAX_NESTING;
use crate::source::json::{Node, Read, is_comment};
use crate::value::{Data, full_name};

/// Bounds the depth to which the parser of NBT text can recurse.
const MAX_BRACKETS: usize = 8 * MAX_NESTING;

/// Takes the wear out of `data`, where it is under `key`.
fn split_damage(mut data: Data, key: &str) -> (Data, Option<u32>) {
    let damage = data.int(key).and_then(|damage| u32::try_from(damage).ok());
    if damage.is_some() {
        data.remove(key);
    }
    (data, damage)
}

/// Item components by their full names, and the wear among them.
pub(super) fn components(node: Node<'_>) -> Read<(Data, Option<u32>)> {
    let full = |key: &str| {
        key.strip_prefix('!').map_or_else(
            || full_name(key, true).into_owned(),
            |removed| format!("!{}", full_name(removed, true)),
        )
    };
    Ok(split_damage(
        node.data()?.iter().map(|(key, value)| (full(key), value.clone())).collect(),
        "minecraft:damage",
    ))
}

/// NBT as an object or as text, and the wear in it.
pub(super) fn nbt(node: Node<'_>) -> Result<(Data, Option<u32>), Refusal> {
    let data = match node.as_text() {
        Some(text) if text.matches(['{', '[']).count() > MAX_BRACKETS => {
            return Err(Refusal::unsupported("NBT text"));
        }
        Some(text) => fastsnbt::from_str(text).map_err(|_| Refusal::unsupported("NBT text"))?,
        None => node.data()?,
    };
    Ok(split_damage(data, "Damage"))
}

/// Whether a mod's result is an item, a count and data, and nothing more.
pub(super) fn is_plain(node: Node<'_>) -> bool {
    let known = |key: &str| {
        matches!(key, "id" | "item" | "count" | "components" | "nbt") || is_comment(key)
    };
    node.as_object()
        .map_or(node.as_text().is_some(), |object| object.fields().all(|field| known(field.key)))
}

pub(super) fn read(node: Node<'_>) -> Result<StackDef, Refusal> {
    let mut stack = StackDef::new("", 1);
    if let Some(object) = node.as_object() {
        stack.item = object
            .required(if object.has("item") && !object.has("id") { "item" } else { "id" }, id)?;
        stack.count = object.optional("count", Node::quantity)?.unwrap_or(1);
        let (data, damage) = match object.get("nbt") {
            Some(tags) => nbt(tags)?,
            None => object.optional("components", components)?.unwrap_or_default(),
        };
        (stack.data, stack.damage) = (data, damage.unwrap_or(0));
    } else {
        stack.item =
            node.as_text().ok_or_else(|| node.expected("a result")).and_then(|_| id(node))?;
    }
    if stack.item.text == AIR {
        Err(node.invalid("a result cannot be air").into())
    } else {
        Ok(stack)
    }
}
