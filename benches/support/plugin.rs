//! The changes of a plugin.

use craftdex::define::RecipeDef;
use craftdex::{Book, PatchedBook, RecipeKind};

use crate::kit::dice::{Dice, seeded};

/// A new pattern of three ingredients, which are drawn as often as the book's recipes use them.
pub fn recipe(book: &Book, number: u64) -> RecipeDef {
    let dice = &mut seeded(number);
    let mut name = || loop {
        let recipe = dice.any(book.recipes()).filter(|recipe| recipe.kind() == RecipeKind::Shaped);
        let Some(cell) = recipe.and_then(|recipe| dice.any(recipe.cells())?) else { continue };
        let Some(member) = cell.members().next() else { continue };
        let item = book.item_by_id(member.item()).unwrap().name();
        break (cell.tag().map_or(item.to_owned(), |tag| format!("#{tag}")), item);
    };
    let [(a, result), (b, _), (c, _)] = [(); 3].map(|()| name());
    RecipeDef::shaped(format!("plugin:r{number}"), ["ABA", "CBC"])
        .key('A', a)
        .key('B', b)
        .key('C', c)
        .result(result)
}

/// Adds so many recipes, and removes as many of the book's.
pub fn change(patched: &mut PatchedBook, recipes: u64) {
    let book = patched.book().clone();
    for (number, own) in (0..recipes).zip(book.recipes().step_by(13)) {
        patched.add(recipe(&book, number)).unwrap();
        patched.remove(own.name()).unwrap();
    }
}
