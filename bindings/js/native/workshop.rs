//! The workshop and the furnace.

use wasm_bindgen::prelude::*;

use crate::book::Book;
use crate::error::Outcome;

#[wasm_bindgen]
pub struct Workshop(craftdex_bindings::Workshop);

#[wasm_bindgen]
impl Workshop {
    pub fn empty(book: &Book, options: &str) -> Outcome<Self> {
        Ok(Self(craftdex_bindings::Workshop::new(book.open.book(), options)?))
    }

    pub fn load(book: &Book, text: &str, items_only: bool) -> Outcome<Self> {
        Ok(Self(craftdex_bindings::Workshop::from_json(book.open.book(), text, items_only)?))
    }

    pub fn save(&self) -> Outcome<String> {
        Ok(self.0.to_json()?)
    }

    pub fn run(&mut self, command: &str) -> Outcome<String> {
        Ok(self.0.run(command)?)
    }
}

#[wasm_bindgen]
pub struct Furnace(craftdex_bindings::Furnace);

#[wasm_bindgen]
impl Furnace {
    pub fn empty(book: &Book, station: &str) -> Outcome<Self> {
        Ok(Self(craftdex_bindings::Furnace::new(book.open.book(), station)?))
    }

    pub fn load(book: &Book, text: &str) -> Outcome<Self> {
        Ok(Self(craftdex_bindings::Furnace::from_json(book.open.book(), text)?))
    }

    pub fn save(&self) -> Outcome<String> {
        Ok(self.0.to_json()?)
    }

    pub fn run(&mut self, command: &str) -> Outcome<String> {
        Ok(self.0.run(command)?)
    }
}
