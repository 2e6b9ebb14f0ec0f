//! The tuned path for windows of up to 3x3. It settles most grids with one probe and no branch
//! that depends on the grid, and leaves the rest to [`search`](super::search).

use std::hint::select_unpredictable;

use super::search;
use crate::archive::Views;
use crate::index::keys::{LOOSE_GATE, StationIndex, check_of, may_be_special, shape_gate};
use crate::index::rows::Entry;
use crate::model::grid::Grid;
use crate::model::slot::Slot;
use crate::model::tables::NONE;

/// What follows from which of nine cells are occupied.
#[derive(Clone, Copy)]
struct Shape {
    /// Shifted to the top left.
    cells: u16,
    /// As a shapeless recipe's entry has it.
    loose: u16,
    gate: u16,
    shift: u16,
}

static SHAPES: [Shape; 512] = {
    let mut shapes = [Shape { cells: 0, loose: 0, gate: 0, shift: 0 }; 512];
    let mut mask = 1u16;
    while mask < 512 {
        let shift = mask.trailing_zeros() / 3 * 3 + ((mask | mask >> 3 | mask >> 6) & 7).trailing_zeros();
        let cells = mask >> shift;
        let (loose, gate) = (Entry::LOOSE + mask.count_ones() as u16, shape_gate(cells as u32) | LOOSE_GATE);
        shapes[mask as usize] = Shape { cells, loose, gate, shift: shift as u16 };
        mask += 1;
    }
    shapes
};

/// Where a lane counts its cells, clear of their bits at any shift.
const COUNT_SHIFT: u32 = 20;

/// A grid whose entry has been located but not yet read, so that a batch can overlap the reads.
#[derive(Clone, Copy, Default)]
pub(crate) struct Probe {
    slot: u32,
    mask: u16,
    check: u16,
    /// A recipe that the entry knows nothing of may match.
    contested: bool,
}

/// The items of a window of up to 3x3, as nine cells, and whether any has an aux value.
#[inline(always)]
fn nine<S: Slot>(grid: Grid<'_, S>) -> Option<([u32; 9], bool)> {
    let item = |slot: &S| slot.item().get();
    let any_aux = |slots: &[S]| slots.iter().fold(0, |any, slot| any | slot.aux()) != 0;
    match (grid.width(), grid.slots()) {
        (3, all @ [a, b, c, d, e, f, g, h, i]) => Some(([a, b, c, d, e, f, g, h, i].map(item), any_aux(all))),
        (2, all @ [a, b, c, d]) => Some(([item(a), item(b), 0, item(c), item(d), 0, 0, 0, 0], any_aux(all))),
        (1, all @ [a]) => Some(([item(a), 0, 0, 0, 0, 0, 0, 0, 0], any_aux(all))),
        _ => None,
    }
}

#[inline(always)]
fn locate(station: &StationIndex<'_>, items: &[u32; 9], any_aux: bool) -> Probe {
    let weights = station.weights;
    assert!(!weights.is_empty());
    let (mut sum, mut mask) = (0u64, 0usize);
    for &item in items.iter().rev() {
        sum = sum.wrapping_add(weights[item as usize & (weights.len() - 1)]);
        mask = mask * 2 + usize::from(item != 0);
    }
    let shape = &SHAPES[mask];
    let key = station.exact_key(sum, shape.cells.into());
    let contested = any_aux | (station.gate(sum) & shape.gate != 0) | (may_be_special(sum) & !station.free.is_empty());
    Probe { slot: station.slot(key) as u32, mask: mask as u16, check: check_of(key), contested }
}

/// The recipe or `NONE`, and whether that is final.
#[inline(always)]
fn settle(entry: &Entry, items: &[u32; 9], probe: Probe) -> (u32, bool) {
    let shape = &SHAPES[usize::from(probe.mask) % 512];
    let mut lanes = [0u32; 4];
    for (cell, &item) in items.iter().enumerate() {
        for (lane, &wanted) in lanes.iter_mut().zip(&entry.items) {
            *lane += u32::from(item == wanted).wrapping_neg() & (1 << cell | 1 << COUNT_SHIFT);
        }
    }
    let (expected, shift) = select_unpredictable(
        entry.shape >= Entry::LOOSE,
        (shape.loose, COUNT_SHIFT),
        (shape.cells, shape.shift.into()),
    );
    let found = lanes.map(|lane| (lane >> shift) as u16 & 511);
    let hit = (bytemuck::cast::<_, u64>(found) == bytemuck::cast::<_, u64>(entry.want)) & (entry.shape == expected);
    (select_unpredictable(hit, entry.recipe, NONE), !probe.contested & (hit | (entry.check != probe.check)))
}

/// The winning recipe, or `NONE`.
#[inline(always)]
pub(crate) fn find<S: Slot>(views: &Views<'_>, station: &StationIndex<'_>, grid: Grid<'_, S>) -> u32 {
    if let Some((items, any_aux)) = nine(grid) {
        let probe = locate(station, &items, any_aux);
        if let (recipe, true) = settle(&station.entries[probe.slot as usize], &items, probe) {
            return recipe;
        }
    }
    search::find(views, station, grid, 0)
}

/// How many grids pass through each stage together.
pub(crate) const STAGE: usize = 64;

/// As [`find`] for up to [`STAGE`] grids. Grids that need a search wait until the end, so that no
/// mispredicted branch interrupts the loads of the others.
pub(crate) fn find_staged<S: Slot>(
    views: &Views<'_>,
    station: &StationIndex<'_>,
    grids: &[Grid<'_, S>],
    found: &mut [u32; STAGE],
) {
    let mut probes = [Probe::default(); STAGE];
    for (probe, &grid) in probes.iter_mut().zip(grids) {
        *probe = nine(grid).map_or(Probe::default(), |(items, any_aux)| locate(station, &items, any_aux));
    }
    let mut unsettled = 0u64;
    for (at, (&probe, &grid)) in probes.iter().zip(grids).enumerate() {
        let settled;
        (found[at], settled) =
            nine(grid).map_or((NONE, false), |(items, _)| settle(&station.entries[probe.slot as usize], &items, probe));
        unsettled |= u64::from(!settled) << at;
    }
    while unsettled != 0 {
        let at = unsettled.trailing_zeros() as usize;
        found[at] = search::find(views, station, grids[at], 0);
        unsettled &= unsettled - 1;
    }
}
