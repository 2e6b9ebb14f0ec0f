//! The part of the graph that can lead to a request's aim.

use super::graph::{Action, Draw, Move, MoveNo, NodeNo};
use super::subset::Subset;
use super::task::Task;
use crate::plan::graph::{Column, PlaceNo};
use crate::store::model::Span;

/// Nodes and moves are in the order of their distance from the aim.
pub(super) struct Scope {
    pub nodes: Subset<NodeNo>,
    pub moves: Subset<MoveNo>,
    /// By place: the moves that give to it.
    made_by: Vec<Span>,
    makers: Vec<Column>,
}

impl Scope {
    /// `admits` tells whether to make a node by a move. Gives nothing if that leads to over `most`
    /// moves.
    pub fn new(
        task: Task<'_>,
        most: usize,
        admits: impl Fn(Option<NodeNo>, MoveNo) -> bool,
    ) -> Option<Self> {
        let mut scope = Self {
            nodes: Subset::new(task.graph.nodes.len()),
            moves: Subset::new(task.graph.moves.len()),
            made_by: Vec::with_capacity(28),
            makers: Vec::with_capacity(28),
        };
        task.aim.holds.iter().for_each(|&(node, _)| _ = scope.nodes.insert(node));
        for &craft in task.aim.crafts.0.iter().filter(|&&craft| admits(None, craft)) {
            scope.add(task, craft);
        }
        while let Some(&node) = scope.nodes.get(scope.made_by.len()) {
            let start = scope.makers.len() as u32;
            for &maker in
                task.graph.node(node).makers.iter().filter(|&&maker| admits(Some(node), maker))
            {
                let step = task.graph.get(maker);
                if matches!(step.action, Action::Feed) && step.gives[0].0 != node {
                    if step.remainder().is_none() {
                        continue;
                    }
                    // A remainder comes only of a craft that uses the pool.
                    let users = task.graph.node(step.gives[0].0).users.iter();
                    if users
                        .filter(|&&user| admits(None, user))
                        .map(|&user| scope.add(task, user))
                        .count()
                        == 0
                    {
                        continue;
                    }
                }
                let position = scope.add(task, maker);
                scope.makers.push(position);
            }
            scope.made_by.push(Span { start, len: scope.makers.len() as u32 - start });
            if scope.moves.len() > most {
                return None;
            }
        }
        Some(scope)
    }

    fn add(&mut self, task: Task<'_>, step: MoveNo) -> Column {
        let (position, is_new) = self.moves.insert(step);
        if is_new {
            task.takes(task.graph.get(step))
                .iter()
                .for_each(|&(node, _)| _ = self.nodes.insert(node));
        }
        Column(position)
    }

    #[inline]
    pub fn place(&self, node: NodeNo) -> Option<PlaceNo> {
        self.nodes.position(node).map(PlaceNo::new)
    }

    #[inline]
    pub fn column(&self, step: MoveNo) -> Option<Column> {
        self.moves.position(step).map(Column::new)
    }

    /// The place of a node that one of its moves takes from.
    #[inline]
    pub fn source(&self, node: NodeNo) -> PlaceNo {
        self.place(node).expect("a scope has all that its moves take")
    }

    pub fn makers(
        &self,
        place: PlaceNo,
    ) -> impl ExactSizeIterator<Item = Column> + Clone + use<'_> {
        self.made_by[place].of(&self.makers).iter().copied()
    }

    pub fn get<'a>(&self, task: Task<'a>, column: Column) -> &'a Move {
        task.graph.get(self.moves[column])
    }

    /// By place: what one item counts as. A tool that takes wear is counted in uses, without those
    /// at its end that are too few for any craft here.
    pub fn units(&self, task: Task<'_>) -> Vec<i128> {
        let (model, mut units) = (&task.book.views().model, vec![1; self.nodes.len()]);
        if !model.has_wear {
            return units;
        }
        let mut steps = vec![0; self.nodes.len()];
        for (place, &pool) in PlaceNo::up_to(self.nodes.len()).zip(self.nodes.iter()) {
            let Some(Draw::Wear(wear)) = task.graph.draw(pool) else { continue };
            for tool in self.makers(place).map(|feed| self.get(task, feed).takes[0].0) {
                let place = self.source(tool);
                let uses = task.graph.good(tool).map_or(1, |stack| model.uses_left(stack));
                steps[place] = num_integer::gcd(steps[place], wear);
                units[place] = (uses - uses % steps[place]).max(1).into();
            }
        }
        units
    }
}
