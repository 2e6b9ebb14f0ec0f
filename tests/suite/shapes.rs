//! The books of `kit::shapes` give the right answers, in memory that fits their size.

use craftdex::define::{BookBuilder, IngredientDef, RecipeDef};
use craftdex::{Data, Grid, Recipe, Value, Window};

use crate::kit::shapes::{self, Variant};

#[test]
fn recipes_of_a_tag_but_one_item_are_checked_in_little_memory() {
    let (book, mut found) = (shapes::tag_except_one(1000), 0);
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let peak = one_thread
        .install(|| allocation_counter::measure(|| found = book.conflicts().found.len()).bytes_max);
    // Each loses to the first with its dye.
    assert_eq!(found, 1000 - 16);
    assert!(peak < 4 << 20, "{peak} bytes");
}

#[test]
fn the_one_variant_that_two_long_lists_share_is_found() {
    let book = shapes::two_lists_of_variants(1000);
    let [conflict] = &book.conflicts().found[..] else { panic!("there is one conflict") };
    assert_eq!(conflict.grid[0].data(), &Data::new().with("potion", "kind2000"));
}

#[test]
fn long_lists_of_variants_overlap_just_where_their_members_do() {
    let nested = |key: &str, n: i64| Data::new().with("tag", Data::new().with(key, n));
    let listed = |n: i64| Data::new().with("list", vec![Value::from(n)]);
    let item = || IngredientDef::from("potion");
    let kinds: [&dyn Fn(i64) -> IngredientDef; 7] = [
        &|n| format!("potion@{n}").into(),
        &|n| item().with_data(nested("a", n)),
        &|n| item().with_data(nested("b", n)),
        &|n| item().with_data(listed(n)),
        &|n| item().with_exact_data(nested("a", n)),
        &|n| item().with_exact_data(listed(n)),
        &|n| item().with_exact_data(Data::new().with(format!("key{n}"), 1)),
    ];
    let overlap = |a: IngredientDef, b: IngredientDef| {
        let recipe = |name: &str, cell| RecipeDef::shapeless(name, [cell]).result(name);
        let book =
            crate::kit::build(BookBuilder::new().recipe(recipe("a", a)).recipe(recipe("b", b)));
        !book.conflicts().found.is_empty()
    };
    let mut overlaps = 0;
    for (first, second) in kinds.iter().flat_map(|a| kinds.iter().map(move |b| (a, b))) {
        for start in [12, 13] {
            let lists = [(first, 1), (second, start)]
                .map(|(kind, start)| IngredientDef::any_of((start..start + 12).map(kind)));
            let [ones, others] = lists;
            // Any two members with different numbers relate as these do.
            let expected = overlap(first(1), second(start)) || overlap(first(12), second(start));
            assert_eq!(overlap(ones, others), expected);
            overlaps += usize::from(expected);
        }
    }
    assert!((10..88).contains(&overlaps), "{overlaps} of 98 overlap");
}

#[test]
fn each_of_many_variants_matches_its_own_recipe_and_is_listed_for_it() {
    for variant in [Variant::Aux, Variant::Data] {
        let (book, grids) = shapes::variants(variant, 2000);
        let (station, menu) = (book.station("crafting").unwrap(), book.menu(Window::TABLE));
        for (number, slots) in grids.iter().enumerate() {
            let found = station.find_all(Grid::new(2, slots).unwrap());
            assert!(found.map(|found| found.recipe().index()).eq([number]), "{variant:?} {number}");
            assert_eq!(
                station.find(Grid::new(2, slots).unwrap()).unwrap().recipe().index(),
                number
            );
            assert!(menu.can_make(slots).craftable().iter().map(Recipe::index).eq([number]));
        }
    }
}
