//! `craftdex check`.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::path::PathBuf;

use craftdex::{Book, Compiled, Conflict, Diagnostic, Recipe, Skipped};
use serde::Serialize;

use super::allow::Allowed;
use crate::text::{self, counted, line, some_of};
use crate::{Outcome, args, books, json};

/// How many losers of one winner a person is shown.
const SHOWN: usize = 5;

#[derive(Serialize)]
struct Answer<'a> {
    conflicts: Vec<Finding<'a>>,
    unchecked: usize,
    skipped: Vec<SkippedFile<'a>>,
    diagnostics: Vec<json::JsonDiagnostic<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Finding<'a> {
    winner: &'a str,
    loser: &'a str,
    grid: Vec<Vec<json::Cell<'a>>>,
    same_result: bool,
    unreachable: Option<bool>,
    fails: bool,
}

#[derive(Serialize)]
struct SkippedFile<'a> {
    id: &'a str,
    source: &'a str,
    file: &'a str,
    reason: &'a str,
    fails: bool,
}

/// Tells the findings that fail the run from those that do not.
struct Judge {
    allowed: Allowed,
    base: BTreeSet<String>,
    /// The conflicts that the base has by itself. A pack's tags can add others between the same recipes.
    base_conflicts: BTreeSet<(String, String)>,
    /// Likewise the recipes that it skips by itself. A pack's broken tag can take out others.
    base_skipped: BTreeSet<String>,
}

pub fn run(args: &args::Check, out: &mut impl Write) -> anyhow::Result<Outcome> {
    let judge = Judge::new(args)?;
    let compiled = books::compile(args.base.iter().chain(&args.sources).map(PathBuf::as_path), &args.options);
    let report = books::tell(&compiled);
    if args.json && compiled.is_err() {
        json::line(
            out,
            &Answer {
                conflicts: Vec::new(),
                unchecked: 0,
                skipped: Vec::new(),
                diagnostics: json::diagnostics(report),
            },
        )?;
    }
    let compiled = &compiled.map_err(books::failure)?;
    let (book, report, conflicts) = (compiled.book(), compiled.report(), compiled.book().conflicts());

    let (failing, passing): (Vec<_>, Vec<_>) =
        conflicts.found.iter().partition(|conflict| judge.fails_conflict(compiled, conflict));
    let skipped: Vec<_> = report.skipped().iter().filter(|skipped| judge.fails_skipped(skipped)).collect();
    let recipe_files: BTreeSet<_> = report.skipped().iter().map(|skipped| (skipped.source(), skipped.file())).collect();
    let is_about_tag =
        |found: &&Diagnostic| found.drops_input() && !recipe_files.contains(&(found.source(), found.file()));
    let faults = report
        .diagnostics()
        .iter()
        .filter(is_about_tag)
        .filter(|found| judge.fails_file(found.source(), found.file()))
        .count();

    if args.json {
        let findings = conflicts.found.iter().map(|conflict| Finding {
            winner: conflict.winner.name(),
            loser: conflict.loser.name(),
            grid: json::rows(book, conflict.width, &conflict.grid),
            same_result: conflict.same_result,
            unreachable: conflict.unreachable,
            fails: judge.fails_conflict(compiled, conflict),
        });
        let files = report.skipped().iter().map(|skipped| SkippedFile {
            id: skipped.id(),
            source: skipped.source(),
            file: skipped.file(),
            reason: skipped.reason(),
            fails: judge.fails_skipped(skipped),
        });
        let (conflicts, unchecked) = (findings.collect(), conflicts.unchecked);
        json::line(
            out,
            &Answer { conflicts, unchecked, skipped: files.collect(), diagnostics: json::diagnostics(report) },
        )?;
    } else {
        show_conflicts(out, book, &failing)?;
        show_skipped(out, &skipped)?;
        show_passing(out, &passing)?;
        if let accepted @ 1.. = report.skipped().len() - skipped.len() {
            line(out, format_args!("Accepted: {} in --base or --allow.", counted(accepted, "skipped recipe")))?;
        }
        let counts = [
            counted(failing.len(), "conflict"),
            counted(skipped.len(), "skipped recipe"),
            counted(faults, "other broken file"),
        ];
        let (checked, computed) = (counted(book.recipes().len() - conflicts.unchecked, "recipe"), conflicts.unchecked);
        line(out, format_args!("Checked {checked} (and not the {computed} computed): {}.", counts.join(", ")))?;
    }
    Ok(if failing.len() + skipped.len() + faults == 0 { Outcome::Success } else { Outcome::Negative })
}

impl Judge {
    fn new(args: &args::Check) -> anyhow::Result<Self> {
        let allowed = args.allow.as_deref().map(Allowed::read).transpose()?.unwrap_or_default();
        let base = books::compile(args.base.iter().map(PathBuf::as_path), &args.options);
        let conflicts = base.iter().flat_map(|base| base.book().conflicts().found);
        let base_conflicts =
            conflicts.map(|conflict| (conflict.winner.name().to_owned(), conflict.loser.name().to_owned())).collect();
        let skipped = base.iter().flat_map(|base| base.report().skipped());
        let base_skipped = skipped.map(|skipped| skipped.id().to_owned()).collect();
        let base = args.base.iter().map(|path| path.display().to_string()).collect();
        Ok(Self { allowed, base, base_conflicts, base_skipped })
    }

    fn fails_conflict(&self, compiled: &Compiled, conflict: &Conflict<'_>) -> bool {
        let (winner, loser) = (conflict.winner.name(), conflict.loser.name());
        let is_base = |recipe: Recipe<'_>| compiled.source_of(recipe).is_some_and(|source| self.base.contains(source));
        let in_base = is_base(conflict.winner)
            && is_base(conflict.loser)
            && self.base_conflicts.contains(&(winner.to_owned(), loser.to_owned()));
        !(conflict.same_result
            || in_base
            || self.allowed.lists([loser])
            || self.allowed.lists([winner])
            || self.allowed.lists([winner, loser]))
    }

    fn fails_skipped(&self, skipped: &Skipped) -> bool {
        let kind = skipped.reason().strip_prefix("unsupported type ").unwrap_or(skipped.reason());
        let is_new = skipped.reason() == "undefined tag" && !self.base_skipped.contains(skipped.id());
        (is_new || !self.base.contains(skipped.source()))
            && ![skipped.file(), skipped.id(), kind].iter().any(|name| self.allowed.lists([name]))
    }

    fn fails_file(&self, source: &str, file: &str) -> bool {
        !self.base.contains(source) && !self.allowed.lists([file])
    }
}

/// One paragraph for each winner.
fn show_conflicts(out: &mut impl Write, book: &Book, conflicts: &[&Conflict<'_>]) -> io::Result<()> {
    let makes = |recipe: Recipe<'_>| {
        recipe.result().map_or_else(String::new, |stack| format!(" ({})", text::stack(book, &stack)))
    };
    for same in by_winner(conflicts) {
        line(
            out,
            format_args!(
                "{}{} wins over {}:",
                same[0].winner.name(),
                makes(same[0].winner),
                counted(same.len(), "recipe")
            ),
        )?;
        for (position, conflict) in same.iter().enumerate().take(SHOWN) {
            let fate = match conflict.unreachable {
                Some(true) => "can never be made",
                Some(false) => "loses some of its grids",
                None => "loses some or all of its grids",
            };
            line(out, format_args!("  {}{} {fate}", conflict.loser.name(), makes(conflict.loser)))?;
            if same.get(position + 1).is_none_or(|next| next.grid != conflict.grid || position + 1 == SHOWN) {
                text::grid(out, conflict.width, conflict.grid.iter().map(|stack| text::cell(book, stack)))?;
            }
        }
        if same.len() > SHOWN {
            line(out, format_args!("  and {} more, which --json lists", same.len() - SHOWN))?;
        }
        line(out, "")?;
    }
    Ok(())
}

fn by_winner<'a, 'b>(conflicts: &[&'a Conflict<'b>]) -> impl Iterator<Item = Vec<&'a Conflict<'b>>> {
    let mut grouped = BTreeMap::<usize, Vec<_>>::new();
    conflicts.iter().for_each(|&conflict| grouped.entry(conflict.winner.index()).or_default().push(conflict));
    grouped.into_values()
}

fn show_skipped(out: &mut impl Write, skipped: &[&Skipped]) -> io::Result<()> {
    let mut by_reason = BTreeMap::<&str, Vec<&str>>::new();
    skipped.iter().for_each(|skipped| by_reason.entry(skipped.reason()).or_default().push(skipped.id()));
    by_reason.iter().try_for_each(|(reason, ids)| line(out, format_args!("Skipped, {reason}: {}", some_of(ids, 3))))
}

fn show_passing(out: &mut impl Write, conflicts: &[&Conflict<'_>]) -> io::Result<()> {
    let (same, excused): (Vec<_>, Vec<_>) = conflicts.iter().partition(|conflict| conflict.same_result);
    if !same.is_empty() {
        line(out, format_args!("Harmless: {} with the same result.", counted(same.len(), "overlap")))?;
        let mut groups: Vec<_> = by_winner(&same).collect();
        groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
        for group in groups.iter().take(SHOWN) {
            line(
                out,
                format_args!(
                    "  {} overlaps {}",
                    group[0].winner.name(),
                    some_of(group.iter().map(|conflict| conflict.loser.name()), 2)
                ),
            )?;
        }
    }
    if excused.is_empty() {
        Ok(())
    } else {
        line(out, format_args!("Accepted: {} in --base or --allow.", counted(excused.len(), "conflict")))
    }
}
