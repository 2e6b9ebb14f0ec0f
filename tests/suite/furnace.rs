//! The furnace.

use craftdex::Book;
use craftdex::workshop::Furnace;

use crate::kit::dice::Dice;
use crate::properties::run;
use crate::support::*;

fn smeltery(dialect: &str) -> Book {
    book(&format!(
        "'dialect': '{dialect}', 'items': ['ore', 'scrap', 'dust', 'sand', 'glass', 'bucket', 'water', 'sponge', {{'id': 'ingot', 'maxStack': 12}},
            {{'id': 'coal', 'fuelTicks': 1600}}, {{'id': 'twig', 'fuelTicks': 67}}, {{'id': 'spark', 'fuelTicks': 1}}, {{'id': 'ash', 'fuelTicks': 5}},
            {{'id': 'peat', 'fuelTicks': 30, 'remainder': 'ash'}}, {{'id': 'lava', 'fuelTicks': 20000, 'remainder': 'bucket', 'maxStack': 3}},
            {{'id': 'wet_sponge', 'traits': {{'fillsFuel': {{'bucket': 'water'}}}}}}],
         'recipes': [{{'id': 'ore', 'station': 'smelting', 'shapeless': ['ore'], 'result': 'ingot', 'xp': 1}},
            {{'id': 'scrap', 'station': 'smelting', 'shapeless': ['scrap'], 'result': 'ingot'}},
            {{'id': 'dust', 'station': 'smelting', 'shapeless': ['dust'], 'result': {{'item': 'ingot', 'count': 5}}, 'seconds': 0.05}},
            {{'id': 'sand', 'station': 'smelting', 'shapeless': ['sand'], 'result': 'glass', 'xp': 0.1}},
            {{'id': 'sponge', 'station': 'smelting', 'shapeless': ['wet_sponge'], 'result': 'sponge'}},
            {{'id': 'blast', 'station': 'blasting', 'shapeless': ['sand'], 'result': 'glass'}},
            {{'id': 'roast', 'station': 'campfire', 'shapeless': ['sand'], 'result': 'glass', 'seconds': 30}}]"
    ))
}

fn loaded(book: &Book, station: &str, input: &str, fuel: &str) -> Furnace {
    let mut furnace = Furnace::new(&book.station(station).unwrap());
    assert!(
        furnace.insert_input(stack(book, input)).is_empty()
            && furnace.insert_fuel(stack(book, fuel)).is_empty()
    );
    furnace
}

fn slots(furnace: &Furnace) -> String {
    let state = furnace.state();
    show(
        furnace.station().book(),
        [&state.input, &state.fuel, &state.output].into_iter().chain(&state.leftovers),
    )
}

#[test]
fn what_is_left_after_some_ticks() {
    let cases = [
        ("smelting", "sand*20", "coal", 199, "sand*20 . ."),
        ("smelting", "sand*20", "coal", 200, "sand*19 . glass"),
        ("smelting", "sand*20", "coal", u64::MAX, "sand*12 . glass*8"),
        ("blasting", "sand*20", "coal", 800, "sand*12 . glass*8"),
        ("blasting", "sand*20", "coal", 9000, "sand*12 . glass*8"),
        ("campfire", "sand*2", ".", 600, "sand . glass"),
        ("smelting", "sand", "lava", 1, "sand bucket ."),
        ("smelting", "sand", "lava*2", 1, "sand lava . bucket"),
        ("smelting", "wet_sponge", "lava", 200, ". water sponge"),
        ("smelting", "ore*20", "coal*9", 90_000, "ore*8 coal*7 ingot*12"),
        ("smelting", "dust*9", "coal", 90, "dust*7 . ingot*10"),
        ("smelting", "coal", "coal", 900, "coal coal ."),
    ];
    let book = smeltery("components");
    for (station, input, fuel, ticks, expected) in cases {
        let mut furnace = loaded(&book, station, input, fuel);
        furnace.advance(ticks);
        assert_eq!(slots(&furnace), expected, "{input} and {fuel} at {station} for {ticks}");
    }
}

#[test]
fn xp_is_exact_and_by_recipe() {
    let book = smeltery("components");
    let (mut singly, mut together) = (
        loaded(&book, "smelting", "sand*10", "lava"),
        loaded(&book, "smelting", "sand*10", "lava"),
    );
    assert_eq!(
        (0..10).map(|_| u64::from(singly.advance(200)) * singly.collect_xp()).sum::<u64>(),
        1
    );
    assert_eq!(
        (together.advance(2000), together.state().tallies["sand"], together.collect_xp()),
        (10, 10, 1)
    );

    let mut furnace = loaded(&book, "smelting", "ore", "coal");
    furnace.advance(200);
    assert!(furnace.insert_input(stack(&book, "scrap")).is_empty());
    furnace.advance(200);
    assert_eq!((slots(&furnace).as_str(), furnace.collect_xp()), (". . ingot*2", 1));
}

#[test]
fn progress_falls_by_two_or_resets_in_the_legacy_game() {
    for (dialect, progress) in [("components", 47), ("legacy", 0)] {
        let mut furnace = loaded(&smeltery(dialect), "smelting", "sand", "twig");
        furnace.advance(77);
        assert_eq!(furnace.state().progress, progress);
    }
}

#[test]
fn one_advance_of_20000_ticks_equals_20000_of_one() {
    let book = smeltery("components");
    let [mut long, mut short] = [(); 2].map(|()| loaded(&book, "smelting", "sand*64", "coal*5"));
    assert_eq!(long.advance(20_000), (0..20_000).map(|_| short.advance(1)).sum::<u32>());
    assert_eq!((long.state(), slots(&long).as_str()), (short.state(), "sand*24 . glass*40"));
}

#[test]
fn long_advances_equal_single_ticks_and_survive_saves() {
    let books = ["components", "legacy"].map(smeltery);
    let cooked = run(300, |dice| {
        let (book, station) =
            (&dice.pick(&books), dice.pick(&["smelting", "smelting", "blasting", "campfire"]));
        let ([mut long, mut short], mut cooked) =
            ([(); 2].map(|()| loaded(book, station, ".", ".")), 0);
        for _ in 0..8 {
            let input = book
                .stack(
                    dice.pick(&["sand", "sand", "ore", "dust", "wet_sponge", "glass"]),
                    dice.count(0..=6),
                )
                .unwrap();
            let fuel = book
                .stack(
                    dice.pick(&["coal", "twig", "spark", "peat", "lava", "bucket"]),
                    dice.count(0..=20),
                )
                .unwrap();
            let (emptied, ticks) = (dice.below(6), dice.below(700) as u64);
            for furnace in [&mut long, &mut short] {
                [Furnace::take_input, Furnace::take_fuel, Furnace::take_output]
                    .get(emptied)
                    .map(|take| take(furnace, u32::MAX));
                let _ = (furnace.insert_input(input.clone()), furnace.insert_fuel(fuel.clone()));
            }
            let made = long.advance(ticks);
            assert_eq!(
                (made, long.state()),
                ((0..ticks).map(|_| short.advance(1)).sum(), short.state())
            );
            long = Furnace::restore(
                book,
                &serde_json::from_str(&serde_json::to_string(&long.capture()).unwrap()).unwrap(),
            )
            .unwrap();
            cooked += made;
        }
        cooked
    });
    assert!(cooked.iter().sum::<u32>() > 500);
}

#[test]
fn a_host_can_keep_the_state_and_take_the_leftovers() {
    let book = smeltery("components");
    let mut first = loaded(&book, "smelting", "sand*2", "lava*2");
    first.advance(150);
    let mut second = Furnace::with_state(first.station(), first.state().clone()).unwrap();
    assert_eq!((second.advance(49), second.advance(1)), (0, 1));
    assert_eq!(
        [second.take_leftover(), second.take_leftover()],
        [Some(stack(&book, "bucket")), None]
    );
}

#[test]
fn another_input_starts_from_no_progress() {
    let book = smeltery("components");
    let mut furnace = loaded(&book, "smelting", "sand", "coal");
    furnace.advance(150);
    assert_eq!(furnace.take_input(1), stack(&book, "sand"));
    assert!(furnace.insert_input(stack(&book, "ore")).is_empty());
    assert_eq!((furnace.advance(199), furnace.advance(1)), (0, 1));
}

#[test]
fn a_stack_that_no_save_could_hold_is_handed_back() {
    let book = smeltery("components");
    let nest = |inner: craftdex::Data, _| craftdex::Data::new().with("inner", inner);
    let deep = (0..=craftdex::limits::MAX_NESTING).fold(craftdex::Data::new(), nest);
    let coal = book.stack("coal", 2).unwrap().with_data(deep);
    let mut furnace = loaded(&book, "smelting", "sand", ".");
    assert_eq!(furnace.insert_fuel(coal.clone()), coal);
}
