//! How a station works: its remainders, fuel and conflicts, as is usual or as a book declares.

use craftdex::workshop::{AllUnlocked, Furnace, WorkshopSave};
use craftdex::{Book, Compiler, Window};

use crate::kit::laws::hostile::zip_of;
use crate::support::*;

const ITEMS: &str = "'items': [{'id': 'water', 'remainder': 'bucket'}, 'bucket', 'salt',
    {'id': 'lava', 'remainder': 'bucket', 'fuelTicks': 600}, {'id': 'coal', 'fuelTicks': 1600}]";

fn boiling(station: &str, more: &str) -> Book {
    book(&format!(
        "{ITEMS}, {more} 'recipes': [
            {{'id': 'boil', 'station': '{station}', 'shapeless': ['water'], 'result': 'salt'}},
            {{'id': 'batch', 'station': '{station}', 'ingredients': [{{'items': 'water'}}], 'outputs': ['salt']}}]"
    ))
}

/// What a grid, a crafter, a furnace and a workshop recipe make of water.
fn made(book: &Book, station: &str) -> [String; 4] {
    let by_crafter = |recipe| {
        let (mut bag, mut crafter) = bench(book, "water . coal*2");
        crafter.craft(&mut bag, recipe, 1, &AllUnlocked).unwrap();
        show(book, bag.slots()[..2].iter().filter(|stack| !stack.is_empty()))
    };
    let mut furnace = Furnace::new(&book.station(station).unwrap());
    let _ = (furnace.insert_input(stack(book, "water")), furnace.insert_fuel(stack(book, "lava")));
    furnace.advance(1000);
    let cooked =
        show(book, [&furnace.state().output].into_iter().chain(&furnace.state().leftovers));
    [craft_at(book, station, "water"), by_crafter("boil"), cooked, by_crafter("batch")]
}

#[test]
fn stations_that_consume_the_whole_item_hand_nothing_back() {
    for station in
        ["smelting", "blasting", "smoking", "campfire", "stonecutting", "smithing", "brewing"]
    {
        assert_eq!(
            made(&boiling(station, ""), station),
            ["salt", "salt", "salt", "salt bucket"],
            "{station}"
        );
    }
    for station in ["crafting", "workshop", "still", "create:mechanical_crafting"] {
        assert_eq!(made(&boiling(station, ""), station), ["salt bucket"; 4], "{station}");
    }
}

#[test]
fn smithing_rules_and_packs_hand_nothing_back_and_burnt_fuel_does() {
    let smithy = book(&format!(
        "{ITEMS}, 'recipes': [{{'id': 's', 'special': 'smithing_transform',
            'roles': {{'base': 'salt', 'addition': 'water'}}, 'result': 'lava'}}]"
    ));
    assert_eq!(craft_at(&smithy, "smithing", ". salt water"), "lava");
    let recipe = r#"{"type": "smelting", "ingredient": "water_bucket", "result": "sugar"}"#;
    let pack = Compiler::new().source_bytes("pack", zip_of([("data/m/recipe/r.json", recipe)]));
    assert_eq!(craft_at(pack.compile().unwrap().book(), "smelting", "water_bucket"), "sugar");

    let book = boiling("smelting", "");
    let mut furnace = Furnace::new(&book.station("smelting").unwrap());
    let _ =
        (furnace.insert_input(stack(&book, "water")), furnace.insert_fuel(stack(&book, "lava")));
    furnace.advance(1);
    assert_eq!(furnace.state().fuel, stack(&book, "bucket"));
}

#[test]
fn a_book_declares_how_its_stations_work() {
    let giving = boiling("smelting", "'stations': [{'id': 'smelting', 'remainders': true}],");
    assert_eq!(made(&giving, "smelting"), ["salt bucket"; 4]);
    let kiln = "'stations': [{'id': 'kiln', 'remainders': false, 'cookingSeconds': 2, 'fuelSpeed': 3, 'inMenu': true}],";
    let book = Book::from_slice(boiling("kiln", kiln).as_bytes()).unwrap();
    assert_eq!(made(&book, "kiln"), ["salt"; 4]);
    assert!(book.menu(Window::TABLE).contains(book.recipe("boil").unwrap()));
    let mut furnace = Furnace::new(&book.station("kiln").unwrap());
    let _ =
        (furnace.insert_input(stack(&book, "water*9")), furnace.insert_fuel(stack(&book, "lava")));
    assert_eq!(
        (furnace.advance(1000), furnace.state().burn_total, furnace.cooking_ticks()),
        (5, 200, Some(40))
    );
}

#[test]
fn a_station_can_be_anchored_or_let_the_player_pick() {
    let saw = |settings: &str| {
        book(&format!(
            "'stations': [{{'id': 'saw' {settings}}}], 'recipes': [
                {{'id': 'a', 'station': 'saw', 'pattern': [' x'], 'key': {{'x': 'log'}}, 'result': 'slab'}},
                {{'id': 'b', 'station': 'saw', 'pattern': [' x'], 'key': {{'x': 'log'}}, 'result': 'beam'}}]"
        ))
    };
    let (plain, special) = (saw(""), saw(", 'anchored': true, 'playerPicks': true"));
    assert_eq!([plain.conflicts().found.len(), special.conflicts().found.len()], [1, 0]);
    let made = [(&plain, "log ."), (&special, "log ."), (&special, ". log")];
    assert_eq!(made.map(|(book, grid)| craft_at(book, "saw", grid)), ["slab", "", "slab"]);
}

#[test]
fn a_book_keeps_its_stations_when_it_is_compiled_again() {
    let changed = boiling("kiln", "'stations': [{'id': 'kiln', 'remainders': false}],");
    assert_eq!(Compiler::new().book(&changed).compile().unwrap().book(), &changed);
}

#[test]
fn faulty_stations_are_told() {
    let faulty = compile(
        "'stations': [{'id': 'kiln', 'cookingSeconds': 0}, {'id': 'saw', 'fuelSpeed': -1}]",
    );
    assert_has(
        told(&faulty),
        &["2:21: a cooking time must be more than 0", "\"fuelSpeed\": expected"],
    );
    let noted = compile("'stations': ['kiln', 'saw']");
    assert!(noted.is_ok());
    assert_has(told(&noted), &["2:14: in \"stations\", expected an object", "2:22"]);
}

#[test]
fn jobs_of_the_first_release_finish_on_their_saved_terms() {
    let book = crate::kit::from_files(&[include_str!("../fixtures/tools.json")]);
    let save: WorkshopSave =
        serde_json::from_str(include_str!("../fixtures/tools-workshop-1.json")).unwrap();
    let (mut bag, mut crafters) = save.restore(&book).unwrap();
    let reserved: Vec<_> = (0..4).map(|slot| bag.reserved(slot)).collect();
    assert_eq!(
        (contents(&bag).as_str(), &reserved[..]),
        ("water*2 saw*3 log*5 hammer*2 . . .", &[2, 3, 5, 2][..])
    );
    assert!(WorkshopSave::capture(&bag, &crafters).unwrap().restore(&book).is_ok());
    crafters[0].update(&mut bag, seconds(1000)).unwrap();
    assert_eq!(contents(&bag), "salt*2 board*3 . hammer*2 bucket*2 saw*3 peg*2");
}

#[test]
fn a_menu_offers_nothing_of_a_retired_station() {
    let book = book(
        "'stations': [{'id': 'old', 'retired': true, 'inMenu': true}], 'recipes': [
        {'id': 'a', 'station': 'old', 'ingredients': [{'items': ['oak']}], 'outputs': ['peg']},
        {'id': 'b', 'station': 'old', 'shapeless': ['oak'], 'result': 'peg'},
        {'id': 'c', 'shapeless': ['oak'], 'result': 'peg'}]",
    );
    let menu = book.menu(craftdex::Window::TABLE);
    assert_eq!(Vec::from_iter(menu.iter().map(|recipe| recipe.name())), ["c"]);
}
