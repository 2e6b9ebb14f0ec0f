//! Books that defeat the sums.

use craftdex::define::{BookBuilder, RecipeDef};
use craftdex::{Book, Compiler};

use super::generated;
use crate::kit::dice::{Dice, seeded};

/// A generated book, and one more recipe whose tag holds every item, so that all are of one class.
pub fn one_class() -> Book {
    let base = crate::kit::build(generated::source(10_000));
    let everything: Vec<_> = base.items().map(|item| item.name()).collect();
    let joiner =
        RecipeDef::shaped("joiner", ["a a", " a ", "a a"]).key('a', "#all").result(everything[0]);
    let more = BookBuilder::new().tag("all", everything).recipe(joiner);
    Compiler::new().book(&base).builder(more).compile().unwrap().into_book()
}

/// 50,000 full 3x3 recipes of overlapping tags: one shape, one class sum, and no single item to
/// tell them by.
pub fn one_bucket() -> Book {
    const TAGS: usize = 500;
    let (dice, book) = (&mut seeded(3), overlapping_tags(TAGS, 6));
    crate::kit::build((0..50_000).fold(book, |book, number| {
        let recipe = RecipeDef::shaped(format!("r{number}"), ["aba", "cdc", "aea"]).result("i0");
        book.recipe(
            ('a'..='e').fold(recipe, |recipe, symbol| {
                recipe.key(symbol, format!("#t{}", dice.below(TAGS)))
            }),
        )
    }))
}

/// One shapeless recipe of 256 different tags, each of which overlaps 62 others.
pub fn tangled_shapeless() -> Book {
    let recipe =
        RecipeDef::shapeless("tangle", (0..256).map(|tag| format!("#t{tag}"))).result("i0");
    crate::kit::build(overlapping_tags(256, 32).recipe(recipe))
}

/// Tag `n` holds `size` items from item `n` on.
fn overlapping_tags(tags: usize, size: usize) -> BookBuilder {
    (0..tags).fold(BookBuilder::new(), |book, tag| {
        book.tag(
            format!("t{tag}"),
            (tag..tag + size).map(|item| format!("i{item}")).collect::<Vec<_>>(),
        )
    })
}
