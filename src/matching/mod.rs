//! Which recipe a grid matches, and what the craft then takes and makes.

pub(crate) mod craft;
mod lanes;
pub(crate) mod nearest;
pub(crate) mod pairing;
pub(crate) mod quick;
pub(crate) mod reference;
pub(crate) mod search;
