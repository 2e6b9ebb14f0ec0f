//! The integration tests, in one binary so that they link once.

#[path = "../kit/mod.rs"]
mod kit;
mod pack_kit;
mod support;

mod archive;
mod book_files;
mod can_make;
mod chances;
mod cli;
mod components;
mod conflicts;
mod console;
mod crafter;
mod export;
mod findings;
mod furnace;
mod instances;
mod inventory;
mod labels;
mod layers;
mod limits;
mod loaders;
mod loops;
mod machines;
mod mappings;
mod matching;
mod packs;
mod planner;
mod plans;
mod plans_crafted;
mod properties;
mod query;
mod real_cases;
mod real_packs;
mod real_plans;
mod rescue;
mod saves;
mod shapes;
mod special;
mod stations;
mod tools;
mod versions;
mod wear;
