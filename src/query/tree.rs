//! A plan as a tree: under each item, what it is made from.

use std::collections::{BTreeMap, BTreeSet};

use super::plan_answer::{
    PlanAnswer, PlanBranch, PlanCrafts, PlanRepeat, PlanRole, PlanSource, PlanStep,
};
use crate::book::Book;
use crate::plan::KeptStock;
use crate::value::{ItemId, Portions};

#[derive(Clone, Copy)]
pub(super) struct StartingStock<'a> {
    pub stock: &'a KeptStock,
    /// These count only towards the goal.
    pub protected: &'a [ItemId],
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Provenance {
    Held,
    Gathered,
    /// A run of crafts, by its position.
    Made(usize),
    /// A later step of a block that repeats.
    EarlierRound,
}

/// An amount of an item from one source.
struct Supplied<'a> {
    item: &'a str,
    count: u64,
    source: Provenance,
    role: PlanRole,
}

/// By item: what there is of it from each source, oldest first.
#[derive(Default)]
struct Ledger(BTreeMap<String, Portions<Provenance>>);

impl Ledger {
    fn add(&mut self, item: &str, source: Provenance, count: u64) {
        self.0.entry(item.to_owned()).or_default().0.push_back((source, count));
    }

    fn take<'a>(
        &mut self,
        item: &'a str,
        mut wanted: u64,
        role: PlanRole,
        branches: &mut Vec<Supplied<'a>>,
    ) {
        let pile = self.0.entry(item.to_owned()).or_default();
        let mut branch = |source, count| {
            branches.extend((count > 0).then_some(Supplied { item, count, source, role }))
        };
        for (source, count) in pile.take(wanted) {
            branch(source, count);
            wanted -= count;
        }
        branch(Provenance::EarlierRound, wanted);
    }

    /// A tool stays in its pile.
    fn borrow<'a>(&self, item: &'a str, count: u64) -> Supplied<'a> {
        let oldest = self.0.get(item).and_then(|pile| pile.0.front());
        Supplied {
            item,
            count,
            source: oldest.map_or(Provenance::EarlierRound, |&(source, _)| source),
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

pub(super) fn of<'a>(
    book: &Book,
    plan: &PlanAnswer<'a>,
    held: StartingStock<'_>,
) -> Vec<PlanBranch<'a>> {
    let (mut sources, mut runs) = (Ledger::default(), Vec::new());
    let stock = |are_protected: bool| {
        let lots = held
            .stock
            .lots()
            .filter(move |lot| held.protected.contains(&lot.stack.item()) == are_protected);
        lots.map(|lot| (book.kind_name(&lot.stack), lot.count))
    };
    stock(false).for_each(|(item, count)| sources.add(&item, Provenance::Held, count));
    // By item: the latest tool that has been begun, and the uses that it has left.
    let mut begun = BTreeMap::<&str, (Provenance, u64)>::new();
    plan.missing.iter().for_each(|(item, &count)| sources.add(item, Provenance::Gathered, count));
    flatten(&plan.steps, 1, &mut runs);
    let (mut inputs, mut roots) = (Vec::new(), Vec::new());
    for (position, &(crafts, rounds)) in runs.iter().enumerate() {
        let (times, mut branches) = (crafts.times.saturating_mul(rounds), Vec::new());
        crafts.takes.iter().for_each(|(item, count)| {
            sources.take(item, count.saturating_mul(times), PlanRole::Ingredient, &mut branches)
        });
        crafts.fuel.iter().for_each(|(item, count)| {
            sources.take(item, count.saturating_mul(rounds), PlanRole::Fuel, &mut branches)
        });
        branches.extend(crafts.keeps.iter().map(|(item, &count)| sources.borrow(item, count)));
        for (item, wear) in &crafts.wears {
            let life = book
                .stack(item, 1)
                .ok()
                .and_then(|tool| book.item_by_id(tool.item()))
                .map(|tool| tool.max_damage());
            let life = life.filter(|&life| life > 0).map_or(u64::MAX, u64::from);
            let (source, left) = begun.entry(item).or_insert((Provenance::Held, 0));
            branches.extend((*left >= *wear).then_some(Supplied {
                item,
                count: 1,
                source: *source,
                role: PlanRole::Tool,
            }));
            let crafts_left = times.saturating_sub(*left / wear);
            let tools = crafts_left.div_ceil((life / wear).max(1));
            sources.take(item, tools, PlanRole::Tool, &mut branches);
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
            sources.add(item, Provenance::Made(position), count.saturating_mul(times))
        });
        crafts.wins.iter().chain(&crafts.left_by_fuel(book)).for_each(|(item, count)| {
            sources.add(item, Provenance::Made(position), count.saturating_mul(rounds))
        });
        inputs.push(branches);
    }
    stock(true).for_each(|(item, count)| {
        sources.0.entry(item).or_default().0.push_front((Provenance::Held, count))
    });
    plan.goal
        .iter()
        .for_each(|(item, &count)| sources.take(item, count, PlanRole::Goal, &mut roots));

    let (mut lines, mut shown) = (Vec::new(), BTreeSet::new());
    let mut waiting = Vec::from_iter(roots.iter().rev().map(|root| (root, 0)));
    while let Some((&Supplied { item, count, source, role }, depth)) = waiting.pop() {
        let (source, run) = match source {
            Provenance::Held => (PlanSource::Held, None),
            Provenance::Gathered => (PlanSource::Gathered, None),
            Provenance::EarlierRound => (PlanSource::EarlierRound, None),
            Provenance::Made(position) if !shown.insert(position) => (PlanSource::MadeAbove, None),
            Provenance::Made(position) => {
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
