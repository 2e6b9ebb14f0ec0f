//! Sets of recipes as raw words, for the hot loops.

use super::RecipeNo;

#[inline]
pub(crate) fn has_bit(words: &[usize], RecipeNo(bit): RecipeNo) -> bool {
    words[(bit / usize::BITS) as usize] >> (bit % usize::BITS) & 1 != 0
}

#[inline]
pub(crate) fn put_bit(words: &mut [usize], RecipeNo(bit): RecipeNo, on: bool) {
    let word = &mut words[(bit / usize::BITS) as usize];
    *word = *word & !(1 << (bit % usize::BITS)) | usize::from(on) << (bit % usize::BITS);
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
