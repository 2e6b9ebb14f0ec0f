//! A player's inventory, crafters and unlocks as one `Workshop`.

use craftdex::workshop::{CraftError, Crafter, Order, Status, Workshop};
use craftdex::{Book, Recipe};

use crate::plans::{PICK, SAWMILL, rules};
use crate::support::*;

fn workshop(book: &Book, stock: &str) -> Workshop {
    Workshop::new(bench(book, stock).0)
}

fn deep(book: &Book, recipe: &str) -> Order {
    let mut order = Order::new(book.recipe(recipe).unwrap().id(), 1);
    order.deep = true;
    order
}

#[test]
fn only_a_deep_order_makes_what_is_missing_and_only_by_unlocked_recipes() {
    let book = book(SAWMILL);
    let (mut workshop, order) = (workshop(&book, "log*4 iron*2 . . ."), deep(&book, "desk"));
    let shallow = Order::new(order.recipe, 1);
    assert_eq!(workshop.preview(&shallow).unwrap().status(), Status::MissingIngredients);

    workshop.allow(Some(book.select(|recipe: Recipe<'_>| recipe.name() != "saw"))).unwrap();
    assert!(workshop.craft(&order).is_err());
    assert_eq!(contents(&workshop.inventory), "log*4 iron*2 . . .");

    assert!(workshop.allow(Some(crate::kit::sampler().select(|_| true))).is_err());
    workshop.allow(None).unwrap();
    workshop.craft(&order).unwrap();
    assert_eq!(workshop.inventory.count(book.item("desk").unwrap().id()), 1);
}

#[test]
fn crafters_share_the_items_and_all_of_them_are_saved() {
    let book = book(&rules("", PICK));
    let (mut workshop, mut order) = (workshop(&book, "log*4 . . ."), deep(&book, "r2"));
    workshop.queue(&order).unwrap();
    order.crafter = 1;
    assert_eq!(workshop.queue(&order), Err(CraftError::NoSuchCrafter(1)));
    workshop.crafters.push(Crafter::new(&book, &workshop.inventory).unwrap());
    workshop.queue(&order).unwrap();

    let save = workshop.capture().unwrap();
    let mut restored = Workshop::restore(&book, &save).unwrap();
    restored.update(seconds(1000)).unwrap();
    assert_eq!(restored.inventory.count(book.item("pick").unwrap().id()), 2);

    let cancelled = Workshop::restore_items(&book, &save).unwrap();
    assert_eq!(
        (contents(&cancelled.inventory), cancelled.crafters.len()),
        ("log*4 . . .".into(), 2)
    );
}

#[test]
fn an_order_protects_items_for_itself_alone_and_besides_those_of_its_crafter() {
    let book = book(&rules("", PICK));
    let log = book.item("log").unwrap().id();
    let (mut workshop, order) = (workshop(&book, "log*4 . . ."), deep(&book, "r2"));
    let mut careful = order.clone();
    careful.protect.push(log);
    assert_eq!(workshop.preview(&careful).unwrap().missing()[0].count, 2);
    assert!(workshop.craft(&careful).is_err() && workshop.queue(&careful).is_err());
    assert!(workshop.preview(&order).unwrap().is_ready());

    workshop.crafters[0].never_burn([log]);
    assert!(!workshop.preview(&order).unwrap().is_ready());
}
