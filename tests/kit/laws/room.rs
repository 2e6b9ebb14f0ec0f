//! In a tight bag, a batch is ready exactly when some way to take its items leaves room, and making
//! it ends in one of those ways. Every way is tried, item by item.

use std::collections::HashMap;
use std::time::Duration;

use craftdex::workshop::{AllUnlocked, Change, Crafter, Inventory, Status, WorkshopSave};
use craftdex::{Book, Grid, Ingredient, Recipe, Stack};

use crate::kit::dice::Dice;
use crate::kit::grids;
use crate::kit::oracle::Oracle;
use crate::kit::random::{self, Scope};

const SCOPE: Scope =
    Scope { items: 4, recipes: 6, side: 2, ingredients: 3, computed: true, workshop: true };
const MOST_USES: usize = 6;

type Ledger = HashMap<Stack, u32>;

/// One item that a batch needs.
struct Use<'a> {
    ingredient: Ingredient<'a>,
    /// Nothing for a kept item.
    craft: Option<u32>,
    /// The group, if all its uses must be of one kind.
    unmixed: Option<usize>,
}

struct Batch<'a> {
    oracle: &'a Oracle,
    bag: &'a Inventory,
    recipe: Recipe<'a>,
    times: u32,
    uses: Vec<Use<'a>>,
}

/// Returns the statuses that were seen.
pub fn check(dice: &mut impl Dice) -> Vec<Status> {
    let (book, oracle) = random::book_and_oracle(dice, SCOPE);
    let mut statuses = Vec::new();
    // The laws of luck and of plans have the other recipes.
    let is_certain = |recipe: &Recipe<'_>| {
        !recipe.has_chances()
            && !recipe.needs_fuel()
            && recipe.requires().iter().all(|group| group.ingredient.wear() == 0)
    };
    for recipe in book.recipes().filter(|recipe| !recipe.requires().is_empty()).filter(is_certain) {
        let times = dice.count(1..=2);
        let (bag, uses) = (tight_bag(dice, &book, recipe), uses(recipe, times));
        if uses.len() <= MOST_USES {
            statuses.push(Batch { oracle: &oracle, bag: &bag, recipe, times, uses }.compare());
        }
    }
    statuses
}

fn tight_bag(dice: &mut impl Dice, book: &Book, recipe: Recipe<'_>) -> Inventory {
    let mut bag = Inventory::new(book, dice.within(2..=5)).unwrap();
    for slot in 0..bag.slots().len() {
        let ingredient = dice.pick(&recipe.requires()).ingredient;
        let stack = grids::member(dice, ingredient).unwrap_or_else(|| random::stack(dice, book, 1));
        let stack = match dice.below(6) {
            4 => stack.with_damage(1),
            5 => stack.with_data(random::data(dice)),
            _ => stack,
        };
        let most = book.item_by_id(stack.item()).unwrap().max_stack();
        bag.put(slot, &stack.with_count(dice.pick(&[1, 2, 3, 5, 63, 64]).min(most))).unwrap();
    }
    if dice.one_in(4) {
        bag.set_weight_limit(Some(bag.weight()));
    }
    bag
}

/// Craft by craft, in the order of the cells.
fn uses(recipe: Recipe<'_>, times: u32) -> Vec<Use<'_>> {
    let mut uses = Vec::new();
    for craft in 0..times {
        uses.extend(recipe.cells().flatten().map(|ingredient| Use {
            ingredient,
            craft: Some(craft),
            unmixed: None,
        }));
        let groups = recipe.requires().into_iter().enumerate().filter(|_| recipe.size().is_none());
        for (position, group) in groups.filter(|(_, group)| !group.keep || craft == 0) {
            let (craft, unmixed) =
                ((!group.keep).then_some(craft), (!group.mix).then_some(position));
            uses.extend((0..group.quantity).map(|_| Use {
                ingredient: group.ingredient,
                craft,
                unmixed,
            }));
        }
    }
    uses
}

fn ledger(bag: &Inventory) -> Ledger {
    let mut ledger = Ledger::new();
    for stack in bag.slots().iter().filter(|stack| !stack.is_empty()) {
        *ledger.entry(stack.clone().with_count(1)).or_default() += stack.count();
    }
    ledger
}

impl Batch<'_> {
    /// It may spend anything, so that worn and marked stacks are among its choices.
    fn crafter_for(&self, bag: &Inventory) -> Crafter {
        let mut crafter = Crafter::at(bag.book(), bag, [self.recipe.station()]).unwrap();
        crafter.spend(bag.book().items().map(|item| item.id()));
        crafter
    }

    fn compare(&self) -> Status {
        let mut endings = Vec::new();
        self.enumerate(&mut Vec::new(), &mut endings);
        let (book, name) = (self.bag.book(), self.recipe.name());
        let copy = || Inventory::restore(book, &self.bag.capture()).unwrap();
        let (mut bag, mut queued_bag) = (copy(), copy());
        let mut crafter = self.crafter_for(&bag);
        let status = crafter.preview(&bag, name, self.times, &AllUnlocked).status();
        let expected = match () {
            () if endings.iter().any(Option::is_some) => Status::Ready,
            () if endings.is_empty() => Status::MissingIngredients,
            () => Status::NoCapacity,
        };
        let case =
            format!("{} x {name} {:?} from {:?}", self.times, self.recipe.requires(), self.bag);
        assert!(
            status == expected || (status == Status::TooComplex && !endings.is_empty()),
            "{status}, not {expected}: {case}"
        );
        if status == Status::Ready {
            crafter.craft(&mut bag, name, self.times, &AllUnlocked).unwrap();
            assert!(endings.contains(&Some(ledger(&bag))), "{case} left {bag:?}");

            let mut queue = self.crafter_for(&queued_bag);
            queue.queue(&mut queued_bag, name, self.times, &AllUnlocked).unwrap();
            let (mut loaded, mut queues) =
                WorkshopSave::capture(&queued_bag, [&queue]).unwrap().restore(book).unwrap();
            queues[0].update(&mut loaded, Duration::from_secs(60)).unwrap();
            assert_eq!(loaded.slots(), bag.slots(), "a saved job of {case}");
        }
        status
    }

    fn is_tool(&self, slot: usize) -> bool {
        self.oracle.is_tool(self.recipe.name(), &self.bag.slots()[slot])
    }

    /// `chosen` has a slot for each of the first uses. An ending is nothing where there is no room.
    fn enumerate(&self, chosen: &mut Vec<usize>, endings: &mut Vec<Option<Ledger>>) {
        let Some(next) = self.uses.get(chosen.len()) else {
            return endings.push(self.ending(chosen));
        };
        for (slot, stack) in self.bag.slots().iter().enumerate() {
            let earlier = || self.uses.iter().zip(chosen.iter().copied());
            let competes = |(other, at): &(&Use<'_>, usize)| {
                *at == slot && (!self.is_tool(slot) || other.craft == next.craft)
            };
            let is_other_kind = |(other, at): (&Use<'_>, usize)| {
                let held = &self.bag.slots()[at];
                next.unmixed.is_some()
                    && other.unmixed == next.unmixed
                    && (held.item(), held.aux()) != (stack.item(), stack.aux())
            };
            if next.ingredient.accepts(stack)
                && earlier().filter(competes).count() < stack.count() as usize
                && !earlier().any(is_other_kind)
            {
                chosen.push(slot);
                self.enumerate(chosen, endings);
                chosen.pop();
            }
        }
    }

    fn ending(&self, chosen: &[usize]) -> Option<Ledger> {
        let mut bag = Inventory::restore(self.bag.book(), &self.bag.capture()).unwrap();
        let mut made = Vec::new();
        for craft in 0..self.times {
            let own = self.uses.iter().zip(chosen).filter(|(each, _)| each.craft == Some(craft));
            let slots: Vec<usize> = own.map(|(_, &slot)| slot).collect();
            made.extend(self.one_craft(&slots));
            slots
                .iter()
                .filter(|&&slot| !self.is_tool(slot))
                .for_each(|&slot| drop(bag.take(slot, 1).unwrap()));
        }
        let additions: Vec<_> = made.into_iter().map(Change::Add).collect();
        bag.apply(bag.revision(), &additions).ok().map(|()| ledger(&bag))
    }

    /// What comes of the items of these slots, apart from the tools.
    fn one_craft(&self, slots: &[usize]) -> Vec<Stack> {
        let (name, mut stacks) =
            (self.recipe.name(), slots.iter().map(|&slot| self.bag.slots()[slot].clone()));
        let Some(window) = self.recipe.size() else {
            let consumed = stacks.filter(|stack| !self.oracle.is_tool(name, stack));
            return self
                .recipe
                .outputs()
                .map(|output| output.stack)
                .chain(consumed.filter_map(|stack| self.oracle.remainder(name, &stack)))
                .collect();
        };
        let wanted = self.recipe.cells_in(window).unwrap().into_iter();
        let cells: Vec<_> = wanted
            .map(|cell| cell.and_then(|_| stacks.next()).unwrap_or_default().with_count(1))
            .collect();
        let station = self.bag.book().station(self.recipe.station()).unwrap();
        let mut found = station.find_all(Grid::new(window.width(), &cells).unwrap());
        let craft = found.find(|found| found.recipe() == self.recipe).unwrap().assemble();
        let left = craft.remainders().filter(|(cell, _)| !self.oracle.is_tool(name, &cells[*cell]));
        [craft.result()]
            .into_iter()
            .chain(craft.extras())
            .chain(left.map(|(_, left)| left))
            .map(|product| product.to_stack(&cells))
            .collect()
    }
}
