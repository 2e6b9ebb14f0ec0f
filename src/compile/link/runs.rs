//! Sets of members: their algebra, and one stored copy of each.

use ahash::AHashMap;
use smallvec::SmallVec;
use twox_hash::XxHash3_64;

use crate::limits::MAX_MEMBERS;
use crate::store::model::{MemberRow, Span};
use crate::store::{NONE, members_for};
use crate::value::{ANY_AUX, ItemId};

/// How many members may be copied while sets are combined, which bounds the time of a compile.
const MAX_COPIED: usize = 4 * MAX_MEMBERS;

/// A set that a list of members cannot express, such as "any aux but 3".
#[derive(Debug)]
pub(super) struct Inexact;

#[derive(Default)]
pub(super) struct Runs {
    members: Vec<MemberRow>,
    by_hash: AHashMap<u64, SmallVec<[Span; 1]>>,
    copied: usize,
}

impl Runs {
    /// Past the limit every set reads as empty, and the compile fails.
    pub fn is_over_limit(&self) -> bool {
        self.members.len() > MAX_MEMBERS || self.copied > MAX_COPIED
    }

    pub fn get(&self, run: Span) -> &[MemberRow] {
        run.of(&self.members)
    }

    pub fn copy_into(&mut self, run: Span, set: &mut Vec<MemberRow>) {
        self.copied += run.len as usize;
        if !self.is_over_limit() {
            set.extend_from_slice(self.get(run));
        }
    }

    /// Sorts `set`, and drops the members that others repeat. It counts as a copy.
    pub fn tidy(&mut self, set: &mut Vec<MemberRow>) {
        self.copied += set.len();
        if self.is_over_limit() {
            set.clear();
        }
        set.sort();
        set.dedup();
        if set.iter().any(|member| member.aux == ANY_AUX) {
            // A member that accepts the whole item sorts last among that item's, and covers the
            // others.
            let needed = |same: &[MemberRow]| match same {
                [.., whole] if whole.is_whole_item() => vec![*whole],
                _ => same.to_vec(),
            };
            *set = set.chunk_by(|a, b| a.item == b.item).flat_map(needed).collect();
        }
    }

    pub fn store(&mut self, mut set: Vec<MemberRow>) -> Span {
        self.tidy(&mut set);
        let hash = XxHash3_64::oneshot(bytemuck::cast_slice(&set));
        let same_hash = self.by_hash.entry(hash).or_default();
        if let Some(&stored) = same_hash.iter().find(|run| run.of(&self.members) == set) {
            return stored;
        }
        let run = Span::push(&mut self.members, set);
        same_hash.push(run);
        run
    }

    /// All members, with the final number of each item and each run sorted again.
    pub fn renumbered(mut self, number_of: impl Fn(ItemId) -> ItemId) -> Vec<MemberRow> {
        self.members.iter_mut().for_each(|member| member.item = number_of(member.item));
        self.by_hash.values().flatten().for_each(|run| self.members[run.range()].sort_unstable());
        self.members
    }
}

/// What both sorted sets accept.
pub(super) fn intersect(
    left: &[MemberRow],
    right: &[MemberRow],
) -> Result<Vec<MemberRow>, Inexact> {
    let mut both = Vec::new();
    for a in left {
        for (b, aux) in overlapping(right, a) {
            if a.test != b.test && a.test != NONE && b.test != NONE {
                return Err(Inexact);
            }
            // `NONE` is the highest number, so this takes the test that either has.
            both.push(MemberRow { item: a.item, aux, test: a.test.min(b.test) });
        }
    }
    Ok(both)
}

/// What `base` accepts and the sorted set `other` does not.
pub(super) fn subtract(base: &[MemberRow], other: &[MemberRow]) -> Result<Vec<MemberRow>, Inexact> {
    let mut rest = Vec::new();
    for a in base {
        if overlapping(other, a).next().is_none() {
            rest.push(*a);
        } else if !overlapping(other, a).any(|(b, _)| b.covers(a)) {
            return Err(Inexact);
        }
    }
    Ok(rest)
}

fn overlapping<'a>(
    set: &'a [MemberRow],
    with: &'a MemberRow,
) -> impl Iterator<Item = (&'a MemberRow, u32)> {
    members_for(set, with.item).filter_map(|member| Some((member, member.common_aux(with)?)))
}
