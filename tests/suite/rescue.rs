//! Saves whose items the book no longer allows, and saves of very many stacks.

use craftdex::workshop::{AllUnlocked, Change, Crafter, Furnace, Inventory, WorkshopSave};
use craftdex::{Data, NamedStack};

use crate::support::*;

fn names(stacks: &[NamedStack<'_>]) -> Vec<String> {
    stacks.iter().map(|stack| format!("{}*{}", stack.item, stack.count)).collect()
}

#[test]
fn a_bag_keeps_what_fits_and_strands_the_rest_until_the_host_takes_it() {
    let (old, new) = (
        book("'items': ['ore', 'gem', 'coal']"),
        book("'items': [{'id': 'ore', 'maxStack': 16}, 'coal']"),
    );
    let (mut bag, crafter) = bench(&old, "ore*60 gem*2{'a':1} coal ore*10");
    bag.set_equipped(1, true).unwrap();
    let rescued = WorkshopSave::capture(&bag, [&crafter]).unwrap().restore_items(&new).unwrap();
    assert_eq!(
        (contents(&rescued).as_str(), rescued.is_equipped(1)),
        ("ore*16 ore*16 coal ore*16", false)
    );
    assert_eq!(names(rescued.stranded()), ["gem*2", "ore*22"]);

    // A host that never asks loses nothing: they stay in its saves, and come back with their items.
    let save = serde_json::from_str(&serde_json::to_string(&rescued.capture()).unwrap()).unwrap();
    let mut loaded = Inventory::restore(&new, &save).unwrap();
    loaded.take(2, 1).unwrap();
    let returned = Inventory::restore_items(&old, &loaded.capture()).unwrap();
    assert_eq!(
        (contents(&returned).as_str(), returned.stranded()),
        ("ore*38 ore*16 gem*2{'a':1} ore*16", &[][..])
    );
    assert_eq!((loaded.take_stranded().len(), loaded.stranded().len()), (2, 0));
}

#[test]
fn a_furnace_keeps_what_fits_and_hands_over_the_rest() {
    let old = book("'items': ['ore', 'coal']");
    let new = book("'id': 'other', 'items': [{'id': 'ore', 'maxStack': 16}]");
    let mut furnace = Furnace::new(&old.station("blasting").unwrap());
    let _ =
        (furnace.insert_input(stack(&old, "ore*60")), furnace.insert_fuel(stack(&old, "coal*3")));
    let save = furnace.capture();
    assert!(Furnace::restore(&new, &save).is_err());
    let (furnace, rest) =
        Furnace::restore_items(&new.station(save.station()).unwrap(), &save).unwrap();
    let state = furnace.state();
    assert_eq!(
        show(&new, [&state.input, &state.fuel].into_iter().chain(&state.leftovers)),
        "ore*16 . ore*44"
    );
    assert_eq!(names(&rest), ["coal*3"]);
}

/// Comparing each stack with every other would take minutes.
#[test]
fn a_job_of_very_many_different_stacks_is_queued_saved_and_made() {
    const STACKS: u32 = 60_000;
    let book = book(
        "'recipes': [{'id': 'cut', 'shapeless': ['rough'], 'result': 'gem', 'keepData': true}]",
    );
    let rough =
        |number: u32| book.stack("rough", 1).unwrap().with_data(Data::new().with("serial", number));
    let mut bag = Inventory::new(&book, STACKS as usize).unwrap();
    bag.apply(0, &(0..STACKS).map(|number| Change::Add(rough(number))).collect::<Vec<_>>())
        .unwrap();
    let mut crafter = Crafter::new(&book, &bag).unwrap();
    crafter.queue(&mut bag, "cut", STACKS, &AllUnlocked).unwrap();
    let (mut bag, mut crafters) =
        WorkshopSave::capture(&bag, [&crafter]).unwrap().restore(&book).unwrap();
    crafters[0].update(&mut bag, seconds(0)).unwrap();
    assert_eq!(bag.count(book.item("gem").unwrap().id()), u64::from(STACKS));
    assert_eq!(show(&book, &bag.slots()[59_999..]), "gem{'serial':59999}");
}
