#![cfg_attr(feature = "readers", doc = include_str!("../README.md"))]
#![cfg_attr(not(feature = "readers"), doc = "A crafting engine. Start at [`Book`].")]

mod archive;
mod bits;
mod book;
mod can_make;
mod conflicts;
pub mod define;
mod diag;
mod index;
pub mod limits;
mod link;
mod matching;
mod model;
pub mod plan;
mod process;
pub mod query;
mod source;
mod special;
mod value;
pub mod workshop;

#[cfg(all(test, feature = "readers"))]
extern crate self as craftdex;
#[cfg(all(test, feature = "readers"))]
#[path = "../tests/kit/mod.rs"]
mod kit;

#[cfg(doctest)]
#[doc = include_str!("../docs/embedding.md")]
#[doc = include_str!("../docs/plans.md")]
mod embedding {}

pub use self::archive::OpenError;
#[cfg(feature = "readers")]
pub use self::book::Bundled;
#[doc(hidden)]
pub use self::book::embed::Aligned;
pub use self::book::{
    BindError, Book, BrewingCounters, CanMake, CompileError, Compiled, Compiler, Conflict,
    Conflicts, DisplayKind, Edit, FurnaceCounters, Group, Ingredient, Item, Match, Member,
    NearMiss, PatchedBook, PatchedSet, PatchedStation, QueryError, Recipe, RecipeDisplay, RecipeId,
    RecipeKind, RecipeSet, RecipeSetIter, Reference, Station, Stock, Tick, Tracker, UnknownName,
};
pub use self::can_make::arrange::{Arrangement, Place, Transfer};
pub use self::can_make::place::{Move, Placement};
pub use self::can_make::solver::Verdict;
pub use self::can_make::stow::{Deposit, Stowed};
pub use self::define::game::{Game, SettledBy};
pub use self::define::item::ArmourSlot;
pub use self::define::rule::{Dialect, Rule};
pub use self::diag::{Diagnostic, LeftOut, NeedsLoader, Report, Severity, Skipped};
pub use self::matching::craft::{Craft, Take};
pub use self::model::HostRules;
pub use self::process::{Output, Rolls};
#[cfg(feature = "readers")]
pub use self::source::java::{GameVersion, GameVersionError, Loader, LoaderError};
pub use self::value::{
    CellSet, Chance, Data, Grid, GridError, ItemId, NamedStack, Product, Slot, Stack, Value,
    Window, WindowError,
};
