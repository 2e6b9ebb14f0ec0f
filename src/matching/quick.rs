//! The tuned path for windows of up to 3x3. It settles most grids with one probe and no branch that
//! depends on the grid, and leaves the rest to [`search`](super::search).
//!
//! Each of an entry's four items has a lane, which gathers the bits of the cells that hold it, and
//! their number. A grid hits the entry when that is what the entry wants.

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
#[repr(align(8))]
struct Shape {
    /// Shifted to the top left.
    cells: u16,
    gate: u16,
    shift: u8,
    count: u8,
}

/// By the bits of the empty cells.
static SHAPES: [Shape; 512] = {
    let mut shapes = [Shape { cells: 0, gate: 0, shift: 0, count: 0 }; 512];
    let mut mask = 1u16;
    while mask < 512 {
        let (top, columns) = (mask.trailing_zeros() / 3, (mask | mask >> 3 | mask >> 6) & 7);
        let shift = (top * 3 + columns.trailing_zeros()) as u8;
        let (cells, count) = (mask >> shift, mask.count_ones() as u8);
        shapes[511 - mask as usize] =
            Shape { cells, gate: shape_gate(cells as u32) | LOOSE_GATE, shift, count };
        mask += 1;
    }
    shapes
};

/// What a lane gathers for a cell that holds its item.
const fn mark(cell: usize) -> u32 {
    1 << cell | Entry::ONE_CELL as u32
}

/// In place of a recipe or `NONE`: only a search can tell. With a flag beside the recipe instead,
/// the compiler would branch on hit or miss, which no processor can predict.
const UNSETTLED: RecipeNo = RecipeNo(u32::MAX - 1);

/// Looks a grid up by its sum and its empty cells. `gather` fills the lanes for an entry's codes,
/// and `is_sound` tells whether they can be trusted.
#[inline(always)]
fn probe(
    station: &StationIndex<'_>,
    sum: u64,
    empty: usize,
    is_sound: bool,
    gather: impl FnOnce(u32x4) -> i32x4,
) -> RecipeNo {
    let shape = &SHAPES[empty % 512];
    let (key, slot) = station.small_key(sum, shape.cells);
    let entry = &station.entries[slot];
    let lanes = gather(u32x4::from_array(entry.codes));
    let [found, _]: [u64; 2] = cast(i16x8::from_i32x8_saturate(cast([lanes, lanes])));

    const CELLS: u64 = Entry::CELL_BITS as u64 * 0x0001_0001_0001_0001;
    let want: u64 = cast(entry.want);
    let (compared, wanted) =
        select_unpredictable(entry.is_loose != 0, (!CELLS, want), (CELLS, want << shape.shift));
    // With equal counts, the lanes have accounted for every occupied cell.
    let is_hit = (found & compared == wanted) & (entry.count == shape.count) & is_sound;
    // The build has seen to it that nothing beats an entry. A miss leaves the key's other
    // candidates, those that are filed by class, and the computed recipes.
    let is_open = (entry.check == key as u16)
        | (station.gate(sum) & shape.gate != 0)
        | station.may_be_special(sum);
    select_unpredictable(
        is_hit,
        entry.recipe,
        select_unpredictable(is_open, UNSETTLED, RecipeNo::NONE),
    )
}

/// For a [narrow](StationIndex::is_narrow) station, where eight cells fit one vector.
#[inline(always)]
fn probe_narrow<S: Slot>(station: &StationIndex<'_>, slots: &[S; 9]) -> RecipeNo {
    let items: [u32; 9] = std::array::from_fn(|cell| slots[cell].item().get());
    let (eight, ninth) =
        (i16x8::from(std::array::from_fn::<i16, 8, _>(|cell| items[cell] as i16)), items[8]);
    let empty = eight.simd_eq(i16x8::ZERO).to_bitmask() as usize | usize::from(ninth == 0) << 8;
    // No entry here has an aux or a larger number. For `u16` slots the compiler drops this.
    let is_sound = slots
        .iter()
        .zip(items)
        .fold(0, |odd, (slot, item)| odd | item >> 16 | u32::from(slot.aux()))
        == 0;
    // The box makes it load each number again, which is faster than taking it out of a vector.
    let weight = |slot: &S| {
        // Both find the same row, each with one load from a slot of its size.
        if size_of::<S>() == 2 {
            station.narrow_weight(slot.item())
        } else {
            station.weight(slot.item())
        }
    };
    let sum = black_box(slots).iter().map(weight).fold(0, u64::wrapping_add);
    probe(station, sum, empty, is_sound, |codes| {
        // Each lane is two halves, and looks at two cells at a time.
        let doubled: i16x8 = cast(codes | codes << 16);
        let mut halves = i16x8::ZERO;
        for (pair, &two) in cast::<_, [u32; 4]>(eight).iter().enumerate() {
            let marks = u32x4::splat(mark(2 * pair) | mark(2 * pair + 1) << 16);
            halves +=
                doubled.simd_eq(cast::<_, i16x8>(u32x4::splat(two))) & cast::<_, i16x8>(marks);
        }
        halves.dot(i16x8::ONE)
            + cast::<_, i32x4>(codes.simd_eq(u32x4::splat(ninth)) & u32x4::splat(mark(8)))
    })
}

/// One number for each cell of a 3x3 grid. As vectors from the start, they stay in registers: an
/// array would be stored word by word and loaded whole, which stalls.
#[derive(Clone, Copy)]
struct Nine([u32x4; 2], u32);

impl Nine {
    /// A smaller square window lies at the top left.
    #[inline(always)]
    fn read<S, const SIDE: usize>(slots: &[S], number: impl Fn(&S) -> u32) -> Self {
        let at =
            |x: usize, y: usize| if x.max(y) < SIDE { number(&slots[y * SIDE + x]) } else { 0 };
        let first = u32x4::from_array([at(0, 0), at(1, 0), at(2, 0), at(0, 1)]);
        Self([first, u32x4::from_array([at(1, 1), at(2, 1), at(0, 2), at(1, 2)])], at(2, 2))
    }

    /// A bit for each cell that has 0.
    #[inline(always)]
    fn zeros(self) -> usize {
        let Self([low, high], ninth) = self;
        let bits = |four: u32x4| cast::<_, i32x4>(four).simd_eq(i32x4::ZERO).to_bitmask() as usize;
        bits(low) | bits(high) << 4 | usize::from(ninth == 0) << 8
    }

    /// Whether no cell has a bit outside of `mask`.
    #[inline(always)]
    fn is_within(self, mask: u32) -> bool {
        let Self([low, high], ninth) = self;
        let outside = (low | high | u32x4::splat(ninth)) & u32x4::splat(!mask);
        cast::<_, i32x4>(outside).simd_eq(i32x4::ZERO).to_bitmask() == 0b1111
    }

    /// From items to the codes of entries.
    #[inline(always)]
    fn with_auxes(self, Self([low, high], ninth): Self) -> Self {
        const SHIFT: u32 = Entry::AUX_SHIFT;
        Self([self.0[0] | low << SHIFT, self.0[1] | high << SHIFT], self.1 | ninth << SHIFT)
    }

    /// Fills each lane with the cells that equal it in the bits that are `compared`.
    #[inline(always)]
    fn gather(self, wanted: u32x4, compared: u32x4) -> i32x4 {
        let marks = |cell: usize, code: u32| {
            wanted.simd_eq(u32x4::splat(code) & compared) & u32x4::splat(mark(cell))
        };
        let ([a, b, c, d], [e, f, g, h]) = (self.0[0].to_array(), self.0[1].to_array());
        let low = marks(0, a) + marks(1, b) + marks(2, c) + marks(3, d);
        cast(low + marks(4, e) + marks(5, f) + marks(6, g) + marks(7, h) + marks(8, self.1))
    }
}

/// For a station without aux, and a square window of `SIDE`.
#[inline(always)]
fn probe_wide<S: Slot, const SIDE: usize, const CELLS: usize>(
    station: &StationIndex<'_>,
    slots: &[S; CELLS],
) -> RecipeNo {
    let items = Nine::read::<_, SIDE>(slots, |slot| slot.item().get());
    let auxes = Nine::read::<_, SIDE>(slots, |slot| slot.aux().into());
    let sum =
        black_box(slots).iter().map(|slot| station.weight(slot.item())).fold(0, u64::wrapping_add);
    probe(station, sum, items.zeros(), auxes.is_within(0), |codes| items.gather(codes, u32x4::MAX))
}

/// For any station.
#[inline(always)]
fn probe_with_aux<S: Slot, const SIDE: usize, const CELLS: usize>(
    station: &StationIndex<'_>,
    slots: &[S; CELLS],
) -> RecipeNo {
    let items = Nine::read::<_, SIDE>(slots, |slot| slot.item().get());
    let auxes = Nine::read::<_, SIDE>(slots, |slot| slot.aux().into());
    let weight = |slot: &S| {
        station.weight(slot.item()).wrapping_add(station.aux_weight(slot.item(), slot.aux()))
    };
    let sum = black_box(slots).iter().map(weight).fold(0, u64::wrapping_add);
    // A number or an aux that spills over would pass for another.
    let is_sound = items.is_within(Entry::ITEM_BITS) & auxes.is_within(Entry::AUX_LIMIT - 1);
    probe(station, sum, items.zeros(), is_sound, |codes| {
        let takes_any_aux: u32x4 = cast(cast::<_, i32x4>(codes) >> 31);
        let compared = !takes_any_aux | u32x4::splat(Entry::ITEM_BITS);
        items.with_auxes(auxes).gather(codes & compared, compared)
    })
}

/// Runs a probe in a function of its own. Where several share one, the compiler merges their ends,
/// forgets that a hit is unpredictable, and branches on it.
#[inline(never)]
fn apart<G>(
    station: &StationIndex<'_>,
    slots: &G,
    probe: impl Fn(&StationIndex<'_>, &G) -> RecipeNo,
) -> RecipeNo {
    probe(station, slots)
}

#[inline(always)]
fn probe_square<S: Slot, const SIDE: usize, const CELLS: usize>(
    station: &StationIndex<'_>,
    slots: &[S],
) -> RecipeNo {
    match slots.try_into() {
        Ok(slots) if station.has_aux => apart(station, slots, probe_with_aux::<S, SIDE, CELLS>),
        Ok(slots) => apart(station, slots, probe_wide::<S, SIDE, CELLS>),
        Err(_) => UNSETTLED,
    }
}

#[inline(always)]
fn probe_any<S: Slot>(station: &StationIndex<'_>, grid: Grid<'_, S>) -> RecipeNo {
    match grid.width() {
        3 => probe_square::<_, 3, 9>(station, grid.slots()),
        2 => probe_square::<_, 2, 4>(station, grid.slots()),
        1 => probe_square::<_, 1, 1>(station, grid.slots()),
        _ => UNSETTLED,
    }
}

/// The winning recipe, or `NONE`.
#[inline(always)]
pub(crate) fn find<S: Slot>(
    views: &Views<'_>,
    station: &StationIndex<'_>,
    grid: Grid<'_, S>,
) -> RecipeNo {
    // Only the narrow probe goes into the caller, which then has few registers to save.
    let probed = match grid.as_table() {
        Some(slots) if station.is_narrow => probe_narrow(station, slots),
        _ => probe_any(station, grid),
    };
    if needs_search(station, grid, probed) { search::find(views, station, grid, 0) } else { probed }
}

#[inline(always)]
fn needs_search<S: Slot>(station: &StationIndex<'_>, grid: Grid<'_, S>, probed: RecipeNo) -> bool {
    (probed == UNSETTLED) | station.hides_a_repair(grid)
}

/// How many grids pass through each stage together.
pub(crate) const STAGE: usize = 64;

/// As [`find`] for up to [`STAGE`] grids. Those that need a search wait until all have been probed,
/// so that no mispredicted branch interrupts the probes.
#[inline]
pub(crate) fn find_staged<S: Slot, T>(
    views: &Views<'_>,
    station: &StationIndex<'_>,
    grids: &[Grid<'_, S>],
    found: &mut [T],
    convert: impl Fn(RecipeNo) -> T,
) {
    let unsettled = if station.is_narrow {
        probe_all(station, grids, found, &convert, probe_narrow)
    } else if station.has_aux {
        probe_all(station, grids, found, &convert, probe_with_aux::<S, 3, 9>)
    } else {
        probe_all(station, grids, found, &convert, probe_wide::<S, 3, 9>)
    };
    for at in Ones(unsettled).map(|bit| grids.len() - 1 - bit) {
        found[at] = convert(search::find(views, station, grids[at], 0));
    }
}

/// Gives a bit for each grid that is not settled, with the last grid's lowest. Each probe gets a
/// loop of its own, which keeps the station's tables in registers.
#[inline(never)]
fn probe_all<S: Slot, T>(
    station: &StationIndex<'_>,
    grids: &[Grid<'_, S>],
    found: &mut [T],
    convert: impl Fn(RecipeNo) -> T,
    probe_table: impl Fn(&StationIndex<'_>, &[S; 9]) -> RecipeNo,
) -> u64 {
    let (station, mut unsettled) = (&{ *station }, 0);
    for (&grid, found) in grids.iter().zip(found) {
        let recipe = match grid.as_table() {
            Some(slots) => probe_table(station, slots),
            None => probe_any(station, grid),
        };
        *found = convert(recipe);
        unsettled = unsettled * 2 + u64::from(needs_search(station, grid, recipe));
    }
    unsettled
}
