//! The save of a furnace.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::stack::{Displaced, SavedStack};
use super::{Edition, SaveError, stack};
use crate::book::{Book, Station};
use crate::value::NamedStack;
use crate::workshop::furnace::{Furnace, FurnaceState};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum FurnaceFormat {
    #[serde(rename = "craftdex-furnace-1")]
    First,
}

/// A furnace's slots and counters. Write and read it with serde, in a
/// self-describing format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct FurnaceSave {
    format: FurnaceFormat,
    catalog: Edition,
    station: String,
    input: Option<SavedStack>,
    fuel: Option<SavedStack>,
    output: Option<SavedStack>,
    leftovers: Vec<SavedStack>,
    burn: u32,
    burn_total: u32,
    progress: u64,
    xp_millionths: u64,
    tallies: BTreeMap<String, u64>,
}

impl Furnace {
    /// Its save.
    pub fn capture(&self) -> FurnaceSave {
        let (book, state) = (self.station().book(), self.state());
        FurnaceSave {
            format: FurnaceFormat::First,
            catalog: Edition::of_catalog(book),
            station: self.station().name().to_owned(),
            input: stack::save_slot(book, &state.input),
            fuel: stack::save_slot(book, &state.fuel),
            output: stack::save_slot(book, &state.output),
            leftovers: state
                .leftovers
                .iter()
                .filter_map(|stack| stack::save_slot(book, stack))
                .collect(),
            burn: state.burn,
            burn_total: state.burn_total,
            progress: state.progress,
            xp_millionths: state.xp_millionths,
            tallies: state.tallies.clone(),
        }
    }

    /// A new furnace from a save. The book's catalog must have the same id and version, and its
    /// items.
    pub fn restore(book: &Book, save: &FurnaceSave) -> Result<Self, SaveError> {
        save.catalog.check_catalog(book)?;
        let station = book.station(&save.station).map_err(SaveError::inconsistent)?;
        let state = FurnaceState {
            input: stack::restore_slot(book, &save.input)?,
            fuel: stack::restore_slot(book, &save.fuel)?,
            output: stack::restore_slot(book, &save.output)?,
            leftovers: save
                .leftovers
                .iter()
                .map(|saved| stack::restore(book, saved))
                .collect::<Result<_, _>>()?,
            ..save.counters()
        };
        Self::with_state(&station, state).map_err(SaveError::inconsistent)
    }

    /// A furnace at `station` with all of a save's items that its book still has, and the stacks
    /// whose items it lacks, for when [`restore`](Self::restore) refuses. What is over a
    /// lowered stack size goes to the [`leftovers`](FurnaceState::leftovers). It fails only for
    /// a damaged save.
    pub fn restore_items(
        station: &Station,
        save: &FurnaceSave,
    ) -> Result<(Self, Vec<NamedStack<'static>>), SaveError> {
        let (book, mut displaced) = (station.book(), Displaced::default());
        let mut state = FurnaceState {
            input: displaced.rescue_slot(book, &save.input)?,
            fuel: displaced.rescue_slot(book, &save.fuel)?,
            output: displaced.rescue_slot(book, &save.output)?,
            ..save.counters()
        };
        for saved in &save.leftovers {
            state.leftovers.push(displaced.rescue(book, saved)?);
        }
        state.leftovers.retain(|stack| !stack.is_empty());
        state.leftovers.extend(displaced.excess);
        let furnace = Self::with_state(station, state).map_err(SaveError::inconsistent)?;
        Ok((furnace, displaced.unknown))
    }
}

impl FurnaceSave {
    /// The name of the furnace's station.
    pub fn station(&self) -> &str {
        &self.station
    }

    /// Its state without any items.
    fn counters(&self) -> FurnaceState {
        FurnaceState {
            burn: self.burn,
            burn_total: self.burn_total,
            progress: self.progress,
            xp_millionths: self.xp_millionths,
            tallies: self.tallies.clone(),
            ..FurnaceState::default()
        }
    }
}
