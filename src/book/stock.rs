//! The can-make list of an inventory, and what a menu shows for one recipe.

use std::fmt;

use rayon::prelude::*;

use super::{Book, QueryError, Recipe, RecipeId, RecipeSet, Station};
use crate::can_make::list::Counter;
use crate::can_make::missing::missing;
use crate::can_make::solver::Verdict;
use crate::can_make::supply::Supply;
use crate::value::{CellSet, RecipeNo, Slot, Window};

/// What an inventory can make.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CanMake {
    pub(super) craftable: RecipeSet,
    /// Sorted.
    pub(super) undecided: Vec<RecipeNo>,
}

impl CanMake {
    /// An empty list, for [`Stock::list`] to fill.
    pub fn new(book: &Book) -> Self {
        Self { craftable: RecipeSet::new(book), undecided: Vec::new() }
    }

    /// The recipes whose ingredients are there.
    pub fn craftable(&self) -> &RecipeSet {
        &self.craftable
    }

    /// The workshop recipes whose search spent its budget without an answer, in book order.
    pub fn undecided(&self) -> impl ExactSizeIterator<Item = Recipe<'_>> {
        self.undecided.iter().map(|&index| Recipe::new(self.craftable.book().views(), index))
    }

    /// Keeps only the recipes of a filter, such as those that one player has unlocked.
    pub fn retain(&mut self, among: &RecipeSet) -> Result<(), QueryError> {
        self.craftable.intersect(among)?;
        self.undecided.retain(|&index| crate::value::has_bit(among.words(), index));
        Ok(())
    }
}

/// An inventory, counted. Keep one for each thread and [`fill`](Self::fill) it again and again:
/// once its buffers are warm, no query allocates.
///
/// ```
/// # let book = craftdex::Book::open("tests/fixtures/sampler-1.cdx")?;
/// use craftdex::{CanMake, Stock, Window};
///
/// let menu = book.menu(Window::TABLE);
/// let (mut stock, mut list) = (Stock::new(&book), CanMake::new(&book));
/// stock.fill([book.stack("herb", 5)?]).list(&menu, &mut list)?;
/// let tonic = book.recipe("tonic")?;
/// assert!(list.craftable().contains(tonic));
/// assert_eq!(stock.largest_batch(tonic)?, 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Stock {
    book: Book,
    counter: Counter,
}

impl Stock {
    /// An empty inventory.
    pub fn new(book: &Book) -> Self {
        Self { book: book.clone(), counter: Counter::new(book.views()) }
    }

    /// Counts these slots in place of the earlier ones. Items that the book does not know are
    /// ignored.
    pub fn fill(&mut self, slots: impl IntoIterator<Item = impl Slot>) -> &mut Self {
        self.counter.fill(self.book.views(), slots);
        self
    }

    /// Replaces `list` with the recipes of `among` that can be made.
    pub fn list(&mut self, among: &RecipeSet, list: &mut CanMake) -> Result<(), QueryError> {
        among.check_book(&self.book).and(list.craftable.check_book(&self.book))?;
        self.counter.list(
            self.book.views(),
            among.words(),
            list.craftable.words_mut(),
            &mut list.undecided,
        );
        Ok(())
    }

    /// What a machine with these items in its slots can run now: the station's recipes that can be
    /// made, by priority and then in book order. It looks only at recipes that use those items.
    ///
    /// ```
    /// # let book = craftdex::Book::open("tests/fixtures/sampler-1.cdx")?;
    /// let (still, mut slots) = (book.station("workshop")?, craftdex::Stock::new(&book));
    /// let next = slots.fill([book.stack("herb", 2)?]).runnable(&still)?.next();
    /// assert_eq!(next, Some(book.recipe("tonic")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn runnable(
        &mut self,
        station: &Station,
    ) -> Result<impl ExactSizeIterator<Item = Recipe<'_>> + use<'_>, QueryError> {
        if *station.book() != self.book {
            return Err(QueryError::OtherBook);
        }
        let views = self.book.views();
        let found = self.counter.runnable(views, station.number());
        Ok(found.iter().map(move |&recipe| Recipe::new(views, recipe)))
    }

    /// Whether one recipe can be made.
    pub fn verdict(&mut self, recipe: impl Into<RecipeId>) -> Result<Verdict, QueryError> {
        Ok(self.counter.verdict(self.book.views(), self.book.own(recipe)?))
    }

    /// How many crafts the ingredients suffice for. Room for the results is not counted. One tool
    /// serves them all unless it wears out, and where tools alone suffice the answer is 1. An input
    /// that may be consumed counts as consumed.
    ///
    /// For a workshop recipe it is the largest batch that the book's search limit lets the planner
    /// find.
    pub fn largest_batch(&mut self, recipe: impl Into<RecipeId>) -> Result<u64, QueryError> {
        Ok(self.counter.largest_batch(self.book.views(), self.book.own(recipe)?))
    }

    /// Those of the recipe's [cells](Recipe::cells_in) that cannot be filled: as few as
    /// possible, with earlier cells filled first.
    pub fn missing(
        &mut self,
        recipe: impl Into<RecipeId>,
        window: Window,
    ) -> Result<CellSet, QueryError> {
        let (views, recipe) = (self.book.views(), self.book.own(recipe)?);
        let cells = views
            .model
            .lay_out(views.model.recipe(recipe), window)
            .ok_or(QueryError::DoesNotFit)?;
        let supply = Supply { views, holdings: &self.counter.holdings, recipe, times: 1 };
        Ok(missing(supply, &mut self.counter.solver.flow, cells))
    }
}

impl fmt::Debug for Stock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stock").field("book", &self.book).finish_non_exhaustive()
    }
}

impl RecipeSet {
    /// Which of these recipes the slots can make. A [`Stock`] does the same without allocating.
    pub fn can_make(&self, slots: impl IntoIterator<Item = impl Slot>) -> CanMake {
        let mut list = CanMake::new(self.book());
        self.list_into(&mut Counter::new(self.book().views()), slots, &mut list);
        list
    }

    /// The list of each inventory, in order, on the current rayon pool. The lists that are already
    /// in `lists` are reused.
    pub fn can_make_batch<S: Slot, I: AsRef<[S]> + Sync>(
        &self,
        inventories: &[I],
        lists: &mut Vec<CanMake>,
    ) {
        let book = self.book();
        lists.retain(|list| list.craftable.book() == book);
        lists.resize_with(inventories.len(), || CanMake::new(book));
        let jobs = inventories.par_iter().zip(lists).with_min_len(32);
        jobs.for_each_init(
            || Counter::new(book.views()),
            |counter, (slots, list)| self.list_into(counter, slots.as_ref(), list),
        );
    }

    fn list_into(
        &self,
        counter: &mut Counter,
        slots: impl IntoIterator<Item = impl Slot>,
        list: &mut CanMake,
    ) {
        counter.fill(self.book().views(), slots);
        counter.list(
            self.book().views(),
            self.words(),
            list.craftable.words_mut(),
            &mut list.undecided,
        );
    }
}
