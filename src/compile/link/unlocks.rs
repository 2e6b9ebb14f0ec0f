//! Warns of misspelt names in `unlocks`, which would leave a recipe open, or locked for good.

use std::cell::LazyCell;

use ahash::RandomState;
use indexmap::IndexSet;

use super::items::Items;
use super::tags::Tags;
use crate::compile::report::Report;
use crate::define::{Base, Code, Name};
use crate::value::{Suggestions, full_name};

/// `ids` are those of all recipes that the sources have, whether or not the book keeps them.
pub(super) fn check<'a>(
    base: &Base,
    ids: impl Iterator<Item = &'a str>,
    items: &Items<'_>,
    tags: &Tags<'_>,
    report: &mut Report,
) {
    let ids = LazyCell::new(|| IndexSet::<_, RandomState>::from_iter(ids));
    let is_recipe = |Name { text, .. }: &Name| {
        ids.contains(text.as_str()) || ids.contains(&*full_name(text, base.namespaced))
    };
    let is_item = |name: &Name| match name.tag() {
        Some(tag) => tags.is_defined(tag),
        None => items.member(&name.text).is_some(),
    };
    let suggestions = Suggestions::default();
    for names in &base.unlock_names {
        for Name { text, at } in names.recipes.iter().filter(|name| !is_recipe(name)) {
            let hint = suggestions.hint(text, ids.iter().copied());
            let message = format!("\"unlocks\" names {text:?}, which is no recipe{hint}");
            report.warn(&names.file, Code::UnknownRecipe.at(*at, message));
        }
        for name in names.items.iter().filter(|name| !is_item(name)) {
            super::raw::warn_of_unknown("unlocks", name, &names.file, items, report);
        }
    }
}
