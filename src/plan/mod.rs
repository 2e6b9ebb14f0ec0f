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

mod attempts;
mod cycles;
pub(crate) mod exact;
mod goal;
pub(crate) mod graph;
mod most;
mod node_map;
mod options;
mod outcome;
mod planner;
mod pumps;
pub(crate) mod reach;
mod reasons;
mod replay;
mod reuse;
mod search;
mod settle;
pub(crate) mod simplex;
mod solver;
mod steps;
mod stock;
mod task;
mod tools;
mod walk;
pub(crate) mod ways;

pub use self::goal::Goal;
pub use self::options::PlanOptions;
pub use self::outcome::{Plan, PlanStatus};
pub use self::planner::{Planner, Reachable};
pub use self::reasons::{Reason, Why};
pub(crate) use self::replay::{Replay, Trade};
pub(crate) use self::steps::time_of;
pub use self::steps::{Crafts, Step};
pub use self::stock::{KeptStock, PlanStock};
pub use crate::audit::loops::{Loop, Loops, Price};
pub use crate::audit::unobtainable::unobtainable;
pub use crate::value::Lot;
