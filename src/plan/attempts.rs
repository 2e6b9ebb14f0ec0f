//! The attempts at one aim, from the quickest to the most thorough.

use std::sync::Arc;

use super::graph::{MoveNo, NodeNo};
use super::options::PlanOptions;
use super::outcome::{Plan, PlanStatus};
use super::reach::Reach;
use super::reasons::why_gathered;
use super::reuse::Containers;
use super::search::{SearchResult, Solution, Wanted, first_look, may_need_unmodelled, search};
use super::settle::{Settled, settle};
use super::steps::Step;
use super::task::Task;
use super::walk::{Freedom, NoBill, Thrift, Walk, WalkMemory};
use super::ways::Ways;
use crate::value::Lot;

/// How often a walk is made with fewer containers. Making fewer of one may leave fewer of another,
/// which is its by-product.
const MOST_LOANS: usize = 3;

/// The ways for the latest options that needed their own.
pub(super) type OwnWays = Option<(PlanOptions, Arc<Ways>)>;

/// Steps that have been replayed.
pub(super) struct Found {
    pub steps: Vec<Step>,
    pub settled: Settled,
    is_optimal: bool,
    /// Whether a bill counts on other ways than the usual ones.
    has_strayed: bool,
}

impl Found {
    fn crafts(&self) -> i128 {
        Step::flatten(&self.steps).map(|(_, times)| i128::from(times)).sum()
    }

    /// Whether it gathers no more of anything.
    fn gathers_within(&self, other: &Self) -> bool {
        self.settled.missing.iter().all(|lot| lot.count <= other.settled.missing_of(&lot.stack))
    }

    /// Whether it gathers less, or the same for fewer crafts.
    fn is_leaner_than(&self, other: &Self) -> bool {
        self.gathers_within(other)
            && (!other.gathers_within(self) || self.crafts() < other.crafts())
    }
}

pub(super) enum Verdict {
    Ready(Found),
    /// With the bill, if it was worked out on the way.
    Short {
        is_proved: bool,
        bill: Option<Found>,
    },
}

/// Which bill is asked for.
#[derive(Clone, Copy)]
struct BillTerms {
    uses_other_ways: bool,
    /// Otherwise only a bill of nothing is of use, and no other need be turned into steps.
    may_gather: bool,
}

impl BillTerms {
    const ANY: Self = Self { uses_other_ways: true, may_gather: true };
    const USUAL: Self = Self { uses_other_ways: false, ..Self::ANY };
}

impl Verdict {
    pub const OPEN: Self = Self::Short { is_proved: false, bill: None };

    pub fn is_open(&self) -> bool {
        matches!(self, Self::Short { is_proved: false, .. })
    }
}

pub(super) struct Attempts<'a> {
    pub task: Task<'a>,
    pub usual_ways: &'a Arc<Ways>,
    pub own_ways: &'a mut OwnWays,
    uses_own_ways: bool,
    walks: &'a mut WalkMemory,
    pub reach: &'a mut Reach,
}

impl<'a> Attempts<'a> {
    pub fn new(
        task: Task<'a>,
        usual_ways: &'a Arc<Ways>,
        own_ways: &'a mut OwnWays,
        walks: &'a mut WalkMemory,
        reach: &'a mut Reach,
    ) -> Self {
        let mut attempts = Self { task, usual_ways, own_ways, uses_own_ways: false, walks, reach };
        if !(task.options.raw.is_empty() && task.options.preferred.is_empty()) {
            attempts.use_own_ways();
        }
        attempts
    }

    fn use_own_ways(&mut self) {
        let (book, options) = (self.task.book, self.task.options);
        if self.own_ways.as_ref().is_none_or(|(known, _)| known != options) {
            let preferred = Vec::from_iter(options.preferred.iter().flat_map(|&it| book.own(it)));
            let ways = Ways::new(book.views(), &self.task.graph.of_book(), options, &preferred);
            *self.own_ways = Some((options.clone(), Arc::new(ways)));
        }
        self.uses_own_ways = true;
    }

    pub fn ways(&self) -> &Ways {
        self.own_ways.as_ref().filter(|_| self.uses_own_ways).map_or(self.usual_ways, |it| &it.1)
    }

    fn walk(&mut self) -> Walk<'_> {
        let own = self.own_ways.as_ref().filter(|_| self.uses_own_ways);
        Walk::new(self.task, own.map_or(self.usual_ways, |it| &it.1), self.walks, self.reach)
    }

    /// Whether the stock reaches the aim, as far as walks can tell.
    pub fn walk_all_ways(&mut self, wants_bill: bool) -> Verdict {
        let task = self.task;
        let is_done = task.aim.holds.is_empty() && task.aim.crafts.1 == 0;
        let has_hope = is_done || !task.stock.piles.is_empty();
        if has_hope && let Some(found) = self.walk_from_stock(Freedom::Fair) {
            return Verdict::Ready(found);
        }
        if !has_hope || !task.is_aim_live(self.reach) {
            return Verdict::Short { is_proved: !may_need_unmodelled(task), bill: None };
        }
        let bill = match self.bill(BillTerms { may_gather: wants_bill, ..BillTerms::ANY }) {
            Some(found) if found.settled.missing.is_empty() => return Verdict::Ready(found),
            bill => bill,
        };
        // A stock that has just what a bill asked for may have been spent another way so far.
        let may_differ = bill.as_ref().is_none_or(|bill| bill.has_strayed);
        let usual = may_differ
            .then(|| self.bill(BillTerms { may_gather: false, ..BillTerms::USUAL }))
            .flatten();
        if let Some(found) = usual.filter(|found| found.settled.missing.is_empty()) {
            return Verdict::Ready(found);
        }
        if let Some(found) = self.walk_from_stock(Freedom::Any) {
            return Verdict::Ready(found);
        }
        Verdict::Short { is_proved: false, bill }
    }

    /// The verdict of the search's first look. If that is open, the moves of its best try.
    pub fn first_look(&mut self) -> (Verdict, Vec<MoveNo>) {
        // Which move first reached a node must not depend on what was asked before.
        self.reach.start_again();
        let (outcome, support) = first_look(self.task, self.usual_ways, self.reach);
        (self.verdict(outcome), support)
    }

    pub fn walk_and_look(&mut self) -> (Verdict, Vec<MoveNo>) {
        let verdict = self.walk_all_ways(false);
        if verdict.is_open() { self.first_look() } else { (verdict, Vec::new()) }
    }

    /// The last resort.
    pub fn search(&mut self) -> Verdict {
        if let Some(found) = self.walk_from_stock(Freedom::Patient) {
            return Verdict::Ready(found);
        }
        let outcome = search(self.task, self.reach, None, Wanted::Any);
        self.verdict(outcome)
    }

    fn verdict(&self, SearchResult { best, is_final }: SearchResult) -> Verdict {
        let is_proved = is_final && !may_need_unmodelled(self.task);
        match best {
            None => Verdict::Short { is_proved, bill: None },
            Some(solution) => {
                replayed(self.task, solution.steps, is_proved).map_or(Verdict::OPEN, Verdict::Ready)
            }
        }
    }

    pub fn walk_from_stock(&mut self, freedom: Freedom) -> Option<Found> {
        let (task, mut walk) = (self.task, self.walk());
        let steps = walk.try_from_stock(freedom).then(|| walk.steps())??;
        let found = replayed(task, steps, is_shortest(task, &walk))?;
        let containers = if freedom == Freedom::Fair { walk.containers() } else { Vec::new() };
        Some(
            self.reusing(&found, &containers, |walk| walk.try_from_stock(freedom)).unwrap_or(found),
        )
    }

    /// What `walk_again` finds if it counts on the `containers` coming back. Gives nothing unless
    /// that saves something, and holds up.
    fn reusing(
        &mut self,
        found: &Found,
        containers: &[NodeNo],
        walk_again: impl Fn(&mut Walk<'_>) -> bool,
    ) -> Option<Found> {
        let (task, containers) = (self.task, Containers::new(self.task, containers)?);
        let mut unused = containers.unused(&found.steps, &found.settled);
        for _ in 0..MOST_LOANS {
            let mut walk = self.walk();
            walk.lend(&unused);
            (!unused.is_empty() && walk_again(&mut walk)).then_some(())?;
            let steps = containers.in_rounds(walk.steps()?);
            let settled = settle(task, &steps, walk.gathered())?;
            if !settled.needs_more {
                let has_strayed = walk.has_strayed;
                let leaner = Found { steps, settled, is_optimal: false, has_strayed };
                return leaner.is_leaner_than(found).then_some(leaner);
            }
            unused = containers.less_shortfall(&unused, &settled, walk.gathered())?;
        }
        None
    }

    /// What to gather, and the steps after that. It may turn out to be nothing.
    fn bill(&mut self, BillTerms { uses_other_ways, may_gather }: BillTerms) -> Option<Found> {
        let (task, mut thrift) = (self.task, Thrift { uses_by_products: true, uses_other_ways });
        let options = task.options;
        let are_options_usual =
            options.among.is_none() && options.melted.is_empty() && options.counts_fuel;
        loop {
            let may_choose_again = !are_options_usual && !self.uses_own_ways;
            let mut walk = self.walk();
            match walk.gather(thrift) {
                Err(NoBill::NoWay) if may_choose_again => self.use_own_ways(),
                Err(_) => return None,
                // Other options may let a recipe make what the book's ways gather.
                Ok(()) if may_choose_again && walk.gathers_what_a_recipe_makes() => {
                    self.use_own_ways()
                }
                Ok(()) => {
                    let containers = walk.containers();
                    (may_gather || walk.gathered().is_empty() || !containers.is_empty())
                        .then_some(())?;
                    let steps = walk.steps()?;
                    let settled = settle(task, &steps, walk.gathered())?;
                    if settled.needs_more && thrift.uses_by_products {
                        thrift.uses_by_products = false;
                        continue;
                    }
                    let is_optimal = settled.missing.is_empty()
                        && thrift.uses_by_products
                        && is_shortest(task, &walk);
                    let found = Found { steps, settled, is_optimal, has_strayed: walk.has_strayed };
                    let leaner =
                        self.reusing(&found, &containers, |walk| walk.gather(thrift).is_ok());
                    return Some(leaner.unwrap_or(found));
                }
            }
        }
    }

    /// A bill that the next plan will find enough. With more in stock a walk may spend it another
    /// way, and fall short again. The usual ways alone never do, so they are taken unless the
    /// other ways save items or crafts, and hold up.
    fn lasting_bill(&mut self, known: Option<Found>) -> Option<Found> {
        let first = known.or_else(|| self.bill(BillTerms::ANY));
        let Some(bill) = first.as_ref().filter(|bill| bill.has_strayed) else { return first };
        let usual = self.bill(BillTerms::USUAL);
        let is_as_good = |usual: &Found| usual.gathers_within(bill) && !bill.is_leaner_than(usual);
        if usual.as_ref().is_some_and(is_as_good) {
            return usual;
        }
        if self.is_enough(&bill.settled.missing) { first } else { usual }
    }

    /// Whether the walks reach the aim once these lots have joined the stock.
    fn is_enough(&mut self, gathered: &[Lot]) -> bool {
        let (mut stock, mut variants) = (self.task.stock.clone(), self.task.variants.clone());
        for Lot { stack, count } in gathered {
            stock.set(stack, stock.count(stack).saturating_add(*count));
            let position = stock.piles.variants.get_index_of(stack);
            variants.extend(self.task.good_like(stack).zip(position));
        }
        let (task, reach) =
            (Task { stock: &stock, variants: &variants, ..self.task }, &mut Reach::default());
        let mut next = Attempts::new(task, self.usual_ways, self.own_ways, self.walks, reach);
        matches!(next.walk_all_ways(false), Verdict::Ready(_))
    }

    /// The plan for a verdict on this aim.
    pub fn plan(&mut self, verdict: Verdict) -> Plan {
        let task = self.task;
        let (status, found) = match verdict {
            Verdict::Ready(found) => (PlanStatus::Ready, Some(self.shortened(found))),
            Verdict::Short { is_proved, bill } => {
                let bill = task.options.wants_bill.then(|| self.lasting_bill(bill)).flatten();
                (
                    if is_proved { PlanStatus::MissingIngredients } else { PlanStatus::TooComplex },
                    bill,
                )
            }
        };
        let is_certain = !task.options.is_average;
        let Some(Found { steps, settled, is_optimal, .. }) = found else {
            let goal =
                task.goal.iter().filter_map(|it| Some(Lot::new(it.kinds.first()?, it.count)));
            return Plan { is_certain, ..Plan::without_steps(status, goal.collect()) };
        };
        let Settled { goal, missing, leftovers, .. } = settled;
        let reasons = missing
            .iter()
            .map(|lot| why_gathered(task, self.usual_ways, self.ways(), &lot.stack))
            .collect();
        let is_optimal = is_optimal && is_certain;
        Plan {
            status,
            goal,
            steps,
            is_optimal,
            missing,
            reasons,
            leftovers,
            is_certain,
            may_be_more: false,
        }
    }

    /// The plan with the fewest crafts that the search finds, if the caller wants that.
    fn shortened(&mut self, found: Found) -> Found {
        let task = self.task;
        if found.is_optimal || !task.options.wants_fewest || task.is_average {
            return found;
        }
        let crafts = found.crafts();
        let known = Solution { steps: Vec::new(), crafts };
        let SearchResult { best, is_final } =
            search(task, self.reach, Some(known), Wanted::Cheapest);
        let is_optimal = is_final && !may_need_unmodelled(task);
        match best.filter(|best| best.crafts < crafts) {
            Some(best) => replayed(task, best.steps, is_optimal).unwrap_or(found),
            None => Found { is_optimal, ..found },
        }
    }
}

fn is_shortest(task: Task<'_>, walk: &Walk<'_>) -> bool {
    walk.had_no_choice && task.aim.crafts.0.len() < 2 && task.graph.unmodelled().is_empty()
}

/// Gives nothing unless the steps reach the goal from the stock alone.
pub(super) fn replayed(task: Task<'_>, steps: Vec<Step>, is_optimal: bool) -> Option<Found> {
    let settled = settle(task, &steps, &[]).filter(|settled| !settled.needs_more)?;
    Some(Found { steps, settled, is_optimal, has_strayed: false })
}
