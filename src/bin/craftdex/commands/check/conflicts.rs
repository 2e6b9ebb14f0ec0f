//! The conflicts that fail a check, as text.

use std::collections::BTreeMap;
use std::io::{self, Write};

use craftdex::query::ConflictFinding;
use craftdex::{Book, Compiled, RecipeKind};

use crate::text::{self, counted, line, some_of};

/// How many losers of one cause a person is shown.
const SHOWN: usize = 5;

type Rivalry<'a, 'b> = Vec<&'a ConflictFinding<'b>>;

pub fn show(
    out: &mut impl Write,
    compiled: &Compiled,
    conflicts: &[ConflictFinding<'_>],
) -> io::Result<()> {
    let failing = Vec::from_iter(conflicts.iter().filter(|conflict| conflict.fails));
    by_cause(compiled.book(), &failing).try_for_each(|same| show_cause(out, compiled, &same))
}

/// The file of a recipe, and its line if it has one.
pub fn place_of(compiled: &Compiled, name: &str) -> String {
    let place = |recipe: craftdex::Recipe<'_>| {
        let file = text::place(compiled.source_of(recipe)?, compiled.file_of(recipe)?);
        Some(compiled.line_of(recipe).map_or(file.clone(), |line| format!("{file}:{line}")))
    };
    compiled.book().recipe(name).ok().and_then(place).unwrap_or_default()
}

/// Conflicts that are linked through their recipes have one cause. The groups are in book order.
fn by_cause<'a, 'b>(
    book: &Book,
    conflicts: &[&'a ConflictFinding<'b>],
) -> impl Iterator<Item = Rivalry<'a, 'b>> {
    let index = |name| book.recipe(name).map_or(0, |recipe| recipe.index());
    let mut rivals = petgraph::unionfind::UnionFind::new(book.recipes().len());
    for conflict in conflicts {
        rivals.union(index(conflict.winner), index(conflict.loser));
    }
    // A recipe has one winner, which is better than it, so each set has one that never loses.
    let losers: std::collections::BTreeSet<_> =
        conflicts.iter().map(|each| index(each.loser)).collect();
    let bests = conflicts.iter().map(|each| index(each.winner)).filter(|it| !losers.contains(it));
    let bests: BTreeMap<_, _> = bests.map(|best| (rivals.find(best), best)).collect();
    let mut grouped = BTreeMap::<_, Vec<_>>::new();
    for &conflict in conflicts {
        grouped
            .entry(bests.get(&rivals.find(index(conflict.loser))).copied())
            .or_default()
            .push(conflict);
    }
    grouped.into_values()
}

pub fn with_result(book: &Book, name: &str) -> String {
    match book.recipe(name).ok().and_then(|recipe| recipe.result()) {
        Some(result) => format!("{name} ({})", text::stack(book, &result)),
        None => name.to_owned(),
    }
}

fn is_at_machine(book: &Book, conflict: &ConflictFinding<'_>) -> bool {
    book.recipe(conflict.loser).is_ok_and(|loser| loser.kind() == RecipeKind::Workshop)
}

pub fn fate(book: &Book, conflict: &ConflictFinding<'_>) -> &'static str {
    match conflict.unreachable {
        Some(true) if is_at_machine(book, conflict) => {
            "always has inputs that also satisfy the winner"
        }
        _ if is_at_machine(book, conflict) => "can have inputs that also satisfy the winner",
        Some(true) => "can never be made",
        Some(false) => "loses some of its grids",
        None => "loses some or all of its grids",
    }
}

fn show_cause(
    out: &mut impl Write,
    compiled: &Compiled,
    conflicts: &[&ConflictFinding<'_>],
) -> io::Result<()> {
    let book = compiled.book();
    let at = match conflicts[0].station {
        "crafting" => String::new(),
        station => format!(" at {station}"),
    };
    let is_loser = |name: &str| conflicts.iter().any(|conflict| conflict.loser == name);
    let shown = &conflicts[..conflicts.len().min(SHOWN)];
    let first = shown
        .iter()
        .map(|conflict| conflict.winner)
        .find(|name| !is_loser(name))
        .unwrap_or(conflicts[0].winner);
    let is_certain = conflicts.iter().all(|conflict| conflict.winner_is_certain);
    if is_certain {
        line(
            out,
            format_args!(
                "{} wins over {}{at}:",
                with_result(book, first),
                counted(conflicts.len(), "recipe")
            ),
        )?;
    } else {
        let count = conflicts.len() + 1;
        line(
            out,
            format_args!(
                "{count} recipes share grids{at}, and one of these wins; before 1.21.2 the game \
                 does not define which:"
            ),
        )?;
        line(out, format_args!("  {}, which craftdex picks", with_result(book, first)))?;
    }
    line(out, format_args!("    {}", place_of(compiled, first)))?;
    for same_grid in shown.chunk_by(|a, b| a.grid == b.grid) {
        for conflict in same_grid {
            let (loser, beaters) = (with_result(book, conflict.loser), conflict.beaten_by.to_vec());
            let (fate, verb) = if is_certain {
                (format!(" {}", fate(book, conflict)), "beaten by")
            } else {
                (String::new(), "against")
            };
            let others = if beaters == [first] {
                String::new()
            } else {
                format!(", {verb} {}", some_of(beaters, 3))
            };
            line(out, format_args!("  {loser}{fate}{others}"))?;
            line(out, format_args!("    {}", place_of(compiled, conflict.loser)))?;
        }
        let grid = &same_grid[0].grid;
        text::grid(
            out,
            grid.width(),
            grid.cells().iter().map(|cell| text::named_cell(book, cell)),
        )?;
    }
    if conflicts.len() > SHOWN {
        line(out, format_args!("  and {} more, which --json lists", conflicts.len() - SHOWN))?;
    }
    let ConflictFinding { winner, loser, place, fix, .. } = conflicts[0];
    line(out, format_args!("  {fix}"))?;
    let place = text::place(&place.source, &place.file);
    if ![winner, loser].iter().any(|recipe| place_of(compiled, recipe).starts_with(&place)) {
        line(out, format_args!("    {place}"))?;
    }
    line(out, "")
}
