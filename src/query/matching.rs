//! `match`: which recipe a grid matches.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::cells::NamedGrid;
use super::error::RequestError;
use super::json::QueryField;
use super::output::NamedOutput;
use super::resolve::Resolved;
use crate::book::{Book, Ingredient, Match, Station};
use crate::value::{Chance, NamedStack, Product, Stack};

/// Asks which recipe a grid matches.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct MatchRequest<'a> {
    #[serde(default)]
    #[cfg_attr(feature = "schema", schemars(skip))]
    query: QueryField,
    /// Rows of cells, each null, a name or a stack.
    #[serde(borrow)]
    pub grid: NamedGrid<'a>,
    /// Where the grid is: `crafting` by default.
    pub station: Option<Cow<'a, str>>,
    /// Whether to list every recipe that matches.
    #[serde(default)]
    pub all: bool,
    /// Whether to use the plain reference matcher instead of the index.
    #[serde(default)]
    pub reference: bool,
    /// Whether to tell the closest recipe if none matches. That looks at every recipe.
    #[serde(default)]
    pub nearest: bool,
    /// The `unlock` names and recipe ids that the player has earned. With this, a locked recipe
    /// needs one of them, or an item that unlocks it in the grid. By default none is locked.
    #[serde(rename = "unlockNames")]
    pub unlock_names: Option<Vec<String>>,
}

impl<'a> MatchRequest<'a> {
    /// For the winner at the crafting table.
    #[inline]
    pub fn new(grid: NamedGrid<'a>) -> Self {
        Self { grid, ..Self::default() }
    }
}

/// What a grid makes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct MatchAnswer<'a> {
    /// The recipe that wins, if any matches.
    pub recipe: Option<&'a str>,
    /// What one craft makes.
    pub result: Option<NamedStack<'a>>,
    /// How likely the result is. 1 is left out.
    #[serde(skip_serializing_if = "Chance::is_certain")]
    pub chance: Chance,
    /// What else it makes, or may make.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub extras: Vec<NamedOutput<'a>>,
    /// What it hands back. A tool that wears comes back with its new damage.
    pub remainders: Vec<Remainder<'a>>,
    /// Every recipe that matches, winner first, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub all: Option<Vec<&'a str>>,
    /// The closest recipe, if that was asked for and none matches.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nearest: Option<Nearest<'a>>,
    /// The items that the book lacks. They match nothing.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unknown: Vec<String>,
}

/// What is handed back for one cell.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Remainder<'a> {
    /// The cell, row by row from 0.
    pub cell: usize,
    /// The stack.
    #[serde(flatten)]
    pub stack: NamedStack<'a>,
}

/// A recipe that a grid almost matches.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Nearest<'a> {
    /// Its id.
    pub recipe: &'a str,
    /// What keeps the grid from matching it.
    pub wrong: Vec<WrongCell>,
}

/// A cell that does not hold what a recipe wants.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct WrongCell {
    /// The cell, row by row from 0.
    pub cell: usize,
    /// The ingredient that belongs there, or nothing if it should be empty.
    pub needs: Option<String>,
}

pub(super) fn answer<'a>(
    book: &'a Book,
    station: &Station,
    request: &MatchRequest<'_>,
    resolved: &mut Resolved,
) -> Result<MatchAnswer<'a>, RequestError> {
    let grid = resolved.read_grid(book, &request.grid)?;
    let model = &book.views().model;
    let name = |found: Match<'_, Stack>| model.str(found.recipe().row().name);
    let mut answer = MatchAnswer::default();
    let unlocked = request.unlock_names.as_ref().map(|names| book.unlock_test(names, grid.slots()));
    let all = || {
        let mut all = match request.reference {
            true => Vec::from_iter(station.reference().find_all(grid)),
            false => Vec::from_iter(station.find_all(grid)),
        };
        all.retain(|found| unlocked.as_ref().is_none_or(|passes| passes(found.recipe())));
        all
    };
    let winner = match (&unlocked, request.reference) {
        (Some(_), _) => all().into_iter().next(),
        (None, true) => station.reference().find(grid),
        (None, false) => station.find(grid),
    };
    if let Some(found) = winner {
        let named = |product: &Product| book.named(&product.to_stack(grid.slots()));
        answer.recipe = Some(name(found));
        answer.result = Some(named(&found.result()));
        if model.has_chances || found.recipe().row().outputs.len > 1 {
            let process = found.recipe().process();
            let returned = process.returned(&process.outcome(grid), grid);
            let mut outputs = process.outputs().enumerate();
            answer.chance = outputs.next().map(|(_, result)| result.chance).unwrap_or_default();
            let extras = outputs.filter(|(at, _)| returned.iter().all(|it| it.output != *at));
            answer.extras = extras.map(|(_, extra)| NamedOutput::of(book, &extra)).collect();
        }
        answer.remainders = found
            .remainders()
            .map(|(cell, left)| Remainder { cell, stack: named(&left) })
            .collect();
    }
    answer.all = request.all.then(|| all().into_iter().map(name).collect());
    if request.nearest && answer.recipe.is_none() {
        let wrong = |&(cell, needs): &(usize, Option<Ingredient<'_>>)| WrongCell {
            cell,
            needs: needs.map(|ingredient| ingredient.to_string()),
        };
        answer.nearest = station.nearest(grid).map(|miss| Nearest {
            recipe: model.str(miss.recipe.row().name),
            wrong: miss.wrong_cells.iter().map(wrong).collect(),
        });
    }
    answer.unknown = resolved.unknown_names();
    Ok(answer)
}
