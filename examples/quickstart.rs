//! Previews a recipe, and crafts it at once.

mod common;

use craftdex::workshop::{AllUnlocked, Crafter, Inventory};

fn main() -> common::Outcome {
    let book = common::book()?;
    let mut bag = Inventory::new(&book, 8)?;
    bag.add(&book.stack("herb", 5)?)?;
    let mut still = Crafter::new(&book, &bag)?;

    let preview = still.preview(&bag, "tonic", 3, &AllUnlocked);
    println!("three tonics: {}", preview.reason());
    common::show("after a preview", &bag, "5 herb");

    still.craft(&mut bag, "tonic", 2, &AllUnlocked)?;
    common::show("after two tonics", &bag, "1 herb, 2 tonic");
    Ok(())
}
