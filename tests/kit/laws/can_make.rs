//! The list, the batch, the mask and the filled grid equal brute force, and a tracker equals a
//! fresh list.

use std::collections::BTreeSet;

use craftdex::workshop::{AllUnlocked, Crafter, Inventory, Status};
use craftdex::{Book, CanMake, Grid, Recipe, Stack, Stock, Tracker, Verdict, Window};

use crate::kit::brute;
use crate::kit::dice::Dice;
use crate::kit::random::{self, Scope};

const SCOPE: Scope =
    Scope { items: 7, recipes: 12, side: 3, ingredients: 7, computed: true, workshop: true };

/// Returns how many recipes could be made in the end.
pub fn check(dice: &mut impl Dice) -> usize {
    let (book, oracle) = random::book_and_oracle(dice, SCOPE);
    let filter = |dice: &mut _| book.select(|_| !Dice::one_in(dice, 6));
    let (mut among, mut slots) = (filter(dice), vec![Stack::EMPTY; dice.within(1..=8)]);
    let (mut tracker, mut stock, mut list) =
        (Tracker::new(among.clone()), Stock::new(&book), CanMake::new(&book));
    for _ in 0..dice.within(1..=16) {
        let before = indices(&list);
        let mut told: Vec<_> = if dice.one_in(10) {
            among = filter(dice);
            tracker
                .set_filter(among.clone().into())
                .unwrap()
                .map(|(recipe, verdict)| (recipe.index(), verdict))
                .collect()
        } else {
            let slot = dice.below(slots.len());
            slots[slot] = match dice.below(6) {
                4 => slots[slot].clone().with_count(dice.count(0..=9)),
                5 => Stack::EMPTY,
                _ => random::stack(dice, &book, 6),
            };
            tracker
                .set_slot(slot, &slots[slot])
                .unwrap()
                .map(|(recipe, verdict)| (recipe.index(), verdict))
                .collect()
        };
        told.sort_by_key(|(recipe, _)| *recipe);
        stock.fill(&slots).list(&among, &mut list).unwrap();
        let (expected, after) =
            (among.iter().filter(|&recipe| brute::can_make(recipe, &slots, 1)), indices(&list));
        assert_eq!(after, expected.map(Recipe::index).collect(), "the list of {slots:?}");
        assert_eq!(tracker.list(), &list, "the tracker of {slots:?}");
        let verdict =
            |index| if after.contains(index) { Verdict::Craftable } else { Verdict::Missing };
        assert_eq!(
            told,
            before
                .symmetric_difference(&after)
                .map(|index| (*index, verdict(index)))
                .collect::<Vec<_>>()
        );
    }
    for name in book.stations() {
        let station = book.station(name).unwrap();
        let can_run =
            |recipe: &Recipe<'_>| recipe.station() == name && brute::can_make(*recipe, &slots, 1);
        let mut expected: Vec<_> = book.recipes().filter(can_run).collect();
        expected.sort_by_key(|recipe| -recipe.priority());
        assert_eq!(stock.runnable(&station).unwrap().collect::<Vec<_>>(), expected, "{slots:?}");
    }
    for recipe in book.recipes() {
        let lasts = &|stack: &Stack| oracle.lasts(recipe.name(), stack);
        let batch = brute::largest_batch(recipe, &slots, lasts);
        assert_eq!(
            stock.largest_batch(recipe),
            Ok(batch.unwrap_or(1)),
            "the batch of {recipe:?} from {slots:?}"
        );
        batch.inspect(|&batch| check_preview(&book, recipe, &slots, batch));
        if recipe.size().is_some() {
            let missing = stock.missing(recipe, Window::TABLE).unwrap();
            assert_eq!(
                missing.iter().collect::<Vec<_>>(),
                brute::missing(recipe, Window::TABLE, &slots)
            );
            assert_eq!(recipe.place(Window::TABLE, &slots, 1).unwrap().missing(), missing);
            check_placement(&book, recipe, &slots, dice.pick(&[1, 2, u32::MAX]), lasts);
        }
    }
    list.craftable().len()
}

fn indices(list: &CanMake) -> BTreeSet<usize> {
    list.craftable().iter().map(Recipe::index).collect()
}

/// A crafter that may spend anything makes the largest batch, and not one more.
fn check_preview(book: &Book, recipe: Recipe<'_>, slots: &[Stack], batch: u64) {
    if recipe.requires().is_empty() || recipe.needs_fuel() {
        return;
    }
    let mut bag = Inventory::new(book, 400).unwrap();
    slots.iter().for_each(|stack| bag.add(stack).unwrap());
    let status = |times: u64| {
        let mut crafter = Crafter::at(book, &bag, [recipe.station()]).unwrap();
        crafter.spend(book.items().map(|item| item.id()));
        crafter.preview(&bag, recipe.name(), times as u32, &AllUnlocked).status()
    };
    assert_eq!(status(batch + 1), Status::MissingIngredients, "{recipe:?} from {slots:?}");
    assert!(batch == 0 || status(batch) == Status::Ready, "{recipe:?} from {slots:?}");
}

fn check_placement(
    book: &Book,
    recipe: Recipe<'_>,
    slots: &[Stack],
    most: u32,
    lasts: brute::Lasts<'_>,
) {
    let placed = recipe.place(Window::TABLE, slots, most).unwrap();
    let max_stack =
        |stack: &Stack| book.item_by_id(stack.item()).map_or(0, |item| item.max_stack());
    let can_place =
        |&times: &u32| brute::can_place(recipe, Window::TABLE, slots, times, max_stack, lasts);
    let times = (1..=most.min(65)).take_while(can_place).count();
    let is_all_tools =
        placed.cells().iter().all(|stack| stack.is_empty() || lasts(stack) == Some(u64::MAX));
    let times = if is_all_tools { times.min(1) } else { times };
    assert_eq!(placed.times() as usize, times, "placing {recipe:?} from {slots:?}");

    let (mut left, mut moved) = (slots.iter().map(Stack::count).collect::<Vec<_>>(), [0; 9]);
    for step in placed.moves() {
        let (craftdex::Place::Slot(slot), craftdex::Place::Cell(cell)) = (step.from, step.to)
        else {
            panic!("{step:?} does not go from a slot to a cell")
        };
        assert!(slots[slot].stacks_with(&placed.cells()[cell]));
        left[slot] = left[slot].checked_sub(step.count).expect("a slot gives no more than it has");
        moved[cell] += step.count;
    }
    assert!(placed.cells().iter().map(Stack::count).eq(moved));
    if times > 0 {
        let station = book.station(recipe.station()).unwrap();
        let found = station
            .find_all(Grid::new(3, placed.cells()).unwrap())
            .find(|found| found.recipe() == recipe);
        let craft = found.expect("a placed grid matches").assemble_up_to(u32::MAX);
        // An item that might have given the result its data is placed for each craft, and may yet
        // come back.
        let wears = recipe.requires().iter().any(|group| group.ingredient.wear() > 0);
        if wears {
            return assert!(
                craft.times() >= 1 && (most < u32::MAX || craft.times() >= placed.times())
            );
        }
        let all_come_back = craft
            .takes()
            .iter()
            .all(|take| take.remainder().is_some_and(|left| left.inherits().is_some()));
        assert_eq!(
            craft.times(),
            if all_come_back { 1 } else { placed.times() },
            "{recipe:?}: {placed:?}"
        );
    }
}
