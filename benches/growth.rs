//! How time and memory grow with a book. It prints tables, since criterion measures only time. One
//! thread does all the work, so that every allocation is counted.

#[path = "../tests/kit/mod.rs"]
mod kit;
mod support;

use std::hint::black_box;
use std::time::Instant;

use craftdex::query::Answerer;
use craftdex::{Book, Grid};

use self::kit::shapes::{self, Variant};

fn main() {
    support::pool(1).install(|| {
        println!("{:<28} {:>9} {:>12} {:>12}", "shape", "size", "ms", "peak MB");
        for size in [100, 1_000] {
            check("check, a tag except one", size, &shapes::tag_except_one(size));
        }
        for size in [1_000, 10_000] {
            check("check, two lists of variants", size, &shapes::two_lists_of_variants(size));
        }
        for variant in [Variant::Aux, Variant::Data] {
            [100, 1_000, 10_000].into_iter().for_each(|size| matches(variant, size));
        }
        [100, 1_000, 10_000].into_iter().for_each(can_make);
        println!(
            "\n{:>9} {:>14} {:>20} {:>23}",
            "recipes", "µs a recipe", "peak bytes a recipe", "archive bytes a recipe"
        );
        [1_000, 10_000, 100_000, 1_000_000].into_iter().for_each(compile);
    });
}

/// The median seconds of three runs, and the most bytes that one held.
fn measure<T>(prepare: impl Fn() -> T, mut work: impl FnMut(T)) -> (f64, usize) {
    let (mut seconds, mut peak) = ([0.0; 3], 0);
    for run in &mut seconds {
        let counted = allocation_counter::measure(|| {
            let (prepared, start) = (prepare(), Instant::now());
            work(prepared);
            *run = start.elapsed().as_secs_f64();
        });
        peak = counted.bytes_max as usize;
    }
    seconds.sort_by(f64::total_cmp);
    (seconds[1], peak)
}

fn report(shape: &str, size: usize, mut work: impl FnMut()) {
    let (seconds, peak) = measure(|| (), |()| work());
    println!("{shape:<28} {size:>9} {:>12.2} {:>12.2}", seconds * 1e3, peak as f64 / 1e6);
}

fn check(shape: &str, size: usize, book: &Book) {
    report(shape, size, || assert!(!book.conflicts().found.is_empty()));
}

fn matches(variant: Variant, size: usize) {
    let (book, grids) = shapes::variants(variant, size);
    let station = book.station("crafting").unwrap();
    report(&format!("10,000 matches, {variant:?}"), size, || {
        for slots in grids.iter().cycle().take(10_000) {
            assert!(station.find(Grid::new(2, black_box(slots)).unwrap()).is_some());
        }
    });
}

/// What `craftdex can-make` does for 10,000 recipes, with the size of their tag varied.
fn can_make(items: usize) {
    let book = shapes::groups_of_a_tag(10_000, items);
    let held: String = (1..36).map(|n| format!("\"i{}\": {n}, ", n * items / 36)).collect();
    let request = format!(r#"{{"query": "can-make", "stock": {{{held} "glue": 64}}}}"#);
    report("can-make, a tag's group", items, || {
        assert!(Answerer::new(&book).answer_json(&request).contains("r9999"));
    });
}

fn compile(recipes: usize) {
    let mut size = 0;
    let (seconds, peak) = measure(
        || support::generated::source(recipes),
        |source| size = kit::build(source).as_bytes().len(),
    );
    println!(
        "{recipes:>9} {:>14.2} {:>20} {:>23}",
        seconds * 1e6 / recipes as f64,
        peak / recipes,
        size / recipes
    );
}
