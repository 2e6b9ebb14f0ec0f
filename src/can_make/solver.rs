//! Decides one recipe: by counts where its ingredients cannot compete, and else by flow or search.

use super::flow::Flow;
use super::search::{End, GroupSearch};
use super::supply::{Accepts, Demand, Supply};
use crate::store::index::rows::{DemandRow, NeedRow};
use crate::value::CountedNo;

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
    fn of(is_craftable: bool) -> Self {
        if is_craftable { Self::Craftable } else { Self::Missing }
    }
}

/// Reusable buffers.
#[derive(Clone, Default)]
pub(crate) struct Solver {
    pub flow: Flow,
    search: GroupSearch,
    demands: Vec<Demand>,
}

impl Solver {
    /// `total` gives the number of items held that a counted ingredient accepts. Those are uses
    /// only for one craft, or where no stack is a tool.
    #[inline]
    pub fn decide(&mut self, supply: Supply<'_>, total: impl Fn(CountedNo) -> u64) -> Verdict {
        let demand = supply.views.index.demands[supply.recipe];
        if demand.decided_by == DemandRow::SEARCH {
            return self.decide_by_search(supply);
        }
        let needs = demand.needs.of(supply.views.index.needs);
        let needed = |need: &NeedRow| supply.times.saturating_mul(need.count.into());
        let is_enough =
            !needs.is_empty() && needs.iter().all(|need| total(need.counted) >= needed(need));
        if !is_enough || demand.decided_by == DemandRow::COUNTS {
            return Verdict::of(is_enough);
        }
        // If each need can be met after all earlier ones took its items, no flow is called for.
        let mut so_far = 0u64;
        let is_ample = needs.iter().all(|need| {
            so_far = so_far.saturating_add(needed(need));
            total(need.counted) >= so_far
        });
        Verdict::of(is_ample || self.decide_by_flow(supply))
    }

    #[inline(never)]
    fn decide_by_flow(&mut self, supply: Supply<'_>) -> bool {
        let demand = |need: &NeedRow| Demand {
            accepts: Accepts::Counted(need.counted),
            amount: supply.times.saturating_mul(need.count.into()),
            is_kept: false,
        };
        self.demands.clear();
        self.demands.extend(supply.views.index.needs_of(supply.recipe).iter().map(demand));
        supply.meets_in_order(&self.demands, &mut self.flow)
    }

    #[inline(never)]
    fn decide_by_search(&mut self, supply: Supply<'_>) -> Verdict {
        match self.search.run(supply, &mut self.flow, &mut |_, _| true) {
            End::OverBudget => Verdict::Undecided,
            end => Verdict::of(end == End::Accepted),
        }
    }

    /// For a workshop recipe, the largest batch that a search within the budget finds. Where tools
    /// alone suffice there is no largest, and it is 1, as for a grid of tools.
    pub fn largest_batch(&mut self, supply: Supply<'_>, total: impl Fn(CountedNo) -> u64) -> u64 {
        let (stacks, index) = (&supply.holdings.stacks, &supply.views.index);
        let model = &supply.views.model;
        let wears = model.has_wear && supply.process().inputs().any(|input| input.wear > 0);
        let has_tools =
            wears || (model.has_own_remainders && stacks.iter().any(|held| supply.is_tool(held)));
        let is_searched = index.demands[supply.recipe].decided_by == DemandRow::SEARCH;
        if self.decide(supply, &total) != Verdict::Craftable {
            return 0;
        }
        let searched_most =
            (is_searched && !has_tools).then(|| self.search.most_crafts(&total).unwrap_or(1));
        let mut passes = |times| match (Supply { times, ..supply }) {
            batch if has_tools && !is_searched && times > 1 => self.decide_by_flow(batch),
            batch => self.decide(batch, &total) == Verdict::Craftable,
        };
        let most = if let Some(most) = searched_most {
            most
        } else if has_tools {
            // Unless tools alone suffice, every craft uses up or wears an item that the recipe
            // accepts.
            let accepted = index.needs_of(supply.recipe).iter().map(|need| total(need.counted));
            let life = |held| supply.lasts(held).filter(|&crafts| crafts < u64::MAX);
            let worn = stacks.iter().filter_map(|held| Some(life(held)? * u64::from(held.count)));
            let most = accepted.chain(worn).fold(0, u64::saturating_add);
            if passes(most.saturating_add(1)) { 1 } else { most }
        } else {
            let allowed = |need: &NeedRow| total(need.counted) / u64::from(need.count);
            index.needs_of(supply.recipe).iter().map(allowed).min().unwrap_or(0)
        };
        largest(most, passes).max(1)
    }
}

/// The largest number up to `most` that passes, or 0. Whatever is below one that passes must pass.
pub(crate) fn largest(most: u64, mut passes: impl FnMut(u64) -> bool) -> u64 {
    if most == 0 || passes(most) {
        return most;
    }
    let (mut good, mut bad) = (0, most);
    while bad - good > 1 {
        let middle = good + (bad - good) / 2;
        if passes(middle) { good = middle } else { bad = middle }
    }
    good
}
