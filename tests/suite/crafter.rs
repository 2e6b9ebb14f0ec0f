//! Instant crafts, the queue and its events.

use std::time::Duration;

use craftdex::workshop::{
    AllUnlocked, CraftError, Crafter, EventKind, InventoryError, JobStatus, Status,
};
use craftdex::{Book, Compiler, Recipe};

use crate::support::*;

pub const FORGE: &str = "'id': 'forge', 'tags': {'wood': ['oak', 'birch']},
    'items': ['herb', 'tonic', 'block', 'nugget', 'jar', 'soap', 'oak', 'birch', 'crate', 'ore', 'ingot', 'rock', 'gem', 'ring', {'id': 'oil_jar', 'remainder': 'jar'}],
    'recipes': [
        {'id': 'tonic', 'station': 'still', 'seconds': 2, 'unlock': 'alchemy', 'ingredients': [{'quantity': 2, 'items': ['herb']}], 'outputs': [{'item': 'tonic'}]},
        {'id': 'smelt', 'seconds': 3, 'ingredients': [{'quantity': 2, 'items': ['ore']}], 'outputs': [{'item': 'ingot'}]},
        {'id': 'knap', 'ingredients': [{'items': ['rock']}, {'items': ['rock'], 'keep': true}], 'outputs': [{'item': 'gem'}]},
        {'id': 'nuggets', 'shapeless': ['block'], 'result': {'item': 'nugget', 'count': 9}},
        {'id': 'soap', 'shapeless': ['oil_jar'], 'result': 'soap'},
        {'id': 'ring', 'shapeless': ['ingot', 'gem'], 'result': 'ring', 'keepData': 'gem', 'seconds': 10},
        {'id': 'crate', 'pattern': ['ww', 'ww'], 'key': {'w': '#wood'}, 'result': 'crate'}]";

fn forge() -> Book {
    book(FORGE)
}

fn events(crafter: &mut Crafter) -> Vec<(EventKind, u32)> {
    std::iter::from_fn(|| crafter.next_event())
        .map(|event| (event.kind, event.job.map_or(0, |job| job.get())))
        .collect()
}

fn jobs(crafter: &Crafter) -> Vec<(JobStatus, u64)> {
    crafter.jobs().map(|job| (job.status, job.remaining.as_secs())).collect()
}

#[test]
fn a_craft_is_whole_or_refused() {
    let cases = [
        ("herb*3", "tonic", 1, None),
        ("herb*2", "tonic", 1, Some("tonic")),
        ("block*20 .", "nuggets", 7, Some("block*13 nugget*63")),
        ("block*20 .", "nuggets", 8, None),
        ("oil_jar*2 .", "soap", 1, None),
        ("oil_jar .", "soap", 1, Some("soap jar")),
        ("oak*4 birch*4", "crate", 1, Some("crate birch*4")),
        ("oak*9 birch*4", "crate", 1, Some("oak*9 crate")),
        ("rock .", "knap", 1, None),
        ("rock*2 .", "knap", 1, Some("rock gem")),
        ("rock{'name':'x'} rock*4", "knap", 4, Some("rock{'name':'x'} gem*4")),
        ("ingot*3 gem{'cut':1} gem*2 .", "ring", 3, Some("ring*2 ring{'cut':1} . .")),
    ];
    for (held, recipe, quantity, expected) in cases {
        let (mut bag, mut crafter) = bench(&forge(), held);
        let made = crafter.craft(&mut bag, recipe, quantity, &AllUnlocked).is_ok();
        assert_eq!(
            (made, contents(&bag).as_str()),
            (expected.is_some(), expected.unwrap_or(held)),
            "{recipe} from {held}"
        );
        assert_eq!(
            events(&mut crafter),
            if made { vec![(EventKind::Completed, 0)] } else { vec![] }
        );
    }
}

#[test]
fn a_job_holds_its_items_against_everyone() {
    let book = forge();
    let (mut bag, mut first) = bench(&book, "ore*3 .");
    let mut second = Crafter::new(&book, &bag).unwrap();
    first.queue(&mut bag, "smelt", 1, &AllUnlocked).unwrap();
    assert!(
        first.queue(&mut bag, "smelt", 1, &AllUnlocked).is_err()
            && second.craft(&mut bag, "smelt", 1, &AllUnlocked).is_err()
    );
    assert_eq!(bag.reserved(0), 2);
    bag.remove(&stack(&book, "ore")).unwrap();
    assert_eq!(bag.remove(&stack(&book, "ore")), Err(InventoryError::NotEnough));

    drop(first);
    assert_eq!(bag.reserved(0), 0);
    second.craft(&mut bag, "smelt", 1, &AllUnlocked).unwrap();
    assert_eq!(contents(&bag), "ingot .");
}

#[test]
fn cancelling_works_once_and_in_a_full_bag() {
    let (mut bag, mut crafter) = bench(&forge(), "ore*2 rock*64");
    let job = crafter.queue(&mut bag, "smelt", 1, &AllUnlocked).unwrap();
    crafter.cancel(job).unwrap();
    let revision = bag.revision();
    assert_eq!(crafter.cancel(job), Err(CraftError::NoSuchJob(job)));
    assert_eq!(
        (contents(&bag).as_str(), bag.reserved(0), bag.revision()),
        ("ore*2 rock*64", 0, revision)
    );
    assert_eq!(events(&mut crafter), [(EventKind::Queued, 1), (EventKind::Cancelled, 1)]);
}

#[test]
fn events_keep_headroom_for_accepted_jobs() {
    let book = forge();
    let backlog = |count: usize| {
        let (mut bag, mut crafter) =
            bench(&book, &format!("ore*64 ore*64 {}", ["rock*64"; 6].join(" ") + " . . . . ."));
        (0..count).for_each(|_| drop(crafter.craft(&mut bag, "knap", 1, &AllUnlocked).unwrap()));
        (bag, crafter)
    };
    let instant_crafts = |(mut bag, mut crafter): (_, Crafter)| {
        (0..).take_while(|_| crafter.craft(&mut bag, "knap", 1, &AllUnlocked).is_ok()).count()
    };
    let (mut bag, mut crafter) = backlog(253);
    assert_eq!(crafter.queue(&mut bag, "smelt", 1, &AllUnlocked).map(|job| job.get()), Ok(1));
    crafter.update(&mut bag, seconds(3)).unwrap();
    assert_eq!(instant_crafts((bag, crafter)), 1);

    let (mut bag, mut crafter) = backlog(254);
    assert_eq!(crafter.queue(&mut bag, "smelt", 1, &AllUnlocked), Err(CraftError::EventsFull));
    assert_eq!(instant_crafts((bag, crafter)), 2);

    let (mut bag, mut crafter) = backlog(0);
    assert!(crafter.queue(&mut bag, "tonic", 1, &AllUnlocked).is_err());
    assert!(
        (1..=32).all(|id| crafter.queue(&mut bag, "smelt", 1, &AllUnlocked).unwrap().get() == id)
    );
    assert_eq!(crafter.queue(&mut bag, "smelt", 1, &AllUnlocked), Err(CraftError::QueueFull));
    assert_eq!(instant_crafts((bag, crafter)), 160);
}

#[test]
fn a_crafter_with_no_room_refuses_before_it_asks_the_host() {
    let book = forge();
    let (mut bag, mut crafter) =
        bench(&book, &format!("ore*64 ore*64 {} . . . . .", ["rock*64"; 6].join(" ")));
    let asked = std::cell::Cell::new(0);
    let unlocks = |_: craftdex::Recipe<'_>| {
        asked.set(asked.get() + 1);
        true
    };
    let queued =
        (0..).take_while(|_| crafter.queue(&mut bag, "smelt", 1, &unlocks).is_ok()).count();
    let made = (0..).take_while(|_| crafter.craft(&mut bag, "knap", 1, &unlocks).is_ok()).count();
    assert_eq!((queued, made, asked.get()), (32, 160, 32 + 160));
}

#[test]
fn time_spans_jobs_but_is_lost_while_one_waits() {
    let book = forge();
    let two_jobs = |held: &str| {
        let (mut bag, mut crafter) = bench(&book, held);
        (0..2).for_each(|_| _ = crafter.queue(&mut bag, "smelt", 1, &AllUnlocked).unwrap());
        crafter.update(&mut bag, seconds(4)).unwrap();
        (bag, crafter)
    };
    assert_eq!(jobs(&two_jobs("ore*5 .").1), [(JobStatus::Running, 2)]);

    let (mut bag, mut crafter) = two_jobs("ore*5 rock");
    crafter.update(&mut bag, seconds(50)).unwrap();
    assert_eq!(
        (jobs(&crafter), bag.reserved(0)),
        (vec![(JobStatus::WaitingForSpace, 0), (JobStatus::Queued, 3)], 4)
    );
    bag.take(1, 1).unwrap();
    crafter.update(&mut bag, seconds(1)).unwrap();
    assert_eq!(
        (jobs(&crafter), contents(&bag).as_str()),
        (vec![(JobStatus::Running, 2)], "ore*3 ingot")
    );
    assert_eq!(
        events(&mut crafter)[2..],
        [(EventKind::WaitingForSpace, 1), (EventKind::Completed, 1)]
    );
}

#[test]
fn a_job_is_queued_until_an_update_reaches_it() {
    let (mut bag, mut crafter) = bench(&forge(), "ore*8 rock*2 . .");
    let [head, _, _] = [("smelt", 1), ("knap", 1), ("smelt", 3)]
        .map(|(recipe, quantity)| crafter.queue(&mut bag, recipe, quantity, &AllUnlocked).unwrap());
    crafter.update(&mut bag, seconds(2)).unwrap();
    crafter.cancel(head).unwrap();
    assert_eq!(jobs(&crafter), [(JobStatus::Queued, 0), (JobStatus::Queued, 9)]);
    crafter.update(&mut bag, Duration::ZERO).unwrap();
    assert_eq!(jobs(&crafter), [(JobStatus::Running, 9)]);
    crafter.update(&mut bag, Duration::MAX).unwrap();
    assert_eq!(contents(&bag), "ore*2 rock gem ingot*3");
    assert_eq!(
        events(&mut crafter)[3..],
        [(EventKind::Cancelled, 1), (EventKind::Completed, 2), (EventKind::Completed, 3)]
    );
}

#[test]
fn a_tick_that_completes_nothing_allocates_nothing() {
    for held in ["ore*3 .", "ore*3 rock"] {
        let (mut bag, mut crafter) = bench(&forge(), held);
        crafter.queue(&mut bag, "smelt", 1, &AllUnlocked).unwrap();
        crafter.update(&mut bag, seconds(if held.ends_with('.') { 0 } else { 3 })).unwrap();
        let counted = allocation_counter::measure(|| {
            (0..50).for_each(|_| crafter.update(&mut bag, craftdex::workshop::TICK).unwrap())
        });
        assert_eq!((counted.count_total, crafter.jobs().len()), (0, 1));
    }
}

#[test]
fn unlocks_and_stations_limit_new_work_only() {
    let (mut bag, mut crafter) = bench(&forge(), "herb*4 ore*2 .");
    let novice = |recipe: Recipe<'_>| recipe.unlock().is_none();
    assert_eq!(
        ["tonic", "smelt"].map(|name| crafter.preview(&bag, name, 1, &novice).status()),
        [Status::Locked, Status::Ready]
    );
    crafter.queue(&mut bag, "tonic", 1, &AllUnlocked).unwrap();
    assert!(crafter.limit_to(["anvil"]).is_err());
    crafter.limit_to(["workshop"]).unwrap();
    assert_has(
        crafter.craft(&mut bag, "tonic", 1, &AllUnlocked).unwrap_err(),
        &["needs the station \"still\""],
    );
    crafter.update(&mut bag, seconds(2)).unwrap();
    assert_eq!(contents(&bag), "herb*2 ore*2 tonic");
}

#[test]
fn a_crafter_refuses_an_inventory_that_is_not_its_own() {
    let ((_, mut crafter), (mut other, _)) = (bench(&forge(), "ore*2"), bench(&forge(), "ore*2"));
    assert_eq!(
        crafter.craft(&mut other, "smelt", 1, &AllUnlocked),
        Err(CraftError::OtherInventory)
    );
    assert_eq!(crafter.update(&mut other, seconds(1)), Err(CraftError::OtherInventory));
}

#[test]
fn crafters_of_two_books_share_a_bag_through_an_equivalent_catalog() {
    let with_catalog = |version: u32, numbers: [u32; 2], recipes: &str| {
        let catalog = format!(
            r#"{{"id": "c", "version": {version}, "items": [{{"id": "a", "number": {}}}, {{"id": "b", "number": {}}}]}}"#,
            numbers[0], numbers[1]
        );
        Compiler::new()
            .items_bytes("items", catalog)
            .source_bytes("book", file(recipes))
            .compile()
            .unwrap()
            .into_book()
    };
    let recipes = "'recipes': [{'id': 'r', 'shapeless': ['a'], 'result': 'b', 'seconds': 1}]";
    let (mut bag, _) = bench(&with_catalog(1, [1, 2], ""), "a*3 .");
    let mut crafter = Crafter::new(&with_catalog(1, [2, 1], recipes), &bag).unwrap();
    crafter.craft(&mut bag, "r", 1, &AllUnlocked).unwrap();
    crafter.queue(&mut bag, "r", 1, &AllUnlocked).unwrap();
    crafter.update(&mut bag, seconds(1)).unwrap();
    assert_eq!(contents(&bag), "a b*2");
    assert_eq!(
        Crafter::new(&with_catalog(2, [1, 2], recipes), &bag).unwrap_err(),
        InventoryError::OtherCatalog.into()
    );
}

#[test]
fn a_previewed_job_is_queued_only_at_its_revision() {
    let (mut bag, mut crafter) = bench(&book(FORGE), "ore*4");
    let preview = crafter.preview(&bag, "smelt", 1, &AllUnlocked);
    crafter.queue_previewed(&mut bag, &preview, &AllUnlocked).unwrap();
    let again = crafter.queue_previewed(&mut bag, &preview, &AllUnlocked);
    assert!(matches!(again, Err(CraftError::NotReady(plan)) if plan.status() == Status::Changed));
    assert_eq!((crafter.jobs().len(), bag.reserved(0)), (1, 2));
}

#[test]
fn waiting_uses_no_more_headroom_and_a_cancel_frees_one_event() {
    for (waits, cancels, crafts) in [(false, false, 253), (true, false, 253), (false, true, 254)] {
        let (mut bag, mut crafter) =
            bench(&book(FORGE), "ore*3 rock*64 rock*64 rock*64 rock*64 rock*64 gem");
        let job = crafter.queue(&mut bag, "smelt", 1, &AllUnlocked).unwrap();
        crafter.update(&mut bag, seconds(if waits { 9 } else { 1 })).unwrap();
        assert_eq!(crafter.jobs().any(|job| job.status == JobStatus::WaitingForSpace), waits);
        if cancels {
            crafter.cancel(job).unwrap();
        }
        let gem = stack(bag.book(), "gem");
        let knap = |_: &u32| {
            crafter.craft(&mut bag, "knap", 1, &AllUnlocked).is_ok() && bag.remove(&gem).is_ok()
        };
        assert_eq!((0..300).take_while(knap).count(), crafts);
    }
}
