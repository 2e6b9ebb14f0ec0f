//! What a server sends its players, as the project BedrockData records it: the items, their tags
//! and their legacy names.

use super::found::{BedrockPack, holder};
use super::names;
use crate::compile::read::json::{Field, Node, Read};
use crate::compile::read::raw::Raw;
use crate::compile::read::tree::Tree;
use crate::compile::report::Report;
use crate::define::{Base, Catalog, Code, ItemDef, LegacyNames, Name, Origin, Spot, TagDef};
use crate::limits::MAX_FILE_BYTES;

const ITEMS: &str = "required_item_list.json";
/// An item with a lower runtime id is a block.
const FIRST_PLAIN_ITEM: i32 = 256;

/// The folder of the recording, if the tree holds one.
pub(crate) fn root<'a>(tree: &'a Tree<'_>) -> Option<&'a str> {
    tree.under("").iter().find_map(|file| holder(file, ITEMS))
}

/// Gives nothing, and reports why, if one of the files is broken.
pub(crate) fn catalog(tree: &Tree<'_>, root: &str, report: &mut Report) -> Read<Option<Base>> {
    type Reader = fn(Node<'_>, &mut Base) -> Read<()>;
    let readers: [(&str, Reader); 3] =
        [("r16_to_current_item_map.json", legacy_names), (ITEMS, items), ("item_tags.json", tags)];
    let mut base = Base { namespaced: true, ..Base::default() };
    for (name, read) in readers {
        let Some(raw) = Raw::at(tree, &[root, name].concat())? else {
            let message = format!("recorded server data must have {name}");
            return Err(Code::Unreadable.general(message));
        };
        if let (file, Err(problem)) = raw.read_json(|node| read(node, &mut base)) {
            report.error(&file, problem);
            return Ok(None);
        }
    }
    Ok(Some(base))
}

pub(super) fn find(tree: &Tree<'_>, root: &str, report: &mut Report) -> Read<Option<BedrockPack>> {
    let Some(base) = catalog(tree, root, report)? else { return Ok(None) };
    let files = tree.under(&[root, "recipes/"].concat()).iter();
    let lists: Vec<_> = files.filter(|file| file.path.ends_with(".json")).collect();
    let lists = Raw::all(tree, &lists, MAX_FILE_BYTES)?;
    Ok(Some(BedrockPack { named: tree.named(root), base, lists, ..BedrockPack::default() }))
}

/// Its place is forgotten, as the whole recording stands for its file from here on.
fn id(text: &str, at: Spot) -> Read<String> {
    Ok(names::id(text, at)?.text.into())
}

fn key_id(field: &Field<'_>) -> Read<String> {
    id(field.key, field.key_at)
}

fn value_id(node: Node<'_>) -> Read<String> {
    id(node.text()?, node.at())
}

fn legacy_names(root: Node<'_>, base: &mut Base) -> Read<()> {
    let (root, LegacyNames { renamed, split, .. }) = (root.object()?, &mut base.bedrock.names);
    for field in root.required("simple", Node::object)?.fields() {
        renamed.insert(key_id(&field)?, value_id(field.value)?);
    }
    for field in root.required("complex", Node::object)?.fields() {
        let variants = split.entry(key_id(&field)?).or_default();
        for Field { key, key_at, value } in field.value.object()?.fields() {
            let aux =
                key.parse().map_err(|_| Code::BadValue.at(key_at, "expected an aux value"))?;
            variants.insert(aux, value_id(value)?);
        }
    }
    Ok(())
}

/// Runtime ids may be negative, so they cannot be the items' numbers.
fn items(root: Node<'_>, base: &mut Base) -> Read<()> {
    let (names, mut catalog) = (&mut base.bedrock.names, Catalog::default());
    for field in root.object()?.fields() {
        let name = key_id(&field)?;
        if field.value.object()?.required("runtime_id", |it| it.whole(i32::MIN, i32::MAX))?
            < FIRST_PLAIN_ITEM
        {
            names.blocks.insert(name.clone());
        }
        if !names.is_only_an_alias(&name) {
            catalog.items.push(ItemDef::new(name));
        }
    }
    base.catalogs.push(catalog);
    Ok(())
}

fn tags(root: Node<'_>, base: &mut Base) -> Read<()> {
    for field in root.object()?.fields() {
        let mut members = field.value.list_of(value_id)?;
        members.retain(|name| !base.bedrock.names.is_only_an_alias(name));
        base.tags.push(tag(key_id(&field)?, members));
    }
    Ok(())
}

/// One of the game's tags, which takes its members with any aux value.
pub(super) fn tag(id: String, members: Vec<String>) -> TagDef {
    let values = members.into_iter().map(|name| Name::new(name + "@*")).collect();
    TagDef { id: Name::new(id), values, origin: Origin::Pack, ..TagDef::default() }
}
