//! The text of each pane.

use craftdex::workshop::JobStatus;
use craftdex::{Grid, Ingredient, Recipe, Stack, Verdict, Window};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::app::{App, Focus};
use super::names::{leaf, name_of, short};
use crate::text::{self, safe};

pub struct Pane {
    pub title: String,
    pub lines: Vec<Line<'static>>,
    /// The line that is kept in view.
    pub cursor: Option<usize>,
}

/// Exactly `width` columns. What is too long loses its middle, as names differ at both ends.
fn fit(text: &str, width: usize) -> String {
    let text = safe(text);
    let take = |chars: &mut dyn Iterator<Item = char>, mut room: usize| -> Vec<char> {
        chars
            .take_while(|c| {
                room.checked_sub(c.width().unwrap_or(0)).inspect(|left| room = *left).is_some()
            })
            .collect()
    };
    let fitted: String = match width.checked_sub(1).filter(|_| text.width() > width) {
        Some(room) => take(&mut text.chars(), room - room / 2)
            .into_iter()
            .chain(['…'])
            .chain(take(&mut text.chars().rev(), room / 2).into_iter().rev())
            .collect(),
        None => take(&mut text.chars(), width).into_iter().collect(),
    };
    let padding = " ".repeat(width.saturating_sub(fitted.width()));
    fitted + &padding
}

/// A name on the left, and a note on the right.
fn row(name: &str, note: &str, width: usize) -> String {
    if note.is_empty() {
        fit(name, width)
    } else {
        format!("{} {note}", fit(name, width.saturating_sub(note.width() + 1)))
    }
}

/// Breaks at a space where there is one.
fn wrapped(text: &str, width: usize) -> Vec<Line<'static>> {
    let (chars, width) = (Vec::from_iter(safe(text).chars()), width.max(1));
    let (mut rest, mut lines) = (&chars[..], Vec::new());
    while !rest.is_empty() {
        let space = rest.get(..=width).map(|line| line.iter().rposition(|&c| c == ' '));
        let (line, after) =
            rest.split_at(space.map_or(rest.len(), |space| space.map_or(width, |at| at + 1)));
        lines.push(Line::from(String::from_iter(line)));
        rest = after;
    }
    lines
}

fn bar(done: f64, width: usize) -> String {
    let filled = ((done.clamp(0.0, 1.0) * width as f64) as usize).min(width);
    "█".repeat(filled) + &"░".repeat(width - filled)
}

/// Only the page with the selection is made, as a mod pack has thousands of rows.
pub fn recipes(app: &mut App, width: usize, height: usize) -> Pane {
    let (menu, book) = (&mut app.menu, &app.game.book);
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
        let batch = menu
            .stock
            .largest_batch(recipe)
            .ok()
            .filter(|_| is_lit)
            .map_or(String::new(), |batch| batch.to_string());
        let marks = format!(
            "{}{}",
            if at == menu.selected { '>' } else { ' ' },
            if is_lit { '*' } else { ' ' }
        );
        let text = marks + &row(&leaf(recipe.name()), &batch, width - 2);
        lines.push(if is_lit { text.bold().green() } else { text.dim() }.into());
    }
    if lines.is_empty() {
        lines.push(
            if menu.craftable_only { " Nothing craftable." } else { " No recipes here." }.into(),
        );
    }
    let what = if menu.station().is_in_menu() {
        menu.window.to_string()
    } else {
        leaf(menu.station().name())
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

fn cell_rows(cells: Vec<Span<'static>>, columns: usize) -> Vec<Line<'static>> {
    cells.chunks(columns).map(|row| Line::from(row.to_vec())).collect()
}

pub fn recipe(app: &mut App, width: usize) -> Pane {
    let (menu, book) = (&mut app.menu, &app.game.book);
    let Some(recipe) = menu.current().and_then(|id| book.resolve(id).ok()) else {
        return Pane { title: "Recipe".to_owned(), lines: Vec::new(), cursor: None };
    };
    let mut lines = Vec::new();
    if let Some(size) = recipe.size() {
        let window: Window = if menu.station().is_in_menu() && recipe.fits(menu.window) {
            menu.window
        } else {
            size
        };
        let (missing, room) = (
            menu.stock.missing(recipe, window).unwrap_or_default(),
            (width / window.width()).saturating_sub(2),
        );
        let cell = |(at, cell): (usize, Option<Ingredient<'_>>)| match cell
            .map(|ingredient| leaf(&format!("{ingredient:#}")).replace("@*", ""))
        {
            Some(name) if missing.contains(at) => {
                format!("[!{}]", fit(&name, room.saturating_sub(1))).red()
            }
            name => format!("[{}]", fit(&name.unwrap_or_default(), room)).into(),
        };
        lines = cell_rows(
            recipe.display(window).into_iter().flatten().enumerate().map(cell).collect(),
            window.width(),
        );
    }
    let verdict = match (menu.stock.largest_batch(recipe).unwrap_or(0), menu.stock.verdict(recipe))
    {
        (0, Ok(Verdict::Undecided)) => "Too complex to decide".red(),
        (0, _) => "Missing what is marked !".red(),
        (batch, _) => format!("Can make up to {batch}").bold().green(),
    };
    lines.push(verdict.into());
    lines.extend(recipe.outputs().map(|stack| {
        fit(&format!("Makes {} {}", stack.count(), name_of(book, &stack)), width).into()
    }));
    lines.extend(
        (!recipe.time().is_zero())
            .then(|| format!("Takes {} s when queued", recipe.time().as_secs_f64()).into()),
    );
    lines.extend(needs(app, recipe, width));
    Pane { title: fit(short(recipe.name()), width - 2).trim_end().to_owned(), lines, cursor: None }
}

fn needs(app: &App, recipe: Recipe<'_>, width: usize) -> Vec<Line<'static>> {
    let line = |group: craftdex::Group<'_>| {
        let held: u64 = app
            .game
            .bag
            .available_slots()
            .filter(|stack| group.ingredient.accepts(stack))
            .map(|stack| u64::from(stack.count()))
            .sum();
        let (is_short, kept) =
            (held < group.quantity.into(), if group.keep { " (kept)" } else { "" });
        let name = format!(
            "{}{} {}{kept}",
            if is_short { '!' } else { ' ' },
            group.quantity,
            group.ingredient.to_string().replace("minecraft:", "")
        );
        let text = row(&name, &format!("have {held}"), width);
        Line::from(if is_short { text.red() } else { text.into() })
    };
    recipe.requires().into_iter().map(line).collect()
}

pub fn free_grid(app: &App, width: usize) -> Pane {
    let (book, side, cells) = (&app.game.book, app.menu.window.width(), app.grid_cells());
    let cell = |(at, stack): (usize, &Stack)| {
        let name = fit(
            &if stack.is_empty() { String::new() } else { leaf(&name_of(book, stack)) },
            width / side - 2,
        );
        if at / side * 3 + at % side == app.cell {
            format!(">{name}<").reversed()
        } else {
            format!("[{name}]").into()
        }
    };
    let mut lines = cell_rows(cells.iter().enumerate().map(cell).collect(), side);
    let (station, grid) = (app.menu.station(), Grid::new(side, &cells).ok());
    let describe = |stack: Stack| text::stack(book, &stack).replace("minecraft:", "");
    if let Some(found) = grid.and_then(|grid| station.find(grid)) {
        let craft = found.assemble();
        lines.push(
            fit(&format!("Matches {}", short(found.recipe().name())), width).bold().green().into(),
        );
        lines.extend(wrapped(
            &format!("Makes {}", describe(craft.result().to_stack(&cells))),
            width,
        ));
        lines.extend(craft.remainders().map(|(_, left)| {
            fit(&format!("Leaves {}", describe(left.to_stack(&cells))), width).into()
        }));
    } else if cells.iter().all(Stack::is_empty) {
        lines.extend(["Put any items here to see", "what they would make."].map(Line::from));
    } else {
        lines.push("No recipe matches".red().into());
        lines.extend(
            grid.and_then(|grid| station.nearest(grid))
                .map(|miss| fit(&format!("Nearest: {}", short(miss.recipe.name())), width).into()),
        );
    }
    Pane { title: format!("Free grid at {}", leaf(station.name())), lines, cursor: None }
}

pub fn bag(app: &App, width: usize) -> Pane {
    let bag = &app.game.bag;
    let line = |(at, (slot, stack)): (usize, (usize, &Stack))| {
        let note = match bag.reserved(slot) {
            0 if bag.is_equipped(slot) => "equipped".to_owned(),
            0 if stack.damage() > 0 => format!("worn {}", stack.damage()),
            0 => String::new(),
            reserved => format!("{reserved} aside"),
        };
        let cursor = if at == app.bag_row && matches!(app.focus, Focus::Bag | Focus::Grid) {
            '>'
        } else {
            ' '
        };
        let name =
            leaf(&name_of(&app.game.book, stack)) + if stack.data().is_empty() { "" } else { "{}" };
        let start = format!("{cursor}{:>2} ", stack.count());
        Line::from(format!("{start}{}", row(&name, &note, width.saturating_sub(start.len()))))
    };
    let lines: Vec<_> = app.occupied().enumerate().map(line).collect();
    Pane {
        title: format!("Bag {}/{}", lines.len(), bag.slots().len()),
        lines,
        cursor: Some(app.bag_row),
    }
}

pub fn events(app: &App, width: usize) -> Pane {
    Pane {
        title: "Events".to_owned(),
        lines: app.events.iter().map(|event| fit(event, width).into()).collect(),
        cursor: None,
    }
}

pub fn queue(app: &App, width: usize) -> Pane {
    let line = |(at, job): (usize, craftdex::workshop::Job<'_>)| {
        let done =
            if job.total.is_zero() { 0.0 } else { 1.0 - job.remaining.div_duration_f64(job.total) };
        let progress = match job.status {
            JobStatus::WaitingForSpace => "waiting for space".to_owned(),
            _ => format!("{} {:>4.1}s", bar(done, width / 3), job.remaining.as_secs_f64()),
        };
        let cursor = if at == app.job_row && app.focus == Focus::Queue { '>' } else { ' ' };
        Line::from(row(
            &format!("{cursor}{} {}", job.id, leaf(job.recipe.name())),
            &progress,
            width,
        ))
    };
    let lines: Vec<_> = app.game.crafter.jobs().enumerate().map(line).collect();
    let title = format!(
        "Queue {}/{}{}",
        lines.len(),
        craftdex::limits::MAX_JOBS,
        if app.paused { ", time paused" } else { "" }
    );
    Pane { title, lines, cursor: Some(app.job_row) }
}

pub fn furnace(app: &App, width: usize) -> Pane {
    let (furnace, state) = (&app.game.furnace, app.game.furnace.state());
    let slots = [("in  ", &state.input), ("fuel", &state.fuel), ("out ", &state.output)];
    let line = |(at, (label, stack)): (usize, (&str, &Stack))| {
        let cursor = if at == app.furnace_row && app.focus == Focus::Furnace { '>' } else { ' ' };
        let held = if stack.is_empty() {
            "-".to_owned()
        } else {
            format!("{} {}", stack.count(), leaf(&name_of(&app.game.book, stack)))
        };
        Line::from(format!("{cursor}{label} {}", fit(&held, width - 6)))
    };
    let mut lines: Vec<_> = slots.into_iter().enumerate().map(line).collect();
    let (fire, cooked) = (
        f64::from(state.burn) / f64::from(state.burn_total.max(1)),
        state.progress as f64 / furnace.cooking_ticks().unwrap_or(u64::MAX) as f64,
    );
    let room = (width - 12) / 2;
    lines.push(Line::from_iter([
        " fire ".into(),
        bar(fire, room).red(),
        " cook ".into(),
        bar(cooked, room).green(),
    ]));
    Pane { title: format!("Furnace, {} XP", app.game.xp), lines, cursor: Some(app.furnace_row) }
}
