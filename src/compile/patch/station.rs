//! Matching in a book with changes.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use super::PatchedBook;
use super::sieve::ItemFilter;
use crate::book::{Book, Match, Station, UnknownName};
use crate::host::display::inputs_of;
use crate::host::{BrewingCounters, FurnaceCounters, HostFurnace, Tick, Workplace, brewing};
use crate::matching::quick;
use crate::store::Views;
use crate::value::{Grid, ItemId, RecipeNo, Slot};

/// A [`Station`] of a [`PatchedBook`]. Any number of threads may share it.
#[derive(Clone)]
pub struct PatchedStation {
    whole: Book,
    /// The book's, or the added recipes' if it is new.
    own: Station,
    /// First for no recipe, and then for each of its book's.
    gone: Arc<[bool]>,
    added: Option<Station>,
    /// In book order, of each added recipe.
    positions: Arc<[usize]>,
    sieve: Arc<ItemFilter>,
}

impl PatchedStation {
    pub(super) fn new(patched: &PatchedBook, name: &str) -> Result<Self, UnknownName> {
        let mut added = patched.layer().station(name).ok();
        let own = patched.book.station(name).or_else(|unknown| added.take().ok_or(unknown))?;
        let mut gone = vec![false; own.book().recipes().len() + 1];
        if *own.book() == patched.book {
            patched.gone.iter().for_each(|recipe| gone[recipe.index() + 1] = true);
        }
        Ok(Self {
            whole: patched.book.clone(),
            own,
            gone: gone.into(),
            positions: patched.added.keys().copied().collect(),
            sieve: Arc::new(ItemFilter::new(added.as_ref())),
            added,
        })
    }

    /// Its name.
    pub fn name(&self) -> &str {
        self.own.name()
    }

    /// The [best recipe](Station::find) for a grid.
    #[inline]
    pub fn find<'a, S: Slot>(&'a self, grid: Grid<'a, S>) -> Option<Match<'a, S>> {
        let (mut views, index) = self.own.parts();
        // It stays a bare number to the end, as a branch on a hit would mispredict half the time.
        let mut recipe = quick::find(views, index, grid);
        if self.sieve.passes(grid) | self.is_gone(recipe) {
            (views, recipe) = self.contest(grid, recipe);
        }
        Match::new(views, recipe, grid)
    }

    #[inline]
    fn is_gone(&self, recipe: RecipeNo) -> bool {
        self.gone[recipe.0.wrapping_add(1) as usize]
    }

    #[cold]
    fn contest<'a, S: Slot>(
        &'a self,
        grid: Grid<'a, S>,
        first: RecipeNo,
    ) -> (&'a Views<'a>, RecipeNo) {
        let views = self.own.book().views();
        let own = if self.is_gone(first) {
            self.remaining(grid).next()
        } else {
            Match::new(views, first, grid)
        };
        let added = self
            .added
            .as_ref()
            .filter(|_| self.sieve.passes(grid))
            .and_then(|added| added.find(grid));
        let winner = match (own, added) {
            (Some(own), Some(added)) if self.rank(&own, false) < self.rank(&added, true) => {
                Some(own)
            }
            (own, added) => added.or(own),
        };
        winner.map_or((views, RecipeNo::NONE), |found| {
            (found.recipe().views(), found.recipe().number())
        })
    }

    fn remaining<'a, S: Slot>(&'a self, grid: Grid<'a, S>) -> impl Iterator<Item = Match<'a, S>> {
        self.own.find_all(grid).filter(|found| !self.is_gone(found.recipe().number()))
    }

    /// The least wins.
    fn rank<S: Slot>(&self, found: &Match<'_, S>, is_added: bool) -> (Reverse<i32>, usize) {
        let index = found.recipe().index();
        (Reverse(found.recipe().priority()), if is_added { self.positions[index] } else { index })
    }

    /// [Every recipe](Station::find_all) for a grid.
    pub fn find_all<'a, S: Slot>(
        &'a self,
        grid: Grid<'a, S>,
    ) -> impl Iterator<Item = Match<'a, S>> {
        let added =
            self.added.iter().flat_map(|added| added.find_all(grid)).map(|found| (found, true));
        let mut all: Vec<_> =
            self.remaining(grid).map(|found| (found, false)).chain(added).collect();
        all.sort_by_key(|(found, is_added)| self.rank(found, *is_added));
        all.into_iter().map(|(found, _)| found)
    }

    /// The [items](Station::inputs) that some recipe here accepts.
    pub fn inputs(&self) -> Vec<ItemId> {
        self.inputs_in(None)
    }

    /// The items that some recipe here accepts [in this cell](Station::inputs_at).
    pub fn inputs_at(&self, cell: usize) -> Vec<ItemId> {
        self.inputs_in(Some(cell))
    }

    fn inputs_in(&self, cell: Option<usize>) -> Vec<ItemId> {
        let own = self
            .own
            .book()
            .select(|recipe| recipe.station() == self.name() && !self.is_gone(recipe.number()));
        let sets = [own].into_iter().chain(self.added.as_ref().map(Station::recipes));
        BTreeSet::from_iter(sets.flat_map(|set| inputs_of(&set, cell))).into_iter().collect()
    }

    /// Runs a host's [furnace](Station::tick_furnace) for one tick.
    pub fn tick_furnace<S: Slot>(&self, slots: &[S; 3], counters: &mut FurnaceCounters) -> Tick {
        HostFurnace::new(self, slots).tick(counters)
    }

    /// Runs a host's [brewing stand](Station::tick_brewing) for one tick.
    pub fn tick_brewing<S: Slot>(&self, slots: &[S; 5], counters: &mut BrewingCounters) -> Tick {
        brewing::tick(self, slots, counters)
    }
}

impl Workplace for PatchedStation {
    fn whole_book(&self) -> &Book {
        &self.whole
    }

    fn speed_of_fuel(&self) -> u32 {
        self.own.fuel_speed()
    }

    fn winner<'a, S: Slot>(&'a self, grid: Grid<'a, S>) -> Option<Match<'a, S>> {
        self.find(grid)
    }
}

impl fmt::Debug for PatchedStation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("PatchedStation").field(&self.name()).finish()
    }
}
