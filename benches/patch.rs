//! One change to a book: patched, and compiled.

#[path = "../tests/kit/mod.rs"]
mod kit;
mod support;

use std::cell::LazyCell;

use craftdex::define::BookBuilder;
use craftdex::{Compiler, PatchedBook};
use criterion::{BatchSize, Criterion, criterion_group, criterion_main};

use self::support::plugin;

fn changes(criterion: &mut Criterion) {
    for (name, book) in support::books() {
        let (book, mut numbers) = (LazyCell::new(book), (1000..1100).cycle());
        let mut group = support::group(criterion, &format!("patch/{name}"), 1);
        group.bench_function("compile", |bencher| {
            let change = BookBuilder::new().recipe(plugin::recipe(&book, 0));
            bencher.iter(|| Compiler::new().book(&book).builder(change.clone()).compile().unwrap());
        });
        // Each gives a matcher with the change, but for the one that leaves that until the last.
        for (name, earlier, adds, matches) in [
            ("add", 0, true, true),
            ("remove", 0, false, true),
            ("add-101st", 100, true, false),
            ("add-101st-and-match", 100, true, true),
        ] {
            group.bench_function(name, |bencher| {
                let mut before = PatchedBook::new(&book);
                plugin::change(&mut before, earlier);
                let next = || (before.clone(), plugin::recipe(&book, numbers.next().unwrap()));
                let change = |(mut patched, recipe): (PatchedBook, _)| {
                    if adds {
                        patched.add(recipe).unwrap()
                    } else {
                        patched.remove(book.recipe_at(1).unwrap().name()).unwrap()
                    }
                    matches.then(|| patched.station("crafting").unwrap())
                };
                bencher.iter_batched(next, change, BatchSize::SmallInput);
            });
        }
    }
}

criterion_group!(benches, changes);
criterion_main!(benches);
