//! The tables under construction, with each text and each piece of data stored once.

use ahash::AHashMap;

use crate::store::model::{Added, ModelTables, Span};
use crate::value::{Data, is_default};

pub(super) struct Pool {
    pub tables: ModelTables,
    /// These have a row beside each of the model's, until [`Self::finish`].
    pub added: Added,
    texts: AHashMap<String, Span>,
    data: AHashMap<Data, u32>,
}

impl Pool {
    pub fn new() -> Self {
        let mut tables = ModelTables::default();
        tables.data.push(Span::default());
        Self { tables, added: Added::default(), texts: AHashMap::new(), data: AHashMap::new() }
    }

    /// Drops each added table that says nothing.
    pub fn finish(mut self) -> (ModelTables, Added) {
        if self.added.usages.iter().all(is_default) {
            self.added.usages = Vec::new();
        }
        if self.added.odds.iter().all(is_default) {
            self.added.odds = Vec::new();
        }
        (self.tables, self.added)
    }

    /// Stores text that is not expected twice.
    pub fn text(&mut self, text: &str) -> Span {
        if text.is_empty() {
            Span::default()
        } else {
            Span::push(&mut self.tables.text, text.bytes())
        }
    }

    pub fn shared_text(&mut self, text: &str) -> Span {
        if text.is_empty() {
            return Span::default();
        }
        if let Some(&span) = self.texts.get(text) {
            return span;
        }
        let span = self.text(text);
        self.texts.insert(text.to_owned(), span);
        span
    }

    pub fn json(&mut self, value: &impl serde::Serialize) -> Span {
        self.text(&serde_json::to_string(value).expect("definitions have only text keys"))
    }

    pub fn data(&mut self, data: &Data) -> u32 {
        if data.is_empty() {
            return 0;
        }
        if let Some(&id) = self.data.get(data) {
            return id;
        }
        let (id, span) = (self.tables.data.len() as u32, self.json(data));
        self.tables.data.push(span);
        self.data.insert(data.clone(), id);
        id
    }
}
