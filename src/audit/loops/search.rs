//! Finds every loop, and prices what remains: with a [`PriceProgram`] for each family.

use ahash::{AHashMap, AHashSet};
use dashu_int::IBig;

use super::families::{Families, Lack};
use super::net::Net;
use super::prices::{Nodes, PriceProgram, Round, least_price};
use crate::plan::exact::{Budget, Exact, GaveUp};
use crate::plan::graph::{Graph, MoveNo, NodeNo};
use crate::value::RecipeNo;

pub(super) struct PriceSearch<'a> {
    graph: &'a Graph,
    net: &'a Net,
    /// Of a loop's recipes, the one that ranks highest is set aside.
    rank: &'a dyn Fn(RecipeNo) -> usize,
    aside: AHashSet<RecipeNo>,
    pub found: Vec<(Round, RecipeNo)>,
    /// By node.
    pub prices: Vec<IBig>,
}

impl<'a> PriceSearch<'a> {
    pub fn new(graph: &'a Graph, net: &'a Net, rank: &'a dyn Fn(RecipeNo) -> usize) -> Self {
        let prices = NodeNo::up_to(net.nodes).map(|node| least_price(graph, node).into()).collect();
        Self { graph, net, rank, aside: AHashSet::new(), found: Vec::new(), prices }
    }

    pub fn run(&mut self, moves: &[MoveNo], budget: &mut Budget) -> Exact<()> {
        let mut families = Vec::new();
        Families::new(self.net, moves).settle_all(budget, |nodes, moves, budget| {
            budget.spend(64 * (nodes.len() + moves.len()))?;
            moves.retain(|&step| !self.is_aside(step));
            let mut prices = PriceProgram::new(self.graph, self.net, nodes, moves);
            let lacks = self.clear(&mut prices, nodes, budget)?;
            moves.retain(|&step| !self.is_aside(step));
            families.extend(lacks.is_empty().then(|| (prices.prices(), moves.clone())));
            Ok(lacks)
        })?;
        // Downstream first, so that all that a family's moves give elsewhere has its price.
        families.into_iter().rev().for_each(|(prices, moves)| self.raise(prices, &moves));
        Ok(())
    }

    fn recipes(&self, round: &Round) -> impl Iterator<Item = RecipeNo> {
        round.iter().filter_map(|&(step, _)| self.graph.get(step).recipe())
    }

    fn is_aside(&self, step: MoveNo) -> bool {
        self.graph.get(step).recipe().is_some_and(|recipe| self.aside.contains(&recipe))
    }

    /// Takes the loops out of a program, and also the moves that only seem to close one.
    fn clear(
        &mut self,
        prices: &mut PriceProgram<'_>,
        nodes: &Nodes,
        budget: &mut Budget,
    ) -> Exact<Vec<Lack>> {
        let mut lacks = Vec::new();
        while let Some(round) = prices.next_loop(budget)? {
            let steps = || round.iter().map(|&(step, _)| step);
            // A recipe may have several moves.
            if !steps().any(|step| self.is_aside(step)) {
                if let Some(lack) = self.lack_of(&round, nodes) {
                    prices.set_aside(lack[0].0, budget)?;
                    lacks.push(lack);
                    continue;
                }
                let smallest = self.smallest(round.clone(), budget)?;
                let latest = self
                    .recipes(&smallest)
                    .max_by_key(|&recipe| ((self.rank)(recipe), recipe))
                    .ok_or(GaveUp)?;
                self.aside.insert(latest);
                self.found.push((smallest, latest));
            }
            prices.set_aside(steps().find(|&step| self.is_aside(step)).ok_or(GaveUp)?, budget)?;
        }
        Ok(lacks)
    }

    /// Inputs from outside the program, for want of which the round is no loop.
    fn lack_of(&self, round: &Round, nodes: &Nodes) -> Option<Lack> {
        let mut totals = AHashMap::<NodeNo, IBig>::new();
        for (step, times) in round {
            self.net
                .of(*step)
                .iter()
                .for_each(|&(node, amount)| *totals.entry(node).or_default() += times * amount);
        }
        let gains = |(&node, total): (&NodeNo, &IBig)| {
            *total > IBig::ZERO && least_price(self.graph, node) > 0
        };
        let has_gain = totals.iter().any(gains);
        let inputs =
            round.iter().flat_map(|&(step, _)| self.net.inputs(step).map(move |node| (step, node)));
        let outside: Lack = inputs.filter(|(_, node)| !nodes.contains(node)).collect();
        let short: Lack =
            outside.iter().copied().filter(|(_, node)| totals[node] < IBig::ZERO).collect();
        Some(if short.is_empty() && !has_gain { outside } else { short })
            .filter(|lack| !lack.is_empty())
    }

    /// Drops recipes until none can be dropped.
    fn smallest(&self, mut round: Round, budget: &mut Budget) -> Exact<Round> {
        for recipe in self.recipes(&round).collect::<Vec<_>>() {
            let crafts = round
                .iter()
                .map(|&(step, _)| step)
                .filter(|&step| self.graph.get(step).recipe().is_some());
            let mut moves: Vec<_> = crafts
                .clone()
                .filter(|&step| self.graph.get(step).recipe() != Some(recipe))
                .collect();
            if moves.len() == crafts.count() {
                continue;
            }
            let gifts = round.iter().flat_map(|&(step, _)| &self.graph.get(step).gives);
            let made: AHashSet<_> = gifts.map(|&(node, _)| node).collect();
            let pools = moves.iter().flat_map(|&craft| &self.graph.get(craft).takes);
            let mut feeds: Vec<_> =
                pools.flat_map(|&(pool, _)| &self.graph.node(pool).makers).copied().collect();
            budget.spend(feeds.len())?;
            feeds.retain(|&feed| made.contains(&self.graph.get(feed).takes[0].0));
            feeds.sort_unstable();
            feeds.dedup();
            moves.extend(feeds);
            let nodes = moves.iter().flat_map(|&step| self.net.inputs(step)).collect();
            round = PriceProgram::new(self.graph, self.net, &nodes, &moves)
                .next_loop(budget)?
                .unwrap_or(round);
        }
        Ok(round)
    }

    /// Adds a program's prices, times the least that pays for what its moves give elsewhere.
    fn raise(&mut self, own: Vec<(NodeNo, IBig)>, moves: &[MoveNo]) {
        let inside: AHashMap<_, _> = own.into_iter().collect();
        let mut factor = IBig::ONE;
        for &step in moves.iter().filter(|&&step| !self.is_aside(step)) {
            let (mut paid, mut owed) = (IBig::ZERO, IBig::ZERO);
            for &(node, amount) in self.net.of(step) {
                match inside.get(&node) {
                    Some(price) => paid -= price * amount,
                    None => owed += &self.prices[node] * amount.max(0),
                }
            }
            if paid > IBig::ZERO && owed > IBig::ZERO {
                factor = factor.max((owed - 1) / paid + 1);
            }
        }
        for (node, price) in inside {
            self.prices[node] = price * &factor;
        }
    }
}
