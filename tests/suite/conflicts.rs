//! Recipes that compete for a grid.

use crate::kit::laws::conflicts::check_grids;
use crate::support::*;

const KEY: &str = "'key': {'a': 'a', 'b': 'b', 'c': 'clay', 'w': '#wood', 'o': 'oak'}";

/// A pattern such as `cc ` or `a/b`, or shapeless ingredients in brackets.
fn form(text: &str) -> String {
    if text.starts_with('[') {
        format!("'shapeless': {text}")
    } else {
        format!("'pattern': ['{}'], {KEY}", text.replace('/', "', '"))
    }
}

#[test]
fn cases_that_other_checkers_got_wrong() {
    let cases = [
        ("cc ", " cc", Some(("clay clay", true))),
        ("ab", "ba", Some(("b a", true))),
        ("['a', 'b']", "['b', 'a']", Some(("a b", true))),
        ("['a', 'b']", "a/b", Some(("a b", true))),
        ("a/b", "['a', 'b']", Some(("a b", false))),
        ("aa", "a/a", None),
        ("ww", "oo", Some(("oak oak", true))),
        ("oo", "ww", Some(("oak oak", false))),
    ];
    for (first, second, expected) in cases {
        let (first, second) = (form(first), form(second));
        let book = book(&format!(
            "'tags': {{'wood': ['oak', 'birch']}}, 'recipes': [{{'id': 'first', {first}, 'result': 'x'}}, {{'id': 'second', {second}, 'result': 'y'}}]"
        ));
        let found = book.conflicts().found;
        let told: Vec<_> = found
            .iter()
            .map(|each| {
                (each.loser.name(), show(&book, &each.grid), each.same_result, each.unreachable)
            })
            .collect();
        assert_eq!(
            told,
            Vec::from_iter(expected.map(|(grid, unreachable)| (
                "second",
                grid.to_owned(),
                false,
                Some(unreachable)
            ))),
            "{first} and {second}"
        );
        check_grids(&book);
    }
}

#[test]
fn same_results_are_marked_and_stonecutting_is_left_alone() {
    let book = book(
        "'tags': {'wood': ['oak', 'birch']}, 'recipes': [{'id': 'repair', 'special': 'repair'},
         {'id': 'any', 'shapeless': ['#wood'], 'result': 'x'}, {'id': 'oak', 'shapeless': ['oak'], 'result': 'x'},
         {'id': 'slab', 'station': 'stonecutting', 'shapeless': ['oak'], 'result': 'y'}, {'id': 'step', 'station': 'stonecutting', 'shapeless': ['oak'], 'result': 'z'}]",
    );
    let conflicts = book.conflicts();
    assert_eq!(
        conflicts
            .found
            .iter()
            .map(|each| (each.loser.name(), each.same_result))
            .collect::<Vec<_>>(),
        [("oak", true)]
    );
    assert_eq!(conflicts.unchecked, 1);
}

#[test]
fn a_test_on_data_leaves_reachability_open() {
    let book = book(
        "'recipes': [{'id': 'cut', 'shapeless': [{'item': 'gem', 'data': {'cut': 1}}], 'result': 'x'},
         {'id': 'red', 'shapeless': [{'item': 'gem', 'data': {'red': 1}}], 'result': 'y'},
         {'id': 'dull', 'shapeless': [{'item': 'gem', 'exactData': {'cut': 2}}], 'result': 'z'}]",
    );
    let found = book.conflicts().found;
    assert_eq!(
        found.iter().map(|each| (show(&book, &each.grid), each.unreachable)).collect::<Vec<_>>(),
        [("gem{'cut':1,'red':1}".to_owned(), None)]
    );
}
