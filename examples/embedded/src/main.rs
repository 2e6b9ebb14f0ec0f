//! A program whose book is compiled by `build.rs`, and read in place from its own binary.

use craftdex::Grid;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let book = craftdex::include_book!("recipes")?;
    let table = book.station("crafting")?;

    // The book pins its item numbers, so the host's own serve as slots: oak above birch.
    let slots: [u16; 4] = [0, 1, 0, 2];
    let found = table.find(Grid::new(2, &slots)?).ok_or("no recipe matches")?;
    let made = found.assemble().result().to_stack(&slots);
    assert_eq!(made, book.stack("stick", 4)?);
    println!("{} makes {} of item {}", found.recipe().name(), made.count(), made.item());
    Ok(())
}
