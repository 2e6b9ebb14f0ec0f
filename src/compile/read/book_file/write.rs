//! Definitions as the JSON of a book file. What a reader would assume is left out.

use serde_json::{Value, json};

use super::values::Fields;
use super::{FORMAT, keys};
use crate::define::{
    DEFAULT_TAB, Expr, Form, GroupDef, ItemDef, Keep, RecipeDef, StackDef, StationDef, UnlockDef,
    Usage,
};

/// The text of a book file, with each item, tag and recipe on a line of its own.
pub(crate) fn file<'a>(
    header: Fields,
    items: impl Iterator<Item = Fields>,
    tags: impl Iterator<Item = (&'a str, Vec<String>)>,
    recipes: impl Iterator<Item = Fields>,
) -> String {
    let line = |fields: Fields| {
        let pairs: Vec<_> =
            fields.0.iter().map(|(key, value)| format!("\"{key}\": {value}")).collect();
        format!("\n    {{{}}}", pairs.join(", "))
    };
    let tags = tags.map(|(name, members)| format!("\n    {}: {}", json!(name), json!(members)));
    let header: String =
        header.0.iter().map(|(key, value)| format!("  \"{key}\": {value},\n")).collect();
    let [items, tags, recipes] =
        [items.map(line).collect(), tags.collect(), recipes.map(line).collect()]
            .map(|lines: Vec<_>| lines.join(","));
    let body = [
        format!("\"items\": [{items}\n  ]"),
        format!("\"tags\": {{{tags}\n  }}"),
        format!("\"recipes\": [{recipes}\n  ]"),
    ];
    format!("{{\n  \"format\": \"{FORMAT}\",\n{header}  {}\n}}\n", body.join(",\n  "))
}

pub(crate) fn item(def: &ItemDef) -> Fields {
    keys::Item::write(def, keys::ItemProperties::write(def, Fields::default().with("id", &def.id)))
}

pub(crate) fn unlock((id, def): (&String, &UnlockDef)) -> Fields {
    keys::Unlock::write(def, Fields::default().with("id", id).with("recipes", &def.recipes))
}

pub(crate) fn station(def: &StationDef) -> Fields {
    keys::Station::write(def, Fields::default().with("id", &def.id))
}

pub(crate) fn recipe(def: &RecipeDef) -> Fields {
    let fields = Fields::default().with("id", &def.id);
    let result = def.outputs.first().map(stack);
    let extras = Vec::from_iter(def.outputs.iter().skip(1).map(stack));
    let fields = match &def.form {
        Form::Shaped { pattern, key } => fields
            .with("pattern", pattern)
            .with(
                "key",
                Value::from_iter(key.iter().map(|(symbol, expr)| (*symbol, ingredient(expr)))),
            )
            .with_any("result", &result)
            .with_any("extras", &extras)
            .with_any("mirror", &(def.unmirrored && !def.anchored).then_some(false))
            .with_any("anchored", &def.anchored),
        Form::Shapeless(list) => fields
            .with("shapeless", Value::from_iter(list.iter().map(ingredient)))
            .with_any("result", &result)
            .with_any("extras", &extras),
        Form::Workshop(groups) => fields
            .with("ingredients", Vec::from_iter(groups.iter().map(group)))
            .with("outputs", Value::from_iter(def.outputs.iter().map(stack))),
        Form::Special(rule, setup) => fields
            .with("special", rule)
            .with(
                "roles",
                Value::from_iter(setup.roles.iter().map(|(role, expr)| (role, ingredient(expr)))),
            )
            .with_any("options", &setup.options)
            .with_any("result", &result),
    };
    let keep = match &def.keep {
        Keep::Nothing => Value::Null,
        Keep::First => true.into(),
        Keep::Of(expr) => ingredient(expr),
    };
    let mut fields = keys::RecipeSettings::write(def, fields.with_any("keepData", &keep));
    let usual = [("station", def.usual_station()), ("group", DEFAULT_TAB)];
    fields.0.retain(|&key, value| !usual.contains(&(key, value.as_str().unwrap_or_default())));
    fields
}

fn group(def: &GroupDef) -> Fields {
    let (items, usage) = def.items.split_usage();
    let fields = Fields::default().with("quantity", def.quantity).with("items", ingredient(items));
    with_usage(keys::Group::write(def, fields), usage)
}

fn with_usage(fields: Fields, usage: Usage) -> Fields {
    fields.with_any("chance", &usage.chance).with_any("wear", &usage.wear)
}

fn stack(def: &StackDef) -> Value {
    let fields = Fields::default()
        .with("item", &def.item)
        .with_any("count", &Some(def.count).filter(|&count| count != 1))
        .with_any("chance", &def.chance);
    let fields = keys::Stack::write(def, fields);
    if fields.0.len() == 1 { json!(def.item) } else { json!(fields) }
}

pub(crate) fn ingredient(expr: &Expr) -> Value {
    match expr {
        Expr::Name(name) => json!(name),
        Expr::Any(list) => list.iter().map(ingredient).collect(),
        Expr::All(list) => {
            let both = |all, next| json!({"item": all, "and": next});
            list.iter().map(ingredient).reduce(both).unwrap_or_else(|| json!([]))
        }
        Expr::Except(base, other) => json!({"item": ingredient(base), "except": ingredient(other)}),
        Expr::Tested(base, test) => {
            json!({"item": ingredient(base), "test": keys::Test::write(test, Fields::default())})
        }
        Expr::Used(base, usage) => {
            json!(with_usage(Fields::default().with("item", ingredient(base)), *usage))
        }
        Expr::IfPresent(inner) => json!({"ifPresent": ingredient(inner)}),
    }
}
