//! The whole list for one inventory. Only the recipes filed under an ingredient that it holds are
//! looked at.

use super::holdings::Holdings;
use super::solver::{Solver, Verdict};
use super::supply::Supply;
use crate::store::Views;
use crate::store::index::rows::UserRow;
use crate::value::{CountedNo, RecipeNo, Slot, StationNo};
use crate::value::{has_bit, put_bit};

#[derive(Clone)]
pub(crate) struct Counter {
    pub holdings: Holdings,
    pub solver: Solver,
    /// By counted ingredient.
    totals: Vec<u64>,
    /// The first `touched_len` are the ingredients whose total is not 0.
    touched: Vec<CountedNo>,
    touched_len: usize,
    /// Recipes that passed the first test, and need more.
    shortlist: Vec<RecipeNo>,
}

impl Counter {
    pub fn new(views: &Views<'_>) -> Self {
        let counted = views.index.counted.len();
        Self {
            holdings: Holdings::default(),
            solver: Solver::default(),
            totals: vec![0; counted],
            touched: vec![CountedNo::NONE; counted + 1],
            touched_len: 0,
            shortlist: Vec::new(),
        }
    }

    pub fn fill<S: Slot>(&mut self, views: &Views<'_>, slots: impl IntoIterator<Item = S>) {
        self.touched[..self.touched_len].iter().for_each(|&counted| self.totals[counted] = 0);
        self.touched_len = 0;
        self.holdings.clear();
        for slot in slots {
            let held = self.holdings.push(views, &slot, slot.count());
            let mut len = self.touched_len;
            for &counted in self.holdings.feeds(views, &held) {
                let total = &mut self.totals[counted];
                // It is written either way, and kept only if it is new. The list has a spare place
                // for that.
                self.touched[len] = counted;
                len += usize::from(*total == 0);
                *total += u64::from(held.count);
            }
            self.touched_len = len;
        }
    }

    /// Sets the bits of the craftable recipes in `among`, and lists the undecided ones in order.
    pub fn list(
        &mut self,
        views: &Views<'_>,
        among: &[usize],
        craftable: &mut [usize],
        undecided: &mut Vec<RecipeNo>,
    ) {
        let (index, totals) = (&views.index, &self.totals[..]);
        craftable.fill(0);
        undecided.clear();
        // Whether a row passes is a coin toss, so its two rarest needs are tested without a branch.
        let mut len = 0;
        for &counted in &self.touched[..self.touched_len] {
            let (filed, total) = (index.counted[counted].filed.of(index.filed), totals[counted]);
            if self.shortlist.len() < len + filed.len() {
                self.shortlist.resize(len + filed.len(), RecipeNo::NONE);
            }
            let shortlist = &mut self.shortlist[..];
            for &UserRow { recipe, count, next, is_whole } in filed {
                let passes =
                    (total >= u64::from(count)) & (totals[next.counted] >= u64::from(next.count));
                let (passes, is_whole) = (usize::from(passes), is_whole as usize & 1);
                craftable[(recipe.0 / usize::BITS) as usize] |=
                    (passes & is_whole) << (recipe.0 % usize::BITS);
                shortlist[len] = recipe;
                len += passes & !is_whole;
            }
        }
        craftable.iter_mut().zip(among).for_each(|(craftable, among)| *craftable &= among);

        let open = self.shortlist[..len].iter().chain(index.always_searched);
        for &recipe in open.filter(|&&recipe| has_bit(among, recipe)) {
            let verdict = self
                .solver
                .decide(Supply { views, holdings: &self.holdings, recipe, times: 1 }, |counted| {
                    totals[counted]
                });
            put_bit(craftable, recipe, verdict == Verdict::Craftable);
            if verdict == Verdict::Undecided {
                undecided.push(recipe);
            }
        }
    }

    /// The recipes of one station that can be made, best first.
    pub fn runnable(&mut self, views: &Views<'_>, station: StationNo) -> &[RecipeNo] {
        let (index, totals) = (&views.index, &self.totals[..]);
        self.shortlist.clear();
        for &counted in &self.touched[..self.touched_len] {
            let passes = |user: &&UserRow| totals[user.next.counted] >= u64::from(user.next.count);
            let filed = index.counted[counted].filed.of(index.filed).iter();
            self.shortlist.extend(filed.filter(passes).map(|user| user.recipe));
        }
        self.shortlist.extend(index.always_searched);
        self.shortlist.retain(|&recipe| {
            let supply = Supply { views, holdings: &self.holdings, recipe, times: 1 };
            views.model.recipe(recipe).station == station
                && self.solver.decide(supply, |counted| totals[counted]) == Verdict::Craftable
        });
        self.shortlist.sort_unstable_by_key(|&recipe| index.ranks[recipe]);
        &self.shortlist
    }

    pub fn verdict(&mut self, views: &Views<'_>, recipe: RecipeNo) -> Verdict {
        let supply = Supply { views, holdings: &self.holdings, recipe, times: 1 };
        self.solver.decide(supply, |counted| self.totals[counted])
    }

    pub fn largest_batch(&mut self, views: &Views<'_>, recipe: RecipeNo) -> u64 {
        let supply = Supply { views, holdings: &self.holdings, recipe, times: 1 };
        self.solver.largest_batch(supply, |counted| self.totals[counted])
    }
}
