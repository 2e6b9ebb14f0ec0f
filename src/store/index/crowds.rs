//! The second level, for keys that many candidates share. Such a list is sorted by one ingredient
//! of each candidate, its *lead*, so a grid visits only the runs whose lead accepts one of its
//! items.

use ahash::AHashSet;

use super::rows::{Candidate, IndexColumns};
use crate::store::model::Model;
use crate::value::CountedNo;

/// A longer list is sorted by lead.
pub(crate) const UNCROWDED: usize = 8;

/// `list` is best first, and each run of it stays so. `counted` is by ingredient.
pub(super) fn sort_by_lead(
    model: &Model<'_>,
    index: &IndexColumns<'_>,
    counted: &[CountedNo],
    list: &mut [Candidate],
) {
    let at_pivot = |candidate: &Candidate, pivot: u8| {
        let pattern = candidate.pattern(candidate.cell_span().of(model.cells));
        pattern.filled().nth(pivot.into()).map_or(CountedNo::NONE, |(.., cell)| counted[cell])
    };
    let is_patterned =
        |candidate: &Candidate| candidate.width > 0 && candidate.flags & Candidate::SPECIAL == 0;
    // A pivot must be a cell that every candidate has. The best is the one at which they differ
    // most.
    let pivots = list
        .iter()
        .map(|each| if is_patterned(each) { each.last.saturating_add(1) } else { 0 })
        .min();
    let variety = |&pivot: &u8| {
        list.iter().take(1024).map(|each| at_pivot(each, pivot)).collect::<AHashSet<_>>().len()
    };
    let pivot = (0..pivots.unwrap_or(0).min(Candidate::MOST_PIVOTS)).max_by_key(variety);
    for candidate in list.iter_mut() {
        let rarest = || rarest_need(model, index, candidate);
        candidate.lead = pivot.map_or_else(rarest, |pivot| at_pivot(candidate, pivot));
        candidate.flags |= pivot.map_or(0, |pivot| (pivot + 1) << Candidate::PIVOT_SHIFT);
    }
    list.sort_by_key(|candidate| candidate.lead);
}

/// Needs are sorted by how common their items are, which says nothing where recipes differ only in
/// the aux or the data that they ask of one item. Such a need comes first here.
fn rarest_need(model: &Model<'_>, index: &IndexColumns<'_>, candidate: &Candidate) -> CountedNo {
    let rarity = |&counted: &CountedNo| {
        let row = &index.counted[counted];
        let is_variant =
            model.members_of(row.ingredient).first().is_some_and(|member| !member.is_plain());
        if is_variant { row.users.len } else { u32::MAX }
    };
    index
        .needs_of(candidate.recipe)
        .iter()
        .map(|need| need.counted)
        .min_by_key(rarity)
        .unwrap_or(CountedNo::NONE)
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
