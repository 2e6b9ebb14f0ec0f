//! Banner patterns: adding them, copying them, and putting them on shields.

use super::{Attempt, RuleResult, map_under};
use crate::define::Dialect;
use crate::value::{Data, Product, Slot, Value};

const MOST_LAYERS: usize = 6;
const PATTERNS: &str = "minecraft:banner_patterns";
const BLOCK_DATA: &str = "BlockEntityTag";

impl<S: Slot> Attempt<'_, S> {
    fn layers(&self, slot: &S) -> Vec<Value> {
        let layers = if self.dialect == Dialect::Components {
            slot.data_value(PATTERNS)
        } else {
            map_under(slot, BLOCK_DATA).remove("Patterns")
        };
        if let Some(Value::List(layers)) = layers { layers } else { Vec::new() }
    }

    pub(super) fn banner_copy(&self) -> Option<RuleResult> {
        let ([banner], pair @ [(_, first), (_, second)]) = (self.roles(), self.pair()?);
        (self.is(banner, first)
            && self.is(banner, second)
            && (first.item(), first.aux()) == (second.item(), second.aux()))
            .then_some(())?;
        let patterned = match pair.map(|(_, slot)| self.layers(slot).len()) {
            [1..=MOST_LAYERS, 0] => pair[0],
            [0, 1..=MOST_LAYERS] => pair[1],
            _ => return None,
        };
        Some(RuleResult {
            original: Some(patterned.0),
            ..self.made(|| self.transmuted(patterned))?
        })
    }

    pub(super) fn shield_decoration(&self) -> Option<RuleResult> {
        let ([target, banner], [first, second]) = (self.roles(), self.pair()?);
        let (shield, (_, banner)) = [(first, second), (second, first)]
            .into_iter()
            .find(|(a, b)| self.is(target, a.1) && self.is(banner, b.1))?;
        let colour = self.colour_name(banner)?;
        let decorated =
            self.dialect != Dialect::Components && shield.1.data_value(BLOCK_DATA).is_some();
        (!decorated && self.layers(shield.1).is_empty()).then_some(())?;
        self.made(|| {
            let (result, colour, layers) =
                (self.transmuted(shield), self.colour_value(&colour), self.layers(banner));
            match self.dialect {
                Dialect::Components if layers.is_empty() => {
                    result.with("minecraft:base_color", colour)
                }
                Dialect::Components => {
                    result.with("minecraft:base_color", colour).with(PATTERNS, layers)
                }
                _ => result.with(BLOCK_DATA, map_under(banner, BLOCK_DATA).with("Base", colour)),
            }
        })
    }

    /// An emblem with at most one dye gives its own pattern. Dyes alone must match one of the
    /// option `layouts`.
    pub(super) fn banner_pattern(&self) -> Option<RuleResult> {
        let [banner, dye, emblem] = self.roles();
        let ((cell, slot), others) = self.one_among(
            |slot| self.is(banner, slot),
            |slot| self.is(dye, slot) || self.is(emblem, slot),
        )?;
        let rest = self.grid.occupied().filter(|(other, _)| *other != cell).map(|(_, slot)| slot);
        let mut colours =
            rest.clone().filter(|slot| self.is(dye, slot)).map(|slot| self.colour_name(slot));
        let dyes = colours.clone().count();
        let colour = colours.next().unwrap_or(Some("black".into()))?;
        let pattern = if dyes < others {
            let emblem = rest
                .clone()
                .find(|slot| !self.is(dye, slot))
                .filter(|_| others - dyes == 1 && dyes <= 1)?;
            self.item_trait(emblem, "bannerPattern")?.as_text()?
        } else {
            let drawn = self.square((0, 0))?.map(|placed| {
                if placed.is_some_and(|(other, _)| other != cell) { '#' } else { ' ' }
            });
            let is_drawn = |rows: &Value| {
                rows.as_list()
                    .unwrap_or_default()
                    .iter()
                    .filter_map(Value::as_text)
                    .flat_map(str::chars)
                    .eq(drawn)
            };
            self.options().get("layouts")?.as_map()?.iter().find(|(_, rows)| is_drawn(rows))?.0
        };
        let mut layers = self.layers(slot);
        (layers.len() < MOST_LAYERS && colours.all(|other| other.as_ref() == Some(&colour)))
            .then_some(())?;
        self.made(|| {
            let (pattern_key, colour_key) =
                self.dialect.pick(("pattern", "color"), ("Pattern", "Color"));
            layers.push(
                Data::new()
                    .with(pattern_key, pattern)
                    .with(colour_key, self.colour_value(&colour))
                    .into(),
            );
            match self.dialect {
                Dialect::Components => Product::copy_of(cell, slot).with(PATTERNS, layers),
                _ => Product::copy_of(cell, slot)
                    .with(BLOCK_DATA, map_under(slot, BLOCK_DATA).with("Patterns", layers)),
            }
        })
    }
}
