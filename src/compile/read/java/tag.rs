//! A pack's tag files.

use super::Loader::Fabric;
use super::game::{Era, since};
use super::plain_tag;
use super::reader::Reader;
use super::target::{Applies, FORGE, NEOFORGE};
use crate::compile::read::id::id;
use crate::compile::read::json::{Node, Object, Read};
use crate::define::{Name, TagDef};
use std::collections::{BTreeMap, BTreeSet};

const REMOVAL_KEYS: [(&str, Applies, ()); 3] = [
    ("remove", FORGE, ()),
    ("remove", NEOFORGE, ()),
    ("fabric:remove", Fabric.has(since(1, 20, 1)), ()),
];
const LONG_ENTRIES: Era = since(1, 16, 2);
/// The item tag that stands for a block tag has this before its name.
pub(super) const BLOCKS: &str = "block/";

/// The caller fills in the id and the origin.
pub(super) fn read(object: Object<'_>, reader: &mut Reader<'_>) -> Read<TagDef> {
    let lists = reader.keyed(object, &REMOVAL_KEYS);
    if lists.is_empty() {
        object.need("values")?;
    }
    let mut entries = object.get("values").and_then(Node::as_list).into_iter().flatten();
    if let Some(long) =
        entries.find(|entry| !reader.target.is(LONG_ENTRIES) && entry.as_object().is_some())
    {
        return Err(long.invalid(format!(
            "{} wants just an id here; an entry may be an object {LONG_ENTRIES}",
            reader.target
        )));
    }
    let mut tag = plain_tag::read(object)?;
    for (list, ..) in lists {
        tag.remove.extend(list.list_of(plain_tag::entry)?.into_iter().map(|(name, _)| name));
    }
    Ok(tag)
}

/// `fluid/minecraft:water` for `minecraft:water`, and likewise for a `#tag`.
pub(super) fn of_kind(kind: &str, name: &Name) -> Name {
    let (mark, id) = name.tag().map_or(("", name.text.as_str()), |tag| ("#", tag));
    Name { text: [mark, kind, "/", id].concat().into(), at: name.at }
}

/// Gives a tag and all of its members the prefix of their kind.
pub(super) fn into_kind(kind: &str, mut tag: TagDef) -> TagDef {
    let members = [&mut tag.values, &mut tag.optional, &mut tag.remove].into_iter().flatten();
    members.chain([&mut tag.id]).for_each(|name| *name = of_kind(kind, name));
    tag
}

/// The tags of one of Fabric's alias groups.
pub(super) fn read_alias(object: Object<'_>) -> Read<Vec<Name>> {
    object.required("tags", |list| list.list_of(id))
}

/// Item tags for the `wanted` block tags and those that they include. A block may have no item, so
/// every member is optional.
pub(super) fn of_blocks(block_tags: &[TagDef], wanted: BTreeSet<String>) -> Vec<TagDef> {
    let mut parts = BTreeMap::<&str, Vec<&TagDef>>::new();
    block_tags.iter().for_each(|part| parts.entry(&part.id.text).or_default().push(part));
    let renamed = |name: &Name| match name.tag() {
        Some(tag) => Name { text: ["#", BLOCKS, tag].concat().into(), at: name.at },
        None => name.clone(),
    };
    let (mut open, mut tags) = (Vec::from_iter(wanted.iter().map(String::as_str)), Vec::new());
    while let Some(name) = open.pop() {
        for part in parts.remove(name).unwrap_or_default() {
            let members = || part.values.iter().chain(&part.optional);
            open.extend(members().chain(&part.remove).filter_map(Name::tag));
            tags.push(TagDef {
                id: Name::new([BLOCKS, name].concat()),
                values: Vec::new(),
                optional: members().map(renamed).collect(),
                remove: part.remove.iter().map(renamed).collect(),
                ..part.clone()
            });
        }
    }
    tags
}
