//! One station's tables, and how a key finds its slot in them.

use super::keys::{bucket_of, gate_of, loose_key, slot_of};
use super::rows::{Bucket, Entry, IndexColumns, StationTables};
use crate::model::Span;
use crate::value::RecipeNo;

impl Bucket {
    /// Notes that a shapeless recipe has this exact sum.
    pub(super) fn loosen(buckets: &mut [Self], sum: u64) {
        let key = loose_key(sum);
        buckets[bucket_of(key, buckets.len())].loose |= 1 << (key % 32);
    }

    /// The key under which recipes with this exact sum and shape are filed, and the sum's bucket.
    /// A small shape changes only the low bits, so all keys of one sum share that bucket.
    #[inline]
    pub(super) fn exact_key(buckets: &[Self], sum: u64, shape: u32) -> (u32, Self) {
        let key = loose_key(sum);
        let bucket = buckets[bucket_of(key, buckets.len())];
        (
            std::hint::select_unpredictable(bucket.loose >> (key % 32) & 1 != 0, key, key ^ shape),
            bucket,
        )
    }
}

/// One station's tables.
#[derive(Clone, Copy)]
pub(crate) struct StationIndex<'a> {
    pub entries: &'a [Entry],
    pub lists: &'a [Span],
    pub computed: &'a [RecipeNo],
    pub weights: &'a [u64],
    buckets: &'a [Bucket],
    gates: &'a [u16],
    /// How many triggers a grid of a computed recipe can have: 0 if there is none.
    most_triggers: u8,
}

impl<'a> StationIndex<'a> {
    pub fn new(index: &IndexColumns<'a>, row: &StationTables) -> Self {
        Self {
            entries: row.entries.of(index.entries),
            lists: row.entries.of(index.lists),
            computed: row.computed.of(index.computed),
            weights: index.weights,
            buckets: row.buckets.of(index.buckets),
            gates: row.gates.of(index.gates),
            most_triggers: if row.computed.len == 0 { 0 } else { 15 },
        }
    }

    /// The key under which recipes with this exact sum and shape are filed.
    #[inline]
    pub fn exact_key(&self, sum: u64, shape: u32) -> u32 {
        Bucket::exact_key(self.buckets, sum, shape).0
    }

    /// The same key for a shape of up to 3x3, and its slot, from one bucket.
    #[inline]
    pub fn small_key(&self, sum: u64, shape: u16) -> (u32, usize) {
        let (key, bucket) = Bucket::exact_key(self.buckets, sum, shape.into());
        (key, slot_of(key, bucket.pilot, self.entries.len()))
    }

    /// The only slot that can hold `key`.
    #[inline]
    pub fn slot(&self, key: u32) -> usize {
        slot_of(key, self.buckets[bucket_of(key, self.buckets.len())].pilot, self.entries.len())
    }

    #[inline]
    pub fn gate(&self, sum: u64) -> u16 {
        self.gates[gate_of(sum, self.gates.len())]
    }

    /// Whether the sum of up to nine weights has a trigger and no outsider.
    #[inline]
    pub fn may_be_special(&self, sum: u64) -> bool {
        ((sum >> 32) as u8).wrapping_sub(1) < self.most_triggers
    }
}
