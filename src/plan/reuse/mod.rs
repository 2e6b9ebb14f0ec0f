//! Lets a container go round. A walk fills a hundred pots and then empties them all, where a player
//! fills and empties the same few.

mod rounds;

use ahash::{AHashMap, RandomState};
use indexmap::IndexSet;

use super::graph::NodeNo;
use super::settle::Settled;
use super::steps::Step;
use super::task::Task;
use crate::value::Stack;

/// One item of each pile.
type Piles = IndexSet<Stack, RandomState>;

/// The goods that some steps make or gather, though others hand them back.
pub(super) struct Containers<'a> {
    task: Task<'a>,
    goods: &'a [NodeNo],
    /// Those of the goods, in their order.
    stacks: Piles,
}

impl<'a> Containers<'a> {
    /// Gives nothing if there are none.
    pub fn new(task: Task<'a>, goods: &'a [NodeNo]) -> Option<Self> {
        (!goods.is_empty()).then_some(())?;
        let stacks = goods.iter().map(|&good| task.graph.good(good).cloned());
        let stacks: Piles = stacks.collect::<Option<_>>()?;
        (stacks.len() == goods.len()).then_some(Self { task, goods, stacks })
    }

    pub fn in_rounds(&self, steps: Vec<Step>) -> Vec<Step> {
        rounds::in_rounds(steps, &self.stacks)
    }

    /// How many of each would lie unused throughout, if the steps were made in rounds.
    pub fn unused(&self, steps: &[Step], settled: &Settled) -> Vec<(NodeNo, u64)> {
        let levels = levels(&self.in_rounds(steps.to_vec()), &self.stacks);
        let unused = |(position, (&good, one)): (usize, (&NodeNo, &Stack))| {
            let start = i128::from(self.task.held(good)) + i128::from(settled.missing_of(one));
            let count = u64::try_from(start.saturating_add(levels.get(&position)?.lowest?)).ok()?;
            Some((good, count.min(settled.leftovers.of_touched(one)))).filter(|it| it.1 > 0)
        };
        self.goods.iter().zip(&self.stacks).enumerate().filter_map(unused).collect()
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

/// By the position of each of the `containers` that the steps touch.
fn levels(steps: &[Step], containers: &Piles) -> AHashMap<usize, Level> {
    let mut all = AHashMap::<_, Level>::new();
    for step in steps {
        match step {
            Step::Repeat { times, steps } => {
                for (position, round) in levels(steps, containers) {
                    all.entry(position).or_default().add(round, *times);
                }
            }
            Step::Craft(crafts) => {
                let taken =
                    crafts.takes().into_iter().map(|lot| (lot.stack, -i128::from(lot.count)));
                let made = crafts.makes().into_iter().map(|lot| (lot.stack, lot.count.into()));
                for (one, change) in taken.chain(made) {
                    let Some(position) = containers.get_index_of(&one) else { continue };
                    let level = Level { change, lowest: (change < 0).then_some(change) };
                    all.entry(position).or_default().add(level, crafts.times());
                }
            }
        }
    }
    all
}
