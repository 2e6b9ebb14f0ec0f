//! `check`: recipes that compete for a grid, duplication loops, and files that were left out.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::beaten_by::BeatenBy;
use super::cells::NamedGrid;
use super::game::ReadFor;
use super::json::QueryField;
use super::loops::LoopFinding;
use crate::audit::conflicts::Checker;
use crate::audit::conflicts::found::{Conflict, Conflicts};
use crate::audit::loops::LoopFinder;
use crate::audit::policy::CheckPolicy;
use crate::book::{Book, Recipe, RecipeKind};
use crate::compile::{CompileError, Compiled, Diagnostic, LeftOut, NeedsLoader, Skipped};
use crate::define::Origin;
use crate::value::is_default;

/// Asks for a book's conflicts, loops and skipped recipes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct CheckRequest {
    #[serde(default)]
    #[cfg_attr(feature = "schema", schemars(skip))]
    query: QueryField,
    /// Findings to accept, each as a line of an `--allow` file.
    #[serde(default)]
    pub allow: Vec<String>,
}

/// What a check found.
///
/// ```
/// # let book = craftdex::Book::open("tests/fixtures/sampler-1.cdx")?;
/// use craftdex::query::{CheckAnswer, CheckPolicy};
///
/// let compiled = craftdex::Compiler::new().book(&book).compile()?;
/// assert!(CheckAnswer::new(&compiled, &CheckPolicy::new()).fails());
/// assert!(!CheckAnswer::new(&compiled, &CheckPolicy::new().allow(["left_stick peg"])).fails());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct CheckAnswer<'a> {
    /// What the book's packs were read for.
    #[serde(flatten)]
    pub read_for: ReadFor<'a>,
    /// One for each recipe that can lose a grid or a machine's inputs, in book order.
    pub conflicts: Vec<ConflictFinding<'a>>,
    /// How many recipes were left out because only their rule knows their grids.
    pub unchecked: usize,
    /// With one recipe of each set aside, no duplication loop remains.
    pub loops: Vec<LoopFinding<'a>>,
    /// Whether the search for loops gave up, so that there may be more.
    #[serde(rename = "loopsUndecided", skip_serializing_if = "is_default")]
    pub loops_undecided: bool,
    /// The recipes that consume nothing.
    pub generators: Vec<&'a str>,
    /// The items that are not raw and cannot be made from raw ones, but for those that are so in
    /// the base by itself. Without raw items, or for packs without a catalog, it is empty.
    pub unobtainable: Vec<&'a str>,
    /// The recipes that are broken, or that the engine cannot represent exactly.
    pub skipped: Vec<SkippedFinding>,
    /// How many recipes were switched off.
    pub disabled: usize,
    /// The parts of the sources that were not read.
    #[serde(rename = "leftOut")]
    pub left_out: Vec<LeftOut>,
    /// Where no loader is known: the files outside the base that use a loader's own forms.
    #[serde(rename = "needsLoader")]
    pub needs_loader: Vec<NeedsLoader>,
    /// The warnings and errors of the compile.
    pub diagnostics: Vec<Diagnostic>,
    /// How many of those fail the check as faults of a file that is no skipped recipe.
    #[serde(skip)]
    pub broken_files: usize,
    /// How many others fail it because [warnings are denied](CheckPolicy::deny_warnings).
    #[serde(skip)]
    pub denied_warnings: usize,
    #[serde(skip)]
    denies_loops: bool,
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
    /// The winner, and every other recipe that takes some grid from the loser.
    #[cfg_attr(feature = "schema", schemars(with = "Vec<String>"))]
    pub beaten_by: BeatenBy<'a>,
    /// Whether the game picks the same winner. Before 1.21.2 it may pick either.
    pub winner_is_certain: bool,
    /// A grid that both match. For workshop recipes, it is one row of the loser's inputs.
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
    pub fn new(compiled: &'a Compiled, policy: &CheckPolicy) -> Self {
        Self::of_book(compiled.book(), compiled, policy)
    }

    /// For sources that did not compile: their diagnostics alone.
    pub fn of_failure(error: &CompileError) -> Self {
        Self { diagnostics: error.report().diagnostics().to_vec(), ..Self::default() }
    }

    /// `compiled` gives the same answers as `book`, but need not live as long.
    pub(super) fn of_book(book: &'a Book, compiled: &Compiled, policy: &CheckPolicy) -> Self {
        let (checker, report) = (Arc::new(Checker::new(book.views())), compiled.report());
        let Conflicts { mut found, at_machines, unchecked } = book.conflicts_by(&checker);
        found.extend(at_machines);
        found.sort_by_key(|conflict| conflict.loser.index());
        let is_in_hash_order = |found: &Conflict<'_>| {
            let [winner, loser] = [found.winner, found.loser]
                .map(|recipe| book.views().model.recipe(recipe.number()));
            let are_packs =
                [winner, loser].iter().all(|row| Origin::ALL[usize::from(row.origin)].is_pack());
            compiled.order_is_open
                && are_packs
                && found.loser.kind() != RecipeKind::Workshop
                && winner.priority == loser.priority
        };
        let conflict = |found: &Conflict<'a>| ConflictFinding {
            beaten_by: BeatenBy { checker: Arc::clone(&checker), loser: found.loser.number() },
            winner_is_certain: !is_in_hash_order(found),
            winner: found.winner.name(),
            loser: found.loser.name(),
            grid: NamedGrid::of(book, found.width, &found.grid),
            same_result: found.same_result,
            unreachable: found.unreachable,
            fails: policy.conflict_fails(compiled, found),
        };
        let skipped = |recipe: &Skipped| SkippedFinding {
            recipe: recipe.clone(),
            fails: policy.skip_fails(recipe),
        };
        let (broken_files, denied_warnings) = policy.failing_diagnostics(report);
        let rank = |recipe| policy.rank(compiled, Recipe::new(book.views(), recipe));
        let loops = LoopFinder::new(book).find(&rank, |_| true);
        let has_raw = compiled.knows_its_items && !book.views().model.raw.is_empty();
        Self {
            read_for: ReadFor::of(book),
            needs_loader: Vec::from_iter(
                report.needs_loader().iter().filter(|it| !policy.is_base(&it.source)).cloned(),
            ),
            loops: std::iter::zip(&loops.found, policy.loops_fail(compiled, &loops.found))
                .map(|(found, fails)| LoopFinding::new(book, found, fails))
                .collect(),
            loops_undecided: !loops.is_complete,
            denies_loops: policy.denies_loops,
            generators: loops.generators.into_iter().map(Recipe::name).collect(),
            unobtainable: if has_raw { policy.newly_unobtainable(book) } else { Vec::new() },
            conflicts: found.iter().map(conflict).collect(),
            unchecked,
            skipped: report.skipped().iter().map(skipped).collect(),
            diagnostics: report.diagnostics().to_vec(),
            disabled: report.disabled(),
            left_out: report.left_out().to_vec(),
            broken_files,
            denied_warnings,
        }
    }

    /// Whether any finding fails the check.
    pub fn fails(&self) -> bool {
        self.broken_files + self.denied_warnings > 0
            || (self.loops_undecided && self.denies_loops)
            || self.loops.iter().any(|found| found.fails)
            || self.conflicts.iter().any(|conflict| conflict.fails)
            || self.skipped.iter().any(|skipped| skipped.fails)
    }
}
