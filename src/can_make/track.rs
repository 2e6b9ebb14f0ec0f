//! Keeps one inventory's list up to date, looking only at the recipes that a changed slot can
//! affect.

use super::holdings::{Held, Holdings};
use super::solver::{Solver, Verdict};
use super::supply::Supply;
use super::totals::Totals;
use crate::archive::Views;
use crate::bits::{Ones, has_bit, put_bit};
use crate::index::rows::UserRow;
use crate::value::{CountedNo, RecipeNo, Slot};

/// The list that is kept up to date.
pub(crate) struct Listed<'a> {
    pub among: &'a [usize],
    pub craftable: &'a mut [usize],
    /// Sorted.
    pub undecided: &'a mut Vec<RecipeNo>,
}

#[derive(Clone)]
pub(crate) struct Tracking {
    holdings: Holdings,
    solver: Solver,
    totals: Totals,
    /// The ingredients of the slot in hand, each with its earlier total. One may come twice.
    touched: Vec<(CountedNo, u64)>,
    /// The recipes whose verdict the last call changed.
    pub changes: Vec<(RecipeNo, Verdict)>,
}

impl Tracking {
    pub fn new(views: &Views<'_>) -> Self {
        Self {
            holdings: Holdings::default(),
            solver: Solver::default(),
            totals: Totals::new(views.index.counted.len()),
            touched: Vec::new(),
            changes: Vec::new(),
        }
    }

    pub fn set_slot<S: Slot>(
        &mut self,
        views: &Views<'_>,
        position: usize,
        slot: &S,
        list: &mut Listed<'_>,
    ) {
        if self.holdings.stacks.len() <= position {
            self.holdings.stacks.resize(position + 1, Held::default());
        }
        self.changes.clear();
        self.touched.clear();
        let old = self.holdings.stacks[position];
        let leaving = self.touch(views, old);
        let new = self.holdings.replace(views, position, slot);
        self.touch(views, new);
        for (at, &(counted, _)) in self.touched.iter().enumerate() {
            let change = if at < leaving { -i64::from(old.count) } else { new.count.into() };
            self.totals.set(counted, self.totals.get(counted).saturating_add_signed(change));
        }
        for next in 0..self.touched.len() {
            let (counted, before) = self.touched[next];
            let after = self.totals.get(counted);
            let ample = views.index.counted[counted].ample;
            if before.min(after) < ample.into() || ample == u32::MAX {
                self.revisit_users(views, counted, before, after, list);
            }
        }
    }

    /// Notes the totals that a stack is part of, and returns how many are noted in all.
    #[inline(always)]
    fn touch(&mut self, views: &Views<'_>, held: Held) -> usize {
        self.touched.extend(
            self.holdings
                .feeds(views, &held)
                .iter()
                .map(|&counted| (counted, self.totals.get(counted))),
        );
        self.touched.len()
    }

    fn revisit_users(
        &mut self,
        views: &Views<'_>,
        counted: CountedNo,
        before: u64,
        after: u64,
        list: &mut Listed<'_>,
    ) {
        let row = &views.index.counted[counted];
        let (plain, contested) = row.users.of(views.index.users).split_at(row.plain as usize);
        let low = before.min(after);
        let crossed = if low == 0 {
            plain
        } else {
            &plain[plain.partition_point(|user| u64::from(user.count) <= low)..]
        };
        for users in crossed.chunks(u64::BITS as usize) {
            if after < before {
                for user in
                    sift(users, |user| has_bit(list.craftable, user.recipe)).map(|at| users[at])
                {
                    put_bit(list.craftable, user.recipe, false);
                    self.changes.push((user.recipe, Verdict::Missing));
                }
            } else if after > before {
                self.promote(views, users, after, list);
            }
        }
        for user in contested {
            let is_near =
                self.totals.get(user.next.counted) > 0 || has_bit(list.craftable, user.recipe);
            if user.count == u32::MAX || (low < user.count.into() && is_near) {
                self.revisit(views, user.recipe, list);
            }
        }
    }

    /// The total of an ingredient that these recipes use has risen to `total`.
    #[inline(always)]
    fn promote(&mut self, views: &Views<'_>, users: &[UserRow], total: u64, list: &mut Listed<'_>) {
        let may_be_met = |UserRow { recipe, count, next, .. }: UserRow| {
            (total >= count.into())
                & (self.totals.get(next.counted) >= next.count.into())
                & has_bit(list.among, recipe)
        };
        for UserRow { recipe, is_whole, .. } in sift(users, may_be_met).map(|at| users[at]) {
            if is_whole == 0 {
                self.revisit(views, recipe, list);
            } else if !has_bit(list.craftable, recipe) {
                put_bit(list.craftable, recipe, true);
                self.changes.push((recipe, Verdict::Craftable));
            }
        }
    }

    /// Decides again whatever may be listed, as after a change of `among`.
    pub fn revisit_all(&mut self, views: &Views<'_>, list: &mut Listed<'_>) {
        self.changes.clear();
        let filed = self
            .totals
            .held()
            .flat_map(|counted| views.index.counted[counted].filed.of(views.index.filed));
        let recipes: Vec<RecipeNo> = filed
            .map(|user| user.recipe)
            .chain(views.index.always_searched.iter().copied())
            .collect();
        recipes.into_iter().for_each(|recipe| self.revisit(views, recipe, list));
    }

    fn revisit(&mut self, views: &Views<'_>, recipe: RecipeNo, list: &mut Listed<'_>) {
        let total = |counted| self.totals.get(counted);
        let supply = Supply { views, holdings: &self.holdings, recipe, times: 1 };
        let now = if has_bit(list.among, recipe) {
            self.solver.decide(supply, total)
        } else {
            Verdict::Missing
        };
        let undecided = list.undecided.binary_search(&recipe);
        if has_bit(list.craftable, recipe) == (now == Verdict::Craftable)
            && undecided.is_ok() == (now == Verdict::Undecided)
        {
            return;
        }
        put_bit(list.craftable, recipe, now == Verdict::Craftable);
        match undecided {
            Ok(at) => drop(list.undecided.remove(at)),
            Err(at) if now == Verdict::Undecided => list.undecided.insert(at, recipe),
            Err(_) => {}
        }
        self.changes.push((recipe, now));
    }
}

/// The positions of those of up to 64 users that pass. All are tested first, without a branch.
#[inline(always)]
fn sift(users: &[UserRow], passes: impl Fn(UserRow) -> bool) -> Ones {
    Ones(users.iter().rev().fold(0, |bits, &user| bits * 2 + u64::from(passes(user))))
}
