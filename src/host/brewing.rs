//! One tick of a brewing stand, on a host's slots.

use super::tick::{Tick, Workplace};
use crate::book::Station;
use crate::rules::remainder_of;
use crate::value::{ItemId, Product, Slot};

const BOTTLES: usize = 3;
const REAGENT: usize = 3;
const FUEL: usize = 4;
/// Of a recipe that states no time.
const USUAL_TICKS: u64 = 400;

/// What a brewing stand counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct BrewingCounters {
    /// The ticks that the brew has left, or 0 for none.
    pub remaining: u64,
    /// How many more brews the fuel that was taken pays for.
    pub fuel: u32,
    /// What the brew began with. The game does not save it, so an empty one stands for the slot's.
    pub reagent: ItemId,
}

impl Station {
    /// One tick of a brewing stand with the host's own slots: three bottles, the reagent and the
    /// fuel. It moves the counters, and tells what to do to the slots.
    ///
    /// A brew costs one charge of fuel and one reagent, takes 400 ticks unless a recipe states a
    /// time, and changes each single bottle that has a recipe with that reagent. A fuel is an item
    /// with the trait `brewingFuel`, which is its number of charges.
    pub fn tick_brewing<S: Slot>(&self, slots: &[S; 5], counters: &mut BrewingCounters) -> Tick {
        tick(self, slots, counters)
    }
}

pub(crate) fn tick<S: Slot>(
    station: &impl Workplace,
    slots: &[S; 5],
    counters: &mut BrewingCounters,
) -> Tick {
    let (book, reagent, mut tick) = (station.whole_book(), &slots[REAGENT], Tick::default());
    let needs_fuel = station.speed_of_fuel() > 0;
    let charges =
        || book.item_by_id(slots[FUEL].item())?.traits().int("brewingFuel")?.try_into().ok();
    if needs_fuel
        && counters.fuel == 0
        && let Some(charges @ 1..) = charges()
    {
        counters.fuel = charges;
        tick.use_up(
            (FUEL, slots[FUEL].count()),
            1,
            remainder_of(&book.views().model, FUEL, &slots[FUEL]),
            true,
        );
    }

    let rows: [_; BOTTLES] = std::array::from_fn(|bottle| [&slots[bottle], reagent]);
    let found =
        rows.each_ref().map(|row| station.simple_match(row).filter(|_| row[0].count() == 1));
    for recipe in found.iter().flatten().map(|found| found.recipe()) {
        let ticks = if recipe.time().is_zero() { USUAL_TICKS } else { recipe.process().ticks() };
        tick.total_ticks = tick.total_ticks.max(ticks);
    }
    if counters.reagent.is_empty() && counters.remaining > 0 {
        counters.reagent = reagent.item();
    }
    match counters.remaining {
        _ if tick.total_ticks == 0 => counters.remaining = 0,
        0 if counters.fuel > 0 || !needs_fuel => {
            let fuel = counters.fuel.saturating_sub(1);
            *counters =
                BrewingCounters { remaining: tick.total_ticks, fuel, reagent: reagent.item() };
        }
        0 => {}
        _ if counters.reagent != reagent.item() => counters.remaining = 0,
        1 => {
            counters.remaining = 0;
            for (bottle, found) in
                found.iter().enumerate().filter_map(|(at, found)| Some((at, (*found)?)))
            {
                let result = found.result();
                let inherits = result.inherits.map(|cell| [bottle, REAGENT][cell]);
                tick.edit(bottle, 1, Some(Product { inherits, ..result }));
                tick.finish(&found);
            }
            tick.use_up(
                (REAGENT, reagent.count()),
                1,
                remainder_of(&book.views().model, REAGENT, reagent),
                true,
            );
        }
        _ => counters.remaining -= 1,
    }
    tick
}
