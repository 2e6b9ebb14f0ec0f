//! What a server needs of the game's own packs.

use std::collections::BTreeSet;

use craftdex::{Book, BrewingCounters, Compiler, DisplayKind, Recipe, RecipeKind, Stack};

use crate::kit::packs;
use crate::support::*;

fn vanilla(version: &str) -> Book {
    packs::stack(&[&format!("vanilla-{version}")]).compile().unwrap().into_book()
}

#[test]
#[ignore = "needs CRAFTDEX_PACKS"]
fn vanilla_has_its_unlocks_displays_and_station_inputs() {
    let book = packs::vanilla_sources()
        .source(packs::path("advancements-26.2.zip"))
        .compile()
        .unwrap()
        .into_book();
    let has_way =
        |recipe: &Recipe<'_>| recipe.unlocked_by().len() + recipe.unlock_triggers().count() > 0;
    assert_eq!(book.recipes().filter(has_way).count(), 1561);
    let by_coal = book.recipes_unlocked_by(&stack(&book, "coal"));
    assert!(by_coal.contains(&book.recipe("coal_block").unwrap()));
    let boat = book.recipe("oak_boat").unwrap().unlock_triggers().next().unwrap();
    assert_has(boat, &["minecraft:enter_block", "minecraft:water"]);

    assert!(
        book.recipes()
            .all(|recipe| recipe.to_display().is_some() == (recipe.kind() != RecipeKind::Computed))
    );
    let shown = |name| book.recipe(name).unwrap().to_display().unwrap();
    let kinds = [
        "leather_boots_dyed",
        "charcoal",
        "stone_slab_from_stone_stonecutting",
        "netherite_axe_smithing",
    ]
    .map(|name| shown(name).kind);
    assert_eq!(
        kinds,
        [
            DisplayKind::Shapeless,
            DisplayKind::Furnace,
            DisplayKind::Stonecutter,
            DisplayKind::Smithing
        ]
    );
    let counts =
        ["map_cloning", "tipped_arrow", "black_bundle"].map(|name| shown(name).result.count());
    assert_eq!(
        (counts, shown("oak_planks").group, shown("oak_planks").category),
        ([2, 8, 1], "planks", "building")
    );

    let (smithing, item) =
        (book.station("smithing").unwrap(), |name| book.item(name).unwrap().id());
    assert_eq!(
        [0, 1, 2].map(|cell| smithing.inputs_at(cell).contains(&item("diamond_axe"))),
        [false, true, false]
    );
    let smoked = book.station("smoking").unwrap().inputs();
    assert!(smoked.contains(&item("beef")) && !smoked.contains(&item("raw_iron")));
}

#[test]
#[ignore = "needs CRAFTDEX_PACKS"]
fn the_fixed_mixes_are_those_that_a_later_game_has_as_files() {
    let mixes = |book: &Book| {
        let all = book.recipes().filter(|recipe| recipe.station() == "brewing");
        BTreeSet::from_iter(
            all.map(|recipe| (recipe.name().to_owned(), show(book, &recipe.result()))),
        )
    };
    let (fixed, later) = (vanilla("1.21.1"), vanilla("26.3-snapshot-9"));
    assert!(fixed.recipe("armor_dye").unwrap().to_display().is_some());
    let (own, theirs) = (mixes(&fixed), mixes(&later));
    assert!(
        theirs.len() > 270
            && own.symmetric_difference(&theirs).all(|(name, _)| name.contains("luck"))
    );
    assert_eq!(mixes(Compiler::new().book(&fixed).compile().unwrap().book()), own);

    let potion =
        |name| format!("potion{{'minecraft:potion_contents':{{'potion':'minecraft:{name}'}}}}");
    let tinted =
        "potion{'minecraft:potion_contents':{'potion':'minecraft:water','custom_color':7}}";
    let tagged = |name| format!("potion{{'Potion':'minecraft:{name}'}}");
    let cases = [
        (fixed, tinted.to_owned(), potion("awkward")),
        (later, tinted.to_owned(), potion("awkward")),
        (vanilla("1.16.5"), tagged("water"), tagged("awkward")),
    ];
    for (book, water, awkward) in cases {
        let slots: [Stack; 5] =
            stacks(&book, &format!("{water} . {water} nether_wart*2 blaze_powder"))
                .try_into()
                .unwrap();
        let (stand, mut counters) = (book.station("brewing").unwrap(), BrewingCounters::default());
        let ticks: Vec<_> = (0..401).map(|_| stand.tick_brewing(&slots, &mut counters)).collect();
        let brewed =
            ticks[400].edits.iter().filter_map(|edit| Some(edit.put.as_ref()?.to_stack(&slots)));
        assert_eq!(
            (show(&book, &Vec::from_iter(brewed)), counters.fuel),
            (format!("{awkward} {awkward}"), 19)
        );
        assert!(ticks[1..400].iter().all(|tick| tick.edits.is_empty()));
    }
}
