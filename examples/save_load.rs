//! Saves a bag with a job under way, loads it, and finishes the job.

mod common;

use std::time::Duration;

use craftdex::workshop::{self, AllUnlocked, Crafter, Inventory};

fn main() -> common::Outcome {
    let (book, folder) = (common::book()?, tempfile::tempdir()?);
    let path = folder.path().join("player.json");

    let mut bag = Inventory::new(&book, 8)?;
    bag.add(&book.stack("herb", 5)?)?;
    let mut still = Crafter::new(&book, &bag)?;
    still.queue(&mut bag, "tonic", 2, &AllUnlocked)?;
    still.update(&mut bag, Duration::from_secs(3))?;
    workshop::save(&path, &bag, [&still])?;
    common::show("saved, with one second to go", &bag, "5 herb (4 aside)");

    let (mut bag, mut crafters) = workshop::load(&path, &book)?;
    common::show("loaded", &bag, "5 herb (4 aside)");
    crafters[0].update(&mut bag, Duration::from_secs(1))?;
    common::show("a second later", &bag, "1 herb, 2 tonic");
    Ok(())
}
