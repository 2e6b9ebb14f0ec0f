//! The whole list for one inventory. Only the recipes filed under an ingredient that it holds are
//! looked at.

use super::holdings::Holdings;
use super::search::Ground;
use super::solver::{Solver, Verdict};
use crate::archive::Views;
use crate::bits::{has_bit, put_bit};
use crate::index::rows::UserRow;
use crate::model::slot::Slot;

#[derive(Clone)]
pub(crate) struct Counter {
    pub holdings: Holdings,
    pub solver: Solver,
    /// By counted ingredient.
    totals: Vec<u64>,
    /// The first `touched_len` are the ingredients whose total is not 0.
    touched: Vec<u32>,
    touched_len: usize,
    /// Recipes that passed the first test, and need more.
    shortlist: Vec<u32>,
}

impl Counter {
    pub fn new(views: &Views<'_>) -> Self {
        let counted = views.index.counted.len();
        Self {
            holdings: Holdings::default(),
            solver: Solver::default(),
            totals: vec![0; counted],
            touched: vec![0; counted + 1],
            touched_len: 0,
            shortlist: Vec::new(),
        }
    }

    pub fn fill<S: Slot>(&mut self, views: &Views<'_>, slots: impl IntoIterator<Item = S>) {
        self.touched[..self.touched_len].iter().for_each(|&counted| self.totals[counted as usize] = 0);
        self.touched_len = 0;
        self.holdings.clear();
        for slot in slots {
            let held = self.holdings.push(views, &slot, slot.count());
            let mut len = self.touched_len;
            for &counted in self.holdings.uses(views, &held) {
                let total = &mut self.totals[counted as usize];
                self.touched[len] = counted;
                len += usize::from(*total == 0);
                *total += u64::from(held.count);
            }
            self.touched_len = len;
        }
    }

    /// Sets the bits of the craftable recipes in `among`, and lists the undecided ones in order.
    pub fn list(&mut self, views: &Views<'_>, among: &[usize], craftable: &mut [usize], undecided: &mut Vec<u32>) {
        let (index, totals) = (&views.index, &self.totals[..]);
        craftable.fill(0);
        undecided.clear();
        // Whether a row passes is a coin toss, so its two rarest needs are tested without a branch.
        let mut len = 0;
        for &counted in &self.touched[..self.touched_len] {
            let (filed, total) = (index.counted[counted as usize].filed.of(index.filed), totals[counted as usize]);
            if self.shortlist.len() < len + filed.len() {
                self.shortlist.resize(len + filed.len(), 0);
            }
            let shortlist = &mut self.shortlist[..];
            for &UserRow { recipe, count, next, is_whole } in filed {
                let passes = (total >= count.into()) & (totals[next.counted as usize] >= next.count.into());
                let (passes, is_whole) = (usize::from(passes), is_whole as usize & 1);
                craftable[(recipe / usize::BITS) as usize] |= (passes & is_whole) << (recipe % usize::BITS);
                shortlist[len] = recipe;
                len += passes & !is_whole;
            }
        }
        craftable.iter_mut().zip(among).for_each(|(craftable, among)| *craftable &= among);
        let ground = Ground { views, holdings: &self.holdings };
        let open = self.shortlist[..len].iter().chain(index.always_searched);
        for &recipe in open.filter(|&&recipe| has_bit(among, recipe)) {
            let verdict = self.solver.decide(ground, |counted| totals[counted as usize], recipe, 1);
            put_bit(craftable, recipe, verdict == Verdict::Craftable);
            if verdict == Verdict::Undecided {
                undecided.push(recipe);
            }
        }
    }

    pub fn verdict(&mut self, views: &Views<'_>, recipe: u32) -> Verdict {
        self.solver.decide(
            Ground { views, holdings: &self.holdings },
            |counted| self.totals[counted as usize],
            recipe,
            1,
        )
    }

    pub fn largest_batch(&mut self, views: &Views<'_>, recipe: u32) -> u64 {
        self.solver.largest_batch(
            Ground { views, holdings: &self.holdings },
            |counted| self.totals[counted as usize],
            recipe,
        )
    }
}
