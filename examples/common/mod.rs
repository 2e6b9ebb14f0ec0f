//! What the workshop examples share.

use craftdex::workshop::Inventory;
use craftdex::{Book, Compiler};

pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// The bundled `workshop` book.
pub fn book() -> Outcome<Book> {
    let compiler = Compiler::new()
        .items_bytes("workshop-items.json", include_str!("../../data/workshop-items.json"))
        .source_bytes("workshop.json", include_str!("../../data/workshop.json"));
    Ok(compiler.compile()?.into_book())
}

/// Prints what the bag holds. With `--verify`, it must be `expected`.
pub fn show(when: &str, bag: &Inventory, expected: &str) {
    let held = bag.book().items().filter(|item| bag.count(item.id()) > 0).map(|item| {
        let aside = bag.count(item.id()) - bag.available(item.id());
        let note = if aside > 0 { format!(" ({aside} aside)") } else { String::new() };
        format!("{} {}{note}", bag.count(item.id()), item.name())
    });
    let held = held.collect::<Vec<_>>().join(", ");
    println!("{when}: {held}");
    if std::env::args().any(|argument| argument == "--verify") {
        assert_eq!(held, expected, "{when}");
    }
}
