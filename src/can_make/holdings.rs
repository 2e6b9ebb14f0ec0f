//! A host's stacks, reduced to what the can-make queries need: counts, and the ingredients they
//! feed.

use crate::store::Views;
use crate::store::model::Span;
use crate::value::{CountedNo, ItemId, Slot, UNBREAKABLE, uses_left};

/// An item and its aux: what a workshop group that does not mix chooses one of.
pub(crate) type Kind = (ItemId, u16);

/// One slot. It is empty if its item is unknown.
#[derive(Clone, Copy, Default)]
pub(crate) struct Held {
    pub kind: Kind,
    pub count: u32,
    /// The counted ingredients that accept it, sorted: in the index, or else in `own_feeds`.
    feeds: Span,
    is_in_index: bool,
    pub is_own_remainder: bool,
    /// Known only for an item that is its own remainder.
    pub has_data: bool,
    /// Whether it is an earlier job's tool, which may be used but not used up.
    pub is_lent: bool,
    /// Whether it has damage or data that a crafter must not destroy.
    pub is_valuable: bool,
    /// The damage that breaks one item. It is known only in a book with wear.
    pub uses: u32,
}

#[derive(Clone, Default)]
pub(crate) struct Holdings {
    /// By slot.
    pub stacks: Vec<Held>,
    own_feeds: Vec<CountedNo>,
}

impl Holdings {
    pub fn clear(&mut self) {
        self.stacks.clear();
        self.own_feeds.clear();
    }

    /// Adds a slot, of which `count` items may be used.
    #[inline(always)]
    pub fn push<S: Slot>(&mut self, views: &Views<'_>, slot: &S, count: u32) -> Held {
        let held = self.read(views, slot, count);
        self.stacks.push(held);
        held
    }

    /// Adds `count` tools that other jobs have set aside, and have a claim to `promised` uses of.
    pub fn push_lent<S: Slot>(&mut self, views: &Views<'_>, slot: &S, count: u32, promised: u32) {
        let held = self.read(views, slot, count);
        let uses =
            if held.uses == UNBREAKABLE { UNBREAKABLE } else { held.uses.saturating_sub(promised) };
        self.stacks.push(Held { is_lent: true, uses, ..held });
    }

    pub fn replace<S: Slot>(&mut self, views: &Views<'_>, position: usize, slot: &S) -> Held {
        let old = self.stacks[position];
        // The gap is closed, so that a tracker's memory does not grow with its age.
        if !old.is_in_index && old.feeds.len > 0 {
            self.own_feeds.drain(old.feeds.range());
            let is_later =
                |held: &&mut Held| !held.is_in_index && held.feeds.start > old.feeds.start;
            self.stacks
                .iter_mut()
                .filter(is_later)
                .for_each(|held| held.feeds.start -= old.feeds.len);
        }
        self.stacks[position] = self.read(views, slot, slot.count());
        self.stacks[position]
    }

    /// It is inlined, since a call for each slot would slow a whole list by a sixteenth.
    #[inline(always)]
    fn read<S: Slot>(&mut self, views: &Views<'_>, slot: &S, count: u32) -> Held {
        let kind = (slot.item(), slot.aux());
        let Some(position) = views.index.position(kind.0).filter(|_| count > 0) else {
            return Held::default();
        };
        let uses = views.index.item_uses[position];
        let is_in_index = kind.1 == 0 && uses.plain == uses.all.len;
        let feeds = if is_in_index { uses.all } else { self.test_each(views, position, slot) };
        let is_own_remainder =
            views.model.has_own_remainders && views.model.items[position].is_own_remainder();
        let has_data = is_own_remainder && !slot.data_keys().is_empty();
        let uses = if views.model.has_wear {
            uses_left(slot, views.model.items[position].max_damage)
        } else {
            0
        };
        Held {
            kind,
            count,
            feeds,
            is_in_index,
            is_own_remainder,
            has_data,
            is_lent: false,
            is_valuable: false,
            uses,
        }
    }

    #[inline(never)]
    fn test_each<S: Slot>(&mut self, views: &Views<'_>, position: usize, slot: &S) -> Span {
        let (model, index) = (&views.model, &views.index);
        let (common, has_variants) = index.common_uses(position);
        let accepts = |&counted: &CountedNo| model.accepts(index.counted[counted].ingredient, slot);
        let start = self.own_feeds.len();
        self.own_feeds.extend(common.iter().copied().filter(accepts));
        if has_variants {
            index.each_variant(position, slot, |counted| {
                if !self.own_feeds[start..].contains(&counted) && accepts(&counted) {
                    self.own_feeds.push(counted);
                }
            });
        }
        self.own_feeds[start..].sort_unstable();
        Span { start: start as u32, len: (self.own_feeds.len() - start) as u32 }
    }

    /// The counted ingredients that accept a stack.
    #[inline]
    pub fn feeds<'a>(&'a self, views: &Views<'a>, held: &Held) -> &'a [CountedNo] {
        held.feeds.of(if held.is_in_index { views.index.uses } else { &self.own_feeds })
    }
}
