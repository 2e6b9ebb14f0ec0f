//! Any book as a book file.

use craftdex::Book;

use crate::cli::Folder;
use crate::kit::dice::seeded;
use crate::kit::laws::export;
use crate::kit::{self, laws, random};
use crate::support::*;

pub fn assert_round_trip(book: &Book) -> Book {
    export::check(&mut seeded(1), book)
}

#[test]
fn random_and_bundled_books_give_the_same_answers_once_exported() {
    crate::properties::run(150, |dice| {
        let book = random::book(dice, laws::parity::SCOPE);
        export::check(dice, &book);
    });
    assert_round_trip(&kit::console());
    assert_round_trip(&Book::open("tests/fixtures/sampler-1.cdx").unwrap());
}

#[test]
fn the_command_writes_a_file_that_needs_no_catalog_and_spares_its_source() {
    let source = file("'recipes': []");
    let folder = Folder::with(&[("own.json", source.as_bytes())]);
    assert_has(folder.run("export workshop -o w.json").out, &["w.json: ", " recipes"]);
    let line = "smelt ore=6 coal=3 --quantity 2 --json";
    assert_eq!(
        folder.run(&format!("preview w.json {line}")).json(0),
        folder.run(&format!("preview workshop {line}")).json(0)
    );
    assert_eq!(folder.run("export own.json -o own.json").status, 2);
    assert_eq!(std::fs::read_to_string(folder.path().join("own.json")).unwrap(), source);
}
