//! Finding an item by number, and items and recipes by name.

use twox_hash::XxHash3_64;

use super::rows::{IndexColumns, IndexTables, ItemKey};
use crate::store::model::{Model, NONE};
use crate::value::{ItemId, RecipeNo};

pub(super) fn build(model: &Model<'_>, index: &mut IndexTables) {
    // A table as long as the highest number always serves, so the doubling ends.
    let lengths = std::iter::successors(Some((model.items.len() + 1).next_power_of_two()), |len| {
        Some(len * 2)
    });
    index.rows = lengths.into_iter().find_map(|len| item_rows(model, len)).unwrap_or_default();
    index.item_names = name_table(model.items.iter().map(|item| model.str(item.name)));
    index.recipe_names = name_table(model.recipes.iter().map(|recipe| model.str(recipe.name)));
}

/// Gives nothing if two items would share a row, or one would have that of the empty slot.
fn item_rows(model: &Model<'_>, len: usize) -> Option<Vec<ItemKey>> {
    let mut rows = vec![ItemKey { number: ItemId::EMPTY, position: NONE }; len];
    for (position, item) in (0..).zip(model.items) {
        let row = item.number.get() as usize & (len - 1);
        if row == 0 || rows[row].position != NONE {
            return None;
        }
        rows[row] = ItemKey { number: item.number, position };
    }
    Some(rows)
}

fn probes(name: &str, len: usize) -> impl Iterator<Item = usize> + use<> {
    // The remainder is taken in 64 bits, so that a 32-bit target finds the same slot.
    let start = (XxHash3_64::oneshot(name.as_bytes()) % len as u64) as usize;
    (start..len).chain(0..start)
}

fn name_table<'a>(names: impl ExactSizeIterator<Item = &'a str>) -> Vec<u32> {
    let mut table = vec![NONE; names.len() * 3 / 2 + 1];
    for (position, name) in names.enumerate() {
        if let Some(slot) = probes(name, table.len()).find(|&slot| table[slot] == NONE) {
            table[slot] = position as u32;
        }
    }
    table
}

fn find_name<'a>(table: &[u32], name: &str, name_of: impl Fn(usize) -> &'a str) -> Option<u32> {
    probes(name, table.len())
        .map(|slot| table[slot])
        .take_while(|&found| found != NONE)
        .find(|&found| name_of(found as usize) == name)
}

impl IndexColumns<'_> {
    /// Numbers that the book does not know share rows with those that it does.
    #[inline]
    pub fn row(&self, item: ItemId) -> usize {
        item.get() as usize & (self.rows.len() - 1)
    }

    #[inline]
    pub fn position(&self, item: ItemId) -> Option<usize> {
        let key = self.rows[self.row(item)];
        (key.number == item && key.position != NONE).then_some(key.position as usize)
    }

    pub fn item_named(&self, model: &Model<'_>, name: &str) -> Option<u32> {
        find_name(self.item_names, name, |position| model.str(model.items[position].name))
    }

    pub fn recipe_named(&self, model: &Model<'_>, name: &str) -> Option<RecipeNo> {
        find_name(self.recipe_names, name, |recipe| model.str(model.recipes[recipe].name))
            .map(RecipeNo)
    }
}
