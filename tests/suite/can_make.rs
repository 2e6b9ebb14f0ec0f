//! The can-make list, batches, masks and the tracker.

use craftdex::{Book, CanMake, QueryError, Recipe, RecipeSet, Stock, Tracker, Verdict, Window};

use crate::kit;
use crate::support::*;

fn woods() -> Book {
    book(
        "'tags': {'wood': ['oak', 'birch']}, 'recipes': [
         {'id': 'twice', 'shapeless': ['#wood', '#wood', 'oak', 'oak'], 'result': 'x'},
         {'id': 'four', 'pattern': ['ww', 'ww'], 'key': {'w': '#wood'}, 'result': 'x'},
         {'id': 'two', 'shapeless': ['#wood', '#wood'], 'result': 'x'},
         {'id': 'brick', 'pattern': ['ss', 'ss'], 'key': {'s': 'sand'}, 'result': 'x'},
         {'id': 'knap', 'ingredients': [{'items': ['rock']}, {'items': ['rock'], 'keep': true}], 'outputs': [{'item': 'x'}]}]",
    )
}

fn names(set: &RecipeSet) -> Vec<&str> {
    set.iter().map(Recipe::name).collect()
}

#[test]
fn batches_that_other_engines_got_wrong() {
    let book = woods();
    let cases = [
        ("twice", "oak*3", 0),
        ("twice", "oak*2 birch*2", 1),
        ("twice", "oak*5 birch*9", 2),
        ("twice", "oak*6 birch", 1),
        ("four", "oak birch*3", 1),
        ("two", "oak*3 birch", 2),
        ("knap", "rock", 0),
        ("knap", "rock*2", 1),
        ("knap", "rock*5", 4),
        ("brick", "sand*2000000000 sand*2000000000", 1_000_000_000),
    ];
    for (name, held, batch) in cases {
        let (recipe, held) = (book.recipe(name).unwrap(), stacks(&book, held));
        assert_eq!(
            Stock::new(&book).fill(&held).largest_batch(recipe),
            Ok(batch),
            "{name} from {held:?}"
        );
        assert_eq!(
            book.menu(Window::TABLE).can_make(&held).craftable().contains(recipe),
            batch > 0
        );
    }
}

#[test]
fn a_cell_holds_one_kind_and_plain_stacks_go_first() {
    let book = woods();
    let place = |held: &str, most: u32| {
        let placed = book
            .recipe("two")
            .unwrap()
            .place(Window::INVENTORY, &stacks(&book, held), most)
            .unwrap();
        (placed.times(), show(&book, placed.cells()), placed.missing().bits())
    };
    assert_eq!(place("oak*3 birch", u32::MAX), (1, "oak oak . .".to_owned(), 0));
    assert_eq!(place("oak*9{'name':'x'} oak*9~2 birch*2", 1), (1, "birch birch . .".to_owned(), 0));
    assert_eq!(place("oak*64 oak*64 oak*64", u32::MAX), (64, "oak*64 oak*64 . .".to_owned(), 0));
    assert_eq!(place("birch", 1), (0, "birch . . .".to_owned(), 0b10));
}

#[test]
fn filters_are_masks() {
    let book = kit::console();
    let held = stacks(&book, "planks*7 stick*2");
    let mut among = book.menu(Window::INVENTORY);
    assert_eq!(
        names(among.can_make(&held).craftable()),
        ["stick", "crafting_table", "wooden_button", "wooden_pressure_plate"]
    );
    among.intersect(&book.group("structure").unwrap()).unwrap();
    assert_eq!(names(among.can_make(&held).craftable()), ["stick", "crafting_table"]);
    among.remove(book.recipe("stick").unwrap()).unwrap();
    assert_eq!(names(among.can_make(&held).craftable()), ["crafting_table"]);
    assert_eq!(
        names(
            book.station("smelting")
                .unwrap()
                .recipes()
                .can_make(stacks(&book, "log@2"))
                .craftable()
        ),
        ["smelt_log"]
    );
}

#[test]
fn another_book_is_refused() {
    let (own, other) = (woods(), kit::console());
    let foreign = other.recipe_at(0).unwrap();
    assert_eq!(RecipeSet::new(&own).insert(foreign), Err(QueryError::OtherBook));
    assert_eq!(Stock::new(&own).largest_batch(foreign), Err(QueryError::OtherBook));
    assert_eq!(
        Stock::new(&own).list(&RecipeSet::new(&other), &mut CanMake::new(&own)),
        Err(QueryError::OtherBook)
    );
    assert_eq!(own.resolve(foreign.id()), Err(QueryError::OtherBook));
    assert!(Tracker::new(RecipeSet::new(&own)).set_filter(RecipeSet::new(&other).into()).is_err());
}

#[test]
fn a_spent_budget_is_undecided_and_not_missing() {
    let book = book(
        "'searchLimit': 2, 'recipes': [{'id': 'r', 'ingredients': [{'items': ['a', 'b', 'c']}], 'outputs': [{'item': 'x'}]}]",
    );
    let (recipe, among) = (book.recipe("r").unwrap(), book.menu(Window::TABLE));
    for (held, verdict) in
        [("a", Verdict::Craftable), ("c", Verdict::Undecided), (".", Verdict::Undecided)]
    {
        let (held, mut tracker) = (stacks(&book, held), Tracker::new(among.clone()));
        tracker.set_slot(0, &held[0]).unwrap().count();
        assert_eq!(Stock::new(&book).fill(&held).verdict(recipe), Ok(verdict));
        assert_eq!(
            among.can_make(&held).undecided().count(),
            usize::from(verdict == Verdict::Undecided)
        );
        assert_eq!(tracker.list(), &among.can_make(&held));
    }
}

#[test]
fn many_inventories_get_their_own_lists() {
    let (book, dice) = (kit::console(), &mut kit::dice::seeded(4));
    let bags: Vec<Vec<_>> =
        (0..500).map(|_| (0..36).map(|_| kit::random::stack(dice, &book, 9)).collect()).collect();
    let (menu, mut lists) = (book.menu(Window::TABLE), vec![CanMake::new(&woods())]);
    menu.can_make_batch(&bags, &mut lists);
    assert_eq!(lists, bags.iter().map(|bag| menu.can_make(bag)).collect::<Vec<_>>());
    assert!(lists.iter().any(|list| list.craftable().len() > 10));
}

#[test]
fn warm_buffers_allocate_nothing() {
    let book = kit::sampler();
    let (held, menu) =
        (stacks(&book, "oak birch*2 herb*3 oil_jar rock*2 dye@1 ore*2"), book.menu(Window::TABLE));
    let (mut stock, mut list) = (Stock::new(&book), CanMake::new(&book));
    let mut query = || {
        stock.fill(&held).list(&menu, &mut list).unwrap();
        assert_eq!(
            list.craftable().iter().map(|recipe| stock.largest_batch(recipe).unwrap()).sum::<u64>(),
            7
        );
    };
    query();
    assert_eq!(allocation_counter::measure(query).count_total, 0);
}

#[test]
fn sets_combine_iterate_and_hash() {
    let book = crate::kit::sampler();
    let [tools, cooked] =
        [book.group("tool").unwrap(), book.station("smelting").unwrap().recipes()];
    let either = tools.united(&cooked).unwrap();
    assert_eq!(
        (&either).into_iter().map(|recipe| recipe.name()).collect::<Vec<_>>(),
        ["hoe", "ingot"]
    );
    let parts = [either.subtracted(&cooked).unwrap(), either.intersected(&tools).unwrap(), tools];
    assert_eq!(std::collections::HashSet::from(parts).len(), 1);
    assert!(either.united(&crate::kit::console().select(|_| true)).is_err());
}
