//! Plans that fill again what a later step hands back.

use craftdex::Book;
use craftdex::plan::{PlanOptions, Planner};
use craftdex::workshop::AllUnlocked;

use crate::kit::plans::assert_complete;
use crate::plans::{lots, outcome, plan, rules};
use crate::support::*;

/// One peat melts five pots of snow.
fn kitchen() -> Book {
    book(
        "'items': ['clay', 'snow', 'leaf', 'meat', 'pot', 'tea', 'stew', {'id': 'peat', 'fuelTicks': 800},
            {'id': 'water', 'remainder': 'pot'}],
         'stations': [{'id': 'stove', 'cookingSeconds': 8}], 'recipes': [
         {'id': 'pot', 'ingredients': {'clay': 5}, 'result': 'pot'},
         {'id': 'melt', 'station': 'stove', 'ingredients': ['snow', 'pot'], 'result': 'water'},
         {'id': 'tea', 'ingredients': ['water', 'leaf'], 'result': {'tea': 2}},
         {'id': 'stew', 'ingredients': {'water': 2, 'meat': 1}, 'result': 'stew'}]",
    )
}

#[test]
fn a_bill_makes_only_the_pots_that_one_fire_fills() {
    let book = kitchen();
    for (stock, goal, bill) in [
        ("pot", "tea*200", "clay*20 leaf*100 peat*20 snow*100"),
        ("pot*5", "tea*200", "leaf*100 peat*20 snow*100"),
        ("", "tea*204", "clay*25 leaf*102 peat*21 snow*102"),
        ("", "tea*200 stew*50", "clay*50 leaf*100 meat*50 peat*40 snow*200"),
        ("", "tea*2000000", "clay*25 leaf*1000000 peat*200000 snow*1000000"),
    ] {
        let plan = plan(&book, stock, goal);
        assert_eq!(lots(&book, plan.missing()), bill, "{goal}");
        assert!(plan.steps().len() <= 4, "{plan:?}");
        assert_complete(
            &mut Planner::new(&book),
            &stacks(&book, stock),
            &stacks(&book, goal),
            &plan,
        );
    }
}

#[test]
fn held_clay_is_not_turned_into_needless_pots() {
    let (book, stock) = (kitchen(), "clay*64 clay*64 snow*20 leaf*20 peat*4");
    let plan = plan(&book, stock, "tea*40");
    assert_eq!(outcome(&book, &plan), "45 crafts, left clay*103 pot*5");
    let (mut bag, mut crafter) = bench(&book, stock);
    crafter.craft_plan(&mut bag, &plan, &AllUnlocked).unwrap();
    assert_eq!(bag.count(stack(&book, "tea").item()), 40);
}

#[test]
fn a_by_product_goes_round_as_a_remainder_does() {
    let book = book(&rules(
        "'raw': ['sand', 'milk', 'egg'],",
        "sand*3 > bottle; bottle*4 milk > drink*4; drink*3 egg > pie bottle*3",
    ));
    assert_eq!(outcome(&book, &plan(&book, "", "pie*400")), "short of egg*400 milk*300 sand*36");
}

#[test]
fn two_kinds_of_container_go_round_in_one_block() {
    let book = book(&rules(
        "'raw': ['oak', 'tin', 'malt', 'meat'],",
        "oak > keg; tin > mug; keg malt > full; full mug*8 > ale*8 keg; ale*2 meat > feast mug*2",
    ));
    let bill = outcome(&book, &plan(&book, "", "feast*400"));
    assert_eq!(bill, "short of malt*100 meat*400 oak*1 tin*8");
}

#[test]
fn the_bottles_of_one_branch_serve_the_next() {
    let book = book(
        "'items': ['bottle', 'well', 'grape', 'bread', 'stew', {'id': 'water', 'remainder': 'bottle'},
            {'id': 'wine', 'remainder': 'bottle'}], 'raw': ['bottle'], 'recipes': [
         {'id': 'water', 'ingredients': ['well', 'bottle'], 'result': 'water'},
         {'id': 'wine', 'ingredients': ['grape', 'bottle'], 'result': 'wine'},
         {'id': 'bread', 'ingredients': ['water'], 'result': 'bread'},
         {'id': 'stew', 'ingredients': ['wine'], 'result': 'stew'}]",
    );
    let bill = |goal| lots(&book, plan(&book, "", goal).missing());
    assert_eq!(bill("bread stew"), "bottle*1 grape*1 well*1");
    assert_eq!(bill("bread*90 stew*50"), "bottle*1 grape*50 well*90");
    assert_eq!(bill("bread*90 bottle*7"), "bottle*7 well*90");
}

#[test]
fn one_pot_serves_each_stage_of_a_chain() {
    let stages = (0..40).map(|stage| format!("; x{stage} water > x{} pot", stage + 1));
    let book = book(&rules(
        "'raw': ['pot', 'snow', 'x0'],",
        &format!("pot snow > water{}", String::from_iter(stages)),
    ));
    assert_eq!(outcome(&book, &plan(&book, "", "x40*10")), "short of pot*1 snow*400 x0*10");
}

#[test]
fn a_round_wastes_fuel_where_the_bottles_are_too_few_to_fill_a_fire() {
    let book = book(
        "'items': ['grape', 'bottle', 'brandy', {'id': 'peat', 'fuelTicks': 400}, {'id': 'wine', 'remainder': 'bottle'}],
         'stations': [{'id': 'still', 'cookingSeconds': 30}], 'recipes': [
         {'id': 'wine', 'ingredients': {'grape': 3, 'bottle': 1}, 'result': 'wine'},
         {'id': 'brandy', 'station': 'still', 'ingredients': {'wine': 3, 'bottle': 1}, 'result': 'brandy'}]",
    );
    for (stock, expected) in
        [("bottle*6 grape*60 peat*20", 3), ("bottle*20 grape*6000 peat*2000", 17)]
    {
        let (goal, stock) = (stacks(&book, "brandy"), stacks(&book, stock));
        let most = Planner::new(&book).most(&goal, &stock, &PlanOptions::new()).unwrap();
        assert_eq!(most.goal()[0].count, expected);
    }
}
