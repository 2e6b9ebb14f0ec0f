//! How a batch's demands are split among the piles of an inventory, while that is being decided.

use std::ops::RangeInclusive;

use crate::can_make::supply::Demand;
use crate::value::{Portions, Stack};
use crate::workshop::planner::batch::{Batch, Prefer, Share};

/// The free items that could share a slot.
pub(super) struct Pile {
    /// One of them, with the item number of the crafter's book.
    pub one: Stack,
    /// Each of the holdings' stacks and its uses. Those that can be emptied come first, smallest
    /// first.
    pub stacks: Vec<(usize, u64)>,
    /// How many of the first stacks have their slots to themselves.
    pub emptiable: usize,
    pub is_tool: bool,
    /// The uses that no demand has yet.
    pub spare: u64,
    /// How many items are consumed so far.
    pub consumed: u64,
}

/// Inputs that are interchangeable, and what they still lack.
pub(super) struct Want {
    inputs: Vec<usize>,
    demand: Demand,
    pub lacking: u64,
}

/// A pile that serves a want.
pub(super) struct Link {
    pub want: usize,
    pub pile: usize,
    /// Whether its uses consume items.
    pub consumes: bool,
    uses: u64,
}

pub(super) struct Split {
    pub piles: Vec<Pile>,
    pub wants: Vec<Want>,
    /// Sorted by want.
    pub links: Vec<Link>,
    stacks: usize,
}

impl Split {
    pub fn new(batch: &Batch<'_>, demands: &[Demand]) -> Self {
        let (wants, piles) = (wants(batch, demands), piles(batch, demands));
        let (supply, mut links) = (batch.supply(), Vec::new());
        for (want, Want { demand, .. }) in wants.iter().enumerate() {
            for (pile, Pile { stacks, is_tool, .. }) in piles.iter().enumerate() {
                if supply.serves(&supply.holdings.stacks[stacks[0].0], demand) {
                    links.push(Link { want, pile, consumes: !demand.is_kept && !is_tool, uses: 0 });
                }
            }
        }
        let stacks = piles.iter().map(|pile| pile.stacks.len()).sum();
        Self { piles, wants, links, stacks }
    }

    /// What one look at all of it costs.
    pub fn size(&self) -> usize {
        self.stacks + self.links.len()
    }

    /// The uses that a link may give, so that the later links of its want can still give the rest.
    pub fn choices(&self, link: usize) -> RangeInclusive<u64> {
        let Link { want, pile, .. } = self.links[link];
        let later = self.links[link + 1..].iter().take_while(|later| later.want == want);
        let elsewhere =
            later.map(|later| self.piles[later.pile].spare).fold(0, u64::saturating_add);
        let lacking = self.wants[want].lacking;
        lacking.saturating_sub(elsewhere)..=lacking.min(self.piles[pile].spare)
    }

    /// Sets what a link gives, in place of what it gave.
    pub fn give(&mut self, link: usize, uses: u64) {
        let link = &mut self.links[link];
        let before = std::mem::replace(&mut link.uses, uses);
        let (want, pile) = (&mut self.wants[link.want], &mut self.piles[link.pile]);
        want.lacking = want.lacking + before - uses;
        pile.spare = pile.spare + before - uses;
        if link.consumes {
            pile.consumed = pile.consumed - before + uses;
        }
    }

    /// The stacks and inputs that the links stand for, once no want lacks anything. Kept wants come
    /// last, so they take from a pile only after its smallest stacks have been consumed.
    pub fn shares(&self) -> Vec<Share> {
        let mut from: Vec<_> =
            self.piles.iter().map(|pile| Portions(pile.stacks.clone().into())).collect();
        let inputs =
            |want: &Want| want.inputs.iter().map(|&input| (input, want.demand.amount)).collect();
        let mut to: Vec<_> = self.wants.iter().map(|want| Portions(inputs(want))).collect();
        let mut shares = Vec::new();
        for link in &self.links {
            for (input, wanted) in to[link.want].take(link.uses) {
                let taken = from[link.pile].take(wanted);
                shares.extend(taken.map(|(stack, uses)| Share { input, stack, uses: uses as u32 }));
            }
        }
        shares
    }

    /// Whether the results could depend on which stacks meet in the same craft, which is not
    /// searched. That takes several crafts, and several piles in one of several cells that may
    /// carry the result.
    pub fn pairing_matters(&self, batch: &Batch<'_>) -> bool {
        let (model, carrier) = (&batch.views().model, batch.process().carrier());
        let used = self.links.iter().filter(|link| link.uses > 0).collect::<Vec<_>>();
        let may_carry = |cell: &&[&Link]| {
            cell.iter().any(|link| model.accepts(carrier, &self.piles[link.pile].one))
        };
        let carriers: Vec<_> = used.chunk_by(|a, b| a.want == b.want).filter(may_carry).collect();
        batch.process().row().keep != crate::store::model::RecipeRow::KEEP_FIRST
            && carriers.iter().filter(|cell| cell.len() > 1).count() > 1
    }
}

/// Consumed wants first.
fn wants(batch: &Batch<'_>, demands: &[Demand]) -> Vec<Want> {
    // Where the result takes something from a cell, or a roll may spare it, it matters which cell
    // gets which stack.
    let can_merge = !batch.process().inherits() && !batch.process().has_chances();
    let mut wants = Vec::<Want>::new();
    for (input, &demand) in demands.iter().enumerate() {
        match wants.iter_mut().find(|want| can_merge && want.demand == demand) {
            Some(want) => {
                want.inputs.push(input);
                want.lacking += demand.amount;
            }
            None => wants.push(Want { inputs: vec![input], demand, lacking: demand.amount }),
        }
    }
    wants.sort_by_key(|want| want.demand.is_kept);
    wants
}

fn piles(batch: &Batch<'_>, demands: &[Demand]) -> Vec<Pile> {
    let supply = batch.supply();
    let is_alone = |stack: usize| {
        let held = &supply.holdings.stacks[stack];
        !held.is_lent && held.count == batch.stack_in(stack).count()
    };
    let held = |stack: usize| &supply.holdings.stacks[stack];
    let portions = batch
        .stacks_by(Prefer::SmallStacks)
        .into_iter()
        .filter(|&stack| demands.iter().any(|demand| supply.serves(held(stack), demand)))
        .map(|stack| {
            let pile = (batch.stack_in(batch.slot_of(stack)).one(), held(stack).is_lent);
            (pile, stack, supply.uses_of(held(stack)))
        });
    let pile = |((one, _), portions): ((Stack, bool), Portions<usize>)| {
        let (spare, mut stacks) = (portions.total(), Vec::from(portions.0));
        let is_tool = supply.is_tool(held(stacks[0].0));
        stacks.sort_by_key(|&(stack, _)| !is_alone(stack));
        let emptiable = stacks.partition_point(|&(stack, _)| is_alone(stack));
        Pile { one, stacks, emptiable, is_tool, spare, consumed: 0 }
    };
    Portions::by_pile(portions).into_iter().map(pile).collect()
}
