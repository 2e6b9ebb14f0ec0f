//! The recipes of a book file.

use std::collections::BTreeMap;
use std::iter::repeat_n;

use super::keys;
use crate::compile::read::json::{Field, Log, Node, Object, Read, is_comment};
use crate::define::{
    Code, Expr, Form, GroupDef, IngredientDef, Keep, Name, Problem, RecipeDef, Rule, RuleDefaults,
    RuleSetup, StackDef,
};
use crate::limits::{MAX_CELLS, MAX_QUANTITY};
use crate::value::{DataTest, hint};

pub(super) fn read(node: Node<'_>, log: &mut Log<'_>) -> Read<RecipeDef> {
    let object = node.object()?;
    read_as(object.required("id", Node::name)?, object, log)
}

pub(crate) fn read_as(id: Name, object: Object<'_>, log: &mut Log<'_>) -> Read<RecipeDef> {
    let forms: Vec<_> = ["pattern", "shapeless", "ingredients", "special"]
        .into_iter()
        .filter(|key| object.has(key))
        .collect();
    let known = match forms[..] {
        ["pattern"] => keys::Shaped::KEYS,
        ["shapeless"] => keys::Shapeless::KEYS,
        ["ingredients"] => keys::Workshop::KEYS,
        ["special"] => keys::Special::KEYS,
        _ => {
            let message = format!(
                "{:?} needs exactly one of \"pattern\", \"shapeless\", \"ingredients\" and \
                 \"special\"",
                id.text
            );
            return Err(Code::BadRecipe.at(object.at, message));
        }
    };
    log.check_keys(object, known);
    let settings = RecipeDef {
        unmirrored: log.field(object, "mirror", Node::flag) == Some(false),
        anchored: log.field(object, "anchored", Node::flag).unwrap_or(false),
        ..keys::RecipeSettings::read(object, RecipeDef::new(id, Form::Shapeless(Vec::new())), log)
    };
    let form = match forms[0] {
        "pattern" => shaped(object, |node| ingredient(node, log))?,
        "shapeless" => Form::Shapeless(object.required("shapeless", |node| all_cells(node, log))?),
        "ingredients" => Form::Workshop(object.required("ingredients", |node| groups(node, log))?),
        _ => Form::Special(object.required("special", rule)?, setup(object, log)?),
    };
    let outputs = match form {
        Form::Workshop(_) => {
            object.required(spelt(object, "outputs", "result", log), |node| stacks(node, log))?
        }
        Form::Special(..) => {
            Vec::from_iter(object.optional("result", |node| only_stack(node, log))?)
        }
        _ => match object.optional("result", |node| made(node, log))? {
            Some(result) => [result, log.each(object, "extras", made).concat()].concat(),
            None => Vec::new(),
        },
    };
    let keep = object.optional("keepData", |node| match node.flag() {
        Ok(keeps) => Ok(if keeps { Keep::First } else { Keep::Nothing }),
        Err(_) => ingredient(node, log).map(Keep::Of),
    })?;
    Ok(RecipeDef { form, outputs, keep: keep.unwrap_or_default(), ..settings })
}

/// `pattern` and `key`, which data packs write in the same way.
pub(crate) fn shaped<'a, E: From<Problem>>(
    object: Object<'a>,
    mut ingredient: impl FnMut(Node<'a>) -> Result<Expr, E>,
) -> Result<Form, E> {
    let pattern = object.required("pattern", |rows| rows.list_of(Node::name))?;
    let mut key = BTreeMap::new();
    for Field { key: text, key_at, value } in object.required("key", Node::object)?.fields() {
        let symbol = text.parse().map_err(|_| {
            Code::BadPattern.at(key_at, format!("the key {text:?} must be one character"))
        })?;
        key.insert(symbol, ingredient(value)?);
    }
    Ok(Form::Shaped { pattern, key })
}

pub(super) fn ingredient(node: Node<'_>, log: &mut Log<'_>) -> Read<Expr> {
    if node.as_list().is_some() {
        return node.list_of(|member| ingredient(member, log)).map(Expr::Any);
    }
    let Some(object) = node.as_object() else {
        return node
            .name()
            .map(Expr::Name)
            .map_err(|_| node.expected("an item, a #tag or a list of them"));
    };
    if let Some(inner) = object.get("ifPresent") {
        log.check_keys(object, keys::IfPresent::KEYS);
        return Ok(Expr::IfPresent(Box::new(ingredient(inner, log)?)));
    }
    log.check_keys(object, keys::Narrowed::KEYS);
    narrowed(object, log)
}

/// Reads `{"fiber": 3, "#wood": 1}`.
fn counts(object: Object<'_>, most: u32) -> Read<Vec<(Name, u32)>> {
    let count = |Field { key, key_at, value }: Field<'_>| {
        Ok((Name { text: key.into(), at: key_at }, value.whole(1, most)?))
    };
    object.fields().filter(|field| !is_comment(field.key)).map(count).collect()
}

/// Whether the node is such counts, and not an object that has its item under a key.
fn as_counts(node: Node<'_>) -> Option<Object<'_>> {
    // A count in quotes is refused as a count.
    let is_count = |Field { value, .. }: &Field<'_>| {
        value.as_number().is_some() || value.as_text().is_some_and(|it| it.parse::<u32>().is_ok())
    };
    // `{"count": 3}` has lost its item, and is not three of an item that is called "count".
    let is_known =
        |key| keys::Group::KEYS.iter().chain(keys::Stack::KEYS).any(|keys| keys.contains(&key));
    node.as_object().filter(|object| {
        !object.has("item")
            && !object.has("items")
            && object.fields().any(|field| is_count(&field) && !is_known(field.key))
    })
}

fn all_cells(node: Node<'_>, log: &mut Log<'_>) -> Read<Vec<Expr>> {
    match node.as_list() {
        Some(_) => Ok(node.list_of(|entry| cells(entry, log))?.concat()),
        None if as_counts(node).is_some() => cells(node, log),
        None => Err(node.expected(r#"a list, or counts such as {"fiber": 3}"#)),
    }
}

/// One entry of `shapeless`, which fills as many cells as its `count`.
fn cells(node: Node<'_>, log: &mut Log<'_>) -> Read<Vec<Expr>> {
    if let Some(object) = as_counts(node) {
        let counts = counts(object, MAX_CELLS as u32)?.into_iter();
        let all = counts.flat_map(|(name, count)| repeat_n(Expr::Name(name), count as usize));
        // One more than the limit is enough for the error.
        return Ok(all.take(MAX_CELLS + 1).collect());
    }
    let Some(object) = node.as_object().filter(|it| it.has("item") && it.has("count")) else {
        return Ok(vec![ingredient(node, log)?]);
    };
    log.check_keys(object, keys::Repeated::KEYS);
    let count = object.required("count", |node| node.whole(1, MAX_CELLS as u32))?;
    Ok(vec![narrowed(object, log)?; count as usize])
}

fn narrowed(object: Object<'_>, log: &mut Log<'_>) -> Read<Expr> {
    let mut part = |key| object.optional(key, |node| ingredient(node, log).map(IngredientDef));
    let (base, and, except) = (part("item")?, part("and")?, part("except")?);
    let mut whole = base.ok_or_else(|| Code::MissingKey.at(object.at, "\"item\" is missing"))?;
    whole = and.into_iter().fold(whole, IngredientDef::and);
    whole = except.into_iter().fold(whole, IngredientDef::except);
    whole = object.optional("data", Node::data)?.into_iter().fold(whole, IngredientDef::with_data);
    let exact = object.optional("exactData", Node::data)?;
    whole = exact.into_iter().fold(whole, IngredientDef::with_exact_data);
    if let Some(test) = object.optional("test", Node::object)? {
        log.check_keys(test, keys::Test::KEYS);
        whole.0 = Expr::Tested(Box::new(whole.0), keys::Test::read(test, DataTest::default(), log));
    }
    whole = object.optional("wear", Node::amount)?.into_iter().fold(whole, IngredientDef::wear);
    Ok(object.optional("chance", Node::number)?.into_iter().fold(whole, IngredientDef::chance).0)
}

/// Which of a key's two names the object uses.
fn spelt<'k>(object: Object<'_>, usual: &'k str, other: &'k str, log: &mut Log<'_>) -> &'k str {
    let value = |key| object.get(key).map(|node| node.value().ok());
    if let (Some(first), Some(node)) = (value(usual), object.get(other))
        && Some(first) != value(other)
    {
        log.drop_part(
            node.invalid(format!("{other:?} is another name for {usual:?}, and differs")),
        );
    }
    if object.has(other) && !object.has(usual) { other } else { usual }
}

/// One entry, or a list of them.
fn entries<T: Clone>(
    node: Node<'_>,
    mut entry: impl FnMut(Node<'_>) -> Read<Vec<T>>,
) -> Read<Vec<T>> {
    if node.as_list().is_some() { Ok(node.list_of(entry)?.concat()) } else { entry(node) }
}

fn groups(node: Node<'_>, log: &mut Log<'_>) -> Read<Vec<GroupDef>> {
    let counted = |(name, count)| GroupDef::new(count, IngredientDef(Expr::Name(name)));
    entries(node, |entry| match as_counts(entry) {
        Some(object) => Ok(counts(object, MAX_QUANTITY)?.into_iter().map(counted).collect()),
        None => Ok(vec![group(entry, log)?]),
    })
}

fn stacks(node: Node<'_>, log: &mut Log<'_>) -> Read<Vec<StackDef>> {
    entries(node, |entry| made(entry, log))
}

/// A stack, or counts. In a grid's result, all counts but the first are extras.
fn made(node: Node<'_>, log: &mut Log<'_>) -> Read<Vec<StackDef>> {
    let counted = |(item, count)| StackDef { item, ..StackDef::new("", count) };
    match as_counts(node) {
        Some(object) => Ok(counts(object, MAX_QUANTITY)?.into_iter().map(counted).collect()),
        None => Ok(vec![stack(node, log)?]),
    }
}

fn only_stack(node: Node<'_>, log: &mut Log<'_>) -> Read<StackDef> {
    let one = <[StackDef; 1]>::try_from(made(node, log)?);
    one.map(|[only]| only).map_err(|_| node.invalid("a special recipe makes one kind of item"))
}

fn group(node: Node<'_>, log: &mut Log<'_>) -> Read<GroupDef> {
    let Some(object) = node.as_object() else {
        return Ok(GroupDef::new(1, IngredientDef(ingredient(node, log)?)));
    };
    log.check_keys(object, keys::Group::KEYS);
    let items = object.required(spelt(object, "items", "item", log), |it| ingredient(it, log))?;
    let quantity = object.optional(spelt(object, "quantity", "count", log), Node::quantity)?;
    let mut group =
        keys::Group::read(object, GroupDef::new(quantity.unwrap_or(1), IngredientDef(items)), log);
    group = object.optional("wear", Node::amount)?.into_iter().fold(group, GroupDef::wear);
    Ok(object.optional("chance", Node::number)?.into_iter().fold(group, GroupDef::chance))
}

fn stack(node: Node<'_>, log: &mut Log<'_>) -> Read<StackDef> {
    let Some(object) = node.as_object() else {
        return Ok(StackDef {
            item: node.name().map_err(|_| node.expected("an item or a stack"))?,
            ..StackDef::new("", 1)
        });
    };
    log.check_keys(object, keys::Stack::KEYS);
    let mut item = object.required("item", Node::name)?;
    if let Some(aux) = object.optional("aux", |node| node.whole(0, u16::MAX))? {
        item.text += &format!("@{aux}");
    }
    let count = object.optional(spelt(object, "count", "quantity", log), Node::quantity)?;
    let chance = object.optional("chance", Node::number)?.unwrap_or(1.0);
    let def = StackDef { item, ..StackDef::new("", count.unwrap_or(1)).chance(chance) };
    Ok(keys::Stack::read(object, def, log))
}

fn rule(node: Node<'_>) -> Read<Rule> {
    let name = node.text()?;
    let unknown = || {
        format!(
            "there is no special rule {name:?}{}",
            hint(name, Rule::ALL.iter().map(|rule| rule.name()))
        )
    };
    Rule::from_name(name).ok_or_else(|| Code::BadSpecial.at(node.at(), unknown()))
}

fn setup(object: Object<'_>, log: &mut Log<'_>) -> Read<RuleSetup> {
    let roles = object.optional("roles", Node::object)?.into_iter().flat_map(Object::fields);
    let roles = roles
        .map(|field| Ok((field.key.to_owned(), ingredient(field.value, log)?)))
        .collect::<Read<_>>()?;
    Ok(RuleSetup { roles, options: object.optional("options", Node::data)?.unwrap_or_default() })
}

pub(super) fn rule_defaults(node: Node<'_>, log: &mut Log<'_>) -> Read<RuleDefaults> {
    let object = node.object()?;
    log.check_keys(object, keys::RuleDefaults::KEYS);
    Ok(RuleDefaults {
        rule: object.required("special", rule)?,
        setup: setup(object, log)?,
        result: object.optional("result", |node| only_stack(node, log))?,
    })
}
