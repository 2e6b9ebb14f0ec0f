//! What fails `check`, and what it only tells.

use craftdex::limits::MAX_DIAGNOSTICS;
use craftdex::query::{Answerer, CheckAnswer, CheckPolicy};
use serde_json::{Value, json};

use crate::pack_kit::{on_disk, one, read, recipe, toml};
use crate::support::*;

const META: (&str, &str) = ("p/pack.mcmeta", "{'pack': {'pack_format': 61, 'description': ''}}");

fn made(input: &str, output: &str) -> String {
    recipe("1.21.1", input, output, "")
}

/// Each finding of one list of the JSON, by some of its keys.
fn listed(answer: &Value, list: &str, keys: &[&str]) -> Value {
    let row = |found: &Value| Value::from_iter(keys.iter().map(|&key| found[key].clone()));
    answer[list].as_array().unwrap().iter().map(row).collect()
}

#[test]
fn without_a_base_the_games_tags_are_no_fault_and_the_authors_own_are() {
    let uses = |tag: &str| recipe("1.21.4", tag, "bowl", "");
    let (planks, ingots, woods, typo) =
        (uses("#planks"), uses("#c:ingots"), uses("#m:woods"), uses("#m:wods"));
    let sound = [
        META,
        ("p/data/m/recipe/a.json", planks.as_str()),
        ("p/data/m/recipe/b.json", &ingots),
        ("p/data/m/recipe/c.json", &woods),
        ("p/data/m/tags/item/woods.json", "{'values': ['#minecraft:logs']}"),
    ];
    let ran = on_disk(&sound).run("check p --deny warnings");
    assert_eq!((ran.status, ran.err.as_str(), ran.out.lines().last()), (0, "", Some("Passed.")));
    assert_has(
        &ran.out,
        &["Not compared: the game's own recipes", "#c:ingots, #minecraft:logs", "--base"],
    );
    assert_eq!(on_disk(&sound).run("check p --loader none").status, 1);

    let answer = on_disk(&[&sound[..], &[("p/data/m/recipe/d.json", &typo)]].concat())
        .run("check p --json")
        .json(1);
    assert_eq!(answer["passes"], false);
    let failing = &answer["skipped"][3];
    assert_eq!(
        (&failing["id"], &failing["fails"], &failing["line"]),
        (&json!("m:d"), &json!(true), &json!(1))
    );
    assert_has(&failing["fix"], &["did you mean", "m:woods"]);
}

#[test]
fn a_type_without_a_mapping_is_unchecked_and_a_misspelt_one_is_told() {
    let folder = on_disk(&[
        META,
        ("p/data/m/recipe/a.json", "{'type': 'm:altar', 'gift': 'bone', 'summons': 'm:imp'}"),
        ("p/data/m/recipe/b.json", "{'type': 'create:mixng', 'ingredients': [], 'results': []}"),
    ]);
    let ran = folder.run("check p");
    assert_eq!(ran.status, 0);
    assert_has(&ran.out, &["Not checked: 2 recipes", "m:altar", "2 unchecked"]);
    assert_has(&ran.err, &["did you mean \"create:mixing\""]);
    one("1.21.1", "{'type': 'crafting_shapless', 'ingredients': []}").assert_fault("did you mean");
}

#[test]
fn in_an_instance_only_what_is_not_within_one_mod_fails() {
    let (a, b) = (toml("a"), toml("b"));
    let [bone, kelp, coal] = ["bone", "kelp", "coal"].map(|output| made("dirt", output));
    let own = [
        ("i/mods/a.jar/META-INF/neoforge.mods.toml", a.as_str()),
        ("i/mods/a.jar/data/a/recipe/1.json", &bone),
        ("i/mods/a.jar/data/a/recipe/2.json", &kelp),
        ("i/mods/a.jar/data/a/recipe/broken.json", "{"),
    ];
    let ran = on_disk(&own).run("check i --deny warnings");
    assert_eq!((ran.status, ran.err.as_str()), (0, ""));
    assert_has(
        &ran.out,
        &["Within single mods' own files, and not failing: 1 conflict, 1 skipped recipe"],
    );
    assert_eq!(on_disk(&own).run("check i/mods/a.jar").status, 1);

    // The other mod's recipe comes between the two.
    let other = [
        ("i/mods/b.jar/META-INF/neoforge.mods.toml", b.as_str()),
        ("i/mods/b.jar/data/b/recipe/1.json", &coal),
    ];
    let answer = on_disk(&[&own[..], &other].concat()).run("check i --json").json(1);
    assert_eq!(
        listed(&answer, "conflicts", &["loser", "fails"]),
        json!([["b:1", true], ["a:2", true]])
    );
}

#[test]
fn in_an_export_what_scripts_added_is_the_authors() {
    let [bone, kelp] = ["bone", "kelp"].map(|output| recipe("1.20.1", "dirt", output, ""));
    let export = [
        ("e/mods.json", "[{'id': 'minecraft', 'version': '1.20.1'}]"),
        ("e/registries/item.json", "{'minecraft:dirt': ''}"),
        ("e/recipes/a/1.json", bone.as_str()),
        ("e/recipes/a/2.json", &kelp),
    ];
    let answer = on_disk(&export).run("check e --json").json(0);
    assert_eq!(listed(&answer, "conflicts", &["excuse"]), json!([["inOneMod"]]));
    let scripted = [&export[..], &[("e/added_recipes/a/1.json", &bone)]].concat();
    let answer = on_disk(&scripted).run("check e --json").json(1);
    assert_eq!(listed(&answer, "conflicts", &["file"]), json!([["recipes/a/1.json"]]));
}

#[test]
fn since_leaves_out_what_an_earlier_release_had() {
    let [one, two, three] = [made("dirt", "bone"), made("dirt", "kelp"), made("sand", "bone")];
    let (four, old) = (made("sand", "kelp"), [("1", one.as_str()), ("2", &two), ("bad", "{")]);
    let files =
        [
            ("old", &old[..]),
            ("same", &old),
            ("new", &[&old[..], &[("3", &three), ("4", &four)]].concat()),
        ]
        .map(|(pack, own)| {
            Vec::from_iter(own.iter().map(|(name, text)| {
                (format!("{pack}/data/m/recipe/{name}.json"), text.to_string())
            }))
        })
        .concat();
    let folder =
        on_disk(&Vec::from_iter(files.iter().map(|(path, text)| (path.as_str(), text.as_str()))));
    folder.run("compile old -o old.cdx");
    for since in ["old", "old.cdx"] {
        assert_has(
            folder.run(&format!("check same --since {since}")).out,
            &["from before", "Passed."],
        );
        let answer = folder.run(&format!("check new --since {since} --json")).json(1);
        assert_eq!(
            (listed(&answer, "conflicts", &["loser"]), &answer["skipped"]),
            (json!([["m:4"]]), &json!([]))
        );
    }
    let new = craftdex::Compiler::new().source(folder.path().join("new")).compile().unwrap();
    let request = json!({"query": "check", "since": [folder.run("check old --json").json(1)]});
    let answer = Answerer::of_compiled(&new).answer_json(&request.to_string());
    assert_eq!(
        listed(&serde_json::from_str(&answer).unwrap(), "conflicts", &["loser"]),
        json!([["m:4"]])
    );
}

#[test]
fn conflicts_and_loops_lead_to_their_lines_and_the_last_line_is_the_verdict() {
    let book = file(
        "'recipes': [\n{'id': 'pack', 'shapeless': ['a', 'a'], 'result': 'b'},\n{'id': 'same', 'shapeless': ['a', 'a'], 'result': 'c'},
         {'id': 'open', 'shapeless': ['b'], 'result': {'item': 'a', 'count': 3}}]",
    );
    let folder = on_disk(&[("b.json", &book)]);
    let answer = folder.run("check b.json --json").json(1);
    assert_eq!(
        listed(&answer, "conflicts", &["source", "file", "line", "station"]),
        json!([["b.json", "b.json", 4, "crafting"]])
    );
    assert_eq!(
        listed(&answer, "loops", &["file", "line", "excuse"]),
        json!([["b.json", 5, "notDenied"]])
    );
    let out = folder.run("check b.json --deny loops").out;
    assert_has(&out, &["b.json:3", "b.json:4", "b.json:5", "Change an ingredient"]);
    assert_eq!(out.lines().last(), Some("Failed: 1 conflict, 1 denied loop."));
}

#[test]
fn one_cause_is_one_finding() {
    let paths = Vec::from_iter((0..40).map(|number| format!("p/data/m/recipes/r{number}.json")));
    let text = recipe("1.21.4", "dirt", "bone", "");
    let folder = on_disk(&Vec::from_iter(
        paths.iter().map(|path| (path.as_str(), text.as_str())).chain([META]),
    ));
    assert_eq!(folder.run("check p --game 1.21.4").err.lines().count(), 1);
    assert_eq!(
        folder.run("check p --game 1.21.4 --format github").out.matches("::error").count(),
        1
    );

    let sawn = |id| {
        format!(
            "{{'id': '{id}', 'shapeless': ['{id}', {{'item': 'saw', 'wear': 1}}], 'result': 'dust'}}"
        )
    };
    assert_eq!(
        told(&compile(&format!("'recipes': [{}, {}]", sawn("a"), sawn("b")))).lines().count(),
        1
    );
}

#[test]
fn denied_warnings_are_seen_past_the_limit() {
    let keys = Vec::from_iter((0..MAX_DIAGNOSTICS + 9).map(|number| format!("'k{number}': 1")));
    let (noisy, own) = (file(&keys.join(", ")), file("'oops': 1"));
    let compiled = craftdex::Compiler::new()
        .source_bytes("base", noisy)
        .source_bytes("own", own)
        .compile()
        .unwrap();
    let answer =
        CheckAnswer::new(&compiled, &CheckPolicy::new().base(["base"], None).deny_warnings(true));
    assert_eq!(
        (answer.passes, answer.denied_warnings, answer.diagnostics[0].source()),
        (false, 1, "own")
    );
}

#[test]
fn the_game_refuses_data_and_components_that_it_lacks() {
    let giving = |game: &str, more: &str| {
        one(game, &recipe(game, "dirt", &format!("bone', {more}, '//': '"), ""))
    };
    giving("1.16.5", "'data': 2").assert_fault("1.16.5 refuses \"data\" in a result");
    giving("1.20.1 forge", "'data': 2").assert_fault("");
    giving("1.21.1", "'components': {'item_model': 'm:x'}")
        .assert_fault("the game has it from 1.21.2");
    giving("1.21.4", "'components': {'minecraft:item_model': 'm:x', 'm:own': 1}").assert_fault("");
    giving("1.21.4", "'components': {'!fire_resistant': {}}")
        .assert_fault("1.21.4 has no component");
    giving("1.21.1", "'components': {'custom_nam': 'x'}")
        .assert_fault("did you mean \"custom_name\"");
    let cooked = "{'type': 'smelting', 'ingredient': {'item': 'dirt'}, 'result': {'item': 'bone', 'count': 2}}";
    assert_eq!(
        read("1.20.1", &[("p/data/m/recipes/r.json", cooked)]).0.report().needs_loader()[0].loader,
        "forge"
    );
}

#[test]
fn a_line_break_in_an_option_stays_text() {
    for option in ["--game 1\n\x1b[2J", "--game=1\nx", "--nope\nx"] {
        let err = on_disk(&[META]).run(&format!("check p {option}")).err;
        assert!(err.lines().next().unwrap().contains("\\n") && !err.contains('\x1b'), "{err}");
    }
}

#[test]
fn a_conflict_that_a_tag_causes_in_the_base_is_placed_at_that_tag() {
    let uses = |input, output| recipe("1.21.4", input, output, "");
    let (bowl, lever) = (uses("#m:woods", "bowl"), uses("stone", "lever"));
    for (file, tag) in [("woods", "#m:woods"), ("pale", "#m:pale")] {
        let path = format!("data/m/tags/item/{file}.json");
        let folder = on_disk(&[
            ("base/data/m/recipe/bowl.json", &bowl),
            ("base/data/m/recipe/lever.json", &lever),
            ("base/data/m/tags/item/woods.json", "{'values': ['#m:pale']}"),
            ("base/data/m/tags/item/pale.json", "{'values': ['birch_log']}"),
            META,
            (&format!("p/{path}"), "{'values': ['stone']}"),
        ]);
        let answer = folder.run("check p --base base --json").json(1);
        assert_eq!(listed(&answer, "conflicts", &["source", "file"]), json!([["p", path]]));
        let advice = format!("Take minecraft:stone out of the tag {tag}");
        assert_has(folder.run("check p --base base").out, &[&advice, &format!("p/{path}")]);
    }
}

#[test]
fn a_file_in_utf_16_is_skipped_as_the_game_skips_it() {
    let folder = on_disk(&[META, ("p/data/m/recipe/a.json", "")]);
    let text = format!("\u{feff}{}", recipe("1.21.4", "tuff", "clay", "").replace('\'', "\""));
    let bytes = Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    std::fs::write(folder.path().join("p/data/m/recipe/a.json"), bytes).unwrap();
    let answer = folder.run("check p --json").json(1);
    assert_eq!(listed(&answer, "skipped", &["id", "fails"]), json!([["m:a", true]]));
    assert_has(&answer["skipped"][0]["fix"], &["save the file as UTF-8"]);
}
