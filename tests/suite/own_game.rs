//! A book as the author of a game writes it by hand.

use craftdex::query::Answerer;
use craftdex::{Book, Compiler};
use serde_json::{Value, json};

use crate::cli::Folder;
use crate::support::*;

fn ask(book: &Book, request: Value) -> Value {
    serde_json::from_str(&Answerer::new(book).answer_json(&request.to_string())).unwrap()
}

#[test]
fn each_short_way_to_write_a_recipe_means_what_the_long_way_does() {
    let shown = |body: &str| {
        let book = book(&format!("'recipes': [{{'id': 'r', {body}}}]"));
        ask(&book, json!({"query": "inspect", "name": "r"}))["recipes"][0].clone()
    };
    let workshop = "'ingredients': [{'quantity': 3, 'items': 'fiber'}, {'items': 'wax'}],
        'outputs': [{'item': 'rope', 'count': 2}]";
    let grid = "'shapeless': ['fiber', 'fiber', 'wax'], 'result': {'item': 'rope', 'count': 2}";
    for (long, short) in [
        (workshop, "'ingredients': {'fiber': 3, 'wax': 1}, 'outputs': {'rope': 2}"),
        (workshop, "'ingredients': [{'fiber': 3}, 'wax'], 'result': {'item': 'rope', 'count': 2}"),
        (grid, "'shapeless': {'fiber': 2, 'wax': 1}, 'result': {'rope': 2}"),
        (grid, "'shapeless': [{'fiber': 2}, 'wax'], 'result': {'rope': 2}"),
        (
            "'shapeless': ['a'], 'result': 'b', 'extras': [{'item': 'c', 'count': 2}]",
            "'shapeless': ['a'], 'result': 'b', 'extras': [{'c': 2}]",
        ),
        (
            "'special': 'imbue', 'roles': {'source': 'a', 'material': 'b'}, 'result': {'item': 'c', 'count': 8}",
            "'special': 'imbue', 'roles': {'source': 'a', 'material': 'b'}, 'result': {'c': 8}",
        ),
        (
            "'ingredients': [{'items': 'fiber'}], 'outputs': ['rope']",
            "'ingredients': ['fiber'], 'result': 'rope'",
        ),
    ] {
        assert!(shown(long).is_object());
        assert_eq!(shown(short), shown(long), "{short}");
    }
}

#[test]
fn a_faulty_count_is_told_where_it_stands() {
    for (ingredients, cause) in [("{'fiber': 0}", "from 1"), ("[{'quantity': 2}]", "\"items\"")] {
        let text = file(&format!(
            "'recipes': [{{'id': 'r', 'ingredients': {ingredients}, 'result': 'a'}}]"
        ));
        assert_has(
            told(&Compiler::new().source_bytes("b.json", text).compile()),
            &["b.json", cause],
        );
    }
}

#[test]
fn a_folder_of_book_files_is_one_book() {
    let items = file("'items': ['fiber', 'rope']");
    let ropes = file("'recipes': [{'id': 'rope', 'ingredients': {'fiber': 3}, 'result': 'rope'}]");
    let folder = Folder::with(&[
        ("game/items.json", items.as_bytes()),
        ("game/crafts/ropes.json", ropes.as_bytes()),
        ("game/notes.txt", b"to do"),
    ]);
    assert_eq!(folder.run("can-make game fiber=7 --json").json(0)["craftable"], json!({"rope": 2}));
    let faulty = ropes.replace("\"fiber\"", "\"fibre\"");
    std::fs::write(folder.path().join("game/crafts/ropes.json"), faulty).unwrap();
    let compiled = Compiler::new().source(folder.path().join("game")).compile();
    assert_has(told(&compiled), &["crafts/ropes.json", "fibre"]);
}

#[test]
fn a_file_names_its_default_tab_and_a_book_without_tabs_shows_none() {
    let recipes = "'recipes': [{'id': 'a', 'ingredients': ['x'], 'result': 'y'},
        {'family': [{'id': '{n}', 'ingredients': ['x'], 'result': 'y'}], 'for': [{'n': 'b'}]}]";
    let named = book(&format!("'defaultGroup': 'misc', {recipes}"));
    assert_eq!(Vec::from_iter(named.recipes().map(|recipe| recipe.group())), ["misc"; 2]);
    let folder = Folder::with(&[("b.json", file(recipes).as_bytes())]);
    for command in ["can-make b.json x=1", "inspect b.json", "inspect b.json a"] {
        let shown = folder.run(command);
        assert!(shown.status == 0 && !shown.out.contains("decoration"), "{}", shown.out);
    }
}

#[test]
fn every_question_takes_what_a_player_has_unlocked() {
    let book = book(
        "'items': ['log', 'peg', 'gem'], 'unlocks': [{'recipes': ['found'], 'items': ['gem']}],
         'recipes': [{'id': 'taught', 'unlock': 'carving', 'shapeless': ['log'], 'result': 'peg'},
            {'id': 'found', 'shapeless': ['log'], 'result': 'peg'}]",
    );
    for (names, gems, usable) in [
        (json!(null), 0, vec!["taught", "found"]),
        (json!([]), 0, vec![]),
        (json!(["carving"]), 0, vec!["taught"]),
        (json!(["found"]), 0, vec!["found"]),
        (json!([]), 1, vec!["found"]),
    ] {
        let ask = |mut request: Value| {
            request["unlockNames"] = names.clone();
            if request["query"] != "match" {
                request["stock"] = json!({"log": 1, "gem": gems});
            }
            ask(&book, request)
        };
        let list = ask(json!({"query": "can-make", "deep": true}));
        assert_eq!(list["reachable"] == json!(["peg"]), !usable.is_empty());
        for recipe in ["taught", "found"] {
            let is_usable = usable.contains(&recipe);
            assert_eq!(list["craftable"][recipe] == 1, is_usable);
            let one = ask(json!({"query": "can-make", "recipe": recipe}));
            assert_eq!((one["craftable"] == 1, one["locked"] != true), (is_usable, is_usable));
            let preview = ask(json!({"query": "preview", "recipe": recipe}));
            assert_eq!(preview["status"], if is_usable { "Ready" } else { "Locked" });
        }
        let plan = ask(json!({"query": "plan", "goal": {"peg": 1}}));
        assert_eq!(plan["status"] == "Ready", !usable.is_empty());
        if gems == 0 {
            let found = ask(json!({"query": "match", "grid": [["log"]], "all": true}));
            assert_eq!((&found["recipe"], &found["all"]), (&json!(usable.first()), &json!(usable)));
        }
    }
}

#[test]
fn the_command_says_that_a_matching_recipe_is_locked() {
    let text = file(
        "'recipes': [{'id': 'peg', 'unlock': 'carving', 'shapeless': ['log'], 'result': 'peg'}]",
    );
    let folder = Folder::with(&[("book.json", text.as_bytes())]);
    for (names, status, words) in
        [("sailing", 1, "peg matches, but is locked"), ("carving", 0, "peg makes")]
    {
        let ran = folder.run(&format!("match book.json log --unlock-names {names}"));
        assert_eq!(ran.status, status);
        assert_has(ran.out, &[words]);
    }
}

#[test]
fn a_tag_loses_an_item_that_nothing_declares() {
    let first = file(
        "'tags': {'t': ['a', 'b']}, 'recipes': [{'id': 'r', 'shapeless': ['#t'], 'result': 'c'},
        {'id': 's', 'shapeless': ['c'], 'result': 'a'}]",
    );
    let second = file("'tags': {'t': {'remove': ['a']}}");
    let sources = Compiler::new().source_bytes("1.json", first).source_bytes("2.json", second);
    assert_crafts(sources.compile().unwrap().book(), &[("a", ""), ("b", "c")]);
}

#[test]
fn two_files_of_a_folder_cannot_define_one_recipe() {
    let made = |item: &str| {
        file(&format!("'recipes': [{{'id': 'tea', 'ingredients': ['leaf'], 'result': '{item}'}}]"))
    };
    let (food, rest) = (made("tea"), made("amulet"));
    let folder =
        Folder::with(&[("g/food.json", food.as_bytes()), ("g/rest.json", rest.as_bytes())]);
    assert_has(folder.run("check g").err, &["rest.json:2:", "\"tea\" is defined twice"]);
    assert_eq!(folder.run("compile g/food.json g/rest.json -o g.cdx").status, 0);
    assert_has(folder.run("inspect g.cdx tea").out, &["tea was replaced by one of rest.json"]);
}

#[test]
fn a_slip_is_told_as_what_it_is() {
    let recipe = "'recipes': [{'id': 'iron_bar', 'ingredients': {'bog_iron': 2}, 'result': 'bar'}]";
    let unlock = |recipes: &str, items: &str| {
        file(&format!("{recipe}, 'unlocks': [{{'recipes': ['{recipes}'], 'items': ['{items}']}}]"))
    };
    let told = |text: String| told(&Compiler::new().source_bytes("b.json", text).compile());
    assert_eq!(told(unlock("iron_bar", "bog_iron")), "");
    for (text, cause) in [
        (unlock("ironbar", "bog_iron"), "\"ironbar\", which is no recipe; did you mean"),
        (unlock("iron_bar", "bogiron"), "\"bogiron\", which the book lacks"),
        (unlock("iron_bar", "#ores"), "\"#ores\", which the book lacks"),
        (file(&recipe.replace('2', "'2'")), "expected a whole number"),
        (format!("{{{}}}", recipe.replace('\'', "\"")), "a book file needs \"format\""),
    ] {
        let told = told(text);
        assert_has(&told, &["b.json:", cause]);
        assert_eq!(told.lines().count(), 1, "{told}");
    }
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
        let plan = crate::plans::plan(&book, stock, goal);
        assert_eq!(crate::plans::outcome(&book, &plan), format!("short of {bill}"), "{goal}");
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
