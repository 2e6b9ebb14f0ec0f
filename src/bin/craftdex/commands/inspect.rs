//! `craftdex inspect`.

use std::io::{self, Write};

use anyhow::bail;
use craftdex::{Book, Data, Ingredient, Item, Member, Recipe, RecipeKind, Stack, Window};
use serde::Serialize;

use crate::json::JsonStack;
use crate::text::{self, counted, line, some_of};
use crate::{Outcome, args, books, json};

#[derive(Serialize)]
struct Listing<'a> {
    id: &'a str,
    version: u32,
    recipes: Vec<Entry<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    item: Option<ItemFacts<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    members: Option<Vec<String>>,
}

#[derive(Serialize)]
struct Entry<'a> {
    id: &'a str,
    station: &'a str,
    group: &'a str,
    result: Option<JsonStack<'a>>,
    #[serde(flatten)]
    details: Option<Details<'a>>,
}

#[derive(Serialize)]
struct Details<'a> {
    kind: &'static str,
    special: Option<&'static str>,
    grid: Vec<Vec<Option<String>>>,
    ingredients: Vec<Requirement>,
    outputs: Vec<JsonStack<'a>>,
    priority: i32,
    seconds: f64,
    xp: f64,
    unlock: Option<&'a str>,
    meta: &'a Data,
}

#[derive(Serialize)]
struct Requirement {
    quantity: u32,
    ingredient: String,
    items: Vec<String>,
    mix: bool,
    keep: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ItemFacts<'a> {
    id: &'a str,
    label: &'a str,
    number: u32,
    max_stack: u32,
    weight: u32,
    max_damage: u32,
    remainder: Option<String>,
    fuel_ticks: u32,
    armour_slot: Option<&'static str>,
    meta: &'a Data,
    made_by: Vec<&'a str>,
    used_in: Vec<&'a str>,
}

pub fn run(args: &args::Inspect, out: &mut impl Write) -> anyhow::Result<Outcome> {
    let book = &books::load(&args.book)?;
    let mut listing =
        Listing { id: book.id(), version: book.version(), recipes: Vec::new(), item: None, members: None };
    let mut recipe = None;
    match args.name.as_deref() {
        None if args.json => listing.recipes = book.recipes().map(|recipe| entry(book, recipe)).collect(),
        None => summarise(out, book)?,
        Some(tag) if tag.starts_with('#') => {
            listing.members = Some(book.tag(tag)?.map(|member| member_name(book, member)).collect())
        }
        Some(name) => match (book.recipe(name), book.stack(name, 1)) {
            (Err(_), Err(_)) if book.tag(name).is_ok() => bail!("{name:?} is a tag; ask for \"#{name}\""),
            (Err(no_recipe), Err(no_item)) => bail!("{no_item} (and {no_recipe})"),
            (named, stack) => {
                recipe = named.ok();
                listing
                    .recipes
                    .extend(recipe.map(|recipe| Entry { details: Some(details(book, recipe)), ..entry(book, recipe) }));
                let aux = stack.as_ref().ok().filter(|_| name.contains('@')).map(Stack::aux);
                listing.item =
                    stack.ok().and_then(|stack| book.item_by_id(stack.item())).map(|item| facts(book, item, aux));
            }
        },
    }
    if args.json {
        json::line(out, &listing)?;
        return Ok(Outcome::Success);
    }
    recipe.map(|recipe| draw(out, book, recipe)).transpose()?;
    if recipe.is_some() && listing.item.is_some() {
        line(out, "")?;
    }
    listing.item.map(|item| describe(out, &item)).transpose()?;
    listing.members.iter().flatten().try_for_each(|member| line(out, member))?;
    Ok(Outcome::Success)
}

fn member_name(book: &Book, member: Member<'_>) -> String {
    text::kind(book, member.item(), member.aux().unwrap_or(0)) + if member.aux().is_none() { "@*" } else { "" }
}

fn entry<'a>(book: &'a Book, recipe: Recipe<'a>) -> Entry<'a> {
    let result = recipe.result().map(|stack| JsonStack::new(book, &stack));
    Entry { id: recipe.name(), station: recipe.station(), group: recipe.group(), result, details: None }
}

fn details<'a>(book: &'a Book, recipe: Recipe<'a>) -> Details<'a> {
    let rows = |size: Window| {
        let cells: Vec<_> = recipe
            .display(size)
            .into_iter()
            .flatten()
            .map(|cell| cell.map(|ingredient| ingredient.to_string()))
            .collect();
        cells.chunks(size.width()).map(<[_]>::to_vec).collect()
    };
    let requirement = |group: craftdex::Group<'_>| Requirement {
        quantity: group.quantity,
        ingredient: group.ingredient.to_string(),
        items: group.ingredient.members().map(|member| member_name(book, member)).collect(),
        mix: group.mix,
        keep: group.keep,
    };
    Details {
        kind: match recipe.kind() {
            RecipeKind::Shaped => "shaped",
            RecipeKind::Shapeless => "shapeless",
            RecipeKind::Workshop => "workshop",
            _ => "computed",
        },
        special: recipe.rule().map(|rule| rule.name()),
        grid: recipe.size().map(rows).unwrap_or_default(),
        ingredients: recipe.requires().into_iter().map(requirement).collect(),
        outputs: recipe.outputs().map(|stack| JsonStack::new(book, &stack)).collect(),
        priority: recipe.priority(),
        seconds: recipe.time().as_secs_f64(),
        xp: f64::from(recipe.xp_millionths()) / 1e6,
        unlock: recipe.unlock(),
        meta: recipe.meta(),
    }
}

/// With an aux, only the recipes for that variant.
fn facts<'a>(book: &'a Book, item: Item<'a>, aux: Option<u16>) -> ItemFacts<'a> {
    let is_it = |id, own: Option<u16>| id == item.id() && aux.zip(own).is_none_or(|(aux, own)| aux == own);
    let takes = |ingredient: Ingredient<'_>| ingredient.members().any(|member| is_it(member.item(), member.aux()));
    let uses = |recipe: &Recipe<'_>| {
        recipe.requires().iter().any(|group| takes(group.ingredient)) || recipe.roles().any(|(_, role)| takes(role))
    };
    let makes = |recipe: &Recipe<'_>| recipe.outputs().any(|stack| is_it(stack.item(), Some(stack.aux())));
    ItemFacts {
        id: item.name(),
        label: item.label(),
        number: item.id().get(),
        max_stack: item.max_stack(),
        weight: item.weight(),
        max_damage: item.max_damage(),
        remainder: item.remainder().map(|stack| text::cell(book, &stack)),
        fuel_ticks: item.fuel_ticks(),
        armour_slot: item.armour_slot().map(|slot| slot.name()),
        meta: item.meta(),
        made_by: book.recipes().filter(makes).map(Recipe::name).collect(),
        used_in: book.recipes().filter(uses).map(Recipe::name).collect(),
    }
}

fn summarise(out: &mut impl Write, book: &Book) -> io::Result<()> {
    let sizes = [
        (book.recipes().len(), "recipe"),
        (book.items().len(), "item"),
        (book.tags().len(), "tag"),
        (book.as_bytes().len(), "byte"),
    ];
    line(
        out,
        format_args!(
            "{}, version {}: {}",
            book.id(),
            book.version(),
            sizes.map(|(count, noun)| counted(count, noun)).join(", ")
        ),
    )?;
    tally(out, "stations", book.stations(), book.recipes().map(Recipe::station))?;
    tally(out, "groups", books::groups(book), book.recipes().map(Recipe::group))
}

/// How often each of `names` is among `used`.
fn tally<'a>(
    out: &mut impl Write,
    title: &str,
    names: impl IntoIterator<Item = &'a str>,
    used: impl Iterator<Item = &'a str>,
) -> io::Result<()> {
    let mut counts = std::collections::BTreeMap::<&str, usize>::new();
    used.for_each(|name| *counts.entry(name).or_default() += 1);
    line(out, title)?;
    text::table(
        out,
        names.into_iter().filter_map(|name| Some(vec![format!("{:>5}", counts.get(name)?), name.to_owned()])),
    )
}

fn draw(out: &mut impl Write, book: &Book, recipe: Recipe<'_>) -> io::Result<()> {
    let details = details(book, recipe);
    let notes = [
        Some(format!("{} at {}, in {}", details.kind, recipe.station(), recipe.group())),
        details.special.map(|rule| format!("by the rule {rule}")),
        (recipe.station() == "crafting" && recipe.size().is_some() && recipe.fits(Window::INVENTORY))
            .then(|| "fits 2x2".to_owned()),
        recipe.is_anchored().then(|| "anchored".to_owned()),
        (recipe.kind() == RecipeKind::Shaped && !recipe.mirrors() && !recipe.is_anchored())
            .then(|| "not mirrored".to_owned()),
        (details.priority != 0).then(|| format!("priority {}", details.priority)),
        (details.seconds > 0.0).then(|| format!("{} s", details.seconds)),
        (details.xp > 0.0).then(|| format!("{} xp", details.xp)),
        details.unlock.map(|name| format!("unlocked by {name}")),
    ];
    line(
        out,
        format_args!("recipe {}: {}", recipe.name(), notes.into_iter().flatten().collect::<Vec<_>>().join(", ")),
    )?;
    if let Some(row) = details.grid.first() {
        text::grid(out, row.len(), details.grid.concat().into_iter().map(|cell| cell.unwrap_or(".".to_owned())))?;
    }
    let needs = details.ingredients.iter().map(|need| {
        let members =
            if need.ingredient.contains('#') { format!(" ({})", some_of(&need.items, 3)) } else { String::new() };
        let mixed = if need.mix && recipe.kind() == RecipeKind::Workshop { ", in any mix" } else { "" };
        vec![
            if need.keep { "keeps" } else { "takes" }.to_owned(),
            format!("{} x {}{members}{mixed}", need.quantity, need.ingredient),
        ]
    });
    let roles = recipe.roles().filter(|_| details.ingredients.is_empty());
    let roles = roles.map(|(role, items)| {
        vec![role.to_owned(), some_of(items.members().map(|member| member_name(book, member)), 3)]
    });
    text::table(
        out,
        needs.chain(roles).chain(recipe.outputs().map(|stack| vec!["makes".to_owned(), text::stack(book, &stack)])),
    )
}

fn describe(out: &mut impl Write, item: &ItemFacts<'_>) -> io::Result<()> {
    let notes = [
        (item.label != item.id).then(|| format!("\"{}\"", item.label)),
        Some(format!("number {}, stacks to {}", item.number, item.max_stack)),
        (item.weight > 0).then(|| format!("weighs {}", item.weight)),
        (item.max_damage > 0).then(|| format!("{} uses", item.max_damage)),
        item.remainder.as_ref().map(|name| format!("leaves {name}")),
        (item.fuel_ticks > 0).then(|| format!("burns {} ticks", item.fuel_ticks)),
        item.armour_slot.map(|slot| format!("worn on the {slot}")),
    ];
    line(out, format_args!("item {}: {}", item.id, notes.into_iter().flatten().collect::<Vec<_>>().join(", ")))?;
    for (title, recipes) in [("made by", &item.made_by), ("used in", &item.used_in)] {
        line(out, format_args!("  {title} {}", counted(recipes.len(), "recipe")))?;
        recipes.iter().try_for_each(|name| line(out, format_args!("    {name}")))?;
    }
    Ok(())
}
