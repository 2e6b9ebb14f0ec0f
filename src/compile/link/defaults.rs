//! Fills in what items and special recipes leave out. Later defaults win over earlier ones, and
//! what is stated wins over both.

use std::borrow::Cow;

use super::ingredients::Ingredients;
use super::items::Items;
use super::known::LinkedFacts;
use super::tags::Tags;
use super::validate;
use crate::compile::report::Report;
use crate::define::{Base, Form, ItemDefaults, RecipeDef, RuleDefaults, RuleSetup};

pub(super) fn apply_to_items(
    base: &Base,
    tags: &Tags<'_>,
    items: &mut Items<'_>,
    ingredients: &mut Ingredients<'_>,
    report: &mut Report,
) {
    let applies = |defaults: &ItemDefaults, items: &Items<'_>| {
        defaults.when.as_ref().is_none_or(|name| items.member(name).is_some())
            && defaults
                .condition
                .iter()
                .all(|condition| condition.holds(&LinkedFacts { items, tags }))
    };
    for defaults in base.item_defaults.iter().filter(|defaults| defaults.condition.is_some()) {
        defaults.items.each_name(&mut |name| {
            if name.tag().is_none() && applies(defaults, items) && items.exists(&name.text) {
                items.mention(name, true, &defaults.set.file, None, report);
            }
        });
    }
    // Each goes below all that an item has so far, so the last is applied first.
    for defaults in base.item_defaults.iter().rev() {
        let set = &defaults.set;
        validate::item(set).into_iter().for_each(|problem| report.error(&set.file, problem));
        if !applies(defaults, items) {
            continue;
        }
        let members = ingredients.present(&defaults.items, items);
        if !members.is_empty() {
            items.mention_remainder(set, base.has_packs, report);
        }
        members.iter().for_each(|member| items.underlay(member.item, set));
    }
    items.underlay_game_facts();
}

/// A special recipe with the roles, options and result of its rule's defaults.
pub(crate) fn fill_special<'a>(
    def: &'a RecipeDef,
    defaults: &[RuleDefaults],
) -> Cow<'a, RecipeDef> {
    let Form::Special(rule, stated) = &def.form else { return Cow::Borrowed(def) };
    let defaults: Vec<_> = defaults.iter().filter(|defaults| defaults.rule == *rule).collect();
    if defaults.is_empty() {
        return Cow::Borrowed(def);
    }
    let mut setup = RuleSetup::default();
    for layer in defaults.iter().map(|defaults| &defaults.setup).chain([stated]) {
        setup.roles.extend(layer.roles.clone());
        setup.options.merge(&layer.options);
    }
    let mut filled = RecipeDef { form: Form::Special(*rule, setup), ..def.clone() };
    if filled.outputs.is_empty() {
        filled.outputs.extend(defaults.iter().rev().find_map(|defaults| defaults.result.clone()));
    }
    // A default's place is in another file, so its problems point at the recipe.
    let mut own_spots = Vec::new();
    def.clone().each_name_mut(&mut |name| own_spots.push(name.at.0));
    filled.each_name_mut(&mut |name| {
        if !own_spots.contains(&name.at.0) {
            name.at = def.spot();
        }
    });
    Cow::Owned(filled)
}
