//! The items of a book file or a catalog.

use ahash::AHashSet;

use super::keys;
use super::recipe::ingredient;
use crate::define::{ArmourSlot, ItemDef, ItemDefaults};
use crate::diag::Problem;
use crate::limits::MAX_PINNED_NUMBER;
use crate::source::json::{Log, Node, Object, Read};

/// The list under `items`. A bare name declares an item with no properties.
pub(super) fn declarations(holder: Object<'_>, log: &mut Log<'_>) -> Vec<ItemDef> {
    let items = log.each(holder, "items", |node, log| {
        if node.as_text().is_some() {
            return Ok(ItemDef { id: node.name()?, ..ItemDef::default() });
        }
        let object = node.object()?;
        log.check_keys(object, keys::Item::KEYS);
        let number = log.field(object, "number", |node| node.whole(1, MAX_PINNED_NUMBER));
        let default_data = log.field(object, "defaultData", Node::data).unwrap_or_default();
        Ok(ItemDef {
            id: object.required("id", Node::name)?,
            number,
            stack_is_guess: log.field(object, "maxStackIsGuess", Node::flag).unwrap_or(false),
            default_data,
            ..properties(object, log)
        })
    });
    report_repeats(&items, log);
    items
}

pub(super) fn report_repeats(items: &[ItemDef], log: &mut Log<'_>) {
    let mut seen = AHashSet::with_capacity(items.len());
    for item in items.iter().filter(|item| !seen.insert(&item.id.text)) {
        let message = format!("the item {:?} is declared twice in this file", item.id.text);
        log.error(Problem::new("duplicate-id", item.id.at, message));
    }
}

pub(super) fn defaults(node: Node<'_>, log: &mut Log<'_>) -> Read<ItemDefaults> {
    let object = node.object()?;
    log.check_keys(object, keys::ItemDefaults::KEYS);
    let items = object.required("items", |node| ingredient(node, log))?;
    Ok(ItemDefaults {
        items,
        when: log.field(object, "when", Node::string),
        set: properties(object, log),
        condition: None,
    })
}

fn properties(object: Object<'_>, log: &mut Log<'_>) -> ItemDef {
    let armour_slot = |node: Node<'_>| {
        let name = node.text()?;
        ArmourSlot::ALL
            .into_iter()
            .find(|slot| slot.name() == name)
            .ok_or_else(|| node.invalid("expected \"head\", \"chest\", \"legs\" or \"feet\""))
    };
    ItemDef {
        label: log.field(object, "label", Node::string),
        max_stack: log.field(object, "maxStack", Node::quantity),
        weight: log.field(object, "weight", Node::amount),
        max_damage: log.field(object, "maxDamage", Node::amount),
        remainder: log.field(object, "remainder", Node::name),
        fuel_ticks: log.field(object, "fuelTicks", Node::amount),
        armour_slot: log.field(object, "armourSlot", armour_slot),

        raw: log.field_or_drop(object, "raw", Node::flag),
        traits: log.field(object, "traits", Node::data).unwrap_or_default(),
        meta: log.field(object, "meta", Node::data).unwrap_or_default(),
        ..ItemDef::default()
    }
}
