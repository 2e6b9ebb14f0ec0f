//! What a walk has and lacks of each node, and the moves that it has made. All of it can be undone.

use crate::plan::graph::{MoveNo, NodeNo};
use crate::plan::node_map::NodeMap;

#[derive(Clone, Copy, Default)]
pub(super) struct Balance {
    /// What is there and not yet taken.
    pub spare: u64,
    /// How many goods are set aside until the end, as tools or for the goal.
    pub kept: u64,
    /// The uses that are left in the last tool that was taken to be worn.
    pub uses: u64,
    /// What is still to be made or gathered.
    pub lacking: u64,
    /// The length of the undo list just after something was last taken, or 0.
    pub taken_at: usize,
}

/// That a node could not be made from the stock.
#[derive(Clone, Copy)]
pub(super) struct DeadEnd {
    /// Within how many crafts of the stock.
    pub horizon: u8,
    /// The latest taking that it ran short for. It may be passable once that is undone.
    pub blames: usize,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Account {
    pub balance: Balance,
    /// What is left over from crafts whose ingredients may still have to be gathered.
    pub promised: u64,
    /// The most units of a pool that one craft takes.
    pub at_once: u64,
    pub dead_end: Option<DeadEnd>,
    /// Whether it is being made, and whether its own making has asked for more of it.
    pub is_on_path: bool,
    pub was_asked_for: bool,
}

/// Some of one move.
#[derive(Clone, Copy)]
pub(super) struct Made {
    pub step: MoveNo,
    /// For a feed, the units that its pool gets.
    pub times: u64,
    /// The node that it is made for. A craft that was asked for by its recipe has `NONE`.
    pub node: NodeNo,
}

/// A moment that a ledger can go back to.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub undo: usize,
    made: usize,
    pub dead_ends: usize,
}

#[derive(Clone, Default)]
pub(super) struct Ledger {
    pub accounts: NodeMap<Account>,
    pub made: Vec<Made>,
    /// Goods, and how many of each.
    pub gathered: Vec<(NodeNo, u64)>,
    /// The positions of accounts, each with its balance before a change.
    undo: Vec<(usize, Balance)>,
    /// The positions of the accounts that are dead ends.
    dead_ends: Vec<usize>,
}

impl Ledger {
    pub fn clear(&mut self) {
        self.accounts.clear();
        self.made.clear();
        self.gathered.clear();
        self.undo.clear();
        self.dead_ends.clear();
    }

    /// The balance of an account, to be changed.
    #[inline]
    pub fn change(&mut self, account: usize) -> &mut Balance {
        self.undo.push((account, self.accounts[account].balance));
        &mut self.accounts[account].balance
    }

    /// Takes up to `wanted` of what is spare, and tells how much that was.
    #[inline]
    pub fn take(&mut self, account: usize, wanted: u64) -> u64 {
        let (taken, taken_at) =
            (wanted.min(self.accounts[account].balance.spare), self.undo.len() + 1);
        if taken > 0 {
            let balance = self.change(account);
            (balance.spare, balance.taken_at) = (balance.spare - taken, taken_at);
        }
        taken
    }

    /// Wears the tool that was begun by up to so many crafts, and tells how many it lasts.
    pub fn take_uses(&mut self, account: usize, wear: u64, crafts: u64) -> u64 {
        let (served, taken_at) =
            (crafts.min(self.accounts[account].balance.uses / wear), self.undo.len() + 1);
        if served > 0 {
            let balance = self.change(account);
            (balance.uses, balance.taken_at) = (balance.uses - served * wear, taken_at);
        }
        served
    }

    #[inline]
    pub fn give(&mut self, account: usize, amount: u64) {
        if amount > 0 {
            let balance = self.change(account);
            balance.spare = balance.spare.saturating_add(amount);
        }
    }

    pub fn mark_dead_end(&mut self, account: usize, dead_end: DeadEnd) {
        self.accounts[account].dead_end = Some(dead_end);
        self.dead_ends.push(account);
    }

    /// Opens those of the dead ends since a moment for which `reopens` holds.
    pub fn reopen(&mut self, since: Moment, reopens: impl Fn(DeadEnd) -> bool) {
        let (accounts, since) = (&mut self.accounts, since.dead_ends.min(self.dead_ends.len()));
        let is_open = |account: &mut usize| {
            accounts[*account].dead_end.take_if(|it| reopens(*it));
            accounts[*account].dead_end.is_none()
        };
        self.dead_ends.extract_if(since.., is_open).for_each(drop);
    }

    #[inline]
    pub fn now(&self) -> Moment {
        Moment { undo: self.undo.len(), made: self.made.len(), dead_ends: self.dead_ends.len() }
    }

    pub fn go_back(&mut self, moment: Moment) {
        if self.undo.len() > moment.undo {
            for (account, before) in self.undo.drain(moment.undo..).rev() {
                self.accounts[account].balance = before;
            }
            self.reopen(moment, |dead_end| dead_end.blames > moment.undo);
        }
        self.made.truncate(moment.made);
    }
}
