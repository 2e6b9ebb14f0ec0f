//! Follows each tool that a plan wears. A craft takes the most worn tool that has all of its wear
//! left, as a crafter does, so no two tools pool their last uses.

use std::collections::BTreeMap;

use ahash::RandomState;
use indexmap::IndexMap;

use super::steps::Step;
use crate::store::Model;
use crate::value::{Lot, Stack, UNBREAKABLE};

/// The tools that came from one pile, and have been used.
pub(super) struct UsedTools {
    /// The uses that each had at first.
    life: u32,
    /// By the uses that they have left, how many there are.
    unbroken: BTreeMap<u32, u128>,
    /// How many have been taken from the pile.
    pub taken: u128,
}

/// By one item of each pile, as it was before the plan.
pub(super) type Toolbox = IndexMap<Stack, UsedTools, RandomState>;

/// Wears the tools of these steps. A run in a block that repeats is worn for all its rounds at
/// once. Gives nothing if a tool cannot serve even one of its crafts.
pub(super) fn wear(model: &Model<'_>, steps: &[Step], toolbox: &mut Toolbox) -> Option<()> {
    for (crafts, times) in Step::flatten(steps).filter(|_| model.has_wear) {
        for (Lot { stack, count }, wear) in crafts.wears() {
            let life = model.uses_left(&stack);
            (count == 1 && wear <= life).then_some(())?;
            if life != UNBREAKABLE {
                let new = || UsedTools { life, unbroken: BTreeMap::new(), taken: 0 };
                toolbox.entry(stack).or_insert_with(new).serve(wear, times.into());
            }
        }
    }
    Some(())
}

impl UsedTools {
    fn serve(&mut self, wear: u32, mut crafts: u128) {
        while crafts > 0
            && let Some((&uses, &count)) = self.unbroken.range(wear..).next()
        {
            self.unbroken.remove(&uses);
            crafts = self.spend(uses, count, wear, crafts);
        }
        let fresh = crafts.div_ceil((self.life / wear).into());
        self.spend(self.life, fresh, wear, crafts);
        self.taken += fresh;
    }

    /// Uses `count` tools that have `uses` left, one after another. Gives the crafts that remain.
    fn spend(&mut self, uses: u32, count: u128, wear: u32, crafts: u128) -> u128 {
        let each = u128::from(uses / wear);
        let spent = count.min(crafts / each);
        self.put(uses % wear, spent);
        let rest = crafts - spent * each;
        if spent == count {
            return rest;
        }
        self.put(uses - rest as u32 * wear, 1);
        self.put(uses, count - spent - 1);
        0
    }

    fn put(&mut self, uses: u32, count: u128) {
        if uses > 0 && count > 0 {
            *self.unbroken.entry(uses).or_default() += count;
        }
    }

    pub fn count_unbroken(&self) -> u128 {
        self.unbroken.values().sum()
    }

    /// The unbroken tools, where `new` is one of their pile. Gives nothing if a count is too large.
    pub fn lots(&self, new: &Stack) -> Option<Vec<Lot>> {
        let lot = |(&uses, &count): (&u32, &u128)| {
            let worn = new.clone().with_damage(new.damage().saturating_add(self.life - uses));
            Some(Lot::new(&worn, count.try_into().ok()?))
        };
        self.unbroken.iter().map(lot).collect()
    }
}
