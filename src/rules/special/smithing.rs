//! The smithing table: a template, a base and an addition in an anchored row.

use super::{Attempt, Placed, RuleResult};
use crate::value::{Data, IngredientNo, Product, Slot, Value};

impl<'a, S: Slot> Attempt<'a, S> {
    /// A role that the book leaves out needs an empty slot.
    fn smithing_row(&self) -> Option<[Option<Placed<'a, S>>; 3]> {
        let [base, template, addition] = self.roles();
        let row = [0, 1, 2].map(|x| self.grid.at(x, 0));
        let fits = |(placed, role): (&Option<Placed<'_, S>>, IngredientNo)| {
            placed.map_or(!role.is_some(), |(_, slot)| self.is(role, slot))
        };
        let alone = row.iter().flatten().count() == self.grid.occupied().count();
        (alone && row.iter().zip([template, base, addition]).all(fits)).then_some(row)
    }

    pub(super) fn smithing_transform(&self) -> Option<RuleResult> {
        let base = self.smithing_row()?[1]?;
        self.made(|| self.transmuted(base))
    }

    /// An item without the trait `trimPattern` or `trimMaterial` lends its own name.
    pub(super) fn smithing_trim(&self) -> Option<RuleResult> {
        let [Some((_, template)), Some((cell, base)), Some((_, addition))] = self.smithing_row()?
        else {
            return None;
        };
        let named = |slot: &S, name| {
            self.item_trait(slot, name)
                .and_then(Value::as_text)
                .unwrap_or(self.model.item_name(slot.item()))
        };
        let pattern = self
            .options()
            .get("pattern")
            .and_then(Value::as_text)
            .unwrap_or_else(|| named(template, "trimPattern"));
        let own_material = addition.data_value("minecraft:provides_trim_material");
        let material = own_material
            .as_ref()
            .and_then(Value::as_text)
            .unwrap_or_else(|| named(addition, "trimMaterial"));
        let key = self.dialect.trim_key();
        let has =
            |trim: &Value, field, value| trim.get(field).and_then(Value::as_text) == Some(value);
        if base
            .data_value(key)
            .is_some_and(|trim| has(&trim, "pattern", pattern) && has(&trim, "material", material))
        {
            return None;
        }
        self.made(|| {
            Product::copy_of(cell, base)
                .with(key, Data::new().with("material", material).with("pattern", pattern))
        })
    }
}
