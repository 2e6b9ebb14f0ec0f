//! Which key does what, and the help that says so.

use ratatui::crossterm::event::KeyCode::{self, *};
use ratatui::crossterm::event::{KeyEvent, KeyModifiers};

use super::app::{App, Focus, Prompt};
use super::crafting::Parts;

const PAGE: usize = 10;
const LONGEST_INPUT: usize = 600;

/// Keys and what they do: those of the focused pane, and those that always work.
pub fn help(app: &App) -> [Vec<(&'static str, &'static str)>; 2] {
    let mut own = match (&app.prompt, app.focus) {
        (Some((Prompt::Search, _)), _) => {
            return [vec![("Enter", "done"), ("↑↓", "select"), ("Esc", "clear")], Vec::new()];
        }
        (Some(_), _) => {
            return [
                vec![("Enter", "done"), ("Tab", "complete"), ("Esc", "cancel")],
                vec![("", "Such as: stick 16, dye@4, or bow 1 150 for a bow with 150 damage")],
            ];
        }
        (_, Focus::Recipes) => vec![
            ("←→", "tab"),
            ("Enter", "craft"),
            ("m", "max"),
            ("u", "queue"),
            ("C U", "with parts"),
            ("g", "to grid"),
            ("f", "only *"),
        ],
        (_, Focus::Grid) => {
            vec![
                ("Enter", "name an item"),
                ("Space", "bag's item"),
                ("x", "clear"),
                ("X", "clear all"),
                ("c", "craft"),
            ]
        }
        (_, Focus::Bag) => vec![
            ("↑↓", "select"),
            ("g", "to grid"),
            ("i", "to furnace"),
            ("f", "as fuel"),
            ("e", "equip"),
            ("D", "throw away"),
        ],
        (_, Focus::Queue) => vec![("↑↓", "select"), ("x", "cancel the job")],
        (_, Focus::Furnace) => {
            vec![("↑↓", "select"), ("Enter", "take"), ("", "(load it from the bag with i and f)")]
        }
    };
    own.retain(|&(_, action)| match action {
        "to grid" => app.has(Focus::Grid),
        "to furnace" | "as fuel" => app.has(Focus::Furnace),
        _ => true,
    });
    let window = app.has(Focus::Grid).then_some(("w", "2x2/3x3"));
    let station = app.menu.has_other_stations().then_some(("s", "station"));
    let always = [("Tab", "pane"), ("/", "search"), ("a", "add item")]
        .into_iter()
        .chain(window)
        .chain(station);
    [
        own,
        always.chain([("p", if app.paused { "resume" } else { "pause" }), ("q", "quit")]).collect(),
    ]
}

pub fn press(app: &mut App, key: KeyEvent) {
    if key.modifiers == KeyModifiers::CONTROL {
        app.quit |= matches!(key.code, Char('c' | 'd'));
        return;
    }
    app.message.clear();
    let outcome = match app.prompt.clone() {
        Some((prompt, typed)) => in_prompt(app, prompt, typed, key.code),
        None => anywhere(app, key.code),
    };
    app.settle(outcome);
}

fn in_prompt(app: &mut App, prompt: Prompt, mut typed: String, key: KeyCode) -> anyhow::Result<()> {
    match key {
        Char(c) if typed.len() < LONGEST_INPUT => typed.push(c),
        Backspace => drop(typed.pop()),
        Tab => typed = app.completions().first().map_or(typed, |name| format!("{name} ")),
        Esc => typed.clear(),
        Enter if prompt == Prompt::AddToBag => app.add_typed(&typed)?,
        Enter if prompt == Prompt::PutInGrid => app.put_typed(&typed)?,
        _ if prompt == Prompt::Search => step(&mut app.menu.selected, app.menu.rows.len(), key),
        _ => {}
    }
    if prompt == Prompt::Search && app.menu.search != typed {
        app.menu.search.clone_from(&typed);
        app.menu.forget_selection();
    }
    app.prompt = (!matches!(key, Enter | Esc)).then_some((prompt, typed));
    Ok(())
}

fn anywhere(app: &mut App, key: KeyCode) -> anyhow::Result<()> {
    let pane = |step: usize| {
        let panes =
            (1..).map(|turn| Focus::ALL[(app.focus as usize + turn * step) % Focus::ALL.len()]);
        panes.take(Focus::ALL.len()).find(|&pane| app.has(pane)).unwrap_or(Focus::Recipes)
    };
    match key {
        Char('q') => app.quit = true,
        Tab => app.focus = pane(1),
        BackTab => app.focus = pane(Focus::ALL.len() - 1),
        Esc if app.focus == Focus::Recipes => app.menu.search.clear(),
        Esc => app.focus = Focus::Recipes,
        Char('a') => app.prompt = Some((Prompt::AddToBag, String::new())),
        Char('/') => {
            (app.focus, app.prompt) = (Focus::Recipes, Some((Prompt::Search, String::new())))
        }
        Char('p') => app.paused = !app.paused,
        Char('s') => app.menu.switch_station(),
        Char('w') => {
            app.menu.switch_window();
            app.cell = 0;
        }
        _ => return in_pane(app, key),
    }
    Ok(())
}

fn in_pane(app: &mut App, key: KeyCode) -> anyhow::Result<()> {
    let (side, x, y) = (app.menu.window.width(), app.cell % 3, app.cell / 3);
    let (stacks, jobs) = (app.occupied().count(), app.game.workshop.crafters[0].jobs().len());
    match (app.focus, key) {
        (Focus::Recipes, Left) => app.menu.switch_tab(-1),
        (Focus::Recipes, Right) => app.menu.switch_tab(1),
        (Focus::Recipes, Enter | Char('c')) => app.craft(1, Parts::Held)?,
        (Focus::Recipes, Char('C')) => app.craft(1, Parts::Made)?,
        (Focus::Recipes, Char('m')) => app.craft_all()?,
        (Focus::Recipes, Char('u')) => app.queue(Parts::Held)?,
        (Focus::Recipes, Char('U')) => app.queue(Parts::Made)?,
        (Focus::Recipes, Char('l')) => app.toggle_learnt()?,
        (Focus::Recipes, Char('f')) => app.menu.craftable_only = !app.menu.craftable_only,
        (Focus::Recipes, Char('g')) if app.has(Focus::Grid) => {
            app.place_recipe().map(|()| app.focus = Focus::Grid)?
        }
        (Focus::Recipes, _) => step(&mut app.menu.selected, app.menu.rows.len(), key),

        (Focus::Grid, Left) => app.cell = y * 3 + (x + side - 1) % side,
        (Focus::Grid, Right) => app.cell = y * 3 + (x + 1) % side,
        (Focus::Grid, Up) => app.cell = (y + side - 1) % side * 3 + x,
        (Focus::Grid, Down) => app.cell = (y + 1) % side * 3 + x,
        (Focus::Grid, Enter) => app.prompt = Some((Prompt::PutInGrid, String::new())),
        (Focus::Grid, Char(' ')) => app.put_selected()?,
        (Focus::Grid, Char('x') | Backspace | Delete) => app.grid[app.cell] = Default::default(),
        (Focus::Grid, Char('X')) => app.grid = Default::default(),
        (Focus::Grid, Char('c')) => app.craft_grid()?,
        (Focus::Grid, _) => {}

        (Focus::Bag, Char('g' | ' ') | Enter) if app.has(Focus::Grid) => {
            app.put_selected().map(|()| app.focus = Focus::Grid)?
        }
        (Focus::Bag, Char(slot @ ('i' | 'f'))) if app.has(Focus::Furnace) => {
            app.stoke(slot == 'i')?
        }
        (Focus::Bag, Char('e')) => app.toggle_equipped()?,
        (Focus::Bag, Char('D')) => app.discard()?,
        (Focus::Bag, _) => step(&mut app.bag_row, stacks, key),

        (Focus::Queue, Char('x') | Backspace | Delete) => app.cancel()?,
        (Focus::Queue, _) => step(&mut app.job_row, jobs, key),
        (Focus::Furnace, Enter) => app.unload()?,
        (Focus::Furnace, _) => step(&mut app.furnace_row, 3, key),
    }
    Ok(())
}

/// Moves in a list of `len` rows.
fn step(row: &mut usize, len: usize, key: KeyCode) {
    let moved = match key {
        Up | Char('k') => row.saturating_sub(1),
        Down | Char('j') => *row + 1,
        PageUp => row.saturating_sub(PAGE),
        PageDown => *row + PAGE,
        Home => 0,
        End => len,
        _ => *row,
    };
    *row = moved.min(len.saturating_sub(1));
}
