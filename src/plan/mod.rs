//! Plans of many steps, bills of raw materials, and duplication loops. `docs/plans.md` tells what a
//! plan counts on.
//!
//! ```
//! use craftdex::Compiler;
//! use craftdex::define::{BookBuilder, GroupDef, RecipeDef};
//! use craftdex::plan::{PlanOptions, PlanStatus, Planner};
//!
//! let board = RecipeDef::shapeless("board", ["log"]).result(("board", 4));
//! let chest = RecipeDef::workshop("chest", [GroupDef::new(8, "board")]).result("chest");
//! let source = BookBuilder::new().recipe(board).recipe(chest);
//! let book = Compiler::new().builder(source).compile()?.into_book();
//! let (mut planner, options) = (Planner::new(&book), PlanOptions::new());
//!
//! let goal = [book.stack("chest", 1)?];
//! let plan = planner.plan(&goal, [book.stack("log", 3)?], &options)?;
//! assert_eq!((plan.status(), plan.crafts()), (PlanStatus::Ready, 3));
//!
//! let short = planner.plan(&goal, [book.stack("board", 5)?], &options)?;
//! assert_eq!(short.missing()[0].stack, book.stack("log", 1)?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bill;
mod cycles;
pub(crate) mod exact;
pub(crate) mod graph;
mod options;
mod order;
mod planner;
mod program;
pub(crate) mod reach;
mod replay;
mod scope;
mod search;
mod settle;
pub(crate) mod simplex;
mod steps;
mod stuck;
mod subset;
mod task;
mod tools;

pub use self::options::PlanOptions;
pub use self::planner::{Planner, Reachable};
pub(crate) use self::replay::{Replay, Trade};
pub(crate) use self::steps::time_of;
pub use self::steps::{Crafts, Plan, PlanStatus, Step};
pub use crate::audit::loops::{Loop, Loops, Price};
pub use crate::audit::unobtainable::unobtainable;
pub use crate::value::Lot;
