//! Output for people. Every line passes through [`safe`], so names cannot steer the terminal.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, Write};

use craftdex::query::Cell;
use craftdex::{Book, Data, ItemId, Stack};
use unicode_width::UnicodeWidthStr;

/// Control characters, and those that reorder or break a line.
fn is_unsafe(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

pub fn safe(text: &str) -> Cow<'_, str> {
    let escape =
        |c: char| if is_unsafe(c) { c.escape_default().to_string() } else { c.to_string() };
    if text.contains(is_unsafe) { text.chars().map(escape).collect() } else { text.into() }
}

pub fn line(out: &mut impl Write, text: impl Display) -> io::Result<()> {
    writeln!(out, "{}", safe(&text.to_string()))
}

/// A line on stderr. There is nobody to tell if that is closed.
pub fn warn(text: impl Display) {
    let _ = io::stderr().write_all(format!("{}\n", safe(&text.to_string())).as_bytes());
}

/// `1 recipe` or `2 recipes`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `stick` or `dye@4`.
pub fn kind(book: &Book, item: ItemId, aux: u16) -> String {
    with_aux(book.item_by_id(item).map_or("?", |item| item.name()), aux)
}

fn with_aux(name: &str, aux: u16) -> String {
    if aux == 0 { name.to_owned() } else { format!("{name}@{aux}") }
}

/// A stack without its count, or `.` for an empty one.
pub fn cell(book: &Book, stack: &Stack) -> String {
    if stack.is_empty() {
        return ".".to_owned();
    }
    kind(book, stack.item(), stack.aux()) + &marks(stack.damage(), stack.data())
}

/// The same for a cell of an answer.
pub fn named_cell(cell: &Cell<'_>) -> String {
    match cell {
        Cell::Name(name) => name.to_string(),
        Cell::Stack(stack) => with_aux(&stack.item, stack.aux) + &marks(stack.damage, &stack.data),
        _ => ".".to_owned(),
    }
}

fn marks(damage: u32, data: &Data) -> String {
    let damage = if damage == 0 { String::new() } else { format!(" (damage {damage})") };
    if data.is_empty() { damage } else { format!("{damage} {data}") }
}

pub fn stack(book: &Book, stack: &Stack) -> String {
    format!("{} x {}", stack.count(), cell(book, stack))
}

/// The first few of a list, and how many more there are.
pub fn some_of(names: impl IntoIterator<Item = impl Display>, most: usize) -> String {
    let mut names = names.into_iter();
    let shown: Vec<_> = names.by_ref().take(most).map(|name| name.to_string()).collect();
    match names.count() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

fn padded(rows: &[Vec<String>]) -> Vec<Vec<String>> {
    let width_of = |column: usize| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(|cell| safe(cell).width())
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<usize> =
        (0..rows.iter().map(Vec::len).max().unwrap_or(0)).map(width_of).collect();
    let pad = |(cell, width): (&String, &usize)| {
        safe(cell).into_owned() + &" ".repeat(width - safe(cell).width())
    };
    rows.iter().map(|row| row.iter().zip(&widths).map(pad).collect()).collect()
}

/// Indented rows with their columns aligned.
pub fn table(out: &mut impl Write, rows: impl IntoIterator<Item = Vec<String>>) -> io::Result<()> {
    padded(&rows.into_iter().collect::<Vec<_>>())
        .iter()
        .try_for_each(|row| line(out, format!("  {}", row.join("  ")).trim_end()))
}

/// Cells in a frame, row by row.
pub fn grid(
    out: &mut impl Write,
    width: usize,
    cells: impl IntoIterator<Item = String>,
) -> io::Result<()> {
    let rows = padded(
        &cells.into_iter().collect::<Vec<_>>().chunks(width).map(<[_]>::to_vec).collect::<Vec<_>>(),
    );
    let rule = rows
        .first()
        .into_iter()
        .flatten()
        .map(|cell| "-".repeat(cell.width() + 2))
        .collect::<Vec<_>>()
        .join("+");
    line(out, format_args!("  +{rule}+"))?;
    rows.iter().try_for_each(|row| line(out, format_args!("  | {} |", row.join(" | "))))?;
    line(out, format_args!("  +{rule}+"))
}
