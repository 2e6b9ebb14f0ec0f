//! The console books, families, and registration in code.

use craftdex::define::Arg::{Char, Instance, Item, Row, Rows, Tile};
use craftdex::define::{BookBuilder, register_shaped, register_shapeless};
use craftdex::{ArmourSlot, Recipe, Window};

use crate::kit;
use crate::support::*;

#[test]
fn the_extended_book_stacks_on_the_base() {
    let (base, extended) = (kit::console(), kit::console_extended());
    assert!(
        base.recipes()
            .map(Recipe::name)
            .eq(extended.recipes().take(base.recipes().len()).map(Recipe::name))
    );
    assert_eq!(
        [&base, &extended].map(|book| book.station("smelting").unwrap().recipes().len()),
        [19, 20]
    );
    let mut groups: Vec<_> = base.groups().collect();
    groups.sort_unstable();
    assert_eq!(
        groups,
        ["armour", "decoration", "food", "mechanism", "structure", "tool", "transport"]
    );
    assert!(extended.conflicts().found.is_empty());
}

#[test]
fn console_crafts() {
    let cases = [
        ("log@2", "planks@2*4"),
        ("planks planks@1 planks@3 / . stick . / . stick .", "wooden_pickaxe"),
        ("coal@1 / stick", "torch*4"),
        ("iron_pickaxe~150 iron_pickaxe~150{'name':'x'}", "iron_pickaxe~38"),
        ("iron_pickaxe~150 stone_pickaxe~15", ""),
        ("fishing_rod~9{'ench':1} . / . carrot", "carrot_on_a_stick{'ench':1}"),
        (". fishing_rod{'ench':1} / carrot{'x':1} .", "carrot_on_a_stick{'ench':1}"),
        (
            "milk_bucket milk_bucket milk_bucket / sugar egg sugar / wheat wheat wheat",
            "cake bucket bucket bucket",
        ),
    ];
    assert_crafts(&kit::console(), &cases);
}

#[test]
fn smelting_ignores_aux_and_keeps_xp_by_recipe() {
    let book = kit::console();
    assert_eq!(
        ["iron_ore", "log@3", "coal_ore", "stick"].map(|input| craft_at(&book, "smelting", input)),
        ["iron_ingot", "coal@1", "coal", ""]
    );
    assert_eq!(
        ["smelt_log", "smelt_coal_ore"].map(|name| book.recipe(name).unwrap().xp_millionths()),
        [150_000, 100_000]
    );
}

#[test]
fn a_recipe_tells_a_menu_what_it_needs() {
    let book = kit::console();
    let (stew, pickaxe) =
        (book.recipe("mushroom_stew").unwrap(), book.recipe("iron_pickaxe").unwrap());
    let shown = |window| {
        stew.cells_in(window)
            .unwrap()
            .iter()
            .map(|cell| cell.map_or(".".to_owned(), |cell| cell.to_string()))
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(shown(Window::TABLE), "red_mushroom brown_mushroom bowl . . . . . .");
    assert_eq!(shown(Window::INVENTORY), "red_mushroom brown_mushroom bowl .");
    assert_eq!(
        [stew, pickaxe].map(|recipe| (recipe.group(), recipe.fits(Window::INVENTORY))),
        [("food", true), ("tool", false)]
    );
    let needs: Vec<_> = pickaxe
        .requires()
        .iter()
        .map(|group| format!("{} {}", group.quantity, group.ingredient))
        .collect();
    assert_eq!(needs, ["3 iron_ingot", "2 stick"]);
    assert!(book.recipe("repair").unwrap().requires().is_empty());
    assert_eq!(
        ["iron_boots", "stick"].map(|name| book.item(name).unwrap().armour_slot()),
        [Some(ArmourSlot::Feet), None]
    );
}

#[test]
fn a_family_expands_material_first() {
    let book = book(
        "'recipes': [{'family': [{'id': '{m}_block', 'shapeless': ['{m}', '{m}'], 'result': 'block@{n}'}, {'id': '{m}', 'shapeless': ['block@{n}'], 'result': '{m}'}],
                      'for': [{'m': 'gold', 'n': 0}, {'m': 'tin', 'n': 1}]}]",
    );
    assert_eq!(
        book.recipes().map(Recipe::name).collect::<Vec<_>>(),
        ["gold_block", "gold", "tin_block", "tin"]
    );
    assert_crafts(&book, &[("tin tin", "block@1"), ("block", "gold")]);
    let lacking = compile(
        "'recipes': [{'family': [{'id': '{m}', 'shapeless': ['{k}'], 'result': 'x'}], 'for': [{'m': 'a'}]}]",
    );
    assert_has(told(&lacking), &["book.json:2:", "row 1 of this family has no \"k\""]);
}

#[test]
fn type_strings_register_recipes() {
    let piston = [
        Row("TTT"),
        Row("#X#"),
        Row("#R#"),
        Char('T'),
        Tile("planks"),
        Char('X'),
        Item("iron"),
        Char('#'),
        Item("rock"),
        Char('M'),
    ];
    let piston = [&piston[..9], &[Char('R'), Instance("dust", Some(2)), piston[9]]].concat();
    let source = BookBuilder::new()
        .recipe(register_shaped("piston", "piston", "sssctciciczg", &piston).unwrap())
        .recipe(
            register_shaped(
                "rod",
                "rod",
                "wczg",
                &[Rows(&["#", "#", "", "ignored"]), Char('#'), Instance("dust", None), Char('?')],
            )
            .unwrap(),
        )
        .recipe(
            register_shaped("bar", "bar", "aci", &[Row("##"), Char('#'), Item("iron")]).unwrap(),
        )
        .recipe(
            register_shapeless(
                "button",
                ("button", 2),
                "tig",
                &[Tile("planks"), Item("iron"), Char('V')],
            )
            .unwrap(),
        );
    let book = kit::build(source);
    let cases = [
        ("planks planks@1 planks@2 / rock iron rock / rock dust@2 rock", "piston"),
        ("planks planks planks / rock iron@1 rock / rock dust@2 rock", ""),
        ("dust@1 / dust@7", "rod"),
        ("iron iron", "bar"),
        ("iron planks", "button*2"),
        ("iron planks@1", ""),
    ];
    assert_crafts(&book, &cases);
    assert_eq!(
        book.recipes().map(Recipe::group).collect::<Vec<_>>(),
        ["mechanism", "decoration", "decoration", "transport"]
    );
}

#[test]
fn a_mismatch_names_its_position() {
    let cases: [(&str, &[_], usize); 6] = [
        ("sct", &[Row("#"), Char('#'), Item("stick")], 2),
        ("sci", &[Row("#"), Char('#')], 2),
        ("s", &[Row("#"), Char('#')], 1),
        ("si", &[Row("#"), Item("stick")], 1),
        ("sxi", &[Row("#"), Char('#'), Item("stick")], 1),
        ("gs", &[Char('S'), Row("#")], 0),
    ];
    for (types, args, position) in cases {
        assert_eq!(
            register_shaped("r", "x", types, args).unwrap_err().position(),
            position,
            "{types}"
        );
    }
    assert_has(
        register_shapeless("r", "x", "is", &[Item("a"), Row("#")]).unwrap_err(),
        &["position 1"],
    );
}
