//! The index gives the reference matcher's answers.

use craftdex::{Book, Grid, ItemId, Recipe, RecipeKind, Stack, Station, Window};

use crate::kit::dice::Dice;
use crate::kit::grids;
use crate::kit::random::{self, Scope};

pub const SCOPE: Scope =
    Scope { items: 12, recipes: 24, side: 16, ingredients: 40, computed: true, workshop: false };

/// How the grids fell out, to show that the generators reach every outcome.
#[derive(Debug, Default)]
pub struct Tally {
    pub misses: usize,
    pub hits: usize,
    pub contested: usize,
    pub computed: usize,
}

pub fn check(dice: &mut impl Dice) {
    let book = random::book(dice, SCOPE);
    probe(dice, &book, 24, &mut Tally::default());
}

/// Compares every way to match one grid, and returns the matches.
pub fn agree<'a>(station: &'a Station, grid: Grid<'a, Stack>) -> Vec<Recipe<'a>> {
    let expected: Vec<_> = station.reference().find_all(grid).map(|found| found.recipe()).collect();
    assert_eq!(
        station.find_all(grid).map(|found| found.recipe()).collect::<Vec<_>>(),
        expected,
        "all matches of {grid:?}"
    );
    assert_eq!(
        station.find(grid).map(|found| found.recipe()),
        expected.first().copied(),
        "the winner of {grid:?}"
    );
    expected
}

/// Tries `rounds` random recipes, each with a hit and a near miss, singly and as a batch.
pub fn probe(dice: &mut impl Dice, book: &Book, rounds: usize, tally: &mut Tally) {
    let recipes: Vec<_> = (0..rounds).filter_map(|_| dice.any(book.recipes())).collect();
    probe_recipes(dice, book, recipes, tally);
}

pub fn probe_recipes<'a>(
    dice: &mut impl Dice,
    book: &'a Book,
    recipes: impl IntoIterator<Item = Recipe<'a>>,
    tally: &mut Tally,
) {
    for recipe in recipes {
        let (station, window) = (book.station(recipe.station()).unwrap(), window_for(dice, recipe));
        let hit = grids::hit(dice, recipe, window);
        let must_match = hit.is_some() && recipe.rule().is_none();
        let mut cells = hit.unwrap_or_else(|| grids::of_roles(dice, book, recipe, window));
        if recipe.rule().is_some() {
            cells.iter_mut().for_each(|stack| {
                *stack = stack.clone().with_data(if dice.one_in(3) {
                    random::data(dice)
                } else {
                    stack.data().clone()
                })
            });
        }
        let near = near_miss(dice, book, cells.clone());
        let grids = [&cells, &near].map(|cells| Grid::new(window.width(), cells).unwrap());
        let found = grids.map(|grid| agree(&station, grid));
        assert!(!must_match || found[0].contains(&recipe), "{recipe:?} should match {cells:?}");
        let mut batch = Vec::new();
        station.find_batch(&grids, &mut batch);
        assert_eq!(
            batch,
            found.each_ref().map(|found| found.first().map(|recipe| recipe.id())),
            "a batch of {grids:?}"
        );
        for (grid, found) in grids.into_iter().zip(found) {
            *(if found.is_empty() { &mut tally.misses } else { &mut tally.hits }) += 1;
            tally.contested += usize::from(found.len() > 1);
            tally.computed +=
                usize::from(found.iter().any(|recipe| recipe.kind() == RecipeKind::Computed));
            check_crafts(&station, grid);
        }
    }
}

/// Every occupied cell is taken from, and fills an ingredient of its own that accepts it.
fn check_crafts(station: &Station, grid: Grid<'_, Stack>) {
    for found in station.find_all(grid) {
        let (craft, mut cells) = (found.assemble(), found.recipe().cells().collect::<Vec<_>>());
        let is_certain =
            found.recipe().outputs().next().is_none_or(|result| result.chance.is_certain());
        assert!(if is_certain {
            &found.result() == craft.result()
        } else {
            craft.result().count() == 0
        });
        assert!(found.remainders().eq(craft.remainders().map(|(cell, left)| (cell, left.clone()))));
        assert!(!found.result().to_stack(grid.slots()).is_empty());
        assert_eq!(
            craft.takes().len(),
            grid.slots().iter().filter(|stack| !stack.is_empty()).count()
        );
        for take in craft.takes().iter().filter(|_| found.recipe().rule().is_none()) {
            assert!(
                cells[take.ingredient().unwrap()]
                    .take()
                    .unwrap()
                    .accepts(&grid.slots()[take.cell()])
            );
        }
    }
}

pub fn window_for(dice: &mut impl Dice, recipe: Recipe<'_>) -> Window {
    let (least, most) = (recipe.size().unwrap_or(Window::new(1, 1).unwrap()), dice.pick(&[3, 16]));
    let wanted = match dice.below(8) {
        0..=3 => Window::TABLE,
        4 => Window::INVENTORY,
        5 => least,
        _ => Window::new(dice.within(1..=most), dice.within(1..=most)).unwrap(),
    };
    if recipe.fits(wanted) {
        wanted
    } else {
        Window::new(wanted.width().max(least.width()), wanted.height().max(least.height())).unwrap()
    }
}

pub fn near_miss(dice: &mut impl Dice, book: &Book, mut cells: Vec<Stack>) -> Vec<Stack> {
    let occupied: Vec<usize> =
        (0..cells.len()).filter(|&cell| !cells[cell].is_empty()).chain([0]).collect();
    let (cell, other) = (dice.pick(&occupied), dice.below(cells.len()));
    // A number that the book lacks, but that has the low bits of one that it has.
    let alias =
        |stack: &Stack, bit: usize| Stack::new(ItemId::new(stack.item().get() ^ 1 << bit), 1);
    match dice.below(8) {
        0 => cells.swap(cell, other),
        1 => cells.rotate_left(other),
        2 => cells[cell] = cells[cell].clone().with_aux(dice.below(3) as u16),
        3 => cells[cell] = random::stack(dice, book, 1),
        4 => cells[cell] = alias(&cells[cell], dice.within(4..=31)),
        5 => cells[other] = alias(&cells[other], dice.within(4..=31)),
        _ => grids::spoil(dice, book, &mut cells),
    }
    cells
}
