//! The integration tests, in one binary so that they link once.

#[path = "../kit/mod.rs"]
mod kit;
mod support;

mod archive;
mod book_files;
mod can_make;
mod cli;
mod conflicts;
mod console;
mod crafter;
mod furnace;
mod inventory;
mod layers;
mod limits;
mod matching;
mod packs;
mod planner;
mod properties;
mod query;
mod real_cases;
mod real_packs;
mod rescue;
mod saves;
mod shapes;
mod special;
mod stations;
mod tools;
