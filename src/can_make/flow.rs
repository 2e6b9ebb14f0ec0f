//! An exact transport of amounts from senders to receivers, on reusable buffers.
//!
//! What a sender has sent is never lessened by a later one, only rerouted. So senders that come
//! first send as much as they can, which is how "earlier cells first" and "plain stacks first" are
//! met.

use std::ops::Range;

use crate::store::NONE;

#[derive(Clone, Default)]
pub(crate) struct Flow {
    receivers: Vec<Receiver>,
    edges: Vec<Edge>,
    queue: Vec<u32>,
    /// How many receivers can take more.
    open: usize,
}

#[derive(Clone)]
struct Receiver {
    room: u64,
    /// The latest edge that has carried something to it.
    last_used: u32,
    /// The edge by which the current search reached it, and the edge of the same sender that would
    /// carry less. A receiver that a failed search reached can never take more, so it stays
    /// reached.
    reached: Option<(u32, u32)>,
}

#[derive(Clone)]
struct Edge {
    sender: usize,
    /// All edges of the sender.
    siblings: Range<u32>,
    receiver: u32,
    amount: u64,
    /// The receiver's edge that was used before this one, once this one has been used.
    used_before: Option<u32>,
}

impl Flow {
    /// Starts again with receivers that can take these amounts.
    pub fn reset(&mut self, rooms: impl IntoIterator<Item = u64>) {
        self.edges.clear();
        self.receivers.clear();
        self.receivers.extend(rooms.into_iter().map(|room| Receiver {
            room,
            last_used: NONE,
            reached: None,
        }));
        self.open = self.receivers.iter().filter(|receiver| receiver.room > 0).count();
    }

    pub fn is_full(&self) -> bool {
        self.open == 0
    }

    /// Sends up to `amount` to any of `receivers`, the first for choice, and returns how much went.
    pub fn send(
        &mut self,
        sender: usize,
        amount: u64,
        receivers: impl IntoIterator<Item = usize>,
    ) -> u64 {
        let start = self.edges.len();
        let edge = |receiver| Edge {
            sender,
            siblings: 0..0,
            receiver: receiver as u32,
            amount: 0,
            used_before: None,
        };
        self.edges.extend(receivers.into_iter().map(edge));
        let own = start as u32..self.edges.len() as u32;
        self.edges[start..].iter_mut().for_each(|edge| edge.siblings = own.clone());
        let mut sent = 0;
        while sent < amount
            && let Some(end) = self.find_path(own.clone())
        {
            sent += self.augment(end, amount - sent);
        }
        if sent == 0 {
            self.edges.truncate(start);
        }
        sent
    }

    /// The sender, the receiver and the amount of everything sent, in the order of the senders.
    pub fn sent(&self) -> impl Iterator<Item = (usize, usize, u64)> {
        self.edges
            .iter()
            .filter(|edge| edge.amount > 0)
            .map(|edge| (edge.sender, edge.receiver as usize, edge.amount))
    }

    /// Breadth first, to a receiver with room.
    fn find_path(&mut self, own: Range<u32>) -> Option<u32> {
        self.queue.clear();
        let mut found = self.reach(own, NONE);
        let mut next = 0;
        while found.is_none() {
            let mut used = self.receivers[*self.queue.get(next)? as usize].last_used;
            next += 1;
            while let (None, Some(edge)) = (found, self.edges.get(used as usize).cloned()) {
                if edge.amount > 0 {
                    found = self.reach(edge.siblings, used);
                }
                used = edge.used_before.unwrap_or(NONE);
            }
        }
        found
    }

    fn reach(&mut self, edges: Range<u32>, instead_of: u32) -> Option<u32> {
        for edge in edges {
            let number = self.edges[edge as usize].receiver;
            let receiver = &mut self.receivers[number as usize];
            if receiver.reached.is_none() {
                receiver.reached = Some((edge, instead_of));
                self.queue.push(number);
                if receiver.room > 0 {
                    return Some(number);
                }
            }
        }
        None
    }

    fn step_back(&self, (_, less): (u32, u32)) -> Option<(u32, u32)> {
        self.receivers[self.edges.get(less as usize)?.receiver as usize].reached
    }

    fn augment(&mut self, end: u32, most: u64) -> u64 {
        let mut step = self.receivers[end as usize].reached;
        let path = std::iter::successors(step, |&step| self.step_back(step));
        let rerouted =
            path.filter_map(|(_, less)| self.edges.get(less as usize)).map(|edge| edge.amount);
        let amount = rerouted.fold(most.min(self.receivers[end as usize].room), u64::min);
        while let Some((more, less)) = step {
            let edge = &mut self.edges[more as usize];
            edge.amount += amount;
            let last_used = &mut self.receivers[edge.receiver as usize].last_used;
            edge.used_before.get_or_insert_with(|| std::mem::replace(last_used, more));
            if let Some(edge) = self.edges.get_mut(less as usize) {
                edge.amount -= amount;
            }
            step = self.step_back((more, less));
        }
        self.receivers[end as usize].room -= amount;
        self.open -= usize::from(self.receivers[end as usize].room == 0);
        self.queue.iter().for_each(|&receiver| self.receivers[receiver as usize].reached = None);
        amount
    }
}
