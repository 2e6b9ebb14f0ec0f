//! A furnace, run by JSON commands.

use craftdex::Book;
use craftdex::workshop;
use serde::Deserialize;
use serde_json::json;

use crate::Error;
use crate::arguments::read_arguments;
use crate::saves::parse_save;
use crate::stacks::{GivenStack, shown};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Inlet {
    Input,
    Fuel,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Outlet {
    Input,
    Fuel,
    Output,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Command {
    Insert(Inlet, GivenStack),
    Take(Outlet, u32),
    TakeLeftovers,
    Advance(u64),
    CollectXp,
    State,
}

/// One station that cooks.
#[derive(Debug)]
pub struct Furnace(workshop::Furnace);

impl Furnace {
    /// An empty one.
    pub fn new(book: &Book, station: &str) -> Result<Self, Error> {
        let oven = book.station(station)?;
        if oven.cooking_time().is_none() {
            return Err(Error::request(format_args!("the station {station:?} does not cook")));
        }
        Ok(Self(workshop::Furnace::new(&oven)))
    }

    /// Reads a save's text.
    pub fn from_json(book: &Book, text: &str) -> Result<Self, Error> {
        Ok(Self(workshop::Furnace::restore(book, &parse_save(text)?)?))
    }

    /// The text of its save.
    pub fn to_json(&self) -> Result<String, Error> {
        Ok(serde_json::to_string(&self.0.capture())?)
    }

    /// The command and its outcome are JSON.
    pub fn run(&mut self, command: &str) -> Result<String, Error> {
        let furnace = &mut self.0;
        let book = &furnace.station().book().clone();
        let outcome = match read_arguments(command)? {
            Command::Insert(slot, stack) => {
                let stack = stack.in_book(book)?;
                let left = match slot {
                    Inlet::Input => furnace.insert_input(stack),
                    Inlet::Fuel => furnace.insert_fuel(stack),
                };
                json!(left.count())
            }
            Command::Take(slot, count) => {
                let taken = match slot {
                    Outlet::Input => furnace.take_input(count),
                    Outlet::Fuel => furnace.take_fuel(count),
                    Outlet::Output => furnace.take_output(count),
                };
                shown(book, &taken)
            }
            Command::TakeLeftovers => std::iter::from_fn(|| furnace.take_leftover())
                .map(|left| shown(book, &left))
                .collect(),
            Command::Advance(ticks) => json!(furnace.advance(ticks)),
            Command::CollectXp => json!(furnace.collect_xp()),
            Command::State => {
                let state = furnace.state();
                json!({
                    "station": furnace.station().name(),
                    "input": shown(book, &state.input),
                    "fuel": shown(book, &state.fuel),
                    "output": shown(book, &state.output),
                    "burn": state.burn,
                    "progress": state.progress,
                })
            }
        };
        Ok(outcome.to_string())
    }
}
