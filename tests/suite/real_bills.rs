//! Bills on real packs, as a player would write them. The answers are model-labelled.

use craftdex::Book;
use craftdex::query::Answerer;
use serde_json::{Value, json};

use crate::kit::packs;

fn pack(names: &[&str]) -> Book {
    packs::stack(names).compile().unwrap().into_book()
}

fn plan(book: &Book, mut request: Value) -> Value {
    request["query"] = "plan".into();
    serde_json::from_str(&Answerer::new(book).answer_json(&request.to_string())).unwrap()
}

/// Such as `coal*1 sand*5`, without the namespaces.
fn bill(answer: &Value) -> String {
    let part =
        |(name, count): (&String, _)| format!("{}*{count}", name.rsplit(':').next().unwrap());
    let mut parts: Vec<_> = answer["missing"].as_object().unwrap().iter().map(part).collect();
    parts.sort();
    parts.join(" ")
}

#[track_caller]
fn assert_bills(book: &Book, cases: &[(&str, u32, &str)]) {
    for (item, count, expected) in cases {
        assert_eq!(bill(&plan(book, json!({"goal": {*item: count}}))), *expected, "{item}");
    }
}

const BEACON: &str = "coal*1 nether_star*1 obsidian*3 sand*5";
const PISTONS: &str = "coal*8 cobblestone*256 oak_log*48 raw_iron*64 redstone*64";

#[test]
#[ignore = "needs CRAFTDEX_PACKS"]
fn both_editions_and_the_mods_agree_on_the_games_own_items() {
    let books = ["vanilla-1.18.1", "vanilla-1.21.1", "vanilla-26.2", "bedrock-1.26.40"]
        .map(|it| pack(&[it]));
    for book in books.iter().chain([&packs::playable_mods()]) {
        let cases = [
            ("beacon", 1, BEACON),
            ("piston", 64, PISTONS),
            ("prismarine_stairs", 64, "prismarine_shard*256"),
            ("birch_sign", 3, "birch_log*2"),
            ("blue_dye", 1, "cornflower*1"),
            ("hopper", 1, "coal*1 oak_log*2 raw_iron*5"),
            ("bread", 1, "wheat*3"),
            ("cake", 1, "egg*1 milk_bucket*3 sugar_cane*2 wheat*3"),
            ("rail", 16, "coal*1 oak_log*1 raw_iron*6"),
        ];
        assert_bills(book, &cases);
    }
}

#[test]
#[ignore = "needs CRAFTDEX_PACKS"]
fn ore_is_raw_only_while_it_drops_itself() {
    for (version, expected) in [("vanilla-1.16.5", "iron_ore"), ("vanilla-1.18.1", "raw_iron")] {
        let answer = plan(&pack(&[version]), json!({"goal": {"iron_ingot": 8}}));
        assert_eq!(bill(&answer), format!("coal*1 {expected}*8"));
        assert_eq!(answer["reasons"][format!("minecraft:{expected}")], json!({"why": "raw"}));
    }
}

#[test]
#[ignore = "needs CRAFTDEX_PACKS"]
fn the_stock_and_the_options_change_a_bill_as_a_player_expects() {
    let book = pack(&["vanilla-1.21.1"]);
    let armour = json!({"netherite_helmet": 1, "netherite_boots": 1});
    let cases = [
        (json!({"goal": {"glass": 12}, "fuels": ["blaze_rod"]}), "blaze_rod*1 sand*12"),
        (json!({"goal": {"chest": 3}, "stock": {"birch_log": 4}}), "oak_log*2"),
        (json!({"goal": {"anvil": 1}, "stock": {"iron_block": 3}}), "coal*1 raw_iron*4"),
        (json!({"goal": {"hopper": 1}, "stock": {"iron_block": 1}}), "oak_log*2"),
        (json!({"goal": {"iron_bars": 16}, "stock": {"iron_ore": 6}}), "coal*1"),
        (json!({"goal": {"glass": 64}, "stock": {"oak_log": 2, "charcoal": 3}}), "coal*5 sand*64"),
        (json!({"goal": {"iron_ingot": 1}, "stock": {"iron_axe": 1, "coal": 5}}), "raw_iron*1"),
        (json!({"goal": {"#planks": 8}}), "oak_log*2"),
        (json!({"goal": {"torch": 4}, "stock": {"oak_log": 1}}), "coal*1"),
        (json!({"goal": {"torch": 4}, "stock": {"birch_log": 1}}), "coal*1"),
        (json!({"goal": {"campfire": 1}, "stock": {"oak_log": 4}}), "coal*1"),
        (json!({"goal": {"glass": 64}, "fuels": ["charcoal"]}), "charcoal*1 oak_log*8 sand*64"),
        (json!({"goal": {"glass": 800}, "fuels": ["charcoal"]}), "charcoal*1 oak_log*120 sand*800"),
        (json!({"goal": {"lantern": 1}}), "coal*2 oak_log*1 raw_iron*1"),
        (
            json!({"goal": {"chest": 2, "netherite_upgrade_smithing_template": 2}, "stock": {"birch_log": 4}}),
            "diamond*7 netherite_upgrade_smithing_template*1 netherrack*1",
        ),
        (
            json!({"goal": armour, "stock": {"netherite_upgrade_smithing_template": 1}}),
            "ancient_debris*8 coal*2 diamond*16 netherrack*1 raw_gold*8",
        ),
    ];
    for (request, expected) in cases {
        assert_eq!(bill(&plan(&book, request.clone())), expected, "{request}");
    }
    let by_hand = plan(&book, json!({"goal": {"piston": 1}, "stations": ["crafting"]}));
    let reason =
        json!({"why": "forbidden", "recipe": "minecraft:iron_ingot_from_smelting_raw_iron"});
    assert_eq!(by_hand["reasons"]["minecraft:iron_ingot"], reason);
    let smelted = plan(&book, json!({"goal": {"glass": 6}, "stock": {"sand": 6, "oak_log": 1}}));
    assert_eq!(smelted["steps"][1]["fuel"], json!({"minecraft:oak_planks": 4}));
    for (stations, expected) in [(json!([]), "smelting"), (json!(["blasting"]), "blasting")] {
        let answer = plan(&book, json!({"goal": {"iron_ingot": 1}, "stations": stations}));
        assert_eq!(answer["steps"][0]["station"], expected);
    }
}

#[test]
#[ignore = "needs CRAFTDEX_PACKS"]
fn modded_bills_start_from_what_is_found_and_use_no_exploit() {
    let book = packs::playable_mods();
    let cases = [
        (
            "mekanism:metallurgic_infuser",
            1,
            "coal*2 cobblestone*16 raw_iron*4 raw_osmium*1 redstone*2",
        ),
        ("create:brass_ingot", 16, "coal*2 raw_copper*8 raw_zinc*8"),
        ("conduit", 1, "heart_of_the_sea*1 nautilus_shell*8"),
    ];
    assert_bills(&book, &cases);
    let limits = [
        ("mekanism:steel_casing", 1, 40, 0),
        ("mekanism:alloy_reinforced", 16, 150, 4),
        ("mekanism:digital_miner", 1, 400, 10),
        ("farmersdelight:hamburger", 1, 15, 0),
    ];
    for (item, count, crafts, diamonds) in limits {
        let answer = plan(&book, json!({"goal": {item: count}}));
        assert!(answer["crafts"].as_u64().unwrap() <= crafts, "{answer}");
        assert!(
            answer["missing"]["minecraft:diamond"].as_u64().unwrap_or(0) <= diamonds,
            "{answer}"
        );
    }
    let sticks =
        plan(&book, json!({"goal": {"stick": 1000}, "stock": {"oak_log": 999, "oak_stairs": 200}}));
    assert_eq!(sticks["leftovers"]["minecraft:oak_stairs"], 200);
    let steel = plan(
        &book,
        json!({"goal": {"mekanism:ingot_steel": 8}, "forbid": ["@modern_industrialization"]}),
    );
    assert!(
        steel["crafts"] != 0 && !steel["steps"].to_string().contains("modern_industrialization")
    );
}

#[test]
#[ignore = "needs CRAFTDEX_PACKS"]
fn a_recipe_that_a_mod_removes_is_named() {
    let answer = plan(&packs::modded(), json!({"goal": {"enchanting_table": 1}}));
    let reason = json!({"why": "removed", "recipe": "minecraft:enchanting_table", "source": "mod-1.21.1-tfc.zip"});
    assert_eq!(answer["reasons"]["minecraft:enchanting_table"], reason);
}

#[test]
#[ignore = "needs CRAFTDEX_PACKS"]
fn a_bill_does_not_mine_iron_beside_a_stack_of_iron_blocks() {
    let book = packs::playable_mods();
    for count in [1, 8, 64] {
        let stock = json!({"iron_block": 64, "raw_iron": count});
        let request = json!({"goal": {"mekanismtools:steel_axe": count}, "stock": stock});
        let bill = bill(&plan(&book, request));
        assert!(bill.starts_with("coal*") && !bill.contains("iron"), "{bill}");
    }
}
