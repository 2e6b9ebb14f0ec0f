//! A furnace, with the errors of a binding.

use craftdex::{Book, workshop};

use crate::Error;
use crate::saves::parse_save;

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
        Ok(self.0.run(command)?)
    }
}
