//! What an inventory can put toward one batch of one recipe.

use super::flow::Flow;
use super::holdings::{Held, Holdings, Kind};
use crate::rules::{Input, Process};
use crate::store::Views;
use crate::value::{CountedNo, IngredientNo, ItemId, RecipeNo, Stack};

/// What some of the stacks must supply.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Demand {
    pub accepts: Accepts,
    /// In uses of an item.
    pub amount: u64,
    pub is_kept: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Accepts {
    Counted(CountedNo),
    Only(Kind),
}

#[derive(Clone, Copy)]
pub(crate) struct Supply<'a> {
    pub views: &'a Views<'a>,
    pub holdings: &'a Holdings,
    pub recipe: RecipeNo,
    pub times: u64,
}

impl<'a> Supply<'a> {
    #[inline]
    pub fn process(self) -> Process<'a> {
        Process::new(&self.views.model, self.recipe)
    }

    /// The stacks that one of the recipe's ingredients accepts.
    pub fn accepted_by(self, ingredient: IngredientNo) -> Accepts {
        let same = self.views.index.counted_of(&self.views.model, self.recipe, ingredient);
        Accepts::Counted(same.unwrap_or(CountedNo::NONE))
    }

    pub fn demand(self, input: &Input) -> Demand {
        Demand {
            accepts: self.accepted_by(input.ingredient),
            amount: input.needed(self.times),
            is_kept: input.is_kept,
        }
    }

    /// Whether one item of the stack serves every craft of the batch.
    #[inline]
    pub fn is_tool(self, held: &Held) -> bool {
        held.is_own_remainder && self.process().reuses(held.kind.0, held.has_data)
    }

    /// How many crafts one item of the stack lasts, if it is a tool that wears or one that does
    /// not.
    #[inline]
    pub fn lasts(self, held: &Held) -> Option<u64> {
        match self.is_tool(held) {
            true => Some(u64::MAX),
            false if self.views.model.has_wear => self.process().lasts(held.kind.0, held.uses),
            false => None,
        }
    }

    /// How many crafts a new item of this kind lasts.
    pub fn crafts_of_new(self, item: ItemId) -> u64 {
        let (process, new) = (self.process(), Stack::new(item, 1));
        let lasts = process.lasts(item, self.views.model.uses_left(&new));
        lasts.unwrap_or(if process.is_tool(&new) { u64::MAX } else { 1 })
    }

    /// How many uses the stack is good for. A tool has one in each craft that it lasts, and any
    /// choice of uses within that can be arranged into crafts, by König's theorem on colouring
    /// edges.
    #[inline]
    pub fn uses_of(self, held: &Held) -> u64 {
        u64::from(held.count)
            .saturating_mul(self.lasts(held).map_or(1, |crafts| crafts.min(self.times)))
    }

    #[inline]
    pub fn is_accepted(self, held: &Held, accepts: Accepts) -> bool {
        match accepts {
            Accepts::Counted(counted) => {
                self.holdings.feeds(self.views, held).binary_search(&counted).is_ok()
            }
            Accepts::Only(kind) => held.kind == kind,
        }
    }

    /// Whether the stack may be used up.
    #[inline]
    pub fn is_spendable(self, held: &Held) -> bool {
        !(held.is_lent || held.is_valuable) || self.lasts(held).is_some()
    }

    #[inline]
    pub fn serves(self, held: &Held, demand: &Demand) -> bool {
        self.is_accepted(held, demand.accepts) && (demand.is_kept || self.is_spendable(held))
    }

    /// Whether the stacks in `order` meet every demand at once. `flow` then tells which stack sends
    /// how many uses to which demand, with as many as possible from the earlier stacks.
    pub fn meets(
        self,
        order: impl IntoIterator<Item = usize>,
        demands: &[Demand],
        flow: &mut Flow,
    ) -> bool {
        flow.reset(demands.iter().map(|demand| demand.amount));
        order.into_iter().any(|position| {
            let held = &self.holdings.stacks[position];
            let served = (0..demands.len()).filter(|&demand| self.serves(held, &demands[demand]));
            flow.send(position, self.uses_of(held), served) > 0 && flow.is_full()
        })
    }

    /// Whether the demands can be met, with the stacks taken in the order of their slots.
    pub fn meets_in_order(self, demands: &[Demand], flow: &mut Flow) -> bool {
        self.meets(0..self.holdings.stacks.len(), demands, flow)
    }
}
