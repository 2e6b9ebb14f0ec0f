//! The findings as text.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use craftdex::query::{CheckAnswer, ConflictFinding, SkippedFinding};
use craftdex::{Book, Compiled, RecipeKind};

use super::loops;
use crate::books;
use crate::text::{self, counted, line, some_of};

/// How many losers of one cause a person is shown.
const SHOWN: usize = 5;

type Rivalry<'a, 'b> = Vec<&'a ConflictFinding<'b>>;

pub fn show(
    out: &mut impl Write,
    compiled: &Compiled,
    answer: &CheckAnswer<'_>,
    base: &[PathBuf],
) -> io::Result<()> {
    let book = compiled.book();
    let (failing, passing): (Vec<_>, Vec<_>) =
        answer.conflicts.iter().partition(|conflict| conflict.fails);
    let (skipped, accepted): (Vec<_>, Vec<_>) =
        answer.skipped.iter().partition(|skipped| skipped.fails);
    by_cause(book, &failing).try_for_each(|same| show_cause(out, book, &same))?;
    show_skipped(out, &skipped)?;
    loops::show(out, book, answer)?;
    let is_of_base = |name| {
        let source = book.recipe(name).ok().and_then(|recipe| compiled.source_of(recipe));
        source.is_some_and(|source| base.iter().any(|path| path == Path::new(source)))
    };
    let (harmless, excused): (Vec<_>, Vec<_>) = passing.into_iter().partition(|conflict| {
        conflict.same_result && !(is_of_base(conflict.winner) && is_of_base(conflict.loser))
    });
    show_harmless(out, &harmless)?;
    let (at_machines, excused): (Vec<_>, Vec<_>) =
        excused.into_iter().partition(|conflict| is_at_machine(book, conflict));
    show_machines(out, book, &at_machines)?;
    for (count, noun) in [(excused.len(), "conflict"), (accepted.len(), "skipped recipe")] {
        if count > 0 {
            line(out, format_args!("Accepted: {} in --base or --allow.", counted(count, noun)))?;
        }
    }
    books::left_out(compiled.report()).try_for_each(|each| line(out, each))?;
    loader_needs(answer).chain(books::read_for(book)).try_for_each(|each| line(out, each))?;
    line(out, summary(book, answer))
}

/// A line for each loader that some files need.
fn loader_needs(answer: &CheckAnswer<'_>) -> impl Iterator<Item = String> {
    let mut by_loader = BTreeMap::<_, Vec<_>>::new();
    for need in &answer.needs_loader {
        by_loader.entry(need.loader).or_default().push(text::place(&need.source, &need.file));
    }
    by_loader.into_iter().map(|(loader, files)| {
        let files = text::some_of(files.iter().map(String::as_str), 3);
        format!("Needing {loader}, which --loader can choose: {files}")
    })
}

/// It has no user's text in it.
pub fn summary(book: &Book, answer: &CheckAnswer<'_>) -> String {
    let mut counts = vec![
        counted(answer.conflicts.iter().filter(|conflict| conflict.fails).count(), "conflict"),
        counted(answer.skipped.iter().filter(|skipped| skipped.fails).count(), "skipped recipe"),
        counted(answer.broken_files, "other broken file"),
    ];
    let loops = answer.loops.iter().filter(|found| found.fails).count();
    counts.extend((loops > 0).then(|| counted(loops, "denied loop")));
    counts.extend(
        (answer.denied_warnings > 0).then(|| counted(answer.denied_warnings, "denied warning")),
    );
    let mut checked = counted(book.recipes().len() - answer.unchecked, "recipe");
    if answer.unchecked > 0 {
        checked += &format!(" (and not the {} computed)", answer.unchecked);
    }
    let disabled = match answer.disabled {
        0 => String::new(),
        count => format!(
            " Besides, {} disabled.",
            if count == 1 { "1 is".to_owned() } else { format!("{count} are") }
        ),
    };
    format!("Checked {checked}: {}.{disabled}", counts.join(", "))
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
    book: &Book,
    conflicts: &[&ConflictFinding<'_>],
) -> io::Result<()> {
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
                "{} wins over {}:",
                with_result(book, first),
                counted(conflicts.len(), "recipe")
            ),
        )?;
    } else {
        let count = conflicts.len() + 1;
        line(
            out,
            format_args!(
                "{count} recipes share grids, and one of these wins; before 1.21.2 the game does \
                 not define which:"
            ),
        )?;
        line(out, format_args!("  {}, which craftdex picks", with_result(book, first)))?;
    }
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
    line(out, "")
}

fn show_skipped(out: &mut impl Write, skipped: &[&SkippedFinding]) -> io::Result<()> {
    let mut by_reason = BTreeMap::<&str, Vec<&str>>::new();
    for SkippedFinding { recipe, .. } in skipped {
        by_reason.entry(recipe.reason()).or_default().push(recipe.id());
    }
    by_reason.iter().try_for_each(|(reason, ids)| {
        line(out, format_args!("Skipped, {reason}: {}", some_of(ids, 3)))
    })
}

/// The conflicts at machines that do not fail the run, by station.
fn show_machines(
    out: &mut impl Write,
    book: &Book,
    conflicts: &[&ConflictFinding<'_>],
) -> io::Result<()> {
    let mut by_station = BTreeMap::<_, Rivalry<'_, '_>>::new();
    for &conflict in conflicts {
        let station = book.recipe(conflict.loser).map_or("", |loser| loser.station());
        by_station.entry(station).or_default().push(conflict);
    }
    if !conflicts.is_empty() {
        let count = counted(conflicts.len(), "recipe");
        line(
            out,
            format_args!(
                "Not failing: the inputs of {count} also satisfy another at the same station."
            ),
        )?;
    }
    by_station.iter().try_for_each(|(station, same)| {
        let pairs = same.iter().map(|each| format!("{} (by {})", each.loser, each.winner));
        line(out, format_args!("  {station}: {}", some_of(pairs, 1)))
    })
}

fn show_harmless(out: &mut impl Write, conflicts: &[&ConflictFinding<'_>]) -> io::Result<()> {
    if conflicts.is_empty() {
        return Ok(());
    }
    line(
        out,
        format_args!("Harmless: {} with the same result.", counted(conflicts.len(), "overlap")),
    )?;
    let mut by_winner = BTreeMap::<_, Rivalry<'_, '_>>::new();
    conflicts.iter().for_each(|&each| by_winner.entry(each.winner).or_default().push(each));
    let mut winners: Vec<_> = by_winner.into_values().collect();
    winners.sort_by_key(|same| std::cmp::Reverse(same.len()));
    for same in winners.iter().take(SHOWN) {
        let losers = some_of(same.iter().map(|conflict| conflict.loser), 2);
        line(out, format_args!("  {} overlaps {losers}", same[0].winner))?;
    }
    Ok(())
}
