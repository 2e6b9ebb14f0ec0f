//! The conflicts, skipped recipes and warnings that `check` reports, and where each is written.

use serde::Serialize;

use super::beaten_by::BeatenBy;
use crate::audit::excuse::Excuse;
use crate::book::Recipe;
use crate::compile::{Compiled, Diagnostic, Skipped};
use crate::define::FileName;
use crate::query::cells::NamedGrid;

/// Where a recipe is written.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct FindingPlace {
    /// The source, as it was named to the compiler.
    pub source: String,
    /// The file inside it, or else the source itself.
    pub file: String,
    /// The line, where the file holds many recipes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
}

impl FindingPlace {
    pub(super) fn of(compiled: &Compiled, recipe: Recipe<'_>) -> Self {
        let place = compiled.place(recipe.number());
        Self { line: place.line, ..Self::of_file(&place.file) }
    }

    pub(super) fn of_file(file: &FileName) -> Self {
        Self { source: file.source.to_string(), file: file.path().to_owned(), line: None }
    }
}

/// A recipe that can lose a grid to another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ConflictFinding<'a> {
    /// The recipe that wins.
    pub winner: &'a str,
    /// The recipe that loses.
    pub loser: &'a str,
    /// The winner, and every other recipe that takes some grid from the loser.
    #[cfg_attr(feature = "schema", schemars(with = "Vec<String>"))]
    pub beaten_by: BeatenBy<'a>,
    /// Whether the game picks the same winner. Before 1.21.2 it may pick either.
    pub winner_is_certain: bool,
    /// A grid that both match. For workshop recipes, it is one row of the loser's inputs.
    pub grid: NamedGrid<'a>,
    /// Whether both make the same.
    pub same_result: bool,
    /// Whether the winner takes every grid of the loser, where that is known.
    pub unreachable: Option<bool>,
    /// Where both are made.
    pub station: &'a str,
    /// The loser's file, unless only the winner is the author's own, or only a tag.
    #[serde(flatten)]
    pub place: FindingPlace,
    /// What to do about it.
    pub fix: String,
    /// Whether it fails the check.
    pub fails: bool,
    /// Why it does not.
    pub excuse: Option<Excuse>,
}

/// A recipe that is not in the book although nothing switched it off.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct SkippedFinding {
    /// Which, and why.
    #[serde(flatten)]
    pub recipe: Skipped,
    /// Whether it fails the check.
    pub fails: bool,
    /// Why it does not.
    pub excuse: Option<Excuse>,
}

/// A warning or an error of the compile.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct DiagnosticFinding {
    /// Its cause and its place.
    #[serde(flatten)]
    pub diagnostic: Diagnostic,
    /// Whether it fails the check, by itself or with the recipe that was skipped for it.
    pub fails: bool,
    /// Why it does not.
    pub excuse: Option<Excuse>,
}

impl DiagnosticFinding {
    pub(super) fn new(found: &Diagnostic, excuse: Option<Excuse>) -> Self {
        Self { diagnostic: found.clone(), fails: excuse.is_none(), excuse }
    }
}

impl std::ops::Deref for DiagnosticFinding {
    type Target = Diagnostic;

    fn deref(&self) -> &Diagnostic {
        &self.diagnostic
    }
}
