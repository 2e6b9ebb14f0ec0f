//! One module for each command that prints an answer.

mod allow;
pub mod can_make;
pub mod check;
pub mod compile;
pub mod inspect;
pub mod matching;
pub mod preview;
