//! Outputs and inputs that have a chance.

use craftdex::workshop::{
    AllUnlocked, Crafter, Furnace, Inventory, JobStatus, Status, WorkshopSave,
};
use craftdex::{Book, Chance, Grid, Rolls, Stock};

use crate::cli::Folder;
use crate::support::*;

const MILL: &str = "'items': [{'id': 'ore', 'maxStack': 2000000000}, {'id': 'dust', 'maxStack': 2000000000},
      {'id': 'gem', 'maxStack': 2000000000}, {'id': 'acid', 'remainder': 'jar'}, 'jar'], 'recipes': [
    {'id': 'grind', 'seconds': 1, 'ingredients': [{'items': 'ore'}], 'outputs': ['dust', {'item': 'gem', 'count': 2, 'chance': 0.25}]},
    {'id': 'sift', 'ingredients': [{'items': 'ore'}], 'outputs': [{'item': 'gem', 'count': 2, 'chance': 0.25, 'rollEach': true}]},
    {'id': 'etch', 'shapeless': ['ore', {'item': 'acid', 'chance': 0.5}], 'result': 'dust', 'extras': [{'item': 'gem', 'chance': 0.25}]}]";

fn seeded(book: &Book, held: &str, seed: u64) -> (Inventory, Crafter) {
    let (bag, mut crafter) = bench(book, held);
    crafter.set_rolls(Rolls::with_seed(seed));
    (bag, crafter)
}

fn count(bag: &Inventory, name: &str) -> u64 {
    bag.count(bag.book().item(name).unwrap().id())
}

#[test]
fn a_chance_is_an_exact_fraction() {
    let fraction =
        |chance| Chance::new(chance).map(|exact| (exact.numerator(), exact.denominator()));
    assert_eq!(
        [0.1, 1.0, 0.33333334, 2.0 / 7.0].map(fraction),
        [(1, 10), (1, 1), (16_666_667, 50_000_000), (2, 7)].map(Some)
    );
    assert_eq!([0.0, -0.5, 1.0001, f64::NAN, f64::INFINITY, 1e-300].map(fraction), [None; 6]);
}

#[test]
fn only_what_is_certain_is_counted_or_previewed() {
    let book = book(MILL);
    let etch = book.recipe("etch").unwrap();
    assert_eq!(Stock::new(&book).fill(stacks(&book, "ore*9 acid*2")).largest_batch(etch), Ok(2));
    let (bag, crafter) = bench(&book, "ore*9 . .");
    let preview = crafter.preview(&bag, "grind", 4, &AllUnlocked);
    assert_eq!(show(&book, preview.outputs()), "dust*4");
    assert_eq!(show(&book, preview.chances().iter().map(|output| &output.stack)), "gem*8");
    assert_crafts(&book, &[("acid ore", "dust jar")]);
}

#[test]
fn rolls_have_the_right_mean_and_spread_at_every_size() {
    let book = book(MILL);
    for (recipe, times, variance) in [
        ("grind", 100, 0.75),
        ("sift", 100, 0.375),
        ("grind", 1_000_000_000, 0.75),
        ("sift", 5000, 0.375),
    ] {
        let deviation = |seed| {
            let (mut bag, mut crafter) = seeded(&book, &format!("ore*{times} . ."), seed);
            crafter.craft(&mut bag, recipe, times, &AllUnlocked).unwrap();
            (count(&bag, "gem") as f64 - 0.5 * f64::from(times))
                / (variance * f64::from(times)).sqrt()
        };
        let deviations: Vec<f64> = (0..900).map(deviation).collect();
        let [mean, spread] =
            [1, 2].map(|power| deviations.iter().map(|each| each.powi(power)).sum::<f64>() / 900.0);
        assert!(
            mean.abs() < 0.13 && (0.8..1.2).contains(&spread),
            "{recipe} x {times}: {mean}, {spread}"
        );
    }
}

#[test]
fn a_grid_and_a_crafter_roll_alike() {
    let book = book(MILL);
    let (mut bag, mut crafter) = seeded(&book, "ore*40 acid*40 . . .", 3);
    let made = crafter.craft(&mut bag, "etch", 40, &AllUnlocked).unwrap();
    let (table, cells) = (book.station("crafting").unwrap(), stacks(&book, "acid*40 ore*40"));
    let craft = table
        .find(Grid::new(2, &cells).unwrap())
        .unwrap()
        .assemble_rolled(64, &mut Rolls::with_seed(3));
    let acid = &craft.takes()[0];
    assert!((8..32).contains(&acid.count()));
    let expected =
        [40 - acid.count(), acid.remainder().unwrap().count(), craft.extras()[0].count()];
    assert_eq!(["acid", "jar", "gem"].map(|name| count(&bag, name) as u32), expected);
    assert_eq!(made.ingredients()[0].count, u64::from(acid.count()));
}

#[test]
fn there_must_be_room_for_the_best_roll_before_any_is_made() {
    let book = book(MILL);
    for seed in 0..20 {
        let (mut bag, mut crafter) = seeded(&book, "ore*9 dust jar", seed);
        assert_eq!(crafter.preview(&bag, "grind", 1, &AllUnlocked).status(), Status::NoCapacity);
        crafter.queue(&mut bag, "grind", 8, &AllUnlocked).unwrap();
        (0..5).for_each(|_| crafter.update(&mut bag, seconds(9)).unwrap());
        assert_eq!(crafter.jobs().next().unwrap().status, JobStatus::WaitingForSpace);
        bag.take(2, 1).unwrap();
        crafter.update(&mut bag, seconds(0)).unwrap();

        let (mut roomy, mut other) = seeded(&book, "ore*9 dust .", seed);
        other.craft(&mut roomy, "grind", 8, &AllUnlocked).unwrap();
        assert_eq!(contents(&bag), contents(&roomy));
    }
}

#[test]
fn every_load_of_a_save_rolls_alike_and_new_crafters_do_not() {
    let (lucky, plain) = (book(MILL), book(&MILL.replace("0.25", "1").replace("0.5", "1")));
    let gems = |(mut bag, mut crafter): (Inventory, Crafter)| {
        crafter.craft(&mut bag, "grind", 1_000_000_000, &AllUnlocked).unwrap();
        count(&bag, "gem")
    };
    let held = "ore*1000000000 . .";
    for book in [&lucky, &plain] {
        let (bag, crafter) = bench(book, held);
        let save = WorkshopSave::capture(&bag, [&crafter]).unwrap();

        let load =
            || save.restore(&lucky).map(|(bag, mut crafters)| (bag, crafters.remove(0))).unwrap();
        assert_eq!(gems(load()), gems(load()));
    }
    let first = gems(bench(&lucky, held));
    assert!((0..4).any(|_| gems(bench(&lucky, held)) != first));
}

#[test]
fn a_furnace_refuses_what_it_would_have_to_roll_for() {
    let compiled = compile(
        "'recipes': [{'id': 'r', 'station': 'campfire', 'shapeless': ['a'], 'result': {'item': 'b', 'chance': 0.5}}]",
    );
    assert_has(told(&compiled), &["a furnace does not cook"]);
    let book = compiled.unwrap().into_book();
    let mut fire = Furnace::new(&book.station("campfire").unwrap());
    assert_eq!(fire.insert_input(stack(&book, "a")), stack(&book, "a"));
    assert_eq!((fire.advance(1000), fire.state().input.count()), (0, 0));
}

#[test]
fn the_commands_show_chances() {
    let folder = Folder::with(&[("b.json", file(MILL).as_bytes())]);
    assert_has(
        folder.run("inspect b.json grind --json").out,
        &[r#""outputs":[{"item":"dust","count":1},{"item":"gem","count":2,"chance":0.25}]"#],
    );
    assert_has(
        folder.run("inspect b.json etch --json").out,
        &[r#""keep":false},"#, r#""keep":false,"chance":0.5}"#],
    );
    assert_has(folder.run("inspect b.json sift").out, &["2 x gem (25% chance each)"]);
    assert_has(
        folder.run("match b.json ore acid").out,
        &["and 1 x gem (25% chance)", "acid (consumed 50% of the time)"],
    );
    assert_has(
        folder.run("preview b.json grind ore=3 --quantity 3").out,
        &["may make  up to 6 x gem (25% chance)"],
    );
}

#[test]
fn the_winnings_of_the_first_crafts_do_not_depend_on_the_batches() {
    let book = book(MILL);
    let gems = |batches: &[u32]| {
        let (mut bag, mut crafter) = seeded(&book, "ore*2000000 . .", 7);
        for &times in batches {
            crafter.craft(&mut bag, "grind", times, &AllUnlocked).unwrap();
            crafter.next_event();
        }
        count(&bag, "gem")
    };
    let whole = gems(&[1_000_000]);
    assert!((495_000..505_000).contains(&whole), "{whole}");
    for batches in [&[1, 999_999][..], &[1023, 2, 1024, 997_951], &[1000; 1000]] {
        assert_eq!(gems(batches), whole);
    }
    assert_eq!(gems(&[1; 3000]), gems(&[3000]));
}

#[test]
fn a_rescued_bag_keeps_its_luck() {
    let book = book(MILL);
    let (bag, crafter) = seeded(&book, "ore*2000000 . .", 7);
    let rescued = WorkshopSave::capture(&bag, [&crafter]).unwrap().restore_items(&book).unwrap();
    let [kept, anew] = [(Crafter::new(&book, &rescued).unwrap(), rescued), (crafter, bag)].map(
        |(mut crafter, mut bag)| {
            crafter.craft(&mut bag, "grind", 1_000_000, &AllUnlocked).unwrap();
            count(&bag, "gem")
        },
    );
    assert_eq!(kept, anew);
}

#[test]
fn an_input_that_always_comes_back_is_needed_once() {
    let book = book(
        "'items': [{'id': 'mould', 'remainder': 'mould'}, 'clay', 'pot'], 'recipes': [
         {'id': 'pot', 'shapeless': [{'item': 'mould', 'chance': 0.5}, 'clay'], 'result': 'pot'}]",
    );
    let plan = crate::plans::plan(&book, "mould clay*20", "pot*20");
    let (mut bag, mut crafter) = bench(&book, "mould clay*20");
    crafter.craft_plan(&mut bag, &plan, &AllUnlocked).unwrap();
    assert_eq!(contents(&bag), "mould pot*20");
}
