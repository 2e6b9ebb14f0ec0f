//! How compile time, peak memory and archive size grow with a book. It prints a table, since
//! criterion measures only time. One thread does all the work, so that every allocation is counted.

#[path = "../tests/kit/mod.rs"]
mod kit;
mod support;

use std::time::Instant;

fn main() {
    println!(
        "{:>9} {:>14} {:>20} {:>23}",
        "recipes", "µs a recipe", "peak bytes a recipe", "archive bytes a recipe"
    );
    support::pool(1).install(|| [1_000, 10_000, 100_000, 1_000_000].into_iter().for_each(measure));
}

fn measure(recipes: usize) {
    let (mut seconds, mut size, mut peak) = (Vec::new(), 0, 0);
    for _ in 0..3 {
        let counted = allocation_counter::measure(|| {
            let (source, start) = (support::generated::source(recipes), Instant::now());
            size = kit::build(source).as_bytes().len();
            seconds.push(start.elapsed().as_secs_f64());
        });
        peak = counted.bytes_max as usize;
    }
    seconds.sort_by(f64::total_cmp);
    println!(
        "{recipes:>9} {:>14.2} {:>20} {:>23}",
        seconds[1] * 1e6 / recipes as f64,
        peak / recipes,
        size / recipes
    );
}
