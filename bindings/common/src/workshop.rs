//! A workshop, with the errors of a binding and its saves as text.

use std::path::Path;

use craftdex::Book;
use craftdex::workshop::{self, WorkshopSave};

use crate::Error;
use crate::saves::parse_save;

/// One player's items and work.
#[derive(Debug)]
pub struct Workshop(workshop::Workshop);

impl Workshop {
    /// An empty one, from the JSON object of its options.
    pub fn new(book: &Book, options: &str) -> Result<Self, Error> {
        Ok(Self(workshop::Workshop::from_options(book, options)?))
    }

    /// Reads a save's text. With `items_only` the jobs are cancelled, so a changed book will do.
    pub fn from_json(book: &Book, text: &str, items_only: bool) -> Result<Self, Error> {
        Self::restore(book, &parse_save(text)?, items_only)
    }

    /// Reads a save's file, as [`Self::from_json`] reads its text.
    pub fn load(book: &Book, path: &Path, items_only: bool) -> Result<Self, Error> {
        let load = || Self::restore(book, &WorkshopSave::read(path)?, items_only);
        load().map_err(|error| error.at(path))
    }

    fn restore(book: &Book, save: &WorkshopSave, items_only: bool) -> Result<Self, Error> {
        let restore = if items_only {
            workshop::Workshop::restore_items
        } else {
            workshop::Workshop::restore
        };
        Ok(Self(restore(book, save)?))
    }

    /// The text of its save.
    pub fn to_json(&self) -> Result<String, Error> {
        Ok(serde_json::to_string(&self.0.capture()?)?)
    }

    /// Writes that text, whole or not at all.
    pub fn save(&self, path: &Path) -> Result<(), Error> {
        self.0.capture()?.write(path).map_err(|cause| Error::from(cause).at(path))
    }

    /// Does all that a command says, or nothing. The command and its outcome are JSON.
    pub fn run(&mut self, command: &str) -> Result<String, Error> {
        Ok(self.0.run(command)?)
    }
}
