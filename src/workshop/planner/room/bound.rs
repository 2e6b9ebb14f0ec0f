//! The most room that a half-decided split can still make. It may be too hopeful, and never too
//! gloomy.

use ahash::{AHashMap, RandomState};
use indexmap::IndexMap;

use super::split::Split;
use crate::value::Stack;
use crate::workshop::inventory::catalog::translate;
use crate::workshop::planner::batch::Batch;

/// Something that the batch is sure to add, or adds for each item that it consumes of some piles.
#[derive(Default)]
struct Addition {
    stated: u64,
    /// The piles whose remainder it is.
    left_by: Vec<usize>,
    /// The piles that it could join. Each item consumed of those makes room for one.
    joins: Vec<usize>,
    /// What the slots that it could join take now.
    room: u64,
    max_stack: u64,
}

pub(super) struct Bound {
    additions: Vec<Addition>,
    empty_slots: u64,
    /// By pile: what consuming an item takes off the weight, once its remainder is counted.
    relief: Vec<i128>,
    /// How much weight the consumed items must take off.
    excess_weight: Option<i128>,
    /// By want: the first want that it competes with for piles, however indirectly.
    circles: Vec<usize>,
}

impl Bound {
    pub fn new(batch: &Batch<'_>, split: &Split) -> Self {
        let (process, bag) = (batch.process(), batch.inventory);
        // Room and weight are the inventory's, so all is put in its item numbers.
        let in_bag = |stack: &Stack| translate(stack, batch.book, bag.book()).unwrap_or_default();
        let weight = |stack: &Stack| bag.weigh(stack, stack.count()) as i128;
        // A result that inherits may join any stack of its item, and its remainders are not
        // certain.
        let inherits = process.inherits();
        let key = |stack: &Stack| if inherits { Stack::new(stack.item(), 1) } else { stack.one() };

        let mut additions = IndexMap::<Stack, Addition, RandomState>::default();
        let stated: Vec<_> =
            process.stated_outputs(batch.times).iter().flatten().map(in_bag).collect();
        for output in &stated {
            additions.entry(key(output)).or_default().stated += u64::from(output.count());
        }
        let mut relief = Vec::with_capacity(split.piles.len());
        for (position, pile) in split.piles.iter().enumerate() {
            let remainder = process.remainder(0, &pile.one).filter(|_| !inherits);
            let remainder =
                in_bag(&remainder.map(|left| left.to_stack(&[&pile.one])).unwrap_or_default());
            relief.push(weight(&in_bag(&pile.one)) - weight(&remainder));
            additions.entry(key(&remainder)).or_default().left_by.push(position);
        }
        additions.swap_remove(&Stack::EMPTY);
        for (kind, addition) in &mut additions {
            // A result may inherit a stack size too, and the bound must allow for the largest.
            let donors =
                split.piles.iter().map(|pile| &pile.one).chain(&stated).filter(|_| inherits);
            let item = bag.book().item_by_id(kind.item());
            let sizes = donors.chain([kind]).filter_map(|stack| Some(item?.max_stack_of(stack)));
            addition.max_stack = sizes.max().unwrap_or(1).into();
        }
        for (position, pile) in split.piles.iter().enumerate() {
            if let Some(addition) = additions.get_mut(&key(&in_bag(&pile.one))) {
                addition.joins.push(position);
            }
        }
        for (_, held) in bag.slots().iter().enumerate().filter(|(slot, _)| !bag.is_equipped(*slot))
        {
            if let Some(addition) = additions.get_mut(&key(held)) {
                addition.room += addition.max_stack.saturating_sub(held.count().into());
            }
        }
        let allowance = |limit: u64| i128::from(limit.saturating_sub(bag.weight()));
        Self {
            additions: additions.into_values().collect(),
            // Burnt fuel may empty any of its slots, and take off any weight.
            empty_slots: (bag.slots().iter().filter(|stack| stack.is_empty()).count()
                + batch.fuel_slots()) as u64,
            relief,
            excess_weight: bag
                .weight_limit()
                .filter(|_| batch.fuel_slots() == 0)
                .map(|limit| stated.iter().map(weight).sum::<i128>() - allowance(limit)),
            circles: circles(split),
        }
    }

    /// The links from `open` on are still to be decided.
    pub fn may_fit(&self, split: &Split, open: usize) -> bool {
        // By pile: the most that may yet be consumed, and the circle of wants that would do it.
        let mut reach = vec![(0u64, 0); split.piles.len()];
        for link in split.links[open..].iter().filter(|link| link.consumes) {
            let most = reach[link.pile].0 + split.wants[link.want].lacking;
            reach[link.pile] = (most.min(split.piles[link.pile].spare), self.circles[link.want]);
        }
        let slots_needed = self.additions.iter().map(|addition| {
            let added = addition.stated
                + addition.left_by.iter().map(|&pile| split.piles[pile].consumed).sum::<u64>();
            let freed: u64 =
                addition.joins.iter().map(|&pile| split.piles[pile].consumed + reach[pile].0).sum();
            added.saturating_sub(addition.room + freed).div_ceil(addition.max_stack)
        });
        slots_needed.sum::<u64>() <= self.empty_slots + self.most_emptied(split, open, &reach)
            && self.excess_weight.is_none_or(|excess| excess <= self.most_relief(split, open))
    }

    /// Each circle spends what it still lacks on the slots that are cheapest to empty.
    fn most_emptied(&self, split: &Split, open: usize, reach: &[(u64, usize)]) -> u64 {
        let (mut emptied, mut prices) = (0, Vec::new());
        for (pile, &(reach, circle)) in split.piles.iter().zip(reach) {
            let mut through = 0u64;
            for &(_, count) in &pile.stacks[..pile.emptiable] {
                through = through.saturating_add(count);
                match through.saturating_sub(pile.consumed) {
                    0 => emptied += 1,
                    rest if rest <= reach => prices.push((rest.min(count), circle)),
                    _ => break,
                }
            }
        }
        let mut funds = vec![0; split.wants.len()];
        for same in split.links[open..].chunk_by(|a, b| a.want == b.want) {
            if same.iter().any(|link| link.consumes) {
                funds[self.circles[same[0].want]] += split.wants[same[0].want].lacking;
            }
        }
        prices.sort_unstable();
        for (price, circle) in prices {
            if price <= funds[circle] {
                funds[circle] -= price;
                emptied += 1;
            }
        }
        emptied
    }

    /// Each want takes what it still lacks from its best piles, as if no other wanted them.
    fn most_relief(&self, split: &Split, open: usize) -> i128 {
        let so_far = split
            .piles
            .iter()
            .zip(&self.relief)
            .map(|(pile, relief)| i128::from(pile.consumed) * relief);
        let mut total: i128 = so_far.sum();
        for same in split.links[open..].chunk_by(|a, b| a.want == b.want) {
            let offer = |link: &super::split::Link| {
                (
                    if link.consumes { self.relief[link.pile] } else { 0 },
                    split.piles[link.pile].spare,
                )
            };
            let mut offers: Vec<_> = same.iter().map(offer).collect();
            offers.sort_unstable();
            let mut lacking = split.wants[same[0].want].lacking;
            for (relief, spare) in offers.into_iter().rev() {
                total += relief * i128::from(spare.min(lacking));
                lacking -= spare.min(lacking);
            }
        }
        total
    }
}

fn circles(split: &Split) -> Vec<usize> {
    let mut circles: Vec<usize> = (0..split.wants.len()).collect();
    let mut first_want = AHashMap::new();
    for link in split.links.iter().filter(|link| link.consumes) {
        let own = circles[link.want];
        let other = circles[*first_want.entry(link.pile).or_insert(link.want)];
        if own != other {
            circles
                .iter_mut()
                .filter(|circle| **circle == own.max(other))
                .for_each(|circle| *circle = own.min(other));
        }
    }
    circles
}
