//! Definitions: what sources and the builder say, before any name is resolved.
//!
//! An archive keeps some definitions as JSON, so their serde names are part of the archive format.

pub(crate) mod builder;
pub(crate) mod entry;
pub(crate) mod family;
pub(crate) mod ingredient;
pub(crate) mod item;
pub(crate) mod recipe;
pub(crate) mod registration;
pub(crate) mod tag;

/// For serde: leaves out a field that has its default value.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
