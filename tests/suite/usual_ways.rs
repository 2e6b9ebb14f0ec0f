//! Which way a plan takes, and what a book and a caller may say about that.

use craftdex::plan::{Goal, KeptStock, PlanOptions, PlanStatus, Planner, Step};
use craftdex::workshop::{AllUnlocked, InvalidReason};
use craftdex::{Book, Compiler, QueryError};
use serde_json::json;

use crate::cli::Folder;
use crate::kit::plans::assert_replays;
use crate::plans::{PICK, lots, outcome, plan, plan_with, rules};
use crate::support::*;

const GLUE: &str = "hide > glue; resin*2 > glue";

#[test]
fn costs_and_preferences_choose_the_usual_way() {
    let items = "'items': ['glue', 'resin', {'id': 'hide', 'cost': 5}], 'raw': ['hide', 'resin'],";
    let cases = [
        ("'raw': ['hide', 'resin'],".to_owned(), "hide*1"),
        (items.to_owned(), "resin*2"),
        (format!("{items} 'prefer': ['r0'],"), "hide*1"),
    ];
    for (fields, expected) in cases {
        let first = book(&rules(&fields, GLUE));
        let exported = Compiler::new().source_bytes("b.json", first.to_book_file().unwrap());
        let stacked = Compiler::new().book(&first);
        for book in
            [exported, stacked].map(|it| it.compile().unwrap().into_book()).iter().chain([&first])
        {
            assert_eq!(lots(book, plan(book, "", "glue").missing()), expected);
        }
    }
}

#[test]
fn a_callers_preference_beats_the_books_and_a_nearer_way() {
    let book = book(&rules("'prefer': ['r0'],", &format!("{GLUE}; sap > resin")));
    let options = PlanOptions::new().prefer(book.recipe("r1").unwrap());
    for (stock, expected) in [("", "short of sap*2"), ("hide sap*2", "3 crafts, left hide*1")] {
        assert_eq!(outcome(&book, &plan_with(&book, stock, "glue", &options)), expected);
    }
}

#[test]
fn a_faulty_cost_or_preference_is_told_with_its_place() {
    let fields =
        rules("'items': ['glue', 'resin', {'id': 'hide', 'cost': -1}], 'prefer': ['r9'],", GLUE);
    assert_has(
        told(&compile(&fields)),
        &["a cost is a number from 0", "\"r9\", which is no recipe"],
    );
}

#[test]
fn a_mapping_names_raw_items_costs_and_preferred_recipes() {
    let recipe = |from: &str| {
        json!({"type": "m:press", "from": {"item": from}, "result": {"id": "m:oil"}}).to_string()
    };
    let (nut, seed) = (recipe("m:nut"), recipe("m:seed"));
    for (more, expected) in [(json!([]), "m:seed"), (json!(["m:nut"]), "m:nut")] {
        let mappings = json!({"format": "craftdex-mappings-1", "raw": ["m:nut", "m:seed", "m:absent"],
            "costs": {"m:nut": 9}, "prefer": more,
            "mappings": [{"types": ["m:press"], "inputs": [{"at": "/from"}], "outputs": [{"at": "/result"}]}]});
        let folder = Folder::with(&[
            ("m.json", mappings.to_string().as_bytes()),
            ("p/pack.mcmeta", br#"{"pack": {"pack_format": 48, "description": ""}}"#),
            ("p/data/m/recipe/nut.json", nut.as_bytes()),
            ("p/data/m/recipe/seed.json", seed.as_bytes()),
        ]);
        assert_eq!(folder.run("compile p --mappings m.json --deny warnings -o o.cdx").status, 0);
        assert_eq!(
            folder.run("plan o.cdx m:oil --json").json(0)["reasons"],
            json!({expected: {"why": "raw"}})
        );
    }
}

#[test]
fn no_duplication_loop_makes_a_way_look_better() {
    let book = book(&rules("'raw': ['ore'],", "ore*2 > bar; bar > dust*4; dust > bar"));
    assert_eq!(outcome(&book, &plan(&book, "", "bar*8")), "short of ore*16");
}

#[test]
fn a_stock_that_can_start_a_loop_is_ready_for_any_amount() {
    let text = "log > plank*4; plank*8 > chest*2; chest > plank*8; plank*2 > stick*4; stick*4 plank > rack; gem rack > altar";
    let book = book(&rules("", text));
    let many = plan(&book, "log*2", "rack*100000000");
    assert!(many.is_ready() && Step::flatten(many.steps()).count() < 100);
    assert_eq!(plan(&book, "log*2 gem*5", "altar*6").status(), PlanStatus::MissingIngredients);
}

#[test]
fn the_most_leaves_out_a_loop_that_would_give_any_number() {
    let text = file(&rules(
        "'raw': ['log'],",
        "log > board*4; board*8 > chest; chest > board*9; gem > gem*2; nib*4 > bar; bar > nib*9",
    ));
    let folder = Folder::with(&[("book.json", text.as_bytes())]);
    let most = folder.run("plan book.json chest --max --have log=12").out;
    assert_has(most, &["6 x chest", "More may be possible."]);
    assert!(folder.run("plan book.json bar --max --have nib=8").out.starts_with("2 x bar"));
    assert_has(folder.run("plan book.json gem --max --have gem=1").out, &["More can be made than"]);
}

#[test]
fn nobody_gathers_a_manufactured_thing_to_melt_it_down() {
    let book = book(
        "'tags': {'none': []}, 'raw': ['wood'], 'recipes': [
         {'id': 'dust', 'ingredients': ['ingot'], 'result': 'dust'},
         {'id': 'ingot', 'ingredients': ['dust'], 'result': 'ingot'},
         {'id': 'drill', 'ingredients': {'ingot': 4}, 'result': {'item': 'drill', 'data': {'charge': 0}}},
         {'id': 'scrap', 'ingredients': ['drill'], 'result': {'dust': 4}},
         {'id': 'oven', 'ingredients': ['ingot', '#none'], 'result': 'oven'},
         {'id': 'wreck', 'ingredients': ['oven'], 'result': 'dust'},
         {'id': 'bakery', 'ingredients': ['oven', 'wood'], 'result': 'bakery'}]",
    );
    let bill = |goal| lots(&book, plan(&book, "", goal).missing());
    assert!(["dust*8", "ingot*8"].contains(&bill("ingot*8").as_str()));
    assert_eq!(bill("bakery"), "oven*1 wood*1");
}

#[test]
fn a_bulk_recipe_is_kept_for_a_large_order() {
    let book = book(
        "'raw': ['log'], 'recipes': [{'id': 'board', 'shapeless': ['log'], 'result': {'board': 4}},
         {'id': 'chest', 'pattern': ['BBB', 'B B', 'BBB'], 'key': {'B': 'board'}, 'result': 'chest'},
         {'id': 'bulk', 'pattern': ['LLL', 'LLL', 'LLL'], 'key': {'L': 'log'}, 'result': {'chest': 3}}]",
    );
    assert_eq!(outcome(&book, &plan(&book, "log*20", "chest*3")), "1 crafts, left log*11");
    assert_eq!(outcome(&book, &plan(&book, "log*20", "chest")), "3 crafts, left log*18");
}

#[test]
fn nothing_is_broken_up_for_what_the_next_thing_leaves_over() {
    let book = book(&rules("'raw': ['board'],", "table > board*4; log*2 > chest; chest > board*8"));
    assert_eq!(
        outcome(&book, &plan(&book, "table log*2", "board*6")),
        "2 crafts, left board*2 table*1"
    );
}

#[test]
fn a_bill_uses_held_boards_before_it_saws_a_held_log() {
    let book = book(&rules(
        "'tags': {'boards': ['oak', 'birch']}, 'raw': ['log', 'wool'],",
        "log > oak*4; #boards*3 wool*3 > bed",
    ));
    let plan = plan(&book, "birch*20 log*12 wool*2", "bed");
    assert_eq!((outcome(&book, &plan).as_str(), plan.crafts()), ("short of wool*1", 1));
}

#[test]
fn a_bill_builds_no_machine_to_use_up_the_stock() {
    let book = book(
        "'raw': ['cane', 'leather', 'stick'], 'recipes': [
         {'id': 'paper', 'shapeless': ['cane'], 'result': 'paper'},
         {'id': 'pulp', 'shapeless': ['dust'], 'result': 'paper'},
         {'id': 'dust', 'station': 'sawmill', 'ingredients': ['stick'], 'result': 'dust'},
         {'id': 'book', 'shapeless': ['paper', 'leather'], 'result': 'book'}]",
    );
    assert_eq!(outcome(&book, &plan(&book, "stick", "book")), "short of cane*1 leather*1");
    assert_eq!(outcome(&book, &plan(&book, "dust", "book")), "short of leather*1");
    assert!(plan(&book, "stick leather", "book").is_ready());
}

#[test]
fn the_fewest_crafts_are_searched_for_on_request() {
    let book = book(&rules("'raw': ['stone'],", "stone > stair; stone*6 > stair*4"));
    let usual = plan(&book, "stone*64", "stair*8");
    assert_eq!((usual.crafts(), usual.is_optimal()), (8, false));
    let fewest = plan_with(&book, "stone*64", "stair*8", &PlanOptions::new().fewest(true));
    assert_eq!((fewest.crafts(), fewest.is_optimal()), (2, true));
}

#[test]
fn two_hundred_woods_serve_one_goal() {
    let planks = Vec::from_iter((0..200).map(|n| format!("'p{n}'"))).join(", ");
    let sawing = String::from_iter((0..200).map(|n| format!("l{n} > p{n}*4; ")));
    let book = book(&rules(
        &format!("'tags': {{'planks': [{planks}]}},"),
        &format!("{sawing}#planks*8 > chest"),
    ));
    let stock = Vec::from_iter((0..200).map(|n| format!("l{n}*3"))).join(" ");
    assert!(plan(&book, &stock, "chest*300").is_ready());
    let short = plan(&book, &stock, "chest*301");
    assert_eq!((short.status(), short.missing()[0].count), (PlanStatus::MissingIngredients, 2));
}

#[test]
fn a_long_chain_needs_no_deep_stack() {
    let chain = Vec::from_iter((0..20_000).map(|n| format!("i{n} > i{}", n + 1))).join(";");
    let book = book(&rules("", &chain));
    assert_eq!(plan(&book, "i0", "i20000").crafts(), 20_000);
}

#[test]
fn a_goal_may_be_any_of_several_items() {
    let book = book(&rules(
        "'tags': {'planks': ['oak', 'birch']},",
        "oak_log > oak*4; birch_log > birch*4",
    ));
    let (stock, kinds) = (stacks(&book, "birch_log*2 oak*3"), stacks(&book, "oak birch"));
    let goal = [Goal::any_of(kinds.clone(), 9), Goal::new(&kinds[0], 2)];
    let plan = Planner::new(&book).plan(&goal, &stock, &PlanOptions::new()).unwrap();
    assert_replays(&book, &stock, &plan);
    assert_eq!((plan.is_ready(), lots(&book, plan.goal()).as_str()), (true, "birch*8 oak*1 oak*2"));
}

#[test]
fn overlapping_tags_share_what_is_held() {
    let book = book(&rules("", "a b c d > f"));
    let goal = [("f a", 1), ("c b f", 2), ("c d b", 1)]
        .map(|(any, count)| Goal::any_of(stacks(&book, any), count));
    let plan = Planner::new(&book).plan(&goal, stacks(&book, "a f b*2"), &PlanOptions::new());
    assert_eq!(outcome(&book, &plan.unwrap()).trim_end(), "0 crafts, left");
}

#[test]
fn a_plan_on_average_is_short_only_where_that_is_proved() {
    let book = book(
        "'recipes': [{'id': 'pan', 'ingredients': [{'items': 'ore'}], 'outputs': [{'item': 'gem', 'chance': 0.5}]},
        {'id': 'grow', 'ingredients': [{'items': 'a'}], 'outputs': [{'item': 'b', 'count': 2}]},
        {'id': 'back', 'shapeless': ['b'], 'result': 'a'}]",
    );
    let options = PlanOptions::new().average(true);
    let status = |stock| {
        Planner::new(&book)
            .plan(&stacks(&book, "gem a*9"), stacks(&book, stock), &options)
            .unwrap()
            .status()
    };
    assert_ne!(status("ore*2 a"), PlanStatus::MissingIngredients);
    assert_eq!(status("ore a*9"), PlanStatus::MissingIngredients);
}

#[test]
fn a_kept_stock_counts_past_32_bits_and_leaves_earlier_plans_alone() {
    let book = book(&rules("", PICK));
    let (mut planner, mut stock, options) =
        (Planner::new(&book), KeptStock::new(&book), PlanOptions::new());
    let goal = [Goal::new(&stack(&book, "board"), 8_000_000_000)];
    stock.set(&stack(&book, "log"), 5_000_000_000);
    stock.set(&stack(&book, "rod"), 7);
    let first = planner.plan(&goal, &stock, &options).unwrap();
    let most = planner.most(&stacks(&book, "board"), &stock, &options).unwrap();
    stock.set(&stack(&book, "log"), 1_999_999_999);
    stock.set(&stack(&book, "rod"), 0);
    let second = planner.plan(&goal, &stock, &options).unwrap();
    assert_eq!(outcome(&book, &first), "2000000000 crafts, left log*3000000000 rod*7");
    assert_eq!(outcome(&book, &second), "short of log*1");
    assert_eq!((most.goal()[0].count, most.may_be_more()), (20_000_000_000, false));
    let foreign = KeptStock::new(&crate::kit::sampler());
    assert_eq!(planner.plan(&goal, &foreign, &options), Err(QueryError::OtherBook));
}

#[test]
fn counts_past_the_limit_are_refused_by_name() {
    let folder = Folder::with(&[("b.json", file(&rules("", PICK)).as_bytes())]);
    let most = folder.run("plan b.json log=9223372036854775807 --json").json(0);
    assert_eq!(most["missing"]["log"], i64::MAX);
    assert_has(
        folder.run("plan b.json log=9223372036854775808").err,
        &["\"log\"", "9223372036854775807"],
    );
    assert_has(
        folder.run("plan b.json pick=9223372036854775807").out,
        &["limit of 18446744073709551615"],
    );
}

#[test]
fn chances_count_at_their_mean_on_request_and_no_crafter_follows_that() {
    let book = book(
        "'raw': ['silt', 'net'], 'recipes': [
        {'id': 'wash', 'ingredients': [{'items': 'silt'}, {'items': 'net', 'chance': 0.25}], 'outputs': [{'item': 'fleck', 'chance': 0.75}]},
        {'id': 'bead', 'ingredients': [{'items': 'fleck', 'quantity': 4}], 'outputs': ['bead']}]",
    );
    let (mut planner, options) = (Planner::new(&book), PlanOptions::new().average(true));
    let mut average =
        |stock| planner.plan(&stacks(&book, "bead"), stacks(&book, stock), &options).unwrap();
    assert_eq!(outcome(&book, &average("")), "short of net*2 silt*6");
    let lucky = average("net*2 silt*6");
    assert!(lucky.is_ready() && !lucky.is_certain());
    let (bag, crafter) = bench(&book, "net*2 silt*6 . .");
    let refusal = crafter.preview_plan(&bag, &lucky, &AllUnlocked).invalid_reason();
    assert_eq!(refusal, Some(InvalidReason::UncertainPlan));
}

#[test]
fn a_bill_upgrades_the_players_own_item() {
    let book = book(
        "'raw': ['gem', 'gold'], 'recipes': [{'id': 'sword', 'shapeless': ['gem'], 'result': 'sword'},
        {'id': 'gild', 'shapeless': ['sword', 'gold'], 'result': 'gilded', 'keepData': 'sword'}]",
    );
    let named = stack(&book, "sword").with_data(craftdex::Data::new().with("name", "Edge"));
    let plan = Planner::new(&book).plan(&stacks(&book, "gilded"), [named], &PlanOptions::new());
    assert_eq!(outcome(&book, &plan.unwrap()), "short of gold*1");
}

#[test]
fn an_archive_of_an_earlier_release_gets_its_ways_when_first_planned_on() {
    let book = Book::open("tests/fixtures/sampler-1.cdx").unwrap();
    assert_eq!(plan(&book, "", "peg*8").crafts(), 2);
}
