//! A pack's recipe file: the game's own types, and mods' types that have a grid.

use std::time::Duration;

use super::id::{id, item_or_tag};
use super::ingredient::{self, is_nothing};
use super::settings::Settings;
use super::{condition, slips, stack, tab};
use crate::define::{Choice, Condition, Expr, Form, Name, RecipeDef, Refusal, Rule, RuleSetup};
use crate::diag::{Problem, hint};
use crate::source::book_file::recipe::shaped;
use crate::source::json::{Field, Node, Object, Read, is_comment};
use crate::value::{DEFAULT_NAMESPACE, Data, split_name};

const META_KEYS: [&str; 3] = ["group", "category", "show_notification"];
const GRID_KEYS: [&str; 9] = [
    "type",
    "pattern",
    "key",
    "ingredients",
    "result",
    "accept_mirrored",
    "acceptMirrored",
    "experience",
    "cookingtime",
];
const TABLE_SIDE: usize = 3;

pub(super) struct Recipe {
    pub choices: Vec<Choice>,
    /// Whether its result is written as from Java Edition 1.20.5.
    pub has_components: bool,
}

pub(super) fn read(object: Object<'_>, settings: &Settings, warnings: &mut Vec<Problem>) -> Recipe {
    let choices = choices(object, settings, warnings)
        .unwrap_or_else(|problem| vec![Choice::always(Err(problem.into()))]);
    Recipe {
        choices,
        has_components: object
            .get("result")
            .and_then(Node::as_object)
            .is_some_and(|result| result.has("id")),
    }
}

fn choices(
    object: Object<'_>,
    settings: &Settings,
    warnings: &mut Vec<Problem>,
) -> Read<Vec<Choice>> {
    if object.fields().all(|field| is_comment(field.key)) {
        return Ok(Vec::new());
    }
    slips::find(object, warnings);
    let when = condition::read_all(object, warnings)?;
    if !matches!(
        object.get("type").and_then(Node::as_text),
        Some("forge:conditional" | "neoforge:conditional")
    ) {
        return Ok(vec![Choice { when, recipe: definition(object, settings) }]);
    }
    object.need("recipes")?.list_of(|node| {
        let choice = node.object()?;
        let when = Condition::All(vec![when.clone(), condition::read_all(choice, warnings)?]);
        Ok(Choice { when, recipe: definition(choice.required("recipe", Node::object)?, settings) })
    })
}

fn definition(object: Object<'_>, settings: &Settings) -> Result<RecipeDef, Refusal> {
    let kind = object.required("type", id)?;
    let mut def = match split_name(&kind.text) {
        (DEFAULT_NAMESPACE, name) => vanilla(name, object)?,
        _ => modded(&kind.text, object)?,
    };
    if let Some(result) = object
        .get("result")
        .filter(|_| !matches!(def.form, Form::Special(rule, _) if !rule.takes_result()))
    {
        def.outputs.push(stack::read(result)?);
    }
    if let ([result], "minecraft:stonecutting") = (&mut def.outputs[..], kind.text.as_str()) {
        result.count = object.optional("count", Node::quantity)?.unwrap_or(result.count);
    }
    for key in META_KEYS {
        if let Some(value) = object.optional(key, Node::value)? {
            def.meta.insert(key, value);
        }
    }
    let category = object.get("category").and_then(Node::as_text);
    def.group = Some(
        tab::derive(category, def.outputs.first().map(|result| result.item.text.as_str()))
            .to_owned(),
    );
    def.station = settings.aliases.get(kind.text.as_str()).cloned().or(def.station);
    Ok(def)
}

fn blank(object: Object<'_>, form: Form) -> RecipeDef {
    RecipeDef::new(Name { text: "".into(), at: object.at }, form)
}

fn with_cooking(def: RecipeDef, object: Object<'_>) -> Read<RecipeDef> {
    let time = object
        .optional("cookingtime", Node::quantity)?
        .map(|ticks| Duration::from_millis(u64::from(ticks) * 50));
    Ok(RecipeDef { time, xp: object.optional("experience", Node::number)?.unwrap_or(0.0), ..def })
}

fn vanilla(name: &str, object: Object<'_>) -> Result<RecipeDef, Refusal> {
    let single = |station: &str| {
        Ok::<_, Refusal>(
            blank(object, Form::Shapeless(vec![ingredient::read(object.need("ingredient")?)?]))
                .station(station),
        )
    };
    let too_large = |key: &str| {
        object
            .need(key)
            .and_then(|node| Err(node.invalid(format!("minecraft:{name} must fit a 3x3 grid"))))
    };
    match name {
        "crafting_shaped" => match shaped(object, ingredient::read)? {
            Form::Shaped { pattern, .. }
                if pattern.len() > TABLE_SIDE
                    || pattern.first().is_some_and(|row| row.text.chars().count() > TABLE_SIDE) =>
            {
                Ok(too_large("pattern")?)
            }
            form => Ok(blank(object, form)),
        },
        "crafting_shapeless" => match object.need("ingredients")?.list_of(ingredient::read)? {
            list if list.len() > TABLE_SIDE * TABLE_SIDE => Ok(too_large("ingredients")?),
            list => Ok(blank(object, Form::Shapeless(list))),
        },
        "smelting" | "blasting" | "smoking" => Ok(with_cooking(single(name)?, object)?),
        "campfire_cooking" => Ok(with_cooking(single("campfire")?, object)?),
        "stonecutting" => single(name),
        _ => {
            let rule = rule_of(name).ok_or_else(|| unknown_type(name, object))?;
            Ok(blank(
                object,
                Form::Special(
                    rule,
                    RuleSetup { roles: roles(rule, object)?, options: options(rule, object)? },
                ),
            ))
        }
    }
}

fn unknown_type(name: &str, object: Object<'_>) -> Refusal {
    let usual = [
        "crafting_shaped",
        "crafting_shapeless",
        "smelting",
        "blasting",
        "smoking",
        "campfire_cooking",
        "stonecutting",
    ];
    let message =
        format!("there is no recipe type \"minecraft:{name}\"{}", hint(name, usual.into_iter()));
    let problem =
        Problem::new("unknown-type", object.get("type").map_or(object.at, Node::at), message);
    Refusal {
        problem: Some(problem),
        ..Refusal::unsupported(format_args!("type minecraft:{name}"))
    }
}

fn rule_of(name: &str) -> Option<Rule> {
    Some(match name.strip_prefix("crafting_special_").unwrap_or(name) {
        "repairitem" => Rule::Repair,
        "firework_star" => Rule::FireworkStar,
        "firework_star_fade" => Rule::FireworkFade,
        "firework_rocket" => Rule::FireworkRocket,
        "mapcloning" => Rule::MapCloning,
        "mapextending" => Rule::MapExtending,
        "crafting_transmute" => Rule::Transmute,
        "crafting_dye" | "armordye" => Rule::Dye,
        "crafting_imbue" | "tippedarrow" => Rule::Imbue,
        "crafting_decorated_pot" => Rule::DecoratedPot,
        "bannerduplicate" => Rule::BannerCopy,
        "bookcloning" => Rule::BookCopy,
        "shielddecoration" => Rule::ShieldDecoration,
        "shulkerboxcoloring" => Rule::Recolor,
        "suspiciousstew" => Rule::Stew,
        "banneraddpattern" => Rule::BannerPattern,
        "smithing" | "smithing_transform" => Rule::SmithingTransform,
        "smithing_trim" => Rule::SmithingTrim,
        _ => return None,
    })
}

/// A role's field has the role's name. Older versions have no fields, and get the rule's defaults.
fn roles(
    rule: Rule,
    object: Object<'_>,
) -> Result<std::collections::BTreeMap<String, Expr>, Refusal> {
    let ((names, required), shapes) = (rule.roles(), object.optional("shapes", Node::object)?);
    let mut roles = std::collections::BTreeMap::new();
    for (position, &name) in names.iter().enumerate() {
        match object
            .get(name)
            .or_else(|| shapes?.get(name))
            .filter(|&node| position < required || !is_nothing(node))
        {
            Some(node) => drop(roles.insert(name.to_owned(), ingredient::read(node)?)),
            // A star recipe that names its items has no others.
            None if rule == Rule::FireworkStar && position >= required && object.has("fuel") => {
                drop(roles.insert(name.to_owned(), Expr::Any(Vec::new())))
            }
            None => {}
        }
    }
    Ok(roles)
}

fn options(rule: Rule, object: Object<'_>) -> Read<Data> {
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

/// A mod's type is its own station, when a grid and one result say all that it does with items.
fn modded(kind: &str, object: Object<'_>) -> Result<RecipeDef, Refusal> {
    let unsupported = || Refusal::unsupported(format_args!("type {kind}"));
    let is_other = |key: &str| {
        ![&GRID_KEYS[..], &META_KEYS, &condition::KEYS].iter().any(|keys| keys.contains(&key))
            && !is_comment(key)
    };
    let others = || object.fields().filter(|field| is_other(field.key));
    if !object.get("result").is_some_and(stack::is_plain)
        || others().any(|field| holds_item(&field))
    {
        return Err(unsupported());
    }
    let one_item = |node: Node<'_>| {
        let amount = node.as_object().and_then(|sized| sized.get("count").or(sized.get("amount")));
        let read = if amount.is_some_and(|amount| amount.as_number() != Some(1.0)) {
            Err(unsupported())
        } else {
            ingredient::read(node)
        };
        read.map_err(|why| if why.problem.is_some() { unsupported() } else { why })
    };
    let form = match (object.has("pattern") && object.has("key"), object.get("ingredients")) {
        (true, None) => shaped(object, one_item)?,
        (false, Some(list)) if list.as_list().is_some_and(|mut list| list.next().is_some()) => {
            Form::Shapeless(list.list_of(one_item)?)
        }
        _ => return Err(unsupported()),
    };
    let mirrors = object
        .optional("accept_mirrored", Node::flag)?
        .or(object.optional("acceptMirrored", Node::flag)?)
        .unwrap_or(true);
    let meta =
        others().map(|field| Ok((field.key, field.value.value()?))).collect::<Read<Data>>()?;
    Ok(with_cooking(blank(object, form).station(kind).mirror(mirrors).meta(meta), object)?)
}

fn holds_item(field: &Field<'_>) -> bool {
    fn within(node: Node<'_>) -> bool {
        node.as_text().is_some_and(|text| text.contains(':') && item_or_tag(node).is_ok())
            || node.as_list().is_some_and(|mut list| list.any(within))
            || node
                .as_object()
                .is_some_and(|object| object.fields().any(|field| holds_item(&field)))
    }
    matches!(field.key, "item" | "items" | "tag" | "ingredient")
        || (field.key != "type" && within(field.value))
}
