//! A book as the planner sees it: nodes that hold amounts, and moves that take from some and give
//! to others.
//!
//! A craft takes only from *pools*, each of which stands for one way to use one ingredient. A
//! *feed* moves a good into a pool, and hands back its remainder. So a tag of a thousand items is a
//! thousand moves, however many recipes use it.

mod build;
mod fire;
mod lineages;
mod recipes;

use std::sync::Arc;

use ahash::AHashMap;
use smallvec::{SmallVec, smallvec};

use crate::value::{ItemId, RecipeNo, Stack};

pub(crate) use crate::value::id::{Column, MoveNo, NodeNo, PlaceNo};

pub(crate) type Flows = SmallVec<[(NodeNo, u64); 2]>;

#[derive(Clone)]
pub(crate) enum NodeKind {
    /// Items that could share a slot. It has one of them.
    Good(Stack),
    Pool(Draw),
    /// Ticks of fire for one recipe.
    Heat,
}

/// What one unit of a pool does to the good that fed it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Draw {
    Consume,
    /// The good need only be there.
    Keep,
    Wear(u32),
}

#[derive(Clone)]
pub(crate) struct GraphNode {
    pub holds: NodeKind,
    /// Whether it is a good whose damage or data is the player's own. No craft may destroy that,
    /// so it is kept apart from equal items that the plan makes.
    pub is_valuable: bool,
    pub makers: SmallVec<[MoveNo; 4]>,
    pub users: SmallVec<[MoveNo; 4]>,
}

#[derive(Clone)]
pub(crate) enum Action {
    Craft {
        recipe: RecipeNo,
        /// By input: its pool, and how many units one craft takes.
        inputs: Box<[(NodeNo, u32)]>,
        /// Whether the last that it takes is heat.
        cooks: bool,
        /// How many crafts the move is. That is 1, unless means have been made whole.
        scale: u64,
    },
    /// It takes one good, and gives to its pool and then perhaps a remainder.
    Feed,
    /// It takes from a pool of fuels that burn equally long, and gives heat.
    Burn,
}

#[derive(Clone)]
pub(crate) struct Move {
    pub action: Action,
    /// No node is in either list twice.
    pub takes: SmallVec<[(NodeNo, u64); 1]>,
    pub gives: Flows,
    /// The item that a feed has melted down, if it does that.
    pub melts: ItemId,
    /// How many units a feed gives its pool for what it takes: the crafts that a tool lasts, or
    /// [`FOR_EVER`] if the good is still there afterwards.
    pub serves: u32,
}

pub(crate) const FOR_EVER: u32 = u32::MAX;

/// How a graph counts a chance.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ChanceCounting {
    /// An input that may be consumed is, and an output that may be missing is.
    Certain,
    /// At its mean, for a plan.
    Average,
    /// At its mean, for the search for loops, in which fuel does not count.
    Mean,
}

/// Nodes and moves, with what is needed to find a good by its stack.
#[derive(Clone, Default)]
struct Layer {
    nodes: Vec<GraphNode>,
    moves: Vec<Move>,
    /// The goods that are not plain, by their stack and whether they are valuable.
    variants: AHashMap<(Stack, bool), NodeNo>,
    /// The goods that are not plain, by item.
    by_item: AHashMap<ItemId, Vec<NodeNo>>,
}

/// The first nodes are the book's items, plain, by position. A clone shares the book's part.
#[derive(Clone)]
pub(crate) struct Graph {
    book: Arc<Layer>,
    /// What a request adds: the goods of its stock that have data or damage, and its aim's pools.
    request: Layer,
    /// Copies of the book's nodes that the request has given more makers or users.
    changed: AHashMap<NodeNo, GraphNode>,
    wiring: Arc<build::Wiring>,
    /// Goods that feed nothing yet.
    waiting: Vec<NodeNo>,
}

/// How far a graph had grown.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct GraphSize {
    nodes: usize,
    moves: usize,
}

impl Move {
    #[inline]
    pub fn takes(&self, counts_fuel: bool) -> &[(NodeNo, u64)] {
        let skips_heat = !counts_fuel && self.cooks();
        &self.takes[..self.takes.len() - usize::from(skips_heat)]
    }

    pub fn recipe(&self) -> Option<RecipeNo> {
        if let Action::Craft { recipe, .. } = self.action { Some(recipe) } else { None }
    }

    /// Whether it is a craft that takes heat.
    #[inline]
    pub fn cooks(&self) -> bool {
        matches!(self.action, Action::Craft { cooks: true, .. })
    }

    /// How many crafts it stands for. Its amounts are those of them all.
    #[inline]
    pub fn scale(&self) -> u64 {
        if let Action::Craft { scale, .. } = self.action { scale } else { 1 }
    }

    /// How much of a node it makes. A remainder does not count, as it needs a craft to leave it.
    #[inline]
    pub fn makes(&self, node: NodeNo) -> u64 {
        match self.action {
            Action::Feed => u64::from(self.gives[0].0 == node) * u64::from(self.serves),
            _ => self.gives.iter().find(|gift| gift.0 == node).map_or(0, |gift| gift.1),
        }
    }

    /// What a feed hands back, unless that is its own good.
    pub fn remainder(&self) -> Option<NodeNo> {
        let left = self.gives.get(1).filter(|_| matches!(self.action, Action::Feed));
        left.map(|&(node, _)| node).filter(|&node| node != self.takes[0].0)
    }
}

impl Graph {
    #[inline]
    pub fn node(&self, node: NodeNo) -> &GraphNode {
        match self.book.nodes.get(node.position()) {
            Some(own) if self.changed.is_empty() => own,
            Some(own) => self.changed.get(&node).unwrap_or(own),
            None => &self.request.nodes[node.position() - self.book.nodes.len()],
        }
    }

    fn node_mut(&mut self, node: NodeNo) -> &mut GraphNode {
        match self.book.nodes.get(node.position()) {
            Some(own) => self.changed.entry(node).or_insert_with(|| own.clone()),
            None => &mut self.request.nodes[node.position() - self.book.nodes.len()],
        }
    }

    #[inline]
    pub fn get(&self, step: MoveNo) -> &Move {
        let own = self.book.moves.get(step.position());
        own.unwrap_or_else(|| &self.request.moves[step.position() - self.book.moves.len()])
    }

    #[inline]
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = NodeNo> + Clone + use<> {
        NodeNo::up_to(self.book.nodes.len() + self.request.nodes.len())
    }

    pub fn moves(&self) -> impl ExactSizeIterator<Item = MoveNo> + Clone + use<> {
        MoveNo::up_to(self.book.moves.len() + self.request.moves.len())
    }

    #[inline]
    pub fn good(&self, node: NodeNo) -> Option<&Stack> {
        if let NodeKind::Good(stack) = &self.node(node).holds { Some(stack) } else { None }
    }

    #[inline]
    pub fn draw(&self, node: NodeNo) -> Option<Draw> {
        if let NodeKind::Pool(draw) = self.node(node).holds { Some(draw) } else { None }
    }

    pub fn add_node(&mut self, holds: NodeKind) -> NodeNo {
        let (makers, users) = Default::default();
        self.request.nodes.push(GraphNode { holds, is_valuable: false, makers, users });
        NodeNo::new(self.nodes().len() - 1)
    }

    fn add_move(&mut self, action: Action, takes: &[(NodeNo, u64)], gives: Flows) -> &mut Move {
        let number = MoveNo::new(self.moves().len());
        takes.iter().for_each(|&(node, _)| self.node_mut(node).users.push(number));
        gives.iter().for_each(|&(node, _)| self.node_mut(node).makers.push(number));
        let takes = SmallVec::from_slice(takes);
        self.request.moves.push_mut(Move { action, takes, gives, melts: ItemId::EMPTY, serves: 1 })
    }

    /// Lets one of a good be one unit of a pool.
    pub fn add_feed(&mut self, good: NodeNo, pool: NodeNo) {
        self.add_move(Action::Feed, &[(good, 1)], smallvec![(pool, 1)]);
    }

    #[inline]
    pub fn is_books_own(&self, node: NodeNo) -> bool {
        node.position() < self.book.nodes.len()
    }

    /// The graph without anything that a request has added.
    pub fn of_book(&self) -> Self {
        let (request, changed, waiting) = Default::default();
        Self { book: self.book.clone(), request, changed, wiring: self.wiring.clone(), waiting }
    }

    /// How much requests have added.
    pub fn size(&self) -> GraphSize {
        GraphSize { nodes: self.request.nodes.len(), moves: self.request.moves.len() }
    }

    /// Drops what was added since it had this size, so that no answer depends on an earlier one.
    pub fn shrink_to(&mut self, size: GraphSize) {
        if self.request.nodes.len() == size.nodes {
            return;
        }
        for step in self.request.moves.split_off(size.moves) {
            step.takes.iter().for_each(|&(node, _)| _ = self.node_mut(node).users.pop());
            step.gives.iter().for_each(|&(node, _)| _ = self.node_mut(node).makers.pop());
        }
        for node in self.request.nodes.drain(size.nodes..) {
            if let NodeKind::Good(stack) = node.holds {
                self.request.by_item.get_mut(&stack.item()).map(Vec::pop);
                self.request.variants.remove(&(stack, node.is_valuable));
            }
        }
        if size.nodes == 0 {
            self.changed.clear();
        }
    }
}
