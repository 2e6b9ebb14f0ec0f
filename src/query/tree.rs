//! A plan as a tree: under each item, what it is made from.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use serde::Serialize;

use super::plan::{PlanAnswer, PlanCrafts, PlanRepeat, PlanStep};
use crate::book::Book;
use crate::value::{ItemId, Stack};

/// One line of a plan's tree. What it is made from follows it, one level deeper.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct PlanBranch<'a> {
    /// 0 for a goal.
    pub depth: usize,
    /// The item.
    pub item: String,
    /// How many are needed from this source.
    pub count: u64,
    /// What they are needed as.
    pub role: PlanRole,
    /// Where they come from.
    pub source: PlanSource,
    /// The recipe that makes them, if they are made here.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub recipe: Option<&'a str>,
    /// How often that is crafted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub times: Option<u64>,
}

/// What a [`PlanBranch`] is needed as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum PlanRole {
    /// It is to be held at the end.
    Goal,
    /// It is consumed.
    Ingredient,
    /// It is burnt.
    Fuel,
    /// It is kept, or worn.
    Tool,
}

/// Where a [`PlanBranch`] comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum PlanSource {
    /// The stock.
    Held,
    /// What is missing.
    Gathered,
    /// The branch's recipe.
    Made,
    /// Crafts that an earlier line shows.
    MadeAbove,
    /// A later step of a block that repeats.
    EarlierRound,
}

#[derive(Clone, Copy)]
pub(super) struct Held<'a> {
    pub stock: &'a [Stack],
    /// These count only towards the goal.
    pub protected: &'a [ItemId],
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Source {
    Held,
    Gathered,
    /// A run of crafts, by its position.
    Made(usize),
    /// A later step of a block that repeats.
    EarlierRound,
}

/// An amount of an item from one source.
struct Branch<'a> {
    item: &'a str,
    count: u64,
    source: Source,
    role: PlanRole,
}

/// By item: what there is of it from each source, oldest first.
#[derive(Default)]
struct Piles(BTreeMap<String, VecDeque<(Source, u64)>>);

impl Piles {
    fn add(&mut self, item: &str, source: Source, count: u64) {
        self.0.entry(item.to_owned()).or_default().push_back((source, count));
    }

    fn take<'a>(
        &mut self,
        item: &'a str,
        mut wanted: u64,
        role: PlanRole,
        branches: &mut Vec<Branch<'a>>,
    ) {
        let pile = self.0.entry(item.to_owned()).or_default();
        while wanted > 0 {
            let (source, there) = pile.pop_front().unwrap_or((Source::EarlierRound, wanted));
            let count = there.min(wanted);
            branches.extend((count > 0).then_some(Branch { item, count, source, role }));
            wanted -= count;
            if there > count {
                pile.push_front((source, there - count));
            }
        }
    }

    /// A tool stays in its pile.
    fn borrow<'a>(&self, item: &'a str, count: u64) -> Branch<'a> {
        let oldest = self.0.get(item).and_then(VecDeque::front);
        Branch {
            item,
            count,
            source: oldest.map_or(Source::EarlierRound, |&(source, _)| source),
            role: PlanRole::Tool,
        }
    }
}

fn flatten<'a, 'b>(
    steps: &'b [PlanStep<'a>],
    rounds: u64,
    runs: &mut Vec<(&'b PlanCrafts<'a>, u64)>,
) {
    for step in steps {
        match step {
            PlanStep::Craft(crafts) => runs.push((crafts, rounds)),
            PlanStep::Repeat(PlanRepeat { times, steps }) => {
                flatten(steps, rounds.saturating_mul(*times), runs)
            }
        }
    }
}

pub(super) fn of<'a>(book: &Book, plan: &PlanAnswer<'a>, held: Held<'_>) -> Vec<PlanBranch<'a>> {
    let (mut piles, mut runs) = (Piles::default(), Vec::new());
    let stock = |are_protected: bool| {
        let stacks = held
            .stock
            .iter()
            .filter(move |stack| held.protected.contains(&stack.item()) == are_protected);
        let known = stacks.filter(|stack| book.item_by_id(stack.item()).is_some());
        known.map(|stack| (book.kind_name(stack), u64::from(stack.count())))
    };
    stock(false).for_each(|(item, count)| piles.add(&item, Source::Held, count));
    // By item: the latest tool that has been begun, and the uses that it has left.
    let mut begun = BTreeMap::<&str, (Source, u64)>::new();
    plan.missing.iter().for_each(|(item, &count)| piles.add(item, Source::Gathered, count));
    flatten(&plan.steps, 1, &mut runs);
    let (mut inputs, mut roots) = (Vec::new(), Vec::new());
    for (position, &(crafts, rounds)) in runs.iter().enumerate() {
        let (times, mut branches) = (crafts.times.saturating_mul(rounds), Vec::new());
        crafts.takes.iter().for_each(|(item, count)| {
            piles.take(item, count.saturating_mul(times), PlanRole::Ingredient, &mut branches)
        });
        crafts.fuel.iter().for_each(|(item, count)| {
            piles.take(item, count.saturating_mul(rounds), PlanRole::Fuel, &mut branches)
        });
        branches.extend(crafts.keeps.iter().map(|(item, &count)| piles.borrow(item, count)));
        for (item, wear) in &crafts.wears {
            let life = book
                .stack(item, 1)
                .ok()
                .and_then(|tool| book.item_by_id(tool.item()))
                .map(|tool| tool.max_damage());
            let life = life.filter(|&life| life > 0).map_or(u64::MAX, u64::from);
            let (source, left) = begun.entry(item).or_insert((Source::Held, 0));
            branches.extend((*left >= *wear).then_some(Branch {
                item,
                count: 1,
                source: *source,
                role: PlanRole::Tool,
            }));
            let crafts_left = times.saturating_sub(*left / wear);
            let tools = crafts_left.div_ceil((life / wear).max(1));
            piles.take(item, tools, PlanRole::Tool, &mut branches);
            *left = match branches.last().filter(|_| tools > 0) {
                Some(latest) => {
                    *source = latest.source;
                    life.saturating_sub(
                        (crafts_left - (tools - 1) * (life / wear)).saturating_mul(*wear),
                    )
                }
                None => *left - times * wear,
            };
        }
        crafts.makes.iter().for_each(|(item, count)| {
            piles.add(item, Source::Made(position), count.saturating_mul(times))
        });
        inputs.push(branches);
    }
    stock(true).for_each(|(item, count)| {
        piles.0.entry(item).or_default().push_front((Source::Held, count))
    });
    plan.goal.iter().for_each(|(item, &count)| piles.take(item, count, PlanRole::Goal, &mut roots));

    let (mut lines, mut shown) = (Vec::new(), BTreeSet::new());
    let mut waiting = Vec::from_iter(roots.iter().rev().map(|root| (root, 0)));
    while let Some((&Branch { item, count, source, role }, depth)) = waiting.pop() {
        let (source, run) = match source {
            Source::Held => (PlanSource::Held, None),
            Source::Gathered => (PlanSource::Gathered, None),
            Source::EarlierRound => (PlanSource::EarlierRound, None),
            Source::Made(position) if !shown.insert(position) => (PlanSource::MadeAbove, None),
            Source::Made(position) => {
                waiting.extend(inputs[position].iter().rev().map(|input| (input, depth + 1)));
                (PlanSource::Made, Some(runs[position]))
            }
        };
        lines.push(PlanBranch {
            depth,
            item: item.to_owned(),
            count,
            role,
            source,
            recipe: run.map(|(crafts, _)| crafts.recipe),
            times: run.map(|(crafts, rounds)| crafts.times.saturating_mul(rounds)),
        });
    }
    lines
}
