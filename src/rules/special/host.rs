//! A rule of the host's own.

use smallvec::SmallVec;

use super::{Attempt, RuleResult};
use crate::limits::MAX_QUANTITY;
use crate::value::{Grid, Product, Slot};

impl<S: Slot> Attempt<'_, S> {
    pub(super) fn host(&self) -> Option<RuleResult> {
        let [trigger, others] = self.roles();
        let is_allowed = |slot: &S| match others.is_some() {
            true => self.is(trigger, slot) || self.is(others, slot),
            false => self.model.item(slot.item()).is_some(),
        };
        let mut held = self.grid.occupied().map(|(_, slot)| slot);
        (held.clone().all(is_allowed) && held.any(|slot| self.is(trigger, slot))).then_some(())?;

        let rule = self.model.host.find_rule(self.model.host_rule_of(self.special)?)?;
        let slots: SmallVec<[&dyn Slot; 9]> =
            self.grid.slots().iter().map(|slot| slot as &dyn Slot).collect();
        let is_sound = |made: &Product| {
            self.model.item(made.item).is_some()
                && (1..=MAX_QUANTITY).contains(&made.count)
                && made.inherits.is_none_or(|cell| cell < slots.len())
        };
        let made =
            rule(Grid::new(self.grid.width(), &slots).ok()?, self.model.data(self.recipe.meta));
        Some(RuleResult { result: made.filter(is_sound)?, original: None })
    }
}
