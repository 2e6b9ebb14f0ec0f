//! Keeps one inventory's list up to date, looking only at the recipes that a changed slot can
//! affect.

use super::holdings::{Held, Holdings};
use super::solver::{Solver, Verdict};
use super::supply::Supply;
use super::totals::Totals;
use crate::store::Views;
use crate::store::index::rows::UserRow;
use crate::value::{CountedNo, RecipeNo, Slot};
use crate::value::{Ones, has_bit, put_bit};

/// The list that is kept up to date.
pub(crate) struct TrackedList<'a> {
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
    /// Ingredients of the slot in hand, each with its earlier total. One may come twice, the
    /// second time with the total between the old stack and the new, which only looks at a few
    /// recipes again.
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
        list: &mut TrackedList<'_>,
    ) {
        if self.holdings.stacks.len() <= position {
            self.holdings.stacks.resize(position + 1, Held::default());
        }
        self.changes.clear();
        let old = self.holdings.stacks[position];
        let leaving = self.count_in(views, old, -i64::from(old.count), 0);
        let new = self.holdings.replace(views, position, slot);
        // Recipes are looked at only when all totals are right.
        for next in 0..self.count_in(views, new, new.count.into(), leaving) {
            let (counted, before) = self.touched[next];
            self.revisit_users(views, counted, before, self.totals.get(counted), list);
        }
    }

    /// Changes the totals that a stack is part of. Those whose change may matter to a recipe go in
    /// `touched` from `len` on, and its new length is returned.
    #[inline(always)]
    fn count_in(&mut self, views: &Views<'_>, held: Held, change: i64, mut len: usize) -> usize {
        let feeds = self.holdings.feeds(views, &held);
        if self.touched.len() < len + feeds.len() {
            self.touched.resize(len + feeds.len(), (CountedNo::NONE, 0));
        }
        for &counted in feeds {
            let before = self.totals.get(counted);
            let after = before.saturating_add_signed(change);
            let ample = views.index.counted[counted].ample;
            self.totals.set(counted, after);
            // It is written either way, and kept without a branch.
            self.touched[len] = (counted, before);
            len += usize::from((before.min(after) < u64::from(ample)) | (ample == u32::MAX));
        }
        len
    }

    #[inline(always)]
    fn revisit_users(
        &mut self,
        views: &Views<'_>,
        counted: CountedNo,
        before: u64,
        after: u64,
        list: &mut TrackedList<'_>,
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
        for users in contested.chunks(u64::BITS as usize) {
            let may_change = |user: UserRow| {
                let is_near = self.totals.may_reach(user.next.counted, 1)
                    | has_bit(list.craftable, user.recipe);
                (user.count == u32::MAX) | ((low < u64::from(user.count)) & is_near)
            };
            sift(users, may_change).for_each(|at| self.revisit(views, users[at].recipe, list));
        }
    }

    /// The total of an ingredient that these recipes use has risen to `total`.
    #[inline(always)]
    fn promote(
        &mut self,
        views: &Views<'_>,
        users: &[UserRow],
        total: u64,
        list: &mut TrackedList<'_>,
    ) {
        let may_be_met = |UserRow { count, next, .. }| {
            (total >= u64::from(count)) & self.totals.may_reach(next.counted, next.count)
        };
        for UserRow { recipe, is_whole, next, .. } in sift(users, may_be_met).map(|at| users[at]) {
            if is_whole == 0 || !has_bit(list.among, recipe) || next.count > u8::MAX.into() {
                self.revisit(views, recipe, list);
            } else if !has_bit(list.craftable, recipe) {
                put_bit(list.craftable, recipe, true);
                self.changes.push((recipe, Verdict::Craftable));
            }
        }
    }

    /// Decides again whatever may be listed, as after a change of `among`.
    pub fn revisit_all(&mut self, views: &Views<'_>, list: &mut TrackedList<'_>) {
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

    fn revisit(&mut self, views: &Views<'_>, recipe: RecipeNo, list: &mut TrackedList<'_>) {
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
