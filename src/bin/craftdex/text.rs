//! Output for people. Every line passes through [`safe`], so names cannot steer the terminal.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, Write};

use craftdex::define::AbsentRecipe;
use craftdex::query::Cell;
use craftdex::{Book, Chance, Data, Ingredient, Item, ItemId, Output, Stack};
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
pub fn counted<N: Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1.into() { "" } else { "s" })
}

/// `ID was removed by SOURCE`, or replaced, or why it was skipped.
pub fn absence(book: &Book, AbsentRecipe { id, source, skipped, .. }: &AbsentRecipe) -> String {
    match skipped {
        Some(reason) => format!("{id} of {source} was skipped: {reason}"),
        None if book.recipe(id).is_ok() => format!("{id} was replaced by a recipe in {source}"),
        None => format!("{id} was removed by {source}"),
    }
}

pub fn width(text: &str) -> usize {
    safe(text).width()
}

/// A file, with its source if that is something else.
pub fn place(source: &str, path: &str) -> String {
    if source == path {
        path.to_owned()
    } else {
        format!("{}/{path}", source.trim_end_matches('/'))
    }
}

/// `dye@4`, or `Oak Planks (minecraft:oak_planks)` for an item with a label.
pub fn kind(book: &Book, item: ItemId, aux: u16) -> String {
    let Some(item) = book.item_by_id(item) else { return "?".to_owned() };
    let name = with_aux(item.name(), aux);
    let label = variant_label(item, aux).unwrap_or(item.label());
    if label == item.name() { name } else { format!("{label} ({name})") }
}

/// It takes the place of a number that says nothing to a player.
pub fn variant_label(item: Item<'_>, aux: u16) -> Option<&str> {
    item.variant_label(aux).filter(|_| aux > 0)
}

/// The text for a name in an answer, which may be no item's.
pub fn named(book: &Book, name: &str) -> String {
    book.stack(name, 1)
        .map_or_else(|_| name.to_owned(), |stack| kind(book, stack.item(), stack.aux()))
}

/// Where room is short: just the label, if no other item has it.
pub fn brief_kind(book: &Book, item: ItemId, aux: u16) -> String {
    match book.item_by_id(item).filter(|item| book.labelled(item.label()).len() == 1) {
        Some(item) if variant_label(item, aux).is_none() => with_aux(item.label(), aux),
        _ => kind(book, item, aux),
    }
}

/// The short text for a name in an answer.
pub fn brief_named(book: &Book, name: &str) -> String {
    book.stack(name, 1)
        .map_or_else(|_| name.to_owned(), |stack| brief_kind(book, stack.item(), stack.aux()))
}

/// `3 x stick, 1 x log`, for `times` times the counts.
pub fn amounts(book: &Book, counts: &BTreeMap<String, u64>, times: u64) -> String {
    let each = counts.iter().map(|(name, &count)| {
        format!("{} x {}", u128::from(count) * u128::from(times), brief_named(book, name))
    });
    if counts.is_empty() { "nothing".to_owned() } else { each.collect::<Vec<_>>().join(", ") }
}

pub fn with_aux(name: &str, aux: u16) -> String {
    if aux == 0 { name.to_owned() } else { format!("{name}@{aux}") }
}

/// A stack without its count, or `.` for an empty one.
pub fn cell(book: &Book, stack: &Stack) -> String {
    if stack.is_empty() {
        return ".".to_owned();
    }
    brief_kind(book, stack.item(), stack.aux()) + &marks(stack.damage(), stack.data())
}

/// The text for a cell of an answer.
pub fn named_cell(book: &Book, named: &Cell<'_>) -> String {
    let mut count = String::new();
    let stack = match named {
        Cell::Name(name) => book.stack(name, 1),
        Cell::Stack(own) => book.stack(&own.item, 1).map(|stack| {
            if own.count > 1 {
                count = format!("{} x ", own.count);
            }
            stack.with_aux(own.aux).with_damage(own.damage).with_data(own.data.clone())
        }),
        _ => Ok(Stack::EMPTY),
    };
    count + &cell(book, &stack.unwrap_or_default())
}

fn marks(damage: u32, data: &Data) -> String {
    let damage = if damage == 0 { String::new() } else { format!(" (damage {damage})") };
    if data.is_empty() { damage } else { format!("{damage} {data}") }
}

pub fn stack(book: &Book, stack: &Stack) -> String {
    let marks = marks(stack.damage(), stack.data());
    format!("{} x {}{marks}", stack.count(), kind(book, stack.item(), stack.aux()))
}

/// How likely an output is, unless it is certain, as the end of a line.
pub fn odds(chance: Chance, rolls_each: bool) -> String {
    match (chance.is_certain(), rolls_each) {
        (true, _) => String::new(),
        (false, false) => format!(" ({chance} chance)"),
        (false, true) => format!(" ({chance} chance each)"),
    }
}

pub fn output(book: &Book, output: &Output) -> String {
    stack(book, &output.stack) + &odds(output.chance, output.rolls_each)
}

/// What becomes of an input that is not simply consumed, as the end of a line.
pub fn usage(ingredient: Ingredient<'_>) -> String {
    match (ingredient.wear(), ingredient.chance()) {
        (0, Chance::CERTAIN) => String::new(),
        (0, chance) => format!(" (consumed {chance} of the time)"),
        (wear, _) => format!(" (takes {wear} damage)"),
    }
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
        rows.iter().filter_map(|row| row.get(column)).map(|cell| width(cell)).max().unwrap_or(0)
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
