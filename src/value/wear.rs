//! How much life a tool has left.

use super::{Slot, Value};
use crate::limits::MAX_QUANTITY;

/// What [`uses_left`] gives for a stack that takes no damage.
pub(crate) const UNBREAKABLE: u32 = u32::MAX;

/// The damage that breaks one item of the slot. `max_damage` is its item's, which the stack's own
/// beats.
///
/// An item without one takes damage, and in practice never breaks: no catalog need list a mod's
/// knife for it to wear. One that is past its limit has a last use, so that every tool which a grid
/// matches can be used.
pub(crate) fn uses_left<S: Slot + ?Sized>(slot: &S, max_damage: u32) -> u32 {
    let is_set = |flag: Value| flag.as_bool() == Some(true) || flag.as_int() == Some(1);
    if slot.data_value("minecraft:unbreakable").is_some()
        || slot.data_value("Unbreakable").is_some_and(is_set)
    {
        return UNBREAKABLE;
    }
    let own = slot.data_value("minecraft:max_damage").and_then(|limit| limit.as_int());
    let limit = match own.unwrap_or(max_damage.into()) {
        ..=0 => MAX_QUANTITY,
        limit => limit.min(MAX_QUANTITY.into()) as u32,
    };
    limit.saturating_sub(slot.damage()).max(1)
}
