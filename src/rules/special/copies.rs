//! Maps and written books.

use super::{Attempt, RuleResult};
use crate::define::Dialect;
use crate::value::{Product, Slot, Value};

const LARGEST_SCALE: i64 = 4;

impl<S: Slot> Attempt<'_, S> {
    pub(super) fn map_cloning(&self) -> Option<RuleResult> {
        let [map, material] = self.roles();
        let ((cell, slot), blanks @ 1..=8) =
            self.one_among(|slot| self.is(map, slot), |slot| self.is(material, slot))?
        else {
            return None;
        };
        self.made(|| Product { count: blanks as u32 + 1, ..Product::copy_of(cell, slot) })
    }

    /// The result keeps its map id and gains a marker: only the world can make the larger map.
    pub(super) fn map_extending(&self) -> Option<RuleResult> {
        let [map, material] = self.roles();
        let (cell, slot) = self.ringed(map, material)?;
        let is_drawn = || {
            self.dialect == Dialect::Legacy
                || slot.data_value(self.dialect.pick("minecraft:map_id", "map")).is_some()
        };
        let scale = slot
            .data_value("scale")
            .and_then(|scale| scale.as_int())
            .or_else(|| is_drawn().then_some(0))?;
        (scale < LARGEST_SCALE && slot.data_value("explorer") != Some(Value::Bool(true)))
            .then_some(())?;
        self.made(|| match self.dialect {
            Dialect::Components => {
                self.transmuted((cell, slot)).with("minecraft:map_post_processing", "scale")
            }
            Dialect::Nbt => self.transmuted((cell, slot)).with("map_scale_direction", 1),
            Dialect::Legacy => Product { aux: slot.aux(), ..self.transmuted((cell, slot)) }
                .with("map_is_scaling", true),
        })
    }

    pub(super) fn book_copy(&self) -> Option<RuleResult> {
        const CONTENT: &str = "minecraft:written_book_content";
        let [source, material] = self.roles();
        let ((cell, slot), blanks) =
            self.one_among(|slot| self.is(source, slot), |slot| self.is(material, slot))?;
        let content = if self.dialect == Dialect::Components {
            Some(slot.data_value(CONTENT)?.as_map()?.clone())
        } else {
            None
        };
        let generation = match &content {
            Some(content) => content.int("generation"),
            None if slot.data_keys().is_empty() => return None,
            None => slot.data_value("generation").and_then(|value| value.as_int()),
        };
        let allowed = self.options().int("minGeneration").unwrap_or(0)
            ..=self.options().int("maxGeneration").unwrap_or(1);
        let next = Some(generation.unwrap_or(0))
            .filter(|generation| allowed.contains(generation))?
            .saturating_add(1);
        let outcome = self.made(|| {
            let mut copy = self.transmuted((cell, slot));
            copy.count += blanks as u32 - 1;
            match content {
                Some(content) => copy.with(CONTENT, content.with("generation", next)),
                None => copy.with("generation", next),
            }
        })?;
        Some(RuleResult { original: Some(cell), ..outcome })
    }
}
