//! A compiled book: its tables, the index that makes queries fast, and the file that holds both.

pub(crate) mod archive;
pub(crate) mod index;
pub(crate) mod model;

pub(crate) use self::archive::Views;
pub(crate) use self::model::{Layout, Model, NONE, RecipeRow, members_for};
