//! The archives and saves of release 1.1.0, which between them use every feature that it added.

use craftdex::query::{CheckAnswer, CheckPolicy, Excuse};
use craftdex::workshop::{self, AllUnlocked, WorkshopSave};
use craftdex::{Book, Compiler, Grid, HostRules, SkipCause};

use crate::kit::laws::hostile::zip_of;
use crate::support::*;

fn forge() -> Book {
    Book::open("tests/fixtures/forge-2.cdx").unwrap()
}

#[test]
fn an_archive_of_format_2_opens_and_serves_as_a_source() {
    let book = forge();
    let source = Compiler::new().source("tests/fixtures/forge.json").compile().unwrap();
    assert_eq!(Compiler::new().book(&book).compile().unwrap().book(), source.book());
    assert_crafts(
        &book,
        &[("log saw~1", "board saw~3"), ("lamp", "dust"), ("lamp{'lit':false}", ""), ("stool", "")],
    );

    let board = book.recipe("board").unwrap();
    assert_eq!(board.outputs().map(|output| output.chance.get()).collect::<Vec<_>>(), [1.0, 0.5]);
    assert_eq!(book.recipe("gem").unwrap().requires()[0].ingredient.chance().get(), 0.25);
    assert_eq!(book.recipe("ingot").unwrap().time(), seconds(4));
    assert!(book.station("press").unwrap().is_machine() && book.item("ore").unwrap().is_raw());
    assert_eq!(book.recipes_unlocked_by(&stack(&book, "board"))[0].name(), "stool");

    let bound = book.bind(&HostRules::new().test("forge:broken", |_| true)).unwrap();
    let (table, cells) = (bound.station("crafting").unwrap(), stacks(&bound, "stool"));
    assert_eq!(table.find(Grid::new(1, &cells).unwrap()).unwrap().recipe().name(), "scrap");
}

#[test]
fn a_save_of_format_2_goes_on_to_the_same_items() {
    let (mut bag, mut crafters) =
        workshop::load("tests/fixtures/forge-workshop-2.json", &forge()).unwrap();
    crafters[0].update(&mut bag, seconds(100)).unwrap();
    assert_eq!(held(&bag), "board*4 stamp*2 saw~8 hammer mould ingot*2 dust*4 stool");
    assert_eq!((&*bag.stranded()[0].item, bag.stranded()[0].count), ("amber", 3));
}

#[test]
fn a_refusal_that_was_stored_as_words_keeps_its_cause_and_its_type() {
    let book = Book::open("tests/fixtures/either-2.cdx").unwrap();
    let compiled = Compiler::new().book(&book).with_mod("mill").compile().unwrap();
    assert_eq!(compiled.report().skipped()[0].cause(), SkipCause::UnsupportedType);
    let excuse = |allowed| {
        CheckAnswer::new(&compiled, &CheckPolicy::new().allow([allowed])).skipped[0].excuse
    };
    assert_eq!(
        (excuse("mill:kneading"), excuse("mill:other")),
        (Some(Excuse::Allowed), Some(Excuse::Unchecked))
    );
}

fn jam_remover() -> Vec<u8> {
    let file = include_str!("../fixtures/add-on/recipes/jam.json")
        .replace("crafting_table", "")
        .replace("m_pot", "");
    zip_of([
        ("manifest.json", include_str!("../fixtures/add-on/manifest.json")),
        ("recipes/a.json", &file),
    ])
}

#[test]
fn a_bedrock_archive_opens_and_a_higher_pack_still_replaces_its_recipes() {
    let book = Book::open("tests/fixtures/add-on-2.cdx").unwrap();
    assert_eq!(craft_at(&book, "m_pot", "m:syrup@2"), "m:jam m:jar");
    assert_eq!(
        (book.item("m:jar").unwrap().max_stack(), book.tag("m:glass").unwrap().len()),
        (16, 1)
    );
    let stacked =
        Compiler::new().book(&book).source_bytes("higher.mcpack", jam_remover()).compile().unwrap();
    assert_eq!((book.recipes().len(), stacked.book().recipes().len()), (2, 0));
}

#[test]
fn an_exported_bedrock_book_keeps_its_identifiers() {
    let exported =
        crate::export::assert_round_trip(&Book::open("tests/fixtures/add-on-2.cdx").unwrap());
    let stacked = Compiler::new().book(&exported).source_bytes("higher.mcpack", jam_remover());
    assert_eq!(stacked.compile().unwrap().book().recipes().len(), 0);
}

/// The pack is now read for its game: its swords do not stack, its furnace needs fuel, its stew
/// needs a bowl, and one of its recipes is in a folder that the game ignores.
#[test]
fn a_save_loads_whole_with_a_book_that_is_compiled_anew() {
    let anew = Compiler::new().source("tests/fixtures/kitchen").compile().unwrap().into_book();
    assert!(anew.recipe("kitchen:ignored").is_err());
    for book in [Book::open("tests/fixtures/kitchen-2.cdx").unwrap(), anew] {
        let (bag, crafters) =
            workshop::load("tests/fixtures/kitchen-workshop-1.json", &book).unwrap();
        let saved_again = WorkshopSave::capture(&bag, &crafters).unwrap();
        let (mut bag, mut crafters) = saved_again.restore(&book).unwrap();
        crafters[0].update(&mut bag, seconds(100)).unwrap();
        assert_eq!(
            held(&bag),
            "iron_sword*5 raw_iron*2 farmersdelight:beef_stew*2 coal*2 iron_ingot*2 diamond"
        );
        assert!(crafters[0].preview(&bag, "kitchen:ingot", 1, &AllUnlocked).is_ready());
    }
}
