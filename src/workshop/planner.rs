//! Chooses the items for one batch, looking for a choice whose outputs fit.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::catalog::{translate, view};
use super::inventory::{Inventory, Part};
use super::preview::{Amount, Preview, Status};
use super::yields::{self, Input};
use crate::book::{Book, Item, Recipe, RecipeKind};
use crate::can_make::flow::Flow;
use crate::can_make::holdings::{Accepts, Demand, Holdings, Kind, accepted_by};
use crate::can_make::search::{End, Ground, Search, list_alternatives};
use crate::limits::MAX_QUANTITY;
use crate::model::rows::GroupRow;
use crate::model::slot::ItemId;
use crate::model::stack::Stack;

/// The items chosen for a batch.
pub(super) struct Plan {
    /// In the order of the groups.
    pub inputs: Vec<Input>,
    /// Where they are, sorted by slot.
    pub parts: Vec<Part>,
    pub outputs: Vec<Stack>,
    /// The outputs with the inventory's item numbers.
    pub delivery: Vec<Stack>,
}

/// Why no inventory could ever make this batch.
pub(super) fn check_batch(recipe: Recipe<'_>, times: u32) -> Result<(), String> {
    let too_many =
        |quantity: u32, kept: bool| u64::from(quantity) * if kept { 1 } else { u64::from(times) } > MAX_QUANTITY.into();
    if recipe.kind() == RecipeKind::Computed {
        Err(format!("{:?} has no fixed ingredients, so it is made only in a grid", recipe.name()))
    } else if times == 0 {
        Err("the quantity must be at least 1".to_owned())
    } else if too_many(1, false)
        || yields::stated(recipe, times).is_none()
        || recipe.requires().iter().any(|group| too_many(group.quantity, group.keep))
    {
        Err(format!("the batch would take or make more than {MAX_QUANTITY} of an item"))
    } else {
        recipe.time().checked_mul(times).map(drop).ok_or_else(|| "the batch would take too long to count".to_owned())
    }
}

pub(super) struct Planner<'a> {
    book: &'a Book,
    inventory: &'a Inventory,
    recipe: Recipe<'a>,
    times: u32,
    groups: Vec<GroupRow>,
    /// The slots with the book's item numbers.
    slots: Cow<'a, [Stack]>,
    holdings: Holdings,
}

/// Which stacks to take first. Where groups mix there are too many choices to try them all, so the
/// planner tries the ones that make the most room.
#[derive(Clone, Copy)]
enum Prefer {
    LowSlots,
    SmallStacks,
    NoRemainder,
    HeavyItems,
}

impl Prefer {
    const ALL: [Self; 4] = [Self::LowSlots, Self::SmallStacks, Self::NoRemainder, Self::HeavyItems];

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

/// A choice of items, and why what it makes does not fit.
type Judged = Result<(Plan, Option<String>), String>;

impl<'a> Planner<'a> {
    /// The batch has passed [`check_batch`].
    pub fn new(book: &'a Book, inventory: &'a Inventory, recipe: Recipe<'a>, times: u32) -> Self {
        let (slots, mut holdings) = (view(inventory.slots(), inventory.book(), book), Holdings::default());
        for (stack, free) in slots.iter().zip(inventory.free_counts()) {
            holdings.push(book.views(), stack, free);
        }
        Self { book, inventory, recipe, times, groups: yields::groups(recipe), slots, holdings }
    }

    fn ground(&self) -> Ground<'_> {
        Ground { views: self.book.views(), holdings: &self.holdings }
    }

    fn accepted_by(&self, group: &GroupRow) -> Accepts {
        accepted_by(self.book.views(), self.recipe.index() as u32, group.ingredient)
    }

    /// Fills in the preview. Gives the plan that is ready, or else the first that would not fit.
    pub fn plan(&self, preview: &mut Preview) -> Option<Plan> {
        let mut chosen: Option<Judged> = None;
        let mut judge = |demands: &[Demand], flow: &mut Flow| {
            let orders = &Prefer::ALL[..if self.groups.iter().any(GroupRow::mixes) { Prefer::ALL.len() } else { 1 }];
            orders.iter().map_while(|&prefer| self.allot(demands, flow, prefer)).any(|judged| {
                let fits = matches!(judged, Ok((_, None)));
                if fits || chosen.as_ref().is_none_or(Result::is_err) {
                    chosen = Some(judged);
                }
                fits
            })
        };
        let (mut search, mut flow) = (Search::default(), Flow::default());
        let is_workshop = self.recipe.kind() == RecipeKind::Workshop;
        let over_budget = if is_workshop {
            search.run(self.ground(), &mut flow, self.recipe.index() as u32, self.times.into(), &mut judge)
                == End::OverBudget
        } else {
            judge(&self.grid_demands(), &mut flow);
            false
        };
        let (status, reason, plan) = match chosen {
            _ if over_budget => {
                (Status::TooComplex, format!("the search reached the book's limit of {} units", search.work), None)
            }
            Some(Ok((plan, None))) => (Status::Ready, String::new(), Some(plan)),
            Some(Ok((plan, Some(reason)))) => (Status::NoCapacity, reason, Some(plan)),
            Some(Err(reason)) => (Status::Invalid, reason, None),
            None => {
                preview.missing = if is_workshop { self.suggest() } else { self.shortfall(&mut flow) };
                (Status::MissingIngredients, self.tell_missing(&preview.missing), None)
            }
        };
        (preview.status, preview.reason, preview.search_work) = (status, reason, search.work);
        preview.outputs = plan
            .as_ref()
            .map(|plan| plan.outputs.clone())
            .or_else(|| yields::stated(self.recipe, self.times))
            .unwrap_or_default();
        preview.outputs.sort_by_key(|stack| (self.book.views().item_name(stack.item()), stack.aux()));
        [preview.ingredients, preview.kept] = [false, true].map(|kept| {
            let inputs =
                plan.iter().flat_map(|plan| &plan.inputs).filter(|input| self.groups[input.group].is_kept() == kept);
            self.amounts(inputs.map(|Input { stack, .. }| ((stack.item().get(), stack.aux()), stack.count().into())))
        });
        plan
    }

    /// Takes plain stacks before others, and then by preference and the lowest slots. Tools are served last, so that a
    /// named or worn item is kept where a plain one can be consumed.
    fn allot(&self, demands: &[Demand], flow: &mut Flow, prefer: Prefer) -> Option<Judged> {
        let mut slots: Vec<usize> =
            (0..self.slots.len()).filter(|&slot| self.holdings.stacks[slot].count > 0).collect();
        slots.sort_by_key(|&slot| (!self.slots[slot].is_plain(), prefer.rank(self.book, &self.slots[slot])));
        let mut groups: Vec<usize> = (0..demands.len()).collect();
        groups.sort_by_key(|&group| self.groups[group].is_kept());
        let demands: Vec<_> = groups.iter().map(|&group| demands[group]).collect();
        self.holdings.meet(self.book.views(), slots, &demands, flow).then_some(())?;

        let mut sent: Vec<_> = flow.sent().map(|(slot, demand, count)| (groups[demand], slot, count as u32)).collect();
        sent.sort_by_key(|&(group, ..)| group);
        let inputs: Vec<_> = sent
            .iter()
            .map(|&(group, slot, count)| Input { group, stack: self.slots[slot].clone().with_count(count) })
            .collect();
        let mut parts: Vec<_> =
            sent.iter().map(|&(group, slot, count)| Part { slot, count, kept: self.groups[group].is_kept() }).collect();
        parts.sort_by_key(|part| part.slot);
        let Some(outputs) = yields::outputs(self.recipe, self.times, &inputs) else {
            return Some(Err(format!("{:?} cannot be made from these items in this quantity", self.recipe.name())));
        };
        Some(deliverable(&outputs, self.book, self.inventory).map(|delivery| {
            let no_room = self.inventory.check_room(&parts, &delivery).err().map(|cause| cause.to_string());
            (Plan { inputs, parts, outputs, delivery }, no_room)
        }))
    }

    fn grid_demands(&self) -> Vec<Demand> {
        self.groups.iter().map(|group| Demand { accepts: self.accepted_by(group), amount: self.times.into() }).collect()
    }

    /// What each cell of a grid lacks once the free items have gone as far as they can, as more of a
    /// kind that is held if there is one.
    fn shortfall(&self, flow: &mut Flow) -> Vec<Amount> {
        let (views, mut demands) = (self.book.views(), self.grid_demands());
        self.holdings.meet(views, 0..self.slots.len(), &demands, flow);
        flow.sent().for_each(|(_, cell, count)| demands[cell].amount -= count);
        self.amounts(demands.iter().zip(&self.groups).filter_map(|(demand, group)| {
            let held = self.holdings.stacks.iter().find(|held| self.holdings.feeds(views, held, demand.accepts));
            Some((held.map(|held| held.kind).or_else(|| self.first_alternative(group))?, demand.amount))
        }))
    }

    fn first_alternative(&self, group: &GroupRow) -> Option<Kind> {
        let mut alternatives = Vec::new();
        list_alternatives(self.ground(), group.ingredient, &mut alternatives);
        alternatives.first().map(|&(kind, _)| kind)
    }

    /// Every group's first alternative, less the free items that all of those groups accept.
    fn suggest(&self) -> Vec<Amount> {
        let mut wanted = BTreeMap::<Kind, (u64, Vec<Accepts>)>::new();
        for group in &self.groups {
            if let Some(kind) = self.first_alternative(group) {
                let (amount, conditions) = wanted.entry(kind).or_insert_with(|| (0, vec![Accepts::Only(kind)]));
                *amount += group.needed(self.times.into());
                conditions.push(self.accepted_by(group));
            }
        }
        self.amounts(wanted.into_iter().map(|(kind, (amount, conditions))| {
            let suits =
                |held: &&_| conditions.iter().all(|&accepts| self.holdings.feeds(self.book.views(), held, accepts));
            (
                kind,
                amount
                    .saturating_sub(self.holdings.stacks.iter().filter(suits).map(|held| u64::from(held.count)).sum()),
            )
        }))
    }

    fn tell_missing(&self, missing: &[Amount]) -> String {
        let tell = |amount: &Amount| {
            let aux = if amount.aux == 0 { String::new() } else { format!("@{}", amount.aux) };
            format!("{} more {}{aux}", amount.quantity, self.book.views().item_name(amount.item))
        };
        if missing.is_empty() {
            "an ingredient accepts no item at all".to_owned()
        } else {
            format!("it needs {}", missing.iter().map(tell).collect::<Vec<_>>().join(", "))
        }
    }

    /// Added up by kind, in the order of the items' names.
    fn amounts(&self, amounts: impl Iterator<Item = (Kind, u64)>) -> Vec<Amount> {
        let mut by_name = BTreeMap::new();
        for ((item, aux), quantity) in amounts.filter(|(_, quantity)| *quantity > 0) {
            let item = ItemId::new(item);
            by_name
                .entry((self.book.views().item_name(item), aux))
                .or_insert(Amount { item, aux, quantity: 0 })
                .quantity += quantity;
        }
        by_name.into_values().collect()
    }
}

/// The outputs with the inventory's item numbers.
pub(super) fn deliverable(outputs: &[Stack], book: &Book, inventory: &Inventory) -> Result<Vec<Stack>, String> {
    let lacking = |stack: &Stack| format!("the inventory's catalog has no {:?}", book.views().item_name(stack.item()));
    outputs.iter().map(|stack| translate(stack, book, inventory.book()).ok_or_else(|| lacking(stack))).collect()
}
