//! Places in a source's text, and the problems found there.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use ropey::Rope;

use super::diagnostic::{Diagnostic, Severity};

/// A byte offset in a source's text. It takes no part in equality, so that an ingredient written
/// twice is still one ingredient.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spot(pub Option<u32>);

impl PartialEq for Spot {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Spot {}

impl Hash for Spot {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

/// A cause and a spot, before it is known how severe the problem is.
#[derive(Clone, Debug)]
pub(crate) struct Problem {
    pub code: &'static str,
    pub at: Spot,
    pub message: String,
}

impl Problem {
    pub fn new(code: &'static str, at: Spot, message: impl Into<String>) -> Self {
        Self { code, at, message: message.into() }
    }

    /// A problem of a whole file, or of the whole book.
    pub fn general(code: &'static str, message: impl Into<String>) -> Self {
        Self::new(code, Spot(None), message)
    }
}

/// The file that a definition came from. The default stands for the whole book.
#[derive(Clone, Debug, Default)]
pub(crate) struct File(Arc<Contents>);

#[derive(Debug, Default)]
struct Contents {
    source: Arc<str>,
    path: Option<String>,
    text: String,
    /// Made for the first problem. It finds a line and a column in logarithmic time, so that many
    /// problems on one very long line stay cheap.
    lines: OnceLock<Rope>,
}

impl File {
    /// `path` is the file's place inside a data pack.
    pub fn new(source: Arc<str>, path: Option<String>, text: String) -> Self {
        Self(Arc::new(Contents { source, path, text, lines: OnceLock::new() }))
    }

    /// A source without text.
    pub fn named(source: &str) -> Self {
        Self::new(source.into(), None, String::new())
    }

    pub fn source(&self) -> &Arc<str> {
        &self.0.source
    }

    pub fn path(&self) -> &str {
        self.0.path.as_deref().unwrap_or(&self.0.source)
    }

    pub fn text(&self) -> &str {
        &self.0.text
    }

    pub fn diagnostic(&self, severity: Severity, problem: Problem) -> Diagnostic {
        let (line, column) =
            problem.at.0.and_then(|offset| self.line_and_column(offset as usize)).unzip();
        Diagnostic {
            code: problem.code,
            severity,
            drops_input: false,
            source: self.source().to_string(),
            file: self.path().to_owned(),
            line,
            column,
            message: problem.message,
        }
    }

    fn line_and_column(&self, offset: usize) -> Option<(u32, u32)> {
        let lines = self.0.lines.get_or_init(|| Rope::from_str(self.text()));
        let character = lines.try_byte_to_char(offset).ok()?;
        let line = lines.char_to_line(character);
        let column = character - lines.line_to_char(line);
        Some((line as u32 + 1, column as u32 + 1))
    }
}
