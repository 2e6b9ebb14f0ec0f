//! Turns rounds of a cycle into a block that repeats, so that a million crafts stay a few steps.

use std::collections::BTreeMap;

use super::fire::{Checkpoint, Playthrough};
use crate::plan::exact::{Budget, Exact, floor, mul};
use crate::plan::graph::Column;
use crate::plan::steps::Step;

/// The most rounds in one block. A cycle whose recipes have unlike sizes takes a few to come round.
const LONGEST: usize = 12;

/// By counter: how much must be there before some steps, and how they change it.
type CounterSwings = BTreeMap<usize, (i128, i128)>;

fn swings(log: &[(usize, i128)]) -> CounterSwings {
    let mut swings = CounterSwings::new();
    for &(counter, change) in log {
        let (needed, total) = swings.entry(counter).or_default();
        *total += change;
        *needed = (*needed).max(-*total);
    }
    swings
}

impl Playthrough<'_> {
    /// How many more times those steps can be played. They use up crafts, so there is an end.
    fn repeats(&self, swings: &CounterSwings) -> i128 {
        let allowed = |(&counter, &(needed, change)): (&usize, &(i128, i128))| match self.counters
            [counter]
            - needed
        {
            ..0 => Some(0),
            spare => (change < 0).then(|| floor(spare, -change) + 1),
        };
        swings.iter().filter_map(allowed).min().unwrap_or(0)
    }

    /// Repeats the last few of `rounds` as often as it can, and makes them one round. They
    /// must have each of the crafts in `together` that is still to be made.
    pub fn repeat_latest(
        &mut self,
        rounds: &mut Vec<Checkpoint>,
        together: &[Column],
        budget: &mut Budget,
    ) -> Exact<()> {
        let mut best: Option<(i128, usize, CounterSwings)> = None;
        for first in (rounds.len().saturating_sub(LONGEST)..rounds.len()).rev() {
            let log = &self.log[rounds[first].1..];
            budget.spend(4 * log.len())?;
            let swings = swings(log);
            let times = self.repeats(&swings);
            let has =
                |&craft: &Column| self.left(craft) == 0 || swings.contains_key(&craft.position());
            if together.iter().all(has) && times > best.as_ref().map_or(1, |&(times, ..)| times) {
                best = Some((times, first, swings));
            }
        }
        let Some((times, first, swings)) = best else { return Ok(()) };
        for (counter, (needed, change)) in swings {
            let deepest = needed + mul(times - 1, (-change).max(0))?;
            self.change(counter, -deepest);
            self.change(counter, deepest + mul(times, change)?);
        }
        let steps = self.steps.split_off(rounds[first].0);
        self.steps.push(Step::Repeat { times: times as u64 + 1, steps });
        rounds.truncate(first + 1);
        Ok(())
    }
}
