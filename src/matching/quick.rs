//! The tuned path for windows of up to 3x3. It settles most grids with one probe and no branch
//! that depends on the grid, and leaves the rest to [`search`](super::search).

use std::hint::{black_box, select_unpredictable};

use bytemuck::cast;
use wide::{i16x8, i32x4, u32x4};

use super::search;
use crate::archive::Views;
use crate::bits::Ones;
use crate::index::keys::{LOOSE_GATE, shape_gate};
use crate::index::rows::Entry;
use crate::index::station::StationIndex;
use crate::value::{Grid, RecipeNo, Slot};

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
        let shift =
            mask.trailing_zeros() / 3 * 3 + ((mask | mask >> 3 | mask >> 6) & 7).trailing_zeros();
        let cells = mask >> shift;
        let (loose, gate) =
            (Entry::LOOSE + mask.count_ones() as u16, shape_gate(cells as u32) | LOOSE_GATE);
        shapes[mask as usize] = Shape { cells, loose, gate, shift: shift as u16 };
        mask += 1;
    }
    shapes
};

/// Where a lane counts its cells, clear of their bits at any shift.
const COUNT_SHIFT: u16 = 20;

/// A window of up to 3x3, as nine cells.
#[derive(Clone, Copy)]
struct Nine {
    items: [u32; 9],
    any_aux: bool,
}

/// A grid whose entry has been located but not yet read, so that a batch can overlap the reads.
#[derive(Clone, Copy, Default)]
struct Probe {
    slot: u32,
    /// The occupied cells.
    mask: u16,
    check: u16,
    /// A recipe that the entry knows nothing of may match.
    contested: bool,
}

/// Evaluates `$body` with the grid as `$nine`, or gives `$otherwise` for another window. The body
/// is compiled for each window, so its cells stay in registers and those that it lacks cost
/// nothing.
macro_rules! with_nine {
    ($grid:expr, |$nine:ident| $body:expr, $otherwise:expr) => {
        match ($grid.width(), $grid.slots()) {
            (3, all @ [_, _, _, _, _, _, _, _, _]) => {
                let $nine = Nine::of::<_, 3>(all);
                $body
            }
            (2, all @ [_, _, _, _]) => {
                let $nine = Nine::of::<_, 2>(all);
                $body
            }
            (1, all @ [_]) => {
                let $nine = Nine::of::<_, 1>(all);
                $body
            }
            _ => $otherwise,
        }
    };
}

impl Nine {
    #[inline(always)]
    fn of<S: Slot, const SIDE: usize>(slots: &[S]) -> Self {
        let item =
            |x: usize, y: usize| if x.max(y) < SIDE { slots[y * SIDE + x].item().get() } else { 0 };
        let items = std::array::from_fn(|cell| item(cell % 3, cell / 3));
        Self { items, any_aux: slots.iter().fold(0, |any, slot| any | slot.aux()) != 0 }
    }

    #[inline(always)]
    fn locate(&self, station: &StationIndex<'_>) -> Probe {
        let [a, b, c, d, e, f, g, h, last] = self.items;
        let empty =
            |four: [u32; 4]| cast::<_, i32x4>(four).simd_eq(i32x4::ZERO).to_bitmask() as usize;
        let empties = empty([a, b, c, d]) | empty([e, f, g, h]) << 4 | usize::from(last == 0) << 8;
        let mask = !empties % 512;
        let shape = &SHAPES[mask];

        // Widened by its sign, a number is masked in 64 bits, and then the compiler drops the
        // bounds checks.
        let weights = station.weights;
        assert!(!weights.is_empty());
        let weight = |&item: &u32| weights[item as i32 as usize & (weights.len() - 1)];
        // The box makes it load each number, which is faster than taking it out of a vector.
        let sum = black_box(&{ self.items }).iter().map(weight).fold(0, u64::wrapping_add);
        let (key, slot) = station.small_key(sum, shape.cells);
        let contested = (station.gate(sum) & shape.gate != 0) | station.may_be_special(sum);
        Probe { slot: slot as u32, mask: mask as u16, check: key as u16, contested }
    }

    /// The recipe or `NONE`, and whether that is final. Each of the entry's items has a lane, which
    /// gathers the cells that hold it, and their number.
    #[inline(always)]
    fn settle(
        &self,
        station: &StationIndex<'_>,
        Probe { slot, mask, check, contested }: Probe,
    ) -> (RecipeNo, bool) {
        let (entry, shape) = (&station.entries[slot as usize], &SHAPES[usize::from(mask) % 512]);
        let (wanted, mut lanes) = (u32x4::from_array(entry.items), u32x4::ZERO);
        for (cell, &item) in self.items.iter().enumerate() {
            lanes +=
                wanted.simd_eq(u32x4::splat(item)) & u32x4::splat(1 << cell | 1 << COUNT_SHIFT);
        }
        let (expected, shift) = select_unpredictable(
            entry.shape >= Entry::LOOSE,
            (shape.loose, COUNT_SHIFT),
            (shape.cells, shape.shift),
        );
        let found = (lanes >> u32::from(shift)) & u32x4::splat(511);
        let [found, _]: [u64; 2] = cast(i16x8::from_i32x8_saturate(cast([found, found])));
        let hit = (found == cast::<_, u64>(entry.want)) & (entry.shape == expected) & !self.any_aux;
        (
            select_unpredictable(hit, entry.recipe, RecipeNo::NONE),
            !contested & (hit | (entry.check != check)),
        )
    }
}

/// The winning recipe, or `NONE`.
#[inline(always)]
pub(crate) fn find<S: Slot>(
    views: &Views<'_>,
    station: &StationIndex<'_>,
    grid: Grid<'_, S>,
) -> RecipeNo {
    match with_nine!(
        grid,
        |nine| nine.settle(station, nine.locate(station)),
        (RecipeNo::NONE, false)
    ) {
        (recipe, true) => recipe,
        _ => search::find(views, station, grid, 0),
    }
}

/// How many grids pass through each stage together.
pub(crate) const STAGE: usize = 64;

/// As [`find`] for up to [`STAGE`] grids. Each stage passes on, as bits, the grids that need the
/// next, so that no mispredicted branch interrupts the loads of the others.
pub(crate) fn find_staged<S: Slot>(
    views: &Views<'_>,
    station: &StationIndex<'_>,
    grids: &[Grid<'_, S>],
    found: &mut [RecipeNo; STAGE],
) {
    let (station, mut probes) = (*station, [Probe::default(); STAGE]);
    for (probe, &grid) in probes.iter_mut().zip(grids) {
        *probe = with_nine!(
            grid,
            |nine| nine.locate(&station),
            Probe { contested: true, ..Probe::default() }
        );
    }
    let (mut keyed, mut unsettled) = (0u64, 0u64);
    for probe in probes[..grids.len()].iter().rev() {
        keyed = keyed * 2 + u64::from(station.entries[probe.slot as usize].check == probe.check);
        unsettled = unsettled * 2 + u64::from(probe.contested);
    }
    *found = [RecipeNo::NONE; STAGE];
    for at in Ones(keyed & !unsettled) {
        let settled;
        (found[at], settled) = with_nine!(
            grids[at],
            |nine| nine.settle(&station, probes[at]),
            (RecipeNo::NONE, false)
        );
        unsettled |= u64::from(!settled) << at;
    }
    Ones(unsettled).for_each(|at| found[at] = search::find(views, &station, grids[at], 0));
}
