//! Matching grids and assembling crafts.

use craftdex::define::{BookBuilder, ItemDef, RecipeDef};
use craftdex::{Compiler, Grid, ItemId, Slot, Stack};

use crate::kit;
use crate::support::*;

const WOOD: &str = "'tags': {'wood': ['oak', 'birch'], 'any': ['a','b','c','d','e','f','g','h'], 'rare': [], 'other': ['stone', 'dye']}";

fn one_recipe(recipe: &str) -> craftdex::Book {
    book(&format!("{WOOD}, 'recipes': [{{'id': 'r', 'result': 'made', {recipe}}}]"))
}

#[test]
fn cases_that_other_engines_got_wrong() {
    let cases: &[(&str, &[&str], &[&str])] = &[
        (
            "'shapeless': ['#wood', 'oak']",
            &["oak birch", "birch oak", "oak / oak"],
            &["birch birch", "oak"],
        ),
        (
            "'shapeless': [['x','z'], ['x','y'], ['x','y']]",
            &["x y z", "x z y", "y x z", "y z x", "z x y", "z y x"],
            &["z z x", "y y y"],
        ),
        (
            "'shapeless': ['#wood', '#wood', 'rope']",
            &["oak birch rope"],
            &["oak rope", "oak rope rope"],
        ),
        (
            "'shapeless': ['dye@*', 'dye@*', 'dye@1']",
            &["dye@1 dye@2 dye@3", "dye@3 dye dye@1"],
            &["dye@2 dye@2 dye@3"],
        ),
        (
            "'shapeless': ['#any','#any','#any','#any','#any','#any','#any','#any','#any']",
            &["a b c / d e f / g h a"],
            &["a b c / d e f / g h stone"],
        ),
        (
            "'pattern': ['is'], 'key': {'i': 'iron', 's': 'stick'}, 'mirror': false",
            &["iron stick", ". . . / . iron stick"],
            &["stick iron"],
        ),
        (
            "'pattern': ['i ', 'is'], 'key': {'i': 'iron', 's': 'stick'}",
            &["iron . / iron stick", ". iron / stick iron"],
            &["iron stick / iron ."],
        ),
        (
            "'pattern': ['   ', 'mmm'], 'key': {'m': 'mud'}",
            &[
                "mud mud mud / . . . / . . .",
                ". . . / mud mud mud / . . .",
                ". . . / . . . / mud mud mud",
            ],
            &["mud . mud", ". mud mud / mud . . / . . ."],
        ),
        ("'pattern': ['m m'], 'key': {'m': 'mud'}", &["mud . mud"], &["mud mud ."]),
        ("'pattern': ['s#'], 'key': {'s': 'stick', '#': '#rare'}", &[], &["stick", "stick ."]),
        (
            "'pattern': [' s'], 'key': {'s': 'stick'}, 'anchored': true",
            &[". stick .", ". stick / . ."],
            &["stick . .", ". . / . stick"],
        ),
        ("'shapeless': ['dye']", &["dye", "dye~5", "dye{'name':'x'}", "dye{}"], &["dye@1", "."]),
        (
            "'shapeless': [{'item': 'gem', 'data': {'cut': 1}}]",
            &["gem{'cut':1}", "gem{'cut':1.0,'x':2}"],
            &["gem", "gem{'cut':2}"],
        ),
        (
            "'shapeless': [{'item': 'gem', 'exactData': {'cut': 1}}]",
            &["gem{'cut':1}"],
            &["gem{'cut':1,'x':2}"],
        ),
        ("'shapeless': [{'item': '#wood', 'except': 'oak'}]", &["birch"], &["oak"]),
    ];
    for (recipe, hits, misses) in cases {
        let expected: Vec<_> = hits
            .iter()
            .map(|grid| (*grid, "made"))
            .chain(misses.iter().map(|grid| (*grid, "")))
            .collect();
        assert_crafts(&one_recipe(recipe), &expected);
    }
}

#[test]
fn priority_and_then_book_order_decide() {
    let book = book(&format!(
        "{WOOD}, 'recipes': [{{'id': 'first', 'shapeless': ['#wood'], 'result': 'a'}}, {{'id': 'second', 'shapeless': ['oak'], 'result': 'b'}},
         {{'id': 'urgent', 'pattern': ['b'], 'key': {{'b': 'birch'}}, 'result': 'c', 'priority': 1}}]"
    ));
    assert_crafts(&book, &[("oak", "a"), ("birch", "c")]);
    let (table, cells) = (book.station("crafting").unwrap(), stacks(&book, "birch"));
    let all: Vec<_> =
        table.find_all(Grid::new(1, &cells).unwrap()).map(|found| found.recipe().name()).collect();
    assert_eq!(all, ["urgent", "first"]);
}

fn kitchen() -> craftdex::Book {
    book(
        "'items': [{'id': 'milk_pail', 'remainder': 'pail'}, {'id': 'oil_jar', 'remainder': 'jar'}, {'id': 'saw', 'maxDamage': 100, 'remainder': 'saw'},
                   'pail', 'jar', 'egg', 'cake', 'soap', 'gem', 'bag', 'ingot', 'block', 'log', 'plank'],
         'recipes': [{'id': 'repair', 'special': 'repair'},
            {'id': 'cake', 'shapeless': ['milk_pail', 'milk_pail', 'egg'], 'result': 'cake'},
            {'id': 'soap', 'shapeless': ['oil_jar'], 'result': 'soap'},
            {'id': 'plank', 'shapeless': ['saw', 'log'], 'result': 'plank'},
            {'id': 'bag', 'shapeless': ['gem', 'bag'], 'result': 'bag@1', 'keepData': 'bag'},
            {'id': 'block', 'pattern': ['iii', 'iii', 'iii'], 'key': {'i': 'ingot'}, 'result': 'block'}]",
    )
}

#[test]
fn results_lose_and_duplicate_nothing() {
    let cases = [
        ("milk_pail milk_pail egg", "cake pail pail"),
        ("oil_jar*5", "soap jar"),
        ("saw~70 log", "plank saw~70"),
        ("saw~70 saw~60", "saw~25"),
        ("gem{'name':'x'} bag{'coins':3}", "bag@1{'coins':3}"),
        ("bag{'coins':3} gem{'name':'x'}", "bag@1{'coins':3}"),
    ];
    assert_crafts(&kitchen(), &cases);
    assert_eq!(stack(&kitchen(), "gem{}"), stack(&kitchen(), "gem"));
}

#[test]
fn one_lookup_tells_a_whole_batch() {
    let book = kitchen();
    let batch = |grid: &str, most: u32| {
        let (table, cells) = (book.station("crafting").unwrap(), stacks(&book, grid));
        let craft =
            table.find(Grid::new(width(grid), &cells).unwrap()).unwrap().assemble_up_to(most);
        let takes: Vec<_> = craft
            .takes()
            .iter()
            .map(|take| (take.count(), take.remainder().map_or(0, |left| left.count())))
            .collect();
        (craft.result().count(), takes)
    };
    assert_eq!(
        batch(&["ingot*64 ingot*64 ingot*64"; 3].join(" / "), u32::MAX),
        (64, vec![(64, 0); 9])
    );
    assert_eq!(batch("oil_jar*5", 1), (1, vec![(1, 1)]));
    assert_eq!(batch("oil_jar*5", 9), (5, vec![(5, 5)]));
    assert_eq!(batch("saw log*7", u32::MAX), (7, vec![(1, 1), (7, 0)]));
}

#[test]
fn a_host_passes_its_own_numbers() {
    let source = BookBuilder::new()
        .item(ItemDef::new("gem"))
        .recipe(RecipeDef::shapeless("r", ["oak"]).result("gem"));
    let book = Compiler::new()
        .catalog([ItemDef::new("oak").number(17)])
        .builder(source)
        .compile()
        .unwrap()
        .into_book();
    let table = book.station("crafting").unwrap();
    let hits = |number: u32| table.find(Grid::new(2, &[0, number, 0, 0]).unwrap()).is_some();
    assert_eq!(
        (0..5000)
            .chain([u32::MAX, 17 + (1 << 20)])
            .filter(|&number| hits(number))
            .collect::<Vec<_>>(),
        [17]
    );
    assert!(book.item("gem").unwrap().id().get() > craftdex::limits::MAX_PINNED_NUMBER);
}

#[test]
fn an_empty_slot_may_have_any_aux() {
    struct Sloppy(u32, u16);
    impl Slot for Sloppy {
        fn item(&self) -> ItemId {
            ItemId::new(self.0)
        }

        fn aux(&self) -> u16 {
            self.1
        }
    }
    let book = kit::console();
    let (table, slots) = (
        book.station("crafting").unwrap(),
        [Sloppy(17, 2), Sloppy(0, 9), Sloppy(0, 1), Sloppy(0, 0)],
    );
    assert_eq!(table.find(Grid::new(2, &slots).unwrap()).unwrap().assemble().result().aux(), 2);
}

#[test]
fn slots_must_make_a_grid() {
    for (width, slots) in [(0, 0), (3, 0), (3, 8), (17, 17), (1, 17)] {
        assert!(Grid::new(width, &vec![0u32; slots]).is_err(), "{slots} in rows of {width}");
    }
}

#[test]
fn a_large_batch_keeps_its_order() {
    let (book, dice) = (kit::console_extended(), &mut kit::dice::seeded(5));
    let table = book.station("crafting").unwrap();
    let cells: Vec<_> = book
        .recipes()
        .cycle()
        .take(5001)
        .filter_map(|recipe| kit::grids::hit(dice, recipe, craftdex::Window::TABLE))
        .collect();
    let grids: Vec<_> = cells.iter().map(|cells| Grid::new(3, cells).unwrap()).collect();
    let mut found = vec![None; 9999];
    table.find_batch(&grids, &mut found);
    assert_eq!(
        found,
        grids
            .iter()
            .map(|&grid| table.find(grid).map(|found| found.recipe().id()))
            .collect::<Vec<_>>()
    );
}

#[test]
fn finding_allocates_nothing() {
    let book = kit::console_extended();
    let table = book.station("crafting").unwrap();
    let texts = [
        "planks planks planks / . stick . / . stick .",
        "dye@1 dye@11",
        "bow~3 . / . bow~9",
        "paper gunpowder",
        "stick stick . . stick",
    ];
    let cells: Vec<(usize, Vec<Stack>)> =
        texts.iter().map(|text| (width(text), stacks(&book, text))).collect();
    let grids = || cells.iter().map(|(width, cells)| Grid::new(*width, cells).unwrap());
    let mut hits = 0;
    let counted = allocation_counter::measure(|| {
        hits = grids()
            .map(|grid| usize::from(table.find(grid).is_some()) + table.find_all(grid).count())
            .sum()
    });
    assert_eq!((counted.count_total, hits), (0, 8));
}

#[test]
fn a_result_and_its_remainders_allocate_nothing() {
    let book = kit::console();
    let table = book.station("crafting").unwrap();
    let cake = "milk_bucket milk_bucket milk_bucket / sugar egg sugar / wheat wheat wheat";
    for (text, made, buckets) in [("planks / planks", 4, 0), (cake, 1, 3)] {
        let (cells, mut seen) = (stacks(&book, text), (0, 0));
        let counted = allocation_counter::measure(|| {
            let found = table.find(Grid::new(width(text), &cells).unwrap()).unwrap();
            seen = (found.result().count(), found.remainders().count());
        });
        assert_eq!((counted.count_total, seen), (0, (made, buckets)), "{text}");
    }
}

#[test]
fn a_near_miss_names_the_wrong_cell() {
    let book = kit::console();
    let (table, cells) = (
        book.station("crafting").unwrap(),
        stacks(&book, "diamond diamond diamond / . stick . / . coal ."),
    );
    let miss = table.nearest(Grid::new(3, &cells).unwrap()).unwrap();
    let wrong: Vec<_> = miss
        .wrong_cells
        .iter()
        .map(|(cell, wanted)| (*cell, wanted.unwrap().to_string()))
        .collect();
    assert_eq!((miss.recipe.name(), wrong), ("diamond_pickaxe", vec![(7, "stick".to_owned())]));
}

#[test]
fn what_a_host_stores_fits_any_thread() {
    fn storable<T: Send + Sync + 'static>() {}
    use craftdex::workshop::{Crafter, Furnace, Inventory, Preview, Reservation, WorkshopSave};
    use craftdex::{Book, CanMake, Craft, Placement, RecipeId, RecipeSet, Station, Stock, Tracker};
    storable::<(
        Book,
        Station,
        RecipeId,
        RecipeSet,
        CanMake,
        Stock,
        Tracker,
        Stack,
        Craft,
        Placement,
        Compiler,
    )>();
    storable::<(Inventory, Crafter, Furnace, Preview, Reservation, WorkshopSave)>();
    let book = kit::sampler();
    assert_eq!(
        std::thread::spawn(move || craft_at(&book, "smelting", "ore")).join().unwrap(),
        "ingot"
    );
}

#[test]
fn a_tool_that_gives_its_data_to_the_result_comes_back_without_it() {
    let book = book(
        "'items': ['gem', 'pouch', {'id': 'bag', 'remainder': 'bag', 'maxDamage': 9}],
         'recipes': [{'id': 'r', 'shapeless': ['gem', 'bag'], 'result': 'pouch', 'keepData': 'bag'}]",
    );
    assert_crafts(
        &book,
        &[("gem bag~2{'coins':3}", "pouch{'coins':3} bag~2"), ("gem bag~2", "pouch bag~2")],
    );
}

#[test]
fn no_crafts_take_and_make_nothing() {
    let book = book(
        "'items': ['log', 'plank', {'id': 'saw', 'remainder': 'saw'}],
         'recipes': [{'id': 'r', 'shapeless': ['saw', 'log'], 'result': 'plank'}]",
    );
    let (table, cells) = (book.station("crafting").unwrap(), stacks(&book, "saw log*3"));
    let craft = table.find(Grid::new(2, &cells).unwrap()).unwrap().assemble_up_to(0);
    assert!(craft.times() == 0 && craft.result().to_stack(&cells).is_empty());
    assert!(
        craft
            .takes()
            .iter()
            .all(|take| take.count() == 0 && take.remainder().is_none_or(|left| left.count() == 0))
    );
}
