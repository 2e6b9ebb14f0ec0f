//! Warns of misspelt names in `unlocks`, which would leave a recipe open, or locked for good.

use std::cell::LazyCell;

use ahash::RandomState;
use indexmap::IndexSet;

use super::items::Items;
use super::preferred::no_recipe;
use super::raw::{members_named, warn_of_unknown};
use super::runs::Runs;
use super::tags::Tags;
use crate::compile::report::Report;
use crate::define::{Base, Name};
use crate::value::{Suggestions, full_name};

/// `ids` are those of all recipes that the sources have, whether or not the book keeps them.
pub(super) fn check<'a>(
    base: &Base,
    ids: impl Iterator<Item = &'a str>,
    items: &Items<'_>,
    tags: &Tags<'_>,
    runs: &Runs,
    report: &mut Report,
) {
    let ids = LazyCell::new(|| IndexSet::<_, RandomState>::from_iter(ids));
    let is_recipe = |Name { text, .. }: &Name| {
        ids.contains(text.as_str()) || ids.contains(&*full_name(text, base.namespaced))
    };
    let is_item = |name: &Name| members_named(name, items, tags, runs).is_some();
    let suggestions = Suggestions::default();
    for names in &base.unlock_names {
        for name in names.recipes.iter().filter(|name| !is_recipe(name)) {
            let hint = suggestions.hint(&name.text, ids.iter().copied());
            report.warn(&names.file, no_recipe("unlocks", name, &hint));
        }
        for name in names.items.iter().filter(|name| !is_item(name)) {
            warn_of_unknown("unlocks", name, &names.file, items, report);
        }
    }
}
