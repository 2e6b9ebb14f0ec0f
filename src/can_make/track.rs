//! Keeps one inventory's list up to date, looking only at the recipes that a changed slot can affect.

use ahash::AHashMap;

use super::holdings::{Held, Holdings};
use super::search::Ground;
use super::solver::{Solver, Verdict};
use super::{has_bit, ones, put_bit};
use crate::archive::Views;
use crate::model::slot::Slot;

/// The list that is kept up to date.
pub(crate) struct Listed<'a> {
    pub among: &'a [usize],
    pub craftable: &'a mut [usize],
    /// Sorted.
    pub undecided: &'a mut Vec<u32>,
}

#[derive(Clone)]
pub(crate) struct Tracking {
    holdings: Holdings,
    solver: Solver,
    /// Only the counted ingredients that are held.
    totals: AHashMap<u32, u64>,
    /// The same, as bits.
    present: Vec<usize>,
    /// The ingredients of the slot in hand, each with its total before and after.
    touched: Vec<(u32, u64, u64)>,
    /// The recipes whose verdict the last call changed.
    pub changes: Vec<(u32, Verdict)>,
}

impl Tracking {
    pub fn new(views: &Views<'_>) -> Self {
        Self {
            holdings: Holdings::default(),
            solver: Solver::default(),
            totals: AHashMap::new(),
            present: vec![0; views.index.counted.len().div_ceil(usize::BITS as usize)],
            touched: Vec::new(),
            changes: Vec::new(),
        }
    }

    pub fn set_slot<S: Slot>(&mut self, views: &Views<'_>, position: usize, slot: &S, list: &mut Listed<'_>) {
        if self.holdings.stacks.len() <= position {
            self.holdings.stacks.resize(position + 1, Held::default());
        }
        self.changes.clear();
        self.touched.clear();
        let old = self.holdings.stacks[position];
        self.count(views, old, u64::saturating_sub);
        let new = self.holdings.replace(views, position, slot);
        self.count(views, new, u64::saturating_add);

        for next in 0..self.touched.len() {
            let (counted, before, after) = self.touched[next];
            put_bit(&mut self.present, counted, after > 0);
            match after {
                _ if after == before => {}
                0 => drop(self.totals.remove(&counted)),
                _ => drop(self.totals.insert(counted, after)),
            }
        }
        for next in 0..self.touched.len() {
            self.revisit_users(views, self.touched[next], list);
        }
        self.changes.sort_unstable_by_key(|(recipe, _)| *recipe);
    }

    fn count(&mut self, views: &Views<'_>, held: Held, apply: fn(u64, u64) -> u64) {
        let known = self.touched.len();
        for &counted in self.holdings.uses(views, &held) {
            match self.touched[..known].binary_search_by_key(&counted, |(counted, ..)| *counted) {
                Ok(at) => self.touched[at].2 = apply(self.touched[at].2, held.count.into()),
                Err(_) => {
                    let before = if has_bit(&self.present, counted) {
                        self.totals.get(&counted).copied().unwrap_or(0)
                    } else {
                        0
                    };
                    self.touched.push((counted, before, apply(before, held.count.into())));
                }
            }
        }
    }

    fn revisit_users(&mut self, views: &Views<'_>, (counted, before, after): (u32, u64, u64), list: &mut Listed<'_>) {
        let row = views.index.counted[counted as usize];
        let (plain, contested) = row.users.of(views.index.users).split_at(row.plain as usize);
        let (low, high) = (before.min(after), before.max(after));
        if low < high && plain.last().is_some_and(|user| u64::from(user.count) > low) {
            let above = &plain[plain.partition_point(|user| u64::from(user.count) <= low)..];
            for user in above.iter().take_while(|user| u64::from(user.count) <= high) {
                if after < before && has_bit(list.craftable, user.recipe) {
                    put_bit(list.craftable, user.recipe, false);
                    self.changes.push((user.recipe, Verdict::Missing));
                } else if after > before && has_bit(&self.present, user.other) {
                    self.revisit(views, user.recipe, list);
                }
            }
        }
        for user in contested {
            let is_searched = user.count == u32::MAX;
            let may_change =
                low < user.count.into() && (has_bit(&self.present, user.other) || has_bit(list.craftable, user.recipe));
            if is_searched || may_change {
                self.revisit(views, user.recipe, list);
            }
        }
    }

    /// Decides again whatever may be listed, as after a change of `among`.
    pub fn revisit_all(&mut self, views: &Views<'_>, list: &mut Listed<'_>) {
        self.changes.clear();
        let filed =
            ones(&self.present).flat_map(|counted| views.index.counted[counted as usize].filed.of(views.index.filed));
        let recipes: Vec<u32> =
            filed.map(|user| user.recipe).chain(views.index.always_searched.iter().copied()).collect();
        recipes.into_iter().for_each(|recipe| self.revisit(views, recipe, list));
        self.changes.sort_unstable_by_key(|(recipe, _)| *recipe);
    }

    fn revisit(&mut self, views: &Views<'_>, recipe: u32, list: &mut Listed<'_>) {
        let total =
            |counted| if has_bit(&self.present, counted) { self.totals.get(&counted).copied().unwrap_or(0) } else { 0 };
        let ground = Ground { views, holdings: &self.holdings };
        let now =
            if has_bit(list.among, recipe) { self.solver.decide(ground, total, recipe, 1) } else { Verdict::Missing };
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
