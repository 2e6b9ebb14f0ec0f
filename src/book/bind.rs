//! Gives a book the host's rules that it refers to.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use super::{Book, Recipe};
use crate::store::NONE;
use crate::store::model::HostRules;

/// A book needs rules or tests that the host has not registered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BindError {
    /// By kind and name: the first recipe that needs it.
    missing: BTreeMap<(&'static str, String), String>,
}

impl BindError {
    /// Their names.
    pub fn missing(&self) -> impl ExactSizeIterator<Item = &str> {
        self.missing.keys().map(|(_, name)| name.as_str())
    }
}

impl fmt::Display for BindError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let each = self
            .missing
            .iter()
            .map(|((kind, name), recipe)| format!("the {kind} {name:?}, which {recipe:?} needs"));
        write!(f, "the host has not registered {}", each.collect::<Vec<_>>().join(", or "))
    }
}

impl std::error::Error for BindError {}

impl Book {
    /// Gives a book in which the recipes that refer to these rules work. Until then they match
    /// nothing. It costs what opening does, and shares the archive's memory.
    ///
    /// The two books are equal, but a station, a stock or a set goes by the one that made it. So
    /// bind a book before anything else.
    pub fn bind(&self, rules: &HostRules) -> Result<Self, BindError> {
        self.check_host(rules).map(|()| self.reopened(rules, None))
    }

    /// This archive with other rules, perhaps as a layer of changes over a `whole` book.
    pub(crate) fn reopened(&self, rules: &HostRules, whole: Option<&Book>) -> Self {
        Self(Arc::new(self.0.reopen(rules, whole.map(|whole| &whole.0))))
    }

    pub(crate) fn check_host(&self, rules: &HostRules) -> Result<(), BindError> {
        let (model, mut missing) = (&self.views().model, BTreeMap::new());
        let mut lack = |kind, name: &str, recipe: Recipe<'_>| {
            missing.entry((kind, name.to_owned())).or_insert_with(|| recipe.name().to_owned());
        };
        let unbound = |test: u32| {
            model.test(test).host.as_deref().filter(|name| rules.find_test(name).is_none())
        };
        let has_unbound = (0..model.tests.len() as u32).any(|test| unbound(test).is_some());
        let mut seen = ahash::AHashSet::new();
        for recipe in self.recipes() {
            let rule =
                model.special_of(recipe.row()).and_then(|special| model.host_rule_of(special));
            rule.filter(|name| rules.find_rule(name).is_none())
                .into_iter()
                .for_each(|name| lack("rule", name, recipe));
            if has_unbound {
                let inputs = recipe.requires().into_iter().map(|group| group.ingredient);
                let runs =
                    inputs.chain(recipe.roles().map(|(_, role)| role)).map(|input| input.run());
                let members =
                    runs.filter(|&run| seen.insert(run)).flat_map(|run| run.of(model.members));
                let tests = members
                    .filter(|member| member.test != NONE)
                    .filter_map(|member| unbound(member.test));
                tests.for_each(|name| lack("test", name, recipe));
            }
        }
        if missing.is_empty() { Ok(()) } else { Err(BindError { missing }) }
    }
}
