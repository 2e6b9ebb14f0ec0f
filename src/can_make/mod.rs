//! What an inventory can make: the list, batches, filled grids, and the search that the workshop
//! shares.

pub(crate) mod alternatives;
pub(crate) mod flow;
pub(crate) mod holdings;
pub(crate) mod list;
pub(crate) mod missing;
pub(crate) mod search;
pub(crate) mod solver;
pub(crate) mod supply;
mod totals;
pub(crate) mod track;
