//! One batch of one recipe against one inventory, and what a choice of items for it comes to.

use super::fuel::{Fuels, Shortage};
use crate::book::{Book, Item, Recipe};
use crate::can_make::flow::Flow;
use crate::can_make::holdings::{Holdings, Kind};
use crate::can_make::supply::{Demand, Supply};
use crate::limits::MAX_QUANTITY;
use crate::rules::{Input, Pick, Process, left_by_fire};
use crate::store::{Layout, Views};
use crate::value::{Lot, Piles, RecipeNo, Stack};
use crate::workshop::inventory::catalog::{translate, view};
use crate::workshop::inventory::{Inventory, InventoryError, Loan, Part};
use crate::workshop::policy::Policy;
use crate::workshop::preview::{Invalid, InvalidReason};
use crate::workshop::work::{JobTerms, Work};
use std::borrow::Cow;
use std::collections::BTreeMap;

/// The items chosen for a batch.
pub(in crate::workshop) struct Chosen {
    pub work: Work,
    /// Where its picks are, sorted by slot.
    pub parts: Vec<Part>,
}

pub(super) enum Judged {
    Fits(Chosen),
    NoRoom(Chosen, InventoryError),
    NoFuel(Shortage),
    Invalid(Invalid),
}

/// Uses of one of the holdings' stacks that go to one input.
#[derive(Clone, Copy)]
pub(super) struct Share {
    pub input: usize,
    pub stack: usize,
    pub uses: u32,
}

/// Which stacks to take first. Each of these makes room in another way.
#[derive(Clone, Copy)]
pub(super) enum Prefer {
    LowSlots,
    SmallStacks,
    NoRemainder,
    HeavyItems,
}

impl Prefer {
    pub const ALL: [Self; 4] =
        [Self::LowSlots, Self::SmallStacks, Self::NoRemainder, Self::HeavyItems];

    /// The least comes first.
    fn rank(self, book: &Book, stack: &Stack) -> (u32, u32) {
        let item = || book.item_by_id(stack.item());
        match self {
            Self::LowSlots => (0, 0),
            Self::SmallStacks => (0, stack.count()),
            Self::NoRemainder => (item().and_then(Item::remainder).is_some().into(), stack.count()),
            Self::HeavyItems => (u32::MAX - item().map_or(0, Item::weight), stack.count()),
        }
    }
}

/// Why no inventory could ever make this batch.
pub(in crate::workshop) fn check_batch(recipe: Recipe<'_>, times: u32) -> Result<(), Invalid> {
    let (process, name) = (recipe.process(), recipe.name());
    let is_too_many = |quantity: u32, is_kept: bool| {
        !is_kept && u64::from(quantity) * u64::from(times) > u64::from(MAX_QUANTITY)
    };
    if process.row().layout() == Layout::Computed {
        let text = format!("{name:?} has no fixed ingredients, so it is made only in a grid");
        Err(InvalidReason::NoFixedIngredients.because(text))
    } else if times == 0 {
        Err(InvalidReason::ZeroQuantity.because("the quantity must be at least 1"))
    } else if is_too_many(1, false)
        || process.stated_outputs(times).is_none()
        || recipe.requires().iter().any(|group| is_too_many(group.quantity, group.keep))
    {
        Err(InvalidReason::TooLarge
            .because(format!("the batch would take or make more than {MAX_QUANTITY} of an item")))
    } else if process.time().checked_mul(times).is_none() {
        Err(InvalidReason::TooLarge.because("the batch would take too long to count"))
    } else {
        Ok(())
    }
}

pub(in crate::workshop) fn with_what_fuel_leaves(
    book: &Book,
    outputs: Vec<Stack>,
    fuel: &[Stack],
) -> Vec<Stack> {
    if fuel.is_empty() {
        return outputs;
    }
    let left = |burnt: &Stack| {
        left_by_fire(&book.views().model, burnt).map(|left| left.with_count(burnt.count()))
    };
    outputs.into_iter().chain(fuel.iter().filter_map(left)).collect::<Piles>().into_stacks()
}

/// The outputs with the inventory's item numbers.
pub(in crate::workshop) fn deliverable<'a>(
    outputs: impl IntoIterator<Item = &'a Stack>,
    book: &Book,
    inventory: &Inventory,
) -> Result<Vec<Stack>, Invalid> {
    let lacking = |stack: &Stack| {
        let name = book.views().item_name(stack.item());
        InvalidReason::OutputNotInCatalog
            .because(format!("the inventory's catalog has no {name:?}"))
    };
    let deliver = |stack| translate(stack, book, inventory.book()).ok_or_else(|| lacking(stack));
    outputs.into_iter().map(deliver).collect()
}

pub(in crate::workshop) struct Batch<'a> {
    pub(super) book: &'a Book,
    pub(super) inventory: &'a Inventory,
    pub(super) policy: &'a Policy,
    recipe: RecipeNo,
    pub(super) times: u32,
    pub(super) inputs: Vec<Input>,
    /// The slots with the book's item numbers.
    slots: Cow<'a, [Stack]>,
    /// The free items of each slot, and then the lent tools.
    holdings: Holdings,
    /// The slots of those tools.
    lent_slots: Vec<usize>,
    /// Nothing at a station that burns none.
    pub(super) fuels: Option<Fuels<'a>>,
}

impl<'a> Batch<'a> {
    /// The batch has passed [`check_batch`].
    pub fn new(
        book: &'a Book,
        inventory: &'a Inventory,
        recipe: Recipe<'_>,
        times: u32,
        lent: &[Loan],
        policy: &'a Policy,
    ) -> Self {
        let slots = view(inventory.slots(), inventory.book(), book);
        let mut holdings = Holdings::default();
        holdings.stacks.reserve(slots.len() + lent.len());
        for (stack, free) in slots.iter().zip(inventory.free_counts()) {
            let is_valuable =
                free > 0 && policy.is_valuable(stack) && recipe.process().may_destroy(stack);
            holdings.push(book.views(), stack, free);
            if is_valuable && let Some(held) = holdings.stacks.last_mut() {
                held.is_valuable = true;
            }
        }
        for &Loan { slot, count, promised } in lent {
            holdings.push_lent(book.views(), &slots[slot], count, promised);
        }
        let inputs = recipe.process().inputs().collect();
        let lent_slots = lent.iter().map(|loan| loan.slot).collect();
        let fuels = recipe
            .process()
            .fire()
            .map(|fire| Fuels::new(fire, &book.views().model, policy, slots.iter()));
        Self {
            book,
            policy,
            fuels,
            inventory,
            recipe: recipe.number(),
            times,
            inputs,
            slots,
            holdings,
            lent_slots,
        }
    }

    /// What it burns, of the free items that `taken` leaves in each slot.
    pub(super) fn fuel(&self, taken: impl Fn(usize) -> u32) -> Result<Vec<Part>, Shortage> {
        let free = |slot: usize| self.holdings.stacks[slot].count.saturating_sub(taken(slot));
        self.fuels.as_ref().map_or(Ok(Vec::new()), |fuels| fuels.choose(self.times, free))
    }

    pub(super) fn fuel_slots(&self) -> usize {
        self.fuels.as_ref().map_or(0, |fuels| fuels.slots.len())
    }

    pub(super) fn views(&self) -> &Views<'_> {
        self.book.views()
    }

    pub(super) fn supply(&self) -> Supply<'_> {
        Supply {
            views: self.views(),
            holdings: &self.holdings,
            recipe: self.recipe,
            times: self.times.into(),
        }
    }

    pub(super) fn process(&self) -> Process<'_> {
        self.supply().process()
    }

    pub(super) fn is_workshop(&self) -> bool {
        self.process().row().layout() == Layout::Workshop
    }

    /// One for each input, as if all of them mixed.
    pub(super) fn demands(&self) -> Vec<Demand> {
        self.inputs.iter().map(|input| self.supply().demand(input)).collect()
    }

    /// The slot of one of the holdings' stacks.
    pub(super) fn slot_of(&self, stack: usize) -> usize {
        stack.checked_sub(self.slots.len()).map_or(stack, |lent| self.lent_slots[lent])
    }

    pub(super) fn stack_in(&self, slot: usize) -> &Stack {
        &self.slots[slot]
    }

    /// The holdings' stacks that are not empty, in the order in which to take them. A lent tool
    /// costs nothing, and a player would rather lose a plain item than a named or worn one. Of
    /// tools that wear, the most worn is used up first. What could feed the fire is cooked last.
    pub(super) fn stacks_by(&self, prefer: Prefer) -> Vec<usize> {
        let held = &self.holdings.stacks;
        let mut order: Vec<usize> =
            (0..held.len()).filter(|&stack| held[stack].count > 0).collect();
        order.sort_by_key(|&position| {
            let stack = self.stack_in(self.slot_of(position));
            let (is_special, rank) = match self.process().wear_of(stack.item()) {
                0 => (!stack.is_plain(), prefer.rank(self.book, stack)),
                _ => (!stack.data().is_empty(), (0, held[position].uses)),
            };
            let fire = self.process().fire().filter(|_| self.policy.may_burn(stack));
            let model = &self.views().model;
            let burns =
                fire.and_then(|fire| model.fuel_rank(stack).map(|_| fire.lasts(model, stack)));
            (!held[position].is_lent, is_special, burns, rank)
        });
        order
    }

    /// Gives nothing if the demands cannot be met. Kept inputs are served last, so that a named or
    /// worn item is kept where a plain one can be consumed.
    pub(super) fn allot(
        &self,
        demands: &[Demand],
        flow: &mut Flow,
        prefer: Prefer,
    ) -> Option<Judged> {
        let mut inputs: Vec<usize> = (0..demands.len()).collect();
        inputs.sort_by_key(|&input| demands[input].is_kept);
        let demands: Vec<_> = inputs.iter().map(|&input| demands[input]).collect();
        self.supply().meets(self.stacks_by(prefer), &demands, flow).then(|| {
            let share = |(stack, demand, uses): (usize, usize, u64)| Share {
                input: inputs[demand],
                stack,
                uses: uses as u32,
            };
            self.judge(flow.sent().map(share).collect())
        })
    }

    /// `shares` fill every input exactly.
    pub(super) fn judge(&self, mut shares: Vec<Share>) -> Judged {
        // A lent tool may have no uses to give.
        shares.retain(|share| share.uses > 0);
        shares.sort_by_key(|share| share.input);
        let pick = |share: &Share| Pick {
            input: share.input,
            stack: self.stack_in(self.slot_of(share.stack)).clone().with_count(share.uses),
        };
        let picks: Vec<_> = shares.iter().map(pick).collect();
        let Some(outputs) = self.process().certain_outputs(self.times, &picks) else {
            let name = self.views().model.str(self.process().row().name);
            let text = format!("{name:?} cannot be made from these items in this quantity");
            return Judged::Invalid(InvalidReason::UnsuitableItems.because(text));
        };
        let mut parts = self.parts(&shares);
        let taken = |slot| {
            let own = parts[parts.partition_point(|part| part.slot < slot)..].iter();
            own.take_while(|part| part.slot == slot).map(|part| part.count).sum()
        };
        let burnt = match self.fuel(taken) {
            Ok(burnt) => burnt,
            Err(shortage) => return Judged::NoFuel(shortage),
        };
        let fuel: Vec<_> = burnt
            .iter()
            .map(|part| self.stack_in(part.slot).clone().with_count(part.count))
            .collect();
        let outputs = with_what_fuel_leaves(self.book, outputs, &fuel);
        if !burnt.is_empty() {
            parts.extend(burnt);
            parts.sort_by_key(|part| part.slot);
        }
        let most = self.process().winnings(self.times, &picks, None);
        let delivery =
            match deliverable(outputs.iter().chain(most.all()), self.book, self.inventory) {
                Ok(delivery) => delivery,
                Err(invalid) => return Judged::Invalid(invalid),
            };
        let (recipe, steps, terms) = (self.recipe, Vec::new(), JobTerms::Current);
        let plan =
            Chosen { work: Work { recipe, picks, fuel, steps, outputs, delivery, terms }, parts };
        match self.inventory.check_room(&plan.parts, &plan.work.delivery) {
            Ok(()) => Judged::Fits(plan),
            Err(cause) => Judged::NoRoom(plan, cause),
        }
    }

    /// The items that give these uses.
    fn parts(&self, shares: &[Share]) -> Vec<Part> {
        // By slot: the uses of its tools, and how many crafts one of them serves.
        let (mut parts, mut tools) =
            (Vec::with_capacity(shares.len()), BTreeMap::<usize, (u64, u64)>::new());
        for share in shares {
            let slot = self.slot_of(share.stack);
            match self.supply().lasts(&self.holdings.stacks[share.stack]) {
                Some(crafts) => tools.entry(slot).or_insert((0, crafts)).0 += u64::from(share.uses),
                None => parts.push(Part::new(slot, share.uses, self.inputs[share.input].is_kept)),
            }
        }
        for (slot, (uses, lasts)) in tools {
            let (stack, crafts) = (self.stack_in(slot), lasts.min(self.times.into()));
            if lasts == u64::MAX {
                parts.push(Part::new(slot, uses.div_ceil(crafts) as u32, true));
                continue;
            }
            // Each tool serves all the crafts that it can, and the last one the rest.
            let (wear, kept) = (self.process().wear_of(stack.item()), stack.count() == 1);
            let worn = |(count, crafts): (u64, u64)| Part {
                slot,
                count: count as u32,
                kept,
                wear: wear * crafts as u32,
            };
            let shares = [(uses / crafts, crafts), (1, uses % crafts)].into_iter();
            parts.extend(shares.filter(|&(count, crafts)| count * crafts > 0).map(worn));
        }
        parts.sort_by_key(|part| part.slot);
        parts
    }
}

/// Added up by kind, in the order of the items' names.
pub(in crate::workshop) fn amounts(
    book: &Book,
    amounts: impl Iterator<Item = (Kind, u64)>,
) -> Vec<Lot> {
    let mut by_name = BTreeMap::new();
    for ((item, aux), quantity) in amounts.filter(|(_, quantity)| *quantity > 0) {
        let name = (book.views().item_name(item), aux);
        let lot = Lot { stack: Stack::new(item, 1).with_aux(aux), count: 0 };
        by_name.entry(name).or_insert(lot).count += quantity;
    }
    by_name.into_values().collect()
}
