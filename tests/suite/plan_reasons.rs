//! Why a plan gathers an item, and the recipes that a book lacks.

use serde_json::json;

use crate::cli::Folder;
use crate::support::*;

const BOOK: &str = "'raw': ['silt'], 'recipes': [
    {'id': 'wash', 'station': 'sluice', 'ingredients': [{'items': 'silt'}], 'outputs': [{'item': 'fleck', 'chance': 0.125}]},
    {'id': 'bead', 'ingredients': [{'items': 'fleck', 'quantity': 9}], 'outputs': ['bead']},
    {'id': 'copy', 'shapeless': ['stamp', 'silt'], 'result': {'item': 'stamp', 'count': 2}},
    {'id': 'brick', 'station': 'kiln', 'shapeless': ['silt', 'straw'], 'result': 'brick'}]";

#[test]
fn each_thing_to_gather_says_why() {
    let folder = Folder::with(&[("b.json", file(BOOK).as_bytes())]);
    let cases = [
        (
            "brick",
            json!({"silt": {"why": "raw"}, "straw": {"why": "unmade"}}),
            "no recipe makes it",
        ),
        ("bead", json!({"fleck": {"why": "chance", "recipe": "wash"}}), "72 x silt at sluice"),
        ("stamp", json!({"stamp": {"why": "seed", "recipe": "copy"}}), "made from it"),
        (
            "brick --forbid kiln",
            json!({"brick": {"why": "forbidden", "recipe": "brick"}}),
            "rule out",
        ),
        ("bead --average", json!({"silt": {"why": "raw"}}), "about 9 x fleck"),
    ];
    for (request, reasons, words) in cases {
        assert_eq!(
            folder.run(&format!("plan b.json {request} --json")).json(0)["reasons"],
            reasons
        );
        assert_has(folder.run(&format!("plan b.json {request}")).out, &[words]);
    }
}

#[test]
fn a_wrong_option_is_named() {
    let folder = Folder::with(&[("b.json", file(BOOK).as_bytes())]);
    let cases = [
        ("--fuel silt", "does not burn"),
        ("--forbid kilm", "kiln"),
        ("--forbid @mod", "no recipe"),
        ("--prefer beadd", "bead"),
    ];
    for (option, words) in cases {
        let ran = folder.run(&format!("plan b.json brick {option}"));
        assert_has(ran.err, &[words]);
        assert_ne!(ran.status, 0);
    }
}

#[test]
fn an_archive_keeps_what_was_skipped_and_removed_and_no_path() {
    let meta = br#"{"pack": {"pack_format": 48, "description": ""}}"#;
    let recipe = |result: &str| {
        let ingredients = json!([{"item": "minecraft:stone"}]);
        json!({"type": "minecraft:crafting_shapeless", "ingredients": ingredients, "result": {"id": result}}).to_string()
    };
    let folder = Folder::with(&[
        ("mods/low/pack.mcmeta", meta),
        ("mods/low/data/m/recipe/gear.json", recipe("m:gear").as_bytes()),
        ("mods/low/data/m/recipe/cog.json", recipe("m:cog").as_bytes()),
        ("mods/low/data/m/recipe/kept.json", recipe("m:kept").as_bytes()),
        (
            "mods/low/data/m/recipe/rod.json",
            br#"{"type": "m:lathe", "outputs": [{"id": "m:rod"}]}"#,
        ),
        ("mods/low/data/m/tags/item/parts.json", br#"{"values": ["m:gear", "m:cog", "m:rod"]}"#),
        ("high/pack.mcmeta", meta),
        ("high/data/m/recipe/gear.json", b"{}"),
        ("high/data/m/recipe/cog.json", recipe("m:wheel").as_bytes()),
        ("high/data/m/recipe/kept.json", recipe("m:kept").as_bytes()),
    ]);
    assert_eq!(folder.run("compile mods/low high -o first.cdx").status, 0);
    assert_eq!(folder.run("compile first.cdx -o again.cdx").status, 0);
    let reasons = json!({
        "m:gear": {"why": "removed", "recipe": "m:gear", "source": "high"},
        "m:cog": {"why": "removed", "recipe": "m:cog", "source": "high"},
        "m:rod": {"why": "skipped", "recipe": "m:rod", "source": "low"},
    });
    for archive in ["first.cdx", "again.cdx"] {
        let run = |command: &str, words: &str| folder.run(&format!("{command} {archive} {words}"));
        assert_eq!(run("plan", "m:gear m:cog m:rod --json").json(0)["reasons"], reasons);
        assert_eq!(run("inspect", "--json").json(0)["absent"].as_array().unwrap().len(), 3);
        assert_has(
            run("inspect", "m:rod").out,
            &["m:rod of low was skipped: unsupported type m:lathe"],
        );
        assert_has(run("plan", "m:gear").out, &["1 x Gear", "m:gear was removed by high"]);
    }
}

#[test]
fn text_for_people_has_labels_units_and_stations() {
    let fields = "'recipes': [{'id': 'm:tea', 'station': 'm:tea_pot', 'outputs': ['m:green_tea'],
        'ingredients': [{'items': 'fluid/minecraft:water', 'quantity': 750}, {'items': 'm:leaf'}, {'items': 'n:leaf'}]}]";
    let folder = Folder::with(&[("b.json", file(fields).as_bytes())]);
    let text = folder.run("plan b.json m:green_tea=2").out;
    assert_has(
        text,
        &[
            "2 x Green Tea",
            "1500 mB Water",
            "1.5 buckets",
            "Leaf (n:leaf)",
            "Stations: Tea Pot (M)",
        ],
    );
}

#[test]
fn a_full_bucket_asks_for_an_empty_one_and_a_potion_names_its_recipe() {
    let text = file(
        "'items': ['minecraft:bucket', {'id': 'minecraft:milk_bucket', 'remainder': 'minecraft:bucket'}, 'wart', 'potion'],
         'raw': ['minecraft:milk_bucket', 'wart'], 'recipes': [{'id': 'brew', 'result': {'item': 'potion', 'data': {'kind': 2}},
            'shapeless': ['wart', {'item': 'potion', 'data': {'kind': 1}}]}]",
    );
    let folder = Folder::with(&[("book.json", text.as_bytes())]);
    let bill = folder.run("plan book.json minecraft:milk_bucket=3 potion").out;
    assert_has(bill, &["needs your own Bucket to fill", "a plan cannot count on its recipe brew"]);
}
