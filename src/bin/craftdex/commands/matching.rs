//! `craftdex match`.

use std::io::{self, Write};

use craftdex::{Grid, Match, Stack, Station};
use serde::Serialize;

use crate::holdings::Holdings;
use crate::json::JsonStack;
use crate::text::{self, line};
use crate::{Outcome, args, batch, books, json};

#[derive(Serialize)]
struct Answer<'a> {
    recipe: Option<&'a str>,
    result: Option<JsonStack<'a>>,
    remainders: Vec<Remainder<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    all: Option<Vec<&'a str>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unknown: Vec<&'a str>,
}

#[derive(Serialize)]
struct Remainder<'a> {
    cell: usize,
    #[serde(flatten)]
    stack: JsonStack<'a>,
}

struct Matcher<'a> {
    station: Station,
    args: &'a args::Match,
}

pub fn run(args: &args::Match, out: &mut impl Write) -> anyhow::Result<Outcome> {
    let book = books::load(&args.book)?;
    let (matcher, mut held) = (Matcher { station: book.station(&args.station)?, args }, Holdings::new(&book));
    if let Some(path) = &args.batch {
        return batch::run(path, out, |line, reply| {
            held.read_json_grid(line)?;
            Ok(json::line(reply, &matcher.answer(held.grid()?, held.unknown()))?)
        });
    }
    held.read_typed_grid(&args.grid.join(" "))?;
    held.warn_of_unknown();
    let grid = held.grid()?;
    if args.json {
        json::line(out, &matcher.answer(grid, held.unknown()))?
    } else {
        matcher.show(out, grid)?
    }
    Ok(if matcher.find(grid).is_some() { Outcome::Success } else { Outcome::Negative })
}

impl Matcher<'_> {
    fn find<'a>(&'a self, grid: Grid<'a, Stack>) -> Option<Match<'a, Stack>> {
        if self.args.reference { self.station.reference().find(grid) } else { self.station.find(grid) }
    }

    fn find_all<'a>(&'a self, grid: Grid<'a, Stack>) -> Vec<Match<'a, Stack>> {
        if self.args.reference {
            self.station.reference().find_all(grid).collect()
        } else {
            self.station.find_all(grid).collect()
        }
    }

    fn answer<'a>(&'a self, grid: Grid<'a, Stack>, unknown: Vec<&'a str>) -> Answer<'a> {
        let found = self.find(grid);
        let craft = found.map(|found| found.assemble());
        let stack = |product: &craftdex::Product| JsonStack::new(self.station.book(), &product.to_stack(grid.slots()));
        Answer {
            recipe: found.map(|found| found.recipe().name()),
            result: craft.as_ref().map(|craft| stack(craft.result())),
            remainders: craft
                .iter()
                .flat_map(|craft| craft.remainders())
                .map(|(cell, left)| Remainder { cell, stack: stack(left) })
                .collect(),
            all: self.args.all.then(|| self.find_all(grid).iter().map(|found| found.recipe().name()).collect()),
            unknown,
        }
    }

    fn show(&self, out: &mut impl Write, grid: Grid<'_, Stack>) -> io::Result<()> {
        let book = self.station.book();
        text::grid(out, grid.width(), grid.slots().iter().map(|stack| text::cell(book, stack)))?;
        let matches = if self.args.all { self.find_all(grid) } else { self.find(grid).into_iter().collect() };
        for (position, found) in matches.iter().enumerate() {
            let (craft, also) = (found.assemble(), if position == 0 { "" } else { "also " });
            line(
                out,
                format_args!(
                    "{} {also}makes {}",
                    found.recipe().name(),
                    text::stack(book, &craft.result().to_stack(grid.slots()))
                ),
            )?;
            for (cell, left) in craft.remainders() {
                line(
                    out,
                    format_args!(
                        "  {} hands back {}",
                        place(grid, cell),
                        text::stack(book, &left.to_stack(grid.slots()))
                    ),
                )?;
            }
        }
        if matches.is_empty() { self.explain(out, grid) } else { Ok(()) }
    }

    fn explain(&self, out: &mut impl Write, grid: Grid<'_, Stack>) -> io::Result<()> {
        let book = self.station.book();
        line(out, format_args!("No recipe matches at {}.", self.station.name()))?;
        for other in book.stations().filter_map(|name| book.station(name).ok()) {
            if let Some(found) = other.find(grid) {
                line(out, format_args!("With --station {} it matches {}.", other.name(), found.recipe().name()))?;
            }
        }
        // A grid may be typed without its empty rows and columns, so look in a whole table too.
        let (width, height) = (grid.width().max(3), grid.height().max(3));
        let cell =
            |at: usize| grid.slots().get(at / width * grid.width() + at % width).filter(|_| at % width < grid.width());
        let table: Vec<Stack> = (0..width * height).map(|at| cell(at).cloned().unwrap_or_default()).collect();
        let windows = [Some(grid), Grid::new(width, &table).ok()].into_iter().flatten();
        let misses = windows.filter_map(|window| Some((window, self.station.nearest(window)?)));
        let Some((window, miss)) = misses.min_by_key(|(_, miss)| miss.wrong_cells.len()) else { return Ok(()) };
        line(out, format_args!("The nearest is {}:", miss.recipe.name()))?;
        miss.wrong_cells.iter().try_for_each(|&(cell, wanted)| {
            let held = &window.slots()[cell];
            let now = if held.is_empty() { "is empty".to_owned() } else { format!("holds {}", text::cell(book, held)) };
            let wanted = wanted.map_or("should be empty".to_owned(), |ingredient| format!("needs {ingredient}"));
            line(out, format_args!("  {} {now}, but {wanted}", place(window, cell)))
        })
    }
}

fn place(grid: Grid<'_, Stack>, cell: usize) -> String {
    format!("row {}, column {}", cell / grid.width() + 1, cell % grid.width() + 1)
}
