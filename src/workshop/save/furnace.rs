//! The save of a furnace.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::stack::SavedStack;
use super::{Edition, SaveError};
use crate::book::Book;
use crate::workshop::furnace::{Furnace, FurnaceState};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Format {
    #[serde(rename = "craftdex-furnace-1")]
    First,
}

/// A furnace's slots and counters. Write and read it with serde, in a
/// self-describing format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct FurnaceSave {
    format: Format,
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
            format: Format::First,
            catalog: Edition::of_catalog(book),
            station: self.station().name().to_owned(),
            input: SavedStack::of_slot(book, &state.input),
            fuel: SavedStack::of_slot(book, &state.fuel),
            output: SavedStack::of_slot(book, &state.output),
            leftovers: state.leftovers.iter().filter_map(|stack| SavedStack::of_slot(book, stack)).collect(),
            burn: state.burn,
            burn_total: state.burn_total,
            progress: state.progress,
            xp_millionths: state.xp_millionths,
            tallies: state.tallies.clone(),
        }
    }

    /// A new furnace from a save. The book's catalog must have the same id and version, and its items.
    pub fn restore(book: &Book, save: &FurnaceSave) -> Result<Self, SaveError> {
        save.catalog.check("catalog", &Edition::of_catalog(book))?;
        let station = book.station(&save.station).map_err(|cause| SaveError::Inconsistent(cause.to_string()))?;
        let state = FurnaceState {
            input: SavedStack::restore_slot(&save.input, book)?,
            fuel: SavedStack::restore_slot(&save.fuel, book)?,
            output: SavedStack::restore_slot(&save.output, book)?,
            leftovers: save.leftovers.iter().map(|stack| stack.restore(book)).collect::<Result<_, _>>()?,
            burn: save.burn,
            burn_total: save.burn_total,
            progress: save.progress,
            xp_millionths: save.xp_millionths,
            tallies: save.tallies.clone(),
        };
        Self::with_state(&station, state).map_err(|cause| SaveError::Inconsistent(cause.to_string()))
    }
}
