//! Sets of recipes, and the filters that a menu is made of.

use std::fmt;
use std::hash::{Hash, Hasher};

use bitvec::prelude::{BitVec, Lsb0, bitvec};

use super::error::NameKind;
use super::{Book, QueryError, Recipe, RecipeId, RecipeKind, UnknownName};
use crate::store::Views;
use crate::value::Ones;
use crate::value::{RecipeNo, Window};

/// Some recipes of one book, one bit each. It refuses recipes and sets of another book.
///
/// ```
/// # let book = craftdex::Book::open("tests/fixtures/sampler-1.cdx")?;
/// let tools = book.menu(craftdex::Window::TABLE).intersected(&book.group("tool")?)?;
/// let list = tools.can_make([book.stack("oak", 2)?, book.stack("stick", 1)?]);
/// for recipe in list.craftable() {
///     assert_eq!(recipe.name(), "hoe");
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
        self.book.own(recipe).is_ok_and(|index| self.bits[index.position()])
    }

    /// The recipes, in book order.
    pub fn iter(&self) -> impl Iterator<Item = Recipe<'_>> + Clone {
        self.into_iter()
    }

    /// Adds a recipe, and tells whether it is new.
    pub fn insert(&mut self, recipe: impl Into<RecipeId>) -> Result<bool, QueryError> {
        Ok(!self.bits.replace(self.book.own(recipe)?.position(), true))
    }

    /// Removes a recipe, and tells whether it was there.
    pub fn remove(&mut self, recipe: impl Into<RecipeId>) -> Result<bool, QueryError> {
        Ok(self.bits.replace(self.book.own(recipe)?.position(), false))
    }

    fn combine(
        &mut self,
        other: &Self,
        combine: impl Fn(usize, usize) -> usize,
    ) -> Result<&mut Self, QueryError> {
        other.check_book(&self.book)?;
        self.words_mut()
            .iter_mut()
            .zip(other.words())
            .for_each(|(own, &other)| *own = combine(*own, other));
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

    /// A new set of the recipes that both hold.
    pub fn intersected(&self, other: &Self) -> Result<Self, QueryError> {
        let mut both = self.clone();
        both.intersect(other)?;
        Ok(both)
    }

    /// A new set of the recipes that either holds.
    pub fn united(&self, other: &Self) -> Result<Self, QueryError> {
        let mut either = self.clone();
        either.union(other)?;
        Ok(either)
    }

    /// A new set of its recipes that `other` does not hold.
    pub fn subtracted(&self, other: &Self) -> Result<Self, QueryError> {
        let mut rest = self.clone();
        rest.subtract(other)?;
        Ok(rest)
    }
}

/// The recipes of a [`RecipeSet`], in book order.
#[derive(Clone)]
pub struct RecipeSetIter<'a> {
    views: &'a Views<'a>,
    words: &'a [usize],
    /// How many words have been begun, and the bits of the last that are still to come.
    begun: usize,
    bits: Ones,
}

impl<'a> Iterator for RecipeSetIter<'a> {
    type Item = Recipe<'a>;

    fn next(&mut self) -> Option<Recipe<'a>> {
        loop {
            if let Some(bit) = self.bits.next() {
                let position = (self.begun - 1) * usize::BITS as usize + bit;
                return Some(Recipe::new(self.views, RecipeNo::new(position)));
            }
            self.bits = Ones(*self.words.get(self.begun)? as u64);
            self.begun += 1;
        }
    }
}

impl fmt::Debug for RecipeSetIter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}

impl<'a> IntoIterator for &'a RecipeSet {
    type Item = Recipe<'a>;
    type IntoIter = RecipeSetIter<'a>;

    fn into_iter(self) -> RecipeSetIter<'a> {
        RecipeSetIter { views: self.book.views(), words: self.words(), begun: 0, bits: Ones(0) }
    }
}

impl Hash for RecipeSet {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.book, self.words()).hash(state);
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
        self.recipes()
            .filter(|&recipe| wanted(recipe))
            .for_each(|recipe| set.bits.set(recipe.index(), true));
        set
    }

    /// The recipes that [fit](Recipe::fits) a window.
    pub fn fitting(&self, window: Window) -> RecipeSet {
        self.select(|recipe| recipe.fits(window))
    }

    /// The recipes of a menu tab.
    pub fn group(&self, name: &str) -> Result<RecipeSet, UnknownName> {
        let tab = self
            .groups()
            .position(|known| known == name)
            .ok_or_else(|| UnknownName::new(self, NameKind::Group, name))?;
        Ok(self.select(|recipe| recipe.row().tab as usize == tab))
    }

    /// What a crafting menu offers: the recipes that fit the window at a station that is
    /// [in the menu](super::Station::is_in_menu), such as `crafting`, and all workshop recipes but
    /// those of other [machines](super::Station::is_machine) and those that need fuel. A retired
    /// station has none in it.
    pub fn menu(&self, window: Window) -> RecipeSet {
        self.select(|recipe| recipe.is_in_menu(window))
    }
}

impl Recipe<'_> {
    pub(crate) fn is_in_menu(self, window: Window) -> bool {
        let station = self.views().model.station(self.row().station);
        // A list counts no fuel, so it would promise what a crafter refuses.
        let is_offered =
            (self.kind() == RecipeKind::Workshop && !station.is_machine() && !self.needs_fuel())
                || (self.fits(window) && station.is_in_menu());
        is_offered && !station.is_retired()
    }
}
