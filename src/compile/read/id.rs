//! Ids as the game accepts them.

use super::json::{Node, Read};
use crate::define::{Code, Name, Spot};
use crate::limits::MAX_NAME_BYTES;
use crate::value::{full_name, split_name};

pub(super) const AIR: &str = "minecraft:air";

pub(super) fn check_id(id: &str, at: Spot) -> Read<()> {
    if full_name(id, true).len() > MAX_NAME_BYTES {
        return Err(Code::Limit.at(at, format!("an id is longer than {MAX_NAME_BYTES} bytes")));
    }
    let (namespace, path) = split_name(id);
    let is_plain = |byte: u8| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'.' | b'-');
    let has_namespace = !namespace.is_empty() && namespace.bytes().all(is_plain);
    let has_path = !path.is_empty() && path.bytes().all(|byte| is_plain(byte) || byte == b'/');
    if has_namespace && has_path {
        return Ok(());
    }
    let rule = match id.starts_with('#') {
        true => "no # goes here; in an object, a tag is {\"tag\": \"its:name\"}",
        false => "only a-z, 0-9, _, ., - and / may be used",
    };
    let message = format!("{id:?} is not an id that the game accepts: {rule}");
    Err(Code::BadName.at(at, message))
}

pub(super) fn prefixed(prefix: &str, id: &str, at: Spot) -> Read<Name> {
    check_id(id, at)?;
    Ok(Name { text: [prefix, &full_name(id, true)].concat().into(), at })
}

/// An id, with its namespace.
pub(crate) fn id(node: Node<'_>) -> Read<Name> {
    prefixed("", node.text()?, node.at())
}

pub(crate) fn item_or_tag(node: Node<'_>) -> Read<Name> {
    match node.text()?.strip_prefix('#') {
        Some(tag) => prefixed("#", tag, node.at()),
        None => id(node),
    }
}
