//! The steps of a plan.

use std::time::Duration;

use crate::book::{Book, Recipe};
use crate::rules::{Input, Output, Pick};
use crate::value::{Lot, RecipeNo, Stack};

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
        let may_wear = !self.recipe().process().keeps_no_input();
        self.filled()
            .take_while(|_| may_wear)
            .filter(|(input, _)| input.wear > 0)
            .map(|(input, stack)| (Lot::of(stack), input.wear))
            .collect()
    }

    /// What one craft makes and hands back for certain.
    pub fn makes(&self) -> Vec<Lot> {
        merged(self.recipe().process().one_craft(&self.picks).unwrap_or_default().iter())
    }

    /// What all of these crafts together give by chance on average, rounded down. Gives nothing if
    /// a count is too large.
    pub fn wins_on_average(&self) -> Option<Vec<Lot>> {
        // Each with the numerator and the denominator of what one craft gives.
        let mut means = Vec::<(Stack, u128, u128)>::new();
        for Output { stack, chance, .. } in
            self.recipe().process().outputs().filter(|it| !it.chance.is_certain())
        {
            let known = means.iter().position(|it| it.0.stacks_with(&stack));
            let (_, total, divisor) = match known {
                Some(position) => &mut means[position],
                None => means.push_mut((stack.one(), 0, 1)),
            };
            let (own, own_divisor) = (
                u128::from(stack.count()) * u128::from(chance.numerator()),
                chance.denominator().into(),
            );
            let common =
                divisor.checked_mul(own_divisor / num_integer::gcd(*divisor, own_divisor))?;
            *total = total
                .checked_mul(common / *divisor)?
                .checked_add(own.checked_mul(common / own_divisor)?)?;
            *divisor = common;
        }
        let lot = |(one, total, divisor): (Stack, u128, u128)| {
            Some(Lot::new(&one, (total.checked_mul(self.times.into())? / divisor).try_into().ok()?))
        };
        means.into_iter().map(lot).collect()
    }

    /// What is burnt for all of these crafts together.
    pub fn fuel(&self) -> &[Lot] {
        &self.fuel
    }

    /// The fewest crafts that burn a whole number of the last of its fuels, and that number.
    fn whole_fuel(&self) -> (u64, u64) {
        let recipe = self.recipe();
        let Some((fire, lot)) = recipe.process().fire().zip(self.fuel.last()) else {
            return (1, 0);
        };
        let lasts = fire.lasts(&recipe.views().model, &lot.stack);
        let common = num_integer::gcd(lasts, fire.ticks);
        (lasts / common, fire.ticks / common)
    }

    /// A run of a multiple of so many crafts wastes no fuel.
    pub(super) fn crafts_per_fire(&self) -> u64 {
        self.whole_fuel().0.max(1)
    }

    /// How many of its crafts can be [split off](Self::split_off): those that its last fuel cooks.
    pub(super) fn separable(&self) -> u64 {
        let (crafts, burnt) = self.whole_fuel();
        let cooked = self.fuel.last().map(|lot| (lot.count / burnt.max(1)).saturating_mul(crafts));
        self.times.min(cooked.unwrap_or(u64::MAX))
    }

    /// Takes out `rounds` runs of `each` crafts with their fuel, and gives one of those runs.
    /// `each` is a multiple of [`crafts_per_fire`](Self::crafts_per_fire).
    pub(super) fn split_off(&mut self, each: u64, rounds: u64) -> Self {
        let burnt = each / self.crafts_per_fire() * self.whole_fuel().1;
        let fuel = self.fuel.last_mut().map(|lot| {
            lot.count -= burnt * rounds;
            Lot::new(&lot.stack, burnt)
        });
        self.fuel.retain(|lot| lot.count > 0);
        self.times -= each * rounds;
        Self { times: each, fuel: Vec::from_iter(fuel), ..self.clone() }
    }

    /// Whether its fuel lasts for all its crafts. Only a recipe that burns fuel may have any.
    pub(crate) fn has_enough_fuel(&self) -> bool {
        let fuel = self.fuel.iter().map(|lot| (&lot.stack, lot.count));
        self.recipe().process().is_fuelled_by(self.times, fuel)
    }
}

pub(crate) fn time_of(steps: &[Step]) -> Option<Duration> {
    let nanos =
        |(crafts, times): (&Crafts, u64)| crafts.recipe().time().as_nanos() * u128::from(times);
    let total = Step::flatten(steps).map(nanos).try_fold(0u128, u128::checked_add)?;
    Some(Duration::new((total / 1_000_000_000).try_into().ok()?, (total % 1_000_000_000) as u32))
}
