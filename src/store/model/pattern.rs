//! A recipe's cells as rows, which may be seen in a mirror.

use crate::value::IngredientNo;

#[derive(Clone, Copy)]
pub(crate) struct Pattern<'a> {
    cells: &'a [IngredientNo],
    width: usize,
    is_mirrored: bool,
}

impl<'a> Pattern<'a> {
    /// `width` is at least 1. The last row may be short, unless it is mirrored.
    #[inline]
    pub fn new(cells: &'a [IngredientNo], width: usize, is_mirrored: bool) -> Self {
        Self { cells, width, is_mirrored }
    }

    pub fn width(self) -> usize {
        self.width
    }

    pub fn height(self) -> usize {
        self.cells.len().div_ceil(self.width)
    }

    /// Whether it looks the same in a mirror.
    pub fn is_symmetric(self) -> bool {
        self.cells.chunks(self.width).all(|row| row.iter().eq(row.iter().rev()))
    }

    /// Where the stored column `x` is seen, and equally which stored column is seen at `x`.
    #[inline]
    pub fn column(self, x: usize) -> usize {
        if self.is_mirrored { self.width - 1 - x } else { x }
    }

    /// Which of the recipe's cells is seen at this place.
    #[inline]
    pub fn cell(self, x: usize, y: usize) -> Option<usize> {
        let cell = (x < self.width).then(|| y * self.width + self.column(x))?;
        (cell < self.cells.len()).then_some(cell)
    }

    /// The ingredient that is seen at this place. Outside the pattern it is `NONE`.
    #[inline]
    pub fn at(self, x: usize, y: usize) -> IngredientNo {
        self.cell(x, y).map_or(IngredientNo::NONE, |cell| self.cells[cell])
    }

    /// The ingredient in a cell of a window in which the pattern's corner is at `(left, top)`.
    pub fn placed_at(self, (left, top): (usize, usize), x: usize, y: usize) -> IngredientNo {
        if x < left || y < top { IngredientNo::NONE } else { self.at(x - left, y - top) }
    }

    /// The column, the row and the ingredient of each filled cell, in the order in which they are
    /// seen.
    pub fn filled(self) -> impl Iterator<Item = (usize, usize, IngredientNo)> + Clone + use<'a> {
        let places = (0..self.height()).flat_map(move |y| (0..self.width).map(move |x| (x, y)));
        places
            .map(move |(x, y)| (x, y, self.at(x, y)))
            .filter(|(.., ingredient)| ingredient.is_some())
    }
}
