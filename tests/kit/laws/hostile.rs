//! Damaged files are refused or work. None causes a panic, a hang or a free item.

use std::io::{Cursor, Write};
use std::time::Duration;

use craftdex::workshop::{AllUnlocked, Crafter, Furnace, FurnaceSave, Inventory, WorkshopSave};
use craftdex::{Book, Compiler, Grid, ItemId, Stack, Stock, Tracker, Window};

use super::parity;
use crate::kit::dice::{Dice, seeded};
use crate::kit::{grids, sampler};

/// Where an archive's header has its index version.
pub const INDEX_VERSION_AT: usize = 20;

/// Makes the checksum fit again.
pub fn reseal(archive: &mut [u8]) {
    let checksum = twox_hash::XxHash3_64::oneshot(&archive[16..]);
    archive[8..16].copy_from_slice(&checksum.to_le_bytes());
}

/// Overwrites a few words of an archive. Tells whether it still opened.
pub fn archive(dice: &mut impl Dice) -> bool {
    let mut bytes = sampler().as_bytes().to_vec();
    bytes[INDEX_VERSION_AT + 3] = dice.one_in(4).into();
    for _ in 0..dice.within(1..=6) {
        let at = 4 * dice.within(4..=bytes.len() / 4 - 1);
        let old = u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap());
        let choices = [
            0,
            1,
            u32::MAX,
            old.wrapping_add(1),
            old.wrapping_sub(1),
            old ^ 1 << dice.below(32),
            dice.count(0..=255),
        ];
        bytes[at..at + 4].copy_from_slice(&dice.pick(&choices).to_le_bytes());
    }
    reseal(&mut bytes);
    let Ok(book) = Book::from_bytes(bytes) else { return false };
    ask_everything(&book);
    _ = Compiler::new().book(&book).compile();
    true
}

/// A book file. Whatever compiles must match as the reference does, and stack to the same archive.
pub fn book_file(bytes: &[u8]) {
    check_compile(Compiler::new().source_bytes("book.json", bytes));
    check_compile(Compiler::new().items_bytes("items.json", bytes));
    check_compile(Compiler::new().book(&sampler()).source_bytes("book.json", bytes));
}

pub fn zip_of(files: impl IntoIterator<Item = (impl ToString, impl AsRef<[u8]>)>) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(
            path.to_string(),
            zip::write::SimpleFileOptions::default()
                .compression_method(zip::CompressionMethod::Stored),
        )
        .unwrap();
        zip.write_all(bytes.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub(super) fn check_compile(compiler: Compiler) {
    let compiled = match compiler.compile() {
        Ok(compiled) => compiled,
        Err(error) => {
            return assert!(
                error.errors().count() > 0
                    && !error.to_string().contains(|c: char| c.is_control() && c != '\n')
            );
        }
    };
    let (book, report) = (compiled.book(), compiled.report());
    assert_eq!(
        report.read(),
        book.recipes().len() + report.overridden() + report.disabled() + report.skipped().len()
    );
    parity::probe(&mut seeded(1), book, 8, &mut Default::default());
    super::conflicts::check_grids(book);
    let again = Compiler::new().book(book).compile().unwrap().into_book();
    assert!(
        again
            .recipes()
            .map(|recipe| format!("{recipe:?} {:?}", recipe.requires()))
            .eq(book.recipes().map(|recipe| format!("{recipe:?} {:?}", recipe.requires())))
    );
    ask_everything(book);
}

/// Runs every kind of query. A forged archive may answer wrongly, so the answers are not judged.
fn ask_everything(book: &Book) {
    let (dice, all) = (&mut seeded(2), book.select(|_| true));
    let (mut bag, mut stock, mut tracker) =
        (Inventory::new(book, 24).unwrap(), Stock::new(book), Tracker::new(all.clone()));
    let mut crafter = Crafter::new(book, &bag).unwrap();
    for recipe in book.recipes().rev().take(32) {
        let _ = (
            format!("{recipe:?} {:?} {:?}", recipe.requires(), recipe.meta()),
            recipe.group(),
            recipe.unlock(),
            book.recipe(recipe.name()),
        );
        let mut cells = grids::hit(dice, recipe, Window::TABLE)
            .unwrap_or_else(|| grids::of_roles(dice, book, recipe, Window::TABLE));
        let (station, grid) =
            (book.station(recipe.station()).unwrap(), Grid::new(3, &cells).unwrap());
        for found in
            station.find_all(grid).chain(station.find(grid)).chain(station.reference().find(grid))
        {
            found.assemble_up_to(u32::MAX).result().to_stack(&cells);
        }
        station.nearest(grid);
        station.find_batch(&[grid], &mut Vec::new());
        let mut furnace = Furnace::new(&station);
        let _ = (
            furnace.insert_input(
                cells.iter().find(|stack| !stack.is_empty()).cloned().unwrap_or_default(),
            ),
            furnace.insert_fuel(grids::any_item(dice, book)),
        );
        furnace.advance(u64::MAX);

        cells.extend(
            recipe
                .requires()
                .iter()
                .filter_map(|group| Some(grids::member(dice, group.ingredient)?.with_count(4))),
        );
        for (slot, stack) in cells.iter().enumerate().take(12) {
            let _ = (bag.add(stack), tracker.set_slot(slot, stack).map(Iterator::count));
        }
        all.can_make(&cells);
        let _ = (
            stock.fill(&cells).largest_batch(recipe),
            stock.missing(recipe, Window::TABLE),
            recipe.place(Window::TABLE, &cells, 3),
        );
        let _ = (
            crafter.queue(&mut bag, recipe.name(), 1, &AllUnlocked),
            crafter.update(&mut bag, Duration::from_secs(2)),
        );
    }
    for item in book.items().take(64) {
        let _ = (
            book.item(item.name()),
            item.label(),
            item.traits(),
            item.remainder(),
            item.armour_slot(),
        );
    }
    book.tags().take(16).for_each(|tag| drop(book.tag(tag).map(Iterator::count)));
    let _ = (
        book.conflicts(),
        WorkshopSave::capture(&bag, [&crafter]).and_then(|save| save.restore(book)),
    );
}

/// A save of the sampler book. Tells whether it loaded.
pub fn save(json: &[u8]) -> bool {
    let book = sampler();
    if let Some(mut furnace) = serde_json::from_slice::<FurnaceSave>(json)
        .ok()
        .and_then(|save| Furnace::restore(&book, &save).ok())
    {
        let before = furnace.state().input.count();
        assert_eq!(furnace.advance(1 << 16), before - furnace.state().input.count());
        return true;
    }
    let Some((mut bag, mut crafters)) =
        serde_json::from_slice::<WorkshopSave>(json).ok().and_then(|save| save.restore(&book).ok())
    else {
        return false;
    };
    let again = WorkshopSave::capture(&bag, &crafters).unwrap();
    again.restore(&book).unwrap();
    // A job of an earlier release may have had any price.
    if serde_json::to_string(&again).unwrap().contains("onSavedTerms") {
        return true;
    }
    for crafter in &mut crafters {
        while let Some((id, recipe, times, remaining)) = {
            crafter
                .jobs()
                .map(|job| {
                    (job.id, book.recipe(job.recipe.name()).unwrap(), job.quantity, job.remaining)
                })
                .next()
        } {
            // The job ends alone, and must pay the recipe's price.
            let later: Vec<_> = crafter
                .jobs()
                .skip(1)
                .filter(|job| job.total.is_zero())
                .map(|job| job.id)
                .collect();
            later.into_iter().for_each(|job| crafter.cancel(job).unwrap());
            let before = bag.slots().to_vec();
            crafter.update(&mut bag, remaining).unwrap();
            let times = if crafter.cancel(id).is_ok() { 0 } else { i64::from(times) };
            let total = |slots: &[Stack], item: ItemId| {
                slots
                    .iter()
                    .filter(|stack| stack.item() == item)
                    .map(|stack| i64::from(stack.count()))
                    .sum::<i64>()
            };
            let change = |item: ItemId| total(bag.slots(), item) - total(&before, item);
            let price: i64 = recipe
                .requires()
                .iter()
                .filter(|group| !group.keep)
                .map(|group| i64::from(group.quantity))
                .sum();
            let (made, jars) = (
                recipe
                    .outputs()
                    .map(|output| output.stack)
                    .map(|stack| i64::from(stack.count()))
                    .sum::<i64>(),
                change(book.item("jar").unwrap().id()),
            );
            assert_eq!(
                book.items().map(|item| change(item.id())).sum::<i64>() - jars,
                (made - price) * times
            );
            assert_eq!(jars, -change(book.item("oil_jar").unwrap().id()));
        }
    }
    assert!((0..bag.slots().len().min(64)).all(|slot| bag.reserved(slot) == 0));
    true
}
