//! Makes a hit on an entry final, by emptying each entry whose grids a better recipe might take.
//! Such a recipe is under a class key, or is computed; one under the same key has the entry itself.

use super::entry::HashEntry;
use super::filing::Filing;
use super::keys::ANY_SHAPE;
use super::rows::{Candidate, IndexColumns};
use crate::store::model::{Model, members_for};
use crate::value::RecipeNo;

/// An entry that has more possible rivals is given up without a look at them.
const MOST_RIVALS: usize = 64;

pub(super) struct Rivals<'a> {
    model: &'a Model<'a>,
    index: &'a IndexColumns<'a>,
    /// The class sum, the shape and the candidate of each filing by class. Sorted, and then best
    /// first.
    by_class: Vec<(u32, u32, Candidate)>,
    /// The rank of the best computed recipe that has each bit of a special mask.
    computed_ranks: [u32; 64],
}

impl<'a> Rivals<'a> {
    pub fn new(
        model: &'a Model<'a>,
        index: &'a IndexColumns<'a>,
        filings: &[Filing],
        computed: &[RecipeNo],
    ) -> Self {
        let by_class = filings.iter().filter(|filing| filing.by_class);
        let mut by_class: Vec<_> =
            by_class.map(|filing| (filing.sum as u32, filing.shape, filing.candidate)).collect();
        by_class.sort_by_key(|&(sum, shape, _)| (sum, shape));
        let mut computed_ranks = [u32::MAX; 64];
        computed
            .iter()
            .rev()
            .for_each(|&recipe| computed_ranks[recipe.position() % 64] = index.ranks[recipe]);
        Self { model, index, by_class, computed_ranks }
    }

    pub fn vacate_contested(&self, filings: &mut [Filing]) {
        for filing in filings.iter_mut().filter(|filing| !filing.entry.is_vacant()) {
            if self.has_class_rival(filing) || self.has_computed_rival(&filing.entry) {
                filing.entry = HashEntry::VACANT;
            }
        }
    }

    fn has_class_rival(&self, filing: &Filing) -> bool {
        let (sum, rank) = (filing.sum as u32, self.index.ranks[filing.candidate.recipe]);
        let rest = &self.by_class[self.by_class.partition_point(|rival| rival.0 < sum)..];
        if rest.first().is_none_or(|rival| rival.0 != sum) {
            return false;
        }
        let (mut rest, mut looked_at) = (&rest[..rest.partition_point(|rival| rival.0 == sum)], 0);
        while let Some(&(_, shape, _)) = rest.first() {
            let same_shape;
            (same_shape, rest) = rest.split_at(rest.partition_point(|rival| rival.1 == shape));
            looked_at += 1;
            let can_meet = shape == filing.shape || shape == ANY_SHAPE || filing.shape == ANY_SHAPE;
            let is_better = |rival: &&Candidate| can_meet && self.index.ranks[rival.recipe] < rank;
            for rival in same_shape.iter().map(|(.., rival)| rival).take_while(is_better) {
                looked_at += 1;
                if looked_at > MOST_RIVALS || self.takes_every_item(rival, &filing.entry) {
                    return true;
                }
            }
            if looked_at > MOST_RIVALS {
                return true;
            }
        }
        false
    }

    /// Places, aux and data are left out of it, which can only find a rival too many. A rule may
    /// take more than its cells say.
    fn takes_every_item(&self, rival: &Candidate, entry: &HashEntry) -> bool {
        let cells = rival.cell_span().of(self.model.cells);
        let is_taken = |item| {
            cells
                .iter()
                .any(|&cell| members_for(self.model.members_of(cell), item).next().is_some())
        };
        rival.flags & Candidate::SPECIAL != 0 || entry.items().all(is_taken)
    }

    fn has_computed_rival(&self, entry: &HashEntry) -> bool {
        let open = self.index.computed_for(entry.items().map(|item| self.index.row(item)));
        crate::value::Ones(open)
            .any(|bit| self.computed_ranks[bit] < self.index.ranks[entry.recipe])
    }
}
