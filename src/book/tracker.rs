//! One player's can-make list, kept up to date slot by slot.

use std::fmt;
use std::sync::Arc;

use super::{CanMake, QueryError, Recipe, RecipeSet};
use crate::can_make::solver::Verdict;
use crate::can_make::track::{TrackedList, Tracking};
use crate::limits::MAX_SLOTS;
use crate::value::Slot;

/// Follows one inventory, and tells which recipes each change makes craftable or takes away.
///
/// It takes a bit for each recipe of the book, a byte for each distinct ingredient, and a little
/// for each slot.
///
/// ```
/// # let book = craftdex::Book::open("tests/fixtures/sampler-1.cdx")?;
/// use craftdex::{Tracker, Verdict, Window};
///
/// let mut tracker = Tracker::new(book.menu(Window::TABLE));
/// let changes: Vec<_> = tracker.set_slot(0, book.stack("block", 1)?)?.collect();
/// assert_eq!(changes, [(book.recipe("nuggets")?, Verdict::Craftable)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Tracker {
    among: Arc<RecipeSet>,
    list: CanMake,
    tracking: Tracking,
}

impl Tracker {
    /// Follows the recipes of `among` for an empty inventory. Players can share one `Arc` of it.
    pub fn new(among: impl Into<Arc<RecipeSet>>) -> Self {
        let among = among.into();
        let mut tracker = Self {
            list: CanMake::new(among.book()),
            tracking: Tracking::new(among.book().views()),
            among,
        };
        tracker.revisit_all();
        tracker
    }

    /// What can be made now.
    pub fn list(&self) -> &CanMake {
        &self.list
    }

    /// Takes note of what a slot now holds, and gives each recipe whose verdict changed, once and
    /// in no set order.
    pub fn set_slot<S: Slot>(
        &mut self,
        position: usize,
        slot: S,
    ) -> Result<impl ExactSizeIterator<Item = (Recipe<'_>, Verdict)> + use<'_, S>, QueryError> {
        if position >= MAX_SLOTS {
            return Err(QueryError::TooManySlots);
        }
        self.tracking.set_slot(
            self.among.book().views(),
            position,
            &slot,
            &mut listed(&self.among, &mut self.list),
        );
        Ok(self.changes())
    }

    /// Follows other recipes of the same book, as when the player unlocks one, and gives each
    /// recipe whose verdict changed. One that is no longer followed counts as missing.
    pub fn set_filter(
        &mut self,
        among: Arc<RecipeSet>,
    ) -> Result<impl ExactSizeIterator<Item = (Recipe<'_>, Verdict)>, QueryError> {
        among.check_book(self.among.book())?;
        self.among = among;
        self.revisit_all();
        Ok(self.changes())
    }

    fn revisit_all(&mut self) {
        self.tracking
            .revisit_all(self.among.book().views(), &mut listed(&self.among, &mut self.list));
    }

    fn changes(&self) -> impl ExactSizeIterator<Item = (Recipe<'_>, Verdict)> {
        self.tracking
            .changes
            .iter()
            .map(|&(recipe, verdict)| (Recipe::new(self.among.book().views(), recipe), verdict))
    }
}

#[inline]
fn listed<'a>(among: &'a RecipeSet, list: &'a mut CanMake) -> TrackedList<'a> {
    TrackedList {
        among: among.words(),
        craftable: list.craftable.words_mut(),
        undecided: &mut list.undecided,
    }
}

impl fmt::Debug for Tracker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tracker").field("list", &self.list).finish_non_exhaustive()
    }
}
