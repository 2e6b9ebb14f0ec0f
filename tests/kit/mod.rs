//! What the tests, the fuzz targets and the benchmarks share. It uses only the public API.
#![allow(dead_code, reason = "each of them uses a part")]

pub mod brute;
pub mod dice;
pub mod grids;
pub mod laws;
pub mod oracle;
pub mod packs;
pub mod plans;
pub mod prices;
pub mod random;
pub mod shapes;

use craftdex::define::BookBuilder;
use craftdex::{Book, Compiler};

pub fn build(source: BookBuilder) -> Book {
    Compiler::new().builder(source).compile().unwrap().into_book()
}

/// A book of files that are stacked in order.
pub fn from_files(files: &[&str]) -> Book {
    files
        .iter()
        .fold(Compiler::new(), |compiler, file| compiler.source_bytes("book.json", file))
        .compile()
        .unwrap()
        .into_book()
}

pub fn console() -> Book {
    from_files(&[include_str!("../../data/console.json")])
}

pub fn console_extended() -> Book {
    from_files(&[
        include_str!("../../data/console.json"),
        include_str!("../../data/console-extended.json"),
    ])
}

/// A small book with a recipe of every kind.
pub fn sampler() -> Book {
    static BOOK: std::sync::LazyLock<Book> =
        std::sync::LazyLock::new(|| from_files(&[include_str!("../fixtures/sampler.json")]));
    BOOK.clone()
}
