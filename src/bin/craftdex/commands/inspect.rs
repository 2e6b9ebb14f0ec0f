//! `craftdex inspect`.

use std::io::{self, Write};

use craftdex::query::{Answerer, InspectRequest, ItemFacts, RecipeDetails, write_line};
use craftdex::{Book, Member, Recipe, RecipeKind, Window};

use crate::outcome::Outcome;
use crate::text::{self, counted, line, some_of};
use crate::{args, books};

pub fn run(args: &args::Inspect, out: &mut impl Write) -> anyhow::Result<Outcome> {
    let book = &books::load(&args.book)?;
    if args.name.is_none() && !args.json {
        summarise(out, book)?;
        return Ok(Outcome::Success);
    }
    let request = args.name.as_ref().map(InspectRequest::new).unwrap_or_default();
    let answer = Answerer::new(book).inspect(&request)?;
    if args.json {
        write_line(out, &answer)?;
        return Ok(Outcome::Success);
    }
    for entry in &answer.recipes {
        if let Some(details) = &entry.details {
            draw(out, book, book.recipe(entry.id)?, details)?;
        }
    }
    if let Some(item) = &answer.item {
        if !answer.recipes.is_empty() {
            line(out, "")?;
        }
        describe(out, book, item)?;
    }
    answer
        .absent
        .iter()
        .try_for_each(|it| line(out, format_args!("The recipe {}", text::absence(book, it))))?;
    answer.members.iter().flatten().try_for_each(|member| line(out, text::named(book, member)))?;
    book.unseen().iter().try_for_each(|unseen| line(out, unseen))?;
    Ok(Outcome::Success)
}

fn member_name(book: &Book, member: Member<'_>) -> String {
    let any_aux = if member.aux().is_none() { "@*" } else { "" };
    text::kind(book, member.item(), member.aux().unwrap_or(0)) + any_aux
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
    books::read_for(book).try_for_each(|each| line(out, each))?;
    let skipped = book.absent_recipes().iter().filter(|absent| absent.skipped.is_some()).count();
    if let all @ 1.. = book.absent_recipes().len() {
        let (skipped, removed) = (counted(skipped, "skipped recipe"), all - skipped);
        line(
            out,
            format_args!(
                "It lacks {skipped}, and {removed} that a later source removed; --json lists them."
            ),
        )?;
    }
    tally(out, "stations", book.stations(), book.recipes().map(Recipe::station))?;
    if !book.has_groups() {
        return Ok(());
    }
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
        names
            .into_iter()
            .filter_map(|name| Some(vec![format!("{:>5}", counts.get(name)?), name.to_owned()])),
    )
}

fn draw(
    out: &mut impl Write,
    book: &Book,
    recipe: Recipe<'_>,
    details: &RecipeDetails<'_>,
) -> io::Result<()> {
    let is_in_menu = book.station(recipe.station()).is_ok_and(|station| station.is_in_menu());
    let notes = [
        Some(format!("{} at {}", details.kind, recipe.station())),
        book.has_groups().then(|| format!("in {}", recipe.group())),
        details.special.map(|rule| format!("by the rule {}", rule.name())),
        (is_in_menu && recipe.size().is_some() && recipe.fits(Window::INVENTORY))
            .then(|| "fits 2x2".to_owned()),
        recipe.is_anchored().then(|| "anchored".to_owned()),
        (recipe.kind() == RecipeKind::Shaped && !recipe.mirrors() && !recipe.is_anchored())
            .then(|| "not mirrored".to_owned()),
        (details.priority != 0).then(|| format!("priority {}", details.priority)),
        (details.seconds > 0.0).then(|| format!("{} s", details.seconds)),
        (details.xp > 0.0).then(|| format!("{} xp", details.xp)),
        details.unlock.map(|name| format!("unlocked by {name}")),
        (!details.unlocked_by.is_empty()).then(|| {
            format!(
                "shown on picking up {}",
                text::some_of(
                    details.unlocked_by.iter().map(|name| text::brief_named(book, name)),
                    3
                )
            )
        }),
    ];
    line(
        out,
        format_args!(
            "recipe {}: {}",
            recipe.name(),
            notes.into_iter().flatten().collect::<Vec<_>>().join(", ")
        ),
    )?;
    if let Some((size, cells)) = recipe.size().and_then(|size| Some((size, recipe.cells_in(size)?)))
    {
        let cells = cells
            .into_iter()
            .map(|cell| cell.map_or(".".to_owned(), |wanted| format!("{wanted:#}")));
        text::grid(out, size.width(), cells)?;
    }
    let needs = details.ingredients.iter().zip(recipe.requires()).map(|(need, group)| {
        let members = if need.ingredient.contains('#') {
            format!(" ({})", some_of(need.items.iter().map(|name| text::named(book, name)), 3))
        } else {
            String::new()
        };
        let mixed = if need.mix && need.items.len() > 1 && recipe.kind() == RecipeKind::Workshop {
            ", in any mix"
        } else {
            ""
        };
        vec![
            if need.keep {
                "keeps"
            } else if need.wear > 0 {
                "wears"
            } else {
                "takes"
            }
            .to_owned(),
            format!(
                "{} x {}{members}{mixed}{}",
                need.quantity,
                text::named(book, &need.ingredient),
                text::usage(group.ingredient)
            ),
        ]
    });
    // A pack's grid has only notes for the game's recipe book there.
    let is_shown = recipe.kind() == RecipeKind::Workshop && !details.meta.is_empty();
    let meta = is_shown.then(|| vec!["meta".to_owned(), details.meta.to_string()]);
    let roles = recipe.roles().filter(|_| details.ingredients.is_empty());
    let roles = roles.map(|(role, items)| {
        vec![role.to_owned(), some_of(items.members().map(|member| member_name(book, member)), 3)]
    });
    text::table(
        out,
        needs
            .chain(roles)
            .chain(
                recipe
                    .outputs()
                    .map(|output| vec!["makes".to_owned(), text::output(book, &output)]),
            )
            .chain(meta),
    )
}

fn describe(out: &mut impl Write, book: &Book, item: &ItemFacts<'_>) -> io::Result<()> {
    let notes = [
        (item.label != item.id).then(|| format!("\"{}\"", item.label)),
        Some(format!("number {}", item.number)),
        item.max_stack.map(|size| format!("stacks to {size}")),
        item.raw.then(|| "raw".to_owned()),
        (item.weight > 0).then(|| format!("weighs {}", item.weight)),
        (item.max_damage > 0).then(|| format!("{} uses", item.max_damage)),
        item.remainder.as_ref().map(|name| format!("leaves {}", text::named(book, name))),
        (item.fuel_ticks > 0).then(|| format!("burns {} ticks", item.fuel_ticks)),
        item.armour_slot.map(|slot| format!("worn on the {}", slot.name())),
    ];
    line(
        out,
        format_args!(
            "item {}: {}",
            item.id,
            notes.into_iter().flatten().collect::<Vec<_>>().join(", ")
        ),
    )?;
    for (title, recipes) in [("made by", &item.made_by), ("used in", &item.used_in)] {
        line(out, format_args!("  {title} {}", counted(recipes.len(), "recipe")))?;
        recipes.iter().try_for_each(|name| line(out, format_args!("    {name}")))?;
    }
    Ok(())
}
