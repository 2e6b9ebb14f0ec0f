//! Tools that take damage.

use craftdex::workshop::{AllUnlocked, Crafter, Inventory, SaveError, Status, WorkshopSave};
use craftdex::{Book, Grid, Stock, Window};
use serde_json::json;

use crate::plans::{outcome, plan};
use crate::support::*;

fn sawmill(saw: &str) -> Book {
    book(&format!(
        "'items': ['log', 'board', 'peg', {{'id': 'saw', {saw}}}], 'recipes': [
          {{'id': 'board', 'seconds': 1, 'ingredients': [{{'items': 'log'}}, {{'items': 'saw', 'wear': 1}}], 'outputs': ['board']}},
          {{'id': 'peg', 'shapeless': ['board', {{'item': 'saw', 'wear': 3}}], 'result': 'peg'}}]"
    ))
}

const SAW: &str = "'maxDamage': 10, 'maxStack': 1";

fn batch(book: &Book, recipe: &str, held: &str) -> u64 {
    Stock::new(book).fill(stacks(book, held)).largest_batch(book.recipe(recipe).unwrap()).unwrap()
}

#[test]
fn a_saw_with_two_uses_makes_two_boards() {
    let book = sawmill(SAW);
    assert_eq!(batch(&book, "board", "log*5 saw~8"), 2);
    let (mut bag, mut crafter) = bench(&book, "log*5 saw~8");
    let short = crafter.preview(&bag, "board", 3, &AllUnlocked);
    assert_eq!(
        (short.status(), short.reason()),
        (Status::MissingIngredients, "it needs 1 more saw")
    );
    crafter.craft(&mut bag, "board", 2, &AllUnlocked).unwrap();
    assert_eq!(contents(&bag), "log*3 board*2");
}

#[test]
fn a_batch_goes_on_with_the_next_saw_and_uses_the_most_worn_first() {
    let book = sawmill(SAW);
    let (mut bag, mut crafter) = bench(&book, "saw log*5 saw~8");
    let made = crafter.craft(&mut bag, "board", 5, &AllUnlocked).unwrap();
    assert_eq!(contents(&bag), "saw~3 board*5 .");
    assert_eq!((made.wear()[0].count, made.kept()[0].count, made.ingredients().len()), (5, 1, 2));
}

#[test]
fn a_worn_saw_leaves_its_stack() {
    let book = sawmill("'maxDamage': 4");
    let (mut bag, mut crafter) = bench(&book, "saw*3 log*7 .");
    assert_eq!(crafter.preview(&bag, "board", 6, &AllUnlocked).status(), Status::NoCapacity);
    crafter.craft(&mut bag, "board", 7, &AllUnlocked).unwrap();
    assert_eq!(contents(&bag), "saw board*7 saw~3");
}

#[test]
fn a_tool_lasts_its_uses_divided_by_the_wear() {
    let book = sawmill(SAW);
    assert_eq!(batch(&book, "peg", "board*9 saw saw~8"), 3);
    assert_crafts(
        &book,
        &[
            ("board saw{'name':'Old'}", "peg saw~3{'name':'Old'}"),
            ("saw~7 board", "peg"),
            ("saw~8 board", ""),
            ("saw~8{'minecraft:max_damage':20} board", "peg saw~11{'minecraft:max_damage':20}"),
            ("saw~9{'minecraft:unbreakable':{}} board", "peg saw~9{'minecraft:unbreakable':{}}"),
        ],
    );
    assert_eq!(batch(&book, "peg", "board*90 saw{'Unbreakable':1}"), 90);
    let (table, cells) = (book.station("crafting").unwrap(), stacks(&book, "board*9 saw"));
    let all = table.find(Grid::new(2, &cells).unwrap()).unwrap().assemble_up_to(u32::MAX);
    let saw = &all.takes()[1];
    assert_eq!((all.times(), saw.count(), saw.remainder().unwrap().damage()), (3, 1, 9));
    let placed = book.recipe("peg").unwrap().place(Window::INVENTORY, &cells, u32::MAX).unwrap();
    assert_eq!(show(&book, placed.cells()), "board*3 saw . .");
}

#[test]
fn jobs_share_a_saw_while_it_has_uses() {
    let book = sawmill(SAW);
    let (mut bag, mut crafter) = bench(&book, "log*5 saw~7 .");
    let jobs = [1, 2].map(|times| crafter.queue(&mut bag, "board", times, &AllUnlocked).unwrap());
    assert!(crafter.queue(&mut bag, "board", 1, &AllUnlocked).is_err());
    assert!(Crafter::new(&book, &bag).unwrap().craft(&mut bag, "board", 1, &AllUnlocked).is_err());

    let save = WorkshopSave::capture(&bag, [&crafter]).unwrap();

    let (mut loaded, mut crafters): (Inventory, _) = save.restore(&book).unwrap();
    crafters[0].update(&mut loaded, seconds(3)).unwrap();
    assert_eq!(contents(&loaded), "log*2 . board*3");
    let weaker = sawmill("'maxDamage': 9, 'maxStack': 1");
    assert!(matches!(save.restore(&weaker), Err(SaveError::Inconsistent(_))));

    crafter.cancel(jobs[0]).unwrap();
    crafter.update(&mut bag, seconds(3)).unwrap();
    assert_eq!(contents(&bag), "log*3 saw~9 board*2");
}

#[test]
fn nothing_joins_a_tool_that_a_job_will_wear() {
    let book = sawmill("'maxDamage': 4");
    let (mut bag, mut crafter) = bench(&book, "saw log .");
    crafter.queue(&mut bag, "board", 1, &AllUnlocked).unwrap();
    bag.add(&stack(&book, "saw")).unwrap();
    assert!(bag.move_items(2, 0, 1).is_err());
    crafter.update(&mut bag, seconds(1)).unwrap();
    assert_eq!(contents(&bag), "saw~1 board saw");
}

#[test]
fn faulty_terms_are_refused_with_their_place() {
    for (recipe, cause) in [
        ("'shapeless': [[{'item': 'a', 'wear': 1}]]", "on the whole ingredient"),
        ("'shapeless': [{'item': 'a', 'wear': 1, 'chance': 0.5}]", "not both"),
        ("'shapeless': [{'item': 'a', 'wear': 1}, ['a', 'b']]", "other wear, or none"),
        ("'shapeless': [{'item': 'a', 'wear': 1}], 'keepData': 'a'", "cannot keep the data"),
        ("'shapeless': [{'item': 'a', 'wear': 1}], 'keepData': true", "must name an ingredient"),
        ("'shapeless': [{'item': 'a', 'wear': -1}]", "a whole number"),
        ("'shapeless': [{'item': 'a', 'chance': 25}]", "at most 1, such as 0.25, not 25"),
        ("'shapeless': ['a'], 'extras': [{'item': 'b', 'chance': 0}]", "above 0"),
        ("'shapeless': ['a'], 'extras': [{'item': 'b', 'chance': 1e-12}]", "no exact fraction"),
    ] {
        let compiled = compile(&format!("'recipes': [{{'id': 'r', 'result': 'c', {recipe}}}]"));
        assert!(compiled.is_err(), "{recipe}");
        assert_has(told(&compiled), &["book.json:2:", cause]);
    }
    let endless =
        compile("'recipes': [{'id': 'r', 'result': 'c', 'shapeless': [{'item': 'a', 'wear': 1}]}]");
    assert_has(told(&endless), &["warning", "never breaks"]);
}

#[test]
fn tools_do_not_pool_their_last_uses() {
    let book = book(
        "'items': ['log', 'board', 'peg', {'id': 'saw', 'maxDamage': 3, 'maxStack': 100}], 'recipes': [
         {'id': 'board', 'shapeless': ['log', {'item': 'saw', 'wear': 2}], 'result': 'board'},
         {'id': 'peg', 'shapeless': ['board', {'item': 'saw', 'wear': 1}], 'result': 'peg'}]",
    );
    let is_ready = |held, goal| crate::plans::plan(&book, held, goal).is_ready();
    assert!(is_ready("log*9 saw*3", "board*2 peg") && !is_ready("log*9 saw*3", "board*3 peg"));
    assert!(is_ready("log*150 saw*100", "board*100") && !is_ready("log*150 saw*100", "board*101"));

    // A plan that was made for other saws is held to those in the bag.
    let plan = crate::plans::plan(&book, "log*3 saw*3", "board*3");
    let (mut bag, mut crafter) = bench(&book, "log*3 saw*2 saw*9~2 . .");
    assert!(crafter.craft_plan(&mut bag, &plan, &AllUnlocked).is_err());
}

#[test]
fn one_tool_serves_recipes_that_wear_it_differently() {
    let book = book(
        "'items': ['log', 'flint', 'plank', 'peg', 'mark', 'chip', {'id': 'axe', 'maxDamage': 10}],
         'tags': {'edges': ['axe', 'chip']}, 'raw': ['log', 'flint'], 'recipes': [
         {'id': 'axe', 'ingredients': {'flint': 3}, 'result': 'axe'},
         {'id': 'plank', 'ingredients': ['log', {'item': 'axe', 'wear': 1}], 'result': 'plank'},
         {'id': 'peg', 'ingredients': ['log', {'item': 'axe', 'wear': 2}], 'result': 'peg'},
         {'id': 'mark', 'ingredients': ['log', {'item': '#edges', 'keep': true}], 'result': 'mark'}]",
    );
    for (stock, goal, bill) in [
        ("axe", "plank peg", "log*2"),
        ("axe", "plank peg mark", "log*3"),
        ("", "plank*4 peg*3", "flint*3 log*7"),
        ("", "plank*5 peg*3", "flint*6 log*8"),
        ("", "mark peg", "flint*3 log*2"),
        ("", "plank*1000 peg*500", "flint*600 log*1500"),
    ] {
        let plan = plan(&book, stock, goal);
        assert_eq!(outcome(&book, &plan), format!("short of {bill}"), "{goal}");
    }
}

#[test]
fn the_tool_to_get_is_the_simplest_that_lasts_a_craft() {
    let book = book(
        "'items': ['log', 'stone', 'ore', 'anvil', 'beam', {'id': 'flake', 'maxDamage': 5},
           {'id': 'hatchet', 'maxDamage': 20}, {'id': 'iron_axe', 'maxDamage': 100}],
         'tags': {'axes': ['flake', 'hatchet', 'iron_axe']}, 'raw': ['log', 'stone', 'ore'], 'recipes': [
         {'id': 'hatchet', 'ingredients': {'stone': 3, 'log': 2}, 'result': 'hatchet'},
         {'id': 'anvil', 'ingredients': {'ore': 31}, 'result': 'anvil'},
         {'id': 'iron_axe', 'ingredients': [{'ore': 3}, {'item': 'anvil', 'keep': true}], 'result': 'iron_axe'},
         {'id': 'beam', 'ingredients': ['log', {'item': '#axes', 'wear': 6}], 'result': 'beam'},
         {'id': 'grid', 'shapeless': ['log', {'item': '#axes', 'wear': 6}], 'result': 'beam'}]",
    );
    let bill = ask(&book, json!({"query": "plan", "goal": {"beam": 1}}));
    assert_eq!(bill["missing"], json!({"log": 3, "stone": 3}));
    for stock in [json!({"log": 1}), json!({"log": 1, "flake": 1})] {
        for recipe in ["beam", "grid"] {
            let answer = ask(&book, json!({"query": "preview", "recipe": recipe, "stock": stock}));
            assert_eq!(answer["missing"], json!({"hatchet": 1}), "{recipe} from {stock}");
            assert_eq!(answer["reason"], "it needs 1 more #axes");
        }
    }
}

#[test]
fn wear_that_no_tool_can_take_is_warned_of() {
    let warnings = |tools: &str| {
        told(&compile(&format!(
            "'items': ['log', 'peg', {{'id': 'flake', 'maxDamage': 2}}, {{'id': 'axe', 'maxDamage': 3}}],
             'recipes': [{{'id': 'peg', 'ingredients': ['log', {{'items': {tools}, 'wear': 3}}], 'result': 'peg'}}]"
        )))
    };
    assert_has(warnings("'flake'"), &["book.json:3:", "a wear of 3 is more than the tool's"]);
    assert_eq!(warnings("['flake', 'axe']"), "");
}
