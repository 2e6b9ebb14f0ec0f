//! Which game and which loader packs are read for, when no option says.

use craftdex::{Book, Compiler, SettledBy};
use serde_json::json;

use crate::pack_kit::*;
use crate::support::*;

const META_1_21: &str = "{'pack': {'description': '', 'pack_format': 48}}";

fn diamonds(game: &str) -> String {
    recipe(game, "dirt", "diamond", "")
}

#[track_caller]
fn settled(files: Files<'_>) -> (String, SettledBy, Option<String>) {
    let pack = read("", files);
    let game = pack.book().game().unwrap();
    (game.version().into(), game.version_from(), game.loader().map(str::to_owned))
}

#[test]
fn compile_takes_the_version_from_the_games_jar() {
    let folder = on_disk(&[
        ("game.jar/version.json", "{'id': '1.21.1'}"),
        ("game.jar/data/minecraft/recipe/x.json", &recipe("1.21.1", "sand", "gravel", "")),
        ("p/pack.mcmeta", META_1_21),
        ("p/data/a/recipes/a.json", &diamonds("1.21.1")),
    ]);
    let compiled = folder.run("compile game.jar p -o o.cdx");
    assert_has(compiled.out, &["Read for Minecraft 1.21.1 (from the game's jar)"]);
    assert_eq!(folder.run("match o.cdx dirt --json").json(1)["result"], json!(null));
    assert_eq!(folder.run("inspect o.cdx --json").json(0)["game"], "1.21.1");
}

#[test]
fn the_lowest_packs_spelling_and_items_tell_the_version() {
    let cases = [
        ("1.20.1", "dirt", "1.14.4"),
        ("1.20.1", "netherite_ingot", "1.16.1"),
        ("1.21.1", "dirt", "1.21.1"),
        ("1.21.4", "resin_clump", "1.21.4"),
    ];
    for (spelling, item, version) in cases {
        let files = [(&*recipe_path(spelling, "r"), &*recipe(spelling, item, "stick", ""))];
        assert_eq!(settled(&files), (version.into(), SettledBy::PackFiles, None), "{item}");
    }
    let folder = on_disk(&[
        ("base/data/minecraft/recipe/x.json", &diamonds("1.21.1")),
        ("p/pack.mcmeta", META_1_21),
        ("p/data/a/recipes/a.json", &diamonds("1.21.1")),
    ]);
    let checked = folder.run("check p --base base");
    assert_eq!(checked.status, 1);
    assert_has(checked.err, &["1.21.1 reads recipe/, not recipes/"]);
}

#[test]
fn a_lone_pack_is_held_to_its_own_pack_format() {
    let sound = [("p/pack.mcmeta", META_1_21), ("p/data/a/recipe/a.json", &diamonds("1.21.1"))];
    assert_eq!(settled(&sound), ("1.21.1".into(), SettledBy::PackMeta, None));
    let stale = read("", &[sound[0], ("p/data/a/recipes/a.json", &diamonds("1.21.1"))]);
    stale.assert_fault("this declares 1.21.1, which reads none of the pack's recipes");
    assert_eq!(stale.ids(), "a:a");
}

#[test]
fn a_launchers_manifest_tells_the_version_and_the_loader() {
    let manifests = [
        (
            "i/mmc-pack.json",
            "{'components': [{'uid': 'net.minecraft', 'version': '1.20.1'},
              {'uid': 'net.minecraftforge', 'version': '47.3.0'}]}",
        ),
        (
            "i/manifest.json",
            "{'minecraft': {'version': '1.20.1', 'modLoaders': [{'id': 'forge-47.3.0', 'primary': true}]}}",
        ),
        ("i/modrinth.index.json", "{'dependencies': {'minecraft': '1.20.1', 'forge': '47.3.0'}}"),
        (
            "i/minecraftinstance.json",
            "{'gameVersion': '1.20.1', 'baseModLoader': {'name': 'forge-47.3.0'}}",
        ),
        ("i/pack.toml", "[versions]\nminecraft = '1.20.1'\nforge = '47.3.0'"),
    ];
    let expected = ("1.20.1".into(), SettledBy::Launcher, Some("forge".into()));
    for manifest in manifests {
        let files = [manifest, ("i/kubejs/data/a/recipes/a.json", &diamonds("1.20.1"))];
        assert_eq!(settled(&files), expected, "{}", manifest.0);
    }
    let folder = on_disk(&[
        manifests[0],
        ("i/.minecraft/kubejs/data/a/recipes/a.json", &diamonds("1.20.1")),
    ]);
    let answer = folder.run("compile i -o o.cdx --json").json(0);
    assert_eq!(
        json!([answer["game"], answer["loader"], answer["recipes"]]),
        json!(["1.20.1", "forge", 1])
    );
}

#[test]
fn the_mods_ranges_give_the_oldest_version_that_they_allow() {
    let forge = |range: &str| {
        format!(
            "[[mods]]\nmodId='a'\n[[dependencies.a]]\nmodId='minecraft'\nversionRange='{range}'"
        )
    };
    let json = diamonds("1.20.1");
    let files = [
        ("a.jar/META-INF/mods.toml", &*forge("[1.19.2,1.21)")),
        ("a.jar/data/a/recipes/a.json", &json),
        (
            "b.jar/META-INF/mods.toml",
            &forge("[1.20.1,)").replace("'a'", "'b'").replace(".a]", ".b]"),
        ),
    ];
    assert_eq!(settled(&files), ("1.20.1".into(), SettledBy::Mods, Some("forge".into())));
    let files = [
        ("f.jar/fabric.mod.json", "{'id': 'f', 'depends': {'minecraft': '~1.20.2'}}"),
        ("f.jar/data/a/recipes/a.json", &json),
    ];
    assert_eq!(settled(&files), ("1.20.2".into(), SettledBy::Mods, Some("fabric".into())));
}

#[test]
fn an_archive_passes_its_game_on_to_the_packs_above_it() {
    let below = one("1.20.1 forge", &diamonds("1.20.1")).0.into_book();
    let below = Book::from_slice(below.as_bytes()).unwrap();
    let files = [("q/data/m/recipe/s.json", &*diamonds("1.21.1"))];
    let above = Read(try_read(Compiler::new().book(&below), &files).unwrap());
    above.assert_fault("1.20.1 reads recipes/");
    assert_eq!(above.book().game(), below.game());
}

#[test]
fn check_names_the_files_that_need_a_loader() {
    let either = "{'type': 'neoforge:compound', 'children': [{'item': 'dirt'}]}";
    let folder = on_disk(&[
        ("p/pack.mcmeta", META_1_21),
        ("p/data/a/recipe/a.json", &recipe("1.21.1", either, "diamond", "")),
    ]);
    assert_has(&folder.run("check p --json").json(0)["needsLoader"], &["data/a/recipe/a.json"]);
    assert_eq!(folder.run("check p --loader none").status, 1);
}

#[test]
fn the_games_items_have_their_facts_in_each_version_and_a_mods_have_no_stack_size() {
    let cases = [
        ("1.13", "diamond_sword", 1, 1561),
        ("1.21.1", "ender_pearl", 16, 0),
        ("26.1", "mace", 1, 500),
    ];
    for (game, name, max_stack, max_damage) in cases {
        let pack = one(game, &recipe(game, "dirt", "m:gear", ""));
        let item = pack.book().item(name).unwrap();
        assert_eq!((item.known_max_stack(), item.max_damage()), (Some(max_stack), max_damage));
        assert_eq!(pack.book().item("m:gear").unwrap().known_max_stack(), None);
        let exported = crate::export::assert_round_trip(pack.book());
        assert_eq!(exported.item("m:gear").unwrap().known_max_stack(), None);
    }
    one("1.20.1", &recipe("1.20.1", "dirt", "mace", "")).assert_fault("1.20.1 has no item");

    let catalog =
        "{'items': [{'id': 'ender_pearl', 'maxStack': 64}, {'id': 'm:gear', 'maxStack': 8}]}";
    let files = [
        ("items.json", catalog),
        ("p/data/m/recipe/r.json", &recipe("1.21.1", "dirt", "m:gear", "")),
    ];
    let pack = read("", &files);
    let sizes = ["ender_pearl", "m:gear", "egg"]
        .map(|name| pack.book().item(name).unwrap().known_max_stack());
    assert_eq!(sizes, [64, 8, 16].map(Some));
}

#[test]
fn a_misspelt_item_of_the_game_is_found() {
    let files = [
        ("p/pack.mcmeta", META_1_21),
        ("p/data/a/recipe/a.json", &recipe("1.21.1", "dirt", "dimond", "")),
    ];
    read("", &files).assert_fault("did you mean \"minecraft:diamond\"?");
}
