//! Bitsets as raw words, for the hot loops.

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
    let firsts = (0..).step_by(usize::BITS as usize);
    words.iter().zip(firsts).flat_map(|(&word, first): (_, u32)| Ones(word as u64).map(move |bit| first + bit as u32))
}

/// The set bits of one word, in order.
#[derive(Clone)]
pub(crate) struct Ones(pub u64);

impl Iterator for Ones {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let bit = std::num::NonZero::new(self.0)?.trailing_zeros();
        self.0 &= self.0 - 1;
        Some(bit as usize)
    }
}
