//! Saving, loading and moving to a reloaded book.

use std::time::Duration;

use craftdex::Book;
use craftdex::workshop::{
    self, AllUnlocked, Crafter, EventKind, Furnace, Inventory, JobStatus, WorkshopSave,
};
use serde_json::{Value, json};

use crate::crafter::FORGE;
use crate::kit;
use crate::support::*;

/// A 3 s job that is a nanosecond in, and a second behind it.
fn busy() -> (Inventory, Crafter) {
    let (mut bag, mut crafter) = bench(&book(FORGE), "ore*4 .");
    (0..2).for_each(|_| _ = crafter.queue(&mut bag, "smelt", 1, &AllUnlocked).unwrap());
    crafter.update(&mut bag, Duration::from_nanos(1)).unwrap();
    (bag, crafter)
}

fn saved() -> Value {
    let (bag, crafter) = busy();
    serde_json::to_value(WorkshopSave::capture(&bag, [&crafter]).unwrap()).unwrap()
}

fn restore(save: Value, book: &Book) -> Result<(Inventory, Vec<Crafter>), String> {
    serde_json::from_value::<WorkshopSave>(save)
        .map_err(|cause| cause.to_string())?
        .restore(book)
        .map_err(|cause| cause.to_string())
}

#[test]
fn a_job_goes_on_after_a_load_and_is_made_once() {
    let (book, folder) = (book(FORGE), tempfile::tempdir().unwrap());
    let ((mut bag, mut crafter), path) =
        (bench(&book, "ingot gem{'cut':1} ."), folder.path().join("save.json"));
    crafter.queue(&mut bag, "ring", 1, &AllUnlocked).unwrap();
    crafter.update(&mut bag, seconds(4)).unwrap();
    assert!(workshop::save(&path, &bag, []).is_err() && !path.exists());
    workshop::save(&path, &bag, [&crafter]).unwrap();

    let (mut bag, mut crafters) = workshop::load(&path, &book).unwrap();
    crafters[0].update(&mut bag, seconds(6) - Duration::from_nanos(1)).unwrap();
    assert_eq!(contents(&bag), "ingot gem{'cut':1} .");
    crafters[0].update(&mut bag, Duration::from_nanos(1)).unwrap();
    let (mut bag, mut crafters) =
        WorkshopSave::capture(&bag, &crafters).unwrap().restore(&book).unwrap();
    crafters[0].update(&mut bag, seconds(60)).unwrap();
    assert_eq!(contents(&bag), "ring{'cut':1} . .");
}

#[test]
fn a_save_keeps_the_next_id_and_that_a_job_already_waits() {
    let book = book(FORGE);
    let (mut bag, mut crafter) = bench(&book, "ore*9 rock");
    for _ in 0..3 {
        let job = crafter.queue(&mut bag, "smelt", 2, &AllUnlocked).unwrap();
        crafter.cancel(job).unwrap();
    }
    let (mut bag, mut crafters) =
        WorkshopSave::capture(&bag, [&crafter]).unwrap().restore(&book).unwrap();
    assert_eq!(crafters[0].queue(&mut bag, "smelt", 2, &AllUnlocked).unwrap().get(), 4);
    crafters[0].update(&mut bag, seconds(6)).unwrap();
    let (mut bag, mut crafters) =
        WorkshopSave::capture(&bag, &crafters).unwrap().restore(&book).unwrap();
    crafters[0].update(&mut bag, seconds(6)).unwrap();
    assert_eq!(
        crafters[0].jobs().map(|job| (job.status, job.quantity)).collect::<Vec<_>>(),
        [(JobStatus::WaitingForSpace, 2)]
    );
    assert_eq!(
        std::iter::from_fn(|| crafters[0].next_event())
            .filter(|event| event.kind == EventKind::WaitingForSpace)
            .count(),
        1
    );
}

#[test]
fn a_save_that_disagrees_with_itself_is_refused() {
    let cases = [
        ("/format", json!("craftdex-workshop-9"), "unknown variant"),
        ("/inventory/reservations", json!([]), "lacks the reservation of job 1"),
        ("/inventory/revision", json!(99), "revision"),
        ("/inventory/slots/0/count", json!(3), "does not have free"),
        ("/inventory/slots/0/item", json!("gem"), "does not hold its inputs"),
        ("/inventory/slots/0/item", json!("gold"), "no longer has the item \"gold\""),
        ("/inventory/catalog/id", json!("other"), "\"other\""),
        ("/crafters", json!([]), "no job claims"),
        ("/crafters/0/book/id", json!("other"), "\"other\""),
        ("/crafters/0/nextJob", json!(2), "out of order"),
        ("/crafters/0/jobs/1/id", json!(1), "out of order"),
        ("/crafters/0/jobs/1/reservation", json!(1), "shares its reservation"),
        ("/crafters/0/jobs/1/status", json!("running"), "do not agree"),
        ("/crafters/0/jobs/0/remaining/secs", json!(9), "do not agree"),
        ("/crafters/0/jobs/0/quantity", json!(2), "\"smelt\" has changed"),
        ("/crafters/0/jobs/0/outputs/0/count", json!(64), "\"smelt\" has changed"),
        ("/crafters/0/events/0/kind", json!("completed"), "cannot have happened"),
        (
            "/crafters/0/events",
            json!(vec![
                json!({"kind": "completed", "job": null, "recipe": "smelt", "quantity": 1});
                253
            ]),
            "no room",
        ),
    ];
    for (place, value, cause) in cases {
        let mut save = saved();
        *save.pointer_mut(place).unwrap() = value;
        assert_has(restore(save, &book(FORGE)).unwrap_err(), &[cause]);
    }
    let mut save = saved();
    save["crafters"] = json!([save["crafters"][0], save["crafters"][0]]);
    assert_has(restore(save, &book(FORGE)).unwrap_err(), &["claimed already"]);
}

#[test]
fn only_an_edit_to_a_queued_recipe_stops_a_load_or_a_reload() {
    let cases = [
        (("'items': ['herb',", "'searchLimit': 9, 'items': ['acorn', 'herb',"), None),
        (("'seconds': 2", "'seconds': 7"), None),
        (("'items': ['ore']", "'items': ['ore', 'rock']"), None),
        (("'seconds': 3", "'seconds': 4"), Some("\"smelt\" has changed")),
        (("'items': ['ore']", "'items': ['rock']"), Some("\"smelt\" has changed")),
        (("{'item': 'ingot'}", "{'item': 'gem'}"), Some("\"smelt\" has changed")),
        (("'id': 'smelt'", "'id': 'melt'"), Some("no longer has the recipe \"smelt\"")),
        (("'id': 'forge'", "'id': 'forge', 'version': 2"), Some("version 1, not for")),
    ];
    for ((old, new), cause) in cases {
        let (edited, (mut bag, crafter)) = (book(&FORGE.replace(old, new)), busy());
        let (mut crafters, (mut other_bag, mut alone)) = ([crafter], busy());
        let moved = [
            workshop::reload(&edited, &mut bag, &mut crafters),
            alone.move_to(&edited, &other_bag),
        ]
        .map(|moved| moved.map_err(|cause| cause.to_string()));
        for outcome in moved.into_iter().chain([restore(saved(), &edited).map(drop)]) {
            assert_eq!(outcome.is_ok(), cause.is_none(), "{new}: {outcome:?}");
            assert_has(outcome.err().unwrap_or_default(), cause.as_slice());
        }
        crafters[0].update(&mut bag, seconds(6)).unwrap();
        alone.update(&mut other_bag, seconds(6)).unwrap();
        assert_eq!([contents(&bag), contents(&other_bag)], [". ingot*2"; 2]);
    }
}

#[test]
fn a_file_that_is_no_save_names_the_place() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("save.json");
    let text = serde_json::to_string_pretty(&saved()).unwrap();
    std::fs::write(&path, format!("\u{feff}{}", text.replace('\n', "\r\n"))).unwrap();
    assert_eq!(contents(&workshop::load(&path, &book(FORGE)).unwrap().0), "ore*4 .");
    std::fs::write(&path, &text[..200]).unwrap();
    assert_has(workshop::load(&path, &book(FORGE)).unwrap_err(), &["not a valid save", "line"]);
}

#[test]
fn version_1_saves_load() {
    let book = kit::sampler();
    let finished = |mut bag: Inventory, mut crafters: Vec<Crafter>| {
        crafters.iter_mut().for_each(|crafter| crafter.update(&mut bag, seconds(60)).unwrap());
        contents(&bag)
    };
    let expected = "ore dye@1 hoe~7 rock charm{'mark':1} ingot gravel .";
    let (bag, crafters) =
        serde_json::from_str::<WorkshopSave>(include_str!("../fixtures/workshop-1.json"))
            .unwrap()
            .restore(&book)
            .unwrap();
    assert_eq!(
        (bag.is_equipped(2), bag.weight_limit(), crafters[0].jobs().next().unwrap().remaining),
        (true, Some(90), Duration::from_millis(1750))
    );
    assert_eq!(finished(bag, crafters), expected);

    let mut bag = Inventory::restore(
        &book,
        &serde_json::from_str(include_str!("../fixtures/inventory-1.json")).unwrap(),
    )
    .unwrap();
    let crafter = Crafter::restore(
        &book,
        &mut bag,
        &serde_json::from_str(include_str!("../fixtures/crafter-1.json")).unwrap(),
    )
    .unwrap();
    assert_eq!(finished(bag, vec![crafter]), expected);

    let mut furnace = Furnace::restore(
        &book,
        &serde_json::from_str(include_str!("../fixtures/furnace-1.json")).unwrap(),
    )
    .unwrap();
    assert_eq!((furnace.advance(149), furnace.advance(1), furnace.collect_xp()), (0, 1, 1));
}

#[test]
fn the_items_can_be_had_from_a_save_whose_recipe_is_gone() {
    let (bag, crafter) = busy();
    let save = WorkshopSave::capture(&bag, [&crafter]).unwrap();
    let later = book("'id': 'forge', 'version': 2, 'items': ['coal', 'ore']");
    assert!(save.restore(&later).is_err());
    let bag = save.restore_items(&later).unwrap();
    assert_eq!(
        (contents(&bag), bag.reserved(0), bag.unclaimed()),
        ("ore*4 .".to_owned(), 0, Vec::new())
    );
}

#[test]
fn a_named_catalog_keeps_inventories_across_versions_and_books() {
    let edition = |fields: &str| {
        let items = ["ore", "ingot"].map(craftdex::define::ItemDef::new);
        let recipe =
            "'recipes': [{'id': 'smelt', 'seconds': 1, 'shapeless': ['ore'], 'result': 'ingot'}]";
        let compiler = craftdex::Compiler::new().named_catalog("registry", 3, items);
        compiler
            .source_bytes("book", file(&format!("{fields}, {recipe}")))
            .compile()
            .unwrap()
            .into_book()
    };
    let (main, plugin) = (edition("'id': 'main'"), edition("'id': 'plugin'"));
    let (mut bag, _) = bench(&main, "ore");
    let mut crafter = Crafter::new(&plugin, &bag).unwrap();
    crafter.queue(&mut bag, "smelt", 1, &AllUnlocked).unwrap();
    let save = WorkshopSave::capture(&bag, [&crafter]).unwrap();
    let (mut bag, mut crafters) =
        save.restore_with(&edition("'id': 'main', 'version': 2"), &[plugin]).unwrap();
    crafters[0].update(&mut bag, seconds(1)).unwrap();
    assert_eq!(contents(&bag), "ingot");
}

#[test]
fn job_ids_run_out_instead_of_wrapping() {
    let mut save = saved();
    save["crafters"][0]["nextJob"] = json!(1u32 << 31);
    let (mut bag, mut crafters) = restore(save, &book(FORGE)).unwrap();
    assert_eq!(
        crafters[0].queue(&mut bag, "smelt", 1, &AllUnlocked),
        Err(workshop::CraftError::OutOfJobIds)
    );
}

#[test]
fn a_new_version_of_a_book_without_a_catalog_takes_its_saved_inventories() {
    let version = |number| book(&format!("'version': {number}, 'items': ['ore']"));
    let (bag, crafter) = bench(&version(1), "ore*3");
    let (loaded, _) =
        WorkshopSave::capture(&bag, [&crafter]).unwrap().restore(&version(2)).unwrap();
    assert_eq!(contents(&loaded), "ore*3");
}

#[test]
fn a_save_keeps_the_unlocks_that_it_is_given() {
    let save = |keys: Option<[&str; 1]>| {
        let (bag, crafter) = bench(&book("'items': ['ore']"), "ore");
        let save = WorkshopSave::capture(&bag, [&crafter]).unwrap();
        json!(keys.into_iter().fold(save, WorkshopSave::with_unlocked))["unlocked"].take()
    };
    assert_eq!([save(None), save(Some(["lore"]))], [json!(null), json!(["lore"])]);
}
