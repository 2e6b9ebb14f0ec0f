//! Plays steps on the stock, and takes the goal from what they leave.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use ahash::RandomState;
use indexmap::IndexMap;
use petgraph::algo::dinics;
use petgraph::graph::{DiGraph, EdgeIndex};

use super::goal::Goal;
use super::graph::NodeNo;
use super::replay::{Replay, Trade};
use super::steps::Step;
use super::stock::StockPiles;
use super::task::Task;
use crate::can_make::holdings::Kind;
use crate::value::{Lot, Stack};

/// Lots in the order of their kinds, with each pile once.
#[derive(Clone, Default)]
struct Sorted(Vec<Lot>);

fn kind(stack: &Stack) -> Kind {
    (stack.item(), stack.aux())
}

/// Where the lots of a stack's kind lie, among lots in the order of their kinds.
fn of_kind(lots: &[Lot], stack: &Stack) -> Range<usize> {
    let start = lots.partition_point(|own| kind(&own.stack) < kind(stack));
    let alike = lots[start..].iter().take_while(|own| kind(&own.stack) == kind(stack));
    start..start + alike.count()
}

/// The count of a pile, or 0, among lots in the order of their kinds.
fn count_in(lots: &[Lot], one: &Stack) -> u64 {
    lots[of_kind(lots, one)].iter().find(|own| own.stack == *one).map_or(0, |own| own.count)
}

impl Sorted {
    fn position(&self, one: &Stack) -> Result<usize, usize> {
        let alike = of_kind(&self.0, one);
        alike.clone().find(|&at| self.0[at].stack == *one).ok_or(alike.end)
    }

    /// The count of a pile, which starts at what `first` gives.
    fn count(&mut self, one: &Stack, first: impl FnOnce() -> u64) -> &mut u64 {
        let position = self.position(one).unwrap_or_else(|end| {
            self.0.insert(end, Lot::new(one, first()));
            end
        });
        &mut self.0[position].count
    }

    fn add(&mut self, one: &Stack, count: u64, first: impl FnOnce() -> u64) -> Option<()> {
        let own = self.count(one, first);
        *own = own.checked_add(count)?;
        Some(())
    }
}

/// What is held at the end. Most callers never ask, and a stock may have thousands of piles, so
/// they are listed only on demand.
#[derive(Clone, Default)]
pub(super) struct Leftovers {
    stock: Option<Arc<StockPiles>>,
    /// The piles that the plan has touched, as they end.
    touched: Sorted,
    all: OnceLock<Vec<Lot>>,
}

impl Leftovers {
    /// What is left of a pile, or 0 unless the plan has touched it.
    pub fn of_touched(&self, one: &Stack) -> u64 {
        count_in(&self.touched.0, one)
    }

    pub fn all(&self) -> &[Lot] {
        self.all.get_or_init(|| {
            let stock = self.stock.iter().flat_map(|stock| stock.lots());
            let untouched = stock.filter(|lot| self.touched.position(&lot.stack).is_err());
            let all = untouched.chain(self.touched.0.iter().cloned());
            let mut all: Vec<_> = all.filter(|lot| lot.count > 0).collect();
            all.sort_by_key(|lot| (kind(&lot.stack), lot.stack.damage()));
            all
        })
    }
}

impl PartialEq for Leftovers {
    fn eq(&self, other: &Self) -> bool {
        self.all() == other.all()
    }
}

impl Eq for Leftovers {}

impl std::fmt::Debug for Leftovers {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.all().fmt(f)
    }
}

pub(super) struct Settled {
    /// With the items that each choice among several has come to.
    pub goal: Vec<Lot>,
    /// In the order of their kinds.
    pub missing: Vec<Lot>,
    /// Whether the steps need more than was said to be gathered. That is missing too.
    pub needs_more: bool,
    pub leftovers: Leftovers,
}

impl Settled {
    pub fn missing_of(&self, one: &Stack) -> u64 {
        count_in(&self.missing, one)
    }
}

struct Settling<'a> {
    task: Task<'a>,
    missing: Sorted,
    touched: Sorted,
    needs_more: bool,
}

/// Gives nothing if a step does not fit its recipe, or a count is too large.
pub(super) fn settle(
    task: Task<'_>,
    steps: &[Step],
    gathered: &[(NodeNo, u64)],
) -> Option<Settled> {
    let trades = Replay::of_plan(&task.book.views().model, steps, task.is_average)?.trades()?;
    let touched = Sorted(Vec::with_capacity(trades.len() + task.goal.len()));
    let mut settling = Settling { task, missing: Sorted::default(), touched, needs_more: false };
    let mut gathered: Vec<_> =
        gathered.iter().filter_map(|it| Some((task.graph.good(it.0)?, it.1))).collect();
    gathered.sort_by_key(|it| kind(it.0));
    gathered.iter().try_for_each(|&(one, count)| settling.missing.add(one, count, || 0))?;
    trades.iter().try_for_each(|trade| settling.trade(trade))?;
    settling.touched.0.sort_unstable_by_key(|lot| kind(&lot.stack));
    for Lot { stack, count } in trades.iter().flat_map(Trade::gained) {
        settling.add(&stack, count)?;
    }
    gathered.iter().try_for_each(|&(one, _)| settling.add(one, 0))?;
    let goal = settling.take_goal()?;
    let Settling { missing, touched, needs_more, .. } = settling;
    let leftovers =
        Leftovers { stock: Some(task.stock.piles.clone()), touched, all: OnceLock::new() };
    Some(Settled { goal, missing: missing.0, needs_more, leftovers })
}

impl Settling<'_> {
    fn gathered(&self, one: &Stack) -> u64 {
        count_in(&self.missing.0, one)
    }

    fn add(&mut self, one: &Stack, count: u64) -> Option<()> {
        let (stock, gathered) = (self.task.stock, self.gathered(one));
        self.touched.add(one, count, || stock.count(one).saturating_add(gathered))
    }

    fn lack(&mut self, one: &Stack, count: u64) -> Option<()> {
        self.needs_more |= count > 0;
        if count > 0 { self.missing.add(one, count, || 0) } else { Some(()) }
    }

    /// Each trade is for another pile. It leaves the touched piles to be sorted.
    fn trade(&mut self, Trade { needed, kept, .. }: &Trade) -> Option<()> {
        let (one, owned) = (&needed.stack, self.task.stock.count(&needed.stack));
        let protected = if self.task.options.protected.contains(&one.item()) { owned } else { 0 };
        let usable = (owned - protected).checked_add(self.gathered(one))?;
        self.lack(one, needed.count.saturating_sub(usable))?;
        let left = usable.saturating_sub(needed.count) + kept;
        self.touched.0.push(Lot::new(one, left.checked_add(protected)?));
        Some(())
    }

    /// Goals of one kind take theirs first, and of those the ones that ask for one pile.
    fn take_goal(&mut self) -> Option<Vec<Lot>> {
        let goals = self.task.goal;
        let fixed = goals.iter().filter(|goal| goal.kinds.len() == 1);
        let mut lots = Vec::from_iter(fixed.map(|goal| Lot::new(&goal.kinds[0], goal.count)));
        for is_plain in [false, true] {
            let mut own = lots.iter().filter(|lot| lot.stack.is_plain() == is_plain);
            own.try_for_each(|lot| self.take(lot))?;
        }
        if lots.len() < goals.len() {
            let chosen =
                self.choose(&Vec::from_iter(goals.iter().filter(|it| it.kinds.len() != 1)))?;
            chosen.iter().try_for_each(|lot| self.take(lot))?;
            lots.extend(chosen);
        }
        Some(lots)
    }

    /// The piles that will do for an item of a goal, the least worn first.
    fn piles(&mut self, one: &Stack) -> Option<impl Iterator<Item = &mut Lot>> {
        let task = self.task;
        let goods = task.graph.goods_of_kind(task.book.views(), kind(one));
        for good in goods.into_iter().filter(|&good| task.owned(good) > 0) {
            self.add(task.graph.good(good)?, 0)?;
        }
        let alike = of_kind(&self.touched.0, one);
        let piles = &mut self.touched.0[alike];
        piles.sort_by_key(|own| own.stack.damage());
        Some(piles.iter_mut().filter(move |own| one.is_plain() || own.stack == *one))
    }

    fn take(&mut self, Lot { stack, count }: &Lot) -> Option<()> {
        let mut lacking = *count;
        for pile in self.piles(stack)? {
            (lacking, pile.count) =
                (lacking.saturating_sub(pile.count), pile.count.saturating_sub(lacking));
        }
        self.lack(stack, lacking)
    }

    /// Shares out what there is among goals that leave a choice. Tags overlap, so that is a flow.
    fn choose(&mut self, goals: &[&Goal]) -> Option<Vec<Lot>> {
        let mut network = DiGraph::<(), u128>::new();
        let (source, sink) = (network.add_node(()), network.add_node(()));
        let (mut kinds, mut wants) = (IndexMap::<_, _, RandomState>::default(), Vec::new());
        for goal in goals {
            let wanting = network.add_node(());
            wants.push(network.add_edge(source, wanting, goal.count.into()));
            for one in &goal.kinds {
                if !kinds.contains_key(one) {
                    let (node, count) = (
                        network.add_node(()),
                        self.piles(one)?.map(|it| u128::from(it.count)).sum(),
                    );
                    kinds.insert(one, (node, network.add_edge(node, sink, count)));
                }
                network.add_edge(wanting, kinds[one].0, goal.count.into());
            }
        }
        let (_, flows) = dinics(&network, source, sink);
        let flow = |edge: EdgeIndex| u64::try_from(flows[edge.index()]).ok();
        let mut chosen = Vec::new();
        for (one, (_, edge)) in kinds {
            chosen.push(Lot::new(one, flow(edge)?));
        }
        for (goal, edge) in goals.iter().zip(wants) {
            chosen.push(Lot::new(goal.kinds.first()?, goal.count - flow(edge)?));
        }
        chosen.retain(|lot| lot.count > 0);
        Some(chosen)
    }
}
