//! Ingredients as bitsets over item rows.

use ahash::AHashMap;

use super::rows::{IndexColumns, IndexTables, SetRow};
use crate::store::model::{MemberRow, Model, NONE, Span};
use crate::value::{ANY_AUX, IngredientNo, Slot};

pub(super) fn build(model: &Model<'_>, index: &mut IndexTables) {
    let mask = index.rows.len() as u32 - 1;
    let mut known = AHashMap::new();
    // Every set of one item shares this word.
    index.set_words.push(1);
    for ingredient in model.ingredients {
        let set = known.entry(ingredient.members).or_insert_with(|| {
            set_of(ingredient.members.of(model.members), mask, &mut index.set_words)
        });
        index.sets.push(*set);
    }
}

fn set_of(members: &[MemberRow], mask: u32, words: &mut Vec<u64>) -> SetRow {
    let rows =
        members.iter().filter(|member| member.is_plain()).map(|member| member.item.get() & mask);
    let decides_below = match () {
        () if members.iter().all(MemberRow::is_whole_item) => ANY_AUX,
        () if members.iter().all(|member| member.test == NONE) => 1,
        () => 0,
    };
    let (Some(first), Some(last)) = (rows.clone().min(), rows.clone().max()) else {
        return SetRow { first: 0, words: Span::default(), decides_below };
    };
    let len = (last - first) as usize / 64 + 1;
    if first == last {
        return SetRow { first, words: Span { start: 0, len: 1 }, decides_below };
    }
    // Members that lie far apart are searched instead, which bounds the bitsets by the model's
    // size.
    if len > 16 * members.len() {
        return SetRow { first: 0, words: Span::default(), decides_below: 0 };
    }
    let span = Span::push(words, std::iter::repeat_n(0, len));
    rows.map(|row| (row - first) as usize)
        .for_each(|bit| words[span.start as usize + bit / 64] |= 1 << (bit % 64));
    SetRow { first, words: span, decides_below }
}

impl IndexColumns<'_> {
    /// Whether `ingredient` accepts `slot`, whose item the book knows and has the given row.
    #[inline]
    pub fn accepts<S: Slot>(
        &self,
        model: &Model<'_>,
        ingredient: IngredientNo,
        row: u32,
        slot: &S,
    ) -> bool {
        let Some(set) = self.sets.get(ingredient.position()) else { return false };
        if u32::from(slot.aux()) >= set.decides_below {
            return model.accepts(ingredient, slot);
        }
        let bit = row.wrapping_sub(set.first);
        bit / 64 < set.words.len
            && self.set_words[(set.words.start + bit / 64) as usize] >> (bit % 64) & 1 != 0
    }
}
