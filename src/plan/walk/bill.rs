//! The walk that gathers what the stock lacks. It adds up all needs for a node before it rounds up
//! to whole crafts, so it visits a node once however many others need it.

use std::mem::take;

use super::from_stock::MOST_TRIES;
use super::ledger::Made;
use super::{Walk, share_given, times_for};
use crate::plan::graph::{Move, MoveNo, NodeKind, NodeNo};
use crate::plan::ways::is_at_machine;

/// Why a walk has no bill.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum NoBill {
    /// A way that it needs is not allowed, or there is none.
    NoWay,
    TooLarge,
}

/// What a walk counts on besides the usual ways.
#[derive(Clone, Copy)]
pub(crate) struct Thrift {
    /// A by-product may come too late for the craft that is to use it, which the replay then finds.
    pub uses_by_products: bool,
    /// Whether the stock may serve by other ways than the usual ones.
    pub uses_other_ways: bool,
}

/// Needs that leave no choice go first, so that a choice takes nothing that they must have.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Urgency {
    Fuel,
    Choice,
    Fixed,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Turn {
    urgency: Urgency,
    rank: u32,
    account: u32,
}

impl Walk<'_> {
    /// Reaches the aim from the stock and from what it [gathers](Self::gathered).
    pub fn gather(&mut self, thrift: Thrift) -> Result<(), NoBill> {
        let has_other_ways = thrift.uses_other_ways && !self.task.stock.piles.is_empty();
        (self.defers, self.is_gathering, self.tries) = (true, true, MOST_TRIES);
        self.uses_by_products = thrift.uses_by_products;
        self.avoids_machines = has_other_ways && self.is_aim_by_hand();
        self.hold_aim();
        if self.task.aim.crafts.1 > 0 {
            let left = match self.task.aim.crafts.0.len() > 1 && has_other_ways {
                true => self.with_stock_alone(Self::craft_aim_from_stock),
                false => self.task.aim.crafts.1,
            };
            let craft = self.allowed(*self.task.aim.crafts.0.first().ok_or(NoBill::NoWay)?)?;
            self.craft(craft, left, NodeNo::NONE);
        }
        while let Some(Turn { account, .. }) = self.memory.turns.pop() {
            let (account, ledger) = (account as usize, &mut self.memory.ledger);
            let (node, at_once) =
                (ledger.accounts.node_at(account), ledger.accounts[account].at_once);
            let mut lacking = take(&mut ledger.accounts[account].balance.lacking);
            lacking -= ledger.take(account, lacking);
            lacking -= self.take_promised(account, lacking);
            let own = self.task.graph.node(node);
            if thrift.uses_by_products
                && matches!(own.holds, NodeKind::Pool(_))
                && own.makers.len() > 1
            {
                lacking -= self.use_leftovers(&own.makers, lacking);
            }
            if lacking > 0 && has_other_ways && self.has_other_way(node) {
                // Held ore is smelted with gathered coal, as raw iron would be. But nobody gathers
                // coal to make charcoal in place of coal.
                let usual = Some(self.ways.to(node).step).filter(|step| step.is_some());
                self.defers_fuel = usual.is_some_and(|step| self.task.graph.get(step).cooks());
                let made = self.with_stock_alone(|walk| walk.make(account, own, lacking, at_once));
                self.defers_fuel = false;
                (lacking, self.has_strayed) = (lacking - made, self.has_strayed || made > 0);
            }
            if lacking > 0 {
                self.had_no_choice &= own.makers.len() == 1;
                self.follow_way(account, lacking)?;
            }
        }
        if self.has_overflowed { Err(NoBill::TooLarge) } else { Ok(()) }
    }

    /// Goods, and how many of each. A good may be there twice.
    pub fn gathered(&self) -> &[(NodeNo, u64)] {
        &self.memory.ledger.gathered
    }

    /// Whether it gathers a good that is not raw though some move makes it.
    pub fn gathers_what_a_recipe_makes(&self) -> bool {
        let (task, graph) = (self.task, self.task.graph);
        let is_raw = |good| {
            graph.good(good).is_some_and(|it| task.options.is_raw(task.book.views(), it, true))
        };
        self.gathered()
            .iter()
            .any(|&(good, _)| !graph.node(good).makers.is_empty() && !is_raw(good))
    }

    /// Whether the usual ways to the aim need no machine.
    fn is_aim_by_hand(&self) -> bool {
        let (task, model) = (self.task, &self.task.book.views().model);
        let mut crafts = task.aim.crafts.0.iter().map(|&craft| task.graph.get(craft));
        let mut nodes = task.aim.holds.iter().chain(crafts.clone().flat_map(|it| task.takes(it)));
        nodes.all(|it| self.ways.is_by_hand(it.0)) && !crafts.any(|it| is_at_machine(model, it))
    }

    fn has_other_way(&self, node: NodeNo) -> bool {
        let usual = self.ways.to(node).step;
        self.task.graph.node(node).makers.len() > usize::from(usual.is_some())
            && self
                .ways
                .choices(self.task, node, false)
                .into_iter()
                .flatten()
                .any(|&it| it != usual)
    }

    fn with_stock_alone(&mut self, walk: impl FnOnce(&mut Self) -> u64) -> u64 {
        // Each node gets some tries, however many the earlier ones have used.
        (self.defers, self.tries) = (false, self.tries.max(MOST_TRIES / 4));
        let outcome = walk(self);
        self.defers = true;
        outcome
    }

    /// Notes a need for its node's turn.
    pub(super) fn defer(&mut self, node: NodeNo, wanted: u64, at_once: u64) -> u64 {
        let account = self.account(node);
        let state = &mut self.memory.ledger.accounts[account];
        state.at_once = state.at_once.max(at_once);
        let lacking = state.balance.lacking;
        if lacking == 0 {
            let own = self.task.graph.node(node);
            let urgency = match own.holds {
                NodeKind::Heat => Urgency::Fuel,
                NodeKind::Pool(_) if own.makers.len() > 1 => Urgency::Choice,
                _ => Urgency::Fixed,
            };
            self.memory.turns.push(Turn {
                urgency,
                rank: self.ways.to(node).rank,
                account: account as u32,
            });
        }
        self.memory.ledger.change(account).lacking = self.checked(lacking.checked_add(wanted));
        wanted
    }

    fn take_promised(&mut self, account: usize, wanted: u64) -> u64 {
        let promised = &mut self.memory.ledger.accounts[account].promised;
        let taken = wanted.min(*promised);
        *promised -= taken;
        taken
    }

    /// Fills a pool with what other crafts leave over, such as the last planks of a birch log.
    /// Tells how many units that gives.
    fn use_leftovers(&mut self, feeds: &[MoveNo], wanted: u64) -> u64 {
        let mut found = 0;
        for &feed in feeds {
            let step = self.task.graph.get(feed);
            let Some(account) = self.memory.ledger.accounts.position(step.takes[0].0) else {
                continue;
            };
            if (step.takes[0].1, step.serves) == (1, 1)
                && self.task.options.allows(step)
                && let times @ 1.. = self.take_promised(account, wanted - found)
            {
                self.memory.ledger.made.push(Made { step: feed, times, node: step.gives[0].0 });
                (found, self.had_no_choice) = (found + times, false);
            }
        }
        found
    }

    fn allowed(&self, step: MoveNo) -> Result<MoveNo, NoBill> {
        let is_allowed = step.is_some() && self.task.options.allows(self.task.graph.get(step));
        is_allowed.then_some(step).ok_or(NoBill::NoWay)
    }

    fn follow_way(&mut self, account: usize, lacking: u64) -> Result<(), NoBill> {
        let (graph, node) = (self.task.graph, self.memory.ledger.accounts.node_at(account));
        let (own, mut way) = (graph.node(node), self.ways.to(node).step);
        if let NodeKind::Pool(_) = own.holds {
            let lacking = lacking - self.pass_on_data(&own.makers, lacking);
            if !graph.is_books_own(node) {
                let score = |feed: &MoveNo| self.ways.to(graph.get(*feed).takes[0].0).score;
                way = own
                    .makers
                    .iter()
                    .copied()
                    .min_by(|a, b| score(a).total_cmp(&score(b)))
                    .unwrap_or(way);
            }
            if lacking > 0 {
                self.draw(
                    self.allowed(way)?,
                    lacking,
                    self.memory.ledger.accounts[account].at_once,
                );
            }
            return Ok(());
        }
        if !graph.is_books_own(node) {
            way =
                own.makers.iter().copied().find(|&it| graph.get(it).makes(node) > 0).unwrap_or(way);
        }
        if !way.is_some() && graph.good(node).is_some() {
            self.gather_good(account, lacking);
            return Ok(());
        }
        let step = graph.get(self.allowed(way)?);
        let times = times_for(step, node, lacking);
        self.craft(way, times, node);
        let uses_all = self.uses_by_products;
        for &(made, amount) in step.gives.iter().filter(|it| uses_all || it.0 == node) {
            let account = self.account(made);
            let promised = &mut self.memory.ledger.accounts[account].promised;
            *promised = promised.saturating_add(share_given(amount, times, step.scale()));
        }
        self.take_promised(account, lacking);
        Ok(())
    }

    fn craft(&mut self, maker: MoveNo, times: u64, node: NodeNo) {
        let step = self.task.graph.get(maker);
        if times > 0 {
            self.task.takes(step).iter().for_each(|&input| _ = self.supply(step, input, times));
            self.memory.ledger.made.push(Made { step: maker, times, node });
        }
    }

    /// Fills a pool with what the player's own items can be made into, as an enchanted sword is
    /// made into one of netherite. Tells how many units that gives.
    fn pass_on_data(&mut self, feeds: &[MoveNo], wanted: u64) -> u64 {
        let (graph, mut found) = (self.task.graph, 0);
        let goods = feeds.iter().rev().map(|&feed| (feed, graph.get(feed).takes[0].0));
        for (feed, good) in goods.take_while(|&(_, good)| !graph.is_books_own(good)) {
            let heirs = graph.node(good).makers.iter().map(|&maker| graph.get(maker));
            let Some(heir) = heirs.into_iter().find(|step| step.makes(good) > 0) else { continue };
            if found < wanted
                && self.task.options.allows(heir)
                && self.task.options.allows(graph.get(feed))
            {
                let (carrier, account) = (heir.takes[0].0, self.account(heir.takes[0].0));
                let held = self.with_stock_alone(|walk| walk.obtain(carrier, wanted - found, 1));
                self.memory.ledger.give(account, held);
                found += if held > 0 { self.draw(feed, held, 1) } else { 0 };
            }
        }
        found
    }

    /// Of a seed that a recipe copies, such as a smithing template, only the first are gathered.
    fn gather_good(&mut self, account: usize, mut lacking: u64) {
        let (graph, good) = (self.task.graph, self.memory.ledger.accounts.node_at(account));
        let copying = match self.ways.to(good).needs_seed {
            true => graph.node(good).makers.iter().find_map(|&maker| self.copying(good, maker)),
            false => None,
        };
        let Some(Copying { craft, input, seeds, batch }) = copying else {
            return self.memory.ledger.gathered.push((good, lacking));
        };
        let gathered = self.gathered().iter().filter(|it| it.0 == good).map(|it| it.1).sum::<u64>();
        if let more @ 1.. =
            seeds.saturating_sub(self.task.held(good).saturating_add(gathered)).min(lacking)
        {
            self.memory.ledger.gathered.push((good, more));
            lacking -= more;
        }
        let step = graph.get(craft);
        let gain = step.makes(good) * batch - seeds;
        let rounds @ 1.. = lacking.div_ceil(gain) else { return };
        let times = self.checked(rounds.checked_mul(batch));
        for &other in self.task.takes(step).iter().filter(|other| other.0 != input) {
            _ = self.supply(step, other, times);
        }
        // Steps burn the usual fuel by themselves, but a pool must be fed.
        if graph.draw(input).is_some() {
            self.account(input);
            let (step, times) = (self.ways.to(input).step, seeds.saturating_mul(times));
            self.memory.ledger.made.push(Made { step, times, node: input });
        }
        let ledger = &mut self.memory.ledger;
        ledger.made.push(Made { step: craft, times, node: good });
        ledger.accounts[account].promised += gain.saturating_mul(rounds).saturating_sub(lacking);
    }

    /// Nothing unless the move makes more of a good than it takes, and needs no other seed.
    fn copying(&self, good: NodeNo, craft: MoveNo) -> Option<Copying> {
        let (graph, step) = (self.task.graph, self.task.graph.get(craft));
        let mut seeded = self.task.takes(step).iter().filter(|it| self.ways.to(it.0).needs_seed);
        let (&(input, amount), None) = (seeded.next()?, seeded.next()) else { return None };
        let (seeds, batch) = match self.crafts_per_own_fuel(step) {
            Some(batch) => (1, batch),
            None => {
                let feed = graph.get(self.allowed(self.ways.to(input).step).ok()?);
                (feed.takes[0] == (good, 1) && feed.serves == 1).then_some((amount, 1))?
            }
        };
        let gains = step.makes(good).checked_mul(batch)? > seeds && step.scale() == 1;
        (gains && self.task.options.allows(step)).then_some(Copying { craft, input, seeds, batch })
    }

    /// For a craft that makes its own usual fuel, as charcoal may be: how many crafts one lasts.
    pub(super) fn crafts_per_own_fuel(&self, craft: &Move) -> Option<u64> {
        let &(heat, ticks) =
            craft.takes.last().filter(|_| craft.cooks() && self.task.options.counts_fuel)?;
        let way = |node| Some(self.task.graph.get(self.allowed(self.ways.to(node).step).ok()?));
        let burn = way(heat)?;
        (craft.makes(way(burn.takes[0].0)?.takes[0].0) > 0).then(|| burn.gives[0].1 / ticks)
    }
}

/// A `batch` of crafts that takes `seeds` of a good through one input, and gives more of it.
struct Copying {
    craft: MoveNo,
    input: NodeNo,
    seeds: u64,
    batch: u64,
}
