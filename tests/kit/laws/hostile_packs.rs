//! Damaged packs are refused or work. Each kind of source is a fuzz target of its own, so that an
//! input costs one compile.

use craftdex::{Compiler, Loader};

use super::hostile::{check_compile, zip_of};

/// A data pack: the bytes as a ZIP, and then their lines as the files of one.
pub fn pack(bytes: &[u8]) {
    const PATHS: [&str; 4] = [
        "pack.mcmeta",
        "data/minecraft/tags/item/a.json",
        "data/m/tags/items/b.json",
        "over/data/m/recipe/r4.json",
    ];
    check_compile(Compiler::new().source_bytes("pack.zip", [b"PK", bytes].concat()));
    let zip = zip_of_lines(bytes, &PATHS, "data/m/recipe");
    check_compile(target(bytes).source_bytes("low.zip", &zip).source_bytes("high.zip", &zip));
}

/// The lines as the files of Bedrock Edition: a pack, an add-on around it, and a server's data.
pub fn add_on(bytes: &[u8]) {
    const PATHS: [&str; 10] = [
        "manifest.json",
        "items/a.json",
        "data/required_item_list.json",
        "data/r16_to_current_item_map.json",
        "data/item_tags.json",
        "data/recipes/shaped_crafting.json",
        "data/recipes/shapeless_crafting.json",
        "data/recipes/smithing.json",
        "data/recipes/potion_type.json",
        "data/recipes/potion_container_change.json",
    ];
    let path = |number: usize| {
        PATHS.get(number).map_or(format!("recipes/r{number}.json"), |&path| path.to_owned())
    };
    let lines = bytes.split(|&byte| byte == b'\n').take(24).enumerate();
    let (data, pack): (Vec<_>, Vec<_>) = lines
        .map(|(number, line)| (path(number), line))
        .partition(|(path, _)| path.starts_with("data/"));
    let (data, pack) = (zip_of(data), zip_of(pack));
    let add_on = zip_of([("low.mcpack", &pack), ("more/high.mcpack", &pack)]);
    check_compile(Compiler::new().source_bytes("a.mcaddon", &add_on));
    check_compile(Compiler::new().source_bytes("data.zip", &data).source_bytes("a.mcpack", &pack));
}

/// A game and a loader, or none, by the length of the input. Reading the bundled mappings would
/// double the time of each input, so they are left to [`whole_game`].
fn target(bytes: &[u8]) -> Compiler {
    const GAMES: [&str; 7] = ["1.13", "1.20.1", "1.20.4", "1.21.1", "1.21.4", "26.2", "26.3"];
    let game = GAMES.get(bytes.len() % 8).map(|game| game.parse().unwrap());
    let loader =
        [Loader::Forge, Loader::NeoForge, Loader::Fabric].get(bytes.len() / 8 % 4).copied();
    let compiler = game.into_iter().fold(Compiler::new().bundled_mappings(false), Compiler::game);
    loader.into_iter().fold(compiler, Compiler::loader)
}

/// The lines as the other files of a modpack: in a mod, in a jar inside it, in a server's jar and
/// in the game's reports.
pub fn instance(bytes: &[u8]) {
    const PATHS: [&str; 15] = [
        "META-INF/neoforge.mods.toml",
        "fabric.mod.json",
        "META-INF/jarjar/metadata.json",
        "pack.mcmeta",
        "assets/m/lang/en_us.json",
        "data/neoforge/data_maps/item/furnace_fuels.json",
        "data/neoforge/recipe_priorities.json",
        "data/m/fabric/tag_alias/item/a.json",
        "data/m/tags/block/a.json",
        "data/m/tags/potion/a.json",
        "data/minecraft/tags/item/a.json",
        "version.json",
        "registries.json",
        "m/components/item/a.json",
        "items.json",
    ];
    let path = |number: usize| {
        PATHS.get(number).map_or(format!("data/m/recipe/r{number}.json"), |path| (*path).to_owned())
    };
    let lines = bytes
        .split(|&byte| byte == b'\n')
        .take(24)
        .enumerate()
        .filter(|(_, line)| !line.is_empty());
    let files: Vec<_> = lines.map(|(number, line)| (path(number), line.to_vec())).collect();
    let inner = zip_of(files.clone());
    let jar = zip_of(files.into_iter().chain([("in.jar".to_owned(), inner.clone())]));
    let server = zip_of([
        ("META-INF/versions.list", &b"0\t0\tgame.jar"[..]),
        ("META-INF/versions/game.jar", &inner),
    ]);
    let instance = zip_of([("mods/m.jar", &jar), ("datapacks/p.zip", &inner)]);
    let sources =
        target(bytes).source_bytes("server.jar", &server).source_bytes("instance.zip", &instance);
    check_compile(match bytes.len() % 3 {
        0 => sources,
        other => sources.items_bytes("reports.zip", &inner).closed_catalog(other == 1),
    });
}

/// The lines as the files at these paths. Further lines are recipes in `folder`.
fn zip_of_lines(bytes: &[u8], paths: &[&str], folder: &str) -> Vec<u8> {
    let path = |number: usize| {
        paths.get(number).map_or(format!("{folder}/r{number}.json"), |&path| path.to_owned())
    };
    let lines = bytes.split(|&byte| byte == b'\n').take(40).enumerate();
    zip_of(lines.map(|(number, line)| (path(number), line)))
}

/// A KubeJS export or minecraft-data: one line as a single file, or several as a folder's files.
pub fn whole_game(bytes: &[u8]) {
    const EXPORT: [&str; 4] = [
        "mods.json",
        "registries/item.json",
        "tags/minecraft/item/m/a.json",
        "tags/minecraft/fluid/m/a.json",
    ];
    check_compile(match bytes.split(|&byte| byte == b'\n').count() {
        1 => Compiler::new().source_bytes("single.json", bytes),
        2 | 3 => {
            let zip = zip_of_lines(bytes, &["items.json", "recipes.json", "version.json"], "");
            Compiler::new().source_bytes("data.zip", zip)
        }
        _ => Compiler::new().source_bytes("export.zip", zip_of_lines(bytes, &EXPORT, "recipes/m")),
    });
}

/// The first line as a file of mappings, and the others as the recipes that it may read.
pub fn mapping(bytes: &[u8]) {
    let (mappings, recipes) = bytes.split_at(bytes.iter().position(|&it| it == b'\n').unwrap_or(0));
    let zip = zip_of_lines(recipes, &["notes.txt"], "data/m/recipe");
    let compiler = Compiler::new().bundled_mappings(false).mappings_bytes("m.json", mappings);
    check_compile(compiler.source_bytes("pack.zip", zip));
}
