//! What plans and crafters do not use up unless they are told to.

use craftdex::Book;
use craftdex::plan::{PlanOptions, Planner};
use craftdex::workshop::{AllUnlocked, Status};

use crate::plans::plan;
use crate::support::*;

fn smithy() -> Book {
    book(
        "'items': [{'id': 'pick', 'maxDamage': 250, 'maxStack': 1}, {'id': 'bow', 'maxDamage': 384},
           'nugget', 'stone', 'dispenser', 'gem', 'ring', 'charm'], 'recipes': [
         {'id': 'nugget', 'shapeless': ['pick'], 'result': 'nugget'},
         {'id': 'dispenser', 'shapeless': ['bow', 'stone'], 'result': 'dispenser'},
         {'id': 'ring', 'shapeless': ['gem', 'stone'], 'result': 'ring', 'keepData': 'gem'},
         {'id': 'charm', 'shapeless': [{'item': 'gem', 'data': {'cut': 1}}], 'result': 'charm'}]",
    )
}

#[test]
fn a_stack_with_damage_or_data_goes_only_where_that_is_wanted() {
    let book = smithy();
    let cases = [
        ("bow stone", "dispenser", true),
        ("bow~1 stone", "dispenser", false),
        ("bow{'power':5} stone", "dispenser", false),
        ("bow stone{'name':'Pet'}", "dispenser", false),
        ("gem{'cut':2} stone", "ring", true),
        ("gem{'cut':1}", "charm", true),
        ("gem{'cut':1,'name':'Heirloom'}", "charm", false),
    ];
    for (held, made, is_allowed) in cases {
        let (bag, crafter) = bench(&book, held);
        let recipe = book.recipe(made).unwrap();
        let planned = Planner::new(&book).plan_recipe(recipe, 1, bag.slots(), &PlanOptions::new());
        let verdicts =
            [planned.unwrap().is_ready(), crafter.preview(&bag, made, 1, &AllUnlocked).is_ready()];
        assert_eq!(verdicts, [is_allowed; 2], "{held}");
    }
}

#[test]
fn a_plan_melts_no_tool() {
    let plan = plan(&smithy(), "pick", "nugget");
    assert!(!plan.is_ready());
    assert_eq!(plan.reasons()[0].recipe.as_deref(), Some("nugget"));
}

#[test]
fn spend_lifts_both_rules_for_one_item() {
    let book = smithy();
    let id = |name| book.item(name).unwrap().id();
    let cases = [
        ("pick~9", "nugget", "pick", true),
        ("bow~1 stone", "dispenser", "bow", true),
        ("bow~1 stone", "dispenser", "pick", false),
    ];
    for (held, made, spent, is_allowed) in cases {
        let (mut bag, mut crafter) = bench(&book, held);
        assert_eq!(
            crafter.preview(&bag, made, 1, &AllUnlocked).status(),
            Status::MissingIngredients
        );
        let options = PlanOptions::new().spend(id(spent));
        let plan = Planner::new(&book).plan(&stacks(&book, made), bag.slots(), &options).unwrap();
        crafter.spend([id(spent)]);
        assert_eq!(crafter.preview(&bag, made, 1, &AllUnlocked).is_ready(), is_allowed);
        assert_eq!(crafter.craft_plan(&mut bag, &plan, &AllUnlocked).is_ok(), is_allowed);
    }
}

#[test]
fn a_valuable_is_changed_for_any_goal_that_it_can_serve() {
    let book = book(
        "'items': ['box', 'red_box', 'dye', 'staff', 'wand', 'spell', 'pot', 'full_pot', 'bucket',
           {'id': 'milk', 'remainder': 'bucket'}, 'gem', 'ring', 'crown', 'blue_box'], 'recipes': [
         {'id': 'blue_box', 'shapeless': ['red_box', 'dye'], 'result': 'blue_box', 'keepData': 'red_box'},
         {'id': 'red_box', 'shapeless': ['box', 'dye'], 'result': 'red_box', 'keepData': 'box'},
         {'id': 'wand', 'shapeless': ['staff', 'dye'], 'result': 'wand', 'keepData': 'staff'},
         {'id': 'spell', 'ingredients': [{'items': 'wand', 'keep': true}, 'dye'], 'result': 'spell'},
         {'id': 'fill', 'shapeless': ['pot', 'milk'], 'result': 'full_pot', 'keepData': 'pot'},
         {'id': 'ring', 'shapeless': ['gem', 'dye'], 'result': 'ring', 'keepData': 'gem'},
         {'id': 'crown', 'shapeless': [{'item': 'ring', 'data': {'n': 1}}], 'result': 'crown'}]",
    );
    let held = stacks(&book, "box{'n':1} staff{'n':1} pot{'n':1} gem{'n':1} milk dye dye");
    let mut planner = Planner::new(&book);
    for goal in ["spell", "red_box", "bucket", "crown", "red_box"] {
        let plan = planner.plan(&stacks(&book, goal), &held, &PlanOptions::new()).unwrap();
        assert!(plan.is_ready(), "{goal}");
    }
    for name in ["spell", "red_box", "crown", "fill", "blue_box"] {
        let plan = planner.plan_recipe(book.recipe(name).unwrap(), 1, &held, &PlanOptions::new());
        assert!(plan.unwrap().is_ready(), "{name}");
    }
}
