//! The recipes of the game's types whose results a rule computes.

use std::collections::BTreeMap;

use super::ingredient::{IngredientReader, is_nothing};
use super::stack::{CRAFTED, TRANSMUTED};
use super::types::FIELDS;
use super::{blank, stack};
use crate::compile::read::id::id;
use crate::compile::read::java::game::{Era, before, since};
use crate::compile::read::java::reader::Reader;
use crate::compile::read::java::target::vanilla;
use crate::compile::read::json::{Node, Object, Read};
use crate::define::{Expr, Form, RecipeDef, Refusal, Rule, RuleSetup};
use crate::value::Data;

/// When `"result": {}` came to stand for the input's own item.
const EMPTY_RESULT: Era = since(26, 3, 0);
/// Fields that a game requires besides a rule's own roles, under a type's name.
const REQUIRED: [(&str, &str, Era); 4] = [
    ("smithing", "addition", before(1, 20, 0)),
    ("smithing_transform", "template", before(1, 21, 2)),
    ("smithing_transform", "addition", before(1, 21, 2)),
    ("smithing_trim", "pattern", since(1, 21, 5)),
];
/// Settings that came later than their types.
const LATER_SETTINGS: [(&str, Era); 3] = [
    ("material_count", FIELDS),
    ("add_material_count_to_result", FIELDS),
    ("pattern", since(1, 21, 5)),
];

/// In the versions of `fields`, the file names the rule's items. Otherwise its defaults do.
pub(super) fn read(
    rule: Rule,
    fields: Era,
    object: Object<'_>,
    mut ingredients: IngredientReader<'_, '_>,
) -> Result<RecipeDef, Refusal> {
    let target = ingredients.reader.target;
    if !target.is(fields) {
        for key in rule.roles().0.iter().chain(&["result"]) {
            ingredients.reader.scoped(object, key, &[vanilla(fields)]);
        }
        return Ok(blank(object, Form::Special(rule, RuleSetup::default())));
    }
    let (kind, (names, required)) = (object.required("type", Node::text)?, rule.roles());
    let more = REQUIRED.iter().filter(|row| kind.ends_with(row.0) && target.is(row.2));
    for key in names[..required].iter().chain(more.map(|row| &row.1)) {
        object.need(key)?;
    }
    let roles = roles(rule, object, &mut ingredients)?;
    let reader = ingredients.reader;
    let mut def = blank(
        object,
        Form::Special(rule, RuleSetup { roles, options: options(rule, object, reader)? }),
    );
    let result =
        if rule == Rule::Transmute { Some(object.need("result")?) } else { object.get("result") };
    if let Some(result) = result.filter(|_| rule.takes_result()) {
        let is_empty = result.as_object().is_some_and(|result| result.fields().next().is_none());
        if !(is_empty
            && target.is(EMPTY_RESULT)
            && matches!(rule, Rule::Transmute | Rule::MapExtending))
        {
            let forms = if rule == Rule::Transmute { TRANSMUTED } else { CRAFTED };
            def.outputs.push(stack::read(result, forms, reader)?);
        }
    }
    Ok(def)
}

/// A role's field has the role's name.
fn roles(
    rule: Rule,
    object: Object<'_>,
    ingredients: &mut IngredientReader<'_, '_>,
) -> Result<BTreeMap<String, Expr>, Refusal> {
    let ((names, required), shapes) = (rule.roles(), object.optional("shapes", Node::object)?);
    let mut roles = BTreeMap::new();
    for (position, &name) in names.iter().enumerate() {
        let stated = object.get(name).or_else(|| shapes?.get(name));
        match stated.filter(|&node| position < required || !is_nothing(node)) {
            Some(node) => drop(roles.insert(name.to_owned(), ingredients.read(node)?)),
            // A star recipe that names its items has no others.
            None if rule == Rule::FireworkStar && position >= required && object.has("fuel") => {
                drop(roles.insert(name.to_owned(), Expr::Any(Vec::new())))
            }
            None => {}
        }
    }
    Ok(roles)
}

fn options(rule: Rule, object: Object<'_>, reader: &mut Reader<'_>) -> Read<Data> {
    for (key, era) in LATER_SETTINGS {
        if object.has(key) && reader.scoped(object, key, &[vanilla(era)]).is_none() {
            return Ok(Data::new());
        }
    }
    let range = |key: &str, (low, high): (u32, u32), names: [&str; 2]| {
        let bound = |node: Node<'_>| node.whole(low, high);
        let bounds = object.optional(key, |node| match node.as_object() {
            Some(range) => Ok([
                range.optional("min", bound)?.unwrap_or(low),
                range.optional("max", bound)?.unwrap_or(high),
            ]),
            None => bound(node).map(|only| [only; 2]),
        })?;
        match bounds {
            Some([min, max]) if min > max => {
                Err(object.need(key)?.invalid("\"min\" is above \"max\""))
            }
            bounds => Ok(names.into_iter().zip(bounds.into_iter().flatten()).collect::<Data>()),
        }
    };
    match rule {
        Rule::Transmute => {
            let adds = object.optional("add_material_count_to_result", Node::flag)?;
            Ok(adds.into_iter().fold(
                range("material_count", (1, 8), ["minMaterial", "maxMaterial"])?,
                |data, adds| data.with("addMaterialCount", adds),
            ))
        }
        Rule::BookCopy => range("allowed_generations", (0, 2), ["minGeneration", "maxGeneration"]),
        Rule::SmithingTrim => Ok(object
            .optional("pattern", id)?
            .map(|pattern| ("pattern", pattern.text.into_string()))
            .into_iter()
            .collect()),
        _ => Ok(Data::new()),
    }
}
