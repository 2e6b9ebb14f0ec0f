//! Sets of recipes, and the filters that a menu is made of.

use std::fmt;

use bitvec::prelude::{BitVec, Lsb0, bitvec};

use super::error::Named;
use super::{Book, QueryError, Recipe, RecipeId, RecipeKind, UnknownName};
use crate::bits::ones;
use crate::model::window::Window;

/// Some recipes of one book, one bit each. It refuses recipes and sets of another book.
#[derive(Clone)]
pub struct RecipeSet {
    book: Book,

    bits: BitVec<usize, Lsb0>,
}

impl RecipeSet {
    /// No recipes.
    pub fn new(book: &Book) -> Self {
        Self { book: book.clone(), bits: bitvec![usize, Lsb0; 0; book.recipes().len()] }
    }

    /// The book that it belongs to.
    pub fn book(&self) -> &Book {
        &self.book
    }

    #[inline]
    pub(crate) fn words(&self) -> &[usize] {
        self.bits.as_raw_slice()
    }

    #[inline]
    pub(crate) fn words_mut(&mut self) -> &mut [usize] {
        self.bits.as_raw_mut_slice()
    }

    #[inline]
    pub(super) fn check_book(&self, book: &Book) -> Result<(), QueryError> {
        if self.book == *book { Ok(()) } else { Err(QueryError::OtherBook) }
    }

    /// How many recipes it holds.
    pub fn len(&self) -> usize {
        self.words().iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether it holds none.
    pub fn is_empty(&self) -> bool {
        self.words().iter().all(|&word| word == 0)
    }

    /// Whether it holds the recipe. It holds none of another book.
    pub fn contains(&self, recipe: impl Into<RecipeId>) -> bool {
        self.book.own(recipe).is_ok_and(|index| self.bits[index as usize])
    }

    /// The recipes, in book order.
    pub fn iter(&self) -> impl Iterator<Item = Recipe<'_>> + Clone {
        ones(self.words()).map(|index| Recipe::new(self.book.views(), index))
    }

    /// Adds a recipe, and tells whether it is new.
    pub fn insert(&mut self, recipe: impl Into<RecipeId>) -> Result<bool, QueryError> {
        Ok(!self.bits.replace(self.book.own(recipe)? as usize, true))
    }

    /// Removes a recipe, and tells whether it was there.
    pub fn remove(&mut self, recipe: impl Into<RecipeId>) -> Result<bool, QueryError> {
        Ok(self.bits.replace(self.book.own(recipe)? as usize, false))
    }

    fn combine(&mut self, other: &Self, combine: impl Fn(usize, usize) -> usize) -> Result<&mut Self, QueryError> {
        other.check_book(&self.book)?;
        self.words_mut().iter_mut().zip(other.words()).for_each(|(own, &other)| *own = combine(*own, other));
        Ok(self)
    }

    /// Keeps only the recipes that `other` holds too.
    pub fn intersect(&mut self, other: &Self) -> Result<&mut Self, QueryError> {
        self.combine(other, |own, other| own & other)
    }

    /// Adds the recipes of `other`.
    pub fn union(&mut self, other: &Self) -> Result<&mut Self, QueryError> {
        self.combine(other, |own, other| own | other)
    }

    /// Removes the recipes of `other`.
    pub fn subtract(&mut self, other: &Self) -> Result<&mut Self, QueryError> {
        self.combine(other, |own, other| own & !other)
    }
}

impl PartialEq for RecipeSet {
    fn eq(&self, other: &Self) -> bool {
        self.book == other.book && self.words() == other.words()
    }
}

impl Eq for RecipeSet {}

impl fmt::Debug for RecipeSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter().map(Recipe::name)).finish()
    }
}

/// Filters. Each looks at every recipe, so make them once and combine them as masks.
impl Book {
    /// The recipes for which `wanted` holds.
    pub fn select(&self, mut wanted: impl FnMut(Recipe<'_>) -> bool) -> RecipeSet {
        let mut set = RecipeSet::new(self);
        self.recipes().filter(|&recipe| wanted(recipe)).for_each(|recipe| set.bits.set(recipe.index(), true));
        set
    }

    /// The recipes that [fit](Recipe::fits) a window.
    pub fn fitting(&self, window: Window) -> RecipeSet {
        self.select(|recipe| recipe.fits(window))
    }

    /// The recipes of a menu tab.
    pub fn group(&self, name: &str) -> Result<RecipeSet, UnknownName> {
        let tab =
            self.groups().position(|known| known == name).ok_or_else(|| UnknownName::new(self, Named::Group, name))?;
        Ok(self.select(|recipe| recipe.row().tab as usize == tab))
    }

    /// What a crafting menu offers: the `crafting` recipes that fit the window, and all workshop recipes.
    pub fn menu(&self, window: Window) -> RecipeSet {
        self.select(|recipe| {
            recipe.kind() == RecipeKind::Workshop || (recipe.fits(window) && recipe.station() == "crafting")
        })
    }
}
