//! Two worn items make one.

use std::collections::BTreeMap;

use super::{Attempt, RuleResult};
use crate::define::Dialect;
use crate::value::{Data, Grid, Product, Slot, Value};

const MAX_DAMAGE: &str = "minecraft:max_damage";

/// Whether a grid is two of one item, with a durability of their own. Any item can be repaired so,
/// which an index of items cannot foresee. For slots without data the compiler drops this.
#[inline(always)]
pub(crate) fn has_own_durability<S: Slot>(grid: Grid<'_, S>) -> bool {
    let items = || grid.slots().iter().map(|slot| slot.item().get());
    let is_pair = (items().filter(|&item| item != 0).count() == 2)
        & (items().fold(0, |odd, item| odd ^ item) == 0);
    // Taking the value by move leaves no call to drop a `None`, which would keep all this alive.
    let is_number = |uses: Value| uses.as_int().is_some();
    is_pair && grid.slots().iter().any(|slot| slot.data_value(MAX_DAMAGE).is_some_and(is_number))
}

impl<S: Slot> Attempt<'_, S> {
    pub(super) fn repair(&self) -> Option<RuleResult> {
        let ([target], [(_, first), (_, second)]) = (self.roles(), self.pair()?);
        let usual = self.model.item(first.item())?.max_damage;
        let repairable =
            |slot: &S| slot.count() == 1 && (!target.is_some() || self.is(target, slot));
        let own = |slot: &S| {
            (self.dialect == Dialect::Components).then_some(())?;
            u32::try_from(slot.data_value(MAX_DAMAGE)?.as_int()?).ok()
        };
        let wears = |slot: &S| usual > 0 || own(slot).is_some_and(|uses| uses > 0);
        if (first.item(), first.aux()) != (second.item(), second.aux())
            || !repairable(first)
            || !repairable(second)
            || !wears(first)
            || !wears(second)
        {
            return None;
        }
        self.made(|| {
            let durability = |slot: &S| u64::from(own(slot).unwrap_or(usual));
            let left = |slot: &S| durability(slot).saturating_sub(slot.damage().into());
            let most = durability(first).max(durability(second));
            let damage = most.saturating_sub(left(first) + left(second) + most * 5 / 100) as u32;
            let mut changes = self.curses([first, second]);
            if most != u64::from(usual) {
                changes.insert(MAX_DAMAGE, most as i64);
            }
            Product {
                item: first.item(),
                count: 1,
                aux: first.aux(),
                damage,
                inherits: None,
                changes,
            }
        })
    }

    /// The enchantments that the option `curses` lists, each at its higher level.
    fn curses(&self, slots: [&S; 2]) -> Data {
        let curses = self.options().get("curses").and_then(Value::as_list).unwrap_or_default();
        let key = self.dialect.pick("minecraft:enchantments", "Enchantments");
        let (mut levels, mut nested) = (BTreeMap::<&str, i64>::new(), false);
        for held in slots.iter().filter_map(|slot| slot.data_value(key)) {
            nested |= held.get("levels").is_some();
            for curse in curses.iter().filter_map(Value::as_text) {
                let level = match held.as_list() {
                    Some(list) => list
                        .iter()
                        .find(|each| each.get("id").and_then(Value::as_text) == Some(curse))
                        .and_then(|each| each.get("lvl")),
                    None => held.get("levels").unwrap_or(&held).get(curse),
                };
                if let Some(level) = level.and_then(Value::as_int) {
                    levels
                        .entry(curse)
                        .and_modify(|known| *known = level.max(*known))
                        .or_insert(level);
                }
            }
        }
        let value: Value = match self.dialect {
            _ if levels.is_empty() => return Data::new(),
            Dialect::Components if nested => {
                Data::new().with("levels", Data::from_iter(levels)).into()
            }
            Dialect::Components => Data::from_iter(levels).into(),
            _ => Value::List(
                levels
                    .into_iter()
                    .map(|(id, level)| Data::new().with("id", id).with("lvl", level).into())
                    .collect(),
            ),
        };
        Data::new().with(key, value)
    }
}
