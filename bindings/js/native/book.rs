//! A book, and its questions.

use craftdex_bindings::OpenBook;
use wasm_bindgen::prelude::*;

use crate::error::Outcome;

#[wasm_bindgen]
pub struct Book {
    pub(crate) open: OpenBook,
    pub(crate) report: Option<String>,
}

#[wasm_bindgen]
impl Book {
    #[wasm_bindgen(constructor)]
    pub fn new(archive: &[u8]) -> Outcome<Self> {
        Ok(Self { open: OpenBook::from_bytes(archive)?, report: None })
    }

    pub fn archive(&self) -> js_sys::Uint8Array {
        self.open.book().as_bytes().into()
    }

    pub fn id(&self) -> String {
        self.open.book().id().to_owned()
    }

    pub fn version(&self) -> u32 {
        self.open.book().version()
    }

    pub fn report(&mut self) -> Option<String> {
        self.report.take()
    }

    pub fn query(&self, request: &str) -> String {
        self.open.query(request)
    }

    pub fn ask(&self, request: &str) -> Outcome<String> {
        Ok(self.open.ask(request)?)
    }
}
