//! A compiled book matches and crafts as its files say, and a furnace that jumps over ticks ends
//! where one that takes each does.

use craftdex::workshop::Furnace;
use craftdex::{Book, Compiler, Grid, Recipe, Stack};

use super::parity;
use crate::kit::dice::Dice;
use crate::kit::oracle::Oracle;
use crate::kit::{grids, random};

/// Returns how many crafts were compared.
pub fn check(dice: &mut impl Dice) -> usize {
    let (book, oracle) = random::book_and_oracle(dice, parity::SCOPE);
    // A book that has been a source again has been through the linker's inverse as well.
    let book = if dice.one_in(4) {
        Compiler::new().book(&book).compile().unwrap().into_book()
    } else {
        book
    };
    let mut crafts = 0;
    for _ in 0..16 {
        let recipe = dice.any(book.recipes()).unwrap();
        let window = parity::window_for(dice, recipe);
        let mut cells =
            grids::hit(dice, recipe, window).unwrap_or(vec![Stack::EMPTY; window.cells()]);
        for stack in &mut cells {
            if dice.one_in(6) {
                *stack = stack.clone().with_data(random::data(dice));
            }
        }
        crafts += compare(&book, &oracle, recipe, window.width(), &cells);
        crafts +=
            compare(&book, &oracle, recipe, window.width(), &parity::near_miss(dice, &book, cells));
    }
    crafts + cook(dice, &book)
}

fn compare(book: &Book, oracle: &Oracle, like: Recipe<'_>, width: usize, cells: &[Stack]) -> usize {
    let station = book.station(like.station()).unwrap();
    let found = station.find_all(Grid::new(width, cells).unwrap());
    let found: Vec<_> = found.filter(|found| found.recipe().rule().is_none()).collect();
    let names: Vec<_> = found.iter().map(|found| found.recipe().name()).collect();
    assert_eq!(names, oracle.matches(like.station(), width, cells), "the matches of {cells:?}");
    for (found, name) in found.iter().zip(&names) {
        let craft = found.assemble();
        let products = [craft.result()].into_iter().chain(craft.remainders().map(|(_, left)| left));
        let made: Vec<_> = products.map(|product| product.to_stack(cells)).collect();
        assert_eq!(made, oracle.craft(name, cells), "{name} on {cells:?}");
    }
    found.len()
}

fn cook(dice: &mut impl Dice, book: &Book) -> usize {
    let Some(recipe) = book.recipes().find(|recipe| recipe.cells().len() == 1) else { return 0 };
    let station = book.station(recipe.station()).unwrap();
    let input = grids::member(dice, recipe.cells().flatten().next().unwrap()).unwrap_or_default();
    let (fuel, ticks) = (random::stack(dice, book, 40), dice.below(700) as u64);
    let [mut jumping, mut stepping] = [(); 2].map(|()| {
        let mut furnace = Furnace::new(&station);
        let _ =
            (furnace.insert_input(input.clone().with_count(3)), furnace.insert_fuel(fuel.clone()));
        furnace
    });
    let cooked = jumping.advance(ticks);
    assert_eq!(cooked, (0..ticks).map(|_| stepping.advance(1)).sum::<u32>());
    assert_eq!(jumping.state(), stepping.state());
    cooked as usize
}
