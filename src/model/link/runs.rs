//! Sets of members: their algebra, and one stored copy of each.

use ahash::AHashMap;
use twox_hash::XxHash3_64;

use crate::limits::MAX_MEMBERS;
use crate::model::rows::{ANY_AUX, Member, members_for};
use crate::model::tables::{NONE, Span};

/// How many members may be copied while sets are combined, which bounds the time of a compile.
const MAX_COPIED: usize = 4 * MAX_MEMBERS;

/// A set that a list of members cannot express, such as "any aux but 3".
#[derive(Debug)]
pub(super) struct Inexact;

#[derive(Default)]
pub(super) struct Runs {
    members: Vec<Member>,
    by_hash: AHashMap<u64, Vec<Span>>,
    copied: usize,
}

impl Runs {
    /// Past the limit every set reads as empty, and the compile fails.
    pub fn is_over_limit(&self) -> bool {
        self.members.len() > MAX_MEMBERS || self.copied > MAX_COPIED
    }

    pub fn get(&self, run: Span) -> &[Member] {
        run.of(&self.members)
    }

    pub fn copy_into(&mut self, run: Span, set: &mut Vec<Member>) {
        self.copied += run.len as usize;
        if !self.is_over_limit() {
            set.extend_from_slice(self.get(run));
        }
    }

    /// Sorts `set`, at the cost of a copy.
    pub fn tidy(&mut self, set: &mut Vec<Member>) {
        self.copied += set.len();
        if self.is_over_limit() {
            set.clear();
        }
        set.sort();
        set.dedup();
        if set.iter().any(|member| member.aux == ANY_AUX) {
            let widest = |same: &[Member]| same.len() - usize::from(same[same.len() - 1].is_whole_item());
            *set = set
                .chunk_by(|a, b| a.item == b.item)
                .flat_map(|same| &same[widest(same) % same.len()..])
                .copied()
                .collect();
        }
    }

    pub fn store(&mut self, mut set: Vec<Member>) -> Span {
        self.tidy(&mut set);
        let same_hash = self.by_hash.entry(XxHash3_64::oneshot(bytemuck::cast_slice(&set))).or_default();
        same_hash.iter().copied().find(|run| run.of(&self.members) == set).unwrap_or_else(|| {
            let run = Span::push(&mut self.members, set);
            same_hash.push(run);
            run
        })
    }

    /// All members, with `numbers[item]` for each item and each run sorted again.
    pub fn renumbered(mut self, numbers: &[u32]) -> Vec<Member> {
        self.members.iter_mut().for_each(|member| member.item = numbers[member.item as usize]);
        self.by_hash.values().flatten().for_each(|run| self.members[run.range()].sort_unstable());
        self.members
    }
}

/// What both sorted sets accept.
pub(super) fn intersect(left: &[Member], right: &[Member]) -> Result<Vec<Member>, Inexact> {
    let mut both = Vec::new();
    for a in left {
        for (b, aux) in overlapping(right, a) {
            if a.test != b.test && a.test != NONE && b.test != NONE {
                return Err(Inexact);
            }
            both.push(Member { item: a.item, aux, test: a.test.min(b.test) });
        }
    }
    Ok(both)
}

/// What `base` accepts and the sorted set `other` does not.
pub(super) fn subtract(base: &[Member], other: &[Member]) -> Result<Vec<Member>, Inexact> {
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

fn overlapping<'a>(set: &'a [Member], with: &'a Member) -> impl Iterator<Item = (&'a Member, u32)> {
    members_for(set, with.item).filter_map(|member| Some((member, member.common_aux(with)?)))
}
