//! The search for one kind of item for each group of a workshop recipe, on a budget.
//!
//! Groups go in their authored order, and alternatives in the byte order of their names. One unit
//! is charged for each alternative tried. Each complete choice then costs one unit to solve the
//! groups that mix, if there are any, and one to be judged by the caller.

use std::ops::Range;

use super::alternatives;
use super::alternatives::Alternative;
use super::flow::Flow;
use super::supply::{Accepts, Demand, Supply};
use crate::value::CountedNo;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    /// The caller took a choice.
    Accepted,
    /// Every choice was tried.
    Finished,
    OverBudget,
}

/// Tells whether to take a choice, which is one demand for each group.
pub(crate) type Judge<'a> = dyn FnMut(&[Demand], &mut Flow) -> bool + 'a;

/// A group that does not mix.
#[derive(Clone)]
struct UnmixedGroup {
    group: usize,
    /// Those of its alternatives that are held.
    held: Range<usize>,
    /// How many it has in all.
    alternatives: u32,
}

#[derive(Clone, Default)]
pub(crate) struct GroupSearch {
    held: Vec<Alternative>,
    levels: Vec<UnmixedGroup>,
    /// By group.
    demands: Vec<Demand>,
    pub work: u32,
}

impl GroupSearch {
    /// Offers `judge` each choice that the holdings can supply.
    pub fn run(&mut self, supply: Supply<'_>, flow: &mut Flow, judge: &mut Judge<'_>) -> End {
        self.held.clear();
        self.levels.clear();
        self.demands.clear();
        self.work = 0;
        for (group, input) in supply.process().inputs().enumerate() {
            let demand = supply.demand(&input);
            self.demands.push(demand);
            if !input.mixes {
                let start = self.held.len();
                let alternatives = alternatives::list_held(supply, demand.accepts, &mut self.held);
                self.levels.push(UnmixedGroup {
                    group,
                    held: start..self.held.len(),
                    alternatives,
                });
            }
        }
        self.descend(supply, flow, 0, judge).unwrap_or(End::OverBudget)
    }

    /// After a run for one craft, without tools: no batch is larger than this, as each group that
    /// is used up allows no more even by itself. Gives nothing if all groups are kept.
    pub fn most_crafts(&self, total: impl Fn(CountedNo) -> u64) -> Option<u64> {
        let best_kind = |level: &UnmixedGroup| {
            self.held[level.held.clone()].iter().map(|kind| kind.spendable).max()
        };
        let allowed = |(group, demand): (usize, &Demand)| {
            let held = match (self.levels.iter().find(|level| level.group == group), demand.accepts)
            {
                (None, Accepts::Counted(counted)) if counted.is_some() => total(counted),
                (level, _) => level.and_then(best_kind).unwrap_or(0),
            };
            held / demand.amount.max(1)
        };
        self.demands.iter().enumerate().filter(|(_, demand)| !demand.is_kept).map(allowed).min()
    }

    /// Gives nothing if the budget does not cover all of the units.
    fn charge(&mut self, supply: Supply<'_>, units: u32) -> Option<()> {
        let limit = supply.views.model.book[0].search_limit;
        let wanted = self.work.saturating_add(units);
        self.work = wanted.min(limit);
        (wanted <= limit).then_some(())
    }

    /// Gives nothing once the budget is spent.
    fn descend(
        &mut self,
        supply: Supply<'_>,
        flow: &mut Flow,
        depth: usize,
        judge: &mut Judge<'_>,
    ) -> Option<End> {
        let Some(level) = self.levels.get(depth).cloned() else {
            if self.levels.len() < self.demands.len() {
                self.charge(supply, 1)?;
                if !supply.meets_in_order(&self.demands, flow) {
                    return Some(End::Finished);
                }
            }
            self.charge(supply, 1)?;
            return Some(if judge(&self.demands, flow) { End::Accepted } else { End::Finished });
        };
        // An alternative that is not held can only fail, so it is paid for without being looked at.
        let mut tried = 0;
        for position in level.held {
            let alternative = self.held[position];
            self.charge(supply, (alternative.rank + 1).saturating_sub(tried))?;
            tried = alternative.rank + 1;
            self.demands[level.group].accepts = Accepts::Only(alternative.kind);
            if self.suffices(&alternative, depth)
                && self.descend(supply, flow, depth + 1, judge)? == End::Accepted
            {
                return Some(End::Accepted);
            }
        }
        self.charge(supply, level.alternatives.saturating_sub(tried))?;
        Some(End::Finished)
    }

    /// Whether there is enough of a kind for all groups down to `depth` that have chosen it.
    fn suffices(&self, alternative: &Alternative, depth: usize) -> bool {
        let (mut all, mut spent) = (0u64, 0u64);
        for demand in self.levels[..=depth].iter().map(|level| &self.demands[level.group]) {
            if demand.accepts == Accepts::Only(alternative.kind) {
                all = all.saturating_add(demand.amount);
                spent = spent.saturating_add(if demand.is_kept { 0 } else { demand.amount });
            }
        }
        all <= alternative.uses && spent <= alternative.spendable
    }
}
