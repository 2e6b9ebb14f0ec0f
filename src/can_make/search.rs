//! The search for one kind of item for each group of a workshop recipe, on a budget.
//!
//! Groups go in their authored order, and alternatives in the byte order of their names. One unit is
//! charged for each alternative tried. Each complete choice then costs one unit to solve the groups
//! that mix, if there are any, and one to be judged by the caller.

use std::ops::Range;

use super::flow::Flow;
use super::holdings::{Accepts, Demand, Holdings, Kind, accepted_by};
use crate::archive::Views;
use crate::model::rows::{ANY_AUX, members_for};
use crate::model::slot::ItemId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    /// The caller took a choice.
    Accepted,
    /// Every choice was tried.
    Finished,
    OverBudget,
}

#[derive(Clone, Default)]
pub(crate) struct Search {
    /// Each with the amount that is held.
    alternatives: Vec<(Kind, u64)>,
    /// For each group that does not mix, its position and its alternatives.
    levels: Vec<(usize, Range<usize>)>,
    /// By group.
    demands: Vec<Demand>,
    pub work: u32,
}

/// What a search runs on.
#[derive(Clone, Copy)]
pub(crate) struct Ground<'a> {
    pub views: &'a Views<'a>,
    pub holdings: &'a Holdings,
}

impl Search {
    /// Offers `judge` each choice that the holdings can supply, as one demand a group.
    pub fn run(
        &mut self,
        ground: Ground<'_>,
        flow: &mut Flow,
        recipe: u32,
        times: u64,
        judge: &mut dyn FnMut(&[Demand], &mut Flow) -> bool,
    ) -> End {
        let model = &ground.views.model;
        self.alternatives.clear();
        self.levels.clear();
        self.demands.clear();
        self.work = 0;
        for (position, group) in model.groups_of(model.recipe(recipe)).iter().enumerate() {
            let accepts = accepted_by(ground.views, recipe, group.ingredient);
            self.demands.push(Demand { accepts, amount: group.needed(times) });
            if !group.mixes() {
                let start = self.alternatives.len();
                list_alternatives(ground, group.ingredient, &mut self.alternatives);
                self.levels.push((position, start..self.alternatives.len()));
            }
        }
        self.descend(ground, flow, 0, judge).unwrap_or(End::OverBudget)
    }

    fn charge(&mut self, ground: Ground<'_>) -> Option<()> {
        (self.work < ground.views.model.book[0].search_limit).then(|| self.work += 1)
    }

    /// Gives nothing once the budget is spent.
    fn descend(
        &mut self,
        ground: Ground<'_>,
        flow: &mut Flow,
        level: usize,
        judge: &mut dyn FnMut(&[Demand], &mut Flow) -> bool,
    ) -> Option<End> {
        let Some((group, alternatives)) = self.levels.get(level).cloned() else {
            if self.levels.len() < self.demands.len() {
                self.charge(ground)?;
                if !ground.holdings.meet(ground.views, 0..ground.holdings.stacks.len(), &self.demands, flow) {
                    return Some(End::Finished);
                }
            }
            self.charge(ground)?;
            return Some(if judge(&self.demands, flow) { End::Accepted } else { End::Finished });
        };
        for alternative in alternatives {
            self.charge(ground)?;
            let (kind, held) = self.alternatives[alternative];
            self.demands[group].accepts = Accepts::Only(kind);
            let chosen = self.levels[..=level].iter().map(|(group, _)| self.demands[*group]);
            let same = chosen.filter(|demand| matches!(demand.accepts, Accepts::Only(other) if other == kind));
            if same.map(|demand| demand.amount).fold(0, u64::saturating_add) <= held
                && self.descend(ground, flow, level + 1, judge)? == End::Accepted
            {
                return Some(End::Accepted);
            }
        }
        Some(End::Finished)
    }
}

/// Appends the kinds that an ingredient accepts, in the order of their names. An item with any aux
/// stands for the aux values that are held, or else for 0.
pub(crate) fn list_alternatives(Ground { views, holdings }: Ground<'_>, ingredient: u32, list: &mut Vec<(Kind, u64)>) {
    let (start, members) = (list.len(), views.model.members_of(ingredient));
    let accepted = |(item, aux): Kind| members_for(members, item).any(|member| member.takes_aux(aux));
    let held = holdings.stacks.iter().filter(|held| held.count > 0 && accepted(held.kind));
    list.extend(held.map(|held| (held.kind, held.count.into())));
    let unheld = |item: u32| holdings.stacks.iter().all(|held| held.kind.0 != item);
    let stated = members.iter().filter(|member| member.aux != ANY_AUX || unheld(member.item));
    list.extend(stated.map(|member| ((member.item, member.aux as u16), 0)));
    list[start..].sort_unstable_by_key(|&((item, aux), _)| (views.item_name(ItemId::new(item)), aux));
    let mut end = start;
    for next in start..list.len() {
        if end > start && list[end - 1].0 == list[next].0 {
            list[end - 1].1 += list[next].1;
        } else {
            list[end] = list[next];
            end += 1;
        }
    }
    list.truncate(end);
}
