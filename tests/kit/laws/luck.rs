//! Random work with chances and tools that wear, in a tight bag. Every item and every use of a tool
//! is accounted for, and what a recipe's crafts give does not depend on anything between them.

use std::collections::BTreeMap;
use std::time::Duration;

use craftdex::workshop::{AllUnlocked, Crafter, Event, EventKind, Inventory, JobId, WorkshopSave};
use craftdex::{Book, NamedStack, Recipe, Rolls, Stack};
use serde_json::json;

use crate::kit::dice::Dice;
use crate::kit::from_files;

const SLOTS: usize = 8;
const SUPPLIES: [&str; 6] = ["log", "log", "ore", "flask", "saw", "file"];

/// By item. A tool counts as its uses.
type Ledger = BTreeMap<String, i64>;

/// What some runs came to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub crafts: u32,
    pub won: u32,
    pub spared: u32,
    pub waits: u32,
}

fn book(dice: &mut impl Dice) -> Book {
    let mut tool =
        |id| json!({"id": id, "maxDamage": dice.within(1..=9), "maxStack": dice.pick(&[1, 1, 4])});
    let items = json!([tool("saw"), tool("file"), {"id": "flask", "remainder": "glass", "maxStack": 4},
        {"id": "log", "maxStack": 9}, "ore", "board", "dust", {"id": "gem", "maxStack": 3}, "glass"]);
    let [first, second, third] = [(); 3].map(|()| dice.pick(&[0.25, 0.5, 0.9]));
    let recipes = json!([
        {"id": "plank", "seconds": 1, "outputs": ["board", {"item": "dust", "count": 2, "chance": first, "rollEach": dice.one_in(2)}],
         "ingredients": [{"items": "log"}, {"items": ["saw", "file"], "wear": dice.within(1..=3), "quantity": dice.within(1..=2)}]},
        {"id": "whet", "seconds": 1, "outputs": ["dust"], "ingredients": [{"items": "ore"}, {"items": "saw", "keep": true}]},
        {"id": "wash", "seconds": 1, "outputs": [{"item": "gem", "chance": second}],
         "ingredients": [{"items": ["ore", "log"], "quantity": 2, "mix": dice.one_in(2)}, {"items": "flask", "chance": third}]},
        {"id": "carve", "seconds": 1, "result": "board", "extras": [{"item": "gem", "chance": first}],
         "shapeless": [{"item": "log", "chance": second}, {"item": "saw", "wear": 1}]},
    ]);
    from_files(&[
        &json!({"format": "craftdex-book-1", "items": items, "recipes": recipes}).to_string()
    ])
}

fn enter(ledger: &mut Ledger, name: &str, change: i64) {
    // Items that a group chooses among are counted together.
    let name = match name {
        "file" => "saw",
        "ore" => "log",
        name => name,
    };
    *ledger.entry(name.to_owned()).or_default() += change;
    ledger.retain(|_, count| *count != 0);
}

fn ledger_of<'a>(book: &Book, stacks: impl IntoIterator<Item = &'a Stack>) -> Ledger {
    let mut ledger = Ledger::new();
    for stack in stacks {
        let Some(item) = book.item_by_id(stack.item()) else { continue };
        let uses = if item.max_damage() > 0 { item.max_damage() - stack.damage() } else { 1 };
        assert!(uses > 0 && stack.count() <= item.max_stack(), "{stack:?}");
        enter(&mut ledger, item.name(), i64::from(uses * stack.count()));
    }
    ledger
}

/// What the recipe says of these crafts, and what the event says of the rolls.
fn settle(ledger: &mut Ledger, book: &Book, recipe: Recipe<'_>, event: &Event) {
    let (times, name) = (i64::from(event.quantity), |item| book.item_by_id(item).unwrap().name());
    for group in recipe.requires().iter().filter(|group| !group.keep) {
        let each = i64::from(group.quantity * group.ingredient.wear().max(1));
        enter(ledger, name(group.ingredient.members().next().unwrap().item()), -each * times);
    }
    for output in recipe.outputs() {
        let (name, most) = (name(output.stack.item()), i64::from(output.stack.count()) * times);
        if output.chance.is_certain() {
            enter(ledger, name, most);
        }
        assert!(count(&event.won, name) <= most, "{event:?}");
    }
    for stack in event.won.iter().chain(&event.spared) {
        enter(ledger, &stack.item, stack.count.into());
    }
    if event.recipe == "wash" {
        assert_eq!(count(&event.won, "glass") + count(&event.spared, "flask"), times, "{event:?}");
    }
}

fn count(stacks: &[NamedStack<'_>], name: &str) -> i64 {
    stacks.iter().filter(|stack| stack.item == name).map(|stack| i64::from(stack.count)).sum()
}

fn add_luck(luck: &mut Ledger, event: &Event) {
    for stack in event.won.iter().chain(&event.spared) {
        enter(luck, &format!("{} {}", event.recipe, stack.item), stack.count.into());
    }
}

pub fn check(dice: &mut impl Dice) -> Tally {
    let (book, seed) = (book(dice), dice.below(1 << 16) as u64);
    let mut bag = Inventory::new(&book, SLOTS).unwrap();
    let mut crafter = Crafter::new(&book, &bag).unwrap();
    crafter.set_rolls(Rolls::with_seed(seed));
    let (mut ledger, mut luck, mut crafts, mut tally) =
        (Ledger::new(), Ledger::new(), Ledger::new(), Tally::default());

    for _ in 0..dice.within(1..=200) {
        let before = WorkshopSave::capture(&bag, [&crafter]).unwrap();
        if dice.one_in(3) {
            let save: WorkshopSave = serde_json::from_value(json!(before)).unwrap();
            let (loaded, mut crafters) = save.restore(&book).unwrap();
            (bag, crafter) = (loaded, crafters.remove(0));
        }
        if !step(dice, &mut bag, &mut crafter, &mut ledger) {
            assert_eq!(WorkshopSave::capture(&bag, [&crafter]).unwrap(), before);
        }
        while let Some(event) = crafter.next_event() {
            tally.waits += u32::from(event.kind == EventKind::WaitingForSpace);
            if event.kind == EventKind::Completed {
                settle(&mut ledger, &book, book.recipe(&event.recipe).unwrap(), &event);
                add_luck(&mut luck, &event);
                enter(&mut crafts, &event.recipe, event.quantity.into());
                tally.crafts += event.quantity;
            }
            tally.won += event.won.len() as u32;
            tally.spared += event.spared.len() as u32;
        }
        assert_eq!(ledger_of(&book, bag.slots()), ledger, "{bag:?}");
    }
    assert_eq!(luck, luck_in_one_go(&book, seed, &crafts));
    tally
}

/// Tells whether it was accepted.
fn step(
    dice: &mut impl Dice,
    bag: &mut Inventory,
    crafter: &mut Crafter,
    ledger: &mut Ledger,
) -> bool {
    let (book, slot) = (bag.book().clone(), dice.below(SLOTS));
    let (recipe, times) = (dice.any(book.recipes()).unwrap().name(), dice.count(1..=3));
    let mut note = |stack: Stack, sign: i64| {
        let uses = ledger_of(&book, [&stack.clone().with_count(1)]);
        uses.iter()
            .for_each(|(name, each)| enter(ledger, name, sign * each * i64::from(stack.count())));
    };
    match dice.below(16) {
        0..=4 => {
            let stack = book.stack(dice.pick(&SUPPLIES), dice.count(1..=3)).unwrap();
            bag.add(&stack).map(|()| note(stack, 1)).is_ok()
        }
        5 | 6 => bag
            .take(slot, bag.slots()[slot].count() - bag.reserved(slot))
            .map(|stack| note(stack, -1))
            .is_ok(),
        7 => bag.swap(slot, dice.below(SLOTS)).is_ok(),
        8 => bag.move_items(slot, dice.below(SLOTS), 1).is_ok(),
        9 | 10 => crafter.craft(bag, recipe, times, &AllUnlocked).is_ok(),
        11..=13 => crafter.queue(bag, recipe, times, &AllUnlocked).is_ok(),
        14 => crafter.update(bag, Duration::from_secs(dice.pick(&[1, 3, 9]))).is_ok(),
        _ => crafter.cancel(dice.any(crafter.jobs()).map_or(JobId::new(1), |job| job.id)).is_ok(),
    }
}

/// The same crafts from the same seed, with one batch a recipe, and plenty of everything.
fn luck_in_one_go(book: &Book, seed: u64, crafts: &Ledger) -> Ledger {
    let mut bag = Inventory::new(book, 8000).unwrap();
    let (mut crafter, mut luck) = (Crafter::new(book, &bag).unwrap(), Ledger::new());
    crafter.set_rolls(Rolls::with_seed(seed));
    for (recipe, &times) in crafts {
        SUPPLIES
            .iter()
            .for_each(|name| bag.add(&book.stack(name, 2 * times as u32).unwrap()).unwrap());
        crafter.craft(&mut bag, recipe, times as u32, &AllUnlocked).unwrap();
        add_luck(&mut luck, &crafter.next_event().unwrap());
    }
    luck
}
