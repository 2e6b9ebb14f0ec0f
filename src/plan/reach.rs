//! Which moves can ever be made from some goods, if amounts are no matter.

use super::graph::{Graph, Move, MoveNo, NodeNo};

/// Its tables serve request after request, without being cleared: an entry counts only if it has
/// the current stamp.
#[derive(Clone, Default)]
pub(crate) struct Reach {
    stamp: u64,
    nodes: Vec<u64>,
    /// By move: a stamp, and how many nodes it still waits for.
    moves: Vec<(u64, u32)>,
    /// In the order in which they were found.
    pub found: Vec<NodeNo>,
    spread: usize,
}

impl Reach {
    pub fn start(&mut self, graph: &Graph) {
        self.stamp += 1;
        self.nodes.resize(graph.nodes.len(), 0);
        self.moves.resize(graph.moves.len(), (0, 0));
        self.found.clear();
        self.spread = 0;
    }

    #[inline]
    pub fn add(&mut self, node: NodeNo) {
        if std::mem::replace(&mut self.nodes[node], self.stamp) != self.stamp {
            self.found.push(node);
        }
    }

    /// Follows the allowed moves from all that has been added.
    pub fn spread(
        &mut self,
        graph: &Graph,
        counts_fuel: bool,
        allows: impl Fn(MoveNo, &Move) -> bool,
    ) {
        while let Some(&node) = self.found.get(self.spread) {
            self.spread += 1;
            for &number in &graph.node(node).users {
                let state = &mut self.moves[number];
                if state.0 != self.stamp {
                    *state = (self.stamp, graph.needs[number][usize::from(counts_fuel)].into());
                }
                state.1 = state.1.wrapping_sub(1);
                if state.1 == 0 && allows(number, graph.get(number)) {
                    graph.get(number).gives.iter().for_each(|&(node, _)| self.add(node));
                } else if state.1 == 0 {
                    state.1 = u32::MAX;
                }
            }
        }
    }

    #[inline]
    pub fn has(&self, node: NodeNo) -> bool {
        self.nodes.get(node.position()) == Some(&self.stamp)
    }

    #[inline]
    pub fn is_live(&self, step: MoveNo) -> bool {
        self.moves.get(step.position()) == Some(&(self.stamp, 0))
    }
}
