//! Output for programs: one line of JSON an answer, with keys in a fixed order.

use std::io::{self, Write};

use craftdex::{Book, Data, Diagnostic, Report, Stack};
use serde::{Serialize, Serializer};

use crate::text::{is_unsafe, kind};

/// Also escapes the characters that JSON allows raw but a terminal acts on.
struct Escaping;

impl serde_json::ser::Formatter for Escaping {
    fn write_string_fragment<W: Write + ?Sized>(&mut self, out: &mut W, text: &str) -> io::Result<()> {
        if text.bytes().all(|byte| byte < 0x7f) {
            return out.write_all(text.as_bytes());
        }
        text.chars()
            .try_for_each(|c| if is_unsafe(c) { write!(out, "\\u{:04x}", u32::from(c)) } else { write!(out, "{c}") })
    }
}

pub fn line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    value.serialize(&mut serde_json::Serializer::with_formatter(&mut *out, Escaping))?;
    out.write_all(b"\n")
}

/// An object whose keys keep their order.
pub struct Object<K, V>(pub Vec<(K, V)>);

impl<K: Serialize, V: Serialize> Serialize for Object<K, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

fn is_zero<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Serialize)]
pub struct JsonStack<'a> {
    item: &'a str,
    #[serde(skip_serializing_if = "is_zero")]
    aux: u16,
    count: u32,
    #[serde(skip_serializing_if = "is_zero")]
    damage: u32,
    #[serde(skip_serializing_if = "Data::is_empty")]
    data: Data,
}

impl<'a> JsonStack<'a> {
    pub fn new(book: &'a Book, stack: &Stack) -> Self {
        let item = book.item_by_id(stack.item()).map_or("", |item| item.name());
        Self { item, aux: stack.aux(), count: stack.count(), damage: stack.damage(), data: stack.data().clone() }
    }
}

/// A cell as `match --batch` reads it.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Cell<'a> {
    Empty,
    Name(String),
    Stack(JsonStack<'a>),
}

pub fn rows<'a>(book: &'a Book, width: usize, cells: &[Stack]) -> Vec<Vec<Cell<'a>>> {
    let cell = |stack: &Stack| match stack.count() {
        0 => Cell::Empty,
        1 if stack.is_plain() => Cell::Name(kind(book, stack.item(), stack.aux())),
        _ => Cell::Stack(JsonStack::new(book, stack)),
    };
    cells.chunks(width).map(|row| row.iter().map(cell).collect()).collect()
}

#[derive(Serialize)]
pub struct JsonDiagnostic<'a> {
    code: &'a str,
    severity: String,
    source: &'a str,
    file: &'a str,
    line: Option<u32>,
    column: Option<u32>,
    message: &'a str,
}

pub fn diagnostics<'a>(report: &'a Report) -> Vec<JsonDiagnostic<'a>> {
    let convert = |found: &'a Diagnostic| JsonDiagnostic {
        code: found.code(),
        severity: found.severity().to_string(),
        source: found.source(),
        file: found.file(),
        line: found.line(),
        column: found.column(),
        message: found.message(),
    };
    report.diagnostics().iter().map(convert).collect()
}
