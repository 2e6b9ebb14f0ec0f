#![cfg_attr(feature = "readers", doc = include_str!("../README.md"))]
#![cfg_attr(not(feature = "readers"), doc = "A crafting engine. Start at [`Book`].")]

mod archive;
mod bits;
mod book;
mod can_make;
mod check;
mod index;
pub mod limits;
mod matching;
mod model;
mod source;
mod special;
pub mod workshop;

#[cfg(all(test, feature = "readers"))]
extern crate self as craftdex;
#[cfg(all(test, feature = "readers"))]
#[path = "../tests/kit/mod.rs"]
mod kit;

#[cfg(doctest)]
#[doc = include_str!("../docs/embedding.md")]
mod embedding {}

pub use self::archive::OpenError;
#[doc(hidden)]
pub use self::book::embed::Aligned;
pub use self::book::{
    Book, CanMake, CompileError, Compiled, Compiler, Conflict, Conflicts, Group, Ingredient, Item, Match, Member,
    NearMiss, QueryError, Recipe, RecipeId, RecipeKind, RecipeSet, Reference, Station, Stock, Tracker, UnknownName,
};
pub use self::can_make::place::{Move, Placement};
pub use self::can_make::solver::Verdict;
pub use self::matching::craft::{Craft, Take};
pub use self::model::data::{Data, Value};
pub use self::model::define::item::ArmourSlot;
pub use self::model::diagnostic::{Diagnostic, Severity};
pub use self::model::grid::{Grid, GridError};
pub use self::model::product::Product;
pub use self::model::report::{Report, Skipped};
pub use self::model::rule::{Dialect, Rule};
pub use self::model::slot::{ItemId, Slot};
pub use self::model::stack::Stack;
pub use self::model::window::{CellSet, Window};

/// Books written in Rust. Start at [`BookBuilder`](define::BookBuilder).
///
/// The serde form of these types is the one that archives keep, and not that of a book file.
pub mod define {
    pub use crate::model::define::builder::BookBuilder;
    pub use crate::model::define::family::Family;
    pub use crate::model::define::ingredient::{IngredientDef, StackDef};
    pub use crate::model::define::item::ItemDef;
    pub use crate::model::define::recipe::{GroupDef, RecipeDef};
    pub use crate::model::define::registration::{Arg, RegistrationError, register_shaped, register_shapeless};
}
