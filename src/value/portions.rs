//! Taking a number of items from where they lie.

use std::collections::VecDeque;
use std::hash::Hash;

use ahash::RandomState;
use indexmap::IndexMap;

/// Amounts of one thing, each with its source, such as a slot. The first are taken first.
#[derive(Clone)]
pub(crate) struct Portions<T>(pub VecDeque<(T, u64)>);

impl<T> Default for Portions<T> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

impl<T: Copy> Portions<T> {
    /// Sorts portions into piles, which stay in the order in which each first appears.
    pub fn by_pile<K: Hash + Eq>(
        portions: impl IntoIterator<Item = (K, T, u64)>,
    ) -> IndexMap<K, Self, RandomState> {
        let mut piles = IndexMap::<K, Self, RandomState>::default();
        for (pile, source, count) in portions {
            piles.entry(pile).or_default().0.push_back((source, count));
        }
        piles
    }

    pub fn total(&self) -> u64 {
        self.0.iter().fold(0, |total, &(_, count)| total.saturating_add(count))
    }

    /// Gives less than is wanted only if nothing is left.
    pub fn take(&mut self, mut wanted: u64) -> impl Iterator<Item = (T, u64)> {
        std::iter::from_fn(move || {
            let (source, left) = self.0.front_mut().filter(|_| wanted > 0)?;
            let taken = (*source, wanted.min(*left));
            (*left, wanted) = (*left - taken.1, wanted - taken.1);
            if *left == 0 {
                self.0.pop_front();
            }
            Some(taken)
        })
    }
}
