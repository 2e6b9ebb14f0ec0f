//! Which findings of a check do not fail it.

use std::collections::BTreeSet;

use crate::book::{Book, Compiled, Conflict, Recipe, RecipeKind};
use crate::diag::{Diagnostic, Skipped, Weight};
use crate::plan::Loop;
use crate::value::DEFAULT_NAMESPACE;

/// The findings that a pack's author has accepted, or has not caused.
#[derive(Clone, Debug, Default)]
pub struct Excuses {
    /// Each is one name or a pair, with its words in order and the default namespace left out.
    allowed: BTreeSet<String>,
    base_sources: BTreeSet<String>,
    /// The conflicts that the base has by itself. A pack's tags can add others between the same
    /// recipes.
    base_conflicts: BTreeSet<(String, String)>,
    /// Likewise the recipes that it skips by itself. A pack's broken tag can take out others.
    base_skipped: BTreeSet<String>,
    base_book: Option<Book>,
    denies_warnings: bool,
    denies_loops: bool,
}

fn entry<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let short = |word: &'a str| {
        word.strip_prefix(DEFAULT_NAMESPACE).and_then(|rest| rest.strip_prefix(':')).unwrap_or(word)
    };
    let mut words: Vec<_> = names.into_iter().flat_map(str::split_whitespace).map(short).collect();
    words.sort_unstable();
    words.join(" ")
}

impl Excuses {
    /// None at all.
    pub fn new() -> Self {
        Self::default()
    }

    /// Accepts what these lines name: a recipe, a winner and a loser, a recipe type, or a file in a
    /// pack. A word that starts with `#` begins a comment.
    #[must_use]
    pub fn allow(mut self, lines: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        for line in lines {
            let words = line.as_ref().split_whitespace().take_while(|word| !word.starts_with('#'));
            self.allowed.extend(Some(entry(words)).filter(|entry| !entry.is_empty()));
        }
        self
    }

    /// Accepts the faults of the sources with these names. `alone` is what they compile to by
    /// themselves, if they do.
    #[must_use]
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
    #[must_use]
    pub fn deny_warnings(self, denies_warnings: bool) -> Self {
        Self { denies_warnings, ..self }
    }

    /// Lets a duplication loop fail the check, unless the base has it by itself, or one of its
    /// recipes is allowed.
    #[must_use]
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

    pub(super) fn lists_recipe(&self, recipe: Recipe<'_>) -> bool {
        self.lists([recipe.name()])
            || (recipe.kind() == RecipeKind::Workshop && self.lists([recipe.station()]))
    }

    /// Whether the loop fails the check, unless it is the base's.
    pub(super) fn denies(&self, found: &Loop<'_>) -> bool {
        self.denies_loops && !found.crafts.iter().any(|&(recipe, _)| self.lists_recipe(recipe))
    }

    pub(super) fn denies_loops(&self) -> bool {
        self.denies_loops
    }

    pub(super) fn base_book(&self) -> Option<&Book> {
        self.base_book.as_ref()
    }

    pub(super) fn is_base(&self, source: &str) -> bool {
        self.base_sources.contains(source)
    }

    pub(super) fn is_of_base(&self, compiled: &Compiled, recipe: Recipe<'_>) -> bool {
        compiled.source_of(recipe).is_some_and(|source| self.is_base(source))
    }

    pub(super) fn cover_conflict(&self, compiled: &Compiled, conflict: &Conflict<'_>) -> bool {
        let (winner, loser) = (conflict.winner.name(), conflict.loser.name());
        let is_in_base = self.is_of_base(compiled, conflict.winner)
            && self.is_of_base(compiled, conflict.loser)
            && self.base_conflicts.contains(&names(conflict));
        is_in_base
            || self.lists_recipe(conflict.loser)
            || self.lists([winner])
            || self.lists([winner, loser])
    }

    pub(super) fn cover_skipped(&self, skipped: &Skipped) -> bool {
        // A type that has a mapping is followed by why that did not apply.
        let recipe_type = match skipped.reason().strip_prefix("unsupported type ") {
            Some(rest) => rest.split_once(": ").map_or(rest, |(name, _)| name),
            None => skipped.reason().rsplit_once(" in ").map_or(skipped.reason(), |(_, name)| name),
        };
        let is_newly_broken = skipped.reason().starts_with("undefined tag")
            && !self.base_skipped.contains(skipped.id());
        let is_in_base = self.base_sources.contains(skipped.source()) && !is_newly_broken;
        is_in_base
            || [skipped.file(), skipped.id(), recipe_type].iter().any(|name| self.lists([name]))
    }
}

fn names(conflict: &Conflict<'_>) -> (String, String) {
    (conflict.winner.name().to_owned(), conflict.loser.name().to_owned())
}
