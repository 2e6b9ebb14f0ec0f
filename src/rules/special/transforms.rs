//! Rules whose result takes its data from the ingredients: transmuting, imbuing, pots and stews.

use super::{Attempt, RuleResult};
use crate::define::{Dialect, material_range};
use crate::value::{Data, Slot, Value};

impl<S: Slot> Attempt<'_, S> {
    pub(super) fn transmute(&self) -> Option<RuleResult> {
        let [input, material] = self.roles();
        let output = self.model.outputs_of(self.recipe).first();
        let adds_count = self.options().flag("addMaterialCount");
        let unchanged = |slot: &S| {
            // Without a stated result, the input's own item is made.
            let Some(output) = output else { return !adds_count };
            let same_item =
                (output.item, output.aux, output.count) == (slot.item(), slot.aux().into(), 1);
            same_item
                && !adds_count
                && self
                    .model
                    .data(output.data)
                    .iter()
                    .all(|(key, value)| slot.data_value(key).as_ref() == Some(value))
        };
        let (source, materials) = self.one_among(
            |slot| self.is(input, slot) && !unchanged(slot),
            |slot| self.is(material, slot),
        )?;
        material_range(self.options()).contains(&materials).then_some(())?;
        self.made(|| {
            let mut result = self.transmuted(source);
            result.count += if adds_count { materials as u32 } else { 0 };
            result
        })
    }

    pub(super) fn imbue(&self) -> Option<RuleResult> {
        let [source, material] = self.roles();
        let (_, source) = self.ringed(source, material)?;
        self.made(|| {
            let keys: &[&str] = self.dialect.pick(
                &["minecraft:potion_contents"],
                &["Potion", "CustomPotionEffects", "custom_potion_effects"],
            );
            let potion = keys.iter().filter_map(|key| Some((key, source.data_value(key)?)));
            potion.fold(self.stated(), |result, (key, value)| result.with(key, value))
        })
    }

    pub(super) fn decorated_pot(&self) -> Option<RuleResult> {
        let [None, Some(back), None, Some(left), None, Some(right), None, Some(front), None] =
            self.square(self.grid.corner())?
        else {
            return None;
        };
        let sides = [back.1, left.1, right.1, front.1];
        self.roles::<4>()
            .iter()
            .zip(sides)
            .all(|(&role, slot)| self.is(role, slot))
            .then_some(())?;
        self.made(|| {
            let names = sides.map(|slot| Value::from(self.model.item_name(slot.item()))).to_vec();
            match self.dialect {
                Dialect::Components => self.stated().with("minecraft:pot_decorations", names),
                _ => self.stated().with("BlockEntityTag", Data::new().with("sherds", names)),
            }
        })
    }

    pub(super) fn stew(&self) -> Option<RuleResult> {
        let (roles, mut filled) = (self.roles::<4>(), [None; 4]);
        for (_, slot) in self.grid.occupied() {
            filled[(0..4).find(|&role| filled[role].is_none() && self.is(roles[role], slot))?] =
                Some(slot);
        }
        let [Some(flower), Some(_), Some(_), Some(_)] = filled else { return None };
        self.made(|| {
            let Some(effect) = self.item_trait(flower, "stewEffect") else { return self.stated() };
            let fields = self.dialect.pick(
                [("id", "id"), ("duration", "duration")],
                [("EffectId", "number"), ("EffectDuration", "duration")],
            );
            let effect: Data = fields
                .iter()
                .filter_map(|(key, field)| Some((*key, effect.get(field)?.clone())))
                .collect();
            self.stated().with(
                self.dialect.pick("minecraft:suspicious_stew_effects", "Effects"),
                vec![effect.into()],
            )
        })
    }
}
