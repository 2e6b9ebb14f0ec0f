//! Definitions as the JSON of a book file. What a reader would assume is left out.

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::{Value, json};

use super::FORMAT;
use crate::define::{
    DEFAULT_TAB, Expr, Form, GroupDef, ItemDef, Keep, RecipeDef, StackDef, StationDef, UnlockDef,
    Usage,
};
use crate::value::{DataTest, is_default};

/// A JSON object whose keys stay in the order in which they were set.
#[derive(Debug, Default, PartialEq, Serialize)]
pub(crate) struct Fields(pub IndexMap<&'static str, Value>);

impl Fields {
    pub fn with(mut self, key: &'static str, value: impl Serialize) -> Self {
        self.0.insert(key, json!(value));
        self
    }

    /// Leaves out a default, such as `None`, 0 or an empty list.
    pub fn with_any<T: Serialize + Default + PartialEq>(
        self,
        key: &'static str,
        value: &T,
    ) -> Self {
        if is_default(value) { self } else { self.with(key, value) }
    }
}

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
    Fields::default()
        .with("id", &def.id)
        .with_any("label", &def.label)
        .with_any("number", &def.number)
        .with_any("maxStack", &def.max_stack)
        .with_any("maxStackIsGuess", &def.stack_is_guess)
        .with_any("weight", &def.weight)
        .with_any("maxDamage", &def.max_damage)
        .with_any("remainder", &def.remainder)
        .with_any("fuelTicks", &def.fuel_ticks)
        .with_any("armourSlot", &def.armour_slot)
        .with_any("traits", &def.traits)
        .with_any("meta", &def.meta)
        .with_any("defaultData", &def.default_data)
}

pub(crate) fn unlock((id, def): (&String, &UnlockDef)) -> Fields {
    let fields = Fields::default().with("id", id).with("recipes", &def.recipes);
    fields.with_any("items", &def.items).with_any("triggers", &def.triggers)
}

pub(crate) fn station(def: &StationDef) -> Fields {
    Fields::default()
        .with("id", &def.id)
        .with_any("remainders", &def.grid_remainders)
        .with_any("cookingSeconds", &def.cooking_time.map(|time| time.as_secs_f64()))
        .with_any("fuelSpeed", &def.fuel_speed)
        .with_any("playerPicks", &def.player_picks)
        .with_any("anchored", &def.anchored)
        .with_any("inMenu", &def.in_menu)
        .with_any("machine", &def.machine)
        .with_any("retired", &def.retired)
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
    fields
        .with_any("keepData", &keep)
        .with_any(
            "station",
            &def.station.as_deref().filter(|&station| station != def.usual_station()),
        )
        .with_any("group", &def.group.as_deref().filter(|&group| group != DEFAULT_TAB))
        .with_any("priority", &def.priority)
        .with_any("seconds", &def.time.map(|time| time.as_secs_f64()))
        .with_any("xp", &def.xp)
        .with_any("unlock", &def.unlock)
        .with_any("meta", &def.meta)
}

fn group(def: &GroupDef) -> Fields {
    let (items, usage) = def.items.split_usage();
    let fields = Fields::default().with("quantity", def.quantity).with("items", ingredient(items));
    with_usage(fields.with_any("mix", &def.mix).with_any("keep", &def.keep), usage)
}

fn with_usage(fields: Fields, usage: Usage) -> Fields {
    fields.with_any("chance", &usage.chance).with_any("wear", &usage.wear)
}

fn stack(def: &StackDef) -> Value {
    let fields = Fields::default()
        .with("item", &def.item)
        .with_any("count", &Some(def.count).filter(|&count| count != 1))
        .with_any("damage", &def.damage)
        .with_any("data", &def.data)
        .with_any("chance", &def.chance)
        .with_any("rollEach", &def.rolls_each)
        .with_any("remainder", &def.is_remainder);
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
        Expr::Tested(base, DataTest { compare, data, damage, flags_are_numbers, host, .. }) => {
            let test = Fields::default().with("compare", compare).with("data", data);
            let test = test
                .with_any("damage", damage)
                .with_any("flagsAreNumbers", flags_are_numbers)
                .with_any("host", host);
            json!({"item": ingredient(base), "test": test})
        }
        Expr::Used(base, usage) => {
            json!(with_usage(Fields::default().with("item", ingredient(base)), *usage))
        }
        Expr::IfPresent(inner) => json!({"ifPresent": ingredient(inner)}),
    }
}
