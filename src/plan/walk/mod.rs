//! Plans by walking from the aim down the usual ways. A walk touches only the nodes on its way, so
//! its cost follows the aim, and not the book or the stock.
//!
//! There are two walks. One goes depth first and makes only what the stock allows. The other visits
//! each node once all that needs it is known, and gathers what is lacking. Neither proves anything:
//! the replay has the last word on their steps.

mod bill;
mod from_stock;
mod ledger;
mod steps;
mod tools;

use std::collections::BinaryHeap;

use ahash::AHashSet;

use self::bill::Turn;
pub(super) use self::bill::{NoBill, Thrift};
use self::from_stock::FARTHEST;
pub(super) use self::from_stock::Freedom;
use self::ledger::{Account, Balance, Ledger, Made};
use super::graph::{Draw, FOR_EVER, Move, MoveNo, NodeNo};
use super::reach::Reach;
use super::task::Task;
use super::ways::Ways;

/// The memory of walks, which serves one after another.
#[derive(Clone, Default)]
pub(super) struct WalkMemory {
    ledger: Ledger,
    /// The accounts that lack something.
    turns: BinaryHeap<Turn>,
    order: steps::OrderMemory,
}

pub(super) struct Walk<'a> {
    task: Task<'a>,
    ways: &'a Ways,
    memory: &'a mut WalkMemory,
    reach: &'a mut Reach,
    /// Whether only the makers that the reach finds live are tried for the next node.
    asks_reach: bool,
    /// Whether a need is only noted for its turn, and counts as met.
    defers: bool,
    is_gathering: bool,
    /// Whether fuel is deferred, though all else must come from the stock.
    defers_fuel: bool,
    freedom: Freedom,
    /// A player who must gather anyway does not build their first machine to use up the stock.
    avoids_machines: bool,
    /// Whether what is being obtained is fuel.
    is_stoking: bool,
    /// How many more crafts the current path may have.
    horizon: u8,
    /// How many more crafts the walk from the stock may try.
    tries: usize,

    /// The latest taking that the current input has run short for.
    blames: usize,
    /// Whether a wider horizon might have given more.
    was_cut_short: bool,
    /// Whether no other steps could have made what it made.
    pub had_no_choice: bool,
    /// Whether a walk that gathers has used the stock in another way than the usual one.
    pub has_strayed: bool,
    uses_by_products: bool,
    has_overflowed: bool,
}

/// How much `times` crafts take of an amount that is stated for `scale` of them.
#[inline]
fn share_taken(amount: u64, times: u64, scale: u64) -> Option<u64> {
    if scale == 1 {
        return amount.checked_mul(times);
    }
    (u128::from(amount) * u128::from(times)).div_ceil(scale.into()).try_into().ok()
}

/// How much `times` crafts give of an amount that is stated for `scale` of them.
#[inline]
fn share_given(amount: u64, times: u64, scale: u64) -> u64 {
    if scale == 1 {
        return amount.saturating_mul(times);
    }
    (u128::from(amount) * u128::from(times) / u128::from(scale)).try_into().unwrap_or(u64::MAX)
}

/// How many crafts give `wanted` of a node.
#[inline]
fn times_for(step: &Move, node: NodeNo, wanted: u64) -> u64 {
    match (step.scale(), step.makes(node)) {
        (1, 1) => wanted,
        (1, each) => wanted.div_ceil(each),
        (scale, each) => share_taken(scale, wanted, each).unwrap_or(u64::MAX),
    }
}

impl<'a> Walk<'a> {
    pub fn new(
        task: Task<'a>,
        ways: &'a Ways,
        memory: &'a mut WalkMemory,
        reach: &'a mut Reach,
    ) -> Self {
        memory.ledger.clear();
        memory.turns.clear();
        Self {
            task,
            ways,
            memory,
            reach,
            asks_reach: false,
            defers: false,
            is_gathering: false,
            defers_fuel: false,
            freedom: Freedom::Fair,
            avoids_machines: false,
            is_stoking: false,
            horizon: FARTHEST,
            tries: 0,
            blames: 0,
            was_cut_short: false,
            had_no_choice: true,
            has_strayed: false,
            uses_by_products: true,
            has_overflowed: false,
        }
    }

    /// Starts with these goods besides the stock, because the steps will hand them back in time.
    pub fn lend(&mut self, goods: &[(NodeNo, u64)]) {
        for &(good, count) in goods {
            let account = self.account(good);
            self.memory.ledger.give(account, count);
        }
    }

    /// The goods that it has made or gathered, though one of its other moves hands them back.
    pub fn containers(&self) -> Vec<NodeNo> {
        let (graph, ledger) = (self.task.graph, &self.memory.ledger);
        let mut handed_back = Vec::new();
        for made in &ledger.made {
            let step = graph.get(made.step);
            if step.gives.len() > 1 {
                let gifts = step.gives.iter().map(|gift| gift.0);
                let is_other =
                    |&good: &NodeNo| good != made.node && step.takes.iter().all(|it| it.0 != good);
                let others = gifts.filter(is_other);
                handed_back.extend(others.filter(|&it| ledger.accounts.position(it).is_some()));
            }
        }
        if !handed_back.is_empty() {
            let (made, gathered) = (ledger.made.iter(), ledger.gathered.iter());
            let mut obtained: AHashSet<_> =
                made.map(|made| made.node).chain(gathered.map(|it| it.0)).collect();
            handed_back.retain(|good| obtained.remove(good));
        }
        handed_back
    }

    /// The position of a node's account, which is opened with what the stock has.
    #[inline]
    fn account(&mut self, node: NodeNo) -> usize {
        let accounts = &mut self.memory.ledger.accounts;
        accounts.position(node).unwrap_or_else(|| {
            let balance = Balance { spare: self.task.held(node), ..Balance::default() };
            accounts.add(node, Account { balance, ..Account::default() })
        })
    }

    /// Comes by up to `wanted` of a node, and tells how much. One craft takes `at_once` of it.
    #[inline]
    fn need(&mut self, node: NodeNo, wanted: u64, at_once: u64) -> u64 {
        match self.defers {
            true => self.defer(node, wanted, at_once),
            false => self.obtain(node, wanted, at_once),
        }
    }

    /// Sets `count` of a good aside until the end. What is set aside already serves again.
    fn keep(&mut self, good: NodeNo, count: u64) -> bool {
        let (account, before) = (self.account(good), self.memory.ledger.now());
        let more = count.saturating_sub(self.memory.ledger.accounts[account].balance.kept);
        if more > 0 && self.need(good, more, more) < more {
            self.memory.ledger.go_back(before);
            return false;
        }
        let balance = self.memory.ledger.change(account);
        balance.kept = balance.kept.max(count);
        true
    }

    /// Whether all that the aim is to hold can be set aside.
    fn hold_aim(&mut self) -> bool {
        // A good goes before the pools that might take it.
        let task = self.task;
        for &(node, count) in task.aim.holds.iter().filter(|_| task.aim.holds.len() > 1) {
            // What is held of one goal is not spent on another.
            self.keep(node, count.min(task.held(node)));
        }
        let (goods, pools) = (task.aim.holds.iter(), task.aim.holds.iter());
        let is_good = |hold: &&(NodeNo, u64)| task.graph.good(hold.0).is_some();
        goods.filter(is_good).all(|&(good, count)| self.keep(good, count))
            && pools
                .filter(|hold| !is_good(hold))
                .all(|&(pool, units)| self.need(pool, units, units) == units)
    }

    /// Gets up to `wanted` units for a pool by one feed, and tells how many.
    fn draw(&mut self, feed: MoveNo, wanted: u64, at_once: u64) -> u64 {
        let step = self.task.graph.get(feed);
        let ((good, bundle), serves) = (step.takes[0], u64::from(step.serves));
        let units = if let Some(units) = self.share_tool(step, wanted, at_once) {
            self.had_no_choice = false;
            units
        } else if step.serves == FOR_EVER {
            self.had_no_choice = false;
            u64::from(self.keep(good, at_once.saturating_mul(bundle))) * wanted
        } else if (bundle, serves) == (1, 1) {
            self.need(good, wanted, 1)
        } else {
            self.had_no_choice = false;
            let before = self.memory.ledger.now();
            let goods = self.checked(wanted.div_ceil(serves).checked_mul(bundle));
            let found = self.need(good, goods, bundle);
            if found < bundle {
                self.memory.ledger.go_back(before);
                return 0;
            }
            let (account, pool) = (self.account(good), self.account(step.gives[0].0));
            let units = (found / bundle).saturating_mul(serves);
            self.memory.ledger.give(account, found % bundle);
            self.memory.ledger.give(pool, units.saturating_sub(wanted));
            units
        };
        if units > 0 {
            self.memory.ledger.made.push(Made { step: feed, times: units, node: step.gives[0].0 });
        }
        units.min(wanted)
    }

    /// Comes by what `times` crafts or burns take of one node. If there is too little, it tells how
    /// many of them that would serve.
    #[inline]
    fn supply(
        &mut self,
        step: &Move,
        (node, amount): (NodeNo, u64),
        times: u64,
    ) -> Result<(), u64> {
        let scale = step.scale();
        let at_once = if scale == 1 { amount } else { amount.div_ceil(scale) };
        let is_kept = self.task.graph.draw(node) == Some(Draw::Keep);
        let wanted =
            if is_kept { at_once } else { self.checked(share_taken(amount, times, scale)) };
        match self.need(node, wanted, at_once) {
            found if found == wanted => Ok(()),
            _ if is_kept => Err(0),
            found => Err(share_given(scale, found, amount).min(times - 1)),
        }
    }

    #[inline]
    fn checked(&mut self, amount: Option<u64>) -> u64 {
        self.has_overflowed |= amount.is_none();
        amount.unwrap_or(u64::MAX)
    }
}
