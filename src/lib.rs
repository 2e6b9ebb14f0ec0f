#![cfg_attr(feature = "readers", doc = include_str!("../README.md"))]
#![cfg_attr(not(feature = "readers"), doc = "A crafting engine. Start at [`Book`].")]

mod audit;
mod book;
mod can_make;
mod compile;
pub mod define;
mod host;
mod matching;
pub mod plan;
pub mod query;
mod rules;
mod store;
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
#[doc = include_str!("../docs/workshop.md")]
mod embedding {}

pub use self::audit::conflicts::found::{Conflict, Conflicts};
pub use self::book::{
    BindError, Book, CanMake, Ingredient, IngredientGroup, Item, Match, Member, NearMiss,
    QueryError, Recipe, RecipeId, RecipeKind, RecipeSet, RecipeSetIter, Reference, Station, Stock,
    Tracker, UnknownName,
};
pub use self::can_make::solver::Verdict;
#[doc(hidden)]
pub use self::compile::embed::Aligned;
#[cfg(feature = "readers")]
pub use self::compile::read::{Bundled, GameVersion, GameVersionError, Loader, LoaderError};
pub use self::compile::{
    CompileError, Compiled, Compiler, Diagnostic, LeftOut, NeedsLoader, PatchedBook, PatchedSet,
    PatchedStation, Report, Severity, Skipped,
};
pub use self::define::fluid_unit::FluidUnit;
pub use self::define::game::{Game, SettledBy, Unseen};
pub use self::define::item::ArmourSlot;
pub use self::define::refusal::SkipCause;
pub use self::define::rule::{Dialect, Rule};
pub use self::host::{
    Arrangement, BrewingCounters, Deposit, DisplayKind, Edit, FurnaceCounters, Place, Placement,
    RecipeDisplay, ShiftClick, Tick, Transfer,
};
pub use self::matching::craft::{Craft, Take};
pub use self::rules::{Output, Rolls};
pub use self::store::archive::OpenError;
pub use self::store::model::HostRules;
#[doc(hidden)]
pub use self::value::file::{check_replaceable, replace_file};
pub use self::value::{
    CellSet, Chance, Data, Grid, GridError, ItemId, NamedStack, Product, Slot, Stack, Value,
    Window, WindowError, limits,
};
