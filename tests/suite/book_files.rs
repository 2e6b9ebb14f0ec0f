//! Book files, plain recipe books and catalogs.

use craftdex::{CompileError, Compiled, Compiler};

use crate::kit;
use crate::support::*;

#[test]
fn each_fault_has_its_place_and_cause() {
    let recipe = |fields: &str| format!("'recipes': [{{'id': 'r', {fields}}}]");
    let cases: [(String, &[&str]); 15] = [
        ("'items': [1 2]".into(), &["error[syntax]: book.json:2:"]),
        (
            format!("'items': ['stick', 'x'], {}", recipe("'shapeless': ['stik'], 'result': 'x'")),
            &["book.json:2:64", "did you mean \"stick\""],
        ),
        (
            "'items': ['apple', 'blueberry'], 'tags': {'fruit': ['apple', '#berry'], 'berry': ['bluebery']}".into(),
            &["#fruit > #berry", "\"bluebery\""],
        ),
        ("'tags': {'a': ['x', '#b'], 'b': ['y', '#a']}".into(), &["error[tag-cycle]", "#a > #b > #a"]),
        (
            recipe("'shapeless': ['#wod'], 'result': 'x'") + ", 'tags': {'wood': ['oak']}",
            &["#wod is not defined", "\"wood\""],
        ),
        (recipe("'pattern': ['aa', 'a'], 'key': {'a': 'x'}, 'result': 'x'"), &["2:43", "this row is 1 wide"]),
        (recipe("'pattern': ['ab'], 'key': {'a': 'x'}, 'result': 'x'"), &["uses 'b'"]),
        (recipe("'shapeless': [], 'result': 'x'"), &["number of ingredients"]),
        (recipe("'shapeless': ['x']"), &["no result"]),
        (recipe("'shapeless': ['x@70000'], 'result': 'x'"), &["0 to 65535"]),
        (
            recipe("'shapeless': ['x'], 'result': {'item': 'x', 'count': 0}"),
            &["\"count\": expected a whole number from 1"],
        ),
        (recipe("'station': 'smelting', 'seconds': 0, 'shapeless': ['x'], 'result': 'x'"), &["cooking time"]),
        (recipe("'special': 'repare'"), &["did you mean \"repair\""]),
        (recipe("'special': 'repair'}, {'id': 'r', 'special': 'repair'"), &["defined twice"]),
        ("'items': [{'id': 'a', 'number': 1}, {'id': 'b', 'number': 1}]".into(), &["both have the number 1"]),
    ];
    for (fields, parts) in cases {
        let compiled = compile(&fields);
        assert!(compiled.is_err(), "{fields}");
        assert_has(told(&compiled), parts);
    }
}

#[test]
fn all_faults_come_in_one_run() {
    let error = compile(
        "'items': ['a', {'id': 'b', 'maxStack': 0}], 'recipes': [
         {'id': 'one', 'shapeless': ['c'], 'result': 'a'},
         {'id': 'two', 'shapeless': ['a'], 'result': 'a', 'seconds': -1},
         {'id': 'three'}]",
    );
    assert_eq!(
        error.unwrap_err().errors().map(|error| error.line().unwrap()).collect::<Vec<_>>(),
        [2, 3, 4, 5]
    );
}

#[test]
fn warnings_do_not_stop_a_compile() {
    let compiled = compile(
        "'tags': {'rare': [], 'both': ['#left', '#right'], 'left': ['#end'], 'right': ['#end'], 'end': ['x']},
         'recipes': [{'id': 'r', 'shapeless': ['#rare', '#both'], 'result': {'item': 'x', 'count': 65}, 'grup': 'tool'}]",
    );
    let codes: Vec<_> = compiled
        .as_ref()
        .unwrap()
        .report()
        .diagnostics()
        .iter()
        .map(|warning| warning.code())
        .collect();
    assert_eq!(codes, ["empty-tag", "over-stack", "unknown-key"]);
    assert_eq!(compiled.unwrap().book().recipe("r").unwrap().result().unwrap().count(), 65);
}

#[test]
fn a_file_as_people_save_it_gives_the_same_archive() {
    let clean = file(
        "'items': [{'id': 'épée', 'label': 'Épée'}, 'fer'],\n'recipes': [{'id': 'r', 'pattern': ['é'], 'key': {'é': 'fer'}, 'result': 'épée'}]",
    );
    let utf16: Vec<u8> =
        format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let saved = [
        format!("\u{feff}{clean}"),
        clean.replace('\n', "\r\n"),
        format!("// note\n{}\n\n", clean.replace("]}", ",] /* end */,}")),
    ];
    for bytes in saved.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(
            Compiler::new().source_bytes("book.json", bytes).compile().unwrap().book(),
            &kit::from_files(&[&clean])
        );
    }
    let latin1: Vec<u8> = clean.chars().map(|c| c as u8).collect();
    assert_has(
        told(&Compiler::new().source_bytes("book.json", latin1).compile()),
        &["book.json:2:19", "save the file as UTF-8"],
    );
}

#[test]
fn the_last_source_that_names_the_book_wins() {
    let book = kit::from_files(&[
        &file("'id': 'first', 'version': 3"),
        &file("'id': 'second'"),
        &file(""),
    ]);
    assert_eq!((book.id(), book.version()), ("second", 3));
    assert_eq!((kit::from_files(&[&file("")]).id(), book.search_limit()), ("book", 4096));
}

const PLAIN: &str = "{'id': 'brews', 'version': 2, 'searchLimit': 64, 'note': 1, 'recipes': [
    {'id': 'tonic', 'seconds': 2, 'unlock': 'alchemy', 'icon': 'x', 'ingredients': [{'quantity': 2, 'items': ['flower', 'herb']}], 'outputs': [{'item': 'tonic', 'quantity': 1}]}]}";

fn plain(text: &str) -> Result<Compiled, CompileError> {
    Compiler::new()
        .items_bytes("items.json", include_str!("../../data/workshop-items.json"))
        .source_bytes("plain.json", text.replace('\'', "\""))
        .compile()
}

#[test]
fn a_plain_recipe_book_needs_a_catalog_and_ignores_other_keys() {
    let compiled = plain(PLAIN).unwrap();
    let (book, tonic) = (compiled.book(), compiled.book().recipe("tonic").unwrap());
    assert_eq!(
        (book.id(), book.catalog_id(), tonic.unlock(), tonic.time()),
        ("brews", "workshop-items", Some("alchemy"), seconds(2))
    );
    assert!(compiled.report().diagnostics().is_empty());
    assert_has(
        told(&Compiler::new().source_bytes("plain.json", PLAIN.replace('\'', "\"")).compile()),
        &["--items"],
    );
    assert!(plain("{'id': 'a', 'version': 1, 'searchLimit': 1, 'recipes': []}").is_ok());
}

#[test]
fn a_plain_recipe_book_is_validated() {
    let (output, group) =
        ("{'item': 'tonic', 'quantity': 1}", "{'quantity': 2, 'items': ['flower', 'herb']}");
    let recipe = &PLAIN[PLAIN.find("{'id': 'tonic'").unwrap()..PLAIN.len() - 2];
    let times = |text: &str, count: usize| vec![text; count].join(",");
    let cases = [
        ("'brews'", "'two words'".to_owned(), "an id is 1 to 128"),
        ("'id': 'tonic'", format!("'id': '{}'", "x".repeat(129)), "an id is 1 to 128"),
        ("'alchemy'", "'é'".to_owned(), "an id is 1 to 128"),
        ("'version': 2", "'version': 2147483648".to_owned(), "\"version\""),
        ("'searchLimit': 64,", String::new(), "\"searchLimit\" is missing"),
        ("'searchLimit': 64", "'searchLimit': 1000001".to_owned(), "1 to 1000000"),
        ("'seconds': 2,", String::new(), "\"seconds\" is missing"),
        ("'seconds': 2", "'seconds': -1".to_owned(), "from 0 to 18446744073"),
        ("'seconds': 2", "'seconds': 1e999".to_owned(), "finite"),
        ("'quantity': 2", "'quantity': 0".to_owned(), "\"quantity\""),
        ("'flower'", "'herb'".to_owned(), "in this group twice"),
        ("'flower'", "'flour'".to_owned(), "\"flour\" is not declared"),
        ("'flower'", times("'flower'", 16), "1 to 16 entries, not 17"),
        (group, String::new(), "1 to 16 entries, not 0"),
        (group, times(group, 17), "1 to 16 entries, not 17"),
        (output, times(output, 65), "1 to 64 entries, not 65"),
        (output, times("{'item': 'tonic', 'quantity': 2147483647}", 2), "add up to more"),
        (recipe, times(recipe, 2), "defined twice"),
        (recipe, times(recipe, 257), "0 to 256 entries"),
    ];
    for (old, new, cause) in cases {
        assert_has(plain(&PLAIN.replace(old, &new)).unwrap_err(), &["plain.json:", cause]);
    }
}

#[test]
fn a_registry_list_is_a_catalog() {
    let list = r#"[{"id": 0, "name": "air"}, {"id": 7, "name": "bow", "displayName": "Bow", "stackSize": 1, "maxDurability": 384}]"#;
    let book = Compiler::new().items_bytes("items.json", list).compile().unwrap().into_book();
    let bow = book.item("bow").unwrap();
    assert_eq!(
        (
            book.items().len(),
            bow.name(),
            bow.label(),
            bow.id().get(),
            bow.max_stack(),
            bow.max_damage()
        ),
        (1, "minecraft:bow", "Bow", 7, 1, 384)
    );
}

#[test]
fn keys_that_nothing_reads_do_not_stop_a_book() {
    let plain = r#"{"type": "recipes", "id": "b", "version": 1, "searchLimit": 9, "size": 1e999, "recipes": []}"#;
    let compiler = craftdex::Compiler::new().catalog([craftdex::define::ItemDef::new("ore")]);
    assert_eq!(compiler.source_bytes("plain", plain).compile().unwrap().book().id(), "b");
}

#[test]
fn the_limit_on_seconds_is_the_one_that_is_told() {
    let timed = |seconds: &str| {
        compile(&format!(
            "'recipes': [{{'id': 'r', 'shapeless': ['a'], 'result': 'b', 'seconds': {seconds}}}]"
        ))
    };
    assert!(timed("18446744073").is_ok());
    ["18446744074", "1e30"]
        .map(timed)
        .iter()
        .for_each(|refused| assert_has(told(refused), &["18446744073"]));
}

#[test]
fn a_family_fills_every_text_and_leaves_other_braces() {
    let book = book(
        "'recipes': [{'family': [{'id': 's_{q}', 'station': 'forge_{q}', 'group': '{q}', 'unlock': 'lore_{q}', 'meta': {'{q}': ['{q}{x}']},
            'shapeless': [{'item': 'ore', 'data': {'grade': '{q}'}}], 'result': {'item': 'sword', 'data': {'name': '{text:{q}}'}}}],
          'for': [{'q': 'fine'}]}]",
    );
    assert_eq!(craft_at(&book, "forge_fine", "ore{'grade':'fine'}"), "sword{'name':'{text:fine}'}");
    let recipe = book.recipe("s_fine").unwrap();
    assert_eq!(
        (recipe.group(), recipe.unlock(), recipe.meta().to_string()),
        ("fine", Some("lore_fine"), r#"{"fine":["fine{x}"]}"#.into())
    );
}

#[test]
fn a_book_may_have_the_default_namespace() {
    let book = book(
        "'defaultNamespace': 'minecraft', 'recipes': [{'id': 'r', 'shapeless': ['oak', 'minecraft:oak'], 'result': 'peg'}]",
    );
    assert_crafts(&book, &[("oak oak", "peg")]);
    assert_has(
        told(&compile("'defaultNamespace': 'm', 'catalog': 'items.json'")),
        &["\"defaultNamespace\" is ignored", "\"catalog\" is ignored"],
    );
}

#[test]
fn a_group_takes_count_and_item_as_an_output_does() {
    for group in ["'items': ['fiber'], 'count': 3", "'item': 'fiber', 'count': 3"] {
        let book = book(&format!(
            "'recipes': [{{'id': 'cord', 'ingredients': [{{{group}}}], 'outputs': ['cord']}}]"
        ));
        assert_eq!(book.recipe("cord").unwrap().requires()[0].quantity, 3);
    }
    let repeated = book(
        "'recipes': [{'id': 'cord', 'shapeless': [{'item': 'fiber', 'count': 2}], 'result': 'cord'}]",
    );
    assert_crafts(&repeated, &[("fiber fiber", "cord"), ("fiber", "")]);
}

#[test]
fn a_faulty_entry_of_a_list_is_lost_alone_and_fails_the_check() {
    let recipes = "'recipes': [{'id': 'r', 'station': 'press', 'ingredients': [{'items': ['a']}], 'outputs': ['b']}]";
    let lists = "'stations': [{'id': 'press', 'machine': true}, {'machine': true}],
        'unlocks': [{'recipes': 7}, {'id': 'u', 'recipes': ['r'], 'items': ['a']}]";
    let text = file(&format!("{lists}, {recipes}"));
    let book = book(&format!("{lists}, {recipes}"));
    assert!(book.station("press").unwrap().is_machine());
    assert_eq!(book.recipes_unlocked_by(&stack(&book, "a")).len(), 1);
    assert_eq!(
        crate::cli::Folder::with(&[("b.json", text.as_bytes())]).run("check b.json").status,
        1
    );
}

#[test]
fn a_misspelt_station_is_named() {
    let compiled = compile(
        "'stations': [{'id': 'forge'}], 'recipes': [
         {'id': 'r', 'station': 'forge', 'ingredients': [{'items': ['a']}], 'outputs': ['b']},
         {'id': 's', 'station': 'froge', 'ingredients': [{'items': ['b']}], 'outputs': ['c']}]",
    );
    assert_has(told(&compiled), &["warning[unknown-station]", "\"froge\"", "\"forge\""]);
}
