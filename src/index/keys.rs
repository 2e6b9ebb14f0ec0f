//! How sums and shapes become keys, for both building and probing.
//!
//! An item's weight has four fields, so one addition a cell keeps four sums:
//!
//! | bits  | field |
//! |-------|-------|
//! | 0-31  | its class, in 28 bits so that nine cells never carry |
//! | 32-35 | 1 if no free special recipe can use it |
//! | 36-39 | 1 if it triggers one |
//! | 40-63 | the item itself |
//!
//! The whole word is the exact sum, and its low half the class sum.

use super::rows::{Entry, IndexColumns, StationRow};
use crate::model::tables::Span;

pub(super) const CLASS_BITS: u64 = (1 << 28) - 1;
pub(super) const OUTSIDER: u64 = 1 << 32;
pub(super) const TRIGGER: u64 = 1 << 36;
pub(super) const OWN_BITS: u64 = u64::MAX << 40;

/// In place of a shape: any.
pub(crate) const ANY_SHAPE: u32 = 0;
/// In a gate: a shapeless recipe.
pub(crate) const LOOSE_GATE: u16 = 1;

const SPREAD: u64 = 0x9E37_79B9_7F4A_7C15;
const SCATTER: u64 = 0xD6E8_FEB8_6659_FD93;

/// A fixed, well mixed word for a number.
#[inline]
pub(crate) const fn mix(number: u64) -> u64 {
    let mixed = (number.wrapping_add(1)).wrapping_mul(SPREAD);
    let mixed = (mixed ^ mixed >> 32).wrapping_mul(SCATTER);
    mixed ^ mixed >> 32
}

/// Maps the high half of `hash` onto `0..len`.
#[inline]
pub(super) fn reduce(hash: u64, len: usize) -> usize {
    (((hash >> 32) * u64::from(len as u32)) >> 32) as usize
}

#[inline]
pub(crate) fn exact_key(sum: u64, shape: u32) -> u64 {
    (sum ^ u64::from(shape) << 20).wrapping_mul(SPREAD)
}

#[inline]
pub(crate) fn class_key(sum: u64, shape: u32) -> u64 {
    (u64::from(sum as u32) << 32 | u64::from(shape)).rotate_left(32).wrapping_mul(SCATTER)
}

#[inline]
pub(crate) fn check_of(key: u64) -> u16 {
    (key >> 24) as u16
}

#[inline]
pub(super) fn slot_of(key: u64, pilot: u16, slots: usize) -> usize {
    reduce((key ^ u64::from(pilot).wrapping_mul(SPREAD)).wrapping_mul(SCATTER), slots)
}

/// Class weights are random, so their low bits serve as a hash.
#[inline]
pub(super) fn gate_of(sum: u64, gates: usize) -> usize {
    sum as usize & (gates - 1)
}

#[inline]
pub(super) fn loose_bit(sum: u64, words: usize) -> (usize, u64) {
    (((sum >> 40) ^ (sum >> 6)) as usize & (words - 1), 1 << (sum & 63))
}

/// The bit of a gate that stands for this shape.
#[inline]
pub(crate) const fn shape_gate(shape: u32) -> u16 {
    2 << (mix(shape as u64) % 15)
}

/// An item's bit in [`Candidate::marks`](super::rows::Candidate::marks).
#[inline]
pub(crate) fn mark_of(item: u32) -> u32 {
    1 << (item.wrapping_mul(0x9E37_79B9) >> 27)
}

/// Whether the sum of up to nine weights leaves room for a free special recipe.
#[inline]
pub(crate) fn may_be_special(sum: u64) -> bool {
    (sum & (15 * OUTSIDER) == 0) & (sum & (15 * TRIGGER) != 0)
}

/// The shape of some cells, given as columns and rows from the corner of their bounding box. Up to
/// 3x3 it is their bitmask, and beyond that a hash.
#[inline]
pub(crate) fn shape_of(cells: impl Iterator<Item = (usize, usize)> + Clone) -> u32 {
    let small = cells.clone().try_fold(0, |mask, (x, y)| (x < 3 && y < 3).then(|| mask | 1 << (y * 3 + x)));
    small
        .unwrap_or_else(|| cells.fold(0u32, |hash, (x, y)| hash.wrapping_add(mix((y * 16 + x) as u64) as u32)) | 1 << 9)
}

/// One station's tables.
#[derive(Clone, Copy)]
pub(crate) struct StationIndex<'a> {
    pub entries: &'a [Entry],
    pub lists: &'a [Span],
    pub free: &'a [u32],
    pub weights: &'a [u64],
    pilots: &'a [u16],
    loose: &'a [u64],
    gates: &'a [u16],
}

impl<'a> StationIndex<'a> {
    pub fn new(index: &IndexColumns<'a>, row: &StationRow) -> Self {
        Self {
            entries: row.entries.of(index.entries),
            lists: row.entries.of(index.lists),
            free: row.free.of(index.free),
            weights: index.weights,
            pilots: row.pilots.of(index.pilots),
            loose: row.loose.of(index.loose),
            gates: row.gates.of(index.gates),
        }
    }

    /// The key under which recipes with this exact sum and shape are filed.
    #[inline]
    pub fn exact_key(&self, sum: u64, shape: u32) -> u64 {
        let (word, bit) = loose_bit(sum, self.loose.len());
        exact_key(sum, std::hint::select_unpredictable(self.loose[word] & bit != 0, ANY_SHAPE, shape))
    }

    #[inline]
    pub fn gate(&self, sum: u64) -> u16 {
        self.gates[gate_of(sum, self.gates.len())]
    }

    /// The only slot that can hold `key`.
    #[inline]
    pub fn slot(&self, key: u64) -> usize {
        slot_of(key, self.pilots[reduce(key, self.pilots.len())], self.entries.len())
    }
}
