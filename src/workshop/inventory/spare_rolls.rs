//! The rolls of crafters that a load had to leave behind. New crafters take them over, or else a
//! player could get another roll by loading again.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::rules::Rolls;

/// A crafter is made from a shared reference to its inventory, hence the lock.
#[derive(Default)]
pub(in crate::workshop) struct SpareRolls(Mutex<VecDeque<Rolls>>);

impl SpareRolls {
    pub fn new(rolls: impl IntoIterator<Item = Rolls>) -> Self {
        Self(Mutex::new(rolls.into_iter().collect()))
    }

    fn queue(&self) -> MutexGuard<'_, VecDeque<Rolls>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn take(&self) -> Option<Rolls> {
        self.queue().pop_front()
    }

    pub fn to_vec(&self) -> Vec<Rolls> {
        self.queue().iter().cloned().collect()
    }
}
