//! A recipe as the conflict check sees it: ingredients, and the places where they may lie.

use crate::store::model::Pattern;
use crate::store::{Layout, Model, RecipeRow};
use crate::value::IngredientNo;

/// An ingredient at a row and a column.
pub(super) type PlacedIngredient = ((u8, u8), IngredientNo);

pub(super) struct Footprint {
    pub row: RecipeRow,
    /// In row order, from the corner of their bounding box. Shapeless ones lie as a menu shows
    /// them.
    pub cells: Vec<PlacedIngredient>,
    /// The cells of the flipped pattern, where that also matches and is different.
    pub mirrored: Option<Vec<PlacedIngredient>>,
    /// The row and the column of that corner, if the pattern is anchored.
    pub anchor: Option<(u8, u8)>,
}

impl Footprint {
    pub fn of(model: &Model<'_>, row: &RecipeRow) -> Self {
        let width = row.window().map_or(1, |window| window.width());
        let cells_of = |rows: Pattern<'_>| {
            rows.filled().map(|(x, y, ingredient)| ((y as u8, x as u8), ingredient)).collect()
        };
        let mut cells: Vec<PlacedIngredient> =
            cells_of(Pattern::new(model.cells_of(row), width, false));
        // Only an anchored pattern has blank edges, and that is never mirrored.
        let corner = cells
            .iter()
            .fold((u8::MAX, u8::MAX), |(top, left), &((y, x), _)| (top.min(y), left.min(x)));
        cells.iter_mut().for_each(|((y, x), _)| (*y, *x) = (*y - corner.0, *x - corner.1));
        let mirrored =
            (row.layout() == Layout::Shaped).then(|| model.patterns(row).nth(1)).flatten();
        Self {
            row: *row,
            cells,
            mirrored: mirrored.map(cells_of),
            anchor: row.is_anchored().then_some(corner),
        }
    }

    pub fn is_shaped(&self) -> bool {
        self.row.layout() == Layout::Shaped
    }

    pub fn layouts(&self) -> impl Iterator<Item = &[PlacedIngredient]> {
        std::iter::once(&self.cells[..]).chain(self.mirrored.as_deref())
    }

    /// Its layouts that occupy the same cells as `other`.
    pub fn layouts_like<'a>(
        &'a self,
        other: &'a [PlacedIngredient],
    ) -> impl Iterator<Item = &'a [PlacedIngredient]> {
        self.layouts().filter(|own| {
            own.iter().map(|(place, _)| place).eq(other.iter().map(|(place, _)| place))
        })
    }
}
