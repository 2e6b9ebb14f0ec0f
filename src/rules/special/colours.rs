//! The colours of dyes, and the rules that only apply them.

use std::borrow::Cow;

use super::{Attempt, RuleResult, map_under};
use crate::define::Dialect;
use crate::value::{IngredientNo, Product, Slot, Value};

/// NBT stores a colour as its position here.
const NUMBERED: [&str; 16] = [
    "white",
    "orange",
    "magenta",
    "light_blue",
    "yellow",
    "lime",
    "pink",
    "gray",
    "light_gray",
    "cyan",
    "purple",
    "blue",
    "brown",
    "green",
    "red",
    "black",
];

impl<'a, S: Slot> Attempt<'a, S> {
    /// The trait `color` is one name, or a list with a name for each aux value.
    pub(super) fn colour_name(&self, slot: &impl Slot) -> Option<Cow<'a, str>> {
        if let Some(Value::Text(name)) = slot.data_value("minecraft:dye") {
            return Some(name.into());
        }
        let colour = self.item_trait(slot, "color")?;
        colour
            .as_list()
            .map_or(Some(colour), |by_aux| by_aux.get(usize::from(slot.aux())))?
            .as_text()
            .map(Cow::from)
    }

    /// A colour as item data spells it.
    pub(super) fn colour_value(&self, name: &str) -> Value {
        let number = NUMBERED
            .iter()
            .position(|known| *known == name)
            .filter(|_| self.dialect != Dialect::Components);
        number.map_or_else(|| name.into(), |number| Value::Int(number as i64))
    }

    /// The RGB value that the option `colors` gives this slot, if it is a `dye`.
    pub(super) fn rgb(&self, dye: IngredientNo, slot: &S) -> Option<i64> {
        let name = self.is(dye, slot).then(|| self.colour_name(slot))??;
        self.options().get("colors")?.get(&name)?.as_int()
    }

    /// The RGB values of the dyes, in slot order.
    pub(super) fn rgb_of_all(
        &self,
        dye: IngredientNo,
        except: Option<usize>,
    ) -> impl Iterator<Item = i64> {
        self.grid
            .occupied()
            .filter(move |(cell, _)| Some(*cell) != except)
            .filter_map(move |(_, slot)| self.rgb(dye, slot))
    }

    pub(super) fn dye(&self) -> Option<RuleResult> {
        let [target, dye] = self.roles();
        let ((cell, slot), _) =
            self.one_among(|slot| self.is(target, slot), |slot| self.rgb(dye, slot).is_some())?;
        self.made(|| {
            let blended = |own: Option<&Value>| {
                blend(
                    own.and_then(Value::as_int).into_iter().chain(self.rgb_of_all(dye, Some(cell))),
                )
            };
            let result = self.transmuted((cell, slot));
            if self.dialect != Dialect::Components {
                let display = map_under(slot, "display");
                let colour = blended(display.get("color"));
                return result.with("display", display.with("color", colour));
            }
            let key = "minecraft:dyed_color";
            match slot.data_value(key) {
                Some(Value::Map(long_form)) => {
                    result.with(key, long_form.clone().with("rgb", blended(long_form.get("rgb"))))
                }
                own => result.with(key, blended(own.as_ref())),
            }
        })
    }

    pub(super) fn recolor(&self) -> Option<RuleResult> {
        let [target, dye] = self.roles();
        let [first, second] = self.pair()?;
        let ((cell, slot), (_, dye_slot)) = [(first, second), (second, first)]
            .into_iter()
            .find(|(a, b)| self.is(target, a.1) && self.is(dye, b.1))?;
        let colour = self.colour_name(dye_slot)?;
        let mut targets = self.model.members_of(target).iter().map(|member| member.item);
        let item = targets.find(|item| self.colour_name(item).is_some_and(|own| own == colour))?;
        self.made(|| Product { item, ..Product::copy_of(cell, slot) })
    }
}

/// The game's blend: the average colour, brightened to the average of the brightest channels.
fn blend(colours: impl Iterator<Item = i64>) -> i64 {
    let (mut sums, mut peaks, mut count) = ([0; 3], 0, 0);
    for colour in colours {
        let channels = [colour >> 16 & 255, colour >> 8 & 255, colour & 255];
        sums = std::array::from_fn(|channel| sums[channel] + channels[channel]);
        peaks += channels[0].max(channels[1]).max(channels[2]);
        count += 1;
    }
    let average = sums.map(|sum| (sum / count.max(1)) as f32);
    let peak = peaks as f32 / count as f32;
    let brightest = average[0].max(average[1]).max(average[2]);
    // Black divides 0 by 0, and NaN converts to 0.
    average.iter().fold(0, |colour, channel| colour << 8 | (channel * peak / brightest) as i64)
}
