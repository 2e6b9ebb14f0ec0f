//! A perfect hash: keys fall into small buckets, and each bucket has a pilot that sends its keys
//! to free slots. A probe is then two loads and no loop.

use std::cmp::Reverse;

use super::keys::{reduce, slot_of};

pub(super) struct Placement {
    pub pilots: Vec<u16>,
    pub slots: usize,
    /// For each key.
    pub slot_of_key: Vec<u32>,
}

/// `keys` are sorted and distinct.
pub(super) fn place(keys: &[u64]) -> Placement {
    let (mut buckets, mut slots) = (keys.len() / 3 + 1, keys.len() + keys.len() / 6 + 1);
    loop {
        if let Some(placement) = try_place(keys, buckets, slots) {
            return placement;
        }
        (buckets, slots) = (buckets + buckets / 2 + 1, slots + slots / 2 + 1);
    }
}

fn try_place(keys: &[u64], buckets: usize, slots: usize) -> Option<Placement> {
    let mut start = 0;
    let runs = keys.chunk_by(|a, b| reduce(*a, buckets) == reduce(*b, buckets)).map(|run| {
        start += run.len();
        start - run.len()..start
    });
    let mut runs: Vec<_> = runs.collect();
    runs.sort_by_key(|run| Reverse(run.len()));
    let mut placement = Placement { pilots: vec![0; buckets], slots, slot_of_key: vec![0; keys.len()] };
    let mut taken = vec![false; slots];
    for run in runs {
        let (bucket, chosen) = (&keys[run.clone()], &mut placement.slot_of_key[run]);
        let mut fits = |pilot: u16| {
            (0..bucket.len()).all(|next| {
                let slot = slot_of(bucket[next], pilot, slots);
                chosen[next] = slot as u32;
                !taken[slot] && !chosen[..next].contains(&(slot as u32))
            })
        };
        placement.pilots[reduce(bucket[0], buckets)] = (0..=u16::MAX).find(|&pilot| fits(pilot))?;
        chosen.iter().for_each(|&slot| taken[slot as usize] = true);
    }
    Some(placement)
}
