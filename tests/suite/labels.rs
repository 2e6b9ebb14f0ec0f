//! Items by the names that players know, as input and in output.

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
