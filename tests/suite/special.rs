//! The special rules, in each dialect.

use craftdex::{Book, Compiler};

use crate::kit::laws::hostile::zip_of;
use crate::kit::{self};
use crate::support::*;

const RING: &str = "paper paper paper / paper MAP paper / paper paper paper";

#[test]
fn legacy_fireworks() {
    let star = "firework_charge{'Explosion':{'Colors':[11743532],'Type':0}}";
    let cases = [
        ("gunpowder dye@1", star),
        (
            "dye@4 gunpowder feather / diamond dye@1 glowstone_dust",
            "firework_charge{'Explosion':{'Colors':[2437522,11743532],'Flicker':true,'Trail':true,'Type':4}}",
        ),
        ("gunpowder dye@1 diamond diamond", ""),
        ("gunpowder dye@1 feather gold_nugget", ""),
        ("gunpowder gunpowder dye@1", ""),
        (
            &format!("dye@4 {star}"),
            "firework_charge{'Explosion':{'Colors':[11743532],'FadeColors':[2437522],'Type':0}}",
        ),
        ("dye@4 firework_charge", ""),
        ("paper gunpowder", "fireworks"),
        (
            &format!("paper gunpowder gunpowder {star}"),
            "fireworks{'Fireworks':{'Explosions':[{'Colors':[11743532],'Type':0}],'Flight':2}}",
        ),
        ("paper gunpowder gunpowder gunpowder gunpowder", ""),
    ];
    assert_crafts(&kit::console_extended(), &cases);
}

#[test]
fn legacy_maps() {
    let cases = [
        ("map filled_map@7{'name':'x'} map", "filled_map@7*3{'name':'x'}"),
        ("filled_map filled_map map", ""),
        (&RING.replace("MAP", "filled_map@7"), "filled_map@7{'map_is_scaling':true}"),
        (&RING.replace("MAP", "filled_map{'scale':4}"), ""),
    ];
    assert_crafts(&kit::console_extended(), &cases);
}

/// A pack whose recipes have only a type, so that their items come from the defaults.
fn bare_types(folder: &str, types: &[&str], items: &str) -> Book {
    let recipe = |kind: &&str| {
        (
            format!("data/minecraft/{folder}/{kind}.json"),
            format!(r#"{{"type": "crafting_{kind}"}}"#),
        )
    };
    let item = |item| {
        format!(r#"{{"id": "{item}", "maxDamage": {}}}"#, if item == "bow" { 100 } else { 0 })
    };
    let catalog =
        format!(r#"{{"items": [{}]}}"#, items.split(' ').map(item).collect::<Vec<_>>().join(","));
    let tag =
        |name| format!("data/minecraft/tags/{}/{name}.json", folder.replace("recipe", "item"));
    let banners = (tag("banners"), r#"{"values": ["red_banner", "blue_banner"]}"#);
    let flowers = (tag("small_flowers"), r#"{"values": ["poppy"]}"#);
    Compiler::new()
        .items_bytes("items", catalog)
        .source_bytes("tags", zip_of([banners, flowers]))
        .source_bytes("pack", zip_of(types.iter().map(recipe)))
        .compile()
        .unwrap()
        .into_book()
}

const TYPES: [&str; 10] = [
    "special_armordye",
    "special_bannerduplicate",
    "special_bookcloning",
    "special_firework_rocket",
    "special_mapextending",
    "special_repairitem",
    "special_shielddecoration",
    "special_shulkerboxcoloring",
    "special_suspiciousstew",
    "special_tippedarrow",
];
const ITEMS: &str =
    "red_dye blue_dye leather_boots red_banner blue_banner shulker_box red_shulker_box poppy bow";

#[test]
fn rules_with_components() {
    let layers = "{'minecraft:banner_patterns':[{'color':'blue','pattern':'cross'}]}";
    let cases = [
        ("leather_boots~4 red_dye blue_dye", format!("leather_boots~4{{'minecraft:dyed_color':{}}}", 0xAD5398)),
        (&format!("red_banner red_banner{layers}"), format!("red_banner{layers} red_banner{layers}")),
        (&format!("blue_banner red_banner{layers}"), String::new()),
        (&format!("shield~3 red_banner{layers}"), format!("shield~3{}", layers.replace("]}", "],'minecraft:base_color':'red'}"))),
        (&format!("shield{layers} red_banner"), String::new()),
        (
            "written_book{'minecraft:written_book_content':{'title':'t'}} writable_book writable_book",
            "written_book*2{'minecraft:written_book_content':{'generation':1,'title':'t'}} written_book{'minecraft:written_book_content':{'title':'t'}}".to_owned(),
        ),
        ("written_book{'minecraft:written_book_content':{'generation':2}} writable_book", String::new()),
        ("paper gunpowder gunpowder", "firework_rocket*3{'minecraft:fireworks':{'flight_duration':2}}".to_owned()),
        (&RING.replace("MAP", "filled_map{'minecraft:map_id':3}"), "filled_map{'minecraft:map_id':3,'minecraft:map_post_processing':'scale'}".to_owned()),
        (&RING.replace("MAP", "filled_map"), String::new()),
        (
            "bow~90{'minecraft:enchantments':{'minecraft:power':3,'minecraft:vanishing_curse':1}} bow~80",
            "bow~65{'minecraft:enchantments':{'minecraft:vanishing_curse':1}}".to_owned(),
        ),
        ("bow*2~90 bow~80", String::new()),
        ("shulker_box{'minecraft:container':[1]} red_dye", "red_shulker_box{'minecraft:container':[1]}".to_owned()),
        ("poppy bowl red_mushroom brown_mushroom", "suspicious_stew{'minecraft:suspicious_stew_effects':[{'duration':100,'id':'minecraft:night_vision'}]}".to_owned()),
        (
            &RING.replace("paper", "arrow").replace("MAP", "lingering_potion{'minecraft:potion_contents':'x','minecraft:custom_name':'y'}"),
            "tipped_arrow*8{'minecraft:potion_contents':'x'}".to_owned(),
        ),
    ];
    assert_crafts(
        &bare_types("recipe", &TYPES, ITEMS),
        &cases.each_ref().map(|(grid, made)| (*grid, made.as_str())),
    );
}

#[test]
fn rules_with_nbt() {
    let layers = "{'BlockEntityTag':{'Patterns':[{'Color':11,'Pattern':'cr'}]}}";
    let cases = [
        (
            "leather_boots{'display':{'Name':'x'}} red_dye",
            &*format!("leather_boots{{'display':{{'Name':'x','color':{}}}}}", 0xB02E26),
        ),
        (
            &format!("shield red_banner{layers}"),
            "shield{'BlockEntityTag':{'Base':14,'Patterns':[{'Color':11,'Pattern':'cr'}]}}",
        ),
        (
            "written_book{'title':'t'} writable_book",
            "written_book{'generation':1,'title':'t'} written_book{'title':'t'}",
        ),
        ("paper gunpowder", "firework_rocket*3{'Fireworks':{'Flight':1}}"),
        (
            &RING.replace("paper", "arrow").replace("MAP", "lingering_potion{'Potion':'x'}"),
            "tipped_arrow*8{'Potion':'x'}",
        ),
    ];
    assert_crafts(&bare_types("recipes", &TYPES, ITEMS), &cases);
}

#[test]
fn transmute_takes_one_input_and_its_material() {
    let book = book(
        "'tags': {'bundles': ['bundle', 'red_bundle']}, 'recipes': [
         {'id': 'red', 'special': 'transmute', 'roles': {'input': '#bundles', 'material': 'red_dye'}, 'result': 'red_bundle'},
         {'id': 'clone', 'special': 'transmute', 'roles': {'input': 'chart', 'material': 'blank'}, 'result': 'chart', 'options': {'maxMaterial': 8, 'addMaterialCount': true}}]",
    );
    let cases = [
        ("red_dye bundle~2{'in':1}", "red_bundle~2{'in':1}"),
        ("red_dye red_dye", ""),
        ("bundle bundle", ""),
        ("red_bundle red_dye", ""),
        ("bundle red_dye red_dye", ""),
        ("blank chart{'id':1} blank", "chart*3{'id':1}"),
    ];
    assert_crafts(&book, &cases);
    let menu = book.menu(craftdex::Window::TABLE);
    assert_eq!(
        ["bundle red_dye", "red_bundle red_dye"]
            .map(|held| menu.can_make(stacks(&book, held)).craftable().len()),
        [1, 0]
    );
}

#[test]
fn smithing_is_an_anchored_row() {
    let book = book(
        "'recipes': [{'id': 'up', 'special': 'smithing_transform', 'roles': {'base': 'axe', 'addition': 'gem'}, 'result': 'fine_axe'},
         {'id': 'trim', 'special': 'smithing_trim', 'roles': {'template': 'plan', 'base': 'cap', 'addition': 'gem'}, 'options': {'pattern': 'bolt'}}]",
    );
    let trimmed = "cap{'minecraft:trim':{'material':'gem','pattern':'bolt'}}";
    let cases = [
        (". axe~7{'e':1} gem", "fine_axe~7{'e':1}"),
        ("axe gem .", ""),
        ("gem axe .", ""),
        ("plan cap gem", trimmed),
        (&format!("plan {trimmed} gem"), ""),
    ];
    cases
        .iter()
        .for_each(|(grid, made)| assert_eq!(craft_at(&book, "smithing", grid), *made, "{grid}"));
}
