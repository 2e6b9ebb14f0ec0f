//! Decides one recipe: by counts where its ingredients cannot compete, and else by flow or search.

use super::flow::Flow;
use super::holdings::{Accepts, Demand};
use super::largest;
use super::search::{End, Ground, Search};
use crate::index::rows::DemandRow;
use crate::limits::MAX_QUANTITY;

/// Whether an inventory holds a recipe's ingredients.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// It does.
    Craftable,
    /// It does not, or the recipe has no fixed ingredients.
    Missing,
    /// The search for a workshop recipe spent the book's `searchLimit` without an answer.
    Undecided,
}

impl Verdict {
    fn of(craftable: bool) -> Self {
        if craftable { Self::Craftable } else { Self::Missing }
    }
}

/// Reusable buffers.
#[derive(Clone, Default)]
pub(crate) struct Solver {
    pub flow: Flow,
    pub search: Search,
    demands: Vec<Demand>,
}

impl Solver {
    /// `total` gives the amount held of a counted ingredient.
    #[inline]
    pub fn decide(&mut self, ground: Ground<'_>, total: impl Fn(u32) -> u64, recipe: u32, times: u64) -> Verdict {
        let demand = ground.views.index.demands[recipe as usize];
        if demand.decided_by == DemandRow::SEARCH {
            return self.decide_by_search(ground, recipe, times);
        }
        let needs = demand.needs.of(ground.views.index.needs);
        let enough = !needs.is_empty()
            && needs.iter().all(|need| total(need.counted) >= times.saturating_mul(need.count.into()));
        if !enough || demand.decided_by == DemandRow::COUNTS {
            return Verdict::of(enough);
        }
        // If each need can be met after all earlier ones took its items, no flow is called for.
        let mut so_far = 0u64;
        let ample = needs.iter().all(|need| {
            so_far = so_far.saturating_add(times.saturating_mul(need.count.into()));
            total(need.counted) >= so_far
        });
        Verdict::of(ample || self.decide_by_flow(ground, recipe, times))
    }

    #[inline(never)]
    fn decide_by_flow(&mut self, Ground { views, holdings }: Ground<'_>, recipe: u32, times: u64) -> bool {
        self.demands.clear();
        self.demands.extend((views.index.needs_of(recipe).iter()).map(|need| Demand {
            accepts: Accepts::Counted(need.counted),
            amount: times.saturating_mul(need.count.into()),
        }));
        holdings.meet(views, 0..holdings.stacks.len(), &self.demands, &mut self.flow)
    }

    #[inline(never)]
    fn decide_by_search(&mut self, ground: Ground<'_>, recipe: u32, times: u64) -> Verdict {
        match self.search.run(ground, &mut self.flow, recipe, times, &mut |_, _| true) {
            End::OverBudget => Verdict::Undecided,
            end => Verdict::of(end == End::Accepted),
        }
    }

    /// For a workshop recipe, the largest batch that a search within the budget finds.
    pub fn largest_batch(&mut self, ground: Ground<'_>, total: impl Fn(u32) -> u64, recipe: u32) -> u64 {
        let (model, index) = (&ground.views.model, &ground.views.index);
        let groups = model.groups_of(model.recipe(recipe));
        let most = if groups.is_empty() {
            index.needs_of(recipe).iter().map(|need| total(need.counted) / u64::from(need.count)).min().unwrap_or(0)
        } else {
            let held: u64 = ground.holdings.stacks.iter().map(|held| u64::from(held.count)).sum();
            let consumed = groups.iter().filter(|group| !group.is_kept());
            consumed.map(|group| held / u64::from(group.quantity)).min().unwrap_or(MAX_QUANTITY.into())
        };
        let mut passes = |times| self.decide(ground, &total, recipe, times) == Verdict::Craftable;
        if passes(1) { largest(most, passes).max(1) } else { 0 }
    }
}
