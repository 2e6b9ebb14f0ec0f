//! The fuel for one batch at a station that burns any.

use super::batch::Batch;
use crate::can_make::holdings::Kind;
use crate::value::Stack;
use crate::workshop::inventory::Part;

/// The ticks of fire that the free fuel falls short by.
#[derive(Clone, Copy)]
pub(super) struct Shortage(u128);

/// The slots whose items may be burnt, the preferred first, each with the ticks of one item.
pub(super) fn slots(batch: &Batch<'_>) -> Vec<(usize, u64)> {
    let (Some(fire), model) = (batch.process().fire(), &batch.views().model) else {
        return Vec::new();
    };
    let ranked = (0..batch.inventory.slots().len()).filter_map(|slot| {
        let stack = batch.stack_in(slot);
        let rank = model.fuel_rank(stack).filter(|_| batch.policy.may_burn(stack))?;
        Some((rank, slot, fire.lasts(model, stack)))
    });
    let mut ranked: Vec<_> = ranked.filter(|&(.., lasts)| lasts > 0).collect();
    ranked.sort_unstable();
    ranked.into_iter().map(|(_, slot, lasts)| (slot, lasts)).collect()
}

/// What the batch burns, of the free items that `taken` leaves in each slot.
pub(super) fn choose(
    batch: &Batch<'_>,
    taken: impl Fn(usize) -> u32,
) -> Result<Vec<Part>, Shortage> {
    let Some(fire) = batch.process().fire() else { return Ok(Vec::new()) };
    let wanted = u128::from(fire.ticks) * u128::from(batch.times);
    let (mut burnt, mut ticks) = (Vec::new(), 0);
    for &(slot, lasts) in &batch.fuel_slots {
        let free = batch.supply().holdings.stacks[slot].count.saturating_sub(taken(slot));
        let count = wanted.saturating_sub(ticks).div_ceil(lasts.into()).min(free.into());
        ticks += count * u128::from(lasts);
        burnt.push((Part::new(slot, count as u32, false), u128::from(lasts)));
    }
    let mut surplus = ticks.checked_sub(wanted).ok_or_else(|| Shortage(wanted - ticks))?;
    // Where a long fuel had to be lit anyway, the short ones before it may not be needed.
    for (part, lasts) in burnt.iter_mut().rev() {
        let spared = (surplus / *lasts).min(part.count.into());
        (part.count, surplus) = (part.count - spared as u32, surplus - spared * *lasts);
    }
    Ok(burnt.into_iter().map(|(part, _)| part).filter(|part| part.count > 0).collect())
}

impl Shortage {
    /// As much of the most preferred fuel as would make up for it, if anything may be burnt.
    pub fn remedy(self, batch: &Batch<'_>) -> Option<(Kind, u64)> {
        let (model, fire) = (&batch.views().model, batch.process().fire()?);
        let is_usable = |fuel: &Stack| batch.policy.may_burn(fuel) && fire.lasts(model, fuel) > 0;
        let fuel = model.fuels.iter().map(|fuel| model.example(fuel)).find(is_usable)?;
        let count = self.0.div_ceil(fire.lasts(model, &fuel).into());
        Some(((fuel.item(), fuel.aux()), count.try_into().unwrap_or(u64::MAX >> 1)))
    }
}
