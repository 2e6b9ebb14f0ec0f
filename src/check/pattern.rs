//! A recipe as the conflict check sees it: ingredients, and the places where they may lie.

use crate::model::rows::{Layout, RecipeRow};
use crate::model::tables::NONE;
use crate::model::view::Model;

/// An ingredient at a row and a column.
pub(super) type Cell = ((u8, u8), u32);

pub(super) struct Pattern {
    pub row: RecipeRow,
    /// In row order, from the corner of their bounding box. Shapeless ones lie as a menu shows them.
    pub cells: Vec<Cell>,
    /// The same flipped, where that also matches and is different.
    pub mirrored: Option<Vec<Cell>>,
    /// The row and the column of that corner, if the pattern is anchored.
    pub anchor: Option<(u8, u8)>,
}

impl Pattern {
    pub fn of(model: &Model<'_>, row: &RecipeRow) -> Self {
        let width = crate::model::window::Window::around(row).map_or(1, |window| window.width());
        let placed = model.cells_of(row).iter().enumerate().filter(|(_, cell)| **cell != NONE);
        let mut cells: Vec<Cell> = placed.map(|(at, &cell)| (((at / width) as u8, (at % width) as u8), cell)).collect();
        let corner = cells.iter().fold((u8::MAX, u8::MAX), |(top, left), &((y, x), _)| (top.min(y), left.min(x)));
        cells.iter_mut().for_each(|((y, x), _)| (*y, *x) = (*y - corner.0, *x - corner.1));
        let right = cells.iter().map(|((_, x), _)| *x).max().unwrap_or(0);
        let mut flipped: Vec<Cell> =
            cells.iter().filter(|_| row.mirrors()).map(|&((y, x), cell)| ((y, right - x), cell)).collect();
        flipped.sort_unstable();
        let mirrored = (row.mirrors() && flipped != cells).then_some(flipped);
        Self { row: *row, cells, mirrored, anchor: row.is_anchored().then_some(corner) }
    }

    pub fn is_shaped(&self) -> bool {
        self.row.layout() == Layout::Shaped
    }

    pub fn layouts(&self) -> impl Iterator<Item = &[Cell]> {
        std::iter::once(&self.cells[..]).chain(self.mirrored.as_deref())
    }

    /// Its layouts that occupy the same cells as `other`.
    pub fn layouts_like<'a>(&'a self, other: &'a [Cell]) -> impl Iterator<Item = &'a [Cell]> {
        self.layouts().filter(|own| own.iter().map(|(place, _)| place).eq(other.iter().map(|(place, _)| place)))
    }
}
