//! A plan as a tree: under each item, what it is made from.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::io::{self, Write};

use craftdex::query::{PlanAnswer, PlanCrafts, PlanStep};
use craftdex::{Book, ItemId, Stack};

use crate::text::{self, line};

/// A deeper branch is drawn at this depth, so that a long chain takes no more room than its steps.
const DEEPEST: usize = 32;
const AS_TOOL: &str = " as a tool";

#[derive(Clone, Copy)]
pub struct Held<'a> {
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
    /// Empty for an ingredient.
    role: &'static str,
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
        role: &'static str,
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
            role: AS_TOOL,
        }
    }
}

fn flatten<'a>(steps: &'a [PlanStep<'a>], rounds: u64, runs: &mut Vec<(&'a PlanCrafts<'a>, u64)>) {
    for step in steps {
        match step {
            PlanStep::Craft(crafts) => runs.push((crafts, rounds)),
            PlanStep::Repeat { times, steps } => {
                flatten(steps, rounds.saturating_mul(*times), runs)
            }
        }
    }
}

pub fn show(
    out: &mut impl Write,
    book: &Book,
    plan: &PlanAnswer<'_>,
    held: Held<'_>,
) -> io::Result<()> {
    let (mut piles, mut runs) = (Piles::default(), Vec::new());
    let stock = |are_protected: bool| {
        let stacks = held
            .stock
            .iter()
            .filter(move |stack| held.protected.contains(&stack.item()) == are_protected);
        stacks.filter_map(|stack| {
            Some((
                text::with_aux(book.item_by_id(stack.item())?.name(), stack.aux()),
                u64::from(stack.count()),
            ))
        })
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
            piles.take(item, count.saturating_mul(times), "", &mut branches)
        });
        crafts.fuel.iter().for_each(|(item, count)| {
            piles.take(item, count.saturating_mul(rounds), " as fuel", &mut branches)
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
                role: AS_TOOL,
            }));
            let crafts_left = times.saturating_sub(*left / wear);
            let tools = crafts_left.div_ceil((life / wear).max(1));
            piles.take(item, tools, AS_TOOL, &mut branches);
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
    plan.goal.iter().for_each(|(item, &count)| piles.take(item, count, "", &mut roots));

    let (mut shown, mut waiting) =
        (BTreeSet::new(), Vec::from_iter(roots.iter().rev().map(|root| (root, 0))));
    while let Some((Branch { item, count, source, role }, depth)) = waiting.pop() {
        let origin = match *source {
            Source::Held => "held".to_owned(),
            Source::Gathered => "to gather".to_owned(),
            Source::EarlierRound => "from an earlier round".to_owned(),
            Source::Made(position) if !shown.insert(position) => "made above".to_owned(),
            Source::Made(position) => {
                let (crafts, rounds) = runs[position];
                waiting.extend(
                    inputs[position].iter().rev().map(|input| (input, DEEPEST.min(depth + 1))),
                );
                let station = book.recipe(crafts.recipe).map_or("", |recipe| recipe.station());
                let at = if station.is_empty() { String::new() } else { format!(" at {station}") };
                format!("{} x {}{at}", crafts.times.saturating_mul(rounds), crafts.recipe)
            }
        };
        line(
            out,
            format_args!(
                "{}{count} x {}{role}: {origin}",
                "  ".repeat(depth),
                text::brief_named(book, item)
            ),
        )?;
    }
    Ok(())
}
