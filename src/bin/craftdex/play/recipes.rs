//! The panes of the recipe list and of the selected recipe.

use craftdex::{Ingredient, IngredientGroup, Recipe, Verdict, Window};
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::app::App;
use super::fit::{fit, row};
use super::names::{ingredient_name, leaf, name_of, recipe_name, short};
use super::panes::Pane;
use crate::text;

/// Only the page with the selection is made, as a mod pack has thousands of rows.
pub fn recipes(app: &mut App, width: usize, height: usize) -> Pane {
    let (menu, game, book) = (&mut app.menu, &app.game, &app.game.book);
    let first = menu.selected / height.max(1) * height.max(1);
    let shown = menu
        .rows
        .iter()
        .enumerate()
        .skip(first)
        .take(height)
        .filter_map(|(at, &id)| Some((at, book.resolve(id).ok()?)));
    let mut lines: Vec<Line<'static>> = Vec::new();
    for (at, recipe) in shown {
        let is_lit = menu.list.craftable().contains(recipe);
        let note = match menu.stock.largest_batch(recipe) {
            _ if !game.knows(recipe) => "locked".to_owned(),
            Ok(batch) if is_lit => batch.to_string(),
            _ => String::new(),
        };
        let marks = format!(
            "{}{}",
            if at == menu.selected { '>' } else { ' ' },
            if is_lit { '*' } else { ' ' }
        );
        let text = marks + &row(&recipe_name(book, recipe), &note, width - 2);
        lines.push(if is_lit { text.bold().green() } else { text.dim() }.into());
    }
    if lines.is_empty() {
        lines.push(
            if menu.craftable_only { " Nothing craftable." } else { " No recipes here." }.into(),
        );
    }
    let what = match menu.is_first_page() {
        true if app.game.has_grids => menu.window.to_string(),
        true => "Recipes".to_owned(),
        false => leaf(menu.station().name()),
    };
    let search = if menu.search.is_empty() { String::new() } else { format!(" /{}", menu.search) };
    let title = format!(
        "{what} {}/{}{}{search}",
        (menu.selected + 1).min(menu.rows.len()),
        menu.rows.len(),
        if menu.craftable_only { " only *" } else { "" }
    );
    Pane { title, lines, cursor: menu.current().map(|_| menu.selected - first) }
}

pub fn recipe(app: &mut App, width: usize) -> Pane {
    let (menu, book) = (&mut app.menu, &app.game.book);
    let Some(recipe) = menu.current().and_then(|id| book.resolve(id).ok()) else {
        return Pane { title: "Recipe".to_owned(), lines: Vec::new(), cursor: None };
    };
    let mut lines = Vec::new();
    if let Some(size) = recipe.size() {
        let window: Window =
            if menu.is_first_page() && recipe.fits(menu.window) { menu.window } else { size };
        let missing = menu.stock.missing(recipe, window).unwrap_or_default();
        let room = (width / window.width()).saturating_sub(2);
        let cell = |(at, cell): (usize, Option<Ingredient<'_>>)| match cell.map(|ingredient| {
            ingredient_name(book, ingredient)
                .unwrap_or_else(|| leaf(&format!("{ingredient:#}")).replace("@*", ""))
        }) {
            Some(name) if missing.contains(at) => {
                format!("[!{}]", fit(&name, room.saturating_sub(1))).red()
            }
            name => format!("[{}]", fit(&name.unwrap_or_default(), room)).into(),
        };
        let cells: Vec<_> =
            recipe.cells_in(window).into_iter().flatten().enumerate().map(cell).collect();
        lines = cells.chunks(window.width()).map(|row| Line::from(row.to_vec())).collect();
    }
    let verdict = match (menu.stock.largest_batch(recipe).unwrap_or(0), menu.stock.verdict(recipe))
    {
        _ if let Some(key) = recipe.unlock().filter(|_| !app.game.knows(recipe)) => {
            fit(&format!("Locked: l learns {key}"), width).red()
        }
        (0, Ok(Verdict::Undecided)) => "Too complex to decide".red(),
        (0, _) => "Missing what is marked !".red(),
        (batch, _) if recipe.needs_fuel() => format!("Up to {batch}, if fuel lasts").bold().green(),
        (batch, _) => format!("Can make up to {batch}").bold().green(),
    };
    lines.push(verdict.into());
    for output in recipe.outputs() {
        let (count, odds) = (output.stack.count(), text::odds(output.chance, output.rolls_each));
        lines.push(
            fit(&format!("Makes {count} {}{odds}", name_of(book, &output.stack)), width).into(),
        );
    }
    if recipe.station() != menu.station().name() || recipe.needs_fuel() {
        let fuel = if recipe.needs_fuel() { ", with fuel" } else { "" };
        lines.push(fit(&format!("At {}{fuel}", leaf(recipe.station())), width).into());
    }
    lines.extend(
        (!recipe.time().is_zero())
            .then(|| format!("Takes {} s when queued", recipe.time().as_secs_f64()).into()),
    );
    lines.extend(needs(app, recipe, width));
    Pane { title: fit(short(recipe.name()), width - 2).trim_end().to_owned(), lines, cursor: None }
}

fn needs(app: &App, recipe: Recipe<'_>, width: usize) -> Vec<Line<'static>> {
    let line = |group: IngredientGroup<'_>| {
        let held: u64 = app
            .game
            .workshop
            .inventory
            .available_slots()
            .filter(|stack| group.ingredient.accepts(stack))
            .map(|stack| u64::from(stack.count()))
            .sum();
        let is_short = held < group.quantity.into();
        let usage = match (group.ingredient.wear(), group.ingredient.chance()) {
            _ if group.keep => " (kept)".to_owned(),
            (0, chance) if chance.is_certain() => String::new(),
            (0, chance) => format!(" ({chance} used)"),
            (wear, _) => format!(" (wears {wear})"),
        };
        let name = ingredient_name(&app.game.book, group.ingredient)
            .unwrap_or_else(|| group.ingredient.to_string().replace("minecraft:", ""));
        let name = format!("{}{} {name}{usage}", if is_short { '!' } else { ' ' }, group.quantity);
        let text = row(&name, &format!("have {held}"), width);
        Line::from(if is_short { text.red() } else { text.into() })
    };
    recipe.requires().into_iter().map(line).collect()
}
