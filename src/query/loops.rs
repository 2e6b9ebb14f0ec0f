//! The duplication loops that `check` reports.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use serde::Serialize;

use super::amounts::amounts;
use super::excuses::Excuses;
use super::json::as_object;
use crate::book::{Book, Compiled};
use crate::plan::{Loop, LoopFinder};

/// Crafts that together lose nothing and gain something.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct LoopFinding<'a> {
    /// One round, in order: each recipe, and how many times it is made.
    #[serde(serialize_with = "as_object")]
    #[cfg_attr(feature = "schema", schemars(with = "std::collections::BTreeMap<String, u64>"))]
    pub recipes: Vec<(&'a str, u64)>,
    /// What is enough to make that round. It is all there again at the end.
    pub seed: BTreeMap<String, u64>,
    /// What there is at the end besides.
    pub gain: BTreeMap<String, u64>,
    /// The recipe that the search went on without. It is allowed, or of the latest source.
    pub set_aside: &'a str,
    /// Whether it fails the check.
    pub fails: bool,
}

pub(super) fn findings<'a>(
    book: &Book,
    compiled: &Compiled,
    loops: &[Loop<'a>],
    excuses: &Excuses,
) -> Vec<LoopFinding<'a>> {
    let base = LazyCell::new(|| excuses.base_book().map(|base| (base, LoopFinder::new(base))));
    // A pack's tags can close a loop of the base's recipes.
    let is_in_base = |found: &Loop<'_>| {
        let names = || found.crafts.iter().map(|(recipe, _)| recipe.name());
        names().all(|name| {
            compiled.book().recipe(name).is_ok_and(|recipe| excuses.is_of_base(compiled, recipe))
        }) && base.as_ref().is_none_or(|(base, finder)| {
            let recipes: Vec<_> =
                names().filter_map(|name| Some(base.recipe(name).ok()?.number())).collect();
            !finder.find(&|_| 0, |recipe| recipes.contains(&recipe)).found.is_empty()
        })
    };
    let finding = |found: &Loop<'a>| {
        let mut recipes = Vec::<(&str, u64)>::new();
        for &(recipe, times) in &found.crafts {
            match recipes.iter_mut().find(|(name, _)| *name == recipe.name()) {
                Some((_, total)) => *total = total.saturating_add(times),
                None => recipes.push((recipe.name(), times)),
            }
        }
        LoopFinding {
            recipes,
            seed: amounts(book, &found.seed),
            gain: amounts(book, &found.gain),
            set_aside: found.set_aside.name(),
            fails: excuses.denies(found) && !is_in_base(found),
        }
    };
    loops.iter().map(finding).collect()
}
