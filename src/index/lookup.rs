//! Finding an item by number, and items and recipes by name.

use twox_hash::XxHash3_64;

use super::rows::{IndexColumns, IndexTables, ItemKey};
use crate::model::tables::NONE;
use crate::model::view::Model;

pub(super) fn build(model: &Model<'_>, index: &mut IndexTables) {
    let mut len = (model.items.len() + 1).next_power_of_two();
    index.rows = loop {
        let mut rows = vec![ItemKey { number: 0, position: NONE }; len];
        let distinct = model.items.iter().enumerate().all(|(position, item)| {
            let row = item.number as usize & (len - 1);
            row != 0
                && std::mem::replace(&mut rows[row], ItemKey { number: item.number, position: position as u32 })
                    .position
                    == NONE
        });
        if distinct {
            break rows;
        }
        len *= 2;
    };
    index.item_names = name_table(model.items.iter().map(|item| model.str(item.name)));
    index.recipe_names = name_table(model.recipes.iter().map(|recipe| model.str(recipe.name)));
}

fn probes(name: &str, len: usize) -> impl Iterator<Item = usize> + use<> {
    let start = XxHash3_64::oneshot(name.as_bytes()) as usize % len;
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
    pub fn row(&self, item: u32) -> usize {
        item as usize & (self.rows.len() - 1)
    }

    #[inline]
    pub fn position(&self, item: u32) -> Option<usize> {
        let key = self.rows[self.row(item)];
        (key.number == item && key.position != NONE).then_some(key.position as usize)
    }

    pub fn item_named(&self, model: &Model<'_>, name: &str) -> Option<u32> {
        find_name(self.item_names, name, |position| model.str(model.items[position].name))
    }

    pub fn recipe_named(&self, model: &Model<'_>, name: &str) -> Option<u32> {
        find_name(self.recipe_names, name, |recipe| model.str(model.recipes[recipe].name))
    }
}
