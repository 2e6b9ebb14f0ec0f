//! `craftdex can-make`.

use std::io::Write;

use anyhow::Context;
use craftdex::{Book, CanMake, Placement, Recipe, RecipeSet, Stack, Stock, Verdict, Window};
use serde::Serialize;

use crate::holdings::Holdings;
use crate::text::{self, line};
use crate::{Outcome, args, batch, books, json};

#[derive(Serialize)]
struct List<'a> {
    craftable: json::Object<&'a str, u64>,
    undecided: Vec<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unknown: Vec<&'a str>,
}

#[derive(Serialize)]
struct OneRecipe<'a> {
    craftable: u64,
    grid: Vec<Vec<json::Cell<'a>>>,
    missing: Vec<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    undecided: Vec<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unknown: Vec<&'a str>,
}

struct Lister<'a> {
    book: &'a Book,
    args: &'a args::CanMake,
    recipe: Option<Recipe<'a>>,
    menu: RecipeSet,
    stock: Stock,
    list: CanMake,
}

pub fn run(args: &args::CanMake, out: &mut impl Write) -> anyhow::Result<Outcome> {
    let book = &books::load(&args.book)?;
    let recipe = args.recipe.as_deref().map(|name| book.recipe(name)).transpose()?;
    let mut lister =
        Lister { book, args, recipe, menu: menu(book, args)?, stock: Stock::new(book), list: CanMake::new(book) };
    let mut held = Holdings::new(book);
    if let Some(path) = &args.batch {
        return batch::run(path, out, |line, reply| {
            held.read_json_counts(line).and_then(|()| lister.answer(reply, &held, true))
        });
    }
    held.read_typed_counts(&args.held)?;
    held.warn_of_unknown();
    lister.answer(out, &held, args.json).map(|()| Outcome::Success)
}

fn menu(book: &Book, args: &args::CanMake) -> anyhow::Result<RecipeSet> {
    let mut menu = match &args.station {
        Some(name) => book.station(name)?.recipes(),
        None => book.menu(args.window.unwrap_or(Window::TABLE)),
    };
    if let Some(window) = args.window {
        menu.intersect(&book.fitting(window))?;
    }
    if let Some(name) = &args.group {
        let is_standard = books::GROUPS.contains(&name.as_str());
        menu.intersect(
            &book.group(name).or_else(|unknown| if is_standard { Ok(RecipeSet::new(book)) } else { Err(unknown) })?,
        )?;
    }
    Ok(menu)
}

impl Lister<'_> {
    fn answer(&mut self, out: &mut impl Write, held: &Holdings<'_>, as_json: bool) -> anyhow::Result<()> {
        self.stock.fill(&held.stacks);
        match self.recipe {
            Some(recipe) => self.one_recipe(out, held, recipe, as_json),
            None => self.whole_list(out, held, as_json),
        }
    }

    fn whole_list(&mut self, out: &mut impl Write, held: &Holdings<'_>, as_json: bool) -> anyhow::Result<()> {
        self.stock.list(&self.menu, &mut self.list)?;
        let batches = self.list.craftable().iter().map(|recipe| Ok((recipe, self.stock.largest_batch(recipe)?)));
        let batches = batches.collect::<anyhow::Result<Vec<_>>>()?;
        let undecided: Vec<_> = self.list.undecided().map(Recipe::name).collect();
        if as_json {
            let craftable = json::Object(batches.iter().map(|(recipe, batch)| (recipe.name(), *batch)).collect());
            return Ok(json::line(out, &List { craftable, undecided, unknown: held.unknown() })?);
        }
        for group in books::groups(self.book)
            .into_iter()
            .filter(|group| batches.iter().any(|(recipe, _)| recipe.group() == *group))
        {
            let row = |&(recipe, batch): &(Recipe<'_>, u64)| {
                vec![recipe.name().to_owned(), format!("up to {batch}"), self.makes(recipe)]
            };
            line(out, group)?;
            text::table(out, batches.iter().filter(|(recipe, _)| recipe.group() == group).map(row))?;
        }
        if !undecided.is_empty() {
            line(out, format_args!("Undecided within the search limit: {}", undecided.join(", ")))?;
        } else if batches.is_empty() {
            line(out, "Nothing can be made from these items.")?;
        }
        Ok(())
    }

    fn makes(&self, recipe: Recipe<'_>) -> String {
        let outputs: Vec<_> = recipe
            .outputs()
            .map(|stack| format!("{} x {}", stack.count(), text::kind(self.book, stack.item(), stack.aux())))
            .collect();
        if outputs.is_empty() { String::new() } else { format!("each makes {}", outputs.join(", ")) }
    }

    fn one_recipe(
        &mut self,
        out: &mut impl Write,
        held: &Holdings<'_>,
        recipe: Recipe<'_>,
        as_json: bool,
    ) -> anyhow::Result<()> {
        let at_table = recipe.station() == "crafting" && recipe.fits(Window::TABLE);
        let window = recipe.size().map(|size| self.args.window.unwrap_or(if at_table { Window::TABLE } else { size }));
        let place = |window: Window| {
            let placement = recipe.place(window, &held.stacks, 1);
            anyhow::Ok((
                window,
                placement.ok().with_context(|| format!("{} does not fit a {window} grid", recipe.name()))?,
            ))
        };
        let placed: Option<(Window, Placement)> = window.map(place).transpose()?;
        let (craftable, is_undecided) =
            (self.stock.largest_batch(recipe)?, self.stock.verdict(recipe)? == Verdict::Undecided);
        if as_json {
            let grid = placed
                .iter()
                .flat_map(|(window, placement)| json::rows(self.book, window.width(), placement.cells()))
                .collect();
            let missing = placed.iter().flat_map(|(_, placement)| placement.missing().iter()).collect();
            let undecided = is_undecided.then(|| recipe.name()).into_iter().collect();
            return Ok(json::line(out, &OneRecipe { craftable, grid, missing, undecided, unknown: held.unknown() })?);
        }
        if let Some((window, placement)) = &placed {
            let cell = |(wanted, stack): (Option<craftdex::Ingredient<'_>>, &Stack)| match wanted {
                Some(ingredient) if stack.is_empty() => format!("MISSING {ingredient}"),
                _ => text::cell(self.book, stack),
            };
            text::grid(
                out,
                window.width(),
                recipe.display(*window).into_iter().flatten().zip(placement.cells()).map(cell),
            )?;
        } else {
            text::table(
                out,
                recipe.requires().iter().map(|group| vec![format!("needs {} x {}", group.quantity, group.ingredient)]),
            )?;
        }
        let verdict = match craftable {
            0 if is_undecided => "is undecided within the search limit".to_owned(),
            0 if recipe.requires().is_empty() => {
                "has no fixed ingredients; try a grid with `craftdex match`".to_owned()
            }
            0 => "cannot be made from these items".to_owned(),
            1 => "can be made once".to_owned(),
            _ => format!("can be made up to {craftable} times"),
        };
        Ok(line(out, format_args!("{} {verdict}", recipe.name()))?)
    }
}
