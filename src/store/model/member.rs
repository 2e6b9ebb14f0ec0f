//! What ingredients and tags are made of. The layout of a member is part of the frozen model.

use bytemuck::{Pod, Zeroable};

use super::tables::NONE;
use crate::value::{ANY_AUX, ItemId};

/// One thing that an ingredient accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct MemberRow {
    pub item: ItemId,
    pub aux: u32,
    /// A data test, or `NONE`.
    pub test: u32,
}

impl MemberRow {
    #[inline]
    pub fn takes_aux(&self, aux: u16) -> bool {
        self.aux == ANY_AUX || self.aux == u32::from(aux)
    }

    /// Whether it accepts its item with aux 0, whatever the data.
    pub fn is_plain(&self) -> bool {
        self.takes_aux(0) && self.test == NONE
    }

    /// Whether it accepts every stack of its item.
    pub fn is_whole_item(&self) -> bool {
        self.aux == ANY_AUX && self.test == NONE
    }

    /// The aux that both accept, which may be `ANY_AUX`.
    pub fn common_aux(&self, other: &MemberRow) -> Option<u32> {
        (self.aux == other.aux || self.aux.max(other.aux) == ANY_AUX)
            .then(|| self.aux.min(other.aux))
    }

    /// Whether this accepts every stack that `other` does.
    pub fn covers(&self, other: &MemberRow) -> bool {
        self.item == other.item
            && (self.aux == ANY_AUX || self.aux == other.aux)
            && (self.test == NONE || self.test == other.test)
    }
}

/// The members of a sorted run that are for `item`.
#[inline]
pub(crate) fn members_for(members: &[MemberRow], item: ItemId) -> impl Iterator<Item = &MemberRow> {
    let first = members.partition_point(|member| member.item < item);
    members[first..].iter().take_while(move |member| member.item == item)
}
