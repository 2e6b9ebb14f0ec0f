//! `craftdex match`.

use std::io::{self, Write};

use craftdex::query::{Answer, Answerer, MatchRequest, NamedGrid, write_line};
use craftdex::{Grid, Match, Product, Stack, Station};

use crate::outcome::Outcome;
use crate::output::Printer;
use crate::text::{self, line};
use crate::{args, batch, books, typed};

pub fn run(args: &args::MatchArgs, out: &mut Printer) -> anyhow::Result<Outcome> {
    let book = books::load(&args.book)?;
    let (station, mut answerer) = (book.station(&args.station)?, Answerer::new(&book));
    if let Some(path) = &args.batch {
        return batch::run(path, out, &mut answerer, |answerer, line| {
            answerer.match_grid(&request(args, serde_json::from_str(line)?)).map(Answer::Match)
        });
    }
    let words = args.grid.join(" ");
    let request = request(args, typed::grid(&book, &words)?);
    let answer = answerer.match_grid(&request)?;
    typed::warn_of_slips(&answerer, true);
    if args.json {
        write_line(out, &answer)?;
    } else {
        Matcher { station, args }.show(out, Grid::new(request.grid.width(), answerer.stacks())?)?;
    }
    Ok(if answer.recipe.is_some() { Outcome::Success } else { Outcome::Negative })
}

fn request<'a>(args: &'a args::MatchArgs, grid: NamedGrid<'a>) -> MatchRequest<'a> {
    let mut request = MatchRequest::new(grid);
    request.station = Some(args.station.as_str().into());
    request.all = args.all;
    request.reference = args.reference;
    request.unlock_names.clone_from(&args.unlocks.names);
    request
}

/// Tells a person more than the answer holds: what every match makes, or why there is none.
struct Matcher<'a> {
    station: Station,
    args: &'a args::MatchArgs,
}

impl Matcher<'_> {
    fn find_all<'a>(&'a self, grid: Grid<'a, Stack>) -> Vec<Match<'a, Stack>> {
        if self.args.reference {
            self.station.reference().find_all(grid).collect()
        } else {
            self.station.find_all(grid).collect()
        }
    }

    fn show(&self, out: &mut impl Write, grid: Grid<'_, Stack>) -> io::Result<()> {
        let book = self.station.book();
        text::grid(out, grid.width(), grid.slots().iter().map(|stack| text::cell(book, stack)))?;
        let mut matches = self.find_all(grid);
        if let Some(names) = &self.args.unlocks.names {
            let (unlocked, best) = (book.unlocked(names, grid.slots()), matches.first().copied());
            matches.retain(|found| unlocked.contains(found.recipe()));
            if let Some(locked) = best.filter(|_| matches.is_empty()) {
                return line(
                    out,
                    format_args!("{} matches, but is locked", locked.recipe().name()),
                );
            }
        }
        matches.truncate(if self.args.all { usize::MAX } else { 1 });
        let describe = |product: &Product| text::stack(book, &product.to_stack(grid.slots()));
        for (position, found) in matches.iter().enumerate() {
            let (also, mut outputs) =
                (if position == 0 { "" } else { "also " }, found.recipe().outputs());
            let odds = outputs.next().map(|result| text::odds(result.chance, result.rolls_each));
            let result = describe(&found.result()) + &odds.unwrap_or_default();
            line(out, format_args!("{} {also}makes {result}", found.recipe().name()))?;
            outputs.try_for_each(|extra| {
                line(out, format_args!("  and {}", text::output(book, &extra)))
            })?;
            for take in found.assemble().takes() {
                let wanted = take.ingredient().and_then(|at| found.recipe().cells().nth(at)?);
                let usage = wanted.map(text::usage).filter(|usage| !usage.is_empty());
                if let Some(usage) = usage {
                    let held = text::cell(book, &grid.slots()[take.cell()]);
                    line(out, format_args!("  {} holds {held}{usage}", place(grid, take.cell())))?;
                }
            }
            for (cell, left) in found.remainders() {
                line(out, format_args!("  {} hands back {}", place(grid, cell), describe(&left)))?;
            }
        }
        if matches.is_empty() { self.explain(out, grid) } else { Ok(()) }
    }

    fn explain(&self, out: &mut impl Write, grid: Grid<'_, Stack>) -> io::Result<()> {
        let book = self.station.book();
        line(out, format_args!("No recipe matches at {}.", self.station.name()))?;
        for other in book.stations().filter_map(|name| book.station(name).ok()) {
            if let Some(found) = other.find(grid) {
                line(
                    out,
                    format_args!(
                        "With --station {} it matches {}.",
                        other.name(),
                        found.recipe().name()
                    ),
                )?;
            }
        }
        // A grid may be typed without its empty rows and columns, so look in a whole table too.
        let (width, height) = (grid.width().max(3), grid.height().max(3));
        let cell = |at: usize| {
            grid.slots()
                .get(at / width * grid.width() + at % width)
                .filter(|_| at % width < grid.width())
        };
        let table: Vec<Stack> =
            (0..width * height).map(|at| cell(at).cloned().unwrap_or_default()).collect();
        let windows = [Some(grid), Grid::new(width, &table).ok()].into_iter().flatten();
        let misses = windows.filter_map(|window| Some((window, self.station.nearest(window)?)));
        let Some((window, miss)) = misses.min_by_key(|(_, miss)| miss.wrong_cells.len()) else {
            return Ok(());
        };
        line(out, format_args!("The nearest is {}:", miss.recipe.name()))?;
        miss.wrong_cells.iter().try_for_each(|&(cell, wanted)| {
            let held = &window.slots()[cell];
            let now = if held.is_empty() {
                "is empty".to_owned()
            } else {
                format!("holds {}", text::cell(book, held))
            };
            let needs = |it| format!("needs {it:#}{}", text::usage(it));
            let wanted = wanted.map_or("should be empty".to_owned(), needs);
            line(out, format_args!("  {} {now}, but {wanted}", place(window, cell)))
        })
    }
}

fn place(grid: Grid<'_, Stack>, cell: usize) -> String {
    format!("row {}, column {}", cell / grid.width() + 1, cell % grid.width() + 1)
}
