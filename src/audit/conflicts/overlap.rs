//! A grid that two recipes both match.

use super::common::common;
use super::footprint::{Footprint, PlacedIngredient};
use crate::matching::pairing::LargePairing;
use crate::rules::special;
use crate::store::{Model, NONE};
use crate::value::{Grid, Stack};

#[derive(Clone, Debug)]
pub(crate) struct Witness {
    pub width: usize,
    pub cells: Vec<Stack>,
}

/// The two patterns have equally many cells.
pub(super) fn witness(model: &Model<'_>, a: &Footprint, b: &Footprint) -> Option<Witness> {
    if a.anchor.zip(b.anchor).is_some_and(|(a, b)| a != b) {
        return None;
    }
    let (a, b) = if b.is_shaped() { (b, a) } else { (a, b) };
    let shown = |cells: &[PlacedIngredient], stacks: Vec<Stack>| {
        let witness = draw(cells, stacks, a.anchor.or(b.anchor).unwrap_or_default());
        let grid = Grid::new(witness.width, &witness.cells).ok()?;
        [a, b]
            .iter()
            .all(|pattern| {
                pattern.row.special == NONE || special::matches(model, &pattern.row, grid)
            })
            .then_some(witness)
    };
    if !b.is_shaped() {
        return shown(&a.cells, pair_up(model, &a.cells, &b.cells)?);
    }
    a.layouts().find_map(|own| {
        let stacks = |other: &[PlacedIngredient]| {
            own.iter()
                .zip(other)
                .map(|(own, other)| common(model, own.1, other.1))
                .collect::<Option<_>>()
        };
        b.layouts_like(own).find_map(|other| shown(own, stacks(other)?))
    })
}

/// A stack for each of `cells`, such that the stacks also fill `others` in some order.
fn pair_up(
    model: &Model<'_>,
    cells: &[PlacedIngredient],
    others: &[PlacedIngredient],
) -> Option<Vec<Stack>> {
    let shares = |own, other| common(model, own, other).is_some();
    cells.iter().all(|own| others.iter().any(|other| shares(own.1, other.1))).then_some(())?;
    let mut pairing = LargePairing::new();
    others
        .iter()
        .all(|other| pairing.add(cells.iter().map(|own| shares(own.1, other.1))))
        .then_some(())?;
    cells
        .iter()
        .enumerate()
        .map(|(at, own)| common(model, own.1, others[pairing.holder(at)?].1))
        .collect()
}

fn draw(cells: &[PlacedIngredient], stacks: Vec<Stack>, (top, left): (u8, u8)) -> Witness {
    let places = || cells.iter().map(|((y, x), _)| (usize::from(y + top), usize::from(x + left)));
    let (height, width) =
        places().fold((1, 1), |(height, width), (y, x)| (height.max(y + 1), width.max(x + 1)));
    let mut witness = Witness { width, cells: vec![Stack::EMPTY; width * height] };
    places().zip(stacks).for_each(|((y, x), stack)| witness.cells[y * width + x] = stack);
    witness
}
