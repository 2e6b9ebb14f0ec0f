//! A book as the author of a game writes it by hand.

use craftdex::Compiler;
use serde_json::{Value, json};

use crate::cli::Folder;
use crate::support::*;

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
fn a_plan_counts_on_a_recipe_that_its_own_ingredient_unlocks() {
    let book = book(
        "'tags': {'ores': ['bog', 'rock']}, 'raw': ['#ores'], 'recipes': [
            {'id': 'bar', 'ingredients': ['bog'], 'result': 'bar'},
            {'id': 'nail', 'ingredients': ['bar'], 'result': 'nail'},
            {'id': 'grit', 'ingredients': ['#ores'], 'result': 'grit'}],
         'unlocks': [{'recipes': ['bar', 'grit'], 'items': ['bog']}, {'recipes': ['nail'], 'items': ['bar']}]",
    );
    let bill =
        |goal: &str| ask(&book, json!({"query": "plan", "goal": {goal: 1}, "unlockNames": []}));
    assert_eq!(bill("nail")["missing"], json!({"bog": 1}));
    assert_eq!(bill("grit")["reasons"], json!({"grit": {"why": "locked", "recipe": "grit"}}));
    let request =
        json!({"query": "can-make", "deep": true, "stock": {"bog": 1}, "unlockNames": []});
    assert_eq!(ask(&book, request)["reachable"], json!(["bar", "grit", "nail"]));
}

#[test]
fn the_command_says_what_a_workshop_recipe_lacks() {
    let text =
        file("'recipes': [{'id': 'keg', 'ingredients': {'plank': 6, 'iron': 1}, 'result': 'keg'}]");
    let folder = Folder::with(&[("book.json", text.as_bytes())]);
    let out = folder.run("can-make book.json --recipe keg plank=2 iron=1").out;
    assert!(out.contains("MISSING 4 x plank") && !out.contains("MISSING 1 x iron"), "{out}");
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
    assert_has(folder.run("inspect g.cdx tea").out, &["tea was replaced by a recipe in rest.json"]);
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
