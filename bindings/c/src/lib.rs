//! The C library. `include/craftdex.h` is made from this crate, and its top states the contract
//! that every `unsafe` block here relies on.

mod book;
mod can_make;
mod compile;
mod craft;
mod find;
mod names;
mod place;
mod plan;
mod pointers;
mod slots;
mod status;
mod tracker;
