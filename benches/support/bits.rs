//! What the `scan` baselines work on: dense integer ids, and ingredients as bitsets.

use ahash::AHashMap;
use craftdex::{Book, Ingredient, Slot};

/// Rows of bits in one allocation.
pub struct Matrix {
    words: Vec<u64>,
    stride: usize,
}

impl Matrix {
    fn new(rows: usize, columns: usize, ones: impl Iterator<Item = (u32, u32)>) -> Self {
        let stride = columns.div_ceil(64);
        let mut words = vec![0; rows * stride];
        ones.for_each(|(row, column)| {
            words[row as usize * stride + column as usize / 64] |= 1 << (column % 64)
        });
        Self { words, stride }
    }

    #[inline]
    pub fn row(&self, row: u32) -> &[u64] {
        &self.words[row as usize * self.stride..][..self.stride]
    }
}

#[inline]
pub fn has(row: &[u64], column: u32) -> bool {
    row[column as usize / 64] >> (column % 64) & 1 != 0
}

/// Numbers each item and aux value, a *kind*, and each distinct set of kinds. Kind 0 is the empty
/// slot, and set 0 holds only that.
pub struct Numbering {
    first_kinds: Vec<u32>,
    /// The last stands for every aux value that no recipe names.
    auxes: u16,
    kinds: usize,
    sets: AHashMap<Vec<u32>, u32>,
}

impl Numbering {
    pub fn new(book: &Book) -> Self {
        let members = book
            .recipes()
            .flat_map(|recipe| recipe.cells().flatten())
            .flat_map(Ingredient::members);
        let auxes = members
            .filter_map(|member| member.aux())
            .max()
            .filter(|&aux| aux > 0)
            .map_or(1, |aux| aux + 2);
        let mut first_kinds = vec![0; book.items().last().unwrap().id().get() as usize + 1];
        for (item, position) in book.items().zip(1..) {
            first_kinds[item.id().get() as usize] = position * u32::from(auxes);
        }
        let kinds = (book.items().len() + 1) * usize::from(auxes);
        Self { first_kinds, auxes, kinds, sets: AHashMap::from([(vec![0], 0)]) }
    }

    #[inline]
    pub fn kind(&self, slot: &impl Slot) -> u32 {
        self.first_kinds[slot.item().get() as usize] + u32::from(slot.aux().min(self.auxes - 1))
    }

    /// Every kind of an item.
    pub fn kinds_of(&self, item: craftdex::ItemId) -> std::ops::Range<u32> {
        self.kind(&item)..self.kind(&item) + u32::from(self.auxes)
    }

    /// The kinds that an ingredient accepts. The benchmarks' slots carry no data.
    pub fn accepted_by(&self, ingredient: Ingredient<'_>) -> Vec<u32> {
        let accepted = |member: craftdex::Member<'_>| {
            let stack = move |aux| craftdex::Stack::new(member.item(), 1).with_aux(aux);
            self.kinds_of(member.item())
                .zip(0..)
                .filter(move |&(_, aux)| ingredient.accepts(&stack(aux)))
                .collect::<Vec<_>>()
        };
        ingredient.members().flat_map(accepted).map(|(kind, _)| kind).collect()
    }

    pub fn set(&mut self, kinds: Vec<u32>) -> u32 {
        let next = self.sets.len() as u32;
        *self.sets.entry(kinds).or_insert(next)
    }

    fn pairs(&self) -> impl Iterator<Item = (u32, u32)> {
        self.sets.iter().flat_map(|(kinds, &set)| kinds.iter().map(move |&kind| (set, kind)))
    }

    pub fn kinds_by_set(&self) -> Matrix {
        Matrix::new(self.sets.len(), self.kinds, self.pairs())
    }

    pub fn sets_by_kind(&self) -> Matrix {
        Matrix::new(self.kinds, self.sets.len(), self.pairs().map(|(set, kind)| (kind, set)))
    }
}
