//! From a stack to the ingredients that may accept it, where its item has many that ask for an aux
//! or for data: potions, enchanted books, bees.
//!
//! Each such ingredient is filed under its aux, and under one *mark* that every stack which passes
//! its test has. A mark is a hash of a key of the data, and of its value or of one leaf of that.

use ahash::AHashMap;
use twox_hash::XxHash3_64;

use super::keys::mix;
use super::rows::{IndexColumns, IndexTables, VariantRow};
use crate::store::model::{Model, NONE};
use crate::value::{ANY_AUX, Compare, CountedNo, DataTest, Slot, Value};

/// Up to this many ingredients of one item are simply tried in turn.
const FEW_VARIANTS: u32 = 8;

/// The hashes of a key and of what is under it.
type KeyHashes = (u32, u32);

/// For an ingredient that needs no mark. Hashes of keys are above both of these.
const NO_MARK: KeyHashes = (0, 0);
const DAMAGE_KEY: u32 = 1;

fn hash_text(text: &str) -> u64 {
    XxHash3_64::oneshot(text.as_bytes())
}

fn hash_key(key: &str) -> u32 {
    hash_text(key) as u32 | 2
}

/// Equal values have equal hashes on every target, which `Hash` does not promise.
fn hash_value(value: &Value) -> u64 {
    match value {
        Value::Null => 0,
        // Some tests take a flag for a number.
        Value::Bool(flag) => mix((*flag).into()),
        Value::Int(number) => mix(*number as u64),
        Value::Float(number) => mix(value.as_int().map_or(number.to_bits(), |whole| whole as u64)),
        Value::Text(text) => hash_text(text),
        Value::List(list) => list.iter().fold(3, |hash, each| mix(hash ^ hash_value(each))),
        Value::Map(map) => map
            .iter()
            .fold(4, |hash, (key, each)| mix(mix(hash ^ hash_text(key)) ^ hash_value(each))),
    }
}

/// Visits a hash of each plain value and of the keys that lead to it. A value that contains another
/// has all of that one's leaves.
fn each_leaf(value: &Value, path: u64, visit: &mut impl FnMut(u32)) {
    match value {
        Value::List(list) => list.iter().for_each(|each| each_leaf(each, path, visit)),
        Value::Map(map) => {
            map.iter().for_each(|(key, each)| each_leaf(each, mix(path ^ hash_text(key)), visit))
        }
        _ => visit((path ^ hash_value(value)) as u32),
    }
}

/// The marks that every stack which passes the test has.
fn marks_of(test: &DataTest) -> Vec<KeyHashes> {
    let mut marks = Vec::new();
    if test.compare == Compare::Lacks {
        return marks;
    }
    marks.extend(test.damage.map(|damage| (DAMAGE_KEY, damage)));
    // A stack need not state what its item has by default.
    for (key, value) in test.data.iter().filter(|(key, _)| test.defaults.get(key).is_none()) {
        match test.compare {
            Compare::Contains => each_leaf(value, 0, &mut |leaf| marks.push((hash_key(key), leaf))),
            _ => marks.push((hash_key(key), hash_value(value) as u32)),
        }
    }
    marks
}

pub(super) fn build(model: &Model<'_>, index: &mut IndexTables) {
    let mut rows = Vec::new();
    for (position, uses) in
        (0..).zip(&index.item_uses).filter(|(_, uses)| uses.all.len - uses.plain > FEW_VARIANTS)
    {
        let item = model.items[position as usize].number;
        let mut asked = Vec::new();
        for &counted in &uses.all.of(&index.uses)[uses.plain as usize..] {
            for member in crate::store::model::members_for(
                model.members_of(index.counted[counted].ingredient),
                item,
            ) {
                let marks = if member.test == NONE {
                    Vec::new()
                } else {
                    marks_of(model.test(member.test))
                };
                asked.push((counted, member.aux, marks));
            }
        }
        // The mark that the fewest others share tells an ingredient apart best.
        let mut sharers = AHashMap::<KeyHashes, u32>::new();
        asked
            .iter()
            .flat_map(|(.., marks)| marks)
            .for_each(|&mark| *sharers.entry(mark).or_default() += 1);
        for (counted, aux, marks) in asked {
            let (key, value) =
                marks.into_iter().min_by_key(|mark| sharers[mark]).unwrap_or(NO_MARK);
            rows.push(VariantRow { position, aux, key, value, counted });
        }
    }
    rows.sort_unstable();
    rows.dedup();
    index.variants = rows;
}

/// The rows of a sorted table that have this value in the column that they are next sorted by.
fn narrowed(rows: &[VariantRow], column: impl Fn(&VariantRow) -> u32, value: u32) -> &[VariantRow] {
    let rest = &rows[rows.partition_point(|row| column(row) < value)..];
    &rest[..rest.partition_point(|row| column(row) == value)]
}

impl IndexColumns<'_> {
    /// The counted ingredients that are to be tried for any stack of an item, and whether
    /// [`each_variant`](Self::each_variant) has more.
    #[inline]
    pub fn common_uses(&self, position: usize) -> (&[CountedNo], bool) {
        let uses = self.item_uses[position];
        let all = uses.all.of(self.uses);
        let has_variants = uses.all.len - uses.plain > FEW_VARIANTS;
        (if has_variants { &all[..uses.plain as usize] } else { all }, has_variants)
    }

    /// Visits the rest of those that may accept this stack, some perhaps twice. The slot's data is
    /// read only if some ingredient tests it.
    #[inline(never)]
    pub fn each_variant<S: Slot>(
        &self,
        position: usize,
        slot: &S,
        mut visit: impl FnMut(CountedNo),
    ) {
        let of_item = narrowed(self.variants, |row| row.position, position as u32);
        let mut visit_marked = |of_key: &[VariantRow], value: u32| {
            narrowed(of_key, |row| row.value, value).iter().for_each(|row| visit(row.counted));
        };
        for aux in [slot.aux().into(), ANY_AUX] {
            let of_aux = narrowed(of_item, |row| row.aux, aux);
            let of_key = |key: u32| narrowed(of_aux, |row| row.key, key);
            visit_marked(of_key(NO_MARK.0), NO_MARK.1);
            visit_marked(of_key(DAMAGE_KEY), slot.damage());
            if of_aux.last().is_none_or(|row| row.key <= DAMAGE_KEY) {
                continue;
            }
            for key in slot.data_keys() {
                let of_key = of_key(hash_key(&key));
                let Some(value) = of_key.first().and_then(|_| slot.data_value(&key)) else {
                    continue;
                };
                visit_marked(of_key, hash_value(&value) as u32);
                if matches!(value, Value::List(_) | Value::Map(_)) {
                    each_leaf(&value, 0, &mut |leaf| visit_marked(of_key, leaf));
                }
            }
        }
    }
}
