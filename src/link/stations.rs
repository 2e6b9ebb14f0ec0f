//! Numbers a book's stations, and settles how each works.

use ahash::RandomState;
use indexmap::IndexMap;

use super::pool::Pool;
use super::validate;
use crate::define::{Base, STANDARD_STATIONS, StationDef};
use crate::diag::{Problem, Report, Spot};
use crate::limits::MAX_STATIONS;
use crate::model::StationRow;
use crate::value::StationNo;

/// By name, in the order of their numbers.
pub(super) struct Stations(IndexMap<String, StationRow, RandomState>);

impl Stations {
    /// The standard stations, and then the declared ones. Recipes add the rest.
    pub fn declare(base: &Base, pool: &mut Pool, report: &mut Report) -> Self {
        let mut stations = Self(IndexMap::default());
        STANDARD_STATIONS.iter().for_each(|name| _ = stations.add(name, pool));
        let mut merged = IndexMap::<&str, StationDef>::new();
        for def in &base.stations {
            let name = def.id.text.as_str();
            validate::station(def).into_iter().for_each(|problem| report.error(&def.file, problem));
            match stations.number(name, def.id.at, pool) {
                Ok(_) => merged.entry(name).or_insert_with(|| StationDef::usual(name)).overlay(def),
                Err(problem) => report.error(&def.file, problem),
            }
        }
        merged.iter().for_each(|(name, def)| stations.0[*name] = StationRow::of(def));
        stations
    }

    fn add(&mut self, name: &str, pool: &mut Pool) -> StationNo {
        let text = pool.text(name);
        pool.tables.stations.push(text);
        StationNo::new(self.0.insert_full(name.to_owned(), StationRow::usual(name)).0)
    }

    /// Adds the station if it is new.
    pub fn number(&mut self, name: &str, at: Spot, pool: &mut Pool) -> Result<StationNo, Problem> {
        match self.0.get_index_of(name) {
            Some(position) => Ok(StationNo::new(position)),
            None if self.0.len() < MAX_STATIONS => Ok(self.add(name, pool)),
            None => Err(Problem::new(
                "limit",
                at,
                format!("a book holds at most {MAX_STATIONS} stations"),
            )),
        }
    }

    pub fn row(&self, name: &str) -> StationRow {
        self.0.get(name).copied().unwrap_or_else(|| StationRow::usual(name))
    }

    /// All rows, or none if their names already tell them.
    pub fn into_unusual_rows(self) -> Vec<StationRow> {
        let are_usual = self.0.iter().all(|(name, row)| *row == StationRow::usual(name));
        if are_usual { Vec::new() } else { self.0.into_values().collect() }
    }
}
