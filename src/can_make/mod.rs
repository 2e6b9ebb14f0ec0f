//! What an inventory can make: the list, batches, filled grids, and the search that the workshop shares.

pub(crate) mod flow;
pub(crate) mod holdings;
pub(crate) mod list;
pub(crate) mod place;
pub(crate) mod search;
pub(crate) mod solver;
pub(crate) mod track;

#[inline]
pub(crate) fn has_bit(words: &[usize], bit: u32) -> bool {
    words[(bit / usize::BITS) as usize] >> (bit % usize::BITS) & 1 != 0
}

#[inline]
pub(crate) fn put_bit(words: &mut [usize], bit: u32, on: bool) {
    let word = &mut words[(bit / usize::BITS) as usize];
    *word = *word & !(1 << (bit % usize::BITS)) | usize::from(on) << (bit % usize::BITS);
}

/// The set bits, in order.
pub(crate) fn ones(words: &[usize]) -> impl Iterator<Item = u32> + Clone {
    words.iter().zip((0..).step_by(usize::BITS as usize)).flat_map(|(&word, first): (&usize, u32)| {
        let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(move |rest| first + rest.trailing_zeros())
    })
}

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
