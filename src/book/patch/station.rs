//! Matching in a book with changes.

use std::cmp::Reverse;
use std::fmt;
use std::sync::Arc;

use super::PatchedBook;
use crate::book::hearth::{FurnaceCounters, Hearth};
use crate::book::stand::{self, BrewingCounters};
use crate::book::tick::{Tick, Workplace};
use crate::book::{Book, Match, Station, UnknownName};
use crate::define::Rule;
use crate::matching::quick;
use crate::special;
use crate::value::{Grid, ItemId, Slot};

/// Items share a place in the sieve by the low bits of their numbers, which only costs time.
const SIEVE: usize = 1 << 14;
/// No added recipe names the item.
const OUTSIDER: u8 = 1;
/// It triggers an added recipe that takes outsiders too.
const TRIGGER: u8 = 2;

/// A [`Station`] of a [`PatchedBook`]. Any number of threads may share it.
#[derive(Clone)]
pub struct PatchedStation {
    whole: Book,
    /// The book's, or the added recipes' if it is new.
    own: Station,
    /// By the position of its recipes, with one more for no recipe.
    is_gone: Arc<[bool]>,
    added: Option<Station>,
    /// In book order, of each added recipe.
    positions: Arc<[usize]>,
    /// Tells nearly every grid that no added recipe matches from its items alone.
    sieve: Arc<[u8; SIEVE]>,
}

fn sieve_of(station: &Station) -> [u8; SIEVE] {
    let (model, mut sieve) = (&station.book().views().model, [OUTSIDER; SIEVE]);
    let place = |item: ItemId| item.get() as usize % SIEVE;
    station.inputs().into_iter().chain([ItemId::EMPTY]).for_each(|item| sieve[place(item)] = 0);
    for special in station.recipes().iter().filter_map(|recipe| model.special_of(recipe.row())) {
        if special.rule() == Rule::Repair {
            return [0; SIEVE];
        }
        // Its cells may be narrower than its roles.
        let roles = special.roles.of(model.cells).iter().flat_map(|&role| model.members_of(role));
        roles.for_each(|member| sieve[place(member.item)] &= !OUTSIDER);
        let triggers = model.members_of(special::trigger(model, special)).iter();
        triggers
            .filter(|_| special::takes_any_item(model, special))
            .for_each(|member| sieve[place(member.item)] |= TRIGGER);
    }
    sieve
}

impl PatchedStation {
    pub(super) fn new(patched: &PatchedBook, name: &str) -> Result<Self, UnknownName> {
        let mut added = patched.layer().station(name).ok();
        let own = patched.book.station(name).or_else(|unknown| added.take().ok_or(unknown))?;
        let mut is_gone = vec![false; own.book().recipes().len() + 1];
        if *own.book() == patched.book {
            patched.gone.iter().for_each(|recipe| is_gone[recipe.index()] = true);
        }
        Ok(Self {
            whole: patched.book.clone(),
            own,
            is_gone: is_gone.into(),
            positions: patched.added.keys().copied().collect(),
            sieve: Arc::new(added.as_ref().map_or([OUTSIDER; SIEVE], sieve_of)),
            added,
        })
    }

    /// Its name.
    pub fn name(&self) -> &str {
        self.own.name()
    }

    /// As [`Station::find`].
    #[inline]
    pub fn find<'a, S: Slot>(&'a self, grid: Grid<'a, S>) -> Option<Match<'a, S>> {
        let sift = |marks: u8, slot: &S| marks | self.sieve[slot.item().get() as usize % SIEVE];
        // The first is compiled for a window of known size.
        let marks = grid
            .as_table()
            .map_or_else(|| grid.slots().iter().fold(0, sift), |slots| slots.iter().fold(0, sift));
        let (views, index) = self.own.parts();
        let recipe = quick::find(views, index, grid);
        let (found, is_gone) = (
            Match::new(views, recipe, grid),
            self.is_gone[recipe.position().min(self.is_gone.len() - 1)],
        );
        if (marks != OUTSIDER) | is_gone {
            self.contest(grid, found.filter(|_| !is_gone), is_gone)
        } else {
            found
        }
    }

    #[inline(never)]
    fn contest<'a, S: Slot>(
        &'a self,
        grid: Grid<'a, S>,
        own: Option<Match<'a, S>>,
        is_gone: bool,
    ) -> Option<Match<'a, S>> {
        let own = if is_gone { self.remaining(grid).next() } else { own };
        match (own, self.added.as_ref().and_then(|added| added.find(grid))) {
            (Some(own), Some(added)) if self.rank(&own, false) < self.rank(&added, true) => {
                Some(own)
            }
            (own, added) => added.or(own),
        }
    }

    fn remaining<'a, S: Slot>(&'a self, grid: Grid<'a, S>) -> impl Iterator<Item = Match<'a, S>> {
        self.own.find_all(grid).filter(|found| !self.is_gone[found.recipe().index()])
    }

    /// The least wins.
    fn rank<S: Slot>(&self, found: &Match<'_, S>, is_added: bool) -> (Reverse<i32>, usize) {
        let index = found.recipe().index();
        (Reverse(found.recipe().priority()), if is_added { self.positions[index] } else { index })
    }

    /// As [`Station::find_all`].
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

    /// As [`Station::tick_furnace`].
    pub fn tick_furnace<S: Slot>(&self, slots: &[S; 3], counters: &mut FurnaceCounters) -> Tick {
        Hearth::new(self, slots).tick(counters)
    }

    /// As [`Station::tick_brewing`].
    pub fn tick_brewing<S: Slot>(&self, slots: &[S; 5], counters: &mut BrewingCounters) -> Tick {
        stand::tick(self, slots, counters)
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
