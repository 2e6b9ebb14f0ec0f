//! Which findings of a check fail it.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use super::conflicts::found::Conflict;
use super::loops::{Loop, LoopFinder};
use super::unobtainable::unobtainable;
use crate::book::{Book, Item, Recipe, RecipeKind};
use crate::compile::{Compiled, Diagnostic, Report, Skipped, Weight};
use crate::define::SkipCause;
use crate::value::DEFAULT_NAMESPACE;

/// The findings that a pack's author has accepted, or has not caused.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct CheckPolicy {
    /// Each is one name or a pair, with its words in order and the default namespace left out.
    allowed: BTreeSet<String>,
    base_sources: BTreeSet<String>,
    /// The conflicts that the base has by itself. A pack's tags can add others between the same
    /// recipes.
    base_conflicts: BTreeSet<(String, String)>,
    /// The recipes that the base skips by itself. A pack's broken tag can take out others.
    base_skipped: BTreeSet<String>,
    base_book: Option<Book>,
    denies_warnings: bool,
    pub(crate) denies_loops: bool,
}

fn entry<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let short = |word: &'a str| {
        word.strip_prefix(DEFAULT_NAMESPACE).and_then(|rest| rest.strip_prefix(':')).unwrap_or(word)
    };
    let mut words: Vec<_> = names.into_iter().flat_map(str::split_whitespace).map(short).collect();
    words.sort_unstable();
    words.join(" ")
}

impl CheckPolicy {
    /// A policy that accepts no finding.
    pub fn new() -> Self {
        Self::default()
    }

    /// Accepts what these lines name: a recipe, a winner and a loser, a recipe type, or a file in a
    /// pack. A word that starts with `#` begins a comment.
    pub fn allow(mut self, lines: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        for line in lines {
            let words = line.as_ref().split_whitespace().take_while(|word| !word.starts_with('#'));
            self.allowed.extend(Some(entry(words)).filter(|entry| !entry.is_empty()));
        }
        self
    }

    /// Accepts the faults of the sources with these names. `alone` is what they compile to by
    /// themselves, if they do.
    pub fn base(
        mut self,
        sources: impl IntoIterator<Item = impl Into<String>>,
        alone: Option<&Compiled>,
    ) -> Self {
        self.base_sources.extend(sources.into_iter().map(Into::into));
        if let Some(alone) = alone {
            self.base_book = Some(alone.book().clone());
            let conflicts = alone.book().conflicts();
            self.base_conflicts
                .extend(conflicts.found.iter().chain(&conflicts.at_machines).map(names));
            self.base_skipped
                .extend(alone.report().skipped().iter().map(|skipped| skipped.id().to_owned()));
        }
        self
    }

    /// Lets warnings fail the check too, but for those about the base or an allowed file.
    pub fn deny_warnings(self, denies_warnings: bool) -> Self {
        Self { denies_warnings, ..self }
    }

    /// Lets a duplication loop fail the check, unless the base has it by itself, or one of its
    /// recipes is allowed.
    pub fn deny_loops(self, denies_loops: bool) -> Self {
        Self { denies_loops, ..self }
    }

    /// Whether a diagnostic is of a kind that fails the check, in a file that nothing excuses.
    pub fn is_failing(&self, found: &Diagnostic) -> bool {
        let counts = found.weight != Weight::Remark || self.denies_warnings;
        counts && !self.base_sources.contains(found.source()) && !self.lists([found.file()])
    }

    fn lists<const N: usize>(&self, names: [&str; N]) -> bool {
        self.allowed.contains(&entry(names))
    }

    fn lists_recipe(&self, recipe: Recipe<'_>) -> bool {
        self.lists([recipe.name()])
            || (recipe.kind() == RecipeKind::Workshop && self.lists([recipe.station()]))
    }

    pub(crate) fn is_base(&self, source: &str) -> bool {
        self.base_sources.contains(source)
    }

    fn is_of_base(&self, compiled: &Compiled, recipe: Recipe<'_>) -> bool {
        compiled.source_of(recipe).is_some_and(|source| self.is_base(source))
    }

    /// A player picks among workshop recipes, so theirs fail only at a machine.
    pub(crate) fn conflict_fails(&self, compiled: &Compiled, conflict: &Conflict<'_>) -> bool {
        let Conflict { winner, loser, .. } = *conflict;
        let is_binding = loser.kind() != RecipeKind::Workshop
            || loser.views().model.is_machine_recipe(loser.row());
        let is_in_base = self.is_of_base(compiled, winner)
            && self.is_of_base(compiled, loser)
            && self.base_conflicts.contains(&names(conflict));
        let is_allowed = self.lists_recipe(loser)
            || self.lists([winner.name()])
            || self.lists([winner.name(), loser.name()]);
        is_binding && !conflict.same_result && !is_in_base && !is_allowed
    }

    pub(crate) fn skip_fails(&self, skipped: &Skipped) -> bool {
        let is_newly_broken =
            skipped.cause() == SkipCause::UndefinedTag && !self.base_skipped.contains(skipped.id());
        let mut names =
            [skipped.file(), skipped.id()].into_iter().chain(skipped.recipe_type.as_deref());
        (is_newly_broken || !self.is_base(skipped.source()))
            && !names.any(|name| self.lists([name]))
    }

    /// Of a loop's recipes, the search sets aside that of the highest rank. An allowed one goes
    /// first, or it would hide the loops that do not need it.
    pub(crate) fn rank(&self, compiled: &Compiled, recipe: Recipe<'_>) -> usize {
        if self.lists_recipe(recipe) { usize::MAX } else { compiled.source_rank(recipe.number()) }
    }

    /// For each loop, whether it fails the check.
    pub(crate) fn loops_fail(&self, compiled: &Compiled, loops: &[Loop<'_>]) -> Vec<bool> {
        let base =
            LazyCell::new(|| self.base_book.as_ref().map(|base| (base, LoopFinder::new(base))));
        let fails = |found: &Loop<'_>| {
            let recipes = || found.crafts.iter().map(|&(recipe, _)| recipe);
            let is_of_base = |recipe: Recipe<'_>| {
                compiled.book().recipe(recipe.name()).is_ok_and(|it| self.is_of_base(compiled, it))
            };
            // A pack's tags can close a loop of the base's recipes.
            let loops_in = |(base, finder): &(&Book, LoopFinder<'_>)| {
                let own = recipes().filter_map(|it| Some(base.recipe(it.name()).ok()?.number()));
                let own = Vec::from_iter(own);
                !finder.find(&|_| 0, |recipe| own.contains(&recipe)).found.is_empty()
            };
            self.denies_loops
                && !recipes().any(|recipe| self.lists_recipe(recipe))
                && !(recipes().all(is_of_base) && base.as_ref().is_none_or(loops_in))
        };
        loops.iter().map(fails).collect()
    }

    /// How many are faults, and how many are denied warnings. A skipped recipe is a finding of its
    /// own.
    pub(crate) fn failing_diagnostics(&self, report: &Report) -> (usize, usize) {
        let recipe_files: BTreeSet<_> =
            report.skipped().iter().map(|skipped| (skipped.source(), skipped.file())).collect();
        let (warnings, faults): (Vec<_>, Vec<_>) = report
            .diagnostics()
            .iter()
            .filter(|it| !recipe_files.contains(&(it.source(), it.file())) && self.is_failing(it))
            .partition(|found| found.weight == Weight::Remark);
        (faults.len(), warnings.len())
    }

    pub(crate) fn newly_unobtainable<'a>(&self, book: &'a Book) -> Vec<&'a str> {
        let in_base: BTreeSet<_> =
            self.base_book.iter().flat_map(unobtainable).map(Item::name).collect();
        unobtainable(book).into_iter().map(Item::name).filter(|it| !in_base.contains(it)).collect()
    }
}

fn names(conflict: &Conflict<'_>) -> (String, String) {
    (conflict.winner.name().to_owned(), conflict.loser.name().to_owned())
}
