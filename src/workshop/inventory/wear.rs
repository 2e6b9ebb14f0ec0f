//! Tools that take damage.
//!
//! A crafter's jobs share a tool that is alone in its slot, as long as it has the uses for them
//! all.
//! So no job can break a tool that another still needs, in whatever order they end.

use super::{Inventory, Part};
use crate::value::Stack;

/// What the holds of one slot ask of its tool.
#[derive(Clone, Copy, Default)]
pub(in crate::workshop) struct Claims {
    pub wear: u64,
    /// Whether some hold needs it without wearing it, which takes a use that is never spent.
    is_kept: bool,
}

impl Claims {
    pub fn with(self, tool: &Part) -> Self {
        Self { wear: self.wear + u64::from(tool.wear), is_kept: self.is_kept || tool.wear == 0 }
    }

    pub fn uses(self) -> u64 {
        self.wear + u64::from(self.is_kept)
    }
}

impl Inventory {
    pub(in crate::workshop) fn uses_left(&self, slot: usize) -> u32 {
        self.book.views().model.uses_left(&self.slots[slot])
    }

    pub(in crate::workshop) fn is_broken_by(&self, part: &Part) -> bool {
        part.wear > 0 && part.wear >= self.uses_left(part.slot)
    }

    pub(in crate::workshop) fn claims(&self, slot: usize) -> Claims {
        let tools = self.live_holds().flat_map(|hold| hold.parts_in(slot)).filter(|part| part.kept);
        tools.fold(Claims::default(), Claims::with)
    }

    /// Whether nothing may join the slot's stack. An item that joined a tool would wear with it.
    pub(super) fn is_closed(&self, slot: usize) -> bool {
        self.equipped[slot] || self.claims(slot).wear > 0
    }

    /// Rewrites an exchange so that a tool that breaks is consumed, and one that leaves its stack
    /// is among the additions. Gives nothing if no part wears.
    pub(super) fn settle_wear(
        &self,
        parts: &[Part],
        additions: &[Stack],
    ) -> Option<(Vec<Part>, Vec<Stack>)> {
        parts.iter().find(|part| part.wear > 0)?;
        let (mut parts, mut additions) = (parts.to_vec(), additions.to_vec());
        for part in parts.iter_mut().filter(|part| part.wear > 0) {
            if !self.is_broken_by(part) {
                if part.kept {
                    continue;
                }
                additions.push(self.worn(part));
            }
            *part = Part::new(part.slot, part.count, false);
        }
        Some((parts, additions))
    }

    /// A part's items once they have taken its wear, which does not break them.
    pub(super) fn worn(&self, part: &Part) -> Stack {
        let tool = self.slots[part.slot].clone().with_count(part.count);
        let damage = tool.damage().saturating_add(part.wear);
        tool.with_damage(damage)
    }
}
