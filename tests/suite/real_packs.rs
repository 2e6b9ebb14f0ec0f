//! Published packs and mods, from the folder that `CRAFTDEX_PACKS` names.

use std::io::Read;

use craftdex::{Book, Compiler, Grid, Recipe, Stack, Tracker, Window};
use serde_json::Value;

use crate::kit::dice::seeded;
use crate::kit::laws::hostile::zip_of;
use crate::kit::laws::{conflicts, parity};
use crate::kit::{self, packs};
use crate::support::*;

const VANILLA: [(&str, usize); 7] = [
    ("1.13", 524),
    ("1.16.5", 859),
    ("1.18.1", 1058),
    ("1.20.1", 1174),
    ("1.21.1", 1290),
    ("1.21.4", 1370),
    ("26.2", 1585),
];

fn unzipped(name: &str) -> Vec<(String, Vec<u8>)> {
    let mut zip = zip::ZipArchive::new(std::fs::File::open(packs::path(name)).unwrap()).unwrap();
    let file = |position| {
        let (mut entry, mut bytes) = (zip.by_index(position).unwrap(), Vec::new());
        entry.read_to_end(&mut bytes).unwrap();
        (entry.name().unwrap().into_owned(), bytes)
    };
    let count =
        zip::ZipArchive::new(std::fs::File::open(packs::path(name)).unwrap()).unwrap().len();
    (0..count).map(file).collect()
}

/// The name of the last item that an ingredient of a recipe file accepts.
fn pick(book: &Book, ingredient: &Value) -> String {
    let tag =
        ingredient["tag"].as_str().or(ingredient.as_str().and_then(|name| name.strip_prefix('#')));
    match (ingredient, tag) {
        (_, Some(tag)) => show(book, [&book.tag(tag).unwrap().last().unwrap().example()]),
        (Value::Array(list), _) => pick(book, &list[list.len() - 1]),
        (Value::Null, _) => ".".to_owned(),
        _ => ingredient["item"].as_str().or(ingredient.as_str()).unwrap().to_owned(),
    }
}

/// The station, a grid, and for a file that states no result, the item that it must make.
fn grid_of(book: &Book, file: &Value) -> (&'static str, String, &'static str) {
    let or = |field: &str, usual: &str| {
        if file[field].is_null() { usual.to_owned() } else { pick(book, &file[field]) }
    };
    let row =
        |fields: &[&str]| fields.iter().map(|field| or(field, ".")).collect::<Vec<_>>().join(" ");
    let ring = |ring: String, centre: String| {
        format!("{ring} {ring} {ring} / {ring} {centre} {ring} / {ring} {ring} {ring}")
    };
    let dye = or("dye", "blue_dye").replace(
        "blue_dye",
        if book.item("blue_dye").is_ok() { "blue_dye" } else { "lapis_lazuli" },
    );
    let layers = "{'minecraft:banner_patterns':[1],'BlockEntityTag':{'Patterns':[1]}}";
    let (grid, made) = match file["type"]
        .as_str()
        .unwrap()
        .trim_start_matches("minecraft:")
        .trim_start_matches("crafting_")
        .trim_start_matches("special_")
    {
        "smelting" => return ("smelting", row(&["ingredient"]), ""),
        "blasting" => return ("blasting", row(&["ingredient"]), ""),
        "smoking" => return ("smoking", row(&["ingredient"]), ""),
        "campfire_cooking" => return ("campfire", row(&["ingredient"]), ""),
        "stonecutting" => return ("stonecutting", row(&["ingredient"]), ""),
        "smithing" | "smithing_transform" => {
            return ("smithing", row(&["template", "base", "addition"]), "");
        }
        "smithing_trim" => {
            return (
                "smithing",
                format!("{} iron_boots {}", row(&["template"]), row(&["addition"])),
                "iron_boots",
            );
        }
        "shaped" => {
            let line = |line: &Value| {
                line.as_str()
                    .unwrap()
                    .chars()
                    .map(|key| pick(book, &file["key"][key.to_string()]))
                    .collect::<Vec<_>>()
                    .join(" ")
            };
            (
                file["pattern"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .map(line)
                    .collect::<Vec<_>>()
                    .join(" / "),
                "",
            )
        }
        "shapeless" => (
            file["ingredients"]
                .as_array()
                .unwrap()
                .iter()
                .map(|each| pick(book, each))
                .collect::<Vec<_>>()
                .join(" "),
            "",
        ),
        "transmute" => {
            let plain = ["bundle", "shulker_box", "filled_map"]
                .into_iter()
                .find(|name| file["input"].as_str().unwrap().contains(name));
            (format!("{} {}", plain.unwrap(), row(&["material"])), "")
        }
        "armordye" | "dye" => (format!("{} {dye}", or("target", "leather_boots")), "leather_boots"),
        "imbue" | "tippedarrow" => {
            (ring(or("material", "arrow"), or("source", "lingering_potion")), "tipped_arrow")
        }
        "decorated_pot" => (
            format!(". {0} . / {0} . brick / . {0} .", or("back", "angler_pottery_sherd")),
            "decorated_pot",
        ),
        "bannerduplicate" => (format!("{0}{layers} {0}", or("banner", "red_banner")), "red_banner"),
        "banneraddpattern" => (format!("red_banner . . / . . . / {dye} {dye} {dye}"), "red_banner"),
        "bookcloning" => (
            format!(
                "written_book{{'minecraft:written_book_content':{{}}}} {}",
                or("material", "writable_book")
            ),
            "written_book",
        ),
        "firework_rocket" => ("paper gunpowder gunpowder".to_owned(), "firework_rocket"),
        "firework_star" => (format!("gunpowder {dye} creeper_head"), "firework_star"),
        "firework_star_fade" => (format!("firework_star {dye}"), "firework_star"),
        "mapcloning" => ("filled_map map".to_owned(), "filled_map"),
        "mapextending" => {
            (ring("paper".to_owned(), "filled_map{'scale':1}".to_owned()), "filled_map")
        }
        "repairitem" => ("bow~300 bow~300".to_owned(), "bow"),
        "shielddecoration" => (format!("shield {}", or("banner", "red_banner")), "shield"),
        "shulkerboxcoloring" => (format!("shulker_box {dye}"), "blue_shulker_box"),
        "suspiciousstew" => {
            ("bowl red_mushroom brown_mushroom dandelion".to_owned(), "suspicious_stew")
        }
        other => panic!("no grid for the type {other}"),
    };
    ("crafting", grid, made)
}

#[test]
#[ignore = "needs CRAFTDEX_PACKS"]
fn every_vanilla_recipe_makes_its_result_from_its_own_file() {
    for (version, count) in VANILLA {
        let compiled =
            packs::stack(&[&format!("vanilla-{version}")]).strict(true).compile().unwrap();
        let (book, mut tried) = (compiled.book(), 0);
        assert_eq!(compiled.report().skipped().len(), 0, "{version}");
        for (path, bytes) in
            unzipped(&format!("vanilla-{version}.zip")).into_iter().filter(|(path, _)| {
                path.starts_with("data/minecraft/recipe") && path.ends_with(".json")
            })
        {
            let (file, name) = (
                serde_json::from_slice::<Value>(&bytes).unwrap(),
                path.rsplit('/').next().unwrap().trim_end_matches(".json"),
            );
            let (station, grid, usual) = grid_of(book, &file);
            let (station, cells) = (book.station(station).unwrap(), stacks(book, &grid));
            let found = station
                .find_all(Grid::new(width(&grid), &cells).unwrap())
                .find(|found| found.recipe() == book.recipe(name).unwrap());
            let made = found
                .unwrap_or_else(|| panic!("{version} {name} does not match {grid}"))
                .assemble()
                .result()
                .to_stack(&cells);
            let result = &file["result"];
            let item = [&result["id"], &result["item"], result]
                .into_iter()
                .find_map(Value::as_str)
                .unwrap_or(usual);
            assert_eq!(made.item(), book.item(item).unwrap().id(), "{version} {name}");
            if !result.is_null() {
                let count = result["count"].as_u64().or(file["count"].as_u64()).unwrap_or(1)
                    + u64::from(file["add_material_count_to_result"] == true);
                assert_eq!(u64::from(made.count()), count, "{version} {name}");
                assert!(
                    result["components"].is_null()
                        || serde_json::to_value(made.data()).unwrap() == result["components"],
                    "{version} {name}"
                );
            }
            tried += 1;
        }
        assert_eq!(tried, count);
    }
}

#[test]
#[ignore = "needs CRAFTDEX_PACKS"]
fn vanilla_special_results_carry_their_data() {
    let cases = [
        ("red_dye red_dye", ""),
        (
            "bundle{'minecraft:bundle_contents':[1]} red_dye",
            "red_bundle{'minecraft:bundle_contents':[1]}",
        ),
        ("iron_pickaxe~150 iron_pickaxe~150", "iron_pickaxe~38"),
        (
            ". brick . / angler_pottery_sherd . brick / . brick .",
            "decorated_pot{'minecraft:pot_decorations':['minecraft:brick','minecraft:angler_pottery_sherd','minecraft:brick','minecraft:brick']}",
        ),
        (
            "gunpowder red_dye feather diamond",
            "firework_star{'minecraft:firework_explosion':{'colors':[11743532],'has_trail':true,'shape':'burst'}}",
        ),
        ("honey_bottle", "sugar*3 glass_bottle"),
    ];
    let book = packs::vanilla();
    assert_crafts(&book, &cases);
    let trimmed =
        craft_at(&book, "smithing", "bolt_armor_trim_smithing_template iron_boots~3 gold_ingot");
    assert_eq!(
        trimmed,
        "iron_boots~3{'minecraft:trim':{'material':'minecraft:gold','pattern':'minecraft:bolt'}}"
    );
}

#[test]
#[ignore = "needs CRAFTDEX_PACKS"]
fn every_other_pack_compiles_on_its_base() {
    let stacks: [(&[&str], usize); 9] = [
        (&["vanilla-1.21.1", "fabricmod-1.21.1-techreborn"], 1628),
        (&["vanilla-1.20.1", "fabricmod-1.20.1-ae2"], 1582),
        (
            &[
                "vanilla-1.20.1",
                "loader-1.20.1-forge",
                "mod-1.20.1-extendedcrafting",
                "mod-1.20.1-extendedcrafting-testpack",
            ],
            1269,
        ),
        (&["vanilla-1.20.1", "loader-1.20.1-forge", "mod-1.20.1-avaritia"], 1221),
        (&["vanilla-26.2", "community-better-craftables"], 1832),
        (&["vanilla-1.21.4", "community-minecraft-remade"], 1756),
        (&["vanilla-1.18.1", "community-hard-survival-strategie"], 2176),
        (&["vanilla-1.20.1", "community-recipe-plus-plus"], 1416),
        (&["vanilla-26.2", "community-iqbe-custom-crafting"], 1594),
    ];
    for (zips, count) in stacks {
        let compiled = packs::stack(zips).compile().unwrap();
        let (book, report) = (compiled.book(), compiled.report());
        let lost = report.overridden() + report.disabled() + report.skipped().len();
        assert_eq!(book.recipes().len(), report.read() - lost, "{zips:?}");
        let unbrewed = book.recipes().filter(|recipe| recipe.station() != "brewing").count();
        assert_eq!(unbrewed, count, "{zips:?}");
        assert!(!report.skipped_by_reason().contains_key("broken file"), "{zips:?}");
        let base = packs::stack(&zips[..1]).compile().unwrap().into_book();
        let in_steps = zips[1..].iter().fold(Compiler::new().book(&base), |compiler, zip| {
            compiler.source(packs::path(&format!("{zip}.zip")))
        });
        assert_eq!(in_steps.compile().unwrap().book(), book, "{zips:?}");
        parity::probe(&mut seeded(6), book, 200, &mut Default::default());
    }

    assert_has(packs::stack(&["mod-1.12.2-mekanism"]).compile().unwrap_err(), &["1.12"]);
}

#[test]
#[ignore = "needs CRAFTDEX_PACKS"]
fn each_malformed_file_is_read_or_has_a_place_and_a_cause() {
    let (faults, files) = (
        std::fs::read_to_string(packs::path("malformed-from-history.tsv")).unwrap(),
        unzipped("malformed-from-history.zip"),
    );
    assert_eq!(files.len(), 34);
    for (path, bytes) in files {
        let fault = faults.lines().find_map(|line| line.strip_prefix(&path)).unwrap();
        let path = &path[path.find("data/").unwrap()..];
        let compiled =
            Compiler::new().source_bytes("pack", zip_of([(path, bytes)])).compile().unwrap();
        let is_readable = fault.contains("BOM") || fault.contains("duplicate key");
        assert_eq!(compiled.book().recipes().len(), usize::from(is_readable), "{path}");
        let placed = compiled.report().diagnostics().iter().find(|found| {
            found.file() == path && found.line().is_some() && found.code() != "undefined-tag"
        });
        assert_eq!(placed.is_none(), fault.contains("BOM"), "{path}");
    }
}

#[test]
#[ignore = "needs CRAFTDEX_PACKS"]
fn the_modded_stack_agrees_with_the_reference_at_every_station() {
    let (book, dice) = (packs::modded(), &mut seeded(8));
    for name in book
        .stations()
        .filter(|name| *name != "workshop" && !book.station(name).unwrap().is_machine())
    {
        let (recipes, mut tally) =
            (book.station(name).unwrap().recipes(), parity::Tally::default());
        let sample = recipes
            .iter()
            .step_by(recipes.len() / 1500 + 1)
            .chain(recipes.iter().filter(|recipe| recipe.rule().is_some()));
        parity::probe_recipes(dice, &book, sample, &mut tally);
        assert!(tally.hits > 0, "{name}");
    }
    conflicts::check_grids(&book);
}

#[test]
#[ignore = "needs CRAFTDEX_PACKS"]
fn a_tracker_on_the_modded_stack_is_small_and_right() {
    let grids = packs::modded_sources().bundled_mappings(false).compile().unwrap();
    let (book, dice) = (grids.into_book(), &mut seeded(9));
    let menu = std::sync::Arc::new(book.menu(Window::TABLE));
    let bag: Vec<Stack> = menu
        .iter()
        .step_by(200)
        .filter_map(|recipe| {
            Some(kit::grids::member(dice, recipe.requires()[0].ingredient)?.with_count(9))
        })
        .take(36)
        .collect();
    let mut tracker = None;
    let counted = allocation_counter::measure(|| {
        let tracker = tracker.insert(Tracker::new(menu.clone()));
        bag.iter().enumerate().for_each(|(slot, stack)| _ = tracker.set_slot(slot, stack).unwrap());
    });
    assert!(counted.bytes_current < 10_000, "{} bytes", counted.bytes_current);
    let expected =
        book.select(|recipe| menu.contains(recipe) && kit::brute::can_make(recipe, &bag, 1));
    assert!(expected.len() > 20);
    assert_eq!(tracker.unwrap().list().craftable(), &expected);
}

#[test]
#[ignore = "needs CRAFTDEX_PACKS"]
fn each_game_reads_its_own_data_whole_and_no_other_eras() {
    let all = VANILLA.into_iter().chain([("26.3-snapshot-9", 2042)]);
    for (version, recipes) in all.clone() {
        let sources = || packs::stack(&[&format!("vanilla-{version}")]);
        let [compiled, for_game] =
            [sources(), sources().game(version.parse().unwrap()).deny_warnings(true)]
                .map(|it| it.compile().unwrap());
        let is_mix =
            |recipe: &Recipe<'_>| recipe.station() == "brewing" && !version.starts_with("26.3");
        assert_eq!(
            compiled.book().recipes().filter(|it| !is_mix(it)).count(),
            recipes,
            "{version}"
        );
        assert!(
            compiled
                .book()
                .recipes()
                .map(Recipe::name)
                .eq(for_game.book().recipes().map(Recipe::name)),
            "{version}"
        );
        assert_eq!(told(&Ok(compiled.clone())), "", "{version}");
        crate::export::assert_round_trip(compiled.book());

        let other =
            if version.starts_with("26") || version == "1.21.4" { "1.21.1" } else { "26.2" };
        let misread = sources().game(other.parse().unwrap()).compile().unwrap();
        assert!(misread.book().recipes().len() < 40, "{version} as {other}");
    }
}

#[test]
#[ignore = "needs CRAFTDEX_PACKS"]
fn the_games_reports_agree_with_another_catalog() {
    let with = |catalog| {
        packs::stack(&["vanilla-1.21.1"])
            .items(packs::path(catalog))
            .game("1.21.1".parse().unwrap())
    };
    let [reported, listed] = ["reports-1.21.1.zip", "items-1.21.1.json"]
        .map(|catalog| with(catalog).strict(true).compile().unwrap().into_book());
    let facts =
        |book: &Book| {
            Vec::from_iter(book.items().map(|item| {
                (item.name().to_owned(), item.id(), item.max_stack(), item.max_damage())
            }))
        };
    assert_eq!(facts(&reported), facts(&listed));
    let newer = packs::stack(&["vanilla-26.2"])
        .items(packs::path("reports-26.2.zip"))
        .closed_catalog(true)
        .compile()
        .unwrap();
    assert_eq!(
        (newer.book().recipes().len(), newer.book().item("ender_pearl").unwrap().max_stack()),
        (1866, 16)
    );
}

#[test]
#[ignore = "needs CRAFTDEX_PACKS"]
fn a_whole_mod_has_its_labels_and_the_modded_stack_exports() {
    let jar =
        Compiler::new().source(packs::path("whole-1.21.1-farmersdelight.jar")).compile().unwrap();
    assert_eq!(jar.book().item("farmersdelight:rice_bag").unwrap().label(), "Bag of Rice");
    crate::export::assert_round_trip(&packs::modded());
}
