//! One item or block file of a behaviour pack.

use super::names;
use crate::compile::read::json::{Node, Object, Read};
use crate::define::{ItemDef, Name};
use crate::limits::MAX_QUANTITY;

const USUAL_STACK: u32 = 64;
const TICKS_A_SECOND: f64 = 20.0;

/// The item, and the tags that it adds itself to. All that a pack can say of it is stated, so that
/// nothing remains of a lower pack's.
pub(super) fn read(root: Node<'_>) -> Read<(ItemDef, Vec<Name>)> {
    let root = root.object()?;
    let key = if root.has("minecraft:block") { "minecraft:block" } else { "minecraft:item" };
    let item = root.required(key, Node::object)?;
    let name = |node: Node<'_>| names::id(node.text()?, node.at());
    let id = item.required("description", |it| it.object()?.required("identifier", name))?;
    let components = item.optional("components", Node::object)?;
    let value = |component, field| components.and_then(|all| value_of(all, component, field));

    let life = value("durability", "max_durability").or_else(|| value("max_damage", "value"));
    let burns = value("fuel", "duration").map(Node::seconds).transpose()?.unwrap_or_default();
    let shown = value("display_name", "value").and_then(Node::as_text);
    let def = ItemDef {
        id,
        max_stack: Some(value("max_stack_size", "value").map_or(Ok(USUAL_STACK), Node::quantity)?),
        max_damage: Some(life.map_or(Ok(0), Node::amount)?),
        fuel_ticks: Some(((burns.as_secs_f64() * TICKS_A_SECOND).round() as u32).min(MAX_QUANTITY)),
        // A name such as `item.mine:ruby.name` is a key of a resource pack's texts.
        label: shown.filter(|text| text.contains(' ') || !text.contains('.')).map(str::to_owned),
        ..ItemDef::default()
    };
    Ok((def, value("tags", "tags").map_or(Ok(Vec::new()), |tags| tags.list_of(name))?))
}

/// A component is its value, or an object that holds that under `field`.
fn value_of<'a>(components: Object<'a>, component: &str, field: &str) -> Option<Node<'a>> {
    let node = components.get(&format!("minecraft:{component}"))?;
    node.as_object().map_or(Some(node), |object| object.get(field))
}
