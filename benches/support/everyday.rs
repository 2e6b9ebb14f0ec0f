//! The grids that players really make on vanilla: a few dozen recipes, mostly from one kind of
//! wood, and every grid on the way to them.

use craftdex::{Book, Recipe, Stack, Window};

use super::stream::Cell;
use crate::kit::dice::{Dice, seeded};
use crate::kit::grids;

#[rustfmt::skip]
const RECIPES: [&str; 40] = [
    "oak_planks", "birch_planks", "spruce_planks", "stick", "torch", "crafting_table", "furnace", "chest",
    "wooden_pickaxe", "wooden_axe", "wooden_sword", "stone_pickaxe", "stone_axe", "stone_shovel",
    "stone_sword", "stone_hoe", "iron_pickaxe", "iron_axe", "iron_sword", "diamond_pickaxe",
    "iron_chestplate", "shield", "bow", "arrow", "bucket", "white_bed", "oak_door", "oak_trapdoor",
    "oak_boat", "oak_slab", "oak_stairs", "oak_fence", "ladder", "barrel", "bowl", "campfire", "smoker",
    "bread", "paper", "bone_meal",
];

/// A grid for the recipe. Four times in five, all cells of one ingredient hold the same item.
fn hit(dice: &mut impl Dice, recipe: Recipe<'_>) -> Vec<Stack> {
    let mut cells = grids::hit(dice, recipe, Window::TABLE).unwrap();
    if !dice.one_in(5) {
        for group in recipe.requires() {
            let chosen = grids::member(dice, group.ingredient).unwrap();
            cells
                .iter_mut()
                .filter(|cell| group.ingredient.accepts(&**cell))
                .for_each(|cell| *cell = chosen.clone());
        }
    }
    cells
}

/// The cells of a random recipe's grid, in the order in which they are clicked.
pub fn clicks(dice: &mut impl Dice, book: &Book) -> Vec<(usize, Stack)> {
    let recipe = book.recipe(dice.pick(&RECIPES)).unwrap();
    let cells = hit(dice, recipe).into_iter().enumerate();
    let mut clicks: Vec<_> = cells.filter(|(_, stack)| !stack.is_empty()).collect();
    dice.mix(&mut clicks);
    clicks
}

/// Half are whole grids, and half have only their first few clicks.
pub fn stream<S: Cell>(book: &Book, len: usize) -> Vec<[S; 9]> {
    let (dice, mut stream) = (&mut seeded(9), Vec::with_capacity(len));
    while stream.len() < len {
        let mut clicks = clicks(dice, book);
        match (stream.len() % 2, clicks.len()) {
            (0, _) => {}
            (_, 1) => continue,
            (_, whole) => clicks.truncate(dice.within(1..=whole - 1)),
        }
        let mut slots = [S::of(&Stack::EMPTY); 9];
        clicks.iter().for_each(|(cell, stack)| slots[*cell] = S::of(stack));
        stream.push(slots);
    }
    dice.mix(&mut stream);
    stream
}
