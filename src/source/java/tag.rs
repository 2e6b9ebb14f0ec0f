//! A pack's tag file.

use super::id::item_or_tag;
use crate::define::TagDef;
use crate::source::json::{Node, Object, Read};

/// The caller fills in the id and the origin.
pub(super) fn read(object: Object<'_>) -> Read<TagDef> {
    let entry = |node: Node<'_>| match node.as_object() {
        Some(long) => Ok((
            long.required("id", item_or_tag)?,
            long.optional("required", Node::flag)?.unwrap_or(true),
        )),
        None => Ok((item_or_tag(node)?, true)),
    };
    let remove =
        object.optional("remove", |list| list.list_of(|node| entry(node).map(|(name, _)| name)))?;
    if remove.is_none() {
        object.need("values")?;
    }
    let mut tag = TagDef {
        replace: object.optional("replace", Node::flag)?.unwrap_or(false),
        remove: remove.unwrap_or_default(),
        ..TagDef::default()
    };
    for (name, required) in
        object.optional("values", |list| list.list_of(entry))?.into_iter().flatten()
    {
        if required { &mut tag.values } else { &mut tag.optional }.push(name);
    }
    Ok(tag)
}
