//! `check`: recipes that compete for a grid, and files that were left out.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::cells::NamedGrid;
use super::excuses::Excuses;
use super::json::Kind;
use crate::book::{Book, CompileError, Compiled, Conflict};
use crate::diag::{Diagnostic, Report, Skipped};

/// Asks for a book's conflicts and skipped recipes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct CheckRequest {
    #[serde(default)]
    #[cfg_attr(feature = "schema", schemars(skip))]
    query: Kind,
    /// Findings to accept, each as a line of an `--allow` file.
    #[serde(default)]
    pub allow: Vec<String>,
}

/// What a check found.
///
/// ```
/// # let book = craftdex::Book::open("tests/fixtures/sampler-1.cdx")?;
/// use craftdex::query::{CheckAnswer, Excuses};
///
/// let compiled = craftdex::Compiler::new().book(&book).compile()?;
/// assert!(CheckAnswer::new(&compiled, &Excuses::new()).fails());
/// assert!(!CheckAnswer::new(&compiled, &Excuses::new().allow(["left_stick peg"])).fails());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct CheckAnswer<'a> {
    /// One for each recipe that can lose a grid, in book order.
    pub conflicts: Vec<ConflictFinding<'a>>,
    /// How many recipes were left out because only their rule knows their grids.
    pub unchecked: usize,
    /// The recipes that are broken, or that the engine cannot represent exactly.
    pub skipped: Vec<SkippedFinding>,
    /// The warnings and errors of the compile.
    pub diagnostics: Vec<Diagnostic>,
    /// How many of those are about a dropped file that is no recipe, and fail the check.
    #[serde(skip)]
    pub broken_files: usize,
}

/// A recipe that can lose a grid to another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ConflictFinding<'a> {
    /// The recipe that wins.
    pub winner: &'a str,
    /// The recipe that loses.
    pub loser: &'a str,
    /// A grid that both match.
    pub grid: NamedGrid<'a>,
    /// Whether both make the same.
    pub same_result: bool,
    /// Whether the winner takes every grid of the loser, where that is known.
    pub unreachable: Option<bool>,
    /// Whether it fails the check.
    pub fails: bool,
}

/// A recipe that is not in the book although nothing switched it off.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct SkippedFinding {
    /// Which, and why.
    #[serde(flatten)]
    pub recipe: Skipped,
    /// Whether it fails the check.
    pub fails: bool,
}

impl<'a> CheckAnswer<'a> {
    /// Checks a compiled book, on the current rayon pool.
    pub fn new(compiled: &'a Compiled, excuses: &Excuses) -> Self {
        Self::of_book(compiled.book(), compiled, excuses)
    }

    /// For sources that did not compile: their diagnostics alone.
    pub fn of_failure(error: &CompileError) -> Self {
        Self { diagnostics: error.report().diagnostics().to_vec(), ..Self::default() }
    }

    /// `compiled` gives the same answers as `book`, but need not live as long.
    pub(super) fn of_book(book: &'a Book, compiled: &Compiled, excuses: &Excuses) -> Self {
        let (conflicts, report) = (book.conflicts(), compiled.report());
        let conflict = |found: &Conflict<'a>| ConflictFinding {
            winner: found.winner.name(),
            loser: found.loser.name(),
            grid: NamedGrid::of(book, found.width, &found.grid),
            same_result: found.same_result,
            unreachable: found.unreachable,
            fails: !found.same_result && !excuses.cover_conflict(compiled, found),
        };
        let skipped = |recipe: &Skipped| SkippedFinding {
            recipe: recipe.clone(),
            fails: !excuses.cover_skipped(recipe),
        };
        Self {
            conflicts: conflicts.found.iter().map(conflict).collect(),
            unchecked: conflicts.unchecked,
            skipped: report.skipped().iter().map(skipped).collect(),
            diagnostics: report.diagnostics().to_vec(),
            broken_files: broken_files(report, excuses),
        }
    }

    /// Whether any finding fails the check.
    pub fn fails(&self) -> bool {
        self.broken_files > 0
            || self.conflicts.iter().any(|conflict| conflict.fails)
            || self.skipped.iter().any(|skipped| skipped.fails)
    }
}

fn broken_files(report: &Report, excuses: &Excuses) -> usize {
    let recipe_files: BTreeSet<_> =
        report.skipped().iter().map(|skipped| (skipped.source(), skipped.file())).collect();
    let dropped = report.diagnostics().iter().filter(|found| found.drops_input());
    let places = dropped.map(|found| (found.source(), found.file()));
    places
        .filter(|place @ (source, file)| {
            !recipe_files.contains(place) && !excuses.cover_file(source, file)
        })
        .count()
}
