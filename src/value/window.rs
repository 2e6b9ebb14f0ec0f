//! The size of a crafting window, and sets of its cells.

use std::fmt;
use std::str::FromStr;

use serde::Deserialize;

use crate::limits::{MAX_CELLS, MAX_SIDE};

/// The size of a crafting grid, from 1x1 to 16x16. It displays as `3x3`, and is read from the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "String")]
pub struct Window {
    width: u8,
    height: u8,
}

impl Window {
    /// The 2x2 grid that a player carries.
    pub const INVENTORY: Self = Self { width: 2, height: 2 };
    /// The 3x3 grid of a crafting table.
    pub const TABLE: Self = Self { width: 3, height: 3 };

    /// Gives nothing for a side of 0 or over [`MAX_SIDE`].
    pub fn new(width: usize, height: usize) -> Option<Self> {
        [width, height]
            .iter()
            .all(|side| (1..=MAX_SIDE).contains(side))
            .then_some(Self { width: width as u8, height: height as u8 })
    }

    /// The number of columns.
    pub fn width(self) -> usize {
        self.width.into()
    }

    /// The number of rows.
    pub fn height(self) -> usize {
        self.height.into()
    }

    /// The number of cells.
    pub fn cells(self) -> usize {
        self.width() * self.height()
    }
}

/// Text that is not the size of a [`Window`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a size from 1x1 to {MAX_SIDE}x{MAX_SIDE}, such as 2x2")]
#[non_exhaustive]
pub struct WindowError;

impl FromStr for Window {
    type Err = WindowError;

    fn from_str(text: &str) -> Result<Self, WindowError> {
        let (width, height) = text.split_once(['x', 'X']).ok_or(WindowError)?;
        let sides = width.parse().ok().zip(height.parse().ok());
        sides.and_then(|(width, height)| Self::new(width, height)).ok_or(WindowError)
    }
}

impl TryFrom<String> for Window {
    type Error = WindowError;

    fn try_from(text: String) -> Result<Self, WindowError> {
        text.parse()
    }
}

impl fmt::Display for Window {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// Some cells of a window, as a bitmask. Cells are numbered row by row from 0.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct CellSet([u64; MAX_CELLS / 64]);

impl CellSet {
    pub(crate) fn of(cells: impl Iterator<Item = usize>) -> Self {
        let mut set = Self::default();
        cells.for_each(|cell| set.0[cell / 64] |= 1 << (cell % 64));
        set
    }

    /// Whether it holds `cell`.
    pub fn contains(self, cell: usize) -> bool {
        self.0.get(cell / 64).is_some_and(|word| word >> (cell % 64) & 1 != 0)
    }

    /// Whether it holds none.
    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    /// The cells, in order.
    pub fn iter(self) -> impl Iterator<Item = usize> {
        (0..MAX_CELLS).filter(move |&cell| self.contains(cell))
    }

    /// Bit `n` for cell `n`, for the first 64 cells.
    pub fn bits(self) -> u64 {
        self.0[0]
    }
}

impl IntoIterator for CellSet {
    type Item = usize;
    type IntoIter = std::vec::IntoIter<usize>;

    fn into_iter(self) -> Self::IntoIter {
        Vec::from_iter(self.iter()).into_iter()
    }
}

impl fmt::Debug for CellSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
