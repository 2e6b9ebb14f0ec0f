//! The second level, for keys that many candidates share. Such a list is sorted by one ingredient
//! of each candidate, its *lead*, so a grid visits only the runs whose lead accepts one of its items.

use ahash::AHashSet;

use super::rows::{Candidate, IndexColumns};
use crate::model::tables::NONE;
use crate::model::view::Model;

/// A longer list is sorted by lead.
pub(crate) const UNCROWDED: usize = 8;

/// `list` is best first, and each run of it stays so. `counted` is by ingredient.
pub(super) fn sort_by_lead(model: &Model<'_>, index: &IndexColumns<'_>, counted: &[u32], list: &mut [Candidate]) {
    let at_pivot = |candidate: &Candidate, pivot: u8| {
        let rows = candidate.cell_span().of(model.cells).chunks(candidate.width.into());
        let mirrored = candidate.flags & Candidate::MIRRORED != 0;
        let cells = rows.flat_map(|row| (0..row.len()).map(move |x| row[if mirrored { row.len() - 1 - x } else { x }]));
        cells.filter(|&cell| cell != NONE).nth(pivot.into()).map_or(NONE, |cell| counted[cell as usize])
    };
    let is_patterned = |candidate: &Candidate| candidate.width > 0 && candidate.flags & Candidate::SPECIAL == 0;
    let pivots = list.iter().map(|each| if is_patterned(each) { each.last.saturating_add(1) } else { 0 }).min();
    let variety = |&pivot: &u8| list.iter().take(1024).map(|each| at_pivot(each, pivot)).collect::<AHashSet<_>>().len();
    let pivot = (0..pivots.unwrap_or(0).min(Candidate::MOST_PIVOTS)).max_by_key(variety);
    for candidate in list.iter_mut() {
        let rarest = || index.needs_of(candidate.recipe).first().map_or(NONE, |need| need.counted);
        candidate.lead = pivot.map_or_else(rarest, |pivot| at_pivot(candidate, pivot));
        candidate.flags |= pivot.map_or(0, |pivot| (pivot + 1) << Candidate::PIVOT_SHIFT);
    }
    list.sort_by_key(|candidate| candidate.lead);
}

impl Candidate {
    const PIVOT_SHIFT: u8 = 4;
    const MOST_PIVOTS: u8 = 15;

    /// Which of the occupied cells, in order, its lead is for. Otherwise it may be for any.
    #[inline]
    pub fn pivot(&self) -> Option<usize> {
        usize::from(self.flags >> Self::PIVOT_SHIFT).checked_sub(1)
    }
}
