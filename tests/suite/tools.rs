//! Items that a craft needs and does not use up: `keep` groups, and items that are their own
//! remainders.

use craftdex::workshop::{AllUnlocked, Crafter, InvalidReason, Status, WorkshopSave};
use craftdex::{Book, Grid, Stock, Window};

use crate::support::*;

fn tools() -> Book {
    let more = file(
        "'recipes': [{'id': 'planed', 'ingredients': [{'items': 'saw'}, {'items': 'log'}], 'outputs': ['board']},
            {'id': 'tap', 'ingredients': [{'items': 'hammer', 'keep': true}], 'outputs': ['peg']},
            {'id': 'hum', 'shapeless': ['saw'], 'result': 'peg'},
            {'id': 'melt', 'ingredients': [{'items': 'hammer'}], 'outputs': ['peg']}]",
    );
    crate::kit::from_files(&[include_str!("../fixtures/tools.json"), &more])
}

fn largest_batch(book: &Book, recipe: &str, held: &str) -> u64 {
    Stock::new(book).fill(stacks(book, held)).largest_batch(book.recipe(recipe).unwrap()).unwrap()
}

#[test]
fn one_item_that_is_its_own_remainder_serves_a_whole_batch_everywhere() {
    let book = tools();
    let (table, held) = (book.station("crafting").unwrap(), stacks(&book, "saw~3 log*10"));
    assert_eq!(table.find(Grid::new(2, &held).unwrap()).unwrap().assemble_up_to(99).times(), 10);
    let placed = book.recipe("board").unwrap().place(Window::INVENTORY, &held, 99).unwrap();
    assert_eq!((placed.times(), show(&book, placed.cells()).as_str()), (10, "saw~3 log*10 . ."));
    for recipe in ["board", "planed"] {
        assert_eq!(largest_batch(&book, recipe, "saw~3 log*10"), 10);
        let (mut bag, mut crafter) = bench(&book, "saw~3 log*10");
        let plan = crafter.craft(&mut bag, recipe, 10, &AllUnlocked).unwrap();
        assert_eq!((contents(&bag).as_str(), plan.kept()[0].count), ("saw~3 board*10", 1));
        let (bag, crafter) = bench(&book, "log*10");
        assert_eq!(crafter.preview(&bag, recipe, 10, &AllUnlocked).reason(), "it needs 1 more saw");
    }
}

#[test]
fn a_recipe_of_tools_alone_has_a_batch_of_one() {
    let book = tools();
    assert_eq!(
        [largest_batch(&book, "tap", "hammer*3"), largest_batch(&book, "hum", "saw*3")],
        [1, 1]
    );
    assert_eq!(
        book.recipe("hum")
            .unwrap()
            .place(Window::TABLE, &stacks(&book, "saw*3"), 9)
            .unwrap()
            .times(),
        1
    );
}

#[test]
fn placing_none_moves_nothing() {
    let book = tools();
    let placed = book
        .recipe("board")
        .unwrap()
        .place(Window::INVENTORY, &stacks(&book, "saw log"), 0)
        .unwrap();
    assert_eq!(
        (placed.times(), placed.moves(), show(&book, placed.cells()).as_str()),
        (0, &[][..], ". . . .")
    );
}

#[test]
fn a_crafters_jobs_share_a_tool_until_the_last_of_them_ends() {
    let book = tools();
    for (recipe, tool, made) in [("peg", "hammer", "peg*2"), ("board", "saw", "board*2")] {
        let (mut bag, mut crafter) = bench(&book, &format!("{tool} log*4 ."));
        let jobs = [(); 3].map(|()| crafter.queue(&mut bag, recipe, 1, &AllUnlocked).unwrap());
        let other = Crafter::new(&book, &bag).unwrap();
        assert_eq!(
            other.preview(&bag, recipe, 1, &AllUnlocked).status(),
            Status::MissingIngredients
        );
        assert_eq!(
            crafter.preview(&bag, "melt", 1, &AllUnlocked).status(),
            Status::MissingIngredients
        );
        crafter.cancel(jobs[0]).unwrap();

        let json =
            serde_json::to_string(&WorkshopSave::capture(&bag, [&crafter]).unwrap()).unwrap();

        let (mut bag, mut crafters) =
            serde_json::from_str::<WorkshopSave>(&json).unwrap().restore(&book).unwrap();
        crafters[0].update(&mut bag, seconds(1)).unwrap();
        assert_eq!((bag.reserved(0), bag.take(0, 1).is_err()), (1, true));
        crafters[0].update(&mut bag, seconds(1)).unwrap();
        assert_eq!((contents(&bag), bag.reserved(0)), (format!("{tool} log*2 {made}"), 0));
    }
}

#[test]
fn a_crafter_takes_ids_and_says_why_a_batch_is_invalid() {
    let (book, other) = (tools(), crate::kit::sampler());
    let (mut bag, _) = bench(&book, "saw log*4 water");
    let mut crafter = Crafter::at(&book, &bag, [book.station("crafting").unwrap()]).unwrap();
    let board = book.recipe("board").unwrap();
    let reason = |name, times| crafter.preview(&bag, name, times, &AllUnlocked).invalid_reason();
    assert_eq!(
        [
            reason("board", 1),
            reason("boil", 1),
            reason("bored", 1),
            reason("board", 0),
            reason("board", u32::MAX)
        ],
        [
            None,
            Some(InvalidReason::WrongStation),
            Some(InvalidReason::UnknownRecipe),
            Some(InvalidReason::ZeroQuantity),
            Some(InvalidReason::TooLarge)
        ]
    );
    let foreign = crafter.preview_by_id(&bag, other.recipe("hoe").unwrap(), 1, &AllUnlocked);
    assert_eq!(foreign.invalid_reason(), Some(InvalidReason::UnknownRecipe));
    assert_eq!(
        crafter.craft_by_id(&mut bag, board.id(), 4, &AllUnlocked).unwrap().recipe(),
        "board"
    );
    assert_has(Crafter::at(&book, &bag, ["forge"]).unwrap_err(), &["no station \"forge\""]);
}
