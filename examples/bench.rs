//! A crafting bench with a queue: jobs set items aside, run as time passes, wait for room, and can
//! be cancelled.

mod common;

use std::time::Duration;

use craftdex::workshop::{AllUnlocked, Crafter, Inventory};

const FRAME: Duration = Duration::from_millis(250);

fn main() -> common::Outcome {
    let book = common::book()?;
    let mut bag = Inventory::new(&book, 3)?;
    for (item, count) in [("ore", 8), ("coal", 4), ("herb", 2)] {
        bag.add(&book.stack(item, count)?)?;
    }
    let mut forge = Crafter::new(&book, &bag)?;
    forge.limit_to(["forge"])?;
    println!("a tonic at the forge: {}", forge.preview(&bag, "tonic", 1, &AllUnlocked).reason());

    forge.queue(&mut bag, "smelt", 1, &AllUnlocked)?;
    let second = forge.queue(&mut bag, "smelt", 2, &AllUnlocked)?;
    common::show("with two jobs", &bag, "4 coal (3 aside), 2 herb, 8 ore (6 aside)");

    run(&mut forge, &mut bag, 16)?;
    common::show("with no room for the ingot", &bag, "4 coal (3 aside), 2 herb, 8 ore (6 aside)");

    bag.remove(&book.stack("herb", 2)?)?;
    run(&mut forge, &mut bag, 1)?;
    common::show("once there is room", &bag, "3 coal (2 aside), 1 ingot, 6 ore (4 aside)");

    forge.cancel(second)?;
    run(&mut forge, &mut bag, 1)?;
    common::show("after a cancel", &bag, "3 coal, 1 ingot, 6 ore");
    Ok(())
}

/// The part of a game loop that a bench needs.
fn run(bench: &mut Crafter, bag: &mut Inventory, frames: usize) -> common::Outcome {
    for _ in 0..frames {
        bench.update(bag, FRAME)?;
        while let Some(event) = bench.next_event() {
            println!("  {:?}: {} x{}", event.kind, event.recipe, event.quantity);
        }
    }
    Ok(())
}
