//! One module for each command that prints an answer.

pub mod can_make;
pub mod check;
pub mod compile;
pub mod diff;
pub mod export;
pub mod inspect;
pub mod matching;
pub mod plan;
pub mod preview;
pub mod query;
