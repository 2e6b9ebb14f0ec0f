//! The front door of planning.

use std::fmt;

use smallvec::SmallVec;

use super::attempts::{Attempts, Verdict};
use super::goal::Goal;
use super::most::{self, Probe};
use super::options::PlanOptions;
use super::outcome::Plan;
use super::pumps::Pumps;
use super::search::is_short_on_average;
use super::solver::{Setting, Solver, Target};
use super::stock::{KeptStock, PlanStock};

use crate::book::{Book, QueryError, RecipeId};
use crate::limits::MAX_PLANNED;
use crate::rules::Process;
use crate::value::Stack;

/// Plans goals for one book. It reuses its memory, so keep one for each thread. No answer depends
/// on an earlier one. The [module](super) has an example.
#[derive(Clone)]
pub struct Planner {
    pub(crate) book: Book,
    /// For a stock that comes as slots.
    spare_stock: KeptStock,
    solvers: Solvers,
}

/// One for what is certain, and one for averages.
#[derive(Clone, Default)]
struct Solvers([Option<Box<Solver>>; 2]);

/// The search on an endless loop stops where any count overflows, well below the limit.
const AS_GOOD_AS_ENDLESS: u64 = 1 << 32;

type Goals = SmallVec<[Goal; 1]>;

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
        Self { book: book.clone(), spare_stock: KeptStock::new(book), solvers: Solvers::default() }
    }

    /// The book that it plans for.
    pub fn book(&self) -> &Book {
        &self.book
    }

    /// How to hold all of `goal` at the end. The goal is a list of [`Stack`]s or of [`Goal`]s, and
    /// the stock is any slots or a [`KeptStock`]. Items that the book lacks are ignored there.
    pub fn plan(
        &mut self,
        goal: &[impl Clone + Into<Goal>],
        stock: impl PlanStock,
        options: &PlanOptions,
    ) -> Result<Plan, QueryError> {
        let (setting, goal) =
            (setting(&self.book, stock.kept(&mut self.spare_stock), options)?, goals(goal));
        self.solvers.take_stock(setting, Some(Target::Goal(&goal)));
        self.solvers.plan(setting, Target::Goal(&goal), &mut Pumps::default())
    }

    /// How to make one recipe `times` times, with whatever that needs first. The plan has no goal,
    /// so what the recipe makes is among its leftovers. A recipe that melts a tool down may do so
    /// here, since the caller has asked for it.
    pub fn plan_recipe(
        &mut self,
        recipe: impl Into<RecipeId>,
        times: u32,
        stock: impl PlanStock,
        options: &PlanOptions,
    ) -> Result<Plan, QueryError> {
        let recipe = self.book.own(recipe)?;
        let (model, mut options) = (&self.book.views().model, options.clone());
        let process = Process::new(model, recipe);
        let melted = process.inputs().filter(|input| process.only_consumes(input.ingredient));
        let melted = melted.flat_map(|input| model.members_of(input.ingredient));
        options.melted.extend(melted.map(|it| it.item).filter(|&it| model.has_durability(it)));
        let setting = setting(&self.book, stock.kept(&mut self.spare_stock), &options)?;
        let target = Target::Recipe(recipe, times);
        self.solvers.take_stock(setting, Some(target));
        self.solvers.plan(setting, target, &mut Pumps::default())
    }

    /// The plan for as many times `goal` as the stock allows. Its [`goal`](Plan::goal) tells how
    /// much that is, and [`may_be_more`](Plan::may_be_more) whether that is sure to be the most.
    /// If not even one is possible, it is the plan for one. A duplication loop that would give any
    /// number is left out, if the goal can be reached without it.
    pub fn most(
        &mut self,
        goal: &[impl Clone + Into<Goal>],
        stock: impl PlanStock,
        options: &PlanOptions,
    ) -> Result<Plan, QueryError> {
        let (setting, goal) =
            (setting(&self.book, stock.kept(&mut self.spare_stock), options)?, goals(goal));
        self.solvers.take_stock(setting, Some(Target::Goal(&goal)));
        let multiplied = |times: u64| -> Goals {
            goal.iter().map(|own| Goal { count: own.count * times, ..own.clone() }).collect()
        };
        let largest = goal.iter().map(|own| own.count).max();
        let limit = largest.map_or(1, |count| (MAX_PLANNED / count).max(1));
        let pumps = &mut Pumps::default();
        let mut most =
            most::find(limit, |times| self.solvers.probe(setting, &multiplied(times), pumps))?;
        if !most.is_proved && most.times >= limit.min(AS_GOOD_AS_ENDLESS) {
            let walked = most::find(limit, |times| self.solvers.walk(setting, &multiplied(times)))?;
            most.times = if walked.times > 0 { walked.times } else { most.times };
        }
        let goal = multiplied(most.times.max(1));
        let plan = self.solvers.plan(setting, Target::Goal(&goal), pumps)?;
        Ok(Plan {
            is_optimal: plan.is_optimal && most.is_proved,
            may_be_more: !most.is_proved && largest.is_some(),
            ..plan
        })
    }

    /// Everything that the stock can make, through any number of steps. It tries each item as
    /// [`plan`](Self::plan) would.
    pub fn reachable(
        &mut self,
        stock: impl PlanStock,
        options: &PlanOptions,
    ) -> Result<Reachable, QueryError> {
        let setting = setting(&self.book, stock.kept(&mut self.spare_stock), options)?;
        self.solvers.take_stock(setting, None);
        let (mut reachable, pumps) = (Reachable::default(), &mut Pumps::default());
        let mut undecided = Vec::new();
        for (one, held) in self.solvers.widest(setting).within_reach(setting) {
            let goal = [Goal::new(&one, held.saturating_add(1))];
            let probe = match pumps.make(&one) {
                true => Probe::Possible,
                false => self.solvers.probe(setting, &goal, pumps)?,
            };
            match probe {
                Probe::Possible => reachable.items.push(one),
                Probe::Undecided => undecided.push((one, goal)),
                Probe::Impossible if held == 0 => {
                    self.solvers.widest(setting).rule_out(setting, &one)
                }
                Probe::Impossible => {}
            }
        }
        // What the other items have shown may have led the search another way than `plan` goes.
        self.solvers.take_stock(setting, None);
        for (one, goal) in undecided {
            match self.solvers.probe(setting, &goal, &mut Pumps::default())? {
                Probe::Possible => reachable.items.push(one),
                Probe::Undecided => reachable.undecided.push(one),
                Probe::Impossible => {}
            }
        }
        for list in [&mut reachable.items, &mut reachable.undecided] {
            list.sort_by_key(|one| (one.item(), one.aux()));
        }
        Ok(reachable)
    }
}

fn setting<'a>(
    book: &'a Book,
    stock: &'a KeptStock,
    options: &'a PlanOptions,
) -> Result<Setting<'a>, QueryError> {
    options.preferred.iter().try_for_each(|&recipe| book.own(recipe).map(drop))?;
    let is_own =
        stock.book == *book && options.among.as_ref().is_none_or(|among| among.book() == book);
    is_own.then_some(Setting { book, stock, options }).ok_or(QueryError::OtherBook)
}

fn goals(given: &[impl Clone + Into<Goal>]) -> Goals {
    given.iter().cloned().map(Into::into).filter(|goal| goal.count > 0).collect()
}

impl Solvers {
    /// The solver for what is certain comes first, since a plan that needs no luck is the better.
    fn each(&mut self, setting: Setting<'_>) -> impl Iterator<Item = &mut Solver> {
        self.0
            .iter_mut()
            .take(1 + usize::from(setting.options.is_average))
            .flatten()
            .map(Box::as_mut)
    }

    fn widest(&mut self, setting: Setting<'_>) -> &mut Solver {
        self.each(setting).last().expect("the stock has been taken")
    }

    fn take_stock(&mut self, setting: Setting<'_>, target: Option<Target<'_>>) {
        let (fuels, count) = (&setting.options.fuels, 1 + usize::from(setting.options.is_average));
        for (own, is_average) in self.0.iter_mut().zip([false, true]).take(count) {
            own.take_if(|solver| solver.fuels != *fuels);
            own.get_or_insert_with(|| Solver::new(setting.book, is_average, fuels).into())
                .take_stock_for(setting, target);
        }
    }

    fn plan(
        &mut self,
        setting: Setting<'_>,
        target: Target<'_>,
        pumps: &mut Pumps,
    ) -> Result<Plan, QueryError> {
        self.decide(setting, target, pumps, setting.options.wants_bill, |mut attempts, verdict| {
            attempts.plan(verdict)
        })
    }

    fn probe(
        &mut self,
        setting: Setting<'_>,
        goal: &[Goal],
        pumps: &mut Pumps,
    ) -> Result<Probe, QueryError> {
        self.decide(setting, Target::Goal(goal), pumps, false, |_, verdict| match verdict {
            Verdict::Ready(_) => Probe::Possible,
            Verdict::Short { is_proved: true, .. } => Probe::Impossible,
            Verdict::Short { .. } => Probe::Undecided,
        })
    }

    /// A probe by walks alone, which go round no loop.
    fn walk(&mut self, setting: Setting<'_>, goal: &[Goal]) -> Result<Probe, QueryError> {
        let solver = self.widest(setting);
        let aim = solver.aim_at(setting, Target::Goal(goal))?;
        Ok(match solver.attempts(setting, goal, &aim).walk_all_ways(false) {
            Verdict::Ready(_) => Probe::Possible,
            Verdict::Short { .. } => Probe::Impossible,
        })
    }

    /// Gives what `answer` makes of the verdict.
    fn decide<T>(
        &mut self,
        setting: Setting<'_>,
        target: Target<'_>,
        pumps: &mut Pumps,
        wants_bill: bool,
        answer: impl FnOnce(Attempts<'_>, Verdict) -> T,
    ) -> Result<T, QueryError> {
        let mut is_short_for_certain = false;
        for solver in self.each(setting) {
            let aim = solver.aim_at(setting, target)?;
            let mut attempts = solver.attempts(setting, target.goal(), &aim);
            let verdict = match attempts.walk_all_ways(wants_bill) {
                Verdict::Short { is_proved: false, bill } if attempts.task.is_average => {
                    let is_proved =
                        is_short_on_average(attempts.task, attempts.reach, is_short_for_certain);
                    Verdict::Short { is_proved, bill }
                }
                Verdict::Short { is_proved: false, bill } => {
                    match pumps.decide(&mut attempts, setting, target) {
                        Verdict::Short { is_proved, .. } => Verdict::Short { is_proved, bill },
                        ready => ready,
                    }
                }
                verdict => verdict,
            };
            if matches!(verdict, Verdict::Ready(_))
                || attempts.task.is_average == setting.options.is_average
            {
                let answer = answer(attempts, verdict);
                solver.keep_reach(setting);
                return Ok(answer);
            }
            is_short_for_certain = !verdict.is_open();
        }
        unreachable!("the last solver answers, ready or not")
    }
}

impl fmt::Debug for Planner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Planner").field("book", &self.book).finish_non_exhaustive()
    }
}
