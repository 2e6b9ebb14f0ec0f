//! The advancements that reward recipes.

use crate::compile::read::id::{id, item_or_tag, prefixed};
use crate::compile::read::json::{Node, Object, Read, is_comment};
use crate::define::{Name, UnlockDef};
use crate::value::Data;

pub(super) fn read(advancement: &str, object: Object<'_>) -> Read<UnlockDef> {
    let rewards = object.optional("rewards", Node::object)?;
    let Some(recipes) = rewards.and_then(|rewards| rewards.get("recipes")) else {
        return Ok(UnlockDef::default());
    };
    let mut def = UnlockDef { recipes: texts(recipes.list_of(id)?), ..UnlockDef::default() };
    let criteria = || {
        Ok(object
            .required("criteria", Node::object)?
            .fields()
            .filter(|field| !is_comment(field.key)))
    };
    // One criterion of each group must be met. By default each is a group of its own.
    let groups =
        object.optional("requirements", |list| list.list_of(|group| group.list_of(Node::text)))?;
    let groups = match groups.filter(|groups| !groups.is_empty()) {
        Some(groups) => groups,
        None => criteria()?.map(|field| vec![field.key]).collect(),
    };
    for field in criteria()? {
        let criterion = field.value.object()?;
        let (trigger, conditions) =
            (criterion.required("trigger", id)?, criterion.optional("conditions", Node::object)?);
        let suffices = groups.len() == 1 && groups[0].contains(&field.key);
        match (trigger.text.as_str(), conditions.filter(|_| suffices)) {
            ("minecraft:inventory_changed", Some(conditions))
                if let Some(items) = any_one(conditions)? =>
            {
                def.items.extend(texts(items));
            }
            ("minecraft:recipe_unlocked", Some(conditions)) if is_own_reward(conditions, &def) => {}
            _ => {
                let mut kept = Data::new()
                    .with("advancement", advancement)
                    .with("criterion", field.key)
                    .with("trigger", trigger.text.as_str());
                if let Some(conditions) = conditions {
                    kept.insert("conditions", conditions.node().data()?);
                }
                if !suffices {
                    kept.insert("needsOthers", true);
                }
                def.triggers.push(kept);
            }
        }
    }
    Ok(def)
}

fn texts(names: Vec<Name>) -> Vec<String> {
    names.into_iter().map(|name| name.text.into()).collect()
}

fn only_field(object: Object<'_>) -> Option<(&str, Node<'_>)> {
    let mut fields = object.fields().filter(|field| !is_comment(field.key));
    fields.next().filter(|_| fields.next().is_none()).map(|field| (field.key, field.value))
}

/// The items and tags of conditions that ask for one stack of any of them, and nothing more.
fn any_one(conditions: Object<'_>) -> Read<Option<Vec<Name>>> {
    let Some(("items", predicates)) = only_field(conditions) else { return Ok(None) };
    let [predicate] = predicates.list_of(Node::object)?[..] else { return Ok(None) };
    Ok(match only_field(predicate) {
        Some(("items", list)) if list.as_list().is_some() => Some(list.list_of(item_or_tag)?),
        Some(("items" | "item", one)) => Some(vec![item_or_tag(one)?]),
        Some(("tag", tag)) => Some(vec![prefixed("#", tag.text()?, tag.at())?]),
        _ => None,
    })
}

/// Such a criterion only completes the advancement once its one recipe is known anyway.
fn is_own_reward(conditions: Object<'_>, def: &UnlockDef) -> bool {
    let recipe = only_field(conditions).and_then(|(_, recipe)| id(recipe).ok());
    recipe.is_some_and(|recipe| def.recipes == [recipe.text.as_str()])
}
