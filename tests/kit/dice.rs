//! Choices that come from a seed or from a fuzzer's bytes.

use std::ops::RangeInclusive;

pub trait Dice {
    /// A fuzzer's bytes give 0 once they run out.
    fn below(&mut self, bound: usize) -> usize;

    fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        range.start() + self.below(range.end() - range.start() + 1)
    }

    fn count(&mut self, range: RangeInclusive<usize>) -> u32 {
        self.within(range) as u32
    }

    fn one_in(&mut self, chances: usize) -> bool {
        self.below(chances) == chances - 1
    }

    fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())].clone()
    }

    fn any<T>(&mut self, mut options: impl ExactSizeIterator<Item = T>) -> Option<T> {
        let position = self.below(options.len().max(1));
        options.nth(position)
    }

    fn mix<T>(&mut self, list: &mut [T]) {
        (1..list.len()).for_each(|position| list.swap(position, self.below(position + 1)));
    }
}

impl Dice for fastrand::Rng {
    fn below(&mut self, bound: usize) -> usize {
        self.u64(..bound as u64) as usize
    }
}

impl Dice for arbitrary::Unstructured<'_> {
    fn below(&mut self, bound: usize) -> usize {
        self.choose_index(bound).unwrap()
    }
}

pub fn seeded(seed: u64) -> fastrand::Rng {
    fastrand::Rng::with_seed(seed)
}
