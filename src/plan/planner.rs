//! The front door of planning.

use std::fmt;

use ahash::AHashMap;
use smallvec::smallvec;

use super::exact::Budget;
use super::graph::{Action, ChanceCounting, Draw, Graph, MoveNo, NodeKind, NodeNo};
use super::options::PlanOptions;
use super::order::OrderedSteps;
use super::program::Program;
use super::reach::Reach;
use super::scope::Scope;
use super::search::{SearchResult, Wanted, solve};
use super::steps::{Plan, PlanStatus};
use super::task::{Aim, Task};
use super::{bill, settle};
use crate::book::{Book, QueryError, RecipeId};
use crate::limits::MAX_QUANTITY;
use crate::rules::Process;
use crate::value::{Lot, Slot, Stack};

/// Up to this many moves, it is quicker to follow the stock only among those that lead to the aim.
const SMALL_CONE: usize = 48;

/// Plans goals for one book. Making one takes about as long as some dozens of plans, so keep one
/// for each thread. No answer depends on an earlier one. The [module](super) has an example.
#[derive(Clone)]
pub struct Planner {
    pub(crate) book: Book,
    graph: Graph,
    /// The request's stock, and the part of it that may be spent, by good.
    held: Vec<(NodeNo, u64)>,
    stock: AHashMap<NodeNo, u64>,
    from_stock: Reach,
    spare: Reach,
}

/// What can be made from a stock, in any number of steps.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reachable {
    /// One of each kind of item that the stock could come to hold more of, in the order of their
    /// numbers. They may compete for it.
    pub items: Vec<Stack>,
    /// One of each item whose search spent its budget.
    pub undecided: Vec<Stack>,
}

impl Planner {
    /// A planner for the recipes of `book` that have fixed ingredients.
    pub fn new(book: &Book) -> Self {
        let graph = Graph::new(book.views(), ChanceCounting::Certain);
        Self {
            book: book.clone(),
            graph,
            held: Vec::new(),
            stock: AHashMap::new(),
            from_stock: Reach::default(),
            spare: Reach::default(),
        }
    }

    /// The book that it plans for.
    pub fn book(&self) -> &Book {
        &self.book
    }

    /// How to hold all of `goal` at the end, with the fewest crafts. A plain stack in the goal
    /// stands for its kind, with any data. The stock's items that the book lacks are ignored.
    pub fn plan(
        &mut self,
        goal: &[Stack],
        stock: impl IntoIterator<Item = impl Slot>,
        options: &PlanOptions,
    ) -> Result<Plan, QueryError> {
        self.take_stock(stock, options)?;
        let goal: Vec<_> = goal.iter().filter(|stack| !stack.is_empty()).map(Lot::of).collect();
        let aim = self.aim_at(&goal, options).ok_or(QueryError::OtherBook)?;
        Ok(self.answer(&aim, goal, options))
    }

    /// How to make one recipe `times` times, with whatever that needs first. The plan has no goal,
    /// so what the recipe makes is among its leftovers. A recipe that melts a tool down may do so
    /// here, since the caller has asked for it.
    pub fn plan_recipe(
        &mut self,
        recipe: impl Into<RecipeId>,
        times: u32,
        stock: impl IntoIterator<Item = impl Slot>,
        options: &PlanOptions,
    ) -> Result<Plan, QueryError> {
        let recipe = self.book.own(recipe)?;
        let (model, mut options) = (&self.book.views().model, options.clone());
        let process = Process::new(model, recipe);
        let melted = process.inputs().filter(|input| process.only_consumes(input.ingredient));
        let melted = melted.flat_map(|input| model.members_of(input.ingredient));
        options.melted.extend(melted.map(|it| it.item).filter(|&it| model.has_durability(it)));
        let options = &options;
        self.take_stock(stock, options)?;
        let crafts = MoveNo::up_to(self.graph.moves.len())
            .filter(|&step| self.graph.get(step).recipe() == Some(recipe));
        Ok(self.answer(
            &Aim { holds: Vec::new(), crafts: (crafts.collect(), times.into()) },
            Vec::new(),
            options,
        ))
    }

    /// The plan for as many times `goal` as the stock allows, up to [`MAX_QUANTITY`] times. Its
    /// [`goal`](Plan::goal) tells how much that is, and it is optimal only if no more is possible.
    /// If not even one is, it is the plan for that.
    pub fn most(
        &mut self,
        goal: &[Stack],
        stock: impl IntoIterator<Item = impl Slot>,
        options: &PlanOptions,
    ) -> Result<Plan, QueryError> {
        self.take_stock(stock, options)?;
        let times = |times: u64| {
            Vec::from_iter(
                goal.iter()
                    .filter(|stack| !stack.is_empty())
                    .map(|stack| Lot::new(stack, u64::from(stack.count()) * times)),
            )
        };
        let (mut good, mut bad, mut proof, mut is_sure) =
            (0, u64::from(MAX_QUANTITY) + 1, None, true);
        while bad - good > 1 {
            // The guess grows until one fails, so that a small answer takes few.
            let guess = (good * 8 + 1).min(good + (bad - good) / 2);
            let aim = self.aim_at(&times(guess), options).ok_or(QueryError::OtherBook)?;
            if good == 0 {
                self.spread(&aim, options, true);
            }
            match self.search(&aim, options, Wanted::Any) {
                SearchResult { best: Some(found), .. } => (good, proof) = (guess, Some(found.plan)),
                SearchResult { is_final, .. } => (bad, is_sure) = (guess, is_final),
            }
            self.graph.drop_aim();
        }
        let aim = self.aim_at(&times(good.max(1)), options).ok_or(QueryError::OtherBook)?;
        let mut plan = self.answer(&aim, times(good.max(1)), options);
        if let Some(proof) = proof.filter(|_| !plan.is_ready()) {
            plan = self.finish(plan.goal, proof, false);
        }
        plan.is_optimal &= is_sure;
        Ok(plan)
    }

    /// Everything that the stock can make, through any number of steps.
    pub fn reachable(
        &mut self,
        stock: impl IntoIterator<Item = impl Slot>,
        options: &PlanOptions,
    ) -> Result<Reachable, QueryError> {
        self.take_stock(stock, options)?;
        self.spread(&Aim::default(), options, false);
        let is_made = |&&good: &&NodeNo| {
            self.graph.node(good).makers.iter().any(|&maker| self.from_stock.is_live(maker))
        };
        let goods =
            self.from_stock.found.iter().filter(is_made).filter_map(|&good| self.graph.good(good));
        let mut kinds: Vec<_> = goods.map(|stack| (stack.item(), stack.aux())).collect();
        kinds.sort_unstable();
        kinds.dedup();
        let mut reachable = Reachable::default();
        for kind in kinds {
            let one = Stack::new(kind.0, 1).with_aux(kind.1);
            let goods = self.graph.goods_of_kind(self.book.views(), kind);
            let held = self
                .held
                .iter()
                .filter(|(good, _)| goods.contains(good))
                .fold(0u64, |total, (_, count)| total.saturating_add(*count));
            let aim = self
                .aim_at(&[Lot::new(&one, held.saturating_add(1))], options)
                .ok_or(QueryError::OtherBook)?;
            match self.search(&aim, options, Wanted::Any) {
                SearchResult { best: Some(_), .. } => reachable.items.push(one),
                SearchResult { is_final: false, .. } => reachable.undecided.push(one),
                SearchResult { .. } => {}
            }
            self.graph.drop_aim();
        }
        Ok(reachable)
    }

    fn take_stock(
        &mut self,
        slots: impl IntoIterator<Item = impl Slot>,
        options: &PlanOptions,
    ) -> Result<(), QueryError> {
        if options.among.as_ref().is_some_and(|among| *among.book() != self.book) {
            return Err(QueryError::OtherBook);
        }
        self.graph.reset();
        self.held.clear();
        self.stock.clear();
        for slot in slots {
            let (stack, is_spent) = (Stack::from_slot(&slot), options.spent.contains(&slot.item()));
            let Some(good) = self.graph.good_of(self.book.views(), &stack, !is_spent) else {
                continue;
            };
            self.held.push((good, slot.count().into()));
            if !options.protected.contains(&slot.item()) {
                *self.stock.entry(good).or_default() += u64::from(slot.count());
            }
        }
        Ok(())
    }

    /// Gives nothing if the book lacks one of the items.
    fn aim_at(&mut self, goal: &[Lot], options: &PlanOptions) -> Option<Aim> {
        let (views, mut aim) = (self.book.views(), Aim::default());
        let exact: Vec<NodeNo> = goal
            .iter()
            .map(|lot| self.graph.good_of(views, &lot.stack, false))
            .collect::<Option<_>>()?;
        self.graph.begin_aim();
        // What is protected is still held at the end.
        let is_protected = |(good, _): &&(NodeNo, u64)| {
            !options.protected.is_empty() && !self.stock.contains_key(good)
        };
        let mut protected: Vec<_> = self.held.iter().filter(is_protected).copied().collect();
        for (Lot { stack, count }, good) in goal.iter().zip(exact) {
            let goods = if stack.is_plain() {
                self.graph.goods_of_kind(views, (stack.item(), stack.aux()))
            } else {
                [good].into_iter().chain(self.graph.valuable(stack)).collect()
            };
            let mut lacking = *count;
            for (_, spare) in protected.iter_mut().filter(|(good, _)| goods.contains(good)) {
                (lacking, *spare) = (lacking.saturating_sub(*spare), spare.saturating_sub(lacking));
            }
            let node = if goods.len() == 1 {
                good
            } else {
                self.graph.add_node(NodeKind::Pool(Draw::Consume))
            };
            for &good in goods.iter().filter(|&&good| good != node) {
                self.graph.add_move(Action::Feed, smallvec![(good, 1)], smallvec![(node, 1)]);
            }
            aim.holds.extend((lacking > 0).then_some((node, lacking)));
        }
        Some(aim)
    }

    fn task<'a>(&'a self, aim: &'a Aim, options: &'a PlanOptions) -> Task<'a> {
        Task { book: &self.book, graph: &self.graph, options, stock: &self.stock, aim }
    }

    fn cone(&self, aim: &Aim, options: &PlanOptions, most: usize) -> Option<Scope> {
        let task = self.task(aim, options);
        Scope::new(task, most, |_, step| task.allows(self.graph.get(step)))
    }

    /// Finds what the stock can reach, or at least what of that `is_for_aim`.
    fn spread(&mut self, aim: &Aim, options: &PlanOptions, is_for_aim: bool) -> Option<Scope> {
        let cone = (is_for_aim && self.stock.len() > 2)
            .then(|| self.cone(aim, options, SMALL_CONE * self.stock.len() / 8))
            .flatten();
        let mut reach = std::mem::take(&mut self.from_stock);
        let task = self.task(aim, options);
        reach.start(&self.graph);
        let spendable = self
            .held
            .iter()
            .map(|&(good, _)| good)
            .filter(|good| options.protected.is_empty() || self.stock.contains_key(good));
        spendable
            .filter(|&good| cone.as_ref().is_none_or(|cone| cone.place(good).is_some()))
            .for_each(|good| reach.add(good));
        match &cone {
            Some(cone) => {
                reach.spread(&self.graph, options.counts_fuel, |number, _| cone.moves.has(number))
            }
            None => reach.spread(&self.graph, options.counts_fuel, |_, step| task.allows(step)),
        }
        self.from_stock = reach;
        cone
    }

    /// From the stock alone, once it has been spread.
    fn search(&self, aim: &Aim, options: &PlanOptions, wanted: Wanted) -> SearchResult {
        let task = self.task(aim, options);
        // The feeds of the aim's own pools may be newer than the spread.
        let is_live = |_, step: MoveNo| match self.graph.is_of_aim(step) {
            true => self.from_stock.has(self.graph.get(step).takes[0].0),
            false => self.from_stock.is_live(step),
        };
        let Some(scope) = Scope::new(task, usize::MAX, is_live) else {
            return SearchResult { best: None, is_final: false };
        };
        solve(&Program::new(task, &scope, Vec::new()), None, wanted, &mut Budget(options.budget))
    }

    fn answer(&mut self, aim: &Aim, goal: Vec<Lot>, options: &PlanOptions) -> Plan {
        let cone = self.spread(aim, options, true);
        let SearchResult { best, mut is_final } = self.search(aim, options, Wanted::Cheapest);
        let whole_cone = |planner: &Self, small: Option<Scope>| {
            small.or_else(|| planner.cone(aim, options, usize::MAX))
        };
        let needs_cone =
            !self.graph.unmodelled.is_empty() || (best.is_none() && options.wants_bill);
        let cone = needs_cone.then(|| whole_cone(self, cone)).flatten();
        // A recipe that the graph lacks might have done it, or done it better.
        let is_whole = cone.as_ref().is_none_or(|cone| {
            self.graph.unmodelled.iter().all(|&good| cone.place(good).is_none())
        });
        is_final &= is_whole && (aim.crafts.1 == 0 || !aim.crafts.0.is_empty());
        if let Some(found) = best {
            return self.finish(goal, found.plan, is_final);
        }
        let mut spare = std::mem::take(&mut self.spare);
        let bill = cone
            .filter(|_| options.wants_bill)
            .map(|cone| bill::find(self.task(aim, options), &cone, &self.from_stock, &mut spare));
        self.spare = spare;
        let status = if is_final { PlanStatus::MissingIngredients } else { PlanStatus::TooComplex };
        match bill {
            // A bill of nothing is a plan that the search missed.
            Some(SearchResult { best: Some(found), is_final: is_optimal })
                if is_final || found.plan.gathered.is_empty() =>
            {
                Some(self.finish(goal.clone(), found.plan, is_optimal && is_whole))
                    .filter(|plan| plan.status != PlanStatus::TooComplex)
            }
            _ => None,
        }
        .unwrap_or_else(|| Plan::without_steps(status, goal))
    }

    fn finish(
        &self,
        goal: Vec<Lot>,
        OrderedSteps { steps, gathered }: OrderedSteps,
        is_optimal: bool,
    ) -> Plan {
        let lots = |goods: &[(NodeNo, u64)]| {
            Vec::from_iter(
                goods
                    .iter()
                    .filter_map(|&(good, count)| Some(Lot::new(self.graph.good(good)?, count))),
            )
        };
        let mut all = [&self.held[..], &gathered].concat();
        // The player's own stack and an equal one that is gathered are one pile from here on.
        for (good, _) in &mut all[self.held.len()..] {
            *good = self.graph.good(*good).and_then(|it| self.graph.valuable(it)).unwrap_or(*good);
        }
        all.sort_unstable();
        all.dedup_by(|next, first| {
            first.1 = first.1.saturating_add(if first.0 == next.0 { next.1 } else { 0 });
            first.0 == next.0
        });
        let Some(leftovers) = settle::leftovers(&self.book, lots(&all), &steps, &goal) else {
            return Plan::without_steps(PlanStatus::TooComplex, goal);
        };
        let status =
            if gathered.is_empty() { PlanStatus::Ready } else { PlanStatus::MissingIngredients };
        Plan { status, goal, steps, is_optimal, missing: lots(&gathered), leftovers }
    }
}

impl fmt::Debug for Planner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Planner").field("book", &self.book).finish_non_exhaustive()
    }
}
