//! A filter over a book with changes.

use std::sync::Arc;

use super::PatchedBook;
use crate::book::{Recipe, RecipeSet};
use crate::value::Slot;

/// Some recipes of a [`PatchedBook`], as it was when this was made.
#[derive(Clone, Debug)]
pub struct PatchedSet {
    own: RecipeSet,
    added: RecipeSet,
    /// In book order, of each recipe that was added.
    positions: Arc<[usize]>,
}

impl PatchedSet {
    pub(super) fn new(patched: &PatchedBook, mut wanted: impl FnMut(Recipe<'_>) -> bool) -> Self {
        Self {
            own: patched.book.select(|recipe| !patched.gone.contains(recipe) && wanted(recipe)),
            added: patched.layer().select(wanted),
            positions: patched.added.keys().copied().collect(),
        }
    }

    /// Whether it has this recipe.
    pub fn contains(&self, recipe: Recipe<'_>) -> bool {
        self.own.contains(recipe) || self.added.contains(recipe)
    }

    /// Those that these slots can make, in book order.
    pub fn can_make(&self, slots: &[impl Slot]) -> Vec<Recipe<'_>> {
        let mut all = Vec::new();
        for (set, is_added) in [(&self.own, false), (&self.added, true)] {
            let (book, list) = (set.book(), set.can_make(slots));
            let position = |index: usize| if is_added { self.positions[index] } else { index };
            let indices = list.craftable().iter().map(Recipe::index);
            all.extend(indices.filter_map(|index| Some((position(index), book.recipe_at(index)?))));
        }
        all.sort_by_key(|&(position, _)| position);
        all.into_iter().map(|(_, recipe)| recipe).collect()
    }
}
