//! Plain items, stacks and recipes: how they are defined, and the flat tables they are linked into.

pub(crate) mod data;
pub(crate) mod data_test;
pub(crate) mod define;
pub(crate) mod diagnostic;
pub(crate) mod draft;
pub(crate) mod grid;
pub(crate) mod link;
pub(crate) mod nearest;
pub(crate) mod product;
pub(crate) mod report;
pub(crate) mod rows;
pub(crate) mod rule;
pub(crate) mod slot;
pub(crate) mod stack;
pub(crate) mod tables;
pub(crate) mod unlink;
pub(crate) mod view;
pub(crate) mod window;
