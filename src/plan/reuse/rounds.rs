//! Regroups steps into rounds, so that containers come back before more are needed.

use ahash::{AHashMap, AHashSet};
use num_integer::gcd;

use super::Piles;
use crate::plan::steps::{Crafts, Step};
use crate::value::{Lot, Stack};

/// How many steps a round may span, and how often it is widened. These keep the time linear.
const LONGEST: usize = 512;
const MOST_WIDENINGS: usize = 4;

/// What one craft of a step takes and makes. Both are empty for a block that repeats.
#[derive(Default)]
struct Exchange {
    takes: Vec<Lot>,
    makes: Vec<Lot>,
}

/// The positions of some steps, last first, each with its crafts in one round.
type Round = Vec<(usize, u64)>;

struct Regrouping<'a> {
    containers: &'a Piles,
    steps: Vec<Step>,
    /// By step.
    exchanges: Vec<Exchange>,
}

/// The same crafts, but those between filling one of the `containers` and handing it back are made
/// in rounds.
pub(super) fn in_rounds(steps: Vec<Step>, containers: &Piles) -> Vec<Step> {
    let exchanges = steps.iter().map(Exchange::of).collect();
    // Each block follows what is left of the step that it ends with.
    let mut blocks = vec![Vec::new(); steps.len()];
    let mut regrouping = Regrouping { containers, steps, exchanges };
    for (last, blocks) in blocks.iter_mut().enumerate().rev() {
        while let Some(round) = regrouping.widest_round(last) {
            blocks.extend(regrouping.take_block(&round));
        }
    }
    let is_used_up = |step: &Step| matches!(step, Step::Craft(crafts) if crafts.times() == 0);
    let all = regrouping.steps.into_iter().zip(blocks);
    let all = all.flat_map(|(step, block)| [step].into_iter().chain(block));
    all.filter(|step| !is_used_up(step)).collect()
}

impl Exchange {
    fn of(step: &Step) -> Self {
        match step {
            Step::Craft(crafts) => Self { takes: crafts.takes(), makes: crafts.makes() },
            Step::Repeat { .. } => Self::default(),
        }
    }
}

impl Regrouping<'_> {
    /// Gives nothing unless the step is a run that has crafts left.
    fn crafts(&self, position: usize) -> Option<&Crafts> {
        match &self.steps[position] {
            Step::Craft(crafts) if crafts.times() > 0 => Some(crafts),
            _ => None,
        }
    }

    fn handed_back(&self, position: usize) -> impl Iterator<Item = &Stack> {
        let made = self.exchanges[position].makes.iter().map(|lot| &lot.stack);
        made.filter(|one| self.containers.contains(*one))
    }

    /// A round that ends with the step `last`, and that the runs have crafts for. Where its other
    /// steps hand back other containers, it takes in the filling of those too.
    fn widest_round(&self, last: usize) -> Option<Round> {
        let (mut returned, mut widest) = (AHashSet::from_iter(self.handed_back(last)), None);
        for _ in 0..=MOST_WIDENINGS {
            let Some(round) = self.round(last, &returned).filter(|it| self.times(it) > 0) else {
                break;
            };
            let known = returned.len();
            returned.extend(round.iter().flat_map(|&(position, _)| self.handed_back(position)));
            widest = Some(round);
            if returned.len() == known {
                break;
            }
        }
        widest
    }

    /// The steps before `last` whose products hold some of these containers: they take more of
    /// them, empty or filled, than they hand back.
    fn filling(&self, last: usize, returned: &AHashSet<&Stack>) -> Vec<usize> {
        // By pile: how many containers one of its items stands for.
        let mut holds = AHashMap::<_, f64>::from_iter(returned.iter().map(|&one| (one, 1.0)));
        let first = if returned.is_empty() { last } else { last.saturating_sub(LONGEST) };
        let mut steps = Vec::new();
        for position in (first..last).filter(|&position| self.crafts(position).is_some()) {
            let Exchange { takes, makes } = &self.exchanges[position];
            let held = |lot: &Lot| holds.get(&lot.stack).map_or(0.0, |it| it * lot.count as f64);
            let is_returned = |lot: &&Lot| returned.contains(&lot.stack);
            let taken: f64 = takes.iter().map(held).sum();
            if taken == 0.0 {
                continue;
            }
            let kept = taken - makes.iter().filter(is_returned).map(held).sum::<f64>();
            // Anything less is an error of rounding.
            if kept > taken * 1e-9 {
                let products = makes.iter().filter(|lot| !self.containers.contains(&lot.stack));
                holds.extend(products.map(|lot| (&lot.stack, kept / lot.count as f64)));
                steps.push(position);
            }
        }
        steps
    }

    /// The smallest round that ends with the step `last` and leaves nothing over. It wastes no fuel
    /// either, so that the rounds never need more of anything than the runs did.
    fn round(&self, last: usize, returned: &AHashSet<&Stack>) -> Option<Round> {
        let (mut round, mut wanted) = (Round::new(), AHashMap::<&Stack, u64>::new());
        for position in self.filling(last, returned).into_iter().chain([last]).rev() {
            let Exchange { takes, makes } = &self.exchanges[position];
            let mut products = makes.iter().filter(|lot| !self.containers.contains(&lot.stack));
            let (amount, each) =
                match products.find_map(|lot| Some((wanted.remove(&lot.stack)?, lot.count))) {
                    Some(demand) => demand,
                    None if position == last => (1, 1),
                    None => continue,
                };
            let batch = each.checked_mul(self.crafts(position)?.crafts_per_fire())?;
            let factor = batch / gcd(amount, batch);
            for count in round.iter_mut().map(|(_, times)| times).chain(wanted.values_mut()) {
                *count = count.checked_mul(factor)?;
            }
            let times = amount.checked_mul(factor)? / each;
            for Lot { stack, count } in takes {
                let total = wanted.entry(stack).or_default();
                *total = total.checked_add(count.checked_mul(times)?)?;
            }
            round.push((position, times));
        }
        (round.len() > 1).then_some(round)
    }

    /// How many such rounds the runs have crafts for.
    fn times(&self, round: &Round) -> u64 {
        let allowed = |&(position, each): &(usize, u64)| {
            self.crafts(position).map_or(0, |crafts| crafts.separable() / each)
        };
        round.iter().map(allowed).min().unwrap_or(0)
    }

    /// Takes all of those rounds out of the runs.
    fn take_block(&mut self, round: &Round) -> Vec<Step> {
        let (times, mut steps) = (self.times(round), Vec::new());
        for &(position, each) in round.iter().rev() {
            if let Step::Craft(crafts) = &mut self.steps[position] {
                steps.push(Step::Craft(crafts.split_off(each, times)));
            }
        }
        if times > 1 { vec![Step::Repeat { times, steps }] } else { steps }
    }
}
