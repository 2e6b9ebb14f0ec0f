//! The game's reports as a catalog, and the components that an item or a stack has.

use craftdex::workshop::{Furnace, Inventory};
use craftdex::{Book, Compiler};

use crate::pack_kit::*;
use crate::support::*;

const REGISTRIES: &str = "{'minecraft:item': {'entries': {'minecraft:air': {'protocol_id': 0},
    'minecraft:pearl': {'protocol_id': 7}, 'minecraft:peg': {'protocol_id': 2}}}}";
const PEARL: &str = "{'components': {'minecraft:max_stack_size': 16, 'minecraft:max_damage': 9, 'minecraft:damage': 0,
    'minecraft:rarity': 'rare', 'minecraft:cooking_fuel': {'burn_time': 'minecraft:cooking/time_coal'}}}";

#[test]
fn reports_of_either_layout_are_a_catalog() {
    let all = format!("{{'minecraft:pearl': {PEARL}}}");
    let layouts = [
        [("items.zip/reports/registries.json", REGISTRIES), ("items.zip/reports/items.json", &all)],
        [
            ("items/registries.json", REGISTRIES),
            ("items/minecraft/components/item/pearl.json", PEARL),
        ],
    ];
    for files in layouts {
        let book = read("", &files).0.into_book();
        let pearl = book.item("pearl").unwrap();
        assert_eq!(
            (pearl.id().get(), pearl.max_stack(), pearl.max_damage(), pearl.fuel_ticks()),
            (7, 16, 9, 1600)
        );
        assert_eq!(book.items().len(), 2);
        assert_has(
            try_read(Compiler::new(), &files[1..]).unwrap_err(),
            &["it has no registries.json"],
        );
    }
    let broken =
        [("items/registries.json", REGISTRIES), ("items/items.json", "{'minecraft:pearl': []}")];
    assert_has(
        try_read(Compiler::new(), &broken).unwrap_err(),
        &["items.json:1:21", "expected an object"],
    );
}

#[test]
fn a_test_on_components_sees_an_items_defaults() {
    let grids = [
        "pearl",
        "pearl{'minecraft:rarity':'rare'}",
        "pearl{'minecraft:rarity':'epic'}",
        "pearl{'!minecraft:rarity':{}}",
        "pearl{'minecraft:max_stack_size':16}",
        "pearl{'minecraft:max_stack_size':2}",
    ];
    let cases = [
        ("{'rarity': 'rare'}", [true, true, false, false, true, true]),
        ("{'rarity': 'epic'}", [false, false, true, false, false, false]),
        ("{'rarity': 'rare'}, 'strict': true", [true, true, false, false, true, false]),
        ("{}, 'strict': true", [true, true, false, false, true, false]),
    ];
    for (test, passes) in cases {
        let json = recipe(
            "",
            &format!("{{'type': 'neoforge:components', 'items': 'pearl', 'components': {test}}}"),
            "peg",
            "",
        );
        let pack = read(
            "",
            &[
                ("items/registries.json", REGISTRIES),
                ("items/minecraft/components/item/pearl.json", PEARL),
                ("p/data/m/recipe/r.json", &json),
            ],
        );
        for book in [pack.book().clone(), crate::export::assert_round_trip(pack.book())] {
            assert_eq!(
                grids.map(|grid| craft_at(&book, "crafting", grid) == "peg"),
                passes,
                "{test}"
            );
        }
    }
}

#[test]
fn many_variants_of_an_item_are_found_through_defaults_and_flags() {
    let variant = |number: u32| {
        format!("{{'id': 'r{number}', 'result': {{'item': 'peg', 'count': {}}},
            'shapeless': [{{'item': 'bee', 'test': {{'data': {{'size': {number}}}, 'flagsAreNumbers': true}}}}]}}", number + 1)
    };
    let recipes: Vec<_> = (0..40).map(variant).collect();
    let book = book(&format!(
        "'items': ['peg', {{'id': 'bee', 'defaultData': {{'size': 30}}}}], 'recipes': [{}]",
        recipes.join(",")
    ));
    assert_crafts(
        &book,
        &[
            ("bee", "peg*31"),
            ("bee{'size':true}", "peg*2"),
            ("bee{'size':false}", "peg"),
            ("bee{'size':7}", "peg*8"),
        ],
    );
    assert_eq!(book.conflicts().found.len(), 0);
}

fn sticks() -> Book {
    book("'items': ['stick', 'ash'], 'recipes': [{'id': 'mend', 'special': 'repair'},
        {'id': 'ash', 'shapeless': ['stick', 'stick'], 'result': 'ash'}, {'id': 'burn', 'station': 'smelting', 'shapeless': ['stick'], 'result': 'ash'}]")
}

#[test]
fn a_stacks_own_durability_makes_it_repairable() {
    let worn = "stick~60{'minecraft:max_damage':100}";
    assert_crafts(
        &sticks(),
        &[
            (&format!("{worn} {worn}"), "stick~15{'minecraft:max_damage':100}"),
            (&format!(". . {worn} / . . . / {worn} . ."), "stick~15{'minecraft:max_damage':100}"),
            (&format!("{worn} stick"), "ash"),
            ("stick stick", "ash"),
        ],
    );
}

#[test]
fn a_stacks_own_size_and_fuel_beat_its_items() {
    let book = sticks();
    let mut bag = Inventory::new(&book, 4).unwrap();
    bag.add(&stack(&book, "stick*3{'minecraft:max_stack_size':2}")).unwrap();
    bag.add(&stack(&book, "ash*99{'minecraft:max_stack_size':99}")).unwrap();
    let counts =
        |bag: &Inventory| bag.slots().iter().map(|stack| stack.count()).collect::<Vec<_>>();
    assert_eq!(counts(&bag), [2, 1, 99, 0]);

    // A save of the first release may hold more than the stack's own size.
    let saved = serde_json::to_string(&bag.capture()).unwrap().replace("size\":2", "size\":1");
    let mut bag = Inventory::restore(&book, &serde_json::from_str(&saved).unwrap()).unwrap();
    bag.add(&stack(&book, "stick{'minecraft:max_stack_size':1}")).unwrap();
    assert_eq!(counts(&bag), [2, 1, 99, 1]);

    let mut furnace = Furnace::new(&book.station("smelting").unwrap());
    assert!(furnace.insert_input(stack(&book, "stick*5")).is_empty());
    assert!(
        furnace
            .insert_fuel(stack(&book, "ash{'minecraft:cooking_fuel':{'burn_time':400}}"))
            .is_empty()
    );
    assert_eq!(furnace.advance(1000), 2);
}
