//! Previews: the search, its budget and the statuses. Each test holds one of the planner's rules.

use std::cell::Cell;

use craftdex::plan::Lot;
use craftdex::workshop::{AllUnlocked, CraftError, Preview, Status};
use craftdex::{Book, Recipe, Stack};
use serde_json::json;

use crate::support::*;

const SMELT: &str = "2:ore 1:coal,charcoal";

/// The recipe `r`, whose groups are written as `2:a,b`, with `+` before one that mixes.
fn planned_book(groups: &str, output: &str, limit: u32) -> Book {
    let group = |text: &str| {
        let (quantity, items) = text.trim_start_matches('+').split_once(':').unwrap();
        format!(
            "{{'quantity': {quantity}, 'items': ['{}'], 'mix': {}}}",
            items.replace(',', "', '"),
            text.starts_with('+')
        )
    };
    let groups = groups.split(' ').map(group).collect::<Vec<_>>().join(", ");
    book(&format!(
        "'searchLimit': {limit}, 'tags': {{'all': ['a', 'b', 'c']}}, 'recipes': [{{'id': 'r', 'ingredients': [{groups}], 'outputs': [{output}]}}]"
    ))
}

fn amounts(book: &Book, amounts: &[Lot]) -> String {
    show(
        book,
        &amounts
            .iter()
            .map(|amount| Stack::new(amount.stack.item(), amount.count as u32))
            .collect::<Vec<_>>(),
    )
}

/// The status, the work, and then the chosen or the missing items.
fn summary(book: &Book, preview: &Preview) -> String {
    assert_eq!(preview.reason().is_empty(), preview.is_ready());
    assert_eq!(preview.missing().is_empty(), preview.status() != Status::MissingIngredients);
    let items = amounts(book, &[preview.ingredients(), preview.missing()].concat());
    format!("{} {} {items}", preview.status(), preview.search_work()).trim_end().to_owned()
}

fn plan(groups: &str, limit: u32, held: &str, quantity: u32) -> String {
    let book = planned_book(groups, "{'item': 'made'}", limit);
    let (bag, crafter) = bench(&book, held);
    summary(&book, &crafter.preview(&bag, "r", quantity, &AllUnlocked))
}

#[test]
fn each_attempt_and_each_capacity_check_costs_a_unit() {
    assert_eq!(plan(SMELT, 4096, "ore*6 coal*3 .", 1), "Ready 4 coal ore*2");
    assert_eq!(plan(SMELT, 4096, "ore*6 coal*3 charcoal .", 1), "Ready 3 charcoal ore*2");
}

#[test]
fn the_budget_is_tested_before_it_is_charged() {
    assert_eq!(plan(SMELT, 4, "ore*6 coal*3 .", 1), "Ready 4 coal ore*2");
    assert_eq!(plan(SMELT, 3, "ore*6 coal*3 .", 1), "TooComplex 3");
    assert_eq!(plan(SMELT, 3, "ore*6 .", 1), "MissingIngredients 3 charcoal");
    assert_eq!(plan(SMELT, 2, "ore*6 .", 1), "TooComplex 2");
}

#[test]
fn the_search_backtracks_across_groups() {
    assert_eq!(plan("1:a,b 1:a", 99, "a b", 1), "Ready 5 a b");
}

#[test]
fn a_later_allocation_is_tried_when_the_first_does_not_fit() {
    assert_eq!(plan("1:a,b", 99, "a*2 b", 1), "Ready 4 b");
}

#[test]
fn no_capacity_needs_a_finished_search() {
    assert_eq!(plan("1:a,b", 4, "a*2 b*2", 1), "NoCapacity 4 a");
    assert_eq!(plan("1:a,b", 3, "a*2 b*2", 1), "TooComplex 3");
    assert_eq!(plan("1:a,b", 2, "a*2 c*2", 1), "TooComplex 2");
    assert_eq!(plan("1:a,b", 3, "a*2 c*2", 1), "NoCapacity 3 a");
}

#[test]
fn no_capacity_queues_its_first_allocation_and_too_complex_does_not_queue() {
    for (limit, reserved) in [(4, 1), (3, 0)] {
        let (mut bag, mut crafter) =
            bench(&planned_book("1:a,b", "{'item': 'made'}", limit), "a*2 b*2");
        assert_eq!(crafter.queue(&mut bag, "r", 1, &AllUnlocked).is_ok(), reserved > 0);
        assert_eq!([bag.reserved(0), bag.reserved(1)], [reserved, 0]);
    }
}

#[test]
fn a_group_does_not_mix_unless_it_says_so() {
    assert_eq!(plan("2:a,b", 99, "a*2 b*2 .", 2), "MissingIngredients 2 a*2");
    assert_eq!(plan("+2:a,b", 99, "a*2 b*2 .", 2), "Ready 2 a*2 b*2");
}

#[test]
fn the_suggestion_is_more_of_what_is_held() {
    assert_eq!(plan(SMELT, 99, "ore coal*3", 1), "MissingIngredients 1 ore");
    assert_eq!(plan("2:a,b 3:a,c", 99, "a b c*2", 1), "MissingIngredients 2 b c");
}

#[test]
fn invalid_comes_before_changed_and_changed_before_locked() {
    let book = planned_book("1:a", "{'item': 'made'}", 99);
    let ((mut bag, mut crafter), asked) = (bench(&book, "a ."), Cell::new(0));
    let locked = |_: Recipe<'_>| asked.replace(asked.get() + 1) == u32::MAX;
    let (unknown, known) =
        (crafter.preview(&bag, "nothing", 1, &locked), crafter.preview(&bag, "r", 1, &locked));
    assert_eq!(
        (summary(&book, &unknown).as_str(), summary(&book, &known).as_str(), asked.get()),
        ("Invalid 0", "Locked 0", 1)
    );

    let current = crafter.preview(&bag, "r", 1, &AllUnlocked);
    bag.add(&stack(&book, "a")).unwrap();
    for (stale, expected) in [(&unknown, "Invalid 0"), (&current, "Changed 0")] {
        let Err(CraftError::NotReady(refusal)) = crafter.craft_previewed(&mut bag, stale, &locked)
        else {
            panic!("a stale preview was crafted")
        };
        assert_eq!(summary(&book, &refusal), expected);
    }
    let current = crafter.preview(&bag, "r", 1, &AllUnlocked);
    assert_eq!(current.revision(), bag.revision());
    crafter.craft_previewed(&mut bag, &current, &AllUnlocked).unwrap();
    assert_eq!((contents(&bag).as_str(), asked.get()), ("a made", 1));
}

#[test]
fn a_batch_that_overflows_is_invalid() {
    for quantity in [0, 1_073_741_824, 1 << 31, u32::MAX] {
        assert_eq!(plan("2:a", 99, "a*2 .", quantity), "Invalid 0");
    }
    assert_eq!(plan("2:a", 99, ".", 1_073_741_823), "MissingIngredients 1 a*2147483646");
}

#[test]
fn outputs_never_pay_for_inputs() {
    let book = planned_book("2:herb", "{'item': 'herb', 'quantity': 3}", 99);
    let (bag, crafter) = bench(&book, "herb");
    assert_eq!(
        summary(&book, &crafter.preview(&bag, "r", 1, &AllUnlocked)),
        "MissingIngredients 1 herb"
    );
}

#[test]
fn mixed_groups_together_cost_one_unit_an_allocation() {
    assert_eq!(plan("1:a,b +1:a +1:a,c", 99, "a b c .", 1), "Ready 5 a b c");
    let book = book(
        "'searchLimit': 1, 'recipes': [{'id': 'r', 'shapeless': [['a', 'b'], ['a', 'b'], 'a'], 'result': 'x'}]",
    );
    let (bag, crafter) = bench(&book, "a b*2");
    assert_eq!(summary(&book, &crafter.preview(&bag, "r", 1, &AllUnlocked)), "Ready 0 a b*2");
}

#[test]
fn outputs_are_merged_and_in_item_order() {
    let book =
        planned_book("1:a", "{'item': 'z'}, {'item': 'b', 'quantity': 2}, {'item': 'z'}", 99);
    let (bag, crafter) = bench(&book, "a*3 . .");
    assert_eq!(show(&book, crafter.preview(&bag, "r", 2, &AllUnlocked).outputs()), "b*4 z*4");
}

#[test]
fn a_grid_or_a_mixed_group_takes_the_items_that_make_room() {
    let book = book(
        "'items': ['jar', 'herb', {'id': 'soap', 'weight': 4}, {'id': 'oil', 'remainder': 'jar'}, {'id': 'fat', 'weight': 5}],
         'tags': {'base': ['oil', 'herb', 'fat']},
         'recipes': [{'id': 'grid', 'shapeless': ['#base'], 'result': 'soap'},
            {'id': 'mixed', 'ingredients': [{'items': '#base', 'mix': true}], 'outputs': ['soap']}]",
    );
    for recipe in ["grid", "mixed"] {
        let (mut bag, mut crafter) = bench(&book, "oil*2 herb*3 soap");
        crafter.craft(&mut bag, recipe, 1, &AllUnlocked).unwrap();
        assert_eq!(contents(&bag), "oil*2 herb*2 soap*2");

        let (mut bag, mut crafter) = bench(&book, "herb*2 fat*3 soap");
        bag.set_weight_limit(Some(bag.weight()));
        crafter.craft(&mut bag, recipe, 1, &AllUnlocked).unwrap();
        assert_eq!(contents(&bag), "herb*2 fat*2 soap*2");
    }
}

#[test]
fn a_grid_lacks_only_what_its_cells_still_need() {
    let book = crate::kit::sampler();
    for (recipe, times, held, expected) in [
        ("chest", 1, "oak*5 herb*2", "1 more #plants"),
        ("hoe", 2, "birch*3", "1 more #wood, 2 more stick"),
    ] {
        let (bag, crafter) = bench(&book, held);
        assert_eq!(
            crafter.preview(&bag, recipe, times, &AllUnlocked).reason(),
            format!("it needs {expected}")
        );
    }
}

#[test]
fn a_worn_stack_that_may_be_spent_is_taken_when_only_that_makes_room() {
    for groups in ["1:a", "+1:a,b"] {
        let book = planned_book(groups, "{'item': 'made'}", 99);
        for (held, left) in
            [("a*5 a~2", "a*5 made"), ("a*5 a", "a*5 made"), ("a*5 a~2 .", "a*4 a~2 made")]
        {
            let (mut bag, mut crafter) = bench(&book, held);
            crafter.spend([book.item("a").unwrap().id()]);
            crafter.craft(&mut bag, "r", 1, &AllUnlocked).unwrap();
            assert_eq!(contents(&bag), left);
        }
    }
}

#[test]
fn a_full_bag_of_many_kinds_gets_a_verdict_for_a_large_batch() {
    let book = planned_book("+8:#all", "{'item': 'made'}", 99);
    let held: Vec<_> =
        (0..36).map(|slot| format!("{}*64~{}", ["a", "b", "c"][slot % 3], slot / 3)).collect();
    let (bag, crafter) = bench(&book, &held.join(" "));
    let status = |times| crafter.preview(&bag, "r", times, &AllUnlocked).status();
    assert_eq!([status(7), status(8)], [Status::NoCapacity, Status::Ready]);
}

#[test]
fn a_shortage_counts_whichever_items_of_a_group_are_held() {
    let book = book(
        "'tags': {'wood': ['birch', 'pine']}, 'recipes': [
         {'id': 'raft', 'ingredients': {'#wood': 4, 'rope': 1}, 'result': 'raft'},
         {'id': 'pyre', 'ingredients': [{'items': '#wood', 'quantity': 4, 'mix': true}], 'result': 'pyre'},
         {'id': 'hut', 'ingredients': {'#wood': 2, 'birch': 2, 'rope': 1}, 'result': 'hut'}]",
    );
    for (recipe, stock, missing) in [
        ("raft", json!({}), json!({"birch": 4, "rope": 1})),
        ("raft", json!({"pine": 9}), json!({"rope": 1})),
        ("raft", json!({"birch": 1, "pine": 3, "rope": 1}), json!({"pine": 1})),
        ("pyre", json!({"birch": 1, "pine": 2}), json!({"pine": 1})),
        ("hut", json!({"birch": 2, "pine": 2}), json!({"rope": 1})),
        ("hut", json!({"birch": 3, "rope": 1}), json!({"birch": 1})),
    ] {
        let answer = ask(&book, json!({"query": "preview", "recipe": recipe, "stock": stock}));
        assert_eq!(answer["missing"], missing, "{recipe} from {stock}");
    }
}
