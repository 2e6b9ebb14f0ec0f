//! Gives each item its weight: its class, its part in special recipes, and itself.

use std::collections::BTreeMap;

use ahash::AHashSet;
use petgraph::unionfind::UnionFind;

use super::choices::{Choices, Filed};
use super::keys::{CLASS_BITS, LOWEST_OWN_BIT, OUTSIDER, OWN_BITS, TRIGGER, mix};
use super::rows::{IndexColumns, IndexTables, SpecialMask};
use crate::define::Rule;
use crate::rules::special;
use crate::store::model::Model;

pub(super) fn build(
    model: &Model<'_>,
    choices: &Choices,
    filed: &[Filed],
    weight_mask: u64,
    index: &mut IndexTables,
) {
    index.special_masks = special_masks(model, index);
    let classes = classes(model, filed, index);
    index.weights = vec![OUTSIDER; index.rows.len()];
    index.weights[0] = 0;
    if choices.highest_aux.iter().any(|&highest| highest > 0) {
        index.aux_weights = vec![0; index.rows.len()];
    }
    for (position, item) in model.items.iter().enumerate() {
        let SpecialMask { allows, triggers } =
            index.special_masks.get(position).copied().unwrap_or_default();
        let identity =
            mix(item.number.get().into()) & OWN_BITS | mix(classes[position].into()) & CLASS_BITS;
        let row = index.view().row(item.number);
        index.weights[row] = identity & weight_mask
            | (u64::from(allows == 0) * OUTSIDER)
            | (u64::from(triggers != 0) * TRIGGER);
        if choices.highest_aux[position] > 0 {
            // It is odd, so that no two aux values add the same.
            index.aux_weights[row] = (mix(identity) | LOWEST_OWN_BIT) & OWN_BITS & weight_mask;
        }
    }
}

impl IndexColumns<'_> {
    /// What a stack adds to a sum.
    #[inline]
    pub fn weight(&self, row: usize, aux: u16) -> u64 {
        let for_aux = self.aux_weights.get(row).map_or(0, |unit| unit.wrapping_mul(aux.into()));
        self.weights[row].wrapping_add(for_aux)
    }

    /// Bit `recipe % 64` for each computed recipe that a grid of the items in these rows may match.
    #[inline]
    pub fn computed_for(&self, rows: impl Iterator<Item = usize>) -> u64 {
        let (mut allowed, mut triggered) = (u64::MAX, 0);
        for row in rows {
            let mask = self
                .special_masks
                .get(self.rows[row].position as usize)
                .copied()
                .unwrap_or_default();
            (allowed, triggered) = (allowed & mask.allows, triggered | mask.triggers);
        }
        allowed & triggered
    }
}

/// Items are of one class when a recipe that is filed by class accepts them in the same cell.
fn classes(model: &Model<'_>, filed: &[Filed], index: &IndexTables) -> Vec<u32> {
    let (index, mut seen) = (index.view(), AHashSet::new());
    let mut classes = UnionFind::new(model.items.len());
    let cells = model
        .recipes
        .iter()
        .zip(filed)
        .filter(|(_, filed)| filed.is_by_class())
        .flat_map(|(recipe, _)| model.filled_cells(recipe));
    for run in cells.map(|cell| model.ingredients[cell].members).filter(|run| seen.insert(*run)) {
        let mut positions =
            run.of(model.members).iter().filter_map(|member| index.position(member.item));
        let Some(first) = positions.next() else { continue };
        for other in positions {
            classes.union(first as u32, other as u32);
        }
    }
    classes.into_labeling()
}

fn special_masks(model: &Model<'_>, index: &IndexTables) -> Vec<SpecialMask> {
    let (mut by_run, mut any_worn, mut any_item) =
        (BTreeMap::<(u32, u32), SpecialMask>::new(), 0, 0);
    for (recipe, row) in model.recipes.iter().enumerate() {
        let Some(special) = model.special_of(row).filter(|_| model.is_computed(row)) else {
            continue;
        };
        let (bit, trigger) = (1 << (recipe % 64), special::trigger(model, special));
        any_worn |= if special.rule() == Rule::Repair && !trigger.is_some() { bit } else { 0 };
        any_item |= if special::takes_any_item(model, special) { bit } else { 0 };
        for &role in special.roles.of(model.cells).iter().filter(|role| role.is_some()) {
            let run = model.ingredients[role].members;
            let mask = by_run.entry((run.start, run.len)).or_default();
            mask.allows |= bit;
            mask.triggers |= if role == trigger { bit } else { 0 };
        }
    }
    if by_run.is_empty() && any_worn == 0 {
        return Vec::new();
    }
    let worn = |wears: bool| {
        let triggers = if wears { any_worn } else { 0 };
        SpecialMask { allows: triggers | any_item, triggers }
    };

    let mut masks: Vec<_> = model.items.iter().map(|item| worn(item.max_damage > 0)).collect();
    let index = index.view();
    for ((start, len), mask) in by_run {
        for position in model.members[start as usize..][..len as usize]
            .iter()
            .filter_map(|member| index.position(member.item))
        {
            masks[position].allows |= mask.allows;
            masks[position].triggers |= mask.triggers;
        }
    }
    masks
}
