//! What the stations that work on a host's own slots have in common.

use crate::book::{Book, Match, RecipeId, Station};
use crate::value::{Grid, Product, Slot};

/// A change to one of the slots that a tick was given.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Edit {
    /// Its position.
    pub slot: usize,
    /// How many items to take from it.
    pub take: u32,
    /// What to add then. The slot is empty, or holds the same and has room. As in the game, an
    /// empty one takes a whole result even if that is over its stack size.
    pub put: Option<Product>,
}

/// What a tick does to the slots. Nearly every one does nothing, and then allocates nothing.
///
/// A product [inherits](Product::inherits) from the slots as they were before the tick, so work out
/// all of them before changing any.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Tick {
    /// To be made in order.
    pub edits: Vec<Edit>,
    /// Remainders that have no slot, for the host to drop into the world.
    pub dropped: Vec<Product>,
    /// The recipes that were made.
    pub made: Vec<RecipeId>,
    /// Their experience, in millionths of a point.
    pub xp_millionths: u64,
    /// How many ticks the present work takes in all, for a progress bar. It is 0 for none.
    pub total_ticks: u64,
}

impl Tick {
    pub(super) fn edit(&mut self, slot: usize, take: u32, put: Option<Product>) {
        self.edits.push(Edit { slot, take, put });
    }

    pub(super) fn finish<S: Slot>(&mut self, found: &Match<'_, S>) {
        self.made.push(found.recipe().id());
        self.xp_millionths += u64::from(found.recipe().xp_millionths());
    }

    /// Takes items from a slot, and leaves one of their remainders there if it `may_stay` and the
    /// slot is emptied.
    pub(super) fn use_up(
        &mut self,
        (slot, there): (usize, u32),
        count: u32,
        left: Option<Product>,
        may_stay: bool,
    ) {
        let stays = u32::from(may_stay && count == there);
        self.edit(slot, count, left.clone().filter(|_| stays > 0).map(|left| left.with_count(1)));
        self.dropped
            .extend(left.filter(|_| count > stays).map(|left| left.with_count(count - stays)));
    }
}

/// A station, with or without changes that are not yet compiled.
pub(crate) trait Workplace {
    /// The one that has all the items.
    fn whole_book(&self) -> &Book;
    fn speed_of_fuel(&self) -> u32;
    fn winner<'a, S: Slot>(&'a self, grid: Grid<'a, S>) -> Option<Match<'a, S>>;

    /// For a row of slots. Chances, wear and extras have no place in a furnace or a stand.
    fn simple_match<'a, S: Slot>(&'a self, row: &'a [S]) -> Option<Match<'a, S>> {
        self.winner(Grid::new(row.len(), row).ok()?)
            .filter(|found| found.recipe().process().is_simple())
    }
}

impl Workplace for Station {
    fn whole_book(&self) -> &Book {
        self.book()
    }

    fn speed_of_fuel(&self) -> u32 {
        self.fuel_speed()
    }

    fn winner<'a, S: Slot>(&'a self, grid: Grid<'a, S>) -> Option<Match<'a, S>> {
        self.find(grid)
    }
}
