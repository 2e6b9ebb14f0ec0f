//! What each ingredient can put into a sum, and from that, how each recipe is filed.

use ahash::AHashMap;

use super::rows::IndexColumns;
use crate::store::model::{Layout, MemberRow, Model, NONE, RecipeRow, Span};
use crate::value::ANY_AUX;

/// A recipe with at most this many multisets of choices is filed under each one's exact sum.
const MOST_COMBINATIONS: usize = 64;
/// That number is lowered until the book has no more such keys than this a recipe, plus the spare.
const KEYS_A_RECIPE: usize = 4;
const SPARE_KEYS: usize = 1 << 16;
/// The most uniform grids under which one of the other recipes is filed.
const MOST_UNIFORM: usize = 256;
const SPARE_UNIFORM_KEYS: usize = 1 << 12;
/// Of an item that is accepted with any aux, uniform grids are filed for the values up to this.
const HIGHEST_UNIFORM_AUX: u32 = 15;

/// How a recipe is filed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Filed {
    /// It has no cells, is computed, or has an ingredient that accepts nothing.
    Not,
    /// Under the exact sum of every grid that it matches.
    Exactly,
    ByClass,
    /// By class, and also under the exact sum of each *uniform* grid: one in which all cells of an
    /// ingredient hold the same. That is how players fill a tag's cells.
    ByClassAndUniform,
}

impl Filed {
    pub fn is_by_class(self) -> bool {
        matches!(self, Self::ByClass | Self::ByClassAndUniform)
    }
}

/// The members of an ingredient that differ in what they add to a sum.
struct Options {
    choices: Span,
    /// Whether every stack that it accepts adds what one of the choices does.
    is_exhaustive: bool,
}

pub(super) struct Choices {
    /// By position: the highest aux that a cell asks of the item. Unless that is 0, the item's aux
    /// counts in sums.
    pub highest_aux: Vec<u32>,
    members: Vec<MemberRow>,
    /// By run of members.
    options: AHashMap<Span, Options>,
}

impl Choices {
    pub fn new(model: &Model<'_>, index: &IndexColumns<'_>) -> Self {
        let mut in_cells = vec![false; model.ingredients.len()];
        model.cells.iter().filter(|cell| cell.is_some()).for_each(|&cell| in_cells[cell] = true);
        let mut runs: Vec<Span> = model
            .ingredients
            .iter()
            .zip(in_cells)
            .filter_map(|(row, is_used)| is_used.then_some(row.members))
            .collect();
        runs.sort_unstable_by_key(|run| (run.start, run.len));
        runs.dedup();

        let mut highest_aux = vec![0; model.items.len()];
        let members = runs.iter().flat_map(|run| run.of(model.members));
        for member in members.filter(|member| (1..ANY_AUX).contains(&member.aux)) {
            if let Some(position) = index.position(member.item) {
                highest_aux[position] = member.aux.max(highest_aux[position]);
            }
        }
        let mut all =
            Self { highest_aux, members: Vec::new(), options: AHashMap::with_capacity(runs.len()) };
        runs.into_iter().for_each(|run| all.add(run, run.of(model.members), index));
        all
    }

    fn add(&mut self, run: Span, members: &[MemberRow], index: &IndexColumns<'_>) {
        let (start, mut is_exhaustive) = (self.members.len(), true);
        for of_item in members.chunk_by(|a, b| a.item == b.item) {
            // Members are sorted, so the last of some is the one that asks the least.
            let last = of_item[of_item.len() - 1];
            let highest =
                index.position(last.item).map_or(0, |position| self.highest_aux[position]);
            if highest == 0 {
                self.members.push(last);
            } else if last.aux == ANY_AUX {
                is_exhaustive = false;
                self.members.extend(
                    (0..=highest.min(HIGHEST_UNIFORM_AUX)).map(|aux| MemberRow { aux, ..last }),
                );
            } else {
                self.members.extend(
                    of_item.chunk_by(|a, b| a.aux == b.aux).map(|same| same[same.len() - 1]),
                );
            }
        }
        let choices = Span { start: start as u32, len: (self.members.len() - start) as u32 };
        self.options.insert(run, Options { choices, is_exhaustive });
    }

    /// For the ingredient with this run of members. One of `ANY_AUX` is of an item whose aux does
    /// not count.
    pub fn of(&self, run: Span) -> &[MemberRow] {
        self.options[&run].choices.of(&self.members)
    }

    /// By recipe.
    pub fn decide_filing(&self, model: &Model<'_>) -> Vec<Filed> {
        let mut runs = Vec::new();
        let counts: Vec<_> =
            model.recipes.iter().map(|recipe| self.count_grids(model, recipe, &mut runs)).collect();
        let exact = counts.iter().flatten().map(|&(all, _)| all as usize);
        let most_exact =
            within_budget(exact, MOST_COMBINATIONS, KEYS_A_RECIPE * counts.len() + SPARE_KEYS)
                .max(1);
        let by_class = counts.iter().flatten().filter(|&&(all, _)| all as usize > most_exact);
        let uniform = by_class.map(|&(_, uniform)| uniform as usize);
        let most_uniform = within_budget(
            uniform,
            MOST_UNIFORM,
            counts.len().min(SPARE_KEYS) / 2 + SPARE_UNIFORM_KEYS,
        );
        let decide = |count: &Option<(u32, u32)>| match *count {
            None => Filed::Not,
            Some((all, _)) if all as usize <= most_exact => Filed::Exactly,
            Some((_, uniform)) if uniform as usize <= most_uniform => Filed::ByClassAndUniform,
            Some(_) => Filed::ByClass,
        };
        counts.iter().map(decide).collect()
    }

    /// How many multisets of choices a recipe has, and how many uniform ones. `NONE` is too many.
    fn count_grids(
        &self,
        model: &Model<'_>,
        recipe: &RecipeRow,
        runs: &mut Vec<Span>,
    ) -> Option<(u32, u32)> {
        if !matches!(recipe.layout(), Layout::Shaped | Layout::Shapeless)
            || model.is_computed(recipe)
        {
            return None;
        }
        runs.clear();
        runs.extend(model.filled_cells(recipe).map(|cell| model.ingredients[cell].members));
        runs.sort_unstable_by_key(|run| (run.start, run.len));
        let (mut all, mut uniform) = (1u32, 1u32);
        for same in runs.chunk_by(Span::eq) {
            let options = &self.options[&same[0]];
            let kinds = Some(options.choices.len).filter(|&kinds| kinds > 0)?;
            // The number of multisets of n from k is (k + n - 1) choose n.
            let multisets = (1..=same.len() as u32)
                .try_fold(1u32, |count, n| Some(count.checked_mul(kinds + n - 1)? / n));
            all = all.saturating_mul(multisets.filter(|_| options.is_exhaustive).unwrap_or(NONE));
            uniform = uniform.saturating_mul(kinds);
        }
        Some((all, uniform))
    }
}

/// Halves `most` until the counts that do not exceed it add up to no more than `budget`.
fn within_budget(
    counts: impl Iterator<Item = usize> + Clone,
    mut most: usize,
    budget: usize,
) -> usize {
    while counts.clone().filter(|&count| count <= most).sum::<usize>() > budget {
        most /= 2;
    }
    most
}
