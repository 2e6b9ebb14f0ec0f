//! A plan, as its caller gets it.

use std::time::Duration;

use crate::book::{Book, Recipe};
use crate::rules::{Input, Pick};
use crate::value::{Lot, RecipeNo, Stack};

/// Whether a goal can be reached. It displays as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, strum::Display)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum PlanStatus {
    /// The steps reach it from the stock.
    Ready,
    /// No steps do.
    MissingIngredients,
    /// The search spent its budget, or its numbers grew too large, before it could tell.
    TooComplex,
}

/// One part of a plan.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// Crafts of one recipe.
    Craft(Crafts),
    /// Steps that are done again and again, as each round needs what the last gave back.
    Repeat {
        /// How many rounds there are.
        times: u64,
        /// One round.
        steps: Vec<Step>,
    },
}

impl Step {
    /// Each run of crafts in these steps, with how many are made in all its rounds.
    pub fn flatten(steps: &[Step]) -> impl Iterator<Item = (&Crafts, u64)> {
        let (mut current, mut outer) = ((steps.iter(), 1u64), Vec::new());
        std::iter::from_fn(move || {
            loop {
                match current.0.next() {
                    Some(Self::Craft(crafts)) => {
                        return Some((crafts, crafts.times.saturating_mul(current.1)));
                    }
                    Some(Self::Repeat { times, steps }) => {
                        let inner = (steps.iter(), times.saturating_mul(current.1));
                        outer.push(std::mem::replace(&mut current, inner));
                    }
                    None => current = outer.pop()?,
                }
            }
        })
    }
}

/// A run of equal crafts. All that they take is there before the first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Crafts {
    book: Book,
    recipe: RecipeNo,
    times: u64,
    /// For one craft.
    pub(crate) picks: Vec<Pick>,
    fuel: Vec<Lot>,
}

fn merged<'a>(stacks: impl Iterator<Item = &'a Stack>) -> Vec<Lot> {
    let mut lots = Vec::<Lot>::new();
    for stack in stacks {
        match lots.iter_mut().find(|lot| lot.stack.stacks_with(stack)) {
            Some(lot) => lot.count += u64::from(stack.count()),
            None => lots.push(Lot::of(stack)),
        }
    }
    lots
}

impl Crafts {
    pub(crate) fn new(
        book: &Book,
        recipe: Recipe<'_>,
        times: u64,
        picks: Vec<Pick>,
        fuel: Vec<Lot>,
    ) -> Self {
        Self { book: book.clone(), recipe: recipe.number(), times, picks, fuel }
    }

    /// What is made.
    pub fn recipe(&self) -> Recipe<'_> {
        Recipe::new(self.book.views(), self.recipe)
    }

    /// How many times.
    pub fn times(&self) -> u64 {
        self.times
    }

    /// Each pick, with the input that it fills.
    pub(crate) fn filled(&self) -> impl Iterator<Item = (Input, &Stack)> {
        let by_input = self.picks.chunk_by(|a, b| a.input == b.input);
        let inputs = self.recipe().process().inputs().zip(by_input);
        inputs.flat_map(|(input, picks)| picks.iter().map(move |pick| (input, &pick.stack)))
    }

    /// What one craft consumes, or may consume.
    pub fn takes(&self) -> Vec<Lot> {
        merged(self.filled().filter(|(input, _)| input.is_consumed()).map(|(_, stack)| stack))
    }

    /// The tools that it needs and leaves as they are.
    pub fn keeps(&self) -> Vec<Lot> {
        merged(self.filled().filter(|(input, _)| input.is_kept).map(|(_, stack)| stack))
    }

    /// The tools that it wears, as they were before the plan wore them, each with the damage of one
    /// craft.
    pub fn wears(&self) -> Vec<(Lot, u32)> {
        self.filled()
            .filter(|(input, _)| input.wear > 0)
            .map(|(input, stack)| (Lot::of(stack), input.wear))
            .collect()
    }

    /// What one craft makes and hands back for certain.
    pub fn makes(&self) -> Vec<Lot> {
        merged(self.recipe().process().one_craft(&self.picks).unwrap_or_default().iter())
    }

    /// What is burnt for all of these crafts together.
    pub fn fuel(&self) -> &[Lot] {
        &self.fuel
    }

    /// Whether its fuel lasts for all its crafts. Only a recipe that burns fuel may have any.
    pub(crate) fn has_enough_fuel(&self) -> bool {
        let fuel = self.fuel.iter().map(|lot| (&lot.stack, lot.count));
        self.recipe().process().is_fuelled_by(self.times, fuel)
    }
}

/// How to reach a goal, or why that cannot be done. It has been replayed, apart from the search
/// that found it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    pub(super) status: PlanStatus,
    pub(super) goal: Vec<Lot>,
    pub(super) steps: Vec<Step>,
    pub(super) is_optimal: bool,
    pub(super) missing: Vec<Lot>,
    pub(super) leftovers: Vec<Lot>,
}

impl Plan {
    pub(super) fn without_steps(status: PlanStatus, goal: Vec<Lot>) -> Self {
        Self {
            status,
            goal,
            steps: Vec::new(),
            is_optimal: false,
            missing: Vec::new(),
            leftovers: Vec::new(),
        }
    }

    /// Whether the goal can be reached from the stock.
    pub fn status(&self) -> PlanStatus {
        self.status
    }

    /// Whether the status is [`PlanStatus::Ready`].
    pub fn is_ready(&self) -> bool {
        self.status == PlanStatus::Ready
    }

    /// What is held at the end.
    pub fn goal(&self) -> &[Lot] {
        &self.goal
    }

    /// In order. They work on the stock and what is [`missing`](Self::missing).
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Whether it is proved that no plan has fewer crafts, and no bill fewer items.
    pub fn is_optimal(&self) -> bool {
        self.is_optimal
    }

    /// What to gather. It holds raw items or, where those cannot serve, items that nothing makes
    /// and the seeds of cycles. A shortage has none if no [bill](super::PlanOptions::bill) was
    /// wanted, or if one would have too many of an item to count.
    pub fn missing(&self) -> &[Lot] {
        &self.missing
    }

    /// What is held at the end besides the goal, with the stock that was not used.
    pub fn leftovers(&self) -> &[Lot] {
        &self.leftovers
    }

    /// How many crafts there are in all.
    pub fn crafts(&self) -> u64 {
        Step::flatten(&self.steps).fold(0, |total, (_, times)| total.saturating_add(times))
    }

    /// How long they take, one after another.
    pub fn time(&self) -> Duration {
        time_of(&self.steps).unwrap_or(Duration::MAX)
    }
}

pub(crate) fn time_of(steps: &[Step]) -> Option<Duration> {
    let nanos =
        |(crafts, times): (&Crafts, u64)| crafts.recipe().time().as_nanos() * u128::from(times);
    let total = Step::flatten(steps).map(nanos).try_fold(0u128, u128::checked_add)?;
    Some(Duration::new((total / 1_000_000_000).try_into().ok()?, (total % 1_000_000_000) as u32))
}
