//! Usage: batch ARCHIVE GRIDS. Prints the ns a grid of Rust's own batch, for a binding's benchmark
//! to compare with. The file holds 3x3 grids of 32-bit item numbers.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use craftdex::{Book, Grid};

const ROUNDS: usize = 201;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, archive, grids] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("give an archive and a file of grids".into());
    };
    let station = Book::open(archive)?.station("crafting")?;
    let bytes = std::fs::read(grids)?;
    let items: Vec<u32> = bytes.as_chunks().0.iter().copied().map(u32::from_ne_bytes).collect();
    let grids: Vec<_> =
        items.chunks(9).map(|cells| Grid::new(3, cells)).collect::<Result<_, _>>()?;

    let mut found = Vec::new();
    let round = |_| {
        let start = Instant::now();
        station.find_batch(black_box(&grids), &mut found);
        start.elapsed()
    };
    let mut times: Vec<_> = (0..ROUNDS).map(round).collect();
    times.sort();
    println!("{}", times[ROUNDS / 2].as_secs_f64() * 1e9 / grids.len() as f64);
    Ok(())
}
