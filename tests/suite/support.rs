//! Short ways to write books, stacks and grids in tests.

use craftdex::workshop::{Crafter, Inventory};
use craftdex::{Book, CompileError, Compiled, Compiler, Grid, Stack};

use crate::kit::laws::parity;

/// The text of a book file with these fields besides `format`.
pub fn file(fields: &str) -> String {
    format!("{{\"format\": \"craftdex-book-1\",\n{}}}", fields.replace('\'', "\""))
}

/// Fields are JSON with `'` for `"`.
pub fn compile(fields: &str) -> Result<Compiled, CompileError> {
    Compiler::new().source_bytes("book.json", file(fields)).compile()
}

pub fn book(fields: &str) -> Book {
    compile(fields).unwrap().into_book()
}

/// Every diagnostic as it displays, one a line.
pub fn told(compiled: &Result<Compiled, CompileError>) -> String {
    let report = compiled.as_ref().map_or_else(CompileError::report, Compiled::report);
    report.diagnostics().iter().map(|diagnostic| format!("{diagnostic}\n")).collect()
}

#[track_caller]
pub fn assert_has(text: impl ToString, parts: &[&str]) {
    let text = text.to_string();
    parts.iter().for_each(|part| assert!(text.contains(part), "{part:?} is not in:\n{text}"));
}

/// `name@aux*count~damage{data}`, of which only the name is needed, or `.`.
pub fn stack(book: &Book, text: &str) -> Stack {
    let (text, data) = text.split_at(text.find('{').unwrap_or(text.len()));
    let (text, damage) = text.split_once('~').unwrap_or((text, "0"));
    let (name, count) = text.split_once('*').unwrap_or((text, "1"));
    let data = if data.is_empty() {
        Default::default()
    } else {
        serde_json::from_str(&data.replace('\'', "\"")).unwrap()
    };
    if name == "." {
        Stack::EMPTY
    } else {
        book.stack(name, count.parse().unwrap())
            .unwrap()
            .with_damage(damage.parse().unwrap())
            .with_data(data)
    }
}

pub fn stacks(book: &Book, text: &str) -> Vec<Stack> {
    text.split_whitespace().filter(|word| *word != "/").map(|word| stack(book, word)).collect()
}

/// The inverse of [`stacks`], without `minecraft:`.
pub fn show<'a>(book: &Book, stacks: impl IntoIterator<Item = &'a Stack>) -> String {
    let one = |stack: &Stack| {
        let part = |mark: char, value: u32, usual: u32| {
            if value == usual { String::new() } else { format!("{mark}{value}") }
        };
        let data = if stack.data().is_empty() {
            String::new()
        } else {
            stack.data().to_string().replace('"', "'")
        };
        let name = book.item_by_id(stack.item())?.name().trim_start_matches("minecraft:");
        Some(
            [
                name,
                &part('@', stack.aux().into(), 0),
                &part('*', stack.count(), 1),
                &part('~', stack.damage(), 0),
                &data,
            ]
            .concat(),
        )
    };
    stacks
        .into_iter()
        .map(|stack| one(stack).unwrap_or(".".to_owned()))
        .collect::<Vec<_>>()
        .join(" ")
}

pub fn width(grid: &str) -> usize {
    grid.split_whitespace().take_while(|word| *word != "/").count()
}

/// The result and then the remainders, or nothing. Both matchers must agree on it.
pub fn craft_at(book: &Book, station: &str, grid: &str) -> String {
    let (station, cells) = (book.station(station).unwrap(), stacks(book, grid));
    let grid = Grid::new(width(grid), &cells).unwrap();
    parity::agree(&station, grid);
    let crafts = station.find(grid).map(|found| found.assemble());
    let products = crafts.iter().flat_map(|craft| {
        std::iter::once(craft.result()).chain(craft.remainders().map(|(_, left)| left))
    });
    show(book, &products.map(|product| product.to_stack(&cells)).collect::<Vec<_>>())
}

/// Pairs of a grid and what [`craft_at`] the crafting station gives, also after a save and a load.
#[track_caller]
pub fn assert_crafts(book: &Book, cases: &[(&str, &str)]) {
    for book in [book.clone(), Book::from_slice(book.as_bytes()).unwrap()] {
        for (grid, expected) in cases {
            assert_eq!(craft_at(&book, "crafting", grid), *expected, "for the grid {grid}");
        }
    }
}

/// A bag with one of `held` in each slot, and a crafter for it.
pub fn bench(book: &Book, held: &str) -> (Inventory, Crafter) {
    let held = stacks(book, held);
    let mut bag = Inventory::new(book, held.len()).unwrap();
    held.iter()
        .enumerate()
        .filter(|(_, stack)| !stack.is_empty())
        .for_each(|(slot, stack)| bag.put(slot, stack).unwrap());
    let crafter = Crafter::new(book, &bag).unwrap();
    (bag, crafter)
}

/// What a bag has, without its empty slots.
pub fn held(bag: &Inventory) -> String {
    show(bag.book(), bag.slots().iter().filter(|stack| !stack.is_empty()))
}

pub fn contents(bag: &Inventory) -> String {
    show(bag.book(), bag.slots())
}

pub fn seconds(seconds: u64) -> std::time::Duration {
    std::time::Duration::from_secs(seconds)
}

/// The answer to a JSON request.
pub fn ask(book: &Book, request: serde_json::Value) -> serde_json::Value {
    let answer = craftdex::query::Answerer::new(book).answer_json(&request.to_string());
    serde_json::from_str(&answer).unwrap()
}
