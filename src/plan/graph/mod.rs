//! A book as the planner sees it: nodes that hold amounts, and moves that take from some and give
//! to others.
//!
//! A craft takes only from *pools*, each of which stands for one way to use one ingredient. A
//! *feed* moves a good into a pool, and hands back its remainder. So a tag of a thousand items is a
//! thousand moves, however many recipes use it.

mod build;

use ahash::AHashMap;
use smallvec::SmallVec;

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
    pub takes: Flows,
    pub gives: Flows,
    /// The item that a feed has melted down, if it does that.
    pub melts: ItemId,
}

/// How a graph counts a chance.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ChanceCounting {
    /// An input that may be consumed is, and an output that may be missing is.
    Certain,
    /// At its mean. Fuel does not count.
    Mean,
}

/// The first nodes are the book's items, plain, by position.
#[derive(Clone)]
pub(crate) struct Graph {
    pub nodes: Vec<GraphNode>,
    pub moves: Vec<Move>,
    /// By move: how many nodes it takes from, without fuel and with it. A spread then reads only
    /// the moves that it can make.
    pub needs: Vec<[u16; 2]>,
    /// What the recipes make that it has no moves for.
    pub unmodelled: Vec<NodeNo>,
    /// The other goods, by their stack and whether they are valuable.
    variants: AHashMap<(Stack, bool), NodeNo>,
    builder: build::Builder,
    /// How many nodes and moves are the book's own. The rest are those of one request.
    own: (usize, usize),
    /// How many nodes and moves come before those of the request's aim.
    before_aim: (usize, usize),
}

impl Move {
    pub fn takes(&self, counts_fuel: bool) -> &[(NodeNo, u64)] {
        let skips_heat = !counts_fuel && matches!(self.action, Action::Craft { cooks: true, .. });
        &self.takes[..self.takes.len() - usize::from(skips_heat)]
    }

    pub fn recipe(&self) -> Option<RecipeNo> {
        if let Action::Craft { recipe, .. } = self.action { Some(recipe) } else { None }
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
        &self.nodes[node]
    }

    #[inline]
    pub fn get(&self, step: MoveNo) -> &Move {
        &self.moves[step]
    }

    pub fn good(&self, node: NodeNo) -> Option<&Stack> {
        if let NodeKind::Good(stack) = &self.node(node).holds { Some(stack) } else { None }
    }

    pub fn draw(&self, node: NodeNo) -> Option<Draw> {
        if let NodeKind::Pool(draw) = self.node(node).holds { Some(draw) } else { None }
    }

    pub fn add_node(&mut self, holds: NodeKind) -> NodeNo {
        self.nodes.push(GraphNode {
            holds,
            is_valuable: false,
            makers: SmallVec::new(),
            users: SmallVec::new(),
        });
        NodeNo::new(self.nodes.len() - 1)
    }

    pub fn add_move(&mut self, action: Action, takes: Flows, gives: Flows) {
        let number = MoveNo::new(self.moves.len());
        takes.iter().for_each(|&(node, _)| self.nodes[node].users.push(number));
        gives.iter().for_each(|&(node, _)| self.nodes[node].makers.push(number));
        let step = Move { action, takes, gives, melts: ItemId::EMPTY };
        self.needs.push([false, true].map(|counts_fuel| step.takes(counts_fuel).len() as u16));
        self.moves.push(step);
    }

    pub fn is_books_own(&self, node: NodeNo) -> bool {
        node.position() < self.own.0
    }

    pub fn is_of_aim(&self, step: MoveNo) -> bool {
        step.position() >= self.before_aim.1
    }

    pub fn begin_aim(&mut self) {
        self.before_aim = (self.nodes.len(), self.moves.len());
    }

    pub fn drop_aim(&mut self) {
        self.truncate(self.before_aim);
    }

    /// Drops what the last request added, so that no answer depends on an earlier one.
    pub fn reset(&mut self) {
        self.truncate(self.own);
    }

    fn truncate(&mut self, (nodes, moves): (usize, usize)) {
        self.before_aim = (usize::MAX, usize::MAX);
        self.needs.truncate(moves);
        for step in self.moves.drain(moves..) {
            step.takes.iter().for_each(|&(node, _)| _ = self.nodes[node].users.pop());
            step.gives.iter().for_each(|&(node, _)| _ = self.nodes[node].makers.pop());
        }
        for node in self.nodes.drain(nodes..) {
            if let NodeKind::Good(stack) = node.holds {
                self.builder.forget_variant(&stack);
                self.variants.remove(&(stack, node.is_valuable));
            }
        }
    }
}
