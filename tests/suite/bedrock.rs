//! Bedrock Edition's packs, written out here in small.

use craftdex::workshop::{AllUnlocked, Crafter, Inventory};
use craftdex::{Book, Compiled, Compiler};
use serde_json::{Value, json};

use crate::kit::laws::hostile::zip_of;
use crate::support::*;

const MANIFEST: &str = r#"{"header": {}, "modules": [{"type": "data"}]}"#;

/// `fields` lack their braces, and have `'` for `"`.
fn recipe(kind: &str, id: &str, fields: &str) -> String {
    let unlock = if fields.contains("'unlock'") { "" } else { "'unlock': {'context': 'None'}, " };
    let body = format!("{{'description': {{'identifier': '{id}'}}, {unlock}{fields}}}");
    format!("{{'format_version': '1.20.10', 'minecraft:recipe_{kind}': {body}}}")
        .replace('\'', "\"")
}

fn shapeless(id: &str, ingredients: &str, result: &str, more: &str) -> String {
    recipe(
        "shapeless",
        id,
        &format!(
            "'tags': ['crafting_table'], 'ingredients': [{ingredients}], 'result': {result}, {more}"
        ),
    )
}

fn files(recipes: &[String]) -> Vec<(String, String)> {
    let numbered = recipes
        .iter()
        .enumerate()
        .map(|(n, json)| (format!("recipes/deep/{n}.json"), json.clone()));
    numbered.chain([("manifest.json".into(), MANIFEST.into())]).collect()
}

fn server_data() -> Vec<u8> {
    let blocks = ["piston", "sand", "red_sand", "oak_log", "birch_log"];
    let others = ["log", "dye", "ink_sac", "lapis_lazuli", "mutton", "bed", "stick"];
    let numbered = (-2..).zip(blocks).chain((300..).zip(others));
    let items: Value = numbered
        .map(|(id, name)| (format!("minecraft:{name}"), json!({"runtime_id": id})))
        .collect();
    let names = json!({
        "simple": {"minecraft:muttonraw": "minecraft:mutton"},
        "complex": {
            "minecraft:dye": {"0": "minecraft:ink_sac", "4": "minecraft:lapis_lazuli"},
            "minecraft:log": {"0": "minecraft:oak_log", "2": "minecraft:birch_log"},
            "minecraft:sand": {"1": "minecraft:red_sand"},
        },
    });
    let recipes = json!([{"block": "crafting_table", "input": [{"name": "minecraft:bed"}], "output": ["minecraft:stick"]}]);
    let tags = json!({
        "minecraft:beds": ["minecraft:bed"],
        "minecraft:transform_templates": ["minecraft:stick"],
        "minecraft:transformable_items": ["minecraft:bed"],
        "minecraft:transform_materials": ["minecraft:sand"],
        "minecraft:trim_templates": ["minecraft:stick"],
        "minecraft:trimmable_armors": ["minecraft:bed"],
        "minecraft:trim_materials": ["minecraft:piston"],
    });
    zip_of([
        ("required_item_list.json", items.to_string()),
        ("r16_to_current_item_map.json", names.to_string()),
        ("item_tags.json", tags.to_string()),
        ("recipes/shapeless_crafting.json", recipes.to_string()),
    ])
}

fn stacked(packs: &[&[String]]) -> Compiler {
    let add = |compiler: Compiler, (n, recipes): (usize, &&[String])| {
        compiler.source_bytes(format!("{n}.mcpack"), zip_of(files(recipes)))
    };
    packs.iter().enumerate().fold(Compiler::new().items_bytes("data.zip", server_data()), add)
}

/// Every recipe is accounted for, and the archive stacks to itself.
fn compiled(compiler: Compiler) -> Compiled {
    let compiled = compiler.compile().unwrap();
    let (book, report) = (compiled.book(), compiled.report());
    let fates =
        book.recipes().len() + report.overridden() + report.disabled() + report.skipped().len();
    assert_eq!(report.read(), fates);
    assert_eq!(Compiler::new().book(book).compile().unwrap().book(), book);
    compiled
}

fn book_of(recipes: &[String]) -> Book {
    compiled(stacked(&[recipes])).into_book()
}

#[test]
fn names_are_read_as_the_game_reads_them() {
    let book = book_of(&[
        shapeless("m:a", "'muttonRaw', {'item': 'dye', 'data': 4}", "'Bed:3'", ""),
        shapeless(
            "m:b",
            "{'item': 'log', 'count': 2}",
            "{'item': 'piston', 'data': 1, 'count': 2}",
            "",
        ),
        shapeless("m:c", "{'item': 'minecraft:bed:3'}, 'sand'", "'dye'", ""),
        shapeless("m:d", "{'tag': 'beds'}, 'sand', 'stick'", "'log:2'", "")
            .replace("1.20.10", "1.20.30"),
    ]);
    assert_crafts(
        &book,
        &[
            ("mutton lapis_lazuli", "bed@3"),
            ("mutton ink_sac", ""),
            ("oak_log birch_log", "piston*2"),
            ("oak_log", ""),
            ("bed@3 red_sand", "ink_sac"),
            ("bed@2 sand", ""),
            ("bed@9 sand stick@1", "birch_log"),
            ("bed red_sand stick", ""),
        ],
    );
    assert!(book.item("log").is_err());
}

#[test]
fn patterns_are_padded_trimmed_and_mirrored() {
    let shaped = |id, pattern, more| {
        let fields = format!(
            "'tags': ['crafting_table'], 'pattern': {pattern}, 'key': {{'S': {{'item': 'stick', 'count': 5}}, 'B': 'bed', 'U': 'sand'}}, 'result': 'piston', {more}"
        );
        recipe("shaped", id, &fields)
    };
    let made = stacked(&[&[
        shaped("m:a", "['SS', 'S']", ""),
        shaped("m:b", "['   ', 'BS?']", "'assume_symmetry': false"),
    ]])
    .compile();
    assert_has(told(&made), &["does not define '?'", "warning[trimmed-pattern]"]);
    let cases = [
        ("stick stick / stick .", "piston"),
        ("stick stick / . stick", "piston"),
        ("bed stick", "piston"),
        ("stick bed", ""),
    ];
    assert_crafts(made.unwrap().book(), &cases);
}

#[test]
fn the_higher_pack_wins_then_the_lower_priority_then_the_shape_then_the_identifier() {
    let plain =
        |id, priority| shapeless(id, "'stick'", "'bed'", &format!("'priority': {priority}"));
    let shaped = recipe(
        "shaped",
        "m:z",
        "'tags': ['crafting_table'], 'pattern': ['S'], 'key': {'S': 'stick'}, 'result': 'bed'",
    );
    let (low, high) =
        ([plain("m:b", 0), plain("m:a", 0), plain("m:y", -9), shaped], [plain("m:late", 50)]);
    let book = compiled(stacked(&[&low, &high])).into_book();
    let all = ask(&book, json!({"query": "match", "grid": [["stick"]], "all": true}));
    assert_eq!(all["all"], json!(["m:late", "m:y", "m:z", "m:a", "m:b"]));

    let base = compiled(stacked(&[&low])).into_book();
    let in_steps = Compiler::new().book(&base).source_bytes("1.mcpack", zip_of(files(&high)));
    assert_eq!(compiled(in_steps).book(), &book);
}

#[test]
fn a_recipe_is_replaced_at_all_its_stations_by_identifier_and_type() {
    let cooked = |tags, output| {
        recipe("furnace", "m:a", &format!("'tags': {tags}, 'input': 'sand', 'output': '{output}'"))
    };
    let low = [
        cooked("['furnace', 'smoker', 'soul_campfire', 'm_kiln']", "bed"),
        shapeless("m:a", "'stick'", "'bed'", ""),
    ];
    let book = book_of(&low);
    for station in ["smelting", "smoking", "soul_campfire", "m_kiln"] {
        assert_eq!(craft_at(&book, station, "sand"), "bed");
    }
    assert_eq!(book.station("soul_campfire").unwrap().cooking_time(), Some(seconds(30)));

    let replaced = compiled(stacked(&[&low, &[cooked("['blast_furnace']", "mutton")]]));
    let stations: Vec<_> = replaced.book().recipes().map(|recipe| recipe.station()).collect();
    assert_eq!((stations, replaced.report().overridden()), (vec!["crafting", "blasting"], 4));
    let removed = compiled(stacked(&[&low, &[recipe("furnace", "m:a", "'tags': ['']")]]));
    assert_eq!((removed.book().recipes().len(), removed.report().disabled()), (1, 1));
}

#[test]
fn an_archive_leaves_a_lower_recipe_of_another_type_as_its_pack_does() {
    let low = [shapeless("m:a", "'stick'", "'bed'", "'unlock': ['stick']")];
    let cooked = "'tags': ['furnace'], 'input': 'sand', 'output': 'mutton', 'unlock': ['sand']";
    let high = [recipe("furnace", "m:a", cooked)];
    let facts = |book: &Book| {
        let fact = |it: craftdex::Recipe<'_>| {
            let unlocks = Vec::from_iter(
                it.unlocked_by().map(|member| book.item_by_id(member.item()).unwrap().name()),
            );
            format!("{} {} {} {unlocks:?}", it.name(), it.station(), it.priority())
        };
        Vec::from_iter(book.recipes().map(fact))
    };
    let archived = compiled(stacked(&[&low]).book(&book_of(&high))).into_book();
    assert_eq!(facts(&archived), facts(compiled(stacked(&[&low, &high])).book()));
    assert_eq!(archived.recipes().len(), 2);

    let removal = zip_of(files(&[recipe("furnace", "m:a", "'tags': ['']")]));
    let removed = compiled(Compiler::new().book(&archived).source_bytes("top.zip", removal));
    assert_eq!(facts(removed.book()), facts(&book_of(&low)));
}

#[test]
fn of_one_identifier_in_a_pack_the_higher_format_counts_and_then_the_later_file() {
    let making = |result| shapeless("m:a", "'stick'", result, "");
    let older = making("'mutton'").replace("1.20.10", "1.12");
    assert_crafts(&book_of(&[making("'sand'"), making("'bed'"), older]), &[("stick", "bed")]);
}

#[test]
fn a_mix_works_in_every_bottle_and_a_new_bottle_keeps_the_potion() {
    let brew = |kind, fields| recipe(kind, kind, &format!("'tags': ['brewing_stand'], {fields}"));
    let book = book_of(&[
        brew(
            "brewing_mix",
            "'input': 'minecraft:potion_type:Awkward', 'reagent': 'stick', 'output': 'minecraft:potion_type:strength'",
        ),
        brew(
            "brewing_container",
            "'input': 'potion', 'reagent': 'sand', 'output': 'splash_potion'",
        ),
    ]);
    let cases = [
        ("potion@4 stick", "potion@31"),
        ("lingering_potion@4 stick", "lingering_potion@31"),
        ("potion@46 sand", "splash_potion@46"),
        ("potion@3 stick", ""),
        ("stick potion@4", ""),
    ];
    cases
        .iter()
        .for_each(|(grid, made)| assert_eq!(craft_at(&book, "brewing", grid), *made, "{grid}"));
}

#[test]
fn smithing_keeps_the_data_of_its_base() {
    let roles = "'tags': ['smithing_table'], 'template': 'stick', 'base': {'tag': 'beds'}";
    let book = book_of(&[
        recipe(
            "smithing_transform",
            "m:a",
            &format!("{roles}, 'addition': 'sand', 'result': 'mutton'"),
        ),
        recipe("smithing_trim", "m:b", &format!("{roles}, 'addition': 'piston'")),
    ]);
    assert_eq!(
        craft_at(&book, "smithing", "stick bed~3{'name':'Bo'} sand"),
        "mutton~3{'name':'Bo'}"
    );
    assert_has(craft_at(&book, "smithing", "stick bed piston"), &["bed{'Trim'"]);
}

#[test]
fn further_results_are_remainders() {
    let book = book_of(&[shapeless(
        "m:cake",
        "{'item': 'milk_bucket', 'count': 3}",
        "['cake', {'item': 'bucket', 'count': 3}]",
        "",
    )]);
    let answer = ask(
        &book,
        json!({"query": "match", "grid": [[null, "milk_bucket"], ["milk_bucket", "milk_bucket"]]}),
    );
    let bucket = |cell| json!({"cell": cell, "item": "minecraft:bucket", "count": 1});
    assert_eq!(answer["remainders"], json!([1, 2, 3].map(bucket)));
    assert_eq!(answer.get("extras"), None);
    let (mut bag, mut crafter) = bench(&book, &"milk_bucket ".repeat(6));
    crafter.craft(&mut bag, "m:cake", 2, &AllUnlocked).unwrap();
    assert_eq!(contents(&bag), "bucket*6 cake*2 . . . .");
}

#[test]
fn unlocks_are_items_tags_or_a_context() {
    let book = book_of(&[
        shapeless(
            "m:a",
            "'stick'",
            "'bed'",
            "'unlock': [{'item': 'dye', 'data': 4}, {'tag': 'beds'}]",
        ),
        shapeless("m:b", "'sand'", "'bed'", "'unlock': {'context': 'PlayerInWater'}"),
    ]);
    let details = |name| ask(&book, json!({"query": "inspect", "name": name}))["recipes"][0].take();
    assert_eq!(
        details("m:a")["unlockedBy"],
        json!(["minecraft:bed@*", "minecraft:lapis_lazuli@*"])
    );
    assert_eq!(details("m:b")["unlockTriggers"], json!([{"context": "PlayerInWater"}]));
}

#[test]
fn a_custom_item_has_its_components_until_a_higher_pack_replaces_it() {
    let pack = |components: Value| {
        let item = json!({"minecraft:item": {"description": {"identifier": "m:Gem"}, "components": components}});
        let file = ("items/a/gem.json".to_owned(), format!("\u{feff}// A gem\n{item}"));
        zip_of(
            files(&[shapeless("m:a", "{'tag': 'beds'}", "'stick'", "")]).into_iter().chain([file]),
        )
    };
    let low = pack(json!({
        "minecraft:max_stack_size": {"value": 8}, "minecraft:fuel": 2.5, "minecraft:display_name": {"value": "Red Gem"},
        "minecraft:durability": {"max_durability": 70}, "minecraft:tags": {"tags": ["minecraft:beds"]},
    }));
    let facts = |book: &Book| {
        let gem = book.item("m:gem").unwrap();
        (gem.max_stack(), gem.fuel_ticks(), gem.max_damage(), craft_at(book, "crafting", "m:gem"))
    };
    let book = compiled(stacked(&[]).source_bytes("low.zip", &low)).into_book();
    assert_eq!(
        (facts(&book), book.item("m:gem").unwrap().label()),
        ((8, 50, 70, "stick".into()), "Red Gem")
    );
    let high = pack(json!({"minecraft:max_damage": 5}));
    let archived = compiled(stacked(&[]).source_bytes("high.zip", &high)).into_book();
    let below = || Compiler::new().book(&book);
    for stack in [below().source_bytes("high.zip", &high), below().book(&archived)] {
        assert_eq!(facts(compiled(stack).book()), (64, 0, 5, String::new()));
    }
}

#[test]
fn an_add_on_gives_its_behaviour_packs_in_the_order_of_their_paths() {
    let making = |result| files(&[shapeless("m:a", "'stick'", result, "")]);
    let within = |folder: &'static str, files: Vec<(String, String)>| {
        files.into_iter().map(move |(path, json)| (format!("{folder}/{path}"), json.into_bytes()))
    };
    let mut resources = making("'mutton'");
    resources[1].1 = MANIFEST.replace("data", "resources");
    let inner = zip_of([("b.mcpack", zip_of(making("'bed'")))]);
    let parts = within("a", making("'sand'"))
        .chain(within("c", resources))
        .chain([("b.mcaddon".to_owned(), inner)]);
    let made = compiled(stacked(&[]).source_bytes("all.mcaddon", zip_of(parts)));
    assert_eq!((made.report().read(), made.report().diagnostics().len()), (2, 0));
    assert_crafts(made.book(), &[("stick", "bed")]);
}

#[test]
fn what_cannot_be_read_is_skipped_with_its_reason_and_place() {
    let made = compiled(stacked(&[&[
        "{\n?".to_owned(),
        shapeless(
            "m:molang",
            "'stick'",
            "{'item': 'spawn_egg', 'data': 'q.get_actor_info_id(1)'}",
            "",
        ),
        recipe("material_reduction", "m:lab", "'tags': ['material_reducer']"),
        shapeless("m:many", "{'item': 'stick', 'count': 9}, 'sand'", "'bed'", ""),
        shapeless("m:potion", "'potion_type:strenght'", "'bed'", ""),
        shapeless("m:name", "'a@b'", "'bed'", ""),
    ]]));
    let reasons = Vec::from_iter(made.report().skipped_by_reason());
    let unsupported =
        ["unsupported Molang in \"data\"", "unsupported type minecraft:recipe_material_reduction"];
    assert_eq!(reasons, [("broken file", 4), (unsupported[0], 1), (unsupported[1], 1)]);
    assert_has(
        told(&Ok(made)),
        &["recipes/deep/0.json:2:1", "at most 9", "did you mean \"strength\""],
    );

    let unlisted = zip_of([("manifest.json", "{}"), ("recipes/a.json", "{}")]);
    let made = compiled(Compiler::new().source_bytes("a.zip", unlisted));
    assert_eq!(made.report().skipped()[0].reason(), "ignored pack");
}

#[test]
fn server_data_has_recipes_only_as_a_source_and_names_items_from_any_place() {
    let pack = zip_of(files(&[shapeless("m:a", "'muttonRaw'", "'bed'", "")]));
    let book = compiled(
        Compiler::new().source_bytes("a.zip", pack).source_bytes("data.zip", server_data()),
    )
    .into_book();
    assert_crafts(&book, &[("mutton", "bed"), ("bed", "stick"), ("bed@1", "")]);
    assert_eq!(book_of(&[]).recipes().len(), 0);
}

#[test]
fn a_deprecated_recipe_matches_at_its_own_station_and_is_in_no_plan() {
    let book = book_of(&[recipe(
        "furnace",
        "m:old",
        "'tags': ['deprecated'], 'input': 'sand', 'output': 'bed'",
    )]);
    assert_eq!(craft_at(&book, "deprecated", "sand"), "bed");
    assert!(book.station("deprecated").unwrap().is_retired());
    assert_eq!(
        ask(&book, json!({"query": "plan", "goal": {"bed": 1}, "stock": {"sand": 1}}))["status"],
        "MissingIngredients"
    );
    assert!(
        Crafter::new(&book, &Inventory::new(&book, 1).unwrap())
            .unwrap()
            .recipes(&AllUnlocked)
            .is_empty()
    );
}

#[test]
fn the_two_editions_do_not_stack() {
    let java = zip_of([("pack.mcmeta", "{}")]);
    let both = Compiler::new().book(&book_of(&[])).source_bytes("java.zip", java);
    assert_has(both.compile().unwrap_err(), &["cannot be in one book"]);
}

#[test]
fn a_file_replaces_its_recorded_twin_so_that_an_add_on_can_remove_both() {
    let game = zip_of(files(&[shapeless("m:a", "'bed'", "'stick'", "")]));
    let removal = zip_of(files(&[recipe("shapeless", "m:a", "'tags': ['']")]));
    let both =
        || Compiler::new().source_bytes("data.zip", server_data()).source_bytes("game.zip", &game);
    assert_eq!(compiled(both()).book().recipes().len(), 1);

    // As archives too.
    let archive = |bytes| compiled(stacked(&[]).source_bytes("pack.zip", bytes)).into_book();
    let recorded = Compiler::new().source_bytes("data.zip", server_data());
    for stack in [
        both().source_bytes("add-on.zip", &removal),
        both().book(&archive(&removal)),
        recorded.book(&archive(&game)).book(&archive(&removal)),
    ] {
        assert_eq!(compiled(stack).book().recipes().len(), 0);
    }
}

#[test]
fn what_has_no_effect_on_the_packs_below_is_told() {
    let low = [shapeless("m:a", "'dye:4'", "'bed'", "")];
    let removal = |kind| [recipe(kind, "m:a", "'tags': ['']")];
    assert_has(
        told(&stacked(&[&low, &removal("shaped")]).compile()),
        &["1.mcpack", "no lower pack has a shaped recipe \"m:a\" to remove"],
    );
    for quiet in [stacked(&[&low, &removal("shapeless")]), stacked(&[&removal("shaped")])] {
        assert_eq!(compiled(quiet).report().diagnostics(), []);
    }
}

#[test]
fn a_file_that_only_the_game_can_follow_still_replaces_the_lower_one() {
    let molang = "{'item': 'spawn_egg', 'data': 'q.get_actor_info_id(1)'}";
    let low = [
        shapeless("m:a", "'stick'", "'bed'", ""),
        shapeless("m:b", "'sand'", "'bed'", &format!("'unlock': [{molang}]")),
    ];
    let book = compiled(stacked(&[&low, &[shapeless("m:a", "'stick'", molang, "")]])).into_book();
    assert_crafts(&book, &[("stick", ""), ("sand", "bed")]);
}

#[test]
fn stray_files_are_named_and_do_not_change_the_edition() {
    let own = files(&[shapeless("m:a", "'stick'", "'bed'", "")]);
    let strays = ["tools/t.jar", "data/x/recipes/a.json", "Recipes/b.json", "recipes/c.jsonc"];
    let pack = zip_of(own.into_iter().chain(strays.map(|path| (path.to_owned(), String::new()))));
    let made = compiled(Compiler::new().source_bytes("pack.zip", pack));
    let left_out: Vec<_> = made.report().left_out().iter().map(|part| part.path()).collect();
    assert_eq!((made.book().recipes().len(), &left_out[..]), (1, &strays[2..]));
}

#[test]
fn a_closed_catalog_has_the_packs_own_items_and_blocks() {
    let block = json!({"minecraft:block": {"description": {"identifier": "m:ore"}}}).to_string();
    let recipes = files(&[
        shapeless("m:a", "'m:ore'", "'bed'", ""),
        shapeless("m:b", "'m:oar'", "'bed'", ""),
    ]);
    let pack = zip_of(recipes.into_iter().chain([("blocks/ore.json".to_owned(), block)]));
    let made = stacked(&[]).source_bytes("pack.zip", pack).closed_catalog(true).compile().unwrap();
    assert_eq!((made.book().recipes().len(), made.report().skipped()[0].id()), (1, "m:b"));
}
