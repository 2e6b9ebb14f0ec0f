//! The fuel for one batch at a station that burns any.

use crate::can_make::holdings::Kind;
use crate::rules::Fire;
use crate::store::Model;
use crate::value::Stack;
use crate::workshop::inventory::Part;
use crate::workshop::policy::Policy;

/// The ticks of fire that the free fuel falls short by.
#[derive(Clone, Copy)]
pub(super) struct Shortage(u128);

/// What a station's fire may be fed from an inventory.
pub(super) struct Fuels<'a> {
    fire: Fire,
    model: &'a Model<'a>,
    policy: &'a Policy,
    /// The preferred slots first, each with the ticks of one item.
    pub slots: Vec<(usize, u64)>,
}

impl<'a> Fuels<'a> {
    pub fn new<'s>(
        fire: Fire,
        model: &'a Model<'a>,
        policy: &'a Policy,
        slots: impl Iterator<Item = &'s Stack>,
    ) -> Self {
        let ranked = slots.enumerate().filter_map(|(slot, stack)| {
            let rank = model.fuel_rank(stack).filter(|_| policy.may_burn(stack))?;
            Some((rank, slot, fire.lasts(model, stack)))
        });
        let mut ranked: Vec<_> = ranked.filter(|&(.., lasts)| lasts > 0).collect();
        ranked.sort_unstable();
        let slots = ranked.into_iter().map(|(_, slot, lasts)| (slot, lasts)).collect();
        Self { fire, model, policy, slots }
    }

    /// What a batch burns, of the items that are `free` in each slot.
    pub fn choose(&self, times: u32, free: impl Fn(usize) -> u32) -> Result<Vec<Part>, Shortage> {
        let wanted = u128::from(self.fire.ticks) * u128::from(times);
        let (mut burnt, mut ticks) = (Vec::new(), 0);
        for &(slot, lasts) in &self.slots {
            let count = wanted.saturating_sub(ticks).div_ceil(lasts.into()).min(free(slot).into());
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

    /// The most preferred fuel that may be burnt, and how many would make up for a shortage.
    pub fn remedy(&self, Shortage(ticks): Shortage) -> Option<(Kind, u64)> {
        let Self { fire, model, policy, .. } = *self;
        let is_usable = |fuel: &Stack| policy.may_burn(fuel) && fire.lasts(model, fuel) > 0;
        let fuel = model.fuels.iter().map(|fuel| model.example(fuel)).find(is_usable)?;
        let count = ticks.div_ceil(fire.lasts(model, &fuel).into());
        Some(((fuel.item(), fuel.aux()), count.try_into().unwrap_or(u64::MAX >> 1)))
    }
}
