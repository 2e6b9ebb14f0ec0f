//! Items by the names that players know, as input and in output.

use craftdex::query::SearchRequest;
use serde_json::json;

use crate::cli::Folder;
use crate::pack_kit::*;
use crate::support::*;

fn labelled_pack() -> Folder {
    let language = "{'block.m.oak_plank': 'Oak Plank', 'item.m.tools.saw': '§6Großes Saw', 'block.m.tools.saw': 'No',
        'item.m.disc_a': 'Disc', 'item.m.disc_b': 'Disc', 'item.m.peg': 'Old Peg', 'item.m.oak_plank.tooltip': 'Flat'}";
    on_disk(&[
        ("p/assets/m/lang/en_us.json", language),
        ("p/assets/m/lang/de_de.json", "{'item.m.peg': 'Dübel'}"),
        ("p/data/m/tags/item/wood.json", "{'values': ['m:oak_plank', 'm:ash']}"),
        (
            "p/data/m/recipe/saw.json",
            "{'type': 'crafting_shapeless', 'ingredients': ['m:oak_plank', '#m:wood'], 'result': 'm:tools/saw'}",
        ),
        (
            "p/data/m/recipe/box.json",
            "{'type': 'crafting_shapeless', 'ingredients': ['#m:wood', '#m:wood', '#m:wood'], 'result': 'm:box'}",
        ),
        ("p/data/m/recipe/peg.json", &recipe("", "['m:disc_a', 'm:disc_b']", "m:peg", "")),
        ("items.json", "{'items': [{'id': 'm:peg', 'label': 'Peg'}]}"),
    ])
}

#[test]
fn labels_come_from_language_files_unless_a_catalog_has_them() {
    let folder = labelled_pack();
    for (item, label) in [
        ("m:oak_plank", "Oak Plank"),
        ("m:tools/saw", "Großes Saw"),
        ("m:peg", "Peg"),
        ("m:ash", "m:ash"),
    ] {
        assert_eq!(
            folder.run(&format!("inspect p {item} --items items.json --json")).json(0)["item"]["label"],
            label
        );
    }
}

#[test]
fn a_label_is_taken_wherever_an_item_is() {
    let folder = labelled_pack();
    let matched = folder.run("match p oak PLANK Oak Plank / . .");
    assert_has(
        &matched.out,
        &["| Oak Plank | Oak Plank |", "m:saw makes 1 x Großes Saw (m:tools/saw)"],
    );
    let requests = [
        json!({"query": "can-make", "stock": {"oak  plank": 2}}),
        json!({"query": "inspect", "name": "GROßES SAW"}),
        json!({"query": "preview", "recipe": "m:saw", "stock": {"Oak Plank": 2}}),
        json!({"query": "match", "grid": [["disc"]]}),
    ];
    let answers = folder
        .run_with_input("query p", &requests.map(|request| format!("{request}\n")).concat())
        .out;
    let parts = [
        r#""craftable":{"m:saw":1}"#,
        r#""id":"m:tools/saw""#,
        r#""status":"Ready""#,
        "the label of several items: m:disc_a, m:disc_b",
    ];
    assert_eq!(answers.lines().count(), parts.len());
    answers.lines().zip(parts).for_each(|(answer, part)| assert_has(answer, &[part]));
    assert_has(folder.run("match p m:disc_a").out, &["| Disc (m:disc_a) |"]);
    assert_has(folder.run("inspect p m:saw").out, &["| Oak Plank | #m:wood |"]);
}

#[test]
fn a_shortage_names_the_tag() {
    let folder = labelled_pack();
    let answer = folder.run("preview p m:box m:ash=1 --json").json(0);
    assert_eq!(
        (&answer["lacks"], &answer["missing"]),
        (&json!({"#m:wood": 2}), &json!({"m:ash": 2}))
    );
    assert_has(
        folder.run("preview p m:box").out,
        &["it needs 3 more #m:wood", "lacks  3 x #m:wood"],
    );
    assert_eq!(
        folder.run("preview p m:saw --json").json(0)["lacks"],
        json!({"#m:wood": 1, "m:oak_plank": 1})
    );
}

#[test]
fn a_source_of_labels_brings_no_recipe() {
    let folder = labelled_pack();
    let book = file(r#""items": [{"id": "m:oak_plank"}], "recipes": []"#);
    std::fs::write(folder.path().join("b.json"), book).unwrap();
    let all = folder.run("inspect b.json --labels p --json").json(0);
    assert_eq!((&all["recipes"], &all["game"]), (&json!([]), &json!(null)));
    let plank = folder.run("inspect b.json m:oak_plank --labels p --json").json(0);
    assert_eq!(plank["item"]["label"], "Oak Plank");
}

#[test]
fn a_file_that_is_not_what_its_name_says_or_is_not_json_is_told_so() {
    for (name, cause) in [("pack.ZIP", "not a ZIP"), ("a.jar", "not a ZIP"), ("b.yml", "YAML")] {
        let compiled = craftdex::Compiler::new().source_bytes(name, "recipes: none").compile();
        assert_has(told(&compiled), &[name, cause]);
    }
}

fn found(book: &craftdex::Book, text: &str) -> Vec<String> {
    let answer = craftdex::query::Answerer::new(book).search(&SearchRequest::new(text)).unwrap();
    answer.items.into_iter().map(|item| item.id).collect()
}

#[test]
fn a_variant_goes_by_its_own_label() {
    let compiler = craftdex::Compiler::new().bundled(craftdex::Bundled::ConsoleExtended);
    let book = compiler.compile().unwrap().into_book();
    assert_eq!(book.stack_called("CHARCOAL", 2).unwrap(), book.stack("coal@1", 2).unwrap());
    assert_eq!(found(&book, "lapis lazuli"), ["dye@4"]);
    for name in found(&book, "").iter().filter(|name| name.contains('@')) {
        let stack = book.stack(name, 1).unwrap();
        let label = book.item_by_id(stack.item()).unwrap().variant_label(stack.aux());
        assert!(label.is_some(), "{name}");
    }
}

#[test]
fn a_search_takes_plurals_and_lists_the_best_fit_first() {
    let book = book(
        r#""items": [
            {"id": "m:industrial_iron_block"}, {"id": "m:dirty_iron_dust"}, {"id": "m:dust_iron"},
            {"id": "m:iron_dust_block"}, {"id": "m:fe", "label": "Iron Dust"}, {"id": "m:chopsticks"},
            {"id": "m:stick"}, {"id": "m:torch"}, {"id": "m:berry"}, {"id": "m:glass"}, {"id": "m:glasier"}
        ], "recipes": []"#,
    );
    let iron = ["fe", "dust_iron", "iron_dust_block", "dirty_iron_dust", "industrial_iron_block"];
    assert_eq!(found(&book, "iron dust"), iron.map(|path| format!("m:{path}")));
    assert_eq!(found(&book, "sticks"), ["m:stick", "m:chopsticks"]);
    for (text, only) in [("torches", "m:torch"), ("berries", "m:berry"), ("glass", "m:glass")] {
        assert_eq!(found(&book, text), [only]);
    }
}

#[test]
fn an_item_without_a_label_goes_by_what_a_plan_calls_it() {
    let book =
        book("'items': ['m:oak_log', 'm:saw', 'm:peg', 'n:peg', {'id': 'm:x', 'label': 'Saw'}]");
    let called = |text| book.stack_called(text, 1).map(|it| show(&book, [&it]));
    assert_eq!(
        ["Oak Log", "oak log", "Saw"].map(|it| called(it).unwrap()),
        ["m:oak_log", "m:oak_log", "m:x"]
    );
    assert_has(called("Peg").unwrap_err(), &["m:peg, n:peg"]);
    assert_has(called("peg").unwrap_err(), &["has no item"]);
}
