//! Workshop recipes at one station, where the inputs of one craft of one also satisfy the other. A
//! machine that is being filled for the larger may then run the smaller.

use ahash::AHashSet;
use rayon::prelude::*;

use super::common::common_member;
use super::overlap::Witness;
use super::{Checker, Finding, same_result};
use crate::can_make::flow::Flow;
use crate::can_make::list::Counter;
use crate::can_make::solver::Verdict;
use crate::define::WORKSHOP;
use crate::store::model::{GroupRow, MemberRow};
use crate::store::{Layout, Model, RecipeRow, members_for};
use crate::value::{ANY_AUX, Piles, RecipeNo, Stack};

/// A group, perhaps narrowed to the one item that it takes.
#[derive(Clone, Copy)]
struct NarrowedGroup<'a> {
    members: &'a [MemberRow],
    quantity: u64,
    mixes: bool,
}

impl Checker<'_> {
    /// One for each recipe that can lose, in book order.
    pub fn machine_findings(&self) -> Vec<Finding> {
        let model = &self.views.model;
        // At the station that needs no name, a player asks for a recipe by its own.
        let can_lose = |row: &RecipeRow| {
            let station = model.station(row.station);
            row.layout() == Layout::Workshop
                && !station.player_picks()
                && (station.is_machine() || model.station_name(row.station) != WORKSHOP)
        };
        let losers: Vec<_> = model.numbered_recipes().filter(|(_, row)| can_lose(row)).collect();
        let finding = |counter: &mut Counter, &(loser, _): &(RecipeNo, &RecipeRow)| {
            let differs = |winner: RecipeNo| !same_result(self.views, winner, loser);
            let mut rivals = self.machine_rivals(loser);
            rivals.sort_by_key(|&winner| !differs(winner));
            let (winner, cells) = rivals
                .into_iter()
                .find_map(|winner| Some((winner, self.beats(winner, loser, counter)?)))?;
            Some(Finding {
                winner,
                loser,
                witness: Witness { width: cells.len(), cells },
                same_result: !differs(winner),
                unreachable: always_satisfies(model, loser, winner).then_some(true),
            })
        };
        losers.par_iter().map_init(|| Counter::new(self.views), finding).flatten_iter().collect()
    }

    /// All that beat a workshop recipe, best first.
    pub(super) fn machine_beaters(&self, loser: RecipeNo) -> Vec<RecipeNo> {
        let (mut rivals, counter) = (self.machine_rivals(loser), &mut Counter::new(self.views));
        rivals.retain(|&winner| self.beats(winner, loser, counter).is_some());
        rivals
    }

    /// The station's other workshop recipes that could do with items of this one, best first.
    fn machine_rivals(&self, loser: RecipeNo) -> Vec<RecipeNo> {
        let (model, index) = (&self.views.model, &self.views.index);
        let shared: AHashSet<_> =
            index.needs_of(loser).iter().flat_map(|need| self.neighbours(need.counted)).collect();
        let filed = shared.iter().flat_map(|&counted| index.counted[counted].filed.of(index.filed));
        let is_rival = |&recipe: &RecipeNo| {
            let row = model.recipe(recipe);
            (row.station, row.layout()) == (model.recipe(loser).station, Layout::Workshop)
                && recipe != loser
                && index.needs_of(recipe).iter().all(|need| shared.contains(&need.counted))
        };
        let all = filed.map(|user| user.recipe).chain(index.always_searched.iter().copied());
        let mut rivals: Vec<_> = all.filter(is_rival).collect();
        rivals.sort_unstable_by_key(|&recipe| self.rank(recipe));
        rivals
    }

    /// Inputs for one craft of `loser` that `winner` can run on. Of two that need equally many
    /// items, either satisfies the other, and the better one wins.
    fn beats(
        &self,
        winner: RecipeNo,
        loser: RecipeNo,
        counter: &mut Counter,
    ) -> Option<Vec<Stack>> {
        let model = &self.views.model;
        let (mut wants, offers) = (wants(model, winner), wants(model, loser));
        let size =
            |wants: &[NarrowedGroup<'_>]| wants.iter().map(|want| want.quantity).sum::<u64>();
        if (size(&wants), self.rank(winner)) > (size(&offers), self.rank(loser)) {
            return None;
        }
        let winners = wants.len();
        wants.extend(offers);
        let mut is_proof = |stacks: &[Stack]| {
            counter.fill(self.views, stacks);
            [winner, loser]
                .iter()
                .all(|&recipe| counter.verdict(self.views, recipe) != Verdict::Missing)
        };
        narrow(model, &mut wants, winners, &mut model.book[0].search_limit.clone(), &mut is_proof)
    }
}

fn wants<'a>(model: &Model<'a>, recipe: RecipeNo) -> Vec<NarrowedGroup<'a>> {
    let want = |group: &GroupRow| NarrowedGroup {
        members: model.members_of(group.ingredient),
        quantity: group.quantity.into(),
        mixes: group.mixes(),
    };
    model.groups_of(model.recipe(recipe)).iter().map(want).collect()
}

/// Tries each item for each group that does not mix, where letting them all mix gives no proof. The
/// first `winners` of the wants are the winner's.
fn narrow(
    model: &Model<'_>,
    wants: &mut [NarrowedGroup<'_>],
    winners: usize,
    budget: &mut u32,
    is_proof: &mut impl FnMut(&[Stack]) -> bool,
) -> Option<Vec<Stack>> {
    *budget = budget.checked_sub(1)?;
    let stacks = share(model, &wants[..winners], &wants[winners..])?;
    if is_proof(&stacks) {
        return Some(stacks);
    }
    let open = wants.iter().position(|want| !want.mixes && want.members.len() > 1)?;
    let whole = wants[open].members;
    let found = whole.chunks(1).find_map(|only| {
        wants[open].members = only;
        narrow(model, wants, winners, budget, is_proof)
    });
    wants[open].members = whole;
    found
}

/// Items for the `offers`, among which are items for all the `wants`.
fn share(
    model: &Model<'_>,
    wants: &[NarrowedGroup<'_>],
    offers: &[NarrowedGroup<'_>],
) -> Option<Vec<Stack>> {
    let both = |offer: usize, want: usize| {
        common_member(model, offers[offer].members, wants[want].members)
    };
    let flow = meet(wants, offers, |offer, want| both(offer, want).is_some())?;
    let mut stacks = Piles::default();
    for (position, offer) in offers.iter().enumerate() {
        let (mut rest, mut item) = (offer.quantity, model.example(offer.members.first()?));
        for (_, want, amount) in flow.sent().filter(|&(sender, ..)| sender == position) {
            (rest, item) = (rest - amount, both(position, want)?);
            stacks.add(item.clone().with_count(amount as u32));
        }
        stacks.add(item.with_count(rest as u32));
    }
    Some(stacks.into_stacks())
}

fn meet(
    wants: &[NarrowedGroup<'_>],
    offers: &[NarrowedGroup<'_>],
    serves: impl Fn(usize, usize) -> bool,
) -> Option<Flow> {
    let mut flow = Flow::default();
    flow.reset(wants.iter().map(|want| want.quantity));
    for (position, offer) in offers.iter().enumerate() {
        flow.send(
            position,
            offer.quantity,
            (0..wants.len()).filter(|&want| serves(position, want)),
        );
    }
    flow.is_full().then_some(flow)
}

/// True only if `winner` can run on any inputs of `loser`.
fn always_satisfies(model: &Model<'_>, loser: RecipeNo, winner: RecipeNo) -> bool {
    let (offers, wants) = (wants(model, loser), wants(model, winner));
    let covers = |offer: usize, want: usize| {
        let NarrowedGroup { members, quantity, mixes } = wants[want];
        let is_covered =
            |own: &MemberRow| members_for(members, own.item).any(|member| member.covers(own));
        let is_one_kind = matches!(members, [only] if only.aux != ANY_AUX);
        (mixes || quantity == 1 || is_one_kind) && offers[offer].members.iter().all(is_covered)
    };
    meet(&wants, &offers, covers).is_some()
}
