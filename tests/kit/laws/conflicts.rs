//! The conflict check equals an enumeration of every grid.

use std::collections::BTreeMap;

use craftdex::{Book, Grid, Recipe, RecipeKind, Stack, Station, Window};

use crate::kit::dice::Dice;
use crate::kit::random::{self, Scope};

const SCOPE: Scope =
    Scope { items: 3, recipes: 10, side: 2, ingredients: 3, computed: false, workshop: false };

/// Returns how many conflicts there were, and how many of them left the loser unreachable.
pub fn check(dice: &mut impl Dice) -> (usize, usize) {
    let book = random::book(dice, SCOPE);
    let station = book.station("crafting").unwrap();
    let expected: Vec<_> =
        book.recipes().filter_map(|loser| enumerate(&book, &station, loser)).collect();
    let found = book.conflicts().found;
    let told: Vec<_> = found
        .iter()
        .map(|each| (each.loser, each.winner, each.same_result, each.unreachable.unwrap()))
        .collect();
    assert_eq!(told, expected);
    check_grids(&book);
    (told.len(), told.iter().filter(|each| each.3).count())
}

/// Each finding's grid matches both recipes, the winner first.
pub fn check_grids(book: &Book) {
    for conflict in book.conflicts().found {
        let (station, grid) = (
            book.station(conflict.loser.station()).unwrap(),
            Grid::new(conflict.width, &conflict.grid).unwrap(),
        );
        let both = station
            .reference()
            .find_all(grid)
            .map(|found| found.recipe())
            .filter(|recipe| [conflict.winner, conflict.loser].contains(recipe));
        assert_eq!(both.collect::<Vec<_>>(), [conflict.winner, conflict.loser], "{conflict:?}");
    }
}

/// The loser, its winner, whether their results are the same, and whether the winner takes every
/// grid.
fn enumerate<'a>(
    book: &'a Book,
    station: &Station,
    loser: Recipe<'a>,
) -> Option<(Recipe<'a>, Recipe<'a>, bool, bool)> {
    let (grids, mut taken) = (every_grid(loser), BTreeMap::<usize, usize>::new());
    for cells in &grids {
        let matches =
            station.find_all(Grid::new(3, cells).unwrap()).map(|found| found.recipe().index());
        matches
            .take_while(|&index| index != loser.index())
            .for_each(|index| *taken.entry(index).or_default() += 1);
    }
    let winners = taken.iter().map(|(&index, &count)| (book.recipe_at(index).unwrap(), count));
    let same = |winner: Recipe<'_>| winner.result() == loser.result();
    let (winner, count) =
        winners.min_by_key(|&(winner, _)| (same(winner), -winner.priority(), winner.index()))?;
    Some((loser, winner, same(winner), count == grids.len()))
}

/// In a 3x3 window. Books name no aux but 0 and 1, so 2 stands for all others.
fn every_grid(recipe: Recipe<'_>) -> Vec<Vec<Stack>> {
    let mut grids = Vec::new();
    for places in every_layout(recipe) {
        let mut partial = vec![vec![Stack::EMPTY; Window::TABLE.cells()]];
        for (ingredient, cell) in
            recipe.cells().zip(places).filter_map(|(ingredient, cell)| Some((ingredient?, cell)))
        {
            let variants = |member: craftdex::Member<'_>| {
                (0..3)
                    .filter(|&aux| member.aux().is_none_or(|own| own == aux))
                    .map(|aux| member.example().with_aux(aux))
                    .collect::<Vec<_>>()
            };
            let stacks: Vec<_> = ingredient.members().flat_map(variants).collect();
            partial = partial
                .iter()
                .flat_map(|grid| {
                    stacks.iter().map(move |stack| {
                        [&grid[..cell], std::slice::from_ref(stack), &grid[cell + 1..]].concat()
                    })
                })
                .collect();
        }
        grids.extend(partial);
    }
    grids
}

/// For each way to lay the recipe out, the window's cell for each of its own.
fn every_layout(recipe: Recipe<'_>) -> Vec<Vec<usize>> {
    let (size, count) = (recipe.size().unwrap(), recipe.cells().len());
    if recipe.kind() == RecipeKind::Shapeless {
        // A pattern is at most 2x2, so its cells and one far corner show every difference.
        let extend = |before: Vec<usize>| {
            [0, 1, 3, 4, 8]
                .into_iter()
                .filter(|cell| !before.contains(cell))
                .map(|cell| [&before[..], &[cell]].concat())
                .collect::<Vec<_>>()
        };
        return (0..count)
            .fold(vec![Vec::new()], |layouts, _| layouts.into_iter().flat_map(extend).collect());
    }
    let corners =
        (0..9).filter(|corner| corner % 3 + size.width() <= 3 && corner / 3 + size.height() <= 3);
    let corners = corners.take(if recipe.is_anchored() { 1 } else { 9 });
    let layout = |corner: usize, flipped: bool| {
        let column = |at: usize| {
            if flipped { size.width() - 1 - at % size.width() } else { at % size.width() }
        };
        (0..count).map(|at| corner + at / size.width() * 3 + column(at)).collect()
    };
    corners.flat_map(|corner| [layout(corner, false), layout(corner, recipe.mirrors())]).collect()
}
