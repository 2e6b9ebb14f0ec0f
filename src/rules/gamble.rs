//! The part of a batch that hangs on chances.
//!
//! A batch always takes all of its inputs. One that a roll spares is then handed back, so that a
//! lucky batch differs from an unlucky one only in what it adds.

use super::batch::{Pick, by_input};
use super::rolls::{Luck, RolledFor};
use super::{Output, Process};
use crate::value::{Piles, Stack};

/// What rolls add to all that is certain.
#[derive(Clone, Debug, Default)]
pub(crate) struct Winnings {
    /// Outputs, and the remainders of inputs that were consumed by chance.
    pub won: Vec<Stack>,
    /// Inputs that were not.
    pub spared: Vec<Stack>,
}

impl Winnings {
    pub fn all(&self) -> impl Iterator<Item = &Stack> {
        self.won.iter().chain(&self.spared)
    }
}

impl Output {
    /// How many items of it these crafts give. `position` is its place among the outputs.
    pub(crate) fn rolled(&self, position: usize, luck: Luck) -> u64 {
        let count = self.stack.count();
        let (rolls, per_hit) = if self.rolls_each { (count, 1) } else { (1, count) };
        luck.hits(RolledFor::Output(position), self.chance, rolls) * u64::from(per_hit)
    }
}

impl Process<'_> {
    /// The batch's counts have been checked. Without `luck` it gives the most of everything, which
    /// no one roll does: what there must be room for.
    pub fn winnings(self, times: u32, picks: &[Pick], luck: Option<Luck>) -> Winnings {
        if !self.has_chances() {
            return Winnings::default();
        }
        let (mut won, mut spared) = (Piles::default(), Piles::default());
        for (position, output) in self.outputs().enumerate() {
            if !output.chance.is_certain() {
                let most = output.stack.count() * times;
                let count = luck.map_or(most, |luck| output.rolled(position, luck) as u32);
                won.add(output.stack.with_count(count));
            }
        }
        let inputs = by_input(picks).zip(self.inputs()).enumerate();
        for (position, (picks, input)) in
            inputs.filter(|(_, (_, input))| !input.chance.is_certain())
        {
            let hits = luck.map(|luck| luck.hits(RolledFor::Input(position), input.chance, 1));
            let mut due = hits.map(|hits| hits as u32 * input.quantity);
            for Pick { stack, .. } in picks {
                let consumed = due.map_or(stack.count(), |due| due.min(stack.count()));
                due = due.map(|due| due - consumed);
                if self.hands_back_whole(stack.item()) {
                    continue;
                }
                spared.add(stack.clone().with_count(stack.count() - due.map_or(0, |_| consumed)));
                if let Some(remainder) = self.remainder(0, stack) {
                    won.add(remainder.to_stack(&[stack]).with_count(consumed));
                }
            }
        }
        Winnings { won: won.into_stacks(), spared: spared.into_stacks() }
    }
}
