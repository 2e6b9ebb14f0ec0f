//! `craftdex check`.

use std::collections::BTreeMap;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use craftdex::Book;
use craftdex::limits::MAX_FILE_BYTES;
use craftdex::query::{CheckAnswer, ConflictFinding, Excuses, SkippedFinding, write_line};

use crate::outcome::Outcome;
use crate::text::{self, counted, line, some_of};
use crate::{args, books};

/// How many losers of one winner a person is shown.
const SHOWN: usize = 5;

pub fn run(args: &args::Check, out: &mut impl Write) -> anyhow::Result<Outcome> {
    let excuses = excuses(args)?;
    let compiled =
        books::compile(args.base.iter().chain(&args.sources).map(PathBuf::as_path), &args.options);
    books::tell(&compiled);
    if let (true, Err(error)) = (args.json, &compiled) {
        write_line(out, &CheckAnswer::of_failure(error))?;
    }
    let compiled = compiled.map_err(books::failure)?;
    let answer = CheckAnswer::new(&compiled, &excuses);
    if args.json {
        write_line(out, &answer)?
    } else {
        show(out, compiled.book(), &answer)?
    }
    Ok(if answer.fails() { Outcome::Negative } else { Outcome::Success })
}

fn excuses(args: &args::Check) -> anyhow::Result<Excuses> {
    let allowed = args.allow.as_deref().map(read_text).transpose()?.unwrap_or_default();
    let base = books::compile(args.base.iter().map(PathBuf::as_path), &args.options);
    let base_names = args.base.iter().map(|path| path.display().to_string());
    Ok(Excuses::new().allow(allowed.lines()).base(base_names, base.as_ref().ok()))
}

fn read_text(path: &Path) -> anyhow::Result<String> {
    let (name, mut bytes) = (path.display(), Vec::new());
    let read = std::fs::File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes));
    let size = read.with_context(|| name.to_string())?;
    ensure!(
        size as u64 <= MAX_FILE_BYTES,
        "{name} is over the limit of {} MiB",
        MAX_FILE_BYTES >> 20
    );
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    ensure!(!is_malformed, "{name} is not UTF-8 text");
    Ok(text.into_owned())
}

fn show(out: &mut impl Write, book: &Book, answer: &CheckAnswer<'_>) -> io::Result<()> {
    let (failing, passing): (Vec<_>, Vec<_>) =
        answer.conflicts.iter().partition(|conflict| conflict.fails);
    let (skipped, accepted): (Vec<_>, Vec<_>) =
        answer.skipped.iter().partition(|skipped| skipped.fails);
    by_winner(book, &failing).try_for_each(|same| show_winner(out, book, &same))?;
    show_skipped(out, &skipped)?;
    let (harmless, excused): (Vec<_>, Vec<_>) =
        passing.iter().partition(|conflict| conflict.same_result);
    show_harmless(out, book, &harmless)?;
    for (count, noun) in [(excused.len(), "conflict"), (accepted.len(), "skipped recipe")] {
        if count > 0 {
            line(out, format_args!("Accepted: {} in --base or --allow.", counted(count, noun)))?;
        }
    }
    let counts = [
        counted(failing.len(), "conflict"),
        counted(skipped.len(), "skipped recipe"),
        counted(answer.broken_files, "other broken file"),
    ];
    let (checked, computed) =
        (counted(book.recipes().len() - answer.unchecked, "recipe"), answer.unchecked);
    line(
        out,
        format_args!("Checked {checked} (and not the {computed} computed): {}.", counts.join(", ")),
    )
}

/// In the book order of the winners.
fn by_winner<'a, 'b>(
    book: &Book,
    conflicts: &[&'a ConflictFinding<'b>],
) -> impl Iterator<Item = Vec<&'a ConflictFinding<'b>>> {
    let mut grouped = BTreeMap::<_, Vec<_>>::new();
    for &conflict in conflicts {
        let position = book.recipe(conflict.winner).ok().map(|winner| winner.index());
        grouped.entry(position).or_default().push(conflict);
    }
    grouped.into_values()
}

fn show_winner(
    out: &mut impl Write,
    book: &Book,
    conflicts: &[&ConflictFinding<'_>],
) -> io::Result<()> {
    let with_result = |name: &str| match book.recipe(name).ok().and_then(|recipe| recipe.result()) {
        Some(result) => format!("{name} ({})", text::stack(book, &result)),
        None => name.to_owned(),
    };
    line(
        out,
        format_args!(
            "{} wins over {}:",
            with_result(conflicts[0].winner),
            counted(conflicts.len(), "recipe")
        ),
    )?;
    let shown = &conflicts[..conflicts.len().min(SHOWN)];
    for same_grid in shown.chunk_by(|a, b| a.grid == b.grid) {
        for conflict in same_grid {
            let fate = match conflict.unreachable {
                Some(true) => "can never be made",
                Some(false) => "loses some of its grids",
                None => "loses some or all of its grids",
            };
            line(out, format_args!("  {} {fate}", with_result(conflict.loser)))?;
        }
        let grid = &same_grid[0].grid;
        text::grid(out, grid.width(), grid.cells().iter().map(text::named_cell))?;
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

fn show_harmless(
    out: &mut impl Write,
    book: &Book,
    conflicts: &[&ConflictFinding<'_>],
) -> io::Result<()> {
    if conflicts.is_empty() {
        return Ok(());
    }
    line(
        out,
        format_args!("Harmless: {} with the same result.", counted(conflicts.len(), "overlap")),
    )?;
    let mut winners: Vec<_> = by_winner(book, conflicts).collect();
    winners.sort_by_key(|same| std::cmp::Reverse(same.len()));
    for same in winners.iter().take(SHOWN) {
        let losers = some_of(same.iter().map(|conflict| conflict.loser), 2);
        line(out, format_args!("  {} overlaps {losers}", same[0].winner))?;
    }
    Ok(())
}
