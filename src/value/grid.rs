//! A host's slots, seen as rows.

use super::Slot;
use crate::limits::MAX_SIDE;

/// A crafting window of up to 16x16 cells over the host's own slots. Cells are numbered row by row
/// from 0.
///
/// ```
/// let slots: [u16; 6] = [1, 0, 1, 0, 3, 0];
/// assert_eq!(craftdex::Grid::new(3, &slots)?.height(), 2);
/// assert!(craftdex::Grid::new(4, &slots).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Grid<'a, S> {
    slots: &'a [S],
    width: usize,
}

/// Slots that do not make a grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{slots} slots in rows of {width} are not a full grid from 1x1 to {MAX_SIDE}x{MAX_SIDE}")]
pub struct GridError {
    width: usize,
    slots: usize,
}

impl<S> Clone for Grid<'_, S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S> Copy for Grid<'_, S> {}

impl<'a, S> Grid<'a, S> {
    /// `slots` in rows of `width`.
    #[inline]
    pub fn new(width: usize, slots: &'a [S]) -> Result<Self, GridError> {
        let whole = (1..=MAX_SIDE).contains(&width)
            && (width..=width * MAX_SIDE).contains(&slots.len())
            && slots.len().is_multiple_of(width);
        if whole { Ok(Self { slots, width }) } else { Err(GridError { width, slots: slots.len() }) }
    }

    #[inline]
    pub(crate) fn table(slots: &'a [S; 9]) -> Self {
        Self { slots, width: 3 }
    }

    /// The slots of a 3x3 grid.
    #[inline]
    pub(crate) fn as_table(&self) -> Option<&'a [S; 9]> {
        self.slots.try_into().ok().filter(|_| self.width == 3)
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> usize {
        self.slots.len() / self.width
    }

    /// The slots, row by row.
    #[inline]
    pub fn slots(&self) -> &'a [S] {
        self.slots
    }
}

impl<'a, S: Slot> Grid<'a, S> {
    /// The cells that hold something, in order.
    pub(crate) fn occupied(self) -> impl Iterator<Item = (usize, &'a S)> + Clone {
        self.slots.iter().enumerate().filter(|(_, slot)| !slot.item().is_empty())
    }

    /// The cell and its slot, unless it is empty or outside the window.
    pub(crate) fn at(self, x: usize, y: usize) -> Option<(usize, &'a S)> {
        let cell = y * self.width + x;
        Some((cell, self.slots.get(cell).filter(|slot| x < self.width && !slot.item().is_empty())?))
    }

    /// The leftmost occupied column and the topmost occupied row.
    pub(crate) fn corner(self) -> (usize, usize) {
        let left = self.occupied().map(|(cell, _)| cell % self.width).min();
        (left.unwrap_or(0), self.occupied().next().map_or(0, |(cell, _)| cell / self.width))
    }
}
