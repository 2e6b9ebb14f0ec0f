//! Which recipe a grid matches.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use craftdex::{Grid, Recipe, Station};

use crate::book::{BookHandle, RecipeHandle, Stamp};
use crate::pointers::{List, array, given, new_handle, room, text};
use crate::slots::{RawGrid, window, with_grid};
use crate::status::{number, status};

/// The matcher for one station's recipes.
pub struct StationHandle {
    pub(crate) station: Station,
    pub(crate) stamp: Stamp,
}

impl StationHandle {
    #[inline]
    fn handle(&self, recipe: Option<Recipe<'_>>) -> RecipeHandle {
        recipe.map_or(0, |recipe| self.stamp.handle(recipe))
    }
}

/// The station of this name, such as "crafting" or "smelting".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn craftdex_station_new(
    book: Option<&BookHandle>,
    name: *const c_char,
    out: Option<&mut MaybeUninit<*mut StationHandle>>,
) -> i32 {
    status(|| {
        let (out, book) = (new_handle(out, "out")?, given(book, "book")?);
        // SAFETY: the host passes text.
        let station = book.open.book().station(unsafe { text(name, "name") }?)?;
        *out = Box::into_raw(Box::new(StationHandle { station, stamp: book.stamp }));
        Ok(())
    })
}

/// Frees a station.
#[unsafe(no_mangle)]
pub extern "C" fn craftdex_station_free(station: Option<Box<StationHandle>>) {
    drop(station);
}

/// The recipe that wins the grid, 0 if none matches, or a status.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn craftdex_find(
    station: Option<&StationHandle>,
    grid: Option<&RawGrid>,
) -> RecipeHandle {
    number(|| {
        let at = given(station, "station")?;
        // SAFETY: the host has filled the grid as its fields describe.
        unsafe {
            with_grid(grid, |grid| Ok(at.handle(at.station.find(grid).map(|it| it.recipe()))))
        }
    })
}

/// The same for plain items, without aux or data: `width * height` numbers, row by row, with 0 for
/// an empty cell. This is the fastest call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn craftdex_find_items(
    station: Option<&StationHandle>,
    items: *const u32,
    width: u32,
    height: u32,
) -> RecipeHandle {
    number(|| {
        let (at, window) = (given(station, "station")?, window(width, height)?);
        // SAFETY: the host passes a number for each cell.
        let items = unsafe { array(items, window.cells(), "items") }?;
        let grid = Grid::new(window.width(), items).ok();
        Ok(at.handle(grid.and_then(|grid| at.station.find(grid)).map(|it| it.recipe())))
    })
}

/// The same for `grids` such grids, which lie one after another in `items`. `out` gets a recipe or
/// 0 for each. A large batch is spread over threads.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn craftdex_find_batch(
    station: Option<&StationHandle>,
    items: *const u32,
    width: u32,
    height: u32,
    grids: usize,
    out: *mut RecipeHandle,
) -> i32 {
    status(|| {
        let (at, window) = (given(station, "station")?, window(width, height)?);
        let len = grids.saturating_mul(window.cells());
        // SAFETY: the host passes a number for each cell, and room for each grid's answer.
        let (items, out) = unsafe { (array(items, len, "items")?, room(out, grids, "out")?) };
        craftdex_bindings::find_batch(&at.station, window, items, out, |recipe| {
            MaybeUninit::new(at.handle(recipe))
        });
        Ok(())
    })
}

/// Lists every recipe that matches, winner first. At a stonecutter, the player picks from these.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn craftdex_find_all(
    station: Option<&StationHandle>,
    grid: Option<&RawGrid>,
    out: *mut RecipeHandle,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> i32 {
    status(|| {
        let at = given(station, "station")?;
        // SAFETY: the host passes room for `capacity` recipes, and a grid as its fields describe.
        unsafe {
            let out = List::new(out, capacity, count)?;
            with_grid(grid, |grid| {
                out.fill(at.station.find_all(grid).map(|it| at.stamp.handle(it.recipe())))
            })
        }
    })
}
