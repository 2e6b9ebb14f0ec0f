//! Questions and answers by name, as serde types. The command line prints these, and so should any
//! other program that speaks JSON for a book. `docs/commands.md` lists the fields.
//!
//! ```
//! use craftdex::Compiler;
//! use craftdex::define::{BookBuilder, RecipeDef};
//! use craftdex::query::{Answerer, CanMakeRequest};
//!
//! let planks = RecipeDef::shapeless("planks", ["log"]).result(("planks", 4));
//! let book = Compiler::new().builder(BookBuilder::new().recipe(planks)).compile()?.into_book();
//! let mut answerer = Answerer::new(&book);
//!
//! let json = answerer.answer_json(r#"{"query": "can-make", "stock": {"log": 3}}"#);
//! assert_eq!(json, r#"{"craftable":{"planks":3},"undecided":[]}"#);
//!
//! let typed = answerer.can_make(&CanMakeRequest::new([("log", 3)]))?;
//! assert_eq!(typed.craftable, [("planks", 3)]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod amounts;
mod answerer;
mod can_make;
mod cells;
mod check;
mod clicks;
mod command;
mod compile;
mod error;
mod furnace;
mod game;
mod inspect;
mod json;
mod matching;
mod output;
mod plan;
mod plan_answer;
mod preview;
mod request;
mod resolve;
#[cfg(feature = "schema")]
mod schema;
mod search;
mod tree;
mod whole;
mod workshop;

pub use self::answerer::{Answer, Answerer};
pub use self::can_make::{CanMakeAnswer, CanMakeRecipeAnswer, CanMakeRequest};
pub use self::cells::{Cell, Counts, NamedGrid};
pub use self::check::{
    BeatenBy, CheckAnswer, CheckRequest, ConflictFinding, DiagnosticFinding, FindingPlace,
    LoopFinding, SkippedFinding,
};
pub use self::clicks::{ArrangeRequest, ClickAnswer, ShiftClickRequest};
pub use self::command::CommandError;
#[doc(hidden)]
pub use self::command::read_arguments;
pub use self::compile::CompileAnswer;
pub use self::error::RequestError;
pub use self::game::ReadFor;
pub use self::inspect::{
    InspectAnswer, InspectRequest, ItemFacts, RecipeDetails, RecipeEntry, Requirement, StationFacts,
};
pub use self::json::write_line;
pub use self::matching::{MatchAnswer, MatchRequest, Nearest, Remainder, WrongCell};
pub use self::output::NamedOutput;
pub use self::plan::PlanRequest;
pub use self::plan_answer::{
    PlanAnswer, PlanBranch, PlanCrafts, PlanRepeat, PlanRole, PlanSource, PlanStep,
};
pub use self::preview::{PreviewAnswer, PreviewRequest};
pub use self::request::Request;
#[cfg(feature = "schema")]
pub use self::schema::Schema;
pub use self::search::{FoundItem, SearchAnswer, SearchRequest};

#[cfg(feature = "readers")]
pub use crate::audit::diff::{Changes, DiffAnswer, RecipeChange, TagChange};
pub use crate::audit::earlier::EarlierFindings;
pub use crate::audit::excuse::Excuse;
pub use crate::audit::policy::CheckPolicy;
