//! The panes of what the player has: the free grid, the bag, the queue and the furnace.

use craftdex::workshop::JobStatus;
use craftdex::{Grid, Stack};
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::app::{App, Focus};
use super::fit::{bar, fit, row, wrapped};
use super::names::{leaf, name_of, recipe_name, short};
use crate::text;

pub struct Pane {
    pub title: String,
    pub lines: Vec<Line<'static>>,
    /// The line that is kept in view.
    pub cursor: Option<usize>,
}

pub fn free_grid(app: &App, width: usize) -> Pane {
    let (book, side, cells) = (&app.game.book, app.menu.window.width(), app.grid_cells());
    let cell = |(at, stack): (usize, &Stack)| {
        let name = fit(
            &if stack.is_empty() { String::new() } else { name_of(book, stack) },
            width / side - 2,
        );
        if at / side * 3 + at % side == app.cell {
            format!(">{name}<").reversed()
        } else {
            format!("[{name}]").into()
        }
    };
    let spans: Vec<_> = cells.iter().enumerate().map(cell).collect();
    let mut lines: Vec<_> = spans.chunks(side).map(|row| Line::from(row.to_vec())).collect();
    let (station, grid) = (app.menu.station(), Grid::new(side, &cells).ok());
    let describe = |stack: Stack| text::stack(book, &stack).replace("minecraft:", "");
    if let Some(found) = grid.and_then(|grid| station.find(grid)) {
        let craft = found.assemble();
        lines.push(
            fit(&format!("Matches {}", short(found.recipe().name())), width).bold().green().into(),
        );
        if !app.game.knows(found.recipe()) {
            lines.push("It is locked".red().into());
        }
        let certain = std::iter::once(craft.result()).chain(craft.extras());
        let certain =
            certain.map(|product| product.to_stack(&cells)).filter(|stack| !stack.is_empty());
        let chances = found.recipe().outputs().filter(|output| !output.chance.is_certain());
        let chances = chances
            .map(|output| describe(output.stack) + &text::odds(output.chance, output.rolls_each));
        for made in certain.map(describe).chain(chances) {
            lines.extend(wrapped(&format!("Makes {made}"), width));
        }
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
    let bag = &app.game.workshop.inventory;
    let line = |(at, (slot, stack)): (usize, (usize, &Stack))| {
        let life = app.game.book.item_by_id(stack.item()).map_or(0, |item| item.max_damage());
        let note = match bag.reserved(slot) {
            0 if bag.is_equipped(slot) => "equipped".to_owned(),
            0 if life > 0 => format!("{} uses", life.saturating_sub(stack.damage())),
            0 if stack.damage() > 0 => format!("worn {}", stack.damage()),
            0 => String::new(),
            reserved => format!("{reserved} aside"),
        };
        let cursor = if at == app.bag_row && matches!(app.focus, Focus::Bag | Focus::Grid) {
            '>'
        } else {
            ' '
        };
        let name = name_of(&app.game.book, stack) + if stack.data().is_empty() { "" } else { "{}" };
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
            &format!("{cursor}{} {}", job.id, recipe_name(&app.game.book, job.recipe)),
            &progress,
            width,
        ))
    };
    let lines: Vec<_> = app.game.workshop.crafters[0].jobs().enumerate().map(line).collect();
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
            format!("{} {}", stack.count(), name_of(&app.game.book, stack))
        };
        Line::from(format!("{cursor}{label} {}", fit(&held, width - 6)))
    };
    let mut lines: Vec<_> = slots.into_iter().enumerate().map(line).collect();
    let fire = f64::from(state.burn) / f64::from(state.burn_total.max(1));
    let cooked = state.progress as f64 / furnace.cooking_ticks().unwrap_or(u64::MAX) as f64;
    let room = (width - 12) / 2;
    lines.push(Line::from_iter([
        " fire ".into(),
        bar(fire, room).red(),
        " cook ".into(),
        bar(cooked, room).green(),
    ]));
    let name = match furnace.station().name() {
        "smelting" => "Furnace".to_owned(),
        other => leaf(other),
    };
    Pane { title: format!("{name}, {} XP", app.game.xp), lines, cursor: Some(app.furnace_row) }
}
