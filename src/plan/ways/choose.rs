//! Chooses the usual way to each node. No way passes through its own node, so no duplication loop
//! can make one look better.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::effort::{Effort, Judge};
use crate::plan::cycles::components;
use crate::plan::graph::{MoveNo, NodeNo};
use crate::plan::node_map::NodeMap;
use crate::value::RecipeNo;

/// How often all ways are looked over for a better one. Real packs settle in two or three rounds.
const MOST_ROUNDS: usize = 4;
/// A way that needs more nodes than this is taken to need any node.
const MOST_NEEDED: usize = 2048;

pub(super) struct Chooser<'a> {
    pub judge: Judge<'a>,
    /// By node: the move that makes it, or `NONE`.
    pub ways: Vec<MoveNo>,
    seen: NodeMap<()>,
}

/// The nodes whose way is not settled, by the best score that is offered for each.
struct Offers {
    best: Vec<f32>,
    /// A score is not negative, so its bits sort as it does.
    queue: BinaryHeap<Reverse<(u32, NodeNo, MoveNo)>>,
    /// The nodes that have a way, each after all that its way needs.
    settled: Vec<NodeNo>,
}

impl<'a> Chooser<'a> {
    pub fn new(judge: Judge<'a>, ways: Vec<MoveNo>) -> Self {
        Self { judge, ways, seen: NodeMap::default() }
    }

    /// Settles the node with the best score next, as Dijkstra's algorithm does. A way may score
    /// better than what it is made from, as a nugget does, so some rounds of improving follow.
    pub fn choose(&mut self) {
        let nodes = self.judge.graph.nodes();
        let (queue, settled) = Default::default();
        let mut offers = Offers { best: vec![f32::INFINITY; nodes.len()], queue, settled };
        let mut unlikely = Vec::new();
        for node in nodes {
            if self.judge.is_unlikely(node) {
                unlikely.push(node);
            } else if self.judge.is_raw(node) || self.judge.makers(node).next().is_none() {
                self.offer_gathering(node, &mut offers);
            }
        }
        self.settle(&mut offers);
        for seed in self.seeds() {
            self.offer_gathering(seed, &mut offers);
            self.settle(&mut offers);
        }
        unlikely.into_iter().for_each(|node| self.offer_gathering(node, &mut offers));
        self.settle(&mut offers);
        let mut order = offers.settled;
        for _ in 0..MOST_ROUNDS {
            let changes = order.iter().filter(|&&node| self.improve(node)).count();
            let Some(next) = self.order().filter(|_| changes > 0) else { break };
            order = next;
        }
    }

    fn effort(&self, node: NodeNo, step: MoveNo) -> Option<Effort> {
        match step.is_some() {
            true => self.judge.of_move(node, self.judge.graph.get(step)),
            false => self.judge.of_gathering(node),
        }
    }

    fn offer(&self, node: NodeNo, step: MoveNo, offers: &mut Offers) {
        if self.judge.efforts[node].is_none()
            && let Some(effort) = self.effort(node, step)
            && let score = self.judge.score(node, step, &effort)
            && score < offers.best[node]
        {
            offers.best[node] = score;
            offers.queue.push(Reverse((score.to_bits(), node, step)));
        }
    }

    fn offer_gathering(&self, node: NodeNo, offers: &mut Offers) {
        self.offer(node, MoveNo::NONE, offers);
        // No recipe is offered for it after this, so what is raw is never made.
        offers.best[node] = 0.0;
    }

    fn settle(&mut self, offers: &mut Offers) {
        let graph = self.judge.graph;
        while let Some(Reverse((_, node, step))) = offers.queue.pop() {
            if self.judge.efforts[node].is_some() {
                continue;
            }
            (self.ways[node], self.judge.efforts.to_mut()[node]) = (step, self.effort(node, step));
            offers.settled.push(node);
            for &user in &graph.node(node).users {
                let step = graph.get(user);
                let made = step.gives.iter().map(|gift| gift.0).filter(|&it| step.makes(it) > 0);
                if self.judge.options.allows(step) {
                    made.for_each(|made| self.offer(made, user, offers));
                }
            }
        }
    }

    /// The goods that nothing has reached, as they hang on cycles with no raw entrance. Each comes
    /// after the cycles that it needs. Within a cycle, the likeliest to be found in the world comes
    /// first: one that only machines make, and then the one that most recipes use.
    ///
    /// An unlikely good is among them only for an item outside the cycles that needs it.
    fn seeds(&self) -> Vec<NodeNo> {
        let (judge, graph, mut seeds) = (&self.judge, self.judge.graph, Vec::new());
        let is_open = |node: &usize| judge.efforts[*node].is_none();
        let needs = |node| {
            let inputs = judge.makers(NodeNo::new(node)).flat_map(|(_, step)| judge.takes(step));
            inputs.map(|taken| taken.0.position()).filter(is_open)
        };
        let likeliness = |&good: &NodeNo| {
            let is_made_by_hand = judge.makers(good).any(|(_, step)| !judge.is_at_machine(step));
            let pools =
                graph.node(good).users.iter().map(|&feed| graph.node(graph.get(feed).gives[0].0));
            let uses = pools.filter(|pool| pool.makers.len() == 1).map(|pool| pool.users.len());
            (is_made_by_hand, Reverse(uses.sum::<usize>()), good)
        };
        let is_likely = |&node: &NodeNo| graph.good(node).is_some() && !judge.is_unlikely(node);
        let nodes = graph.nodes().len();
        components(nodes, (0..nodes).filter(is_open), needs, |cycle| {
            if let &[alone] = cycle
                && is_likely(&NodeNo::new(alone))
            {
                let ingredients = needs(alone).flat_map(needs).map(NodeNo::new);
                seeds.extend(ingredients.filter(|&it| judge.is_unlikely(it)));
            }
            let (start, nodes) = (seeds.len(), cycle.iter().copied().map(NodeNo::new));
            seeds.extend(nodes.filter(is_likely));
            seeds[start..].sort_by_cached_key(likeliness);
        });
        seeds
    }

    /// Takes the best way that does not need the node itself, and tells whether that is a new one.
    fn improve(&mut self, node: NodeNo) -> bool {
        let before = self.ways[node];
        self.judge.efforts.to_mut()[node] = self.effort(node, before);
        let is_settled = before.is_some() && self.judge.graph.node(node).makers.len() == 1;
        let Some(own) = self.judge.efforts[node].filter(|_| !is_settled) else { return false };
        let mut best = match before.is_some() {
            true => self.judge.score(node, before, &own),
            false if self.judge.is_raw(node) => return false,
            // A seed is not needed if a later seed leads to it.
            false => f32::INFINITY,
        };
        for (maker, step) in self.judge.makers(node).filter(|&(maker, _)| maker != before) {
            if let Some(effort) = self.judge.of_move(node, step)
                && let score = self.judge.score(node, maker, &effort)
                && score < best
                && (own.is_unlikely || !effort.is_unlikely)
                && !self.needs(self.inputs(maker), node)
            {
                (best, self.ways[node], self.judge.efforts.to_mut()[node]) =
                    (score, maker, Some(effort));
            }
        }
        self.ways[node] != before
    }

    fn inputs(&self, step: MoveNo) -> impl Iterator<Item = NodeNo> + use<'a> {
        let takes = step.is_some().then(|| self.judge.takes(self.judge.graph.get(step)));
        takes.unwrap_or_default().iter().map(|taken| taken.0)
    }

    /// Whether the ways to any of these nodes pass through `needed`.
    fn needs(&mut self, nodes: impl Iterator<Item = NodeNo>, needed: NodeNo) -> bool {
        self.seen.clear();
        nodes.for_each(|node| _ = self.seen.add(node, ()));
        let mut next = 0;
        while next < self.seen.len().min(MOST_NEEDED) && self.seen.position(needed).is_none() {
            for input in self.inputs(self.ways[self.seen.node_at(next)]) {
                if self.seen.position(input).is_none() {
                    self.seen.add(input, ());
                }
            }
            next += 1;
        }
        next < self.seen.len()
    }

    /// Makes a recipe the way to its result. An ingredient whose own way needs that result is then
    /// gathered, unless it is the result itself.
    pub fn prefer(&mut self, recipe: RecipeNo) -> Option<()> {
        let graph = self.judge.graph;
        let craft = *graph.crafts_of(recipe).first()?;
        let result = graph.get(craft).gives.first()?.0;
        let goods = self.inputs(craft).map(|pool| {
            std::iter::successors(Some(pool), |&it| self.inputs(self.ways[it]).next())
                .find(|&it| graph.good(it).is_some())
        });
        let goods: Vec<_> = goods.collect::<Option<_>>()?;
        (self.judge.options.allows(graph.get(craft)) && !goods.contains(&result)).then_some(())?;
        for good in goods {
            if self.needs(std::iter::once(good), result) {
                self.ways[good] = MoveNo::NONE;
            }
        }
        self.ways[result] = craft;
        Some(())
    }

    /// All nodes, each after those that its way needs. Gives nothing if the ways have a cycle.
    pub fn order(&self) -> Option<Vec<NodeNo>> {
        let (nodes, mut order, mut has_cycle) = (self.ways.len(), Vec::new(), false);
        let needs = |node: usize| self.inputs(self.ways[node]).map(NodeNo::position);
        components(nodes, 0..nodes, needs, |found| {
            has_cycle |= found.len() > 1;
            order.push(NodeNo::new(found[0]));
        });
        (!has_cycle).then_some(order)
    }

    /// Works out the effort of each of these nodes again, in their order.
    pub fn judge_all(&mut self, order: &[NodeNo]) {
        for &node in order {
            self.judge.efforts.to_mut()[node] = self.effort(node, self.ways[node]);
        }
    }
}
