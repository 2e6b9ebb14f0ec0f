//! The menu tab of a pack's recipe. The game's own categories are too few, and packs before 1.19.3
//! have none, so the last word of the result's name has a say.

const BY_LAST_WORD: [(&str, &[&str]); 6] = [
    ("armour", &["helmet", "chestplate", "leggings", "boots", "armor", "shield"]),
    ("transport", &["boat", "raft", "minecart", "rail", "saddle", "harness"]),
    (
        "tool",
        &[
            "pickaxe", "shovel", "axe", "hoe", "sword", "spear", "shears", "bow", "crossbow",
            "arrow", "rod", "bucket", "compass", "clock",
        ],
    ),
    ("food", &["stew", "soup", "bread", "cake", "cookie", "pie", "apple", "carrot", "sugar"]),
    (
        "mechanism",
        &[
            "button",
            "plate",
            "piston",
            "repeater",
            "comparator",
            "dispenser",
            "dropper",
            "hopper",
            "lever",
            "observer",
        ],
    ),
    (
        "structure",
        &[
            "planks", "stairs", "slab", "wall", "fence", "gate", "bricks", "door", "trapdoor",
            "wood",
        ],
    ),
];

pub(super) fn derive(category: Option<&str>, result: Option<&str>) -> &'static str {
    let word = result.and_then(|name| name.rsplit(['_', ':', '/']).next()).unwrap_or_default();
    let by_name = BY_LAST_WORD.iter().find(|(_, words)| words.contains(&word)).map(|(tab, _)| *tab);
    match (category, by_name) {
        (_, Some(tab @ ("armour" | "transport"))) => tab,
        (Some("building" | "blocks"), _) => "structure",
        (Some("redstone"), _) => "mechanism",
        (Some("equipment"), _) => "tool",
        (Some("food"), _) => "food",
        _ => by_name.unwrap_or("decoration"),
    }
}
