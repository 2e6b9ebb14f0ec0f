//! Which findings of a check fail it.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use super::conflicts::Checker;
use super::conflicts::found::Conflict;
use super::earlier::{EarlierFindings, Known};
use super::excuse::Excuse;
use super::loops::{Loop, LoopFinder};
use super::unobtainable::unobtainable;
use crate::book::{Book, Item, Recipe, RecipeKind};
use crate::compile::{Compiled, Diagnostic, Skipped, Weight};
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
    pub(super) base_book: Option<Book>,
    pub(crate) earlier: Known,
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

    /// Leaves out the findings that an earlier release of the pack had.
    pub fn since(mut self, earlier: impl Into<EarlierFindings>) -> Self {
        self.earlier.add(earlier.into());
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
        self.excuse_of(found).is_none()
    }

    /// Why a diagnostic does not fail the check.
    pub fn excuse_of(&self, found: &Diagnostic) -> Option<Excuse> {
        first([
            (self.base_sources.contains(found.source()), Excuse::Base),
            (self.lists([found.file()]), Excuse::Allowed),
            (found.needs_base, Excuse::NeedsBase),
            (found.is_stock, Excuse::InOneMod),
            (found.weight == Weight::Remark && !self.denies_warnings, Excuse::NotDenied),
        ])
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
        self.is_base(&compiled.place(recipe.number()).file.source)
    }

    /// Whether the pack's author has written the recipe.
    pub(crate) fn is_authors(&self, compiled: &Compiled, recipe: Recipe<'_>) -> bool {
        !self.is_of_base(compiled, recipe) && compiled.owner(recipe).is_none()
    }

    /// A player picks among workshop recipes, so theirs fail only at a machine.
    pub(crate) fn conflict_excuse(
        &self,
        compiled: &Compiled,
        checker: &Checker<'_>,
        conflict: &Conflict<'_>,
    ) -> Option<Excuse> {
        let Conflict { winner, loser, .. } = *conflict;
        let is_binding = loser.kind() != RecipeKind::Workshop
            || loser.views().model.is_machine_recipe(loser.row());
        let is_in_base = self.is_of_base(compiled, winner)
            && self.is_of_base(compiled, loser)
            && self.base_conflicts.contains(&names(conflict));
        let is_allowed = self.lists_recipe(loser)
            || self.lists([winner.name()])
            || self.lists([winner.name(), loser.name()]);
        // The mod's own recipe may come first among several that beat the loser.
        let is_in_one_mod = || {
            let beaters =
                std::iter::once_with(|| checker.harmful_beaters(loser.number())).flatten();
            let rivals =
                [winner].into_iter().chain(beaters.map(|it| Recipe::new(loser.views(), it)));
            have_one_owner(compiled, [loser].into_iter().chain(rivals))
        };
        let excuse = first([
            (is_in_base, Excuse::Base),
            (conflict.same_result, Excuse::SameResult),
            (!is_binding, Excuse::PlayerPicks),
            (is_allowed, Excuse::Allowed),
        ]);
        excuse.or_else(|| is_in_one_mod().then_some(Excuse::InOneMod))
    }

    pub(crate) fn skip_excuse(&self, compiled: &Compiled, skipped: &Skipped) -> Option<Excuse> {
        let (source, cause) = (skipped.source(), skipped.cause());
        let is_newly_broken =
            cause == SkipCause::UndefinedTag && !self.base_skipped.contains(skipped.id());
        let mut names =
            [skipped.file(), skipped.id()].into_iter().chain(skipped.recipe_type.as_deref());
        let owner = compiled.report().stock.owner(source, skipped.file(), skipped.id());
        first([
            (self.is_base(source) && !is_newly_broken, Excuse::Base),
            (names.any(|name| self.lists([name])), Excuse::Allowed),
            (
                matches!(cause, SkipCause::UnsupportedType | SkipCause::Unsupported),
                Excuse::Unchecked,
            ),
            (cause == SkipCause::NeedsBase, Excuse::NeedsBase),
            (owner.is_some(), Excuse::InOneMod),
        ])
    }

    /// Of a loop's recipes, the search sets aside that of the highest rank. An allowed one goes
    /// first, or it would hide the loops that do not need it.
    pub(crate) fn rank(&self, compiled: &Compiled, recipe: Recipe<'_>) -> usize {
        let is_authors = usize::from(self.is_authors(compiled, recipe));
        let rank = is_authors << 30 | compiled.source_rank(recipe.number());
        if self.lists_recipe(recipe) { usize::MAX } else { rank }
    }

    /// For each loop, why it does not fail the check.
    pub(crate) fn loop_excuses(
        &self,
        compiled: &Compiled,
        loops: &[Loop<'_>],
    ) -> Vec<Option<Excuse>> {
        let base =
            LazyCell::new(|| self.base_book.as_ref().map(|base| (base, LoopFinder::new(base))));
        let excuse = |found: &Loop<'_>| {
            let recipes = || found.crafts.iter().map(|&(recipe, _)| recipe);
            // A pack's tags can close a loop of the base's recipes.
            let loops_in = |(base, finder): &(&Book, LoopFinder<'_>)| {
                let own = recipes().filter_map(|it| Some(base.recipe(it.name()).ok()?.number()));
                let own = Vec::from_iter(own);
                !finder.find(&|_| 0, |recipe| own.contains(&recipe)).found.is_empty()
            };
            let is_in_base = recipes().all(|recipe| self.is_of_base(compiled, recipe))
                && (!self.denies_loops || base.as_ref().is_none_or(loops_in));
            first([
                (recipes().any(|recipe| self.lists_recipe(recipe)), Excuse::Allowed),
                (is_in_base, Excuse::Base),
                (have_one_owner(compiled, recipes()), Excuse::InOneMod),
                (!self.denies_loops, Excuse::NotDenied),
            ])
        };
        loops.iter().map(excuse).collect()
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

/// The first excuse that holds.
fn first<const N: usize>(excuses: [(bool, Excuse); N]) -> Option<Excuse> {
    excuses.into_iter().find_map(|(holds, excuse)| holds.then_some(excuse))
}

fn have_one_owner<'a>(compiled: &'a Compiled, recipes: impl Iterator<Item = Recipe<'a>>) -> bool {
    let mut owners = recipes.map(|recipe| compiled.owner(recipe));
    owners.next().flatten().is_some_and(|first| owners.all(|owner| owner == Some(first)))
}
