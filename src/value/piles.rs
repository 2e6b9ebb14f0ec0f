//! Telling stacks apart by everything but their counts, in time that grows only with their number.

use ahash::AHashMap;

use super::stack::Stack;

/// Among this many stacks, a search is faster than a hash, and allocates nothing.
pub(crate) const FEW_STACKS: usize = 64;

/// Finds, in a list of stacks, the first that could share a slot with a given one.
pub(crate) struct Alike<'a> {
    stacks: &'a [Stack],
    /// By one item of each pile. It is made only for a long list.
    firsts: Option<AHashMap<Stack, usize>>,
}

impl<'a> Alike<'a> {
    pub fn new(stacks: &'a [Stack]) -> Self {
        // Of equal keys the last stays, so the list is gone through backwards.
        let firsts = || stacks.iter().map(Stack::one).zip(0..stacks.len()).rev().collect();
        Self { stacks, firsts: (stacks.len() > FEW_STACKS).then(firsts) }
    }

    #[inline]
    pub fn first(&self, stack: &Stack) -> Option<usize> {
        match &self.firsts {
            _ if stack.is_empty() => None,
            Some(firsts) => firsts.get(&stack.one()).copied(),
            None => self.stacks.iter().position(|known| known.stacks_with(stack)),
        }
    }
}

/// A list in which stacks that could share a slot are merged, as far as a count can hold them.
#[derive(Default)]
pub(crate) struct Piles {
    stacks: Vec<Stack>,
    /// The latest position of each pile past the first few.
    later: Option<AHashMap<Stack, usize>>,
}

impl Piles {
    pub fn add(&mut self, stack: Stack) {
        let among_later = self.later.as_ref().and_then(|later| later.get(&stack.one()).copied());
        let few = &self.stacks[..self.stacks.len().min(FEW_STACKS)];
        let alike = among_later.or_else(|| few.iter().rposition(|known| known.stacks_with(&stack)));
        let total = |position: usize| {
            Some((position, self.stacks[position].count().checked_add(stack.count())?))
        };
        if let Some((position, total)) = alike.and_then(total) {
            self.stacks[position] = stack.with_count(total);
        } else if !stack.is_empty() {
            if self.stacks.len() >= FEW_STACKS {
                self.later.get_or_insert_default().insert(stack.one(), self.stacks.len());
            }
            self.stacks.push(stack);
        }
    }

    /// In the order in which each was first added.
    pub fn into_stacks(self) -> Vec<Stack> {
        self.stacks
    }
}

impl FromIterator<Stack> for Piles {
    fn from_iter<I: IntoIterator<Item = Stack>>(stacks: I) -> Self {
        let mut piles = Self::default();
        stacks.into_iter().for_each(|stack| piles.add(stack));
        piles
    }
}
