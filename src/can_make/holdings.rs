//! A host's stacks, reduced to what the can-make queries need: counts, and the ingredients they feed.

use super::flow::Flow;
use crate::archive::Views;
use crate::model::slot::Slot;
use crate::model::tables::{NONE, Span};

/// An item and its aux: what a workshop group that does not mix chooses one of.
pub(crate) type Kind = (u32, u16);

/// One slot. It is empty if its item is unknown.
#[derive(Clone, Copy, Default)]
pub(crate) struct Held {
    pub kind: Kind,
    pub count: u32,
    /// The counted ingredients that accept it, sorted: in the index, or else in `own_uses`.
    uses: Span,
    in_index: bool,
}

/// What some of the stacks must supply.
#[derive(Clone, Copy)]
pub(crate) struct Demand {
    pub accepts: Accepts,
    pub amount: u64,
}

#[derive(Clone, Copy)]
pub(crate) enum Accepts {
    Counted(u32),
    Only(Kind),
}

#[derive(Clone, Default)]
pub(crate) struct Holdings {
    /// By slot.
    pub stacks: Vec<Held>,
    own_uses: Vec<u32>,
}

impl Holdings {
    pub fn clear(&mut self) {
        self.stacks.clear();
        self.own_uses.clear();
    }

    /// Adds a slot, of which `count` items may be used.
    #[inline]
    pub fn push<S: Slot>(&mut self, views: &Views<'_>, slot: &S, count: u32) -> Held {
        let held = self.read(views, slot, count);
        self.stacks.push(held);
        held
    }

    pub fn replace<S: Slot>(&mut self, views: &Views<'_>, position: usize, slot: &S) -> Held {
        let old = self.stacks[position];
        if !old.in_index && old.uses.len > 0 {
            self.own_uses.drain(old.uses.range());
            let later = self.stacks.iter_mut().filter(|held| !held.in_index && held.uses.start > old.uses.start);
            later.for_each(|held| held.uses.start -= old.uses.len);
        }
        self.stacks[position] = self.read(views, slot, slot.count());
        self.stacks[position]
    }

    #[inline]
    fn read<S: Slot>(&mut self, views: &Views<'_>, slot: &S, count: u32) -> Held {
        let kind = (slot.item().get(), slot.aux());
        let Some(position) = views.index.position(kind.0).filter(|_| count > 0) else { return Held::default() };
        let uses = views.index.item_uses[position];
        if kind.1 == 0 && uses.plain == uses.all.len {
            return Held { kind, count, uses: uses.all, in_index: true };
        }
        Held { kind, count, uses: self.test_each(views, uses.all, slot), in_index: false }
    }

    #[inline(never)]
    fn test_each<S: Slot>(&mut self, views: &Views<'_>, uses: Span, slot: &S) -> Span {
        let accepts = |counted: &u32| views.model.accepts(views.index.counted[*counted as usize].ingredient, slot);
        let own = Span::push(&mut self.own_uses, uses.of(views.index.uses).iter().copied().filter(accepts));
        self.own_uses[own.range()].sort_unstable();
        own
    }

    #[inline]
    pub fn uses<'a>(&'a self, views: &Views<'a>, held: &Held) -> &'a [u32] {
        held.uses.of(if held.in_index { views.index.uses } else { &self.own_uses })
    }

    #[inline]
    pub fn feeds(&self, views: &Views<'_>, held: &Held, accepts: Accepts) -> bool {
        match accepts {
            Accepts::Counted(counted) => self.uses(views, held).contains(&counted),
            Accepts::Only(kind) => held.kind == kind,
        }
    }

    /// Whether the slots in `order` meet every demand at once. `flow` then tells which slot sends
    /// how much to which demand, with as much as possible from the earlier slots.
    pub fn meet(
        &self,
        views: &Views<'_>,
        order: impl IntoIterator<Item = usize>,
        demands: &[Demand],
        flow: &mut Flow,
    ) -> bool {
        flow.reset(demands.iter().map(|demand| demand.amount));
        order.into_iter().any(|position| {
            let held = &self.stacks[position];
            let fed = (0..demands.len()).filter(|&at| self.feeds(views, held, demands[at].accepts));
            flow.send(position, held.count.into(), fed) > 0 && flow.is_full()
        })
    }
}

/// The stacks that one of a recipe's ingredients accepts.
pub(crate) fn accepted_by(views: &Views<'_>, recipe: u32, ingredient: u32) -> Accepts {
    let members = |ingredient: u32| views.model.ingredients.get(ingredient as usize).map(|row| row.members);
    let mut counted = views.index.needs_of(recipe).iter().map(|need| need.counted);
    let same =
        counted.find(|&counted| members(views.index.counted[counted as usize].ingredient) == members(ingredient));
    Accepts::Counted(same.unwrap_or(NONE))
}
