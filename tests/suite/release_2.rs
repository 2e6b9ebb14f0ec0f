//! The archive and the saves of release 2.0.0, which between them use every feature that it added.

use craftdex::plan::{PlanOptions, Planner};
use craftdex::workshop::{self, Crafter, Inventory, Order, Status, Workshop};
use craftdex::{Book, FluidUnit, Rolls, SettledBy, Unseen};

use crate::support::*;

fn brewery() -> Book {
    Book::open("tests/fixtures/brewery-3.cdx").unwrap()
}

#[test]
fn an_archive_of_format_3_knows_its_game_and_what_it_lacks() {
    let book = brewery();
    let game = book.game().unwrap();
    assert_eq!((game.version(), game.loader()), ("1.20.1", Some("fabric")));
    assert_eq!(game.version_from(), SettledBy::Option);
    assert_eq!((book.fluid_unit(), book.unseen()), (FluidUnit::Droplets, &[Unseen::Scripts][..]));
    let stack_size = |name| book.item(name).unwrap().known_max_stack();
    assert_eq!((stack_size("egg"), stack_size("brewery:wort")), (Some(16), None));
    assert!(book.recipe("brewery:dip").unwrap().outputs().all(|output| output.is_one_of));
    assert_eq!(book.absent_recipes()[0].id, "brewery:ale");
}

#[test]
fn an_archive_of_format_3_gives_the_same_bills() {
    let (book, nothing) = (brewery(), [0u32; 0]);
    for (goal, bill) in [
        ("sugar", "beetroot*4"),
        ("cookie", "bread stick*2"),
        ("brewery:wort", "fluid/minecraft:water*27000 wheat"),
    ] {
        let plan = Planner::new(&book).plan(&stacks(&book, goal), nothing, &PlanOptions::new());
        let lots = plan.unwrap().missing().to_vec();
        let lots = lots.into_iter().map(|lot| lot.stack.with_count(lot.count as u32));
        assert_eq!(show(&book, &Vec::from_iter(lots)), bill);
    }
}

#[test]
fn a_save_of_format_3_keeps_its_fuel_its_steps_its_rolls_and_its_unlocks() {
    let (book, json) = (brewery(), include_str!("../fixtures/brewery-workshop-3.json"));
    let mut shop = Workshop::restore(&book, &serde_json::from_str(json).unwrap()).unwrap();
    shop.update(seconds(100)).unwrap();
    assert_eq!(
        held(&shop.inventory),
        "fluid/minecraft:water*40500 cookie*2 stick cake cod*5 salmon*3"
    );
    let locked = Order::new(book.recipe("brewery:sugar").unwrap().id(), 1);
    assert_eq!(shop.preview(&locked).unwrap().status(), Status::Locked);
}

#[test]
fn an_inventory_of_format_3_keeps_the_rolls_of_its_lost_crafter() {
    let (book, json) = (brewery(), include_str!("../fixtures/brewery-inventory-3.json"));
    let bag = Inventory::restore(&book, &serde_json::from_str(json).unwrap()).unwrap();
    assert_eq!(held(&bag), "fluid/minecraft:water*40500 bread*2 stick*5 beetroot*4 egg bowl*8");
    let save = Crafter::new(&book, &bag).unwrap().capture(&bag).unwrap();
    assert_eq!(save.rolls(), Some(&Rolls::with_seed(7)));
}

#[test]
fn a_job_of_an_earlier_release_that_was_saved_again_ends_on_its_first_terms() {
    let book = craftdex::Compiler::new().source("tests/fixtures/kitchen").compile().unwrap();
    let (mut bag, mut crafters) =
        workshop::load("tests/fixtures/kitchen-workshop-3.json", book.book()).unwrap();
    crafters[0].update(&mut bag, seconds(100)).unwrap();
    assert_eq!(
        held(&bag),
        "iron_sword*5 raw_iron*2 farmersdelight:beef_stew*2 coal*2 iron_ingot*2 diamond"
    );
}
