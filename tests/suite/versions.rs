//! Packs as one version of the game reads them.

use craftdex::{Compiler, GameVersion, SkipCause};

use crate::kit::laws::hostile::zip_of;
use crate::pack_kit::*;
use crate::support::*;

#[test]
fn versions_parse_and_know_their_formats() {
    let formats = [
        ("1.13.2", 4),
        ("1.16.1", 5),
        ("1.20.4", 26),
        ("1.21", 48),
        ("1.21.10", 88),
        ("1.21.2-pre1", 57),
        ("26.1.2", 101),
        ("26.3-snapshot-9", 117),
        ("26.3", 121),
    ];
    for (text, format) in formats {
        assert_eq!(text.parse::<GameVersion>().unwrap().pack_format(), format, "{text}");
    }
    for text in ["1.12.2", "1.22", "1.20.7", "26.4", "26", "1.21.1.1", "1.21-foo", ""] {
        assert_has(text.parse::<GameVersion>().unwrap_err(), &["from 1.13 to 26.3"]);
    }
}

#[test]
fn a_sound_pack_passes_in_every_version() {
    for game in
        ["1.13", "1.16.5", "1.20.1", "1.20.6", "1.21.1", "1.21.4", "1.21.11", "26.2", "26.3"]
    {
        let meta = match game.parse::<GameVersion>().unwrap().pack_format() {
            format @ ..82 => format!("{{'pack': {{'pack_format': {format}}}}}"),
            format => format!("{{'pack': {{'min_format': {format}, 'max_format': {format}}}}}"),
        };
        let pack = read(
            game,
            &[
                ("p/pack.mcmeta", &meta),
                (&recipe_path(game, "r"), &recipe(game, "oak_log", "ladder", "")),
            ],
        );
        assert_crafts(pack.book(), &[("oak_log", "ladder")]);
        assert_eq!(pack.told(), "");
    }
}

#[test]
fn only_the_versions_own_folders_count() {
    let (old, new) =
        (recipe("1.20.1", "oak_log", "m:old", ""), recipe("1.21.1", "oak_log", "m:new", ""));
    let (plural, singular) =
        (("p/data/m/recipes/r.json", &*old), ("p/data/m/recipe/r.json", &*new));
    read("1.21.1", &[plural]).assert_fault("recipes/r.json: 1.21.1 reads recipe/, not recipes/");
    read("1.20.6", &[singular]).assert_fault("1.20.6 reads recipes/, not recipe/");
    read("1.21", &[("p/data/m/tags/items/t.json", "{'values': []}")])
        .assert_fault("reads tags/item/, not tags/items/");
    for (game, made) in [("1.20.1", "m:old"), ("1.21.1", "m:new")] {
        let both = read(game, &[plural, singular]);
        both.assert_fault("");
        assert_crafts(both.book(), &[("oak_log", made)]);
    }
    assert_crafts(read("", &[plural]).book(), &[("oak_log", "m:old")]);
    // An ignored file overrides nothing.
    assert_crafts(
        read("1.21.1", &[("low/data/m/recipe/r.json", &new), plural]).book(),
        &[("oak_log", "m:new")],
    );
}

#[test]
fn an_ingredient_must_be_spelt_for_its_version() {
    let cases = [
        ("1.21.1", "[{'item': 'oak_log'}, {'item': 'acacia_log'}]", ""),
        ("1.21.1", "['oak_log']", "1.21.1 wants this ingredient as {\"item\": \"oak_log\"}"),
        ("1.13", "['#logs']", "as {\"tag\": \"logs\"}"),
        ("1.21.2", "{'item': 'oak_log'}", "wants this ingredient as \"minecraft:oak_log\""),
        ("1.21.4", "['oak_log', 'acacia_log']", ""),
        ("26.2", "['#logs', 'oak_log']", "r.json:1:49: 26.2 wants only the ids of items in a list"),
        ("26.2", "[{'item': 'oak_log'}]", "only the ids of items"),
    ];
    for (game, ingredient, cause) in cases {
        one(game, &recipe(game, ingredient, "ladder", "")).assert_fault(cause);
    }
    one("", &recipe("", "[{'item': 'oak_log'}, 'acacia_log']", "ladder", "")).assert_fault("wants");
}

#[test]
fn a_result_must_be_spelt_for_its_version_and_type() {
    let (bare, item, id) = ("'ladder'", "{'item': 'ladder'}", "{'id': 'ladder'}");
    let cases = [
        ("1.20.4", "crafting_shapeless", [false, true, false]),
        ("1.21.1", "crafting_shapeless", [false, false, true]),
        ("26.1", "crafting_shapeless", [true, false, true]),
        ("1.20.1 fabric", "smelting", [true, false, false]),
        ("1.20.1 forge", "smelting", [true, true, false]),
        ("1.20.4 neoforge", "smoking", [true, true, false]),
        ("1.21.4", "smelting", [false, false, true]),
        ("26.2", "blasting", [true, false, true]),
        ("1.20.1", "stonecutting", [true, false, false]),
        ("1.20.5", "stonecutting", [false, false, true]),
        ("1.21.4", "crafting_transmute", [true, false, false]),
        ("1.21.5", "crafting_transmute", [true, false, true]),
    ];
    for (game, kind, accepted) in cases {
        let oak_log = if game.starts_with("1.20") || game == "1.21.1" {
            "{'item': 'oak_log'}"
        } else {
            "'oak_log'"
        };
        for (result, is_accepted) in [bare, item, id].into_iter().zip(accepted) {
            let inputs = format!(
                "'ingredients': [{oak_log}], 'ingredient': {oak_log}, 'input': {oak_log}, 'material': {oak_log}"
            );
            let pack = one(
                game,
                &format!("{{'type': '{kind}', {inputs}, 'count': 1, 'result': {result}}}"),
            );
            pack.assert_fault(if is_accepted { "" } else { "wants this result as" });
        }
    }
}

#[test]
fn a_field_of_another_version_is_ignored_with_a_warning() {
    let cooked = "{'type': 'smelting', 'ingredient': {'item': 'oak_log'}, 'result': {'id': 'coal', 'count': 3}}";
    for (target, made) in [("1.21.1 fabric", "coal"), ("1.21.1 neoforge", "coal*3"), ("", "coal*3")]
    {
        let pack = one(target, cooked);
        assert_eq!(craft_at(pack.book(), "smelting", "oak_log"), made);
        assert_eq!(pack.told().contains("ignores \"count\""), made == "coal");
    }
    let marked = "{'type': 'crafting_shapeless', 'ingredients': [{'item': 'oak_log'}], 'result': {'item': 'ladder', 'nbt': '{a:2}'}}";
    assert_crafts(one("1.20.1 forge", marked).book(), &[("oak_log", "ladder{'a':2}")]);
    assert_crafts(one("1.20.1 fabric", marked).book(), &[("oak_log", "ladder")]);
}

#[test]
fn a_type_outside_its_versions_is_named() {
    let cases = [
        ("1.13.2", "blasting", "from 1.14"),
        ("1.18.1", "smithing_transform", "from 1.19.4"),
        ("1.20", "smithing", "from 1.16 and before 1.20"),
        ("1.21.1", "crafting_transmute", "from 1.21.2"),
        ("1.21.2", "crafting_special_shulkerboxcoloring", "before 1.21.2"),
        ("26.1", "crafting_special_armordye", "before 26.1"),
        ("26.2", "brewing", "from 26.3"),
    ];
    for (game, kind, era) in cases {
        one(game, &format!("{{'type': 'minecraft:{kind}', 'group': ''}}")).assert_fault(&format!(
            "{game} has no recipe type \"minecraft:{kind}\"; the game has it {era}"
        ));
    }
    one("26.1", "{'type': 'crafting_special_bookcloning', 'group': ''}")
        .assert_fault("\"source\" is missing");
    one("1.21.1", "{'type': 'crafting_special_bookcloning'}").assert_fault("");
}

#[test]
fn json_is_as_strict_as_the_version() {
    let sound = recipe("26.2", "oak_log", "ladder", "");
    let (commented, unquoted) = (format!("// a note\n{sound}"), sound.replace("'type'", "type"));
    one("1.21.6", &commented).assert_fault("not a comment; 1.21.6 reads only strict JSON");
    one("26.2", &unquoted).assert_fault("not unquoted text; 26.2 reads only strict JSON");
    for json in [&commented, &unquoted] {
        let earlier = one("1.21.5", json);
        assert_crafts(earlier.book(), &[("oak_log", "ladder")]);
        assert!(
            !earlier.has_faults() && earlier.told().contains("from 1.21.6 this breaks any file")
        );
    }
}

#[test]
fn an_undefined_tag_is_empty_only_in_some_versions() {
    let either = "[{'item': 'oak_log'}, {'tag': 'c:none'}]";
    for game in ["1.18.2", "1.21.1"] {
        let pack = one(game, &recipe(game, either, "ladder", ""));
        assert_crafts(pack.book(), &[("oak_log", "ladder")]);
        assert_has(pack.told(), &["#c:none is not defined"]);
    }
    for (game, ingredient) in [("1.18.1", either), ("1.21.2", "#c:none")] {
        one(game, &recipe(game, ingredient, "ladder", "")).assert_fault("#c:none is not defined");
    }
}

#[test]
fn an_unknown_item_breaks_what_requires_it() {
    let (misspelt, foreign) =
        (recipe("26.1", "oak_log", "stikc", ""), recipe("26.1", "oak_log", "m:gear", ""));
    let files = [("p/data/m/recipe/a.json", &*misspelt), ("p/data/m/recipe/b.json", &foreign)];
    let pack = read("26.1", &files);
    pack.assert_fault("26.1 has no item \"minecraft:stikc\"; did you mean \"minecraft:stick\"?");
    assert_eq!(pack.ids(), "m:b");

    let tagged = recipe("26.1", "#m:t", "stick", "");
    for (member, ids) in [("'ok'", ""), ("{'id': 'ok', 'required': false}", "m:r")] {
        let tag = format!("{{'values': ['oak_log', {member}]}}");
        let files = [("p/data/m/tags/item/t.json", &*tag), ("p/data/m/recipe/r.json", &tagged)];
        assert_eq!(read("26.1", &files).ids(), ids);
    }
}

#[test]
fn a_game_that_is_newer_than_the_tables_may_have_other_items() {
    let files = [("p/data/m/recipe/a.json", &*recipe("26.3", "oak_log", "stikc", ""))];
    let pack = read("26.3", &files);
    assert_eq!((pack.ids(), pack.has_faults()), ("m:a".into(), false));
    assert_has(try_read(target("26.3").deny_warnings(true), &files).unwrap_err(), &["stikc"]);
}

#[test]
fn only_a_catalog_with_numbers_has_all_of_a_mods_items() {
    let json = recipe("26.1", "m:rod", "m:gear", "");
    for (item, ids) in [("'maxStack': 16", "m:r"), ("'number': 1", "")] {
        let catalog = format!("{{'items': [{{'id': 'm:rod', {item}}}]}}");
        let pack = read("26.1", &[("items.json", &catalog), ("p/data/m/recipe/r.json", &json)]);
        assert_eq!(pack.ids(), ids);
    }
}

#[test]
fn a_closed_catalog_lets_no_other_item_in() {
    let recipes = [
        ("oak_log", "m:gear"),
        ("m:gear", "stick"),
        ("['oak_log', 'm:gear']", "stick"),
        ("#m:some", "oak_log"),
        ("#m:none", "oak_log"),
    ];
    let texts = recipes.map(|(input, output)| recipe("", input, output, ""));
    let paths = ["makes", "needs", "either", "some", "none"].map(|name| recipe_path("", name));
    let mut files = vec![
        ("items.json", "[{'id': 1, 'name': 'oak_log'}, {'id': 2, 'name': 'stick'}]"),
        ("p/data/m/tags/item/some.json", "{'values': ['stick', 'm:rod']}"),
        ("p/data/m/tags/item/none.json", "{'values': ['m:rod']}"),
    ];
    files.extend(paths.iter().zip(&texts).map(|(path, text)| (path.as_str(), text.as_str())));
    let pack = Read(try_read(target("").closed_catalog(true), &files).unwrap());
    assert_eq!((pack.ids(), pack.book().items().len()), ("m:either m:some".into(), 2));
    assert_eq!(Vec::from_iter(pack.0.report().skipped_by_reason()), [("unknown item", 3)]);
    crate::export::assert_round_trip(pack.book());
    assert_has(
        try_read(target("").closed_catalog(true), &files[1..]).unwrap_err(),
        &["needs a catalog"],
    );
}

#[test]
fn the_game_ignores_a_zip_with_a_folder_around_its_pack() {
    let json = recipe("1.21.1", "oak_log", "ladder", "");
    let zipped = [
        ("p.zip/around/pack.mcmeta", "{'pack': {'pack_format': 48}}"),
        ("p.zip/around/data/m/recipe/r.json", &json),
    ];
    read("1.21.1", &zipped).assert_fault("around: 1.21.1 ignores a pack with a folder around it");
    assert_eq!(read("", &zipped).ids(), "");
}

#[test]
fn newer_games_hold_the_format_fields_to_their_rules() {
    let json = recipe("26.2", "oak_log", "ladder", "");
    let new = "'pack': {'min_format': 90, 'max_format': 107}, 'overlays': {'entries': [{'directory': 'o', 'max_format': 99";
    let cases = [
        ("'pack': {'min_format': 71, 'max_format': 107}", "requires \"supported_formats\""),
        (
            "'pack': {'min_format': 71, 'max_format': 107, 'supported_formats': [71, 107]}",
            "requires \"pack_format\"",
        ),
        (
            "'pack': {'min_format': 71, 'max_format': 107, 'supported_formats': [71, 107], 'pack_format': 71}",
            "",
        ),
        (
            "'pack': {'min_format': 82, 'max_format': 107, 'supported_formats': [82, 107]}",
            "forbids \"supported_formats\"",
        ),
        ("'pack': {'pack_format': 48}", ""),
        (&format!("{new}, 'min_format': 70}}]}}"), "requires \"formats\""),
        (&format!("{new}, 'min_format': 90, 'formats': 90}}]}}"), "forbids \"formats\""),
    ];
    for (fields, cause) in cases {
        let files =
            [("p/pack.mcmeta", &*format!("{{{fields}}}")), ("p/data/m/recipe/r.json", &json)];
        read("26.2", &files).assert_fault(cause);
        assert_eq!(read("26.2", &files).ids().is_empty(), !cause.is_empty());
    }
}

#[test]
fn the_game_selects_overlays() {
    let meta = "{'pack': {'pack_format': 15}, 'overlays': {'entries': [{'directory': 'o', 'formats': [15, 26]}]}}";
    let [below, above] = ["m:below", "m:above"].map(|made| recipe("1.20.1", "oak_log", made, ""));
    let files = [
        ("p/pack.mcmeta", meta),
        ("p/data/m/recipes/r.json", &below),
        ("p/o/data/m/recipes/r.json", &above),
    ];
    assert_crafts(read("1.20.1", &files).book(), &[("oak_log", "m:below")]);
    assert_crafts(read("1.20.4", &files).book(), &[("oak_log", "m:above")]);
}

#[test]
fn a_filter_may_look_around_and_one_that_cannot_run_is_reported() {
    let json = recipe("", "oak_log", "ladder", "");
    let filtered = |game: &str, path: &str| {
        let meta = format!(
            "{{'pack': {{}}, 'filter': {{'block': [{{'path': '{path}'}}, {{'path': 'gone'}}]}}}}"
        );
        let names = ["keep", "drop", "gone", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"]
            .map(|name| format!("low/data/m/recipe/{name}.json"));
        let mut files: Vec<_> = names.iter().map(|path| (path.as_str(), json.as_str())).collect();
        files.push(("p/pack.mcmeta", &meta));
        read(game, &files)
    };
    assert_eq!(filtered("26.2", "recipe/(?!keep).*").ids(), "m:keep");
    assert_eq!(filtered("", "(?<!keep)[.]json").ids(), "m:keep");
    for (pattern, cause) in [("(", "cannot be used"), ("(a|a(?=a))*(?=b)", "too many steps")] {
        let pack = filtered("", pattern);
        pack.assert_fault(cause);
        assert!(pack.ids().ends_with("a m:drop m:keep"));
    }
}

#[test]
fn brewing_is_a_row_of_a_potion_and_a_reagent() {
    let brew = |potions: &str| {
        format!(
            "{{'type': 'minecraft:brewing', 'input': {{'item': 'potion', 'potion_contents': {{'potions': {potions}}}}},
              'reagent': {{'item': 'dragon_breath'}}, 'output': {{'id': 'brew', 'components': {{'potion_contents': {{'potion': 'x'}}}}}}}}"
        )
    };
    let holding = |potion: &str| {
        format!("potion{{'minecraft:potion_contents':{{'potion':'minecraft:{potion}'}}}}")
    };
    for potions in ["'water'", "['thick', 'water']", "'#m:wet'"] {
        let tags = [
            ("low/data/m/tags/potion/wet.json", "{'values': ['#m:plain']}"),
            ("low/data/m/tags/potion/plain.json", "{'values': ['water']}"),
        ];
        let below = read("26.3", &tags).0.into_book();
        let pack =
            try_read(target("26.3").book(&below), &[("p/data/m/recipe/r.json", &brew(potions))])
                .unwrap();
        let brews = |grid: String| craft_at(pack.book(), "brewing", &grid);
        assert_eq!(
            brews(holding("water") + " dragon_breath"),
            "brew{'minecraft:potion_contents':{'potion':'x'}}"
        );
        assert_eq!(
            [holding("awkward") + " dragon_breath", format!("dragon_breath {}", holding("water"))]
                .map(brews),
            ["", ""]
        );
    }
    let many: Vec<_> = (0..1025).map(|number| format!("p{number}")).collect();
    one("26.3", &brew(&format!("{many:?}"))).assert_fault("at most 1024 pairs");
    one("26.3", &brew("'#m:none'")).assert_fault("the potion tag #m:none is not defined");
}

#[test]
fn an_empty_result_is_the_inputs_own_item() {
    let cloning = "{'type': 'crafting_transmute', 'input': ['chart', 'plan'], 'material': 'paper', 'result': {},
        'material_count': {'min': 1, 'max': 8}, 'add_material_count_to_result': true}";
    assert_crafts(
        one("26.3", cloning).book(),
        &[("chart{'id':4} paper paper", "chart*3{'id':4}"), ("paper plan", "plan*2")],
    );
    one("26.2", cloning).assert_fault("wants this result as");
}

#[test]
fn from_26_3_a_blast_furnace_halves_the_stated_time() {
    let blasting =
        "{'type': 'blasting', 'ingredient': 'ore', 'result': {'id': 'ingot'}, 'cookingtime': 200}";
    for (game, time) in [("26.2", 10), ("26.3-snapshot-9", 5)] {
        assert_eq!(one(game, blasting).book().recipe("m:r").unwrap().time(), seconds(time));
    }
}

#[test]
fn a_folder_that_nearly_spells_one_is_named() {
    let json = recipe("", "oak_log", "ladder", "");
    let cases = [
        (
            "data/m/recipies/a.json",
            "\"data/m/recipies/\"; did you mean \"data/m/recipe/\", with a last s before 1.21?",
        ),
        ("data/m/tag/item/a.json", "did you mean \"data/m/tags/item/\""),
        ("data/m/tags/itmes/deep/a.json", "did you mean \"data/m/tags/item/\""),
        ("date/m/recipe/a.json", "did you mean \"data/m/recipe/\""),
        ("data/recipe/a.json", "did you mean \"data/NAMESPACE/recipe/\""),
        ("o/data/m/recipez/a.json", "did you mean \"o/data/m/recipe/\""),
        ("m/recipe/a.json", "did you mean \"data/m/recipe/\""),
        ("data/m/tags/a.json", "did you mean \"data/m/tags/item/\""),
        ("data/m/recipe/a.jsn", "end in .json"),
        ("data/m/recipe/a", "end in .json"),
        ("pack.mcmeta.txt", "must be just pack.mcmeta"),
    ];
    let with = |path: &str| {
        read("26.2", &[("p/data/m/recipe/r.json", &json), (&format!("p/{path}"), &json)])
    };
    for (path, warning) in cases {
        assert!(!with(path).has_faults());
        assert_has(with(path).told(), &[warning]);
    }
    for path in [
        "data/m/advancement/recipes/a.json",
        "data/m/tags/fluid/a.json",
        "data/m/loot_table/a.json",
    ] {
        assert!(!with(path).told().contains("stray"), "{path}");
    }
}

#[test]
fn what_another_version_would_read_is_named_wherever_it_is() {
    let json = recipe("1.21.1", "oak_log", "ladder", "");
    let overlaid = "{'pack': {'pack_format': 48}, 'overlays': {'entries': [{'directory': 'o', 'formats': 48}]}}";
    read(
        "1.21.1",
        &[
            ("p/pack.mcmeta", overlaid),
            ("p/data/m/recipe/r.json", &json),
            ("p/o/data/m/recipes/r.json", &json),
        ],
    )
    .assert_fault("o/data/m/recipes/r.json: 1.21.1 reads recipe/");
    read(
        "1.16.1",
        &[("p/data/m/tags/items/t.json", "{'values': [{'id': 'oak_log', 'required': false}]}")],
    )
    .assert_fault("an object from 1.16.2");
    let filter = read(
        "1.21.1",
        &[(
            "p/pack.mcmeta",
            "{'pack': {'pack_format': 15}, 'filter': {'block': [{'path': 'recipes/stick.json'}]}}",
        )],
    );
    assert_has(
        filter.told(),
        &["this hides nothing, as 1.21.1 reads recipe/", "calls a pack with 15 incompatible"],
    );
    for kind in ["minecarft:crafting_shapeless", "forge:ore_shapeless"] {
        one("1.21.1", &json.replace("crafting_shapeless", kind)).assert_fault("has no recipe type");
    }
    let jar = [
        ("game.jar/version.json", "{'id': '1.21.1'}"),
        ("game.jar/data/minecraft/tags/item/t.json", "{'values': []}"),
    ];
    assert_has(read("1.21.4", &jar).told(), &["this jar is of 1.21.1, and is read as 1.21.4"]);
    let slips = one(
        "1.21.1",
        &recipe("1.21.1", "{'item': 'oak_log', 'components': {}}", "ladder", "'count': 4"),
    );
    assert_has(
        slips.told(),
        &["ignores data on a plain ingredient", "ignores a count beside the result"],
    );
}

#[test]
fn a_special_recipe_with_an_unknown_item_stays_skipped_when_its_archive_is_a_source() {
    let recipe =
        r#"{"type": "crafting_transmute", "input": "stick", "material": "coal", "result": "slab"}"#;
    let pack = zip_of([("data/m/recipe/r.json", recipe)]);
    let first = Compiler::new().game("1.21.4".parse().unwrap()).source_bytes("p.zip", pack);
    let first = first.compile().unwrap();
    let again = Compiler::new().book(first.book()).compile().unwrap();
    for compiled in [first, again] {
        assert_eq!(compiled.report().skipped()[0].cause(), SkipCause::UnknownItem);
    }
}
