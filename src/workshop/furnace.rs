//! A furnace for any cooking station. It follows the game tick by tick, but jumps over the ticks in
//! which only its counters move.

use std::collections::BTreeMap;

use super::InventoryError;
use super::catalog::item_of;
use crate::book::{Book, Station};
use crate::define::Dialect;
use crate::process::remainder_of;
use crate::value::{Grid, Piles, Stack};

/// Everything that a [`Furnace`] holds and counts, for a host that keeps it in saves of its own.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct FurnaceState {
    /// What is being cooked.
    pub input: Stack,
    /// What will burn next.
    pub fuel: Stack,
    /// What has been made.
    pub output: Stack,
    /// Remainders that could not stay in their slots.
    pub leftovers: Vec<Stack>,
    /// The ticks that the fire has left.
    pub burn: u32,
    /// The ticks that the burning fuel began with.
    pub burn_total: u32,
    /// The ticks that the input has been cooked for.
    pub progress: u64,
    /// The experience not yet collected, in millionths of a point.
    pub xp_millionths: u64,
    /// How often each recipe, by name, has been made since experience was last collected.
    pub tallies: BTreeMap<String, u64>,
}

/// Cooks one item at a time by a station's one-cell recipes.
///
/// The station's [`fuel_speed`](Station::fuel_speed) says how long fuel lasts: half as long at
/// `blasting` and `smoking`, while a `campfire` needs none.
///
/// ```
/// # let book = craftdex::Book::open("tests/fixtures/sampler-1.cdx")?;
/// let mut furnace = craftdex::workshop::Furnace::new(&book.station("smelting")?);
/// assert!(furnace.insert_input(book.stack("ore", 2)?).is_empty());
/// assert!(furnace.insert_fuel(book.stack("coal", 1)?).is_empty());
/// assert_eq!(furnace.advance(400), 2);
/// assert_eq!(furnace.take_output(64), book.stack("ingot", 2)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Furnace {
    station: Station,
    state: FurnaceState,
}

/// What the input would become, when the output slot has room for it.
struct Smelt {
    recipe: String,
    result: Stack,
    remainder: Option<Stack>,
    ticks: u64,
    xp_millionths: u32,
}

impl Furnace {
    /// A cold, empty furnace.
    pub fn new(station: &Station) -> Self {
        Self { station: station.clone(), state: FurnaceState::default() }
    }

    /// A furnace that goes on from `state`, if the book has its items.
    pub fn with_state(station: &Station, state: FurnaceState) -> Result<Self, InventoryError> {
        let stacks = [&state.input, &state.fuel, &state.output].into_iter().chain(&state.leftovers);
        stacks
            .filter(|stack| !stack.is_empty())
            .try_for_each(|stack| item_of(station.book(), stack).map(drop))?;
        Ok(Self { station: station.clone(), state })
    }

    /// The station whose recipes it cooks.
    pub fn station(&self) -> &Station {
        &self.station
    }

    /// Its slots and counters.
    pub fn state(&self) -> &FurnaceState {
        &self.state
    }

    /// Whether its fire is burning.
    pub fn is_lit(&self) -> bool {
        self.state.burn > 0 || !self.needs_fuel()
    }

    /// The ticks that one item of the input takes, if it has a recipe.
    pub fn cooking_ticks(&self) -> Option<u64> {
        self.recipe().map(|smelt| smelt.ticks)
    }

    /// Adds to the input slot, and returns what did not fit.
    #[must_use = "the items that did not fit are lost if they are dropped"]
    pub fn insert_input(&mut self, stack: Stack) -> Stack {
        let was_empty = self.state.input.is_empty();
        let rest = fill(self.station.book(), &mut self.state.input, stack);
        if was_empty && !self.state.input.is_empty() && self.book().dialect() != Dialect::Legacy {
            self.state.progress = 0;
        }
        rest
    }

    /// Adds to the fuel slot, and returns what did not fit.
    #[must_use = "the items that did not fit are lost if they are dropped"]
    pub fn insert_fuel(&mut self, stack: Stack) -> Stack {
        fill(self.station.book(), &mut self.state.fuel, stack)
    }

    /// Takes up to `count` items from the input slot.
    #[must_use = "what is taken out would be lost"]
    pub fn take_input(&mut self, count: u32) -> Stack {
        take(&mut self.state.input, count)
    }

    /// Takes up to `count` items from the fuel slot.
    #[must_use = "what is taken out would be lost"]
    pub fn take_fuel(&mut self, count: u32) -> Stack {
        take(&mut self.state.fuel, count)
    }

    /// Takes up to `count` items from the output slot.
    #[must_use = "what is taken out would be lost"]
    pub fn take_output(&mut self, count: u32) -> Stack {
        take(&mut self.state.output, count)
    }

    /// Takes one of the [`leftovers`](FurnaceState::leftovers), the first first.
    #[must_use = "what is taken out would be lost"]
    pub fn take_leftover(&mut self) -> Option<Stack> {
        (!self.state.leftovers.is_empty()).then(|| self.state.leftovers.remove(0))
    }

    /// Takes the whole points of experience and clears the tallies. The fraction is carried over.
    #[must_use = "what is taken out would be lost"]
    pub fn collect_xp(&mut self) -> u64 {
        let points = self.state.xp_millionths / 1_000_000;
        self.state.xp_millionths %= 1_000_000;
        self.state.tallies.clear();
        points
    }

    /// Passes time, and returns how many items were cooked. The cost grows with those, and not with
    /// the ticks.
    pub fn advance(&mut self, mut ticks: u64) -> u32 {
        let (mut cooked, mut smelt) = (0, self.smelt());
        while ticks > 0 {
            if self.tick(smelt.as_ref()) {
                (cooked, smelt) = (cooked + 1, self.smelt());
            }
            ticks -= 1 + self.skip(smelt.as_ref(), ticks - 1);
        }
        cooked
    }

    fn book(&self) -> &Book {
        self.station.book()
    }

    fn needs_fuel(&self) -> bool {
        self.station.fuel_speed() > 0
    }

    fn fuel_ticks(&self) -> u32 {
        let fuel = &self.state.fuel;
        let ticks = self.book().item_by_id(fuel.item()).map_or(0, |item| item.fuel_ticks_of(fuel));
        ticks.checked_div(self.station.fuel_speed()).unwrap_or(0)
    }

    fn recipe(&self) -> Option<Smelt> {
        let input = std::slice::from_ref(&self.state.input);
        let found = self
            .station
            .find(Grid::new(1, input).ok()?)
            .filter(|found| found.recipe().process().is_simple())?;
        let (recipe, craft) = (found.recipe(), found.assemble());
        Some(Smelt {
            recipe: recipe.name().to_owned(),
            result: craft.result().to_stack(input),
            remainder: craft.remainders().next().map(|(_, remainder)| remainder.to_stack(input)),
            ticks: recipe.process().ticks(),
            xp_millionths: recipe.xp_millionths(),
        })
    }

    fn smelt(&self) -> Option<Smelt> {
        let output = &self.state.output;
        let room = self
            .book()
            .item_by_id(output.item())
            .map_or(0, |item| item.max_stack_of(output).saturating_sub(output.count()));
        self.recipe().filter(|smelt| {
            output.is_empty() || (output.stacks_with(&smelt.result) && smelt.result.count() <= room)
        })
    }

    /// One tick. Tells whether an item was cooked.
    fn tick(&mut self, smelt: Option<&Smelt>) -> bool {
        self.state.burn = self.state.burn.saturating_sub(1);
        if !self.is_lit() && smelt.is_some() && self.fuel_ticks() > 0 {
            self.burn_fuel(1);
        }
        match smelt.filter(|_| self.is_lit()) {
            Some(smelt) if self.state.progress >= smelt.ticks - 1 => {
                self.finish(smelt);
                return true;
            }
            Some(_) => self.state.progress += 1,
            None => self.cool(1),
        }
        false
    }

    /// Passes as many of `most` ticks as cook no item, and returns how many.
    fn skip(&mut self, smelt: Option<&Smelt>, most: u64) -> u64 {
        let fuel_ticks = u64::from(self.fuel_ticks());
        let fire =
            if self.needs_fuel() { self.state.burn.saturating_sub(1).into() } else { u64::MAX };
        let Some(smelt) = smelt.filter(|_| fire > 0 || fuel_ticks > 0) else {
            let ticks = if fire > 0 { most.min(fire) } else { most };
            self.state.burn = u64::from(self.state.burn).saturating_sub(ticks) as u32;
            if ticks > 0 {
                self.cool(ticks);
            }
            return ticks;
        };
        let quiet = most.min((smelt.ticks - 1).saturating_sub(self.state.progress));
        let mut ticks = quiet.min(fire);
        self.state.burn = u64::from(self.state.burn).saturating_sub(ticks) as u32;
        let whole_fuels = (quiet - ticks)
            .checked_div(fuel_ticks)
            .unwrap_or(0)
            .min(self.state.fuel.count().into());
        if whole_fuels > 0 {
            self.burn_fuel(whole_fuels as u32);
            (self.state.burn, ticks) = (1, ticks + whole_fuels * fuel_ticks);
        }
        self.state.progress += ticks;
        ticks
    }

    /// Ticks in which nothing cooks. Only a cold furnace that lacks input or fuel cools slowly.
    fn cool(&mut self, ticks: u64) {
        let slowly = !self.is_lit()
            && (self.state.input.is_empty() || self.state.fuel.is_empty())
            && self.book().dialect() != Dialect::Legacy;
        self.state.progress =
            if slowly { self.state.progress.saturating_sub(ticks.saturating_mul(2)) } else { 0 };
    }

    /// The last item's remainder stays in the emptied slot, unless it would burn too.
    fn burn_fuel(&mut self, count: u32) {
        let (ticks, book, state) = (self.fuel_ticks(), self.station.book(), &mut self.state);
        (state.burn, state.burn_total) = (ticks, ticks);
        let burnt = take(&mut state.fuel, count);
        let Some(remainder) = remainder_of(&book.views().model, 0, &burnt) else { return };
        let mut remainders = remainder.to_stack(&[burnt]).with_count(count);
        if state.fuel.is_empty()
            && book
                .item_by_id(remainders.item())
                .is_some_and(|item| item.fuel_ticks_of(&remainders) == 0)
        {
            state.fuel = take(&mut remainders, 1);
        }
        pile_onto(&mut state.leftovers, remainders);
    }

    fn finish(&mut self, smelt: &Smelt) {
        let (book, state) = (self.station.book(), &mut self.state);
        let cooked = take(&mut state.input, 1);
        state.output = smelt.result.clone().with_count(state.output.count() + smelt.result.count());
        state.progress = 0;
        state.xp_millionths = state.xp_millionths.saturating_add(smelt.xp_millionths.into());
        let tally = state.tallies.entry(smelt.recipe.clone()).or_default();
        *tally = tally.saturating_add(1);
        pile_onto(&mut state.leftovers, smelt.remainder.clone().unwrap_or_default());
        if let Some(filled) = filled_by(book, &cooked, &state.fuel) {
            take(&mut state.fuel, 1);
            if state.fuel.is_empty() {
                state.fuel = filled
            } else {
                pile_onto(&mut state.leftovers, filled)
            }
        }
    }
}

/// What one item of the fuel slot becomes when `cooked` is done, as a wet sponge fills a bucket.
fn filled_by(book: &Book, cooked: &Stack, fuel: &Stack) -> Option<Stack> {
    let fills = book.item_by_id(cooked.item())?.traits().get("fillsFuel")?;
    book.stack(fills.get(book.item_by_id(fuel.item())?.name())?.as_text()?, 1).ok()
}

fn pile_onto(leftovers: &mut Vec<Stack>, stack: Stack) {
    if !stack.is_empty() {
        *leftovers = leftovers.drain(..).chain([stack]).collect::<Piles>().into_stacks();
    }
}

fn take(slot: &mut Stack, count: u32) -> Stack {
    let taken = slot.clone().with_count(count.min(slot.count()));
    *slot = slot.clone().with_count(slot.count() - taken.count());
    taken
}

fn fill(book: &Book, slot: &mut Stack, mut stack: Stack) -> Stack {
    if let Ok(item) = item_of(book, &stack)
        && (slot.is_empty() || slot.stacks_with(&stack))
    {
        let kind = stack.clone();
        let added = take(&mut stack, item.max_stack_of(&kind).saturating_sub(slot.count()));
        *slot = kind.with_count(slot.count() + added.count());
    }
    stack
}
