//! One tick of a furnace, on anyone's slots.

use super::tick::{Tick, Workplace};
use crate::book::{Book, Match, Station};
use crate::define::Dialect;
use crate::rules::remainder_of;
use crate::value::{ItemId, Product, Slot, Stack};

const INPUT: usize = 0;
const FUEL: usize = 1;
const OUTPUT: usize = 2;

/// What a furnace counts, as the game saves it. The game also resets `progress` when a player puts
/// another item in the input slot, which only the host can know.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct FurnaceCounters {
    /// The ticks that the fire has left.
    pub burn: u32,
    /// The ticks that the burning fuel began with.
    pub burn_total: u32,
    /// The ticks that the input has been cooked for.
    pub progress: u64,
}

impl Station {
    /// One tick of a furnace with the host's own slots: the input, the fuel and the output. It
    /// moves the counters, and tells what to do to the slots. A
    /// [`Furnace`](crate::workshop::Furnace) works by the same rules.
    ///
    /// ```
    /// # let book = craftdex::Book::open("tests/fixtures/sampler-1.cdx")?;
    /// let slots = [book.item("ore")?.id(), book.item("coal")?.id(), craftdex::ItemId::EMPTY];
    /// let mut counters = craftdex::FurnaceCounters::default();
    /// let tick = book.station("smelting")?.tick_furnace(&slots, &mut counters);
    /// assert_eq!((tick.edits[0].slot, tick.edits[0].take, counters.progress), (1, 1, 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn tick_furnace<S: Slot>(&self, slots: &[S; 3], counters: &mut FurnaceCounters) -> Tick {
        HostFurnace::new(self, slots).tick(counters)
    }
}

pub(crate) struct HostFurnace<'a, S> {
    book: &'a Book,
    fuel_speed: u32,
    slots: &'a [S; 3],
    found: Option<Match<'a, S>>,
}

impl<'a, S: Slot> HostFurnace<'a, S> {
    pub fn new(station: &'a impl Workplace, slots: &'a [S; 3]) -> Self {
        let found = station.simple_match(&slots[INPUT..=INPUT]);
        Self { book: station.whole_book(), fuel_speed: station.speed_of_fuel(), slots, found }
    }

    pub fn cooking_ticks(&self) -> Option<u64> {
        self.found.map(|found| found.recipe().process().ticks())
    }

    /// Whether the input has a recipe, and the output room for its result.
    pub fn can_cook(&self) -> bool {
        self.found.is_some_and(|found| {
            let output = Stack::from_slot(&self.slots[OUTPUT]);
            let result = found.result().to_stack(self.slots);
            let room =
                self.book.views().max_stack(&output).unwrap_or(0).saturating_sub(output.count());
            output.is_empty() || (output.stacks_with(&result) && result.count() <= room)
        })
    }

    fn ticks_of(&self, fuel: &Stack) -> u32 {
        self.book.item_by_id(fuel.item()).map_or(0, |item| item.fuel_ticks_of(fuel))
    }

    /// Of one item in the fuel slot.
    pub fn fuel_ticks(&self) -> u32 {
        self.ticks_of(&Stack::from_slot(&self.slots[FUEL]))
            .checked_div(self.fuel_speed)
            .unwrap_or(0)
    }

    fn is_lit(&self, counters: &FurnaceCounters) -> bool {
        counters.burn > 0 || self.fuel_speed == 0
    }

    pub fn tick(&self, counters: &mut FurnaceCounters) -> Tick {
        let mut tick = Tick { total_ticks: self.cooking_ticks().unwrap_or(0), ..Tick::default() };
        let can_cook = self.can_cook();
        counters.burn = counters.burn.saturating_sub(1);
        if !self.is_lit(counters) && can_cook && self.fuel_ticks() > 0 {
            self.burn(1, counters, &mut tick);
        }
        match self.found.filter(|_| can_cook && self.is_lit(counters)) {
            Some(found) if counters.progress >= tick.total_ticks - 1 => {
                counters.progress = 0;
                self.finish(&found, &mut tick);
            }
            Some(_) => counters.progress += 1,
            None => self.cool(1, counters),
        }
        tick
    }

    /// Ticks in which nothing cooks. Only a cold furnace that lacks input or fuel cools slowly.
    pub fn cool(&self, ticks: u64, counters: &mut FurnaceCounters) {
        let slowly = !self.is_lit(counters)
            && [INPUT, FUEL].iter().any(|&slot| self.slots[slot].item().is_empty())
            && self.book.dialect() != Dialect::Legacy;
        counters.progress =
            if slowly { counters.progress.saturating_sub(ticks.saturating_mul(2)) } else { 0 };
    }

    /// The last item's remainder stays in the emptied slot, unless it would burn too.
    pub fn burn(&self, count: u32, counters: &mut FurnaceCounters, tick: &mut Tick) {
        (counters.burn, counters.burn_total) = (self.fuel_ticks(), self.fuel_ticks());
        let left = remainder_of(&self.book.views().model, FUEL, &self.slots[FUEL]);
        let may_stay =
            left.as_ref().is_some_and(|left| self.ticks_of(&left.to_stack(self.slots)) == 0);
        tick.use_up((FUEL, self.slots[FUEL].count()), count, left, may_stay);
    }

    fn finish(&self, found: &Match<'_, S>, tick: &mut Tick) {
        // The fuel slot, once what this tick has burnt is gone.
        let fuel = match tick.edits.first() {
            Some(burnt) if let Some(left) = &burnt.put => (left.item, 1),
            burnt => (
                self.slots[FUEL].item(),
                self.slots[FUEL].count() - burnt.map_or(0, |burnt| burnt.take),
            ),
        };
        tick.edit(INPUT, 1, None);
        tick.edit(OUTPUT, 0, Some(found.result()));
        tick.dropped.extend(found.remainders().map(|(_, left)| left));
        tick.finish(found);
        if let Some(filled) = self.filled(fuel.0).filter(|_| fuel.1 > 0) {
            tick.use_up((FUEL, fuel.1), 1, Some(filled), true);
        }
    }

    /// What one item of the fuel slot becomes when the input is done, as a wet sponge fills a
    /// bucket.
    fn filled(&self, fuel: ItemId) -> Option<Product> {
        let fills = self.book.item_by_id(self.slots[INPUT].item())?.traits().get("fillsFuel")?;
        let name = fills.get(self.book.item_by_id(fuel)?.name())?.as_text()?;
        let stack = self.book.stack(name, 1).ok()?;
        Some(Product::new(stack.item(), 1).with_aux(stack.aux()))
    }
}
