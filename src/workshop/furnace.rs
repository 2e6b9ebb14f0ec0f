//! A furnace for any cooking station. It follows the game tick by tick, but jumps over the ticks in
//! which only its counters move.

use std::collections::BTreeMap;

use super::inventory::InventoryError;
use super::inventory::catalog::item_of;
use crate::book::{Book, Recipe, Station};
use crate::define::Dialect;
use crate::host::{FurnaceCounters, HostFurnace, Tick};
use crate::value::{Additions, Piles, Stack};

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

impl FurnaceState {
    fn slots(&self) -> [&Stack; 3] {
        [&self.input, &self.fuel, &self.output]
    }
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
        self.state.burn > 0 || self.station.fuel_speed() == 0
    }

    /// The ticks that one item of the input takes, if it has a recipe.
    pub fn cooking_ticks(&self) -> Option<u64> {
        HostFurnace::new(&self.station, &self.state.slots()).cooking_ticks()
    }

    /// Adds to the input slot, and returns what did not fit. It returns the whole stack if that is
    /// for a recipe which only a crafter can make: one with several inputs, chances, wear or
    /// extras.
    #[must_use = "the items that did not fit are lost if they are dropped"]
    pub fn insert_input(&mut self, stack: Stack) -> Stack {
        if self.is_only_for_a_crafter(&stack) {
            return stack;
        }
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
        let mut cooked = 0;
        while ticks > 0 {
            cooked += self.step(|hearth, counters| hearth.tick(counters));
            ticks -= 1;
            let (needs_fuel, fuels) = (self.station.fuel_speed() > 0, self.state.fuel.count());
            self.step(|hearth, counters| {
                skip(hearth, needs_fuel.then_some(fuels), counters, &mut ticks)
            });
        }
        cooked
    }

    /// Makes the changes that `work` finds, and tells how many items they cook.
    fn step(
        &mut self,
        work: impl FnOnce(&HostFurnace<'_, &Stack>, &mut FurnaceCounters) -> Tick,
    ) -> u32 {
        let (state, book) = (&mut self.state, self.station.book());
        let FurnaceState { burn, burn_total, progress, .. } = *state;
        let mut counters = FurnaceCounters { burn, burn_total, progress };
        let tick = work(&HostFurnace::new(&self.station, &state.slots()), &mut counters);
        FurnaceCounters {
            burn: state.burn,
            burn_total: state.burn_total,
            progress: state.progress,
        } = counters;

        let before = state.slots().map(Stack::clone);
        for edit in tick.edits {
            let slot =
                [&mut state.input, &mut state.fuel, &mut state.output].into_iter().nth(edit.slot);
            let slot = slot.expect("a furnace has three slots");
            take(slot, edit.take);
            if let Some(put) = edit.put {
                *slot = put.to_stack(&before).grown_by(slot.count());
            }
        }
        tick.dropped
            .iter()
            .for_each(|left| pile_onto(&mut state.leftovers, left.to_stack(&before)));
        state.xp_millionths = state.xp_millionths.saturating_add(tick.xp_millionths);
        for recipe in tick.made.iter().filter_map(|&id| book.resolve(id).ok()) {
            let tally = state.tallies.entry(recipe.name().to_owned()).or_default();
            *tally = tally.saturating_add(1);
        }
        tick.made.len() as u32
    }

    fn is_only_for_a_crafter(&self, input: &Stack) -> bool {
        let takes = |recipe: Recipe<'_>| {
            recipe.requires().iter().any(|group| group.ingredient.accepts(input))
        };
        let slots = [input, &self.state.fuel, &self.state.output];
        HostFurnace::new(&self.station, &slots).cooking_ticks().is_none()
            && self.station.recipes().iter().any(takes)
    }

    fn book(&self) -> &Book {
        self.station.book()
    }
}

/// Passes as many of `ticks` as cook no item. `fuels` is how many the slot has, if any are needed.
fn skip(
    hearth: &HostFurnace<'_, &Stack>,
    fuels: Option<u32>,
    counters: &mut FurnaceCounters,
    ticks: &mut u64,
) -> Tick {
    let (fuel_ticks, mut tick) = (u64::from(hearth.fuel_ticks()), Tick::default());
    let fire = fuels.map_or(u64::MAX, |_| counters.burn.saturating_sub(1).into());
    let cooking =
        hearth.cooking_ticks().filter(|_| hearth.can_cook() && (fire > 0 || fuel_ticks > 0));
    let quiet =
        cooking.map_or(*ticks, |total| (total - 1).saturating_sub(counters.progress).min(*ticks));
    let mut passed = if cooking.is_some() || fire > 0 { quiet.min(fire) } else { quiet };
    counters.burn = u64::from(counters.burn).saturating_sub(passed) as u32;
    if cooking.is_some() {
        let whole_fuels =
            (quiet - passed).checked_div(fuel_ticks).unwrap_or(0).min(fuels.unwrap_or(0).into());
        if whole_fuels > 0 {
            hearth.burn(whole_fuels as u32, counters, &mut tick);
            (counters.burn, passed) = (1, passed + whole_fuels * fuel_ticks);
        }
        counters.progress += passed;
    } else if passed > 0 {
        hearth.cool(passed, counters);
    }
    *ticks -= passed;
    tick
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

fn fill(book: &Book, slot: &mut Stack, stack: Stack) -> Stack {
    let rest = Additions::new(std::slice::from_ref(&stack), |it| {
        item_of(book, it).map(|item| item.max_stack_of(it))
    })
    .map(|mut added| added.put_into(std::slice::from_mut(slot), |_| true, |_, _| {}));
    rest.map_or(stack, |mut rest| rest.pop().unwrap_or_default())
}
