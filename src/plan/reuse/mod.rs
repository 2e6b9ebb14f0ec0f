//! Lets a container go round. A walk fills a hundred pots and then empties them all, where a player
//! fills and empties the same few.

mod rounds;

use super::graph::NodeNo;
use super::settle::Settled;
use super::steps::Step;
use super::task::Task;
use crate::value::{Lot, Stack};

/// The goods that some steps make or gather, though others hand them back.
pub(super) struct Containers<'a> {
    task: Task<'a>,
    goods: &'a [NodeNo],
    /// One of each good.
    stacks: Vec<Stack>,
}

impl<'a> Containers<'a> {
    /// Gives nothing if there are none.
    pub fn new(task: Task<'a>, goods: &'a [NodeNo]) -> Option<Self> {
        (!goods.is_empty()).then_some(())?;
        let stacks = goods.iter().map(|&good| task.graph.good(good).cloned());
        Some(Self { task, goods, stacks: stacks.collect::<Option<_>>()? })
    }

    pub fn in_rounds(&self, steps: Vec<Step>) -> Vec<Step> {
        rounds::in_rounds(steps, &self.stacks)
    }

    /// How many of each would lie unused throughout, if the steps were made in rounds.
    pub fn unused(&self, steps: &[Step], settled: &Settled) -> Vec<(NodeNo, u64)> {
        let levels = levels(&self.in_rounds(steps.to_vec()), &self.stacks);
        let unused = |((&good, one), level): ((&NodeNo, &Stack), Level)| {
            let start = i128::from(self.task.held(good)) + i128::from(settled.missing_of(one));
            let count = u64::try_from(start.saturating_add(level.lowest?)).ok()?;
            Some((good, count.min(settled.leftovers.of_touched(one)))).filter(|it| it.1 > 0)
        };
        self.goods.iter().zip(&self.stacks).zip(levels).filter_map(unused).collect()
    }

    /// What was `lent` to a walk, less what its steps have lacked. Gives nothing if they have
    /// lacked none of that.
    pub fn less_shortfall(
        &self,
        lent: &[(NodeNo, u64)],
        settled: &Settled,
        gathered: &[(NodeNo, u64)],
    ) -> Option<Vec<(NodeNo, u64)>> {
        let less = |&(good, count): &(NodeNo, u64)| {
            let own = gathered.iter().filter(|it| it.0 == good).map(|it| it.1).sum();
            let lacking = settled.missing_of(self.task.graph.good(good)?).saturating_sub(own);
            Some((good, count.saturating_sub(lacking))).filter(|it| it.1 > 0)
        };
        Some(Vec::from_iter(lent.iter().filter_map(less))).filter(|fewer| fewer != lent)
    }
}

/// How some steps change the number of a container that there are.
#[derive(Clone, Copy, Default)]
struct Level {
    change: i128,
    /// The change so far at the moment when the fewest are left, if any are taken.
    lowest: Option<i128>,
}

impl Level {
    fn add(&mut self, next: Self, times: u64) {
        let all_but_last = next.change.saturating_mul(i128::from(times) - 1);
        let start = self.change.saturating_add(all_but_last.min(0));
        self.lowest =
            self.lowest.into_iter().chain(next.lowest.map(|it| it.saturating_add(start))).min();
        self.change = self.change.saturating_add(all_but_last).saturating_add(next.change);
    }
}

/// One for each of the `containers`.
fn levels(steps: &[Step], containers: &[Stack]) -> Vec<Level> {
    let mut all = vec![Level::default(); containers.len()];
    for step in steps {
        match step {
            Step::Repeat { times, steps } => {
                let rounds = all.iter_mut().zip(levels(steps, containers));
                rounds.for_each(|(level, round)| level.add(round, *times));
            }
            Step::Craft(crafts) => {
                for (lots, sign) in [(crafts.takes(), -1), (crafts.makes(), 1)] {
                    for Lot { stack, count } in lots {
                        let Some(at) = containers.iter().position(|it| *it == stack) else {
                            continue;
                        };
                        let change = sign * i128::from(count);
                        all[at].add(
                            Level { change, lowest: (sign < 0).then_some(change) },
                            crafts.times(),
                        );
                    }
                }
            }
        }
    }
    all
}
