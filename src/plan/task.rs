//! One request, in the terms of the graph.

use ahash::AHashMap;

use super::graph::{Action, Graph, Move, MoveNo, NodeNo};
use super::options::PlanOptions;
use crate::book::Book;
use crate::value::has_bit;

/// What must come about.
#[derive(Clone, Default)]
pub(super) struct Aim {
    /// Goods or pools, and how much of each must be there at the end.
    pub holds: Vec<(NodeNo, u64)>,
    /// Crafts, and how many must be made of them all together.
    pub crafts: (Vec<MoveNo>, u64),
}

#[derive(Clone, Copy)]
pub(super) struct Task<'a> {
    pub book: &'a Book,
    pub graph: &'a Graph,
    pub options: &'a PlanOptions,
    /// What may be spent, by good.
    pub stock: &'a AHashMap<NodeNo, u64>,
    pub aim: &'a Aim,
}

impl Task<'_> {
    #[inline]
    pub fn allows(&self, step: &Move) -> bool {
        match step.action {
            Action::Craft { recipe, .. } => {
                self.options.among.as_ref().is_none_or(|among| has_bit(among.words(), recipe))
            }
            Action::Feed => step.melts.is_empty() || self.options.melted.contains(&step.melts),
            Action::Burn => self.options.counts_fuel,
        }
    }

    #[inline]
    pub fn takes<'m>(&self, step: &'m Move) -> &'m [(NodeNo, u64)] {
        step.takes(self.options.counts_fuel)
    }

    pub fn held(&self, good: NodeNo) -> u64 {
        self.stock.get(&good).copied().unwrap_or(0)
    }
}
