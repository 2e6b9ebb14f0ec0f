//! The walk that makes only what the stock allows. It takes what is held, and makes the rest by the
//! way that is nearest to the stock: birch for oak, or a block for ingots. Of ways that are equally
//! near, the usual one comes first.

use std::mem::take;

use super::ledger::{DeadEnd, Made};
use super::{Walk, share_given, times_for};
use crate::plan::graph::{Action, GraphNode, MoveNo, NodeKind, NodeNo};
use crate::plan::ways::{Way, is_at_machine};

/// It visits a node again for each that needs it, so a deep tree is left to the other walk.
pub(super) const MOST_TRIES: usize = 4096;
/// A try that fails counts as so many more. Where many do, the search is quicker.
const PER_FAILURE: usize = 7;

/// A horizon is how many crafts a path may have. This one also keeps the stack small.
pub(super) const FARTHEST: u8 = 64;
/// The horizons with which a choice is tried in turn.
const HORIZONS: [u8; 7] = [0, 1, 2, 3, 5, 12, FARTHEST];
/// Beyond this horizon it pays to ask first whether a move can be made at all.
const NEAR: u8 = 2;
/// Enough for planks from logs, or coal from a block of blocks.
const FUEL_HORIZON: u8 = 3;

/// Which moves a walk may make.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Freedom {
    /// Those that a player would, with the ingredients at hand.
    Fair,
    Any,
    /// Any, with many more tries.
    Patient,
    /// Those by which the reach first came to each node. They never fail where nothing runs out.
    FirstWays,
}

impl Walk<'_> {
    /// Whether it reaches the aim from the stock.
    pub fn try_from_stock(&mut self, freedom: Freedom) -> bool {
        let factor = if matches!(freedom, Freedom::Fair | Freedom::Any) { 1 } else { 16 };
        (self.freedom, self.tries) = (freedom, factor * MOST_TRIES);
        self.hold_aim() && self.craft_aim_from_stock() == 0 && !self.has_overflowed
    }

    /// Tells how many of the crafts that were asked for by their recipe are still to be made.
    pub(super) fn craft_aim_from_stock(&mut self) -> u64 {
        let (crafts, mut left) = (&self.task.aim.crafts.0, self.task.aim.crafts.1);
        for &craft in crafts {
            if left > 0 && self.task.options.allows(self.task.graph.get(craft)) {
                left -= self.craft_up_to(craft, left, NodeNo::NONE);
            }
        }
        left
    }

    /// Comes by up to `wanted` of a node from the stock, and tells how much.
    pub(super) fn obtain(&mut self, node: NodeNo, wanted: u64, at_once: u64) -> u64 {
        let account = self.account(node);
        let taken = self.memory.ledger.take(account, wanted);
        if taken == wanted {
            return taken;
        }
        let (own, state) = (self.task.graph.node(node), &mut self.memory.ledger.accounts[account]);
        if self.defers_fuel && matches!(own.holds, NodeKind::Heat) {
            return taken + self.defer(node, wanted - taken, at_once);
        }
        let (horizon, dead_end) = (self.horizon, state.dead_end);
        self.blames =
            self.blames.max(state.balance.taken_at).max(dead_end.map_or(0, |it| it.blames));
        state.was_asked_for |= state.is_on_path;
        match dead_end {
            _ if state.is_on_path || own.makers.is_empty() => {}
            Some(known) if known.horizon >= horizon => {
                self.was_cut_short |= known.horizon < FARTHEST
            }
            _ if horizon == 0 && matches!(own.holds, NodeKind::Good(_)) => {
                self.was_cut_short = true
            }
            _ => return taken + self.make(account, own, wanted - taken, at_once),
        }
        taken
    }

    /// Makes up to `wanted` of a node by any of its makers, and tells how much.
    pub(super) fn make(
        &mut self,
        account: usize,
        own: &GraphNode,
        wanted: u64,
        at_once: u64,
    ) -> u64 {
        let (horizon, start) = (self.horizon, self.memory.ledger.now());
        let outer = (take(&mut self.blames), take(&mut self.was_cut_short), self.is_stoking);
        self.memory.ledger.accounts[account].is_on_path = true;
        self.had_no_choice &= own.makers.len() == 1;
        let node = self.memory.ledger.accounts.node_at(account);
        let made = match (&own.holds, &own.makers[..]) {
            _ if self.freedom == Freedom::FirstWays
                && let Some(way) = self.reach.first_way(node) =>
            {
                self.use_makers(account, [&[way], &[]], wanted, at_once)
            }
            (NodeKind::Heat, burns) => self.stoke(account, burns, wanted),
            (_, only @ [_]) => self.use_makers(account, [only, &[]], wanted, at_once),
            _ => match self.ways.choices(self.task, node, self.freedom != Freedom::Fair) {
                only @ [[] | [_], []] => self.use_makers(account, only, wanted, at_once),
                makers => self.use_fewest(account, makers, wanted, at_once),
            },
        };

        let ledger = &mut self.memory.ledger;
        ledger.accounts[account].is_on_path = false;
        if take(&mut ledger.accounts[account].was_asked_for) && made == wanted {
            // What failed for want of this node might be made from it now.
            ledger.reopen(start, |_| true);
        } else if made < wanted && self.tries > 0 {
            let blames = if made > 0 { ledger.now().undo } else { self.blames };
            let horizon = if self.was_cut_short { horizon } else { FARTHEST };
            ledger.mark_dead_end(account, DeadEnd { horizon, blames });
        }
        self.was_cut_short = outer.1 || (self.was_cut_short && made < wanted);
        (self.blames, self.is_stoking, self.horizon) = (self.blames.max(outer.0), outer.2, horizon);
        made
    }

    /// The fuels are in order, so a near one is no better than a far one.
    fn stoke(&mut self, account: usize, burns: &[MoveNo], wanted: u64) -> u64 {
        (self.horizon, self.is_stoking) = (FUEL_HORIZON, true);
        let start = self.memory.ledger.now();
        let mut made = self.use_makers(account, [burns, &[]], wanted, 1);
        if made < wanted && self.is_gathering {
            // A player who must fetch coal anyway does not burn all their wood first.
            self.memory.ledger.go_back(start);
            let (graph, ticks) =
                (self.task.graph, |burn: &MoveNo| self.task.graph.get(*burn).gives[0].1);
            let usual =
                Some(self.ways.to(graph.get(burns[0]).gives[0].0).step).filter(|it| it.is_some());
            let as_good =
                burns.iter().filter(|burn| Some(ticks(burn)) >= usual.as_ref().map(ticks));
            made = self.use_makers(account, [&Vec::from_iter(as_good.copied()), &[]], wanted, 1);
        }
        self.was_cut_short = false;
        made
    }

    /// Uses the nearest makers. If the last of them gives all that was wanted, it is used alone:
    /// nobody saws up a table for two planks that the chest would have left over.
    fn use_fewest(
        &mut self,
        account: usize,
        makers: [&[MoveNo]; 2],
        wanted: u64,
        at_once: u64,
    ) -> u64 {
        let (start, horizon) = (self.memory.ledger.now(), self.horizon);
        let found = self.use_nearest(account, makers, wanted, at_once);
        let ledger = &self.memory.ledger;
        let (node, spare) =
            (ledger.accounts.node_at(account), ledger.accounts[account].balance.spare);
        let Some(&last) = ledger.made.last().filter(|it| spare > 0 && it.node == node) else {
            return found;
        };
        let step = self.task.graph.get(last.step);
        let given = share_given(step.makes(node), last.times, step.scale());
        if step.recipe().is_none() || !(wanted..found.saturating_add(spare)).contains(&given) {
            return found;
        }
        self.memory.ledger.go_back(start);
        self.horizon = horizon;
        match self.use_makers(account, [&[last.step], &[]], wanted, at_once) {
            found if found == wanted => found,
            found => found + self.use_nearest(account, makers, wanted - found, at_once),
        }
    }

    /// Tries all makers with a wider horizon each time, until that would show nothing new.
    fn use_nearest(
        &mut self,
        account: usize,
        makers: [&[MoveNo]; 2],
        wanted: u64,
        at_once: u64,
    ) -> u64 {
        let accounts = &self.memory.ledger.accounts;
        let (node, widest, mut found) = (accounts.node_at(account), self.horizon, 0);
        let is_good = self.task.graph.good(node).is_some();
        let tried = accounts[account].dead_end.map(|it| it.horizon).or(is_good.then_some(0));
        let Way { step, is_preferred, .. } = self.ways.to(node);
        if is_preferred {
            found = self.use_makers(account, [&[step], &[]], wanted, at_once);
        } else if is_good && tried < Some(NEAR) && wanted < self.ways.bulk(self.task, node) {
            // Farther off, the usual way would use up the tries.
            self.horizon = widest.min(NEAR);
            found = self.use_makers(account, [&[step], &[]], wanted, at_once);
        }
        for horizon in HORIZONS.into_iter().filter(|&horizon| Some(horizon) > tried) {
            if found == wanted || self.tries == 0 {
                break;
            }
            (self.horizon, self.was_cut_short) = (horizon.min(widest), false);
            // The reach knows only the stock, and not what is gathered.
            self.asks_reach = horizon > NEAR && !self.is_gathering;
            found += self.use_makers(account, makers, wanted - found, at_once);
            if horizon >= widest || !self.was_cut_short {
                break;
            }
        }
        found
    }

    /// Makes up to `wanted` of a node within the horizon, and tells how much.
    fn use_makers(
        &mut self,
        account: usize,
        makers: [&[MoveNo]; 2],
        wanted: u64,
        at_once: u64,
    ) -> u64 {
        let (graph, node) = (self.task.graph, self.memory.ledger.accounts.node_at(account));
        let (horizon, mut found) = (self.horizon, 0);
        let asks_reach = take(&mut self.asks_reach);
        for &maker in makers.into_iter().flatten() {
            let step = graph.get(maker);
            // Fuel that must be cooked needs fuel again.
            let is_futile = self.is_stoking && step.cooks();
            let is_allowed = step.makes(node) > 0
                && !is_futile
                && self.task.options.allows(step)
                && !(self.avoids_machines && is_at_machine(&self.task.book.views().model, step));
            if !is_allowed || (asks_reach && !self.reach.is_live(&self.task.start(), maker)) {
                continue;
            }
            if !matches!(step.action, Action::Feed) {
                self.horizon = horizon - 1;
                self.craft_up_to(maker, times_for(step, node, wanted - found), node);
                self.horizon = horizon;
                found += self.memory.ledger.take(account, wanted - found);
            } else if self.is_touched(step.takes[0].0)
                || (horizon > 0 && !graph.node(step.takes[0].0).makers.is_empty())
            {
                found += self.draw(maker, wanted - found, at_once);
            } else {
                self.was_cut_short |= horizon == 0;
            }
            if found == wanted || self.tries == 0 {
                break;
            }
        }
        found
    }

    /// Whether there is or has been any of a good. Most members of a large tag need no account.
    #[inline]
    fn is_touched(&self, good: NodeNo) -> bool {
        self.task.held(good) > 0 || self.memory.ledger.accounts.position(good).is_some()
    }

    /// Makes as many of `times` crafts or burns for a node as it can, and tells how many.
    fn craft_up_to(&mut self, maker: MoveNo, times: u64, node: NodeNo) -> u64 {
        let step = self.task.graph.get(maker);
        let inputs = self.task.takes(step);
        // The input that was short last is got first, so that a hopeless try ends at once.
        let (mut left, mut batch, mut first) = (times, times, 0);
        while batch.min(left) > 0 && self.tries > 0 {
            (batch, self.tries) = (batch.min(left), self.tries - 1);
            let (before, outer_blames) = (self.memory.ledger.now(), self.blames);
            let shortage = (first..inputs.len()).chain(0..first).find_map(|input| {
                self.blames = 0;
                Some((input, self.supply(step, inputs[input], batch).err()?))
            });
            let is_own_fault = self.blames > before.undo;
            self.blames = outer_blames.max(self.blames.min(before.undo));
            let Some((input, possible)) = shortage else {
                self.memory.ledger.made.push(Made { step: maker, times: batch, node });
                let uses_all = node.is_some() && self.uses_by_products;
                for &(made, amount) in step.gives.iter().filter(|it| it.0 == node || uses_all) {
                    let account = self.account(made);
                    self.memory.ledger.give(account, share_given(amount, batch, step.scale()));
                }
                left -= batch;
                continue;
            };
            self.memory.ledger.go_back(before);
            self.tries = self.tries.saturating_sub(PER_FAILURE);
            // Two inputs may have competed for one item, of which fewer crafts leave enough.
            let has_competed = is_own_fault && input != first;
            (batch, first) = (if has_competed { possible.max(batch / 2) } else { possible }, input);
        }
        times - left
    }
}
