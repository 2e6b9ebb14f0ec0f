//! How sums and shapes become keys, for both building and probing.
//!
//! An item's weight has four fields, so one addition a cell keeps four sums:
//!
//! | bits  | field |
//! |-------|-------|
//! | 0-31  | its class, in 28 bits so that nine cells never carry |
//! | 32-35 | 1 if it triggers a computed recipe |
//! | 36-39 | 1 if no computed recipe can use it |
//! | 40-63 | the item itself, and its aux if some cell asks for one but 0 |
//!
//! The whole word is the exact sum, and its low half the class sum.

pub(super) const CLASS_BITS: u64 = (1 << 28) - 1;
pub(super) const TRIGGER: u64 = 1 << 32;
pub(super) const OUTSIDER: u64 = 1 << 36;
pub(super) const LOWEST_OWN_BIT: u64 = 1 << 40;
pub(super) const OWN_BITS: u64 = !(LOWEST_OWN_BIT - 1);

/// In place of a shape: any.
pub(crate) const ANY_SHAPE: u32 = 0;
/// The shapes of up to 3x3 take this many bits.
pub(crate) const SHAPE_BITS: u32 = 9;
/// In a gate: a shapeless recipe.
pub(crate) const LOOSE_GATE: u16 = 1;

/// A fixed, well mixed word for a number.
#[inline]
pub(crate) const fn mix(number: u64) -> u64 {
    let mixed = (number.wrapping_add(1)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let mixed = (mixed ^ mixed >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93);
    mixed ^ mixed >> 32
}

/// The key of an exact sum with any shape. Weights are random, so their sums need no more hashing.
#[inline]
pub(super) fn loose_key(sum: u64) -> u32 {
    (sum >> 32) as u32 ^ sum as u32
}

#[inline]
pub(crate) fn class_key(sum: u64, shape: u32) -> u32 {
    mix(sum << 32 | u64::from(shape)) as u32
}

/// `buckets` is a power of two.
#[inline]
pub(super) fn bucket_of(key: u32, buckets: usize) -> usize {
    (key >> SHAPE_BITS) as usize & (buckets - 1)
}

#[inline]
pub(super) fn slot_of(key: u32, pilot: u32, slots: usize) -> usize {
    ((u64::from(key.wrapping_mul(pilot)) * slots as u64) >> 32) as usize
}

#[inline]
pub(super) fn gate_of(sum: u64, gates: usize) -> usize {
    sum as usize & (gates - 1)
}

/// The bit of a gate that stands for this shape.
#[inline]
pub(crate) const fn shape_gate(shape: u32) -> u16 {
    2 << (mix(shape as u64) % 15)
}

/// The shape of some cells, given as columns and rows from the corner of their bounding box. Up to
/// 3x3 it is their bitmask, and beyond that a hash.
#[inline]
pub(crate) fn shape_of(cells: impl Iterator<Item = (usize, usize)> + Clone) -> u32 {
    let small =
        cells.clone().try_fold(0, |mask, (x, y)| (x < 3 && y < 3).then(|| mask | 1 << (y * 3 + x)));
    let hash = |hash: u32, (x, y)| hash.wrapping_add(mix((y * 16 + x) as u64) as u32);
    small.unwrap_or_else(|| cells.fold(0, hash) | 1 << SHAPE_BITS)
}
