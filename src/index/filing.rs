//! Files each grid recipe under the keys that its grids can have.

use ahash::AHashMap;

use super::crowds::{self, UNCROWDED};
use super::keys::{ANY_SHAPE, LOOSE_GATE, bucket_of, class_key, gate_of, shape_gate, shape_of};
use super::perfect::place;
use super::rows::{Bucket, Candidate, Entry, IndexTables, StationTables};
use crate::model::{Layout, Model, NONE, RecipeRow, Span};
use crate::special;
use crate::value::{CountedNo, RecipeNo};

/// A recipe with at most this many multisets of items is filed under each one's exact sum.
const MOST_COMBINATIONS: usize = 64;
/// That number is lowered until the book has no more keys than this a recipe, plus `SPARE_KEYS`.
const KEYS_A_RECIPE: usize = 4;
const SPARE_KEYS: usize = 1 << 16;

/// For each recipe, whether it has too many combinations to be filed by exact sums.
pub(super) fn choose_by_class(model: &Model<'_>) -> Vec<bool> {
    let (mut kinds, mut cells) = (AHashMap::new(), Vec::new());
    let mut count = |recipe: &RecipeRow| {
        cells.clear();
        cells.extend(model.filled_cells(recipe).map(|cell| model.ingredients[cell].members));
        cells.sort_unstable_by_key(|run| (run.start, run.len));
        cells.chunk_by(Span::eq).fold(1usize, |product, same| {
            let kinds = *kinds.entry(same[0]).or_insert_with(|| {
                same[0].of(model.members).chunk_by(|a, b| a.item == b.item).count()
            });
            let multisets = (1..=same.len())
                .try_fold(1usize, |count, n| Some(count.checked_mul(kinds + n - 1)? / n));
            product.saturating_mul(multisets.unwrap_or(usize::MAX))
        })
    };
    let counts: Vec<_> = model
        .recipes
        .iter()
        .map(|recipe| if is_filed(model, recipe) { count(recipe) } else { 0 })
        .collect();
    let keys = |most: usize| counts.iter().filter(|&&count| count <= most).sum::<usize>();
    let mut most = MOST_COMBINATIONS;
    while most > 1 && keys(most) > KEYS_A_RECIPE * counts.len() + SPARE_KEYS {
        most /= 2;
    }
    counts.iter().map(|&count| count > most).collect()
}

fn is_filed(model: &Model<'_>, recipe: &RecipeRow) -> bool {
    let has_cells = matches!(recipe.layout(), Layout::Shaped | Layout::Shapeless);
    has_cells
        && !model.is_computed(recipe)
        && model.filled_cells(recipe).all(|cell| !model.members_of(cell).is_empty())
}

/// One layout of a recipe under one sum.
struct Filing {
    sum: u64,
    shape: u32,
    by_class: bool,
    candidate: Candidate,
    entry: Entry,
}

pub(super) fn build(
    model: &Model<'_>,
    by_rank: &[RecipeNo],
    by_class: &[bool],
    counted: &[CountedNo],
    index: &mut IndexTables,
) {
    let mut by_station = vec![Vec::new(); model.stations.len()];
    by_rank.iter().for_each(|&recipe| by_station[model.recipe(recipe).station].push(recipe));
    for recipes in by_station {
        let mut filer = Filer {
            model,
            weights: &index.weights,
            filings: Vec::new(),
            cells: Vec::new(),
            layouts: Vec::new(),
        };
        for &recipe in recipes.iter().filter(|&&recipe| is_filed(model, model.recipe(recipe))) {
            filer.file(recipe, by_class[recipe]);
        }
        let filings = filer.filings;
        let computed = Span::push(
            &mut index.computed,
            recipes.into_iter().filter(|&recipe| model.is_computed(model.recipe(recipe))),
        );
        store(&filings, computed, index);
    }
    let mut candidates = std::mem::take(&mut index.candidates);
    for list in index.lists.iter().filter(|list| list.len as usize > UNCROWDED) {
        crowds::sort_by_lead(model, &index.view(), counted, &mut candidates[list.range()]);
    }
    index.candidates = candidates;
}

/// A filled cell of a recipe, and the item chosen for it.
struct Cell {
    /// From the corner of the bounding box.
    x: usize,
    y: usize,
    members: Span,
    /// In the model's members.
    chosen: usize,
}

struct Filer<'a> {
    model: &'a Model<'a>,
    weights: &'a [u64],
    filings: Vec<Filing>,
    /// Of the recipe in hand, with equal ingredients side by side.
    cells: Vec<Cell>,
    layouts: Vec<(u32, Candidate)>,
}

impl Filer<'_> {
    fn file(&mut self, recipe: RecipeNo, by_class: bool) {
        let (model, row) = (self.model, self.model.recipe(recipe));
        let (shaped, width) = (row.layout() == Layout::Shaped, usize::from(row.width).max(1));
        let all = model.cells_of(row);
        self.cells.clear();
        self.cells.extend(all.iter().enumerate().filter(|(_, cell)| cell.is_some()).map(
            |(at, &cell)| {
                let members = model.ingredients[cell].members;
                Cell { x: at % width, y: at / width, members, chosen: members.start as usize }
            },
        ));
        let corner = self
            .cells
            .iter()
            .fold((usize::MAX, usize::MAX), |(x, y), cell| (x.min(cell.x), y.min(cell.y)));
        self.cells
            .iter_mut()
            .for_each(|cell| (cell.x, cell.y) = (cell.x - corner.0, cell.y - corner.1));
        self.cells.sort_by_key(|cell| cell.members.start);

        let candidate = Candidate {
            recipe,
            cells: row.inputs.start,
            lead: CountedNo::NONE,
            last: (self.cells.len() - 1) as u8,
            width: if shaped { row.width } else { 0 },
            height: row.height,
            flags: u8::from(row.is_anchored()) * Candidate::ANCHORED
                + u8::from(!special::is_decided_by_cells(model, row)) * Candidate::SPECIAL,
        };
        self.layouts.clear();
        let layouts = if shaped { model.patterns(row).count() } else { 1 };
        for flags in [0, Candidate::MIRRORED].into_iter().take(layouts) {
            let candidate = Candidate { flags: candidate.flags | flags, ..candidate };
            let shape = if shaped {
                shape_of(self.cells.iter().map(|cell| place_of(cell, &candidate)))
            } else {
                ANY_SHAPE
            };
            self.layouts.push((shape, candidate));
        }
        if by_class { self.emit(true) } else { self.combine(0) }
    }

    /// Tries every multiset of items for the cells from `next` on.
    fn combine(&mut self, next: usize) {
        let Some(cell) = self.cells.get(next) else { return self.emit(false) };
        let (run, members) = (cell.members.range(), self.model.members);
        let mut chosen = self.cells[..next]
            .last()
            .filter(|before| before.members == cell.members)
            .map_or(run.start, |before| before.chosen);
        while chosen < run.end {
            self.cells[next].chosen = chosen;
            self.combine(next + 1);
            let item = members[chosen].item;
            chosen += members[chosen..run.end].partition_point(|member| member.item <= item).max(1);
        }
    }

    fn emit(&mut self, by_class: bool) {
        let weight = |cell: &Cell| {
            self.weights
                [self.model.members[cell.chosen].item.get() as usize & (self.weights.len() - 1)]
        };
        let sum = self.cells.iter().map(weight).fold(0, u64::wrapping_add);
        for &(shape, candidate) in &self.layouts {
            let entry = if by_class { None } else { self.entry(shape, &candidate) };
            self.filings.push(Filing {
                sum,
                shape,
                by_class,
                candidate,
                entry: entry.unwrap_or(Entry::VACANT),
            });
        }
    }

    /// The chosen items as an entry, if one can hold them.
    fn entry(&self, shape: u32, candidate: &Candidate) -> Option<Entry> {
        let plain = candidate.flags & !Candidate::MIRRORED == 0
            && self.cells.len() <= 9
            && shape < Entry::LOOSE.into();
        let loose = shape == ANY_SHAPE;
        let shape = if loose { Entry::LOOSE + self.cells.len() as u16 } else { shape as u16 };
        let mut entry =
            plain.then_some(Entry { recipe: candidate.recipe, shape, ..Entry::VACANT })?;
        for cell in &self.cells {
            let member =
                Some(&self.model.members[cell.chosen]).filter(|member| member.is_plain())?;
            let lane =
                entry.items.iter().position(|&item| item == member.item.get() || item == NONE)?;
            let (x, y) = place_of(cell, candidate);
            entry.items[lane] = member.item.get();
            entry.want[lane] += if loose { 1 } else { 1 << (y * 3 + x) };
        }
        Some(entry)
    }
}

fn place_of(cell: &Cell, layout: &Candidate) -> (usize, usize) {
    (layout.pattern(&[]).column(cell.x), cell.y)
}

/// Writes one station's tables. `filings` are in the order of their recipes' ranks.
fn store(filings: &[Filing], computed: Span, index: &mut IndexTables) {
    let mut buckets = vec![Bucket::default(); (filings.len() / 3 + 1).next_power_of_two()];
    for filing in filings.iter().filter(|filing| !filing.by_class && filing.shape == ANY_SHAPE) {
        Bucket::loosen(&mut buckets, filing.sum);
    }
    let by_class = || filings.iter().filter(|filing| filing.by_class);
    let mut gates =
        vec![0u16; (by_class().count() * 16 + 1).min(filings.len() * 2 + 4096).next_power_of_two()];
    for filing in by_class() {
        let gate = gate_of(filing.sum, gates.len());
        gates[gate] |=
            if filing.shape == ANY_SHAPE { LOOSE_GATE } else { shape_gate(filing.shape) };
    }

    let key_of = |&Filing { sum, shape, by_class, .. }: &Filing| {
        if by_class { class_key(sum, shape) } else { Bucket::exact_key(&buckets, sum, shape).0 }
    };
    let mut keyed: Vec<(u32, u32)> = filings.iter().map(key_of).zip(0..).collect();
    keyed.sort_unstable_by_key(|&(key, filing)| (bucket_of(key, buckets.len()), key, filing));
    keyed.dedup_by(|b, a| {
        a.0 == b.0 && filings[a.1 as usize].candidate == filings[b.1 as usize].candidate
    });
    let groups = || keyed.chunk_by(|a, b| a.0 == b.0);
    let (slots, slot_of_key) =
        place(&groups().map(|group| group[0].0).collect::<Vec<_>>(), &mut buckets);

    let entries = Span::push(&mut index.entries, std::iter::repeat_n(Entry::VACANT, slots));
    index.lists.resize(index.entries.len(), Span::default());
    for (group, slot) in groups().zip(slot_of_key) {
        let (slot, (key, best)) = ((entries.start + slot) as usize, group[0]);
        index.entries[slot] = Entry { check: key as u16, ..filings[best as usize].entry };
        index.lists[slot] = Span::push(
            &mut index.candidates,
            group.iter().map(|&(_, filing)| filings[filing as usize].candidate),
        );
    }
    let (buckets, gates) =
        (Span::push(&mut index.buckets, buckets), Span::push(&mut index.gates, gates));
    index.stations.push(StationTables { entries, buckets, gates, computed });
}
