//! Brewing recipes: an anchored row of a potion and a reagent.

use std::collections::BTreeSet;

use super::ingredient::IngredientReader;
use super::stack::CRAFTED;
use super::{blank, stack};
use crate::compile::read::id::item_or_tag;
use crate::compile::read::json::{Node, Object, is_comment};
use crate::define::{Code, Expr, Form, Name, RecipeDef, Refusal};
use crate::value::{Compare, Data, DataTest};

/// Each is a test of its own.
const MAX_POTIONS: usize = 1024;

pub(super) fn read(
    object: Object<'_>,
    mut ingredients: IngredientReader<'_, '_>,
) -> Result<RecipeDef, Refusal> {
    let mut cell = |key| slot(object.required(key, Node::object)?, &mut ingredients);
    let key = [('P', cell("input")?), ('R', cell("reagent")?)].into();
    let output = stack::read(object.need("output")?, CRAFTED, ingredients.reader)?;
    let form = Form::Shaped { pattern: vec![Name::new("PR")], key };
    Ok(blank(object, form).station("brewing").anchored(true).result(output))
}

fn slot(object: Object<'_>, ingredients: &mut IngredientReader<'_, '_>) -> Result<Expr, Refusal> {
    let item = ingredients.read(object.need("item")?)?;
    let Some(contents) = object.optional("potion_contents", Node::object)? else { return Ok(item) };
    if contents.fields().any(|field| field.key != "potions" && !is_comment(field.key)) {
        return Err(Refusal::unsupported("ingredient: it tests a potion's effects"));
    }
    let potions = contents.need("potions")?;
    let names = if potions.as_list().is_some() {
        potions.list_of(item_or_tag)?
    } else {
        vec![item_or_tag(potions)?]
    };
    let holding = |potion: &str| {
        let data =
            Data::new().with("minecraft:potion_contents", Data::new().with("potion", potion));
        Expr::Tested(Box::new(item.clone()), DataTest::new(Compare::Contains, data))
    };
    let (mut all, mut items) = (BTreeSet::new(), 0);
    item.each_name(&mut |_| items += 1);
    for name in &names {
        let undefined = || {
            Code::UndefinedTag.at(name.at, format!("the potion tag {} is not defined", name.text))
        };
        match name.tag() {
            Some(tag) => all.extend(ingredients.reader.context.potions(tag).ok_or_else(undefined)?),
            None => _ = all.insert(name.text.as_str()),
        }
        if all.len() * items > MAX_POTIONS {
            let message = format!(
                "a brewing ingredient has at most {MAX_POTIONS} pairs of an item and a potion"
            );
            return Err(Code::Limit.at(name.at, message).into());
        }
    }
    Ok(Expr::Any(all.into_iter().map(holding).collect()))
}
