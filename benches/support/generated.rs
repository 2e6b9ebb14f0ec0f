//! Books of any size that resemble a stack of mods: each adds items, tags and recipes of its own,
//! and all draw on one common stock, a few items of which are in very many recipes.

use craftdex::define::{BookBuilder, ItemDef, RecipeDef};

use crate::kit::dice::{Dice, seeded};

const RECIPES_A_MOD: usize = 500;
const ITEMS_A_MOD: usize = 250;
const TAGS_A_MOD: usize = 25;

#[rustfmt::skip]
const PATTERNS: [&[&str]; 16] = [
    &["aaa", "aaa", "aaa"], &["aaa", "aba", "aaa"], &["aba", "bcb", "aba"], &["aba", "cdc", "aba"],
    &["a  ", "aa ", "aaa"], &["aaa"], &["aa", "aa"], &["aaa", "aaa"],
    &["aaa", " b ", " b "], &["aa", "ab", " b"], &["aba", "aba"], &["a", "b"],
    &[" a ", "aba", " a "], &["a a", "aba"], &["a", "b", "c"], &["aba", "aca", "ada"],
];

/// All of its recipes are at the crafting station.
pub fn source(recipes: usize) -> BookBuilder {
    let (dice, mut book) = (&mut seeded(11), BookBuilder::new());
    for owner in 0..=recipes.div_ceil(RECIPES_A_MOD) {
        let item = |number: usize| format!("m{owner}:item{number}");
        book = (0..ITEMS_A_MOD).fold(book, |book, number| book.item(ItemDef::new(item(number))));
        for tag in 0..TAGS_A_MOD {
            let size = dice.pick(&[1, 1, 1, 1, 2, 2, 3, 4, 8, 16]);
            let first = dice.below(ITEMS_A_MOD - size);
            book = book.tag(
                format!("m{owner}:tag{tag}"),
                (first..first + size).map(item).collect::<Vec<_>>(),
            );
        }
    }
    (0..recipes).fold(book, |book, number| book.recipe(recipe(dice, number)))
}

fn recipe(dice: &mut impl Dice, number: usize) -> RecipeDef {
    let owner = 1 + number / RECIPES_A_MOD;
    let id = format!("m{owner}:recipe{number}");
    let own = format!("m{owner}:item{}", dice.below(ITEMS_A_MOD));
    let recipe = if dice.one_in(4) {
        let others = dice.pick(&[0, 1, 1, 1, 2, 3, 5, 8]);
        RecipeDef::shapeless(
            id,
            (0..others).map(|_| ingredient(dice, owner)).chain([own]).collect::<Vec<_>>(),
        )
    } else {
        let pattern = dice.pick(&PATTERNS);
        let symbols: Vec<char> =
            ('a'..='d').filter(|&symbol| pattern.concat().contains(symbol)).collect();
        let owned = dice.pick(&symbols);
        symbols.into_iter().fold(
            RecipeDef::shaped(id, pattern.iter().copied()),
            |recipe, symbol| {
                recipe.key(
                    symbol,
                    if symbol == owned { own.clone() } else { ingredient(dice, owner) },
                )
            },
        )
    };
    recipe.result(format!("m{owner}:item{}", dice.below(ITEMS_A_MOD)))
}

fn ingredient(dice: &mut impl Dice, owner: usize) -> String {
    let (owner, is_tag) = (if dice.one_in(3) { owner } else { 0 }, dice.one_in(2));
    let bound = if is_tag { TAGS_A_MOD } else { ITEMS_A_MOD };
    let skewed = (0..3).map(|_| dice.below(bound)).min().unwrap();
    if is_tag { format!("#m{owner}:tag{skewed}") } else { format!("m{owner}:item{skewed}") }
}
