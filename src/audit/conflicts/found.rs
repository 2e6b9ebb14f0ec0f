//! Recipes that compete for a grid.

use super::{Checker, Finding};
use crate::book::{Book, Recipe};
use crate::value::Stack;

/// A recipe that can lose a grid to another.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Conflict<'a> {
    /// The first overlapping recipe with a different result or, failing that, the first with the
    /// same.
    pub winner: Recipe<'a>,
    /// The recipe that loses.
    pub loser: Recipe<'a>,
    /// A grid that both match, row by row.
    pub grid: Vec<Stack>,
    /// The number of its columns.
    pub width: usize,
    /// Whether both make the same, so that a player loses nothing.
    pub same_result: bool,
    /// Whether the winner takes every grid of the loser. It is unknown where either tests item
    /// data, or the winner is shapeless with over 12 distinct ingredients.
    pub unreachable: Option<bool>,
}

/// What [`Book::conflicts`] found.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Conflicts<'a> {
    /// One for each recipe that can lose, in book order.
    pub found: Vec<Conflict<'a>>,
    /// Conflicts of workshop recipes at a named station, where the inputs for one craft of the
    /// loser also satisfy the winner. Those inputs are its `grid`, in one row.
    pub at_machines: Vec<Conflict<'a>>,
    /// How many recipes were left out because only their rule knows their grids.
    pub unchecked: usize,
}

impl Book {
    /// Finds every recipe that can lose a grid, exactly, on the current rayon pool. No recipe loses
    /// at a station where the [player picks](crate::Station::player_picks), such as `stonecutting`.
    ///
    /// ```
    /// # let book = craftdex::Book::open("tests/fixtures/sampler-1.cdx")?;
    /// let conflict = &book.conflicts().found[0];
    /// assert_eq!((conflict.winner.name(), conflict.loser.name()), ("left_stick", "peg"));
    /// assert_eq!(conflict.unreachable, Some(false));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn conflicts(&self) -> Conflicts<'_> {
        self.conflicts_by(&Checker::new(self.views()))
    }

    pub(crate) fn conflicts_by(&self, checker: &Checker<'_>) -> Conflicts<'_> {
        let views = self.views();
        let conflict = |found: Finding| Conflict {
            winner: Recipe::new(views, found.winner),
            loser: Recipe::new(views, found.loser),
            grid: found.witness.cells,
            width: found.witness.width,
            same_result: found.same_result,
            unreachable: found.unreachable,
        };
        let unchecked =
            views.model.recipes.iter().filter(|row| views.model.is_computed(row)).count();
        Conflicts {
            found: checker.findings().into_iter().map(conflict).collect(),
            at_machines: checker.machine_findings().into_iter().map(conflict).collect(),
            unchecked,
        }
    }
}
