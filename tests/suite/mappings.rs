//! Mods' recipes, read through mappings.

use craftdex::query::{Answerer, CheckAnswer, CheckPolicy, InspectRequest};
use craftdex::{Book, Compiler, RecipeKind, Window};
use serde_json::{Value, json};

use crate::pack_kit::{Files, Read, on_disk, one, read, target, try_read};
use crate::support::*;

const PRESS: &str = "{'types': ['m:press'],
    'inputs': [{'each': '/inputs'}, {'at': '/fluid', 'kind': 'fluid', 'quantity': '/amount'}, {'at': '/mould', 'keep': true}],
    'outputs': [{'each': '/results', 'chance': '/probability'}], 'ticks': '/duration', 'meta': ['pressure']}";
const PLATE: &str = "{'type': 'm:press', 'inputs': [{'item': 'm:ingot', 'count': 2}], 'fluid': {'tag': 'water', 'amount': 250},
    'mould': 'm:mould', 'results': [{'id': 'm:plate'}, {'id': 'm:scrap', 'count': 3, 'probability': 0.1}], 'duration': 50, 'pressure': 4}";
const WATER: (&str, &str) = ("p/data/minecraft/tags/fluid/water.json", "{'values': ['water']}");
const PATH: &str = "p/data/m/recipe/r.json";

fn with(mappings: &str) -> Compiler {
    let file = format!("{{'format': 'craftdex-mappings-1', 'mappings': [\n{mappings}]}}");
    Compiler::new().mappings_bytes("m.json", file.replace('\'', "\""))
}

fn mapped(mappings: &str, files: Files<'_>) -> Read {
    Read(try_read(with(mappings), files).unwrap())
}

/// Such as `2 m:ingot + 1 m:mould keep > 1 m:plate`.
pub fn reading(book: &Book, id: &str) -> String {
    let answer = json!(Answerer::new(book).inspect(&InspectRequest::new(id)).unwrap());
    let side = |key: &str, [count, name]: [&str; 2]| {
        let one = |part: &Value| {
            let marks = ["keep", "chance", "wear", "rollEach"].map(|key| match &part[key] {
                Value::Number(number) => format!(" {key} {number}"),
                Value::Bool(true) => format!(" {key}"),
                _ => String::new(),
            });
            format!("{} {}{}", part[count], part[name].as_str().unwrap(), marks.concat())
        };
        answer["recipes"][0][key]
            .as_array()
            .unwrap()
            .iter()
            .map(one)
            .collect::<Vec<_>>()
            .join(" + ")
    };
    format!(
        "{} > {}",
        side("ingredients", ["quantity", "ingredient"]),
        side("outputs", ["count", "item"])
    )
}

#[test]
fn ten_lines_map_a_mod() {
    let pack = mapped(PRESS, &[(PATH, PLATE), WATER]);
    let again = Compiler::new().book(pack.book()).compile().unwrap().into_book();
    let exported = crate::kit::from_files(&[&pack.book().to_book_file().unwrap()]);
    for book in [pack.book(), &again, &exported] {
        assert_eq!(
            reading(book, "m:r"),
            "2 m:ingot + 250 #fluid/minecraft:water + 1 m:mould keep > 1 m:plate + 3 m:scrap chance 0.1"
        );
        let recipe = book.recipe("m:r").unwrap();
        assert_eq!(
            (recipe.station(), recipe.time().as_millis(), recipe.meta().to_string()),
            ("m:press", 2500, r#"{"pressure":4}"#.to_owned())
        );
        assert!(book.menu(Window::TABLE).is_empty());
        assert!(book.item("fluid/minecraft:water").unwrap().max_stack() > 1 << 30);
    }
}

#[test]
fn the_example_of_the_manual_works() {
    let page = include_str!("../../docs/machines.md");
    let [recipe, mappings] =
        [1, 2].map(|at| page.split("```json\n").nth(at).unwrap().split("```").next().unwrap());
    let compiled = try_read(Compiler::new().mappings_bytes("m.json", mappings), &[(PATH, recipe)]);
    assert_eq!(
        reading(compiled.unwrap().book(), "m:r"),
        "2 minecraft:iron_ingot + 250 fluid/minecraft:water + 1 somemod:mould keep > 1 somemod:plate + 1 somemod:scrap chance 0.1"
    );
}

#[test]
fn a_field_that_matters_and_is_not_read_skips_the_recipe() {
    for (from, to, reason) in [
        ("'pressure'", "'energy': 9, 'label': 'x', 'pressure'", ""),
        ("'pressure'", "'slag': {'id': 'm:slag'}, 'pressure'", "no mapping reads /slag"),
        ("'pressure'", "'keep_input': true, 'pressure'", "no mapping reads /keep_input"),
        (
            "'count': 2",
            "'count': 2, 'consume_chance': 0.5",
            "no mapping reads /inputs/*/consume_chance",
        ),
        ("'amount': 250", "'amount': 250, 'nbt': {'hot': 1}", "no mapping reads /fluid/nbt"),
        (
            "0.1",
            "10",
            "in /results, for /probability, expected a chance from 0 to 1, of up to nine decimals",
        ),
        ("'mould': 'm:mould',", "", ""),
    ] {
        let pack = Read(
            try_read(with(PRESS).strict(true), &[(PATH, &PLATE.replace(from, to)), WATER]).unwrap(),
        );
        let reasons: Vec<_> =
            pack.0.report().skipped().iter().map(|skipped| skipped.reason()).collect();
        assert_eq!(
            reasons,
            Vec::from_iter(
                (!reason.is_empty()).then(|| format!("unsupported type m:press: {reason}"))
            )
        );
        assert!(!CheckAnswer::new(&pack.0, &CheckPolicy::new().allow(["m:press"])).fails());
    }
}

#[test]
fn an_undefined_fluid_tag_fails_a_strict_run() {
    let pressing = || with(PRESS).game("1.21.4".parse().unwrap());
    assert_has(try_read(pressing().strict(true), &[(PATH, PLATE)]).unwrap_err(), &["water"]);
    let compiled = try_read(pressing(), &[(PATH, PLATE)]).unwrap();
    assert!(CheckAnswer::new(&compiled, &CheckPolicy::new()).fails());
    assert!(read("", &[WATER]).book().item("fluid/minecraft:water").is_err());
}

#[test]
fn a_faulty_mapping_is_an_error_with_its_place() {
    for (from, to, cause) in [
        (
            "'quantity'",
            "'quantiy'",
            "m.json:3:71: the key \"quantiy\" means nothing here; did you mean \"quantity\"?",
        ),
        (
            "'/inputs'",
            "'inputs'",
            "m.json:3:25: \"each\": a pointer starts with /, as in \"/inputs\"",
        ),
        ("'at': '/mould', ", "", "needs either \"at\" or \"each\""),
        ("['m:press']", "[]", "the list is empty"),
        ("'m:press'", "'press'", "expected a mod's type"),
        ("'/probability'", "2", "a chance from 0 to 1"),
        ("'ticks'", "'table': true, 'ticks'", "need a \"grid\""),
    ] {
        let compiled = try_read(with(&PRESS.replace(from, to)), &[(PATH, PLATE), WATER]);
        assert!(compiled.is_err());
        assert_has(told(&compiled), &[cause]);
    }
}

#[test]
fn a_mapping_that_matches_no_file_warns_and_a_later_one_wins() {
    let pack = mapped(&PRESS.replace("m:press", "m:pres"), &[(PATH, PLATE)]);
    assert_has(
        pack.told(),
        &[
            "warning[unused-mapping]: m.json:2:12: no recipe has the type \"m:pres\"; did you mean \"m:press\"?",
        ],
    );
    let later = format!("{PRESS}, {}", PRESS.replace("'keep': true", "'wear': 2"));
    assert_has(reading(mapped(&later, &[(PATH, PLATE), WATER]).book(), "m:r"), &["m:mould wear 2"]);
}

#[test]
fn the_bundled_mappings_know_what_each_field_means() {
    for (recipe, expected) in [
        ("'type': 'create:crushing', 'ingredients': [{'item': 'm:a'}], 'results': [{'item': 'm:b', 'count': 2, 'chance': 0.5}]",
         "1 m:a > 2 m:b chance 0.5 rollEach"),
        ("'type': 'create:mixing', 'ingredients': [{'item': 'm:a'}, {'fluid': 'm:f', 'amount': 9}, {'item': 'm:a'}], 'results': [{'id': 'm:g', 'amount': 5}]",
         "2 m:a + 9 fluid/m:f > 5 fluid/m:g"),
        ("'type': 'mekanism:purifying', 'item_input': {'item': 'm:a', 'count': 1}, 'chemical_input': {'chemical': 'm:c', 'amount': 2}, 'output': {'id': 'm:b'}, 'per_tick_usage': true",
         "1 m:a + 400 chemical/m:c > 1 m:b"),
        ("'type': 'modern_industrialization:packer', 'eu': 2, 'duration': 9, 'item_inputs': {'item': 'm:a', 'probability': 0}, 'item_outputs': {'item': 'm:b', 'amount': 4}",
         "1 m:a keep > 4 m:b"),
        ("'type': 'modern_industrialization:forge_hammer', 'ingredient': {'item': 'm:a'}, 'count': 2, 'result': {'id': 'm:b'}", "2 m:a > 1 m:b"),
        ("'type': 'farmersdelight:cutting', 'ingredients': [{'item': 'm:a'}], 'tool': {'item': 'm:knife'}, 'result': [{'item': {'id': 'm:b', 'count': 2}}]",
         "1 m:a + 1 m:knife wear 1 > 2 m:b"),
        ("'type': 'techreborn:industrial_grinder', 'power': 64, 'time': 100, 'ingredients': [{'item': 'm:a', 'count': 3}], 'outputs': [{'id': 'm:b'}],
          'fluid': {'fluid': {'fluid': 'water'}, 'amount': {'value': 81000}}", "3 m:a + 81000 fluid/minecraft:water > 1 m:b"),
    ] {
        assert_eq!(reading(one("", &format!("{{{recipe}}}")).book(), "m:r"), expected);
    }
}

const CARVED: Files<'_> = &[
    (PATH, "{'type': 'tfc:advanced_shapeless_crafting', 'ingredients': [{'item': 'bone'}, {'tag': 'c:tools/knife'}],
      'remainder': {'modifiers': [{'type': 'tfc:damage_crafting_remainder'}]}, 'result': {'id': 'm:needle'}}"),
    ("p/data/c/tags/item/tools/knife.json", "{'values': ['m:knife']}"),
];

#[test]
fn a_mods_table_recipe_wears_its_knife_at_the_table() {
    let pack = read("", CARVED);
    assert_eq!(pack.book().recipe("m:r").unwrap().kind(), RecipeKind::Shapeless);
    assert_crafts(pack.book(), &[("m:knife~4 bone", "m:needle m:knife~5")]);
    assert_eq!(
        try_read(target("").bundled_mappings(false), CARVED).unwrap().report().skipped().len(),
        1
    );
}

#[test]
fn conflicts_at_a_mapped_station_fail_the_check() {
    let mix = |more: &str, made: &str| {
        format!(
            "{{'type': 'create:mixing', 'ingredients': [{{'item': 'clay'}}{more}], 'results': [{{'item': '{made}'}}]}}"
        )
    };
    let folder = on_disk(&[
        ("p/data/m/recipe/glazed.json", &mix(", {'item': 'coal'}", "m:glazed")),
        ("p/data/m/recipe/tile.json", &mix("", "m:tile")),
        ("allow.txt", "create:mixing"),
    ]);
    let plain = folder.run("check p");
    assert_has(&plain.out, &["m:tile (1 x m:tile) wins over 1 recipe"]);
    let statuses = ["--allow allow.txt", "--no-mappings"]
        .map(|options| folder.run(&format!("check p {options}")).status);
    assert_eq!((plain.status, statuses), (1, [0, 1]));
}

#[test]
fn a_number_that_nothing_reads_is_never_dropped_from_an_input() {
    let slips = [
        ("'count': 2}]", "'size': 2}]", "no mapping reads /inputs/*/size"),
        ("'pressure': 4", "'waterPerTick': 4", "no mapping reads /waterPerTick"),
        ("'pressure': 4", "'expended_amount': 4", "no mapping reads /expended_amount"),
        (", 'amount': 250", "", "no \"quantity\" is found for the fluid"),
        ("'mould': 'm:mould'", "'mould': [{'item': 'm:mould', 'count': 2}]", "/mould"),
        ("'duration': 50", "'duration': 2.5", "for /duration"),
    ];
    for (from, to, reason) in slips {
        let compiled = try_read(with(PRESS), &[WATER, (PATH, &PLATE.replace(from, to))]).unwrap();
        assert_eq!(compiled.book().recipes().len(), 0, "{to}");
        assert_has(compiled.report().skipped()[0].reason(), &[reason]);
    }
    let powered = PLATE.replace("'pressure': 4", "'energy_per_tick': 4");
    assert_eq!(
        try_read(with(PRESS), &[WATER, (PATH, &powered)]).unwrap().book().recipes().len(),
        1
    );
}

#[test]
fn a_mapping_that_cannot_be_meant_is_refused_and_an_idle_one_warned_of() {
    let cases = [
        ("'keep': true", "'keep': true, 'wear': 1", "always kept"),
        ("'keep': true", "'wear': 1, 'chance': 0.5", "only an item can have \"wear\""),
        ("'keep': true", "'keep': 'true'", "no quotes"),
        ("'keep': true", "'each': '/moulds'", "not both"),
        ("'chance': '/probability'", "'item': '#m:plates'", "not a tag"),
        ("'ticks'", "'when': {'/tier': 2}, 'ticks'", "applies to no recipe"),
    ];
    for (from, to, message) in cases {
        assert_has(
            told(&try_read(with(&PRESS.replace(from, to)), &[WATER, (PATH, PLATE)])),
            &["m.json:", message],
        );
    }
}
