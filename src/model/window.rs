//! The size of a crafting window, and sets of its cells.

use std::fmt;

use super::rows::{Layout, RecipeRow};
use super::tables::NONE;
use super::view::Model;
use crate::limits::{MAX_CELLS, MAX_SIDE};

/// The size of a crafting grid, from 1x1 to 16x16. It displays as `3x3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

    /// The size in which a menu shows a recipe. A shapeless one runs in rows of three.
    pub(crate) fn around(recipe: &RecipeRow) -> Option<Self> {
        let count = recipe.inputs.len as usize;
        let width = if count <= 9 { count.min(3) } else { (count - 1).isqrt() + 1 };
        match recipe.layout() {
            Layout::Shaped => Self::new(recipe.width.into(), recipe.height.into()),
            Layout::Shapeless => Self::new(width, count.div_ceil(width)),
            Layout::Workshop | Layout::Free => None,
        }
    }

    /// The ingredient, or `NONE`, in each cell, with the recipe at the top left.
    pub(crate) fn lay_out<'a>(
        self,
        model: &Model<'a>,
        recipe: &RecipeRow,
    ) -> Option<impl Iterator<Item = u32> + use<'a>> {
        let cells = Some(model.cells_of(recipe))
            .filter(|cells| !cells.is_empty() && recipe.fits(self.width(), self.height()))?;
        let width = if recipe.layout() == Layout::Shaped { recipe.width.into() } else { self.width() };
        Some((0..self.cells()).map(move |cell| {
            let (x, y) = (cell % self.width(), cell / self.width());
            cells.get(y * width + x).copied().filter(|_| x < width).unwrap_or(NONE)
        }))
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

impl fmt::Debug for CellSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
