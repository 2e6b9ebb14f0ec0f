//! The calls that work on a host's own slots. Done as they say, they lose nothing, make nothing but
//! by a recipe, and never overfill a slot.

use std::collections::HashMap;

use craftdex::{
    Book, BrewingCounters, FurnaceCounters, Grid, Place, QueryError, Recipe, Rolls, Stack, Tick,
    Window,
};

use super::parity;
use crate::kit::dice::Dice;
use crate::kit::{from_files, grids, random};

/// What some runs came to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub placed: u32,
    pub topped_up: u32,
    pub refused: u32,
    /// Shift-clicks that the inventory's room ended.
    pub cut_short: u32,
    pub cooked: u32,
    pub brewed: u32,
}

type Totals = HashMap<Stack, i64>;

fn enter(totals: &mut Totals, stack: &Stack, sign: i64) {
    *totals.entry(stack.clone().with_count(1)).or_default() += sign * i64::from(stack.count());
    totals.retain(|_, count| *count != 0);
}

fn totals<'a>(stacks: impl IntoIterator<Item = &'a Stack>) -> Totals {
    let mut totals = Totals::new();
    stacks.into_iter().for_each(|stack| enter(&mut totals, stack, 1));
    totals
}

fn most(book: &Book, stack: &Stack) -> u32 {
    book.item_by_id(stack.item()).map_or(stack.count(), |item| item.max_stack_of(stack))
}

fn take(slot: &mut Stack, count: u32) -> Stack {
    let taken = slot.clone().with_count(count);
    *slot = slot.clone().with_count(slot.count().checked_sub(count).expect("it is there"));
    taken
}

fn put(book: &Book, slot: &mut Stack, stack: Stack) {
    assert!(
        !stack.is_empty() && (slot.is_empty() || slot.stacks_with(&stack)),
        "{stack:?} onto {slot:?}"
    );
    *slot = stack.clone().with_count(slot.count() + stack.count());
    assert!(slot.count() <= most(book, slot), "{slot:?}");
}

struct Player<'a> {
    book: &'a Book,
    cells: Vec<Stack>,
    slots: Vec<Stack>,
}

impl Player<'_> {
    fn at(&mut self, place: Place) -> &mut Stack {
        match place {
            Place::Slot(slot) => &mut self.slots[slot],
            Place::Cell(cell) => &mut self.cells[cell],
        }
    }

    fn totals(&self) -> Totals {
        totals(self.cells.iter().chain(&self.slots))
    }

    fn click(&mut self, recipe: Recipe<'_>, more: u32, tally: &mut Tally) {
        let (book, before, was_empty) =
            (self.book, self.totals(), self.cells.iter().all(Stack::is_empty));
        let click = match recipe.arrange(Grid::new(3, &self.cells).unwrap(), &self.slots, more) {
            Ok(click) => click,
            Err(cause) => return tally.refused += u32::from(cause == QueryError::NoRoom),
        };
        for transfer in &click.transfers {
            let moved = take(self.at(transfer.from), transfer.count);
            put(book, self.at(transfer.to), moved);
        }
        assert_eq!(self.totals(), before);
        let (station, grid) =
            (book.station(recipe.station()).unwrap(), Grid::new(3, &self.cells).unwrap());
        match station.find_all(grid).find(|found| found.recipe() == recipe) {
            Some(found) => {
                // Tools alone may last longer than was asked.
                let only_tools = found.assemble().takes().iter().all(|take| {
                    let wears = take
                        .ingredient()
                        .and_then(|cell| recipe.cells().nth(cell)?)
                        .is_some_and(|cell| cell.wear() > 0);
                    wears || take.remainder().is_some_and(|left| left.inherits().is_some())
                });
                let allowed = found.assemble_up_to(u32::MAX).times();
                assert!(
                    allowed == click.times || (only_tools && click.times > 0),
                    "{}\n{recipe:?} {:?} allows {allowed}, after {click:?}",
                    book.to_book_file().unwrap(),
                    self.cells
                );
            }
            None => assert!(
                recipe.rule().is_some()
                    || (click.times == 0 && self.cells.iter().all(Stack::is_empty))
            ),
        }
        let only_adds =
            click.transfers.iter().all(|transfer| matches!(transfer.to, Place::Cell(_)));
        tally.placed += u32::from(click.times > 0);
        tally.topped_up += u32::from(!was_empty && only_adds && !click.transfers.is_empty());
    }

    fn craft_all(&mut self, rolls: Option<&mut Rolls>, tally: &mut Tally) {
        let (book, cells, mut expected) = (self.book, self.cells.clone(), self.totals());
        let (table, is_rolled) = (book.station("crafting").unwrap(), rolls.is_some());
        let Some(found) = table.find(Grid::new(3, &cells).unwrap()) else { return };
        let stowed = found.craft_into(&self.slots, u32::MAX, rolls);
        let (craft, allowed) = (&stowed.craft, found.assemble_up_to(u32::MAX).times());
        if craft.times() < allowed && !is_rolled {
            tally.cut_short += 1;
            assert_eq!(
                found.craft_into(&self.slots, craft.times() + 1, None).craft.times(),
                craft.times()
            );
            assert_eq!(
                found.craft_into(&vec![Stack::EMPTY; 4000], u32::MAX, None).craft.times(),
                allowed
            );
        }
        for taken in craft.takes() {
            enter(&mut expected, &take(&mut self.cells[taken.cell()], taken.count()), -1);
        }
        let made =
            craft.remainders().map(|(_, left)| left).chain([craft.result()]).chain(craft.extras());
        made.for_each(|product| enter(&mut expected, &product.to_stack(&cells), 1));
        stowed
            .deposits
            .iter()
            .for_each(|deposit| put(book, self.at(deposit.to), deposit.product.to_stack(&cells)));
        assert_eq!(self.totals(), expected);
    }
}

fn visit(dice: &mut impl Dice, tally: &mut Tally) {
    let book = &random::book(dice, parity::SCOPE);
    let slots = vec![Stack::EMPTY; dice.within(1..=8)];
    let (mut player, mut rolls) =
        (Player { book, cells: vec![Stack::EMPTY; 9], slots }, Rolls::with_seed(1));
    for _ in 0..dice.within(1..=12) {
        let Some(recipe) = dice.any(book.recipes()) else { return };
        for stack in grids::hit(dice, recipe, Window::TABLE)
            .into_iter()
            .flatten()
            .filter(|stack| !stack.is_empty())
        {
            let (slot, count) =
                (dice.below(player.slots.len()), dice.count(1..=64).min(most(book, &stack)));
            player.slots[slot] = stack.with_count(count);
        }
        (0..dice.within(1..=3))
            .for_each(|_| player.click(recipe, dice.pick(&[1, 1, u32::MAX]), tally));
        if dice.one_in(2) {
            player.craft_all(dice.one_in(2).then_some(&mut rolls), tally);
        }
    }
}

const HEARTH: &str = r#"{"format": "craftdex-book-1",
  "items": [{"id": "coal", "fuelTicks": 5}, {"id": "oil", "fuelTicks": 3, "remainder": "jar"},
    {"id": "jar", "maxStack": 2}, "full", {"id": "moss", "traits": {"fillsFuel": {"jar": "full"}}},
    {"id": "dry", "maxStack": 5}, {"id": "spark", "traits": {"brewingFuel": 2}},
    {"id": "water", "maxStack": 2}, "tea"],
  "recipes": [{"id": "dry", "station": "smelting", "seconds": 0.1, "shapeless": ["moss"], "result": {"item": "dry", "count": 2}},
    {"id": "tea", "station": "brewing", "seconds": 0.1, "anchored": true, "pattern": ["WR"],
     "key": {"W": "water", "R": ["moss", "oil"]}, "result": "tea", "keepData": true}]}"#;

/// Tells by how much each item has changed, with those that were dropped.
fn apply(book: &Book, slots: &mut [Stack], tick: &Tick) -> impl Fn(&str) -> i64 + use<> {
    let before = slots.to_vec();
    for edit in &tick.edits {
        take(&mut slots[edit.slot], edit.take);
        edit.put
            .iter()
            .for_each(|product| put(book, &mut slots[edit.slot], product.to_stack(&before)));
    }
    let dropped: Vec<_> = tick.dropped.iter().map(|product| product.to_stack(&before)).collect();
    let mut change = totals(slots.iter().chain(&dropped));
    before.iter().for_each(|stack| enter(&mut change, stack, -1));
    let book = book.clone();
    move |name| change.get(&book.stack(name, 1).unwrap()).copied().unwrap_or(0)
}

fn tend(dice: &mut impl Dice, tally: &mut Tally) {
    static BOOK: std::sync::LazyLock<Book> = std::sync::LazyLock::new(|| from_files(&[HEARTH]));
    let book = &*BOOK;
    let (oven, stand) = (book.station("smelting").unwrap(), book.station("brewing").unwrap());
    let (mut furnace, mut bottles) = ([const { Stack::EMPTY }; 3], [const { Stack::EMPTY }; 5]);
    let (mut fire, mut brew) = (FurnaceCounters::default(), BrewingCounters::default());
    for _ in 0..dice.within(1..=60) {
        let (slot, count) = (dice.below(16), dice.count(0..=2));
        let mut one_of = |names: &[&str]| book.stack(dice.pick(names), count).unwrap();
        match slot {
            0..3 => {
                furnace[slot] = one_of([&["moss"][..], &["coal", "oil", "jar"], &["dry"]][slot])
            }
            3..6 => bottles[slot - 3] = one_of(&["water"]),
            6 => bottles[3] = one_of(&["moss", "oil", "coal"]),
            7 => bottles[4] = one_of(&["spark", "coal"]),
            _ => {}
        }
        let (was_lit, tick) = (fire.burn > 1, oven.tick_furnace(&furnace, &mut fire));
        let (change, made) = (apply(book, &mut furnace, &tick), tick.made.len() as i64);
        assert_eq!(
            (change("moss"), change("dry"), change("oil") + change("jar") + change("full")),
            (-made, 2 * made, 0)
        );
        assert_eq!(-change("coal") - change("oil"), i64::from(!was_lit && fire.burn > 0));
        tally.cooked += made as u32;

        let (before, tick) = (brew, stand.tick_brewing(&bottles, &mut brew));
        let (change, made) = (apply(book, &mut bottles, &tick), tick.made.len() as i64);
        assert_eq!(
            (change("water"), change("tea"), change("oil") + change("jar")),
            (-made, made, 0)
        );
        assert_eq!(-change("moss") - change("oil"), made.min(1));
        let begun = i64::from(before.remaining == 0 && brew.remaining > 0);
        assert_eq!(i64::from(brew.fuel), i64::from(before.fuel) - 2 * change("spark") - begun);
        tally.brewed += made as u32;
    }
}

pub fn check(dice: &mut impl Dice) -> Tally {
    let mut tally = Tally::default();
    visit(dice, &mut tally);
    tend(dice, &mut tally);
    tally
}
