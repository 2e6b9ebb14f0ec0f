//! `craftdex match --batch` as a process, against merely parsing its input into JSON values.

#[path = "../tests/kit/mod.rs"]
mod kit;
mod support;

use std::cell::LazyCell;
use std::hint::black_box;
use std::process::{Command, Stdio};

use craftdex::{Book, ItemId};
use criterion::{Criterion, criterion_group, criterion_main};
use serde_json::Value;
use tempfile::TempDir;

const LINES: usize = 262_144;

/// A folder with the files `book` and `grids`.
fn files(book: &Book) -> TempDir {
    let line = |grid: &[u32; 9]| {
        let names = grid.map(|number| book.item_by_id(ItemId::new(number)).map(|item| item.name()));
        serde_json::to_string(names.as_chunks::<3>().0).unwrap() + "\n"
    };
    let (grids, folder) = (
        support::stream::stream(&book.station("crafting").unwrap(), LINES),
        TempDir::new().unwrap(),
    );
    book.save(folder.path().join("book")).unwrap();
    std::fs::write(folder.path().join("grids"), grids.iter().map(line).collect::<String>())
        .unwrap();
    folder
}

fn batches(criterion: &mut Criterion) {
    for (name, book) in support::books() {
        let folder = LazyCell::new(|| files(&book()));
        let mut group = support::group(criterion, &format!("command/{name}"), LINES);
        group.sample_size(10).bench_function("match-batch", |bencher| {
            let mut command = Command::new(env!("CARGO_BIN_EXE_craftdex"));
            command
                .args(["match", "book", "--batch", "grids"])
                .current_dir(folder.path())
                .stdout(Stdio::null());
            bencher.iter(|| assert!(command.status().unwrap().success()));
        });
        group.bench_function("parse", |bencher| {
            let text = std::fs::read_to_string(folder.path().join("grids")).unwrap();
            let parse = |line: &str| drop(black_box(serde_json::from_str::<Value>(line).unwrap()));
            bencher.iter(|| text.lines().for_each(parse));
        });
    }
}

criterion_group!(benches, batches);
criterion_main!(benches);
