//! A perfect hash: keys fall into small buckets, and each bucket has a pilot that sends its keys
//! to free slots. A probe is then two loads and no loop.

use std::cmp::Reverse;

use super::keys::{bucket_of, mix, slot_of};
use super::rows::Bucket;

/// How many pilots a bucket tries before the table is made larger.
const PILOTS: u64 = 1 << 16;

/// Sets the pilots, and returns the number of slots and the slot of each key. `keys` are distinct,
/// and sorted by bucket.
pub(super) fn place(keys: &[u32], buckets: &mut [Bucket]) -> (usize, Vec<u32>) {
    let mut slots = keys.len() + keys.len() / 6 + 1;
    loop {
        if let Some(slot_of_key) = try_place(keys, buckets, slots) {
            return (slots, slot_of_key);
        }
        slots += slots / 2 + 1;
    }
}

fn try_place(keys: &[u32], buckets: &mut [Bucket], slots: usize) -> Option<Vec<u32>> {
    let (mut start, len) = (0, buckets.len());
    let runs = keys.chunk_by(|a, b| bucket_of(*a, len) == bucket_of(*b, len)).map(|run| {
        start += run.len();
        start - run.len()..start
    });
    let mut runs: Vec<_> = runs.collect();
    runs.sort_by_key(|run| Reverse(run.len()));
    let (mut slot_of_key, mut taken) = (vec![0; keys.len()], vec![false; slots]);
    for run in runs {
        let (bucket, chosen) = (&keys[run.clone()], &mut slot_of_key[run]);
        let fits = |&pilot: &u32| {
            (0..bucket.len()).all(|next| {
                let slot = slot_of(bucket[next], pilot, slots);
                chosen[next] = slot as u32;
                !taken[slot] && !chosen[..next].contains(&(slot as u32))
            })
        };
        buckets[bucket_of(bucket[0], len)].pilot =
            (0..PILOTS).map(|number| mix(number) as u32 | 1).find(fits)?;
        chosen.iter().for_each(|&slot| taken[slot as usize] = true);
    }
    Some(slot_of_key)
}
