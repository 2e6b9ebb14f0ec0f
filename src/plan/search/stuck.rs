//! What to ask of the counts next, once some could not be put in order.
//!
//! Of any set of crafts, either none is made, or one is made first. That one must find its inputs
//! in the stock, or from moves outside the set. Where the counts allow that for none of the set,
//! these cases leave out the counts and no real plan. Otherwise the ways on are only guesses.

use std::collections::BTreeSet;

use ahash::AHashSet;

use super::order::Stuck;
use super::program::Program;
use crate::plan::exact::{Budget, Exact, mul};
use crate::plan::graph::{Action, Column, PlaceNo};
use crate::plan::simplex::Sum;

pub(super) struct Remedies {
    /// Each is a branch, the most hopeful first.
    pub constraints: Vec<Vec<Sum>>,
    /// Whether every real plan is in one of them.
    pub are_all: bool,
}

fn value(sum: &Sum, counts: &[i128]) -> Exact<i128> {
    sum.terms.iter().try_fold(sum.constant, |total, &(column, factor)| {
        Ok(mul(total, 1)? + mul(counts[column as usize], factor)?)
    })
}

/// That the sum is higher by `more` than at these counts.
fn raised(mut sum: Sum, counts: &[i128], more: i128) -> Exact<Sum> {
    sum.constant -= value(&sum, counts)? + more;
    Ok(sum)
}

fn at_most(crafts: &[Column], total: i128) -> Sum {
    Sum { constant: total, terms: crafts.iter().map(|&craft| (craft.0, -1)).collect() }
}

pub(super) fn ways_out(
    program: &Program<'_>,
    counts: &[i128],
    stuck: &Stuck,
    budget: &mut Budget,
) -> Exact<Remedies> {
    budget.spend(8 * program.columns())?;
    let mut surpluses = program.surpluses()?;
    let cycle = match stuck {
        Stuck::Cycle(cycle) => cycle,
        &Stuck::Wasted(place, lacking) => {
            let more = raised(surpluses.swap_remove(place.position()), counts, lacking)?;
            // Or the counts ask for more of what a fuel leaves than its fires can give.
            let burns = program.scope.makers(place).filter(|&it| program.burns_for_remainder(it));
            let fewer = burns.map(|burn| vec![at_most(&[burn], counts[burn] - 1)]);
            let constraints = [vec![more]].into_iter().chain(fewer).collect();
            return Ok(Remedies { constraints, are_all: false });
        }
    };
    let columns = |is_wanted: &dyn Fn(Column, i128) -> bool| -> Vec<Column> {
        cycle
            .iter()
            .filter(|&&(craft, left)| is_wanted(craft, left))
            .map(|&(craft, _)| craft)
            .collect()
    };
    let (unmade, stuck, all) = (
        columns(&|craft, left| left == counts[craft]),
        columns(&|_, left| left > 0),
        columns(&|_, _| true),
    );
    let supplies = Supplies { program, surpluses };
    // The smaller the set, the fewer the branches.
    for set in unmade.chunks(1).chain([&unmade[..]]).filter(|set| !set.is_empty()) {
        let mut constraints = Vec::new();
        for &first in set {
            budget.spend(program.columns())?;
            let mut unmet = supplies.for_first(first, set);
            unmet.retain(|sum| value(sum, counts).is_ok_and(|value| value < 0));
            constraints.push(unmet);
        }
        if constraints.iter().all(|unmet| !unmet.is_empty()) {
            constraints.push(vec![at_most(set, 0)]);
            return Ok(Remedies { constraints, are_all: true });
        }
    }
    // Less of what is stuck, other items for it, more of some input from outside the cycle, or less
    // of the rest.
    let mut constraints = Vec::new();
    for &craft in &stuck {
        for supply in
            supplies.for_first(craft, &all).into_iter().filter(|supply| !supply.terms.is_empty())
        {
            constraints.push(vec![raised(supply, counts, 1)?]);
        }
    }
    let fewer = |&craft: &Column| vec![at_most(&[craft], counts[craft] - 1)];
    constraints.extend(columns(&|_, left| left == 0).iter().map(fewer));
    let pools = all.iter().flat_map(|&craft| program.get(craft).takes(false));
    let feeds = pools.flat_map(|&(pool, _)| program.scope.makers(program.scope.source(pool)));
    let feeds: BTreeSet<_> = feeds.filter(|&feed| counts[feed] > 0).collect();
    constraints.splice(..0, stuck.iter().chain(&feeds).map(fewer));
    Ok(Remedies { constraints, are_all: false })
}

struct Supplies<'a> {
    program: &'a Program<'a>,
    /// By place.
    surpluses: Vec<Sum>,
}

impl Supplies<'_> {
    /// What must be at least 0 for a craft to be the first of a set. For each pool, and for each
    /// good that alone feeds some: all that can be there by then, less what the craft needs.
    fn for_first(&self, craft: Column, set: &[Column]) -> Vec<Sum> {
        let (program, scope) = (self.program, self.program.scope);
        let mut needs = Vec::<(Vec<PlaceNo>, i128)>::new();
        for &(node, units) in program.task.takes(program.get(craft)) {
            let makers = scope.makers(scope.source(node)).map(|maker| program.get(maker));
            let (mut goods, mut least) = (Vec::new(), i128::MAX);
            for maker in makers {
                let feeds = scope.makers(scope.source(maker.takes[0].0));
                let is_fuel = matches!(maker.action, Action::Burn);
                let fuels =
                    feeds.filter(|_| is_fuel).map(|feed| (program.fed(program.get(feed)).0, 1));
                let own = (!is_fuel)
                    .then(|| program.fed(maker))
                    .map(|(good, level)| (good, level * i128::from(units)));
                for (good, level) in fuels.chain(own) {
                    goods.push(good);
                    least = least.min(level);
                }
            }
            match needs.iter_mut().find(|(known, _)| *known == goods) {
                Some((_, total)) => *total = total.saturating_add(least),
                None => needs.push((goods, least)),
            }
        }
        needs
            .iter()
            .map(|(goods, needed)| self.supply(goods, (*needed).min(1 << 100), set))
            .collect()
    }

    fn supply(&self, goods: &[PlaceNo], needed: i128, set: &[Column]) -> Sum {
        let (program, scope) = (self.program, self.program.scope);
        let inside: AHashSet<_> = set.iter().map(|&craft| scope.moves[craft]).collect();
        // A remainder is from inside too, if only crafts of the set could leave it.
        let is_inside = |column: Column| {
            let Some(&step) = scope.moves.get(column.position()) else { return false };
            let is_feed = matches!(program.get(column).action, Action::Feed);
            let users = || program.task.graph.node(program.get(column).gives[0].0).users.iter();
            inside.contains(&step)
                || (is_feed && users().all(|user| inside.contains(user) || !scope.moves.has(*user)))
        };
        let mut sum = Sum { constant: -needed, terms: Vec::new() };
        for &good in goods {
            sum.constant += program.stock_level(good);
            for same in self.surpluses[good].terms.chunk_by(|a, b| a.0 == b.0) {
                let gain: i128 = same.iter().map(|&(_, level)| level).sum();
                sum.terms.extend(
                    (gain > 0 && !is_inside(Column(same[0].0))).then_some((same[0].0, gain)),
                );
            }
        }
        sum
    }
}
