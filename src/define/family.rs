//! Shapes crossed with a table of materials.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::entry::{Deferred, RecipeStore};
use super::ingredient::Name;
use super::place::Spot;
use super::problem::{Code, Problem};
use super::recipe::RecipeDef;
use crate::limits::{MAX_FAMILY, MAX_NAME_BYTES};

/// Recipes that differ only in their materials, written once.
///
/// `{column}` in any text of a recipe is replaced by that column of each row. In a name it must be
/// a column. Elsewhere, as in item data, other braces stay as they are.
/// The family expands row by row, so all recipes of the first material come first.
///
/// ```
/// use craftdex::define::{BookBuilder, Family, RecipeDef};
///
/// let hoe = RecipeDef::shaped("{tier}_hoe", ["XX", " #"]).key('X', "{head}").key('#', "stick");
/// let tools = Family::new()
///     .recipe(hoe.result("{tier}_hoe"))
///     .row([("tier", "wooden"), ("head", "planks@*")])
///     .row([("tier", "iron"), ("head", "iron_ingot")]);
/// let source = BookBuilder::new().family(tools);
/// let book = craftdex::Compiler::new().builder(source).compile()?.into_book();
/// assert!(book.recipes().map(|recipe| recipe.name()).eq(["wooden_hoe", "iron_hoe"]));
/// # Ok::<(), craftdex::CompileError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Family {
    pub(crate) recipes: Vec<RecipeDef>,
    pub(crate) rows: Vec<BTreeMap<String, Name>>,
    pub(crate) at: Spot,
}

impl Family {
    /// A family with no recipes and no rows.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a recipe to make for each row.
    pub fn recipe(mut self, recipe: RecipeDef) -> Self {
        self.recipes.push(recipe);
        self
    }

    /// Adds a row, as pairs of a column and its text.
    pub fn row(
        mut self,
        row: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>,
    ) -> Self {
        self.rows
            .push(row.into_iter().map(|(column, text)| (column.into(), Name::new(text))).collect());
        self
    }

    /// How many recipes it expands to.
    pub(crate) fn len(&self) -> usize {
        self.recipes.len().saturating_mul(self.rows.len())
    }

    /// About how many bytes its recipes would take, written out.
    pub(crate) fn expanded_bytes(&self) -> u64 {
        let mut gaps = 0;
        for mut recipe in self.recipes.iter().cloned() {
            recipe.each_name_mut(&mut |name| gaps += name.text.matches('{').count());
            recipe.each_text_mut(&mut |text| gaps += text.matches('{').count());
        }
        let templates = serde_json::to_vec(&self.recipes).map_or(0, |json| json.len());
        let longest = |row: &BTreeMap<String, Name>| {
            row.values().map(|cell| cell.text.len()).max().unwrap_or(0)
        };
        let written_out = |row| templates as u64 + gaps as u64 * longest(row) as u64;
        self.rows.iter().map(written_out).fold(0, u64::saturating_add)
    }

    /// Each recipe's id, and the recipe to be made again on demand.
    pub(crate) fn expand(self) -> Result<impl Iterator<Item = (Name, Deferred)>, Problem> {
        if self.len() > MAX_FAMILY {
            let message =
                format!("this family expands to {} recipes; the limit is {MAX_FAMILY}", self.len());
            return Err(Code::Limit.at(self.at, message));
        }
        let ids = (0..self.len() as u32).map(|number| Ok(RecipeStore::recipe(&self, number)?.id));
        let ids: Vec<Name> = ids.collect::<Result<_, Problem>>()?;
        let store: Arc<dyn RecipeStore> = Arc::new(self);
        Ok(ids
            .into_iter()
            .zip(0..)
            .map(move |(id, number)| (id, Deferred { store: store.clone(), number })))
    }
}

impl RecipeStore for Family {
    fn recipe(&self, number: u32) -> Result<RecipeDef, Problem> {
        let row = number as usize / self.recipes.len();
        let template = number as usize % self.recipes.len();
        let (mut recipe, mut outcome) = (self.recipes[template].clone(), Ok(()));
        recipe.each_name_mut(&mut |name| {
            if outcome.is_ok() {
                outcome = fill(name, &self.rows[row], row + 1);
            }
        });
        recipe.each_text_mut(&mut |text| fill_known(text, &self.rows[row]));
        outcome.map(|()| recipe)
    }
}

fn fill_known(text: &mut String, row: &BTreeMap<String, Name>) {
    let Some((start, rest)) = text.split_once('{') else { return };
    let filled = rest.split('{').flat_map(|part| {
        let known =
            part.split_once('}').and_then(|(column, after)| Some((row.get(column)?, after)));
        known.map_or(["{", part], |(cell, after)| [&cell.text, after])
    });
    *text = [start].into_iter().chain(filled).collect();
}

/// Replaces each `{column}`. The name then points at the row, where a misspelling would be.
fn fill(name: &mut Name, row: &BTreeMap<String, Name>, number: usize) -> Result<(), Problem> {
    let (mut filled, mut rest, mut at) = (String::new(), name.text.as_str(), name.at);
    while let Some((before, after)) = rest.split_once('{') {
        let invalid = |message| Code::BadFamily.at(name.at, message);
        let (column, after) = after
            .split_once('}')
            .ok_or_else(|| invalid(format!("{:?} lacks a closing }}", name.text)))?;
        let cell = row
            .get(column)
            .ok_or_else(|| invalid(format!("row {number} of this family has no {column:?}")))?;
        filled.extend([before, &cell.text]);
        if filled.len() > MAX_NAME_BYTES {
            return Err(
                Code::Limit.at(name.at, format!("a name is longer than {MAX_NAME_BYTES} bytes"))
            );
        }
        (rest, at) = (after, cell.at);
    }
    *name = Name { text: (filled + rest).into(), at };
    Ok(())
}
