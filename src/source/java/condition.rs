//! The load conditions of Forge, NeoForge and Fabric.

use super::id::id;
use crate::define::Condition;
use crate::diag::Problem;
use crate::source::json::{Node, Object, Read};

/// The code of the warning about a mod's own condition.
pub(super) const UNKNOWN: &str = "unknown-condition";
pub(super) const KEYS: [&str; 5] = [
    "neoforge:conditions",
    "forge:conditions",
    "forge:condition",
    "conditions",
    "fabric:load_conditions",
];

/// All the conditions that a file states.
pub(super) fn read_all(object: Object<'_>, warnings: &mut Vec<Problem>) -> Read<Condition> {
    let mut all = Vec::new();
    for field in object.fields().filter(|field| KEYS.contains(&field.key)) {
        match field.value.as_list() {
            Some(list) => list
                .into_iter()
                .try_for_each(|node| read(node, warnings).map(|condition| all.push(condition)))?,
            None => all.push(read(field.value, warnings)?),
        }
    }
    all.retain(|condition| *condition != Condition::True);
    Ok(if all.is_empty() { Condition::True } else { Condition::All(all) })
}

fn not(condition: Condition) -> Condition {
    Condition::Not(Box::new(condition))
}

fn read(node: Node<'_>, warnings: &mut Vec<Problem>) -> Read<Condition> {
    let object = node.object()?;
    let kind =
        object.required(if object.has("condition") { "condition" } else { "type" }, Node::text)?;
    let name = match kind.split_once(':') {
        Some(("forge" | "neoforge" | "fabric", name)) => name,
        _ => "",
    };
    let of_items = object
        .optional("registry", Node::text)?
        .is_none_or(|registry| matches!(registry, "item" | "minecraft:item"));
    let each = |condition: fn(Node<'_>) -> Read<Condition>| {
        object.required("values", |list| list.list_of(condition))
    };
    Ok(match name {
        "true" | "always" => Condition::True,
        "false" | "never" => not(Condition::True),
        "not" => not(read(object.need("value")?, warnings)?),
        "and" => Condition::All(object.need("values")?.list_of(|node| read(node, warnings))?),
        "or" => Condition::Any(object.need("values")?.list_of(|node| read(node, warnings))?),
        "mod_loaded" => Condition::ModLoaded(object.required("modid", Node::string)?),
        "all_mods_loaded" => Condition::All(each(|node| node.string().map(Condition::ModLoaded))?),
        "any_mods_loaded" | "any_mod_loaded" => {
            Condition::Any(each(|node| node.string().map(Condition::ModLoaded))?)
        }
        "item_exists" => Condition::ItemExists(object.required("item", id)?.text.into()),
        "registry_contains" if of_items => {
            Condition::All(each(|node| Ok(Condition::ItemExists(id(node)?.text.into())))?)
        }
        "tag_empty" if of_items => Condition::TagEmpty(object.required("tag", id)?.text.into()),
        "tags_populated" | "item_tags_populated" if of_items => {
            Condition::All(each(|node| Ok(not(Condition::TagEmpty(id(node)?.text.into()))))?)
        }
        _ => {
            warnings.push(Problem::new(
                UNKNOWN,
                object.at,
                format!("only the game can decide the condition {kind:?}, so it is taken as true"),
            ));
            Condition::True
        }
    })
}
