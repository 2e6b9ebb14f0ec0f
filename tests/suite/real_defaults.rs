//! The command's answers on real packs, with no options.

use std::process::Command;

use craftdex::Book;
use serde_json::{Value, json};

use crate::cli::{BINARY, finish};
use crate::kit::packs;
use crate::support::*;

fn ask(pack: &str, command: &str, words: &str) -> Value {
    let source = packs::path(&format!("{pack}.zip"));
    finish(Command::new(BINARY).arg(command).arg(source).args(words.split(' ')).arg("--json"))
        .json(0)
}

fn vanilla() -> Book {
    packs::stack(&["vanilla-1.21.1"]).compile().unwrap().into_book()
}

/// Whether `answer` has all the fields of `part`.
fn has(answer: &Value, part: &Value) -> bool {
    match part {
        Value::Object(fields) => fields.iter().all(|(key, value)| has(&answer[key], value)),
        _ => answer == part,
    }
}

#[test]
#[ignore = "needs CRAFTDEX_PACKS"]
fn answers_are_those_that_a_player_expects() {
    let (ready, lacking) = ("Ready", "MissingIngredients");
    let java = [
        (
            "inspect",
            "diamond_sword",
            json!({"game": "1.21.1", "item": {"maxStack": 1, "maxDamage": 1561}}),
        ),
        ("preview", "iron_ingot_from_smelting_raw_iron raw_iron=1", json!({"status": lacking})),
        (
            "preview",
            "iron_ingot_from_smelting_raw_iron raw_iron=8 coal=5 --quantity 8",
            json!({"status": ready, "ingredients": {"minecraft:raw_iron": 8, "minecraft:coal": 1}}),
        ),
        (
            "plan",
            "iron_ingot=1 --have raw_iron=1 bow=1 coal=5",
            json!({"status": ready, "leftovers": {"minecraft:bow": 1, "minecraft:coal": 4}}),
        ),
        (
            "plan",
            "glass=8 --have sand=8 bookshelf=6",
            json!({"missing": {"minecraft:coal": 1}, "leftovers": {"minecraft:bookshelf": 6}}),
        ),
        (
            "plan",
            "lantern=1 --have iron_pickaxe=1 raw_iron=64 coal=64 torch=1 iron_nugget=7",
            json!({"status": ready, "leftovers": {"minecraft:iron_pickaxe": 1}}),
        ),
        (
            "plan",
            "iron_nugget=1 --have iron_pickaxe=1 coal=1 --spend iron_pickaxe",
            json!({"status": ready, "crafts": 1}),
        ),
        (
            "plan",
            "dispenser=1 --have bow=1 cobblestone=7 redstone=1",
            json!({"status": ready, "crafts": 1}),
        ),
    ];
    let bedrock = [
        ("inspect", "diamond_sword", json!({"item": {"maxStack": 1}})),
        (
            "plan",
            "piston=1",
            json!({"missing": {"minecraft:cobblestone": 4, "minecraft:redstone": 1}}),
        ),
    ];
    for (pack, cases) in [("vanilla-1.21.1", &java[..]), ("bedrock-1.26.40", &bedrock)] {
        for (command, words, expected) in cases {
            let answer = ask(pack, command, words);
            assert!(has(&answer, expected), "{command} {words}: {answer}");
        }
    }
}

#[test]
#[ignore = "needs CRAFTDEX_PACKS"]
fn the_game_brews_and_repairs() {
    let (book, potion) = (vanilla(), |name| {
        format!("potion{{'minecraft:potion_contents':{{'potion':'minecraft:{name}'}}}}")
    });
    assert_eq!(
        craft_at(&book, "brewing", &(potion("awkward") + " blaze_powder")),
        potion("strength")
    );
    assert_crafts(&book, &[("iron_pickaxe~150 iron_pickaxe~150", "iron_pickaxe~38")]);
}

#[test]
#[ignore = "needs CRAFTDEX_PACKS"]
fn a_mods_table_recipe_is_at_the_table_and_a_stew_needs_its_bowl() {
    let mods = ["mod-1.21.1-sophisticatedstorage", "mod-1.21.1-farmersdelight"];
    let sources = packs::stack(&["vanilla-1.21.1", "loader-1.21.1-neoforge", mods[0], mods[1]]);
    let book = sources.compile().unwrap().into_book();
    assert!(book.stations().all(|name| !name.starts_with("sophisticatedstorage:")));
    assert_eq!(book.recipe("sophisticatedstorage:iron_barrel").unwrap().station(), "crafting");
    for meal in ["beef_stew", "mushroom_stew"] {
        let reading = crate::mappings::reading(&book, &format!("farmersdelight:cooking/{meal}"));
        assert_has(reading, &["1 minecraft:bowl >"]);
    }
    let left = book.item("farmersdelight:milk_bottle").unwrap().remainder();
    assert_eq!(show(&book, &left), "glass_bottle");
}

#[test]
#[ignore = "needs CRAFTDEX_PACKS"]
fn the_modded_stack_compiles_as_it_does_for_its_game() {
    let sources =
        || packs::modded_paths().iter().fold(craftdex::Compiler::new(), craftdex::Compiler::source);
    let [plain, told] = [sources(), sources().game("1.21.1".parse().unwrap())]
        .map(|sources| sources.compile().unwrap().book().to_book_file().unwrap());
    assert!(plain == told);
}

#[test]
#[ignore = "needs CRAFTDEX_PACKS"]
fn a_mods_upgrade_keeps_what_the_old_item_held() {
    let expand =
        |text: &str| text.replace("S:", "sophisticatedstorage:").replace("M:", "mekanism:");
    let paxel = "iron_axe iron_pickaxe~9 iron_shovel / . stick . / . stick .";
    let cases = [
        ("shulker_shell / S:copper_chest{'a':1} / shulker_shell", "S:copper_shulker_box{'a':1}"),
        (
            ". diamond . / gold_ingot S:compacting_upgrade{'a':1} gold_ingot / redstone redstone redstone",
            "S:advanced_compacting_upgrade{'a':1}",
        ),
        (
            "M:alloy_infused M:energy_tablet M:alloy_infused / M:ingot_osmium M:basic_energy_cube{'a':1} M:ingot_osmium / M:alloy_infused M:energy_tablet M:alloy_infused",
            "M:advanced_energy_cube{'a':1}",
        ),
        (&paxel.replace("~9", ""), "mekanismtools:iron_paxel"),
        (paxel, ""),
    ];
    let book = packs::modded();
    for (grid, made) in cases {
        assert_crafts(&book, &[(&expand(grid), &expand(made))]);
    }
}
