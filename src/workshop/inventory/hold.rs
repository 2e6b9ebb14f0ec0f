//! The inventory's side of a reservation, and how much its holds set aside together.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::{Deserialize, Serialize};

use crate::value::is_default;

/// Some items of one slot. Its serde names are part of the save format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::workshop) struct Part {
    pub slot: usize,
    pub count: u32,
    /// A tool, which stays when the rest is consumed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub kept: bool,
    /// The damage that each takes instead of being consumed. A tool that is alone in its slot is
    /// `kept`, and wears in place. Others leave their stack, and come back worn.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wear: u32,
}

impl Part {
    pub fn new(slot: usize, count: u32, kept: bool) -> Self {
        Self { slot, count, kept, wear: 0 }
    }

    pub fn wears_in_place(&self) -> bool {
        self.kept && self.wear > 0
    }
    pub fn consumed(&self) -> u32 {
        if self.kept { 0 } else { self.count }
    }
}

pub(in crate::workshop) struct Hold {
    pub id: u64,
    /// Holds of one team share their tools. A crafter's jobs are a team, as they run one at a
    /// time. It is the id that the first of them had.
    pub team: u64,
    /// Sorted by slot.
    pub parts: Vec<Part>,
    /// Whether the items are still set aside. A restored hold has no token until it is claimed.
    pub token: Option<Arc<AtomicBool>>,
}

impl Hold {
    pub fn is_live(&self) -> bool {
        self.token.as_ref().is_none_or(|live| live.load(Ordering::Acquire))
    }

    pub fn parts_in(&self, slot: usize) -> &[Part] {
        let rest = &self.parts[self.parts.partition_point(|part| part.slot < slot)..];
        &rest[..rest.partition_point(|part| part.slot == slot)]
    }

    /// The slots in which it has tools.
    pub fn tool_slots(&self) -> impl Iterator<Item = usize> {
        self.parts.iter().filter(|part| part.kept).map(|part| part.slot)
    }
}

/// By team and slot, the most tools that any one of these holds has. Each comes with the parts to
/// count.
pub(super) fn tools<'a>(
    holds: impl Iterator<Item = (&'a Hold, &'a [Part])>,
) -> BTreeMap<(u64, usize), u64> {
    let mut tools = BTreeMap::new();
    for (hold, parts) in holds {
        for same_slot in parts.chunk_by(|a, b| a.slot == b.slot) {
            let count: u64 =
                same_slot.iter().filter(|part| part.kept).map(|part| u64::from(part.count)).sum();
            if count > 0 {
                let most = tools.entry((hold.team, same_slot[0].slot)).or_default();
                *most = count.max(*most);
            }
        }
    }
    tools
}

/// Slots and counts that add up to all that these holds set aside.
pub(super) fn set_aside<'a>(
    holds: impl Iterator<Item = (&'a Hold, &'a [Part])> + Clone,
) -> impl Iterator<Item = (usize, u64)> {
    let consumed =
        holds.clone().flat_map(|(_, parts)| parts).map(|part| (part.slot, part.consumed().into()));
    consumed.chain(tools(holds).into_iter().map(|((_, slot), count)| (slot, count)))
}
