//! Putting stacks into slots. Each step passes over the slots once, however many stacks there are.

use smallvec::{SmallVec, smallvec};

use super::piles::{Alike, FEW_STACKS};
use super::stack::Stack;

/// All additions that could share a slot. It is kept at the position of the first of them.
#[derive(Clone, Copy, Default)]
struct Incoming {
    /// How many have not joined a stack that was there.
    rest: u64,
    max_stack: u32,
}

/// Stacks on their way into slots. They fill stacks of their kind and then empty slots, lowest
/// first.
pub(crate) struct Additions<'a> {
    stacks: &'a [Stack],
    alike: Alike<'a>,
    piles: SmallVec<[Incoming; FEW_STACKS]>,
}

impl<'a> Additions<'a> {
    #[inline]
    pub fn new<E>(
        stacks: &'a [Stack],
        max_stack: impl Fn(&Stack) -> Result<u32, E>,
    ) -> Result<Self, E> {
        let mut all = Self {
            stacks,
            alike: Alike::new(stacks),
            piles: smallvec![Incoming::default(); stacks.len()],
        };
        for stack in stacks {
            let Some(first) = all.alike.first(stack) else { continue };
            let pile = &mut all.piles[first];
            (pile.max_stack, pile.rest) = (max_stack(stack)?, pile.rest + u64::from(stack.count()));
        }
        Ok(all)
    }

    /// Lets as many as fit join `count` items like `held`, and tells how many that is.
    #[inline]
    pub fn join(&mut self, held: &Stack, count: u32, may_grow: impl FnOnce() -> bool) -> u32 {
        let Some(first) = self.alike.first(held).filter(|_| may_grow()) else { return 0 };
        let pile = &mut self.piles[first];
        let joining = pile.rest.min(pile.max_stack.saturating_sub(count).into());
        pile.rest -= joining;
        joining as u32
    }

    /// How many empty slots those need that have joined nothing.
    pub fn slots_needed(&self) -> u64 {
        let unplaced = self.piles.iter().filter(|pile| pile.rest > 0);
        unplaced.map(|pile| pile.rest.div_ceil(pile.max_stack.into())).sum()
    }

    /// Tells `put` each slot and count, and returns what does not fit.
    pub fn put_into(
        &mut self,
        slots: &mut [Stack],
        may_grow: impl Fn(usize) -> bool,
        mut put: impl FnMut(usize, u32),
    ) -> Vec<Stack> {
        // By pile: how many join older stacks, and the new stack that is not full.
        let mut placed: SmallVec<[(u64, Option<usize>); FEW_STACKS]> =
            self.piles.iter().map(|pile| (pile.rest, None)).collect();
        for (slot, held) in slots.iter_mut().enumerate() {
            if let count @ 1.. = self.join(held, held.count(), || may_grow(slot)) {
                *held = std::mem::take(held).grown_by(count);
                put(slot, count);
            }
        }
        placed.iter_mut().zip(&self.piles).for_each(|((joined, _), pile)| *joined -= pile.rest);
        let (mut unseen_slots, mut unplaced) = (0..slots.len(), Vec::new());
        for stack in self.stacks {
            let Some(first) = self.alike.first(stack) else { continue };
            let ((joined, open_slot), max_stack) =
                (&mut placed[first], self.piles[first].max_stack);
            let own_joined = (*joined).min(stack.count().into());
            *joined -= own_joined;
            let mut rest = stack.count() - own_joined as u32;
            while rest > 0
                && let Some(slot) =
                    open_slot.or_else(|| unseen_slots.find(|&slot| slots[slot].is_empty()))
            {
                let held = slots[slot].count();
                let count = rest.min(max_stack - held);
                slots[slot] = stack.clone().with_count(held + count);
                put(slot, count);
                *open_slot = (held + count < max_stack).then_some(slot);
                rest -= count;
            }
            unplaced.extend((rest > 0).then(|| stack.clone().with_count(rest)));
        }
        unplaced
    }
}
