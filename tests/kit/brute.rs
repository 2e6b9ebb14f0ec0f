//! The can-make answers by brute force. It rests on Hall's theorem, and shares nothing with the
//! engine's flow.

use craftdex::{Ingredient, Recipe, Stack, Window};

/// The slots that suit a demand, as bits, and how many items it needs.
pub type Demand = (u64, u64);

pub fn suited(slots: &[Stack], suits: impl Fn(&Stack) -> bool) -> u64 {
    slots
        .iter()
        .enumerate()
        .map(|(at, stack)| u64::from(!stack.is_empty() && suits(stack)) << at)
        .sum()
}

/// Demands can all be met when no set of them needs more than the slots that suit it hold.
pub fn can_meet(demands: &[Demand], supplies: &[u64]) -> bool {
    (1..1u32 << demands.len()).all(|set| {
        let chosen = demands.iter().enumerate().filter(|(at, _)| set >> at & 1 != 0);
        let (slots, needed) = chosen
            .fold((0, 0), |(slots, needed), (_, demand)| (slots | demand.0, needed + demand.1));
        needed <= supplies.iter().enumerate().map(|(at, count)| (slots >> at & 1) * count).sum()
    })
}

fn counts(slots: &[Stack]) -> Vec<u64> {
    slots.iter().map(|stack| stack.count().into()).collect()
}

/// For a tool, how many crafts one item serves.
pub type Lasts<'a> = &'a dyn Fn(&Stack) -> Option<u64>;

/// Where no item is its own remainder, or for one craft.
pub fn can_make(recipe: Recipe<'_>, slots: &[Stack], times: u64) -> bool {
    can_make_with(recipe, slots, times, &|_| None)
}

pub fn can_make_with(recipe: Recipe<'_>, slots: &[Stack], times: u64, lasts: Lasts<'_>) -> bool {
    let uses = |stack: &Stack| {
        u64::from(stack.count()) * lasts(stack).map_or(1, |crafts| crafts.min(times))
    };
    let supplies: Vec<_> = slots.iter().map(uses).collect();
    let mut choices: Vec<Vec<Demand>> = vec![Vec::new()];
    for group in recipe.requires() {
        let needed = u64::from(group.quantity) * if group.keep { 1 } else { times };
        let like = |kind: &Stack| {
            suited(slots, |stack| {
                group.ingredient.accepts(stack)
                    && (group.mix || (stack.item(), stack.aux()) == (kind.item(), kind.aux()))
            })
        };
        let mut options: Vec<u64> = slots.iter().map(like).filter(|&suited| suited != 0).collect();
        options.sort_unstable();
        options.dedup();
        choices = choices
            .iter()
            .flat_map(|before| {
                options.iter().map(move |&option| [&before[..], &[(option, needed)]].concat())
            })
            .collect();
    }
    choices.iter().any(|demands| !demands.is_empty() && can_meet(demands, &supplies))
}

/// Gives nothing where tools alone suffice, so that there is no largest.
pub fn largest_batch(recipe: Recipe<'_>, slots: &[Stack], lasts: Lasts<'_>) -> Option<u64> {
    let life = |stack: &Stack| lasts(stack).filter(|&crafts| crafts < u64::MAX).unwrap_or(1);
    let items: u64 = slots.iter().map(|stack| u64::from(stack.count()) * life(stack)).sum();
    (1..=items + 1)
        .find(|&times| !can_make_with(recipe, slots, times, lasts))
        .map(|times| times - 1)
}

fn filled_cells(
    recipe: Recipe<'_>,
    window: Window,
) -> impl Iterator<Item = (usize, Ingredient<'_>)> {
    recipe
        .cells_in(window)
        .into_iter()
        .flatten()
        .enumerate()
        .filter_map(|(cell, ingredient)| Some((cell, ingredient?)))
}

/// Fills each cell in turn, if that leaves the earlier ones filled.
pub fn missing(recipe: Recipe<'_>, window: Window, slots: &[Stack]) -> Vec<usize> {
    let mut filled = Vec::new();
    let is_missing = |(_, ingredient): &(usize, Ingredient<'_>)| {
        filled.push((suited(slots, |stack| ingredient.accepts(stack)), 1));
        !can_meet(&filled, &counts(slots)) && filled.pop().is_some()
    };
    filled_cells(recipe, window).filter(is_missing).map(|(cell, _)| cell).collect()
}

/// Whether every cell can hold `times` of one stackable kind.
pub fn can_place(
    recipe: Recipe<'_>,
    window: Window,
    slots: &[Stack],
    times: u32,
    max_stack: impl Fn(&Stack) -> u32,
    lasts: Lasts<'_>,
) -> bool {
    let cells_filled = |(at, stack): (usize, &Stack)| {
        let is_first = !slots[..at].iter().any(|other| other.stacks_with(stack));
        let total: u32 =
            slots.iter().filter(|other| other.stacks_with(stack)).map(Stack::count).sum();
        let per_cell = if lasts(stack).is_some() { 1 } else { times };
        let serves = lasts(stack).unwrap_or(max_stack(stack).into()) >= times.into();
        if is_first && serves { u64::from(total / per_cell) } else { 0 }
    };
    let demands: Vec<_> = filled_cells(recipe, window)
        .map(|(_, ingredient)| (suited(slots, |stack| ingredient.accepts(stack)), 1))
        .collect();
    can_meet(&demands, &slots.iter().enumerate().map(cells_filled).collect::<Vec<_>>())
}
