//! A crafter that carries out plans.

use craftdex::plan::{PlanOptions, Planner};
use craftdex::workshop::{
    AllUnlocked, EventKind, InvalidReason, JobStatus, SaveError, Status, WorkshopSave,
};
use craftdex::{Recipe, Rolls};
use serde_json::json;

use crate::plans::{PICK, SAWMILL, plan, rules};
use crate::support::*;

#[test]
fn all_steps_are_made_or_none_and_only_the_end_must_fit() {
    let book = book(&rules("", PICK));
    let (one, two) = (plan(&book, "log*2", "pick"), plan(&book, "log*2", "pick*2"));
    let (mut bag, mut crafter) = bench(&book, "log*2");
    assert_eq!(crafter.preview_plan(&bag, &one, &AllUnlocked).status(), Status::NoCapacity);
    assert!(crafter.craft_plan(&mut bag, &one, &AllUnlocked).is_err());
    assert_eq!(contents(&bag), "log*2");

    let made = crafter.craft_plan(&mut bag, &two, &AllUnlocked).unwrap();
    assert_eq!(
        (contents(&bag), made.recipe(), made.ingredients()[0].count),
        ("pick*2".into(), "r2", 2)
    );
    assert_has(crafter.craft_plan(&mut bag, &two, &AllUnlocked).unwrap_err(), &["lacks 2 x log"]);
}

#[test]
fn every_step_must_be_unlocked_at_its_station_and_of_its_book() {
    let (book, stock) = (book(SAWMILL), "log*4 iron*2 . . .");
    let (desk, (bag, mut crafter)) = (plan(&book, stock, "desk"), bench(&book, stock));
    let no_saws = |recipe: Recipe<'_>| recipe.name() != "saw";
    assert_has(crafter.preview_plan(&bag, &desk, &no_saws).reason(), &["\"saw\" is locked"]);
    assert_eq!(crafter.recipes(&no_saws).len(), 2);

    let other = crate::support::book(&rules("", PICK));
    crafter.limit_to(["bench"]).unwrap();
    let reasons = [desk, plan(&other, "log", "board"), plan(&book, "log", "log")]
        .map(|plan| crafter.preview_plan(&bag, &plan, &AllUnlocked).invalid_reason().unwrap());
    assert_eq!(
        reasons,
        [InvalidReason::WrongStation, InvalidReason::UnknownRecipe, InvalidReason::ZeroQuantity]
    );
}

#[test]
fn a_job_holds_its_items_waits_for_room_and_rolls_as_single_crafts_do() {
    let (book, stock) = (book(SAWMILL), "log*5 iron*2 board*64");
    let (mut bag, mut crafter) = bench(&book, stock);
    crafter.set_rolls(Rolls::with_seed(1));
    let desk = plan(&book, "log*5 iron*2", "desk");
    crafter.queue_plan(&mut bag, &desk, &AllUnlocked).unwrap();
    assert_eq!(show(&book, &Vec::from_iter(bag.available_slots())), "log . board*64");
    crafter.update(&mut bag, seconds(7)).unwrap();
    assert_eq!(crafter.jobs().next().unwrap().status, JobStatus::WaitingForSpace);

    bag.remove(&stack(&book, "board*64")).unwrap();
    bag.remove(&stack(&book, "log")).unwrap();
    crafter.update(&mut bag, seconds(0)).unwrap();
    let done = std::iter::from_fn(|| crafter.next_event()).last().unwrap();
    assert_eq!((done.kind, done.recipe.as_str()), (EventKind::Completed, "desk"));

    let (mut by_hand, mut single) = bench(&book, "log*4 saw saw . .");
    single.set_rolls(Rolls::with_seed(1));
    single.craft(&mut by_hand, "board", 4, &AllUnlocked).unwrap();
    assert!(!done.won.is_empty() && done.won == single.next_event().unwrap().won);
    assert_has(contents(&bag), &["desk", "saw~1", "dust"]);
}

#[test]
fn a_spared_intermediate_is_handed_over() {
    let book = book("'recipes': [{'id': 'bit', 'shapeless': ['iron'], 'result': 'bit'},
        {'id': 'hole', 'ingredients': [{'items': 'bit', 'chance': 0.000000001}], 'outputs': ['hole']}]");
    let (mut bag, mut crafter) = bench(&book, "iron*2 .");
    crafter.set_rolls(Rolls::with_seed(1));
    let made =
        crafter.craft_plan(&mut bag, &plan(&book, "iron*2", "hole*2"), &AllUnlocked).unwrap();
    assert_eq!(
        (contents(&bag), show(&book, made.outputs())),
        ("hole*2 bit*2".into(), "bit*2 hole*2".into())
    );
}

#[test]
fn a_saved_plan_is_refused_if_it_would_come_to_something_else() {
    let book = book(&rules("", PICK));
    let (mut bag, mut crafter) = bench(&book, "log*2 . .");
    let pick = book.recipe("r2").unwrap();
    let steps = Planner::new(&book).plan_recipe(pick, 1, bag.slots(), &PlanOptions::new()).unwrap();
    crafter.queue_plan(&mut bag, &steps, &AllUnlocked).unwrap();
    let save = WorkshopSave::capture(&bag, [&crafter]).unwrap();

    for (from, to) in [("board*4", "board*5"), ("board*2 >", "board >"), ("rod*4", "rod")] {
        let changed = crate::support::book(&rules("", &PICK.replace(from, to)));
        assert!(matches!(save.restore(&changed), Err(SaveError::RecipeChanged(_))), "{to}");
    }
    let forged = json!(save).to_string().replace("\"times\":2", "\"times\":3");
    assert!(serde_json::from_str::<WorkshopSave>(&forged).unwrap().restore(&book).is_err());
}
