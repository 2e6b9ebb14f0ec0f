//! What steps need and leave, worked out from the book alone. It shares no code with the search, so
//! it is the last word on every plan, and it is how a crafter carries one out.

use ahash::{AHashMap, RandomState};
use indexmap::IndexMap;

use super::steps::{Crafts, Lot, Step};
use crate::model::Model;
use crate::process::remainder_of;
use crate::value::{Stack, UNBREAKABLE};

/// What steps do to one pile. A tool that they wear is counted in uses, and all else in items.
#[derive(Clone, Copy, Default)]
struct Swing {
    /// How much must be there before.
    needed: i128,
    change: i128,
    /// The part of the change that is wear.
    worn: i128,
}

impl Swing {
    fn taking(amount: i128) -> Self {
        Self { needed: amount, change: -amount, worn: 0 }
    }

    fn then(self, next: Self) -> Option<Self> {
        Some(Self {
            needed: self.needed.max(next.needed.checked_sub(self.change)?),
            change: self.change.checked_add(next.change)?,
            worn: self.worn.checked_add(next.worn)?,
        })
    }

    /// A pile that shrinks is tightest in the last round, and any other in the first.
    fn repeated(self, times: i128) -> Option<Self> {
        Some(Self {
            needed: self.needed.checked_sub(self.change.min(0).checked_mul(times - 1)?)?,
            change: self.change.checked_mul(times)?,
            worn: self.worn.checked_mul(times)?,
        })
    }
}

/// By one item of each pile.
type Swings = IndexMap<Stack, Swing, RandomState>;

pub(crate) struct Replay<'a> {
    model: &'a Model<'a>,
    /// By worn tool: how many of its uses whole crafts can spend.
    lives: AHashMap<Stack, i128>,
    swings: Swings,
}

/// What a plan does with one pile.
pub(crate) struct Trade {
    /// How many items must be there, and how many of those are as they were at the end.
    pub needed: Lot,
    pub kept: u64,
    /// What there is at the end besides.
    pub gained: Vec<Lot>,
}

impl<'a> Replay<'a> {
    /// Gives nothing if a step does not fit its recipe, or a count is too large.
    pub fn new(model: &'a Model<'a>, steps: &[Step]) -> Option<Self> {
        let mut lives = AHashMap::new();
        for (crafts, _) in Step::flatten(steps).filter(|_| model.has_wear) {
            for (tool, wear) in crafts.wears() {
                let step = lives.entry(tool.stack).or_insert(0);
                *step = num_integer::gcd(*step, wear.into());
            }
        }
        for (tool, life) in &mut lives {
            let uses = i128::from(model.uses_left(tool));
            *life = Some(uses - uses % *life).filter(|&life| life > 0)?;
        }
        let mut replay = Self { model, lives, swings: Swings::default() };
        replay.swings = replay.swings_of(steps)?;
        Some(replay)
    }

    fn unit(&self, one: &Stack) -> i128 {
        if self.lives.is_empty() { 1 } else { self.lives.get(one).copied().unwrap_or(1) }
    }

    fn swings_of(&self, steps: &[Step]) -> Option<Swings> {
        let mut swings = Swings::with_capacity_and_hasher(14, RandomState::with_seeds(0, 0, 0, 0));
        let mut add = |one: Stack, next: Swing| {
            let swing = swings.entry(one).or_default();
            *swing = swing.then(next)?;
            Some(())
        };
        for step in steps {
            match step {
                Step::Craft(crafts) => self.craft(crafts, &mut add)?,
                Step::Repeat { times: 0, .. } => return None,
                Step::Repeat { times, steps } => {
                    let round = self.swings_of(steps)?;
                    round
                        .into_iter()
                        .try_for_each(|(one, swing)| add(one, swing.repeated((*times).into())?))?
                }
            }
        }
        Some(swings)
    }

    fn craft(
        &self,
        crafts: &Crafts,
        add: &mut impl FnMut(Stack, Swing) -> Option<()>,
    ) -> Option<()> {
        let (process, times) = (crafts.recipe().process(), i128::from(crafts.times()));
        (times > 0 && process.is_filled_by(1, &crafts.picks)).then_some(())?;
        let level = |stack: &Stack, times: i128| {
            (i128::from(stack.count()) * self.unit(&stack.one())).checked_mul(times)
        };
        let giving = |amount: i128| Swing { change: amount, ..Swing::default() };
        for (input, stack) in crafts.filled().filter(|(input, _)| !input.is_kept) {
            let worn = (input.wear == 0 || stack.count() == 1)
                .then_some(i128::from(input.wear) * times)?;
            add(
                stack.one(),
                if worn > 0 {
                    Swing { worn, ..Swing::taking(worn) }
                } else {
                    Swing::taking(level(stack, times)?)
                },
            )?;
        }
        let mut ticks = 0;
        for Lot { stack, count } in crafts.fuel() {
            let lasts = self.model.fuel_ticks(self.model.item(stack.item())?, stack)
                / process.fire()?.speed;
            ticks += i128::from(lasts) * i128::from(*count);
            add(stack.clone(), Swing::taking(level(stack, (*count).into())?))?;
        }
        if !crafts.fuel().is_empty()
            && ticks < i128::from(process.fire()?.ticks).checked_mul(times)?
        {
            return None;
        }
        for Lot { stack, count } in crafts.keeps() {
            let needed = i128::from(count - 1) * self.unit(&stack) + 1;
            add(stack, Swing { needed, ..Swing::default() })?;
        }
        for made in process.one_craft(&crafts.picks)? {
            add(made.one(), giving(level(&made, times)?))?;
        }
        for Lot { stack, count } in crafts.fuel() {
            if let Some(left) =
                remainder_of(self.model, 0, stack).map(|left| left.to_stack(&[stack]))
            {
                add(left.one(), giving(level(&left, (*count).into())?))?;
            }
        }
        Some(())
    }

    /// One for each pile that the steps touch. Gives nothing if a count is too large.
    pub fn trades(&self) -> Option<Vec<Trade>> {
        self.swings.iter().map(|(one, swing)| self.trade(one, swing)).collect()
    }

    fn trade(&self, one: &Stack, swing: &Swing) -> Option<Trade> {
        let unit = self.unit(one);
        let needed =
            if unit == 1 { swing.needed } else { (swing.needed.checked_add(unit - 1)?) / unit };
        let mut whole = needed.checked_mul(unit)?.checked_add(swing.change)?;
        let mut gained = Vec::new();
        if swing.worn > 0 {
            let (uses, lot) = (self.model.uses_left(one), |damage: i128, count: i128| {
                let tool = one.clone().with_damage(one.damage().saturating_add(damage as u32));
                Some(Lot::new(&tool, count.try_into().ok()?))
            });
            whole /= unit;
            if uses == UNBREAKABLE {
                whole += (swing.worn + unit - 1) / unit;
            } else {
                // A tool with too few uses for one more craft is not broken.
                let stubs = if unit < uses.into() { swing.worn / unit } else { 0 };
                gained.extend([
                    lot(unit, stubs)?,
                    lot(swing.worn % unit, (swing.worn % unit).min(1))?,
                ]);
            }
        }
        let (needed, whole) = (u64::try_from(needed).ok()?, u64::try_from(whole).ok()?);
        gained.extend((whole > needed).then(|| Lot::new(one, whole - needed)));
        gained.retain(|lot| lot.count > 0);
        Some(Trade { needed: Lot::new(one, needed), kept: whole.min(needed), gained })
    }
}
