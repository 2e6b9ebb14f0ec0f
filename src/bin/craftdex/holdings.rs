//! Grids and inventories as people type them and as programs send them.

use std::fmt;

use anyhow::{Context, anyhow, bail, ensure};
use craftdex::limits::MAX_SIDE;
use craftdex::{Book, Data, Grid, ItemId, Stack, UnknownName};
use serde::Deserialize;
use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};

/// No book has this number, so it matches nothing.
const UNKNOWN: ItemId = ItemId::new(u32::MAX);

/// Stacks read by name, in buffers that serve line after line.
pub struct Holdings<'a> {
    book: &'a Book,
    pub stacks: Vec<Stack>,
    unknown: Vec<UnknownName>,
    /// Of a grid.
    width: usize,
}

impl<'a> Holdings<'a> {
    pub fn new(book: &'a Book) -> Self {
        Self { book, stacks: Vec::new(), unknown: Vec::new(), width: 0 }
    }

    /// The items that the book does not have, each once.
    pub fn unknown(&self) -> Vec<&str> {
        let mut seen = std::collections::BTreeSet::new();
        self.unknown.iter().map(UnknownName::name).filter(|name| seen.insert(*name)).collect()
    }

    pub fn warn_of_unknown(&self) {
        let first_mentions =
            self.unknown().into_iter().filter_map(|name| self.unknown.iter().find(|unknown| unknown.name() == name));
        for unknown in first_mentions {
            let has_slash = self.width > 0 && unknown.name().contains('/');
            let rows = if has_slash { " (a / between rows needs a space on each side)" } else { "" };
            crate::text::warn(format_args!("warning: {unknown}{rows}"));
        }
    }

    pub fn grid(&self) -> anyhow::Result<Grid<'_, Stack>> {
        Grid::new(self.width, &self.stacks).map_err(|_| anyhow!("a grid needs at least one cell"))
    }

    fn clear(&mut self) {
        self.stacks.clear();
        self.unknown.clear();
        self.width = 0;
    }

    fn stack(&mut self, name: &str, count: u32) -> anyhow::Result<Stack> {
        ensure!(!name.starts_with('#'), "{name:?} is a tag, and a slot holds one item");
        match self.book.stack(name, count) {
            Ok(stack) => Ok(stack),
            Err(cause) if cause.name().contains('@') => Err(cause.into()),
            Err(unknown) => {
                self.unknown.push(unknown);
                Ok(Stack::new(UNKNOWN, count))
            }
        }
    }

    /// Row `number`, from 1, has `len` cells so far.
    fn check_row(&mut self, number: usize, len: usize, is_whole: bool) -> anyhow::Result<()> {
        ensure!(number <= MAX_SIDE && len <= MAX_SIDE, "a grid is at most {MAX_SIDE}x{MAX_SIDE}");
        if is_whole && number == 1 {
            self.width = len;
        } else if is_whole && len != self.width {
            bail!(
                "row {number} has {}, but row 1 has {}; every row must be as long, with its empty cells",
                crate::text::counted(len, "cell"),
                self.width
            );
        }
        Ok(())
    }

    /// `planks planks / . stick`.
    pub fn read_typed_grid(&mut self, text: &str) -> anyhow::Result<()> {
        if text.trim_start().starts_with('[') {
            return self.read_json_grid(text.as_bytes());
        }
        self.clear();
        for (position, row) in text.split_whitespace().collect::<Vec<_>>().split(|word| *word == "/").enumerate() {
            self.check_row(position + 1, row.len(), true)?;
            for &word in row {
                let stack = if word == "." { Stack::EMPTY } else { self.stack(word, 1)? };
                self.stacks.push(stack);
            }
        }
        Ok(())
    }

    /// `planks=7`, or `planks` for one.
    pub fn read_typed_counts(&mut self, words: &[String]) -> anyhow::Result<()> {
        self.clear();
        for word in words {
            let (name, count) = word.rsplit_once('=').unwrap_or((word, "1"));
            let count = count
                .parse()
                .ok()
                .with_context(|| format!("the count in {word:?} must be a whole number from 0 to {}", u32::MAX))?;
            let stack = self.stack(name, count)?;
            self.stacks.push(stack);
        }
        Ok(())
    }

    /// `[["coal"], [{"item": "stick", "count": 2}]]`.
    pub fn read_json_grid(&mut self, json: &[u8]) -> anyhow::Result<()> {
        self.read_json(json, Level::Grid)
    }

    /// `{"planks": 7}`.
    pub fn read_json_counts(&mut self, json: &[u8]) -> anyhow::Result<()> {
        self.read_json(json, Level::Counts)
    }

    fn read_json(&mut self, json: &[u8], level: Level) -> anyhow::Result<()> {
        self.clear();
        let mut parser = serde_json::Deserializer::from_str(str::from_utf8(json).context("it is not UTF-8 text")?);
        Reader(self, level).deserialize(&mut parser)?;
        Ok(parser.end()?)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Level {
    Grid,
    Row(usize),
    Cell,
    Counts,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StackFields {
    item: String,
    aux: Option<u16>,
    count: Option<u32>,
    damage: Option<u32>,
    data: Option<Data>,
}

/// Reads JSON straight into the buffers.
struct Reader<'a, 'b>(&'b mut Holdings<'a>, Level);

impl Reader<'_, '_> {
    fn push<E: de::Error>(&mut self, name: &str, count: u32, finish: impl FnOnce(Stack) -> Stack) -> Result<(), E> {
        let stack = self.0.stack(name, count).map_err(E::custom)?;
        self.0.stacks.push(finish(stack));
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for Reader<'_, '_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, parser: D) -> Result<(), D::Error> {
        parser.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Reader<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.1 {
            Level::Grid => "a list of rows, such as [[\"coal\"], [\"stick\"]]",
            Level::Row(_) => "a row: a list of cells",
            Level::Cell => "a cell: null, a name or a stack",
            Level::Counts => "an object of counts, such as {\"planks\": 7}",
        })
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        if self.1 != Level::Cell {
            return Err(E::invalid_type(de::Unexpected::Unit, &self));
        }
        self.0.stacks.push(Stack::EMPTY);
        Ok(())
    }

    fn visit_str<E: de::Error>(mut self, name: &str) -> Result<(), E> {
        if self.1 == Level::Cell {
            self.push(name, 1, |stack| stack)
        } else {
            Err(E::invalid_type(de::Unexpected::Str(name), &self))
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        let mut len = 0;
        match self.1 {
            Level::Grid => {
                while list.next_element_seed(Reader(self.0, Level::Row(len + 1)))?.is_some() {
                    len += 1;
                }
                Ok(())
            }
            Level::Row(number) => {
                while list.next_element_seed(Reader(self.0, Level::Cell))?.is_some() {
                    len += 1;
                    self.0.check_row(number, len, false).map_err(de::Error::custom)?;
                }
                self.0.check_row(number, len, true).map_err(de::Error::custom)
            }
            _ => Err(de::Error::invalid_type(de::Unexpected::Seq, &self)),
        }
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<(), A::Error> {
        match self.1 {
            Level::Cell => {
                let StackFields { item, aux, count, damage, data } =
                    Deserialize::deserialize(de::value::MapAccessDeserializer::new(map))?;
                self.push(&item, count.unwrap_or(1), |stack| {
                    let aux = aux.unwrap_or(stack.aux());
                    stack.with_aux(aux).with_damage(damage.unwrap_or(0)).with_data(data.unwrap_or_default())
                })
            }
            Level::Counts => {
                while let Some((name, count)) = map.next_entry::<String, u32>()? {
                    self.push(&name, count, |stack| stack)?;
                }
                Ok(())
            }
            _ => Err(de::Error::invalid_type(de::Unexpected::Map, &self)),
        }
    }
}
