//! What plans and crafters burn.

use craftdex::define::RecipeDef;
use craftdex::plan::{PlanOptions, PlanStatus, Planner};
use craftdex::workshop::{AllUnlocked, Status, WorkshopSave};
use craftdex::{Book, PatchedBook};
use serde_json::json;

use crate::plans::{lots, outcome, plan};
use crate::support::*;

fn smeltery(more: &str) -> Book {
    book(&format!(
        "{more} 'items': ['ore', 'ingot', 'bucket', {{'id': 'coal', 'fuelTicks': 1600}},
          {{'id': 'shelf', 'fuelTicks': 300}}, {{'id': 'bow', 'fuelTicks': 300, 'maxDamage': 9}},
          {{'id': 'lava', 'fuelTicks': 20000, 'remainder': 'bucket'}}],
         'recipes': [{{'id': 'smelt', 'station': 'smelting', 'shapeless': ['ore'], 'result': 'ingot'}}]"
    ))
}

#[test]
fn a_crafter_burns_fuel_and_does_not_cook_without() {
    let book = smeltery("'fuels': ['coal', 'shelf', 'lava'],");
    let (bag, crafter) = bench(&book, "ore .");
    let cold = crafter.preview(&bag, "smelt", 1, &AllUnlocked);
    assert_eq!(
        (cold.status(), cold.reason()),
        (Status::MissingIngredients, "it needs 1 more coal")
    );
    let cases = [
        ("ore*8 coal*5", 8, "ingot*8 coal*4"),
        ("ore*9 coal*5", 9, "ingot*9 coal*3"),
        ("ore*3 shelf*2", 3, "ingot*3 ."),
        ("ore lava", 1, "ingot bucket"),
    ];
    for (held, times, left) in cases {
        let (mut bag, mut crafter) = bench(&book, held);
        crafter.craft(&mut bag, "smelt", times, &AllUnlocked).unwrap();
        assert_eq!(contents(&bag), left);
    }
}

#[test]
fn a_job_reserves_its_fuel_through_a_save_and_frees_it_when_cancelled() {
    let book = smeltery("");
    let (mut bag, mut crafter) = bench(&book, "ore*2 coal .");
    let job = crafter.queue(&mut bag, "smelt", 1, &AllUnlocked).unwrap();
    assert!(crafter.queue(&mut bag, "smelt", 1, &AllUnlocked).is_err());
    let save = WorkshopSave::capture(&bag, [&crafter]).unwrap();
    let (mut loaded, mut crafters) = save.restore(&book).unwrap();
    crafters[0].update(&mut loaded, seconds(10)).unwrap();
    assert_eq!(contents(&loaded), "ore ingot .");
    crafter.cancel(job).unwrap();
    assert_eq!(show(&book, &Vec::from_iter(bag.available_slots())), "ore*2 coal .");
}

#[test]
fn only_the_books_fuels_burn_and_the_preferred_first() {
    let cases = [
        ("'fuels': ['coal'],", "ore bow shelf coal*5", "bow*1 coal*4 shelf*1", ""),
        ("'fuels': ['coal'],", "ore shelf*6", "shelf*6", "coal*1"),
        ("'fuels': ['shelf', 'coal'],", "ore shelf coal", "coal*1", ""),
        ("", "ore bow", "bow*1", "shelf*1"),
        ("'fuels': ['coal'],", "ore coal{'name':'Lucky'}", "coal*1", "coal*1"),
    ];
    for (fuels, held, left, missing) in cases {
        let book = smeltery(fuels);
        let made = plan(&book, held, "ingot");
        assert_eq!(lots(&book, made.missing()), missing, "{held}");
        assert_eq!(lots(&book, made.leftovers()).replace("{'name':'Lucky'}", ""), left, "{held}");
        let (bag, crafter) = bench(&book, held);
        assert_eq!(crafter.preview(&bag, "smelt", 1, &AllUnlocked).is_ready(), missing.is_empty());
    }
}

#[test]
fn a_crafter_refuses_a_plan_that_left_its_fuel_out() {
    let book = smeltery("");
    let (mut bag, mut crafter) = bench(&book, "ore .");
    let cold = PlanOptions::new().fuel(false);
    let plan = Planner::new(&book).plan(&stacks(&book, "ingot"), bag.slots(), &cold).unwrap();
    assert_eq!(plan.status(), PlanStatus::Ready);
    assert_has(crafter.craft_plan(&mut bag, &plan, &AllUnlocked).unwrap_err(), &["fuel"]);
}

#[test]
fn where_nothing_burns_no_fuel_is_needed() {
    let book = book(
        "'recipes': [{'id': 'smelt', 'station': 'smelting', 'shapeless': ['ore'], 'result': 'ingot'}]",
    );
    let (mut bag, mut crafter) = bench(&book, "ore");
    crafter.craft(&mut bag, "smelt", 1, &AllUnlocked).unwrap();
    assert!(contents(&bag) == "ingot" && plan(&book, "ore", "ingot").is_ready());
}

#[test]
fn what_needs_fuel_is_listed_at_its_station_alone() {
    let book = book(
        "'items': ['snow', 'water', 'ball', {'id': 'peat', 'fuelTicks': 400}],
         'stations': [{'id': 'stove', 'cookingSeconds': 4}], 'recipes': [
         {'id': 'melt', 'station': 'stove', 'ingredients': {'snow': 4}, 'result': 'water'},
         {'id': 'ball', 'ingredients': {'snow': 4}, 'result': 'ball'}]",
    );
    let listed = |station| {
        ask(&book, json!({"query": "can-make", "stock": {"snow": 4}, "station": station}))
    };
    assert_eq!(listed(None)["craftable"], json!({"ball": 1}));
    assert_eq!(listed(Some("stove"))["craftable"], json!({"melt": 1}));
}

#[test]
fn the_bottle_that_a_fuel_leaves_is_filled_again() {
    let book = book(
        "'items': ['barley', 'malt', 'olive', 'bottle', {'id': 'oil', 'fuelTicks': 2000, 'remainder': 'bottle'}],
         'recipes': [{'id': 'oil', 'ingredients': {'olive': 3, 'bottle': 1}, 'result': 'oil'},
            {'id': 'malt', 'station': 'smelting', 'shapeless': ['barley'], 'result': 'malt'}]",
    );
    let made = plan(&book, "barley*30 olive*9 bottle", "malt*30");
    assert_eq!(outcome(&book, &made), "33 crafts, left bottle*1");
    let stock = json!({"barley": 999, "olive": 30, "bottle": 1});
    let most =
        ask(&book, json!({"query": "plan", "goal": {"malt": 1}, "stock": stock, "max": true}));
    assert_eq!((&most["goal"]["malt"], &most["mayBeMore"]), (&json!(100), &json!(null)));
}

#[test]
fn a_recipe_that_a_patch_adds_needs_the_books_fuel() {
    let mut patched = PatchedBook::new(&smeltery(""));
    patched
        .add(RecipeDef::shapeless("melt", ["bucket"]).station("smelting").result("ingot"))
        .unwrap();
    assert!(patched.recipe("melt").unwrap().needs_fuel());
}

#[test]
fn a_fuel_gives_its_bucket_only_by_cooking() {
    let text = file(
        "'items': ['bucket', 'ore', 'ingot', 'rock', {'id': 'lava', 'remainder': 'bucket', 'fuelTicks': 20000}],
         'recipes': [{'id': 'rock', 'ingredients': ['lava'], 'result': 'rock'},
            {'id': 'ingot', 'station': 'smelting', 'shapeless': ['ore'], 'result': 'ingot'}]",
    );
    let book = crate::kit::from_files(&[&text]);
    assert_eq!(outcome(&book, &plan(&book, "lava*3", "bucket*3")), "3 crafts, left rock*3");
    assert!(plan(&book, "lava*3 ore*3", "bucket*3 ingot*3").is_ready());
    assert_eq!(plan(&book, "lava*3 ore", "bucket*4").status(), PlanStatus::MissingIngredients);
    let folder = crate::cli::Folder::with(&[("book.json", text.as_bytes())]);
    let out = folder.run("plan book.json ingot --have lava=1 ore=1").out;
    assert_has(out, &["-> 1 x ingot, 1 x bucket, burning", "Left over: 1 x bucket"]);
}
