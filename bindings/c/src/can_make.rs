//! Menus, and what an inventory can make from one.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::sync::Arc;

use craftdex::{CanMake, Recipe, RecipeSet, Stock, Verdict};
use craftdex_bindings::Pool;

use crate::book::{BookHandle, RecipeHandle, Stamp};
use crate::pointers::{List, array, given, new_handle, optional_text};
use crate::slots::{Lent, RawSlots, window};
use crate::status::{Outcome, number, status};

/// The inventory does not hold the recipe's ingredients.
pub const CRAFTDEX_VERDICT_MISSING: u32 = 0;
/// It does.
pub const CRAFTDEX_VERDICT_CRAFTABLE: u32 = 1;
/// The search for a workshop recipe spent the book's limit without an answer.
pub const CRAFTDEX_VERDICT_UNDECIDED: u32 = 2;

/// A recipe, and whether it can be made.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Offer {
    /// The recipe.
    pub recipe: RecipeHandle,
    /// One of CRAFTDEX_VERDICT_*.
    pub verdict: u32,
}

impl Offer {
    pub(crate) fn new(stamp: Stamp, recipe: Recipe<'_>, verdict: Verdict) -> Self {
        let verdict = match verdict {
            Verdict::Craftable => CRAFTDEX_VERDICT_CRAFTABLE,
            Verdict::Undecided => CRAFTDEX_VERDICT_UNDECIDED,
            _ => CRAFTDEX_VERDICT_MISSING,
        };
        Self { recipe: stamp.handle(recipe), verdict }
    }

    pub(crate) fn all_of(stamp: Stamp, list: &CanMake) -> impl Iterator<Item = Self> {
        let craftable = list.craftable().iter().map(|recipe| (recipe, Verdict::Craftable));
        let undecided = list.undecided().map(|recipe| (recipe, Verdict::Undecided));
        craftable.chain(undecided).map(move |(recipe, verdict)| Self::new(stamp, recipe, verdict))
    }
}

/// Some recipes of one book, such as those that a crafting table offers.
pub struct Menu {
    pub(crate) recipes: Arc<RecipeSet>,
    pub(crate) stamp: Stamp,
    /// The menus that are made from this one share it, so that one for each player stays small.
    scratch: Arc<Pool<(Stock, CanMake)>>,
}

impl Menu {
    fn counted<R>(
        &self,
        bag: &Lent<'_>,
        work: impl FnOnce(&mut Stock, &mut CanMake) -> Outcome<R>,
    ) -> Outcome<R> {
        let book = self.recipes.book();
        let outcome = self.scratch.with(
            || (Stock::new(book), CanMake::new(book)),
            |(stock, list)| work(stock.fill(bag.slots()), list),
        );
        bag.sufficed().and(outcome)
    }
}

/// The recipes that fit a window. `station` is optional: without it they are those of the crafting
/// table and the workshop.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn craftdex_menu_new(
    book: Option<&BookHandle>,
    station: *const c_char,
    width: u32,
    height: u32,
    out: Option<&mut MaybeUninit<*mut Menu>>,
) -> i32 {
    status(|| {
        let (out, handle) = (new_handle(out, "out")?, given(book, "book")?);
        let (book, window) = (handle.open.book(), window(width, height)?);
        // SAFETY: the host passes text or null.
        let recipes = match unsafe { optional_text(station, "station") }? {
            Some(name) => book.station(name)?.recipes().intersected(&book.fitting(window))?,
            None => book.menu(window),
        };
        let menu = Menu { recipes: recipes.into(), stamp: handle.stamp, scratch: Arc::default() };
        *out = Box::into_raw(Box::new(menu));
        Ok(())
    })
}

/// A new menu of those of its recipes that are among `len` others, such as a player has unlocked.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn craftdex_menu_only(
    menu: Option<&Menu>,
    recipes: *const RecipeHandle,
    len: usize,
    out: Option<&mut MaybeUninit<*mut Menu>>,
) -> i32 {
    status(|| {
        let (out, menu) = (new_handle(out, "out")?, given(menu, "menu")?);
        let book = menu.recipes.book();
        let mut only = RecipeSet::new(book);
        // SAFETY: the host passes `len` recipes.
        for &recipe in unsafe { array(recipes, len, "recipes") }? {
            only.insert(menu.stamp.recipe(book, recipe)?)?;
        }
        only.intersect(&menu.recipes)?;
        let only = Menu { recipes: only.into(), stamp: menu.stamp, scratch: menu.scratch.clone() };
        *out = Box::into_raw(Box::new(only));
        Ok(())
    })
}

/// Frees a menu.
#[unsafe(no_mangle)]
pub extern "C" fn craftdex_menu_free(menu: Option<Box<Menu>>) {
    drop(menu);
}

/// Lists the menu's recipes that the inventory can make, in book order, and then any undecided.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn craftdex_can_make(
    menu: Option<&Menu>,
    inventory: Option<&RawSlots>,
    out: *mut Offer,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> i32 {
    status(|| {
        let menu = given(menu, "menu")?;
        // SAFETY: the host passes room for `capacity` offers, and slots as their fields describe.
        let (out, bag) =
            unsafe { (List::new(out, capacity, count)?, Lent::new(inventory, "inventory")?) };
        menu.counted(&bag, |stock, list| {
            stock.list(&menu.recipes, list)?;
            out.fill(Offer::all_of(menu.stamp, list))
        })
    })
}

/// How many crafts of a recipe of the menu's book the inventory suffices for, or a status. Room for
/// the results is not counted.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn craftdex_largest_batch(
    menu: Option<&Menu>,
    inventory: Option<&RawSlots>,
    recipe: RecipeHandle,
) -> i64 {
    number(|| {
        let menu = given(menu, "menu")?;
        let recipe = menu.stamp.recipe(menu.recipes.book(), recipe)?;
        // SAFETY: the host has filled the slots as their fields describe.
        let bag = unsafe { Lent::new(inventory, "inventory") }?;
        let batch = menu.counted(&bag, |stock, _| Ok(stock.largest_batch(recipe)?))?;
        Ok(batch.try_into().unwrap_or(i64::MAX))
    })
}
