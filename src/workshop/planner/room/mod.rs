//! The exact search for a choice of items whose outputs fit.
//!
//! Which stack of a pile is taken from is never a choice: the smallest first empties the most
//! slots. So the search only decides how many uses each pile gives to each demand. It leaves a
//! branch as soon as even the most hopeful [`Bound`] has no room, which for most full bags is at
//! once.

mod bound;
mod split;

use self::bound::Bound;
use self::split::Split;
use super::batch::{Batch, Chosen, Judged, Prefer};
use crate::can_make::flow::Flow;
use crate::can_make::supply::Demand;

/// How many stacks and links one preview may look at, which takes some tens of milliseconds. A step
/// looks at every link, so this also keeps the recursion within its square root.
const BUDGET: u64 = 4_000_000;

#[derive(Default)]
pub(super) struct RoomSearch {
    spent: u64,
    has_given_up: bool,
}

impl RoomSearch {
    /// Whether some choice may have been missed.
    pub fn has_given_up(&self) -> bool {
        self.has_given_up
    }

    pub fn find(
        &mut self,
        batch: &Batch<'_>,
        demands: &[Demand],
        flow: &mut Flow,
    ) -> Option<Chosen> {
        let mut split = Split::new(batch, demands);
        let bound = Bound::new(batch, &split);
        if !bound.may_fit(&split, 0) {
            return None;
        }
        // This is the usual way out, and it costs the same for a batch of any size.
        if let Some(Judged::Fits(plan)) = batch.allot(demands, flow, Prefer::SmallStacks) {
            return Some(plan);
        }
        self.descend(batch, &bound, &mut split, 0)
    }

    fn pay(&mut self, work: usize) -> Option<()> {
        self.spent += work as u64;
        self.has_given_up |= self.spent > BUDGET;
        (self.spent <= BUDGET).then_some(())
    }

    /// The links before `link` have their uses.
    fn descend(
        &mut self,
        batch: &Batch<'_>,
        bound: &Bound,
        split: &mut Split,
        link: usize,
    ) -> Option<Chosen> {
        if link == split.links.len() {
            self.pay(batch.inventory.slots().len() + 16 * split.size())?;
            if let Judged::Fits(plan) = batch.judge(split.shares()) {
                return Some(plan);
            }
            self.has_given_up |= split.pairing_matters(batch);
            return None;
        }
        // Plain piles come first and give all that they can, so the first plan found spares the
        // others.
        for uses in split.choices(link).rev() {
            self.pay(split.size())?;
            split.give(link, uses);
            if bound.may_fit(split, link + 1)
                && let Some(plan) = self.descend(batch, bound, split, link + 1)
            {
                return Some(plan);
            }
            split.give(link, 0);
        }
        None
    }
}
