//! What an inventory can make: the list, batches, filled grids, and the search that the workshop
//! shares.

pub(crate) mod alternatives;
pub(crate) mod arrange;
pub(crate) mod flow;
pub(crate) mod holdings;
pub(crate) mod list;
pub(crate) mod place;
pub(crate) mod search;
mod shelf;
pub(crate) mod solver;
pub(crate) mod stow;
pub(crate) mod supply;
mod totals;
pub(crate) mod track;
