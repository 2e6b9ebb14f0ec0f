//! Stars, their fade colours, and rockets.

use super::{Attempt, RuleResult};
use crate::define::Dialect;
use crate::value::{Data, Slot, Value};

/// NBT stores a shape as its position here.
const SHAPES: [&str; 5] = ["small_ball", "large_ball", "star", "creeper", "burst"];

impl<S: Slot> Attempt<'_, S> {
    fn explosion_key(&self) -> &'static str {
        self.dialect.pick("minecraft:firework_explosion", "Explosion")
    }

    fn shaped_explosion(&self, shape: usize) -> Data {
        let (key, value) =
            self.dialect.pick(("shape", SHAPES[shape].into()), ("Type", Value::Int(shape as i64)));
        Data::new().with(key, value)
    }

    pub(super) fn firework_star(&self) -> Option<RuleResult> {
        let [fuel, dye, trail, twinkle, shapes @ ..] = self.roles::<8>();
        let (mut singles, mut dyes, mut shape) = ([0; 3], 0, None);
        for (_, slot) in self.grid.occupied() {
            if let Some(role) = [fuel, trail, twinkle].iter().position(|&role| self.is(role, slot))
            {
                singles[role] += 1;
            } else if let Some(role) = shapes.iter().position(|&role| self.is(role, slot)) {
                shape.replace(role + 1).is_none().then_some(())?;
            } else {
                self.rgb(dye, slot)?;
                dyes += 1;
            }
        }
        let [1, trails @ 0..=1, twinkles @ 0..=1] = singles else { return None };
        (dyes > 0).then_some(())?;
        self.made(|| {
            let colours: Vec<_> = self.rgb_of_all(dye, None).map(Value::Int).collect();
            let mut explosion = self
                .shaped_explosion(shape.unwrap_or(0))
                .with(self.dialect.pick("colors", "Colors"), colours);
            for (count, key) in [
                (trails, self.dialect.pick("has_trail", "Trail")),
                (twinkles, self.dialect.pick("has_twinkle", "Flicker")),
            ] {
                if count == 1 {
                    explosion.insert(key, true);
                }
            }
            self.stated().with(self.explosion_key(), explosion)
        })
    }

    pub(super) fn firework_fade(&self) -> Option<RuleResult> {
        let [target, dye] = self.roles();
        let ((cell, star), _) =
            self.one_among(|slot| self.is(target, slot), |slot| self.rgb(dye, slot).is_some())?;
        let explosion =
            star.data_value(self.explosion_key()).and_then(|value| value.as_map().cloned());
        (explosion.is_some() || self.dialect != Dialect::Legacy).then_some(())?;
        self.made(|| {
            let colours: Vec<_> = self.rgb_of_all(dye, Some(cell)).map(Value::Int).collect();
            let faded = explosion
                .unwrap_or_else(|| self.shaped_explosion(0))
                .with(self.dialect.pick("fade_colors", "FadeColors"), colours);
            self.transmuted((cell, star)).with(self.explosion_key(), faded)
        })
    }

    pub(super) fn firework_rocket(&self) -> Option<RuleResult> {
        let roles = self.roles::<3>();
        let role_of = |slot: &S| roles.iter().position(|&role| self.is(role, slot));
        let mut counts = [0; 3];
        for (_, slot) in self.grid.occupied() {
            counts[role_of(slot)?] += 1;
        }
        let [flight @ 1..=3, 1, stars] = counts else { return None };
        self.made(|| {
            if stars == 0 && self.dialect == Dialect::Legacy {
                return self.stated();
            }
            let stars = self.grid.occupied().filter(|(_, slot)| role_of(slot) == Some(2));
            let explosions: Vec<_> =
                stars.filter_map(|(_, star)| star.data_value(self.explosion_key())).collect();
            let mut fireworks =
                Data::new().with(self.dialect.pick("flight_duration", "Flight"), flight);
            if !explosions.is_empty() {
                fireworks.insert(self.dialect.pick("explosions", "Explosions"), explosions);
            }
            self.stated().with(self.dialect.pick("minecraft:fireworks", "Fireworks"), fireworks)
        })
    }
}
