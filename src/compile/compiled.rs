//! What a compile gives.

use std::fmt;
use std::sync::Arc;

use ahash::AHashMap;

use super::report::{Diagnostic, Report, Severity};
use crate::book::{Book, Recipe, RecipeId};
use crate::define::{FileName, Name, RecipePlace};
use crate::value::RecipeNo;

/// A book, and the account of its compile.
#[derive(Clone, Debug)]
pub struct Compiled {
    pub(super) book: Book,
    pub(super) report: Report,
    /// By recipe.
    pub(super) places: Vec<RecipePlace>,
    /// Each definition of a tag, by the name that it gives.
    pub(crate) tag_files: Vec<(Name, Arc<FileName>)>,
    pub(super) source_ranks: AHashMap<Arc<str>, usize>,
    pub(crate) has_packs: bool,
    /// Whether the game may pick another winner among packs' recipes.
    pub(crate) order_is_open: bool,
}

impl Compiled {
    /// The book.
    pub fn book(&self) -> &Book {
        &self.book
    }

    /// The book alone.
    pub fn into_book(self) -> Book {
        self.book
    }

    /// The warnings, and what became of every recipe.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// The source that a recipe of this book came from, as it was named to the compiler.
    pub fn source_of(&self, recipe: impl Into<RecipeId>) -> Option<&str> {
        Some(&self.place_of(recipe.into())?.file.source)
    }

    /// Its file inside that source, or else the source itself.
    pub fn file_of(&self, recipe: impl Into<RecipeId>) -> Option<&str> {
        Some(self.place_of(recipe.into())?.file.path())
    }

    /// Its line, if its file holds many recipes.
    pub fn line_of(&self, recipe: impl Into<RecipeId>) -> Option<u32> {
        self.place_of(recipe.into())?.line
    }

    pub(crate) fn place(&self, recipe: RecipeNo) -> &RecipePlace {
        &self.places[recipe.position()]
    }

    /// In an instance or an export, the mod whose own recipe it is.
    pub(crate) fn owner<'a>(&'a self, recipe: Recipe<'a>) -> Option<&'a str> {
        let file = &self.place(recipe.number()).file;
        self.report.stock.owner(&file.source, file.path(), recipe.name())
    }

    /// It is higher for a recipe of a later source.
    pub(crate) fn source_rank(&self, recipe: RecipeNo) -> usize {
        self.source_ranks.get(&self.place(recipe).file.source).copied().unwrap_or(0)
    }

    fn place_of(&self, recipe: RecipeId) -> Option<&RecipePlace> {
        self.places.get(self.book.own(recipe).ok()?.position())
    }
}

/// The sources have errors. It displays them one a line, also as `Debug`, which is how `main` and
/// `unwrap` show an error.
#[derive(Clone)]
pub struct CompileError(pub(super) Box<Report>);

impl CompileError {
    /// Every error, and the warnings too.
    pub fn report(&self) -> &Report {
        &self.0
    }

    /// The errors alone. There is at least one.
    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.0.diagnostics().iter().filter(|diagnostic| diagnostic.severity() == Severity::Error)
    }
}

impl fmt::Display for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.errors().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl fmt::Debug for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for CompileError {}
