//! The check of a plan against its stock and its goal.

use super::replay::{Replay, Trade};
use super::steps::Step;
use crate::book::Book;
use crate::value::Lot;

/// What is held at the end besides the goal, by item number. Gives nothing unless the steps can be
/// played on `held`, which has each pile once, and reach the goal.
pub(super) fn leftovers(
    book: &Book,
    mut held: Vec<Lot>,
    steps: &[Step],
    goal: &[Lot],
) -> Option<Vec<Lot>> {
    let kind = |lot: &Lot| (lot.stack.item(), lot.stack.aux());
    let of_kind = |held: &[Lot], lot: &Lot| {
        held.partition_point(|own| kind(own) < kind(lot))
            ..held.partition_point(|own| kind(own) <= kind(lot))
    };
    held.sort_by_key(kind);
    let mut gains = Vec::new();
    for Trade { needed, kept, gained } in Replay::new(&book.views().model, steps)?.trades()? {
        if needed.count > 0 {
            let alike = of_kind(&held, &needed);
            let pile = held[alike].iter_mut().find(|own| own.stack == needed.stack)?;
            pile.count = pile.count.checked_sub(needed.count)? + kept;
        }
        gains.extend(gained);
    }
    for gain in gains {
        let alike = of_kind(&held, &gain);
        match held[alike.clone()].iter_mut().find(|own| own.stack == gain.stack) {
            Some(pile) => pile.count = pile.count.checked_add(gain.count)?,
            None => held.insert(alike.end, gain),
        }
    }
    // Goals that ask for one pile choose first.
    for is_plain in [false, true] {
        for wanted in goal.iter().filter(|lot| lot.stack.is_plain() == is_plain) {
            let (alike, mut lacking) = (of_kind(&held, wanted), wanted.count);
            let piles = &mut held[alike];
            piles.sort_by_key(|own| own.stack.damage());
            for pile in piles.iter_mut().filter(|own| is_plain || own.stack == wanted.stack) {
                (lacking, pile.count) =
                    (lacking.saturating_sub(pile.count), pile.count.saturating_sub(lacking));
            }
            (lacking == 0).then_some(())?;
        }
    }
    held.retain(|lot| lot.count > 0);
    Some(held)
}
