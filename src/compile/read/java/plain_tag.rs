//! A tag file as the unmodded game reads it.

use crate::compile::read::id::item_or_tag;
use crate::compile::read::json::{Node, Object, Read};
use crate::define::{Name, TagDef};
pub(super) fn read(object: Object<'_>) -> Read<TagDef> {
    let replace = object.optional("replace", Node::flag)?.unwrap_or(false);
    let mut tag = TagDef { replace, ..TagDef::default() };
    for (name, required) in
        object.optional("values", |list| list.list_of(entry))?.into_iter().flatten()
    {
        if required { &mut tag.values } else { &mut tag.optional }.push(name);
    }
    Ok(tag)
}

/// A name, and whether it is required.
pub(super) fn entry(node: Node<'_>) -> Read<(Name, bool)> {
    match node.as_object() {
        Some(long) => Ok((
            long.required("id", item_or_tag)?,
            long.optional("required", Node::flag)?.unwrap_or(true),
        )),
        None => Ok((item_or_tag(node)?, true)),
    }
}
