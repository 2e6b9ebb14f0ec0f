//! `check`: recipes that compete for a grid, duplication loops, and files that were left out.

mod beaten_by;
mod findings;
mod loops;
mod verdict;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

pub use self::beaten_by::BeatenBy;
pub use self::findings::{ConflictFinding, DiagnosticFinding, FindingPlace, SkippedFinding};
pub use self::loops::LoopFinding;
use super::cells::NamedGrid;
use super::game::ReadFor;
use super::json::QueryField;
use crate::audit::conflicts::Checker;
use crate::audit::conflicts::found::{Conflict, Conflicts};
use crate::audit::earlier::{
    EarlierConflict, EarlierDiagnostic, EarlierFindings, EarlierLoop, EarlierSkip,
};
use crate::audit::excuse::Excuse;
use crate::audit::loops::LoopFinder;
use crate::audit::policy::CheckPolicy;
use crate::audit::widened::{Widening, widening};
use crate::book::{Book, Recipe, RecipeKind};
use crate::compile::{
    CompileError, Compiled, Diagnostic, LeftOut, NeedsLoader, Report, Severity, Weight,
};
use crate::define::Origin;
use crate::limits::MAX_DIAGNOSTICS;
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
    /// The answers of `check` for earlier releases of the pack. Their findings are left out.
    #[serde(default)]
    pub since: Vec<EarlierFindings>,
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
    /// Whether no finding fails the check.
    pub passes: bool,
    /// `Passed.`, or a line such as `Failed: 2 conflicts, 1 skipped recipe.`
    pub verdict: String,
    /// A line such as `1204 recipes checked, 3 unchecked.`
    pub checked: String,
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
    /// the base by itself. It is empty without raw items, and for packs, as a game has more ways
    /// to an item than recipes.
    pub unobtainable: Vec<&'a str>,
    /// The recipes that are broken, or that the engine cannot represent exactly.
    pub skipped: Vec<SkippedFinding>,
    /// Whether the game's own recipes are not among the sources, so that none was compared.
    #[serde(rename = "lacksGame")]
    pub lacks_game: bool,
    /// The tags that only the game's or a loader's own data could define. Their recipes were not
    /// compared.
    #[serde(rename = "tagsOfBase")]
    pub tags_of_base: Vec<String>,
    /// How many findings were left out because an earlier release has them.
    #[serde(skip_serializing_if = "is_default")]
    pub known: usize,
    /// How many recipes were switched off.
    pub disabled: usize,
    /// The parts of the sources that were not read.
    #[serde(rename = "leftOut")]
    pub left_out: Vec<LeftOut>,
    /// Where no loader is known: the files outside the base that use a loader's own forms.
    #[serde(rename = "needsLoader")]
    pub needs_loader: Vec<NeedsLoader>,
    /// The warnings and errors of the compile. Of too many, those that fail come first.
    pub diagnostics: Vec<DiagnosticFinding>,
    /// How many of those fail the check as faults of a file that is no skipped recipe.
    #[serde(skip)]
    pub broken_files: usize,
    /// How many others fail it because [warnings are denied](CheckPolicy::deny_warnings).
    #[serde(skip)]
    pub denied_warnings: usize,
}

impl<'a> CheckAnswer<'a> {
    /// Checks a compiled book, on the current rayon pool.
    pub fn new(compiled: &'a Compiled, policy: &CheckPolicy) -> Self {
        Self::of_book(compiled.book(), compiled, policy)
    }

    /// For sources that did not compile: their diagnostics alone.
    pub fn of_failure(error: &CompileError) -> Self {
        let finding = |found: &Diagnostic| {
            let is_warning = found.severity() == Severity::Warning;
            DiagnosticFinding::new(found, is_warning.then_some(Excuse::NotDenied))
        };
        Self {
            verdict: "Failed: the sources do not compile.".to_owned(),
            checked: "0 recipes checked.".to_owned(),
            diagnostics: error.report().diagnostics().iter().map(finding).collect(),
            ..Self::default()
        }
    }

    /// `compiled` gives the same answers as `book`, but need not live as long.
    pub(super) fn of_book(book: &'a Book, compiled: &Compiled, policy: &CheckPolicy) -> Self {
        let report = compiled.report();
        let mut answer = Self {
            read_for: ReadFor::of(book),
            lacks_game: report.lacks_game,
            tags_of_base: report.tags_of_base.iter().cloned().collect(),
            needs_loader: Vec::from_iter(
                report.needs_loader().iter().filter(|it| !policy.is_base(&it.source)).cloned(),
            ),
            disabled: report.disabled(),
            left_out: report.left_out().to_vec(),
            ..Self::default()
        };
        if !compiled.has_packs && !book.views().model.raw.is_empty() {
            answer.unobtainable = policy.newly_unobtainable(book);
        }
        answer.add_conflicts(book, compiled, policy);
        answer.add_loops(book, compiled, policy);
        answer.add_skipped(compiled, policy);
        answer.add_diagnostics(report, policy);
        let fails = answer.broken_files + answer.denied_warnings > 0
            || (answer.loops_undecided && policy.denies_loops)
            || answer.loops.iter().any(|found| found.fails)
            || answer.conflicts.iter().any(|conflict| conflict.fails)
            || answer.skipped.iter().any(|skipped| skipped.fails);
        answer.passes = !fails;
        (answer.verdict, answer.checked) = (verdict::of(&answer), verdict::checked(book, &answer));
        answer
    }

    fn add_conflicts(&mut self, book: &'a Book, compiled: &Compiled, policy: &CheckPolicy) {
        let checker = Arc::new(Checker::new(book.views()));
        let Conflicts { mut found, at_machines, unchecked } = book.conflicts_by(&checker);
        found.extend(at_machines);
        found.sort_by_key(|conflict| conflict.loser.index());
        let is_known = |it: &mut Conflict<'_>| {
            policy.earlier.has_conflict([it.winner.name(), it.loser.name()], it.same_result)
        };
        self.known += found.extract_if(.., is_known).count();
        let finding = |found: &Conflict<'a>| {
            let (winner, loser) = (found.winner, found.loser);
            let are_packs = [winner, loser]
                .iter()
                .all(|it| Origin::ALL[usize::from(it.row().origin)].is_pack());
            let is_at_machine = loser.kind() == RecipeKind::Workshop;
            let is_in_hash_order = compiled.order_is_open
                && are_packs
                && !is_at_machine
                && winner.priority() == loser.priority();
            let own = [loser, winner].into_iter().find(|&it| policy.is_authors(compiled, it));
            let excuse = policy.conflict_excuse(compiled, &checker, found);
            let is_unexplained = own.is_none() && excuse.is_none();
            let widened = is_unexplained.then(|| widening(compiled, policy, found)).flatten();
            let place = match &widened {
                Some(widened) => FindingPlace::of_file(widened.file),
                None => FindingPlace::of(compiled, own.unwrap_or(loser)),
            };
            ConflictFinding {
                beaten_by: BeatenBy { checker: Arc::clone(&checker), loser: loser.number() },
                winner_is_certain: !is_in_hash_order,
                winner: winner.name(),
                loser: loser.name(),
                grid: NamedGrid::of(book, found.width, &found.grid),
                same_result: found.same_result,
                unreachable: found.unreachable,
                station: loser.station(),
                place,
                fix: match widened {
                    Some(Widening { item, tag, .. }) => {
                        format!("Take {item} out of the tag #{tag}, or replace one of the recipes.")
                    }
                    None => fix_of(found).to_owned(),
                },
                fails: excuse.is_none(),
                excuse,
            }
        };
        (self.conflicts, self.unchecked) = (found.par_iter().map(finding).collect(), unchecked);
    }

    fn add_loops(&mut self, book: &'a Book, compiled: &Compiled, policy: &CheckPolicy) {
        let rank = |recipe| policy.rank(compiled, Recipe::new(book.views(), recipe));
        let mut loops = LoopFinder::new(book).find(&rank, |_| true);
        let known = loops.found.extract_if(.., |found| {
            policy.earlier.has_loop(found.crafts.iter().map(|(recipe, _)| recipe.name()))
        });
        self.known += known.count();
        self.loops = std::iter::zip(&loops.found, policy.loop_excuses(compiled, &loops.found))
            .map(|(found, excuse)| LoopFinding::new(book, compiled, found, excuse))
            .collect();
        self.loops_undecided = !loops.is_complete;
        self.generators = loops.generators.into_iter().map(Recipe::name).collect();
    }

    fn add_skipped(&mut self, compiled: &Compiled, policy: &CheckPolicy) {
        for recipe in compiled.report().skipped() {
            if policy.earlier.has_skip(recipe.id(), recipe.reason()) {
                self.known += 1;
            } else {
                let excuse = policy.skip_excuse(compiled, recipe);
                self.skipped.push(SkippedFinding {
                    recipe: recipe.clone(),
                    fails: excuse.is_none(),
                    excuse,
                });
            }
        }
    }

    /// Those of a skipped recipe's file stand or fall with that finding.
    fn add_diagnostics(&mut self, report: &Report, policy: &CheckPolicy) {
        let of_skipped: BTreeSet<_> =
            report.skipped().iter().map(|it| (it.source(), it.file())).collect();
        let of_new: BTreeMap<_, _> = self
            .skipped
            .iter()
            .map(|it| ((it.recipe.source(), it.recipe.file()), it.excuse))
            .collect();
        let mut kept = Vec::new();
        for found in report.all_diagnostics() {
            let file = (found.source(), found.file());
            // A file with many recipes may have a warning beside a skipped one.
            let is_of_skipped =
                of_skipped.contains(&file) && (file.0 != file.1 || found.drops_input());
            let is_known = match is_of_skipped {
                true => !of_new.contains_key(&file),
                false => policy.earlier.has_diagnostic(file.0, file.1, found.message()),
            };
            if is_known {
                self.known += usize::from(!is_of_skipped);
                continue;
            }
            let excuse = if is_of_skipped { of_new[&file] } else { policy.excuse_of(found) };
            if !is_of_skipped && excuse.is_none() {
                let is_warning = found.weight == Weight::Remark;
                *(if is_warning { &mut self.denied_warnings } else { &mut self.broken_files }) += 1;
            }
            kept.push((found, excuse));
        }
        if kept.len() > MAX_DIAGNOSTICS {
            kept.sort_by_key(|(_, excuse)| excuse.is_some());
        }
        let shown = kept.into_iter().take(MAX_DIAGNOSTICS);
        self.diagnostics = shown.map(|(it, excuse)| DiagnosticFinding::new(it, excuse)).collect();
    }

    /// Whether any finding fails the check.
    pub fn fails(&self) -> bool {
        !self.passes
    }
}

impl From<&Compiled> for EarlierFindings {
    /// Checks an earlier release. An archive has its skipped recipes, and no warnings.
    fn from(compiled: &Compiled) -> Self {
        let answer = CheckAnswer::new(compiled, &CheckPolicy::new());
        let conflict = |it: &ConflictFinding<'_>| EarlierConflict {
            winner: it.winner.to_owned(),
            loser: it.loser.to_owned(),
            same_result: it.same_result,
        };
        let absent = compiled.book().absent_recipes().iter();
        let skipped = absent
            .filter_map(|it| Some(EarlierSkip { id: it.id.clone(), reason: it.skipped.clone()? }));
        let found_loop = |it: &LoopFinding<'_>| EarlierLoop {
            recipes: it.recipes.iter().map(|&(recipe, times)| (recipe.to_owned(), times)).collect(),
        };
        let diagnostic = |it: &Diagnostic| EarlierDiagnostic {
            source: it.source.clone(),
            file: it.file.clone(),
            message: it.message.clone(),
        };
        Self {
            conflicts: answer.conflicts.iter().map(conflict).collect(),
            skipped: skipped.collect(),
            loops: answer.loops.iter().map(found_loop).collect(),
            diagnostics: compiled.report().all_diagnostics().map(diagnostic).collect(),
        }
    }
}

fn fix_of(conflict: &Conflict<'_>) -> &'static str {
    match (conflict.same_result, conflict.loser.kind()) {
        (true, _) => "Nothing is lost. One of the two may be needless.",
        (false, RecipeKind::Workshop) => "Give each an input that the other lacks, or remove one.",
        (false, _) => "Change an ingredient or the shape of one, or remove it.",
    }
}
