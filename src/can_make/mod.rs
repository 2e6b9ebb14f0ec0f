//! What an inventory can make: the list, batches, filled grids, and the search that the workshop shares.

pub(crate) mod flow;
pub(crate) mod holdings;
pub(crate) mod list;
pub(crate) mod place;
pub(crate) mod search;
pub(crate) mod solver;
mod totals;
pub(crate) mod track;

/// The largest number up to `most` that passes, or 0. Whatever is below one that passes must pass.
pub(crate) fn largest(most: u64, mut passes: impl FnMut(u64) -> bool) -> u64 {
    if most == 0 || passes(most) {
        return most;
    }
    let (mut good, mut bad) = (0, most);
    while bad - good > 1 {
        let middle = good + (bad - good) / 2;
        *(if passes(middle) { &mut good } else { &mut bad }) = middle;
    }
    good
}
