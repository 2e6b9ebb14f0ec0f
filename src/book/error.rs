//! Why a lookup or a query was refused.

use std::fmt;

use super::Book;
use crate::limits::{MAX_NAME_BYTES, MAX_SLOTS};
use crate::value::hint;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NameKind {
    Item,
    Aux,
    /// One that several items have.
    Label,
    Recipe,
    Tag,
    Station,
    Group,
}

/// A name that the book does not have. Its message suggests the nearest one, which is worked out
/// only when the message is shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownName {
    book: Book,
    kind: NameKind,
    name: String,
}

impl UnknownName {
    pub(crate) fn new(book: &Book, kind: NameKind, name: &str) -> Self {
        Self { book: book.clone(), kind, name: name.to_owned() }
    }

    /// The name that was asked for.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it is a label that several items have.
    pub fn is_ambiguous(&self) -> bool {
        self.kind == NameKind::Label
    }

    /// Whether it could be an item's name, which this book merely lacks. A server has items that
    /// no recipe uses, whereas a tag, a bad aux value or an ambiguous label is the caller's fault.
    pub fn is_absent_item(&self) -> bool {
        self.kind == NameKind::Item && !self.name.starts_with('#') && !self.name.contains('@')
    }
}

impl fmt::Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let book = &self.book;
        let name = &self.name[..self.name.floor_char_boundary(MAX_NAME_BYTES)];
        let few = |names: &mut dyn Iterator<Item = &str>| {
            let names: Vec<_> = names.collect();
            let containing =
                names.iter().filter(|known| known.ends_with(name) || name.ends_with(**known));
            match (hint(name, names.iter().copied()), containing.min_by_key(|known| known.len())) {
                (hint, _) if !hint.is_empty() => hint,
                (_, Some(known)) => format!("; did you mean {known:?}?"),
                _ if names.len() > 12 => {
                    format!("; it has {:?} and {} more", &names[..12], names.len() - 12)
                }
                _ => format!("; it has {names:?}"),
            }
        };
        let (kind, hint) = match self.kind {
            NameKind::Aux => {
                return write!(f, "the aux value in {name:?} must be a number from 0 to 65535");
            }
            NameKind::Item if name.starts_with('#') => {
                return write!(f, "{name:?} is a tag, where one item is needed");
            }
            NameKind::Label => {
                let items = book.labelled(name).map(|item| item.name());
                let shown = Vec::from_iter(items.clone().take(12));
                let more = items.len().saturating_sub(12);
                let more = if more > 0 { format!(" and {more} more") } else { String::new() };
                return write!(
                    f,
                    "{name:?} is the label of several items: {}{more}",
                    shown.join(", ")
                );
            }
            NameKind::Item => match hint(name, book.items().map(|item| item.name())) {
                none if none.is_empty() => {
                    ("item", hint(name, book.items().map(|item| item.label())))
                }
                hint => ("item", hint),
            },
            NameKind::Recipe => ("recipe", hint(name, book.recipes().map(|recipe| recipe.name()))),
            NameKind::Tag => ("tag", hint(name, book.tags())),
            NameKind::Station => ("station", few(&mut book.stations())),
            NameKind::Group => ("group", few(&mut book.groups())),
        };
        write!(f, "the book has no {kind} {name:?}{hint}")
    }
}

impl std::error::Error for UnknownName {}

/// A query that cannot be answered as it was asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum QueryError {
    /// A recipe, a set or a list came from another book.
    #[error("the recipe or set belongs to another book")]
    OtherBook,
    /// The recipe has no grid, or is too large for the window.
    #[error("the recipe has no grid that fits this window")]
    DoesNotFit,
    /// The slot's position is not below [`MAX_SLOTS`].
    #[error("a tracker follows at most {MAX_SLOTS} slots")]
    TooManySlots,
    /// What the grid holds does not fit in the inventory.
    #[error("the inventory has no room for what the grid holds")]
    NoRoom,
}
