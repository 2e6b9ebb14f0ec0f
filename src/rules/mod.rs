//! What one craft takes and gives. Assembling, can-make, the crafter and the furnace all read it
//! here, so that they cannot disagree.

mod batch;
mod gamble;
mod hits;
mod returns;
mod rolls;
pub(crate) mod special;
mod valuables;

use std::time::Duration;

pub(crate) use self::batch::Pick;
pub(crate) use self::gamble::Winnings;
pub(crate) use self::returns::Returned;
pub(crate) use self::rolls::RolledFor;
pub use self::rolls::Rolls;

use self::special::RuleResult;
pub(crate) use self::valuables::asks_for;
use crate::define::Rule;
use crate::store::model::OddsRow;
use crate::store::{Layout, Model, RecipeRow, members_for};
use crate::value::{
    Chance, Grid, IngredientNo, ItemId, Product, RecipeNo, Slot, Stack, UNBREAKABLE,
};

/// A recipe at its station.
#[derive(Clone, Copy)]
pub(crate) struct Process<'a> {
    model: &'a Model<'a>,
    row: &'a RecipeRow,
    gives_remainders: bool,
    /// Whether one item that comes back as it was serves a whole batch.
    reuses_tools: bool,
}

/// One tick of a furnace.
pub const TICK: Duration = Duration::from_millis(50);

#[derive(Clone, Copy)]
pub(crate) struct Fire {
    /// For one craft.
    pub ticks: u64,
    /// What a fuel's own ticks are divided by.
    pub speed: u32,
}

impl Fire {
    /// How many ticks one item of the stack keeps it going.
    pub fn lasts(self, model: &Model<'_>, fuel: &Stack) -> u64 {
        model.item(fuel.item()).map_or(0, |item| model.fuel_ticks(item, fuel) / self.speed).into()
    }
}

/// What burning one item of the stack leaves, as a lava bucket leaves its bucket.
pub(crate) fn left_by_fire(model: &Model<'_>, fuel: &Stack) -> Option<Stack> {
    remainder_of(model, 0, fuel).map(|left| left.to_stack(&[fuel]))
}

/// A filled cell, or a group of a workshop recipe.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Input {
    pub ingredient: IngredientNo,
    /// For one craft.
    pub quantity: u32,
    /// Whether a batch may draw on several kinds of item.
    pub mixes: bool,
    /// Whether it is needed once a batch, and not consumed.
    pub is_kept: bool,
    /// Of being consumed by a craft.
    pub chance: Chance,
    /// The damage that it takes in each craft, if it is not consumed.
    pub wear: u32,
}

/// Something that one craft makes, or may make.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Output {
    /// All that a craft can give of it.
    pub stack: Stack,
    /// How likely that is.
    pub chance: Chance,
    /// Whether each item of the count has a roll of its own. Otherwise one roll decides them all.
    pub rolls_each: bool,
    /// Whether it is among the outputs that share one roll, of which a craft gives at most one.
    pub is_one_of: bool,
    /// Whether a grid hands it back among its remainders, as Bedrock Edition's cake does its
    /// buckets.
    pub is_remainder: bool,
}

impl Input {
    /// How many uses of an item a batch of `times` needs.
    pub fn needed(&self, times: u64) -> u64 {
        u64::from(self.quantity).saturating_mul(if self.is_kept { 1 } else { times })
    }
}

/// What using up one item of `slot` leaves, wherever remainders are handed back. An item that is
/// its own remainder comes back as it was.
#[inline]
pub(crate) fn remainder_of<S: Slot>(model: &Model<'_>, cell: usize, slot: &S) -> Option<Product> {
    let row = model.item(slot.item()).filter(|row| !row.remainder.is_empty())?;
    Some(if row.is_own_remainder() {
        Product::copy_of(cell, slot)
    } else {
        Product {
            item: row.remainder,
            count: 1,
            aux: row.remainder_aux as u16,
            ..Product::default()
        }
    })
}

impl<'a> Process<'a> {
    #[inline]
    pub fn new(model: &'a Model<'a>, recipe: RecipeNo) -> Self {
        let row = model.recipe(recipe);
        let station = model.station(row.station);
        let gives_remainders = match row.layout() {
            Layout::Workshop => station.gives_workshop_remainders(),
            _ => station.gives_grid_remainders(),
        };
        Self { model, row, gives_remainders, reuses_tools: true }
    }

    /// For the crafts of a plan, each of which takes such a tool and hands it back.
    pub fn without_reuse(self) -> Self {
        Self { reuses_tools: false, ..self }
    }

    pub fn row(self) -> &'a RecipeRow {
        self.row
    }

    /// In row order, or as they were written. A computed recipe has none.
    pub fn inputs(self) -> impl Iterator<Item = Input> + Clone + use<'a> {
        let model = self.model;
        let input = move |ingredient, quantity, mixes, is_kept| {
            let usage = model.usage(ingredient);
            Input { ingredient, quantity, mixes, is_kept, chance: usage.chance(), wear: usage.wear }
        };
        let cells = model.filled_cells(self.row).map(move |cell| input(cell, 1, true, false));
        let groups = model.groups_of(self.row).iter();
        cells.chain(groups.map(move |group| {
            input(group.ingredient, group.quantity, group.mixes(), group.is_kept())
        }))
    }

    /// What one craft makes, as the book states it. A rule may add data, or have no stated output.
    pub fn output_stacks(self) -> impl ExactSizeIterator<Item = Stack> + Clone + use<'a> {
        let model = self.model;
        model.outputs_of(self.row).iter().map(|output| model.product(output).to_stack::<Stack>(&[]))
    }

    /// The outputs, each with its chance.
    pub fn outputs(self) -> impl ExactSizeIterator<Item = Output> + Clone + use<'a> {
        let with_odds = |(stack, odds): (Stack, OddsRow)| Output {
            stack,
            chance: odds.chance(),
            rolls_each: odds.rolls_each(),
            is_one_of: odds.is_one_of(),
            is_remainder: odds.is_remainder(),
        };
        self.output_stacks().zip(self.model.odds_of(self.row)).map(with_odds)
    }

    pub fn has_chances(self) -> bool {
        self.model.has_chances
            && (self.inputs().any(|input| !input.chance.is_certain())
                || self.model.odds_of(self.row).any(|odds| !odds.chance().is_certain()))
    }

    /// Whether each craft simply consumes its inputs, and makes one thing for certain.
    pub fn is_simple(self) -> bool {
        self.row.outputs.len <= 1
            && !self.has_chances()
            && self.inputs().all(|input| input.wear == 0)
    }

    /// Whether no input is kept or worn.
    #[inline]
    pub fn keeps_no_input(self) -> bool {
        let is_plain_grid = !self.model.has_wear && self.row.layout() != Layout::Workshop;
        is_plain_grid || self.inputs().all(|input| input.is_consumed())
    }

    /// The damage that an item takes in each craft. The linker has seen to it that this does not
    /// depend on the input that it fills.
    #[inline]
    pub fn wear_of(self, item: ItemId) -> u32 {
        if self.model.has_wear { self.find_wear(item) } else { 0 }
    }

    fn find_wear(self, item: ItemId) -> u32 {
        let takes = |input: &Input| {
            members_for(self.model.members_of(input.ingredient), item).next().is_some()
        };
        self.inputs().filter(|input| input.wear > 0).find(takes).map_or(0, |input| input.wear)
    }

    /// How many crafts one item lasts that has `uses` left, if it takes wear.
    #[inline]
    pub fn lasts(self, item: ItemId, uses: u32) -> Option<u64> {
        let crafts = uses.checked_div(self.wear_of(item))?;
        Some(if uses == UNBREAKABLE { u64::MAX } else { crafts.into() })
    }

    /// One item of `slot` after this many crafts, unless they break it.
    pub fn worn<S: Slot>(self, cell: usize, slot: &S, times: u32) -> Option<Product> {
        let tool = Product::copy_of(cell, slot);
        let wear = self.wear_of(slot.item()).saturating_mul(times);
        match self.model.uses_left(slot) {
            UNBREAKABLE => Some(tool),
            uses => (wear < uses).then(|| Product { damage: tool.damage + wear, ..tool }),
        }
    }

    pub fn gives_remainders(self) -> bool {
        self.gives_remainders
    }

    /// How many ticks a furnace takes over one craft.
    pub fn ticks(self) -> u64 {
        (self.time().as_nanos().div_ceil(TICK.as_nanos()) as u64).max(1)
    }

    /// What it asks of fuel, if its station cooks and burns any. Where nothing burns, it asks none.
    pub fn fire(self) -> Option<Fire> {
        let station = self.model.station(self.row.station);
        let speed = station.cooking_time().map_or(0, |_| station.fuel_speed);
        (speed > 0 && self.model.has_fuel).then(|| Fire { ticks: self.ticks(), speed })
    }

    /// Whether so many of each stack last for these crafts. Without a fire, nothing may be burnt.
    pub fn is_fuelled_by<'s>(
        self,
        times: u64,
        mut fuel: impl Iterator<Item = (&'s Stack, u64)>,
    ) -> bool {
        let Some(fire) = self.fire() else { return fuel.next().is_none() };
        let ticks = |(stack, count)| u128::from(fire.lasts(self.model, stack)) * u128::from(count);
        fuel.map(ticks).sum::<u128>() >= u128::from(fire.ticks) * u128::from(times)
    }

    pub fn time(self) -> Duration {
        self.row.time()
    }

    /// What consuming one item of `slot` hands back here, unless the result takes something from
    /// it.
    #[inline]
    pub fn remainder<S: Slot>(self, cell: usize, slot: &S) -> Option<Product> {
        let is_consumed = self.wear_of(slot.item()) == 0;
        (self.gives_remainders && is_consumed)
            .then(|| remainder_of(self.model, cell, slot))
            .flatten()
    }

    /// Whether the result depends on which stacks are used.
    pub fn inherits(self) -> bool {
        self.row.keep.is_some() || self.model.special_of(self.row).is_some()
    }

    /// The ingredient whose stack can live on in the result, with its cells as a menu shows them.
    pub fn carrier(self) -> IngredientNo {
        match self.model.special_of(self.row) {
            Some(special) => special::trigger(self.model, special),
            None if self.row.keep == RecipeRow::KEEP_FIRST => {
                self.model.filled_cells(self.row).next().unwrap_or(IngredientNo::NONE)
            }
            None => self.row.keep,
        }
    }

    /// Whether an item that is its own remainder serves every craft of a batch.
    ///
    /// The answer must not depend on the input that the item fills, or no flow could count it. So
    /// an item that might carry the result, or be kept by a group, is no tool anywhere in the
    /// recipe: a batch takes one for each craft, and hands them all back.
    pub fn reuses(self, item: ItemId, has_data: bool) -> bool {
        let takes =
            |ingredient| members_for(self.model.members_of(ingredient), item).next().is_some();
        let loses_something = has_data || self.model.special_of(self.row).is_some();
        self.reuses_tools
            && self.gives_remainders
            && self.wear_of(item) == 0
            && !(loses_something && takes(self.carrier()))
            && !self.inputs().any(|input| input.is_kept && takes(input.ingredient))
    }

    /// Whether the item is its own remainder here. It then comes back whatever a roll says.
    pub fn hands_back_whole(self, item: ItemId) -> bool {
        self.model.has_own_remainders
            && self.gives_remainders
            && self.wear_of(item) == 0
            && self.model.item(item).is_some_and(|row| row.is_own_remainder())
    }

    /// Whether this stack comes back from every craft as it was.
    pub fn is_tool(self, stack: &Stack) -> bool {
        self.model.has_own_remainders
            && self.model.item(stack.item()).is_some_and(|row| row.is_own_remainder())
            && self.reuses(stack.item(), !stack.data().is_empty())
    }

    /// What one craft makes of a grid that the recipe matches.
    #[inline]
    pub fn outcome<S: Slot>(self, grid: Grid<'_, S>) -> RuleResult {
        let (model, row) = (self.model, self.row);
        if let Some(outcome) = special::assemble(model, row, grid) {
            return outcome;
        }
        let stated = model.outputs_of(row).first();
        let mut result = stated.map(|output| model.product(output)).unwrap_or_default();
        if row.keep.is_some() {
            let is_kept =
                |slot: &S| row.keep == RecipeRow::KEEP_FIRST || model.accepts(row.keep, slot);
            result.inherits = grid.occupied().find(|(_, slot)| is_kept(slot)).map(|(cell, _)| cell);
        }
        RuleResult { result, original: None }
    }

    /// What a craft with this outcome hands back for one cell. Nothing that lives on in the result
    /// may come back as well.
    #[inline]
    pub fn handed_back<S: Slot>(
        self,
        outcome: &RuleResult,
        cell: usize,
        slot: &S,
    ) -> Option<Product> {
        if outcome.original == Some(cell) {
            return Some(Product::copy_of(cell, slot));
        }
        if self.wear_of(slot.item()) > 0 {
            return self.worn(cell, slot, 1);
        }
        let remainder = self.remainder(cell, slot)?;
        let is_carrier = outcome.result.inherits == Some(cell);
        match self.model.special_of(self.row) {
            Some(special) if is_carrier || special.rule() == Rule::Repair => None,
            // A tool whose data moves to the result comes back without it.
            None if is_carrier && !slot.data_keys().is_empty() => {
                Some(Product { inherits: None, ..remainder })
            }
            _ => Some(remainder),
        }
    }
}
