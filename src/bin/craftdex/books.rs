//! From the names on the command line to a book.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow};
use craftdex::{Book, CompileError, Compiled, Compiler, OpenError, Report};
use indicatif::{ProgressBar, ProgressStyle};

use crate::args::{BookArg, SourceOptions};
use crate::text::{counted, warn};

/// A compile that takes longer gets a progress bar, if stderr is a terminal.
const PATIENCE: Duration = Duration::from_millis(300);

/// The menu tabs of the console game, in its order.
const GROUPS: [&str; 7] =
    ["structure", "tool", "food", "armour", "mechanism", "transport", "decoration"];

/// The console's tabs, and then the book's own.
pub fn groups(book: &Book) -> Vec<&str> {
    GROUPS.into_iter().chain(book.groups().filter(|group| !GROUPS.contains(group))).collect()
}

/// A bundled name wins over a file, which `./console` still reaches.
fn add_source(compiler: Compiler, source: &Path) -> Compiler {
    match source.to_str() {
        Some(name @ "console") => {
            compiler.source_bytes(name, include_bytes!("../../../data/console.json"))
        }
        Some(name @ "console-extended") => {
            let base = compiler.source_bytes(name, include_bytes!("../../../data/console.json"));
            base.source_bytes(name, include_bytes!("../../../data/console-extended.json"))
        }
        Some(name @ "workshop") => {
            let catalog =
                compiler.items_bytes(name, include_bytes!("../../../data/workshop-items.json"));
            catalog.source_bytes(name, include_bytes!("../../../data/workshop.json"))
        }
        _ => compiler.source(source),
    }
}

pub fn compile<'a>(
    sources: impl IntoIterator<Item = &'a Path>,
    options: &SourceOptions,
) -> Result<Compiled, CompileError> {
    let mut compiler = sources.into_iter().fold(Compiler::new().strict(options.strict), add_source);
    compiler = options.items.iter().fold(compiler, Compiler::items);
    compiler = options.mods.iter().fold(compiler, Compiler::with_mod);
    compiler = options
        .alias
        .iter()
        .fold(compiler, |compiler, (kind, station)| compiler.alias(kind, station));
    compiler = options.pack_format.into_iter().fold(compiler, Compiler::pack_format);

    let style = ProgressStyle::with_template("reading {wide_bar} {pos}/{len} files")
        .expect("the template is valid");
    let (bar, start) = (ProgressBar::no_length().with_style(style), Instant::now());
    let shown = bar.clone();
    let compiled = compiler.progress(move |done, found| {
        if done % 64 == 0 && start.elapsed() > PATIENCE {
            shown.set_length(found as u64);
            shown.set_position(done as u64);
        }
    });
    let compiled = compiled.compile();
    bar.finish_and_clear();
    compiled
}

/// Prints the diagnostics, and returns the report.
pub fn tell(compiled: &Result<Compiled, CompileError>) -> &Report {
    let report = compiled.as_ref().map_or_else(CompileError::report, Compiled::report);
    report.diagnostics().iter().for_each(warn);
    report
}

/// The last word on a compile whose errors have been told.
pub fn failure(error: CompileError) -> anyhow::Error {
    anyhow!("nothing was compiled, because of {}", counted(error.errors().count(), "error"))
}

pub fn load(BookArg { book, options }: &BookArg) -> anyhow::Result<Book> {
    open(book, options).map(Opened::into_book)
}

pub enum Opened {
    Archive(Book),
    Source(Compiled),
}

impl Opened {
    pub fn into_book(self) -> Book {
        match self {
            Self::Archive(book) => book,
            Self::Source(compiled) => compiled.into_book(),
        }
    }
}

pub fn open(path: &Path, options: &SourceOptions) -> anyhow::Result<Opened> {
    let is_bundled = matches!(path.to_str(), Some("console" | "console-extended" | "workshop"));
    // With any of these an archive is compiled again, which applies them or warns that it cannot.
    let SourceOptions { items, mods, alias, pack_format, .. } = options;
    let has_options =
        !(items.is_empty() && mods.is_empty() && alias.is_empty() && pack_format.is_none());
    if path.is_file() && !is_bundled && !has_options {
        match Book::open(path) {
            Err(OpenError::NotAnArchive) => {}
            opened => {
                return opened.map(Opened::Archive).with_context(|| path.display().to_string());
            }
        }
    }
    if !is_bundled && !path.exists() {
        anyhow::bail!(
            "there is no file {path:?}; the bundled books are console, console-extended and \
             workshop"
        );
    }
    let compiled = compile([path], options);
    tell(&compiled);
    compiled.map(Opened::Source).map_err(failure)
}
