//! Problems in sources, and where they are.

use std::fmt::{self, Write};
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

/// Whether a [`Diagnostic`] stops the compile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// The book was still compiled.
    Warning,
    /// No book was compiled.
    Error,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}

/// One problem in a source: its cause and its place. It displays as one line, with control
/// characters escaped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub(crate) code: &'static str,
    pub(crate) severity: Severity,
    pub(crate) drops_input: bool,
    pub(crate) source: String,
    pub(crate) file: String,
    pub(crate) position: Option<(u32, u32)>,
    pub(crate) message: String,
}

impl Diagnostic {
    /// A stable name for the kind of problem, such as `unknown-item`.
    pub fn code(&self) -> &str {
        self.code
    }

    /// Whether it stops the compile.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// Whether a recipe or a tag of a data pack was left out because of it. A strict compile makes
    /// these errors.
    pub fn drops_input(&self) -> bool {
        self.drops_input
    }

    /// The source as it was named to the compiler, or `""` for a problem of the whole book.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// The file inside a data pack, or else the source itself.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The line, from 1, where the problem has one.
    pub fn line(&self) -> Option<u32> {
        self.position.map(|(line, _)| line)
    }

    /// The column, in characters from 1, where the problem has one.
    pub fn column(&self) -> Option<u32> {
        self.position.map(|(_, column)| column)
    }

    /// The cause.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}[{}]: ", self.severity, self.code)?;
        if self.file != self.source {
            write!(f, "{}: ", Printable(&self.source))?;
        }
        if !self.file.is_empty() {
            write!(f, "{}", Printable(&self.file))?;
            if let Some((line, column)) = self.position {
                write!(f, ":{line}:{column}")?;
            }
            f.write_str(": ")?;
        }
        Printable(&self.message).fmt(f)
    }
}

/// Text that displays with its control characters escaped.
pub(crate) struct Printable<'a>(pub &'a str);

impl fmt::Display for Printable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0
            .chars()
            .try_for_each(|c| if c.is_control() { write!(f, "{}", c.escape_debug()) } else { f.write_char(c) })
    }
}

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
}

/// The file that a definition came from.
#[derive(Clone, Debug, Default)]
pub(crate) struct File(Arc<FileInner>);

#[derive(Debug, Default)]
struct FileInner {
    source: Arc<str>,
    path: Option<String>,
    text: String,
    /// The offset, line and column of a character about every `STRIDE` bytes, so that many
    /// problems in one large file do not each count from its start.
    marks: OnceLock<Vec<(usize, (u32, u32))>>,
}

const STRIDE: usize = 4096;

fn step((line, column): (u32, u32), c: char) -> (u32, u32) {
    if c == '\n' { (line + 1, 1) } else { (line, column + 1) }
}

impl File {
    /// `path` is the file's place inside a data pack.
    pub fn new(source: Arc<str>, path: Option<String>, text: String) -> Self {
        Self(Arc::new(FileInner { source, path, text, marks: OnceLock::new() }))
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
        Diagnostic {
            code: problem.code,
            severity,
            drops_input: false,
            source: self.source().to_string(),
            file: self.path().to_owned(),
            position: problem.at.0.and_then(|offset| self.position(offset as usize)),
            message: problem.message,
        }
    }

    fn position(&self, offset: usize) -> Option<(u32, u32)> {
        let marks = self.0.marks.get_or_init(|| {
            let mut marks = vec![(0, (1, 1))];
            self.text().char_indices().fold((1, 1), |position, (at, c)| {
                if at >= marks.len() * STRIDE {
                    marks.push((at, position));
                }
                step(position, c)
            });
            marks
        });
        let (start, position) = marks[marks.partition_point(|&(at, _)| at <= offset) - 1];
        Some(self.text().get(start..offset)?.chars().fold(position, step))
    }
}
