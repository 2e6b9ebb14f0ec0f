//! Books written in Rust. Start at [`BookBuilder`].
//!
//! The serde form of these types is the one that archives keep, and not that of a book file.

// Every source is read into these definitions, before any name is resolved. An archive keeps some
// of them as JSON, so their serde names are part of the archive format.

mod absent;
mod base;
mod bedrock;
mod builder;
mod condition;
mod entry;
mod family;
pub(crate) mod fluid_unit;
pub(crate) mod game;
mod gathered;
mod ingredient;
pub(crate) mod item;
mod java;
mod place;
mod problem;
mod recipe;
pub(crate) mod refusal;
mod registration;
pub(crate) mod rule;
mod rule_cells;
mod station;
mod stored;
mod tag;
mod unlock;

pub use self::absent::AbsentRecipe;
pub(crate) use self::base::{Base, Catalog};
#[cfg(feature = "readers")]
pub(crate) use self::bedrock::PRIORITY_STEP;
pub(crate) use self::bedrock::{BedrockFacts, LegacyNames};
pub use self::builder::BookBuilder;
pub(crate) use self::builder::ListedRecipe;
pub(crate) use self::condition::{Condition, Facts};
#[cfg(feature = "readers")]
pub(crate) use self::entry::{Choice, Deferred, RecipeStore};
pub(crate) use self::entry::{Entry, Origin, RecipePlace};
pub use self::family::Family;
pub(crate) use self::fluid_unit::FluidUnit;
#[cfg(feature = "readers")]
pub(crate) use self::game::GameItems;
pub(crate) use self::game::{Game, ItemLimits, SettledBy, Unseen};
pub(crate) use self::gathered::Gathered;
#[cfg(feature = "readers")]
pub(crate) use self::ingredient::Usage;
pub(crate) use self::ingredient::{Expr, Name};
pub use self::ingredient::{IngredientDef, StackDef};
pub use self::item::ItemDef;
pub(crate) use self::item::{ArmourSlot, ItemDefaults};
#[cfg(feature = "readers")]
pub(crate) use self::java::PackRules;
pub(crate) use self::place::{File, FileName, Spot};
pub(crate) use self::problem::{Code, Problem};
pub(crate) use self::recipe::{
    DEFAULT_TAB, EXTRAS_ARE_REMAINDERS, Form, Keep, RuleDefaults, RuleSetup, STANDARD_TABS,
};
pub use self::recipe::{GroupDef, RecipeDef};
pub(crate) use self::refusal::{Refusal, SkipCause};
pub use self::registration::{Arg, RegistrationError, register_shaped, register_shapeless};
pub(crate) use self::rule::{Dialect, Rule, material_range};
pub(crate) use self::rule_cells::RuleCells;
pub use self::station::StationDef;
pub(crate) use self::station::{CRAFTING, MAX_ALL_STATIONS, STANDARD_STATIONS, WORKSHOP};
pub(crate) use self::stored::Definitions;
pub(crate) use self::tag::TagDef;
pub(crate) use self::unlock::UnlockDef;
#[cfg(feature = "readers")]
pub(crate) use self::unlock::UnlockNames;
