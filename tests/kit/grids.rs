//! Grids that hit a recipe, and grids that just miss.

use craftdex::{Book, Ingredient, Recipe, RecipeKind, Stack, Window};

use super::dice::Dice;

/// One item that the ingredient accepts, unless it accepts none.
pub fn member(dice: &mut impl Dice, ingredient: Ingredient<'_>) -> Option<Stack> {
    let member = dice.any(ingredient.members())?;
    Some(member.example().with_aux(member.aux().unwrap_or_else(|| dice.below(3) as u16)))
        .filter(|stack| ingredient.accepts(stack))
}

/// Random members at a random offset, mirrored or shuffled where the recipe allows that.
pub fn hit(dice: &mut impl Dice, recipe: Recipe<'_>, window: Window) -> Option<Vec<Stack>> {
    let size = recipe.size().filter(|_| recipe.fits(window))?;
    let cells = recipe
        .cells()
        .map(|cell| cell.map_or(Some(Stack::EMPTY), |ingredient| member(dice, ingredient)));
    let mut cells: Vec<Stack> = cells.collect::<Option<_>>()?;
    if recipe.kind() == RecipeKind::Shapeless {
        cells.resize(window.cells(), Stack::EMPTY);
        dice.mix(&mut cells);
        return Some(cells);
    }
    let mut offset = |spare: usize| if recipe.is_anchored() { 0 } else { dice.below(spare + 1) };
    let (left, top) =
        (offset(window.width() - size.width()), offset(window.height() - size.height()));
    if recipe.mirrors() && dice.one_in(2) {
        cells.chunks_mut(size.width()).for_each(<[_]>::reverse);
    }
    let mut grid = vec![Stack::EMPTY; window.cells()];
    for (at, stack) in cells.into_iter().enumerate() {
        grid[(top + at / size.width()) * window.width() + left + at % size.width()] = stack;
    }
    Some(grid)
}

/// Items of a computed recipe's roles: in a ring, in a diamond, or a few of them anywhere.
pub fn of_roles(
    dice: &mut impl Dice,
    book: &Book,
    recipe: Recipe<'_>,
    window: Window,
) -> Vec<Stack> {
    let roles: Vec<_> = recipe.roles().map(|(_, ingredient)| ingredient).collect();
    let mut grid = vec![Stack::EMPTY; window.cells()];
    let in_square = |cell: usize| cell / 3 * window.width() + cell % 3;
    let has_square = window.width().min(window.height()) >= 3;
    let places: Vec<(usize, usize)> = match dice.below(6) {
        _ if roles.is_empty() => {
            grid.iter_mut()
                .take(2)
                .zip(std::iter::repeat(any_item(dice, book)))
                .for_each(|(cell, item)| *cell = item);
            Vec::new()
        }
        0 if has_square => (0..9).map(|cell| (in_square(cell), usize::from(cell != 4))).collect(),
        1 if has_square => [1, 3, 5, 7].map(in_square).into_iter().zip(0..).collect(),
        _ => (0..dice.within(2..=4))
            .map(|at| (dice.below(grid.len()), if dice.one_in(4) { dice.below(8) } else { at }))
            .collect(),
    };
    for (cell, role) in places {
        grid[cell] = member(dice, roles[role.min(roles.len() - 1)]).unwrap_or_default();
    }
    grid
}

pub fn any_item(dice: &mut impl Dice, book: &Book) -> Stack {
    dice.any(book.items()).map_or(Stack::EMPTY, |item| Stack::new(item.id(), 1))
}

/// Empties, fills or replaces one cell.
pub fn spoil(dice: &mut impl Dice, book: &Book, grid: &mut [Stack]) {
    let cell = &mut grid[dice.below(grid.len())];
    *cell = if !cell.is_empty() && dice.one_in(2) { Stack::EMPTY } else { any_item(dice, book) };
}
