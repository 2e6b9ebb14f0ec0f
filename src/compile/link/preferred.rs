//! The recipes that a book names as the usual way to their results.

use ahash::AHashMap;

use crate::compile::report::Report;
use crate::define::{Base, Code, Name, Problem};
use crate::store::Model;
use crate::value::{RecipeNo, full_name, hint};

pub(super) fn resolve(base: &Base, model: &Model<'_>, report: &mut Report) -> Vec<RecipeNo> {
    let all = model.numbered_recipes().filter(|_| !base.prefer.is_empty());
    let by_id: AHashMap<_, _> = all.map(|(number, row)| (model.str(row.name), number)).collect();
    let find = |name: &Name| {
        let exact = by_id.get(name.text.as_str());
        exact.or_else(|| by_id.get(&*full_name(&name.text, base.namespaced))).copied()
    };
    for list in &base.prefer {
        for name in list.values.iter().filter(|name| find(name).is_none()) {
            let hint = hint(&name.text, model.recipes.iter().map(|row| model.str(row.name)));
            report.warn(&list.file, no_recipe("prefer", name, &hint));
        }
    }
    base.prefer
        .iter()
        .flat_map(|list| list.values.iter().chain(&list.optional))
        .filter_map(find)
        .collect()
}

/// That a name under one of the book's keys is no recipe's.
pub(super) fn no_recipe(key: &str, name: &Name, hint: &str) -> Problem {
    let message = format!("{key:?} names {:?}, which is no recipe{hint}", name.text);
    Code::UnknownRecipe.at(name.at, message)
}
